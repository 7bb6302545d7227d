"""The four curve charts with their titles, keys and options, for any page that shows some curves."""

from collections.abc import Callable
from functools import partial

from dash import html
from dash.development.base_component import Component

from dashboard.charts.curves import chart_remarks, chart_title, curve_chart, is_blank
from dashboard.charts.dimensions import CHARTS, MAIN_CHART
from dashboard.charts.overlay import faded_means
from dashboard.charts.spec import ChartSpec
from dashboard.results.text import counted
from dashboard.web.components import controls
from dashboard.web.components.parts import action, curve_name, panel_head
from dashboard.web.markup import Children
from dashboard.web.page import Builder, Slots
from dashboard.web.visit import Visit, on_a_phone

_SMALL_CHARTS = [name for name in CHARTS if name != MAIN_CHART]
_LISTED_BELOW = "Its figures are in the table of points below."
_OPTIONS = {
    "x_scale": "Log speed axis",
    "y_scale": "Log vertical axes",
    "ttft_scale": "Log time axes",
    "offline": "Offline ceiling",
    "estimate": "Estimate between points: interpolated (not official)",
    "fastest": "Each system's fastest measured speed",
}


def main_panel(slots: Slots, *, below: bool = False) -> Component:
    x_axis = controls.select(slots.visit, "x_axis", html.Span("Horizontal axis", className="visually-hidden"))
    head = [slots.place("ranked", html.H2), x_axis, slots.menu("chart-options", "Options", "to-left")]
    description = f"Step chart of throughput against speed per user or waiting time. {_LISTED_BELOW}"
    chart = slots.chart(MAIN_CHART, description, "main-chart", below=below)
    return html.Section([html.Div(head, className="panel-head"), chart, chart_key(slots)], className="chart-panel")


def chart_key(slots: Slots) -> Component:
    return slots.place("key", html.P, className="key")


def concurrency_panels(slots: Slots) -> Component:
    panels = [
        html.Div(
            [
                slots.place(f"{name}-title", html.H3, below=True),
                slots.chart(name, f"Chart of {name} against concurrency. {_LISTED_BELOW}", size=(432, 300), below=True),
                slots.place(f"{name}-remarks", html.P, below=True, className="key"),
            ]
        )
        for name in _SMALL_CHARTS
    ]
    head = panel_head("As the load grows", "concurrency")
    legend = slots.place("legend", below=True, className="legend")
    return html.Section([head, legend, html.Div(panels, className="three-charts")], className="block")


def _legend(visit: Visit) -> Children:
    drawn = visit.answer.featured
    others = len(visit.answer.selection.shown) - len(drawn)
    entries = [html.Span(curve_name(visit, reading.curve)) for reading in drawn]
    hollow = visit.query.has_limits and html.Span("Hollow: misses a limit", className="hint")
    return [entries, others > 0 and html.Span(f"Grey: {counted(others, 'other curve')}"), hollow]


def _key(visit: Visit) -> Children:
    faded, zoomed = faded_means(visit.answer), visit.query.zoom
    can_zoom = not on_a_phone() and not is_blank(visit.answer, MAIN_CHART)
    how = can_zoom and html.Span("Drag to zoom", className="with-a-mouse")
    return [
        html.Span("best within limits" if visit.query.has_limits else "best point", className="key-ring"),
        faded and html.Span(faded, className="key-faded"),
        html.Span(_remarks(MAIN_CHART, visit)),
        action(visit, "Reset zoom", "zoom", zoom=None) if zoomed else how,
    ]


def _chart(name: str, visit: Visit) -> ChartSpec:
    spec = curve_chart(visit.answer, name)
    # There a drag across the chart must scroll the page. "Zoom to" under its options does the job.
    return spec._replace(zoomable=False) if on_a_phone() else spec


def _title(name: str, visit: Visit) -> str:
    return chart_title(visit.answer, name)


def _remarks(name: str, visit: Visit) -> str:
    return " ".join(chart_remarks(visit.answer, name))


CURVE_CHARTS: dict[str, Callable[[Visit], ChartSpec]] = {name: partial(_chart, name) for name in CHARTS}
TITLES: dict[str, Builder] = {
    "ranked": lambda visit: f"{visit.answer.metric.name} vs",
    **{f"{name}-title": partial(_title, name) for name in _SMALL_CHARTS},
}
SLOTS: dict[str, Builder] = {
    **TITLES,
    **{f"{name}-remarks": partial(_remarks, name) for name in _SMALL_CHARTS},
    "legend": _legend,
    "key": _key,
}
MENUS: dict[str, Builder] = {
    "chart-options": lambda visit: [
        controls.select(visit, "zoom", "Zoom to"),
        [controls.switch(visit, name, label) for name, label in _OPTIONS.items()],
    ]
}
