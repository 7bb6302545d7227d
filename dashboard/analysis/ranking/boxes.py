"""Rectangles in the plane of speed floor and first-token limit."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple


class Box(NamedTuple):
    """Speed floors above `slowest` up to `fastest`, and first-token limits from `shortest` to below `longest`."""

    slowest: float
    fastest: float
    shortest: float
    longest: float

    def holds(self, floor: float, limit: float) -> bool:
        return self.slowest < floor <= self.fastest and self.shortest <= limit < self.longest

    @property
    def turned(self) -> "Box":
        """With the axes swapped."""
        return Box(self.shortest, self.longest, self.slowest, self.fastest)


def unbroken(spans: Sequence[Sequence[float]], start: Sequence[float]) -> tuple[float, float]:
    """The stretch of touching spans that `start` is part of."""
    onward, back = {span[0]: span[1] for span in spans}, {span[1]: span[0] for span in spans}
    low, high = start
    while low in back:
        low = back.pop(low)
    while high in onward:
        high = onward.pop(high)
    return low, high


def merged(boxes: Sequence[Box]) -> list[Box]:
    """The same area in fewer boxes: each as tall as it can be, then as wide. They must not overlap."""
    done: list[Box] = []
    growing: dict[tuple[float, float], Box] = {}
    for left, right in pairwise(sorted({edge for box in boxes for edge in box[:2]})):
        runs: list[tuple[float, float]] = []
        for low, high in sorted(box[2:] for box in boxes if box.slowest <= left < box.fastest):
            runs.append((runs.pop()[0] if runs and runs[-1][1] == low else low, high))
        column = {run: growing.pop(run, Box(left, right, *run))._replace(fastest=right) for run in runs}
        done += growing.values()
        growing = column
    return [*done, *growing.values()]
