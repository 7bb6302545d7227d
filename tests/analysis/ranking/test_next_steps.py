import pytest

from dashboard.analysis.ranking.shortlist import shortlist_rows
from tests.builders import ask, curve, results_of

LIMITS = {"max_ttft": 400, "min_interactivity": 20}


def row_of(*points, **query):
    (row,) = shortlist_rows(ask(results_of(curve("A", *points)), **LIMITS | query))
    return row


def test_a_failing_point_that_carries_no_more_is_no_next_step():
    row = row_of((50, 100, 100), (40, 100, 500), (30, 200, 600))
    assert (row["next_system_tps"], row["next_max_ttft"], row["next_min_interactivity"]) == (200, 600, 20)


def test_of_two_steps_that_need_the_same_relaxation_the_larger_is_next():
    row = row_of((50, 100, 100), (40, 200, 800), (10, 300, 100))
    assert (row["next_system_tps"], row["next_max_ttft"], row["next_min_interactivity"]) == (300, 400, 10)


@pytest.mark.parametrize(
    ("speed", "wait", "changes"),
    [(10, 300, {"min_interactivity": 10}), (10, 400, {"min_interactivity": 10}), (20, 500, {"max_ttft": 500})],
)
def test_a_step_moves_only_the_limit_that_its_point_misses(speed, wait, changes):
    answer = ask(results_of(curve("A", (50, 100, 100), (speed, 300, wait))), **LIMITS)
    assert answer.first.next_step.changes == changes


@pytest.mark.parametrize("rank_by", ["system", "accelerator"])
@pytest.mark.parametrize(
    ("later", "further"),
    [
        pytest.param([(30, 400, 800)], 400, id="twice as much at twice the limit"),
        pytest.param([(30, 399, 800)], None, id="not twice as much"),
        pytest.param([(30, 400, 801)], None, id="beyond twice the limit"),
        pytest.param([(30, 400, 700), (25, 500, 800), (22, 900, 900)], 500, id="the best within reach"),
    ],
)
def test_a_second_step_doubles_the_first_within_twice_the_limits(later, further, rank_by):
    row = row_of((50, 100, 100), (40, 200, 500), *later, rank_by=rank_by)
    assert (row["next_system_tps"], row["further_system_tps"]) == (200, further)


@pytest.mark.parametrize(
    ("more", "gain"), [(1004, "+0.4%"), (1010, "+1%"), (1600, "+60%"), (2990, "+199%"), (3000, "3.0×")]
)
@pytest.mark.parametrize("rank_by", ["system", "kw"])
def test_an_offer_states_its_gain_over_the_reading(more, gain, rank_by):
    row = row_of((50, 1000, 100), (40, more, 500), (5, 10, 9000), rank_by=rank_by)
    assert f"Allow 500 ms to get {more:,} ({gain})." in row["notes"]


def test_an_offers_gain_is_in_the_ranked_metric():
    row = row_of((50, 400, 100, {"accelerators_used": 4}), (40, 1200, 500), (5, 10, 9000), rank_by="accelerator")
    assert "Allow 500 ms to get 150 (+50%)." in row["notes"]


def test_an_offer_says_when_its_wait_is_that_of_a_higher_percentile():
    assert "Allow 500 ms (its P99)" in row_of((50, 100, 100), (40, 200, None, {"ttft_p99_ms": 500}))["notes"]


@pytest.mark.parametrize(
    ("following", "estimate"),
    [
        pytest.param((10, 2000, 1000), 1250, id="the wait is reached a quarter of the way, before the floor"),
        pytest.param((15, 2000, 425), 1800, id="the floor is reached four fifths of the way, before the wait"),
        pytest.param((15, 2000, 100), 1800, id="the wait shortens"),
        pytest.param((50, 2000, 1000), 1250, id="the speed rises"),
        pytest.param((10, 1000, 1000), None, id="the next point carries no more"),
        pytest.param((10, 2000, None), None, id="the next point states no wait"),
    ],
)
def test_an_estimate_stops_at_the_first_limit_that_the_line_crosses(following, estimate):
    assert row_of((40, 1000, 200), following, estimate=True)["estimate"] == pytest.approx(estimate)


def test_an_estimate_is_given_only_on_request():
    row = row_of((40, 1000, 200), (10, 2000, 1000))
    assert row["estimate"] is None
    assert "interpolated" not in row["notes"]


def test_a_second_run_at_the_highest_load_does_not_extend_the_curve():
    row = row_of((50, 100, 100, {"concurrency": 8}), (10, 120, 100, {"concurrency": 8}), estimate=True)
    assert (row["value"], row["at_least"], row["estimate"]) == (100, True, None)
