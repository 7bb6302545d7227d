"""The contracts that bids make."""

from dataclasses import replace

from dashboard.analysis.curves import Results
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.plan.application import Application, Entry
from dashboard.analysis.plan.bids.claim import BidClaim
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.analysis.plan.bids.offer import Offer
from dashboard.analysis.plan.bids.stored import Bid
from dashboard.analysis.plan.bids.tender import Tender
from dashboard.analysis.plan.bids.wording import failures
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import NO_RATES
from dashboard.results.metrics import END_TO_END
from dashboard.results.models import MODELS
from dashboard.results.point import Point
from dashboard.results.table import to_table


def contract_of(offer: Offer) -> Contract | None:
    """For the fleet that its bid was ranked on. None if it has no figures."""
    if not (offer.curve and offer.sizing):
        return None
    curve = Results(to_table(map(_as_requested, offer.curve.points))).curve(offer.curve.id)
    assert curve
    lot, failed = offer.lot, tuple(failures(offer))
    return Contract(replace(curve, label=offer.system), lot.query, offer.bidder, lot.title, offer.sizing.rates, failed)


def awarded_contracts(tender: Tender) -> dict[str, Contract]:
    """By the lot's ID. A lot whose bid has changed since the decision has none: nobody chose the new figures."""
    awards = filter(None, map(tender.award, tender.lots))
    contracts = {one.offer.lot.id: contract_of(one.offer) for one in awards if one.offer and not one.outdated}
    return {lot: contract for lot, contract in contracts.items() if contract}


def offer_alone(bid: Bid, results: Results, query: Query) -> Offer:
    """A bid outside any purchase, held to this query on the model that it names or cites."""
    claim = BidClaim(bid)
    model = claim.model or results.model_of(claim.result_id or "") or query.model
    application = Application.of("", query.but(model=model))._replace(id="alone")
    lot = Lot.of(1, Entry.of(results, application, query, NO_RATES))
    placed = bid.model_copy(update={"id": "alone", "lot": lot.id})
    return Tender(results, [lot], [placed], [], claim.cells.get("currency", "USD")).offers[0]


def _as_requested(point: Point) -> Point:
    """A bid's own point names no dataset or measure of speed: it answers a request for the benchmark's."""
    if point.source_format != "Bid" or point.source_kind != "mlperf":
        return point
    dataset = MODELS[point.model].dataset if point.model in MODELS else None
    basis = END_TO_END if point.workload == "agentic" else "tpot_p90"
    # Its one caveat is about the percentile of its times, and a run is held to the buyer's limits, not to those.
    return point._replace(dataset=dataset, interactivity_basis=basis, caveat=None)
