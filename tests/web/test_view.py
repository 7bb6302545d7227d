"""The route that refills an open page."""

import pytest

from dashboard.readers.fictional import fictional_points
from dashboard.results.catalog import BUNDLED_CATALOG
from dashboard.results.table import to_table
from dashboard.web.app import create_app
from dashboard.web.pages import PAGES
from dashboard.web.site import Site

R1 = {"path": "/", "search": "model=deepseek-r1&max_ttft=400&min_interactivity=20"}


@pytest.fixture(scope="module")
def client():
    return create_app(Site(BUNDLED_CATALOG)).test_client()


@pytest.fixture(scope="module")
def demo():
    return Site(to_table(fictional_points(54)), demo=True)


def test_an_edit_moves_the_address_the_answer_and_the_chart_together(client):
    view = client.post("/_view", json=R1 | {"edits": {"max_ttft": "0.444s"}}).json
    assert "max_ttft=444&" in view["location"]["search"]
    assert "131,440" in view["regions"]["headline"] and "131,440" in view["regions"]["shortlist"]
    [rings] = [trace for trace in view["charts"]["frontier"]["data"] if trace.get("name") == "readings"]
    assert rings["y"] == [pytest.approx(131_440, abs=1)]


def test_a_refused_edit_names_its_field_and_leaves_the_others_in_force(client):
    view = client.post("/_view", json=R1 | {"edits": {"max_ttft": "soon", "ttft_percentile": "90"}}).json
    assert list(view["faults"]) == ["max_ttft"]
    assert "max_ttft=400&" in view["location"]["search"] and "131,440" in view["regions"]["headline"]


def test_controls_get_the_values_and_options_of_the_new_view(client):
    wanted = {"values": ["max_ttft", "submitter"], "options": ["status"]}
    view = client.post("/_view", json=R1 | wanted | {"edits": {"model": "kimi-k3"}}).json
    assert view["values"] == {"max_ttft": "400", "submitter": []}
    assert view["options"]["status"][0] == {"label": "Verified (4)", "value": "verified"}


def test_a_filter_ticked_for_the_last_model_does_not_hide_the_next(client):
    view = client.post("/_view", json=R1 | {"edits": {"submitter": ["google"], "model": "kimi-k3"}}).json
    assert "model=kimi-k3" in view["location"]["search"] and "submitter" not in view["location"]["search"]


def test_hover_text_follows_the_percentile_and_the_limits(client):
    def hover_at_1024(**edits):
        traces = client.post("/_view", json=R1 | {"edits": edits}).json["charts"]["frontier"]["data"]
        return next(text for trace in traces for text in trace.get("hovertext", ()) if "131,440" in text)

    assert "P95 444 ms" in hover_at_1024() and hover_at_1024().endswith("Misses a limit")
    assert "First token: P90" in hover_at_1024(ttft_percentile="90")
    assert hover_at_1024(max_ttft="444").endswith("The reading")


@pytest.mark.parametrize("search", ["", "max_ttft=900&users=500&estimate=true&offline=true&y_scale=log&rank_by=kw"])
def test_the_two_answers_hold_every_region_and_chart_of_every_page(demo, search):
    client = create_app(demo).test_client()
    for page in PAGES:
        path = page.path + demo.results.table["curve_id"].iloc[0] * (page.path == "/curve/")
        first, later = (
            client.post("/_view", json={"path": path, "search": search, "later": later}).json for later in (False, True)
        )
        assert sorted([*first["regions"], *later["regions"]]) == sorted([*page.regions, "notices"])
        assert sorted([*first["charts"], *later["charts"]]) == sorted(page.charts)


@pytest.mark.parametrize(
    "body",
    [
        [],
        {"path": "/"},
        R1 | {"search": ["x"]},
        R1 | {"stored": 7},
        R1 | {"edits": {"nope": "1"}},
        R1 | {"edits": {"max_ttft": {"a": 1}}},
        R1 | {"values": ["model_copy"]},
    ],
)
def test_a_request_that_no_page_makes_is_refused(client, body):
    response = client.post("/_view", json=body)
    assert (response.status_code, "Reload the page" in response.json["error"]) == (400, True)


@pytest.mark.parametrize(
    "extra",
    [
        {"path": "/nope"},
        {"options": ["max_ttft"]},
        {"edits": {"status": True, "model": ["x"], "max_ttft": ["1"], "x_scale": "x"}},
        {"edits": {"title": "half an emoji \ud83d", "max_ttft": "\ud83d"}},
        {"stored": {"curves": 7, "prices": [None], "applications": {"version": []}}},
        {"path": "/plan", "later": True, "stored": {"applications": {"version": 1, "rows": [{"name": "\ud83d"}]}}},
    ],
)
def test_odd_values_still_get_a_view(client, extra):
    assert "regions" in client.post("/_view", json=R1 | extra).json
