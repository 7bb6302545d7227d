"""What a bid leaves to its cited result or to the buyer's terms, and how the documents say it."""

import pytest

from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.own.awarded import contract_of
from dashboard.analysis.plan import purchase_wording
from dashboard.analysis.plan.bids import wording
from dashboard.exports.document.award import award_memo
from dashboard.exports.document.blocks import Chart, texts_in
from dashboard.exports.letters import export_letter
from dashboard.exports.notices import Notices
from tests.bids import CHAT, PUBLISHED, RESULT, again, catalogue, citing, own_bid, review_of
from tests.exports.reopen import text_of


def memo(review):
    return " ".join(texts_in([one for one in award_memo(review, Notices()).blocks if not isinstance(one, Chart)]))


@pytest.mark.parametrize(
    ("field", "stated", "result"),
    [
        *(("precision", one, "ask") for one in ("INT2", "MXFP4", "FP8")),
        *(("precision", one, "pass") for one in ("fp4", "NVFP4 (FP8 KV cache)")),
        *(("software", one, "ask") for one in ("llama.cpp", "SGLang + Dynamo", "TensorRT-LLM 0.9")),
        *(("software", one, "pass") for one in ("TRT-LLM v1.3", "TensorRT-LLM with NVIDIA Dynamo")),
    ],
)
def test_a_setup_that_contradicts_the_cited_result_is_asked_about(field, stated, result):
    results = catalogue(precision="NVFP4", software="TensorRT-LLM 1.3.0rc14 + Dynamo 1.6.0")
    check = review_of(citing(**{field: stated}), results=results).tender.offers[0].check("cited_result")
    assert (check.result, stated in check.question) == (result, result == "ask")


@pytest.mark.parametrize(("setting", "years"), [("", 3), ("5", 5)])
def test_the_bidders_term_does_not_decide_the_ranking(setting, years):
    bids = (citing(f"Term {term}", price=90000, per="purchase", years=term) for term in (4, 30, ""))
    review = review_of(*bids, purchase_years=setting)
    assert [(one.rank, one.annual_cost) for one in review.tender.offers] == [(1, pytest.approx(4 * 90000 / years))] * 3
    assert f"spread over {years} years, whatever term" in memo(review)


def test_a_due_date_is_printed_and_cautioned_about_when_it_cannot_be_judged():
    bid, caution = citing(available_by="2030-03-01"), "no delivery counts as late"
    undated, dated = memo(review_of(bid, purchase_by="")), memo(review_of(bid))
    assert f"{caution}. Due: Alder on 2030-03-01" in undated
    assert caution not in dated and "2030-03-01" in dated


def test_an_id_alone_binds_the_bid_to_the_cited_hardware():
    review = review_of(citing(accelerator="", accelerators=""))
    assert review.tender.offers[0].verdict == "compliant"
    assert "bound to the cited result's hardware: 8× Unicorn" in memo(review)
    assert "bound to" not in memo(review_of(citing()))


def test_a_delivery_test_names_the_checks_that_its_bid_fails():
    review = review_of(citing("Cedar", [(128, 12000, 70.2, 451)]), citing())
    run = review.results.curve(RESULT)
    honest, forged = (" ".join(Acceptance(run, contract_of(one)).reservations) for one in review.tender.offers)
    assert "The bid of Cedar fails its own checks" in forged and "8,902" in forged
    assert "own checks" not in honest


def test_a_revision_keeps_the_correction_that_it_ends():
    review = review_of(citing())
    corrected = review.purchase.with_correction("b1", "price", 55, "Agreed by phone")
    revised = again(review, corrected.with_bids([citing(price=70)]))
    assert "Price to “55” no longer applies. Its reason was: “Agreed by phone”" in memo(revised)


@pytest.mark.parametrize(
    ("cells", "asked"),
    [
        ({"price": "250.000", "per": "per month"}, "could be 250000 or 250"),
        ({"price": "€4,50"}, "given in EUR, but the currency is stated as “USD”"),
    ],
)
def test_an_unclear_price_is_named(cells, asked):
    assert asked in review_of(citing(**cells)).tender.offers[0].check("price").question


def test_a_count_may_name_what_it_counts():
    assert review_of(own_bid(accelerators="4 GPUs")).tender.offers[0].claim.accelerators == 4


def test_times_that_may_be_seconds_give_no_contracted_point():
    review = review_of(own_bid(points=[(*rest, ms / 1000) for *rest, ms in PUBLISHED]))
    assert "None yet: its times may be in seconds" in memo(review)


def test_a_letter_has_a_sender_a_reply_date_and_room_to_sign():
    review = review_of(own_bid(promise=""), prepared_by="Buyer", reply_by="2030-02-01")
    text = text_of(export_letter(review, "Alder", "pdf", Notices()).content, "pdf")
    assert "in writing by 2030-02-01" in text and "Name and signature, for Buyer" in text
    assert text.count("neither an award nor a rejection") == 1


def test_leaders_of_different_lots_do_not_read_as_a_tie():
    review = review_of(
        citing(lot="Chat"), citing("Birch", lot="Search"), applications=(CHAT, CHAT | {"name": "Search"})
    )
    assert wording.headline(review.tender).startswith("Alder and Birch lead different lots, at $2.1")
    assert purchase_wording.order_line(review.plan.orders[0]).startswith("4 systems from ")
