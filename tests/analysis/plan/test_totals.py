import pytest

from dashboard.analysis.plan import portfolio_wording
from dashboard.analysis.plan.portfolio import Portfolio, read_application
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import Quote, Rates
from tests.builders import curve, results_of

# Each system carries one user.
RESULTS = results_of(
    curve("a0", (50, 100), organization="Acme"),
    curve("a1", (50, 100), organization="Acme"),
    curve("b1", (50, 100), organization="Bolt"),
    curve("c1", (50, 100), organization="Crux"),
    curve("a2", (50, 100), organization="Acme", model="myth"),
    curve("b2", (50, 100), organization="Bolt", model="myth"),
    curve("c2", (50, 100), organization="Crux", model="myth"),
)
CHAT, CODE = {"model": "fable", "users": 1}, {"model": "myth", "users": 3}


def plan(*rows, results=RESULTS, shared=(), **prices):
    rates = Rates.of({name: Quote(price) for name, price in prices.items()})
    return Portfolio(results, [read_application(row, "?")[0] for row in rows], Query.parse(dict(shared)), rates)


def test_a_total_is_an_upper_bound_if_any_fleet_is_and_a_month_has_730_hours():
    totals = plan(CHAT, CODE, a1=10, a2=20).totals
    assert [fleet.at_most for fleet in totals.fleets] == [False, True]
    assert (totals.at_most, totals.hourly_cost, totals.monthly_cost) == (True, 70, 51_100)


def test_a_submitter_is_judged_by_its_best_system_and_rivals_without_prices_are_counted():
    found = plan(CHAT, CODE, a0=50, a1=10, a2=20)
    single = found.single_submitter
    assert (single.name, single.totals.hourly_cost, single.unpriced_rivals) == ("Acme", 70, 2)
    assert portfolio_wording.single_submitter(found) == "This plan already buys from a single submitter, Acme."


def test_without_any_price_no_submitter_lost_for_want_of_one():
    assert plan(CHAT, CODE).single_submitter.unpriced_rivals == 0


@pytest.mark.parametrize(("price", "extra"), [(10.5, "$0.50 an hour (0.7%) more than"), (10, "the same as")])
def test_the_cost_of_keeping_to_one_submitter_is_stated_however_small(price, extra):
    found = plan(CHAT, CODE, a1=10, b1=price, b2=20)
    assert f"That is {extra} the best plan." in portfolio_wording.single_submitter(found)


def test_a_chosen_workload_applies_only_to_the_model_that_it_was_chosen_for():
    results = results_of(
        curve("agent", (50, 100), workload="agentic"),
        curve("turn", (50, 100)),
        curve("other", (50, 100), model="myth", workload="agentic"),
    )
    found = plan(CHAT, CODE, results=results, shared={"model": "fable", "workload": "single-turn"})
    assert [fleet.curve.id for fleet in found.totals.fleets] == ["turn", "other"]


@pytest.mark.parametrize(
    ("prices", "basis"),
    [
        ({}, "Fewest accelerators of 3, level with the runner-up."),
        ({"a2": 10}, "The only one of 3 with a cost."),
        ({"a2": 10, "b2": 20}, "Cheapest of the 2 compared, out of 3."),
        ({"a2": 10, "b2": 20, "c2": 30}, "Cheapest of 3."),
    ],
)
def test_the_basis_says_how_many_systems_the_best_was_compared_with(prices, basis):
    assert portfolio_wording.basis(plan(CODE, **prices).entries[0].sizing) == basis


def test_a_missing_demand_is_named_beside_another_fault():
    assert set(read_application({"model": "fable", "max_ttft": "soon"}, "?")[1]) == {"max_ttft", "users"}


def test_a_fleet_without_an_accelerator_count_adds_none_to_the_total():
    results = results_of(
        curve("a", (50, 100)), curve("b", (50, 100), model="myth", accelerators=None, accelerators_used=None)
    )
    assert "8 accelerators for 1 of the 2" in portfolio_wording.overview(plan(CHAT, CODE, results=results))[0]


def test_a_submitter_without_a_total_cost_is_not_set_against_the_best_plans():
    text = portfolio_wording.single_submitter(plan(CHAT, CODE, a1=10, b2=20))
    assert "the one with the fewest accelerators" in text
    assert "the best plan" not in text


def test_a_submitter_without_a_cost_or_a_count_is_not_said_to_have_the_fewest_accelerators():
    uncounted = {"organization": "Acme", "accelerators": None, "accelerators_used": None}
    results = results_of(
        curve("a", (50, 100), **uncounted), curve("b", (50, 100)), curve("c", (50, 100), model="myth", **uncounted)
    )
    text = portfolio_wording.single_submitter(plan(CHAT, CODE, results=results))
    assert text == "From a single submitter, one that has a fleet for each is Acme: at most 4 systems."
