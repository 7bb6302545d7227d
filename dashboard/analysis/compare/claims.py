"""What kind of claim a ratio between two measured points is."""

import re
from typing import NamedTuple

from dashboard.analysis.compare.comparability import ACCELERATORS_USED, CHIP, NODES_USED, SOFTWARE_FACTS
from dashboard.results.point import Point

_MAKERS = {
    "NVIDIA": r"nvidia|rubin|blackwell|hopper|g?[abh]\d00",
    "AMD": r"amd|instinct|epyc|mi\d{3}\w?",
    "Intel": r"intel|xeon|gaudi ?\d?",
    "Google": r"google|tpu\w*",
    "AWS": r"aws|trainium ?\d?|inferentia ?\d?",
}


class Claim(NamedTuple):
    kind: str
    meaning: str


UNKNOWN_HARDWARE = Claim("Hardware not fully disclosed", "Nothing tells how much of the ratio is hardware.")
REPEAT = Claim("Same hardware and software", "What is left is tuning, chance and where points were measured.")
OTHER_SOFTWARE = Claim("Same hardware, other software", "It speaks of software and tuning, not of the accelerator.")
UNKNOWN_SOFTWARE = Claim("Same hardware, software not fully disclosed", "It does not speak of the accelerator.")
SIZES = Claim("Different sizes", "The same processor in different numbers, so it does not show a better one.")
GENERATIONS = Claim(
    "One chip vendor's generations", "Two products of one chip maker. It says nothing about its rivals."
)
RIVALS = Claim("Rivals", "Two makers' chips, each with its own software: it compares whole systems.")
OTHER_CHIPS = Claim("Different accelerators", "It compares whole systems, software included.")


def claim_between(first: Point, second: Point) -> Claim:
    points = (first, second)
    chips = CHIP.across(points)
    if chips.verdict == "not disclosed":
        return UNKNOWN_HARDWARE
    on_cpus = first.accelerators == second.accelerators == 0
    size = (NODES_USED if on_cpus else ACCELERATORS_USED).across(points).verdict
    if chips.verdict == "differs":
        makers = [_makers(name or "") for name in chips.values]
        known = all(len(found) == 1 for found in makers)
        claim = OTHER_CHIPS if not known else GENERATIONS if makers[0] == makers[1] else RIVALS
        return claim._replace(kind=f"{claim.kind}, at different sizes") if size == "differs" else claim
    if size != "same":
        return SIZES if size == "differs" else UNKNOWN_HARDWARE
    software = {fact.across(points).verdict for fact in SOFTWARE_FACTS}
    return OTHER_SOFTWARE if "differs" in software else UNKNOWN_SOFTWARE if "not disclosed" in software else REPEAT


def _makers(chip: str) -> set[str]:
    return {maker for maker, names in _MAKERS.items() if re.search(rf"\b({names})\b", chip, re.IGNORECASE)}
