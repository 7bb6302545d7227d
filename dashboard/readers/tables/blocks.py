"""Finds the blocks of a file: each header row, with the rows under it."""

import itertools
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from dashboard.readers import quotas
from dashboard.readers.documents import Unreadable
from dashboard.readers.setups import concurrency_in
from dashboard.readers.tables.figures import read_figure
from dashboard.readers.tables.grids import Divided, Grid, GridCell, grids, is_misdivided
from dashboard.readers.tables.headers import HeaderMatch, Matcher
from dashboard.readers.tables.markdown import Line, MarkdownTable, markdown_tables
from dashboard.results.text import printable

_HEADER_WITHIN_ROWS = 60
_ROWS_LOOKED_AT = 200
_MOST_FOOTNOTES = 8
_DIGITS = re.compile(r"\s*+[-+]?\d[\d.,\s]*+")
_Item = TypeVar("_Item")
IsComplete = Callable[[Collection[str]], bool]


class SideBySide(NamedTuple):
    systems: tuple[str, ...]
    is_even: bool  # all have the same columns


class TableBlock(NamedTuple):
    sheet: str | None
    separator: str | None
    cells: list[GridCell]  # of its header
    headings: dict[str, list[HeaderMatch]]
    complete: bool  # the header names every column that is needed
    lines: list[Line]
    titles: tuple[str, ...] = ()
    above: tuple[GridCell, ...] = ()  # the header's upper row, if it has two
    turned: bool = False  # as written, each run is a column
    over: tuple[tuple[GridCell, ...], ...] = ()  # the rows just above its header, whatever they are
    system: str | None = None  # whose columns these are, among those `beside`
    beside: SideBySide | None = None
    entangled: Mapping[int, str] | None = None  # of systems that cannot be told apart, the headers to offer
    preamble: Sequence[str] = ()  # the lines above its header
    inherited: Sequence[str] = ()  # lines further up, which may speak of it too
    borrowed: Sequence[str] = ()  # the lines above an earlier block
    footnotes: Sequence[str] = ()  # the lines of text below its rows
    hidden: frozenset[int] = frozenset()  # the numbers of the sheet's hidden rows

    def first_cells(self, place: int) -> list[str]:
        return [str(cells[place]).strip() if place < len(cells) else "" for _, cells in self.lines[:_ROWS_LOOKED_AT]]

    def numbers(self, place: int, whole: bool = True) -> list[float]:
        """A column's first figures, before its decimal mark is settled; 0 where there is none."""
        found = []
        for _, cells in self.lines[:_ROWS_LOOKED_AT]:
            cell = cells[place] if place < len(cells) else ""
            values = read_figure(str(cell).strip(), whole=whole).values
            has_point = not whole and "." in values and (not isinstance(cell, str) or self.separator != ";")
            found.append(values["."] if has_point else max(values.values(), default=0))
        return found

    def labels(self) -> list[str]:
        """A name for each column that no other has: its header, or else its place, as in "#3"."""
        texts = [printable(str(cell))[:120] for cell in self.cells]
        texts += [""] * (len(self.above) - len(texts))
        group = ""
        for place, upper in enumerate(self.above):
            group = printable(str(upper))[:120] or group
            if texts[place] != group and (texts[place] or upper):
                texts[place] = f"{group} {texts[place]}".strip()
        return [text if text and texts.index(text) == place else f"#{place + 1}" for place, text in enumerate(texts)]

    def full_headers(self) -> list[str]:
        """Each column's header, with the cell above only where that was needed to understand it."""
        known = {one.place: one.text for found in self.headings.values() for one in found}
        own = [printable(str(cell))[:120] for cell in self.cells]
        written = itertools.zip_longest(own, map(printable, map(str, self.above)), fillvalue="")
        return [known.get(place) or text or upper[:120] for place, (text, upper) in enumerate(written)]


class _Header(NamedTuple):
    number: int  # of its row; 0 if there is none
    cells: list[GridCell]
    headings: dict[str, list[HeaderMatch]]
    fit: tuple[bool, int, int]


