"""The browser's stores to and from files. The server reads or writes one, and keeps nothing."""

from typing import Any

from flask import Blueprint, Response, abort, request

from dashboard.analysis.plan.purchase import PurchaseError
from dashboard.analysis.query.parameters import QueryError
from dashboard.exports.payloads import problem_rows
from dashboard.results.table import COLUMNS
from dashboard.results.text import MAX_TEXT, printable, to_csv
from dashboard.web.site import current_site
from dashboard.web.stores.curves import read_tab
from dashboard.web.stores.purchase import MOST_FILES, holds_a_whole_purchase, open_purchase
from dashboard.web.transfer import attachment, posted_object

# Below /export/, so that they queue with the other heavy work.
blueprint = Blueprint("store_files", __name__, url_prefix="/export/plan")


@blueprint.post("/open")
def open_files() -> dict[str, Any]:
    """Each file as a purchase: a `whole` one, or the part that a table holds. One that cannot be read refuses all."""
    opened, problems = [], []
    for file in request.files.getlist("files")[:MOST_FILES]:
        content, name = file.read(), printable(file.filename or "").lstrip("/")[:MAX_TEXT] or "The file"
        try:
            purchase, more = open_purchase(content, name, current_site().results)
        except PurchaseError as error:
            abort(400, str(error))
        opened.append({"name": name, "whole": holds_a_whole_purchase(content, name), "purchase": purchase.stored()})
        problems += more
    return {"files": opened, "problems": problem_rows(problems)}


@blueprint.post("/curves.csv")
def save_curves() -> Response:
    """The file loads again on the Your curve page."""
    tab, problems = read_tab(posted_object() or None)
    if problems:
        raise QueryError(problems)
    text = to_csv(COLUMNS, (point for curve in tab.curves for point in curve.points))
    return attachment(text.encode("utf-8-sig"), "curves.csv", "text/csv")
