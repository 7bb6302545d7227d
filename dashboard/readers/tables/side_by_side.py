"""Systems that share a table's rows, each with columns of its own. Each becomes a block."""

import re
from collections.abc import Sequence

from dashboard.readers.tables.blocks import SideBySide, TableBlock
from dashboard.readers.tables.choices import ONE_SYSTEM, ColumnChoice, placed
from dashboard.readers.tables.curve_columns import THROUGHPUTS, matcher
from dashboard.readers.tables.grids import GridCell
from dashboard.readers.tables.header_parts import is_measured, rate_unit, share_in
from dashboard.readers.tables.headers import HeaderMatch, words
from dashboard.readers.tables.system_names import (
    are_models,
    figure_in,
    is_comparison,
    is_name,
    is_product,
    measure_in,
    named,
    named_as,
)
from dashboard.results.descriptions import chips_in

_MOST_SYSTEMS = 50
_MOST_CELLS = 500_000  # over all systems, each of which gets a copy of the shared columns
_COUNT = re.compile(r"\b\d+ ?(?:[x×]|gpu)|\bx ?\d", re.IGNORECASE)
# As in "ISL 1024 / OSL 256" and "acme/Fable-70B", where it does not mean "per".
_OTHER_SLASH = re.compile(r"/(?=\s*(?:[io]sl|\d|[a-z]+-[\w.-]*\d))", re.IGNORECASE)
Columns = dict[int, str]  # one system's headers without its name, by place
Systems = dict[str, Columns]


def by_system(block: TableBlock, choices: Sequence[ColumnChoice]) -> list[TableBlock]:
    """A block for each system. Where their columns cannot be told apart, one block that is marked so."""
    texts = block.full_headers()
    if block.above:  # a title over an empty column is no header
        texts = [text if any(block.first_cells(place)) else "" for place, text in enumerate(texts)]
    figures = {place: name for place, text in enumerate(texts) if (name := figure_in(text)) and not is_comparison(text)}
    systems = _in_headers(block, texts, figures) if figures else _under_title(block, texts)
    if len(systems) < 2:
        first = _before_twins(texts, figures)
        return [_entangled(block, first) if first else block]
    owned = {place for columns in systems.values() for place in columns}
    chosen = {place: choice.header for choice, place in placed(choices, block).items()}
    # A choice that names a column as it stands asks for the table as it stands.
    as_written = any(place in owned or (header[0] == "#" and place > min(owned)) for place, header in chosen.items())
    if not _agree(block, systems):
        return [_entangled(block, {})]
    is_small = (
        len(systems) <= _MOST_SYSTEMS and len(systems) * sum(len(cells) for _, cells in block.lines) <= _MOST_CELLS
    )
    shared = {place: text for place, text in enumerate(texts) if text and place not in owned}
    # A concurrency or a length that stands twice is each system's own, though nothing says whose.
    has_twice = any(found[1:] and found[0].text == found[1].text for found in _headings(shared).values())
    is_clear = is_small and figures.keys() <= owned and _are_alike(systems) and not has_twice
    if as_written or ONE_SYSTEM in choices or not is_clear:
        return [_entangled(block, max(systems.values(), key=lambda columns: len(columns.keys() & chosen)))]
    side = SideBySide(tuple(systems), len({frozenset(one.values()) for one in systems.values()}) == 1)
    return [_of_one(block, shared, columns, name)._replace(beside=side) for name, columns in systems.items()]


def _headings(columns: Columns) -> dict[str, list[HeaderMatch]]:
    return matcher().headings(list(columns.values()), [])


def _kinds(columns: Columns) -> set[bool]:
    """True for a throughput, and False for a speed or a time."""
    return {name in THROUGHPUTS for name in map(figure_in, columns.values()) if name}


