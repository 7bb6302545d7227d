"""A curve's colour, marker and line, the same on every page and in every file."""

from typing import Literal, NamedTuple, get_args

from dashboard.analysis.curves import Curve

Marker = Literal[
    "circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "pentagon", "x", "hexagon",
    "triangle-right", "star",
]  # fmt: skip
LineStyle = Literal["solid", "dot", "dash", "dashdot", "longdash"]

# The first six follow Okabe and Ito's colour-blind-safe hues, darkened to stand out on white and on near-black.
COLOURS = ("#1f7fc4", "#d55e00", "#009e73", "#c566a0", "#b58500", "#8a6fd6", "#2f9fb5", "#a8703f", "#e0455e", "#7d8f2a")
GREY = "#9aa1a9"
FADED_OPACITY, FADED_WIDTH = 0.4, 1.2  # thinner as well as paler, so that it shows in greyscale too
_OWN_MARKER: Marker = "star"
_MARKERS: tuple[Marker, ...] = tuple(marker for marker in get_args(Marker) if marker != _OWN_MARKER)
_LINE_BY_STATUS: dict[str | None, LineStyle] = {"unverified": "dash", "provisional": "dot"}
_LINE_BY_AVAILABILITY: dict[str | None, LineStyle] = {"Preview": "dashdot", "RDI": "longdash"}


class Style(NamedTuple):
    colour: str
    marker: Marker
    line: LineStyle = "solid"


def faded_colour(colour: str) -> str:
    """Half-way to a light grey, which recedes on white and on near-black."""
    mixed = ((own + grey) // 2 for own, grey in zip(bytes.fromhex(colour[1:]), (190, 194, 200), strict=True))
    return f"#{bytes(mixed).hex()}"


def style_of(curve: Curve) -> Style:
    # Shifting the marker on each pass through the colours keeps a hundred curves distinct.
    passes, colour = divmod(curve.place, len(COLOURS))
    starred = curve.is_own and curve.own_place < len(COLOURS)
    marker = _OWN_MARKER if starred else _MARKERS[(colour + passes) % len(_MARKERS)]
    head = curve.head
    line = _LINE_BY_STATUS.get(head.status) or _LINE_BY_AVAILABILITY.get(head.availability, "solid")
    return Style(COLOURS[colour], marker, line)
