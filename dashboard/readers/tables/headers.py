"""Which cell of a header row names which column, and in what unit."""

import functools
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from dashboard.readers.memo import remembered
from dashboard.readers.tables.grids import GridCell
from dashboard.results.numbers import Side
from dashboard.results.text import printable

Words = tuple[str, ...]
# Any currency's sign is a word, so that it is never dropped. A code page may turn one into \, ? or other marks.
_WORD = re.compile(r"[^\W_]+|[/%$¢£¥฿\u20a0-\u20cf]|(?<=\()(?:[\\?]|[^\w\0-\x7f]{1,2}[^\w()]?)(?=\))")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_SAME_WORD = {
    "/": "per",
    **dict.fromkeys(
        ("sec", "secs", "second", "seconds", "sek", "sekunden", "secondes", "secondi", "seg", "segundos"), "s"
    ),
    **dict.fromkeys(("с", "сек", "秒", "초"), "s"),
    **dict.fromkeys(("msec", "millisecond", "milliseconds", "millisekunden", "millisecondes", "millisecondi"), "ms"),
    **dict.fromkeys(("milisegundos", "мс", "毫秒", "ミリ秒"), "ms"),
    **dict.fromkeys(("tok", "toks", "token"), "tokens"),
    **dict.fromkeys(("h", "hr"), "hour"),
}
_LONGEST = 120
BY_PARTS, VAGUE = 300, 400  # ranks, after those of names and aliases


@dataclass(frozen=True)
class Wanted:
    """A column to look for. Case, spacing, punctuation and word order in names and aliases do not matter.

    `required`: the header must have it, and a row that leaves it empty is left out.
    `may_be_empty`: keeps such a row after all.
    `units`: each unit that a header or a cell may state, with the factor that converts it. Any other is refused.
    `naming_units`: those that name the column by themselves, as "$/GPU/hr" does.
    `expendable`: a cell that cannot be read becomes None. Otherwise it costs its row.
    """

    name: str
    kind: Literal["text", "number", "whole"] = "text"
    aliases: tuple[str, ...] = ()
    units: Mapping[str, float] = field(default_factory=dict)
    required: bool = False
    expendable: bool = False
    may_be_empty: bool = False
    side: Side | None = None  # the comparison that a cell may hold: <400 under a cap, 20+ under a floor
    naming_units: Collection[str] = ()

    def unit(self, written: str) -> str | None:
        """The key in `units` for any spelling of it."""
        return self._spellings.get("".join(words(written)).removeprefix("in"))

    @functools.cached_property
    def _spellings(self) -> dict[str, str]:
        return {"".join(words(unit)).removeprefix("in"): unit for unit in self.units}


class HeaderMatch(NamedTuple):
    place: int
    text: str
    unit: str | None  # as written, and so perhaps none of the column's
    rank: int  # lower is a closer match


class Meaning(NamedTuple):
    name: str  # empty for a figure that we know and have no use for
    rank: int
    unit: str | None


@remembered
def words(text: str) -> Words:
    return tuple(_SAME_WORD.get(word, word) for word in _WORD.findall(unicodedata.normalize("NFKC", text).casefold()))


class Matcher:
    def __init__(self, columns: Sequence[Wanted], by_parts: Callable[[str], Meaning | None] | None = None) -> None:
        self._columns, self._by_parts = {column.name: column for column in columns}, by_parts
        self._named_by_unit = [column for column in columns if column.naming_units]
        self._names: dict[str, list[tuple[Wanted, int, str | None]]] = {}
        for column in columns:
            for rank, name in enumerate((column.name, *column.aliases)):
                parts = words(name)
                cut = next((cut for cut in range(1, len(parts)) if column.unit(" ".join(parts[cut:]))), None)
                self._add(parts, (column, rank, " ".join(parts[cut:]) if cut else None))
                if cut:  # ttft_p95_ms also answers to "TTFT P95 (s)"
                    self._add(parts[:cut], (column, rank + 100, None))

    def _add(self, parts: Words, entry: tuple[Wanted, int, str | None]) -> None:
        for key in {"".join(parts), " ".join(sorted(parts))}:
            self._names.setdefault(key, []).append(entry)

    def _named(self, parts: Words) -> list[tuple[Wanted, int, str | None]]:
        """Names in the same order first: a unit price is no price unit."""
        keys = ("".join(parts), " ".join(sorted(parts)))
        return [entry for key in keys for entry in sorted(self._names.get(key, []), key=lambda entry: entry[1])]

    def match(self, text: str) -> tuple[Wanted, int, str | None] | None:
        parts = words(text) if len(text) <= _LONGEST else ()
        if not parts:
            return None
        if exact := self._named(parts):
            return exact[0]
        for cut in range(len(parts) - 1, 0, -1):
            for column, rank, _ in self._named(parts[:cut]):
                if column.unit(unit := " ".join(parts[cut:])):
                    return column, rank, unit
        for column in self._named_by_unit:
            if column.unit(text) in column.naming_units:
                return column, BY_PARTS, text
        if self._by_parts and (meant := self._by_parts(text)):
            return (self._columns[meant.name], meant.rank, meant.unit) if meant.name else None
        for column, rank, _ in self._named(words(_BRACKETS.sub(" ", text))):
            remarks = _BRACKETS.findall(text)
            unit = next((remark for remark in remarks if column.unit(remark)), remarks[0])
            return column, rank + 200, unit
        return None

    def headings(self, row: Sequence[GridCell], above: Sequence[GridCell]) -> dict[str, list[HeaderMatch]]:
        """Each column's candidates, best first. `above` may hold group names, such as "TTFT (ms)" over "P95"."""
        found: dict[str, list[HeaderMatch]] = {}
        group = ""
        for place in range(max(len(row), len(above))):
            own, upper = (printable(str(cells[place])) if place < len(cells) else "" for cells in (row, above))
            group = upper or group
            title, remark = _BRACKETS.sub("", group), " ".join(m[0] for m in _BRACKETS.finditer(group[:_LONGEST]))
            texts = [own, f"{title} {own} {remark}"] if own else [upper]
            if own and group and (alone := self.match(own)) and alone[1] >= VAGUE:  # "tokens/s" under "Per user"
                texts.reverse()
            for text in texts:
                if match := self.match(text):
                    column, rank, unit = match
                    found.setdefault(column.name, []).append(HeaderMatch(place, printable(text), unit, rank))
                    break
        return {name: sorted(headings, key=lambda heading: heading.rank) for name, headings in found.items()}
