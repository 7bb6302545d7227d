"""The files that can be exported, a row each. Menu, routes and commands all follow from EXPORTS."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.exports import writers
from dashboard.exports.document.blocks import Document
from dashboard.exports.document.plan_document import plan_document
from dashboard.exports.document.report import report
from dashboard.exports.job import Job
from dashboard.exports.notices import Notices
from dashboard.exports.writers import Written

_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_EXCEL = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|]+')
_LONGEST_STEM_BYTES = 150


class ExportFormat(NamedTuple):
    name: str  # as its route has it: "report" or "chart", then its extension
    label: str  # in the menu
    media_type: str
    write: Callable[[Job], Written]
    write_plan: Callable[[Portfolio, Notices], Written] | None = None  # the plan on its own, for `plan -o`
    holds_plan: bool = False  # whether `write` includes the buyer's plan

    @property
    def subject(self) -> str:
        return self.name.partition(".")[0]

    @property
    def extension(self) -> str:
        return self.name.partition(".")[2]


class ExportedFile(NamedTuple):
    content: bytes
    name: str
    warnings: list[str]


def _document(name: str, label: str, media_type: str, write: Callable[[Document], Written]) -> ExportFormat:
    """A format that draws blocks, and so can hold the report or the plan."""
    row = ExportFormat(name, label, media_type, lambda job: write(report(job)), holds_plan=True)
    return row._replace(write_plan=lambda plan, notices: write(plan_document(plan, notices)))


EXPORTS = (
    ExportFormat("chart.png", "PNG", "image/png", partial(writers.chart, kind="png")),
    ExportFormat("chart.svg", "SVG", "image/svg+xml", partial(writers.chart, kind="svg")),
    ExportFormat("chart.pdf", "PDF", "application/pdf", partial(writers.chart, kind="pdf")),
    _document("report.pdf", "PDF", "application/pdf", writers.pdf),
    _document("report.docx", "Word", _WORD, writers.docx),
    ExportFormat("report.xlsx", "Excel", _EXCEL, writers.workbook, writers.plan_workbook, holds_plan=True),
    ExportFormat("report.csv", "CSV", "text/csv", writers.shortlist_csv, writers.options_csv),
)


def export_formats() -> dict[str, ExportFormat]:
    return {row.name: row for row in EXPORTS}


def plan_writers() -> dict[str, Callable[[Portfolio, Notices], Written]]:
    """By extension."""
    return {row.extension: row.write_plan for row in EXPORTS if row.write_plan}


def export(job: Job, name: str) -> ExportedFile:
    """Raises QueryError if the query names a chart that does not exist."""
    row = export_formats()[name]
    job = job if row.holds_plan else job.without_plan()
    content, warning, detail = row.write(job)
    warnings = list(filter(None, (warning, job.left_out, job.confidential)))
    return ExportedFile(content, f"{_stem(job, detail)}.{row.extension}", warnings)


def export_plan(plan: Portfolio, extension: str, notices: Notices) -> ExportedFile:
    content, warning, _ = plan_writers()[extension](plan, notices)
    return ExportedFile(content, f"plan.{extension}", [warning] if warning else [])


def _stem(job: Job, detail: str | None) -> str:
    title = _NOT_IN_FILE_NAMES.sub("_", job.title).encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore")
    marks = ("Confidential" if job.confidential else None, "Fictional" if job.fictional else None)
    # Two copies of one report must not be mistaken for each other in a downloads folder.
    copy = {"published": "published results", "request": "request" if job.query.title else None}
    return " - ".join(filter(None, (*marks, title.strip(". ") or "Report", copy.get(job.query.contents), detail)))
