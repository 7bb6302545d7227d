"""A chart as a file. Importing this loads Matplotlib, so import it only when a file is asked for."""

import io
import threading
import warnings
from collections.abc import Sequence
from typing import Any, Literal

import matplotlib
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon as Patch
from matplotlib.text import Text as Label
from matplotlib.transforms import Affine2D

from dashboard.charts.shapes import Dots, Drawing, Shape, Stroke, Text
from dashboard.charts.svg import to_svg

PRINT_DPI = 300
_POINTS_PER_INCH = 72
_WIDEST_PIXELS = 3200  # a slide printed across A4 or Letter still has PRINT_DPI
# Whatever a user's matplotlibrc says, and with users' text never read as mathematics.
_SETTINGS: Any = {name: value for name, value in matplotlib.rcParamsDefault.items() if name != "backend"} | {
    "text.parse_math": False,
    "text.hinting": "no_hinting",
    "lines.scale_dashes": False,
}
# Matplotlib's settings and font caches are global.
_drawing = threading.Lock()
# `Typeface.missing` reports these, in words for the user.
_MISSING_GLYPH = r"Glyph \d+ .* missing from"


def render(
    drawing: Drawing, families: Sequence[str], kind: Literal["png", "svg", "pdf"], dpi: int = PRINT_DPI
) -> bytes:
    if kind == "svg":
        return to_svg(drawing, list(dict.fromkeys((*families, "Arial", "Helvetica"))))
    out = io.BytesIO()
    with _drawing, matplotlib.rc_context(_SETTINGS):
        warnings.filterwarnings("ignore", _MISSING_GLYPH)
        figure = Figure((drawing.width / _POINTS_PER_INCH, drawing.height / _POINTS_PER_INCH))
        place = Affine2D().scale(1 / drawing.width, -1 / drawing.height).translate(0, 1) + figure.transFigure
        for order, shape in enumerate(drawing.shapes):
            artist = _artist(shape, families)
            artist.set_transform(place)
            artist.set_zorder(order)
            figure.add_artist(artist)
        options: dict[str, Any] = {"pil_kwargs": {"compress_level": 1}} if kind == "png" else {}
        dpi = min(dpi, round(_WIDEST_PIXELS / figure.get_figwidth()))
        figure.savefig(out, format=kind, dpi=dpi, metadata={"Title": drawing.description}, **options)
    return out.getvalue()


def _artist(shape: Shape, families: Sequence[str]) -> Artist:
    if isinstance(shape, Text):
        return Label(
            *shape.at,
            shape.text,
            color=shape.colour,
            fontfamily=list(families),
            fontsize=shape.size,
            fontweight="bold" if shape.bold else "normal",
            horizontalalignment=shape.align,
            rotation=90 * shape.upwards,
            rotation_mode="anchor",
        )
    xs, ys = zip(*(shape.centres if isinstance(shape, Dots) else shape.points), strict=True)
    if isinstance(shape, Stroke):
        dashes: Any = (0, tuple(shape.dashes)) if shape.dashes else "-"
        return Line2D(xs, ys, color=shape.colour, linewidth=shape.width, linestyle=dashes, alpha=shape.opacity)
    fill, edge, opacity = shape.fill or "none", shape.edge or "none", shape.opacity if shape.opacity < 1 else None
    if isinstance(shape, Dots):
        look: dict[str, Any] = {"markerfacecolor": fill, "markeredgecolor": edge, "markeredgewidth": shape.width}
        return Line2D(xs, ys, linestyle="", marker="o", markersize=2 * shape.radius, alpha=opacity, **look)
    return Patch(shape.points, facecolor=fill, edgecolor=edge, linewidth=shape.width, alpha=opacity, joinstyle="round")
