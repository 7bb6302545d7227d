"""The presets, units and bounds that the documentation states."""

import pytest

from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.presets import PRESETS
from dashboard.analysis.query.prices import read_quote, read_terms
from dashboard.analysis.ranking.costs import money
from tests.builders import ask, curve, results_of

PURCHASE = {"price": 100_000, "per": "purchase", "years": 3}


def test_each_preset_sets_its_limits_and_matches_only_them():
    queries = [preset.applied_to(Query()) for preset in PRESETS]
    assert [(query.max_ttft, query.min_interactivity, query.rank_by, query.fastest) for query in queries] == [
        (400, 20, "system", False),
        (None, 10, "accelerator", False),
        (None, 80, "system", True),
    ]
    assert [[preset for preset in PRESETS if preset.matches(query)] for query in queries] == [[one] for one in PRESETS]


@pytest.mark.parametrize("typed", ["2000 MS", "2000 msec", "2000 milliseconds", "2 S", "2 sec", "2 second", "2seconds"])
def test_every_spelling_of_a_time_gives_milliseconds(typed):
    assert Query.parse({"max_ttft": typed}).max_ttft == 2000


@pytest.mark.parametrize(("name", "unit", "most"), [("users", "users", 10**8), ("tokens_per_s", "tokens/s", 10**10)])
def test_a_demand_may_reach_its_bound_but_not_pass_it(name, unit, most):
    assert getattr(Query.parse({name: f"{most} {unit}"}), name) == most
    assert [problem.path for problem in Query.read({name: most + 1})[1]] == [name]


@pytest.mark.parametrize(
    ("quote", "field", "currency", "least", "most"),
    [
        ({"per": "system-hour"}, "price", "USD", 0.01, 100_000),
        ({"per": "accelerator-hour"}, "price", "EUR", 0.01, 1000),
        ({"per": "accelerator-hour"}, "price", "JPY", 0.01, 10_000_000),
        (PURCHASE, "price", "USD", 100, 10**9),
        (PURCHASE, "years", "USD", 0.25, 30),
        (PURCHASE, "electricity", "USD", 0, 10),
        (PURCHASE, "electricity", "JPY", 0, 100_000),
    ],
)
def test_a_quote_is_accepted_up_to_and_including_its_bounds(quote, field, currency, least, most):
    figures = (least - 0.0001, least, most, most + 0.5)
    faults = [list(read_quote(quote | {field: f"{figure:.4f}"}, currency)[1]) for figure in figures]
    assert faults == [[field], [], [], [field]]


def test_utilisation_ends_at_100_percent():
    assert read_terms({"utilization": "100%"}) == ("USD", 1, {})
    assert list(read_terms({"utilization": "100.5%"})[2]) == ["utilization"]


@pytest.mark.parametrize(("value", "text"), [(1.996, "$2.00"), (10, "$10"), (999.5, "$999.50"), (1000.6, "$1,001")])
def test_money_is_rounded_to_the_nearest_cent_and_from_a_thousand_to_the_dollar(value, text):
    assert money(value, "USD") == text


@pytest.mark.parametrize(("wanted", "shown"), [("cpu only", "CPU"), ("h200", "Hopper"), ("unstated", "Blank")])
def test_the_accelerator_filter_goes_by_the_chip(wanted, shown):
    results = results_of(
        curve("CPU", (50, 100), accelerator=None, accelerators=0, accelerators_used=0),
        curve("Hopper", (50, 100), accelerator="NVIDIA H200-SXM-141GB", accelerators=1, accelerators_used=1),
        curve("Blank", (50, 100), accelerator=None),
    )
    assert [reading.curve.id for reading in ask(results, accelerator=wanted).readings] == [shown]
