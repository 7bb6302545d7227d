"""Slides of text, tables and charts. A slide does not reflow, so all text is measured first. In points."""

import datetime
import io
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import pptx
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.util import Pt

from dashboard.charts.paper.fonts import Typeface
from dashboard.exports.document.blocks import Paragraph, Row, Table
from dashboard.results.text import counted

INK, MUTED, RULE, _CAUTION = "16191E", "4D5561", "C9CED6", "8A5200"
SANS, _SERIF = "Arial", "Georgia"
_DRAWING = 'xmlns="http://schemas.openxmlformats.org/drawingml/2006/main"'
_NO_TABLE_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
_LEADING, _GAP, _INDENT, _PADDING = 1.2, 0.65, 18, 5
_MOST_TABLE_SLIDES, _LARGE, _BETWEEN_TABLES = 8, 16, 28


class Frame(NamedTuple):
    left: float
    top: float
    width: float
    height: float


Drawer = Callable[[Any, Frame], None]  # adds a chart to a slide's shapes

_SIZE = (960, 540)
_ABOVE, _TITLE, _BODY = Frame(48, 18, 864, 26), Frame(48, 44, 864, 62), Frame(48, 118, 864, 378)
_FOOTER, _NUMBER = Frame(48, 508, 810, 16), Frame(862, 508, 50, 16)


