"""What people's own words say of a system."""

import re

from dashboard.results.point import AVAILABILITIES

CHIP = r"(?:G?[ABH]\d{2,3}|MI\d{3}[AX]?|L4|L40S?|T4|V100)\b"
_AT_ONCE = {"now", "today", "immediately", "ga", "in", "stock", "cloud", "on", "premise", "premises", "prem"}


def chips_in(text: str) -> set[str]:
    return set(re.findall(CHIP, text))


def availability_in(text: str) -> str | None:
    """None for "Available from June", which the benchmark would call Preview."""
    first, *rest = re.findall(r"\w+", text.casefold()) or [""]
    found = next((one for one in AVAILABILITIES if one.casefold() == first), None)
    return None if found == "Available" and not _AT_ONCE.issuperset(rest) else found
