"""A row per system and a column per model. Each column is the answer that Explore gives for it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from dashboard.analysis.curves import Curve, Results
from dashboard.analysis.labels import plain_label
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import NO_RATES, Rates
from dashboard.analysis.query.selection import Excluded, Selection, select
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.reading import Reading
from dashboard.analysis.systems.search import search
from dashboard.results.criteria import all_rankings
from dashboard.results.models import model_id, model_name
from dashboard.results.point import Point, Problem
from dashboard.results.systems import system_id
from dashboard.results.text import listed

BY_NAME = "system"
_COHORT = re.compile(r"(\d{1,9})\.(\d{1,9})\.(\d{1,9})\.")


@dataclass(frozen=True, eq=False)
class ModelColumn:
    """Curves that can be compared: a model has a column for each of its rounds and workloads."""

    key: str  # as `sort` names it
    model: str
    scope: dict[str, str | None]  # the parameters under which Explore shows it
    selection: Selection


@dataclass
class Cell:
    readings: list[Reading] = field(default_factory=list)  # best first
    hidden: list[Excluded] = field(default_factory=list)
    place: int = 0  # of the best, in its column's answer

    @property
    def best(self) -> Reading | None:
        return self.readings[0] if self.readings else None

    @property
    def curves(self) -> list[Curve]:
        return [*(reading.curve for reading in self.readings), *(one.curve for one in self.hidden)]


@dataclass(eq=False)
class SystemRow:
    id: str
    first: Curve
    cells: dict[ModelColumn, Cell] = field(default_factory=dict)  # none where it was not tested
    has_namesake: bool = False  # another row has the same label and system name

    @cached_property
    def label(self) -> str:
        return plain_label(self.first.head)

    @property
    def readings(self) -> list[Reading]:
        return [reading for cell in self.cells.values() for reading in cell.readings]

    @property
    def heads(self) -> list[Point]:
        return [curve.head for cell in self.cells.values() for curve in cell.curves]


class RowOrder(NamedTuple):
    column: ModelColumn | None  # or by name
    reverse: bool

    @property
    def spelled(self) -> str | None:
        """As `sort` has it."""
        name = self.column.key if self.column else BY_NAME
        return f"-{name}" if self.reverse else name if self.column else None


class Matrix:
    """The `rows` and `columns` that a query shows, of the curves that `keep` lets in."""

    def __init__(
        self,
        results: Results,
        query: Query,
        rates: Rates = NO_RATES,
        keep: Callable[[Selection, Curve], bool] = lambda selection, curve: True,
    ) -> None:
        self.query, self.rates = query, rates
        self.ranking = all_rankings()[query.rank_by].in_currency(rates.currency)
        columns = columns_of(results, query)
        self.answers = {one: Answer(one.selection, query.but(**one.scope), rates) for one in columns}
        self.systems = self._systems(keep)
        self.order = _order(columns, query.sort) or RowOrder(None, False)
        if query.find:
            # A machine that the filters hide is still found, or it would seem never to have been tested.
            places, self.found_in_full = search(query.find, [row.heads for row in self.systems])
            rows = [self.systems[place] for place in places]
        else:
            rows, self.found_in_full = [row for row in self.systems if row.readings], True
        self.rows = _sorted(rows, self.order)
        used = {column for row in self.systems for column, cell in row.cells.items() if cell.readings}
        tested = {column for row in rows for column in row.cells}
        # What was found comes first: a phone has room for two columns.
        self.columns = [one for one in columns if one in tested] + [one for one in columns if one in used - tested]

    @cached_property
    def hidden(self) -> list[Excluded]:
        """What the filters hide, of the systems that were asked for."""
        rows = self.rows if self.query.find else self.systems
        return [one for row in rows for cell in row.cells.values() for one in cell.hidden]

    @property
    def admitting(self) -> dict[str, Any]:
        """The changes to the query that bring all of that back."""
        return admitting(self.hidden, self.query)

    @cached_property
    def newest_cohort(self) -> tuple[int, ...] | None:
        """None while there is only one, since marking every result would say nothing."""
        curves = (curve for row in self.systems for cell in row.cells.values() for curve in cell.curves)
        cohorts = set(filter(None, map(_cohort, curves)))
        return max(cohorts) if len(cohorts) > 1 else None

    def is_new(self, curve: Curve) -> bool:
        return self.newest_cohort is not None and _cohort(curve) == self.newest_cohort

    def _systems(self, keep: Callable[[Selection, Curve], bool]) -> list[SystemRow]:
        rows: dict[str, SystemRow] = {}
        homes = _homes_of_own_curves(list(self.answers))

        def cell_of(column: ModelColumn, curve: Curve) -> Cell:
            """Of a curve that has no place in this column, one that is thrown away."""
            if homes.get(curve.id, column) is not column or not keep(column.selection, curve):
                return Cell()
            name = system_id(curve.head)
            return rows.setdefault(name, SystemRow(name, curve)).cells.setdefault(column, Cell())

        for column, answer in self.answers.items():
            for place, reading in enumerate(answer.readings):
                cell = cell_of(column, reading.curve)
                cell.place = cell.place if cell.readings else place
                cell.readings.append(reading)
            for excluded in column.selection.excluded:
                cell_of(column, excluded.curve).hidden.append(excluded)
        names = Counter((row.label, row.first.head.system) for row in rows.values())
        for row in rows.values():
            row.has_namesake = names[row.label, row.first.head.system] > 1
        return list(rows.values())


def columns_of(results: Results, query: Query) -> list[ModelColumn]:
    """By model name. A model's first is the one that Explore opens with."""
    models = sorted(results.curve_counts, key=lambda model: (model_name(model).casefold(), model))
    return [column for model in models for column in _columns_of_model(results, query, model)]