class Slides:
    def __init__(self, title: str, author: str, footer: str) -> None:
        self._file: Any = pptx.Presentation()
        self._file.slide_width, self._file.slide_height = map(Pt, _SIZE)
        self._face, self._footer = Typeface([]), footer
        about = self._file.core_properties
        about.title, about.author, about.last_modified_by, about.comments = title, author, "", ""
        about.created = about.modified = datetime.datetime.now(datetime.UTC)
        layouts = self._file.slide_layouts
        self._with_text, self._title_only = map(layouts.get_by_name, ("Title and Content", "Title Only"))
        for layout in [one for one in layouts if one not in (self._with_text, self._title_only)]:
            layouts.remove(layout)
        # The blank presentation's master is for 4:3. Slides that the reader adds inherit these places.
        places = (_TITLE, _BODY, _ABOVE, _FOOTER, _NUMBER)
        for shape, box in zip(self._file.slide_master.placeholders, places, strict=True):
            _place(shape, box)

    def content(self) -> bytes:
        out = io.BytesIO()
        self._file.save(out)
        return out.getvalue()

    def beside(
        self, title: str, texts: Sequence[Paragraph], chart: Drawer | None, *, text_share: float, above: str = ""
    ) -> None:
        """Text on the left, as large as will fit, and a chart on the right."""
        slide = self._slide(title, self._with_text if texts else self._title_only)
        if above:
            size = next((size for size in (12, 10) if self._height(above, size, _ABOVE.width) <= _ABOVE.height), 8)
            _write(_text_box(slide, _ABOVE).paragraphs[0], above, size, MUTED)
        box = _BODY._replace(width=_BODY.width * text_share) if chart else _BODY
        if texts:
            fitting = (size for size in range(18, 7, -1) if sum(self._heights(texts, size, box.width)) <= box.height)
            self._body(slide, box, texts, next(fitting, 7), bullets=False)
        if chart:
            taken = box.width + 24 if texts else 0
            chart(slide.shapes, _BODY._replace(left=_BODY.left + taken, width=_BODY.width - taken))

    def points(self, title: str, texts: Sequence[Paragraph], *, size: float = 16, most: int | None = None) -> None:
        """A list, on as many slides as it takes, up to `most`."""
        heights = self._heights(texts, size, _BODY.width - _INDENT)
        for slide, page in self._pages(title, self._with_text, heights, _BODY.height, most, "point"):
            self._body(slide, _BODY, texts[page], size, bullets=texts[0].kind != "note")

    def table(self, title: str, table: Table) -> None:
        size = _LARGE if len(table.rows) <= 4 else 12
        heading, *rows = self._lines(table, size)
        room = _BODY.height - sum(heading)
        for slide, page in self._pages(title, self._title_only, list(map(sum, rows)), room, _MOST_TABLE_SLIDES, "row"):
            self._grid(slide, table._replace(rows=table.rows[page]), size, _BODY.top)

    def together(self, title: str, upper: Table, lower: Table) -> bool:
        """Two tables on one slide, if they fit it."""
        first, second = (sum(map(sum, self._lines(table, _LARGE))) for table in (upper, lower))
        if fits := first + _BETWEEN_TABLES + second <= _BODY.height:
            slide = self._slide(title, self._title_only)
            self._grid(slide, upper, _LARGE, _BODY.top)
            self._grid(slide, lower, _LARGE, _BODY.top + first + _BETWEEN_TABLES)
        return fits

    def _lines(self, table: Table, size: float) -> list[list[float]]:
        """The heights of the heading, then of each row."""
        widths = table.column_widths(_BODY.width)
        rows = (self._row_heights(row, widths, size) for row in table.rows)
        return [self._row_heights(Row(table.header), widths, 12), *rows]

    def _grid(self, slide: Any, table: Table, size: float, top: float) -> None:
        heights = [height for some in self._lines(table, size) for height in some]
        frame = slide.shapes.add_table(len(heights), len(table.header), *map(Pt, _BODY._replace(top=top)))
        frame.element.xpath(".//a:tableStyleId")[0].text = _NO_TABLE_STYLE
        grid = frame.table
        grid.horz_banding = False
        for column, width in zip(grid.columns, table.column_widths(_BODY.width), strict=True):
            column.width = Pt(width)
        for line, height in zip(grid.rows, heights, strict=True):
            line.height = Pt(height)
        _fill(grid, table, size)

    def _pages(
        self, title: str, layout: Any, heights: Sequence[float], room: float, most: int | None, noun: str
    ) -> list[tuple[Any, slice]]:
        starts: list[int] = []
        used = room
        for index, height in enumerate(heights):
            if used + height > room:
                starts, used = [*starts, index], 0
            used += height
        # A last slide with a single item takes one more from the slide before.
        if len(starts) > 1 and starts[-2] + 2 < starts[-1] == len(heights) - 1 and sum(heights[-2:]) <= room:
            starts[-1] -= 1
        pages = [slice(*ends) for ends in zip(starts, [*starts[1:], len(heights)], strict=False)][:most]
        numbers = [f" ({number} of {len(pages)})" * (len(pages) > 1) for number in range(1, len(pages) + 1)]
        if pages and (rest := len(heights) - pages[-1].stop):
            numbers[-1] += f": the memo has {counted(rest, f'more {noun}')}"
        return [(self._slide(title + number, layout), page) for number, page in zip(numbers, pages, strict=True)]

    def _slide(self, title: str, layout: Any) -> Any:
        slide = self._file.slides.add_slide(layout)
        # Georgia is wider than the font that is measured.
        fitting = (
            size for size in (30, 24, 20) if self._height(title, size, _TITLE.width / 1.15, True) <= _TITLE.height
        )
        frame = _plain(slide.shapes.title.text_frame, MSO_ANCHOR.MIDDLE)
        _write(frame.paragraphs[0], title, next(fitting, 16), bold=True).name = _SERIF
        _write(_text_box(slide, _FOOTER).paragraphs[0], self._footer, 9, MUTED)
        number = _text_box(slide, _NUMBER)
        _write(number.paragraphs[0], str(len(self._file.slides)), 9, MUTED, right=True)
        return slide

    def _body(self, slide: Any, box: Frame, texts: Sequence[Paragraph], size: float, *, bullets: bool) -> None:
        shape = slide.placeholders[1]
        _place(shape, box)
        frame = _plain(shape.text_frame)
        for index, text in enumerate(texts):
            paragraph = frame.add_paragraph() if index else frame.paragraphs[0]
            colour = {"caution": _CAUTION, "note": MUTED}.get(text.kind, INK)
            if text.lead:
                _write(paragraph, f"{text.lead} ", size, colour, bold=True)
            _write(paragraph, text.text, min(size, 11) if text.kind == "note" else size, colour)
            paragraph.space_before, paragraph.space_after = Pt(0), Pt(_GAP * size)
        for look in shape.element.xpath(".//a:pPr"):
            look.attrib.update({"marL": str(Pt(_INDENT * bullets)), "indent": str(-Pt(_INDENT * bullets))})
            look.extend([] if bullets else [parse_xml(f"<buNone {_DRAWING}/>")])

    def _height(self, text: str, size: float, width: float, bold: bool = False) -> float:
        return _LEADING * size * len(self._face.wrap(text, size, 0.97 * width, bold))

    def _heights(self, texts: Sequence[Paragraph], size: float, width: float) -> list[float]:
        return [self._height(f"{one.lead} {one.text}", size, width) + _GAP * size for one in texts]

    def _row_heights(self, row: Row, widths: Sequence[float], size: float) -> list[float]:
        """Of its cells, and of its note if it has one."""
        cells = zip(row.cells, widths, strict=True)
        tallest = max(self._height(cell, size, width - 2 * _PADDING, True) for cell, width in cells)
        if not row.note:
            return [tallest + 2 * _PADDING]
        note = self._height(row.note, _note_size(size), sum(widths) - 2 * _PADDING)
        return [tallest + _PADDING + 1, note + _PADDING + 1]