def _in_headers(block: TableBlock, texts: list[str], figures: dict[int, str]) -> Systems:
    systems: Systems = {}
    spellings: dict[str, str] = {}
    for place in figures:
        if (found := named(texts[place])) and is_name(found.system) and figure_in(found.measure):
            name = spellings.setdefault("".join(words(found.system)), found.system)
            systems.setdefault(name, {})[place] = found.measure
    owned = {place for columns in systems.values() for place in columns}
    known = {one.place: name for name, found in block.headings.items() for one in found}
    if owned.isdisjoint(known) and any(name in THROUGHPUTS for name in known.values()):
        return {}  # the table is whole without them
    if sum(True in _kinds(columns) or is_product(name) for name, columns in systems.items()) < 2:
        return {}
    longest_first = sorted(systems, key=len, reverse=True)[:_MOST_SYSTEMS]
    for place, text in enumerate(texts):
        # "H200 power" is H200's, but "H200 run 2 TTFT" is not for us to place.
        if place not in figures and not is_comparison(text):
            for name in longest_first:
                if found := named_as(text, name):
                    systems[name][place] = found.measure
                    break
    return systems


def _under_title(block: TableBlock, texts: list[str]) -> Systems:
    if "concurrency" not in block.headings or not (measure := block.titles and measure_in(block.titles[-1])):
        return {}
    known = {one.place for found in block.headings.values() for one in found}
    places = [at for at, text in enumerate(texts) if at not in known and is_name(text) and any(block.numbers(at))]
    names = [texts[place] for place in places]
    return {texts[place]: {place: measure} for place in places} if len(set(names)) == len(names) else {}


def _are_alike(systems: Systems) -> bool:
    """Whether all have a throughput or none has, likewise a concurrency, and none has a column twice."""
    has_load = {"concurrency" in _headings(columns) for columns in systems.values()}
    has_throughput = {True in _kinds(columns) for columns in systems.values()}
    has_twice = any(len(set(map(words, columns.values()))) < len(columns) for columns in systems.values())
    is_even = len(has_load) == len(has_throughput) == 1
    return is_even and not has_twice and not are_models(systems)


def _agree(block: TableBlock, systems: Systems) -> bool:
    """False if a title states a share or a scale, such as "per GPU", that no column has."""
    headers = [text for columns in systems.values() for text in columns.values()]
    alone = [str(filled[0])[:120] for row in block.over if len(filled := list(filter(None, row))) == 1]
    titles = [_OTHER_SLASH.sub(" ", title) for title in (*block.titles, *alone)]
    return all(stated(title) in (None, *map(stated, headers)) for title in titles for stated in (share_in, rate_unit))


def _before_twins(texts: list[str], figures: dict[int, str]) -> Columns:
    """If a throughput and a time each stand twice under one header, the columns before the first repeat."""
    first = {words(texts[place]): place for place in reversed(figures)}
    twins = {place: name for place, name in figures.items() if first[words(texts[place])] != place}
    return dict(enumerate(texts[: min(twins)])) if len({name in THROUGHPUTS for name in twins.values()}) > 1 else {}


def _entangled(block: TableBlock, offered: Columns) -> TableBlock:
    """Nothing of any one system is taken that the user has not chosen."""
    headings = {name: found for name, found in block.headings.items() if not (found[1:] or _is_of_one(name))}
    return block._replace(headings=headings, entangled=offered)


def _is_of_one(name: str) -> bool:
    """Whether a column cannot hold for several systems, as a model or a length can."""
    is_set = name == "concurrency" or name.endswith("_tokens_mean")
    return name in ("curve_id", "result_id") or (is_measured(name) and not is_set)


def _is_named(name: str, system: str) -> bool:
    """Whether the system's name, such as "8x H200", states what this column would."""
    stated = chips_in(system) if name == "accelerator" else name.startswith("accelerators") and _COUNT.search(system)
    return bool(stated)


def _of_one(block: TableBlock, shared: Columns, own: Columns, system: str) -> TableBlock:
    columns = dict(sorted((shared | own).items()))
    places, width = list(columns), len(block.cells)
    headings = {}
    for name, found in _headings(columns).items():
        # One column of power beside several systems is no figure for each of them.
        kept = [one for one in found if places[one.place] in own]
        if kept := kept or ([] if _is_of_one(name) or _is_named(name, system) else found):
            headings[name] = kept

    def picked(cells: list[GridCell]) -> list[GridCell]:
        return [*(cells[place] if place < len(cells) else "" for place in places), *cells[max(width, places[-1] + 1) :]]

    lines = [(number, picked(cells)) for number, cells in block.lines]
    texts: list[GridCell] = list(columns.values())
    return block._replace(cells=texts, above=(), over=(), headings=headings, lines=lines, system=system)
