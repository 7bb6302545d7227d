"""The purchase's own memo, deck and workbook, once it has bids."""

import pytest

from dashboard.exports.notices import Notices
from dashboard.exports.purchase_formats import export_purchase
from dashboard.exports.spreadsheet.saved_purchase import purchase_in_workbook
from tests.bids import CHAT, again, citing, own_bid, review_of
from tests.exports.reopen import records, text_of
from tests.exports.spreadsheet.test_purchase_workbook import opened, recalculated

PRICES = {"Alder": {"Chat": 30, "Search": 31}, "Birch": {"Chat": 20, "Search": 21}}


def tendered():
    bids = [own_bid(who, lot=lot, price=price, promise="") for who in PRICES for lot, price in PRICES[who].items()]
    return review_of(*bids, applications=(CHAT, CHAT | {"name": "Search"}))


def awarded():
    review = tendered()
    return again(review, review.decided(review.lots[0].id, review.tender.bidders["Alder"][0].id, "Nearer"))


def file_of(review, name):
    return export_purchase(review, name, Notices()).content


@pytest.mark.parametrize("name", ["memo.docx", "deck.pptx"])
def test_bids_that_an_award_passed_over_are_not_said_to_be_unable(name):
    text = text_of(file_of(awarded(), name), name)
    assert "1 of 2 lots awarded. The first-ranked bid was not chosen for Chat." in text
    assert "Chat, the bid of Alder: It is not verified, and no review is promised." in text
    assert "could take a fleet's place" not in text
    assert "it has nothing for" not in text
    assert "No award has been made yet" in text_of(file_of(tendered(), name), name)


@pytest.mark.parametrize(("make", "prices"), [(tendered, (20, 21)), (awarded, (30, 21))])
def test_the_workbook_costs_each_lot_at_its_bids_price(make, prices):
    rows = records(opened(file_of(make(), "workbook.xlsx"))["Plan"])
    costs = [4 * price * 8760 for price in prices]
    assert [row["Cost a year (USD)"] for row in rows] == [*costs, sum(costs)]


def test_a_price_tried_in_the_workbook_changes_no_bid_and_more_systems_than_offered_are_not_bought(tmp_path):
    review = awarded()
    book = opened(file_of(review, "workbook.xlsx"), values=False)
    book["Prices"]["C2"] = 10
    book["Plan"]["K3"] = 4000
    book.save(tmp_path / "edited.xlsx")
    back = purchase_in_workbook((tmp_path / "edited.xlsx").read_bytes(), "edited.xlsx")
    assert (back.bids, list(back.quotes)) == (review.purchase.bids, [])
    (done,) = recalculated([book], tmp_path)
    chat, search, _ = records(opened(done)["Plan"])
    assert chat["Cost a year (USD)"] == 4 * 10 * 8760
    assert not search["Systems"]


def test_an_order_names_each_system_of_a_bidder_and_its_source_once():
    lots = [CHAT | {"name": name} for name in "ABC"]
    bids = citing(lot="A"), citing(lot="B"), citing(lot="C", system="Crate")
    text = text_of(file_of(review_of(*bids, applications=lots), "memo.docx"), "memo.docx")
    order = text.partition("What to order")[2].partition("Applications")[0]
    assert all(part in order for part in ("Alder · Box", "For A and B,", "Alder · Crate", "For C,"))
    assert text.count("Alder (Box; result") == 1
