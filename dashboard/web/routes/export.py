"""Charts and reports as downloads. A POST brings along what the visitor's browser keeps."""

import json
from dataclasses import replace

from flask import Blueprint, Response, abort, request

from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.plan.purchase import REQUEST_DETAILS
from dashboard.analysis.plan.review import Review
from dashboard.exports.formats import SYSTEMS_EXPORTS, ExportedFile, export, export_formats, export_systems
from dashboard.exports.job import Job
from dashboard.exports.notices import configured_notices
from dashboard.exports.page_charts import chart_on
from dashboard.exports.purchase_formats import export_purchase, plan_files, purchase_formats
from dashboard.exports.systems import SystemsJob
from dashboard.results.text import counted, listed
from dashboard.web.stores.curves import read_tab, to_store
from dashboard.web.stores.linked import PLAN_PATH, Linked
from dashboard.web.stores.purchase import PURCHASE_FILE, purchase_file
from dashboard.web.transfer import attachment, posted_object
from dashboard.web.visit import Visit

blueprint = Blueprint("export", __name__)
# A bad notices file stops the server from starting, rather than failing each page.
blueprint.record(lambda _: configured_notices() and None)


@blueprint.route("/export/<kind>", methods=["GET", "POST"])
@blueprint.route("/export/<any(compare, history):page>/<kind>", methods=["GET", "POST"])
def download(kind: str, page: str = "") -> Response:
    if kind not in export_formats():
        abort(404, f"The exports are {listed(export_formats())}.")
    visit = posted_visit()
    visit = visit.but(chart=chart_on(page, visit.query.chart)) if page else visit
    saved = Review(visit.saved, visit.results)
    # The link overrules the details that were typed into the Export menu.
    query = visit.query.but(**{name: getattr(visit.review.query, name) for name in REQUEST_DETAILS})
    job = Job.of(visit.results, query, visit.rates, address=_address(visit))
    if saved.applications and query.contents == "all":
        # Under the purchase's own assumptions, or it would not be the plan that the Plan page shows.
        plan = saved.plan
        if visit.query.shared_prices and not plan.from_bids:
            incomplete = any(fault.table in ("settings", "applications") for fault in saved.faults)
            plan = Portfolio(visit.results, saved.applications, saved.query, visit.rates, incomplete=incomplete)
        job = replace(job, portfolio=plan)
    file = export(job, kind)
    if kind.startswith("report") and visit.query.contents == "all":
        file.warnings.extend(_left_out(saved, own_prices=not visit.query.shared_prices))
    return sent(file, export_formats()[kind].media_type)


@blueprint.route(f"/export/systems.<any({', '.join(SYSTEMS_EXPORTS)}):extension>", methods=["GET", "POST"])
def download_systems(extension: str) -> Response:
    visit = posted_visit()
    job = SystemsJob.of(visit.results, visit.query, visit.rates, _address(visit))
    return sent(export_systems(job, extension), SYSTEMS_EXPORTS[extension].media_type)


@blueprint.route("/export/purchase/<name>", methods=["GET", "POST"])
def download_purchase(name: str) -> Response:
    """A demand, prices or a budget in the link count as they do on the Plan page."""
    if name not in (names := (PURCHASE_FILE, *purchase_formats())):
        abort(404, f"The files of a purchase are {listed(names)}.")
    visit = posted_visit()
    visit = replace(visit, path=PLAN_PATH) if Linked(visit.saved, visit.query, visit.desk).brings else visit
    tab = read_tab(visit.stored.get("curves"))[0]
    review = Review(visit.purchase.with_curves(to_store(tab) if tab.curves else None), visit.results)
    if name == PURCHASE_FILE:
        return attachment(purchase_file(review), name, "application/json")
    if not review.applications and name in plan_files().values():
        abort(400, "There is no application to plan for.")
    file = export_purchase(review, name, configured_notices())
    file.warnings.extend(_left_out(review))
    return sent(file, purchase_formats()[name].media_type)


def posted_visit() -> Visit:
    return Visit.of_route(request.query_string.decode(errors="replace"), posted_object())


def _address(visit: Visit) -> str:
    return request.host_url.rstrip("/") + visit.site.prefix


def sent(file: ExportedFile, media_type: str) -> Response:
    response = attachment(file.content, file.name, media_type)
    if file.warnings:
        response.headers["Export-Warnings"] = json.dumps(file.warnings)
    return response


def _left_out(review: Review, *, own_prices: bool = True) -> list[str]:
    things = {"applications": "application"} | ({"quotes": "price", "api_prices": "API price"} if own_prices else {})
    counts = {thing: len({one.row for one in review.faults if one.table == table}) for table, thing in things.items()}
    return [
        *(
            f"Left out: {counted(n, thing)} with a field to correct on the Plan page."
            for thing, n in counts.items()
            if n
        ),
        *(f"Your {one.field} is not used: {one.cause}." for one in review.faults if one.table == "settings"),
    ]
