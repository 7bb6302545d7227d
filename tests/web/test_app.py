import gzip
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from dashboard.results.catalog import BUNDLED_CATALOG, write_catalog
from dashboard.results.table import to_table
from dashboard.web.app import create_app
from dashboard.web.guards import MAX_BODY_BYTES
from dashboard.web.plotly_bundle import scatter_only
from dashboard.web.site import Site
from tests.builders import curve


@pytest.fixture(scope="module")
def client():
    return create_app(Site(BUNDLED_CATALOG)).test_client()


def open_page_request(route, stored=None):
    stores = [
        {"id": {"stored": name}, "property": "data", "value": stored} for name in ("curves", "prices", "applications")
    ]
    return {
        "output": "page.children",
        "outputs": {"id": "page", "property": "children"},
        "inputs": [{"id": "route", "property": "data", "value": route}],
        "state": [stores],
    }


def test_the_json_routes_give_points_and_readings(client):
    assert client.get("/healthz").json == {"status": "ok", "curves": 15}
    assert len(client.get("/api/v1/points").json["points"]) == 145
    answer = client.get("/api/v1/capacity?model=deepseek-v4_1-flash&max_ttft=0.4s&min_interactivity=20").json
    assert (answer["query"]["max_ttft"], answer["query"]["round"], answer["problems"]) == (400, "1.0", [])
    assert [row["system_tps"] and round(row["system_tps"]) for row in answer["readings"]] == [33555, 22094, 21068, None]
    assert [row["meets"] for row in answer["readings"]] == [True, True, True, False]


@pytest.mark.parametrize("search", ["max_ttft=soon", "model=nope", "max_tft=400", "status=%ff"])
def test_a_bad_parameter_gets_400_and_its_name(client, search):
    response = client.get(f"/api/v1/capacity?{search}")
    assert (response.status_code, response.json["problems"][0]["path"]) == (400, search.partition("=")[0])


def test_the_first_response_holds_the_answer_a_chart_and_a_link_preview(client):
    html = client.get("/?model=deepseek-r1&max_ttft=400&utm_source=mail").text
    assert re.search(r"<h1>[^<]*82,686 tokens/s", html)
    assert re.search(r'og:description" content="[^"]*400 ms[^"]*82,686', html)
    assert "Allow 444 ms" in html and html.count('src="data:image/svg+xml,') == 4
    assert 'class="notice"' not in html


def test_a_bad_parameter_on_a_page_is_a_notice_in_plain_text(client):
    response = client.get("/?model=<script>x</script>")
    assert response.status_code == 200
    assert "&lt;script&gt;x" in response.text and "<script>x" not in response.text


@pytest.mark.parametrize(
    "path", ["/nope", "/api/v2/points", "/static/old/dashboard.js", "/_dash-component-suites/os/x.js"]
)
def test_unknown_paths_are_404(client, path):
    assert client.get(path).status_code == 404


def test_scripts_are_compressed_and_cacheable_for_good(client):
    for url in re.findall(r'<script defer[^>]* src="(.*?)"', client.get("/").text):
        response = client.get(url, headers={"Accept-Encoding": "gzip"})
        assert gzip.decompress(response.data) == client.get(url).data
        assert response.cache_control.immutable
    assert url.endswith("plotly.js") and len(client.get(url).data) < 1_500_000


def test_an_unfamiliar_plotly_build_is_served_whole():
    assert scatter_only(b"var Plotly = {};") == b"var Plotly = {};"


def test_responses_carry_the_security_headers(client):
    for path in ("/", "/api/v1/capacity", "/nope"):
        headers = client.get(path).headers
        assert re.search(r"script-src 'self' 'sha256-[^']+';", headers["Content-Security-Policy"])
        assert headers["X-Content-Type-Options"] == "nosniff"


def test_an_oversized_body_is_refused(client):
    response = client.post("/_dash-update-component", data=b" " * (MAX_BODY_BYTES + 1))
    assert (response.status_code, "at most 8 MB" in response.json["error"]) == (413, True)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ([], 400),
        ({"output": "nope.data"}, 400),
        ({"output": "page.children", "inputs": [3], "state": [[]]}, 400),
        (open_page_request(7), 204),
        (open_page_request({"path": "/", "search": ["x"]}), 204),
        *[
            (open_page_request({"path": "/", "search": ""}, stored), 200)
            for stored in (7, "x", [None], {"version": []})
        ],
    ],
)
def test_a_forged_callback_does_not_crash_the_server(client, body, status):
    assert client.post("/_dash-update-component", json=body).status_code == status


def test_a_crash_shows_no_traceback_or_path(client, monkeypatch):
    monkeypatch.setattr("dashboard.web.routes.api.capacity_json", lambda *_: 1 / 0)
    response = client.get("/api/v1/capacity")
    assert response.status_code == 500
    assert not re.search(r"Traceback|ZeroDivision|\.py", response.text)


def test_heavy_requests_are_bounded_and_leave_pages_alone(client, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr("dashboard.web.routes.api.points_json", lambda *_: release.wait(60) and b"{}")
    refused = threading.Semaphore(0)

    def fetch(_):
        response = client.application.test_client().get("/api/v1/points")
        if response.status_code == 503 and response.headers["Retry-After"]:
            refused.release()
        return response.status_code

    with ThreadPoolExecutor(6) as pool:
        statuses = pool.map(fetch, range(6))
        assert refused.acquire(timeout=60) and refused.acquire(timeout=60)
        assert client.get("/").status_code == 200
        release.set()
        assert sorted(statuses) == [200] * 4 + [503] * 2
    assert client.get("/api/v1/points").status_code == 200


def test_a_server_picks_up_a_new_catalogue_and_keeps_the_last_good_one(tmp_path):
    path = tmp_path / "live.parquet"
    write_catalog(to_table(curve("a", (50, 100))), path)
    client = create_app(Site(path)).test_client()
    write_catalog(to_table(curve("a", (50, 777), retrieved="2027-01-06")), path)
    assert "777 tokens/s" in client.get("/").text and "2027-01-06" in client.get("/").text

    path.write_bytes(b"cut short")
    answer = client.get("/api/v1/capacity").json
    assert answer["readings"][0]["system_tps"] == 777
    assert answer["problems"][0]["message"].startswith("live.parquet: not a usable catalogue")
    assert str(tmp_path) not in client.get("/").text


@pytest.mark.parametrize("path", ["/", "/tools/dash/"])
def test_a_prefix_works_whether_or_not_the_proxy_strips_it(path):
    html = create_app(Site(BUNDLED_CATALOG, prefix="tools/dash/")).test_client().get(path).text
    assert {url.startswith("/tools/dash/") for url in re.findall(r'(?:href|src)="(/.*?)"', html)} == {True}


def test_an_empty_catalogue_still_serves_a_page():
    assert "There are no results to show." in create_app(Site(to_table([]))).test_client().get("/").text
