"""How far an own curve is from its published neighbours, and its points from each other."""

import pytest

from dashboard.analysis.own import unclaimed
from dashboard.analysis.own.placing import placing, under_presets
from dashboard.analysis.own.wording import dominated_sentences
from tests.builders import ask, curve, results_of


def placed(ours, *published):
    results = results_of(*published, curve("own-1", *ours))
    return placing(ask(results, min_interactivity=20), results.curve("own-1"))


def measured(*points):
    """From (concurrency, tokens/s per user, tokens/s, P95 TTFT ms)."""
    return results_of(curve("A", *((*rest, {"concurrency": load}) for load, *rest in points))).curve("A")


@pytest.mark.parametrize(
    ("theirs", "distance"), [(750, "is 25% behind."), (1990, "is 99% ahead."), (2000, "gives 2.0× as much.")]
)
def test_the_distance_to_a_neighbour_is_a_share_of_the_own_reading(theirs, distance):
    assert placed([(50, 1000)], curve("A", (50, theirs), (50, 1))).remarks == [f"A · 8× Unicorn {distance}"]


def test_the_headline_gives_a_place_only_to_a_curve_that_meets_the_limits():
    rival = curve("A", (50, 2000))
    assert "would rank no. 2 of 2, with at least 1,000 tokens/s" in placed([(50, 1000)], rival).headline
    assert "none meets these limits" in placed([(10, 1000)], rival).headline
    assert "cannot be tested" in placed([(None, 1000)], rival).headline


def test_only_the_own_curves_lead_is_doubted():
    found = placed([(50, 1000)], curve("A", (50, 2000)), curve("B", (50, 500)))
    assert found.cautions == ["The lead may be smaller: B · 8× Unicorn was not measured beyond its reading."]


def test_a_curve_of_a_round_that_nobody_published_is_not_ranked():
    results = results_of(curve("A", (90, 1000)), curve("own-1", (90, 2000), round="2.0"))
    assert {found.place for _, found in under_presets(results, results.curve("own-1"))} == {"not ranked"}


def test_the_three_widest_gaps_are_those_with_most_speed_range_times_throughput():
    # From the fastest: 10 × 1,000, 60 × 300, 20 × 2,000 and 15 × 1,000.
    found = measured((1, 200, 100, 9), (4, 190, 1100, 9), (16, 130, 1400, 9), (64, 110, 3400, 9), (256, 95, 4400, 9))
    gaps = [(gap.measure_at, gap.area) for gap in unclaimed.widest_gaps(found)]
    assert gaps == [(32, 40_000), (8, 18_000), (128, 15_000)]


@pytest.mark.parametrize(("more", "gaps"), [(1049, 0), (1050, 1)])
def test_a_gap_counts_from_five_percent_of_throughput(more, gaps):
    assert len(unclaimed.widest_gaps(measured((1, 90, 1000, 9), (4, 50, more, 9)))) == gaps


@pytest.mark.parametrize("beaten", [(50, 400), (40, 500)])
def test_a_point_that_is_matched_on_one_axis_and_beaten_on_the_other_is_dominated(beaten):
    found = measured((1, 90, 100, 9), (4, 50, 500, 9), (16, *beaten, 9))
    assert [(one.point.concurrency, one.by.concurrency) for one in unclaimed.dominated_points(found)] == [(16, 4)]


@pytest.mark.parametrize(("wait", "sooner"), [(99, True), (100, False), (None, False)])
def test_a_dominated_point_is_said_to_start_sooner_only_if_it_does(wait, sooner):
    (sentence,) = dominated_sentences(measured((1, 50, 500, 100), (4, 40, 400, wait), (8, None, 9, 9)), 95)
    assert "is beaten by 1" in sentence
    assert ("starts sooner" in sentence) == sooner
