"""Rows that hold only a name, such as "FP8", and divide the rows under one header into set-ups."""

import itertools

from dashboard.readers import quotas
from dashboard.readers.tables.blocks import TableBlock, has_digits
from dashboard.readers.tables.curve_columns import table_columns
from dashboard.readers.tables.figures import read_figure
from dashboard.readers.tables.grids import GridCell
from dashboard.readers.tables.reader import cell_text
from dashboard.results.text import stated


def by_section_rows(block: TableBlock) -> list[TableBlock]:
    """A block under each name. Unless the table opens with a name, or its loads start again, that is only a note."""
    if not block.complete or block.turned:
        return [block]
    # A name in a column of names, such as the system's, holds for the rows below it anyway.
    texts = {found[0].place for name, found in block.headings.items() if table_columns()[name].kind == "text"}
    lines = [line for line in block.lines if any(line[1])]
    names = {
        at: name
        for at, ((_, cells), (_, below)) in enumerate(itertools.pairwise(lines))
        if (name := _name_in(cells, texts)) and has_digits(below)
    }
    starts_again = any(0 < _load(block, lines[at + 1][1]) <= _load(block, lines[at - 1][1]) for at in names if at)
    if not (starts_again or 0 in names) or len(names) > quotas.MAX_HEADER_ROWS:
        return [block]
    edges = [-1, *names, len(lines)]
    return [
        block._replace(lines=lines[start + 1 : end], titles=(*block.titles, *filter(None, [names.get(start)])))
        for start, end in itertools.pairwise(edges)
        if end > start + 1
    ]


def _name_in(cells: list[GridCell], texts: set[int]) -> str | None:
    filled = [place for place, cell in enumerate(cells) if cell != ""]
    if len(filled) != 1 or filled[0] in texts or has_digits(cells):
        return None
    name = stated(cell_text(cells[filled[0]]).strip("#:-=` "))
    return name and name[:80]


def _load(block: TableBlock, cells: list[GridCell]) -> float:
    place = block.headings["concurrency"][0].place
    return max(
        read_figure(cell_text(cells[place]) if place < len(cells) else "", whole=True).values.values(), default=0
    )
