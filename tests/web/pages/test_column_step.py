"""Answers about a table's columns: remembered, and changed."""

import io
import json

import pytest

from dashboard.results.table import to_table
from dashboard.web.app import create_app
from dashboard.web.site import Site
from dashboard.web.stores.curves import read_tab
from tests.builders import curve
from tests.web.tab import Tab, components_in

UNCLEAR = "System,Model,Batch,Durchsatz,Warten,Speed\nRig,Fable-70B,8,{},0.2,150"
ANSWERS = {"is-3": "system_tps", "is-4": "ttft_p95_ms", "unit-4": "s"}
CLEAR = "System,Model,Users,Throughput,TTFT P95 (ms),Speed,Kalt\nRig,Fable-70B,8,{},200,150,900"
SIDE_BY_SIDE = "Users,U1 throughput,U1 TTFT P95 (ms),D2 throughput,D2 TTFT P95 (ms)\n8,800,200,1000,150"


@pytest.fixture(scope="module")
def client():
    return create_app(Site(to_table(curve("bought", (50, 100), (20, 400))))).test_client()


@pytest.fixture
def tab(client):
    return Tab(client, "/your-curve")


def held(tab):
    return read_tab(tab.store("curves"))[0].curves


def figures(tab):
    return [(one.name, point.system_tps, point.ttft_p95_ms) for one in held(tab) for point in one.points]


def give(tab, text, replacing=None):
    found = tab.client.post("/api/upload", data={"files": (io.BytesIO(text.encode()), "t.csv")}).json
    return tab.ask("curves", "add", subject=replacing and replacing.id, problems=found.pop("problems"), content=found)


def shown(tab):
    return [one["props"] for one in components_in(tab.props({"outcome": "curves", "page": "here"})["children"])]


def form(tab):
    return {props["name"]: props["value"] for props in shown(tab) if "name" in props}


def answer(tab, changes):
    return tab.ask("curves", "columns", content=form(tab) | changes)


def press(tab, text):
    (button,) = (props for props in shown(tab) if props.get("children") == text)
    request = json.loads(button["data-request"])
    return tab.ask("curves", request["does"], content=form(tab) or request["content"])


def test_replacing_with_the_same_headers_uses_the_earlier_answers(tab):
    give(tab, UNCLEAR.format(1100))
    answer(tab, ANSWERS)
    for tps in (1000, 900):
        (old,) = held(tab)
        assert "earlier answers" in give(tab, UNCLEAR.format(tps), old)
        assert figures(tab) == [("Rig", tps, 200)] and held(tab)[0].id == old.id and not form(tab)


def test_other_headers_and_another_systems_table_are_asked_about(tab):
    give(tab, UNCLEAR.format(1100))
    answer(tab, ANSWERS)
    assert "Which column" in give(tab, UNCLEAR.format(1000).replace("Warten", "Dauer"), held(tab)[0])
    assert "Which column" in give(tab, UNCLEAR.format(1000))
    assert figures(tab) == [("Rig", 1100, 200)]


def test_a_misread_table_is_corrected_and_stays_so(tab):
    give(tab, CLEAR.format(1100))
    (old,) = held(tab)
    press(tab, "Change columns")
    assert form(tab)["is-4"] == "ttft_p95_ms"
    answer(tab, {"is-4": "ignore", "is-6": "ttft_p95_ms", "unit-6": "ms"})
    assert figures(tab) == [("Rig", 1100, 900)] and held(tab)[0].id == old.id
    give(tab, CLEAR.format(1100))
    assert figures(tab) == [("Rig", 1100, 900)]
    give(tab, CLEAR.format(1000), old)
    assert figures(tab) == [("Rig", 1000, 900)]


def test_a_column_that_was_set_aside_stays_aside_at_the_next_change(tab):
    give(tab, CLEAR.format(1100))
    for changes in ({"is-4": "ignore"}, {}):
        press(tab, "Change columns")
        answer(tab, changes)
        assert figures(tab) == [("Rig", 1100, None)]


def test_looking_at_the_columns_changes_nothing(tab):
    give(tab, CLEAR.format(1100))
    before = tab.store("curves")
    press(tab, "Change columns")
    assert "Change columns" in press(tab, "Keep as it is") and tab.store("curves") == before


def test_curves_of_a_wrong_reading_go_and_undo_brings_them_back(tab):
    give(tab, SIDE_BY_SIDE)
    answer(tab, {})
    both = figures(tab)
    assert both == [("U1", 800, 200), ("D2", 1000, 150)]
    press(tab, "Change columns")
    answer(tab, {"systems": "one"})
    said = answer(tab, {"is-1": "ignore", "is-2": "ignore", "is-3": "system_tps", "is-4": "ttft_p95_ms"})
    assert figures(tab) == [("Unnamed system", 1000, 150)] and "Removed 2 curves" in said
    press(tab, "Undo")
    assert figures(tab) == both


def test_other_names_side_by_side_are_confirmed_anew(tab):
    give(tab, SIDE_BY_SIDE)
    answer(tab, {})
    assert "earlier answers" in give(tab, SIDE_BY_SIDE.replace("800", "850"), held(tab)[0])
    assert "Which column" in give(tab, SIDE_BY_SIDE.replace("D2", "Soll"), held(tab)[0])
    assert figures(tab) == [("U1", 850, 200), ("D2", 1000, 150)]


def test_an_answer_that_settles_nothing_says_so(tab):
    assert "do not settle" not in give(tab, "Users,A,B\n8,800,200")
    answer(tab, {})
    assert "do not settle" in answer(tab, {}) and not held(tab)


def test_of_two_columns_with_one_header_the_one_that_varies_is_offered(tab):
    give(tab, "Users,Throughput,Speed,,TTFT P95 (s),TTFT P95 (s)\n8,800,110,,2,0.2\n32,2400,80,,2,0.4")
    assert "is-3" not in form(tab)
    answer(tab, {})
    assert [time for *_, time in figures(tab)] == [200, 400]


def test_the_store_keeps_answers_but_no_unused_cell(tab):
    give(tab, UNCLEAR.format("1100").replace("Speed", "Speed,API key") + ",sk-fictional")
    answer(tab, ANSWERS)
    stored = tab.store("curves")["curves"][0]
    assert stored["columns"].keys() == {"headers", "choices"} and "sk-fictional" not in json.dumps(stored)
