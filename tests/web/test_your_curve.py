import pytest
from dashboard.web.navigation import visit_at
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.readers.quotas import MAX_CURVES_PER_TAB
from dashboard.results.table import COLUMNS, to_table
from dashboard.web.app import create_app
from dashboard.web.pages.your_curve import changes
from dashboard.web.pages.your_curve.changes import Change, Refused, applied
from dashboard.web.site import Site
from dashboard.web.stores.curves import read_tab, store_of
from tests.builders import curve

A, B, C = (curve(name, (50, 100), (20, 400)) for name in "ABC")
TAB = read_tab(store_of([*A, *B]))[0]
FIRST = TAB.curves[0].id
DETAILS = {"system": "Rig", "model": "fable", "accelerators": "1,024", "availability": "Preview"}


def names(tab):
    return [one.points[0].system for one in tab.curves]


def adding(points, **fields):
    return Change(action="add", curves=store_of(points)["curves"], **fields)


def test_a_replacement_takes_the_place_of_the_old_curve():
    tab, said = applied(TAB, adding(C, curve=FIRST))
    assert (names(tab), tab.shown) == (["C box", "B box"], tab.curves[0].id)
    assert said == "Replaced A box with C box (2 points)."


def test_the_same_curve_again_brings_its_new_findings_and_is_not_doubled():
    change = adding(A)
    change.curves[0]["check"] = {"checker_version": "1", "findings": []}
    tab, said = applied(TAB, change)
    assert (names(tab), tab.curves[0].check.checker_version) == (["A box", "B box"], "1")
    assert said.startswith("Updated")


def test_a_correction_keeps_place_measurements_and_notes():
    noted = TAB._replace(curves=[TAB.curves[0]._replace(notes=["a note"]), TAB.curves[1]])
    fixed = applied(noted, Change(action="correct", curve=FIRST, details=DETAILS)).tab.curves[0]
    assert [(p.system, p.accelerators, p.availability, p.system_tps) for p in fixed.points] == [
        ("Rig", 1024, "Preview", 100),
        ("Rig", 1024, "Preview", 400),
    ]
    assert fixed.notes == ["a note"]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (adding([], curve=FIRST), "No curve could be read, so A box stays"),
        (Change(action="add", curves=[{"points": [{}]}]), "could not be used"),
        (adding(p for n in range(MAX_CURVES_PER_TAB - 1) for p in curve(f"{n}", (5, 5))), "this would make 31"),
        (Change(action="remove", curve="own-other"), "no longer in this tab"),
        (Change(action="correct", curve=FIRST, details=DETAILS | {"model": " "}), "Model"),
        (Change(action="correct", curve=FIRST, details=DETAILS | {"accelerators": "2.5"}), "Accelerator count"),
        (Change(action="correct", curve=FIRST, details=DETAILS | {"accelerators": "eight"}), "Accelerator count"),
        (Change(action="correct", curve=FIRST, details=DETAILS | {"availability": "Soon"}), "Availability"),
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


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(COLUMNS), _ODD, max_size=2), _SPAN)
def test_the_page_can_be_built_from_whatever_a_tab_holds(app, columns, span):
    stored = store_of(curve("mine", (50, 100), (20, 400), dataset="prompts"))
    stored["curves"][0]["shared"] |= columns
    stored["curves"][0]["points"][1] |= columns
    stored["curves"][0]["check"] = {"checker_version": "<i>", "findings": [], "span": span}
    with app.app_context():
        page, visit = visit_at({"path": "/your-curve", "search": "compare=bought&max_ttft=400"}, [stored])
        regions = page.region_html(visit, later=False) | page.region_html(visit, later=True)
    assert ("Your curve (unverified)" in regions["headline"]) != bool(visit.bad_stores)
    assert "<i>" not in "".join(regions.values())
