"""A drawing as SVG, with its text kept as text. It needs no library, so a page's first response can hold one."""

from collections.abc import Sequence
from html import escape

from dashboard.analysis.ranking.frontier import XY
from dashboard.charts.paper.shapes import Box, Dots, Drawing, Pen, Plot, Shape, Stroke, Text
from dashboard.charts.plotly import MARGINS
from dashboard.charts.spec import ChartSpec

_MID_GREY = "#787f8a"
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_SCREEN_FONTS = ("-apple-system", "BlinkMacSystemFont", "Segoe UI", "Roboto", "Inter", "Helvetica Neue", "Arial")


def bare_svg(spec: ChartSpec, width_px: float, height_px: float) -> bytes:
    """The plot alone, where Plotly will draw it: transparent, in an ink that reads on light and on dark."""
    box = Box(MARGINS["l"], MARGINS["t"], width_px - MARGINS["r"], height_px - MARGINS["b"])
    shapes = list(Plot(spec, box, Pen(12, _MID_GREY, None)).shapes(y_title_at=13))
    return to_svg(Drawing(width_px, height_px, shapes), _SCREEN_FONTS, unit="")


def to_svg(drawing: Drawing, families: Sequence[str], unit: str = "pt") -> bytes:
    width, height = f"{drawing.width:g}", f"{drawing.height:g}"
    fonts = escape(", ".join(f"'{name}'" if " " in name else name for name in (*families, "sans-serif")))
    title = f"<title>{escape(drawing.description)}</title>" if drawing.description else ""
    body = "\n".join(map(_element, drawing.shapes))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}{unit}" height="{height}{unit}" '
        f'viewBox="0 0 {width} {height}" font-family="{fonts}" stroke-linejoin="round">{title}\n{body}\n</svg>'
    ).encode()


def _element(shape: Shape) -> str:
    if isinstance(shape, Text):
        x, y = shape.at
        place = f'transform="translate({x:.1f} {y:.1f}) rotate(-90)"' if shape.upwards else f'x="{x:.1f}" y="{y:.1f}"'
        look = f'font-size="{shape.size:g}" fill="{shape.colour}"' + (' font-weight="bold"' if shape.bold else "")
        return f'<text {place} {look} text-anchor="{_ANCHORS[shape.align]}">{escape(shape.text, quote=False)}</text>'
    if isinstance(shape, Stroke):
        dashes = " ".join(f"{length:.1f}" for length in shape.dashes)
        look = _paint(None, shape.colour, shape.width, shape.opacity)
        look += f' stroke-dasharray="{dashes}"' if dashes else ""
        return f'<polyline points="{_points(shape.points)}" {look}/>'
    look = _paint(shape.fill, shape.edge, shape.width, shape.opacity)
    if isinstance(shape, Dots):
        circles = "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{shape.radius:.1f}"/>' for x, y in shape.centres)
        return f"<g {look}>{circles}</g>"
    return f'<polygon points="{_points(shape.points)}" {look}/>'


def _points(points: Sequence[XY]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _paint(fill: str | None, edge: str | None, width: float, opacity: float) -> str:
    paint = f'fill="{fill or "none"}"' + (f' stroke="{edge}" stroke-width="{width:.2f}"' if edge else "")
    return paint + (f' {"fill" if fill else "stroke"}-opacity="{opacity}"' if opacity < 1 else "")
