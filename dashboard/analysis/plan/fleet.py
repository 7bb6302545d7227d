"""A fleet of one system, and the arithmetic that sizes and prices it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dashboard.analysis.curves import Curve, Flags, Floats, Indices, positive
from dashboard.analysis.plan.at_load import Running
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import HOURS_PER_MONTH, HOURS_PER_YEAR, Per, Quote
from dashboard.analysis.ranking.reading import Step
from dashboard.analysis.ranking.scoring import Scores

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
    at_most: bool  # it meets the limits, and the curve ends before they do, so fewer systems may be enough
    break_even: float | None  # in the unit of `per`; 0 if no price would be low enough
    per: Per
    running: Running
    quote: Quote | None = None  # the cheapest for it
    paid: float = 1.0  # the share of all hours that the quote charges for

    @property
    def hourly_cost(self) -> float | None:
        """Averaged over the day."""
        return self.system_hourly_cost and self.systems * self.system_hourly_cost * self.paid

    @property
    def monthly_cost(self) -> float | None:
        return self.hourly_cost and self.hourly_cost * HOURS_PER_MONTH

    @property
    def annual_cost(self) -> float | None:
        return self.hourly_cost and self.hourly_cost * HOURS_PER_YEAR

    @property
    def up_front(self) -> float:
        """What its systems cost to buy. The other costs already hold it, spread over the years of use."""
        return self.systems * self.quote.price if self.quote and self.quote.per == "purchase" else 0


class Candidates(NamedTuple):
    """Fleets as arrays, for searches. Missing is NaN."""

    points: Indices
    curves: Indices  # positions in the selection
    systems: Floats
    hourly_cost: Floats
    accelerators: Floats
    power_kw: Floats
    load: Floats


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


def break_even_prices(
    scores: Scores,
    kept: Flags,
    systems: Floats,
    cheapest: float,
    quotes: Sequence[Quote | None],
    used: float,
    power_kw: Floats,
) -> Floats:
    """The price at which each kept point's fleet would cost what the cheapest does; NaN elsewhere.

    In the unit of its curve's entry in `quotes`, else per system-hour. Below zero where electricity alone costs more.
    """
    selection = scores.selection
    terms = np.tile([0.0, 1.0, 0.0, 1.0], (len(selection.shown), 1))
    for position, quote in enumerate(quotes):
        if quote and (quote.per, quote.billing) != ("system-hour", "always"):
            hours = quote.years * HOURS_PER_YEAR if quote.years else 1
            paid = used if quote.billing == "when-used" else 1
            terms[position] = (quote.per == "accelerator-hour", hours, quote.electricity or 0, paid)
    per_accelerator, hours_paid, electricity, share = terms[selection.owners].T
    units = systems * share * np.where(per_accelerator > 0, positive(selection.measures["accelerators_used"]), 1)
    power = np.where(electricity > 0, electricity * np.nan_to_num(power_kw), 0)
    comparable = kept & ~np.isin(selection.owners, list(selection.apart))
    return np.where(comparable, (cheapest / units - power) * hours_paid, np.nan)
