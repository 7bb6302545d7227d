"""The tables in Markdown, among whatever else it holds."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import NamedTuple

from dashboard.readers import quotas
from dashboard.readers.tables.grids import GridCell

Line = tuple[int, list[GridCell]]  # a row's number, from 1, and its cells
_RULE = re.compile(r"(?=[^|]*+\|)(?=[^-]*+-)[|:\s-]++")
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_BAR = re.compile(r"(?<!\\)\|")
_LINK = re.compile(r"\[([^\[\]]*+)\]\([^()]*+\)")
_MARKUP = re.compile(
    r"\*\*|`|(?<!\w)__|__(?!\w)|</?(?:b|i|em|strong|code|sub|details|summary)>|<sup>[^<]*+</sup>|[✅⭐🏆🥇🔥⚠️]"
)
_EMPHASIS = re.compile(r"([*_])([^*_]++)\1")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_NOTE = re.compile(r"\[\^([1-9])\]")
_NUMBERED = re.compile(r"(?:table|tab\.|figure|fig\.) ?\d", re.IGNORECASE)
_SET_UP = re.compile(
    r"[\d. ]*"
    r"(?:(?:test|benchmark|and|set-?up|config(?:uration)?|environment|hardware|method(?:ology)?|workload|model)\W*)+",
    re.IGNORECASE,
)
_LONGEST_CAPTION, _MOST_PREAMBLE, _MOST_FOOTNOTES = 60, 20, 8


class MarkdownTable(NamedTuple):
    headings: list[str]  # those that it stands under
    caption: str
    lines: list[Line]
    preamble: list[str]  # the text between it and the heading or table above
    inherited: list[str]  # the openings of the sections that it stands in, and what they say of the set-up
    borrowed: list[str]  # such openings as stand over an earlier table
    footnotes: list[str]


@dataclass
class _Section:
    depth: int
    title: str
    opening: list[str] = field(default_factory=list)
    has_results: bool = False


def markdown_tables(text: str) -> Iterator[MarkdownTable]:
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    return _with_captions_below(list(islice(_tables(text), quotas.MAX_HEADER_ROWS + 1)))


def _tables(text: str) -> Iterator[MarkdownTable]:
    lines = [line.strip().lstrip("> ") for line in text.split("\n")]
    sections = [_Section(0, "")]
    caption, place, in_code = "", 0, False
    preamble: list[str] = []
    while place < len(lines):
        line, place = lines[place], place + 1
        if "|" in line and _starts_rows(lines, place):
            rows = [(place, _cells(line))]
            place += 1
            while place < len(lines) and "|" in lines[place] and not _starts_rows(lines, place + 1):
                rows.append((place + 1, _cells(lines[place])))
                place += 1
            below = (_plain(one[:200]) for one in lines[place : place + _MOST_FOOTNOTES] if one)
            footnotes = list(takewhile(lambda one: not one.startswith(("#", "|")), below))
            inherited = [text for one in sections if not one.has_results for text in one.opening]
            borrowed = [text for one in sections if one.has_results for text in one.opening]
            headings = [one.title for one in sections[1:]]
            yield MarkdownTable(headings, caption, rows, preamble, inherited, borrowed, footnotes)
            if len(rows[0][1]) == 2:  # it may be one of labels and values
                _add(sections, ("\t".join(map(str, cells))[:200] for _, cells in rows))
            else:
                sections[-1].has_results = True
            caption, preamble = "", []
        elif line.startswith("```"):
            in_code = not in_code
        elif in_code:
            continue
        elif heading := _HEADING.fullmatch(line):
            depth, caption, preamble = len(heading[1]), "", []
            sections = [*(one for one in sections if one.depth < depth), _Section(depth, _plain(heading[2]))]
        elif plain := _plain(line[:200]):
            preamble = [*preamble[-_MOST_PREAMBLE:], plain]
            _add(sections, [plain])
            caption = _as_caption(plain) if line[-1] != "." else ""


def _add(sections: list[_Section], texts: Iterable[str]) -> None:
    """What a section on the set-up says holds for the sections beside it too."""
    if not sections[-1].has_results:
        holder = sections[-2] if _SET_UP.fullmatch(sections[-1].title) else sections[-1]
        holder.opening += islice(texts, max(0, 2 * _MOST_PREAMBLE - len(holder.opening)))


def _as_caption(text: str) -> str:
    return text.strip(":- ") if len(text) <= _LONGEST_CAPTION else ""


def _with_captions_below(tables: list[MarkdownTable]) -> Iterator[MarkdownTable]:
    """Where the first numbered caption follows its table, they all do."""
    pairs = ((table.caption, *table.footnotes[:1]) for table in tables)
    sides = (side for texts in pairs for side, text in enumerate(texts) if _NUMBERED.match(text))
    are_below, taken = next(sides, 0) == 1, ""
    for table in tables:
        if are_below:
            own = "".join(filter(_NUMBERED.match, table.footnotes[:1]))
            caption = _as_caption(own) or ("" if table.caption == _as_caption(taken) else table.caption)
            table, taken = (
                table._replace(caption=caption, preamble=[one for one in table.preamble if one != taken]),
                own,
            )
        yield table


def _starts_rows(lines: list[str], place: int) -> bool:
    """Whether this is the rule under a header. A row of single dashes is one that reports nothing."""
    if place >= len(lines) or not _RULE.fullmatch(lines[place]):
        return False
    return any(mark in lines[place] for mark in ("--", ":-", "-:")) or place < 2 or "|" not in lines[place - 2]


def _cells(line: str) -> list[GridCell]:
    return [_plain(cell) for cell in _BAR.split(line.removeprefix("|").removesuffix("|"))]


def _plain(text: str) -> str:
    text = _MARKUP.sub("", _LINK.sub(r"\1", re.sub(r"<br ?/?>|&nbsp;", " ", text))).strip()
    text = _NOTE.sub(lambda note: "¹²³⁴⁵⁶⁷⁸⁹"[int(note[1]) - 1], text)
    emphasised = _EMPHASIS.fullmatch(text)
    return re.sub(r"\\([|_*])", r"\1", emphasised[2] if emphasised else text)
