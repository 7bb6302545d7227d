import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.analysis.ranking import wording
from dashboard.charts.curves import curve_chart
from dashboard.charts.dimensions import CHARTS
from dashboard.charts.plotly import figure
from dashboard.readers.quotas import MAX_CURVES_PER_TAB, MAX_POINTS_PER_CURVE
from dashboard.results.own import as_own
from dashboard.results.table import COLUMNS, to_points, to_table
from dashboard.web.stores.curves import read_tab, with_stored_curves
from tests.builders import ask, curve, results_of, store_of

MINE = curve("mine", (50, 100), (20, 400))
SITE = results_of(curve("A", (60, 90), (30, 300)))


def points_in(stored):
    return [point for one in read_tab(stored)[0].curves for point in one.points]


def test_every_published_curve_comes_back_from_a_tab_as_it_went_in(published):
    points = to_points(published.table)
    assert points_in(json.loads(json.dumps(store_of(points)))) == as_own(points)


def test_a_stored_curve_can_claim_no_status_and_no_id():
    stored = store_of(MINE)
    claims = {"curve_id": "A", "status": "verified", "result_id": "1.0.0.fable.x.1", "source_url": "https://a.example"}
    stored["curves"][0]["shared"] |= claims
    stored["curves"][0]["points"][0] |= claims
    results, problems = with_stored_curves(SITE, stored)
    published, mine = results.of_model("fable").curves
    assert (problems, published.points) == ([], SITE.curve("A").points)
    assert list(mine.points) == as_own(MINE)
    assert (mine.head.status, mine.head.result_id, mine.head.source_url) == ("unverified", None, None)
    assert SITE.curve_counts == {"fable": 1}


def test_a_curve_that_the_server_already_shows_is_not_doubled():
    served = SITE.with_own(to_table(as_own(MINE)))
    assert len(with_stored_curves(served, store_of(MINE))[0].table) == 4


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        ({"system_tps": float("nan")}, "system_tps"),
        ({"system_tps": -1}, "system_tps"),
        ({"concurrency": 0}, "concurrency"),
        ({"interactivity": float("inf")}, "interactivity"),
        ({"availability": "Soon"}, "availability"),
        ({"model": " "}, "model"),
        ({"system": ["x"]}, "system"),
    ],
)
def test_a_damaged_curve_is_named_and_costs_only_itself(damage, named):
    stored = store_of([*curve("other", (5, 5)), *MINE])
    stored["curves"][0]["points"][0] |= damage
    (problem,) = read_tab(stored)[1]
    assert f"no. 1 is damaged and is left out ({named}: " in problem.message
    assert points_in(stored) == as_own(MINE)


def test_a_newer_format_is_refused_by_name():
    tab, (problem,) = read_tab(store_of(MINE) | {"version": 3})
    assert tab.curves == []
    assert "format version 3 is newer" in problem.message


def test_a_tab_holds_only_so_many_curves_and_points():
    many = store_of(point for n in range(MAX_CURVES_PER_TAB + 1) for point in curve(f"c{n}", (5, 5)))
    tab, (problem,) = read_tab(many)
    assert len(tab.curves) == MAX_CURVES_PER_TAB
    assert f"at most {MAX_CURVES_PER_TAB}" in problem.message
    long = store_of(MINE[0]._replace(concurrency=n + 1) for n in range(MAX_POINTS_PER_CURVE + 1))
    assert f"at most {MAX_POINTS_PER_CURVE}" in read_tab(long)[1][0].message


_SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text()
_JSON = st.recursive(_SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=6)


@given(_JSON)
def test_whatever_else_a_tab_holds_is_a_problem_and_no_curve(junk):
    for stored in ({"version": 1, "curves": [junk]}, [junk]):
        results, problems = with_stored_curves(SITE, stored)
        assert results is SITE
        assert len(problems) == 1


@given(st.dictionaries(st.sampled_from(COLUMNS), _SCALARS, max_size=2))
def test_whatever_passes_validation_can_be_ranked_and_drawn(changes):
    stored = store_of(MINE)
    stored["curves"][0]["points"][1] |= changes
    answer = ask(with_stored_curves(SITE, stored)[0], model="fable", max_ttft=400, min_interactivity=20)
    assert wording.headline(answer).startswith("A · 8× Unicorn carries at least 300")
    assert all(figure(curve_chart(answer, name))["data"] for name in CHARTS)
