"""Uploaded tables that go back to the browser whole, so that they can be read again with other answers.

They travel in the page and are never stored: a table may hold columns that must not be kept.
"""

import base64
import hashlib
from typing import Any, NamedTuple

from pydantic import Base64Bytes, BaseModel, Field, PrivateAttr

from dashboard.readers import quotas
from dashboard.readers.documents import Unreadable
from dashboard.readers.memo import forget
from dashboard.readers.mlperf.findings import Sentence
from dashboard.readers.plausibility import checked, gravest_first
from dashboard.readers.tables.choices import DECIMAL, IGNORE, MARKS, ColumnChoice, Dialogue, UnclearTable
from dashboard.readers.tables.code_pages import CODE_PAGES, LegacyFile
from dashboard.readers.tables.curve_table import read_file
from dashboard.results.merge import by_curve
from dashboard.results.own import as_own, content_id
from dashboard.results.point import Point, Problem
from dashboard.web.pages.your_curve.per_accelerator import multiplier, per_accelerator_header
from dashboard.web.stores.curves import MOST_CHOICES, MOST_NOTES, ColumnAnswers, StoredCurve, to_entry

MOST_BYTES, MOST_TABLES = 300_000, 10


class TableReading(NamedTuple):
    curves: list[list[Point]]
    problems: list[Problem]
    question: UnclearTable | None
    as_read: UnclearTable | None  # what to show, should the user disagree

    @property
    def content_ids(self) -> set[str]:
        return set(map(content_id, self.curves))


class CarriedTable(BaseModel):
    name: Sentence
    content: Base64Bytes = Field(max_length=2 * MOST_BYTES)
    encoding: Sentence | None = None  # of the content, unless that is in Unicode
    headers: Sentence = ""  # a digest of them
    choices: list[ColumnChoice] = Field(default=[], max_length=MOST_CHOICES)
    gave: set[Sentence] = set()  # the content IDs of the curves of its earlier readings
    _readings: dict[tuple[object, ...], TableReading] = PrivateAttr(default_factory=dict)

    def read(self) -> TableReading:
        """One request asks several times, and each reading of a workbook starts a process."""
        if (answers := (self.encoding, *self.choices)) not in self._readings:
            self._readings[answers] = self._read()
        return self._readings[answers]

    @property
    def legacy(self) -> LegacyFile | None:
        return LegacyFile(self.name, self.content, self.encoding) if self.encoding in CODE_PAGES else None

    def _read(self) -> TableReading:
        problems = list[Problem]()
        choices = (one for one in self.choices if one.name != DECIMAL or one.header in MARKS)
        dialogue = Dialogue(tuple(choices), for_a_tab=True)
        try:
            found = read_file(self.legacy.in_utf8() if self.legacy else self.content, self.name, problems, dialogue)
        except Unreadable as error:
            found = []
            problems.append(Problem(self.name, str(error)))
        finally:
            forget()
        curves = list(by_curve(as_own(point for one in found for point in checked(one, self.name, problems))).values())
        problems = gravest_first(problems)
        if len(curves) > quotas.MAX_CURVES_PER_TAB:
            cause = f"a tab holds at most {quotas.MAX_CURVES_PER_TAB} curves, and the rest are left out"
            problems.insert(0, Problem(self.name, cause))
        question, as_read = (next(iter(some), None) for some in (dialogue.questions, dialogue.readings))
        return TableReading(curves[: quotas.MAX_CURVES_PER_TAB], problems, question, as_read)

    def entries(self, reading: TableReading) -> list[dict[str, Any]]:
        """The curves as a tab stores them, each with the answers that gave it."""
        notes = list(map(str, reading.problems[:MOST_NOTES]))
        answers = ColumnAnswers(headers=self.headers, choices=self.choices, encoding=self.encoding)
        counts = self.multipliers(reading)
        return [
            to_entry(StoredCurve(curve, None, notes, columns=answers, multiplied_by=counts.get(curve[0].curve_id, ())))
            for curve in reading.curves
        ]

    def multipliers(self, reading: TableReading) -> dict[str, list[int]]:
        """By ID, the curves whose throughput was given per accelerator, with each point's count."""
        if not (header := reading.as_read and per_accelerator_header(reading.as_read)):
            return {}
        # Another sheet or block may give whole systems' throughput. Its points do without that column.
        choices = [*(one for one in self.choices if one.header != header), ColumnChoice(IGNORE, header)]
        rest = self.model_copy(update={"choices": choices}).read().curves
        whole = {(point.concurrency, point.system_tps) for curve in rest for point in curve}
        return {
            curve[0].curve_id: list(map(multiplier, curve))
            for curve in reading.curves
            if all(multiplier(point) and (point.concurrency, point.system_tps) not in whole for point in curve)
        }


def multipliers_in(dialogue: Dialogue) -> dict[str, list[int]]:
    """Those of an upload's tables, whether or not they are carried."""
    tables = (
        CarriedTable.model_construct(name=one.path, content=one.content)
        for one in dialogue.readings
        if per_accelerator_header(one)
    )
    return {key: counts for table in tables for key, counts in table.multipliers(table.read()).items()}


def headers_digest(table: UnclearTable) -> str:
    return hashlib.sha256(ascii((table.labels, table.systems)).encode()).hexdigest()[:12]


def tables_to_carry(dialogue: Dialogue, problems: list[Problem]) -> dict[str, Any]:
    """What an upload's answer gains: the `tables` to ask about and, while there is room, those that were `read`."""
    found: dict[str, list[dict[str, str]]] = {"tables": [], "read": []}
    unclear, read = ({one.path: one for one in some} for some in (dialogue.questions, dialogue.readings))
    room = MOST_BYTES
    for path in unclear | read:
        table = read.get(path) or unclear[path]
        content = legacy.content if (legacy := dialogue.encodings.files.get(path)) else table.content
        if len(content) <= room and sum(map(len, found.values())) < MOST_TABLES:
            room -= len(content)
            carried = {"name": path, "content": base64.b64encode(content).decode(), "headers": headers_digest(table)}
            carried |= {"encoding": legacy.encoding} if legacy else {}
            found["tables" if path in unclear else "read"].append(carried)
        elif path in unclear:
            limit = f"at most {MOST_TABLES} tables, of {MOST_BYTES // 1000} KB in all"
            problems.append(Problem(path, f"this page asks about the columns of {limit}; rename its headers"))
    return {kind: tables for kind, tables in found.items() if tables}
