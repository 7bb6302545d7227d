"""Every shown point tested against the limits and valued by the ranked metric, all at once."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dashboard.analysis.curves import Flags, Floats, Indices
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import Rates, hourly_costs
from dashboard.analysis.query.selection import Selection
from dashboard.results import metrics
from dashboard.results.point import PERCENTILES


def ranked_metric(query: Query, rates: Rates) -> metrics.Metric:
    if query.rank_by == "dollar":
        return metrics.per_currency(rates.currency)
    by_name = {"system": metrics.THROUGHPUT, "accelerator": metrics.PER_ACCELERATOR, "kw": metrics.PER_KW}
    return by_name[query.rank_by]


class Scores:
    """Arrays with one entry per point of the selection. Missing is NaN, which fails every comparison."""

    def __init__(self, selection: Selection, query: Query, rates: Rates) -> None:
        self.selection, self.query, self.rates = selection, query, rates
        measures = selection.measures
        self.concurrency, self.tps = measures["concurrency"], measures["system_tps"]
        self.speed = measures["interactivity"]
        self.online = measures["dedicated"] == 0
        # A higher percentile bounds a missing one from above.
        self.ttft = measures[f"ttft_p{query.ttft_percentile}_ms"]
        for higher in PERCENTILES[PERCENTILES.index(query.ttft_percentile) + 1 :]:
            self.ttft = np.where(np.isnan(self.ttft), measures[f"ttft_p{higher}_ms"], self.ttft)
        self.qualifies = self.within(query.max_ttft, query.min_interactivity)

    def within(self, max_ttft: float | None, min_interactivity: float | None, span: slice = slice(None)) -> Flags:
        passes: Flags = self.online[span]
        if max_ttft:
            passes = passes & (self.ttft[span] <= max_ttft)
        if min_interactivity:
            passes = passes & (self.speed[span] >= min_interactivity)
        return passes

    @cached_property
    def hourly_cost(self) -> Floats:
        selection = self.selection
        rates = [self.rates.by_curve.get(curve.id, (np.nan,) * 3) for curve in selection.shown]
        per_point = np.array(rates, dtype=float).reshape(-1, 3)[selection.owners]
        return hourly_costs(per_point, selection.measures["accelerators_used"], selection.measures["power_kw"])

    @cached_property
    def value(self) -> Floats:
        """The ranked metric; NaN where the point lacks the divisor."""
        if self.query.rank_by == "system":
            return self.tps
        if self.query.rank_by == "dollar":
            return self.tps * 3600 * self.rates.utilization / self.hourly_cost
        divisor = self.selection.measures["power_kw" if self.query.rank_by == "kw" else "accelerators_used"]
        return self.tps / np.where(divisor > 0, divisor, np.nan)

    @cached_property
    def relaxation(self) -> Floats:
        """The factor by which the limits must loosen to admit each point; infinite if none would do."""
        ratio = np.where(self.online, 1.0, np.inf)
        if self.query.max_ttft:
            ratio = np.maximum(ratio, self.ttft / self.query.max_ttft)
        if self.query.min_interactivity:
            ratio = np.maximum(ratio, self.query.min_interactivity / self.speed)
        return np.where(np.isnan(ratio), np.inf, ratio)

    @cached_property
    def merit(self) -> Floats:
        """What picks a curve's reading: the ranked metric, or throughput on a curve that has no divisor."""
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
        """What makes one point better than another: merit, then lower TTFT. After that, the earlier wins."""
        return self.merit, -np.nan_to_num(self.ttft, nan=np.inf)

    def best_of(self, points: Indices) -> int:
        return int(max(points.tolist(), key=lambda index: [key[index] for key in self.preferences]))

    def best_per_curve(self, among: Flags) -> Indices:
        """Each curve's best point among some, or -1."""
        owners = self.selection.owners
        for key in self.preferences:
            among = among & (key == self.per_curve(np.maximum, np.where(among, key, -np.inf))[owners])
        best = np.full(len(self.selection.shown), -1)
        winners = np.flatnonzero(among)
        curves, first = np.unique(owners[winners], return_index=True)
        best[curves] = winners[first]
        return best

    def per_curve(self, operation: np.ufunc, values: NDArray[np.generic]) -> Floats:
        result: Floats = operation.reduceat(values, self.selection.starts[:-1])
        return result
