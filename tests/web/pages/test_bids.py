import io
import re
import zipfile

import pytest

from dashboard.readers.fictional import fictional_points
from dashboard.results.table import to_table
from dashboard.web.app import create_app
from dashboard.web.site import Site
from dashboard.web.stores.purchase import purchase_file
from tests.bids import CHAT, PUBLISHED, RESULT, catalogue, citing, own_bid, response_csv, review_of, run_csv
from tests.web.pages.test_plan import type_in
from tests.web.tab import Tab

FORGED = citing("Cedar", [(128, 12000, 70, 451)], price=10)


@pytest.fixture(scope="module")
def client():
    return create_app(Site(catalogue(dataset="prompts").table)).test_client()


def tab_with(client, *bids, **more):
    return Tab(client, "/bids", purchase=review_of(*bids, **more).purchase.stored())


def ask(tab, does, subject=None, **content):
    return tab.ask("purchase", does, subject=subject, content=content)


def posted(client, route, files):
    return client.post(route, data={"files": [(io.BytesIO(content), name) for name, content in files.items()]}).json


def stores(tab):
    return {name: tab.store(name) for name in ("purchase", "curves")}


def test_an_empty_page_leads_to_plan_and_offers_no_request_or_demonstration(client):
    tab = Tab(client, "/bids")
    assert "Enter your applications on Plan" in tab.text("request")
    assert "Request (PDF)" not in tab.text() and "fictional" not in tab.text()
    assert "no demonstration" in ask(tab, "demo")


def test_a_file_that_is_no_response_is_named_and_loses_no_other(client):
    files = {"cut.xlsx": b"PK\x03\x04", "alder.csv": response_csv(), "purchase.json": b"{}", "~$lock.xlsx": b"x"}
    read = posted(client, "/export/bids/read", files)
    assert [one["path"] for one in read["problems"]] == ["cut.xlsx", "purchase.json"]
    tab = tab_with(client)
    assert "Added 1 bid from Alder" in ask(tab, "add-bids", responses=read["responses"])
    assert "Alder leads at $1.05M a year" in tab.text("headline")


def test_a_revision_shows_what_changed_and_unsettles_the_award(client):
    tab = tab_with(client, citing())
    ask(tab, "decide", "a1", bid="b1", reason="The only one.")
    assert "already" in ask(tab, "add-bids", responses=[citing()])
    change = "Price was “30” and is now “45”"
    assert change in ask(tab, "add-bids", responses=[citing(price=45)])
    assert change in tab.text("review") and "Revision 2" in tab.text("checks")
    ask(tab, "go-to-stage", "delivery")
    assert "decide again" in tab.text("contract") and not tab.text("delivery")
    assert client.post("/export/delivery/1/kit.yaml", json=stores(tab)).status_code == 400


def test_an_overruling_needs_a_reason_and_can_be_taken_back(client):
    tab = tab_with(client, citing(), citing("Birch", price=20, availability="RDI"))
    assert "first overrule" in ask(tab, "decide", "a1", bid="b2", reason="Cheap.")
    assert "Give a reason" in ask(tab, "overrule", "b2", check="availability", result="pass", reason=" ")
    assert tab.text("headline").startswith("Alder leads")
    ask(tab, "overrule", "b2", check="availability", result="pass", reason="Seen in stock.")
    assert tab.text("headline").startswith("Birch leads at $700,800") and "Seen in stock." in tab.text("checks")
    ask(tab, "unoverrule", "b2", check="availability")
    assert tab.text("headline").startswith("Alder leads")


def test_a_figure_of_a_point_is_corrected_and_taken_back(client):
    tab = tab_with(client, FORGED)
    ask(tab, "correct-bid", "b1", cell="system_tps 0", value="8,902", reason="A slip, they say.")
    assert tab.text("headline").startswith("Cedar leads") and "1 cell corrected" in tab.text("checks")
    ask(tab, "uncorrect", "b1", cell="system_tps 0")
    assert tab.text("headline").startswith("The only bid fails")


def test_undo_brings_back_a_removed_bid_with_its_award(client):
    tab = tab_with(client, citing(), FORGED)
    ask(tab, "decide", "a1", bid="b1", reason="The honest one.")
    assert "and its award" in ask(tab, "remove-bid", "b1")
    assert "Alder" not in tab.text("award")
    ask(tab, "undo")
    assert "The honest one." in tab.text("award")


def test_lots_are_totalled_and_a_stray_bid_waits_for_its_lot(client):
    lots = [CHAT, CHAT | {"name": "Search", "users": 100}]
    tab = tab_with(client, citing(lot="Chat"), citing(), applications=lots)
    assert "fits no single lot" in tab.text("unplaced")
    ask(tab, "move-bid", "b2", lot="a2")
    assert tab.text("checks").startswith("Lot 2: Search")
    assert f"${(4 + 1) * 30 * 8760:,} a year" in tab.text("lots") and not tab.text("unplaced")
    ask(tab, "decide", "a2", bid="b2", reason="The only one.")
    assert tab.text("headline").startswith("1 of 2 lots awarded") and "Go on to Lot 1" in tab.text("award")


