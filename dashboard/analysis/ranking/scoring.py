"""Every shown point tested against the limits and valued by the ranked metric, all at once."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dashboard.analysis.curves import Flags, Floats, Indices, positive
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import Rates
from dashboard.analysis.query.selection import Selection
from dashboard.results.criteria import FIRST_TOKEN, SPEED, Limit, all_limits, all_rankings


class Scores:
    """Arrays with one entry per point of the selection. Missing is NaN, which fails every comparison."""

    def __init__(self, selection: Selection, query: Query, rates: Rates) -> None:
        self.selection, self.query, self.rates = selection, query, rates
        self.ranking, self.limits = all_rankings()[query.rank_by].in_currency(rates.currency), query.limits
        measures = selection.measures
        self.concurrency, self.tps = measures["concurrency"], measures["system_tps"]
        self.online = measures["dedicated"] == 0
        self.tested = {limit: self._tested_by(limit) for limit in all_limits()}
        self.ttft, self.speed = self.tested[FIRST_TOKEN], self.tested[SPEED]
        self.qualifies = self.within(self.limits)

    def _tested_by(self, limit: Limit) -> Floats:
        columns = limit.columns[self.query.ttft_percentile].values()
        figures, *bounds = (self.selection.measures[name] for name in columns)
        for bound in bounds:
            figures = np.where(np.isnan(figures), bound, figures)
        return figures

    def within(self, limits: Mapping[Limit, float], span: slice = slice(None)) -> Flags:
        passes: Flags = self.online[span]
        for limit, value in limits.items():
            passes = passes & limit.meets(self.tested[limit][span], value)
        return passes

    @cached_property
    def untestable(self) -> Flags:
        """The points that lack a figure for some limit, and meet the others."""
        flags: Flags = self.online & ~self.qualifies
        for limit, value in self.limits.items():
            flags = flags & (np.isnan(self.tested[limit]) | limit.meets(self.tested[limit], value))
        return flags

    @cached_property
    def hourly_cost(self) -> Floats:
        return self.rates.costs(self.selection).cheapest().each

    @cached_property
    def value(self) -> Floats:
        """The ranked metric; NaN where the point lacks a figure that it needs."""
        ranking, measures = self.ranking, self.selection.measures
        figures = positive(measures[ranking.column])
        if ranking.uses_prices:
            return figures * 3600 * self.rates.utilization / self.hourly_cost
        return figures / positive(measures[ranking.per]) if ranking.per else figures

    @cached_property
    def relaxation(self) -> Floats:
        """The factor by which the limits must loosen to admit each point; infinite if none would do."""
        ratio = np.where(self.online, 1.0, np.inf)
        for limit, value in self.limits.items():
            ratio = np.maximum(ratio, value / self.tested[limit] if limit.is_floor else self.tested[limit] / value)
        return np.where(np.isnan(ratio), np.inf, ratio)

    @cached_property
    def merit(self) -> Floats:
        """What picks a curve's reading: the ranked metric, or throughput on a curve that has no value."""
        valued = self.per_curve(np.logical_or, np.isfinite(self.value) & self.online)[self.selection.owners]
        return np.where(valued, np.nan_to_num(self.value, nan=-np.inf), self.tps)

    @cached_property
    def at_highest_load(self) -> Flags:
        """The points at which their curves end."""
        highest = self.per_curve(np.maximum, np.where(self.online, self.concurrency, 0))
        ends: Flags = self.concurrency == highest[self.selection.owners]
        return ends

    @cached_property
    def preferences(self) -> tuple[Floats, Floats]:
        """The keys that choose a reading: most merit, then lowest TTFT."""
        return -self.merit, self.ttft

    def least_of(self, points: Indices, keys: Sequence[Floats]) -> int:
        """The least by the first key, then by the next. Missing sorts last, and of equals the earlier wins."""
        return int(min(points.tolist(), key=lambda at: [math.inf if math.isnan(key[at]) else key[at] for key in keys]))

    def least_per_curve(self, among: Flags, keys: Sequence[Floats]) -> Indices:
        """The same for all curves at once: each one's least point `among` these, or -1."""
        owners = self.selection.owners
        for key in keys:
            known = np.where(among & ~np.isnan(key), key, np.inf)
            among = among & (known == self.per_curve(np.minimum, known)[owners])
        least, points = np.full(len(self.selection.shown), -1), np.flatnonzero(among)
        firsts = points[np.diff(owners[points], prepend=-1) > 0]
        least[owners[firsts]] = firsts
        return least

    def per_curve(self, operation: np.ufunc, values: NDArray[np.generic]) -> Floats:
        result: Floats = operation.reduceat(values, self.selection.starts[:-1])
        return result
