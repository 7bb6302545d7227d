import json
import re
from urllib.parse import quote, unquote

import pytest

from dashboard.exports.notices import NoticesError
from dashboard.results.catalog import BUNDLED_CATALOG
from dashboard.web.app import create_app
from dashboard.web.site import Site
from tests.builders import curve, store_of
from tests.exports.reopen import csv_records, records, text_of, workbook

CHATBOT = "model=deepseek-v4_1-flash&max_ttft=400&min_interactivity=20"
FILTERS = (
    *("", "status=provisional", "availability=Preview", "division=standardized", "submitter=nvidia"),
    *("accelerator=gb300", "accelerators=8", "precision=fp8", "framework=vllm", "rank_by=kw", "ttft_percentile=99"),
    "hide=1.0.0.deepseek-v4_1-flash.agentic_combined.1",
)


@pytest.fixture(scope="module")
def client():
    return create_app(Site(BUNDLED_CATALOG)).test_client()


@pytest.mark.parametrize("setting", FILTERS)
def test_exported_rows_are_the_pages_rows_under_every_filter(client, setting):
    page = client.get(f"/?{CHATBOT}&{setting}").text
    ids, figures = re.findall(r'<li [^>]*data-curve="([^"]+)"', page), re.findall(r"<strong>([\d,]+)</strong>", page)
    assert bool(ids) == (setting not in ("status=provisional", "availability=Preview"))
    rows = csv_records(client.get(f"/export/report.csv?{CHATBOT}&{setting}").data)
    values = [row.get("Ranked by: tokens/s per kW") or row["System throughput (tokens/s)"] for row in rows]
    assert [row["Curve ID"] for row in rows] == ids
    assert [f"{float(value):,.0f}" for value in values if value] == figures
    book = workbook(client.get(f"/export/report.xlsx?{CHATBOT}&{setting}").data)
    assert list(dict.fromkeys(row["Curve ID"] for row in records(book["Points"]))) == ids


@pytest.mark.parametrize("kind", ["report.csv", "chart.svg", "report.pdf"])
def test_the_route_and_the_command_give_the_same_content(client, run, tmp_path, kind):
    run("export", "--model", "deepseek-v4_1-flash", "--max-ttft", 400, "--min-interactivity", 20, "-o", tmp_path / kind)
    served = client.get(f"/export/{kind}?{CHATBOT}", base_url="http://127.0.0.1:8050")
    assert text_of(served.data, kind) == text_of((tmp_path / kind).read_bytes(), kind)


def test_a_post_brings_the_visitors_curves_and_the_server_keeps_none(client):
    stores = {"curves": store_of(curve("Mine", (50, 99_000), model="deepseek-r1"))}
    posted = csv_records(client.post("/export/report.csv?model=deepseek-r1", json=stores).data)
    assert [(row["Submitter"], row["Review status"]) for row in posted] == [
        ("Google", "verified"),
        ("Mine", "unverified"),
    ]
    assert b"Mine" not in client.get("/export/report.csv?model=deepseek-r1").data


def test_a_title_stays_text_in_the_headers(client):
    title = quote('Exämple "昇龍"\r\n../\U0003fffd')
    response = client.get(f"/export/chart.svg?title={title}")
    name = unquote(response.headers["Content-Disposition"].partition("filename*=UTF-8''")[2])
    assert name == "Exämple _昇龍_ .._\U0003fffd - frontier.svg"
    assert "U+3FFFD" in json.loads(response.headers["Export-Warnings"])[0]
    assert all(value.isascii() for _, value in response.headers)


@pytest.mark.parametrize(
    ("search", "body", "named"),
    [
        ("max_ttft=soon", "", "max_ttft"),
        ("chart=pie", "", "chart"),
        ("", "[", "body"),
        ("", "[]", "body"),
        ("", '{"curves": 3}', "Your curves"),
    ],
)
def test_a_bad_request_gets_400_and_the_name(client, search, body, named):
    response = client.post(f"/export/chart.svg?{search}", data=body)
    assert (response.status_code, response.json["problems"][0]["path"]) == (400, named)


def test_an_unknown_format_lists_the_known_ones(client):
    response = client.get("/export/report.odt")
    assert response.status_code == 404 and "report.docx" in response.json["error"]


def test_the_link_back_keeps_the_sites_prefix():
    client = create_app(Site(BUNDLED_CATALOG, prefix="/perf")).test_client()
    assert "http://localhost/perf/?model=" in text_of(client.get("/perf/export/report.xlsx").data, "xlsx")


def test_a_bad_notices_setting_stops_the_server_from_starting(monkeypatch, tmp_path):
    monkeypatch.setenv("ENDPOINTS_NOTICES", str(tmp_path / "absent.txt"))
    with pytest.raises(NoticesError, match=r"absent\.txt"):
        create_app(Site(BUNDLED_CATALOG))
