"""A chart spec as a Plotly figure. Plain dicts: `go.Figure` would validate for longer than we may take."""

import math
from collections.abc import Sequence
from html import escape
from typing import Any

from dashboard.charts.axes import share_of, value_at
from dashboard.charts.labels import ON_SCREEN, placed_labels
from dashboard.charts.notes import limit_label
from dashboard.charts.spec import Axis, ChartSpec, LimitLine, Note, Series
from dashboard.charts.style import FADED_OPACITY, FADED_WIDTH, GREY, Style, faded_colour

Json = dict[str, Any]

# The style sheet recolours text, grid and rings for the light and dark themes.
_INK = "#6b7280"
_FONT = "-apple-system, BlinkMacSystemFont, 'Segoe UI', Roboto, Inter, 'Helvetica Neue', Arial, sans-serif"
# By these two the style sheet knows the curves' names, which it hides where the chart is too narrow for them.
_NAME_SIZE, _LEADER_WIDTH = 12.25, 0.6
_LIMIT_LINE = {"color": _INK, "width": 1.5, "dash": "dash"}
_GRIPS = {"x": "◄\u00a0►", "y": "▲<br>▼"}
_GRIP_AT = {"x": 0.92, "y": 0.06}  # along the line, where curves seldom are
MARGINS = {"l": 72, "r": 14, "t": 10, "b": 48}


def figure(spec: ChartSpec) -> Json:
    traces = [
        *_areas(spec),
        *_lines(spec),
        *map(_marks, spec.series),
        *_rings(spec),
        *_crosses(spec),
    ]
    notes = [*(note for limit in spec.limits for note in limit_label(spec, limit)), *spec.notes]
    notes += placed_labels(spec, notes, ON_SCREEN)
    # `web/gestures.py` knows the handle as the first shape.
    shapes = [*_handle(spec), *(shape for limit in spec.limits for shape in _limit_shapes(spec, limit)), *_others(spec)]
    shapes += [_segment(spec, guide.start, guide.end, guide.colour, 1.5, "dot") for guide in spec.guides]
    shapes += [
        _segment(spec, note.at, note.points_to, note.colour, _LEADER_WIDTH if note.colour else 1)
        for note in notes
        if note.points_to
    ]
    return {
        "data": traces,
        "layout": {
            "xaxis": _axis(spec.x, 10, spec.zoomable),
            "yaxis": _axis(spec.y, 8, spec.zoomable),
            "shapes": shapes,
            "annotations": [_note(spec, note) for note in notes],
            "margin": MARGINS | {"autoexpand": False},
            "font": {"family": _FONT, "size": 12, "color": _INK},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            **_area_tips(spec),
            "showlegend": False,
            "dragmode": "zoom" if spec.zoomable else False,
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


def _axis(axis: Axis, standoff: int, zoomable: bool) -> Json:
    return {
        "title": {"text": literal(axis.title), "standoff": standoff, "font": {"size": 12.5}},
        "type": "log" if axis.log else "linear",
        "range": [math.log10(end) if axis.log else end for end in (axis.low, axis.high)],
        "tickvals": [value for value, _ in axis.ticks],
        "ticktext": [literal(text) for _, text in axis.ticks],
        "tickangle": 0,
        "ticklabelstandoff": 5,
        "fixedrange": not zoomable,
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
    def trace(corners: Sequence[Any], style: Style, width: float, **more: Any) -> Json:
        return _scatter(corners, "lines", line={"color": style.colour, "width": width, "dash": style.line}, **more)

    faded = [(one, [at for part in one.faded for at in (*part, (None, None))]) for one in spec.series if one.faded]
    return [
        *(trace(corners, one.style, FADED_WIDTH, opacity=FADED_OPACITY) for one, corners in faded),
        *(trace(one.line, one.style, 2.2) for one in spec.series if one.line),
    ]


def _marks(series: Series) -> Json:
    colour, faded = series.style.colour, faded_colour(series.style.colour)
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
            "line": {"color": [faded if mark.faded else colour for mark in series.marks], "width": 1.6},
        },
    )


def _rings(spec: ChartSpec) -> list[Json]:
    ringed = [(mark, one.style.colour) for one in spec.series for mark in one.marks if mark.ringed]
    marker = {"symbol": "circle-open", "size": 23, "color": [colour for _, colour in ringed], "line": {"width": 2}}
    # Without any ring, Plotly would drop the trace, and then leave points hidden that the zooming had hidden.
    places: list[Any] = [mark[:2] for mark, _ in ringed] or [(None, None)] * spec.zoomable
    return [_scatter(places, "markers", name="readings", marker=marker, cliponaxis=False)]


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
    return {"type": "line", "line": line, "layer": "below"} | _place(spec, start, "0") | _place(spec, end, "1")


def _across(axis: str, start: float, end: float) -> Json:
    """From one share of this axis to another, and over the whole of the other axis."""
    other = "y" if axis == "x" else "x"
    ends = {f"{axis}0": start, f"{axis}1": end, f"{other}0": 0, f"{other}1": 1}
    return {"xref": "paper", "yref": "paper"} | ends


def _limit_shapes(spec: ChartSpec, limit: LimitLine) -> list[Json]:
    at = share_of(getattr(spec, limit.axis), limit.value)
    in_view = min(max(at, 0), 1)
    shade = {"type": "rect", "fillcolor": "rgba(128,134,145,0.13)", "line": {"width": 0}, "layer": "below"}
    shapes = [shade | _across(limit.axis, in_view, 0 if limit.fails == "below" else 1)]
    if at == in_view and not spec.handle:
        shapes.append({"type": "line", "line": _LIMIT_LINE, "layer": "below"} | _across(limit.axis, at, at))
    return shapes


def _handle(spec: ChartSpec) -> list[Json]:
    """The one shape above the plot, and so the only one that the pointer can reach."""
    if not (handle := spec.handle):
        return []
    at = share_of(getattr(spec, handle.axis), handle.value) if handle.value else float(not handle.is_floor)
    if not 0 <= at <= 1:
        return []
    other, side = ("y", spec.y) if handle.axis == "x" else ("x", spec.x)
    along = _GRIP_AT[handle.axis]
    labels = (note for limit in spec.limits if limit.axis == "y" for note in limit_label(spec, limit))
    if handle.axis == "y" and any(note.align == "left" for note in labels):
        along = 1 - along  # the end that the line's label leaves free
    # Plotly drags a shape in both directions, and by its ends. So the line runs far past the plot, which clips it.
    ends = {
        f"{other}0": value_at(side, along - 3),
        f"{other}1": value_at(side, along + 3),
        f"{other}ref": other,
    }
    font = {"size": 13, "color": _INK}
    grip = {"text": _GRIPS[handle.axis], "font": font, "textangle": 0, "xanchor": "center", "yanchor": "middle"}
    line = _LIMIT_LINE if handle.value else _LIMIT_LINE | {"width": 1, "dash": "dot"}
    return [{"type": "line", "name": "handle", "line": line, "label": grip} | _across(handle.axis, at, at) | ends]


def _note(spec: ChartSpec, note: Note) -> Json:
    anchors = {"xanchor": note.align, "yanchor": "middle" if note.valign == "center" else note.valign}
    font = {"size": _NAME_SIZE, "color": note.colour} if note.colour else {}
    text = {"text": literal(note.text), "font": font | ({"weight": 600} if note.points_to else {})}
    return text | {"showarrow": False, "borderpad": 3} | anchors | _place(spec, note.at)
