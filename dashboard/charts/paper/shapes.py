"""A chart spec placed on a surface, as plain shapes. The origin is at the top left."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from dashboard.analysis.ranking.frontier import XY
from dashboard.charts.axes import share_of
from dashboard.charts.labels import ON_SCREEN, placed_labels
from dashboard.charts.notes import limit_label
from dashboard.charts.spec import ChartSpec, LimitLine, Note, Series
from dashboard.charts.style import FADED_OPACITY, FADED_WIDTH, GREY, LineStyle, Marker, Style, faded_colour

Align = Literal["left", "center", "right"]
SHARE_BEFORE_ANCHOR: dict[Align, float] = {"left": 0, "center": 0.5, "right": 1}


class Stroke(NamedTuple):
    points: Sequence[XY]
    colour: str
    width: float
    dashes: Sequence[float] = ()
    opacity: float = 1


class Polygon(NamedTuple):
    points: Sequence[XY]
    fill: str | None
    edge: str | None = None
    width: float = 0
    opacity: float = 1


class Dots(NamedTuple):
    centres: Sequence[XY]
    radius: float
    fill: str | None
    edge: str | None = None
    width: float = 0
    opacity: float = 1


class Text(NamedTuple):
    """One line. `at` is on its baseline."""

    text: str
    at: XY
    size: float
    colour: str
    align: Align = "left"
    bold: bool = False
    upwards: bool = False


Shape = Stroke | Polygon | Dots | Text


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: Sequence[Shape]
    description: str = ""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def corners(self) -> list[XY]:
        return [(self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)]


class Pen(NamedTuple):
    size: float  # of text; every other measure follows it
    ink: str
    paper: str | None  # fills hollow markers
    width_of: Callable[[str], float] = lambda text: 0  # where the font is not known, everything fits

    @property
    def unit(self) -> float:
        """What one pixel of the page's chart comes to here."""
        return self.size / 12

    def shortened(self, text: str, room: float) -> str:
        attempts = (text, *(f"{text[:length]}…" for length in range(len(text) - 1, 0, -1)))
        return next((attempt for attempt in attempts if self.width_of(attempt) <= room), "")

    def extent(self, text: Text) -> Box:
        (x, y), width = text.at, self.width_of(text.text)
        left = x - width * SHARE_BEFORE_ANCHOR[text.align]
        return Box(left, y - 0.85 * self.size, left + width, y + 0.25 * self.size)


def _around(count: int, *radii: float, turn: float = 0) -> list[XY]:
    angles = (math.radians(turn + 360 * step / count) for step in range(count))
    return [(r * math.sin(a), -r * math.cos(a)) for a, r in zip(angles, radii * count, strict=False)]


def _plus(turn: float) -> list[XY]:
    arm = [(-0.4, -1.2), (0.4, -1.2), (0.4, -0.4)]
    angles = [math.radians(turn + 90 * quarter) for quarter in range(4)]
    return [(x * math.cos(a) - y * math.sin(a), x * math.sin(a) + y * math.cos(a)) for a in angles for x, y in arm]


_OUTLINES: dict[Marker, list[XY]] = {
    "square": _around(4, 1.3, turn=45),
    "diamond": _around(4, 1.3),
    "triangle-up": _around(3, 1.3),
    "triangle-down": _around(3, 1.3, turn=180),
    "triangle-right": _around(3, 1.3, turn=90),
    "pentagon": _around(5, 1.1),
    "hexagon": _around(6, 1.1),
    "star": _around(10, 1.7, 0.7),
    "cross": _plus(0),
    "x": _plus(45),
}
_DASHES: dict[LineStyle, tuple[float, ...]] = {
    "solid": (),
    "dot": (2.5, 3),
    "dash": (8, 5),
    "dashdot": (9, 3, 2.5, 3),
    "longdash": (15, 6),
}
_SHADE = "#808691"
_NARROWEST_WITH_NAMES = 30  # ems; the style sheet hides them on the same phones


