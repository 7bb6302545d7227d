"""The request's workbook: instructions, then a form for each lot whose cells refuse what cannot be meant."""

import datetime
import io
import math
from typing import Any

import xlsxwriter

from dashboard.analysis.plan.bids.checks import POINTS_OF_A_RESULT
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.analysis.plan.bids.stored import BID_FIELDS, POINT_FIELDS
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.rates import BILLINGS, PRICE_UNITS
from dashboard.exports.citation import FICTIONAL
from dashboard.exports.document.clauses import request_clauses
from dashboard.exports.document.request import LOT_HEADER, STEPS, Tendered
from dashboard.exports.notices import Notices
from dashboard.readers.tables.response_form import ABOUT_POINTS, ASKED_FOR, CLAUSES, HOW_TO, JUDGED, POINTS, SECTIONS
from dashboard.results.metrics import concurrency_unit
from dashboard.results.point import AVAILABILITIES, DIVISIONS, PERCENTILES

Rule = dict[str, Any]
_POINT_ROWS, _LINE_HEIGHT = 14, 15
_LABEL, _ANSWER, _FIGURE = 28, 36, 19  # widths, in characters
_PAPER = {"a4": 9, "letter": 1}
_LOOKS: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 15, "text_wrap": False},
    "section": {"bold": True, "bg_color": "#16191e", "font_color": "#ffffff"},
    "label": {"bold": True},
    "text": {},
    "hint": {"font_color": "#5b6370", "indent": 1},
    "answer": {"bg_color": "#fdf4e1", "border": 1, "border_color": "#c9ced6"},
    "date": {"bg_color": "#fdf4e1", "border": 1, "border_color": "#c9ced6", "num_format": "yyyy-mm-dd"},
}


def _one_of(*choices: str) -> Rule:
    return {"validate": "list", "source": list(choices), "error_message": "Choose from the list."}


def _at_least(least: float, message: str, kind: str = "decimal") -> Rule:
    return {"validate": kind, "criteria": ">=", "value": least, "error_message": message}


_COUNT = _at_least(1, "Give a whole number.", "integer")
_CHIPS = _at_least(0, "Give a whole number; 0 for a system without accelerators.", "integer")
_POSITIVE = _at_least(0.001, "Give a number alone, in the unit that is asked for.")
_DATE = {"validate": "date", "criteria": ">", "value": datetime.date(2020, 1, 1), "error_message": "Give a date."}
_OF_A_POINT = dict.fromkeys(POINT_FIELDS, _POSITIVE) | {
    "concurrency": _COUNT,
    "ttft": _at_least(10, "Give milliseconds: 3.9 seconds is 3900."),
    "accelerators_used": _CHIPS,
}


def _rules(currency: str) -> dict[str, Rule]:
    """What each cell accepts, unless it is free text."""
    return {
        "accelerators": _CHIPS,
        "quantity": _COUNT,
        "availability": _one_of(*AVAILABILITIES),
        "available_by": _DATE,
        "price": _POSITIVE,
        "per": _one_of(*PRICE_UNITS),
        "currency": _one_of(currency),
        "years": _at_least(0.25, "Give the term in years."),
        "billing": _one_of(*BILLINGS),
        "promise": _one_of("Yes", "No"),
        "division": _one_of(*DIVISIONS),
        "source_kind": _one_of("MLPerf Endpoints client", "Another tool"),
        "percentile": _one_of(*(f"P{one}" for one in PERCENTILES), "Mean"),
    }


