"""The request for proposals for a whole purchase. It is made from the lots alone, so no price or vendor can enter."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple

from dashboard.analysis.plan.bids import wording
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.analysis.plan.purchase import PurchaseError
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.wording import requirement
from dashboard.exports.citation import FICTIONAL, is_fictional
from dashboard.exports.document.blocks import Block, Document, Heading, Items, Paragraph, Row, Table
from dashboard.exports.document.clauses import request_clauses
from dashboard.exports.notices import Notices
from dashboard.results.text import counted, listed

LOT_HEADER = ("Lot", "Model", "Demand", "Limits")
STEPS = (
    "Fill in the sheet of each lot that you bid for, and leave the others empty. To offer a second system for a lot, "
    "copy its sheet.",
    "If MLCommons has published your result, its ID is enough: its figures are taken from the publication. "
    "Otherwise give every measured point.",
    "Give the figures of one system, in the units of each heading. Leave empty what was not measured.",
    "Send back the workbook. To revise a bid, send it again under the same bidder and system names.",
)
EVALUATION = (
    "Each bid is checked against the clauses and against the published results. A bid fails if it misstates the result "
    "that it cites, is for another model or division, is not available in time, or does not carry the demand within "
    "the limits. What is unclear will be asked about. The other bids are compared by the yearly cost of the systems "
    "that the demand takes."
)


def is_demonstration(review: Review) -> bool:
    return any(is_fictional(curve) for lot in review.lots for curve in review.results.of_model(lot.model).curves)


class Tendered(NamedTuple):
    """All that bidders are told."""

    lots: list[Lot]
    currency: str
    date: datetime.date
    fictional: bool
    years: float

    @classmethod
    def of(cls, review: Review) -> "Tendered":
        """Raises PurchaseError rather than leave out a lot or a term."""
        if faults := [fault for fault in review.faults if fault.table in ("settings", "applications")]:
            raise PurchaseError(f"Correct this before you send a request. {faults[0]}")
        if not review.lots:
            raise PurchaseError("Add an application first: each is a lot of the request.")
        return cls(review.lots, review.currency, review.today, is_demonstration(review), review.bid_terms.years)

    @property
    def title(self) -> str:
        title = self.lots[0].query.title
        return f"Request for proposals: {title}" if title else "Request for proposals"

    @property
    def author(self) -> str:
        return self.lots[0].query.prepared_by or ""

    @property
    def byline(self) -> str:
        return " · ".join(filter(None, (self.author and f"Prepared by {self.author}", self.date.isoformat())))

    @property
    def summary(self) -> str:
        deadline, count = self.lots[0].query.purchase_by, len(self.lots)
        lots = f" in {count:,} lots. A supplier may bid for any of them" if count > 1 else ""
        return f"We seek capacity to serve AI models{lots}.{f' Purchase by {deadline}.' if deadline else ''}"

    @property
    def evaluation(self) -> str:
        return f"{EVALUATION} {wording.spread(self.years)}"

    def row(self, lot: Lot) -> Row:
        """Under LOT_HEADER."""
        spares = f", and {counted(lot.query.spares, 'spare system')}" if lot.query.spares else ""
        limits = requirement(lot.query, lot.workload)
        choice = (lot.application.choice or "").casefold()
        others = [
            one
            for one in self.lots
            if choice and one is not lot and (one.application.choice or "").casefold() == choice
        ]
        note = (
            f"An alternative to {listed(f'lot {one.number}' for one in others)}: one will be awarded." if others else ""
        )
        model = f"{lot.model_name} ({lot.workload})"
        return Row((lot.title, model, wording.demand(lot) + spares, limits[0].upper() + limits[1:]), note)


def request_document(review: Review, notices: Notices) -> Document:
    request = Tendered.of(review)
    footer, paper = FICTIONAL if request.fictional else request.title, request.lots[0].query.paper
    return Document(request.title, request.byline, request.author, footer, paper, list(_blocks(request, notices)))


def _blocks(request: Tendered, notices: Notices) -> Iterator[Block]:
    yield Paragraph(request.summary)
    yield Heading("Lots" if request.lots[1:] else "Requirement")
    yield Table(LOT_HEADER, [*map(request.row, request.lots)], (3, 3, 5, 5))
    yield Heading("Clauses")
    yield Items(request_clauses(request.lots, request.currency), numbered=True)
    yield Heading("How to respond")
    yield Paragraph("Use the workbook that comes with this request.")
    yield Items([*map(Paragraph, STEPS)])
    yield Heading("How bids are judged")
    yield Paragraph(request.evaluation)
    yield Paragraph(notices.trademark, "note")
