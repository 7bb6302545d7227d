"""The browser's stores to and from files. The server reads or writes one, and keeps nothing."""

from typing import Any

from flask import Blueprint, Response, abort, request

from dashboard.analysis.plan.purchase import Purchase, PurchaseError
from dashboard.analysis.query.parameters import QueryError
from dashboard.exports.payloads import problem_rows
from dashboard.readers.documents import Unreadable
from dashboard.readers.tables.code_pages import Encodings
from dashboard.results.point import Problem
from dashboard.results.table import COLUMNS
from dashboard.results.text import MAX_TEXT, printable, to_csv
from dashboard.web.encoding_choice import chosen_encodings, encoding_choice
from dashboard.web.site import current_site
from dashboard.web.stores.curves import read_tab
from dashboard.web.stores.purchase import MOST_FILES, holds_a_whole_purchase, is_purchase_file, open_purchase
from dashboard.web.transfer import attachment, posted_object

# Below /export/, so that they queue with the other heavy work.
blueprint = Blueprint("store_files", __name__, url_prefix="/export/plan")


@blueprint.post("/open")
def open_files() -> dict[str, Any]:
    """Each file as a purchase: a `whole` one, or the part that a table holds. One that cannot be read refuses all."""
    opened, problems, encodings = [], [], chosen_encodings(request.form)
    for file in request.files.getlist("files")[:MOST_FILES]:
        content, name = file.read(), printable(file.filename or "").lstrip("/")[:MAX_TEXT] or "The file"
        try:
            purchase, more = _opened(content, name, encodings)
        except (PurchaseError, Unreadable) as error:
            cause = f"{name}: {error}." if isinstance(error, Unreadable) else str(error)
            if name not in encodings.files:
                abort(400, cause)
            # In another encoding it may be read.
            return {"failure": f"Your files were not added. {cause}", **encoding_choice(encodings)}
        opened.append({"name": name, "whole": holds_a_whole_purchase(content, name), "purchase": purchase.stored()})
        problems += more
    return {"files": opened, "problems": problem_rows(problems), **encoding_choice(encodings)}


def _opened(content: bytes, name: str, encodings: Encodings) -> tuple[Purchase, list[Problem]]:
    """Only reading a file shows whether it holds prices, on which the guess at its encoding depends."""
    results, as_prices = current_site().results, encodings.in_unicode(content, name, priced=True)
    purchase, problems = open_purchase(as_prices, name, results)
    if name not in encodings.files or purchase.quotes or purchase.api_prices or is_purchase_file(content, name):
        return purchase, problems
    unpriced = encodings.in_unicode(content, name)
    return (purchase, problems) if unpriced == as_prices else open_purchase(unpriced, name, results)


@blueprint.post("/curves.csv")
def save_curves() -> Response:
    """The file loads again on the Your curve page."""
    tab, problems = read_tab(posted_object() or None)
    if problems:
        raise QueryError(problems)
    text = to_csv(COLUMNS, (point for curve in tab.curves for point in curve.points))
    return attachment(text.encode("utf-8-sig"), "curves.csv", "text/csv")
