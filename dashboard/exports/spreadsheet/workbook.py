"""The sheets as an Excel workbook, with charts that Excel draws from their cells."""

import io
import math
from collections.abc import Iterable
from typing import Any

import xlsxwriter

from dashboard.charts.style import style_of
from dashboard.exports.job import Job
from dashboard.exports.spreadsheet.cells import WHOLE, Cell, Column, Formula, Sheet, Styled
from dashboard.exports.spreadsheet.live.prices import CORRECT
from dashboard.exports.spreadsheet.plan_sheets import plan_sheets
from dashboard.exports.spreadsheet.response import RESPONSE, response_sheet
from dashboard.exports.spreadsheet.sheets import notes_sheet, points_sheet, requirement_sheet, shortlist_sheet
from dashboard.results.metrics import INTERACTIVITY

SHEETS = (requirement_sheet, shortlist_sheet, points_sheet, notes_sheet, response_sheet)
_REQUEST = (requirement_sheet, notes_sheet, response_sheet)
_FILTERED = ("Shortlist", "Points")
_HEADER = {"bold": True, "text_wrap": True, "valign": "top", "bg_color": "#16191e", "font_color": "#ffffff"}
_LINE_HEIGHT, _INDENT_WIDTH = 15, 3
_LEGIBLE_PAGE_WIDTH = 200  # characters
_SCALE_BESIDE_A_BREAK = 50  # percent
_DOUBTFUL = {"bold": True, "font_color": "#b3261e"}
_DOUBTS = {
    "at_load": ("unsure", "dropped"),
    "there": ("unsure", "dropped", "too small"),
    "now": ("over", "unknown"),
    "check": (CORRECT,),
}
_PAPER = {"a4": 9, "letter": 1}
_MARKERS = ("circle", "square", "triangle", "diamond")


def to_xlsx(job: Job) -> bytes:
    content = [build(job) for build in (_REQUEST if job.is_request else SHEETS)]
    content += plan_sheets(*job.plan_entries, job.shown.rates, job.portfolio) if job.sizing or job.portfolio else []
    return workbook_of(content, job.title, job.query.paper, job)


def workbook_of(content: Iterable[Sheet], title: str = "", paper: str = "a4", job: Job | None = None) -> bytes:
    """With the `job` that a report's sheets came from, it names the author and charts the points."""
    out, named = io.BytesIO(), {sheet.name: sheet for sheet in content}
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        book.set_properties({"title": title, "author": (job and job.query.prepared_by) or ""})
        for sheet in named.values():
            _write(book, sheet).set_paper(_PAPER[paper])
        if job and "Points" in named and (chart := _points_chart(book, job, named["Points"])):
            book.get_worksheet_by_name("Requirement").insert_chart(len(named["Requirement"].rows) + 2, 0, chart)
    return out.getvalue()


def _write(book: Any, sheet: Sheet) -> Any:
    page = book.add_worksheet(sheet.name)
    to_fill = sheet.name == RESPONSE
    looks = [book.add_format(_look(column, to_fill)) for column in sheet.columns]
    for place, column in enumerate(sheet.columns):
        page.set_column(place, place, column.width + _INDENT_WIDTH, None, {"hidden": column.hidden})
        page.write_string(0, place, column.header, book.add_format(_look(column, to_fill) | _HEADER))
        if (column.choices or column.prompt) and (to_fill or column.input) and sheet.rows:
            allowed = {"validate": "list", "source": list(column.choices)} if column.choices else {"validate": "any"}
            page.data_validation(1, place, len(sheet.rows), place, allowed | {"input_message": column.prompt})
    page.set_row(0, _LINE_HEIGHT * max(_lines(column.header, column.width - 1) for column in sheet.columns) + 3)
    wrapping = [(place, column.width) for place, column in enumerate(sheet.columns) if column.wraps]
    for number, row in enumerate(sheet.rows, 1):
        for place, cell in enumerate(row):
            if isinstance(cell, Styled):
                _write_cell(page, number, place, cell.cell, book.add_format(_own_look(sheet.columns[place], cell)))
            elif cell is not None or to_fill or sheet.columns[place].input:
                _write_cell(page, number, place, cell, looks[place])
        lines = max((_lines(row[place], width) for place, width in wrapping), default=1)
        if (lines := max(lines, 3) if isinstance(row[0], Styled) and row[0].is_headline else lines) > 1:
            page.set_row(number, _LINE_HEIGHT * lines)
    _mark_doubts(book, page, sheet)
    if sheet.hidden:
        page.hide()
    page.freeze_panes(1, sheet.frozen)
    page.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})  # round "1.0" is a name
    page.set_landscape()
    page.set_margins(left=0.4, right=0.4)
    page.repeat_rows(0)
    page.set_footer("&L&A&RPage &P of &N")
    printed = sheet.columns
    if sheet.name in _FILTERED:
        page.autofilter(0, 0, len(sheet.rows), len(sheet.columns) - 1)
        # Paper has room for the figures; the descriptions after them are for the screen.
        printed = sheet.columns[: sheet.place("organization")]
    elif sheet.printed:
        printed = sheet.columns[: sheet.place(sheet.printed)]
    if len(printed) < len(sheet.columns):
        page.print_area(0, 0, len(sheet.rows), len(printed) - 1)
    across = math.ceil(sum(column.width + _INDENT_WIDTH for column in printed) / _LEGIBLE_PAGE_WIDTH)
    if across > 1 and sheet.frozen:
        page.repeat_columns(0, sheet.frozen - 1)
    if sheet.page_break:
        # Fitting to pages would overrule the break.
        page.set_v_pagebreaks([sheet.place(sheet.page_break)])
        page.set_print_scale(_SCALE_BESIDE_A_BREAK)
    else:
        page.fit_to_pages(1 if sheet.printed else across, 1 if sheet.name == "Requirement" else 0)
    return page


