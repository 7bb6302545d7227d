"""Seeded demands, each sized by the product and by plain loops."""

import random
from typing import NamedTuple

import pytest

from dashboard.analysis.plan import wording
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import Rates
from dashboard.analysis.query.selection import select
from tests.audit import plan_by_hand as slow

N = r"(\d[\d,]*(?:\.\d+)?)"
ENOUGH = 3


class Case(NamedTuple):
    need: slow.Need
    quotes: dict
    sizing: Sizing
    found: list
    headline: str
    cautions: list
    remarks: list


def case_of(results, need, draw):
    query = Query(**need._asdict())
    selection = select(results, query)
    quotes = slow.some_quotes(draw, [curve.id for curve in selection.shown])
    sizing = Sizing(selection, query, Rates.of(quotes, utilization=draw.choice((1, 0.6))))
    remarks = [" ".join(wording.remarks(sizing, fleet)) for fleet in sizing.fleets]
    found = slow.fleets(selection.shown, need, quotes)
    return Case(need, quotes, sizing, found, wording.headline(sizing), wording.cautions(sizing), remarks)


def draw_cases(kind, published):
    draw = random.Random(7)
    if kind == "published":
        asked = [(published, model, 300, 15000) for model in sorted(published.curve_counts)] * 90
        # Within these first-token limits, published curves go up and down.
        asked += [(published, "kimi-k3", 6800, 7600), (published, "gpt-oss-120b", 580, 990)] * 80
    else:
        asked = [(slow.fictional(draw), "fable", 300, 3000) for _ in range(40)] * 12
    return [case_of(results, slow.some_need(draw, *wanted), draw) for results, *wanted in asked]


def rows(cases):
    for case in cases:
        for fleet, option, text in zip(case.sizing.fleets, case.found, case.remarks, strict=True):
            assert (fleet.curve, fleet.systems) == (option.curve, option.systems)
            yield case, fleet, option, text


def shown(value):
    """As far as printing may round it."""
    return pytest.approx(value, rel=0.005, abs=0.005 if value < 100 else 0.5)
