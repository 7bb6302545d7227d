"""Where the buyer is: the stage, the lot, its contract and its run. The browser remembers it, so no link holds it."""

from dashboard.analysis.curves import Curve
from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.own.awarded import awarded_contracts
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.web.stores.curves import read_tab
from dashboard.web.stores.purchase import Stage
from dashboard.web.visit import Visit

BIDS_PATH = "/bids"


def open_stages(visit: Visit) -> list[Stage]:
    """A delivery needs no bid: it can be held to a published curve."""
    tender = visit.review.tender
    ready: dict[Stage, object] = {
        "request": True,
        "bids": visit.purchase.bids,
        "award": tender.offers,
        "delivery": tender.lots,
    }
    return [stage for stage, is_ready in ready.items() if is_ready]


def stage_of(visit: Visit) -> Stage:
    if (chosen := visit.desk.stage) and chosen in open_stages(visit):
        return chosen
    return "award" if visit.review.tender.awarded.offers else "bids" if visit.purchase.bids else "request"


def lot_in_view(visit: Visit) -> Lot | None:
    tender = visit.review.tender
    with_bids = (lot for lot in tender.lots if tender.of_lot(lot))
    return tender.lot(visit.desk.shown) or next(with_bids, None) or next(iter(tender.lots), None)


def contract_for(visit: Visit, lot: Lot) -> Contract | None:
    """The winning bid, or while there is none, the published curve that the buyer has named."""
    if (award := visit.review.tender.award(lot)) and award.offer:
        return awarded_contracts(visit.review.tender).get(lot.id)
    named = (curve for curve in published_for(visit, lot) if curve.id == visit.desk.bought_on.get(lot.id))
    return next((Contract(curve, lot.query, lot=lot.title, rates=visit.rates) for curve in named), None)


def published_for(visit: Visit, lot: Lot) -> list[Curve]:
    return [curve for curve in visit.results.of_model(lot.model).curves if not curve.is_own]


def runs_for(visit: Visit, lot: Lot) -> list[Curve]:
    """The tab's curves, less those of other lots' models. The one last chosen or added comes first."""
    tab, elsewhere = read_tab(visit.stored.get("curves"))[0], {one.model for one in visit.review.lots} - {lot.model}
    found = filter(None, (visit.results.curve(stored.id) for stored in reversed(tab.curves)))
    return sorted((run for run in found if run.head.model not in elsewhere), key=lambda run: run.id != tab.shown)


def delivery_test(visit: Visit, lot: Lot) -> Acceptance | None:
    contract, runs = contract_for(visit, lot), runs_for(visit, lot)
    return Acceptance(runs[0], contract, runs) if contract and runs else None
