import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.rates import NO_RATES, Quote, Rates
from tests.builders import ask, curve, results_of
from tests.plans import QWEN, QWEN_QUOTES


def size(results, rates=NO_RATES, **query):
    answer = ask(results, rates, **query)
    return Sizing(answer.selection, answer.query, rates)


def priced(**quotes):
    return Rates.of({name: quote if isinstance(quote, Quote) else Quote(quote) for name, quote in quotes.items()})


def at(concurrency, **columns):
    return {"concurrency": concurrency, **columns}


def test_qwen_for_2000_users_without_prices(published):
    sizing = size(published, **QWEN)
    found = [(fleet.curve.label, fleet.systems, fleet.at_most, fleet.hourly_cost) for fleet in sizing.fleets]
    assert found[0] == ("NVIDIA · 4× Rubin", 2, True, None)
    assert sorted(found[1:]) == [("Google · 4× GB300", 3, True, None), ("NVIDIA · 4× GB300", 3, True, None)]
    assert [miss.curve.submitter for miss in sizing.misses()] == ["Intel"]
    assert "Fewest accelerators need not be cheapest" in plan_wording.tally(sizing)


def test_qwen_for_2000_users_with_prices(published):
    sizing = size(published, Rates.of(QWEN_QUOTES), **QWEN)
    assert [(fleet.curve.label, fleet.hourly_cost, fleet.break_even) for fleet in sizing.fleets] == [
        ("NVIDIA · 4× GB300", 108, None),
        ("NVIDIA · 4× Rubin", 120, 54),
        ("Google · 4× GB300", 120, 36),
    ]
    assert plan_wording.headline(sizing).endswith("for the least: at most 3 systems, $108 an hour.")
    assert plan_wording.cautions(sizing)[0].startswith("All 3 curves end well above your floor of 30")


def test_the_sum_shows_ratio_headroom_and_spares():
    results = results_of(curve("A", (50, 1000, 100, at(100)), (5, 2000, 100, at(200))))
    sizing = size(results, priced(A=10), min_interactivity=20, users=900, requests_per_user=0.5, headroom=20, spares=1)
    assert plan_wording.fleet_sum(sizing, sizing.best) == (
        "900 users × 0.5 × 1.2 for headroom ÷ 100 concurrent requests a system = 5.40, so 6, + 1 spare = 7 systems"
    )
    assert plan_wording.cost_sum(sizing, sizing.best) == "7 × $10 per system-hour = $70 an hour, $51,100 a month"
    assert not sizing.best.at_most


def test_floating_point_error_buys_no_system():
    assert size(results_of(curve("A", (50, 1000, 100, at(100)))), users=1000, headroom=10).best.systems == 11


def test_a_sum_just_over_a_whole_number_shows_why_it_rounds_up():
    sizing = size(results_of(curve("A", (50, 1000, 100, at(1000)))), users=2001)
    assert "= 2.001, so 3 systems" in plan_wording.fleet_sum(sizing, sizing.best)


def test_users_and_tokens_together_are_both_covered():
    results = results_of(curve("A", (50, 1000, 100, at(100))))
    assert size(results, users=150, tokens_per_s=4500).best.systems == 5
    assert size(results, users=650, tokens_per_s=4500).best.systems == 7


def test_the_point_is_the_cheapest_not_the_fastest():
    results = results_of(curve("A", (50, 900, 100, at(90, accelerators_used=4)), (40, 1000, 100, at(100))))
    assert size(results, priced(A=Quote(2, "accelerator-hour")), users=100).best.hourly_cost == 2 * 4 * 2
    assert size(results, priced(A=10), users=100).best.hourly_cost == 10
    assert size(results, users=170).best.accelerators == 8


def test_cost_comes_from_the_measured_point_even_with_estimates_on():
    results = results_of(curve("A", (30, 100), (10, 1000)))
    fleet = size(results, priced(A=3.6), min_interactivity=20, tokens_per_s=550, estimate=True).best
    assert (fleet.system_tps, fleet.systems) == (100, 6)


def test_no_price_is_never_free():
    sizing = size(
        results_of(curve("A", (50, 100)), curve("B", (50, 9000), accelerator="x9000")), priced(A=5), tokens_per_s=500
    )
    first, second = sizing.fleets
    assert (first.curve.id, second.hourly_cost, second.rank, sizing.unranked(second)) == ("A", None, None, "no price")
    assert second.break_even == 25
    assert "least" not in plan_wording.headline(sizing)
    assert "Not compared: 1 system without a cost" in plan_wording.tally(sizing)


def test_a_cpu_system_does_not_win_by_having_no_accelerators():
    results = results_of(curve("CPU", (50, 100), accelerators=0, accelerators_used=0), curve("GPU", (50, 100)))
    sizing = size(results, tokens_per_s=500)
    assert [(fleet.curve.id, fleet.rank) for fleet in sizing.fleets] == [("GPU", 1), ("CPU", None)]
    assert size(results, priced(CPU=1, GPU=2), tokens_per_s=500).best.curve.id == "CPU"


