"""What a line beside a table of prices, or on a cover sheet, says of them all, such as "All prices in EUR"."""

import re

from dashboard.analysis.query.prices import currencies_in, quoted
from dashboard.readers.tables.reader import InputRow, InputTable
from dashboard.results.text import listed

_RARER = {"SEK", "NOK", "DKK", "PLN", "CZK", "HUF", "RON", "RUB", "UAH", "TRY"}
_RARER |= {"ILS", "AED", "SAR", "ZAR", "THB", "MYR", "IDR"}
_SPELLED_OUT = {
    **{"canadian dollar": "CAD", "australian dollar": "AUD", "singapore dollar": "SGD", "swiss franc": "CHF"},
    **{"swedish kron": "SEK", "norwegian kron": "NOK", "danish kron": "DKK", "rupees": "INR", "turkish lira": "TRY"},
}
_PLACED = re.compile(r"(?:\bin|currency\W*|\()\s*([^\s\d().,;]{1,8})(?!\S*\s?\d)", re.IGNORECASE)
# A figure before it makes it a sum, such as a budget. An API's prices are for a million tokens.
_SCALE = re.compile(
    r"(?<!\d)(?<!\d )(?:\b(?:(?:thousands?|millions?)(?! (?:of )?(?:\w+ )?(?:tokens|users|requests))"
    r"|cents|k(?:EUR|USD|GBP)|TEUR|tsd|mio|tys|тыс|млн)\b|[千万][円元]|\b[kT][$€£])"
    r"|(?<!\d)['’]000|\b000s\b|\b1(?:k|,?000) tokens",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"\d\W{0,2}(?:[kKM]\b|million|[$€£¥]|EUR|GBP)|(?:[$€£¥]|EUR|GBP)(?: is)?\W{0,2}\d")
_YEAR = re.compile(r"\b20\d\d\b")
_OF_AN_API = re.compile(r"\b(api|tokens?)\b", re.IGNORECASE)
_GARBLED = re.compile(r"(\bin |\()([?\\]|[^\0-\x7f]\S?)(?!\w)")
# On another sheet, only such a line is surely about the prices.
_OF_ALL_PRICES = re.compile(
    r"^currency\b|(?<!api )(?<!token )\b(prices|pricing|quotes|amounts|sums|rates)\b[^.;\d]{0,40}(\bin\b|\()",
    re.IGNORECASE,
)


def apply_titles(table: InputTable) -> None:
    """Their currency holds for rows that state none. A scale is refused, since nothing shows which cells it is for."""
    own = [line.replace("\t", " ") for line in (table.sheet or "", *table.around)]
    others = [line.replace("\t", " ") for line in table.elsewhere]
    cover, of_money = list(filter(_OF_ALL_PRICES.search, others)), list(filter(_may_name_a_currency, (*own, *others)))
    if table.every_row and (scaled := next(filter(_SCALE.search, (*own, *cover, *of_money)), None)):
        table.withhold(f"{quoted(scaled)} may scale its prices; give them in full, and remove those words")
    named = _currencies(own) or _currencies(cover)
    is_needed = any(not (row["currency"] or _has_a_sign(row)) for row in table.rows)
    if is_needed and len(named) > 1:
        doubt = f"the lines beside its prices name {listed(sorted(named))}"
        if "USD" in named:
            table.report(f"{doubt}, and USD is taken; add a column currency")
        else:
            table.withhold(f"{doubt}; add a column currency")
    if is_needed and not named and of_money:
        table.withhold(f"{quoted(of_money[0])} may give the currency of its prices; add a column currency")
    for row in table.every_row if len(named) == 1 else ():
        row.values["currency"] = row["currency"] or min(named)


def _currencies(lines: list[str]) -> set[str]:
    placed = [word for line in lines for word in (_PLACED.findall(line) if " " in line else [line])]
    placed += [code for line in lines for words, code in _SPELLED_OUT.items() if words in line.casefold()]
    return {codes[0] for word in placed for codes in currencies_in(word)} | set(placed).intersection(_RARER)


def _may_name_a_currency(line: str) -> bool:
    """In any language, or with a sign that a code page has garbled. Beside a figure, it is of some other sum."""
    if _FIGURE.search(_YEAR.sub("", line)) or _OF_AN_API.search(line):
        return False
    words = [word for word in re.findall(r"\w+|\S", line) if word.casefold() not in ("won", "pound", "pounds")]
    is_named = any(word in _RARER or any("USD" not in codes for codes in currencies_in(word)) for word in words)
    return is_named or bool(_OF_ALL_PRICES.search(line) and _GARBLED.search(line))


def _has_a_sign(row: InputRow) -> bool:
    """Or has no price to need one."""
    priced = (name for name in ("price", "input", "output") if row.values.get(name) is not None)
    return all(currencies_in(row.units.get(name, "")) for name in priced)
