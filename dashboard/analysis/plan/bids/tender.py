"""All lots of a purchase with their bids: the ranking of each, the totals, the decisions, and what a plan may use."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from dashboard.analysis.curves import Curve, Results
from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.bids.claim import BidClaim
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.analysis.plan.bids.offer import BidSelection, Offer, with_system
from dashboard.analysis.plan.bids.stored import Bid, Decision
from dashboard.analysis.plan.bids.terms import USUAL_YEARS
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.rates import Rates
from dashboard.results.table import to_table
from dashboard.results.text import name_key

_VERDICTS = ("compliant", "ask", "fails")


class Award(NamedTuple):
    offer: Offer | None  # None if the buyer awards the lot to nobody
    reason: str
    outdated: bool  # the bid or its checks have changed since

    @property
    def fails(self) -> bool:
        return self.offer is not None and self.offer.verdict == "fails"


class Total(NamedTuple):
    """One bidder's cheapest ranked bids for the whole purchase."""

    bidder: str
    offers: list[Offer]
    lacking: list[Lot]  # for which it has no ranked bid
    annual_cost: float | None  # None if it lacks any
    rank: int | None = None


class Tender:
    """`bids` have their lots filled in, as far as those can be told."""

    def __init__(
        self,
        results: Results,
        lots: Sequence[Lot],
        bids: Sequence[Bid],
        decisions: Sequence[Decision],
        currency: str,
        years: float = USUAL_YEARS,
    ) -> None:
        self.years = years  # over which every purchase price is spread
        self.lots, self.currency, self._results, self._decisions = list(lots), currency, results, decisions
        by_id = {lot.id: lot for lot in lots}
        self.unplaced = [bid for bid in bids if bid.lot not in by_id]  # not judged until the buyer gives them a lot
        claims = [BidClaim(bid) for bid in bids if bid.lot in by_id]
        offers = [Offer(one.bid, by_id[one.bid.lot], results, self._cited(one), one, currency, years) for one in claims]
        _name(offers)
        if points := [point for offer in offers for point in offer.points]:
            indexed = Results(to_table(points))
            curves = {one.id: one for model in indexed.curve_counts for one in indexed.of_model(model).curves}
            places: Counter[Lot] = Counter()
            for offer in (one for one in offers if one.points):
                offer.curve = replace(curves[offer.points[0].curve_id], label=offer.label, place=places[offer.lot])
                places[offer.lot] += 1
        self._of_lot = {lot: _ranked([offer for offer in offers if offer.lot is lot]) for lot in lots}
        self.offers = [offer for lot in lots for offer in self._of_lot[lot]]

    def _cited(self, claim: BidClaim) -> Curve | None:
        return self._published.get(claim.result_id.casefold()) if claim.result_id else None

    @cached_property
    def _published(self) -> dict[str, Curve]:
        curves = (one for model in self._results.curve_counts for one in self._results.of_model(model).curves)
        return {
            name.casefold(): one for one in curves if not one.is_own for name in (one.id, one.head.result_id) if name
        }

    def lot(self, lot_id: str) -> Lot | None:
        return next((lot for lot in self.lots if lot.id == lot_id), None)

    def offer(self, bid_id: str) -> Offer | None:
        return next((offer for offer in self.offers if offer.id == bid_id), None)

    def of_lot(self, lot: Lot) -> list[Offer]:
        """By rank, then those without one, and failed ones last."""
        return self._of_lot[lot]

    def leader(self, lot: Lot) -> Offer | None:
        return next((offer for offer in self._of_lot[lot] if offer.rank), None)

    @cached_property
    def bidders(self) -> dict[str, list[Offer]]:
        """Each bidder's bids, by lot."""
        found: dict[str, list[Offer]] = {}
        for offer in self.offers:
            found.setdefault(offer.bidder, []).append(offer)
        return found

    def award(self, lot: Lot) -> Award | None:
        """None until the buyer has decided."""
        decision = next((one for one in self._decisions if one.lot == lot.id), None)
        if decision is None:
            return None
        offer = next((one for one in self._of_lot[lot] if one.id == decision.bid), None)
        return Award(offer, decision.reason, bool(decision.bid) and (offer is None or offer.mark != decision.of))

    @cached_property
    def needs(self) -> list[list[Lot]]:
        """The lots of which one counts: alternatives together, unless the buyer picked one, and any other alone."""
        found: dict[object, list[Lot]] = {}
        for lot in self.lots:
            found.setdefault((lot.application.choice or "").casefold() or lot, []).append(lot)
        return [[lot for lot in lots if lot.application.picked][:1] or lots for lots in found.values()]

    def _total(self, bidder: str, offers: Sequence[Offer]) -> Total:
        ranked = [[one for one in offers if one.rank and one.lot in lots] for lots in self.needs]
        chosen = [min(some, key=lambda one: one.annual_cost or 0) for some in ranked if some]
        lacking = [lots[0] for lots, some in zip(self.needs, ranked, strict=True) if not some]
        cost = None if lacking or not chosen else sum(one.annual_cost or 0 for one in chosen)
        return Total(bidder, chosen, lacking, cost)

    @cached_property
    def totals(self) -> list[Total]:
        """For each bidder, cheapest first. Only those that cover every lot are ranked."""
        found = [self._total(bidder, offers) for bidder, offers in self.bidders.items()]
        costs = [one.annual_cost for one in found if one.annual_cost]
        found = [one._replace(rank=_rank(one.annual_cost, costs)) if one.annual_cost else one for one in found]
        return sorted(found, key=lambda one: (len(one.lacking), one.rank or 0))

    @cached_property
    def cheapest(self) -> Total:
        """Each lot from its own leader."""
        return self._total("", self.offers)

    @cached_property
    def chosen(self) -> list[Offer]:
        """The bids that lots were awarded to, even if they have failed since."""
        return [award.offer for award in map(self.award, self.lots) if award and award.offer]

    @cached_property
    def awarded(self) -> Total:
        """The buyer's choices that do not fail. It has a cost once each need has an award, and each of those a rank."""
        chosen = [offer for offer in self.chosen if offer.verdict != "fails"]
        lacking = [lots[0] for lots in self.needs if not any(offer.lot in lots for offer in chosen)]
        costs = [offer.ranked_cost or 0 for offer in chosen]
        return Total("", chosen, lacking, sum(costs) if costs and all(costs) and not lacking else None)

    def rates(self, utilization: float) -> Rates:
        """The bids' prices and quantities, by their curves."""
        serving = [(one.curve.id, one) for one in self.offers if one.curve and one.may_serve]
        rates = Rates.of({key: one.quote for key, one in serving if one.quote}, self.currency, utilization)
        most = {
            key: count for key, one in serving if one.fleet and (count := one.claim.quantity or 0) >= one.fleet.systems
        }
        return rates._replace(most_systems=most)

    def entries(self, rates: Rates) -> list[Entry]:
        """Each lot, sized among its standing bids alone, or on the one that it was awarded to."""
        awarded = {offer.lot for offer in self.chosen}
        choices = {(lot.application.choice or "").casefold() for lot in awarded} - {""}
        entries = []
        for lot in self.lots:
            application, offers, award = lot.application, self._of_lot[lot], self.award(lot)
            if (application.choice or "").casefold() in choices:
                application = application._replace(picked=lot in awarded)
            curves = tuple(
                one.curve for one in offers if one.curve and one.may_serve and (not award or one is award.offer)
            )
            if curves:
                sizing = Sizing(BidSelection.of(lot, curves), lot.query, rates, application.hours.length / 24)
                entries.append(Entry(lot.name, lot.query, sizing, None, application))
                continue
            why = "lot has no bid that stands" if offers else "lot has no bid"
            if award:
                why = "bid that you chose no longer stands" if award.offer or award.outdated else "lot was not awarded"
            entries.append(Entry(lot.name, lot.query, None, why, application))
        return entries


def _name(offers: Sequence[Offer]) -> None:
    """One spelling for each bidder, and a label for each bid that no other in its lot has."""
    spellings: dict[str, str] = {}
    for offer in offers:
        offer.bidder = spellings.setdefault(name_key(offer.bidder), offer.bidder)
    in_lot, seen = Counter((one.lot, one.bidder) for one in offers), Counter[tuple[Lot, str]]()
    for offer in offers:
        label = with_system(offer.bidder, offer.system) if in_lot[offer.lot, offer.bidder] > 1 else offer.bidder
        seen[offer.lot, label] += 1
        offer.label = label + (f" ({count})" if (count := seen[offer.lot, label]) > 1 else "")


def _rank(cost: float, costs: Sequence[float]) -> int:
    return 1 + sum(round(other, 2) < round(cost, 2) for other in costs)


def _ranked(offers: Sequence[Offer]) -> list[Offer]:
    costs = {offer: offer.annual_cost for offer in offers if offer.annual_cost and not offer.unranked}
    for offer, cost in costs.items():
        offer.rank = _rank(cost, [*costs.values()])
    return sorted(offers, key=lambda one: (one.rank is None, one.rank, _VERDICTS.index(one.verdict), one.label))
