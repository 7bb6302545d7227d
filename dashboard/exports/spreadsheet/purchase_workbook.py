"""The whole purchase as a workbook with live formulas."""

from dashboard.analysis.plan.review import Review
from dashboard.exports.document.plan_report import plan_title
from dashboard.exports.notices import Notices
from dashboard.exports.spreadsheet.cells import Sheet
from dashboard.exports.spreadsheet.plan_sheets import plan_notes, purchase_sheets
from dashboard.exports.spreadsheet.sheets import NOTE_COLUMNS
from dashboard.exports.spreadsheet.workbook import workbook_of


def purchase_workbook(review: Review, notices: Notices) -> bytes:
    plan = review.plan
    *live, saved = purchase_sheets(review)
    sheets = [*live, Sheet("Notes", NOTE_COLUMNS, plan_notes(plan, notices)), saved]
    return workbook_of(sheets, plan_title(plan), plan.query.paper)
