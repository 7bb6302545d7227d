"""The files of a purchase, a row each. The Plan page's menu, its routes and `plan -o` follow from these."""

from collections.abc import Callable
from typing import NamedTuple

from dashboard.analysis.plan.review import Review
from dashboard.exports.document.award import award_memo
from dashboard.exports.document.brief import Brief
from dashboard.exports.document.memo import memo
from dashboard.exports.document.plan_report import plan_title
from dashboard.exports.document.request import is_demonstration, request_document
from dashboard.exports.formats import EXCEL, WORD, ExportedFile, Written, as_docx, as_pdf, marked_name
from dashboard.exports.notices import Notices
from dashboard.exports.spreadsheet.plan_rows import plan_csv

_POWERPOINT = "application/vnd.openxmlformats-officedocument.presentationml.presentation"


class PurchaseFormat(NamedTuple):
    name: str  # as its route has it
    label: str  # in the menu
    media_type: str
    write: Callable[[Review, Notices], Written]
    confidential: bool = True  # whether it holds what a vendor should not see

    @property
    def subject(self) -> str:
        return self.name.partition(".")[0]

    @property
    def extension(self) -> str:
        return self.name.partition(".")[2]


def _memo_pdf(review: Review, notices: Notices) -> Written:
    return as_pdf(memo(Brief(review, notices)))


def _memo_docx(review: Review, notices: Notices) -> Written:
    return as_docx(memo(Brief(review, notices)))


# A writer imports its libraries when it is called, since they are slow to load.
def _workbook(review: Review, notices: Notices) -> Written:
    from dashboard.exports.spreadsheet.purchase_workbook import purchase_workbook

    return Written(purchase_workbook(review, notices))


def _deck(review: Review, notices: Notices) -> Written:
    from dashboard.exports.slides.deck import deck

    return Written(deck(Brief(review, notices)))


def _request_pdf(review: Review, notices: Notices) -> Written:
    return as_pdf(request_document(review, notices))


def _request_docx(review: Review, notices: Notices) -> Written:
    return as_docx(request_document(review, notices))


def _request_workbook(review: Review, notices: Notices) -> Written:
    from dashboard.exports.spreadsheet.request_workbook import request_workbook

    return Written(request_workbook(review, notices))


def _award_pdf(review: Review, notices: Notices) -> Written:
    return as_pdf(award_memo(review, notices))


def _award_docx(review: Review, notices: Notices) -> Written:
    return as_docx(award_memo(review, notices))


def _options(review: Review, notices: Notices) -> Written:
    return Written(plan_csv(review.plan).encode("utf-8-sig"))


PLAN_EXPORTS = (
    PurchaseFormat("memo.pdf", "Memo (PDF)", "application/pdf", _memo_pdf),
    PurchaseFormat("memo.docx", "Memo (Word)", WORD, _memo_docx),
    PurchaseFormat("workbook.xlsx", "Workbook (Excel)", EXCEL, _workbook),
    PurchaseFormat("options.csv", "Every option (CSV)", "text/csv", _options),
    PurchaseFormat("deck.pptx", "Deck (PowerPoint)", _POWERPOINT, _deck),
)
REQUEST_EXPORTS = (
    PurchaseFormat("request.pdf", "Request (PDF)", "application/pdf", _request_pdf, confidential=False),
    PurchaseFormat("request.docx", "Request (Word)", WORD, _request_docx, confidential=False),
    PurchaseFormat("request.xlsx", "Response form (Excel)", EXCEL, _request_workbook, confidential=False),
)
AWARD_EXPORTS = (
    PurchaseFormat("award.pdf", "Award memo (PDF)", "application/pdf", _award_pdf),
    PurchaseFormat("award.docx", "Award memo (Word)", WORD, _award_docx),
)
PURCHASE_EXPORTS = (
    *PLAN_EXPORTS,
    *REQUEST_EXPORTS,
    *AWARD_EXPORTS,
)


def purchase_formats() -> dict[str, PurchaseFormat]:
    return {row.name: row for row in PURCHASE_EXPORTS}


def plan_files() -> dict[str, str]:
    """The names of the plan's own files, by extension."""
    return {row.extension: row.name for row in PLAN_EXPORTS}


def export_purchase(review: Review, name: str, notices: Notices) -> ExportedFile:
    row, plan = purchase_formats()[name], review.plan
    content, warning, detail = row.write(review, notices)
    fictional = is_demonstration(review)
    stem = marked_name(plan_title(plan), row.subject, detail, confidential=row.confidential, fictional=fictional)
    return ExportedFile(content, f"{stem}.{row.extension}", [warning] if warning else [])
