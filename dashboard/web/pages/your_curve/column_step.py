"""The step between an upload and its curves, for tables whose headers are not enough.

Such a table goes back to the browser whole, and is read again with each answer.
"""

import base64
from collections.abc import Callable
from typing import Any, NamedTuple

from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from dashboard.readers import quotas
from dashboard.readers.documents import Unreadable
from dashboard.readers.memo import forget
from dashboard.readers.mlperf.findings import Sentence
from dashboard.readers.plausibility import checked, gravest_first
from dashboard.readers.tables.choices import DECIMAL, ColumnChoice, Dialogue, UnclearTable
from dashboard.readers.tables.curve_table import read_file
from dashboard.results.merge import by_curve
from dashboard.results.own import as_own, content_id
from dashboard.results.point import Point, Problem
from dashboard.web.editing import Changed, Refused, Request
from dashboard.web.pages.your_curve.column_form import ANSWER, SKIP, choices_in, column_form, filled_in
from dashboard.web.stores.curves import MOST_NOTES, StoredCurve, read_tab, to_entry
from dashboard.web.visit import Visit

MOST_BYTES, _MOST_TABLES = 300_000, 10  # of the tables that wait for an answer
CarryOut = Callable[[Any, Request, Visit], Changed]


class _Table(BaseModel):
    name: Sentence
    content: Base64Bytes = Field(max_length=2 * MOST_BYTES)


class _Waiting(BaseModel):
    tables: list[_Table] = Field(max_length=_MOST_TABLES)
    choices: list[ColumnChoice] = Field(default=[], max_length=2 * quotas.MAX_COLUMNS)  # made so far about the first
    replaces: Sentence | None = None


class _Reading(NamedTuple):
    curves: list[list[Point]]
    problems: list[Problem]
    question: UnclearTable | None


def unclear_tables(questions: list[UnclearTable], problems: list[Problem]) -> dict[str, Any]:
    """What an upload's answer gains."""
    tables: list[dict[str, str]] = []
    room = MOST_BYTES
    for question in questions:
        if len(question.content) <= room and len(tables) < _MOST_TABLES:
            room -= len(question.content)
            tables.append({"name": question.path, "content": base64.b64encode(question.content).decode()})
        else:
            limit = f"at most {_MOST_TABLES} tables, of {MOST_BYTES // 1000} KB in all"
            problems.append(Problem(question.path, f"this page asks about the columns of {limit}; rename its headers"))
    return {"tables": tables} if tables else {}


def with_column_step(carry_out: CarryOut) -> CarryOut:
    def step(content: Any, request: Request, visit: Visit) -> Changed:
        is_upload = request.does == "add" and request.content.get("tables")
        # On another page there is no place for the form, and the upload's problems say what is unclear.
        if not (is_upload or request.does in (ANSWER, SKIP)) or visit.path != "/your-curve":
            return carry_out(content, request, visit)
        try:
            if is_upload:
                waiting = _Waiting.model_validate({"tables": request.content["tables"]})
            else:
                waiting = _Waiting.model_validate_json(str(request.content.get("carried")))
        except ValidationError as error:
            raise Refused("That table was lost on the way. Add it again.") from error
        if is_upload:
            has_more = request.content.get("curves") or request.content.get("responses")
            changed = carry_out(content, request, visit) if has_more else Changed(content)
            waiting.replaces = None if has_more else request.subject
            names = {table.name for table in waiting.tables}
            others = [Problem(one.path, one.message) for one in request.problems if one.path not in names]
            return _asking(changed._replace(problems=others), waiting)
        if request.does == SKIP or not waiting.tables:
            return _asking(Changed(content), _Waiting(tables=waiting.tables[1:]))
        return _answered(content, request.content, waiting, lambda added: carry_out(content, added, visit))

    return step


def _answered(content: Any, fields: dict[str, Any], waiting: _Waiting, add: Callable[[Request], Changed]) -> Changed:
    before = _read(waiting)
    if not before.question:
        raise Refused("That table was lost on the way. Add it again.")
    try:
        choices = choices_in(fields, before.question)
    except ValueError as error:
        return Changed(content, asks=column_form(before.question, fields, waiting.model_dump_json(), str(error)))
    # Choices about another block of the table still hold.
    waiting.choices = [
        *(one for one in waiting.choices if one.header not in before.question.labels and one.name not in fields),
        *choices,
    ]
    curves, problems, question = _read(waiting)
    changed = Changed(content)
    if curves:
        notes = list(map(str, problems[:MOST_NOTES]))
        entries = [to_entry(StoredCurve(curve, None, notes)) for curve in curves]
        # What could be read without the answer was added at once.
        provisional = {content_id(curve) for curve in before.curves}
        held = (curve.id for curve in read_tab(content)[0].curves if curve.files in provisional)
        changed = add(Request(does="add", subject=next(held, waiting.replaces), content={"curves": entries}))
    if question:
        return _asking(changed, waiting)
    said = changed.said or "No curve could be read."
    return _asking(changed._replace(said=said, problems=problems), _Waiting(tables=waiting.tables[1:]))


def _asking(changed: Changed, waiting: _Waiting) -> Changed:
    if not (waiting.tables and (question := _read(waiting).question)):
        return changed
    form = column_form(question, filled_in(question, waiting.choices), waiting.model_dump_json())
    return changed._replace(asks=form)


def _read(waiting: _Waiting) -> _Reading:
    table, problems = waiting.tables[0], list[Problem]()
    choices = (one for one in waiting.choices if one.name != DECIMAL or one.header in ("point", "comma"))
    dialogue = Dialogue(tuple(choices), for_a_tab=True)
    try:
        found = read_file(table.content, table.name, problems, dialogue)
    except Unreadable as error:
        found = []
        problems.append(Problem(table.name, str(error)))
    finally:
        forget()
    curves = list(by_curve(as_own(point for one in found for point in checked(one, table.name, problems))).values())
    problems = gravest_first(problems)
    if len(curves) > quotas.MAX_CURVES_PER_TAB:
        cause = f"a tab holds at most {quotas.MAX_CURVES_PER_TAB} curves, and the rest are left out"
        problems.insert(0, Problem(table.name, cause))
    return _Reading(curves[: quotas.MAX_CURVES_PER_TAB], problems, next(iter(dialogue.questions), None))
