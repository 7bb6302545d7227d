"""A README often gives throughput in one table and the times of the same runs in the next."""

import itertools
from collections.abc import Iterator

from dashboard.readers.tables.blocks import TableBlock
from dashboard.readers.tables.curve_columns import THROUGHPUTS
from dashboard.readers.tables.grids import GridCell


def joined(blocks: list[TableBlock]) -> list[TableBlock]:
    """Side by side, where a section has one table of throughput, and others with the same rows and other figures."""
    found = []
    for members in _sections(blocks):
        mains = [block for block in members if not block.headings.keys().isdisjoint(THROUGHPUTS)]
        times = [block for block in members if block is not mains[0] and _same_runs(mains[0], block)] if mains else []
        names = [name for block in (*mains, *times) for name in block.headings if name.endswith("_ms")]
        if len(mains) != 1 or len(set(names)) < len(names):
            found += members
            continue
        main = mains[0]
        for block in times:
            main = _beside(main, block)
        found += [main if block is mains[0] else block for block in members if block not in times]
    return found


def _sections(blocks: list[TableBlock]) -> Iterator[list[TableBlock]]:
    """One system's throughput is never joined to another's times."""
    for _, section in itertools.groupby(blocks, key=lambda block: block.titles[:-1]):
        systems: dict[str, list[TableBlock]] = {}
        for block in section:
            systems.setdefault((block.system or "").casefold(), []).append(block)
        yield from systems.values()


def _column(block: TableBlock, name: str) -> list[GridCell]:
    place = block.headings[name][0].place
    return [cells[place] for _, cells in block.lines if place < len(cells) and cells[place] != ""]


def _same_runs(main: TableBlock, other: TableBlock) -> bool:
    shared = main.headings.keys() & other.headings.keys()
    if main.entangled is not None or other.entangled is not None:
        return False
    if "concurrency" not in shared or main.above or other.above or len(main.lines) != len(other.lines):
        return False
    loads = _column(main, "concurrency")
    return len(set(loads)) == len(loads) and all(_column(main, name) == _column(other, name) for name in shared)


def _beside(main: TableBlock, other: TableBlock) -> TableBlock:
    width = len(main.cells)
    keys = {other.headings[name][0].place for name in main.headings.keys() & other.headings.keys()}

    def both(left: list[GridCell], right: list[GridCell]) -> list[GridCell]:
        return [*[*left, *[""] * width][:width], *("" if place in keys else cell for place, cell in enumerate(right))]

    moved = {name: [one._replace(place=one.place + width) for one in found] for name, found in other.headings.items()}
    lines = [(number, both(left, right)) for (number, left), (_, right) in zip(main.lines, other.lines, strict=True)]
    return main._replace(cells=both(main.cells, other.cells), headings=moved | main.headings, lines=lines)
