"""Which system ranks first at every pair of limits. Every edge is a measured point's speed or first-token time."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from dashboard.analysis.curves import Curve, Floats, Indices
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.leads import are_level, only_at_the_limits
from dashboard.analysis.ranking.zones import Zone


class Entrant(NamedTuple):
    curve: Curve
    value: float
    at_least: bool


class Region(NamedTuple):
    """Limits with one reading in first place and one in second. No winner: they are met, but by no ranked system."""

    box: Zone
    winner: Entrant | None
    runner_up: Entrant | None
    level_at_equal_load: bool = False

    @property
    def lead(self) -> float | None:
        return self.winner.value / self.runner_up.value - 1 if self.winner and self.runner_up else None

    @property
    def level(self) -> bool:
        return bool(self.winner and self.runner_up and are_level(self.winner.value, self.runner_up.value))


_PLANE = Zone(0, math.inf, 0, math.inf)


def regions(answer: Answer) -> list[Region]:
    """They do not overlap, and outside them no system meets the limits. The query's own two play no part."""
    scores, selection = answer.scores, answer.selection
    owners, speed, ttft, value = selection.owners, scores.speed, scores.ttft, scores.value
    eligible = scores.within(answer.query.other_limits) & selection.contenders[owners]
    points = np.flatnonzero(eligible & np.isfinite(speed + ttft))
    # The shortlist's order. Points without a value sort last.
    points = points[np.lexsort((selection.id_order[owners[points]], ttft[points], -value[points]))]
    ranked = points[np.isfinite(value[points])]

    def standing(point: int) -> Entrant:
        return Entrant(selection.shown[owners[point]], float(value[point]), bool(scores.at_highest_load[point]))

    @cache
    def twins(first: int, second: int) -> bool:
        ahead, behind = (answer.reading_of(selection.shown[owner].id) for owner in (first, second))
        return bool(ahead and behind and only_at_the_limits(ahead, behind))

    found = []
    for first, box in _claims(points, speed, ttft, _PLANE):
        if first is not None and math.isnan(value[first]):
            found.append(Region(box, None, None))
        elif first is not None:
            winner, rivals = standing(first), ranked[owners[ranked] != owners[first]]
            found += [
                Region(part, winner, None)
                if second is None
                else Region(part, winner, standing(second), twins(owners[first], owners[second]))
                for second, part in _claims(rivals, speed, ttft, box)
            ]
    return found


def region_at(found: list[Region], floor: float, limit: float) -> Region | None:
    return next((region for region in found if region.box.holds(floor, limit)), None)


def _claims(points: Indices, speed: Floats, ttft: Floats, within: Zone) -> Iterator[tuple[int | None, Zone]]:
    """Split a zone by the best point that meets each part, or None if none does. `points` come best first."""
    points = points[(speed[points] > within.slowest) & (ttft[points] < within.longest)]
    speeds, waits = np.minimum(speed[points], within.fastest), np.maximum(ttft[points], within.shortest)
    free = [within]  # columns from slow to fast, each reaching higher than the last
    while len(points):
        point, fastest, shortest = int(points[0]), float(speeds[0]), float(waits[0])
        taken = [column for column in free if column.slowest < fastest and column.longest > shortest]
        for column in taken:
            yield point, Zone(column.slowest, min(column.fastest, fastest), shortest, column.longest)
        if taken:
            below = Zone(taken[0].slowest, fastest, within.shortest, shortest)
            columns = [*(column for column in free if column not in taken), below, taken[-1]._replace(slowest=fastest)]
            free = sorted(box for box in columns if box.slowest < box.fastest and box.shortest < box.longest)
        undominated = (speeds > fastest) | (waits < shortest)
        points, speeds, waits = points[undominated], speeds[undominated], waits[undominated]
    for column in free:
        yield None, column
