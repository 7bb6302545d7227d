"""The step between an upload and its curves, for tables whose headers are not enough or were misread."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from dashboard.readers.mlperf.findings import Sentence
from dashboard.readers.tables.choices import IGNORE, ColumnChoice, UnclearTable
from dashboard.readers.tables.code_pages import CODE_PAGES
from dashboard.results.point import Problem
from dashboard.web.editing import Changed, Refused, Request, store_button
from dashboard.web.markup import Children
from dashboard.web.pages.your_curve.at_hand import table_of, with_tables
from dashboard.web.pages.your_curve.carried_tables import MOST_TABLES, CarriedTable, TableReading, headers_digest
from dashboard.web.pages.your_curve.column_form import (
    ANSWER,
    ENCODING,
    REOPEN,
    SKIP,
    choices_in,
    column_form,
    filled_in,
)
from dashboard.web.stores.curves import StoredCurve, read_tab
from dashboard.web.visit import Visit

_COUNT = "accelerators"
_LOST = "That table was lost on the way. Add it again."
_STILL_OPEN = "These answers do not settle that yet."
CarryOut = Callable[[Any, Request, Visit], Changed]
Add = Callable[[Request], Changed]


class _Waiting(BaseModel):
    tables: list[CarriedTable] = Field(default=[], max_length=MOST_TABLES)  # the first is being asked about
    read: list[CarriedTable] = Field(default=[], max_length=MOST_TABLES)
    replaces: Sentence | None = None
    reopened: bool = False  # the user asked to see these, though we have no question

    def question(self, reading: TableReading) -> UnclearTable | None:
        return reading.question or (reading.as_read if self.reopened else None)

    def without_first(self, was_read: bool) -> "_Waiting":
        return _Waiting(tables=self.tables[1:], read=[*self.read, *self.tables[:was_read]], reopened=self.reopened)


def with_column_step(carry_out: CarryOut) -> CarryOut:
    def step(content: Any, request: Request, visit: Visit) -> Changed:
        def add(added: Request) -> Changed:
            return carry_out(content, added, visit)

        is_upload = request.does == "add" and (request.content.get("tables") or request.content.get("read"))
        # On another page there is no place for the form, and the upload's problems say what is unclear.
        can_ask = visit.path == "/your-curve"
        if not (is_upload or (can_ask and request.does in (ANSWER, SKIP, REOPEN))):
            return add(request)
        if request.does == REOPEN and request.subject:
            return _reopened(content, request)
        try:
            if is_upload:
                waiting = _Waiting.model_validate({kind: request.content.get(kind, []) for kind in ("tables", "read")})
            else:
                waiting = _Waiting.model_validate_json(str(request.content.get("carried")))
        except ValidationError as error:
            raise Refused(_LOST) from error
        if is_upload:
            at_hand = with_tables(request.at_hand, [*waiting.tables, *waiting.read])
            return _uploaded(content, request, waiting, add, can_ask)._replace(at_hand=at_hand)
        if request.does == REOPEN:
            return _asking(Changed(content), waiting)
        if request.does == SKIP or not waiting.tables:
            return _asking(Changed(content), waiting.without_first(was_read=waiting.reopened))
        return _answered(content, request.content, waiting, add)

    return step


def _reopened(content: Any, request: Request) -> Changed:
    held = read_tab(content)[0].curves
    if not (curve := next((one for one in held if one.id == request.subject), None)):
        raise Refused("That curve is no longer in this tab.")
    table = table_of(curve, request.at_hand)
    table.gave = table.read().content_ids
    # The form shows the count in use, if the one that was answered has since been corrected for every curve.
    count, *others = {one.details[_COUNT] for one in held if one.files in table.gave}
    if count and not others and _COUNT in curve.as_read:
        table.choices = [
            one._replace(header=str(count)) if one.name == _COUNT and one.header.isdecimal() else one
            for one in table.choices
        ]
    return _asking(Changed(content), _Waiting(tables=[table], reopened=True))


def _uploaded(content: Any, request: Request, waiting: _Waiting, add: Add, can_ask: bool) -> Changed:
    held, sent = read_tab(content)[0].curves, request.content.get("curves")
    entries = [entry for entry in sent if isinstance(entry, dict)] if isinstance(sent, list) else []
    problems = [Problem(one.path, one.message) for one in request.problems]
    remark = None
    for table in [*waiting.tables, *waiting.read]:
        if answered := _as_answered_before(table, held, request.subject):
            unanswered, reading = {curve[0].curve_id for curve in table.read().curves}, answered.read()
            entries = [*(one for one in entries if str(one.get("id")) not in unanswered), *answered.entries(reading)]
            problems = [*reading.problems, *(one for one in problems if one.path != table.name)]
            (waiting.tables if table in waiting.tables else waiting.read).remove(table)
            (waiting.tables if reading.question else waiting.read).append(answered)
            remark = " Your earlier answers about its columns were used." if reading.curves else remark
    changed = Changed(content)
    if waiting.tables and not (can_ask or entries or request.content.get("responses")):
        raise Refused("No curve could be read. Add it on Your curve, which asks about its columns, and come back.")
    if entries or request.content.get("responses") or not (can_ask and waiting.tables):
        changed = add(request.model_copy(update={"content": request.content | {"curves": entries}}))
        changed = changed._replace(said=_followed(changed.said, remark)) if remark else changed
    else:
        waiting.replaces = request.subject
    if not can_ask:
        return changed._replace(problems=problems)
    asked = {table.name for table in waiting.tables}
    return _asking(
        changed._replace(problems=[one for one in problems if one.path not in asked], settles=asked), waiting
    )


def _as_answered_before(table: CarriedTable, held: list[StoredCurve], replaced: str | None) -> CarriedTable | None:
    """Answers hold for the table that replaces theirs, or is theirs. Another system's may have other units."""
    tried: dict[str, set[str]] = {}
    for curve in sorted(held, key=lambda curve: curve.id != replaced):
        if curve.columns and curve.columns.headers == table.headers:
            answered = table.model_copy(update={"choices": curve.columns.choices})
            if curve.id == replaced:
                return answered
            if (key := repr(answered.choices)) not in tried and len(tried) < MOST_TABLES:
                tried[key] = answered.read().content_ids
            if curve.files in tried.get(key, ()):
                return answered
    return None


