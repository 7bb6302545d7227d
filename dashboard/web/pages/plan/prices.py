"""Where a buyer types quotes."""

from collections.abc import Callable, Iterable

import orjson
from dash import html
from dash.development.base_component import Component
from flask import request

from dashboard.analysis.curves import Curve
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.query.prices import spell_rates
from dashboard.analysis.query.rates import NO_RATES
from dashboard.analysis.ranking.costs import quote_text
from dashboard.results.metrics import exact
from dashboard.results.models import model_name
from dashboard.web.copying import copy_button
from dashboard.web.markup import Children
from dashboard.web.page import Slots
from dashboard.web.pages.plan.fields import button, choice_box, field_path, file_tools, text_box
from dashboard.web.pages.plan.fleets import listed_curves
from dashboard.web.paging import PER_PAGE
from dashboard.web.parts import action, swatch
from dashboard.web.stored_applications import stored_applications
from dashboard.web.stored_prices import TERMS, to_store, typed_prices
from dashboard.web.visit import Visit

_UNITS = {"system-hour": "per system-hour", "accelerator-hour": "per accelerator-hour", "purchase": "to buy"}
_MOST_FIELDS = 60
_OPTIONS_PER_APPLICATION = 5
_LONGEST_LINK = 3800  # servers commonly refuse a request line above 4 KB


def panel(slots: Slots) -> Component:
    parts = [
        html.Div(html.H2("Your prices"), className="panel-head"),
        slots.region("prices"),
        slots.region("price-tools"),
        slots.region("price-link"),
    ]
    return html.Section(parts, className="price-panel")


def faults(visit: Visit) -> dict[str, str]:
    _, by_curve = typed_prices(visit.stored.get("prices"))[0].read()
    return {
        field_path("prices", *(() if curve_id == TERMS else ("quotes", curve_id)), name): cause
        for curve_id, causes in by_curve.items()
        for name, cause in causes.items()
    }


def _prices(visit: Visit) -> Children:
    if visit.query.shared_prices:
        return _from_the_link(visit)
    shown = visit.answer.selection.shown
    listed = listed_curves(visit) or [reading.curve for reading in visit.answer.page(0, PER_PAGE)]
    terms = [
        html.Label(["Currency", text_box(field_path("prices", "currency"), "Currency", "USD", figure=False)]),
        html.Label(["Utilisation", text_box(field_path("prices", "utilization"), "Utilisation, %", "100"), "%"]),
    ]
    return [
        html.P("No price is built in. Yours are saved only in this browser, and stay out of links.", className="hint"),
        _quote_rows(shown if len(shown) <= PER_PAGE else [*listed, *_typed_for(visit, shown)]),
        html.Div(terms, className="typed terms"),
        html.P("Utilisation, the share of paid hours at full load, sets cost per token.", className="hint"),
    ]


def _typed_for(visit: Visit, curves: Iterable[Curve]) -> list[Curve]:
    typed = typed_prices(visit.stored.get("prices"))[0].quotes
    return [curve for curve in curves if curve.id in typed]


def _quote_rows(curves: Iterable[Curve]) -> Component:
    """In catalogue order: a ranking would move the field that is being typed in."""
    kept = list(dict.fromkeys(curves))[:_MOST_FIELDS]
    return html.Div([_quote_row(curve) for curve in sorted(kept, key=lambda curve: curve.place)], className="quotes")


def _quote_row(curve: Curve) -> Component:
    def path(name: str) -> str:
        return field_path("prices", "quotes", curve.id, name)

    subject = f"{curve.label} on {model_name(curve.head.model)}"
    purchase = [
        html.Label(["over", text_box(path("years"), f"Years of use of {subject}"), "years"]),
        html.Label(["plus", text_box(path("electricity"), f"Electricity per kWh for {subject}", "none"), "per kWh"]),
    ]
    parts: list[Children] = [
        html.Span([swatch(curve), curve.label], className="quoted"),
        text_box(path("price"), f"Price of {subject}", "no price"),
        choice_box(path("per"), f"Price unit of {subject}", _UNITS),
        html.Div(purchase, className="purchase"),
    ]
    return html.Div(parts, className="typed quote")


def _from_the_link(visit: Visit) -> Children:
    rates = visit.rates
    quoted = [(curve, quote) for id, quote in rates.quotes.items() if (curve := visit.results.curve(id))]
    without = visit.link(shared_prices=None)
    keep = button("Keep and edit them", "adopt", data_prices=orjson.dumps(to_store(rates)).decode(), data_then=without)
    return [
        html.P(
            "These prices came with the link. Links and reports made from this view carry them.", className="notice"
        ),
        html.Ul([html.Li([swatch(c), f"{c.label}: {quote_text(quote, rates.currency)}"]) for c, quote in quoted]),
        html.P(f"Utilisation: {exact(rates.utilization * 100)}%.", className="hint"),
        html.P([keep, action(visit, "Use my own prices", "own-prices", shared_prices=None)], className="plan-buttons"),
    ]


def _link(visit: Visit) -> Children:
    """The one way for a price to get into a link. It takes only those of the systems shown."""
    priced = [curve.id for curve in visit.answer.selection.shown if curve.id in visit.rates.quotes]
    if visit.query.shared_prices or not priced:
        return None
    link = request.host_url.rstrip("/") + visit.link(shared_prices=spell_rates(visit.rates, priced))
    if len(link) > _LONGEST_LINK:
        return html.P("These are too many prices for a link. To share them, save them as a file.", className="hint")
    warning = html.Span("Whoever has that link sees them.", className="hint")
    return html.P([copy_button("Copy link with prices", link), warning], className="plan-buttons")


def _other_models(visit: Visit) -> Children:
    """Fields for the systems that could serve the applications, apart from those at the top of the page."""
    applications = stored_applications(visit.stored.get("applications")).usable
    others = [one for one in applications if one.parameters["model"] != visit.query.model]
    by_model: dict[str, list[Curve]] = {}
    for entry in Portfolio(visit.results, others, visit.query, NO_RATES).entries:
        if entry.sizing and entry.best:
            curves = by_model.setdefault(
                entry.sizing.answer.model_name, _typed_for(visit, entry.sizing.selection.shown)
            )
            curves += [fleet.curve for fleet in entry.sizing.page(0, _OPTIONS_PER_APPLICATION)]
    if visit.query.shared_prices or not by_model:
        return None
    groups = [html.Div([html.H4(model), _quote_rows(curves)]) for model, curves in sorted(by_model.items())]
    return [html.H3("Your prices for the other models"), html.Div(groups, className="other-prices")]


REGIONS: dict[str, Callable[[Visit], Children]] = {
    "prices": _prices,
    "price-tools": lambda visit: None if visit.query.shared_prices else file_tools("prices"),
    "price-link": _link,
    "other-prices": _other_models,
}
