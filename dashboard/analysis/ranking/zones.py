"""Rectangles in the plane of speed floor and first-token limit."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple


class Zone(NamedTuple):
    """Speed floors above `slowest` up to `fastest`, and first-token limits from `shortest` to below `longest`."""

    slowest: float
    fastest: float
    shortest: float
    longest: float

    def holds(self, floor: float, limit: float) -> bool:
        return self.slowest < floor <= self.fastest and self.shortest <= limit < self.longest

    @property
    def turned(self) -> "Zone":
        """With the axes swapped."""
        return Zone(self.shortest, self.longest, self.slowest, self.fastest)


def unbroken(spans: Sequence[Sequence[float]], start: Sequence[float]) -> tuple[float, float]:
    """The range covered by `start` and every span that joins on to it, end to end."""
    onward, back = {span[0]: span[1] for span in spans}, {span[1]: span[0] for span in spans}
    low, high = start
    while low in back:
        low = back.pop(low)
    while high in onward:
        high = onward.pop(high)
    return low, high


def joined(zones: Sequence[Zone]) -> list[Zone]:
    """The same area in fewer zones: each as tall as it can be, then as wide. They must not overlap."""
    done: list[Zone] = []
    growing: dict[tuple[float, float], Zone] = {}
    for left, right in pairwise(sorted({edge for zone in zones for edge in zone[:2]})):
        runs: list[tuple[float, float]] = []
        for low, high in sorted(zone[2:] for zone in zones if zone.slowest <= left < zone.fastest):
            runs.append((runs.pop()[0] if runs and runs[-1][1] == low else low, high))
        column = {run: growing.pop(run, Zone(left, right, *run))._replace(fastest=right) for run in runs}
        done += growing.values()
        growing = column
    return [*done, *growing.values()]
