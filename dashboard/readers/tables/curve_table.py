"""Curves from a table: the template, a vendor's spreadsheet, a README, or one of our own exports."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath

from dashboard.readers import quotas
from dashboard.readers.documents import Unreadable
from dashboard.readers.measured import without_repeats
from dashboard.readers.tables import curve_headings
from dashboard.readers.tables.blocks import Finder, TableBlock, has_digits, looks_measured
from dashboard.readers.tables.choices import (
    CONSTANTS,
    IGNORE,
    SETTING,
    ColumnChoice,
    Dialogue,
    UnclearTable,
    placed,
    with_choices,
)
from dashboard.readers.tables.compound_cells import one_figure_each
from dashboard.readers.tables.counts import count_named, doubt_about_count
from dashboard.readers.tables.curve_columns import PROVENANCE, THROUGHPUTS, columns, matcher, table_columns
from dashboard.readers.tables.curve_headings import Doubt
from dashboard.readers.tables.curve_rows import has_figures, points_of
from dashboard.readers.tables.curve_setups import UNNAMED, RowRun, curves_of
from dashboard.readers.tables.header_groups import with_groups
from dashboard.readers.tables.header_parts import unit_in
from dashboard.readers.tables.joins import joined
from dashboard.readers.tables.long_form import widened
from dashboard.readers.tables.preamble import stated_for, without_labels
from dashboard.readers.tables.reader import InputRow, InputTable, NoHeader, cell_text, read_blocks
from dashboard.readers.tables.remarks import called_unmeasured, failures, footnote, unanswered
from dashboard.readers.tables.section_rows import by_section_rows
from dashboard.readers.tables.side_by_side import by_system
from dashboard.readers.tables.throughputs import with_shares
from dashboard.results.point import Aside, Point, Problem
from dashboard.results.text import MAX_TEXT, listed, stated

_OUR_SHEETS = ("vendor response", "points")
_ROWS_SHOWN = 3
_MOST_NAMED = 40
_TAB_ROWS = quotas.MAX_CURVES_PER_TAB * quotas.MAX_POINTS_PER_CURVE


def read_file(
    content: bytes, path: str, problems: list[Problem], dialogue: Dialogue | None = None
) -> list[list[Point]]:
    """Every sheet's curves; of our own workbook, a filled vendor response or else the points."""
    file = _CurveFile(content, path, dialogue or Dialogue())
    found = Finder(matcher(), curve_headings.is_complete, any_header=True).sheets(content)
    sheets = list(map(file.prepared, found))
    everything = curve_headings.with_own_units([block for blocks in sheets for block in blocks])
    sheets = [list(blocks) for _, blocks in itertools.groupby(everything, lambda block: block.sheet)]
    if not any(block.complete for block in everything):
        closest = max(everything, key=lambda block: (_looks_measured(block), len(block.headings)), default=None)
        if closest and _looks_measured(closest):
            file.ask(closest, list(curve_headings.missing(closest, file.constants, answered=False)))
            if closest.entangled is not None and closest.headings.keys().isdisjoint(THROUGHPUTS):
                raise Unreadable(curve_headings.ENTANGLED)
        raise NoHeader(columns(), closest.headings if closest else ())
    read = [file.sheet(blocks) for blocks in sheets if any(map(_is_meant, blocks))]
    named = {(sheet.name or "").casefold(): sheet for sheet in read}
    ours = [named[name] for name in _OUR_SHEETS if name in named]
    is_ours = "vendor response" in named or named.keys() >= {"shortlist", "points"}
    if is_ours:
        read = [next((sheet for sheet in ours if sheet.has_figures), ours[-1])]
    file.survey([part for sheet in read for part in sheet.parts])
    curves = []
    for sheet in [sheet for sheet in read if sheet.has_figures] or read[:1]:
        curves += file.curves(sheet, problems)
    if curves and file.unused and not is_ours:
        names = [f'"{label}"' for label in file.unused]
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"] if names[_MOST_NAMED:] else []
        problems.append(Aside(path, f"{'columns' if names[1:] else 'column'} not used: {listed(names)}"))
    return curves


