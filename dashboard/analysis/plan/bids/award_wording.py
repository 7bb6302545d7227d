"""The buyer's decisions in words, and how they stand to the ranking. Not for a bidder's eyes."""

from typing import NamedTuple

from dashboard.analysis.plan.bids import wording
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.analysis.plan.bids.offer import Offer
from dashboard.analysis.plan.bids.tender import Award, Tender
from dashboard.analysis.plan.frontier import CAP_SLACK
from dashboard.analysis.plan.totals import Totals
from dashboard.analysis.plan.wording import kw_against
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.ranking.costs import money
from dashboard.results.metrics import exact
from dashboard.results.text import at_least, counted, listed

_UNDECIDED = "No decision has been made yet."


class Commitment(NamedTuple):
    text: str
    is_broken: bool = False


def headline(tender: Tender) -> str:
    """A leader is never to be taken for a winner. It has no full stop."""
    awards = list(filter(None, map(tender.award, tender.lots)))
    if not (tender.offers and tender.awarded.lacking):
        return wording.headline(tender)
    if failed := [offer.label for offer in tender.chosen if offer.verdict == "fails"]:
        return f"The chosen bid of {listed(dict.fromkeys(failed))} now fails: decide again"
    if not awards:
        return f"No award has been made yet. {wording.headline(tender)}"
    if len(tender.lots) == 1:
        return "The chosen bid is gone: decide again" if awards[0].outdated else "Not awarded"
    count = len(tender.awarded.offers)
    return f"{count:,} of {len(tender.needs):,} lots awarded" if count else "No lot has been awarded"


def commitments(tender: Tender, query: Query) -> list[Commitment]:
    """What the awards so far mean for the budget, the money due at once, and the power cap."""
    totals = Totals([offer.fleet for offer in tender.awarded.offers if offer.fleet])
    due = None
    if totals.up_front:
        so_far = " for the lots awarded so far" if tender.awarded.lacking else ""
        due = Commitment(f"{money(totals.up_front, tender.currency)} is due up front{so_far}.")
    return list(filter(None, [_against_budget(tender, query.budget), due, _against_cap(tender, totals, query)]))


def _against_cap(tender: Tender, totals: Totals, query: Query) -> Commitment | None:
    if query.power_cap is None or not totals.fleets:
        return None
    power, cap = totals.sum("power_kw"), f"the power cap of {exact(query.power_cap)} kW"
    partial = bool(power.missing or tender.awarded.lacking) or len(totals.fleets) < len(tender.awarded.offers)
    needs = at_least(kw_against(power.known, query.power_cap), partial)
    if power.known > query.power_cap * (1 + CAP_SLACK):
        return Commitment(f"The award needs {needs}, over {cap}.", is_broken=True)
    if unstated := [one.label for one in tender.awarded.offers if not (one.fleet and one.fleet.power_kw)]:
        names = listed(dict.fromkeys(unstated))
        return Commitment(f"It cannot be checked against {cap}: no power figure is given for {names}.")
    return None if partial else Commitment(f"The award needs {needs}, within {cap}.")


def _against_budget(tender: Tender, budget: float | None) -> Commitment | None:
    if not budget:
        return None
    whole, yours = tender.awarded.annual_cost, f"the budget of {money(budget, tender.currency)} a year"
    over = sum(offer.ranked_cost or 0 for offer in tender.awarded.offers) - budget
    if round(over, 2) > 0:
        gap = at_least(money(over, tender.currency), whole is None)
        return Commitment(f"The award is {gap} over {yours}.", is_broken=True)
    return Commitment(f"The award is within {yours}.") if whole else None


def decision(award: Award) -> str:
    if (offer := award.offer) is None:
        return "Awarded to a bid that is no longer in this lot." if award.outdated else "Awarded to nobody."
    cost = "The bid now fails." if award.fails else wording.cost_sum(offer) or "Its cost is not known."
    return f"Awarded to {offer.bidder}, for {offer.system}. {cost}"


def awarded_instead(tender: Tender, lot: Lot) -> Lot | None:
    choice = (lot.application.choice or "").casefold()
    others = (offer.lot for offer in tender.awarded.offers if offer.lot is not lot)
    return next((one for one in others if choice and (one.application.choice or "").casefold() == choice), None)


def departures(tender: Tender, lot: Lot) -> list[str]:
    """Whatever keeps a lot's outcome from being a plain award to a compliant first-ranked bid."""
    award, leader = tender.award(lot), tender.leader(lot)
    names = listed(offer.label for offer in tender.of_lot(lot) if offer.rank == 1)
    first = f"First in rank: {names}, at {money(leader.annual_cost or 0, tender.currency)} a year." if leader else ""
    if award is None:
        instead = awarded_instead(tender, lot)
        undecided = f"Not needed: its alternative, {instead.title}, was awarded." if instead else _UNDECIDED
        return list(filter(None, [undecided, first]))
    found, offer = [wording.DECIDE_AGAIN] * award.outdated, award.offer
    if offer is None:
        return list(filter(None, [*found, first]))
    if offer.rank is None:
        found += [f"This is not the first-ranked bid. It has no rank, since {offer.unranked}.", first]
    elif leader and offer.rank > 1:
        more = money((offer.annual_cost or 0) - (leader.annual_cost or 0), tender.currency)
        found.append(
            f"This is not the first-ranked bid: it is no. {offer.rank}, and costs {more} a year more than {names}."
        )
    if overruled := [
        check.title for check in offer.checks if check.overruling and check.found == "fail" != check.result
    ]:
        found.append(f"It would fail without the buyer's overruling of {listed(overruled)}.")
    if offer.questions:
        found.append(f"It has {counted(len(offer.questions), 'question')} open.")
    return list(filter(None, found))


def overrulings(offer: Offer) -> list[str]:
    found = []
    for check in offer.checks:
        if check.overruling:
            found.append(f"{check.title} overruled from {check.found} to {check.result}: “{check.overruling.reason}”")
        elif check.lapsed:
            found.append(f"The overruling of {check.title} has lapsed, as its figures changed: “{check.lapsed.reason}”")
    return found
