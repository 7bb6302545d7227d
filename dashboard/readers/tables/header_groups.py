"""The upper rows of a header, where they change what a column holds: "Target" or "H200" over "TTFT P95"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dashboard.readers.tables.blocks import TableBlock, has_digits
from dashboard.readers.tables.curve_columns import is_figure, matcher
from dashboard.readers.tables.grids import GridCell
from dashboard.readers.tables.header_parts import guess, is_measured, is_only_wished, says_wished
from dashboard.readers.tables.headers import words
from dashboard.readers.tables.system_names import figure_in, is_name
from dashboard.results.descriptions import chips_in
from dashboard.results.text import printable


class _Group(NamedTuple):
    text: str
    places: tuple[int, ...]


def with_groups(block: TableBlock) -> TableBlock:
    """A header of one row, which says all that the rows did. Other blocks stay as they are."""
    block = _with_lower_row(block)
    texts = block.full_headers()
    rows = (row for row in block.over if not has_digits([*row]) or any(says_wished(str(cell)[:120]) for cell in row))
    tiers = [list(_groups(row, block.cells, texts)) for row in rows]
    changed = list(texts)
    for groups in reversed(tiers):
        for group in _telling(groups, changed, block):
            for place in group.places:
                if not set(words(group.text)) <= set(words(changed[place])):
                    changed[place] = f"{group.text} {changed[place]}"
    if changed == texts:
        return block
    return block._replace(cells=[*changed], above=(), headings=matcher().headings(changed, []))


def _text(cells: Sequence[GridCell], place: int) -> str:
    return printable(str(cells[place]))[:120] if place < len(cells) else ""


def _with_lower_row(block: TableBlock) -> TableBlock:
    """A row that looks like a whole header may have "Target" and "Measured" under one of its cells."""
    if not block.lines or has_digits(lower := block.lines[0][1]):
        return block
    loads = (_text(lower, one.place) for one in block.headings.get("concurrency", ()))
    if any(re.search(r"\d", load) for load in loads):
        return block
    for place in range(len(block.cells)):
        upper = _text(block.cells, place)
        if (below := _text(lower, place)) not in ("", upper) and figure_in(upper):
            is_divided = _text(lower, place + 1) not in ("", below) and _text(block.cells, place + 1) in ("", upper)
            if is_divided or says_wished(below):
                over, headings = (*block.over[-1:], tuple(block.cells)), matcher().headings(lower, block.cells)
                return block._replace(cells=lower, above=over[-1], over=over, headings=headings, lines=block.lines[1:])
    return block


def _groups(row: Sequence[GridCell], cells: Sequence[GridCell], texts: list[str]) -> Iterator[_Group]:
    """A cell holds for the blank ones to its right, as a merged one does."""
    starts = [place for place in range(min(len(row), len(texts))) if _text(row, place)]
    first = next((place for place, text in enumerate(texts) if text), 0)
    for start, end in zip(starts, [*starts[1:], len(texts)], strict=False):
        text = _text(row, start)
        is_title = start <= first and (len(starts) == 1 or says_wished(text)) and not is_only_wished(text)
        value = _text(row, start + 1)
        is_label = bool(value) and (text.endswith(":") or has_digits([value]))  # "Rate limit:", "none"
        if words(text) and not (is_title or is_label):
            end = next((place for place in range(start + 1, end) if not _text(cells, place)), end)
            yield _Group(text, tuple(place for place in range(start, end) if _text(cells, place) not in ("", text)))


def _telling(groups: list[_Group], texts: list[str], block: TableBlock) -> Iterator[_Group]:
    """The groups that their columns cannot do without, unlike "Latency" over "TTFT P95"."""
    measures = {group: set(filter(None, (figure_in(texts[place]) for place in group.places))) for group in groups}
    known = {one.place for name, found in block.headings.items() if is_figure(name) for one in found}
    has_chips = sum(bool(chips_in(group.text) and measures[group]) for group in groups) > 1
    alike = []
    for group in groups:
        if says_wished(group.text):
            outcomes = (at for at in group.places if is_measured(texts[at]) and guess(texts[at]) != "concurrency")
            yield group._replace(places=tuple(outcomes))
        elif figure_in(group.text) and known.isdisjoint(group.places) and not measures[group]:
            yield group._replace(places=tuple(at for at in group.places if at == group.places[0] or is_name(texts[at])))
        elif (has_chips and measures[group]) or any(
            other.text != group.text and measures[other] & measures[group] for other in groups
        ):
            alike.append(group)
    if len({group.text for group in alike}) > 1 and alike[-1] is groups[-1]:
        # Nothing marks the end of the last group, so what follows it, such as "Model", is not its own.
        alike[-1] = alike[-1]._replace(places=alike[-1].places[: max(len(group.places) for group in alike[:-1])])
    yield from alike