def _mark_doubts(book: Any, page: Any, sheet: Sheet) -> None:
    for place, column in enumerate(sheet.columns):
        for word in _DOUBTS.get(column.key, ()) if sheet.rows else ():
            rule = {"type": "cell", "criteria": "==", "value": f'"{word}"', "format": book.add_format(_DOUBTFUL)}
            page.conditional_format(1, place, len(sheet.rows), place, rule)


def _own_look(column: Column, cell: Styled) -> dict[str, Any]:
    look = _look(column._replace(number=cell.number or column.number, input=cell.input), to_fill=False)
    look |= {"bold": True, "top": 1} if cell.is_total else {}
    return look | ({"bold": True, "font_size": 18} if cell.is_headline else {})


def _look(column: Column, to_fill: bool) -> dict[str, Any]:
    # The indent keeps text clear of a figure in the column before.
    look: dict[str, Any] = {"valign": "top", "text_wrap": column.wraps, "align": "left", "indent": 1}
    look |= {"num_format": column.number, "align": "right"} if column.number else {}
    look |= {"bg_color": "#fdf4e1"} if column.input else {}
    return look | ({"border": 1, "border_color": "#c9ced6"} if to_fill or column.input else {})


def _write_cell(page: Any, row: int, place: int, cell: Cell, look: Any) -> None:
    if cell is None:
        page.write_blank(row, place, None, look)
    elif isinstance(cell, Formula):
        page.write_formula(row, place, f"={cell.text}", look, "" if cell.value is None else cell.value)
    elif not isinstance(cell, str):
        page.write_number(row, place, cell, look)
    elif cell.startswith("<r>") and cell.endswith("</r>"):
        # XlsxWriter would take this for its own markup, but escapes it when it comes in pieces.
        page.write_rich_string(row, place, cell[0], cell[1], cell[2:], look)
    else:
        page.write_string(row, place, cell, look)


def _lines(cell: Cell, width: float) -> int:
    cell = cell.cell if isinstance(cell, Styled) else cell
    text = str((cell.value if isinstance(cell, Formula) else cell) or " ")
    return sum(math.ceil(len(line) / (0.95 * width)) for line in text.split("\n"))


def _points_chart(book: Any, job: Job, points: Sheet) -> Any:
    """Markers only: a line between them would suggest figures that nobody measured."""
    answer, first_rows, row = job.answer, {}, 1
    for reading in job.whole.readings:
        first_rows[reading.curve.id] = row
        row += len(reading.curve.points)
    drawn = [one.curve for one in job.listed if one.curve.fastest and any(one.values)]
    if not drawn:
        return None
    x, y = points.place("interactivity"), points.place("system_tps" if answer.ranking.is_throughput else "value")
    chart = book.add_chart({"type": "scatter"})
    for curve in drawn:
        first, colour = first_rows[curve.id], style_of(curve).colour
        last = first + len(curve.steps) - 1
        shape = _MARKERS[curve.place % len(_MARKERS)]
        marker = {"type": shape, "size": 7, "fill": {"color": colour}, "border": {"color": colour}}
        across, up = ([points.name, first, column, last, column] for column in (x, y))
        name = [points.name, first, points.place("label")]
        chart.add_series({"name": name, "categories": across, "values": up, "marker": marker})
    axis = {"num_format": WHOLE, "min": 0, "major_gridlines": {"visible": True, "line": {"color": "#e4e6ea"}}}
    chart.set_title({"name": f"Measured points: {job.benchmark}", "name_font": {"size": 12}})
    chart.set_x_axis(axis | {"name": INTERACTIVITY.title})
    number_format = WHOLE if answer.ranking.counts_tokens else "General"
    chart.set_y_axis(axis | {"name": answer.metric.title, "num_format": number_format})
    chart.set_legend({"position": "bottom"})
    chart.set_size({"width": 1000, "height": 440 + 12 * len(drawn)})
    return chart
