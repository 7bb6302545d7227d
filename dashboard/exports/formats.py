"""An export by name. The libraries that write files are imported only here, and only when one is asked for."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.exports.charts import caption, chosen_chart
from dashboard.exports.document.blocks import Document, charts_in, texts_in
from dashboard.exports.document.plan_document import plan_document, plan_title, plan_workbook
from dashboard.exports.document.report import report
from dashboard.exports.job import Job
from dashboard.exports.notices import Notices
from dashboard.exports.spreadsheet.plan_rows import plan_csv
from dashboard.exports.spreadsheet.response import response_sheet
from dashboard.exports.spreadsheet.sheets import shortlist_sheet, to_csv_file

if TYPE_CHECKING:
    from dashboard.charts.paper.fonts import Typeface

_OFFICE = "application/vnd.openxmlformats-officedocument"
MEDIA_TYPES = {
    "chart.png": "image/png",
    "chart.svg": "image/svg+xml",
    "chart.pdf": "application/pdf",
    "report.pdf": "application/pdf",
    "report.docx": f"{_OFFICE}.wordprocessingml.document",
    "report.xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    "report.csv": "text/csv",
}
_WITH_THE_PLAN = ("report.pdf", "report.docx", "report.xlsx")
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|]+')
_LONGEST_STEM_BYTES = 150
_MOST_CHARACTERS_NAMED = 12


class ExportedFile(NamedTuple):
    content: bytes
    name: str
    warnings: list[str]


def export(job: Job, kind: str) -> ExportedFile:
    """`kind` is one of MEDIA_TYPES. Raises QueryError if the query names a chart that does not exist."""
    what, extension = kind.split(".")
    face, suffix = None, ""
    if kind not in _WITH_THE_PLAN:
        job = job.without_plan()
    if what == "chart":
        from dashboard.charts.paper.painting import render
        from dashboard.charts.paper.poster import poster

        spec = chosen_chart(job)
        words = caption(job, spec)
        face, suffix = _typeface(texts_in((spec, words))), f" - {spec.name}"
        drawing = poster(spec, words, face, job.query.size)
        content = render(drawing, face, cast(Literal["png", "svg", "pdf"], extension))
    elif extension in ("pdf", "docx"):
        content, face = _written(report(job), extension)
    elif extension == "xlsx":
        from dashboard.exports.spreadsheet.workbook import to_xlsx

        content = to_xlsx(job)
    else:
        content = to_csv_file(response_sheet(job) if job.is_request else shortlist_sheet(job))
    warnings = [face and face.missing and _font_warning(face.missing), job.left_out, job.confidential]
    return ExportedFile(content, f"{_stem(job)}{suffix}.{extension}", [warning for warning in warnings if warning])


def export_plan(plan: Portfolio, extension: str, notices: Notices) -> ExportedFile:
    """The plan on its own, as pdf, docx, xlsx or csv."""
    face = None
    if extension == "xlsx":
        from dashboard.exports.spreadsheet.workbook import workbook_of

        content = workbook_of(plan_workbook(plan, notices), plan_title(plan), plan.query.paper)
    elif extension == "csv":
        content = plan_csv(plan).encode("utf-8-sig")
    else:
        content, face = _written(plan_document(plan, notices), extension)
    return ExportedFile(content, f"plan.{extension}", [_font_warning(face.missing)] if face and face.missing else [])


def _written(document: Document, extension: str) -> tuple[bytes, "Typeface"]:
    if extension == "pdf":
        from dashboard.exports.document.pdf import to_pdf

        return to_pdf(document, face := _typeface(texts_in(document))), face
    from dashboard.exports.document.word import to_docx

    # Word draws the text with its reader's fonts; only the pictures need ours.
    return to_docx(document, face := _typeface(texts_in(charts_in(document)))), face


def _typeface(texts: Iterable[str]) -> "Typeface":
    from dashboard.charts.paper.fonts import Typeface

    return Typeface(texts)


def _font_warning(missing: str) -> str:
    named = " ".join(f"{character} (U+{ord(character):04X})" for character in missing[:_MOST_CHARACTERS_NAMED])
    return (
        f"No installed font has {named}{' and more' * (len(missing) > _MOST_CHARACTERS_NAMED)}, so the file may show "
        "boxes there. Install a font that covers them, such as Noto, where the dashboard runs."
    )


def _stem(job: Job) -> str:
    title = _NOT_IN_FILE_NAMES.sub("_", job.title).encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore")
    marks = "Confidential - " * bool(job.confidential) + "Fictional - " * job.fictional
    # Two copies of one report must not be mistaken for each other in a downloads folder.
    copy = {"published": " - published results", "request": " - request" * bool(job.query.title)}
    return marks + (title.strip(". ") or "Report") + copy.get(job.query.contents, "")
