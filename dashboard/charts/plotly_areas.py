"""A chart's areas for Plotly: one trace per colour, as a trace per rectangle would take seconds to draw."""

from collections.abc import Callable, Sequence
from typing import Any

from dashboard.charts.axes import share_of
from dashboard.charts.spec import Area, ChartSpec
from dashboard.charts.style import GREY


def area_traces(spec: ChartSpec, hover_text: Callable[[Sequence[str]], str]) -> list[dict[str, Any]]:
    colours = {one.key: one.style.colour for one in spec.series}
    by_colour: dict[str, list[Area]] = {}
    for area in spec.areas:
        by_colour.setdefault(colours.get(area.series, GREY), []).append(area)
    return [
        {
            "type": "scatter",
            "mode": "none",
            "x": [x for a in areas for x in (a.left, a.right, a.right, a.left, a.left, None)],
            "y": [y for a in areas for y in (a.bottom, a.bottom, a.top, a.top, a.bottom, None)],
            "line": {"simplify": False},
            "fill": "toself",
            "fillcolor": colour,
            "opacity": 0.5,
        }
        | _hover(spec, areas, hover_text)
        for colour, areas in by_colour.items()
    ]


def _hover(spec: ChartSpec, areas: list[Area], hover_text: Callable[[Sequence[str]], str]) -> dict[str, Any]:
    """Plotly has one hover text per filled trace. Where there are more, `assets/plan-map.js` shows them."""
    if len(spec.areas) == 1:
        return {"hoveron": "fills", "hoverinfo": "text", "text": hover_text(areas[0].hover)}
    tips = [{"box": _shares(spec, area), "lines": list(area.hover)} for area in areas if area.hover]
    return {"hoverinfo": "skip", "customdata": tips}


def _shares(spec: ChartSpec, area: Area) -> list[float]:
    edges = ((spec.x, area.left), (spec.x, area.right), (spec.y, area.bottom), (spec.y, area.top))
    return [round(share_of(axis, value), 5) for axis, value in edges]
