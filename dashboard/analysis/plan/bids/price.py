"""A bid's price, from separate cells or from free text. What is unclear is asked about, and nothing is converted."""

import re
from typing import NamedTuple

from dashboard.analysis.plan.bids.stored import BID_FIELDS, Cells
from dashboard.analysis.query.prices import currencies_in, currency_code, quoted, read_quote
from dashboard.analysis.query.rates import Quote
from dashboard.results.numbers import figure_of
from dashboard.results.text import listed

_GAP, _HOUR = r"(?:[\s/-]|per\b|an?\b)*", r"(?:hourly|hours?|hrs?|h)\b"
_CHIP = r"(?:accelerator|gpu|chip)s?"
_UNITS = {
    "system-hour": re.compile(rf"\bsystems?{_GAP}{_HOUR}|\b{_HOUR}{_GAP}system\b"),
    "accelerator-hour": re.compile(rf"\b{_CHIP}{_GAP}{_HOUR}|\b{_HOUR}{_GAP}{_CHIP}\b"),
    "purchase": re.compile(r"(?:\bper |/ ?)system\b|\b(?:purchase|to buy|capex|one[- ]off|outright)\b"),
}
_TERM = re.compile(r"(?<![\d.,])(\d{1,2}(?:\.\d{1,2})?)[\s-]*(?:(?:years?|yrs?|y)|(months?))\b")
_WHEN_USED = re.compile(r"\b(?:on[- ]demand|when[- ]used|pay[- ]as[- ]you[- ]go)\b")
_FILLER = re.compile(r"\b(?:per|in|for|over|an?|the|each|price|term|contract|commitment|committed|reserved)\b")
# Beside a unit, these may change what the figure means.
_RESCALES = re.compile(
    r"month|year|annu|week|da(y|ily)|hour|thousand|million|cent|token|node|rack|gpu|total|\b(k|mo|yr)\b"
)


class Price(NamedTuple):
    quote: Quote | None  # in the purchase's currency
    doubts: list[tuple[str, str]]  # each a reason and its question


def read_price(cells: Cells, currency: str) -> Price:
    whole = f"Please state the price in {currency}, per system-hour, per accelerator-hour, or to buy one system."
    if "price" not in cells:
        return Price(None, [("No price is given.", whole)])
    terms = cells.get("price_terms", "")
    # Free text stands in for cells that are empty. Beside a stated unit, it is a condition to ask about.
    read, rest = ({}, terms) if "per" in cells else _read_terms(terms)
    values = read | {name: cells[name] for name in ("price", "per", "years", "billing") if name in cells}
    stated = [*currencies_in(figure_of(cells["price"]).unit), *currencies_in(terms)]
    stated += currencies_in(cells.get("currency", "")) or [(currency_code(cells.get("currency", "")),)]
    stated = [codes for codes in stated if all(codes)]
    doubts = []
    if other := next((codes for codes in stated if currency not in codes), None):
        reason = f"Its price is in {other[0][:40]}, and the purchase in {currency}; nothing is converted."
        doubts.append((reason, f"Please state the price in {currency}."))
    elif not stated:
        doubts.append(("Its price has no currency.", f"Please confirm that the price is in {currency}."))
    if "per" not in values:
        doubts.append((f"The unit of its price is {f'unclear: {quoted(terms)}' if terms else 'not stated'}.", whole))
    if doubts:
        return Price(None, doubts)
    quote, faults = read_quote(values, currency)
    if quote is None:
        causes = " ".join(f"{BID_FIELDS[field]}: {cause}." for field, cause in faults.items())
        cells_at_fault = listed(f"“{BID_FIELDS[field]}”" for field in faults)
        return Price(None, [(causes, f"Please complete or correct {cells_at_fault}. {causes}")])
    if rest:
        question = f"Your price terms say “{terms}”. Please confirm that the price is complete, or state what it adds."
        doubts.append((f"Part of its terms is not in the cost: “{terms}”.", question))
    return Price(quote, doubts)


def _read_terms(terms: str) -> tuple[Cells, str]:
    """What free text clearly says, and the words that are left."""
    rest = " ".join(word for word in re.split(r"(?=/)|[\s,;()]+", terms) if not currencies_in(word)).casefold()
    read, units = {}, []
    for unit, pattern in _UNITS.items():
        rest, count = pattern.subn(" ", rest)
        units += [unit] if count else []
    if len(found := _TERM.findall(rest)) == 1:
        read["years"], rest = f"{float(found[0][0]) / (12 if found[0][1] else 1):g}", _TERM.sub(" ", rest)
    rest, when_used = _WHEN_USED.subn(" ", rest)
    rest = " ".join(re.findall(r"\w+", _FILLER.sub(" ", rest)))
    read |= {"billing": "when-used"} if when_used else {}
    return read | ({"per": units[0]} if len(units) == 1 and not _RESCALES.search(rest) else {}), rest
