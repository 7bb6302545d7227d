import pytest

from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.shortlist import shortlist_rows
from tests.builders import ask, curve, results_of


@pytest.mark.parametrize(
    ("columns", "standing"),
    [
        ({"available_by": "2030-01-01"}, "verified, Available"),
        ({"status": "provisional"}, "provisional (peer review pending), Available"),
        ({"availability": "Preview", "available_by": "2030-01-01"}, "verified, Preview (due by 2030-01-01)"),
        ({"status": "unverified", "availability": None}, "unverified, availability not stated"),
    ],
)
def test_a_curves_standing_is_its_review_status_and_availability(columns, standing):
    assert wording.standing(results_of(curve("A", (50, 100), **columns)).curve("A")) == standing


@pytest.mark.parametrize(
    ("rank_by", "used", "figures"),
    [
        ("system", 8, []),
        ("system", 4, ["4 of 8 accelerators"]),
        ("accelerator", 8, ["1,000 tokens/s in all", "8 accelerators"]),
        ("kw", 8, ["1,000 tokens/s in all", "12.5 kW"]),
    ],
)
def test_a_reading_shows_what_was_divided_by_what(rank_by, used, figures):
    answer = ask(results_of(curve("A", (50, 1000), accelerators_used=used, power_kw=12.5)), rank_by=rank_by)
    assert wording.operating_point(answer, answer.first)[3:] == figures


@pytest.mark.parametrize(("waits", "cause"), [((None, None), "Time to first token"), ((100, None), "Speed per user")])
def test_a_curve_that_no_limit_would_admit_names_the_figure_that_it_lacks(waits, cause):
    results = results_of(curve("A", *((None, 100, wait) for wait in waits)))
    (row,) = shortlist_rows(ask(results, max_ttft=400, min_interactivity=20))
    assert row["notes"].startswith(cause)


def test_a_curve_with_a_reading_or_a_step_is_not_said_to_lack_a_figure():
    rows = shortlist_rows(ask(results_of(curve("A", (50, 100)), curve("B", (10, 100))), min_interactivity=20))
    assert not any("not reported" in row["notes"] for row in rows)


def test_curves_that_the_filters_hide_are_not_said_to_be_absent():
    results = results_of(curve("A", (50, 100)), curve("B", (50, 100)))
    assert wording.headline(ask(results, submitter="nobody")).startswith("All 2 results")
