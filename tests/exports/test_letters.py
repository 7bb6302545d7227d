import io
import zipfile

import pytest

from dashboard.analysis.plan.purchase import PurchaseError
from dashboard.exports.letters import export_letter
from dashboard.exports.notices import Notices
from tests.bids import CHAT, again, citing, own_bid, review_of
from tests.exports.reopen import pdftotext, text_of

KINDS = pytest.mark.parametrize("kind", ["pdf", "docx"])
OURS = 'A/B <w:t> & #emph[Söhne] "Ltd"'
OUR_BIDS = (
    own_bid(OURS, promise="", system="Zed", price=20),
    citing(OURS, [(128, 12000, 70.2, 451)], system="Alpha"),
    own_bid(OURS, promise="", system="Mid", price=25),
)
# One's name begins with ours, and one undercuts us.
RIVALS = (own_bid(f"{OURS} Zugspitze", price=7.77, system="Quokka"), citing("Xanthippe", price=91.19, system="Quagga"))


def letter(review, kind, bidder=OURS):
    return export_letter(review, bidder, kind, Notices())


def everything_in(file, kind):
    """Its name, text and metadata."""
    if kind == "pdf":
        metadata = file.content[file.content.index(b"<x:xmpmeta") : file.content.index(b"</x:xmpmeta")].decode()
        return f"{file.name} {pdftotext(file.content, '-htmlmeta')} {metadata}"
    archive = zipfile.ZipFile(io.BytesIO(file.content))
    return " ".join([file.name, *(archive.read(name).decode(errors="ignore") for name in archive.namelist())])


def contested():
    review = review_of(RIVALS[0], *OUR_BIDS, RIVALS[1], budget=7654321, prepared_by="Buyer")
    ours = next(one for one in review.tender.offers if one.system == "Zed")
    review = again(review, review.purchase.with_correction(ours.id, "software", "v2", "Hush: as Xanthippe has"))
    review = again(review, review.overruled(ours.id, "availability", "fail", "Hush: we distrust them"))
    return again(review, review.decided(ours.lot.id, review.tender.offers[0].id, "Hush: it is cheapest"))


@KINDS
def test_a_letter_is_the_same_whoever_else_bid_and_whatever_the_buyer_thinks(kind):
    alone, among = letter(review_of(*OUR_BIDS, prepared_by="Buyer"), kind), letter(contested(), kind)
    assert (among.name, text_of(among.content, kind)) == (alone.name, text_of(alone.content, kind))
    whole = everything_in(among, kind)
    assert "Söhne" in whole
    for secret in ("Zugspitze", "Xanthippe", "Quokka", "Quagga", "7.77", "91.19", "7,654,321", "7654321", "Hush"):
        assert secret not in whole


@KINDS
def test_it_numbers_the_failures_and_questions_and_keeps_a_name_as_text(kind):
    file = letter(contested(), kind)
    text = text_of(file.content, kind)
    assert f"Dear {OURS}," in text
    assert "1 requirement not met and 4 questions" in text
    assert "1 Cited result Not met. At 128 concurrent requests the cited result has 8,902 tokens/s" in text
    assert "5 Verification Please commit in writing" in text
    assert not set(file.name) & set('/<>"')


def test_a_question_that_the_buyer_raised_leaves_out_the_buyers_reason():
    review = review_of(own_bid())
    review = again(review, review.overruled(review.tender.offers[0].id, "price", "ask", "Hush: Birch asks half"))
    text = text_of(letter(review, "docx", "Alder").content, "docx")
    assert "$30 per system-hour. Please comment." in text
    assert "Hush" not in text


def test_a_bidder_without_questions_is_promised_nothing():
    text = text_of(letter(review_of(own_bid()), "docx", "alder").content, "docx")
    assert "We have no questions at present." in text
    assert "neither an award nor a rejection" in text


def test_a_bid_without_a_lot_is_asked_for_one():
    review = review_of(own_bid(), applications=(CHAT, CHAT | {"name": "Search"}))
    assert "Please state which lot your bid" in text_of(letter(review, "docx", "Alder").content, "docx")


def test_there_is_no_letter_to_one_who_did_not_bid():
    with pytest.raises(PurchaseError, match="no bid from “Birch”"):
        letter(review_of(own_bid()), "pdf", "Birch")
