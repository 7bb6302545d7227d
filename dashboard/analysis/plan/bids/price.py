"""A bid's price, from separate cells or from free text. What is unclear is asked about, and nothing is converted."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dashboard.analysis.plan.bids.stored import BID_FIELDS, Cells
from dashboard.analysis.plan.bids.terms import USUAL_YEARS
from dashboard.analysis.query.prices import currencies_in, currency_code, quoted, read_quote, unit_of
from dashboard.analysis.query.rates import Quote
from dashboard.results.numbers import figure_of, settle

_GAP, _HOUR = r"(?:[\s/-]|per\b|an?\b)*", r"(?:hourly|hours?|hrs?|h)\b"
_CHIP = r"(?:accelerator|gpu|chip)s?"
_TO_BUY = r"\b(?:purchase|to buy|capex|one[- ]off|outright)\b"
_UNITS = {
    "system-hour": re.compile(rf"\bsystems?{_GAP}{_HOUR}|\b{_HOUR}{_GAP}system\b"),
    "accelerator-hour": re.compile(rf"\b{_CHIP}{_GAP}{_HOUR}|\b{_HOUR}{_GAP}{_CHIP}\b"),
    "purchase": re.compile(rf"(?:\bper |/ ?)system\b|{_TO_BUY}"),
}
_TERM = re.compile(r"(?<![\d.,])(\d{1,2}(?:\.\d{1,2})?)[\s-]*(?:(?:years?|yrs?|y)|(months?))\b")
_WHEN_USED = re.compile(r"\b(?:on[- ]demand|when[- ]used|pay[- ]as[- ]you[- ]go)\b")
_WHEN_TO_PAY = re.compile(r"\b(?:payment(?: terms)?:? )?net ?\d{2}(?: days)?(?=$|[,;)]|\.(?!\d))", re.IGNORECASE)
_FILLER = re.compile(r"\b(?:per|in|for|over|an?|the|each|price|term|contract|commitment|committed|reserved)\b")
# Beside a unit, these may change what the figure means.
_RESCALES = re.compile(
    r"month|year|annu|week|da(y|ily)|hour|thousand|million|cent|token|node|rack|gpu|total|\b(k|mo|yr)\b"
)


class Price(NamedTuple):
    quote: Quote | None  # in the purchase's currency
    doubts: list[tuple[str, str]]  # each a reason and its question
    other_term: str = ""  # the bid's own for a purchase, where it is not the buyer's


def read_price(cells: Cells, currency: str, years: float = USUAL_YEARS) -> Price:
    """A purchase is spread over `years`, whatever term the bid states."""
    whole = f"Please state the price in {currency}, per system-hour, per accelerator-hour, or to buy one system."
    if "price" not in cells:
        return Price(None, [("No price is given.", whole)])
    terms = cells.get("price_terms", "")
    # Free text stands in for cells that are empty. Beside a stated unit, it is a condition to ask about.
    conditions = _WHEN_TO_PAY.sub("", terms).strip(" ,;.")
    read, rest = ({}, conditions) if "per" in cells else _read_terms(conditions)
    values = read | {name: cells[name] for name in ("price", "per", "years", "billing") if name in cells}
    doubts = list(_currency_doubts(cells, currency))
    if unit_of(values.get("per")) is None:
        written = values.get("per") or terms
        reason = f"The unit of its price is {f'unclear: {quoted(written)}' if written else 'not stated'}."
        doubts.append(
            (reason, f"We cannot cost a price with the unit {quoted(written)}. {whole}" if written else whole)
        )
        try:  # no unit is there to tell which reading is plausible
            if (figure := figure_of(cells["price"])).ambiguous:
                settle(figure, lambda _: True)
        except ValueError as error:
            doubts.append(_unreadable("price", f"{quoted(cells['price'])} {error}"))
    if doubts:
        return Price(None, doubts)
    quote, faults = read_quote(values | {"years": years}, currency)
    if quote is None:
        return Price(None, [_unreadable(field, cause) for field, cause in faults.items()])
    if rest:
        question = f"Your price terms say “{terms}”. Please confirm that the price is complete, or state what it adds."
        doubts.append((f"Part of its terms is not in the cost: “{terms}”.", question))
    own = values.get("years", "") if quote.years else ""
    return Price(quote, doubts, "" if years in figure_of(own).values.values() else own)


def _unreadable(field: str, cause: str) -> tuple[str, str]:
    label = BID_FIELDS[field]
    return f"{label}: {cause}.", f"Please restate the {label.lower()}: {cause[0].lower()}{cause[1:]}."


def _currency_doubts(cells: Cells, currency: str) -> Iterator[tuple[str, str]]:
    named, ask = cells.get("currency", ""), f"Please state the price in {currency}."
    beside = [*currencies_in(figure_of(cells["price"]).unit), *currencies_in(cells.get("price_terms", ""))]
    in_cell = [codes for codes in currencies_in(named) or [(currency_code(named),)] if all(codes)]
    if clash := next((one for one in beside for other in in_cell if not set(one) & set(other)), None):
        both = (
            f"The price {quoted(cells['price'])} is given in {clash[0]}, but the currency is stated as {quoted(named)}."
        )
        yield both, f"{both} {ask}"
    elif other := next((codes for codes in (*beside, *in_cell) if currency not in codes), None):
        yield f"Its price is in {other[0][:40]}, and the purchase in {currency}; nothing is converted.", ask
    elif not _is_only_a_currency(named):  # such as k€
        yield f"Its currency {quoted(named)} may change what the price means.", f"{ask} Give the figure in full."
    elif not (beside or in_cell):
        yield "Its price has no currency.", f"Please confirm that the price is in {currency}."


def _is_only_a_currency(text: str) -> bool:
    """As "US dollars" and "EUR (€)" are."""
    is_code = re.compile("[A-Z]{3}").fullmatch
    parts = filter(None, re.split(r"[\s()/]+", text))
    return bool(is_code(currency_code(text))) or all(
        currencies_in(one) and is_code(currency_code(one)) for one in parts
    )


def _read_terms(terms: str) -> tuple[Cells, str]:
    """What free text clearly says, and the words that are left."""
    rest = " ".join(word for word in re.split(r"(?=/)|[\s,;()]+", terms) if not currencies_in(word)).casefold()
    read, units = {}, []
    for unit, pattern in _UNITS.items():
        rest, count = pattern.subn(" ", rest)
        units += [unit] if count else []
    if len(found := _TERM.findall(rest)) == 1:
        read["years"], rest = f"{float(found[0][0]) / (12 if found[0][1] else 1):g}", _TERM.sub(" ", rest)
    if units == ["purchase"] and "years" not in read and not re.search(_TO_BUY, terms.casefold()):
        units = []  # "per system" alone may be a rent
    rest, when_used = _WHEN_USED.subn(" ", rest)
    rest = " ".join(re.findall(r"\w+", _FILLER.sub(" ", rest)))
    read |= {"billing": "when-used"} if when_used else {}
    return read | ({"per": units[0]} if len(units) == 1 and not _RESCALES.search(rest) else {}), rest
