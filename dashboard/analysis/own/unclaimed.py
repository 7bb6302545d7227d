"""Where a curve gets less credit than its system may deserve: points off the step line, and wide gaps in it."""

import math
from itertools import pairwise
from typing import NamedTuple

from dashboard.analysis.curves import Curve
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.frontier import frontier
from dashboard.analysis.ranking.leads import LEVEL
from dashboard.results.metrics import amount, speed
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
        if middle not in measured and slower.system_tps >= faster.system_tps * (1 + LEVEL):
            gaps.append(Gap(slower, faster, middle))
    return sorted(gaps, key=lambda gap: -gap.area)[:MOST_GAPS]


def dominated_sentences(curve: Curve, percentile: int) -> list[str]:
    sentences = []
    for point, by in dominated_points(curve):
        text = (
            f"The point at {wording.load(point)} ({_figures(point)}) is beaten by {by.concurrency:,} ({_figures(by)})."
        )
        wait, other = point.ttft(percentile), by.ttft(percentile)
        if wait and other and wait < other:
            text += f" It starts sooner ({wording.ttft(point, percentile)}), so a tight limit may still choose it."
        sentences.append(text)
    if not any(point.interactivity for point in curve.steps):
        return ["No point reports a speed per user, so there is no step line."]
    return sentences or ["No point is dominated: each one is a step of the line."]


def gap_sentences(curve: Curve) -> list[str]:
    return [
        f"Measure near {gap.measure_at:,}, between {gap.faster.concurrency:,} and {wording.load(gap.slower)}: "
        f"a buyer who needs {speed(_speed(gap.slower))} to {speed(_speed(gap.faster))} tokens/s per user is shown "
        f"{amount(gap.faster.system_tps)} tokens/s, while the next step carries {amount(gap.slower.system_tps)}."
        for gap in widest_gaps(curve)
    ] or ["No gap between two steps is wide enough for another point."]


def _on_the_line(curve: Curve) -> list[Point]:
    """From the slowest to the fastest."""
    by_pair = {_pair(point): point for point in curve.steps if point.interactivity}
    return [by_pair[pair] for pair in frontier(list(by_pair))]


def _speed(point: Point) -> float:
    return point.interactivity or 0


def _pair(point: Point) -> tuple[float, float]:
    return _speed(point), point.system_tps


def _figures(point: Point) -> str:
    return f"{amount(point.system_tps)} tokens/s at {speed(_speed(point))} per user"
