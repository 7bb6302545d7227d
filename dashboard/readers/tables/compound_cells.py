"""Cells that hold more than their figure: "50 / 70" under "TTFT P50 / P99", "8k/1k", "1500 ± 12", "c=16"."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from dashboard.readers.tables.blocks import TableBlock
from dashboard.readers.tables.curve_columns import matcher, table_columns
from dashboard.readers.tables.grids import GridCell
from dashboard.readers.tables.titles import token_count

_WIDEST = 100
_STATISTIC = r"(?:p\d\d(?:\.\d)?|mean|avg|median|med|min|max)"
_SEVERAL = re.compile(rf"(?<![^\W_]){_STATISTIC}(?: ?/ ?{_STATISTIC})+(?![^\W_])", re.IGNORECASE)
_REMARK = re.compile(
    r"(?<=[\d a-z])(?:(?:±|\+/-) ?[\d.,]++%?|\([-+−↑↓]? ?[\d.,]++ ?[%x×]\)"
    r"|\((?:baseline|default|min|max|peak|best|knee|recommended)\))"
)
_LOAD = re.compile(r"(?:c|conc|concurrency) ?[=:]? ?(\d+)|(\d+) (?:users?|clients?|streams?)", re.IGNORECASE)
_SLASH = re.compile(r"/(?=\s*+\d)")
_BOTH_LENGTHS = re.compile(
    r"(?:(?:tokens|lengths?|seq(?:uence)?[ _]len(?:gths?)?) \(?)?(?:isl|in|input|prompt) ?[/:x_] ?"
    r"(?:osl|out|output|completion)(?:[ _]\(?(?:tokens|len|lengths?))?\)?",
    re.IGNORECASE,
)
_UNIT = re.compile(r"(?<=\d) ?m?s$")


def one_figure_each(block: TableBlock) -> TableBlock:
    for place, header in reversed(list(enumerate(block.cells))):
        if block.above or block.entangled is not None:
            break
        if several := _SEVERAL.search(str(header)[:120]):
            block = _divided(block, place, _by_statistic(several), partial(_statistics, several))
        elif _BOTH_LENGTHS.fullmatch(str(header)[:120].strip()) and _are_lengths(block.first_cells(place)):
            block = _divided(block, place, ["ISL", "OSL"], _lengths)
    figures = {found[0].place for name, found in block.headings.items() if table_columns()[name].kind != "text"}
    load = block.headings["concurrency"][0].place if "concurrency" in block.headings else None

    def bare(place: int, cell: GridCell) -> GridCell:
        if place not in figures or not isinstance(cell, str) or cell.isdigit():
            return cell
        stated = _LOAD.fullmatch(cell.strip()) if place == load else None
        return stated[1] or stated[2] if stated else _REMARK.sub("", cell)

    return block._replace(lines=[(row, [bare(*one) for one in enumerate(cells)]) for row, cells in block.lines])


def _by_statistic(several: re.Match[str]) -> list[str]:
    before, after = several.string[: several.start()], several.string[several.end() :]
    return [f"{before}{statistic.strip()}{after}" for statistic in several[0].split("/")]


def _statistics(several: re.Match[str], cell: GridCell) -> list[str]:
    found, count = [part.strip() for part in _SLASH.split(str(cell))], several[0].count("/") + 1
    if len(found) != count:
        # Nothing says which statistic a lone figure is, so it is to be reported as unreadable.
        return [f"{cell} (of {several[0]})" if re.search(r"\d", str(cell)) else ""] * count
    unit = _UNIT.search(found[-1])  # "50 / 70 ms"
    return [part + unit[0] if unit and part[-1:].isdigit() else part for part in found]


def _are_lengths(cells: list[str]) -> bool:
    return all(_lengths(cell)[0] for cell in cells if cell)


def _lengths(cell: GridCell) -> list[GridCell]:
    found = [token_count(part) for part in re.split(r"[/:x×_]|(?<=[kK])(?=\d)", str(cell)[:40])]
    return [count or "" for count in found] if len(found) == 2 and all(found) else ["", ""]


def _divided(
    block: TableBlock, place: int, headers: list[str], parts: Callable[[GridCell], Sequence[GridCell]]
) -> TableBlock:
    """With a column for each of the `headers` in place of one."""
    if len(block.cells) + len(headers) > _WIDEST:
        return block
    cells = [*block.cells[:place], *headers, *block.cells[place + 1 :]]
    lines = [
        (row, [*line[:place], *parts(line[place]), *line[place + 1 :]] if place < len(line) else line)
        for row, line in block.lines
    ]
    return block._replace(cells=cells, lines=lines, headings=matcher().headings(cells, []))
