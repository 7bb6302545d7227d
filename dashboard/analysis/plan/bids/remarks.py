"""Which checks a bidder's remarks bear on, by their words. The buyer is shown them all, whatever is found here."""

import re

from dashboard.analysis.plan.bids.stored import CheckName
from dashboard.analysis.query.prices import currencies_in

_CLAUSE_END = re.compile(r"[.;] ")
_REASSURING = re.compile(r"\bno (additional|extra|hidden|other)\b|\bfree of\b|^(price: )?(the )?price includes\b")
_OF_DELIVERY = re.compile(r"\b(deliver|ship|lead time)")
_WORDS: dict[CheckName, re.Pattern[str]] = {
    "cited_result": re.compile(r"\b(variant|(similar|comparable|equivalent|different) (system|configuration))\b"),
    "benchmark": re.compile(r"\b(estimated|projected|extrapolated|simulated|not (yet )?(measured|run))\b"),
    "availability": re.compile(r"\b(not (yet )?(ship|be (shipped|delivered)|available|before)|delay\w*|sold out)\b"),
    "price": re.compile(
        r"\b(pric(es?|ing)|rates?|costs?|fees?|(sur)?charge[sd]?|billed|discount\w*|rebates?|vat|tax(es)?|shipping|extra"
        r"|plus|excl\w*|not included|minimum (order|term|commitment)|(per|a) (year|month|annum))\b"
    ),
}


def bears_on(check: CheckName, remarks: str) -> bool:
    clauses = _CLAUSE_END.split(remarks.casefold())
    if check == "price":
        clauses = [one for one in clauses if not _REASSURING.search(one) or re.search(r"\b(but|except|not)\b", one)]
    elif check == "benchmark":
        clauses = [one for one in clauses if not _OF_DELIVERY.search(one)]
    return any(_WORDS[check].search(one) or (check == "price" and currencies_in(one)) for one in clauses)
