"""The browser's stores to and from files. The server reads or writes one, and keeps nothing."""

from typing import Any

from flask import Blueprint, Response, request

from dashboard.analysis.query.parameters import QueryError
from dashboard.exports.formats import export_formats
from dashboard.exports.payloads import problem_rows
from dashboard.exports.spreadsheet import plan_files
from dashboard.results.models import model_id
from dashboard.results.table import COLUMNS
from dashboard.results.text import MAX_TEXT, printable, to_csv
from dashboard.web.site import current_site
from dashboard.web.stores.applications import stored_applications
from dashboard.web.stores.curves import read_tab
from dashboard.web.stores.prices import to_store, typed_prices
from dashboard.web.transfer import attachment, posted_object

# Below /export/, so that they queue with the other heavy work.
blueprint = Blueprint("store_files", __name__, url_prefix="/export/plan")


@blueprint.post("/<any(prices, applications):store>")
def load(store: str) -> dict[str, Any]:
    """Takes a file as the body. Returns its content in the form that the browser stores."""
    name = printable(request.args.get("name", ""))[:MAX_TEXT] or "The file"
    if store == "prices":
        rates, problems = plan_files.load_prices(request.get_data(), name, current_site().results, any_own=True)
        return {"content": to_store(rates), "problems": problem_rows(problems)}
    _, typed, problems = plan_files.load_applications(request.get_data(), name)
    rows = [{**row, "model": model_id(row["model"])} for row in typed]
    return {"content": {"rows": rows}, "problems": problem_rows(problems)}


@blueprint.post("/<any(prices, applications):store>.<any(csv, xlsx):extension>")
def save(store: str, extension: str) -> Response:
    """Takes the store as the body."""
    stored = posted_object() or None
    if store == "prices":
        typed, problems = typed_prices(stored)
        sheet = plan_files.prices_sheet(typed.quotes, typed.terms, current_site().results)
    else:
        rows, _, _, problems = stored_applications(stored)
        sheet = plan_files.applications_sheet(rows)
    if problems:
        raise QueryError(problems)
    content = plan_files.as_csv(sheet) if extension == "csv" else plan_files.as_xlsx(sheet)
    media_type = export_formats()[f"report.{extension}"].media_type
    return attachment(content, f"{store}.{extension}", media_type)


@blueprint.post("/curves.csv")
def save_curves() -> Response:
    """The file loads again on the Your curve page."""
    tab, problems = read_tab(posted_object() or None)
    if problems:
        raise QueryError(problems)
    text = to_csv(COLUMNS, (point for curve in tab.curves for point in curve.points))
    return attachment(text.encode("utf-8-sig"), "curves.csv", "text/csv")
