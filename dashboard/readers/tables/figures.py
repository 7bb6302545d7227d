"""Numbers in cells, whose commas and points mean what the rest of the file shows them to mean."""

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

_FIGURE = re.compile(
    r"(?P<before>[^\d.,+-]*)(?P<sign>[+-]?)(?P<digits>[.,]?\d(?:[\d.,]|[ '’_](?=\d{3}(?!\d)))*)"
    r"(?P<exponent>[eE][+-]?\d{1,3})?(?P<after>\D*)"
)
_SPACING = re.compile("[ '’_]")
_WRITTEN_WITH = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(,\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?"),
}
_LONGEST = 80


class Figure(NamedTuple):
    """What a cell means under each decimal mark that can explain it, and the unit typed beside it."""

    values: dict[str, float]
    unit: str = ""

    @property
    def ambiguous(self) -> bool:
        return len(set(self.values.values())) > 1


def read_figure(text: str, *, whole: bool = False) -> Figure:
    """No values if the text is not a number."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").removeprefix("'")
    match = _FIGURE.fullmatch(text) if len(text) <= _LONGEST else None
    if not match:
        return Figure({})
    digits = _SPACING.sub("", match["digits"])
    values = {}
    for mark, pattern in _WRITTEN_WITH.items():
        if pattern.fullmatch(digits):
            plain = digits.replace("," if mark == "." else ".", "").replace(",", ".")
            if math.isfinite(value := float(match["sign"] + plain + (match["exponent"] or ""))):
                values[mark] = value
    if match["exponent"] and len(values) > 1:  # no one groups thousands in front of an exponent
        values = {mark: value for mark, value in values.items() if mark in digits} or values
    if whole:  # a count written 1,024 has one reading only
        values = {mark: value for mark, value in values.items() if value.is_integer()} or values
    return Figure(values, f"{match['before']} {match['after']}".strip())


def decimal_mark(figures: Iterable[Figure]) -> str | None:
    """The decimal mark that these figures prove; None if they prove neither, or both."""
    marks = {next(iter(one.values)) for one in figures if len(one.values) == 1}
    return marks.pop() if len(marks) == 1 else None
