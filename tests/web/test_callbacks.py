"""The callbacks that open and fill a page."""

import json
import re

import dash
import pytest

from dashboard.readers.fictional import fictional_points
from dashboard.results.table import to_table
from dashboard.web.app import create_app
from dashboard.web.site import Site
from tests.builders import curve, store_of
from tests.web.tab import CALLBACKS, Tab, components_in, text_in

R1 = "/?model=deepseek-r1&max_ttft=400&min_interactivity=20"
KIMI = "/?model=kimi-k3&min_interactivity=30"
GOOGLE, NVIDIA = "1.0.0.kimi-k3.mlperf_agentic_inference_dataset.1", "1.0.0.kimi-k3.agentic_combined.1"


def link(address, clicked=True):
    path, _, search = address.partition("?")
    return {"pathname": path, "search": search, "at": 2, "clicked": clicked}


def labels(tab, name):
    return [option["label"] for option in tab.props(tab.control(name))["options"]]


def test_an_edit_moves_the_address_the_answer_and_the_chart_together(open_tab):
    tab = open_tab(R1)
    tab.edit(max_ttft="0.444s")
    assert "max_ttft=444&" in tab.view["search"] and not tab.view["clicked"]
    assert "131,440" in tab.text("headline") and "131,440" in tab.text("shortlist")
    [rings] = [trace for trace in tab.figure()["data"] if trace.get("name") == "readings"]
    assert rings["y"] == [pytest.approx(131_440, abs=1)]
    assert tab.props(tab.control("max_ttft"))["value"] == "0.444s"


def test_what_has_not_changed_is_not_sent_again(open_tab):
    assert list(open_tab(R1).edit(max_ttft="0.4s")) == ["view"]


@pytest.mark.parametrize("path", ["/", "/compare", f"/curve/{GOOGLE}", "/your-curve"])
def test_while_a_limit_is_refused_no_page_gives_a_verdict(open_tab, path):
    own = store_of(curve("Mine", (50, 100), model="kimi-k3", workload="agentic"))
    tab = open_tab(f"{path}?model=kimi-k3&min_interactivity=30&users=500", curves=own).pause()
    before = tab.text()
    tab.edit(max_ttft="soon", ttft_percentile="90")
    tab.pause()
    assert tab.props({"fault": "max_ttft", "place": ""})["children"].startswith("“soon” is not a number")
    assert tab.text("headline").startswith("Correct the marked field")
    claims = re.compile(r"\b(meets?|carries|carry|serves|would rank|reading at|Allow|\d ×)\b|\d×\s+as")
    slots = [one for one in components_in(tab.root) if "data-slot" in one["props"]]
    assert claims.search(before) and not claims.search(text_in(slots))
    figures = [one["props"]["figure"] for one in components_in(tab.root) if one["type"] == "Graph"]
    assert figures and not any(trace["x"] for figure in figures for trace in figure["data"])
    tab.edit(max_ttft="", ttft_percentile="95")
    assert tab.pause().text() == before


def test_a_half_typed_purchase_date_leaves_the_answer_standing(open_tab):
    tab = open_tab(f"{R1}&purchase_by=2099-01-01")
    tab.set({"menu": "export"}, "n_clicks", 1)
    tab.edit(purchase_by="2027-0")
    assert "82,686" in tab.text("headline") and "must be a date" in tab.text()


def test_a_filter_ticked_for_the_last_model_does_not_hide_the_next(open_tab):
    tab = open_tab(R1)
    tab.set({"menu": "more-filters"}, "n_clicks", 1)
    tab.edit(submitter=["google"], model="kimi-k3")
    assert "model=kimi-k3" in tab.view["search"] and "submitter" not in tab.view["search"] and tab.view["clicked"]
    assert tab.props(tab.control("submitter"))["value"] == []
    assert labels(tab, "status")[0] == "Verified (4)"


@pytest.mark.parametrize(
    ("followed", "search"),
    [
        (link(R1.replace("400", "444")), "max_ttft=444&min_interactivity=35"),
        (link(R1.replace("=20", "=80")), "max_ttft=400&min_interactivity=80"),
        (link(R1.replace("400", "444"), clicked=False), "max_ttft=444&min_interactivity=20"),
    ],
    ids=["a link takes the edit along", "unless it names that limit itself", "Back leaves it behind"],
)
@pytest.mark.parametrize("store", ["link", "route"])
def test_an_edit_that_has_no_answer_yet(open_tab, followed, search, store):
    tab = open_tab(R1)
    tab.props(tab.control("min_interactivity"))["value"] = "35"
    tab.set(store, "data", followed)
    assert tab.view["search"] == f"model=deepseek-r1&{search}"


