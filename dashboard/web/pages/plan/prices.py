"""Where a buyer types quotes."""

from collections.abc import Iterable
from functools import partial

from dash import html
from dash.development.base_component import Component
from flask import request

from dashboard.analysis.curves import Curve
from dashboard.analysis.plan.application import Entry
from dashboard.analysis.query.prices import spell_rates
from dashboard.analysis.query.rates import NO_RATES, Quote
from dashboard.analysis.ranking.costs import quote_text
from dashboard.results.metrics import exact
from dashboard.results.models import model_name
from dashboard.web.components.footnote import copy_button
from dashboard.web.components.paging import PER_PAGE
from dashboard.web.components.parts import action, hint, panel_head, swatch
from dashboard.web.components.store_fields import Fields
from dashboard.web.editing import outcome, store_button
from dashboard.web.markup import Children
from dashboard.web.page import Builder, Keyed, Slots
from dashboard.web.pages.plan.file_tools import file_tools
from dashboard.web.pages.plan.fleets import listed_curves
from dashboard.web.pages.plan.price_changes import EDITOR
from dashboard.web.stores.applications import stored_applications
from dashboard.web.stores.prices import typed_prices
from dashboard.web.visit import Visit

_UNITS = {"system-hour": "per system-hour", "accelerator-hour": "per accelerator-hour", "purchase": "to buy"}
_MOST_FIELDS = 60
_OPTIONS_PER_APPLICATION = 5
_LONGEST_LINK = 3800  # servers commonly refuse a request line above 4 KB


def panel(slots: Slots) -> Component:
    parts = [
        panel_head("Your prices"),
        slots.place("prices"),
        slots.place("price-tools"),
        outcome("prices"),
        slots.place("price-link"),
    ]
    return html.Section(parts, className="price-panel")


def _fields(visit: Visit) -> Fields:
    return Fields("prices", visit.stored.get("prices"), EDITOR.faults(visit.stored.get("prices")))


def _prices(visit: Visit) -> Children:
    if visit.query.shared_prices:
        return _from_the_link(visit)
    curves = list(visit.answer.selection.shown)
    if len(curves) > PER_PAGE:
        listed = listed_curves(visit) or [reading.curve for reading in visit.answer.page(0, PER_PAGE)]
        curves = [*listed, *_typed_for(visit, curves)]
    curves = _in_fixed_order(curves)
    return Keyed([curve.id for curve in curves], partial(_price_fields, visit, curves))


def _price_fields(visit: Visit, curves: list[Curve]) -> Children:
    fields = _fields(visit)
    terms = [
        html.Div(
            ["Currency", fields.text(("currency",), "Currency", "USD", figure=False), fields.fault(("currency",))]
        ),
        html.Div(
            ["Utilisation", fields.text(("utilization",), "Utilisation, %", "100"), "%", fields.fault(("utilization",))]
        ),
    ]
    return [
        hint("No price is built in. Yours are saved only in this browser, and stay out of links."),
        [_quote_row(fields, curve) for curve in curves],
        html.Div(terms, className="typed terms"),
        hint("Utilisation, the share of paid hours at full load, sets cost per token."),
    ]


def _typed_for(visit: Visit, curves: Iterable[Curve]) -> list[Curve]:
    typed = typed_prices(visit.stored.get("prices"))[0].quotes
    return [curve for curve in curves if curve.id in typed]


def _in_fixed_order(curves: Iterable[Curve]) -> list[Curve]:
    """A ranking would move the field that is being typed in."""
    return sorted(list(dict.fromkeys(curves))[:_MOST_FIELDS], key=lambda curve: curve.place)


def _quote_row(fields: Fields, curve: Curve) -> Component:
    price, per, years, electricity = (("quotes", curve.id, name) for name in Quote._fields[:4])
    subject = f"{curve.label} on {model_name(curve.head.model)}"
    purchase: list[Children] = [
        ["over", fields.text(years, f"Years of use of {subject}"), "years", fields.fault(years)],
        [
            "plus",
            fields.text(electricity, f"Electricity per kWh for {subject}", "none"),
            "per kWh",
            fields.fault(electricity),
        ],
    ]
    parts: list[Children] = [
        html.Span([swatch(curve), curve.label], className="quoted"),
        [fields.text(price, f"Price of {subject}", "no price"), fields.fault(price)],
        [fields.choice(per, f"Price unit of {subject}", _UNITS), fields.fault(per)],
        html.Div([html.Div(one) for one in purchase], className="purchase"),
    ]
    return html.Div(parts, className="typed quote")


def _from_the_link(visit: Visit) -> Children:
    rates = visit.rates
    quoted = [(curve, quote) for id, quote in rates.quotes.items() if (curve := visit.results.curve(id))]
    keep = store_button("Keep and edit them", "prices", "adopt")
    return [
        html.P("These prices came with the link. Reports made from this view carry them.", className="notice"),
        html.Ul([html.Li([swatch(c), f"{c.label}: {quote_text(quote, rates.currency)}"]) for c, quote in quoted]),
        hint(f"Utilisation: {exact(rates.utilization * 100)}%."),
        html.P([keep, action(visit, "Use my own prices", "own-prices", shared_prices=None)], className="plan-buttons"),
    ]


def _link(visit: Visit) -> Children:
    """The one way for a price to get into a link. It takes only those of the systems shown."""
    priced = [curve.id for curve in visit.answer.selection.shown if curve.id in visit.rates.quotes]
    if visit.query.shared_prices or not priced:
        return None
    link = request.host_url.rstrip("/") + visit.link(shared_prices=spell_rates(visit.rates, priced), budget=None)
    if len(link) > _LONGEST_LINK:
        return hint("These are too many prices for a link. To share them, save them as a file.")
    warning = html.Span("Whoever has that link sees them.", className="hint")
    return html.P([copy_button("Copy link with prices", link), warning], className="plan-buttons")


def _other_models(visit: Visit) -> Children:
    """Fields for the systems that could serve the applications, apart from those at the top of the page."""
    applications = stored_applications(visit.stored.get("applications")).usable
    others = [one for one in applications if one.parameters["model"] != visit.query.model]
    by_model: dict[str, list[Curve]] = {}
    for entry in (Entry.of(visit.results, one, visit.query, NO_RATES) for one in others):
        if entry.sizing and entry.best:
            curves = by_model.setdefault(
                entry.sizing.answer.model_name, _typed_for(visit, entry.sizing.selection.shown)
            )
            curves += [fleet.curve for fleet in entry.sizing.page(0, _OPTIONS_PER_APPLICATION)]
    if visit.query.shared_prices or not by_model:
        return None
    by_model = {model: _in_fixed_order(curves) for model, curves in sorted(by_model.items())}

    def build() -> Children:
        fields = _fields(visit)
        groups = [
            html.Div([html.H4(model), *(_quote_row(fields, one) for one in by_model[model])]) for model in by_model
        ]
        return [html.H3("Your prices for the other models"), html.Div(groups, className="other-prices")]

    return Keyed([curve.id for curves in by_model.values() for curve in curves], build)


SLOTS: dict[str, Builder] = {
    "prices": _prices,
    "price-tools": lambda visit: not visit.query.shared_prices and file_tools(visit, "prices"),
    "price-link": _link,
    "other-prices": _other_models,
}
