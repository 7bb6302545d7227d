"""Places text on a chart so that it does not print over other text."""

from collections.abc import Sequence

from dashboard.charts.axes import share_of, value_at
from dashboard.charts.spec import Axis, ChartSpec, Note, Series

# Shares of the plot's height and width.
_LINE = 0.045
_HIGHEST, _LOWEST_LABEL, _LABEL_COLUMN = 0.94, 0.35, 0.68
_LONGEST_LABEL = 36


def spread(notes: Sequence[Note], y: Axis, lowest: float = 0.0) -> list[Note]:
    """The notes, each moved up or down no further than it takes to have a line of its own."""
    ordered = sorted(notes, key=lambda note: -note.at[1])
    placed, ceiling = [], _HIGHEST
    for index, note in enumerate(ordered):
        floor = lowest + _LINE * (len(ordered) - 1 - index)
        height = min(ceiling, max(floor, share_of(y, note.at[1])))
        placed.append(note._replace(at=(note.at[0], value_at(y, height))))
        ceiling = height - _LINE
    return placed


def blank(spec: ChartSpec, why: str) -> ChartSpec:
    """A chart with nothing to plot: no ticks, and the reason in its middle."""
    note = Note(why, (value_at(spec.x, 0.5), value_at(spec.y, 0.5)), "center")
    return spec._replace(x=spec.x._replace(ticks=()), y=spec.y._replace(ticks=()), notes=[*spec.notes, note])


def direct_labels(series: Sequence[Series], x: Axis, y: Axis) -> list[Note]:
    """Each curve's name in the empty upper right, near the height of its peak, with a leader to the peak."""
    notes = []
    for one in series:
        if one.marks:
            peak = max(one.marks, key=lambda mark: mark.y)
            text = one.label if len(one.label) <= _LONGEST_LABEL else one.label[: _LONGEST_LABEL - 1] + "…"
            at = (value_at(x, _LABEL_COLUMN), peak.y)
            notes.append(Note(text, at, points_to=(peak.x, peak.y), colour=one.style.colour))
    return spread(notes, y, _LOWEST_LABEL)
