"""A chart spec as a Plotly figure. Plain dicts: `go.Figure` would validate for longer than we may take."""

import math
from collections.abc import Sequence
from html import escape
from typing import Any

from dashboard.charts.axes import share_of
from dashboard.charts.spec import Axis, ChartSpec, LimitLine, Note, Series
from dashboard.charts.style import GREY

Json = dict[str, Any]

# The style sheet recolours text, grid and rings for the light and dark themes.
_INK = "#6b7280"
_FONT = "-apple-system, BlinkMacSystemFont, 'Segoe UI', Roboto, Inter, 'Helvetica Neue', Arial, sans-serif"
# By these two the style sheet knows direct labels, which it hides where the chart is too narrow for them.
_LED_NOTE_SIZE, _LEADER_WIDTH = 11.5, 0.6
MARGINS = {"l": 72, "r": 14, "t": 10, "b": 48}


def figure(spec: ChartSpec) -> Json:
    traces = [
        *_areas(spec),
        *_lines(spec),
        *map(_marks, spec.series),
        *_rings(spec),
        *_crosses(spec),
    ]
    shapes = [shape for limit in spec.limits for shape in _limit_shapes(spec, limit)]
    shapes += _others(spec)
    shapes += [_segment(spec, guide.start, guide.end, guide.colour, 1.5, "dot") for guide in spec.guides]
    shapes += [
        _segment(spec, note.at, note.points_to, note.colour, _LEADER_WIDTH) for note in spec.notes if note.points_to
    ]
    return {
        "data": traces,
        "layout": {
            "xaxis": _axis(spec.x, standoff=10),
            "yaxis": _axis(spec.y, standoff=8),
            "shapes": shapes,
            "annotations": [
                *(_limit_label(spec, limit) for limit in spec.limits),
                *(_note(spec, n) for n in spec.notes),
            ],
            "margin": MARGINS | {"autoexpand": False},
            "font": {"family": _FONT, "size": 12, "color": _INK},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            **_area_tips(spec),
            "showlegend": False,
            "dragmode": False,
            "hovermode": "closest",
            "hoverlabel": {
                "align": "left",
                "bgcolor": "#1f2530",
                "font": {"family": _FONT, "size": 13, "color": "#fff"},
            },
        },
    }


def literal(text: str) -> str:
    """Text that Plotly shows as it is. It would read tags as markup, $…$ as TeX and %{…} as a template."""
    return escape(text, quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


def _hover(lines: Sequence[str]) -> str:
    # Escaped in one go: a chart has a thousand lines.
    heading, *rest = literal("\0".join(lines)).split("\0")
    return "<br>".join((f"<b>{heading}</b>", *rest))


def _axis(axis: Axis, standoff: int) -> Json:
    return {
        "title": {"text": literal(axis.title), "standoff": standoff, "font": {"size": 12.5}},
        "type": "log" if axis.log else "linear",
        "range": [math.log10(end) if axis.log else end for end in (axis.low, axis.high)],
        "tickvals": [value for value, _ in axis.ticks],
        "ticktext": [literal(text) for _, text in axis.ticks],
        "tickangle": 0,
        "ticklabelstandoff": 5,
        "fixedrange": True,
        "zeroline": False,
        "showline": True,
    }


def _scatter(pairs: Sequence[Sequence[Any]], mode: str, **rest: Any) -> Json:
    xs, ys = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    return {"type": "scatter", "mode": mode, "x": xs, "y": ys, "hoverinfo": "skip"} | rest


def _areas(spec: ChartSpec) -> list[Json]:
    """One trace per colour, as a trace per rectangle would take seconds to draw."""
    colours = {one.key: one.style.colour for one in spec.series}
    outlines: dict[str, list[tuple[float | None, float | None]]] = {}
    for left, right, bottom, top, series, _ in spec.areas:
        corners = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom), (None, None)]
        outlines.setdefault(colours.get(series, GREY), []).extend(corners)
    look = {"line": {"simplify": False}, "fill": "toself", "opacity": 0.5}
    return [_scatter(corners, "none", fillcolor=colour, **look) for colour, corners in outlines.items()]


def _area_tips(spec: ChartSpec) -> Json:
    """Plotly has one hover text per filled trace. So it reports the pointer, and `assets/main.js` finds the area."""
    tips = [{"box": area[:4], "lines": list(area.hover)} for area in spec.areas if area.hover]
    return {"hoveranywhere": True, "clickanywhere": True, "meta": {"areas": tips}} if spec.areas else {}


