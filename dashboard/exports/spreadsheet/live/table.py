"""A sheet that is filled cell by cell, so that a formula can name the cells that are there already."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

import numpy as np

from dashboard.exports.spreadsheet.cells import Column, Formula, Sheet, Styled
from dashboard.exports.spreadsheet.live.terms import Expression, term

_LETTERS = [first + second for first in ("", "A") for second in ascii_uppercase]


class LiveSheet:
    def __init__(self, name: str, columns: Sequence[Column]) -> None:
        self.name, self.columns, self.prefix = name, columns, f"'{name}'!"
        self.letters = {column.key: letter for column, letter in zip(columns, _LETTERS, strict=False)}
        self.rows: list[SheetRow] = []

    def add(self, **cells: Any) -> "SheetRow":
        self.rows.append(row := SheetRow(self, len(self.rows) + 2))
        row.fill(**cells)
        return row

    def sheet(self, currency: str, **layout: Any) -> Sheet:
        columns = [column._replace(header=column.header.format(currency=currency)) for column in self.columns]
        return Sheet.of(self.name, columns, (row.written() for row in self.rows))._replace(**layout)


class SheetRow:
    """`row[key]` is that cell in a formula."""

    def __init__(self, table: LiveSheet, number: int) -> None:
        self.table, self.number = table, number
        self.values: dict[str, Any] = {}
        self.looks: dict[str, dict[str, Any]] = {}  # arguments of `Styled`
        self._formulas: dict[str, str] = {}

    def __getitem__(self, key: str) -> Expression:
        return Expression(f"{self.table.prefix}${self.table.letters[key]}${self.number}", self.values.get(key))

    def __setitem__(self, key: str, cell: Any) -> None:
        if isinstance(cell, str) and not cell:  # a formula would read an empty cell as 0
            cell = term(cell)
        if isinstance(cell, Expression):
            self._formulas[key], cell = cell.text.replace(self.table.prefix, ""), cell.value
        self.values[key] = cell.item() if isinstance(cell, np.generic) else cell

    def fill(self, **cells: Any) -> None:
        for key, cell in cells.items():
            self[key] = cell

    def written(self) -> dict[str, Any]:
        cells = self.values | {key: Formula(text, self.values[key]) for key, text in self._formulas.items()}
        return cells | {key: Styled(cells.get(key), **look) for key, look in self.looks.items()}


class Block:
    """Neighbouring rows. `block[key]` is their column in a formula, and must be filled before it is first named."""

    def __init__(self, rows: Sequence[SheetRow]) -> None:
        self.rows = rows
        self._ranges: dict[str, Expression] = {}

    def __getitem__(self, key: str) -> Expression:
        if key not in self._ranges:
            values, last = [row.values.get(key) for row in self.rows], self.rows[-1]
            kind = float if all(isinstance(value, int | float) for value in values) else object
            text = f"{self.rows[0][key].text}:${last.table.letters[key]}${last.number}"
            self._ranges[key] = Expression(text, np.array(["" if one is None else one for one in values], dtype=kind))
        return self._ranges[key]
