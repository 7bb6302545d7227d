from itertools import product

import pytest

from dashboard.analysis.plan import wording
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.rates import Quote, Rates
from tests.builders import ask, curve, results_of


def system(name, concurrency=100, tps=1000, wait=100, **columns):
    return curve(name, (50, tps, wait), concurrency=concurrency, **columns)


def size(*curves, prices=(), **query):
    rates = Rates.of({name: one if isinstance(one, Quote) else Quote(one) for name, one in dict(prices).items()})
    answer = ask(results_of(*curves), rates, **query)
    return Sizing(answer.selection, answer.query, rates)


def places(sizing):
    return [(fleet.curve.id, fleet.rank, fleet.would_rank) for fleet in sizing.fleets]


@pytest.mark.parametrize(
    ("demand", "systems"),
    [
        # In floating point, 50 × 1.1 is 55.00000000000001.
        ({"users": 5000, "headroom": 10}, 55),
        ({"tokens_per_s": 50_000, "headroom": 10}, 55),
        ({"users": 5001, "headroom": 10}, 56),
        ({"tokens_per_s": 9_000_000_001}, 9_000_001),
    ],
)
def test_rounding_error_buys_no_system_but_the_least_real_excess_does(demand, systems):
    assert size(system("A"), **demand).best.systems == systems


def test_a_demand_that_is_not_given_counts_for_nothing():
    assert size(system("A", concurrency=1), tokens_per_s=500, requests_per_user=4).best.systems == 1
    assert size(system("A", tps=0.25), users=100).best.systems == 1
    assert size(system("A")).fleets == []


@pytest.mark.parametrize(("users", "systems", "at_most"), [(100, 3, False), (101, 4, True)])
def test_spares_do_not_make_a_single_working_system_an_upper_bound(users, systems, at_most):
    fleet = size(system("A"), users=users, spares=2).best
    assert (fleet.systems, fleet.at_most) == (systems, at_most)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param({"concurrency": 40, "accelerators_used": 1}, {}, id="fewer accelerators"),
        pytest.param({"concurrency": 120}, {"tps": 2000}, id="more room left"),
        pytest.param({"tps": 2000, "wait": 200}, {}, id="more throughput"),
        pytest.param({"wait": 50}, {}, id="a shorter wait"),
    ],
)
def test_fleets_are_ordered_by_accelerators_room_throughput_and_wait(first, second):
    assert places(size(system("A", **second), system("B", **first), users=100)) == [("B", 1, None), ("A", 2, None)]


def test_fleets_that_tie_in_everything_are_ordered_by_id():
    assert [fleet.curve.id for fleet in size(*map(system, "CAB"), users=100).fleets] == ["A", "B", "C"]


def test_costs_that_differ_by_rounding_error_alone_are_equal():
    # In floating point, 3 × 0.1 is more than 0.3.
    sizing = size(system("A"), system("B", 40, accelerators_used=2), prices={"A": 0.3, "B": 0.1}, users=100)
    assert [(fleet.curve.id, fleet.accelerators) for fleet in sizing.fleets] == [("B", 6), ("A", 8)]


def test_two_equal_runs_of_one_curve_make_one_fleet():
    assert size(system("A") + system("A"), users=100).count == 1


def test_own_and_unpriced_curves_take_no_place_in_the_ranking():
    curves = system("A"), system("B"), system("own-1"), system("own-2")
    sizing = size(*curves, prices={"A": 10, "own-1": 5, "own-2": 20}, users=100)
    assert places(sizing) == [("own-1", None, 1), ("A", 1, None), ("own-2", None, 2), ("B", None, None)]
    assert [sizing.unranked(fleet) for fleet in sizing.fleets] == [None, None, None, "no price"]
    assert (sizing.ranked_count, sizing.serving_count) == (1, 2)


def test_the_closest_misses_follow_the_fleets():
    curves = system("A"), system("B"), system("C", wait=900), system("D", wait=500)
    assert [miss.curve.id for miss in size(*curves, max_ttft=400, users=100).misses(1)] == ["D"]


@pytest.mark.parametrize(
    ("price", "notes"), [(100, ["the same cost."]), (104.9, ["under 5% apart."]), (105, []), (200, [])]
)
def test_a_runner_up_is_level_strictly_under_five_percent(price, notes):
    sizing = size(system("A"), system("B"), prices={"A": 100, "B": price}, users=100)
    assert wording.remarks(sizing, sizing.fleets[1])[1:] == [f"Level with no. 1: {note}" for note in notes]


@pytest.mark.parametrize(
    ("quote", "used", "text"),
    [
        (Quote(80), 8, "$50 per system-hour, 38% below its quote."),
        (Quote(50.5), 8, "$50 per system-hour, 1% below its quote."),
        (Quote(50.1), 8, "$50 per system-hour."),
        (Quote(100, "accelerator-hour"), 1, "$50 per accelerator-hour, 50% below its quote."),
        (Quote(20, "accelerator-hour"), 3, "$16.66 per accelerator-hour, 17% below its quote."),
        (Quote(1e6, "purchase", 2, 0.5), 8, "$788,400 to buy, 21% below its quote."),  # (50 − 5) × 17,520 hours
    ],
)
def test_a_break_even_price_is_in_the_unit_of_the_quote_and_rounded_down(quote, used, text):
    rival = system("B", 50, accelerators_used=used, power_kw=10.0)
    sizing = size(system("A"), rival, prices={"A": 100, "B": quote}, users=100)
    assert wording.break_even(sizing, sizing.fleets[1]) == f"Breaks even at {text}"