def _lines(spec: ChartSpec) -> list[Json]:
    return [
        _scatter(one.line, "lines", line={"color": one.style.colour, "width": 2, "dash": one.style.line})
        for one in spec.series
        if one.line
    ]


def _marks(series: Series) -> Json:
    colour = series.style.colour
    return _scatter(
        series.marks,
        "markers",
        name=literal(series.label),
        meta=series.key,
        customdata=[series.key] * len(series.marks),
        hoverinfo="text",
        hovertext=[_hover(mark.hover) for mark in series.marks],
        hoverlabel={"bordercolor": colour},
        marker={
            "symbol": series.style.marker,
            "size": 12 if series.style.marker == "star" else 9,
            # The style sheet turns this white into the page's colour.
            "color": [colour if mark.filled else "#ffffff" for mark in series.marks],
            "line": {"color": colour, "width": 1.6},
        },
    )


def _rings(spec: ChartSpec) -> list[Json]:
    ringed = [(mark, one.style.colour) for one in spec.series for mark in one.marks if mark.ringed]
    marker = {"symbol": "circle-open", "size": 23, "color": [colour for _, colour in ringed], "line": {"width": 2}}
    return [_scatter([mark for mark, _ in ringed], "markers", name="readings", marker=marker, cliponaxis=False)]


def _others(spec: ChartSpec) -> list[Json]:
    """One path of empty strokes, which the style sheet rounds into dots. As markers they would double a redraw."""
    path = "".join([f"M{share_of(spec.x, x):.4f},{share_of(spec.y, y):.4f}Z" for x, y in spec.others])
    look = {"line": {"color": GREY, "width": 4}, "opacity": 0.45, "layer": "below"}
    return [{"type": "path", "path": path, "xref": "paper", "yref": "paper"} | look] if path else []


def _crosses(spec: ChartSpec) -> list[Json]:
    guides = [guide for guide in spec.guides if guide.hover]
    marker = {"symbol": "x-thin-open", "size": 9, "color": [guide.colour for guide in guides], "line": {"width": 2}}
    hover = {"hoverinfo": "text", "hovertext": [_hover(guide.hover) for guide in guides]}
    return [_scatter([g.end for g in guides], "markers", name="estimates", marker=marker, **hover)] if guides else []


# Shapes and notes are placed as shares of the plot. On a log axis Plotly takes a shape's coordinate as the
# value but an annotation's as its logarithm, and shares avoid both.
def _place(spec: ChartSpec, at: Sequence[float], suffix: str = "") -> Json:
    shares = {f"x{suffix}": share_of(spec.x, at[0]), f"y{suffix}": share_of(spec.y, at[1])}
    return {"xref": "paper", "yref": "paper"} | shares


def _segment(
    spec: ChartSpec, start: Sequence[float], end: Sequence[float], colour: str | None, width: float, dash: str = "solid"
) -> Json:
    line = {"color": colour or _INK, "width": width, "dash": dash}
    return {"type": "line", "line": line} | _place(spec, start, "0") | _place(spec, end, "1")


def _limit_shapes(spec: ChartSpec, limit: LimitLine) -> list[Json]:
    along, other = (limit.axis, "y" if limit.axis == "x" else "x")
    at = share_of(getattr(spec, along), limit.value)
    across = {"xref": "paper", "yref": "paper", f"{other}0": 0, f"{other}1": 1, f"{along}0": at, "layer": "below"}
    shade = {"type": "rect", "fillcolor": "rgba(128,134,145,0.13)", "line": {"width": 0}}
    return [
        across | shade | {f"{along}1": 0 if limit.fails == "below" else 1},
        across | {"type": "line", f"{along}1": at, "line": {"color": _INK, "width": 1.2, "dash": "dash"}},
    ]


def _limit_label(spec: ChartSpec, limit: LimitLine) -> Json:
    if limit.axis == "y":
        right = limit.fails == "above"
        at = (spec.x.high if right else spec.x.low, limit.value)
        return _note(spec, Note(limit.label, at, "right" if right else "left", "top" if right else "bottom"))
    near_right_edge = share_of(spec.x, limit.value) > 0.7
    return _note(spec, Note(limit.label, (limit.value, spec.y.high), "right" if near_right_edge else "left", "top"))


def _note(spec: ChartSpec, note: Note) -> Json:
    anchors = {"xanchor": note.align, "yanchor": "middle" if note.valign == "center" else note.valign}
    font = {"size": _LED_NOTE_SIZE} if note.points_to else {}
    return (
        {"text": literal(note.text), "showarrow": False, "borderpad": 3, "font": font} | anchors | _place(spec, note.at)
    )
