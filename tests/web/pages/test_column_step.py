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

PER_GPU = "Load,Gen rate,TTFT P95 (ms),Speed\n8,{},140,80\n32,231.25,310,60"
BY_TP = "Model,TP,Users,Output tok/s/GPU,TTFT P95 (ms),Speed\nFable,8,8,80,140,82\nFable,4,8,96,140,50"
COUNTED = "System,GPUs,{}Users,Output tok/s/GPU,TTFT P95 (ms),Speed\nRig,8,{}8,100,140,110"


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
    beside = (one["props"] for one in components_in(tab.slot("own-curves")))
    (button,) = (props for props in (*shown(tab), *beside) if props.get("children") == text)
    request = json.loads(button["data-request"])
    return tab.ask("curves", request["does"], subject=request["subject"], content=form(tab) or request["content"])


def correct(tab, index=0, **typed):
    one = held(tab)[index]
    details = {name: str(value or "") for name, value in (one.details | typed).items()}
    return tab.ask("curves", "correct", subject=one.id, content=details)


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
    press(tab, "Keep as it is")
    assert "Change columns" in tab.text("own-curves") and tab.store("curves") == before


def test_curves_of_a_wrong_reading_go_and_undo_brings_them_back(tab):
    give(tab, SIDE_BY_SIDE)
    answer(tab, {})
    both = figures(tab)
    assert both == [("U1", 800, 200), ("D2", 1000, 150)]
    press(tab, "Change columns")
    answer(tab, {"systems": "one"})
    said = answer(tab, {"is-1": "ignore", "is-2": "ignore", "is-3": "system_tps", "is-4": "ttft_p95_ms"})
    assert figures(tab) == [("Unnamed system", 1000, 150)] and "Removed U1" in said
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


def rates(tab):
    return [(point.system_tps, point.accelerators_used) for one in held(tab) for point in one.points]


@pytest.fixture
def of_four(tab):
    give(tab, PER_GPU.format(80))
    answer(tab, {"is-0": "concurrency", "is-1": "tps_per_accelerator"})
    answer(tab, {"accelerators": "4"})
    assert rates(tab) == [(320, 4), (925, 4)]
    return tab


def test_throughput_per_accelerator_follows_a_corrected_count_through_replace_and_undo(of_four):
    tab = of_four
    assert "worked out for 8 accelerators, not 4" in correct(tab, accelerators=8)
    assert rates(tab) == [(640, 8), (1850, 8)]
    assert "worked out for 8 accelerators" in give(tab, PER_GPU.format(88), held(tab)[0])
    assert rates(tab) == [(704, 8), (1850, 8)]
    press(tab, "Undo")
    correct(tab, accelerators=2)
    assert rates(tab) == [(160, 2), (462.5, 2)]
    press(tab, "Undo")
    assert "it is needed" in correct(tab, accelerators=None) and rates(tab) == [(640, 8), (1850, 8)]


@pytest.mark.parametrize("count", [8, 4, 16])
def test_change_columns_shows_the_corrected_count_and_the_last_one_typed_holds(of_four, count):
    tab = of_four
    correct(tab, accelerators=8)
    press(tab, "Change columns")
    assert form(tab)["accelerators"] == "8"
    answer(tab, {"accelerators": str(count)})
    assert rates(tab) == [(80 * count, count), (231.25 * count, count)]
    give(tab, PER_GPU.format(88), held(tab)[0])
    assert rates(tab)[0] == (88 * count, count)


def test_a_column_that_becomes_the_systems_throughput_is_no_longer_multiplied(of_four):
    tab = of_four
    correct(tab, accelerators=8)
    press(tab, "Change columns")
    answer(tab, {"is-1": "system_tps"})
    assert "stays as it was read" in correct(tab, accelerators=16) and rates(tab) == [(80, 16), (231.25, 16)]


