"""Typing, loading and clearing prices."""

from typing import Any

from dashboard.analysis.query.prices import currency_code
from dashboard.results.text import counted
from dashboard.web.components.store_fields import FieldPath, value_at, with_value
from dashboard.web.editing import Changed, Editor, Refused, Request
from dashboard.web.stores.prices import STORE_VERSION, TERMS, to_store, typed_prices
from dashboard.web.visit import Visit


def _faults(content: Any) -> dict[FieldPath, str]:
    _, by_curve = typed_prices(content)[0].read()
    return {
        (name,) if curve_id == TERMS else ("quotes", curve_id, name): cause
        for curve_id, causes in by_curve.items()
        for name, cause in causes.items()
    }


def _with_typed(content: Any, path: FieldPath, value: str) -> Any:
    content = with_value(content, path, value)
    if (path[-1], value) == ("per", "purchase"):
        # A buyer's years and electricity price are much the same for every purchase.
        earlier = next((quote for quote in typed_prices(content)[0].quotes.values() if quote.get("years")), {})
        for name in earlier.keys() & {"years", "electricity"}:
            content = with_value(content, (*path[:-1], name), value_at(content, (*path[:-1], name)) or earlier[name])
    return content


def _carry_out(content: Any, request: Request, visit: Visit) -> Changed:
    if request.does == "clear":
        return Changed({"version": STORE_VERSION}, "Cleared your prices.", undoable=True)
    if request.does == "adopt":
        return _merged(content, to_store(visit.rates), "Kept")._replace(href=visit.link(shared_prices=None))
    return _merged(content, request.content, "Loaded")


def _merged(content: Any, added: Any, verb: str) -> Changed:
    """Prices in two currencies never mix."""
    (mine, problems), (new, _) = typed_prices(content), typed_prices(added)
    if problems or not new.quotes:
        raise Refused(" ".join(["Nothing was loaded.", *map(str, problems)]))
    priced = {curve_id for curve_id, quote in mine.quotes.items() if quote.get("price")}
    currency, theirs = (currency_code(prices.terms.get("currency") or "USD") for prices in (mine, new))
    clash = bool(priced) and currency != theirs
    said = f"{verb} {counted(len(new.quotes), 'price')}."
    if clash:
        said += f" They are in {theirs}, so they replace all of yours in {currency}."
    elif replaced := len(priced & new.quotes.keys()):
        said += f" That replaces {replaced:,} of yours."
    quotes = {**({} if clash else mine.quotes), **new.quotes}
    utilization = new.terms.get("utilization") or mine.terms.get("utilization", "")
    merged = {"version": STORE_VERSION, "currency": theirs, "utilization": utilization, "quotes": quotes}
    return Changed(merged, said, undoable=bool(priced))


EDITOR = Editor("prices", _carry_out, _faults, _with_typed)