def rgb(colour: str) -> RGBColor:
    return RGBColor(*bytes.fromhex(colour.removeprefix("#")))  # type: ignore[no-untyped-call]


def _note_size(size: float) -> float:
    return round(0.82 * size)


def _fill(grid: Any, table: Table, size: float) -> None:
    lines = iter(grid.rows)
    for column, (cell, text) in enumerate(zip(next(lines).cells, table.header, strict=True)):
        _write(_cell(cell, INK), text, 12, MUTED, right=column in table.figures)
    for row in table.rows:
        for column, (cell, text) in enumerate(zip(next(lines).cells, row.cells, strict=True)):
            paragraph = _cell(cell, None if row.note else RULE)
            _write(paragraph, text, size, bold=column == table.naming, right=column in table.figures)
        if row.note:
            first, *others = next(lines).cells
            first.merge(others[-1])
            for cell in others:
                _cell(cell, RULE, top=1).font.size = Pt(_note_size(size))
            _write(_cell(first, RULE, top=1), row.note, _note_size(size), MUTED)


def _cell(cell: Any, rule: str | None, top: float = _PADDING) -> Any:
    """Its paragraph. A cell without a rule under it has a note there."""
    cell.margin_left = cell.margin_right = Pt(_PADDING)
    cell.margin_top, cell.margin_bottom = Pt(top), Pt(_PADDING if rule else 1)
    if rule:
        # python-pptx has no call for a border.
        border = f'<lnB {_DRAWING} w="{Pt(0.75)}"><solidFill><srgbClr val="{rule}"/></solidFill></lnB>'
        cell._tc.get_or_add_tcPr().append(parse_xml(border))
    return cell.text_frame.paragraphs[0]


def _place(shape: Any, box: Frame) -> None:
    shape.left, shape.top, shape.width, shape.height = map(Pt, box)


def _text_box(slide: Any, box: Frame) -> Any:
    return _plain(slide.shapes.add_textbox(*map(Pt, box)).text_frame, MSO_ANCHOR.BOTTOM)


def _plain(frame: Any, anchor: MSO_ANCHOR = MSO_ANCHOR.TOP) -> Any:
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    frame.word_wrap, frame.auto_size, frame.vertical_anchor = True, MSO_AUTO_SIZE.NONE, anchor
    return frame


def _write(
    paragraph: Any, text: str, size: float, colour: str = INK, *, bold: bool = False, right: bool = False
) -> Any:
    """Returns the new run's font."""
    paragraph.alignment = PP_ALIGN.RIGHT if right else PP_ALIGN.LEFT
    run = paragraph.add_run()
    run.text, font = text, run.font
    font.name, font.size, font.bold, font.color.rgb = SANS, Pt(size), bold, rgb(colour)
    return font