class Finder(NamedTuple):
    """With `any_header`, a row of words over a row of figures is a header even if it names nothing that we know."""

    matcher: Matcher
    is_complete: IsComplete
    any_header: bool = False

    def sheets(self, content: bytes, *, as_shown: bool = False) -> list[list[TableBlock]]:
        """Each sheet's blocks, whether or not their headers are complete."""
        return [self._of_sheet(ways) for ways in grids(content, as_shown=as_shown)]

    def _of_sheet(self, ways: list[Grid]) -> list[TableBlock]:
        text = ways[0].rows.text if isinstance(ways[0].rows, Divided) else ""
        tables = markdown_tables(text) if "|" in text else ()
        marked = list(map(self._of_markdown, _limited(tables)))
        if any(block.complete for block in marked):
            return marked
        headers = [(self._header(enumerate(grid.rows, 1), grid.separator), grid) for grid in ways]
        header, grid = max(headers, key=lambda pair: pair[0].fit)
        # A heading may seem to complete the header below it.
        in_marked = any(block.lines and block.lines[0][0] == header.number + 2 for block in marked)
        if marked and (in_marked or not header.fit[0]):
            return marked
        for way in () if header.fit[0] else ways:
            if turned := self._turned(way, list(itertools.islice(enumerate(way.rows, 1), _HEADER_WITHIN_ROWS + 1))):
                return [turned]
        if not header.fit[0] and not (self.any_header and header.number):
            notes = _notes(grid) if grid.sheet and not self.any_header else ()
            return [TableBlock(grid.sheet, grid.separator, header.cells, header.headings, False, [], footnotes=notes)]
        sections = self._sections(list(enumerate(grid.rows, 1)), header.number)
        first, *others = (self._block(grid, lines) for lines in _limited(sections))
        return _with_footnotes([first, *(block._replace(borrowed=first.preamble) for block in others)])

    def _of_markdown(self, table: MarkdownTable) -> TableBlock:
        grid, titles = Grid(None, (), "|"), [*table.headings, *filter(None, [table.caption])]
        block = self._block(grid, table.lines, titles)
        block = block if block.complete else self._turned(grid, table.lines, titles) or block
        return block._replace(
            preamble=table.preamble, inherited=table.inherited, borrowed=table.borrowed, footnotes=table.footnotes
        )

    def _turned(self, grid: Grid, lines: list[Line], titles: Iterable[str] = ()) -> TableBlock | None:
        """A table with a row for each measure, and a column for each run."""
        rows = [cells[: quotas.MAX_COLUMNS] for _, cells in lines if any(cells[1:])]
        if not (self.any_header and rows) or len(lines) > _HEADER_WITHIN_ROWS or grid.separator == " ":
            return None
        if all(loads := [concurrency_in(str(cell)) for cell in rows[0][1:]]):
            rows[0] = ["concurrency", *map(str, loads)]
        columns = [list(cells) for cells in itertools.zip_longest(*rows, fillvalue="")]
        block = self._block(grid, list(enumerate(columns, 1)), titles)
        return block._replace(turned=True) if block.complete and looks_measured(block) else None

    def _sections(self, lines: list[Line], first_header: int) -> Iterator[list[Line]]:
        """A section ends with its last row of figures, so the next has its own title."""
        start, end, after_gap = 0, 0, False
        for number, cells in lines[first_header:]:
            filled = [cell for cell in cells if cell != ""]
            if has_digits(filled):
                end, after_gap = number, False
            elif len(filled) < 2:
                after_gap = True
            elif end > start:
                names = self.matcher.headings(cells[: quotas.MAX_COLUMNS], [])
                is_ours = len(names) > 1 and (self.any_header or self.is_complete(names))
                below = lines[number][1] if number < len(lines) else []
                if is_ours or (self.any_header and after_gap and _heads(cells, below)):
                    yield lines[start:end]
                    start = end
        yield lines[start:]

    def _block(self, grid: Grid, lines: list[Line], titles: Iterable[str] = ()) -> TableBlock:
        header = self._header(lines, grid.separator)
        before = [cells for number, cells in lines[:_HEADER_WITHIN_ROWS] if number < header.number]
        alone = [filled[0] for cells in before if len(filled := [cell for cell in cells if cell != ""]) == 1]
        written = {printable(str(cell)) for cell in header.cells}
        two_rows = before and any(one.text not in written for found in header.headings.values() for one in found)
        return TableBlock(
            grid.sheet and printable(grid.sheet),
            grid.separator,
            header.cells,
            header.headings,
            header.fit[0],
            [line for line in lines if line[0] > header.number] if header.number else [],
            tuple(printable(str(title)).strip("#: ")[:80] for title in (*titles, *alone[-1:])),
            tuple(before[-1][: quotas.MAX_COLUMNS]) if two_rows else (),
            over=_over(before, header.number, grid),
            preamble=tuple(_joined(cells) for cells in before if any(cells)),
            hidden=grid.hidden,
        )

    def _header(self, lines: Iterable[Line], separator: str | None) -> _Header:
        best = _Header(0, [], {}, (False, 0, 0))
        above: list[GridCell] = []
        first = list(itertools.islice(lines, _HEADER_WITHIN_ROWS))
        for (number, cells), (_, below) in itertools.pairwise([*first, (0, [])]):
            if len(cells) > quotas.MAX_COLUMNS and any(cells[quotas.MAX_COLUMNS :]):
                if self.is_complete(self.matcher.headings(cells[: quotas.MAX_COLUMNS], [])) and separator != " ":
                    raise Unreadable(f"has more than {quotas.MAX_COLUMNS} columns, the limit for a table")
                continue
            cells = cells[: quotas.MAX_COLUMNS]
            headings = self.matcher.headings(cells, above)
            if is_misdivided(cells, separator, len(headings)):
                continue
            if separator == " " and headings and not _figures_follow(first, number):  # "Throughput by concurrency"
                continue
            complete = bool(headings) and self.is_complete(headings)
            if self.any_header and not complete and _heads(cells, below):
                fit = (False, len(headings) + 2, len(cells))
            else:
                fit = (complete, len(headings), 0)
            # "H200" passes for a figure, so a title must not make a row of such names data.
            is_title = not best.fit[0] and sum(cell != "" for cell in best.cells) == 1 and not has_digits(cells)
            is_data = bool(best.number) and not is_title and _figures(cells) > (0 if best.fit[0] else 1)
            if best.fit[2] and is_data and len(cells) == len(best.cells) and _figures(cells) > 2 and not complete:
                break
            if fit > best.fit and not (is_data and self.any_header and not complete):
                best = _Header(number, cells, headings, fit)
            elif best.fit[0] and is_data:
                break
            above = cells
        return best


