"""Cells that hold more than their figure: "50 / 70" under "TTFT P50 / P99", "1500 ± 12", "1100 (+12%)", "c=16"."""

import re

from dashboard.readers.tables.blocks import TableBlock
from dashboard.readers.tables.curve_columns import matcher, table_columns
from dashboard.readers.tables.grids import GridCell

_WIDEST = 100
_STATISTIC = r"(?:p\d\d(?:\.\d)?|mean|avg|median|med|min|max)"
_SEVERAL = re.compile(rf"(?<![^\W_]){_STATISTIC}(?: ?/ ?{_STATISTIC})+(?![^\W_])", re.IGNORECASE)
_REMARK = re.compile(r"(?<=[\d a-z])(?:(?:±|\+/-) ?[\d.,]++%?|\([-+−↑↓]? ?[\d.,]++ ?[%x×]\))")
_LOAD = re.compile(r"(?:c|conc|concurrency) ?[=:]? ?(\d+)|(\d+) (?:users?|clients?|streams?)", re.IGNORECASE)
_SLASH = re.compile(r"/(?=\s*+\d)")
_UNIT = re.compile(r"(?<=\d) ?m?s$")


def one_figure_each(block: TableBlock) -> TableBlock:
    for place, header in reversed(list(enumerate(block.cells))):
        if not block.above and block.entangled is None and (several := _SEVERAL.search(str(header)[:120])):
            block = _divided(block, place, several)
    figures = {found[0].place for name, found in block.headings.items() if table_columns()[name].kind != "text"}
    load = block.headings["concurrency"][0].place if "concurrency" in block.headings else None

    def bare(place: int, cell: GridCell) -> GridCell:
        if place not in figures or not isinstance(cell, str) or cell.isdigit():
            return cell
        stated = _LOAD.fullmatch(cell.strip()) if place == load else None
        return stated[1] or stated[2] if stated else _REMARK.sub("", cell)

    return block._replace(lines=[(row, [bare(*one) for one in enumerate(cells)]) for row, cells in block.lines])


def _divided(block: TableBlock, place: int, several: re.Match[str]) -> TableBlock:
    """A column for each statistic."""
    before, after = several.string[: several.start()], several.string[several.end() :]
    headers = [f"{before}{statistic.strip()}{after}" for statistic in several[0].split("/")]
    if len(block.cells) + len(headers) > _WIDEST:
        return block

    def parts(cell: GridCell) -> list[str]:
        found = [part.strip() for part in _SLASH.split(str(cell))]
        if len(found) != len(headers):
            # Nothing says which statistic a lone figure is, so it is to be reported as unreadable.
            return [f"{cell} (of {several[0]})" if re.search(r"\d", str(cell)) else ""] * len(headers)
        unit = _UNIT.search(found[-1])  # "50 / 70 ms"
        return [part + unit[0] if unit and part[-1:].isdigit() else part for part in found]

    cells = [*block.cells[:place], *headers, *block.cells[place + 1 :]]
    lines = [
        (row, [*line[:place], *parts(line[place]), *line[place + 1 :]] if place < len(line) else line)
        for row, line in block.lines
    ]
    return block._replace(cells=cells, lines=lines, headings=matcher().headings(cells, []))