@pytest.mark.parametrize("columns", [{"accelerators": 0, "accelerators_used": 0}, {"source_kind": "other"}])
def test_nothing_breaks_even_without_accelerators_to_price_or_a_run_to_compare(columns):
    prices = {"A": 100, "B": Quote(20, "accelerator-hour")}
    assert size(system("A"), system("B", **columns), prices=prices, users=100).fleets[1].break_even is None


@pytest.mark.parametrize(
    ("demand", "text"),
    [
        ({"users": 150, "tokens_per_s": 4500}, "4,500 tokens/s ÷ 1,000 tokens/s a system = 4.50, so 5 systems"),
        ({"users": 150, "tokens_per_s": 4500, "requests_per_user": 4}, "150 users × 4 ÷ 100 concurrent requests"),
        ({"users": 5000, "headroom": 10}, "a system = 55 systems"),
        ({"tokens_per_s": 1999}, "= 1.999, so 2 systems"),
    ],
)
def test_the_sum_shows_the_demand_that_decides_the_fleet(demand, text):
    sizing = size(system("A"), **demand)
    assert text in wording.fleet_sum(sizing, sizing.best)


@pytest.mark.parametrize(
    ("electricity", "ending"),
    [(None, "= $10 an hour, $7,300 a month, without electricity"), (0.5, "per kWh) = $20 an hour, $14,600 a month")],
)
def test_the_sum_of_a_purchase_says_whether_electricity_is_in_it(electricity, ending):
    sizing = size(system("A", power_kw=10.0), prices={"A": Quote(87_600, "purchase", 2, electricity)}, users=200)
    assert wording.cost_sum(sizing, sizing.best).endswith(ending)


@pytest.mark.parametrize("spares", [0, 1])
@pytest.mark.parametrize(("demand", "close"), [(1900, False), (1901, True), (2000, True), (2001, False)])
def test_a_fit_is_close_when_five_percent_less_throughput_would_not_do(demand, close, spares):
    sizing = size(system("A"), tokens_per_s=demand, spares=spares)
    assert any(note.startswith("A close fit") for note in wording.remarks(sizing, sizing.best)) == close


@pytest.mark.parametrize(("rival", "mixed"), [(Quote(1e6, "purchase", 3), True), (Quote(9, "accelerator-hour"), False)])
def test_a_purchase_set_against_a_rental_is_flagged(rival, mixed):
    sizing = size(system("A"), system("B"), prices={"A": 10, "B": rival}, users=100)
    assert any("compared with a rental" in note for note in wording.cautions(sizing)) == mixed


@pytest.mark.parametrize(("prices", "partial"), [({"A": 10, "B": 20}, True), ({"A": 10, "B": 20, "C": 30}, False)])
def test_the_cheapest_is_said_to_be_only_of_those_with_a_cost(prices, partial):
    sizing = size(*map(system, "ABC"), prices=prices, users=100)
    assert wording.headline(sizing).startswith("Of the 2 with a cost, A" if partial else "A")
    assert ("Not compared" in wording.tally(sizing)) == partial


@pytest.mark.parametrize(("rival_used", "best"), [(4, "B"), (8, "A")])
def test_a_best_fleet_that_is_not_the_first_ranked_system_is_explained(rival_used, best):
    sizing = size(system("A", tps=2000), system("B", accelerators_used=rival_used), users=100)
    assert sizing.best.curve.id == best
    assert bool(wording.why_another(sizing, sizing.answer)) == (best == "B")


def test_a_beaten_point_is_an_alternative_since_the_better_one_may_be_dropped():
    # Concurrency, tokens/s, accelerators and kW.
    first = (20, 200, 4, 5.0)
    others = set(product((10, 20), (100, 200), (4, 8), (5.0, 9.0, None))) - {first}
    others |= {(30, 100, 8, 9.0), (10, 300, 8, 9.0), (10, 100, 2, 9.0), (10, 100, 8, 3.0)}
    rows = [
        (50, tps, 100, {"concurrency": load, "accelerators_used": used, "power_kw": kw})
        for load, tps, used, kw in (first, *others)
    ]
    sizing = size(system("A", accelerators_used=1), curve("B", *rows), users=20)
    found = [(fleet.concurrency, fleet.system_tps, fleet.accelerators) for fleet in sizing.alternatives(1)]
    assert found[0] == (20, 200, 4)
    assert len(found) == 28 and (20, 200, 8) in found


def test_a_fleet_ranked_by_accelerators_states_their_count_and_no_shortcoming():
    sizing = size(system("A"), system("B", 50), users=100)
    assert wording.headline(sizing).endswith("1 system with 8 accelerators.")
    assert wording.remarks(sizing, sizing.best)[1:] == []


@pytest.mark.parametrize(("prices", "asked"), [({}, True), ({"A": 10, "B": 20}, False)])
def test_prices_are_asked_for_only_while_fleets_rank_by_accelerators(prices, asked):
    sizing = size(system("A"), system("B"), prices=prices, users=100)
    assert ("need not be cheapest" in wording.tally(sizing)) == asked


def test_a_price_that_gives_no_cost_gives_no_sum():
    uncounted = system("A", accelerators=None, accelerators_used=None)
    sizing = size(uncounted, prices={"A": Quote(2, "accelerator-hour")}, users=100)
    assert wording.cost_sum(sizing, sizing.best) is None
    assert wording.cost(sizing, sizing.best) == "accelerator count not stated"
