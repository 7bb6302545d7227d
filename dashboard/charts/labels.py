"""Finds room on a chart for each curve's name and for the callout, clear of lines, points and one another."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from dashboard.analysis.curves import Floats
from dashboard.analysis.ranking.frontier import XY
from dashboard.charts.axes import share_of, value_at
from dashboard.charts.spec import ChartSpec, Note

# Lengths are in ems of the chart's text, from the plot's lower left corner.
ON_SCREEN = (56.0, 31.0)  # the main chart in a small laptop's window; in a larger one, labels only gain room
_CELLS_PER_EM = 2
_TEXT_HEIGHT, _TEXT_GAP = 1.4, 0.35
_LONGEST_NAME = 36
_DISTANCES = (1.3, 2.6, 4.5, 7, 10.5, 15)
_BEARINGS = np.radians([0, 25, 55, 80, 100, 125, 155, 180, 205, 235, 305, 335])
_REACH = np.repeat(_DISTANCES, len(_BEARINGS))
_DX, _DY = (_REACH * np.tile(part(_BEARINGS), len(_DISTANCES)) for part in (np.cos, np.sin))
_ALONG_LEADER = np.linspace(0.05, 0.95, 24)
_MOST_ANCHORS = 10
# What it costs to cover a cell that holds each of these.
_LINE, _POINT, _TEXT = 3.0, 12.0, 60.0


def _cell(edge: float) -> int:
    return int(edge * _CELLS_PER_EM) if edge > 0 else 0


class _Sheet:
    """What is already drawn where."""

    def __init__(self, spec: ChartSpec, width: float, height: float) -> None:
        self.spec, self.width, self.height = spec, width, height
        self.taken = np.zeros((math.ceil(width * _CELLS_PER_EM) + 1, math.ceil(height * _CELLS_PER_EM) + 1))

    def place_of(self, at: Sequence[float]) -> XY:
        return share_of(self.spec.x, at[0]) * self.width, share_of(self.spec.y, at[1]) * self.height

    def take(self, left: float, bottom: float, right: float, top: float, cost: float) -> None:
        cells = self.taken[_cell(left) : _cell(right) + 1, _cell(bottom) : _cell(top) + 1]
        np.maximum(cells, cost, out=cells)

    def take_note(self, note: Note, width: float) -> None:
        x, y = self.place_of(note.at)
        left = x - (width + _TEXT_GAP) * {"left": 0, "center": 0.5, "right": 1}[note.align]
        bottom = y - _TEXT_HEIGHT * {"bottom": 0, "center": 0.5, "top": 1}[note.valign]
        self.take(left, bottom, left + width + _TEXT_GAP, bottom + _TEXT_HEIGHT, _TEXT)

    def best_note(self, text: str, width: float, anchors: Sequence[XY], reluctance: Floats) -> Note:
        """The cheapest place around any of the anchors, which is then taken."""
        starts = np.array([self.place_of(anchor) for anchor in anchors])
        from_x, from_y = starts[:, :1], starts[:, 1:]
        x, y = from_x + _DX, from_y + _DY
        left = np.where(_DX > 0, x, x - width - _TEXT_GAP)
        right, bottom, top = left + width + _TEXT_GAP, y - _TEXT_HEIGHT / 2, y + _TEXT_HEIGHT / 2
        overhang = sum(np.maximum(0, beyond) for beyond in (-left, right - self.width, -bottom, top - self.height))

        sums = np.zeros(np.add(self.taken.shape, 1))
        self.taken.cumsum(0).cumsum(1, out=sums[1:, 1:])
        (first, low), (last, high) = self._cells(left, bottom), self._cells(right, top)
        covered = sums[last + 1, high + 1] - sums[first, high + 1] - sums[last + 1, low] + sums[first, low]
        leaders = self._cells(
            *(start[..., None] + step[:, None] * _ALONG_LEADER for start, step in ((from_x, _DX), (from_y, _DY)))
        )
        clear_of_anchor = _REACH[:, None] * _ALONG_LEADER > 1
        crossed = (self.taken[leaders] * clear_of_anchor).sum(axis=2) * _REACH / len(_ALONG_LEADER)
        costs = 4 * covered + 4 * crossed + 1000 * overhang + 1.5 * _REACH + reluctance[:, None]

        best = np.unravel_index(costs.argmin(), costs.shape)
        self.take(left[best], bottom[best], right[best], top[best], _TEXT)
        on_leader = (leaders[0][best], leaders[1][best])
        self.taken[on_leader] = np.maximum(self.taken[on_leader], _POINT)
        at = (value_at(self.spec.x, float(x[best]) / self.width), value_at(self.spec.y, float(y[best]) / self.height))
        return Note(text, at, "left" if _DX[best[1]] > 0 else "right", points_to=anchors[best[0]])

    def _cells(self, x: Floats, y: Floats) -> tuple[np.ndarray, np.ndarray]:
        columns, rows = self.taken.shape
        return (x * _CELLS_PER_EM).astype(int).clip(0, columns - 1), (y * _CELLS_PER_EM).astype(int).clip(0, rows - 1)


def placed_labels(
    spec: ChartSpec, fixed: Sequence[Note], size: XY, width_of: Callable[[str], float] = lambda text: 0.56 * len(text)
) -> list[Note]:
    """The callout and the curves' names, on a plot of this size that already holds the `fixed` notes. In ems."""
    drawn = [one for one in spec.series if one.marks]
    if not (spec.callout or any(one.tag for one in drawn)):
        return []
    sheet = _drawn(spec, *size)
    for note in fixed:
        sheet.take_note(note, width_of(note.text))
    notes = []
    if callout := spec.callout:
        notes.append(sheet.best_note(callout.text, width_of(callout.text), [callout.at], np.zeros(1)))
    places = [np.array([sheet.place_of(mark[:2]) for mark in one.marks]) for one in drawn]
    for index, one in enumerate(drawn):
        if not one.tag:
            continue
        # A name belongs at a point that no other curve shares, and best of all at its ring.
        others = np.concatenate([[(-1e3, -1e3)], *places[:index], *places[index + 1 :]])
        nearest = np.linalg.norm(places[index][:, None] - others, axis=2).min(axis=1)
        peak = max(mark.y for mark in one.marks)
        reluctance = 14 * np.maximum(0, 1.5 - nearest) + [0 if m.ringed else 4 if m.y == peak else 7 for m in one.marks]
        reluctance += [100 * (callout is not None and callout.at == mark[:2]) for mark in one.marks]
        if one.number:
            reluctance += [0 if mark.ringed else 150 for mark in one.marks]
        chosen = np.argsort(reluctance, kind="stable")[:_MOST_ANCHORS]
        name = one.tag if len(one.tag) <= _LONGEST_NAME else one.tag[: _LONGEST_NAME - 1] + "…"
        anchors = [(one.marks[at].x, one.marks[at].y) for at in chosen]
        note = sheet.best_note(name, 1.06 * width_of(name), anchors, reluctance[chosen])
        notes.append(note._replace(colour=one.style.colour))
    return notes


def _drawn(spec: ChartSpec, width: float, height: float) -> _Sheet:
    sheet = _Sheet(spec, width, height)
    for one in spec.series:
        for line in (one.line, *one.faded):
            for (x0, y0), (x1, y1) in pairwise(map(sheet.place_of, line)):
                sheet.take(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1), _LINE)
        for mark in one.marks:
            (x, y), radius = sheet.place_of(mark[:2]), 0.9 if mark.ringed else 0.4
            sheet.take(x - radius, y - radius, x + radius, y + radius, _POINT)
    for limit in spec.limits:
        if limit.axis == "x":
            x = share_of(spec.x, limit.value) * width
            sheet.take(x, 0, x, height, _LINE)
    return sheet