def test_electricity_without_a_power_figure_is_left_out_and_marked():
    sizing = size(results_of(curve("A", (50, 100))), priced(A=Quote(1e5, "purchase", 3, 0.1)), users=1)
    assert sizing.best.hourly_cost == pytest.approx(1e5 / (3 * 8760))
    assert plan_wording.cost_sum(sizing, sizing.best).endswith("without electricity")


def test_no_price_breaks_even_where_electricity_alone_costs_more():
    results = results_of(curve("A", (50, 100)), curve("B", (50, 100), power_kw=100.0))
    sizing = size(results, priced(A=1, B=Quote(1e5, "purchase", 3, 0.1)), users=1)
    assert plan_wording.break_even(sizing, sizing.fleets[1]).startswith("No price breaks even")


def test_an_own_curve_shows_its_place_but_does_not_lead():
    results = results_of(
        curve("A", (50, 100)), curve("own-1", (50, 900)), curve("own-2", (50, 999), source_kind="other")
    )
    sizing = size(results, priced(**{"own-2": 1}), tokens_per_s=900)
    assert sizing.best.curve.id == "A"
    places = [(fleet.curve.id, fleet.rank, fleet.would_rank) for fleet in sizing.fleets]
    assert places == [("own-1", None, 1), ("A", 1, None), ("own-2", None, None)]


def test_a_lead_under_five_percent_is_level():
    sizing = size(results_of(curve("A", (50, 100)), curve("B", (50, 100))), priced(A=100, B=104), users=1)
    assert plan_wording.headline(sizing).endswith("and B · 8× Unicorn is level.")


def test_a_lead_that_rests_on_a_gap_says_so():
    dense = curve("A", (21, 900, 100, at(400)), (19, 1000, 100, at(448)))
    sparse = curve("B", (44, 300, 100, at(80)), (19, 1000, 100, at(448)))
    (caution,) = plan_wording.cautions(size(results_of(dense, sparse), min_interactivity=20, users=800))
    assert "B · 8× Unicorn has none between 80 and 448" in caution
    assert plan_wording.cautions(size(results_of(dense, sparse), min_interactivity=20, users=80)) == []


def test_an_offline_run_sizes_nothing():
    results = results_of(curve("A", (50, 100, 100, at(10)), (None, 9000, None, at(4388, offline="dedicated"))))
    assert size(results, users=100).best[4:8] == (10, 100, 10, 10)


points = st.lists(
    st.tuples(
        st.integers(1, 60), st.floats(1, 5000), st.integers(1, 9), st.integers(1, 3000), st.sampled_from([2, 4, 8])
    ),
    min_size=1,
    max_size=5,
    unique_by=lambda point: point[3],
)
quotes = st.one_of(
    st.none(),
    st.builds(Quote, st.floats(1, 99), st.sampled_from(["system-hour", "accelerator-hour"]), st.none(), st.none()),
    st.builds(Quote, st.floats(1e4, 1e6), st.just("purchase"), st.just(4), st.sampled_from([None, 0.2])),
)
markets = st.lists(st.tuples(points, quotes), min_size=1, max_size=4)
demands = st.one_of(*(st.fixed_dictionaries({name: st.integers(1, 10**5)}) for name in ("users", "tokens_per_s")))


def kept(rows, row, demand, headroom=0, wait=9):
    """Whether a point meets the limits, and the points around its fleet's load do not all miss them."""
    ((name, wanted),) = demand.items()
    axis = 3 if name == "users" else 1
    load = Fraction(wanted, math.ceil(Fraction(wanted * (100 + headroom), 100) / Fraction(row[axis])))
    ordered = sorted(rows, key=lambda one: (one[axis], one[3]))
    below, above = [one for one in ordered if one[axis] <= load][-1:], [one for one in ordered if one[axis] >= load][:1]
    meets = [one[0] >= 20 and one[2] <= wait for one in (row, *below, *above)]
    return meets[0] and (not below or any(meets[1:]))


def market(offers):
    curves = [
        curve(f"c{n}", *((s, t, w * 100, at(c, accelerators_used=a, power_kw=a * 1.5)) for s, t, w, c, a in rows))
        for n, (rows, _) in enumerate(offers)
    ]
    return results_of(*curves), Rates.of({f"c{n}": quote for n, (_, quote) in enumerate(offers) if quote})


