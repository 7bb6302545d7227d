"""Charts and reports as downloads. A POST brings along what the visitor's browser keeps."""

import json

from flask import Blueprint, Response, abort, request

from dashboard.exports.formats import SYSTEMS_EXPORTS, ExportedFile, export, export_formats, export_systems
from dashboard.exports.job import Job
from dashboard.exports.notices import configured_notices
from dashboard.exports.page_charts import chart_on
from dashboard.exports.systems import SystemsJob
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
    visit = _visit()
    visit = visit.but(chart=chart_on(page, visit.query.chart)) if page else visit
    applications = stored_applications(visit.stored.get("applications"))
    job = Job.of(visit.results, visit.query, visit.rates, applications.usable, address=_address(visit))
    file = export(job, kind)
    if kind.startswith("report") and visit.query.contents == "all":
        file.warnings.extend(_left_out(visit, applications))
    return _sent(file, export_formats()[kind].media_type)


@blueprint.route(f"/export/systems.<any({', '.join(SYSTEMS_EXPORTS)}):extension>", methods=["GET", "POST"])
def download_systems(extension: str) -> Response:
    visit = _visit()
    job = SystemsJob.of(visit.results, visit.query, visit.rates, _address(visit))
    return _sent(export_systems(job, extension), SYSTEMS_EXPORTS[extension].media_type)


def _visit() -> Visit:
    return Visit.of_route(request.query_string.decode(errors="replace"), posted_object())


def _address(visit: Visit) -> str:
    return request.host_url.rstrip("/") + visit.site.prefix


def _sent(file: ExportedFile, media_type: str) -> Response:
    response = attachment(file.content, file.name, media_type)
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
