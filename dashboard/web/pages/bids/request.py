"""The first stage: what to do before there are bids."""

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.plan.bids import wording
from dashboard.analysis.plan.bids.terms import USUAL_YEARS
from dashboard.results.text import counted
from dashboard.web.components.parts import attrs, hint
from dashboard.web.components.purchase_fields import fields_of
from dashboard.web.components.store_fields import Fields
from dashboard.web.demo import demo_button
from dashboard.web.markup import Children
from dashboard.web.page import Keyed
from dashboard.web.pages.bids.parts import files_of
from dashboard.web.pages.bids.place import stage_of
from dashboard.web.stores.linked import details_of
from dashboard.web.visit import Visit

_CHECKED = "Each bid is checked against your request and the published results, and ranked by its yearly cost."
# Each setting's label, and what its empty field shows.
_TERMS = {
    "prepared_by": ("Your organisation", ""),
    "purchase_by": ("Purchase by", "YYYY-MM-DD"),
    "purchase_years": ("Years to spread a purchase over", f"{USUAL_YEARS:g}"),
    "reply_by": ("Answers to your letters by", "YYYY-MM-DD"),
}


def headline(visit: Visit) -> Children:
    lots = visit.review.lots
    title = f"Your request has {counted(len(lots), 'lot')}" if lots else "Ask for bids, and check what comes back"
    return [html.H1(title), html.P(_CHECKED), demo_button(visit)]


def steps(visit: Visit) -> Children:
    if stage_of(visit) != "request":
        return None
    shown = [(lot.title, wording.needs(lot)) for lot in visit.review.lots], details_of(visit.query)
    return _steps(visit, None) if visit.is_locked else Keyed(shown, lambda: _steps(visit, fields_of(visit)))


def _steps(visit: Visit, fields: Fields | None) -> Children:
    lots = [html.Li([html.Strong(f"{lot.title}. "), f"{wording.needs(lot)}."]) for lot in visit.review.lots]
    plan = html.A(
        "Change them on Plan" if lots else "Enter your applications on Plan",
        href=visit.link("/plan"),
        className="button" if lots else "button primary",
    )
    choose = html.Button("Choose responses", className="button", **attrs(data_intake="files"))
    return html.Ol(
        [
            _step("Say what you need", html.Ul(lots) if lots else "Each application becomes a lot.", plan),
            _step("Set your terms", _terms(fields), None),
            _step(
                "Send the request and its response form",
                "They hold your lots and how bids are judged, and no price, budget or vendor.",
                files_of(visit, "request") if lots else hint("They appear here once you have a lot."),
            ),
            _step(
                "Drop the responses on this page",
                "Several at once, if you like. They stay in this browser: the server keeps nothing.",
                choose,
            ),
        ],
        className="first-steps",
    )


def _terms(fields: Fields | None) -> Children:
    boxes = [
        fields.field(("settings", name), label, fields.text(("settings", name), label, empty, figure=False))
        for name, (label, empty) in _TERMS.items()
        if fields
    ]
    late = "A bid that is due after “Purchase by” fails. Without that date, none counts as late."
    return [late, html.Div(boxes, className="request-terms", role="group", **attrs(aria_label="Your terms"))]


def _step(title: str, about: Children, tools: Children) -> Component:
    return html.Li([html.H2(title), html.Div(about), tools and html.Div(tools, className="buttons")])
