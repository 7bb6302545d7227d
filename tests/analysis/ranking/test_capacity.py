import pytest

from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.shortlist import shortlist_rows
from dashboard.results.criteria import FIRST_TOKEN
from dashboard.results.own import as_own
from dashboard.results.table import to_table
from tests.builders import ask, curve, results_of


def reading_of(points, **query):
    return ask(results_of(points), **query).readings[0]


def test_limits_are_inclusive():
    assert reading_of(curve("a", (20, 100, 400)), max_ttft=400, min_interactivity=20).meets


def test_a_missing_percentile_never_passes_as_zero():
    points = curve("a", (50, 100, None, {"ttft_p50_ms": 10}))
    answer = ask(results_of(points), max_ttft="2s", ttft_percentile=90)
    assert not answer.first.meets
    assert wording.remarks(answer, answer.first) == ["Time to first token at P90 is not reported."]


def test_a_higher_percentile_within_the_limit_passes_as_a_bound():
    answer = ask(results_of(curve("a", (50, 100, None, {"ttft_p99_ms": 380}))), max_ttft=400)
    (row,) = shortlist_rows(answer)
    assert (row["meets"], row["ttft_ms"], row["ttft_percentile"], row["ttft_p95_ms"]) == (True, 380, 99, None)
    assert "P99 380 ms" in wording.operating_point(answer, answer.first)


def test_a_dominated_point_can_be_the_reading():
    points = curve("a", (50, 100, 2000), (20, 500, 3000), (15, 300, 1000))
    assert reading_of(points, max_ttft=2000, min_interactivity=10).value == 300


@pytest.mark.parametrize(("floor", "expected"), [(100, (90, 8)), (30, (400, 4)), (101, None)])
def test_a_reading_carries_its_own_points_accelerators(floor, expected):
    point = reading_of(curve("a", (100, 90), (50, 400, 100, {"accelerators_used": 4})), min_interactivity=floor).point
    assert (point and (point.system_tps, point.accelerators_used)) == expected


def test_ties_go_to_the_lower_ttft():
    assert reading_of(curve("a", (50, 100, 300), (40, 100, 200))).point.ttft_p95_ms == 200
    answer = ask(results_of(curve("a", (50, 100, 300)), curve("b", (50, 100, 200))))
    assert answer.first.curve.id == "b"


def test_a_dedicated_offline_run_never_qualifies_nor_is_a_next_step():
    reading = reading_of(curve("a", (50, 100), (5, 900, 100, {"offline": "dedicated"})))
    assert (reading.value, reading.next_step, reading.at_least) == (100, None, True)


def test_the_estimate_is_linear_and_ranks_nothing():
    results = results_of(curve("a", (100, 100), (20, 200), (10, 1000)), curve("b", (60, 120), (1, 121)))
    answer = ask(results, min_interactivity=50, estimate=True)
    assert [(reading.curve.id, reading.value) for reading in answer.readings] == [("b", 120), ("a", 100)]
    assert answer.readings[1].estimate.value == pytest.approx(162.5)
    assert answer.leads[0].gap == (1, 2)


def test_the_estimate_stops_at_the_first_limit_crossed():
    reading = reading_of(curve("a", (100, 100, 100), (0.001, 200, 1100)), min_interactivity=50, max_ttft=200)
    assert (reading.estimate.value, reading.estimate.tested[FIRST_TOKEN]) == pytest.approx((110, 200))


@pytest.mark.parametrize("points", [[(100, 100)], [(100, 100), (20, 80)]], ids=["last point", "falling"])
def test_there_is_no_estimate_beyond_the_curve_or_below_the_reading(points):
    assert reading_of(curve("a", *points), min_interactivity=50).estimate is None


def test_a_far_better_point_within_twice_the_limits_is_named_too():
    points = curve("a", (50, 100, 300), (45, 120, 410), (40, 240, 790), (35, 900, 801))
    reading = reading_of(points, max_ttft=400)
    assert (reading.next_step.value, reading.further_step.value) == (120, 240)


def test_the_next_step_is_the_point_that_its_rounded_limits_reach():
    reading = reading_of(curve("a", (50, 100, 300), (45, 120, 410.2), (40, 130, 410.8)), max_ttft=400)
    assert (reading.next_step.value, reading.next_step.changes["max_ttft"]) == (130, 411)


def test_a_lead_over_a_curve_that_ends_early_is_qualified():
    answer = ask(results_of(curve("a", (50, 200), (5, 201)), curve("b", (90, 100))), min_interactivity=20)
    assert "was not measured beyond its reading" in wording.cautions(answer)[0]


def test_an_unknown_accelerator_is_kept_without_a_cost():
    reading = reading_of(curve("a", (50, 100), accelerator="x9000"), rank_by="dollar")
    assert (reading.meets, reading.value, reading.unranked) == (True, None, "no price")


def test_a_miss_has_null_figures():
    (row,) = shortlist_rows(ask(results_of(curve("a", (10, 100))), min_interactivity=20))
    assert (row["meets"], row["system_tps"], row["concurrency"], row["ttft_ms"]) == (False, None, None, None)
    assert (row["curve_id"], row["next_min_interactivity"]) == ("a", 10)


class TestOwnCurves:
    published = results_of(curve("a", (50, 200)), curve("b", (50, 100)))

    def beside(self, **columns):
        return self.published.with_own(to_table(as_own(curve("mine", (50, 900), **columns))))

    def test_they_show_where_they_would_rank_and_take_no_place(self):
        answer = ask(self.beside(precision="FP8"), precision="unstated", availability="Available", status="verified")
        assert [(reading.rank, reading.would_rank) for reading in answer.readings] == [(None, 1), (1, None), (2, None)]
        assert answer.first.curve.id == "a"

    @pytest.mark.parametrize("unlike", [{"source_kind": "other"}, {"workload": "agentic"}, {"round": "0.7"}])
    def test_unlike_ones_are_listed_apart(self, unlike):
        last = ask(self.beside(**unlike)).readings[-1]
        assert (last.curve.is_own, last.rank, last.would_rank, bool(last.apart)) == (True, None, None, True)

    def test_they_take_the_headline_only_when_alone(self):
        assert "mine box · 8× Unicorn (unverified) carries" in wording.headline(ask(self.beside(), status="none"))


def test_the_headline_says_published_where_only_an_own_curve_meets_the_limits():
    answer = ask(results_of(curve("A", (10, 100)), curve("own-1", (50, 100))), min_interactivity=20)
    assert wording.headline(answer).startswith("No published system meets your limits.")


def test_an_own_curve_just_ahead_of_a_published_one_is_level_with_it():
    answer = ask(results_of(curve("A", (50, 1000)), curve("B", (50, 500)), curve("own-1", (50, 1001))))
    first_remark = wording.remarks(answer, answer.reading_of("own-1"))[0]
    assert first_remark == "It would rank no. 1 among the published systems, level with their no. 1."


def test_a_higher_percentile_over_the_limit_leaves_the_asked_one_unknown():
    answer = ask(results_of(curve("A", (50, 100, 450))), max_ttft=400, ttft_percentile=50)
    assert "P50 is not reported, and may be within your limit." in wording.remarks(answer, answer.first)
