"""The purchase's charts. Each lies over a slot that gives it a title and a height, or no room if there is no price."""

from collections.abc import Callable
from functools import partial

from dash import html
from dash.development.base_component import Component

from dashboard.charts.purchase import api_chart, cost_bars, cost_chart
from dashboard.charts.spec import Axis, ChartSpec
from dashboard.web.components.parts import hint
from dashboard.web.markup import Children
from dashboard.web.page import Builder, Slots
from dashboard.web.visit import Visit

_BAR_PX, _AXIS_PX, _API_PX = 44, 70, 320
_NO_AXIS = Axis("", 0, 1, False, ())


def figure(slots: Slots, name: str, description: str) -> Component:
    chart = slots.chart(name, description, size=(650, _API_PX), below=True)
    return html.Div([slots.place(f"{name}-frame", below=True), chart], className="plan-figure")


def _costs(visit: Visit) -> ChartSpec | None:
    return cost_chart(visit.review.plan) if len(cost_bars(visit.review.plan)) > 1 else None


def _against_api(visit: Visit) -> ChartSpec | None:
    """For the application in view, or else the first that has an API's cost."""
    plan = visit.review.plan
    entries = sorted(plan.comparisons, key=lambda entry: entry.application.id != visit.desk.shown)
    return next(filter(None, (api_chart(plan.comparisons[entry], plan.rates.currency) for entry in entries)), None)


_SPECS = {"cost": _costs, "api": _against_api}


def _frame(name: str, visit: Visit) -> Children:
    if not (spec := _SPECS[name](visit)):
        return None
    height = _API_PX if name == "api" else _AXIS_PX + _BAR_PX * len(spec.areas)
    return [html.Div([html.H3(spec.title), hint(" ".join(spec.remarks))]), html.Div(style={"height": f"{height}px"})]


def _chart(name: str, visit: Visit) -> ChartSpec:
    return _SPECS[name](visit) or ChartSpec(name, "", _NO_AXIS, _NO_AXIS)


SLOTS: dict[str, Builder] = {f"{name}-frame": partial(_frame, name) for name in _SPECS}
CHARTS: dict[str, Callable[[Visit], ChartSpec]] = {name: partial(_chart, name) for name in _SPECS}
