"""The part of the main chart that is in view, as a link spells it."""

import math
from typing import NamedTuple

from dashboard.results.numbers import spell_number

_LARGEST, _NARROWEST = 1e15, 1e-6


class Zoom(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    def __str__(self) -> str:
        return ",".join(map(spell_number, self))


def zoom_to(*ends: float) -> Zoom:
    """With no more digits than the eye can tell apart."""
    rounded: list[float] = []
    for low, high in (ends[:2], ends[2:]):
        digits = 2 - math.floor(math.log10(max(high - low, _NARROWEST)))
        # A log axis cannot start at 0.
        rounded += [round(low, digits) or float(f"{low:.2g}"), round(high, digits)]
    return Zoom(*rounded)


def read_zoom(text: str) -> Zoom:
    """Raises ValueError."""
    try:
        zoom = Zoom(*map(float, text.split(",")))
    except (TypeError, ValueError) as error:
        raise ValueError("must be four numbers: left,right,bottom,top") from error
    if not all(low >= 0 and max(low, 1) * _NARROWEST <= high - low < _LARGEST for low, high in (zoom[:2], zoom[2:])):
        raise ValueError("must rise from left to right and from bottom to top, and not be negative")
    return zoom
