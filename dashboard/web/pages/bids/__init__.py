"""Bids: from the request to the award and the delivery test, one stage at a time."""

from collections.abc import Callable

from dash import html

from dashboard.analysis.plan.bids.lots import Lot
from dashboard.web.components.frame import headline_slot
from dashboard.web.editing import outcome
from dashboard.web.markup import Children
from dashboard.web.page import Builder, Page, Slots
from dashboard.web.pages.bids import award, changes, checks, curves, delivery, overview, request, review
from dashboard.web.pages.bids.place import BIDS_PATH, lot_in_view, stage_of
from dashboard.web.stores.purchase import STORE, Stage
from dashboard.web.visit import Visit

__all__ = ["PAGE", "changes"]  # which registers its actions


def _layout(visit: Visit, slots: Slots) -> Children:
    content = [
        overview.toolbar(slots),
        outcome(STORE),
        headline_slot(slots),
        *map(slots.place, ("request", "unplaced", "lots", "checks", "review")),
        curves.figure(slots),
        *map(slots.place, ("onward", "sources", "award", "contract")),
        html.Div([outcome("curves"), slots.place("delivery")], className="delivery"),
    ]
    return html.Div(content, className="bids")


def _headline(visit: Visit) -> Children:
    stage, lot = stage_of(visit), lot_in_view(visit)
    if stage == "request":
        return request.headline(visit)
    return (stage == "delivery" and lot and delivery.headline(visit, lot)) or overview.headline(visit)


def _at(stage: Stage, build: Callable[[Visit, Lot], Children]) -> Builder:
    return lambda visit: build(visit, lot) if stage_of(visit) == stage and (lot := lot_in_view(visit)) else None


PAGE = Page(
    BIDS_PATH,
    "Bids",
    _layout,
    order=4,
    slots={
        "headline": _headline,
        **overview.SLOTS,
        "request": request.steps,
        "checks": _at("bids", checks.section),
        "review": _at("bids", review.panel),
        "curves": _at("bids", curves.title),
        "onward": _at("bids", checks.onward),
        "sources": _at("bids", curves.sources),
        "award": _at("award", award.section),
        "contract": _at("delivery", delivery.terms),
        "delivery": _at("delivery", delivery.test),
    },
    impartial={"stages", "request"},
    charts={curves.NAME: curves.chart},
)
