"""Charts and reports as downloads. A POST brings along what the visitor's browser keeps."""

import json

from flask import Blueprint, Response, abort, request

from dashboard.exports.formats import export, export_formats
from dashboard.exports.job import Job
from dashboard.exports.notices import configured_notices
from dashboard.exports.page_charts import chart_on
from dashboard.results.text import counted, listed
from dashboard.web.stores.applications import StoredApplications, stored_applications
from dashboard.web.stores.prices import TERMS, typed_prices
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
    visit = Visit.of_route(request.query_string.decode(errors="replace"), posted_object())
    visit = visit.but(chart=chart_on(page, visit.query.chart)) if page else visit
    applications = stored_applications(visit.stored.get("applications"))
    address = request.host_url.rstrip("/") + visit.site.prefix
    job = Job.of(visit.results, visit.query, visit.rates, applications.usable, address=address)
    file = export(job, kind)
    if kind.startswith("report") and visit.query.contents == "all":
        file.warnings.extend(_left_out(visit, applications))
    response = attachment(file.content, file.name, export_formats()[kind].media_type)
    if file.warnings:
        response.headers["Export-Warnings"] = json.dumps(file.warnings)
    return response


def _left_out(visit: Visit, applications: StoredApplications) -> list[str]:
    _, faults = typed_prices(None if visit.query.shared_prices else visit.stored.get("prices"))[0].read()
    terms = [f"Your {name} is not used: {cause}." for name, cause in faults.pop(TERMS).items()]
    counts = {"price": len(faults), "application": len(applications.faults)}
    return [
        *(
            f"Left out: {counted(n, thing)} with a field to correct on the Plan page."
            for thing, n in counts.items()
            if n
        ),
        *terms,
        *map(str, applications.problems),
    ]
