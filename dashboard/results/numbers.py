"""The one grammar of numbers, for fields, links, flags and cells: [comparison] [currency] digits [k or M] [unit]."""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

Side = Literal["cap", "floor"]

_LONGEST = 200
_NUMBER = re.compile(
    r"(?P<before>[^\d.,+-]*+)(?P<sign>[+-]?)(?P<digits>[.,]?\d(?:[\d.,]|[\s'’_](?=\d{3}(?!\d)))*+)"
    r"(?:[eE](?P<exponent>[+-]?\d{1,3}))?(?P<after>\D*)"
)
_SPACING = re.compile(r"[\s'’_]")
_WRITTEN_WITH = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(,\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?"),
}
_POWERS = {"k": 3, "thousand": 3, "万": 4, "m": 6, "mn": 6, "mio": 6, "million": 6, "億": 8, "bn": 9, "billion": 9}
# A letter that starts a longer word, as in kW, ms, min or KRW, multiplies nothing.
_MULTIPLIER = re.compile(r"[万億]|(?:mio\b\.?|(?:k|m|mn|bn|thousand|million|billion)\b)", re.IGNORECASE | re.ASCII)
_COMPARISONS: dict[Side, tuple[re.Pattern[str], re.Pattern[str]]] = {
    "cap": (
        re.compile(r"^(<=?|=<|[≤≦⩽]|(under|below|within|up to|at most|less than|max)\b)", re.IGNORECASE),
        re.compile(r"\b(or less|at most|max)$", re.IGNORECASE),
    ),
    "floor": (
        re.compile(r"^(>=?|=>|[≥≧⩾]|(over|above|at least|more than|min)\b)", re.IGNORECASE),
        re.compile(r"^\+|\+$|\b(or more|at least)$", re.IGNORECASE),
    ),
}
_RANGE = re.compile(r"\d[^\d]{0,12}?(?:[-–—~〜…]|\.\.|\bto\b|\band\b)[^\d]{0,5}\d", re.IGNORECASE)


class Figure(NamedTuple):
    """What a text means under each decimal mark that can explain it, and what stands beside the digits."""

    values: dict[str, float]
    unit: str = ""
    side: Side | None = None  # of a comparison, such as <400 or 20+
    multiplier: str = ""  # as written; the values include it
    digits: str = ""
    fault: str = "is not a number"  # why there are no values

    @property
    def ambiguous(self) -> bool:
        return len(set(self.values.values())) > 1

    def question(self, doubt: str = "") -> str:
        """Both readings, and a way to write each that has no other."""
        small, large = sorted(self.values.values(), key=abs)
        decimal = f"{small:.12g}"
        clear = f"{decimal}0" if figure_of(decimal).ambiguous else decimal
        return f"could be {large:.0f} or {decimal}{doubt}; write {large:.0f} or {clear}"

    def check(self, side: Side | None, *, time: bool = False) -> None:
        """Raise ValueError unless this is a number that suits a cap, a floor or (with None) a plain figure."""
        if not self.values:
            raise ValueError(self.fault)
        if time and self.multiplier in ("m", "M"):
            raise ValueError("has an unclear unit; write ms or s")
        if self.side and self.side != side:
            says = "at most" if self.side == "cap" else "at least"
            needs = {"cap": "this is an upper limit", "floor": "this is a lower limit", None: "one figure is needed"}
            raise ValueError(f"means “{says}”, but {needs[side]}")


def figure_of(text: str) -> Figure:
    """Every reading of a text; none if it is not a number."""
    # Normalising would turn 10² into 102.
    if len(text) > _LONGEST or (not text.isascii() and any(unicodedata.category(one) == "No" for one in text)):
        return Figure({})
    text = unicodedata.normalize("NFKC", text).replace("−", "-").strip()
    if not (match := _NUMBER.fullmatch(text)):
        return Figure({}, fault="is a range; give one figure") if _RANGE.search(text) else Figure({})
    before, after = match["before"].strip(), match["after"].strip()
    multiplier = found[0] if (found := _MULTIPLIER.match(after)) else ""
    after = after.removeprefix(multiplier).strip()
    sides: list[Side] = []
    for side, (leading, trailing) in _COMPARISONS.items() if before or after else ():
        if leading.search(before) or trailing.search(after):
            before, after = leading.sub("", before).strip(), trailing.sub("", after).strip()
            sides.append(side)
    if len(sides) > 1:
        return Figure({})
    digits = _SPACING.sub("", match["digits"])
    power = int(match["exponent"] or 0) + _POWERS.get(multiplier.lower().rstrip("."), 0)
    values = {}
    for mark, pattern in _WRITTEN_WITH.items():
        if pattern.fullmatch(digits):
            plain = digits.replace("," if mark == "." else ".", "").replace(",", ".")
            if math.isfinite(value := float(f"{match['sign']}{plain}e{power}")):
                values[mark] = value
    if match["exponent"] and len(values) > 1:  # no one groups thousands in front of an exponent
        values = {mark: value for mark, value in values.items() if mark in digits} or values
    return Figure(values, f"{before} {after}".strip(), sides[0] if sides else None, multiplier, digits)


def settle(figure: Figure, possible: Callable[[float], bool]) -> float:
    """The reading of a figure that has no file around it. Raises ValueError with the question if there are two."""
    if not figure.ambiguous:
        return next(iter(figure.values.values()))
    # 1,500 is how the pages write thousands, and 2.125 how links write decimals. Neither writes 2.500 or 1,250M.
    if not figure.multiplier and ("," in figure.digits or not figure.digits.endswith("0")):
        return figure.values["."]
    fitting = [value for value in figure.values.values() if possible(value)]
    if len(fitting) > 1:
        raise ValueError(figure.question())
    return fitting[0] if fitting else figure.values["."]


def typed_number(
    typed: object,
    units: Mapping[str, float] | None = None,
    *,
    side: Side | None = None,
    plausible: tuple[float, float] = (-math.inf, math.inf),
) -> float:
    """A field's value, scaled by its unit (keys in lower case, without spaces). Raises ValueError with the cause.

    `plausible` only chooses between two readings: it refuses nothing.
    """
    units = units or {}
    figure = figure_of(str(typed))  # Python writes its numbers in a way that `settle` never doubts
    figure.check(side, time="ms" in units)
    unit = "".join(figure.unit.casefold().split())
    if unit and unit not in units:
        raise ValueError(f"is not a number: “{figure.unit[:20]}” is not understood here")
    scale = units.get(unit, 1)
    value = settle(figure, lambda one: plausible[0] <= one * scale <= plausible[1])
    return value if scale == 1 else float(f"{value * scale:.15g}")  # 0.41 s is exactly 410 ms


def spell_number(value: float) -> str:
    """As text that reads back exactly: no grouping, and no trailing zeros."""
    return repr(float(value)).removesuffix(".0")