def sort_problems(results: Results, query: Query) -> list[Problem]:
    if not query.sort or _order(columns := columns_of(results, query), query.sort):
        return []
    known = listed([BY_NAME, *(column.key for column in columns[:20])], "or")
    return [Problem("sort", f"“{query.sort[:40]}” is no column; there is {known}")]


def admitting(hidden: list[Excluded], query: Query) -> dict[str, Any]:
    return Selection(None, "", (), (), (), tuple(hidden)).admitting(query) | {"page": 1}


def same_system(results: Results, curve: Curve) -> list[Curve]:
    """The system's other curves, whatever the filters say."""
    system = system_id(curve.head)
    curves = (other for model in sorted(results.curve_counts) for other in results.of_model(model).curves)
    return [other for other in curves if other.id != curve.id and system_id(other.head) == system]


def _columns_of_model(results: Results, query: Query, model: str) -> Iterator[ModelColumn]:
    def selected(round: str | None = None, workload: str | None = None) -> Selection:
        return select(results, query.but(model=model, round=round, workload=workload))

    opening = selected()
    yield ModelColumn(model, model, {"model": model, "round": None, "workload": None}, opening)
    for round in opening.rounds:
        for workload in selected(round.key).workloads:
            selection = selected(round.key, workload.key)
            if (selection.round, selection.workload) != (opening.round, opening.workload):
                scope: dict[str, str | None] = {"model": model, "round": round.key, "workload": workload.key}
                yield ModelColumn(f"{model}/{round.key}/{workload.key}", model, scope, selection)


def _homes_of_own_curves(columns: list[ModelColumn]) -> dict[str, ModelColumn]:
    """Every selection of a model holds its own curves. Each belongs in the first that has its workload and round."""
    homes: dict[str, ModelColumn] = {}
    fitted: set[str] = set()
    for column in columns:
        selection = column.selection
        for curve in (*selection.shown, *(one.curve for one in selection.excluded)):
            if curve.is_own and curve.id not in fitted:
                homes.setdefault(curve.id, column)
                if curve.head.workload == selection.workload and curve.head.round in (None, selection.round):
                    homes[curve.id] = column
                    fitted.add(curve.id)
    return homes


def _order(columns: list[ModelColumn], sort: str | None) -> RowOrder | None:
    named: dict[str, ModelColumn | None] = {BY_NAME: None, **{column.key: column for column in columns}}
    for name, reverse in ((sort or BY_NAME, False), ((sort or "").removeprefix("-"), True)):
        for key in (name, name.casefold(), name if name.startswith("-") else model_id(name)):
            if key in named:
                return RowOrder(named[key], reverse)
    return None


def _sorted(rows: list[SystemRow], order: RowOrder) -> list[SystemRow]:
    """Reversing turns the names or the figures round. Cells without a figure stay last."""

    def by_name(row: SystemRow) -> tuple[object, ...]:
        label = re.sub(r"\d+", lambda digits: digits[0].zfill(9), row.label.casefold().replace(",", ""))
        return label, row.first.head.system or "", row.id

    def by_figure(row: SystemRow) -> tuple[int, int]:
        cell = row.cells.get(column)
        if cell is None or cell.best is None:
            return 2 if cell else 3, 0
        if cell.best.value is None or cell.best.apart:
            return 1, cell.place
        return 0, -cell.place if order.reverse else cell.place

    if order.column is None:
        return sorted(sorted(rows, key=by_name, reverse=order.reverse), key=lambda row: not row.first.is_own)
    column = order.column
    return sorted(sorted(rows, key=by_name), key=by_figure)


def _cohort(curve: Curve) -> tuple[int, ...] | None:
    """A result ID starts with the rules' version and the cohort's number."""
    found = None if curve.is_own else _COHORT.match(curve.head.result_id or "")
    return tuple(map(int, found.groups())) if found else None
