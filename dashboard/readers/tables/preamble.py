"""What the lines above a table state for all of its rows, such as "Model: Fable-70B" or "ISL 1024, OSL 256"."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from dashboard.readers.tables.blocks import TableBlock
from dashboard.readers.tables.curve_columns import matcher
from dashboard.readers.tables.titles import hardware_in, token_count, without_lengths
from dashboard.results.descriptions import CHIP, chips_in
from dashboard.results.text import stated

_NAMES = ("system", "model", "organization", "precision", "framework", "dataset")
_LENGTHS = ("input_tokens_mean", "output_tokens_mean")
_OF_A_WORKLOAD = ("model", "dataset", *_LENGTHS)
_MODEL_SIZE = re.compile(r"(?<![a-z\d.])\d+(?:\.\d)?b\b")
_LIST = re.compile(r"[.,;|·] ")
_PAIR = re.compile(r"[-*• ]*([^:=\t]{2,30}?) ?[:=\t][:=\s]*([^\t]+)|([IO]SL) (\S+)")
_HARDWARE = re.compile(r"hardware|hw", re.IGNORECASE)


def stated_for(block: TableBlock) -> dict[str, Any]:
    """By column, for those that the block lacks. Above systems side by side, only their workload is described."""
    facts = _inherited(block) | _stated_in(block.preamble)
    facts = {name: fact for name, fact in facts.items() if name not in block.headings}
    return {name: fact for name, fact in facts.items() if not block.system or name in _OF_A_WORKLOAD}


def without_labels(block: TableBlock) -> TableBlock:
    """The last label above a table is no title of it."""
    return block._replace(
        titles=tuple(one for one in block.titles if one not in block.preamble or not _stated_in([one]))
    )


def _inherited(block: TableBlock) -> dict[str, Any]:
    """Unless the block's own titles speak of another model, other hardware or other lengths."""
    facts = {name: fact for name, fact in _stated_in(block.borrowed).items() if name in _OF_A_WORKLOAD}
    facts, titles = facts | _stated_in(block.inherited), " / ".join(block.titles)
    sizes = set(_MODEL_SIZE.findall(titles.casefold())) - set(_MODEL_SIZE.findall(str(facts.get("model")).casefold()))
    stated = hardware_in(titles)
    is_same_hardware = not chips_in(titles) or stated == (facts.get("accelerators"), facts.get("accelerator"))
    doubtful = {
        *("precision", "framework"),  # which sections often compare
        *(("model",) if sizes else ()),
        *(() if is_same_hardware else ("accelerator", "accelerators", "system")),
        *(_LENGTHS if without_lengths(titles) != titles else ()),
    }
    return {name: fact for name, fact in facts.items() if name not in doubtful}


def _stated_in(lines: Iterable[str]) -> dict[str, Any]:
    """A column that is given two values gets neither."""
    found: dict[str, set[object]] = {}
    for line in lines:
        for label, value in _pairs(line):
            for name, fact in _facts(label, value.strip().removesuffix(".")):
                found.setdefault(name, set()).add(fact)
    return {name: facts.pop() for name, facts in found.items() if len(facts) == 1}


def _pairs(line: str) -> list[tuple[str, str]]:
    """A line is divided only if each part is a pair, so that a name may hold a comma."""
    cells = line.split("\t")
    across = ("\t".join(cells[at : at + 2]) for at in range(0, len(cells), 2))
    parts = [_PAIR.fullmatch(part) for part in (across if len(cells) % 2 == 0 else [line])]
    listed = [_PAIR.fullmatch(part) for part in _LIST.split(line)]
    return [(one[1] or one[3], one[2] or one[4]) for one in (listed if all(listed) else parts) if one]


def _facts(label: str, value: str) -> Iterator[tuple[str, object]]:
    column = matcher().match("accelerator" if _HARDWARE.fullmatch(label) else label)
    name = column[0].name if column else ""
    if name in _NAMES and stated(value):
        yield name, stated(value)
    elif name in _LENGTHS and (tokens := token_count(value)):
        yield name, tokens
    elif name in ("accelerator", "accelerators") and (hardware := hardware_in(value)):
        yield from zip(("accelerators", "accelerator"), hardware, strict=True)
    elif name in ("accelerator", "accelerators") and re.fullmatch(rf"(?:NVIDIA |AMD )?{CHIP}", value):
        yield "accelerator", value
    elif name == "accelerators" and re.fullmatch(r"[1-9][0-9]{0,4}", value):
        yield name, int(value)
