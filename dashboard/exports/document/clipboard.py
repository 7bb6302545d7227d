"""A table in the two forms that a clipboard holds: HTML for Word, tab-separated text for the rest."""

from collections.abc import Sequence
from html import escape

from dashboard.exports.document.blocks import Table
from dashboard.results.text import to_cell

# Word ignores style sheets on the clipboard, but honours these attributes.
_TABLE = '<table border="1" cellspacing="0" cellpadding="4" style="border-collapse:collapse">'


def table_html(table: Table, below: Sequence[str] = ()) -> str:
    def line(cells: Sequence[str], name: str) -> str:
        sides = ("right" if index in table.figures else "left" for index in range(len(cells)))
        return "".join(f'<{name} align="{s}">{escape(to_cell(c))}</{name}>' for c, s in zip(cells, sides, strict=True))

    header, *rows = _grid(table)
    body = "".join(f"<tr>{line(row, 'td')}</tr>" for row in rows)
    small_print = "".join(f"<p><small>{escape(text)}</small></p>" for text in below)
    return f"{_TABLE}<thead><tr>{line(header, 'th')}</tr></thead><tbody>{body}</tbody></table>{small_print}"


def table_text(table: Table, below: Sequence[str] = ()) -> str:
    return "\n".join([*("\t".join(map(to_cell, row)) for row in _grid(table)), "", *map(to_cell, below)]).rstrip("\n")


def _grid(table: Table) -> list[Sequence[str]]:
    if not any(row.note for row in table.rows):
        return [table.header, *(row.cells for row in table.rows)]
    return [[*table.header, "Notes"], *([*row.cells, row.note] for row in table.rows)]
