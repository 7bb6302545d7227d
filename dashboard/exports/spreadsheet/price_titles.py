"""What a line above or below a table of prices says of them all, such as "All prices in EUR"."""

import re

from dashboard.analysis.query.prices import currencies_in, quoted
from dashboard.readers.tables.reader import InputTable

_RARER = ("SEK", "NOK", "DKK", "PLN", "CZK", "HUF", "RON", "ILS", "TRY", "AED", "SAR", "ZAR", "THB", "MYR", "IDR")
_SPELLED_OUT = {
    **{"canadian dollar": "CAD", "australian dollar": "AUD", "singapore dollar": "SGD", "swiss franc": "CHF"},
    **{"swedish kron": "SEK", "norwegian kron": "NOK", "danish kron": "DKK", "rupees": "INR"},
}
_PLACED = re.compile(r"(?:\bin|currency\W*|\()\s*([^\s\d().,;]{1,8})(?!\S*\s?\d)", re.IGNORECASE)
# A figure before it makes it a sum, such as a budget. An API's prices are for a million tokens.
_SCALE = re.compile(
    r"(?<!\d)(?<!\d )(?:\b(?:(?:thousands?|millions?)(?! (?:of )?(?:\w+ )?(?:tokens|users|requests))"
    r"|cents|k(?:EUR|USD|GBP)|TEUR)\b|\b[kT][$€£])"
    r"|(?<!\d)['’]000|\b000s\b|\b1(?:k|,?000) tokens",
    re.IGNORECASE,
)


def apply_titles(table: InputTable) -> None:
    """Their currency holds for rows that state none. A scale is refused, since nothing shows which cells it is for."""
    lines = [line.replace("\t", " ") for line in (table.sheet or "", *table.around)]
    if table.every_row and (scaled := next(filter(_SCALE.search, lines), None)):
        table.withhold(f"{quoted(scaled)} may scale its prices; give them in full, and remove those words")
    placed = [word for line in lines for word in (_PLACED.findall(line) if " " in line else [line])]
    placed += [code for line in lines for words, code in _SPELLED_OUT.items() if words in line.casefold()]
    named = {codes[0] for word in placed for codes in currencies_in(word)} | set(placed).intersection(_RARER)
    for row in table.every_row if len(named) == 1 else ():
        row.values["currency"] = row["currency"] or min(named)
