"""What the lines above a table state for all of its rows, such as "Model: Fable-70B" or "ISL 1024, OSL 256"."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from dashboard.readers.tables.curve_columns import matcher
from dashboard.readers.tables.titles import hardware_in, token_count
from dashboard.results.text import stated

_NAMES = ("system", "model", "organization", "precision", "framework", "dataset")
_LENGTHS = ("input_tokens_mean", "output_tokens_mean")
_LIST = re.compile(r"[.,;|·] ")
_PAIR = re.compile(r"[-*• ]*([^:=\t]{2,30}?) ?[:=\t][:=\s]*([^\t]+)|([IO]SL) (\S+)")
_HARDWARE = re.compile(r"hardware|hw", re.IGNORECASE)


def stated_above(lines: Iterable[str]) -> dict[str, Any]:
    """By column. One that is given two values is left out."""
    found: dict[str, set[object]] = {}
    for line in lines:
        for label, value in _pairs(line):
            for name, fact in _facts(label, value.strip().removesuffix(".")):
                found.setdefault(name, set()).add(fact)
    return {name: facts.pop() for name, facts in found.items() if len(facts) == 1}


def _pairs(line: str) -> list[tuple[str, str]]:
    """A line is divided only if each part is a pair, so that a name may hold a comma."""
    parts = [_PAIR.fullmatch(part) for part in re.split(r"(?<!:)\t(?=[^\t]+:\t)", line)]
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
    elif name == "accelerators" and re.fullmatch(r"[1-9][0-9]{0,4}", value):
        yield name, int(value)