def test_a_link_below_the_fold_does_not_undo_an_edit_that_it_has_not_caught_up_with(open_tab):
    tab = open_tab(R1)
    made_for = tab.props("sent-below")["data"]["search"]
    tab.edit(min_interactivity="35")
    tab.set("route", "data", link(f"/compare?{made_for}&x_scale=log") | {"made_for": made_for})
    assert "min_interactivity=35&x_scale=log" in tab.view["search"]


def test_counts_agree_with_the_chart_when_curves_are_hidden(open_tab):
    tab = open_tab(f"{KIMI}&hide={GOOGLE},{NVIDIA}")
    assert len([trace for trace in tab.figure()["data"] if "meta" in trace]) == 2
    assert (labels(tab, "status")[0], "Kimi K3 (2 of 4)" in labels(tab, "model")) == ("Verified (2)", True)


def test_compare_them_names_the_curves_that_its_sentence_is_about(open_tab):
    tab = open_tab(f"{KIMI}&compare={GOOGLE},{NVIDIA}&hide={GOOGLE},{NVIDIA}")
    [href] = [one["props"]["href"] for one in components_in(tab.slot("comparability")) if one["type"] == "A"]
    compared = open_tab(href).text("systems")
    assert "Rubin" in compared and "Azure ND GB300-v6" in compared and "Google" not in compared


def test_hover_text_follows_the_percentile_and_the_limits(open_tab):
    def hover_at_1024(**edits):
        tab = open_tab(R1)
        tab.edit(min_interactivity="21", **edits)
        return next(text for trace in tab.figure()["data"] for text in trace.get("hovertext", ()) if "131,440" in text)

    assert "P95 444 ms" in hover_at_1024() and hover_at_1024().endswith("Misses a limit")
    assert "First token: P90" in hover_at_1024(ttft_percentile="90")
    assert hover_at_1024(max_ttft="444").endswith("The reading")


@pytest.mark.parametrize("search", ["", "max_ttft=900&users=500&estimate=true&offline=true&y_scale=log&rank_by=kw"])
def test_every_chart_of_every_page_is_a_graph_once_typing_pauses(search):
    demo = Site(to_table(fictional_points(54)), demo=True)
    client = create_app(demo).test_client()
    for page in dash.page_registry.values():
        path = page["path_template"] and f"/curve/{demo.results.table['curve_id'].iloc[0]}"
        found = list(components_in(Tab(client, f"{path or page['path']}?{search}").pause().root))
        graphs = [
            one["props"]["id"]["chart"] for one in found if one["type"] == "Graph" and one["props"]["figure"]["data"]
        ]
        assert graphs == [one["props"]["data-chart"] for one in found if "data-chart" in one["props"]]
        ids = [json.dumps(one["props"]["id"]) for one in found if "id" in one["props"]]
        assert len(ids) == len(set(ids)) and [one["type"] for one in found].count("H1") == 1


@pytest.mark.parametrize("body", [[], {"output": "nope.data"}, {"output": "page.children", "inputs": [3], "state": []}])
def test_a_request_of_a_shape_that_no_page_makes_is_refused(published_client, body):
    response = published_client.post(CALLBACKS, json=body)
    assert (response.status_code, "Reload the page" in response.json["error"]) == (400, True)


@pytest.mark.parametrize(
    ("id", "value"),
    [("route", 7), ("route", {"pathname": "/", "search": ["x"], "at": 1}), ("link", "x"), ({"asked": "purchase"}, [1])],
)
def test_a_value_that_no_page_makes_is_refused(open_tab, published_client, id, value):
    assert published_client.post(CALLBACKS, json=open_tab(R1).request(id, "data", value)).status_code == 400


@pytest.mark.parametrize(
    "edits", [{"status": True}, {"model": ["x"]}, {"max_ttft": {"a": 1}}, {"max_ttft": "half an emoji \ud83d"}]
)
def test_an_odd_value_in_a_control_is_refused(open_tab, edits):
    tab = open_tab(R1)
    tab.edit(**edits)
    assert tab.view["withheld"] and tab.view["search"] == R1.removeprefix("/?")


@pytest.mark.parametrize("stored", [7, "x", [None], {"version": []}])
def test_an_odd_store_is_named_and_costs_nothing_else(open_tab, stored):
    tab = open_tab(R1.replace("/", "/plan") + "&users=9", curves=stored, prices=stored, applications=stored).pause()
    assert tab.text("notices").count("damaged") == 3 and "Google" in tab.text("fleets")
