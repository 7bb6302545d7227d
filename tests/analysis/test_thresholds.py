"""A figure exactly at a threshold falls on the side that the manual says, whatever floating point makes of it."""

import pytest

from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import NO_RATES, Quote, Rates
from tests.builders import ask, curve, results_of


def sized(results, rates=NO_RATES, **query):
    found = ask(results, rates, users=1, **query)
    return Sizing(found.selection, found.query, rates)


def acceptance(published, delivered):
    results = results_of(published, delivered)
    return Acceptance(results.curve("own-1"), Contract(results.curve("A"), Query()))


@pytest.mark.parametrize(
    ("low", "high", "level"), [(3, 3.15, False), (6, 6.3, False), (100, 105, False), (3, 3.14, True)]
)
def test_five_percent_apart_is_not_level_in_cost_or_in_throughput(low, high, level):
    results = results_of(curve("A", (50, high)), curve("B", (50, low)))
    sizing = sized(results, Rates.of({"A": Quote(low), "B": Quote(high)}))
    assert sizing.is_level(sizing.leaders[1]) == ask(results).lead_over(ask(results).at_rank(2)).level == level


@pytest.mark.parametrize(("length", "verdict"), [(900, "pass"), (1100, "pass"), (1101, "not comparable")])
def test_replies_a_tenth_longer_or_shorter_still_get_a_verdict(length, verdict):
    runs = (curve(name, (50, 100), dataset="d", output_tokens_mean=n) for name, n in (("A", 1000), ("own-1", length)))
    assert acceptance(*runs).at_requirement.verdict == verdict


@pytest.mark.parametrize(("points", "suspect"), [([(50, 100)], False), ([(50, 100), (40, 200)], True)])
def test_one_equal_figure_does_not_make_a_run_look_like_a_copy(points, suspect):
    cautions = acceptance(*(curve(name, *points, dataset="d") for name in ("A", "own-1"))).cautions
    assert any("copy" in caution for caution in cautions) == suspect


def test_a_miss_is_listed_though_a_curve_listed_apart_meets_the_limits():
    tests = (curve(id, (speed, 100), source_kind="other") for id, speed in (("own-1", 50), ("own-2", 5)))
    sizing = sized(results_of(curve("A", (50, 100)), *tests), min_interactivity=20)
    assert [reading.curve.id for reading in sizing.misses(1)] == ["own-2"]
