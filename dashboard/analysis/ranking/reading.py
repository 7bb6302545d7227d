"""What one curve carries at the limits, and what lies just beyond them."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from dashboard.analysis.curves import Indices
from dashboard.analysis.ranking.scoring import Scores, ranked_metric
from dashboard.results.metrics import round_down, round_up
from dashboard.results.point import Point


class Step(NamedTuple):
    """A point that misses the limits, and the limits that admit it. One that need not move is None."""

    point: Point
    value: float | None
    max_ttft: float | None
    min_interactivity: float | None

    @property
    def changes(self) -> dict[str, Any]:
        limits = {"max_ttft": self.max_ttft, "min_interactivity": self.min_interactivity}
        return {name: limit for name, limit in limits.items() if limit is not None}


class Estimate(NamedTuple):
    """Where the straight line to the next point crosses the first limit. It never ranks or sizes anything."""

    value: float
    system_tps: float
    concurrency: float
    interactivity: float | None
    ttft_ms: float | None
    towards: Point


def why_uncounted(point: Point) -> str:
    return "no accelerators (CPU only)" if point.accelerators == 0 else "accelerator count not stated"


class Reading:
    """One curve under one query. `point` is None if no measured point qualifies."""

    def __init__(self, scores: Scores, position: int, best: int, rank: int | None, would_rank: int | None) -> None:
        self._scores, self._best = scores, best
        self.span = slice(*scores.selection.starts[position : position + 2].tolist())  # its points in the scores
        self.curve = scores.selection.shown[position]
        self.meets = best >= 0
        self.rank = rank
        self.would_rank = would_rank  # an own curve's place, were it ranked with the published ones
        self.apart = scores.selection.apart.get(position)  # why an own curve is listed apart

    @property
    def point(self) -> Point | None:
        return self._point(self._best) if self.meets else None

    @property
    def value(self) -> float | None:
        """The ranked metric at the reading."""
        return _known(self._scores.value[self._best]) if self.meets else None

    @property
    def unit(self) -> str:
        """Of `value`."""
        return ranked_metric(self._scores.query, self._scores.rates).unit

    @property
    def hourly_cost(self) -> float | None:
        return _known(self._scores.hourly_cost[self._best]) if self.meets else None

    @property
    def values(self) -> list[float | None]:
        """The ranked metric at each of the curve's points."""
        return [_known(value) for value in self._scores.value[self.span].tolist()]

    @property
    def qualifying(self) -> list[bool]:
        """Whether each of the curve's points meets both limits."""
        return list(self._scores.qualifies[self.span].tolist())

    @property
    def at_least(self) -> bool:
        """The curve ends at the reading, so the system may carry more than was measured."""
        return self.meets and self._following() is None

    @property
    def unranked(self) -> str | None:
        """Why a curve that meets the limits has no place in the ranking."""
        if self.apart or not self.meets or self.value is not None:
            return self.apart
        head, rank_by = self.curve.head, self._scores.query.rank_by
        rate = self._scores.rates.by_curve.get(self.curve.id)
        if rank_by == "dollar" and rate is None:
            return "no price"
        if rank_by == "kw" or (rank_by == "dollar" and rate and rate.per_kw):
            return "no power figure"
        return why_uncounted(head)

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
        query, shares = scores.query, []
        if query.max_ttft and scores.ttft[there] > query.max_ttft:
            shares.append((query.max_ttft - scores.ttft[here]) / (scores.ttft[there] - scores.ttft[here]))
        if query.min_interactivity and scores.speed[there] < query.min_interactivity:
            shares.append((scores.speed[here] - query.min_interactivity) / (scores.speed[here] - scores.speed[there]))
        value, tps, concurrency, speed, ttft = (
            float(column[here] + min(shares) * (column[there] - column[here]))
            for column in (scores.value, scores.tps, scores.concurrency, scores.speed, scores.ttft)
        )
        return Estimate(value, tps, concurrency, _known(speed), _known(ttft), self._point(there))

    def _point(self, index: int) -> Point:
        return self.curve.points[index - int(self.span.start)]

    def _following(self) -> int | None:
        scores = self._scores
        later = range(self._best + 1, self.span.stop)
        return next(
            (i for i in later if scores.online[i] and scores.concurrency[i] > scores.concurrency[self._best]),
            None,
        )

    def reachable(self) -> list[int]:
        """Failing points that looser limits would admit."""
        scores, span = self._scores, self.span
        return list(
            (span.start + np.flatnonzero(~scores.qualifies[span] & np.isfinite(scores.relaxation[span]))).tolist()
        )

    def admitted_with(self, index: int) -> Indices:
        """The points that qualify once the limits are loosened for this one."""
        scores, query = self._scores, self._scores.query
        max_ttft, floor = self._limits_for(index)
        admitted = scores.within(max_ttft or query.max_ttft, floor or query.min_interactivity, self.span)
        return int(self.span.start) + np.flatnonzero(admitted)

    def step_to(self, index: int) -> Step:
        return Step(self._point(index), _known(self._scores.value[index]), *self._limits_for(index))

    def _step(self, index: int) -> Step:
        # Limits rounded outward may admit a better point too. Name the one that they really lead to.
        return self.step_to(self._scores.best_of(self.admitted_with(index)))

    def _limits_for(self, index: int) -> tuple[float | None, float | None]:
        query, ttft, speed = (
            self._scores.query,
            float(self._scores.ttft[index]),
            float(self._scores.speed[index]),
        )
        return (
            round_up(ttft) if query.max_ttft and ttft > query.max_ttft else None,
            round_down(speed) if query.min_interactivity and speed < query.min_interactivity else None,
        )


def _known(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
