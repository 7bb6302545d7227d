import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.readers.quotas import MAX_CURVES_PER_TAB
from dashboard.results.table import COLUMNS, to_table
from dashboard.web.app import create_app
from dashboard.web.editing import Refused, Request
from dashboard.web.pages.your_curve import changes
from dashboard.web.pages.your_curve.changes import applied
from dashboard.web.site import Site
from dashboard.web.stores.curves import read_tab
from tests.builders import curve, store_of
from tests.web.tab import Tab, components_in

A, B, C = (curve(name, (50, 100), (20, 400)) for name in "ABC")
TAB = read_tab(store_of([*A, *B]))[0]
FIRST = TAB.curves[0].id
DETAILS = {"system": "Rig", "model": "fable", "accelerators": "1,024", "availability": "Preview"}


def names(tab):
    return [one.points[0].system for one in tab.curves]


def adding(points, **fields):
    return Request(does="add", content=store_of(points), **fields)


def test_a_replacement_takes_the_place_of_the_old_curve():
    tab, said = applied(TAB, adding(C, subject=FIRST))
    assert (names(tab), tab.shown) == (["C box", "B box"], tab.curves[0].id)
    assert said == "Replaced A box with C box (2 points)."


def test_the_same_curve_again_brings_its_new_findings_and_is_not_doubled():
    change = adding(A)
    change.content["curves"][0]["check"] = {"checker_version": "1", "findings": []}
    tab, said = applied(TAB, change)
    assert (names(tab), tab.curves[0].check.checker_version) == (["A box", "B box"], "1")
    assert said.startswith("Updated")


def test_a_correction_keeps_place_measurements_and_notes():
    noted = TAB._replace(curves=[TAB.curves[0]._replace(notes=["a note"]), TAB.curves[1]])
    fixed = applied(noted, Request(does="correct", subject=FIRST, content=DETAILS))[0].curves[0]
    assert [(p.system, p.accelerators, p.availability, p.system_tps) for p in fixed.points] == [
        ("Rig", 1024, "Preview", 100),
        ("Rig", 1024, "Preview", 400),
    ]
    assert fixed.notes == ["a note"]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (adding([], subject=FIRST), "No curve could be read, so A box stays"),
        (Request(does="add", content={"curves": [{"points": [{}]}]}), "could not be used"),
        (
            adding(p for n in range(MAX_CURVES_PER_TAB - 1) for p in curve(f"{n}", (5, 5))),
            f"this would make {MAX_CURVES_PER_TAB + 1}",
        ),
        (Request(does="remove", subject="own-other"), "no longer in this tab"),
        (Request(does="correct", subject=FIRST, content=DETAILS | {"model": " "}), "Model"),
        (Request(does="correct", subject=FIRST, content=DETAILS | {"accelerators": "2.5"}), "Accelerator count"),
        (Request(does="correct", subject=FIRST, content=DETAILS | {"accelerators": "eight"}), "Accelerator count"),
        (Request(does="correct", subject=FIRST, content=DETAILS | {"availability": "Soon"}), "Availability"),
    ],
)
def test_a_change_that_cannot_be_made_says_why(change, why):
    with pytest.raises(Refused, match=why):
        applied(TAB, change)


def test_a_tab_is_never_filled_past_what_a_browser_keeps(monkeypatch):
    monkeypatch.setattr(changes, "MAX_STORED_BYTES", 1000)
    with pytest.raises(Refused, match="Remove some, or add fewer"):
        applied(TAB, adding(C))


@pytest.fixture(scope="module")
def app():
    return create_app(Site(to_table(curve("bought", (50, 100), (20, 400), dataset="prompts"))))


_ODD = st.sampled_from([None, 0, 1, 33, 2**31 - 1, 1e-9, 1e29, "", "<i>", "dedicated", "agentic", "other", "0.7"])
_SPAN = st.tuples(*[st.sampled_from([0, 1, 32, 33, 2**31 - 1])] * 2, st.booleans())


@pytest.mark.slow
@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(COLUMNS), _ODD, max_size=2), _SPAN)
def test_the_page_can_be_built_from_whatever_a_tab_holds(app, columns, span):
    stored = store_of(curve("mine", (50, 100), (20, 400), dataset="prompts"))
    stored["curves"][0]["shared"] |= columns
    stored["curves"][0]["points"][1] |= columns
    stored["curves"][0]["check"] = {"checker_version": "<i>", "findings": [], "span": span}
    tab = Tab(app.test_client(), "/your-curve?compare=bought&max_ttft=400", curves=stored)
    assert ("is held to bought" in tab.text("headline")) != bool(tab.text("notices"))
    assert not any("<i>" in one["props"].get("markup", "") for one in components_in(tab.root))


def test_a_removed_curve_can_be_brought_back(app):
    stored = store_of([*A, *B])
    tab = Tab(app.test_client(), "/your-curve", curves=stored)
    assert tab.ask("curves", "remove", subject=FIRST) == "Removed A box.Undo"
    assert "A box" not in tab.text("own-curves")
    tab.ask("curves", "undo")
    assert tab.store("curves") == stored


def test_a_tabs_curves_are_saved_to_a_file_that_loads_again(app):
    client, stored = app.test_client(), store_of([*A, *curve("B", (50, 100, 80), source_kind="other")])
    saved = client.post("/export/plan/curves.csv", json=stored).data
    loaded = client.post("/api/upload", data={"files": (io.BytesIO(saved), "curves.csv")}).json
    figures = [
        [
            (p.curve_id, p.system_tps, p.ttft_p95_ms, p.source_kind)
            for one in read_tab(store)[0].curves
            for p in one.points
        ]
        for store in (stored, loaded | {"version": 1})
    ]
    assert figures[0] == figures[1] and len(figures[0]) == 3
