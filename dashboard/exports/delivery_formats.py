"""The files of a delivery test: the kit before it, and the record after it."""

from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.own.contract import Contract
from dashboard.exports.citation import is_fictional
from dashboard.exports.delivery_kit import kit
from dashboard.exports.document.delivery_record import record_document
from dashboard.exports.formats import ExportedFile, as_docx, as_pdf, marked_name
from dashboard.exports.notices import Notices

RECORD_WRITERS = {"pdf": as_pdf, "docx": as_docx}


def export_record(check: Acceptance, extension: str, notices: Notices) -> ExportedFile:
    content, warning, _ = RECORD_WRITERS[extension](record_document(check, notices))
    stem = marked_name("Delivery test", check.contract.lot, confidential=False, fictional=is_fictional(check.published))
    return ExportedFile(content, f"{stem}.{extension}", [warning] if warning else [])


def export_kit(contract: Contract, name: str = "delivery-test.yaml") -> ExportedFile:
    """Raises KitError if there is no contracted point."""
    return ExportedFile(kit(contract, name).encode(), name, [])
