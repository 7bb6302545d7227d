"""The decision on a lot, with its reason, and the memo."""

from dash import html

from dashboard.analysis.plan.bids import award_wording, wording
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.analysis.plan.bids.tender import Award, Tender
from dashboard.web.components.parts import hint, table, warning
from dashboard.web.markup import Children, Html
from dashboard.web.pages.bids import parts
from dashboard.web.pages.bids.parts import button, choice, files_of, reason, verdict
from dashboard.web.visit import Visit

NOBODY = "-"


def section(visit: Visit, lot: Lot) -> Children:
    tender = visit.review.tender
    award = tender.award(lot)
    rows = [
        [
            offer.label,
            offer.rank or "–",
            verdict(offer),
            wording.cost_sum(offer) if offer.rank else wording.standing(offer),
        ]
        for offer in tender.of_lot(lot)
    ]
    ranking = table(f"Ranking of {lot.title}", ["Bidder", "Rank", "Checks", "Cost"], rows) if rows else None
    decision = _decided(tender, lot, award) if award and not award.outdated else _form(tender, lot)
    undecided = next((one for one in tender.awarded.lacking if one is not lot and not tender.award(one)), None)
    onward = (
        button(f"Go on to {undecided.title}", "show-lot", undecided.id, "button primary")
        if undecided
        else button("Go on to the delivery", "go-to-stage", "delivery", "button primary")
    )
    tools = [onward if award and not award.outdated else None, *files_of(visit, "award")]
    return parts.section(
        lot.title,
        hint(f"{wording.needs(lot)}."),
        list(map(warning, wording.cautions(tender, lot))),
        ranking,
        Html(decision, className="decision"),
        html.Div(tools, className="buttons"),
        className="narrow",
    )


def _decided(tender: Tender, lot: Lot, award: Award) -> Children:
    return [
        html.P(f"{wording.lot_headline(tender, lot)}.", className="standing"),
        warning(" ".join(departures))
        if award.offer and (departures := award_wording.departures(tender, lot))
        else None,
        html.P([f"Your reason: “{award.reason}”", button("Take back the decision", "undecide", lot.id, "quiet")]),
    ]


def _form(tender: Tender, lot: Lot) -> Children:
    """A bid that fails is not offered."""
    standing = {offer.id: offer.label for offer in tender.of_lot(lot) if offer.verdict != "fails"}
    fields = [choice("Award to", "bid", standing | {NOBODY: "Nobody"}), reason()]
    return html.Form([*fields, button("Decide", "decide", lot.id, "button primary")], name=f"decision {lot.id}")
