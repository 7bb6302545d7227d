"""The table of systems as sheets: every row that the search and the filters leave, whatever the page."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from dashboard.analysis.curves import Curve, Results
from dashboard.analysis.query.parameters import DEFAULTS, Query, QueryError
from dashboard.analysis.query.rates import NO_RATES, Rates
from dashboard.analysis.query.selection import FILTERS, Selection
from dashboard.analysis.query.wording import requirement
from dashboard.analysis.systems import wording
from dashboard.analysis.systems.matrix import Matrix, SystemRow, sort_problems
from dashboard.exports.citation import CONFIDENTIAL, FICTIONAL, footnote, is_fictional, source_line
from dashboard.exports.job import LOCAL_ADDRESS, MOST_LISTED
from dashboard.exports.notices import Notices, configured_notices
from dashboard.exports.spreadsheet.cells import SMALL, WHOLE, Cell, Column, Sheet
from dashboard.exports.spreadsheet.sheets import NOTE_COLUMNS, named_columns
from dashboard.results.criteria import BY_THROUGHPUT, all_limits, all_rankings, limit_parameters
from dashboard.results.models import model_name
from dashboard.results.text import counted

_IN_THE_LINK = (*limit_parameters(), "rank_by", *FILTERS, "hide", "find")
_PROVENANCE = ("result_id", "curve_id", "status_basis", "source_url", "retrieved", "obtained")


def sources(
    matrix: Matrix, rows: Sequence[SystemRow], notices: Notices | None = None, most: int | None = None
) -> list[str]:
    """Each column's source note, naming its `most` first curves. The trademark notice comes once, at the end."""
    paragraphs: list[str] = []
    trademark: list[str] = []
    for column in matrix.columns:
        curves = [one.curve for row in rows if column in row.cells for one in row.cells[column].readings]
        if curves:
            note = footnote(matrix.answers[column], curves[:most], notices, also_shown=curves)
            paragraphs, trademark = paragraphs + note[:-1], note[-1:]
    return paragraphs + trademark


@dataclass(frozen=True)
class SystemsJob:
    matrix: Matrix
    left_out: str | None = None
    address: str = LOCAL_ADDRESS
    notices: Notices = field(default_factory=configured_notices)

    @classmethod
    def of(cls, results: Results, query: Query, rates: Rates, address: str = LOCAL_ADDRESS) -> "SystemsJob":
        """It holds what a report would of the user's prices and curves. Raises QueryError for an unknown `sort`."""
        if problems := sort_problems(results, query):
            raise QueryError(problems)
        if query.contents != "all":
            query = query.but(rank_by=BY_THROUGHPUT.name) if all_rankings()[query.rank_by].uses_prices else query
            return cls(Matrix(results, query, NO_RATES, lambda _, curve: not curve.is_own), None, address)
        others: set[str] = set()

        def keep(selection: Selection, curve: Curve) -> bool:
            if curve.is_own and not (query.include_other or selection.ran_benchmark(curve)):
                others.add(curve.id)
            return curve.id not in others

        matrix = Matrix(results, query, rates, keep)
        left_out = f"Left out: {counted(len(others), 'own curve')} not from an MLPerf run." if others else None
        return cls(matrix, left_out, address)

    @cached_property
    def curves(self) -> list[Curve]:
        return [reading.curve for row in self.matrix.rows for reading in row.readings]

    @property
    def title(self) -> str:
        return self.matrix.query.title or "Systems by model"

    @property
    def fictional(self) -> bool:
        return any(is_fictional(row.first) for row in self.matrix.systems)

    @property
    def confidential(self) -> str | None:
        priced = self.matrix.ranking.uses_prices and any(one.id in self.matrix.rates.by_curve for one in self.curves)
        return CONFIDENTIAL if priced else None

    @property
    def link(self) -> str:
        matrix = self.matrix
        view = Query().but(**{name: getattr(matrix.query, name) for name in _IN_THE_LINK})
        # Some parameter must be there, or the link would open under a preset.
        sort = matrix.order.spelled if matrix.order.column in matrix.columns or matrix.order.reverse else None
        return f"{self.address}/systems?{view.but(sort=sort or 'system').search()}"


def workbook_sheets(job: SystemsJob) -> list[Sheet]:
    return [_requirement_sheet(job), _systems_sheet(job), _results_sheet(job), _notes_sheet(job)]


def flat_sheet(job: SystemsJob) -> Sheet:
    """For a CSV, which has no other sheets: each row carries its requirement, cautions and sources."""
    matrix, sheet = job.matrix, _systems_sheet(job)
    asked = requirement(matrix.query)
    partial_match = None if matrix.found_in_full else wording.headline(matrix)
    marks = (FICTIONAL if job.fictional else None, job.confidential, partial_match)
    caution = " ".join(
        filter(None, (*marks, wording.DOWN_ONLY, wording.turn_note(matrix), wording.hidden_line(matrix)))
    )
    rows = [
        [*cells, asked, caution, " ".join(sources(matrix, [row], job.notices))]
        for row, cells in zip(matrix.rows, sheet.rows, strict=True)
    ]
    more = [*named_columns("requirement"), Column("caution", "Caution"), Column("sources", "Sources")]
    return Sheet(sheet.name, [*sheet.columns, *more], rows)


