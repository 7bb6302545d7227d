"""The winner map, its key, and the click that goes to those limits."""

from collections.abc import Callable
from dataclasses import replace

from dash import ClientsideFunction, Dash, Input, Output, State, dcc, html
from dash.development.base_component import Component

from dashboard.analysis.ranking import wording
from dashboard.charts.spec import ChartSpec
from dashboard.charts.winners import WINNER_MAP, Territory, WinnerMap, lead_text, winner_chart
from dashboard.results.criteria import BY_PRICE, limit_parameters
from dashboard.results.text import counted
from dashboard.web.components import controls
from dashboard.web.components.parts import action, curve_name, hint, table, warning
from dashboard.web.markup import Children
from dashboard.web.page import Builder, Slots
from dashboard.web.pages.plan.file_changes import NARROWING
from dashboard.web.pages.plan.fleets import shown_entry
from dashboard.web.visit import Visit

_MOST_LISTED = 12


def _about(visit: Visit) -> Visit:
    """Explore, at the limits of the application in view."""
    entry = shown_entry(visit)
    if not (entry and entry.sizing):
        return replace(visit, path="/")
    stated = {name: getattr(entry.query, name) for name in ("model", *limit_parameters(), *NARROWING)}
    return replace(visit, path="/", query=visit.but(**stated, page=1).query)


def _clicked(visit: Visit, floor: float, limit: float) -> str:
    about = _about(visit)
    return about.link(**WinnerMap(about.answer).limits_near(floor, limit))


CHARTS: dict[str, Callable[[Visit], ChartSpec]] = {WINNER_MAP: lambda visit: winner_chart(_about(visit).answer)}
CLICKS: dict[str, Callable[[Visit, float, float], str]] = {WINNER_MAP: _clicked}


def fold(visit: Visit, slots: Slots) -> Component:
    description = "Map of the first-ranked system by speed floor and first-token limit. A table beside it lists them."
    how = (
        "Each colour is the system that Explore ranks first there. That compares single systems, so the best fleet "
        "for your demand may be another. Click to open Explore at those limits."
    )
    chart = slots.chart(WINNER_MAP, description, "winner-map", size=(886, 440), below=True)
    tip = dcc.Tooltip(
        id="map-tip",
        className="map-tip",
        show=False,
        direction="top",
        background_color="#1f2530",
        border_color="#1f2530",
    )
    beside = slots.place("winners", below=True, className="winner-key")
    parts = [
        html.Summary("Who wins if its limits move"),
        controls.select(visit, "rank_by", "Rank per"),
        html.Div([html.Div([hint(how), chart, tip], className="with-tip"), beside], className="plan-columns"),
    ]
    return html.Details(parts, className="fold winners")


def _key(on_plan: Visit) -> Children:
    visit = _about(on_plan)
    answer, winners = visit.answer, WinnerMap(visit.answer)
    territories, firmness = winners.territories(), winners.firmness()
    rows = [_row(visit, winners, territory) for territory in territories[:_MOST_LISTED]]
    rest = len(territories) - len(rows)
    shades = [
        hint([html.Span(className="shade", style={"background": one.style.colour}), one.label])
        for one in winners.shades()
    ]
    priced = any(curve.id in visit.rates.by_curve for curve in answer.selection.shown)
    by_price = action(on_plan, "Rank per price", "by price", rank_by=BY_PRICE.name)
    unpriced = html.P(["This ignores your prices. ", by_price]) if priced and not answer.ranking.uses_prices else None
    if len(territories) == 1 and not shades:
        everywhere = f" ranks first by {answer.metric.unit} at every limit that any ranked system meets."
        return [html.P([*curve_name(visit, territories[0].curve), everywhere], className="one-winner"), unpriced]
    return [
        unpriced,
        html.P([html.Strong("At your limits: "), wording.headline(answer), " ", firmness]),
        *map(warning, wording.cautions(answer)),
        table("Where each system ranks first", ("Ranks first", "For example at"), rows) if rows else None,
        hint(f"And {counted(rest, 'other system')}, in smaller regions.") if rest else None,
        shades,
        hint(" ".join(winners.remarks())),
    ]


def _row(visit: Visit, winners: WinnerMap, territory: Territory) -> list[Children]:
    limits = winners.limits_in(territory.widest)
    text = f"{limits['min_interactivity']:,.12g} tokens/s, {limits['max_ttft']:,.12g} ms"
    link = action(visit, text, f"wins {territory.curve.id}", page=1, **limits)
    return [curve_name(visit, territory.curve), [link, hint(lead_text(territory.widest, visit.answer.metric))]]


SLOTS: dict[str, Builder] = {"winners": _key}


def add_callbacks(app: Dash) -> None:
    graph = {"chart": WINNER_MAP, "screen": "below"}
    app.clientside_callback(
        ClientsideFunction("endpoints", "mapTip"),
        [Output("map-tip", name) for name in ("show", "children", "bbox")],
        Input(graph, "hoverData"),
        State(graph, "figure"),
        prevent_initial_call=True,
    )
