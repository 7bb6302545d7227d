import math
import random

import pytest

from dashboard.analysis.curves import Results
from dashboard.analysis.plan import purchase_wording, risk_wording
from dashboard.analysis.plan.bids import award_wording, wording
from dashboard.analysis.plan.demo import demo_purchase
from dashboard.analysis.plan.purchase import Purchase, PurchaseError
from dashboard.analysis.plan.review import Review
from dashboard.readers.fictional import fictional_points
from dashboard.results.table import to_table
from tests.bids import CHAT, PUBLISHED, RESULT, again, catalogue, citing, own_bid, review_of

SEARCH = CHAT | {"name": "Search", "users": 100}


@pytest.mark.parametrize("seed", range(6))
def test_the_ranking_and_the_plan_agree_with_a_plain_loop(seed):
    rng = random.Random(seed)
    lots = [CHAT | {"name": f"L{n}", "users": rng.randint(50, 3000), "max_ttft": rng.choice((250, 500))} for n in "abc"]
    spares, bids, costs = rng.randint(0, 1), [], {}
    for lot in lots:
        for bidder in rng.sample("ABCDEF", 5):
            scale, price, per_chip = rng.choice((1, 2, 3)), rng.randint(2, 9), rng.random() < 0.5
            points = [(c * scale, tps * scale, speed, ms) for c, tps, speed, ms in PUBLISHED]
            most = max(c for c, _, speed, ms in points if ms <= lot["max_ttft"] and speed >= 50)
            needed = math.ceil(lot["users"] / most) + spares
            quantity, rdi = needed + rng.choice((-1, 0, 0, 0, 2)), rng.random() < 0.15
            cells = {"price": price, "per": "accelerator-hour"} if per_chip else {"price": price * 7}
            cells |= {"lot": lot["name"], "quantity": quantity, "availability": "RDI" if rdi else "Available"}
            bids.append(own_bid(bidder, points, **cells))
            if quantity >= needed and not rdi:
                costs[lot["name"], bidder] = needed * price * (8 if per_chip else 7) * 8760
    review = review_of(*bids, applications=lots, spares=spares, share=True)
    tender = review.tender
    for offer in tender.offers:
        cost = costs.get((offer.lot.name, offer.bidder))
        rivals = [other for (lot, _), other in costs.items() if lot == offer.lot.name]
        assert offer.rank == (cost and 1 + sum(other < cost for other in rivals))
        assert cost is None or offer.annual_cost == pytest.approx(cost)
    whole = {b: sum(costs[lot["name"], b] for lot in lots) for b in "ABCDEF" if sum(k[1] == b for k in costs) == 3}
    assert {one.bidder: one.annual_cost for one in tender.totals if one.rank} == pytest.approx(whole)
    assert [one.annual_cost for one in tender.totals if one.rank] == pytest.approx(sorted(whole.values()))
    least = sum(min(cost for (name, _), cost in costs.items() if name == lot["name"]) for lot in lots)
    assert tender.cheapest.annual_cost == pytest.approx(least) == review.plan.totals.annual_cost


def test_the_plan_knows_only_standing_bids_at_their_prices():
    quote = {"curve_id": RESULT, "price": 1, "per": "system-hour"}
    bids = citing("Alder", lot="Chat", price=40), own_bid("Cedar", lot="Chat", availability="RDI", price=2)
    review = review_of(*bids, applications=[CHAT, SEARCH], quotes=[quote])
    (order,) = review.plan.orders
    assert (order.fleet.curve.label, order.fleet.annual_cost) == ("Alder", 4 * 40 * 8760)
    assert "Search is not served. The lot has no bid." in risk_wording.risks(review.plan)
    assert review.plan.runner_up is None and purchase_wording.verdicts(review.plan)
    assert wording.headline(review.tender) == "Alder leads at $1.4M a year, for 1 of 2 lots"


def test_a_saved_purchase_tells_of_a_change_to_the_result_that_a_bid_cites():
    saved = review_of(citing()).saved()
    assert Review(saved, catalogue()).changes == []
    assert "no longer verified" in Review(saved, catalogue(status="unverified")).changes[0]


def test_two_bidders_of_one_system_are_named_by_bidder():
    bids = own_bid("Alder", system="HGX"), own_bid("Birch", system="HGX"), own_bid("BIRCH", system="Pod", price=31)
    assert [one.curve.label for one in review_of(*bids).tender.offers] == ["Alder", "Birch · HGX", "Birch · Pod"]