def _answered(content: Any, fields: dict[str, Any], waiting: _Waiting, add: Add) -> Changed:
    table = waiting.tables[0]
    if not (asked := waiting.question(before := table.read())):
        raise Refused(_LOST)
    table.gave |= before.content_ids
    if recoded := fields.get(ENCODING) in CODE_PAGES.keys() - {table.encoding}:
        asked, fields = _in_encoding(table, asked, fields)
    try:
        choices = choices_in(fields, asked, table.choices)
    except ValueError as error:
        return Changed(content, asks=column_form(asked, fields, waiting.model_dump_json(), table.legacy, str(error)))
    # Choices about another block of the table still hold.
    kept = (one for one in table.choices if one.header not in asked.labels and one.name not in fields)
    recounts = _counts(choices) != _counts([*asked.understood, *table.choices])
    table.choices = [*kept, *choices]
    reading, changed = table.read(), Changed(content)
    if reading.curves:
        # What was read before this answer is in the tab, and gives way.
        earlier = [curve for curve in read_tab(content)[0].curves if curve.files in table.gave]
        names = {curve[0].system for curve in reading.curves}
        same = (one.id for one in earlier if len(earlier) == 1 or one.details_as_read["system"] in names)
        added = {"curves": table.entries(reading), "supersedes": [one.id for one in earlier], "recounts": recounts}
        changed = add(Request(does="add", subject=next(same, None) if earlier else waiting.replaces, content=added))
    if reading.question:
        return _asking(changed, waiting, _STILL_OPEN if reading.question.causes == asked.causes and not recoded else "")
    said = changed.said or "No curve could be read."
    return _asking(changed._replace(said=said, problems=reading.problems), waiting.without_first(was_read=True))


def _in_encoding(
    table: CarriedTable, asked: UnclearTable, fields: dict[str, Any]
) -> tuple[UnclearTable, dict[str, Any]]:
    """Changes the table's encoding. The answers go by place, and so outlast the headers' letters."""
    table.encoding = fields[ENCODING]
    reading = table.read()
    again = reading.question or reading.as_read or asked
    labels = dict(zip(asked.labels, again.labels, strict=False))
    table.headers = headers_digest(again)
    table.choices = [one._replace(header=labels.get(one.header, one.header)) for one in table.choices]
    # A header that was left alone because it was garbled may now be understood.
    known = {choice.header for choice in asked.understood}
    idle = {f"is-{place}" for place, label in enumerate(asked.labels) if label not in known}
    return again, {name: value for name, value in fields.items() if not (name in idle and value == IGNORE)}


def _counts(choices: list[ColumnChoice]) -> set[str]:
    return {choice.header for choice in choices if choice.name == _COUNT}


def _asking(changed: Changed, waiting: _Waiting, fault: str = "") -> Changed:
    """With the next form, or else a way back to the tables that gave no curve. A curve has its own."""
    if waiting.tables and (question := waiting.question(waiting.tables[0].read())):
        fields = filled_in(question, waiting.tables[0].choices)
        return changed._replace(
            asks=column_form(question, fields, waiting.model_dump_json(), waiting.tables[0].legacy, fault)
        )
    if not (barren := [table for table in waiting.read if not table.read().curves]):
        return changed
    carried = _Waiting(tables=barren, reopened=True).model_dump_json()
    button = store_button("Change columns", "curves", REOPEN, "quiet", content={"carried": carried})
    return changed._replace(said=_followed(changed.said, button))


def _followed(said: Any, more: Children) -> Children:
    """Dash takes no list within a list of children."""
    return [*(said if isinstance(said, list) else [said]), more]