def _joined(cells: list[GridCell]) -> str:
    texts = (f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in cells[: quotas.MAX_COLUMNS])
    return "\t".join(filter(None, map(printable, texts)))[:200]


def _notes(grid: Grid) -> tuple[str, ...]:
    """The sentences and labelled values of a sheet that holds no table of ours, such as a cover."""
    rows = itertools.islice(grid.rows, _HEADER_WITHIN_ROWS)
    return tuple(_joined(cells) for cells in rows if 0 < sum(cell != "" for cell in cells) < 3)


def _with_footnotes(blocks: list[TableBlock]) -> list[TableBlock]:
    """A section ends with its figures, so its footnotes open the next one or close the sheet."""
    header, closing = blocks[-1].cells, blocks[-1].lines[-_MOST_FOOTNOTES:]
    last = tuple(_joined(cells) for _, cells in closing if not _is_a_row(cells, header))
    below = [*(block.preamble for block in blocks[1:]), ()]
    return [block._replace(footnotes=(*own, *last)) for block, own in zip(blocks, below, strict=True)]


def _is_a_row(cells: list[GridCell], header: list[GridCell]) -> bool:
    """Its figures may all have a sign, as in $3.60. A footnote may hold a figure too, but seldom three cells."""
    filled, headed = (sum(cell != "" for cell in line) for line in (cells, header))
    return has_digits(cells) or (filled >= min(3, headed) and bool(_figures(cells)))


def _over(before: list[list[GridCell]], header: int, grid: Grid) -> tuple[tuple[GridCell, ...], ...]:
    """A dash marks where a merged cell ends, since it holds for no blank cell beyond."""
    rows: list[tuple[GridCell, ...]] = []
    for number, cells in zip((header - 1, header - 2), reversed(before), strict=False):
        if not any(cells):
            break
        marked = enumerate(cells[: quotas.MAX_COLUMNS])
        rows.insert(0, tuple(cell or ("-" if (number, at) in grid.after_merges else "") for at, cell in marked))
    return tuple(rows)


def has_digits(cells: list[GridCell]) -> bool:
    """Whether any cell is a bare figure."""
    return any(not isinstance(cell, str) or _DIGITS.fullmatch(cell) for cell in cells)


def _limited(found: Iterable[_Item]) -> list[_Item]:
    blocks = list(itertools.islice(found, quotas.MAX_HEADER_ROWS + 1))
    if len(blocks) > quotas.MAX_HEADER_ROWS:
        raise Unreadable(f"has more than {quotas.MAX_HEADER_ROWS:,} header rows, the limit for a table")
    return blocks


def _figures(cells: list[GridCell]) -> int:
    figures = (read_figure(str(cell).strip()) for cell in cells[: quotas.MAX_COLUMNS])
    return sum(bool(figure.values) for figure in figures)


def _figures_follow(lines: list[Line], header: int) -> bool:
    below = [cells for number, cells in lines if number > header and any(cells)][:3]
    return not below or any(cells[1:] and has_digits(cells) and "|" not in cells for cells in below)


def _heads(cells: list[GridCell], below: list[GridCell]) -> bool:
    """Whether these are words, with figures under them."""
    if sum(cell != "" for cell in cells) < 3 or has_digits(cells):
        return False
    return sum(not isinstance(cell, str) or bool(_DIGITS.match(cell)) for cell in below[: len(cells)]) > 2


def looks_measured(block: TableBlock) -> bool:
    """Whether a block might be a table of runs, whatever its header says."""
    return any(_heads(block.cells, cells) for _, cells in block.lines[:3])
