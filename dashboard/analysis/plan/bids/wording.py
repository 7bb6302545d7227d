"""Bids in words, for page, terminal, letters and memo. Only `questions` and `failures` are fit for a bidder's eyes."""

from collections.abc import Iterable, Sequence

from dashboard.analysis.plan.bids.checks import bound_hardware
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.analysis.plan.bids.offer import Offer
from dashboard.analysis.plan.bids.stored import Bid
from dashboard.analysis.plan.bids.tender import Tender, Total
from dashboard.analysis.plan.hours import ALL_DAY
from dashboard.analysis.query.wording import demand_in_full, requirement
from dashboard.analysis.ranking.costs import money, quote_text, short_money
from dashboard.analysis.ranking.leads import are_level
from dashboard.analysis.ranking.phrases import load
from dashboard.analysis.ranking.wording import accelerators_used
from dashboard.results.metrics import amount, exact, milliseconds, speed
from dashboard.results.text import counted, listed, plural

_MOST_NAMED = 3
VERDICTS = {"compliant": "Compliant", "ask": "Questions open", "fails": "Fails"}
METHOD = (
    "Bids are ranked by the yearly cost of the fleet that the demand takes, at the bid's price. A bid that fails a "
    "check is not ranked. Costs and ranks are this analysis's, not MLCommons'."
)
DECIDE_AGAIN = "The bid that you chose, or a check of it, has changed since: decide again."
_MOST_NAMED = 3
_FAR_APART = 3  # times; a price per accelerator that is taken for one per system is too low by 4 or more


def headline(tender: Tender) -> str:
    """It has no full stop."""
    if not tender.offers:
        waiting = len(tender.unplaced)
        return f"{counted(waiting, 'bid')} {'needs' if waiting == 1 else 'need'} a lot" if waiting else "No bids yet"
    if len(tender.lots) == 1:
        return lot_headline(tender, tender.lots[0])
    decided = not tender.awarded.lacking
    total = tender.awarded if decided else tender.cheapest
    if not total.offers:
        return f"None of the {counted(len(tender.offers), 'bid')} can be ranked"
    names = list(dict.fromkeys(offer.bidder for offer in total.offers))
    who = listed(names) if len(names) <= _MOST_NAMED else counted(len(names), "bidder")
    costs = [offer.ranked_cost or 0 for offer in total.offers]
    cost = f" at {short_money(sum(costs), tender.currency)} a year" if all(costs) else ""
    cost += " in total" if cost and names[1:] else ""
    if decided:
        changed = any(award and award.outdated for award in map(tender.award, tender.lots))
        return f"Awarded to {who}{cost}{', but a bid or its checks have changed' if changed else _open(total.offers)}"
    part = f", for {len(total.offers):,} of {len(tender.needs):,} lots" if total.lacking else ""
    firsts = ({one.bidder for one in tender.of_lot(offer.lot) if one.rank == 1} for offer in total.offers)
    if tied := sum(len(bidders) > 1 for bidders in firsts):
        lowest = f"The lowest bids come to {short_money(sum(costs), tender.currency)} a year{part}"
        return f"{lowest}, with a tie in {counted(tied, 'lot')}"
    leads = f"lead different lots{cost and ','}" if names[1:] else "leads"
    return f"{who} {leads}{cost}{part}{_open(total.offers)}"


def lot_headline(tender: Tender, lot: Lot) -> str:
    offers, award = tender.of_lot(lot), tender.award(lot)
    if award and award.offer and award.fails:
        return f"Awarded to {award.offer.label}, whose bid now fails"
    if award and award.offer:
        doubt = ", but the bid or its checks have changed" if award.outdated else _open([award.offer])
        return f"Awarded to {award.offer.label}{_at(award.offer)}{doubt}"
    if award and not award.outdated:
        return "Not awarded"
    if first := [offer for offer in offers if offer.rank == 1]:
        who = counted(len(first), "bid") if first[_MOST_NAMED:] else listed(one.label for one in first)
        return f"{who} {'tie' if first[1:] else 'leads'}{_at(first[0])}{_open(first)}"
    if not offers:
        return "No bids yet"
    if all(offer.verdict == "fails" for offer in offers):
        return "The only bid fails" if len(offers) == 1 else f"All {len(offers):,} bids fail"
    return "No bid can be ranked until its questions are answered"