def _unit(matrix: Matrix) -> str:
    metric = matrix.ranking.metric
    return metric.unit + (", derived" if metric.derived else "")


def _systems_sheet(job: SystemsJob) -> Sheet:
    """Figures stay numbers, so what qualifies each stands in the column beside it."""
    matrix = job.matrix
    columns = [
        Column("label", "System (compare down a column, never across)", 30, wraps=True),
        Column("system", "System name", 34, wraps=True),
    ]
    number = WHOLE if matrix.ranking.counts_tokens else SMALL
    for column in matrix.columns:
        name = wording.column_name(matrix, column)
        columns += [Column("", f"{name} ({_unit(matrix)})", 16, number), Column("", f"{name}: notes", 18, wraps=True)]
    rows = [[row.label, wording.machine(row) or row.first.head.system, *_cells(matrix, row)] for row in matrix.rows]
    return Sheet("Systems", columns, rows, frozen=1)


def _cells(matrix: Matrix, row: SystemRow) -> Iterator[Cell]:
    for column in matrix.columns:
        cell = row.cells.get(column)
        best = cell.best if cell else None
        yield wording.in_place_of_a_figure(cell) or (best.value if best else None)
        notes = ["at least"] if best and best.value and best.at_least else []
        notes += ["yours"] if best and best.curve.is_own else []
        notes += [*(wording.tags(matrix, best) if best else ()), *(wording.cell_notes(matrix, cell) if cell else ())]
        yield "; ".join(notes) or None


def _results_sheet(job: SystemsJob) -> Sheet:
    """A row per curve, model by model, with those that are not their cell's best."""
    matrix, percentile = job.matrix, job.matrix.query.ttft_percentile
    columns = [
        *named_columns("label", "model", "round", "workload", "status", "availability", "meets"),
        Column("value", f"Figure ({_unit(matrix)})", 16, WHOLE if matrix.ranking.counts_tokens else SMALL),
        *named_columns("at_least", "system_tps", "concurrency"),
        *named_columns(*(limit.columns[percentile][percentile] for limit in all_limits())),
        *named_columns("accelerators_used", "power_kw", "power_estimated", "notes", "system", *_PROVENANCE),
    ]
    rows = []
    for column in matrix.columns:
        for reading in (one for row in matrix.rows if column in row.cells for one in row.cells[column].readings):
            curve, point = reading.curve, reading.point
            head = curve.head._asdict()
            described = ("round", "workload", "availability", "system", "power_estimated", *_PROVENANCE)
            row: dict[str, Any] = point._asdict() if point else {name: head[name] for name in described}
            row |= {"label": curve.label, "model": model_name(column.model), "meets": reading.meets}
            row |= {"status": "fictional" if is_fictional(curve) else curve.head.status, "value": reading.value}
            row |= {"at_least": reading.at_least if point else None, "notes": wording.in_full(matrix, column, reading)}
            rows.append(row)
    return Sheet.of("Results", columns, rows, frozen=1)


def _requirement_sheet(job: SystemsJob) -> Sheet:
    matrix, query = job.matrix, job.matrix.query
    filters = [(rule.title, getattr(query, name), DEFAULTS[name]) for name, rule in FILTERS.items()]
    rows = [
        ("Title", job.title),
        ("Prepared by", query.prepared_by),
        ("Date", datetime.date.today().isoformat()),
        ("Based on", FICTIONAL if job.fictional else source_line(job.curves)),
        ("Confidential", job.confidential),
        ("Requirement", requirement(query)),
        ("Answer", wording.headline(matrix)),
        ("Whole reply", wording.turn_note(matrix)),
        ("Figures", wording.what_cells_hold(matrix)),
        *(("Caution", text) for text in (wording.DOWN_ONLY, wording.hidden_line(matrix), job.left_out)),
        ("Search", query.find),
        *((title, ", ".join(kept) or "none") for title, kept, default in filters if kept or default),
        ("This view", job.link),
    ]
    columns = (Column("item", "Item", 20), Column("value", "Value", 110, wraps=True))
    return Sheet("Requirement", columns, [row for row in rows if row[1]])


def _notes_sheet(job: SystemsJob) -> Sheet:
    matrix = job.matrix
    cited = sources(matrix, matrix.rows, job.notices, MOST_LISTED)
    rows = [
        *((f"“{term}”", f"{meaning[0].upper()}{meaning[1:]}.") for term, meaning in wording.key(matrix).items()),
        ("Leads", wording.CLOSE_FIGURES),
        ("Cells", "Figures are unrounded. The Results sheet has every curve's measured point, ID, status and source."),
        *(("Sources", text) for text in cited),
    ]
    return Sheet("Notes", NOTE_COLUMNS, rows)
