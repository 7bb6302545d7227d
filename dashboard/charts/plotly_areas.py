"""A chart's areas for Plotly: one trace per colour, as a trace per rectangle would take seconds to draw."""

from typing import Any

from dashboard.charts.spec import Area, ChartSpec
from dashboard.charts.style import GREY


def area_traces(spec: ChartSpec) -> list[dict[str, Any]]:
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
            "hoverinfo": "skip",
        }
        for colour, areas in by_colour.items()
    ]


def area_layout(spec: ChartSpec) -> dict[str, Any]:
    """Plotly has one hover text per filled trace. So it reports the pointer, and `assets/map.js` finds the area."""
    tips = [{"box": area[:4], "lines": list(area.hover)} for area in spec.areas if area.hover]
    return {"hoveranywhere": True, "clickanywhere": True, "meta": {"areas": tips}} if spec.areas else {}
