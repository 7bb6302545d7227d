"""The four curve charts with their titles, keys and options, for any page that shows some curves."""

from collections.abc import Callable, Sequence
from functools import partial

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.reading import Reading
from dashboard.charts.curves import CHARTS, MAIN_CHART, chart_remarks, chart_title, curve_chart
from dashboard.charts.spec import ChartSpec
from dashboard.results.text import counted
from dashboard.web import controls
from dashboard.web.markup import Children
from dashboard.web.page import Slots
from dashboard.web.parts import curve_name, help_tip
from dashboard.web.visit import Visit

Chosen = Callable[[Visit], Sequence[Reading] | None]
_AGAINST_CONCURRENCY = [name for name in CHARTS if name != MAIN_CHART]
LATER_CHARTS = {*_AGAINST_CONCURRENCY, "legend", *(f"{name}-remarks" for name in _AGAINST_CONCURRENCY)}
_LISTED_BELOW = "Its figures are in the table of points below."


def main_panel(visit: Visit, slots: Slots) -> Component:
    options = [
        controls.switch(visit, "x_scale", "Log speed axis"),
        controls.switch(visit, "y_scale", "Log vertical axes"),
        controls.switch(visit, "ttft_scale", "Log first-token axis"),
        controls.switch(visit, "offline", "Offline ceiling"),
        controls.switch(visit, "estimate", "Estimate between points: interpolated (not official)"),
        controls.switch(visit, "fastest", "Each system's fastest measured speed"),
    ]
    head = [
        slots.region(f"{MAIN_CHART}-title", html.H2),
        html.Details([html.Summary("Chart options"), html.Div(options, className="panel")], className="menu to-left"),
    ]
    key = [
        html.Span("the reading", className="key-ring"),
        html.Span("within your limits", className="key-filled"),
        slots.region("failing", html.Span, className="key-hollow"),
        slots.region(f"{MAIN_CHART}-remarks", html.Span),
    ]
    chart = slots.chart(MAIN_CHART, f"Step chart of throughput against speed per user. {_LISTED_BELOW}", "main-chart")
    return html.Section(
        [html.Div(head, className="panel-head"), chart, html.P(key, className="key")], className="chart-panel"
    )


def concurrency_panels(visit: Visit, slots: Slots) -> Component:
    panels = [
        html.Div(
            [
                slots.region(f"{name}-title", html.H3),
                slots.chart(name, f"Chart of {name} against concurrency. {_LISTED_BELOW}", size=(432, 300)),
                slots.region(f"{name}-remarks", html.P, className="key"),
            ]
        )
        for name in _AGAINST_CONCURRENCY
    ]
    head = html.Div([html.H2("As the load grows"), help_tip("concurrency")], className="panel-head")
    return html.Section(
        [head, slots.region("legend", className="legend"), html.Div(panels, className="three-charts")],
        className="block",
    )


def curve_charts(chosen: Chosen) -> dict[str, Callable[[Visit], ChartSpec]]:
    """A page's `charts`, drawing the readings that `chosen` picks, or all where it gives None."""

    def chart(name: str, visit: Visit) -> ChartSpec:
        return curve_chart(visit.answer, name, chosen(visit))

    return {name: partial(chart, name) for name in CHARTS}


def chart_regions(chosen: Chosen) -> dict[str, Callable[[Visit], Children]]:
    """The regions that go with `curve_charts`."""

    def title(name: str, visit: Visit) -> str:
        return chart_title(visit.answer, name)

    def remarks(name: str, visit: Visit) -> str:
        return " ".join(chart_remarks(visit.answer, name, chosen(visit)))

    def legend(visit: Visit) -> Children:
        readings = chosen(visit)
        drawn = visit.answer.featured if readings is None else readings
        others = len(visit.answer.selection.shown) - len(drawn) if readings is None else 0
        entries = [html.Span(curve_name(visit, reading.curve)) for reading in drawn]
        return [*entries, others > 0 and html.Span(f"Grey: {counted(others, 'other curve')}")]

    return {
        **{f"{name}-title": partial(title, name) for name in CHARTS},
        **{f"{name}-remarks": partial(remarks, name) for name in CHARTS},
        "legend": legend,
        "failing": lambda visit: wording.failing(visit.query),
    }


CURVE_CHARTS = curve_charts(lambda visit: None)
CHART_REGIONS = chart_regions(lambda visit: None)
