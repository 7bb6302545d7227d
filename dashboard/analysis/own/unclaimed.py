"""Where a curve gets less credit than its system may deserve: points off the step line, and wide gaps in it."""

import math
from itertools import pairwise
from typing import NamedTuple

from dashboard.analysis.curves import Curve
from dashboard.analysis.ranking.frontier import frontier
from dashboard.analysis.ranking.leads import are_level
from dashboard.results.point import Point

MOST_GAPS = 3


class Dominated(NamedTuple):
    point: Point
    by: Point  # at least as fast, and carries at least as much


class Gap(NamedTuple):
    """Two neighbouring steps. A speed floor between them is credited with the faster one's throughput only."""

    slower: Point
    faster: Point
    measure_at: int

    @property
    def area(self) -> float:
        """The speeds affected, times the throughput at stake."""
        return (_speed(self.faster) - _speed(self.slower)) * (self.slower.system_tps - self.faster.system_tps)


def dominated_points(curve: Curve) -> list[Dominated]:
    steps = _on_the_line(curve)
    return [
        Dominated(point, next(step for step in steps if _speed(step) >= _speed(point)))
        for point in curve.steps
        if point.interactivity and not any(_pair(step) == _pair(point) for step in steps)
    ]


def widest_gaps(curve: Curve) -> list[Gap]:
    """Widest first. A gap counts only if it is more than run-to-run noise and has room for another point."""
    measured, gaps = {point.concurrency for point in curve.steps}, []
    for slower, faster in pairwise(_on_the_line(curve)):
        # Concurrency is spaced by ratio, as the official regions are.
        middle = round(math.sqrt(slower.concurrency * faster.concurrency))
        if middle not in measured and not are_level(slower.system_tps, faster.system_tps):
            gaps.append(Gap(slower, faster, middle))
    return sorted(gaps, key=lambda gap: -gap.area)[:MOST_GAPS]


def _on_the_line(curve: Curve) -> list[Point]:
    """From the slowest to the fastest."""
    by_pair = {_pair(point): point for point in curve.steps if point.interactivity}
    return [by_pair[pair] for pair in frontier(list(by_pair))]


def _speed(point: Point) -> float:
    return point.interactivity or 0


def _pair(point: Point) -> tuple[float, float]:
    return _speed(point), point.system_tps
