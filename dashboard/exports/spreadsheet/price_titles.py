"""What a line beside a table of prices, or on a cover sheet, says of them all, such as "All prices in EUR"."""

import re

from dashboard.analysis.query.prices import currencies_in, quoted
from dashboard.readers.tables.reader import InputRow, InputTable
from dashboard.results.text import listed

_RARER = {"SEK", "NOK", "DKK", "HUF", "RON", "RUB", "UAH", "TRY", "AED", "SAR", "ZAR", "MYR", "IDR"}
_SPELLED_OUT = {
    **{"canadian dollar": "CAD", "australian dollar": "AUD", "singapore dollar": "SGD", "swiss franc": "CHF"},
    **{"swedish kron": "SEK", "norwegian kron": "NOK", "danish kron": "DKK", "rupees": "INR", "turkish lira": "TRY"},
    "us dollar": "USD",
}
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{3})(?<!tsd)(?<!mio)(?<!tys)(?<!тыс)[.;] ", re.IGNORECASE)
_CURRENCY = r"currency|währung|devise|valuta|waluta|moneda|валюта"
_ABOUT_PRICES = re.compile(
    rf"(?<!api )(?<!token )\b({_CURRENCY}|prices|pricing|price list|quotes|offers|amounts|sums|rates"
    r"|^(all )?(costs|figures|(unit )?price)|preise|prix|prezzi|precios|preços|ceny|цены)\b",
    re.IGNORECASE,
)
_HEDGED = re.compile(r"\b(not(?! includ)|also|can|may|if|request|contact|available)\b", re.IGNORECASE)
_PLACED = re.compile(
    rf"(?:\b(?:in|en|em|w|в)\b|(?:{_CURRENCY})\W*|\()\s*([^\s\d().,;]{{1,8}})(?!\S*\s?\d)", re.IGNORECASE
)
_ONLY_A_UNIT = re.compile(r"^\W*((all )?in\b|\S+$)|\([^()]+\)$", re.IGNORECASE)
# A figure before it makes it a sum, such as a budget. An API's prices are for a million tokens.
_SCALE = re.compile(
    r"(?<!\d)(?<!\d )(?:\b(?:(?:thousands?|millions?)(?! (?:of )?(?:\w+ )?(?:tokens|users|requests))"
    r"|cents|k(?:EUR|USD|GBP)|TEUR|tsd|mio|tys|тыс|млн)\b|[千万][円元]|\b[kT][$€£])"
    r"|(?<!\d)['’]000|\b000s\b|\b1(?:k|,?000) tokens",
    re.IGNORECASE,
)
_MAY_BE_SCALED = re.compile(r"price|cost|value|figure|number|tokens|\bin \w+\W*$|000", re.IGNORECASE)
_MONEY = re.compile(r"\b[A-Z]{3}\b|[$€£¥₹₩₽₺円元]|zł|Kč")
_SUM = re.compile(rf"\d\W{{0,2}}(?:[kKM]\b|million|{_MONEY.pattern})|(?:{_MONEY.pattern})(?: is)?\W{{0,2}}\d")
_YEAR = re.compile(r"\b20\d\d\b")
_GARBLED = re.compile(r"[?\\]|[^\0-\x7f]\S?")


def apply_titles(table: InputTable) -> None:
    """A stated currency holds for rows that have none. A scale is refused, as nothing shows which cells it is for."""
    own, others = _sentences((table.sheet or "", *table.around)), _sentences(table.elsewhere)
    # On another sheet, a bare unit may be another table's.
    stating = [one for one in own if _ABOUT_PRICES.search(one) or _ONLY_A_UNIT.search(one)]
    on_cover = list(filter(_ABOUT_PRICES.search, others))
    of_money = (one for one in own if _mentioned(one) or _MAY_BE_SCALED.search(one))
    if table.every_row and (scaled := next(filter(_SCALE.search, (*stating, *on_cover, *of_money)), None)):
        table.withhold(f"{quoted(scaled)} may scale its prices; give them in full, and remove those words")
    named = _declared(stating) or _declared(on_cover)
    if len(named) == 1:
        signs = (codes for row in table.rows for codes in currencies_in(row.units.get("price", "")))
        if "currency" not in table.headers and any(named.isdisjoint(codes) for codes in signs):
            source = next(one for one in (*stating, *on_cover) if _declared([one]))
            table.report(f"{quoted(source)} is taken for its currency; if it is not, add a column currency")
        for row in table.every_row:
            row.values["currency"] = row["currency"] or min(named)
    elif any(not (row["currency"] or _has_a_sign(row)) for row in table.rows):
        _doubt_dollars(table, named, [*stating, *on_cover], [*own, *others])


def _doubt_dollars(table: InputTable, named: set[str], stating: list[str], sentences: list[str]) -> None:
    """Without a currency, prices count as dollars."""
    ask = "add a column currency"
    garbled = (one for one in stating if any(map(_GARBLED.fullmatch, _PLACED.findall(one))))
    mentions = {code: one for one in sentences for code in _mentioned(one)}
    if "USD" in named:
        table.report(f"the lines beside its prices name {listed(sorted(named))}, and USD is taken; {ask}")
    elif named:
        table.withhold(f"the lines beside its prices name {listed(sorted(named))}; {ask}")
    elif sentence := next(filter(_ABOUT_PRICES.search, garbled), None):
        table.withhold(f"{quoted(sentence)} may give the currency of its prices; {ask}")
    elif mentions and "USD" not in mentions:
        table.report(f"its prices are taken as USD, despite {quoted(mentions[min(mentions)])}; if they are not, {ask}")


def _sentences(lines: tuple[str, ...]) -> list[str]:
    return [one for line in lines for one in _SENTENCE_END.split(line.replace("\t", " "))]


def _declared(sentences: list[str]) -> set[str]:
    plain = [one for one in sentences if not _HEDGED.search(one)]
    placed = [word for one in plain for word in (_PLACED.findall(one) if " " in one else [one])]
    placed += [code for one in plain for words, code in _SPELLED_OUT.items() if words in one.casefold()]
    return _codes(placed)


def _mentioned(sentence: str) -> set[str]:
    """By a code or a sign, in any language. Beside a figure, it is of some other sum."""
    return set() if _SUM.search(_YEAR.sub("", sentence)) else _codes(_MONEY.findall(sentence))


def _codes(words: list[str]) -> set[str]:
    return {codes[0] for word in words for codes in currencies_in(word)} | _RARER.intersection(words)


def _has_a_sign(row: InputRow) -> bool:
    """Or has no price to need one."""
    priced = (name for name in ("price", "input", "output") if row.values.get(name) is not None)
    return all(currencies_in(row.units.get(name, "")) for name in priced)
