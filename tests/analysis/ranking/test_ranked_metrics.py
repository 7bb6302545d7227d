import pytest

from dashboard.analysis.query.rates import NO_RATES, Quote, Rates
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.shortlist import shortlist_rows
from tests.builders import ask, curve, results_of


def rows_of(*curves, rates=NO_RATES, **query):
    return shortlist_rows(ask(results_of(*curves), rates, **query))


def test_tokens_per_dollar_fall_with_utilisation():
    (row,) = rows_of(curve("A", (50, 1000)), rates=Rates.of({"A": Quote(2)}, utilization=0.5), rank_by="dollar")
    assert row["value"] == 1000 * 1800 / 2


def test_one_accelerator_and_less_than_a_kilowatt_are_divisors_like_any_other():
    small = curve("A", (50, 1000), accelerators=1, accelerators_used=1, power_kw=0.5)
    rates = Rates.of({"A": Quote(0.25, "accelerator-hour")})
    values = [rows_of(small, rates=rates, rank_by=metric)[0]["value"] for metric in ("accelerator", "kw", "dollar")]
    assert values == [1000, 2000, 1000 * 3600 * 4]


def test_a_purchase_without_electricity_costs_its_price_alone():
    rates = Rates.of({"A": Quote(87_600, "purchase", 2)})
    assert rows_of(curve("A", (50, 1000), power_kw=10.0), rates=rates)[0]["system_hourly_cost"] == 5


def test_a_point_that_lacks_the_divisor_never_beats_one_that_has_it():
    points = (50, 100, 100, {"power_kw": 1.0}), (40, 300, 100, {"power_kw": 10.0}), (30, 900)
    (row,) = rows_of(curve("A", *points), rank_by="kw")
    assert (row["rank"], row["value"], row["system_tps"]) == (1, 100, 100)


@pytest.mark.parametrize("offline", [[], [(None, 5000, None, {"offline": "dedicated", "power_kw": 10.0})]])
def test_a_curve_whose_steps_lack_the_divisor_is_read_at_its_best_throughput(offline):
    (row,) = rows_of(curve("A", (50, 100, 100), (40, 900, 200), *offline), rank_by="kw")
    assert (row["rank"], row["system_tps"], row["unranked"]) == (None, 900, "no power figure")


@pytest.mark.parametrize(
    ("count", "quote", "rank_by", "why"),
    [
        (None, Quote(2, "accelerator-hour"), "dollar", "accelerator count not stated"),
        (0, Quote(2, "accelerator-hour"), "dollar", "no accelerators (CPU only)"),
        (None, Quote(1e5, "purchase", 3, 0.1), "accelerator", "accelerator count not stated"),
    ],
)
def test_an_unranked_curve_names_the_figure_that_it_lacks(count, quote, rank_by, why):
    uncounted = curve("A", (50, 100), accelerators=count, accelerators_used=count)
    (row,) = rows_of(uncounted, rates=Rates.of({"A": quote}), rank_by=rank_by)
    assert (row["value"], row["unranked"]) == (None, why)


def test_the_headline_does_not_hide_that_some_or_all_systems_could_not_be_ranked():
    rated, unrated = curve("A", (50, 100), power_kw=1.0), curve("B", (50, 900))
    both, first, second = (
        wording.headline(ask(results_of(*curves), rank_by="kw")) for curves in ((rated, unrated), (rated,), (unrated,))
    )
    assert "the only one within your limits that has power figures" in both
    assert "the only one" not in first
    assert "none has power figures" in second


def test_curves_that_tie_in_everything_are_ranked_by_id():
    assert [row["curve_id"] for row in rows_of(*(curve(name, (50, 100)) for name in "CAB"))] == ["A", "B", "C"]


def test_of_curves_under_the_floor_the_closest_comes_first():
    rows = rows_of(curve("A", (10, 900)), curve("B", (15, 100)), min_interactivity=20)
    assert [row["curve_id"] for row in rows] == ["B", "A"]


def test_own_curves_are_not_counted_among_the_systems_that_meet_the_limits():
    results = results_of(curve("A", (50, 100)), curve("B", (10, 100)), curve("own-1", (50, 900)))
    assert wording.tally(ask(results, min_interactivity=20)) == "1 of 2 published systems meets your limits."


def test_a_load_test_in_the_catalogue_does_not_keep_an_own_mlperf_run_from_leading():
    rows = rows_of(curve("A", (50, 900), source_kind="other"), curve("own-1", (50, 100)))
    assert [(row["curve_id"], row["rank"]) for row in rows] == [("own-1", 1), ("A", None)]


@pytest.mark.parametrize(
    ("estimated", "rank_by", "mixed"),
    [
        ((True, False), "kw", True),
        ((True, True), "kw", False),
        ((False, False), "kw", False),
        ((True, False), "system", False),
    ],
)
def test_estimated_power_is_flagged_where_it_decides_the_ranking(estimated, rank_by, mixed):
    curves = (
        curve(name, (50, 100), power_kw=1.0, power_estimated=one) for name, one in zip("AB", estimated, strict=True)
    )
    answer = ask(results_of(*curves), rank_by=rank_by)
    assert any("MLCommons' estimate" in note for note in wording.cautions(answer)) == mixed
    marked = tuple("MLC Estimated Power" in row["notes"] for row in shortlist_rows(answer))
    assert marked == (estimated if rank_by == "kw" else (False, False))


def test_the_fastest_speed_and_the_peak_are_the_highest_measured():
    answer = ask(results_of(curve("A", (50, 100), (90, 900), (20, 300))), fastest=True)
    assert "Fastest measured: 90.0 tokens/s per user at 2 " in shortlist_rows(answer)[0]["notes"]
    assert answer.first.curve.peak_tps == 900


@pytest.mark.parametrize(("used", "shown"), [(4, "4 of 8"), (8, "8")])
def test_accelerators_are_shown_as_a_part_only_when_some_are_idle(used, shown):
    assert wording.accelerators_used(curve("A", (50, 100), accelerators_used=used)[0]) == shown
