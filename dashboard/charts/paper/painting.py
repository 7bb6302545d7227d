"""A drawing as a file. Typst paints its SVG: at print resolution, Matplotlib takes over twice as long."""

import struct
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Literal

import typst

from dashboard.charts.paper.fonts import BUNDLED_FONTS, Typeface
from dashboard.charts.paper.shapes import SHARE_BEFORE_ANCHOR, Drawing, Shape, Text
from dashboard.charts.paper.svg import to_svg

PRINT_DPI = 300
_POINTS_PER_INCH = 72
_METRES_PER_INCH = 0.0254
_WIDEST_PIXELS = 3200  # a slide printed across A4 or Letter still has PRINT_DPI
_PNG_HEADER_BYTES = 33  # the signature and the IHDR chunk
# Users' text arrives as inputs, so it is never read as markup.
_PAGE = b"""#set document(title: sys.inputs.title)
#set page(width: auto, height: auto, margin: 0pt, fill: white)
#image(bytes(sys.inputs.svg), format: "svg", alt: sys.inputs.title)"""


def render(drawing: Drawing, face: Typeface, kind: Literal["png", "svg", "pdf"], dpi: int = PRINT_DPI) -> bytes:
    if kind == "svg":
        return to_svg(drawing, list(dict.fromkeys((*face.families, "Arial", "Helvetica"))))
    dpi = min(dpi, round(_WIDEST_PIXELS * _POINTS_PER_INCH / drawing.width))
    inputs = {"title": drawing.description, "svg": typst_svg(drawing, face)}
    content = typst.Compiler(_PAGE, font_paths=typst_fonts(), sys_inputs=inputs).compile(format=kind, ppi=dpi)
    assert isinstance(content, bytes)
    return _with_resolution(content, dpi) if kind == "png" else content


def typst_svg(drawing: Drawing, face: Typeface) -> str:
    """For one character that the main font lacks, Typst sets a whole SVG text in another. So such texts are split."""
    shapes = [piece for shape in drawing.shapes for piece in _split_by_font(shape, face)]
    return to_svg(drawing._replace(shapes=shapes), face.families).decode()


def _split_by_font(shape: Shape, face: Typeface) -> Iterator[Shape]:
    if not isinstance(shape, Text) or len(runs := face.runs(shape.text)) < 2:
        yield shape
        return
    x, y = shape.at
    along = -face.width(shape.text, shape.size, shape.bold) * SHARE_BEFORE_ANCHOR[shape.align]
    for run in runs:
        yield shape._replace(text=run, at=(x, y - along) if shape.upwards else (x + along, y), align="left")
        along += face.width(run, shape.size, shape.bold)


@cache
def typst_fonts() -> typst.Fonts:
    return typst.Fonts(font_paths=[str(BUNDLED_FONTS)])


def _with_resolution(png: bytes, dpi: int) -> bytes:
    """So that Word places it at its printed size. Saving it again with Pillow would double the time."""
    per_metre = round(dpi / _METRES_PER_INCH)
    body = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
    chunk = struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    return png[:_PNG_HEADER_BYTES] + chunk + png[_PNG_HEADER_BYTES:]