def _at(offer: Offer) -> str:
    return f" at {short_money(offer.ranked_cost, offer.currency)} a year" if offer.ranked_cost else ""


def _open(offers: Iterable[Offer]) -> str:
    count = sum(len(offer.questions) for offer in offers)
    return f", with {counted(count, 'question')} open" if count else ""


def tally(offers: Sequence[Offer]) -> str:
    """ "3 bids: 1 compliant, 1 with questions open and 1 failed." """
    found = [offer.verdict for offer in offers]
    overruled = sum(any(check.overruling for check in offer.checks) for offer in offers)
    words = {"compliant": "compliant", "ask": "with questions open", "fails": "failed"}
    parts = [f"{found.count(verdict):,} {word}" for verdict, word in words.items() if verdict in found]
    by_hand = f" {overruled:,} {'has' if overruled == 1 else 'have'} an overruled check." if overruled else ""
    return f"{counted(len(found), 'bid')}: {listed(parts)}.{by_hand}" if found else "No bids."


def cautions(tender: Tender, lot: Lot) -> list[str]:
    """What qualifies a lot's ranking or award."""
    ranked, found = [offer for offer in tender.of_lot(lot) if offer.rank], []
    if ranked and ranked[0].verdict != "compliant":
        sure = next((offer for offer in ranked if offer.verdict == "compliant"), None)
        found.append(f"The cheapest compliant bid is {sure.label}{_at(sure)}." if sure else "No bid is compliant yet.")
    if ranked[1:] and ranked[1].rank == 2 and are_level(ranked[1].annual_cost or 0, ranked[0].annual_cost or 0):
        found.append(f"{ranked[1].label} costs under 5% more than {ranked[0].label}.")
    if ranked[1:] and (times := (ranked[1].annual_cost or 0) / (ranked[0].annual_cost or 1)) > _FAR_APART:
        dearer = f"{ranked[1].label} costs about {times:,.0f} times as much as {ranked[0].label}"
        found.append(f"{dearer}: check the unit of each price.")
    if ranked and lot.query.budget and (times := (ranked[0].annual_cost or 0) / lot.query.budget) > _FAR_APART:
        found.append(f"{ranked[0].label} costs about {times:,.0f} times your whole budget: check its price.")
    if any(offer.quote and offer.quote.years for offer in ranked):
        found.append(f"{spread(tender.years)} It leaves out electricity, hosting and staff.")
    standing = [offer for offer in tender.of_lot(lot) if offer.verdict != "fails"]
    if not lot.query.purchase_by and (
        dates := [f"{one.label} on {one.claim.due}" for one in standing if one.claim.due]
    ):
        found.append(f"No “Purchase by” date is set, so no delivery counts as late. Due: {listed(dates)}.")
    for offer in ranked:
        if offer.quote and offer.quote.per == "accelerator-hour" and offer.point and offer.point.partly_used:
            found.append(f"The cost of {offer.label} counts only the accelerators that its point used.")
    waiting = (one for one in tender.of_lot(lot) if one.unranked and one.verdict != "fails")
    found += [f"{offer.label} is not ranked: {offer.unranked}." for offer in waiting]
    if (award := tender.award(lot)) and award.outdated:
        found.append(DECIDE_AGAIN)
    return found


def spread(years: float) -> str:
    return f"Every purchase price is spread over {exact(years)} {plural('year', years)}, whatever term its bid states."


def binding(offer: Offer) -> str | None:
    """The hardware that a bid has promised by citing a result."""
    return None if offer.check("cited_result").result == "fail" else bound_hardware(offer.claim, offer.cited)


