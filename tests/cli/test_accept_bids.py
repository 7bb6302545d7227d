import json

import pytest

from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.own.awarded import awarded_contracts, contract_of
from dashboard.exports.delivery_formats import export_kit
from dashboard.exports.document.blocks import texts_in
from dashboard.exports.document.delivery_record import record_document
from dashboard.exports.notices import Notices
from dashboard.web.stores.purchase import purchase_file
from tests.bids import CHAT, PUBLISHED, again, own_bid, review_of
from tests.builders import curve, results_of

LLAMA = "llama3_1-8b"
LOT = CHAT | {"model": LLAMA}


def awarded(*lots):
    bids = (own_bid(model=LLAMA, lot=lot["name"], price=31.77, accelerator="Griffin") for lot in lots)
    review = review_of(*bids, applications=lots)
    for offer in review.tender.offers:
        review = again(review, review.decided(offer.lot.id, offer.id, "The only bid."))
    return review


def run_file(folder, tps, load=128):
    header = "system,model,source_kind,dataset,concurrency,system_tps,interactivity,interactivity_basis,ttft_p95_ms"
    (folder / "run.csv").write_text(f"{header}\nRig,{LLAMA},mlperf,cnn_dailymail,{load},{tps},70,tpot_p90,480\n")
    return folder / "run.csv"


@pytest.mark.parametrize(("tps", "verdict"), [(8013, "pass"), (8012, "fail")])
def test_a_purchase_and_the_response_in_it_give_the_same_verdict(run, tmp_path, tps, verdict):
    (tmp_path / "purchase.json").write_bytes(purchase_file(awarded(LOT)))
    header = "Bidder,Model,System,Measured with,Percentile,Price offered,Concurrency,system_tps,interactivity,ttft"
    rows = (f"Alder,{LLAMA},Box,MLPerf,P95,30,{','.join(map(str, row))}" for row in PUBLISHED)
    (tmp_path / "response.csv").write_text("\n".join([header, *rows]))
    flags = ("--max-ttft", 500, "--min-interactivity", 50, "--users", 400)
    for terms in ((tmp_path / "purchase.json",), (tmp_path / "response.csv", *flags)):
        result = run("accept", run_file(tmp_path, tps), "--bought-on", *terms, "--format", "json")
        found = json.loads(result.stdout)
        assert (found["verdict"], result.exit_code) == (verdict, int(verdict != "pass")), found["reason"]
        assert (found["contract"]["bidder"], found["contract"]["concurrency"]) == ("Alder", 128)
        assert "no length of reply" in found["reservations"][1]


def test_one_lot_of_several_must_be_chosen_and_flags_overrule_its_terms(run, tmp_path):
    path = tmp_path / "purchase.json"
    path.write_bytes(purchase_file(awarded(LOT, LOT | {"name": "Voice", "max_ttft": 310, "users": 100})))
    terms = ("accept", run_file(tmp_path, 8000), "--bought-on", path)
    assert "Lot 1: Chat: Box and Lot 2: Voice: Box. Choose one" in run(*terms).stderr
    assert "no point at 64 concurrent requests" in run(*terms, "--lot", "voice").stdout
    assert [run(*terms, "--lot", 1, *more).exit_code for more in ((), ("--margin", 11))] == [1, 0]


def test_a_purchase_without_a_standing_decision_is_no_contract(run, tmp_path):
    review = awarded(LOT)
    revised = own_bid(model=LLAMA, lot="Chat", price=45, accelerator="Griffin")
    changed = again(review, review.purchase.with_bids([revised]))
    assert (len(awarded_contracts(review.tender)), awarded_contracts(changed.tender)) == (1, {})
    (tmp_path / "purchase.json").write_bytes(purchase_file(changed))
    result = run("accept", run_file(tmp_path, 9000), "--bought-on", tmp_path / "purchase.json")
    assert result.exit_code and "has changed since" in result.stderr and "no lot that is awarded" in result.stderr


def test_the_contract_is_at_the_bids_own_point_and_its_files_hold_no_price():
    (offer,) = awarded(LOT).tender.offers
    contract = contract_of(offer)
    assert (contract.point.concurrency, contract.fleet.systems) == (offer.point.concurrency, offer.fleet.systems)
    delivered = results_of(curve("own-1", (70, 9000), concurrency=128, model=LLAMA)).curve("own-1")
    record = " ".join(texts_in(record_document(Acceptance(delivered, contract), Notices())))
    kit = export_kit(contract).content.decode()
    assert "Supplier: Alder" in record and "Lot 1: Chat" in record and "Alder" not in kit
    assert "31.77" not in record + kit
