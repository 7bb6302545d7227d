"""Refills an open page. Only `assets/view.js` calls this, so it is no part of the public surface."""

from typing import Annotated, Any

import orjson
from flask import Blueprint, Response, request
from pydantic import AfterValidator, BaseModel, ValidationError
from werkzeug.exceptions import BadRequest

from dashboard.analysis.query.parameters import DEFAULTS
from dashboard.results.point import Problem
from dashboard.web.controls import OPTIONS, control_value, edited
from dashboard.web.guards import NOT_FROM_A_PAGE
from dashboard.web.view import first_view, later_view, page_and_visit

blueprint = Blueprint("view", __name__)


def _known(name: str) -> str:
    if name not in DEFAULTS:
        raise ValueError(name)
    return name


_Parameter = Annotated[str, AfterValidator(_known)]


class _Asked(BaseModel):
    path: str
    search: str
    stored: dict[str, Any] = {}
    later: bool = False
    edits: dict[_Parameter, str | bool | list[str]] = {}  # what the controls hold and `search` does not yet
    values: set[_Parameter] = set()  # the controls whose values are wanted
    options: set[_Parameter] = set()  # and those whose options are


@blueprint.post("/_view")
def view() -> Response:
    try:
        asked = _Asked.model_validate(request.get_json(silent=True))
    except ValidationError as error:
        raise BadRequest(NOT_FROM_A_PAGE) from error
    return Response(orjson.dumps(_answer(asked), option=orjson.OPT_SERIALIZE_NUMPY), mimetype="application/json")


def _answer(asked: _Asked) -> dict[str, Any]:
    page, visit = page_and_visit(asked.path, asked.search, asked.stored)
    if asked.later:
        return later_view(page, visit)
    faults: list[Problem] = []
    if asked.edits:
        visit, faults = edited(visit, asked.edits)
        visit = page.settle(visit)
    return first_view(page, visit, faults) | {
        "values": {name: control_value(visit, name) for name in asked.values},
        "options": {name: OPTIONS[name](visit) for name in asked.options & OPTIONS.keys()},
    }
