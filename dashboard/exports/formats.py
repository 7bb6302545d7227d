"""The files that can be exported, a row each. Menu, routes and commands all follow from EXPORTS."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from dashboard.exports.document.blocks import Chart, Document, texts_in
from dashboard.exports.document.report import report
from dashboard.exports.job import Job
from dashboard.exports.page_charts import PAGE_CHARTS, captioned_chart, narrowed
from dashboard.exports.spreadsheet.response import response_sheet
from dashboard.exports.spreadsheet.sheets import shortlist_sheet, to_csv_file
from dashboard.exports.systems import SystemsJob, flat_sheet, workbook_sheets

WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
EXCEL = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|]+')
_LONGEST_STEM_BYTES = 150


class Written(NamedTuple):
    content: bytes
    warning: str | None = None
    detail: str | None = None  # ends the file's name


class ExportFormat(NamedTuple):
    name: str  # as its route has it: "report" or "chart", then its extension
    label: str  # in the menu
    media_type: str
    write: Callable[[Job], Written]
    holds_plan: bool = False  # whether `write` includes the buyer's plan

    @property
    def subject(self) -> str:
        return self.name.partition(".")[0]

    @property
    def extension(self) -> str:
        return self.name.partition(".")[2]


class SystemsFormat(NamedTuple):
    """The Systems page's table, which spans every model where a job is about one."""

    label: str
    media_type: str
    write: Callable[[SystemsJob], bytes]


class ExportedFile(NamedTuple):
    content: bytes
    name: str
    warnings: list[str]


# Each writer imports its libraries when it is called, since they are slow to load.
def _chart(job: Job, kind: Literal["png", "svg", "pdf"]) -> Written:
    from dashboard.charts.paper.fonts import Typeface
    from dashboard.charts.paper.painting import render
    from dashboard.charts.paper.poster import poster

    spec, words = captioned_chart(job)
    face = Typeface(texts_in((spec, words)))
    return Written(render(poster(spec, words, face, job.query.size), face, kind), face.warning, spec.name)


def as_pdf(document: Document) -> Written:
    from dashboard.charts.paper.fonts import Typeface
    from dashboard.exports.document.pdf import to_pdf

    face = Typeface(texts_in(document))
    return Written(to_pdf(document, face), face.warning)


def as_docx(document: Document) -> Written:
    from dashboard.charts.paper.fonts import Typeface
    from dashboard.exports.document.word import to_docx

    # Word draws the text with its reader's fonts; only the pictures need ours.
    face = Typeface(texts_in([block for block in document.blocks if isinstance(block, Chart)]))
    return Written(to_docx(document, face), face.warning)


def _workbook(job: Job) -> Written:
    from dashboard.exports.spreadsheet.workbook import to_xlsx

    return Written(to_xlsx(job))


def _shortlist_csv(job: Job) -> Written:
    return Written(to_csv_file(response_sheet(job) if job.is_request else shortlist_sheet(job)))


def _systems_workbook(job: SystemsJob) -> bytes:
    from dashboard.exports.spreadsheet.workbook import workbook_of

    return workbook_of(workbook_sheets(job), job.title, job.matrix.query.paper)


EXPORTS = (
    ExportFormat("chart.png", "PNG", "image/png", partial(_chart, kind="png")),
    ExportFormat("chart.svg", "SVG", "image/svg+xml", partial(_chart, kind="svg")),
    ExportFormat("chart.pdf", "PDF", "application/pdf", partial(_chart, kind="pdf")),
    ExportFormat("report.pdf", "PDF", "application/pdf", lambda job: as_pdf(report(job)), holds_plan=True),
    ExportFormat("report.docx", "Word", WORD, lambda job: as_docx(report(job)), holds_plan=True),
    ExportFormat("report.xlsx", "Excel", EXCEL, _workbook, holds_plan=True),
    ExportFormat("report.csv", "CSV", "text/csv", _shortlist_csv),
)
SYSTEMS_EXPORTS = {
    "xlsx": SystemsFormat("Excel", EXCEL, _systems_workbook),
    "csv": SystemsFormat("CSV", "text/csv", lambda job: to_csv_file(flat_sheet(job))),
}


def export_formats() -> dict[str, ExportFormat]:
    return {row.name: row for row in EXPORTS}


def export(job: Job, name: str) -> ExportedFile:
    """Raises QueryError if the query names a chart that does not exist."""
    row = export_formats()[name]
    # A file that does not show the plan needs no warning that it is confidential.
    job = job if row.holds_plan else replace(job, portfolio=None, planned=False)
    job = narrowed(job) if row.subject == "chart" else job
    content, warning, detail = row.write(job)
    warnings = list(filter(None, (warning, job.left_out, job.confidential)))
    return ExportedFile(content, f"{_stem(job, detail)}.{row.extension}", warnings)


def export_systems(job: SystemsJob, extension: str) -> ExportedFile:
    copy = None if job.matrix.query.contents == "all" else "published results"
    name = f"{_marked(job, job.title, copy)}.{extension}"
    warnings = list(filter(None, (job.left_out, job.confidential)))
    return ExportedFile(SYSTEMS_EXPORTS[extension].write(job), name, warnings)


def _stem(job: Job, detail: str | None) -> str:
    # History is about one older benchmark, whichever model the page was left on.
    subject = (job.query.title or "MLPerf Inference") if detail in PAGE_CHARTS["history"] else job.title
    # Two copies of one report must not be mistaken for each other in a downloads folder.
    copy = {"published": "published results", "request": "request" if job.query.title else None}
    return _marked(job, subject, copy.get(job.query.contents), detail)


def _marked(job: Job | SystemsJob, subject: str, *details: str | None) -> str:
    return marked_name(subject, *details, confidential=bool(job.confidential), fictional=job.fictional)


def marked_name(subject: str, *details: str | None, confidential: bool, fictional: bool) -> str:
    title = _NOT_IN_FILE_NAMES.sub("_", subject).encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore")
    marks = ("Confidential" if confidential else None, "Fictional" if fictional else None)
    return " - ".join(filter(None, (*marks, title.strip(". ") or "Report", *details)))
