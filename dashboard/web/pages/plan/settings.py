"""What applies to the whole purchase: budget, power cap, sharing, allowances, currency and filters."""

from collections.abc import Mapping

from dash import html
from flask import request

from dashboard.analysis.plan.application import ALLOWANCES, NEEDS
from dashboard.analysis.plan.hours import ALL_DAY
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.prices import spell_rates
from dashboard.analysis.query.selection import FILTERS
from dashboard.results.text import counted
from dashboard.web.components.footnote import copy_button
from dashboard.web.components.parts import hint
from dashboard.web.components.store_fields import Fields
from dashboard.web.editing import store_button
from dashboard.web.markup import Children
from dashboard.web.page import Builder
from dashboard.web.pages.plan.file_changes import NARROWING
from dashboard.web.pages.plan.tables import with_fields
from dashboard.web.stores.purchase import STORE
from dashboard.web.visit import Visit

# Label, what a blank stands for, and unit.
_BOUNDS = {"budget": ("Budget", "none", "a year"), "power_cap": ("Power cap", "none", "kW")}
_ASSUMPTIONS = {
    "headroom": ("Headroom", "0", "%"),
    "spares": ("Spare systems", "0", "a fleet"),
    "requests_per_user": ("In flight per user", "1", ""),
    "currency": ("Currency", "USD", ""),
    "utilization": ("Utilisation", "100", "%, for cost per token"),
}
_LONGEST_LINK = 3800  # servers commonly refuse a request line above 4 KB


def _boxes(fields: Fields, about: Mapping[str, tuple[str, str, str]]) -> Children:
    return [
        fields.field(("settings", name), label, fields.text(("settings", name), label, blank, figure=False), unit)
        for name, (label, blank, unit) in about.items()
    ]


def _bounds(fields: Fields) -> Children:
    return [_boxes(fields, _BOUNDS), fields.switch(("settings", "share"), "Let applications share fleets")]


def _narrowing(visit: Visit) -> Children:
    own, linked = _filters(visit.review.query), _filters(visit.query)
    parts: list[Children] = [f"Only results with {own}. " if own else "Every verified or provisional result counts. "]
    if own or any(fault.field in NARROWING for fault in visit.review.faults):
        parts.append(store_button("Drop the filters", STORE, "widen", "quiet"))
    if linked and linked != own:
        parts.append(store_button(f"Use Explore's filters: {linked}", STORE, "narrow", "quiet"))
    elif not own:
        parts.append("To narrow them, set filters on Explore and come back.")
    return [hint(parts), _link_with_prices(visit)]


def _filters(query: Query) -> str:
    given = {name: text for name, text in query.parameters().items() if name in NARROWING}
    parts = [
        f"{FILTERS[name].title.lower()} {text.replace(',', ' or ')}" for name, text in given.items() if name in FILTERS
    ]
    parts += [f"round {query.round}"] if query.round else []
    return "; ".join(parts + ([f"{counted(len(query.hide), 'curve')} hidden"] if query.hide else []))


def _link_with_prices(visit: Visit) -> Children:
    """The one way for a price to get into a link, which can describe one application that runs all day."""
    plan = visit.review.plan
    if len(plan.entries) != 1 or not (sizing := (entry := plan.entries[0]).sizing):
        return None
    priced = [curve.id for curve in sizing.selection.shown if curve.id in plan.rates.quotes]
    if not priced or entry.hours != ALL_DAY:
        return None
    stated = {name: getattr(entry.query, name) for name in (*NEEDS, *ALLOWANCES, *NARROWING, "workload", "power_cap")}
    search = Query().but(**stated, shared_prices=spell_rates(plan.rates, priced)).search()
    link = f"{request.host_url.rstrip('/')}{visit.site.prefix}{visit.path}?{search}"
    warning = html.Span("Whoever has that link sees them.", className="hint")
    return len(link) <= _LONGEST_LINK and html.P(
        [copy_button("Copy link with prices", link), warning], className="plan-buttons"
    )


SLOTS: dict[str, Builder] = {
    "settings": lambda visit: with_fields(visit, None, _bounds),
    "assumptions": lambda visit: with_fields(visit, None, lambda fields: _boxes(fields, _ASSUMPTIONS)),
    "narrowing": _narrowing,
}
