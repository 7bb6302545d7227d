"""The tables in Markdown, among whatever else it holds."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from dashboard.readers.tables.grids import GridCell

Line = tuple[int, list[GridCell]]  # a row's number, from 1, and its cells
_RULE = re.compile(r"(?=[^|]*+\|)(?=[^-]*+-)[|:\s-]++")
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_BAR = re.compile(r"(?<!\\)\|")
_LINK = re.compile(r"\[([^\[\]]*+)\]\([^()]*+\)")
_MARKUP = re.compile(r"\*\*|`|(?<!\w)__|__(?!\w)|</?(?:b|i|em|strong|code|sub)>|<sup>[^<]*+</sup>|[✅⭐🏆🥇🔥⚠️]")
_EMPHASIS = re.compile(r"([*_])([^*_]++)\1")
_LONGEST_CAPTION, _MOST_PREAMBLE, _MOST_FOOTNOTES = 60, 20, 8


class MarkdownTable(NamedTuple):
    titles: list[str]  # the headings that it stands under, and its caption
    lines: list[Line]
    preamble: list[str]  # the text between it and the heading or table above
    footnotes: list[str]


def markdown_tables(text: str) -> Iterator[MarkdownTable]:
    lines = [line.strip().lstrip("> ") for line in text.split("\n")]
    headings: dict[int, str] = {}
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
            yield MarkdownTable([*headings.values(), *filter(None, [caption])], rows, preamble, footnotes)
            caption, preamble = "", []
        elif line.startswith("```"):
            in_code = not in_code
        elif in_code:
            continue
        elif heading := _HEADING.fullmatch(line):
            depth, caption = len(heading[1]), ""
            headings = {level: title for level, title in headings.items() if level < depth}
            headings[depth], preamble = _plain(heading[2]), []
        elif line:
            preamble = [*preamble[-_MOST_PREAMBLE:], _plain(line[:200])]
            caption = _plain(line).strip(":- ") if len(line) <= _LONGEST_CAPTION and line[-1] != "." else ""


def _starts_rows(lines: list[str], place: int) -> bool:
    """Whether this is the rule under a header. A row of single dashes is one that reports nothing."""
    if place >= len(lines) or not _RULE.fullmatch(lines[place]):
        return False
    return any(mark in lines[place] for mark in ("--", ":-", "-:")) or place < 2 or "|" not in lines[place - 2]


def _cells(line: str) -> list[GridCell]:
    return [_plain(cell) for cell in _BAR.split(line.removeprefix("|").removesuffix("|"))]


def _plain(text: str) -> str:
    text = _MARKUP.sub("", _LINK.sub(r"\1", re.sub(r"<br ?/?>|&nbsp;", " ", text))).strip()
    emphasised = _EMPHASIS.fullmatch(text)
    return re.sub(r"\\([|_*])", r"\1", emphasised[2] if emphasised else text)
