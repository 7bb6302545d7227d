"""Plan: one purchase, from its applications and quotes to what it costs a year."""

from dataclasses import replace

from dash import Dash, html

from dashboard.analysis.plan import wording as plan_wording
from dashboard.web.components.frame import headline_slot
from dashboard.web.components.parts import block, hint
from dashboard.web.editing import add_editor, outcome
from dashboard.web.markup import Children
from dashboard.web.page import Page, Slots
from dashboard.web.pages.plan import (
    answer,
    api,
    figures,
    fleets,
    pasting,
    row_changes,
    settings,
    tables,
    toolbar,
    winners,
)
from dashboard.web.purchase_editor import EDITOR
from dashboard.web.stores.linked import PLAN_PATH, WITHOUT_A_PLAN
from dashboard.web.stores.purchase import STORE
from dashboard.web.visit import Visit

__all__ = ["PAGE", "pasting", "row_changes"]  # which register their actions


def _layout(visit: Visit, slots: Slots) -> Children:
    applications = [
        html.Div([html.H2("Applications"), hint("Type, or paste cells from a spreadsheet.")], className="sheet-head"),
        slots.place("applications", className="sheet"),
    ]
    quotes = [
        html.Div([html.H2("Quotes"), hint("Kept in this browser, and out of links.")], className="sheet-head"),
        slots.place("quotes", className="sheet"),
        slots.place("settings", className="settings"),
        slots.place("sharing", className="sharing"),
        _fold("Headroom, currency and filters", slots.place("assumptions"), slots.place("narrowing")),
    ]
    to_get = [
        html.Div(html.H2("What to get"), className="sheet-head"),
        slots.place("orders", className="orders"),
        slots.place("verdicts", className="verdicts"),
        figures.figure(slots, "cost", "Bars of each application's cost a year. The workbook has the figures."),
    ]
    options = [slots.place("shown-application"), slots.place("fleets", below=True, className="fleets")]
    return [
        toolbar.toolbar(visit, slots),
        outcome(STORE),
        slots.place("standing"),
        headline_slot(slots),
        html.Div(
            [
                html.Section(applications, className="ruled edited across"),
                html.Section(quotes, className="ruled edited"),
                html.Section(to_get, className="ruled to-get"),
            ],
            className="plan-columns purchase",
        ),
        api.section(slots),
        block(
            "Behind the plan",
            _fold("What the measurements leave open", slots.place("risks", below=True, className="risks")),
            _fold("Each application's other options", options, winners.fold(visit, slots)),
            _fold(
                "Method and sources",
                hint(plan_wording.ASSUMPTIONS),
                slots.place("sources", below=True, className="footnote"),
            ),
        ),
    ]


def _fold(title: str, *content: Children) -> Children:
    return html.Details([html.Summary(title), *content], className="fold")


def _settle(visit: Visit) -> Visit:
    """What the purchase has taken in leaves the link."""
    taken = visit.linked and visit.linked.is_taken
    return replace(visit, query=visit.query.but(**WITHOUT_A_PLAN)) if taken else visit


def _add_callbacks(app: Dash) -> None:
    add_editor(app, EDITOR)
    winners.add_callbacks(app)


_EDITED = {**tables.SLOTS, **settings.SLOTS, **toolbar.SLOTS, "shown-application": fleets.chooser}
PAGE = Page(
    PLAN_PATH,
    "Plan",
    _layout,
    order=3,
    slots={**_EDITED, **answer.SLOTS, **api.SLOTS, **figures.SLOTS, **winners.SLOTS, "fleets": fleets.options},
    impartial={*_EDITED},
    charts={**figures.CHARTS, **winners.CHARTS},
    clicks=winners.CLICKS,
    settle=_settle,
    add_callbacks=_add_callbacks,
)
