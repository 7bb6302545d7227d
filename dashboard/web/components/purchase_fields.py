"""Fields bound to the purchase, which any page may place.

A field's path is ("settings", name), or (table, the row's ID, field), or any other way into `Purchase.stored`.
"""

from typing import Any

from dashboard.analysis.plan.purchase import Purchase
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.quotes import QuoteBook
from dashboard.results.models import model_id
from dashboard.web.components.store_fields import FieldPath, Fields, with_value
from dashboard.web.stores.purchase import STORE
from dashboard.web.visit import Visit

SHOWN = ("desk", "shown")  # chooses the application whose options are in view


def editable(visit: Visit) -> Purchase:
    """What a change starts from."""
    return visit.linked.purchase if visit.linked and not visit.linked.displaces else visit.saved


def fields_of(visit: Visit) -> Fields:
    purchase = editable(visit)
    review = visit.review if purchase == visit.purchase else Review(purchase, visit.results)
    faults: dict[FieldPath, str] = {}
    for one in review.faults:
        field = "system_id" if (one.table, one.field) == ("quotes", "curve_id") else one.field
        faults[(one.table, one.row, field) if one.row else (one.table, field)] = one.cause
    if not (visit.saved.applications or review.applications):  # the row to fill in is not at fault yet
        faults = {path: cause for path, cause in faults.items() if path[0] != "applications"}
    shown = visit.desk.shown if any(one.id == visit.desk.shown for one in visit.review.applications) else ""
    content = _as_shown(purchase, review, QuoteBook(visit.results))
    return Fields(STORE, with_value(content, SHOWN, shown), faults)


def _as_shown(purchase: Purchase, review: Review, book: QuoteBook) -> dict[str, Any]:
    """A select offers IDs, and a file or a pasted cell may give a name."""
    content = purchase.stored()
    for row in (*content["applications"], *content["api_prices"]):
        row["model"] = model_id(row.get("model", ""))
    for row in content["quotes"]:
        row["system_id"] = next(iter(book.subject(row)[0].values()), row.get("curve_id") or row.get("system_id"))
    content["settings"]["share"] = "True" if review.query.share else ""
    return content
