"""The one reader for tables: CSV, TSV, pasted cells, .xlsx, .xls and .ods, however they were saved.

columns = [Wanted("name", required=True), Wanted("wait_ms", "number", ("wait",), units=MILLISECONDS)]
table = read_table(content, "applications.csv", columns)
for row in table.rows:
    row.number, row["name"], row["wait_ms"]
table.problems
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from dashboard.readers.documents import Unreadable
from dashboard.readers.memo import forget
from dashboard.readers.tables.blocks import Finder, TableBlock
from dashboard.readers.tables.figures import Figure, decimal_mark, read_figure
from dashboard.readers.tables.grids import GridCell
from dashboard.readers.tables.headers import Matcher, Wanted
from dashboard.readers.tables.workbook_process import NO_VALUE
from dashboard.results.numbers import spell_number
from dashboard.results.point import Problem
from dashboard.results.text import from_cell, listed, printable, stated

__all__ = ["MILLISECONDS", "InputRow", "InputTable", "NoHeader", "Wanted", "read_table", "read_tables"]

MILLISECONDS = {"ms": 1.0, "s": 1000.0, "µs": 1e-3, "us": 1e-3, "ns": 1e-6}
_MAX_PROBLEMS = 50
_NOTHING = {"–", "—", "not reported", "not stated", "#n/a"}
_SUMMARY_ROW = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|average|mean):?", re.IGNORECASE)
_RULE = re.compile(r"(```\w*|[-=:+─━ ]*)")
_COMMENT = re.compile(r"#|(sources?|notes?|nb):\s", re.IGNORECASE)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_Line = tuple[int, list[GridCell]]


class NoHeader(Unreadable):
    """No row names all the required columns. `found` are the columns that the closest row does name."""

    def __init__(self, columns: Sequence[Wanted], found: Iterable[str]) -> None:
        self.found = list(found)
        missing = [column.name for column in columns if column.required and column.name not in self.found]
        seen = f" (found {listed(self.found)})" if self.found else ""
        wanted = listed(missing) if missing else listed((column.name for column in columns), "or")
        super().__init__(f"no header row has the {'columns' if len(missing) > 1 else 'column'} {wanted}{seen}")


class Withheld(Problem):
    """Why no row is used of a table that is of the kind asked for."""


@dataclass(frozen=True)
class InputRow:
    number: int  # as a spreadsheet shows it
    values: dict[str, Any]  # by column name: str, float, int, or None where empty or absent
    units: dict[str, str]  # the key in `Wanted.units` that each figure was converted from, where one was stated
    unsettled: dict[str, str] = field(default_factory=dict)  # digits whose point was only assumed to be decimal
    unread: dict[str, str] = field(default_factory=dict)  # the cells for which it was left out, as written

    def __getitem__(self, name: str) -> Any:
        return self.values[name]


@dataclass
class InputTable:
    path: str
    sheet: str | None = None
    headers: dict[str, str] = field(default_factory=dict)  # the columns found, with their headers as written
    rows: list[InputRow] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    left_out: list[InputRow] = field(default_factory=list)  # with whatever could be read of them
    ambiguous: str | None = None  # the first figure whose decimal mark nothing settled
    turned: bool = False  # its rows were written as columns
    system: str | None = None  # whose columns it holds, where systems stand side by side
    unused: list[str] = field(default_factory=list)  # the headers of filled columns that nobody asked for
    around: tuple[str, ...] = ()  # the lines of text above and below it
    elsewhere: tuple[str, ...] = ()  # those on the sheets that have no such table
    hidden: list[int] = field(default_factory=list)  # those of its rows that the workbook does not show
    rivals: dict[str, str] = field(default_factory=dict)  # by column, another header that might have been read for it
    like_sheets: list[str] = field(default_factory=list)  # those with much the same columns, which were not read

    @property
    def every_row(self) -> list[InputRow]:
        return sorted(self.rows + self.left_out, key=lambda row: row.number)

    def leave_out(self, row: InputRow, column: str) -> None:
        self.rows.remove(row)
        self.left_out.append(row)
        row.unread[column] = spell_number(row[column])

    def refuse(self, cause: str) -> None:
        self.rows, self.left_out = [], []
        self.report(cause)

    def withhold(self, cause: str) -> None:
        self.problems = []
        self.refuse(cause)
        self.problems = [Withheld(*self.problems[0])]

    def report(self, cause: str, row: int | None = None, column: str | None = None) -> None:
        """Add a problem that names the file, sheet, row and column."""
        place = [f'sheet "{self.sheet}"'] if self.sheet else []
        place += [self.system] if self.system and row else []
        across, down = ("column", "row") if self.turned else ("row", "column")
        place += [f"{across} {row}"] if row else []
        place += [f'{down} "{self.headers.get(column, column)}"'] if column else []
        if len(self.problems) < _MAX_PROBLEMS:
            self.problems.append(Problem(self.path, f"{', '.join(place)}: {cause}" if place else cause))
        elif len(self.problems) == _MAX_PROBLEMS:
            self.problems.append(Problem(self.path, f"has more problems than these {_MAX_PROBLEMS}"))


def read_table(content: bytes, name: str, columns: Sequence[Wanted], *, prefer: Sequence[str] = ()) -> InputTable:
    """The rows of the first sheet that has any, trying those named in `prefer` first. Never raises on bad input."""
    try:
        tables = read_tables(content, name, columns, as_shown=True)
    except Unreadable as error:
        return InputTable(name, problems=[Problem(name, str(error))])
    finally:
        forget()
    order = {sheet.casefold(): place for place, sheet in enumerate(prefer)}
    table = min(tables, key=lambda one: (not one.rows, order.get((one.sheet or "").casefold(), len(order))))
    alike = (one for one in tables if one is not table and one.rows and _is_like(one, table))
    table.like_sheets = [one.sheet or "" for one in alike]
    if not table.rows and not table.problems:
        table.report("has a header but no rows")
    return table


def _is_like(one: InputTable, other: InputTable) -> bool:
    return len(one.headers.keys() & other.headers.keys()) > max(2, len(other.headers) / 2)


def read_tables(content: bytes, name: str, columns: Sequence[Wanted], *, as_shown: bool = False) -> list[InputTable]:
    """A table for each sheet that has the required columns. Raises Unreadable, or NoHeader, if none has."""
    required = {column.name for column in columns if column.required}
    sheets = Finder(Matcher(columns), required.issubset).sheets(content, as_shown=as_shown)
    tables = []
    elsewhere = tuple(line for sheet in sheets for block in sheet if not block.complete for line in block.footnotes)
    for blocks in filter(None, ([block for block in sheet if block.complete] for sheet in sheets)):
        first, *others = read_blocks(blocks, name, columns)
        first.elsewhere = elsewhere
        for other in others:
            first.headers = other.headers | first.headers
            first.rows += other.rows
            first.unused += other.unused
            first.around += other.around
            first.hidden += other.hidden
            first.left_out += other.left_out
            first.problems += other.problems
        tables.append(first)
    if not tables:
        closest = max((list(block.headings) for sheet in sheets for block in sheet), key=len, default=[])
        raise NoHeader(columns, closest)
    return tables


def read_blocks(
    blocks: Sequence[TableBlock], name: str, columns: Sequence[Wanted], mark: str | None = None
) -> list[InputTable]:
    """A table for each block of one sheet. `mark` is the decimal mark, where the user has stated it."""
    readers: list[_Reader] = []
    for block in blocks:
        repeated = readers and (readers[-1].block.cells, readers[-1].block.system) == (block.cells, block.system)
        readers.append(_Reader(name, columns, block, readers[-1].units if repeated else {}))
    figures = (one for reader in readers for column in reader.figures.values() for one in column if one)
    of_sheet = decimal_mark(figures) or decimal_mark(one for reader in readers for one in reader.other_figures())
    return [reader.read(of_sheet, mark) for reader in readers]


def cell_text(cell: GridCell) -> str:
    if isinstance(cell, str):
        return printable(unicodedata.normalize("NFC", _COLOUR_CODE.sub("", from_cell(cell))))
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


class _Reader:
    def __init__(self, name: str, columns: Sequence[Wanted], block: TableBlock, units: dict[str, str | None]) -> None:
        self.block = block
        self.headings = {name: found[0] for name, found in block.headings.items()}
        self.columns = [column for column in columns if column.name in self.headings]
        self.numeric = [column for column in self.columns if column.kind != "text"]
        self.units = {name: heading.unit or units.get(name) for name, heading in self.headings.items()}
        self.table = InputTable(name, block.sheet, {name: heading.text for name, heading in self.headings.items()})
        self.table.turned, self.table.system = block.turned, block.system
        self.blank = dict.fromkeys(column.name for column in columns)
        self.lines = self._data_lines()
        if self.lines and self._take_units(self.lines[0][1]):
            del self.lines[0]
        if not self._usable_header():
            self.lines = []
        self.table.unused, self.table.around = self._unused(), (*block.preamble, *block.footnotes)
        self.table.hidden = [number for number, _ in self.lines if number in block.hidden]
        self.figures = {c.name: [self._figure(cells, c) for _, cells in self.lines] for c in self.numeric}

    def read(self, of_sheet: str | None, stated_mark: str | None) -> InputTable:
        figures = self.figures
        marks = {name: stated_mark or decimal_mark(filter(None, one)) or of_sheet for name, one in figures.items()}
        for index, (number, cells) in enumerate(self.lines):
            row = self._row(number, cells, {name: column[index] for name, column in figures.items()}, marks)
            (self.table.left_out if row.unread else self.table.rows).append(row)
        return self.table

    def _unused(self) -> list[str]:
        taken = {heading.place for found in self.block.headings.values() for heading in found}
        others = ((place, cell_text(cell)) for place, cell in enumerate(self.block.cells) if place not in taken)
        return [
            header[:40]
            for place, header in others
            if header and any(cells[place : place + 1] not in ([], [""]) for _, cells in self.lines)
        ]

    def _cell(self, cells: list[GridCell], column: Wanted) -> GridCell:
        place = self.headings[column.name].place
        return cells[place] if place < len(cells) else ""

    def _data_lines(self) -> list[_Line]:
        """The rows under the header, without blank ones, rules, totals, repeated headers and footnotes."""
        lines: list[_Line] = []
        notes_from, after_gap = None, False
        for number, cells in self.block.lines:
            filled = [text for cell in cells if cell != "" and not _RULE.fullmatch(text := str(cell).strip())]
            if not filled or all(self._cell(cells, column) == "" for column in self.columns):
                after_gap = True
                continue
            comment = len(filled) == 1 and _COMMENT.match(filled[0])
            if comment or cells == self.block.cells or self._sums_up(filled[0], cells):
                continue
            is_note = len(filled) == 1 < len(self.columns) and (after_gap or filled[0].count(" ") > 3)
            if is_note and any(column.required for column in self.numeric):
                notes_from = len(lines) if notes_from is None else notes_from
            else:
                notes_from, after_gap = None, False
            lines.append((number, cells))
        return lines[:notes_from]

    def _sums_up(self, first: str, cells: list[GridCell]) -> bool:
        """A row of totals names no model or unit, as a real row that is called "Average" does."""
        naming = [self._cell(cells, column) for column in self.columns if column.required and column.kind == "text"]
        return bool(_SUMMARY_ROW.fullmatch(first)) and not any(str(cell).strip() not in ("", first) for cell in naming)

    def _take_units(self, cells: list[GridCell]) -> bool:
        """Whether this row gives the columns' units, and no figures."""
        written = [(column, cell_text(self._cell(cells, column))) for column in self.numeric]
        names_a_unit = any(column.unit(text) for column, text in written)
        if not names_a_unit or any(read_figure(text).values for _, text in written):
            return False
        for column, text in written:
            if stated(text) and (column.unit(text) or not self.units[column.name]):
                self.units[column.name] = text
        return True

    def _usable_header(self) -> bool:
        usable = True
        for column in list(self.columns):
            first, *others = self.block.headings[column.name]
            unit = self.units[column.name]
            if column.units and unit and not column.unit(unit):
                cause = f'the unit "{unit}" is not understood; use {listed(list(column.units)[:3], "or")}'
                self.table.report(cause, column=column.name)
                usable = usable and column.expendable
                self.columns.remove(column)
                self.numeric = [other for other in self.numeric if other is not column]
            elif others and others[0].rank == first.rank:
                self.table.report("appears twice; the first is used", column=column.name)
            elif others and any(self.block.first_cells(others[0].place)):
                self.table.rivals[column.name] = others[0].text
        return usable

    def _figure(self, cells: list[GridCell], column: Wanted) -> Figure | None:
        cell = self._cell(cells, column)
        if not isinstance(cell, str | bool):
            return Figure({".": float(cell), ",": float(cell)})
        text = cell_text(cell)
        if stated(text) is None or text.casefold() in _NOTHING:
            return None
        return read_figure(text, whole=column.kind == "whole")

    def other_figures(self) -> Iterator[Figure]:
        """Those of the columns that nobody asked for."""
        taken = {heading.place for heading in self.headings.values()}
        texts = (cell for _, cells in self.lines[:200] for at, cell in enumerate(cells) if at not in taken)
        figures = (read_figure(text.strip()) for text in texts if isinstance(text, str))
        return (one for one in figures if not (one.unit or one.multiplier))

    def _row(
        self, number: int, cells: list[GridCell], figures: dict[str, Figure | None], marks: dict[str, str | None]
    ) -> InputRow:
        if self.block.separator in (",", " ") and any(map(cell_text, cells[len(self.block.cells) :])):
            cause = "has more cells than the header; put quotes around values that hold the separator"
            self.table.report(f"{cause}; the row is left out", number)
            written = {column.name: cell_text(self._cell(cells, column)) for column in self.columns}
            texts = {column.name: stated(written[column.name]) for column in self.columns if column.kind == "text"}
            return InputRow(number, self.blank | texts, {}, unread=written)
        row = InputRow(number, self.blank.copy(), {})
        for column in self.columns:
            text = cell_text(self._cell(cells, column))
            try:
                if text == NO_VALUE:
                    raise Unreadable(f"is a {NO_VALUE} (open the workbook and save it again)")
                if column.kind == "text":
                    row.values[column.name] = stated(text)
                elif found := figures[column.name]:
                    row.values[column.name] = self._number(found, text, column, marks[column.name], row)
                if column.required and not column.may_be_empty and row[column.name] is None:
                    raise Unreadable(f'"{text}" is no value' if text else "is empty")
            except Unreadable as error:
                lost = "cell" if column.expendable else "row"
                if not row.unread:
                    self.table.report(f"{error}; the {lost} is left out", number, column.name)
                if not column.expendable:
                    row.unread[column.name] = text
        return row

    def _number(self, found: Figure, text: str, column: Wanted, mark: str | None, row: InputRow) -> float:
        shown = f'"{text[:40]}"'
        try:
            found.check(column.side, time="ms" in column.units)
        except ValueError as error:
            raise Unreadable(f"{shown} {error}") from error
        if found.unit and not column.unit(found.unit):
            raise Unreadable(f"{shown} is not a number")
        if found.ambiguous and not mark:
            # Programs write comma-separated files with a decimal point and no grouping.
            if self.block.separator != "," or "," in text:
                self.table.ambiguous = self.table.ambiguous or text[:40]
                raise Unreadable(f"{shown} {found.question(', and no other figure in the file tells which')}")
            row.unsettled[column.name] = found.digits + found.multiplier
            mark = "."
        value = found.values[mark] if mark in found.values else next(iter(found.values.values()))
        if unit := column.unit(found.unit or self.units[column.name] or ""):
            row.units[column.name] = unit
            if found.multiplier and not found.unit and column.units[unit] >= 1000:
                raise Unreadable(f'{shown} has a scale of its own, under a header in "{unit}"')
            if column.units[unit] != 1:  # 1.1 s is 1100 ms, not 1100.0000000000002
                value = float(f"{value * column.units[unit]:.15g}")
        if not abs(value) < 1e18:
            raise Unreadable(f"{shown} is too large")
        if column.kind == "whole" and not value.is_integer():
            raise Unreadable(f"{shown} is not a whole number")
        return int(value) if column.kind == "whole" else value
