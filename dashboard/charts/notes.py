"""Places text on a chart so that it does not print over other text."""

from collections.abc import Sequence
from typing import Literal

from dashboard.charts.axes import share_of, value_at
from dashboard.charts.spec import Axis, ChartSpec, LimitLine, Note

# Shares of the plot's height.
_LINE, _HIGHEST = 0.045, 0.94
_LABEL_REACH = 0.2  # of its width


def spread(notes: Sequence[Note], y: Axis) -> list[Note]:
    """The notes, each moved up or down no further than it takes to have a line of its own."""
    ordered = sorted(notes, key=lambda note: -note.at[1])
    placed, ceiling = [], _HIGHEST
    for index, note in enumerate(ordered):
        floor = _LINE * (len(ordered) - 1 - index)
        height = min(ceiling, max(floor, share_of(y, note.at[1])))
        placed.append(note._replace(at=(note.at[0], value_at(y, height))))
        ceiling = height - _LINE
    return placed


def blank(spec: ChartSpec, why: str) -> ChartSpec:
    """A chart with nothing to plot: no ticks, and the reason in its middle."""
    note = Note(why, (value_at(spec.x, 0.5), value_at(spec.y, 0.5)), "center")
    return spec._replace(
        x=spec.x._replace(ticks=()), y=spec.y._replace(ticks=()), notes=[*spec.notes, note], handle=None, zoomable=False
    )


def limit_label(spec: ChartSpec, limit: LimitLine, *, above_plot: bool = False) -> list[Note]:
    """None for a limit that a zoom has left out of view."""
    share = share_of(getattr(spec, limit.axis), limit.value)
    if not 0 <= share <= 1:
        return []
    if limit.axis == "x":
        at = (limit.value, spec.y.high)
        return [Note(limit.label, at, "right" if share > 0.7 else "left", "bottom" if above_plot else "top")]
    side: Literal["top", "bottom"] = "top" if limit.fails == "above" and share > 0.1 else "bottom"
    ends = [Note(limit.label, (spec.x.low, limit.value), "left", side)]
    ends.insert(limit.fails == "below", Note(limit.label, (spec.x.high, limit.value), "right", side))
    return [min(ends, key=lambda note: _crowding(spec, note))]


def _crowding(spec: ChartSpec, note: Note) -> int:
    """How many points a label at one end of a line could touch. A ring counts as several."""
    x, y = share_of(spec.x, note.at[0]), share_of(spec.y, note.at[1]) + (-_LINE if note.valign == "top" else _LINE)
    return sum(
        5 if mark.ringed else 1
        for one in spec.series
        for mark in one.marks
        if abs(share_of(spec.x, mark.x) - x) < _LABEL_REACH and abs(share_of(spec.y, mark.y) - y) < 2.5 * _LINE
    )
