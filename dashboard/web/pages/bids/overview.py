"""What every stage has: the path through the stages, the headline, and the lots with their totals."""

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.plan.bids import award_wording, wording
from dashboard.analysis.plan.bids.stored import Bid
from dashboard.analysis.plan.bids.tender import Tender
from dashboard.readers.quotas import MAX_WORKBOOKS
from dashboard.results.text import counted
from dashboard.web.components.downloads import download_link
from dashboard.web.components.parts import attrs, table, warning
from dashboard.web.editing import file_drop
from dashboard.web.markup import Children, Html
from dashboard.web.page import Builder, Slots
from dashboard.web.pages.bids.parts import button, choice, section
from dashboard.web.pages.bids.place import lot_in_view, open_stages, stage_of
from dashboard.web.stores.purchase import PURCHASE_FILE, STAGES, STORE
from dashboard.web.visit import Visit

RESPONSES_ROUTE = "/export/bids/read"  # below /export/, so that it queues with the other heavy work
_MOST_UNRANKED = 3


def toolbar(slots: Slots) -> Component:
    tools = [
        slots.place("stages", className="stages", role="group", **attrs(aria_label="Stages")),
        html.Button("Add responses", className="button", **attrs(data_intake="files")),
        html.Button("Open", className="quiet", **attrs(data_intake="files", aria_label="Open a saved purchase")),
        slots.place("save", html.Span),
        button("Undo", "undo", className="quiet", aria_label="Undo the last change"),
    ]
    return file_drop(tools, STORE, "add-bids", RESPONSES_ROUTE, MAX_WORKBOOKS, "bid-tools")


def _stages(visit: Visit) -> Children:
    now, ready = stage_of(visit), open_stages(visit)
    return [
        button(stage.capitalize(), "go-to-stage", stage, "stage", aria_current="step" if stage == now else None)
        if stage in ready
        else html.Button(stage.capitalize(), className="stage", disabled=True)
        for stage in STAGES
    ]


def headline(visit: Visit) -> Children:
    review, tender = visit.review, visit.review.tender
    faults = [fault for fault in review.faults if fault.table in ("settings", "applications")]
    plan = html.A("Correct it on Plan", href=visit.link("/plan"))
    committed = award_wording.commitments(tender, review.query) if stage_of(visit) == "award" else []
    kept = [one.text for one in committed if not one.is_broken]
    return [
        html.H1((award_wording if tender.chosen else wording).headline(tender)),
        html.P(" ".join([wording.tally(tender.offers), *kept])) if tender.offers else None,
        [warning(one.text) for one in committed if one.is_broken],
        warning([f"Not used. {str(faults[0]).rstrip('.')}. ", plan]) if faults else None,
    ]


def _lots(visit: Visit) -> Children:
    tender, shown, stage = visit.review.tender, lot_in_view(visit), stage_of(visit)
    if stage == "request" or not tender.lots[1:]:
        return None
    rows = [
        [
            button(lot.title, "show-lot", lot.id, "lot", aria_pressed=str(lot is shown).lower()),
            wording.lot_headline(tender, lot),
        ]
        for lot in tender.lots
    ]
    lots = table("Lots", ["Lot", "Standing"], rows)
    return html.Div([lots, _totals(tender) if stage != "delivery" and tender.offers else None], className="lots")


def _totals(tender: Tender) -> Children:
    unranked = [total for total in tender.totals if not total.rank]
    folded = unranked if unranked[_MOST_UNRANKED:] else []
    shown = (total for total in tender.totals if total not in folded)
    rows = [[total.bidder, total.rank or "–", wording.total_line(total, tender.currency)] for total in shown]
    if folded:
        rows.append([counted(len(folded), "bidder"), "–", "No ranked bid for one or more lots"])
    rows.insert(0, ["Each lot from its leader", "", wording.total_line(tender.cheapest, tender.currency)])
    if tender.awarded.annual_cost:
        rows.insert(0, ["Your awards", "", wording.total_line(tender.awarded, tender.currency)])
    return table("Totals over all lots", ["All lots from", "Rank", "Total"], rows)


def _unplaced(visit: Visit) -> Children:
    tender = visit.review.tender
    if stage_of(visit) != "bids" or not tender.unplaced:
        return None
    lots = {lot.id: lot.title for lot in tender.lots}

    def placing(bid: Bid) -> Component:
        move = [choice("Lot", "lot", lots), button("Put it there", "move-bid", bid.id)] if lots else []
        remove = button("Remove", "remove-bid", bid.id, "quiet", aria_label=f"Remove the bid of {bid.bidder}")
        return html.Form([html.P(wording.why_unplaced(bid)), *move, remove])

    first = html.P(["A lot is an application. ", html.A("Enter yours on Plan", href=visit.link("/plan")), "."])
    title = f"{counted(len(tender.unplaced), 'bid')} without a lot"
    return Html(section(title, None if lots else first, list(map(placing, tender.unplaced))))


SLOTS: dict[str, Builder] = {
    "stages": _stages,
    "save": lambda visit: download_link(visit, f"purchase/{PURCHASE_FILE}", "Save", "quiet", data_then="saved"),
    "lots": _lots,
    "unplaced": _unplaced,
}