def test_the_chart_ranks_nothing_and_draws_the_open_bid_among_many(client):
    bids = [own_bid(f"Bidder {n}", [(c, tps - 9 * n, *rest) for c, tps, *rest in PUBLISHED]) for n in range(19)]
    tab = tab_with(client, *bids, citing("Cedar", [(128, 5000, 70, 451)]))
    ask(tab, "open-bid", "b20")
    tab.pause()
    assert "Cedar (fails)" in tab.text("curves") and "Published: Maker" in tab.text("curves")
    labels = [one["text"] for one in tab.figure("bids")["layout"]["annotations"]]
    assert any("Cedar" in text for text in labels) and not any(re.search(r"(^|>)\d+(\. |<|$)", text) for text in labels)


@pytest.mark.parametrize(("tps", "verdict"), [(8013, "Pass"), (8012, "Fail")])
def test_without_an_award_a_delivery_is_held_to_a_published_curve(client, tps, verdict):
    tab = tab_with(client)
    ask(tab, "go-to-stage", "delivery")
    ask(tab, "bought-on", "a1", curve=RESULT)
    assert "no run" in client.post("/export/delivery/1/record.pdf", json=stores(tab)).json["error"]
    tab.ask("curves", "add", content=posted(client, "/api/upload", {"run.csv": run_csv("Rig", tps)}))
    assert tab.text("headline").startswith(verdict)
    link = f"model=fable&compare={RESULT}&max_ttft=500&min_interactivity=50&users=400"
    assert Tab(client, f"/your-curve?{link}", **stores(tab)).text("headline").startswith(verdict)
    for path in ("1/record.docx", f"record.docx?{link}"):
        record = zipfile.ZipFile(io.BytesIO(client.post(f"/export/delivery/{path}", json=stores(tab)).data))
        assert verdict in record.read("word/document.xml").decode().partition("the contract at")[0][-60:]


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("purchase/request.pdf", "Add an application first"),
        ("letter/b9.pdf", "no longer in the purchase"),
        ("delivery/3/kit.yaml", "no lot 3"),
        ("delivery/record.pdf", "There is no contract"),
    ],
)
def test_a_file_that_cannot_be_made_is_refused_with_the_cause(client, path, message):
    response = client.post(f"/export/{path}", json={})
    assert response.status_code == 400 and message in response.json["error"]


def test_responses_uploaded_as_curves_are_offered_to_bids_and_runs_beside_them_stay(client):
    bid, packed = response_csv(Model="fable", Concurrency=128, system_tps=99999, interactivity=70), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("bids/alder.csv", bid)
    read = posted(client, "/api/upload", {"bids.zip": packed.getvalue(), "run.csv": run_csv("Rig", 8000)})
    assert (len(read["responses"]), len(read["curves"]), read["problems"]) == (1, 1, [])
    tab = Tab(client, "/your-curve")
    assert "Add to Bids" in tab.ask("curves", "add", content=read)
    assert "Rig" in tab.text("own-curves") and "Alder" not in tab.text("own-curves")


def test_the_demonstration_asks_before_it_replaces_work():
    client = create_app(Site(to_table(fictional_points(54)), demo=True)).test_client()
    tab = tab_with(client, own_bid())
    mine = tab.store("purchase")
    assert "would replace yours" in ask(tab, "demo") and tab.store("purchase") == mine
    ask(tab, "demo-anyway")
    assert "6 bids" in tab.text("headline")
    ask(tab, "undo")
    assert tab.store("purchase") == mine


def test_a_saved_purchase_opens_here(client):
    read = posted(client, "/export/bids/read", {"purchase.json": purchase_file(review_of(citing()))})
    tab = Tab(client, "/bids")
    assert "Opened “purchase.json”" in ask(tab, "add-bids", files=read["files"])
    assert "Alder leads" in tab.text("headline")


def test_the_request_stage_takes_the_buyers_terms(client):
    tab = tab_with(client, purchase_by="")
    for name, value in (("purchase_by", "2030-06-30"), ("prepared_by", "Buyer"), ("purchase_years", "4")):
        type_in(tab, "settings", name, value)
        assert tab.store("purchase")["settings"][name] == value
    ask(tab, "add-bids", responses=[citing(available_by="2031-01-01")])
    assert "The only bid fails" in tab.text("headline")


def test_many_tied_or_unranked_bidders_are_counted_and_not_listed(client):
    bids = [citing(f"Bidder {letter}", lot="Chat") for letter in "ABCD"]
    text = tab_with(client, *bids, applications=[CHAT, CHAT | {"name": "Search"}]).text()
    assert "4 bids tie at" in text and re.search(r"4 bidders\W+No ranked bid for one or more lots", text)


def test_the_page_promises_no_larger_upload_than_the_server_takes(client):
    page = client.get("/bids").text
    most = int(re.search(r'data-most-bytes="(\d+)"', page)[1])
    assert most == client.application.config["MAX_CONTENT_LENGTH"] and f"of {most // 2**20} MB in all" in page


def test_a_revision_supersedes_a_bid_that_came_under_two_names():
    first, second = citing("£oœ", price=40) | {"source": "v1"}, citing("Łoś", price=35) | {"source": "v2"}
    purchase = review_of(first, second).purchase
    purchase = purchase.with_correction(purchase.bids[0].id, "bidder", "Łoś", "Garbled")
    (bid,) = purchase.with_bids([citing("Łoś", price=42) | {"source": "v3"}]).bids
    assert (bid.typed("price"), bid.revision) == ("42", 2)
