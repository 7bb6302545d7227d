import pytest

from dashboard.exports.document.award import award_memo
from dashboard.exports.document.blocks import Chart, Table, texts_in
from dashboard.exports.notices import Notices
from dashboard.exports.purchase_formats import export_purchase
from tests.bids import CHAT, RESULT, again, catalogue, citing, own_bid, review_of
from tests.exports.reopen import text_of

ODD = "Birch <b>#emph[&]"
BIDS = (citing(price=30), own_bid(ODD, price=25, promise=""), citing("Cedar", [(128, 12000, 70.2, 451)], price=10))


def offer_of(review, bidder):
    return review.tender.bidders[bidder][0]


def awarded(review, bidder, reason="It is verified"):
    return again(review, review.decided(review.lots[0].id, bidder and offer_of(review, bidder).id, reason))


def said(review):
    memo = award_memo(review, Notices())
    return " ".join(texts_in([block for block in memo.blocks if not isinstance(block, Chart)]))


@pytest.mark.parametrize("name", ["award.pdf", "award.docx"])
def test_the_memo_has_the_choice_the_checks_and_the_evidence(name):
    review = review_of(*BIDS, budget=1_000_000)
    birch = offer_of(review, ODD).id
    review = again(review, review.purchase.with_correction(birch, "price", "26", "Agreed by phone"))
    review = awarded(again(review, review.overruled(birch, "verification", "pass", "Promised by mail")), "Alder")
    file = export_purchase(review, name, Notices())
    text = text_of(file.content, name)
    assert file.name.startswith("Confidential")
    for expected in (
        f"Awarded to Alder, for Box. 4 systems at $30 per system-hour: ${4 * 30 * 8760:,} a year.",
        f"The award is ${4 * 30 * 8760 - 1_000_000:,} over the budget",
        "“It is verified”",
        f"not the first-ranked bid: it is no. 2, and costs ${4 * (30 - 26) * 8760:,} a year more than {ODD}.",
        f"Pass Pass Pass Pass* Pass Pass Pass ${4 * 26 * 8760:,}",
        "Cedar FAIL",
        "Price corrected from “25” to “26”: “Agreed by phone”",
        "Verification overruled from ask to pass: “Promised by mail”",
        "first token in 452 ms at P95, at 128 concurrent requests",
        f"result {RESULT}",
    ):
        assert expected in text


def test_a_leader_is_not_passed_off_as_a_winner():
    text = said(review_of(*BIDS))
    assert "No award has been made yet." in text
    assert "Awarded" not in text


def test_the_first_ranked_choice_is_told_with_its_open_question():
    text = said(awarded(review_of(*BIDS), ODD))
    assert "It has 1 question open." in text
    assert "not the first-ranked" not in text


def test_a_lot_awarded_to_nobody_names_the_bid_that_was_passed_over():
    text = said(awarded(review_of(*BIDS), None, "Too dear"))
    assert "Awarded to nobody." in text
    assert f"First in rank: {ODD}, at ${4 * 25 * 8760:,} a year." in text


def test_an_award_that_rests_on_an_overruling_or_on_a_changed_bid_says_so():
    review = review_of(own_bid(availability="RDI"))
    review = awarded(again(review, review.overruled(review.tender.offers[0].id, "availability", "pass", "Ok")), "Alder")
    assert "It would fail without the buyer's overruling of Availability." in said(review)
    revised = said(again(review, review.purchase.with_bids([own_bid(availability="RDI", available_by="2031-01-01")])))
    assert "decide again" in revised
    assert "The overruling of Availability has lapsed" in revised