class _FormPage:
    """A sheet that is written from the top down."""

    def __init__(self, book: Any, looks: dict[str, Any], name: str, widths: list[int], paper: str) -> None:
        self.page, self.looks, self.widths, self.row = book.add_worksheet(name), looks, widths, 0
        for place, width in enumerate(widths):
            self.page.set_column(place, place, width)
        self.page.hide_gridlines(2)
        self.page.set_paper(_PAPER[paper])
        self.page.fit_to_pages(1, 0)
        self.page.set_footer("&L&A&RPage &P of &N")

    def add(self, *cells: tuple[str, str], rules: dict[int, Rule] | None = None) -> None:
        """Each a text and its look. The last runs to the sheet's right edge."""
        lines, last = 1, len(self.widths) - 1
        for place, (text, look) in enumerate(cells):
            end = last if place == len(cells) - 1 else place
            if end > place:
                self.page.merge_range(self.row, place, self.row, end, "", self.looks[look])
            if text.startswith("<r>"):  # XlsxWriter would take this for its own markup
                text = f" {text}"
            if text:
                self.page.write_string(self.row, place, text, self.looks[look])
            else:
                self.page.write_blank(self.row, place, None, self.looks[look])
            lines = max(lines, math.ceil(len(text) / (0.95 * sum(self.widths[place : end + 1]))))
        for place, rule in (rules or {}).items():
            self.page.data_validation(self.row, place, self.row, place, dict(rule))
        self.page.set_row(self.row, _LINE_HEIGHT * lines + (9 if cells[0][1] == "title" else 3))
        self.row += 1

    def section(self, title: str) -> None:
        self.row += 1
        self.add((title, "section"))


def request_workbook(review: Review, notices: Notices) -> bytes:
    request, out = Tendered.of(review), io.BytesIO()
    paper = request.lots[0].query.paper
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        book.set_properties({"title": request.title, "author": request.author})
        plain = {"valign": "top", "align": "left", "text_wrap": True}
        looks = {name: book.add_format(plain | look) for name, look in _LOOKS.items()}
        _instructions(_FormPage(book, looks, "Instructions", [_LABEL, 110], paper), request, notices)
        for lot in request.lots:
            widths = [_LABEL, _ANSWER, *[_FIGURE] * (len(POINT_FIELDS) - 2)]
            _form(_FormPage(book, looks, f"Lot {lot.number}", widths, paper), request, lot)
    return out.getvalue()


def _instructions(sheet: _FormPage, request: Tendered, notices: Notices) -> None:
    sheet.add((request.title, "title"))
    for text in (request.byline, request.summary, *([FICTIONAL] if request.fictional else [])):
        sheet.add((text, "text"))
    sheet.section(HOW_TO)
    for number, step in enumerate(STEPS, 1):
        sheet.add((f"Step {number}", "label"), (step, "text"))
    sheet.section(ASKED_FOR)
    for lot in request.lots:
        title, *cells = (row := request.row(lot)).cells
        sheet.add((title, "label"), (f"{'. '.join(cells)}. {row.note}".strip(), "text"))
    sheet.section(CLAUSES)
    for number, clause in enumerate(request_clauses(request.lots, request.currency), 1):
        sheet.add((f"{number}. {clause.lead.rstrip('.')}", "label"), (clause.text, "text"))
    sheet.section(JUDGED)
    sheet.add((request.evaluation, "text"))
    sheet.add((notices.trademark, "hint"))


def _form(sheet: _FormPage, request: Tendered, lot: Lot) -> None:
    sheet.add((f"Bid for {lot.title}", "title"))
    sheet.add(("Fill in the shaded cells.", "text"))
    row = request.row(lot)
    for label, text in zip(LOT_HEADER, (lot.title, lot.model_name, *row.cells[2:]), strict=True):
        sheet.add((label, "label"), (text, "text"))
    rules = _rules(request.currency)
    for title, hints in SECTIONS.items():
        sheet.section(title)
        for field, template in hints.items():
            hint, rule = (
                template.format(currency=request.currency, percentile=lot.query.ttft_percentile),
                rules.get(field),
            )
            answer = ("", "date" if rule is _DATE else "answer")
            sheet.add((BID_FIELDS[field], "label"), answer, (hint, "hint"), rules={1: rule} if rule else None)
    sheet.section(POINTS)
    sheet.add((ABOUT_POINTS.format(least=POINTS_OF_A_RESULT, unit=concurrency_unit(lot.workload)), "text"))
    sheet.add(*((label, "label") for label in POINT_FIELDS.values()))
    for _ in range(_POINT_ROWS):
        sheet.add(*[("", "answer")] * len(POINT_FIELDS), rules=dict(enumerate(_OF_A_POINT.values())))
