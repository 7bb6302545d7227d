"""Responses in; letters, the delivery kit and its record out. A link names a bid or a lot by its ID or number only."""

from typing import Any

from flask import Blueprint, Response, abort, request

from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.own.contract import Contract
from dashboard.exports.delivery_formats import export_kit, export_record
from dashboard.exports.delivery_kit import KitError
from dashboard.exports.formats import WORD
from dashboard.exports.letters import export_letter
from dashboard.exports.notices import configured_notices
from dashboard.exports.payloads import problem_rows
from dashboard.readers.quotas import MAX_WORKBOOKS
from dashboard.readers.walk import is_litter
from dashboard.results.point import Problem
from dashboard.results.text import MAX_TEXT, printable
from dashboard.web.components.downloads import KIT_FILE
from dashboard.web.encoding_choice import chosen_encodings, encoding_choice
from dashboard.web.pages.bids.overview import RESPONSES_ROUTE
from dashboard.web.pages.bids.place import contract_for, delivery_test
from dashboard.web.pages.your_curve import buyer
from dashboard.web.pages.your_curve.focus import settle
from dashboard.web.routes.export import posted_visit, sent
from dashboard.web.routes.store_files import open_files
from dashboard.web.stores.purchase import is_purchase_file
from dashboard.web.uploaded_responses import responses_in

blueprint = Blueprint("bids", __name__)
_MEDIA_TYPES = {"pdf": "application/pdf", "docx": WORD}
_KIND = f"<any({', '.join(_MEDIA_TYPES)}):kind>"


@blueprint.post(RESPONSES_ROUTE)
def read() -> dict[str, Any]:
    """A file that cannot be read costs only itself."""
    responses, problems, encodings = [], [], chosen_encodings(request.form)
    if len(files := request.files.getlist("files")) > MAX_WORKBOOKS:
        abort(413, f"Choose at most {MAX_WORKBOOKS} files.")
    for file in files:
        content, name = file.read(), printable(file.filename or "").lstrip("/")[:MAX_TEXT] or "The file"
        if is_purchase_file(content, name):
            if len(files) == 1 and b'"applications"' in content:  # a run's results are JSON too
                file.seek(0)
                return open_files()
            problems.append(
                Problem(name, "is not a response. Open a saved purchase by itself, and add a run under Delivery")
            )
        elif not is_litter(name.rpartition("/")[2]):
            found, more = responses_in(content, name, encodings)
            responses += found
            problems += more
    return {"responses": responses, "problems": problem_rows(problems), **encoding_choice(encodings)}


@blueprint.route(f"/export/letter/<path:bid_id>.{_KIND}", methods=["GET", "POST"])
def letter(bid_id: str, kind: str) -> Response:
    """To the bidder of that bid, about all of its bids."""
    review = posted_visit().review
    file = export_letter(review, review.purchase.bid(bid_id).bidder, kind, configured_notices())
    return sent(file, _MEDIA_TYPES[kind])


@blueprint.route(f"/export/delivery/{KIT_FILE}", methods=["GET", "POST"])
@blueprint.route(f"/export/delivery/<int:lot>/{KIT_FILE}", methods=["GET", "POST"])
def kit(lot: int | None = None) -> Response:
    try:
        return sent(export_kit(_delivery(lot)[0]), "application/yaml")
    except KitError as error:
        abort(400, f"There is no kit: {error}.")


@blueprint.route(f"/export/delivery/record.{_KIND}", methods=["GET", "POST"])
@blueprint.route(f"/export/delivery/<int:lot>/record.{_KIND}", methods=["GET", "POST"])
def record(kind: str, lot: int | None = None) -> Response:
    if (check := _delivery(lot)[1]) is None:
        abort(400, "There is no run to test.")
    return sent(export_record(check, kind, configured_notices()), _MEDIA_TYPES[kind])


def _delivery(number: int | None) -> tuple[Contract, Acceptance | None]:
    """As the Bids page has it for a lot, or Your curve without one."""
    visit = posted_visit()
    if number is None:
        visit = settle(visit)
        contract, check = buyer.contract_in(visit), buyer.check_in(visit)
    elif lot := next((one for one in visit.review.lots if one.number == number), None):
        contract, check = contract_for(visit, lot), delivery_test(visit, lot)
    else:
        abort(400, f"The purchase has no lot {number}.")
    if contract is None:
        abort(400, "There is no contract: award the lot, or name the published curve that it was bought on.")
    return contract, check
