"""Plan: from a reading to a purchase, for one application and for all of them."""

from dash import Dash, html

from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.fleet import has_demand
from dashboard.web.components import controls
from dashboard.web.components.footnote import source_note
from dashboard.web.components.frame import headline_slot
from dashboard.web.components.parts import attrs, block, help_tip, hint, panel_head
from dashboard.web.components.requirement import filter_bar, requirement_bar
from dashboard.web.editing import add_editor
from dashboard.web.markup import Children
from dashboard.web.page import Page, Slots
from dashboard.web.pages.plan import application_changes, applications, fleets, price_changes, prices, winners
from dashboard.web.pages.plan.portfolio import portfolio
from dashboard.web.visit import Visit


def _layout(visit: Visit, slots: Slots) -> Children:
    options = [
        panel_head("What it takes"),
        slots.place("fleets", className="fleets"),
        slots.place("hidden", className="hidden-curves"),
        hint(plan_wording.ASSUMPTIONS),
    ]
    return [
        requirement_bar(visit, slots),
        _demand_bar(visit, slots),
        filter_bar(visit, slots),
        headline_slot(slots),
        html.Div([html.Section(options), prices.panel(slots)], className="plan-columns"),
        winners.section(visit, slots),
        applications.section(visit, slots),
        block("Sources", slots.place("sources", below=True, className="footnote")),
    ]


def _demand_bar(visit: Visit, slots: Slots) -> Children:
    demand = [
        controls.text_field(visit, "users", "Demand", "users at once", placeholder="", className="wide"),
        controls.text_field(visit, "tokens_per_s", "or", "tokens/s in all", placeholder="", className="wide"),
        slots.place("no-demand", html.Span, className="caution"),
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


def _sources(visit: Visit) -> Children:
    curves = [*fleets.listed_curves(visit), *(reading.curve for reading in visit.answer.featured)]
    return source_note(visit, list(dict.fromkeys(curves)))


def _add_callbacks(app: Dash) -> None:
    add_editor(app, price_changes.EDITOR)
    add_editor(app, application_changes.EDITOR)
    winners.add_callbacks(app)


PAGE = Page(
    "/plan",
    "Plan",
    _layout,
    order=3,
    slots={
        **prices.SLOTS,
        **applications.SLOTS,
        "no-demand": lambda visit: None if has_demand(visit.query) else "Enter one of the two",
        "headline": fleets.headline,
        "fleets": fleets.options,
        "winners": winners.key,
        "portfolio": portfolio,
        "sources": _sources,
    },
    impartial={*prices.SLOTS, *applications.SLOTS},
    charts=winners.CHARTS,
    clicks=winners.CLICKS,
    add_callbacks=_add_callbacks,
)
