"""A chart laid out for paper: alone, with title, legend and footnote, or as a figure in a document. In points."""

from collections.abc import Iterator, Sequence
from typing import Literal

from dashboard.charts.paper.fonts import Typeface
from dashboard.charts.paper.shapes import (
    Box,
    Dots,
    Drawing,
    Pen,
    Plot,
    Polygon,
    Shape,
    Text,
    faded_line,
    line,
    marker,
    ring,
    shade,
)
from dashboard.charts.spec import Caption, ChartSpec, Series
from dashboard.charts.style import GREY, Style
from dashboard.results.text import counted

INK, MUTED, PAPER = "#16191e", "#4d5561", "#ffffff"
PAGE_WIDTH = 504
SLIDE = (960, 540)
_SLIDE_FITS = ((1, 270), (0.9, 370), (0.8, 370), (0.72, 370), (0.72, 450))  # type scale and legend width
_LEADING = 1.3
_SWATCH = 3.4  # in ems
_SPARE = 0.985  # of a line is used, to allow for a viewer's slightly wider substitute font


class _Flow:
    """Shapes written from top to bottom."""

    def __init__(self, face: Typeface, left: float, right: float, top: float) -> None:
        self.face, self.left, self.right, self.y = face, left, right, top
        self.shapes: list[Shape] = []

    def write(self, text: str, size: float, colour: str = MUTED, *, bold: bool = False, indent: float = 0) -> None:
        for row in self.face.wrap(text, size, _SPARE * (self.right - self.left - indent), bold) if text else ():
            self.shapes.append(Text(row, (self.left + indent, self.y + size), size, colour, bold=bold))
            self.y += size * _LEADING

    def pen(self, size: float) -> Pen:
        return Pen(size, MUTED, PAPER, lambda text: self.face.width(text, size))

    def plot(self, spec: ChartSpec, height: float, size: float) -> None:
        """`height` includes the axis below."""
        top, bottom = self.y + 1.5 * size, self.y + height - 3.9 * size
        title_lines = 1 if self.face.width(spec.y.title, size) <= bottom - top else 2
        ticks = max((self.face.width(text, size) for _, text in spec.y.ticks), default=0)
        last_tick = self.face.width(spec.x.ticks[-1][1], size) / 2 if spec.x.ticks else 0
        box = Box(self.left + (1.2 * title_lines + 1.2) * size + ticks, top, self.right - max(size, last_tick), bottom)
        self.shapes += Plot(spec, box, self.pen(size)).shapes(y_title_at=self.left + size)
        self.y += height

    def key(self, spec: ChartSpec, size: float) -> None:
        x, pen = self.left, self.pen(size)
        entries = list(_key(spec))
        for kind, text in entries:
            width = 2.3 * size + self.face.width(text, size)
            if x + width > self.right and x > self.left:
                x, self.y = self.left, self.y + 1.9 * size
            self.shapes += _key_sign(kind, x + 0.9 * size, self.y + 0.95 * size, pen)
            self.shapes.append(Text(text, (x + 2.3 * size, self.y + 1.3 * size), size, MUTED))
            x += width + 1.2 * size
        self.y += 2.3 * size if entries else 0
        self.write(" ".join(spec.remarks), size)

    def legend(self, spec: ChartSpec, caption: Caption, size: float, columns: int) -> None:
        for heading in dict.fromkeys(["", *caption.apart.values()]):
            group = [one for one in spec.series if caption.apart.get(one.key, "") == heading]
            if heading and group:
                self.y += 0.3 * size
                self.write(heading, size, bold=True)
                self.y += 0.3 * size
            step = (self.right - self.left + size) / columns
            for start in range(0, len(group), columns):
                cells = []
                for place, one in enumerate(group[start : start + columns]):
                    left = self.left + place * step
                    cells.append(_Flow(self.face, left, left + step - size, self.y))
                    cells[-1].entry(spec, one, caption.details.get(one.key), size)
                self.shapes += (shape for cell in cells for shape in cell.shapes)
                self.y = max(cell.y for cell in cells) + 0.4 * size

    def entry(self, spec: ChartSpec, series: Series, detail: str | None, size: float) -> None:
        pen, style, y, end = self.pen(size), series.style, self.y + 0.65 * size, self.left + (_SWATCH - 0.5) * size
        if any(area.series == series.key for area in spec.areas):
            patch = Box(self.left, y - 0.6 * size, end, y + 0.6 * size)
            self.shapes.append(Polygon(patch.corners, style.colour, opacity=0.5))
        if series.line or series.faded:
            self.shapes.append(line([(self.left, y), (end, y)], style.colour, style.line, pen))
        self.shapes.append(marker(((self.left + end) / 2, y), style, pen))
        indent, label = _SWATCH * size, series.legend_label
        if detail is None:
            standing = f" ({series.standing})" if series.standing else ""
            self.write(label + standing, size, INK, indent=indent)
        else:
            self.write(label, size, INK, bold=True, indent=indent)
            parts = [part for part in (series.standing, detail) if part]
            joined = " · ".join(parts)
            fits = len(self.face.wrap(joined, 0.92 * size, _SPARE * (self.right - self.left - indent))) == 1
            for part in [joined] if fits or self.face.width(series.label, size) > 20 * size else parts:
                self.write(part, 0.92 * size, indent=indent)

    def heading(self, caption: Caption, size: float) -> None:
        self.write(caption.title, size, INK, bold=True)
        self.y += 0.15 * size
        self.write(caption.subtitle, 0.66 * size)
        self.y += 0.5 * size

    def footnote(self, caption: Caption, size: float) -> None:
        if caption.footnote:
            self.shapes.append(line([(self.left, self.y), (self.right, self.y)], GREY, "solid", self.pen(4)))
            self.y += 0.6 * size
        for paragraph in caption.footnote:
            self.write(paragraph, size)
            self.y += 0.2 * size