def marker(at: XY, style: Style, pen: Pen, *, filled: bool = True) -> Shape:
    radius, fill, width = 4.5 * pen.unit, style.colour if filled else pen.paper, 1.5 * pen.unit
    if style.marker not in _OUTLINES:
        return Dots([at], radius, fill, style.colour, width)
    outline = [(at[0] + x * radius, at[1] + y * radius) for x, y in _OUTLINES[style.marker]]
    return Polygon(outline, fill, style.colour, width)


def ring(at: XY, colour: str, pen: Pen) -> Shape:
    return Dots([at], 11 * pen.unit, None, colour, 1.8 * pen.unit)


def line(points: Sequence[XY], colour: str, kind: LineStyle, pen: Pen, width: float = 2) -> Stroke:
    return Stroke(points, colour, width * pen.unit, [length * pen.unit for length in _DASHES[kind]])


def faded_line(points: Sequence[XY], style: Style, pen: Pen) -> Stroke:
    return line(points, style.colour, style.line, pen, FADED_WIDTH)._replace(opacity=FADED_OPACITY)


def shade(box: Box) -> Shape:
    return Polygon(box.corners, _SHADE, opacity=0.13)


class Plot(NamedTuple):
    """A spec in the box that its axes span. Ticks and axis titles lie outside the box."""

    spec: ChartSpec
    box: Box
    pen: Pen

    def at(self, x: float, y: float) -> XY:
        left, top, right, bottom = self.box
        return left + share_of(self.spec.x, x) * (right - left), bottom - share_of(self.spec.y, y) * (bottom - top)

    def shapes(self, y_title_at: float) -> Iterator[Shape]:
        spec, pen = self.spec, self.pen
        yield from self._axes(y_title_at)
        yield from self._areas()
        for limit in spec.limits:
            yield from self._limit(limit)
        if spec.others:
            yield Dots([self.at(*pair) for pair in spec.others], 2 * pen.unit, GREY, opacity=0.45)
        for one in spec.series:
            yield from (faded_line([self.at(*pair) for pair in part], one.style, pen) for part in one.faded)
        for one in spec.series:
            if one.line:
                yield line([self.at(*pair) for pair in one.line], one.style.colour, one.style.line, pen)
        for guide in spec.guides:
            (x, y), arm = self.at(*guide.end), 4.5 * pen.unit
            yield line([self.at(*guide.start), (x, y)], guide.colour, "dot", pen, 1.5)
            for rise in (arm, -arm) if guide.hover else ():
                yield line([(x - arm, y - rise), (x + arm, y + rise)], guide.colour, "solid", pen)
        # On paper there is room above the plot, clear of the curves' peaks.
        notes = [note for limit in spec.limits for note in limit_label(spec, limit, above_plot=bool(pen.paper))]
        notes += spec.notes
        labels = self._labels(notes)
        for note in labels:
            if note.points_to:
                yield line([self.at(*note.at), self.at(*note.points_to)], note.colour or pen.ink, "solid", pen, 0.6)
        texts = [*self._unstacked(list(map(self._note, notes))), *map(self._note, labels)]
        # A note's backing quietens the lines behind it, but never hides a point.
        yield from (Polygon(pen.extent(text).corners, pen.paper, opacity=0.8) for text in texts if pen.paper)
        for one in spec.series:
            yield from self._marks(one)
        yield from texts

    def _labels(self, fixed: list[Note]) -> list[Note]:
        spec, box, pen = self
        if not pen.paper:
            narrow = box.right - box.left < _NARROWEST_WITH_NAMES * pen.size
            return [note for note in placed_labels(spec, fixed, ON_SCREEN) if not (narrow and note.colour)]
        size = ((box.right - box.left) / pen.size, (box.bottom - box.top) / pen.size)
        return placed_labels(spec, fixed, size, lambda text: pen.width_of(text) / pen.size + 0.4)

    def _axes(self, y_title_at: float) -> Iterator[Shape]:
        spec, (left, top, right, bottom), pen = self
        for value, text in spec.x.ticks:
            x = self.at(value, spec.y.high)[0]
            yield Stroke([(x, top), (x, bottom)], _SHADE, pen.unit, opacity=0.16)
            yield Text(text, (x, bottom + 1.5 * pen.size), pen.size, pen.ink, "center")
        for value, text in spec.y.ticks:
            y = self.at(spec.x.high, value)[1]
            yield Stroke([(left, y), (right, y)], _SHADE, pen.unit, opacity=0.16)
            yield Text(text, (left - 0.55 * pen.size, y + 0.35 * pen.size), pen.size, pen.ink, "right")
        yield Stroke([(left, top), (left, bottom), (right, bottom)], _SHADE, pen.unit)
        yield Text(spec.x.title, ((left + right) / 2, bottom + 3.3 * pen.size), pen.size, pen.ink, "center")
        # A title longer than its axis goes on two lines, the unit on the second.
        name, bracket, unit = spec.y.title.partition(" (")
        fits = pen.width_of(spec.y.title) <= bottom - top
        for row, text in enumerate([spec.y.title] if fits or not bracket else [name, f"({unit}"]):
            at = (y_title_at + 1.2 * row * pen.size, (top + bottom) / 2)
            yield Text(text, at, pen.size, pen.ink, "center", upwards=True)

    def _areas(self) -> Iterator[Shape]:
        styles, room = {one.key: one.style for one in self.spec.series}, 18 * self.pen.unit
        for area in self.spec.areas:
            box = Box(*self.at(area.left, area.top), *self.at(area.right, area.bottom))
            style = styles.get(area.series)
            yield Polygon(box.corners, style.colour if style else GREY, opacity=0.5)
            # On paper the marker tells areas apart where colour cannot.
            fits = min(box.right - box.left, box.bottom - box.top) > room
            if style and self.pen.paper and fits and len(styles) > 1:
                yield marker((box.left + room / 2, box.top + room / 2), style, self.pen)

    def _limit(self, limit: LimitLine) -> Iterator[Shape]:
        box, below = self.box, limit.fails == "below"
        axis = getattr(self.spec, limit.axis)
        in_view = min(max(limit.value, axis.low), axis.high)
        if limit.axis == "x":
            x = self.at(in_view, self.spec.y.high)[0]
            failing, ends = box._replace(**{"right" if below else "left": x}), [(x, box.top), (x, box.bottom)]
        else:
            y = self.at(self.spec.x.high, in_view)[1]
            failing, ends = box._replace(**{"top" if below else "bottom": y}), [(box.left, y), (box.right, y)]
        yield shade(failing)
        if in_view == limit.value:
            yield line(ends, self.pen.ink, "dash", self.pen, 1.2)

    def _marks(self, series: Series) -> Iterator[Shape]:
        for mark in series.marks:
            at = self.at(mark.x, mark.y)
            style = series.style._replace(colour=faded_colour(series.style.colour)) if mark.faded else series.style
            yield marker(at, style, self.pen, filled=mark.filled)
            if mark.ringed:
                yield ring(at, series.style.colour, self.pen)

    def _note(self, note: Note) -> Text:
        (x, y), pen, gap = self.at(*note.at), self.pen, 4 * self.pen.unit
        before, after = x - self.box.left, self.box.right - x
        shift, room = {"left": (gap, after), "right": (-gap, before), "center": (0, 2 * min(before, after))}[note.align]
        drop = {"top": gap + 0.8 * pen.size, "center": 0.35 * pen.size, "bottom": -gap - 0.15 * pen.size}[note.valign]
        text, bold = pen.shortened(note.text, room - gap), bool(note.points_to)
        return Text(text, (x + shift, y + drop), pen.size, note.colour or pen.ink, note.align, bold)

    def _unstacked(self, texts: list[Text]) -> Iterator[Text]:
        """A spec spaces its notes for the screen. In a lower plot, those in one column need moving apart."""
        step = 1.1 * self.pen.size
        for x in dict.fromkeys(text.at[0] for text in texts):
            column, above = sorted((text for text in texts if text.at[0] == x), key=lambda text: text.at[1]), -math.inf
            for index, text in enumerate(column):
                above = max(above + step, min(text.at[1], self.box.bottom - step * (len(column) - 1 - index)))
                yield text._replace(at=(x, above))