def _looks_measured(block: TableBlock) -> bool:
    """One system's share of a table may be only two columns wide."""
    return any(has_digits(cells) for _, cells in block.lines[:3]) if block.system else looks_measured(block)


def _is_meant(block: TableBlock) -> bool:
    """Whether a block among others is one of runs, though its header may be unclear."""
    figures = [name for name in block.headings if name == "concurrency" or name.endswith(("_ms", "tps", "vity"))]
    return block.complete or block.entangled is not None or (len(figures) > 1 and _looks_measured(block))


@dataclass
class _CurveSheet:
    name: str | None
    parts: list[tuple[TableBlock, InputTable]]

    @property
    def has_figures(self) -> bool:
        return any(table.problems or any(map(has_figures, table.rows)) for _, table in self.parts)


@dataclass
class _CurveFile:
    content: bytes
    path: str
    dialogue: Dialogue
    unused: dict[str, None] = field(default_factory=dict)
    has_several_sizes: bool = False  # by their names, its systems cannot all have the count that the user gave
    has_measurements: bool = True  # without any, its targets are drawn, with a caveat

    @property
    def constants(self) -> dict[str, ColumnChoice]:
        choices = self.dialogue.choices
        return {c.name: c for c in choices if c.name in CONSTANTS and c.header.isdecimal() and len(c.header) < 10}

    def prepared(self, blocks: list[TableBlock]) -> list[TableBlock]:
        whole = (with_groups(widened(without_labels(block))) for block in blocks)
        apart = (one for block in whole for one in by_system(block, self.dialogue.choices))
        chosen = map(self._as_chosen, joined(list(map(one_figure_each, apart))))
        return [section for block in chosen for section in by_section_rows(block)]

    def _as_chosen(self, block: TableBlock) -> TableBlock:
        chosen = placed(self.dialogue.choices, block)
        self.dialogue.applied.update(chosen, self.constants.values())
        return curve_headings.narrowed(with_shares(with_choices(block, chosen)))

    def sheet(self, blocks: list[TableBlock]) -> _CurveSheet:
        blocks = list(filter(_is_meant, blocks))
        rows = sum(len(block.lines) for block in blocks)
        if too_long := self.dialogue.for_a_tab and rows > 2 * _TAB_ROWS:
            blocks = _first_systems(blocks, rows)
        wanted = list(table_columns().values())
        tables = read_blocks(blocks, self.path, wanted, self.dialogue.mark)
        if any(table.ambiguous for table in tables):
            readings = (read_blocks(blocks, self.path, wanted, mark) for mark in ".,")
            fitting = list(filter(curve_headings.fits_its_speed, readings))
            tables = fitting[0] if len(fitting) == 1 else tables
        if too_long:
            limit = quotas.MAX_CURVES_PER_TAB
            tables[0].report(f"has {rows:,} rows; a tab holds at most {limit} curves, and the rest are left out")
        return _CurveSheet(blocks[0].sheet, list(zip(blocks, tables, strict=True)))

    def survey(self, parts: list[tuple[TableBlock, InputTable]]) -> None:
        if "accelerators" in self.constants:
            counts = {count_named(block, row["system"]) for block, table in parts for row in table.rows}
            self.has_several_sizes = len(counts - {None}) > 1
        self.has_measurements = any(
            not _unmeasured(block, others)
            for block, table in parts
            for row, others in zip(table.rows, self._others(block, table.rows), strict=True)
            if has_figures(row)
        )

    def _others(self, block: TableBlock, rows: Iterable[InputRow]) -> Iterator[dict[str, str]]:
        """Each row's cells in the columns that we do not know."""
        ignored = {place for choice, place in placed(self.dialogue.choices, block).items() if choice.name == IGNORE}
        taken = ignored | {found[0].place for name, found in block.headings.items() if name != "replicas"}
        others, cells = {at: label for at, label in enumerate(block.labels()) if at not in taken}, dict(block.lines)
        for line in (cells[row.number] for row in rows):
            texts = {label: stated(cell_text(line[at])) or "" for at, label in others.items() if at < len(line)}
            yield texts | footnote(line, block.footnotes)

    def curves(self, sheet: _CurveSheet, problems: list[Problem]) -> list[list[Point]]:
        runs: list[RowRun] = []
        settings: set[str] = set()
        told: set[str] = set()  # the headers that gave a caveat
        above, titles = None, sheet.parts[0][0].titles
        for number, (block, table) in enumerate(sheet.parts):
            # A block with no title of its own goes on with the one before.
            if block.titles and block.titles != titles:
                above, titles = None, block.titles
            if block.system or sheet.parts[number - 1][0].system:
                above = None
            if not self._is_readable(block, table):
                continue
            labels, chosen = block.labels(), placed(self.dialogue.choices, block)
            settings |= {labels[found.place] for found in block.headings.get("replicas", ())}
            settings |= {labels[place] for choice, place in chosen.items() if choice.name == SETTING}
            rows = list(points_of(table, above if number else None))
            for (row, point), texts in zip(rows, self._others(block, (row for row, _ in rows)), strict=True):
                above, called = row, _unmeasured(block, texts)
                if called and self.has_measurements:
                    table.report(f'what it calls "{called}" is taken not to be measured, and is left out')
                    continue
                failed = dict(failures(texts)) | dict(
                    unanswered(row["requests_completed"], row["requests_failed"], texts)
                )
                told |= failed.keys()
                doubts = [called and f"the table calls it “{called}”", doubt_about_count(row, texts), *failed.values()]
                if any(doubts):
                    point = point._replace(caveat="; ".join(filter(None, (point.caveat, *doubts))))
                runs.append(
                    RowRun(
                        _of_system(point, row, block.system),
                        bool(row["system"] or block.system),
                        titles,
                        f"table {number + 1}" if block.separator == "|" else None,
                        texts,
                        block.system if block.entangled is None else "",
                    )
                )
        curves, used = curves_of(runs, settings, PurePath(self.path).stem)
        tables = [table for _, table in sheet.parts]
        if not any({"curve_id", "source_kind"} <= table.headers.keys() for table in tables):  # else it is our own
            filled = (label for run in runs for label, text in run.others.items() if text)
            used |= {*told, *PROVENANCE, "footnote"}
            self.unused |= dict.fromkeys(label for label in filled if label not in used)
        _report_gaps(tables, curves)
        found = [one for curve in curves for one in without_repeats(curve, self.path, tables[-1].problems)]
        problems += dict.fromkeys(problem for table in tables for problem in table.problems)
        return found

    def _is_readable(self, block: TableBlock, table: InputTable) -> bool:
        from dashboard.results.catalog import FORMAT_VERSION  # with pandas, which worker processes do without

        if (version := max((row["format_version"] or 0 for row in table.rows), default=0)) > FORMAT_VERSION:
            table.report(f"its format version {version} is newer than this release reads ({FORMAT_VERSION}); upgrade")
            return False
        facts = stated_for(block)
        for row in table.rows:
            row.values.update({name: fact for name, fact in facts.items() if name not in self.constants})
            if self.has_several_sizes and not row["accelerators"] and (count := count_named(block, row["system"])):
                row.values["accelerators"] = count
                if count != int(self.constants["accelerators"].header):
                    name = block.system or row["system"] or "its system"
                    table.report(f"{name} is taken to have the {count:,} accelerators that its name states")
            row.values.update({name: row[name] or int(choice.header) for name, choice in self.constants.items()})
        answered = bool(placed(self.dialogue.choices, block)) or curve_headings.leaves_nothing_to_ask(block)
        doubts = [
            *curve_headings.side_by_side(block, self.dialogue.choices),
            *curve_headings.twins(block),
            *curve_headings.missing(block, {*self.constants, *facts}, answered),
            *curve_headings.total_of_users(block, table),
            *curve_headings.unsure_units(table),
        ]
        for doubt in doubts:
            table.report(f"{block.system}: {doubt.cause}" if block.beside and not block.beside.is_even else doubt.cause)
        if table.problems and not table.rows and not table.left_out and block.lines and not doubts:
            doubts += curve_headings.unknown_units(block) or [Doubt(table.problems[0].message, [])]
        if self.dialogue.for_a_tab and all(one.path != self.path for one in self.dialogue.readings[-1:]):
            self.dialogue.readings.append(self._shown(block, []))
        self.ask(block, [*doubts, *curve_headings.ambiguity(table)])
        return not any(doubt.blocks for doubt in doubts)

    def ask(self, block: TableBlock, doubts: list[Doubt]) -> None:
        doubts = [doubt for doubt in doubts if doubt.guesses or doubt.blocks]
        if doubts and all(question.path != self.path for question in self.dialogue.questions):
            self.dialogue.questions.append(self._shown(block, doubts))

    def _shown(self, block: TableBlock, doubts: list[Doubt]) -> UnclearTable:
        labels = block.labels()
        lines = [cells for _, cells in block.lines[:50] if sum(cell != "" for cell in cells) > 1][:_ROWS_SHOWN]
        rows = [[cell_text(cells[at])[:40] if at < len(cells) else "" for at in range(len(labels))] for cells in lines]
        understood = [
            ColumnChoice(name, labels[first.place], table_columns()[name].unit(first.unit or unit_in(first.text) or ""))
            for name, (first, *_) in block.headings.items()
            if not curve_headings.has_unknown_unit(name, first)
        ]
        guesses = [guess for doubt in doubts for guess in doubt.guesses]
        causes = [doubt.cause for doubt in doubts]
        of_runs = curve_headings.is_of_runs(block)
        systems = tuple(sorted(block.beside.systems, key=lambda name: name != block.system)) if block.beside else ()
        return UnclearTable(self.path, self.content, causes, labels, rows, understood, guesses, of_runs, systems)