def test_twenty_bidders_are_all_in_the_table_and_the_chosen_one_is_drawn():
    bids = [own_bid(f"Bidder {number}", price=10 + number, lot="Chat") for number in range(20)]
    review = awarded(review_of(*bids, applications=(CHAT, CHAT | {"name": "Search"})), "Bidder 19")
    blocks = award_memo(review, Notices()).blocks
    checks = next(block for block in blocks if isinstance(block, Table) and "Plausibility" in block.header)
    (chart,) = (block.spec for block in blocks if isinstance(block, Chart))
    assert [row.cells[1] for row in checks.rows] == [f"Bidder {number}" for number in range(20)]
    assert [one.label for one in chart.series] == [f"Bidder {number}" for number in (19, 0, 1, 2, 3)]
    assert "1 of 2 lots awarded" in said(review)


def test_a_forged_bid_is_drawn_beside_the_result_that_it_cites():
    (chart,) = (block.spec for block in award_memo(review_of(BIDS[2]), Notices()).blocks if isinstance(block, Chart))
    assert [(one.standing.split(";")[0], len(one.marks)) for one in chart.series] == [("fails", 1), ("cited result", 7)]


def test_a_purchase_without_bids_or_lots_has_a_memo_that_says_so():
    assert "No bids yet" in text_of(export_purchase(review_of(applications=()), "award.pdf", Notices()).content, "pdf")


def powered(kw, **cells):
    bid = own_bid(**cells)
    return bid | {"points": [point | {"power_kw": kw} for point in bid["points"]]}


@pytest.mark.parametrize(
    ("bid", "cap", "expected"),
    [
        (powered(12.5), 49, "The award needs 50 kW, over the power cap of 49 kW."),
        (powered(12.5), 50, "The award needs 50 kW, within the power cap of 50 kW."),
        (own_bid(), 50, "cannot be checked against the power cap of 50 kW: no power figure is given for Alder."),
        (own_bid(price=600_000, per="purchase"), None, "$2,400,000 is due up front."),
    ],
)
def test_the_memo_opens_with_what_the_award_commits_to(bid, cap, expected):
    review = review_of(bid, power_cap=cap)
    assert expected not in said(review)
    assert expected in said(awarded(review, "Alder")).partition("Required.")[0]


def test_part_of_an_award_may_break_the_cap_but_is_never_within_it():
    def first_lot_awarded(cap):
        lots = [CHAT, CHAT | {"name": "Search"}]
        return said(awarded(review_of(powered(12.5, lot="Chat"), applications=lots, power_cap=cap), "Alder"))

    assert "needs at least 50 kW, over the power cap" in first_lot_awarded(40)
    assert "power cap" not in first_lot_awarded(60)


def test_a_lot_whose_alternative_was_awarded_awaits_no_decision():
    lots = [CHAT | {"choice": "Talk"}, CHAT | {"name": "Other", "choice": "talk"}]
    text = said(awarded(review_of(citing(lot="Chat"), citing("Birch", lot="Other"), applications=lots), "Alder"))
    assert "Not needed: its alternative, Lot 1: Chat, was awarded." in text
    assert "No decision" not in text and "not decided" not in text


def test_a_name_below_a_long_result_id_is_not_broken():
    long = "1.0.0.fable-with-a-long-name.and_a_dataset_whose_name_is_longer_still.1"
    for extra in range(0, 40, 4):
        results = catalogue(result_id=long + "0" * extra, organization="Makerwerke")
        review = review_of(citing(result_id=long + "0" * extra), results=results)
        evidence = text_of(export_purchase(review, "award.pdf", Notices()).content, "award.pdf").partition("Evidence")
        assert "Makerwerke ·" in evidence[2].partition("Method and sources")[0]


def test_no_bid_leads_in_a_tie():
    text = said(review_of(own_bid(bidder="Alder"), own_bid(bidder="Birch")))
    assert "One of 2 tied bids" in text and "leading bid" not in text


def test_a_cost_for_part_of_a_system_says_so():
    bid = own_bid(per="accelerator-hour", accelerators="8")
    bid["points"] = [point | {"accelerators_used": "4"} for point in bid["points"]]
    assert "per accelerator-hour, for the 4 of 8 in use" in said(review_of(bid))
