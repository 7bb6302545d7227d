import pytest

from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.shortlist import shortlist_rows
from tests.builders import ask, curve, results_of


@pytest.mark.parametrize(
    ("next_ahead", "next_behind", "doubted"),
    [
        pytest.param(1000, 900, False, id="150 of the lead is left"),
        pytest.param(1000, 1000, False, id="exactly half is left"),
        pytest.param(1000, 1004, True, id="98 is left"),
        pytest.param(1000, 1400, True, id="the order is reversed"),
        pytest.param(1400, 1400, False, id="both gain and half is left"),
        pytest.param(1400, 1404, True, id="both gain and 98 is left"),
    ],
)
def test_a_lead_depends_on_a_gap_once_estimates_erase_more_than_half_of_it(next_ahead, next_behind, doubted):
    # The measured lead is 200. A floor of 20 lies halfway to each next point, so an estimate is the mean of the two.
    results = results_of(curve("A", (30, 1000), (10, next_ahead)), curve("B", (30, 800), (10, next_behind)))
    answer = ask(results, min_interactivity=20)
    rows = [(row["curve_id"], row["value"], row["depends_on_gap"]) for row in shortlist_rows(answer)]
    assert rows == [("A", 1000, False), ("B", 800, doubted)]
    assert any("B · 8× Unicorn has none between 1 and 2" in note for note in wording.cautions(answer)) == doubted


@pytest.mark.parametrize(("ahead", "level"), [(1000, True), (1049, True), (1050, False)])
def test_level_means_strictly_under_five_percent_apart(ahead, level):
    answer = ask(results_of(curve("A", (50, ahead)), curve("B", (50, 1000))))
    assert [row["level"] for row in shortlist_rows(answer)] == [False, level]
    assert ("is level (at least 1,000)" in wording.headline(answer)) == level


@pytest.mark.parametrize(
    ("ours", "sentence"),
    [
        (2040, "no. 1 among the published systems, level with their no. 1."),
        (1960, "no. 2 among the published systems, level with their no. 1."),
        (1500, "no. 2 among the published systems."),
        (1040, "no. 2 among the published systems, level with their no. 2."),
    ],
)
def test_an_own_curve_is_level_only_with_a_neighbour_that_is_within_five_percent(ours, sentence):
    results = results_of(curve("A", (50, 2000)), curve("B", (50, 1000)), curve("own-1", (50, ours)))
    (row,) = (row for row in shortlist_rows(ask(results)) if row["would_rank"])
    assert f"It would rank {sentence}" in row["notes"]