def test_a_bid_keeps_its_lot_through_renaming_and_never_drifts_to_another():
    review = review_of(citing(lot="Lot 2: Search"), citing("Birch"), applications=[CHAT, SEARCH])
    assert [bid.bidder for bid in review.tender.unplaced] == ["Birch"]
    renamed = again(review, review.purchase.with_cells("applications", "a2", name="Find").with_bid_in("b2", "a1"))
    assert [(one.bidder, one.lot.name) for one in renamed.tender.offers] == [("Birch", "Chat"), ("Alder", "Find")]
    swapped = renamed.purchase.without("applications", "a2").with_added("applications", [SEARCH | {"name": "New"}])
    assert [bid.bidder for bid in again(review, swapped).tender.unplaced] == ["Alder"]


def test_a_correction_keeps_what_was_typed_and_lasts_while_the_bidder_leaves_the_cell():
    review = review_of(own_bid(price="3O"))
    with pytest.raises(PurchaseError, match="reason"):
        review.purchase.with_correction("b1", "price", 30, " ")
    corrected = review.purchase.with_correction("b1", "price", 30, "A letter for a zero")
    corrected = corrected.with_correction("b1", "bidder", "Alder Ltd", "Legal name")
    (offer,) = again(review, corrected).tender.offers
    assert (offer.verdict, offer.bidder, offer.bid.typed("price")) == ("compliant", "Alder Ltd", "3O")
    assert wording.corrections(offer.bid)[0] == "Price corrected from “3O” to “30”: “A letter for a zero”"
    (offer,) = again(review, corrected.with_bids([own_bid(price=35)])).tender.offers
    assert (offer.id, offer.bidder, offer.quote.price, offer.bid.revision) == ("b1", "Alder Ltd", 35, 2)
    assert offer.bid.changes == [
        "Revision 2: Price was “3O” and is now “35”.",
        "Revision 2: Your correction of Price to “30” no longer applies. Its reason was: “A letter for a zero”",
    ]
    assert corrected.with_bids([own_bid(price="3O")]) == corrected


def test_an_overruling_lapses_when_its_figures_change_and_says_so():
    review = review_of(own_bid(quantity=3))
    overruled = review.overruled("b1", "capacity", "pass", "We have one already")
    (offer,) = again(review, overruled.with_bids([own_bid(quantity=3, price=29)])).tender.offers
    assert (offer.verdict, offer.rank) == ("compliant", 1) and "We have one already" in offer.check("capacity").text
    for changed in (
        overruled.with_bids([own_bid(quantity=2)]),
        overruled.with_correction("b1", "ttft", 499, "By mail", point=5),
        overruled.with_cells("applications", "a1", users=4000),
    ):
        check = again(review, changed).tender.offers[0].check("capacity")
        assert check.result == "fail" and "has lapsed" in check.text


def test_the_plan_follows_the_decision_which_is_flagged_once_its_bid_changes():
    review = review_of(citing("Alder", price=40), citing("Birch"), citing("Cedar", quantity=1))
    with pytest.raises(PurchaseError, match="Cedar fails"):
        review.decided("a1", "b3", "Cheap")
    decided = again(review, review.decided("a1", "b1", "Local support"))
    assert wording.headline(decided.tender) == "Awarded to Alder at $1.4M a year"
    assert decided.plan.orders[0].fleet.curve.label == "Alder"
    revised = again(review, decided.purchase.with_bids([citing("Alder", availability="RDI")]))
    assert revised.tender.award(revised.lots[0]).outdated and not revised.plan.orders
    assert not decided.purchase.without_bid("b1").decisions


def test_of_alternatives_one_counts_in_the_total():
    lots = [CHAT | {"choice": "Size"}, SEARCH | {"choice": "size"}]
    review = review_of(citing(lot="Chat"), citing(lot="Search"), applications=lots)
    assert review.tender.totals[0].annual_cost == 30 * 8760 == review.plan.totals.annual_cost
    decided = again(review, review.decided("a1", "b1", "Room to grow"))
    assert decided.tender.awarded.annual_cost == 4 * 30 * 8760 == decided.plan.totals.annual_cost


def test_a_stored_bid_with_an_unknown_cell_is_refused():
    stored = review_of(citing()).purchase.stored()
    stored["bids"][0]["cells"]["prize"] = "1"
    with pytest.raises(PurchaseError, match="bids, row 1: “prize” is not a field"):
        Purchase.read(stored, "purchase.json")