@pytest.mark.parametrize(
    ("used", "expected"),
    [(("", ""), [(1600, 16), (200, 2), (800, 8)]), (("accelerators_used,", "4,"), [(400, 4), (200, 2), (400, 4)])],
)
def test_a_count_from_the_table_is_corrected_too_but_not_the_part_that_a_run_used(tab, used, expected):
    give(tab, COUNTED.format(*used))
    for count, rate in zip((16, 2, 8), expected, strict=True):
        correct(tab, accelerators=count)
        assert rates(tab) == [rate]


def test_a_block_of_whole_systems_beside_one_per_accelerator_is_not_multiplied(tab):
    whole = "System,GPUs,Users,Output tok/s,TTFT P95 (ms),Speed\nBox,8,8,900,140,120"
    give(tab, f"{COUNTED.format('', '')}\n\n{whole}")
    for index in (0, 1):
        correct(tab, index, accelerators=4)
    assert rates(tab) == [(400, 4), (900, 4)]


def test_one_curves_corrected_count_leaves_its_siblings_alone(tab):
    give(tab, BY_TP)
    answer(tab, {"accelerators": "8"})
    correct(tab, 1, accelerators=4)
    give(tab, BY_TP.replace("96", "100"), held(tab)[1])
    assert rates(tab) == [(640, 8), (400, 4)]
    press(tab, "Change columns")
    answer(tab, {})
    assert rates(tab) == [(640, 8), (400, 4)]


@pytest.mark.parametrize("index", [0, 1])
def test_a_typed_name_stays_with_its_rows_when_a_reading_changes_the_curves(tab, index):
    give(tab, BY_TP)
    answer(tab, {"accelerators": "8"})
    ids = [one.id for one in held(tab)]
    correct(tab, index, system="My rig")
    give(tab, BY_TP, held(tab)[index])
    press(tab, "Change columns")
    answer(tab, {"is-1": "accelerators"})
    assert rates(tab) == [(640, 8), (384, 4)] and [one.id for one in held(tab)] == ids
    assert [one.name for one in held(tab)].index("My rig") == index and tab.store("curves")["shown"] == ids[index]


def test_each_curves_own_table_is_at_hand_until_a_reload(tab, client):
    give(tab, CLEAR.format(1100))
    give(tab, COUNTED.format("", ""))
    tab.ask("curves", "show", subject=held(tab)[0].id)
    correct(tab, system="Mine")
    assert "Kalt" in press(tab, "Change columns")
    answer(tab, {"is-4": "ignore"})
    press(tab, "Undo")
    press(tab, "Change columns")
    assert form(tab)["is-4"] == "ttft_p95_ms"
    reloaded = Tab(client, "/your-curve", curves=tab.store("curves"))
    assert "Replace the curve with the same table" in press(reloaded, "Change columns")


SLOW = "System,Model,Users,{},{},Speed\nRig,Fable-70B,8,1100,45,150"


@pytest.mark.parametrize("header", ["TTFT P95 (сек)", "TTFT P95 in Sekunden", "TTFT P95 (秒)"])
def test_seconds_in_another_language_are_seconds(tab, header):
    give(tab, SLOW.format("Throughput", header))
    assert figures(tab) == [("Rig", 1100, 45_000)]


def test_a_unit_that_is_not_understood_is_asked_for_until_it_is_given(tab):
    give(tab, SLOW.format("Throughput", "TTFT P95 (sekundy)"))
    answer(tab, {})
    assert not held(tab)
    answer(tab, {"unit-4": "s"})
    assert figures(tab) == [("Rig", 1100, 45_000)]


def test_a_throughput_in_a_unit_that_is_not_understood_is_not_offered_as_output(tab):
    give(tab, SLOW.format("Throughput (entrée+sortie)", "TTFT P95 (ms)"))
    answer(tab, {})
    assert not held(tab)
    assert '"entrée+sortie" is not understood' in answer(tab, {"is-3": "system_tps"}) and held(tab)
