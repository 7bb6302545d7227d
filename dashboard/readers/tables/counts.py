"""Whether one count of accelerators can hold for a row, given what the row's names and parallelism say."""

import math
import re
from collections.abc import Mapping

from dashboard.readers.tables.blocks import TableBlock
from dashboard.readers.tables.headers import words
from dashboard.readers.tables.reader import InputRow

DEGREE = re.compile(r"(tp|pp|ep|dp)(?: size)?|(t|p|e|d)(?:ensor|ipeline|xpert|ata) parallel(?:ism| size)?")
_COUNT = re.compile(
    r"(?<![\w.,])([1-9]\d{0,3})(?: ?[x×] ?(?=[^\W\d])|[ -]?(?:gpus?|accelerators?|cards?|chips?)\b)", re.IGNORECASE
)
_OF_A_PART = re.compile(r"\b(nodes?|replicas?|servers|each|per|prefill|decode|faster|slower)\b|\+", re.IGNORECASE)


def count_named(block: TableBlock, system: str | None = None) -> int | None:
    """From the nearest name that states one, as "4x K100" and "K4 (4 GPUs)" do."""
    for name in filter(None, (block.system, system, *reversed(block.titles), block.sheet)):
        if counts := set(_COUNT.findall(name)):
            return int(counts.pop()) if len(counts) == 1 and not _OF_A_PART.search(name) else None
    return None


def doubt_about_count(row: InputRow, others: Mapping[str, str]) -> str | None:
    """A server of 8 that runs TP4 may have been measured on 4."""
    count = row["accelerators_used"] or row["accelerators"]
    if not (count and (row["tps_per_accelerator"] or row["total_tps_per_accelerator"])):
        return None
    found = ((DEGREE.fullmatch(" ".join(words(header))), cell) for header, cell in others.items())
    degrees = {(one[1] or one[2])[0]: int(cell) for one, cell in found if one and cell.isdecimal() and len(cell) < 6}
    taken = max(math.prod(size for kind, size in degrees.items() if kind != "e"), degrees.get("e", 1))
    if "t" not in degrees or taken * (row["replicas"] or 1) == count:
        return None
    return f"its throughput per accelerator is multiplied by {count:,}, though its parallelism takes {taken:,}"
