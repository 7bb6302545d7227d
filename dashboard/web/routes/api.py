"""The health check and the JSON routes."""

from typing import Any

from flask import Blueprint, Response, request

from dashboard.exports.payloads import capacity_json, points_json
from dashboard.results.table import to_points
from dashboard.web.site import current_site
from dashboard.web.visit import Visit

blueprint = Blueprint("api", __name__)


@blueprint.get("/healthz")
def health() -> dict[str, Any]:
    return {"status": "ok", "curves": sum(current_site().results.curve_counts.values())}


@blueprint.get("/api/v1/points")
def points() -> Response:
    site = current_site()
    return Response(points_json(to_points(site.results.table), site.problems), mimetype="application/json")


@blueprint.get("/api/v1/capacity")
def capacity() -> Response:
    visit = Visit.of_route(request.query_string.decode(errors="replace"))
    return Response(capacity_json(visit.answer, visit.site.problems), mimetype="application/json")
