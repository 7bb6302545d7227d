"""Places text on a chart so that it does not print over other text."""

from collections.abc import Sequence

from dashboard.charts.axes import share_of, value_at
from dashboard.charts.spec import Axis, ChartSpec, LimitLine, Note

# Shares of the plot's height.
_LINE, _HIGHEST = 0.045, 0.94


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
    if limit.fails == "above":
        return [Note(limit.label, (spec.x.high, limit.value), "right", "top" if share > 0.1 else "bottom")]
    return [Note(limit.label, (spec.x.low, limit.value), "left", "bottom")]
