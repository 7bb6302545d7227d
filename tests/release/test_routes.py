"""The JSON routes, their errors, and the headers of a download."""

import json

import pytest

from tests.release.curves import ACME, CATALOG, POINTS
from tests.release.surfaces import assert_holds


def test_the_health_check_counts_the_curves(client):
    response = client.get("/healthz")
    assert response.status_code == 200
    assert_holds(response.json, {"status": "ok", "curves": 8})


def test_the_points_route_gives_every_point_whatever_its_status(client):
    assert_holds(client.get("/api/v1/points").json, {"points": POINTS, "problems": []})


@pytest.mark.parametrize(
    ("route", "command"), [("points", ["points"]), ("capacity?max_ttft=200", ["capacity", "--max-ttft", "200"])]
)
def test_a_route_gives_strict_json_and_the_same_as_its_command(client, data, route, command):
    response = client.get(f"/api/v1/{route}")
    assert (response.status_code, response.mimetype) == (200, "application/json")
    assert json.loads(response.text, parse_constant=pytest.fail) == data(*command, "--catalog", CATALOG)
    assert response.json["problems"] == []


@pytest.mark.parametrize("route", ["/api/v1/capacity", "/export/report.csv", "/export/chart.svg"])
@pytest.mark.parametrize("name", ["max_ttft", "model", "no_such_parameter"])
def test_a_bad_or_unknown_parameter_gets_400_and_its_name(client, route, name):
    response = client.get(route, query_string={name: "nonsense"})
    (problem,) = response.json["problems"]
    assert (response.status_code, problem["path"]) == (400, name)
    assert name in response.json["error"]
    assert problem["message"]


@pytest.mark.parametrize("route", ["/api/v1/nonsense", "/export/report.nonsense"])
def test_any_other_error_has_the_same_keys(client, route):
    response = client.get(route)
    assert (response.status_code, response.json["problems"]) == (404, [])
    assert response.json["error"]


@pytest.mark.parametrize(
    ("kind", "media_type"),
    [
        ("chart.png", "image/png"),
        ("chart.svg", "image/svg+xml"),
        ("chart.pdf", "application/pdf"),
        ("report.pdf", "application/pdf"),
        ("report.docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
        ("report.xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
        ("report.csv", "text/csv"),
    ],
)
def test_an_export_is_a_download_named_after_its_title(client, kind, media_type):
    response = client.get(f"/export/{kind}?title=Tender")
    disposition = response.headers["Content-Disposition"]
    assert (response.status_code, response.mimetype) == (200, media_type)
    assert disposition.startswith("attachment") and "Tender" in disposition and kind[-4:] in disposition


def test_warnings_come_as_a_json_list_in_a_header(client):
    plain = client.get("/export/report.xlsx?users=1000")
    priced = client.get(f"/export/report.xlsx?users=1000&shared_prices=EUR,{ACME}:36/system-hour")
    warnings = json.loads(priced.headers["Export-Warnings"])
    assert json.loads(plain.headers.get("Export-Warnings", "[]")) == []
    assert isinstance(warnings, list) and any("prices" in warning for warning in warnings)
    assert "confidential" in priced.headers["Content-Disposition"].lower()
