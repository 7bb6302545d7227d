import gzip
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import dashboard
from dashboard.results.bundled import ASSETS
from dashboard.results.catalog import BUNDLED_CATALOG, write_catalog
from dashboard.results.table import to_table
from dashboard.web.app import create_app
from dashboard.web.bodies import MAX_BODY_BYTES
from dashboard.web.plotly_bundle import scatter_only
from dashboard.web.site import Site
from tests.builders import curve


@pytest.fixture(scope="module")
def client():
    return create_app(Site(BUNDLED_CATALOG)).test_client()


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
    assert "Allow 444 ms" in html and html.count("<svg ") == 4
    assert 'class="notice"' not in html


def test_a_bad_parameter_on_a_page_is_a_notice_in_plain_text(client):
    response = client.get("/?model=<script>x</script>")
    assert response.status_code == 200
    assert "&lt;script&gt;x" in response.text and "<script>x" not in response.text


@pytest.mark.parametrize("path", ["/nope", "/api/v2/points", "/static/old/main.js", "/_dash-component-suites/os/x.js"])
def test_unknown_paths_are_404(client, path):
    assert client.get(path).status_code == 404


def test_scripts_are_compressed_and_cacheable_for_good(client):
    for url in re.findall(r'<script defer[^>]* src="(.*?)"', client.get("/").text):
        response = client.get(url, headers={"Accept-Encoding": "gzip"})
        assert gzip.decompress(response.data) == client.get(url).data
        assert response.cache_control.immutable
    assert url.endswith("plotly.js") and len(client.get(url).data) < 1_500_000


def test_the_document_does_not_tell_the_servers_versions(client):
    assert not re.search("(python|dash|plotly)_version", client.get("/").text)


def test_no_code_uses_a_private_name_of_dash_or_plotly():
    sources = [*Path(dashboard.__file__).parent.glob("web/**/*.py"), *ASSETS.glob("*.js")]
    private = re.compile(
        r"_dash[-A-Za-z]|\b(?!self\b|cls\b)[a-z]\w*[)\]]?\??\._(?!_|replace|asdict|field)|window\.fetch"
    )
    assert [file.name for file in sources if private.search(file.read_text(encoding="utf-8"))] == []


def test_an_unfamiliar_plotly_build_is_served_whole():
    assert scatter_only(b"var Plotly = {};") == b"var Plotly = {};"


def test_responses_carry_the_security_headers(client):
    for path in ("/", "/api/v1/capacity", "/nope"):
        headers = client.get(path).headers
        assert re.search(r"script-src 'self' ('sha256-[^']+' ?)+;", headers["Content-Security-Policy"])
        assert headers["X-Content-Type-Options"] == "nosniff"


def test_an_oversized_body_is_refused(client):
    response = client.post("/_dash-update-component", data=b" " * (MAX_BODY_BYTES + 1))
    assert (response.status_code, "at most 8 MB" in response.json["error"]) == (413, True)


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
