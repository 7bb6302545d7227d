"""What the user says of a table's columns, and what we ask when its headers are not enough."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from dashboard.readers.tables.blocks import TableBlock
from dashboard.readers.tables.code_pages import Encodings
from dashboard.readers.tables.curve_columns import matcher, table_columns
from dashboard.readers.tables.header_parts import rate_unit, unit_in
from dashboard.readers.tables.headers import HeaderMatch, words

IGNORE, SETTING, DECIMAL, SYSTEMS = "ignore", "setting", "decimal", "systems"
OF_THE_TABLE = (DECIMAL, SYSTEMS)  # these name no column
MARKS = {"point": ".", "comma": ","}
# These may be given as a number, for every row.
CONSTANTS = ("accelerators", "nodes", "replicas", "input_tokens_mean", "output_tokens_mean")
ANY_UNIT = "UNIT"  # in a guess, for the user to fill in
CHOSEN = -1  # the rank of a heading that the user named


class ColumnChoice(NamedTuple):
    name: str  # a column's, or IGNORE, SETTING, DECIMAL or SYSTEMS
    header: str
    unit: str | None = None

    @classmethod
    def parse(cls, text: str) -> "ColumnChoice":
        """NAME=HEADER, where NAME may end in a unit. Raises ValueError with the cause."""
        name, _, header = (part.strip() for part in text.partition("="))
        if not name or not header:
            raise ValueError(f'"{text}" is not NAME=HEADER, as in concurrency=Clients')
        if name == DECIMAL:
            if not (mark := next((word for word, sign in MARKS.items() if header in (word, sign)), None)):
                raise ValueError("write decimal=point or decimal=comma")
            return cls(name, mark)
        if name == SYSTEMS and header not in ("one", "several"):
            raise ValueError("write systems=one or systems=several")
        if name in (IGNORE, SETTING, SYSTEMS):
            return cls(name, header)
        if not (match := matcher().match(name)) or (match[2] and not match[0].unit(match[2])):
            usual = "concurrency, system_tps, interactivity, ttft_p95_ms, ttft_mean_s or power_w"
            raise ValueError(f'"{name}" is no column of a table of curves, such as {usual}')
        column, _, unit = match
        # The "ms" of ttft_p95_ms is part of its name, so it gives way to a unit in the header.
        stated = column.unit(unit_in(header) or "") if name == column.name else None
        return cls(column.name, header, stated or column.unit(unit or ""))

    def __str__(self) -> str:
        usual = self.name.rpartition("_")[2]
        has_unit = self.unit and usual in ("ms", "kw", "s")
        unit = ANY_UNIT if self.unit == ANY_UNIT else str(self.unit).lower()
        name = self.name.removesuffix(usual) + unit if has_unit else self.name
        return f"{name}={self.header}"


ONE_SYSTEM, SEVERAL_SYSTEMS = ColumnChoice(SYSTEMS, "one"), ColumnChoice(SYSTEMS, "several")


class UnclearTable(NamedTuple):
    """A table that the user can make clear."""

    path: str
    content: bytes
    causes: list[str]
    labels: list[str]
    rows: list[list[str]]  # the first few
    understood: list[ColumnChoice]
    guesses: list[ColumnChoice]  # what to add. A header in capitals, such as HEADER, is for the user to fill in
    is_of_runs: bool = False  # by its look, so it is worth a word even if nobody named it
    systems: tuple[str, ...] = ()  # side by side. The labels and rows are the first one's, and answers hold for all


@dataclass
class Dialogue:
    """Goes along with the reading of some files."""

    choices: tuple[ColumnChoice, ...] = ()
    for_a_tab: bool = False  # no more is read than a browser tab can hold
    encodings: Encodings = field(default_factory=Encodings)
    questions: list[UnclearTable] = field(default_factory=list)
    readings: list[UnclearTable] = field(default_factory=list)  # for a tab, each table's first block as we took it
    applied: set[ColumnChoice] = field(default_factory=set)

    @property
    def mark(self) -> str | None:
        return next((MARKS[choice.header] for choice in self.choices if choice.name == DECIMAL), None)

    def unmatched(self) -> list[ColumnChoice]:
        return [choice for choice in self.choices if choice not in self.applied and choice.name not in OF_THE_TABLE]


def placed(choices: Iterable[ColumnChoice], block: TableBlock) -> dict[ColumnChoice, int]:
    """The choices that name one of this block's columns, with its place."""
    labels = block.labels()
    places = {" ".join(words(label)): place for place, label in reversed(list(enumerate(labels))) if label[0] != "#"}
    places |= {f"#{place + 1}": place for place in range(len(labels))} | {one: at for at, one in enumerate(labels)}
    found = {choice: places.get(choice.header, places.get(" ".join(words(choice.header)))) for choice in choices}
    return {choice: place for choice, place in found.items() if place is not None and choice.name not in OF_THE_TABLE}


def with_choices(block: TableBlock, chosen: dict[ColumnChoice, int]) -> TableBlock:
    labels, taken = block.labels(), set(chosen.values())
    headings = {name: [one for one in found if one.place not in taken] for name, found in block.headings.items()}
    for choice, place in chosen.items():
        if choice.name in table_columns():
            known = [one.unit for one in block.headings.get(choice.name, ()) if one.place == place]
            column = table_columns()[choice.name]
            written = (rate_unit(labels[place]), choice.unit, *known, unit_in(labels[place]))
            units = (column.unit(unit or "") for unit in written)
            # A unit of time or power that we do not understand is never replaced by the usual one.
            unknown = known if choice.name.endswith(("_ms", "_kw")) else ()
            unit = next(filter(None, (*units, *unknown)), None)
            headings[choice.name] = [HeaderMatch(place, labels[place], unit, CHOSEN)]
    return block._replace(headings={name: found for name, found in headings.items() if found})
