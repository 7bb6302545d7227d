"""Plan: from a reading to a purchase, for one application and for all of them."""

from dash import ClientsideFunction, Dash, Input, html

from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.fleet import has_demand
from dashboard.web import controls
from dashboard.web.footnote import source_note
from dashboard.web.markup import Children
from dashboard.web.page import Page, Slots
from dashboard.web.pages.plan import applications, fleets, prices, winners
from dashboard.web.pages.plan.portfolio import portfolio
from dashboard.web.parts import attrs, help_tip
from dashboard.web.requirement import FILTER_REGIONS, REQUIREMENT_REGIONS, filter_bar, hidden_curves, requirement_bar
from dashboard.web.visit import Visit


def _layout(visit: Visit, slots: Slots) -> Children:
    options = [
        html.Div(html.H2("What it takes"), className="panel-head"),
        slots.region("fleets", className="fleets"),
        slots.region("hidden", className="hidden-curves"),
        html.P(plan_wording.ASSUMPTIONS, className="hint"),
    ]
    return [
        requirement_bar(visit, slots),
        _demand_bar(visit, slots),
        filter_bar(visit, slots),
        slots.region("headline", className="headline", **attrs(aria_live="polite", aria_atomic="true")),
        html.Div([html.Section(options), prices.panel(slots)], className="plan-columns"),
        winners.section(visit, slots),
        applications.section(slots),
        html.Section([html.H2("Sources"), slots.region("sources", className="footnote")], className="block"),
        slots.region("typed-faults", hidden=True),
    ]


def _demand_bar(visit: Visit, slots: Slots) -> Children:
    demand = [
        controls.text_field(visit, "users", "Demand", "users at once", placeholder="", className="wide"),
        controls.text_field(visit, "tokens_per_s", "or", "tokens/s in all", placeholder="", className="wide"),
        slots.region("no-demand", html.Span, className="caution"),
    ]
    ratio = controls.text_field(visit, "requests_per_user", "In flight per user", placeholder="1")
    return html.Section(
        [
            html.Div(demand, className="limit"),
            controls.text_field(visit, "headroom", "Headroom", "%", placeholder="0"),
            controls.text_field(visit, "spares", "Spare systems", placeholder="0"),
            html.Div([ratio, help_tip("concurrency")], className="limit"),
        ],
        className="requirement demand",
        **attrs(aria_label="Your demand"),
    )


def _typed_faults(visit: Visit) -> Children:
    """For `assets/plan-fields.js`, which puts each beside its field."""
    faults = prices.faults(visit) | applications.faults(visit)
    return [html.Span(cause, **attrs(data_of=field)) for field, cause in faults.items()]


def _sources(visit: Visit) -> Children:
    curves = [*fleets.listed_curves(visit), *(reading.curve for reading in visit.answer.featured)]
    return source_note(visit, list(dict.fromkeys(curves)))


def _add_callbacks(app: Dash) -> None:
    stores = (Input({"stored": name}, "data") for name in ("prices", "applications"))
    app.clientside_callback(ClientsideFunction("plan", "showStores"), *stores)
    winners.add_callbacks(app)


PAGE = Page(
    "/plan",
    "Plan",
    _layout,
    regions={
        **REQUIREMENT_REGIONS,
        **FILTER_REGIONS,
        **prices.REGIONS,
        **applications.REGIONS,
        "no-demand": lambda visit: None if has_demand(visit.query) else "Enter one of the two",
        "headline": fleets.headline,
        "fleets": fleets.options,
        "hidden": hidden_curves,
        "winners": winners.key,
        "portfolio": portfolio,
        "typed-faults": _typed_faults,
        "sources": _sources,
    },
    charts=winners.CHARTS,
    later={*winners.CHARTS, "winners", "portfolio", "other-prices", "sources"},
    add_callbacks=_add_callbacks,
)
