"""A fleet of one system, and the arithmetic that sizes it."""

from typing import NamedTuple

import numpy as np

from dashboard.analysis.curves import Curve, Floats
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import HOURS_PER_MONTH, Per
from dashboard.analysis.ranking.reading import Step

# 1,000 users and 10% headroom come to 1100.0000000000002, which must not buy another system.
FLOAT_SLACK = 1e-13


class Fleet(NamedTuple):
    """Copies of one system, each run at one measured point. What the point does not state is None."""

    curve: Curve
    at: int  # the point's place in the scores
    rank: int | None
    would_rank: int | None  # an own curve's place, were it ranked with the published ones
    concurrency: int
    system_tps: float
    load: float  # the demand with its headroom, in systems, before rounding up
    systems: int  # with spares
    accelerators: int | None  # in use
    power_kw: float | None
    system_hourly_cost: float | None
    at_most: bool  # the curve ends before the limits do, so fewer systems may be enough
    break_even: float | None  # in the unit of `per`; 0 if no price would be low enough
    per: Per

    @property
    def hourly_cost(self) -> float | None:
        return self.system_hourly_cost and self.systems * self.system_hourly_cost

    @property
    def monthly_cost(self) -> float | None:
        return self.hourly_cost and self.hourly_cost * HOURS_PER_MONTH


class Saving(NamedTuple):
    """Looser limits, and the smaller fleet of the same system that they allow."""

    step: Step
    systems: int
    near: bool


def has_demand(query: Query) -> bool:
    return bool(query.users or query.tokens_per_s)


def loads(query: Query, concurrency: Floats, system_tps: Floats) -> Floats:
    """Systems' worth of demand at each point. Given both users and tokens/s, a fleet covers both."""
    by_users = (query.users or 0) * query.requests_per_user / concurrency
    load: Floats = np.maximum(by_users, (query.tokens_per_s or 0) / system_tps) * (1 + query.headroom / 100)
    return load


def whole_systems(load: Floats) -> Floats:
    return np.maximum(1, np.ceil(load * (1 - FLOAT_SLACK)))
