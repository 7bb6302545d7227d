"""What one curve carries at the limits, and what lies just beyond them."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from dashboard.analysis.curves import Indices
from dashboard.analysis.ranking.scoring import Scores
from dashboard.results.criteria import Limit
from dashboard.results.point import Point


class Step(NamedTuple):
    """A point that misses the limits, and the looser ones that admit it."""

    point: Point
    value: float | None
    loosened: dict[Limit, float]  # only the limits that must move

    @property
    def changes(self) -> dict[str, Any]:
        return {limit.parameter: value for limit, value in self.loosened.items()}


class Estimate(NamedTuple):
    """Where the straight line to the next point crosses the first limit. It never ranks or sizes anything."""

    value: float
    system_tps: float
    concurrency: float
    tested: dict[Limit, float]  # the figure that each limit tests; NaN if not reported
    towards: Point


class Reading:
    """One curve under one query. `point` is None if no measured point qualifies."""

    def __init__(self, scores: Scores, position: int, best: int, rank: int | None, would_rank: int | None) -> None:
        self._scores, self._best = scores, best
        self.span = slice(*scores.selection.starts[position : position + 2].tolist())  # its points in the scores
        self.curve = scores.selection.shown[position]
        self.ranking = scores.ranking
        self.meets = best >= 0
        self.value = known(scores.value[best]) if self.meets else None  # the ranked metric at the reading
        self.rank = rank
        self.would_rank = would_rank  # an own curve's place, were it ranked with the published ones
        self.apart = scores.selection.apart.get(position)  # why an own curve is listed apart

    @property
    def point(self) -> Point | None:
        return self._point(self._best) if self.meets else None

    @property
    def hourly_cost(self) -> float | None:
        return known(self._scores.hourly_cost[self._best]) if self.meets else None

    @property
    def values(self) -> list[float | None]:
        """The ranked metric at each of the curve's points."""
        return [known(value) for value in self._scores.value[self.span].tolist()]

    @cached_property
    def by_load(self) -> dict[int, float]:
        """The ranked metric at each concurrency, whatever the limits. Of two runs, the better."""
        scores = self._scores
        rows = zip(
            *(column[self.span].tolist() for column in (scores.value, scores.concurrency, scores.online)), strict=True
        )
        return {
            int(load): value
            for value, load in sorted((value, load) for value, load, online in rows if online and value > 0)
        }

    @property
    def missed_below(self) -> list[Point]:
        """Points at a lower load than the reading that measured a figure outside the limits, by rising load."""
        scores, span = self._scores, self.span
        if not self.meets:
            return []
        lower = scores.online[span] & (scores.concurrency[span] < scores.concurrency[self._best])
        points = (self.curve.points[index] for index in np.flatnonzero(lower & ~scores.qualifies[span]).tolist())
        return [point for point in points if self.missed_at(point)]

    def missed_at(self, point: Point) -> list[Limit]:
        """The limits that one of its points was measured to miss. A missing figure or a mere bound is no miss."""
        scores, index = self._scores, self.span.start + self.curve.points.index(point)
        figures = ((limit, float(scores.tested[limit][index]), at) for limit, at in scores.limits.items())
        return [
            limit
            for limit, figure, at in figures
            if math.isfinite(figure)
            and not limit.meets(figure, at)
            and limit.measured(point, scores.query.ttft_percentile)
        ]

    @property
    def qualifying(self) -> list[bool]:
        """Whether each of the curve's points meets every limit."""
        return list(self._scores.qualifies[self.span].tolist())

    @property
    def untestable(self) -> list[bool]:
        """Whether each of the curve's points is kept out only by a figure that it does not report."""
        return list(self._scores.untestable[self.span].tolist())

    @property
    def untested(self) -> bool:
        """It has no reading for want of a figure, and may well meet the limits."""
        return not self.meets and any(self.untestable) and self.next_step is None

    @property
    def at_least(self) -> bool:
        """The curve ends at the reading, so the system may carry more than was measured."""
        return self.meets and self._following() is None

    @property
    def unranked(self) -> str | None:
        """Why a curve that meets the limits has no place in the ranking."""
        if self.apart or not self.meets or self.value is not None:
            return self.apart
        head, ranking = self.curve.head, self.ranking
        if ranking.uses_prices:
            return self._scores.rates.why_no_cost(head)
        return ranking.why_missing(head) if ranking.why_missing else f"no {ranking.needs.bare}"

    @cached_property
    def next_step(self) -> Step | None:
        """The better point that needs the least relaxation; without a reading, the closest point."""
        scores = self._scores
        floor = scores.merit[self._best] if self.meets else None
        candidates = [index for index in self.reachable() if floor is None or scores.merit[index] > floor]
        if not candidates:
            return None
        return self._step(min(candidates, key=lambda index: (scores.relaxation[index], -scores.merit[index])))

    @cached_property
    def further_step(self) -> Step | None:
        """A point within twice the limits that gives at least twice as much as the next step."""
        if not self.meets or self.next_step is None:
            return None
        scores = self._scores
        enough = 2 * (self.next_step.value or self.next_step.point.system_tps)
        candidates = [i for i in self.reachable() if scores.relaxation[i] <= 2 and scores.merit[i] >= enough]
        return self._step(max(candidates, key=lambda index: scores.merit[index])) if candidates else None

    @cached_property
    def estimate(self) -> Estimate | None:
        scores, here, there = self._scores, self._best, self._following() if self.meets else None
        if there is None or scores.qualifies[there] or math.isinf(scores.relaxation[there]):
            return None
        if not scores.value[there] > scores.value[here]:
            return None
        tested = {limit: (float(figures[here]), float(figures[there])) for limit, figures in scores.tested.items()}
        missed = [(at, *tested[limit]) for limit, at in scores.limits.items() if not limit.meets(tested[limit][1], at)]
        share = min((at - start) / (end - start) for at, start, end in missed)
        value, tps, concurrency = (
            float(figures[here] + share * (figures[there] - figures[here]))
            for figures in (scores.value, scores.tps, scores.concurrency)
        )
        crossed = {limit: start + share * (end - start) for limit, (start, end) in tested.items()}
        return Estimate(value, tps, concurrency, crossed, self._point(there))

    def _point(self, index: int) -> Point:
        return self.curve.points[index - int(self.span.start)]

    def _following(self) -> int | None:
        """The next fixed-concurrency point at a higher load than the reading."""
        scores = self._scores
        later = (index for index in range(self._best + 1, self.span.stop) if scores.online[index])
        return next((index for index in later if scores.concurrency[index] > scores.concurrency[self._best]), None)

    def reachable(self) -> list[int]:
        """Failing points that looser limits would admit."""
        scores, span = self._scores, self.span
        failing = np.flatnonzero(~scores.qualifies[span] & np.isfinite(scores.relaxation[span]))
        return list((span.start + failing).tolist())

    def admitted_with(self, index: int) -> Indices:
        """The points that qualify once the limits are loosened for this one."""
        admitted = self._scores.within(self._scores.limits | self._loosened_for(index), self.span)
        return int(self.span.start) + np.flatnonzero(admitted)

    def step_to(self, index: int) -> Step:
        return Step(self._point(index), known(self._scores.value[index]), self._loosened_for(index))

    def _step(self, index: int) -> Step:
        # Limits rounded outward may admit a better point too. Name the one that they really lead to.
        return self.step_to(self._scores.least_of(self.admitted_with(index), self._scores.preferences))

    def _loosened_for(self, index: int) -> dict[Limit, float]:
        figures = ((limit, float(self._scores.tested[limit][index]), at) for limit, at in self._scores.limits.items())
        return {limit: limit.admitting(figure) for limit, figure, value in figures if not limit.meets(figure, value)}


def known(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
