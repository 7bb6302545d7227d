"""The writers that EXPORTS names. Each imports its libraries when it is called, since they are slow to load."""

from typing import Literal, NamedTuple

from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.exports.charts import caption, chosen_chart
from dashboard.exports.document.blocks import Document, charts_in, texts_in
from dashboard.exports.document.plan_document import plan_title
from dashboard.exports.job import Job
from dashboard.exports.notices import Notices
from dashboard.exports.spreadsheet.cells import Sheet
from dashboard.exports.spreadsheet.plan_rows import plan_csv
from dashboard.exports.spreadsheet.plan_sheets import plan_notes, plan_sheets
from dashboard.exports.spreadsheet.response import response_sheet
from dashboard.exports.spreadsheet.sheets import NOTE_COLUMNS, shortlist_sheet, to_csv_file


class Written(NamedTuple):
    content: bytes
    warning: str | None = None
    detail: str | None = None  # ends the file's name


def chart(job: Job, kind: Literal["png", "svg", "pdf"]) -> Written:
    from dashboard.charts.paper.fonts import Typeface
    from dashboard.charts.paper.painting import render
    from dashboard.charts.paper.poster import poster

    spec = chosen_chart(job)
    words = caption(job, spec)
    face = Typeface(texts_in((spec, words)))
    return Written(render(poster(spec, words, face, job.query.size), face, kind), face.warning, spec.name)


def pdf(document: Document) -> Written:
    from dashboard.charts.paper.fonts import Typeface
    from dashboard.exports.document.pdf import to_pdf

    face = Typeface(texts_in(document))
    return Written(to_pdf(document, face), face.warning)


def docx(document: Document) -> Written:
    from dashboard.charts.paper.fonts import Typeface
    from dashboard.exports.document.word import to_docx

    # Word draws the text with its reader's fonts; only the pictures need ours.
    face = Typeface(texts_in(charts_in(document)))
    return Written(to_docx(document, face), face.warning)


def workbook(job: Job) -> Written:
    from dashboard.exports.spreadsheet.workbook import to_xlsx

    return Written(to_xlsx(job))


def plan_workbook(plan: Portfolio, notices: Notices) -> Written:
    from dashboard.exports.spreadsheet.workbook import workbook_of

    sheets = [*plan_sheets(plan.entries, [], plan.rates), Sheet("Notes", NOTE_COLUMNS, plan_notes(plan, notices))]
    return Written(workbook_of(sheets, plan_title(plan), plan.query.paper))


def shortlist_csv(job: Job) -> Written:
    return Written(to_csv_file(response_sheet(job) if job.is_request else shortlist_sheet(job)))


def options_csv(plan: Portfolio, notices: Notices) -> Written:
    return Written(plan_csv(plan).encode("utf-8-sig"))
