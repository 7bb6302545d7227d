"""A lot's table: a bidder to a column and a check to a row."""

from urllib.parse import quote

from dash import html

from dashboard.analysis.plan.bids import wording
from dashboard.analysis.plan.bids.checks import BidCheck
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.analysis.plan.bids.offer import Offer
from dashboard.analysis.plan.bids.stored import CHECKS
from dashboard.analysis.ranking.costs import money
from dashboard.web.components.downloads import DOCUMENT_KINDS, download_link
from dashboard.web.components.parts import hint, table, warning
from dashboard.web.markup import Children
from dashboard.web.pages.bids import parts
from dashboard.web.pages.bids.parts import button, stamp, verdict
from dashboard.web.visit import Visit


def section(visit: Visit, lot: Lot) -> Children:
    tender = visit.review.tender
    offers, needs = tender.of_lot(lot), hint(f"{wording.needs(lot)}.")
    if not offers:
        return parts.section(lot.title, needs, html.P("No bid has come for this lot."))
    rows = [
        ["Rank and yearly cost", *map(_standing, offers)],
        *([title, *(_cell(offer, offer.check(name)) for offer in offers)] for name, title in CHECKS.items()),
        ["Letter of questions", *(_letter(visit, offer) for offer in offers)],
        ["Your review", *(_review(offer, is_open=offer.id == visit.desk.opened) for offer in offers)],
    ]
    header = ["Bidder", *([html.Strong(offer.label), hint(offer.system)] for offer in offers)]
    checks = html.Div(table(f"Checks of {lot.title}", header, rows), className="checks")
    return parts.section(lot.title, needs, list(map(warning, wording.cautions(tender, lot))), checks)


def _standing(offer: Offer) -> Children:
    figure = "Not ranked"
    if offer.ranked_cost:
        figure = f"No. {offer.rank} · {money(offer.ranked_cost, offer.currency)}"
    return [html.P(figure, className="standing"), verdict(offer)]


def _cell(offer: Offer, check: BidCheck) -> Children:
    text = " ".join(filter(None, (check.text, wording.binding(offer) if check.name == "cited_result" else None)))
    return [stamp(check.result), html.Span(text, className="hint" if check.result == "pass" else None)]


def _letter(visit: Visit, offer: Offer) -> Children:
    path = f"letter/{quote(offer.id, safe='')}"
    return [
        download_link(visit, f"{path}.{kind}", name, "quiet", aria_label=f"Letter to {offer.label} as {name}")
        for kind, name in DOCUMENT_KINDS.items()
    ]


def _review(offer: Offer, *, is_open: bool) -> Children:
    text = "Correct or overrule"
    return button(
        text, "open-bid", offer.id, "quiet", aria_label=f"{text}: {offer.label}", aria_expanded=str(is_open).lower()
    )


def onward(visit: Visit, lot: Lot) -> Children:
    if not visit.review.tender.of_lot(lot):
        return None
    return html.Div(
        [button("Go on to the award", "go-to-stage", "award", "button primary"), hint(wording.METHOD)],
        className="onward",
    )
