"""The four curve charts with their titles, keys and options, for any page that shows some curves."""

from collections.abc import Callable
from functools import partial

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.query.wording import failing
from dashboard.charts.curves import CHARTS, MAIN_CHART, chart_remarks, chart_title, curve_chart
from dashboard.charts.spec import ChartSpec
from dashboard.results.text import counted
from dashboard.web.components import controls
from dashboard.web.components.parts import curve_name, panel_head
from dashboard.web.markup import Children
from dashboard.web.page import Builder, Slots
from dashboard.web.visit import Visit

_LISTED_BELOW = "Its figures are in the table of points below."
_OPTIONS = {
    "x_scale": "Log speed axis",
    "y_scale": "Log vertical axes",
    "ttft_scale": "Log first-token axis",
    "offline": "Offline ceiling",
    "estimate": "Estimate between points: interpolated (not official)",
    "fastest": "Each system's fastest measured speed",
}


def main_panel(slots: Slots, *, below: bool = False) -> Component:
    head = [slots.place(f"{MAIN_CHART}-title", html.H2), slots.menu("chart-options", "Chart options", "to-left")]
    key = [
        html.Span("the reading", className="key-ring"),
        html.Span("within your limits", className="key-filled"),
        slots.place("failing", html.Span, className="key-hollow"),
        slots.place(f"{MAIN_CHART}-remarks", html.Span),
    ]
    description = f"Step chart of throughput against speed per user. {_LISTED_BELOW}"
    chart = slots.chart(MAIN_CHART, description, "main-chart", below=below)
    return html.Section(
        [html.Div(head, className="panel-head"), chart, html.P(key, className="key")], className="chart-panel"
    )


def concurrency_panels(slots: Slots) -> Component:
    panels = [
        html.Div(
            [
                slots.place(f"{name}-title", html.H3, below=True),
                slots.chart(name, f"Chart of {name} against concurrency. {_LISTED_BELOW}", size=(432, 300), below=True),
                slots.place(f"{name}-remarks", html.P, below=True, className="key"),
            ]
        )
        for name in CHARTS
        if name != MAIN_CHART
    ]
    head = panel_head("As the load grows", "concurrency")
    legend = slots.place("legend", below=True, className="legend")
    return html.Section([head, legend, html.Div(panels, className="three-charts")], className="block")


def _legend(visit: Visit) -> Children:
    drawn = visit.answer.featured
    others = len(visit.answer.selection.shown) - len(drawn)
    entries = [html.Span(curve_name(visit, reading.curve)) for reading in drawn]
    return [entries, others > 0 and html.Span(f"Grey: {counted(others, 'other curve')}")]


def _chart(name: str, visit: Visit) -> ChartSpec:
    return curve_chart(visit.answer, name)


def _title(name: str, visit: Visit) -> str:
    return chart_title(visit.answer, name)


def _remarks(name: str, visit: Visit) -> str:
    return " ".join(chart_remarks(visit.answer, name))


CURVE_CHARTS: dict[str, Callable[[Visit], ChartSpec]] = {name: partial(_chart, name) for name in CHARTS}
TITLES: dict[str, Builder] = {f"{name}-title": partial(_title, name) for name in CHARTS}
SLOTS: dict[str, Builder] = {
    **TITLES,
    **{f"{name}-remarks": partial(_remarks, name) for name in CHARTS},
    "legend": _legend,
    "failing": lambda visit: failing(visit.query),
}
MENUS: dict[str, Builder] = {
    "chart-options": lambda visit: [controls.switch(visit, name, label) for name, label in _OPTIONS.items()]
}