@settings(max_examples=50)
@given(markets, demands, st.sampled_from([0, 0, 10, 35]), st.sampled_from([0, 0, 2]))
def test_a_fleet_covers_its_demand_and_one_system_fewer_does_not(offers, demand, headroom, spares):
    sizing = size(*market(offers), min_interactivity=20, max_ttft=600, headroom=headroom, spares=spares, **demand)
    wanted = Fraction(*demand.values()) * (100 + headroom) / 100
    for fleet in sizing.fleets:
        point = sizing.point(fleet)
        each = Fraction(point.concurrency if "users" in demand else point.system_tps)
        assert point.interactivity >= 20 and point.ttft_p95_ms <= 600
        assert (
            (fleet.systems - spares - 1) * each < wanted <= (fleet.systems - spares) * each * (1 + Fraction(1, 10**12))
        )
    assert sizing.count == sum(any(kept(rows, row, demand, headroom, 6) for row in rows) for rows, _ in offers)


@settings(max_examples=50)
@given(markets, demands)
def test_the_best_fleet_is_the_cheapest_and_break_even_prices_match_it(offers, demand):
    results, rates = market(offers)
    sizing = size(results, rates, min_interactivity=20, **demand)
    ((name, wanted),), costs = demand.items(), []
    for rows, quote in offers:
        for _, tps, _, concurrency, used in (row for row in rows if quote and kept(rows, row, demand)):
            rate, systems = quote.rate, math.ceil(Fraction(wanted) / Fraction(concurrency if name == "users" else tps))
            costs += [systems * (rate.per_system + used * (rate.per_accelerator + 1.5 * rate.per_kw))]
    assert (sizing.best and sizing.best.hourly_cost) == (pytest.approx(min(costs)) if costs else None)
    for fleet in sizing.fleets:
        if fleet.break_even:
            quote = rates.quotes.get(fleet.curve.id, Quote(1))._replace(price=fleet.break_even)
            again = size(results, Rates.of({fleet.curve.id: quote}), min_interactivity=20, **demand)
            assert again.best.hourly_cost == pytest.approx(sizing.best.hourly_cost)


def test_a_fleet_that_uses_part_of_each_system_says_how_many_accelerators_it_holds(published):
    sizing = size(published, model="kimi-k3", min_interactivity=100, users=2000)
    assert "42 systems with 1,344 of 2,016 accelerators in use" in plan_wording.headline(sizing)
    assert "With more of each system in use, 36 systems would do." in plan_wording.remarks(sizing, sizing.best)


def test_a_gap_far_down_the_ranking_casts_no_doubt_on_the_lead(published):
    cautions = plan_wording.cautions(size(published, model="kimi-k3", min_interactivity=30, users=2000))
    assert not any("Google" in caution and "has none between" in caution for caution in cautions)


def test_a_curve_that_misses_at_its_lightest_load_is_asked_for_a_lighter_one():
    sizing = size(results_of(curve("A", (50, 100, 628, at(32)))), max_ttft=600, users=100)
    assert "not measured below 32 concurrent requests" in plan_wording.why_never(sizing, sizing.misses()[0])


def test_a_fleet_on_a_cliff_names_the_limit_that_shrinks_it(published):
    sizing = size(published, model="gpt-oss-120b", max_ttft=600, min_interactivity=20, users=2000)
    assert sizing.best.systems == 15
    assert "The fleet's size hangs on your limits. Allow 980 ms to need only 1 system." in plan_wording.cautions(sizing)


@settings(max_examples=50)
@given(markets, demands)
def test_the_limits_of_a_saving_give_the_fleet_that_it_names(offers, demand):
    results, rates = market(offers)
    query = {"min_interactivity": 20, "max_ttft": 600, **demand}
    sizing = size(results, rates, **query)
    for fleet in sizing.fleets:
        for saving in sizing.savings(fleet):
            loosened = size(results, rates, **query | saving.step.changes)
            (again,) = (one for one in loosened.fleets if one.curve is fleet.curve)
            assert again.systems == saving.systems < fleet.systems


def test_equal_fleets_are_all_named_and_the_one_with_most_throughput_is_first():
    curves = (
        curve(name, (50, tps, wait, at(100))) for name, tps, wait in (("A", 900, 1), ("B", 990, 9), ("C", 950, 5))
    )
    sizing = size(results_of(*curves), users=200)
    assert [fleet.curve.id for fleet in sizing.fleets] == ["B", "C", "A"]
    assert plan_wording.headline(sizing).endswith("and C · 8× Unicorn and A · 8× Unicorn are level.")
    assert "Level with no. 1: the same number of accelerators." in plan_wording.remarks(sizing, sizing.fleets[1])


def test_a_price_per_accelerator_on_part_of_a_system_is_flagged():
    results = results_of(curve("A", (50, 1000, 100, at(100, accelerators_used=4))))
    by_part, whole = (size(results, priced(A=Quote(2, per)), users=50) for per in ("accelerator-hour", "system-hour"))
    assert "counts 4 of 8 accelerators a system" in plan_wording.cautions(by_part)[0]
    assert not plan_wording.cautions(whole)
