"""Dates as people and spreadsheets write them."""

import contextlib
import datetime
import re
from collections.abc import Iterable

_PATTERNS = ("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y", "%d %B %Y", "%b %d, %Y")


def iso_dates(column: Iterable[str]) -> dict[str, str]:
    """The cells that have one reading, in lower case, each with its day. 31/01/2024 settles 01/02/2024 beside it."""
    readings = {cell.casefold(): _readings(cell) for cell in column}
    proven = {pattern for found in readings.values() if len(found) == 1 for pattern in found}
    days = {cell: {found[one] for one in found.keys() & proven or found} for cell, found in readings.items()}
    return {cell: found.pop().isoformat() for cell, found in days.items() if len(found) == 1}


def _readings(text: str) -> dict[str, datetime.date]:
    text = re.sub(r"[ T]\d\d?:.*", "", text)
    if re.fullmatch(r"[45]\d{4}", text):  # a spreadsheet's count of days, from a cell that lost its format
        return {"days": datetime.date(1899, 12, 30) + datetime.timedelta(int(text))}
    found = {}
    for pattern in _PATTERNS:
        with contextlib.suppress(ValueError):
            found[pattern] = datetime.datetime.strptime(text, pattern).date()
    return found
