"""What a sheet is made of."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

WHOLE, TENTHS, HUNDREDTHS, SMALL = "#,##0", "#,##0.0", "#,##0.00", "#,##0.00##"


class Formula(NamedTuple):
    """Ours, never a user's text. `value` is its result, for programs that show a workbook without calculating it."""

    text: str
    value: str | float | None


class Styled(NamedTuple):
    """A cell that does not look like the rest of its column."""

    cell: str | float | Formula | None
    number: str | None = None
    input: bool = False
    is_total: bool = False
    is_headline: bool = False


Cell = str | float | Formula | Styled | None


class Column(NamedTuple):
    key: str
    header: str
    width: float = 13  # in characters
    number: str | None = None  # how a spreadsheet shows it; the value is never rounded
    wraps: bool = False
    choices: Sequence[str] = ()
    input: bool = False  # formulas read what is typed here
    prompt: str = ""  # shown while one of its cells is selected
    scale: float = 1  # a row's figure over this is in the header's unit
    hidden: bool = False


class Sheet(NamedTuple):
    name: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    frozen: int = 0  # columns that stay in view
    printed: str | None = None  # the key of the first column that is for the screen only
    page_break: str | None = None  # the key of the column that starts a second page
    hidden: bool = False

    @classmethod
    def of(cls, name: str, columns: Sequence[Column], rows: Iterable[Mapping[str, Any]], frozen: int = 0) -> "Sheet":
        return cls(
            name, columns, [[_cell(row.get(column.key), column.scale) for column in columns] for row in rows], frozen
        )

    def place(self, key: str) -> int:
        return [column.key for column in self.columns].index(key)


def _cell(value: Cell, scale: float) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value / scale if scale != 1 and isinstance(value, int | float) else value