def needs(lot: Lot) -> str:
    """Model, demand and limits."""
    return f"{lot.model_name}; {demand(lot)}; {requirement(lot.query, lot.workload)}"


def demand(lot: Lot) -> str:
    application, query = lot.application, lot.query
    if query.tokens_per_s and application.tokens_per_day:
        query = query.but(tokens_per_s=round(query.tokens_per_s, 1))
    daily = f" ({exact(application.tokens_per_day)} output tokens a day)" if application.tokens_per_day else ""
    hours = "" if application.hours == ALL_DAY else f", from {application.hours.clock.replace('-', ' to ')}"
    return f"{demand_in_full(query, lot.workload)}{daily}{hours}"


def standing(offer: Offer) -> str:
    """ "No. 1 at $613,200 a year", or why it is not ranked."""
    if offer.ranked_cost:
        return f"No. {offer.rank} at {money(offer.ranked_cost, offer.currency)} a year"
    return f"Not ranked: {offer.unranked}"


def cost_sum(offer: Offer) -> str | None:
    """ "2 systems at $35 per system-hour: $613,200 a year." """
    if not (offer.fleet and offer.quote and offer.annual_cost):
        return None
    each = ", each" if offer.quote.per == "purchase" and offer.fleet.systems > 1 else ""
    fleet = f"{counted(offer.fleet.systems, 'system')}{each} at {quote_text(offer.quote, offer.currency)}"
    if (
        offer.quote.per == "accelerator-hour"
        and offer.sizing
        and (point := offer.sizing.point(offer.fleet)).partly_used
    ):
        fleet += f", for the {accelerators_used(point)} in use"
    count, offered = offer.claim.quantity, ""
    if count and count != offer.fleet.systems:
        offered = f" It offers {count:,}, {'more' if count > offer.fleet.systems else 'fewer'} than the demand takes."
    return f"{fleet}: {money(offer.annual_cost, offer.currency)} a year.{offered}"


def contracted(offer: Offer) -> str | None:
    """The point that a delivery is tested at."""
    if (point := offer.point) is None or offer.may_be_in_seconds:
        return None
    wait = point.ttft(percentile := offer.lot.query.ttft_percentile)
    figures = [f"{amount(point.system_tps)} tokens/s"]
    figures += [f"{speed(point.interactivity)} tokens/s per user"] if point.interactivity else []
    figures += [f"first token in {milliseconds(wait)} ms at P{percentile}"] if wait else []
    return f"{listed(figures)}, at {load(point)}" + (f" ({point.caveat})" if point.caveat else "")


def total_line(total: Total, currency: str) -> str:
    if total.annual_cost:
        return f"{money(total.annual_cost, currency)} a year{_open(total.offers)}"
    return f"No ranked bid for {listed(lot.title for lot in total.lacking)}" if total.lacking else "No usable price"


def corrections(bid: Bid) -> list[str]:
    return [
        f"{bid.cell_name(one.field, one.point)} corrected from {_shown(bid.typed(one.field, one.point))} "
        f"to {_shown(one.value)}: “{one.reason}”"
        for one in bid.corrections
    ]


def _shown(cell: str) -> str:
    return f"“{cell}”" if cell else "empty"


def why_unplaced(bid: Bid) -> str:
    said = listed(f"“{bid.typed(field)}”" for field in ("lot", "model") if bid.typed(field))
    return f"The bid of {bid.bidder}{f' for {said}' if said else ''} fits no single lot, and is not judged."


def questions(offer: Offer) -> list[tuple[str, str]]:
    """Each open check's title, and the question to send."""
    return [(check.title, check.question) for check in offer.questions]


def failures(offer: Offer) -> list[tuple[str, str]]:
    """Each failed check's title and figures. One that only the buyer's overruling fails is not among them."""
    return [(check.title, check.reason) for check in offer.checks if check.result == check.found == "fail"]