def poster(spec: ChartSpec, caption: Caption, face: Typeface, size: Literal["page", "slide"] = "page") -> Drawing:
    """A page's width and as tall as its text needs; or a 16:9 slide, which grows only if small type will not fit."""
    if size == "slide":
        for scale, legend_width in _SLIDE_FITS:
            slide = _slide(spec, caption, face, scale, legend_width)
            if slide.height == SLIDE[1]:
                break
        return slide
    page = _Flow(face, 16, PAGE_WIDTH - 16, 14)
    page.heading(caption, 13.5)
    page.plot(spec, 280, 8.5)
    page.key(spec, 8)
    page.y += 4
    page.legend(spec, caption, 8.5, columns=2 if len(spec.series) > 3 else 1)
    page.y += 5
    page.footnote(caption, 7)
    return _on_paper(PAGE_WIDTH, page.y + 12, page.shapes, caption.title)


def document_figure(spec: ChartSpec, face: Typeface, width: float, height: float, *, legend: bool = True) -> Drawing:
    """For a document, which has the title and the footnote as text of its own."""
    column = _Flow(face, 1, width - 1, 0)
    column.plot(spec, height, 7.5)
    if legend:
        column.key(spec, 7.5)
        column.legend(spec, Caption(""), 7.5, columns=2 if len(spec.series) > 1 else 1)
    else:
        column.write(" ".join(spec.remarks), 7.5)
    return _on_paper(width, column.y + 1, column.shapes, spec.title)


def _slide(spec: ChartSpec, caption: Caption, face: Typeface, scale: float, legend_width: float) -> Drawing:
    left, right = 32, SLIDE[0] - 32
    split = right - legend_width if spec.series else right
    top = _Flow(face, left, right, 22)
    top.heading(caption, 20 * max(scale, 0.85))
    legend = _Flow(face, split + 16, right, top.y + 6)
    legend.legend(spec, caption, 11.5 * scale, columns=1)
    small_print = max(8.5 * scale, 6.5)
    trial = _Flow(face, left, split, 0)
    trial.key(spec, 10.5 * scale)
    key_height, trial.right = trial.y, right
    trial.footnote(caption, small_print)
    foot_height = trial.y - key_height + 16
    rule = max(SLIDE[1] - foot_height, legend.y + 4, top.y + 250 + key_height)
    chart = _Flow(face, left, split, top.y)
    chart.plot(spec, rule - top.y - key_height - 4, 12 * max(scale, 0.85))
    chart.key(spec, 10.5 * scale)
    foot = _Flow(face, left, right, rule)
    foot.footnote(caption, small_print)
    shapes = [*top.shapes, *chart.shapes, *legend.shapes, *foot.shapes]
    return _on_paper(SLIDE[0], rule + foot_height, shapes, caption.title)


def _on_paper(width: float, height: float, shapes: Sequence[Shape], description: str) -> Drawing:
    height = round(height)
    return Drawing(width, height, [Polygon(Box(0, 0, width, height).corners, PAPER), *shapes], description)


def _key(spec: ChartSpec) -> Iterator[tuple[str, str]]:
    marks = [mark for one in spec.series for mark in one.marks]
    if any(mark.ringed for mark in marks):
        yield "ring", "the reading"
    if not all(mark.filled for mark in marks):
        if any(mark.filled for mark in marks):
            yield "filled", spec.fills[0]
        yield "hollow", spec.fills[1]
    if any(mark.faded for mark in marks):
        yield "faded", spec.faded_means
    if spec.limits:
        yield "shade", "outside the limit"
    if spec.others:
        yield "grey", counted(spec.other_count, "other curve")


def _key_sign(kind: str, x: float, y: float, pen: Pen) -> list[Shape]:
    if kind == "shade":
        half = 0.6 * pen.size
        return [shade(Box(x - half, y - half, x + half, y + half))]
    if kind == "faded":
        return [faded_line([(x - 0.9 * pen.size, y), (x + 0.9 * pen.size, y)], Style(MUTED, "circle"), pen)]
    if kind == "grey":
        return [Dots([(x, y)], 2.5 * pen.unit, GREY)]
    dot = marker((x, y), Style(MUTED, "circle"), pen, filled=kind != "hollow")
    return [dot, ring((x, y), MUTED, pen)] if kind == "ring" else [dot]