def test_the_demonstration_has_a_bid_of_each_verdict_in_each_lot():
    results = Results(to_table(fictional_points(54)))
    tender = Review(demo_purchase(results), results).tender
    assert [[one.verdict for one in tender.of_lot(lot)] for lot in tender.lots] == [["ask", "compliant", "fails"]] * 2


@pytest.mark.parametrize("spelling", ["CE\u0300DRE, Inc.", "\uff23\u00e8dre inc", "C\u00e8dreInc"])
def test_a_bidder_is_one_however_its_name_is_typed(spelling):
    name = "C\u00e8dre Inc"
    review = review_of(citing(name, lot="Chat"), citing(spelling, lot="Search"), applications=[CHAT, SEARCH])
    assert [(total.bidder, total.rank) for total in review.tender.totals] == [(name, 1)]
    revised = review.purchase.with_bids([citing(spelling, lot="Chat", price=29)])
    assert [bid.revision for bid in revised.bids] == [2, 1]


def test_names_that_differ_in_a_sign_are_two_bidders():
    assert len(review_of(citing("Alder+"), citing("Alder")).tender.bidders) == 2


@pytest.mark.parametrize(("price", "cautioned"), [(3.75, True), (10.5, False)])
def test_costs_far_apart_may_be_a_slip_of_unit(price, cautioned):
    tender = review_of(citing("Alder", price=price), citing("Birch", price=30)).tender
    caution = "Birch costs about 8 times as much as Alder: check the unit of each price."
    assert wording.cautions(tender, tender.lots[0]) == [caution] * cautioned
    assert not any(offer.questions for offer in tender.offers)


def test_a_bid_with_its_own_figures_meets_an_api_at_the_published_lengths():
    results = catalogue(input_tokens_mean=1500, output_tokens_mean=500)
    review = review_of(own_bid(), results=results)
    purchase = review.purchase.with_rows("api_prices", [{"model": "fable", "input": 1, "output": 2}])
    ((comparison,),) = again(review, purchase).plan.comparisons.values()
    assert comparison.per_million == 2 + 3 * 1


def awarded_both(**settings):
    bids = citing("Alder", lot="Chat"), citing("Birch", lot="Search")
    review = review_of(*bids, applications=[CHAT, SEARCH], **settings)
    review = again(review, review.decided("a1", "b1", "Cheapest"))
    return again(review, review.decided("a2", "b2", "Cheapest"))


@pytest.mark.parametrize(("budget", "said"), [("2M", []), ("1M", ["The award is at least $51,200 over the budget"])])
def test_a_chosen_bid_that_now_fails_counts_in_no_total(budget, said):
    review = awarded_both(budget=budget)
    assert review.tender.awarded.annual_cost == 5 * 30 * 8760
    late = again(review, review.purchase.with_bids([citing("Birch", lot="Search", availability="RDI")]))
    assert late.tender.awarded.annual_cost is None
    assert award_wording.headline(late.tender) == "The chosen bid of Birch now fails: decide again"
    assert wording.lot_headline(late.tender, late.lots[1]) == "Awarded to Birch, whose bid now fails"
    found = award_wording.commitments(late.tender, late.query)
    assert [(one.text.partition(" of $")[0], one.is_broken) for one in found] == [(text, True) for text in said]


def test_an_overruled_bid_is_not_called_plainly_compliant():
    review = review_of(citing(quantity=3))
    tender = again(review, review.overruled("b1", "capacity", "pass", "We have one already")).tender
    assert wording.tally(tender.offers) == "1 bid: 1 compliant. 1 has an overruled check."
    assert wording.cost_sum(tender.offers[0]).endswith("It offers 3, fewer than the demand takes.")


@pytest.mark.parametrize(("price", "cautioned"), [(3000, True), (60, False)])
def test_a_lone_bid_far_over_the_budget_may_be_a_slip(price, cautioned):
    tender = review_of(citing(price=price), budget="1M").tender
    cautions = " ".join(wording.cautions(tender, tender.lots[0]))
    assert ("whole budget" in cautions) == ("Alder costs about 105 times your whole budget" in cautions) == cautioned


def test_a_revision_keeps_the_bidders_first_spelling():
    (bid,) = review_of(citing("Alder Ltd")).purchase.with_bids([citing("ALDER Ltd.", price=29)]).bids
    assert (bid.bidder, bid.changes) == ("Alder Ltd", ["Revision 2: Price was “30” and is now “29”."])
