"""Cuts a chart down to a part of its axes, so that page and paper show the same part."""

from collections.abc import Sequence
from itertools import pairwise

from dashboard.analysis.query.zoom import Zoom, zoom_to
from dashboard.analysis.ranking.frontier import XY
from dashboard.charts.axes import share_of, value_at
from dashboard.charts.spec import Axis, ChartSpec, Series

_ROOM = 0.12  # around the points that are zoomed to, as a share of their span
_LEAST_ROOM = 0.012  # as a share of the whole axis


def holds(x: Axis, y: Axis, at: Sequence[float]) -> bool:
    return x.low <= at[0] <= x.high and y.low <= at[1] <= y.high


def cut_to_axes(spec: ChartSpec) -> ChartSpec:
    x, y = spec.x, spec.y

    def cut(one: Series) -> Series:
        return one._replace(
            line=_cut_steps(one.line, x, y),
            faded=[part for line in one.faded if (part := _cut_steps(line, x, y))],
            marks=[mark for mark in one.marks if holds(x, y, mark[:2])],
        )

    return spec._replace(
        series=list(map(cut, spec.series)),
        guides=[guide for guide in spec.guides if holds(x, y, guide.start) and holds(x, y, guide.end)],
        callout=spec.callout if spec.callout and holds(x, y, spec.callout.at) else None,
    )


def zoom_around(points: Sequence[XY], x: Axis, y: Axis) -> Zoom:
    """The part of these axes that holds the points, with a little room."""
    ends: list[float] = []
    for axis, values in zip((x, y), zip(*points, strict=True), strict=True):
        low, high = share_of(axis, min(values)), share_of(axis, max(values))
        room = max((high - low) * _ROOM, _LEAST_ROOM * high if high > low else 4 * _LEAST_ROOM * high)
        ends += [max(0, value_at(axis, low - room)), value_at(axis, high + room)]
    return zoom_to(*ends)


def _cut_steps(line: Sequence[XY], x: Axis, y: Axis) -> list[XY]:
    """A staircase leaves a box at most once, so what is left of it is in one piece."""
    corners: list[XY] = []
    for ends in pairwise(line):
        (left, right), (bottom, top) = (sorted(values) for values in zip(*ends, strict=True))
        if left <= x.high and right >= x.low and bottom <= y.high and top >= y.low:
            corners += [(min(max(across, x.low), x.high), min(max(up, y.low), y.high)) for across, up in ends]
    return list(dict.fromkeys(corners))