def _unmeasured(block: TableBlock, others: dict[str, str]) -> str | None:
    return called_unmeasured((block.sheet or "", *block.titles), others)


def _of_system(point: Point, row: InputRow, heading: str | None) -> Point:
    name = f"{row['system']} ({heading})" if row["system"] else heading
    return point._replace(system=name[:MAX_TEXT]) if heading and name else point


def _first_systems(blocks: list[TableBlock], rows: int) -> list[TableBlock]:
    """Only the rows of as many systems as a tab holds, picked before any figure is read."""
    kept: set[tuple[object, ...]] = set()
    shorter = []
    for block in blocks:
        places = [block.headings[name][0].place for name in ("curve_id", "system", "model") if name in block.headings]
        lines, key = [], ("",) * len(places)
        for number, cells in block.lines:
            key = tuple(str(cells[at] if at < len(cells) else "") or key[n] for n, at in enumerate(places))
            if key in kept or len(kept) < quotas.MAX_CURVES_PER_TAB:
                kept.add(key)
                lines.append((number, cells))
        shorter.append(block._replace(lines=lines))
    if sum(len(block.lines) for block in shorter) > 2 * _TAB_ROWS:
        limit = f"{quotas.MAX_CURVES_PER_TAB} curves of {quotas.MAX_POINTS_PER_CURVE} points"
        raise Unreadable(f"has {rows:,} rows, and a tab holds at most {limit}; give fewer, or use the commands")
    return shorter


def _report_gaps(tables: list[InputTable], curves: list[list[Point]]) -> None:
    first = tables[0]
    rows: list[InputRow] = [row for table in tables for row in table.rows]
    if not curves and not any(table.problems for table in tables):
        first.report("has a header but no figures")
    has_names = any(curve[0].system not in (UNNAMED, first.sheet) for curve in curves)
    for name in ("model",) if has_names else ("system", "model"):
        if curves and not any(row[name] for row in rows):
            first.report(f'names no {name}; add a "{name}" column')
    unsure = any(curve[0].accelerators and not curve[0].accelerators_used for curve in curves)
    if unsure and not any("accelerators_used" in table.headers for table in tables):
        first.report('an MLPerf point may leave nodes idle; for figures per accelerator, add "accelerators_used"')
