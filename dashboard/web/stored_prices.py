"""A visitor's prices, as their browser keeps them."""

from dashboard.analysis.query import Query
from dashboard.analysis.rates import NO_RATES, Rates
from dashboard.results.point import Problem


def stored_rates(stored: object, query: Query) -> tuple[Rates, list[Problem]]:
    return NO_RATES, []
