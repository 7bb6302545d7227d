import datetime
import io
import zipfile

import openpyxl
import pytest

from dashboard.analysis.own.contract import Contract
from dashboard.analysis.plan.purchase import PurchaseError
from dashboard.analysis.plan.review import Review
from dashboard.exports.document.clauses import clauses, request_clauses
from dashboard.exports.job import Job
from dashboard.exports.notices import Notices
from dashboard.exports.purchase_formats import export_purchase
from dashboard.readers.tables.responses import read_responses
from tests.bids import CHAT, PUBLISHED, RESULT, catalogue, citing, own_bid, response_csv, review_of
from tests.builders import ask
from tests.release.surfaces import file_text

LOTS = [CHAT, CHAT | {"name": "=Search", "users": 100, "hours": "08-20", "spares": 1}]


@pytest.mark.parametrize("name", ["request.pdf", "request.docx", "request.xlsx"])
def test_a_request_has_every_lot_and_no_price_budget_or_vendor(name):
    quote = {"curve_id": RESULT, "price": 7391, "per": "system-hour", "name": "Secret deal"}
    bid = own_bid("Alderwood", lot="Chat", price=8642)
    review = review_of(bid, applications=LOTS, quotes=[quote], budget=97531, submitter="Maker")
    file = export_purchase(review, name, Notices())
    text = " ".join(file_text(file.content, name).split())
    assert all(part in text for part in ("Lot 1: Chat", "Lot 2: =Search", "400 users", "08:00", "2030-06-30"))
    if zipfile.is_zipfile(packed := io.BytesIO(file.content)):
        parts = zipfile.ZipFile(packed)
        text += "".join(parts.read(part).decode(errors="replace") for part in parts.namelist())
    else:
        text += " ".join(word for word in ("Alderwood", "Maker", "Secret") if word.encode() in file.content)
    secrets = ("7391", "7,391", "8642", "8,642", "97531", "97,531", "Alderwood", "Maker", "Unicorn", "Secret", RESULT)
    assert [one for one in secrets if one in text + file.name] == []


def test_a_request_is_refused_rather_than_lack_a_lot():
    with pytest.raises(PurchaseError, match="Applications, row 2, max_ttft"):
        export_purchase(review_of(applications=[CHAT, CHAT | {"max_ttft": "soon"}]), "request.pdf", Notices())


def test_a_purchase_of_one_has_the_clauses_of_a_single_request():
    query = {name: value for name, value in CHAT.items() if name != "name"}
    single = clauses(Job(ask(catalogue(), contents="request", purchase_by="2030-06-30", **query)))
    assert single == request_clauses(review_of().lots, None)
    assert any("400 users" in one.text and "500 ms" in one.text for one in single)


def fill(sheet, answers, points=()):
    rows = {row[0].value: row[0].row for row in sheet.iter_rows()}
    for label, answer in answers.items():
        sheet.cell(rows[label], 2, answer)
    for number, point in enumerate(points, rows["Concurrency"] + 1):
        for place, figure in enumerate(point, 1):
            sheet.cell(number, place, figure)
    return rows


def test_the_workbook_comes_back_as_compliant_bids():
    review = review_of(applications=LOTS)
    blank = export_purchase(review, "request.xlsx", Notices()).content
    assert not read_responses(blank, "")[0]
    book = openpyxl.load_workbook(io.BytesIO(blank))
    assert book.sheetnames == ["Instructions", "Lot 1", "Lot 2"]
    offer = {"Systems offered": 4, "Price": 30.125, "Price unit": "system-hour", "Currency": "USD"}
    own = {"Bidder": "Alder", "Accelerator": "Unicorn", "Accelerators per system": 8, "Availability": "Preview"}
    own |= {"Delivery date": datetime.date(2030, 3, 4), "Promise to verify": "Yes", "Division": "Standardized"}
    own |= {"Measured with": "MLPerf Endpoints client", "Percentile": "P95"}
    rows = fill(book["Lot 1"], offer | own, [(*point, 9.5, 8, 10.2) for point in PUBLISHED])
    fill(book["Lot 2"], offer | {"Result ID": RESULT, "Billing": "when-used"})
    rules = {str(cells): rule.type for rule in book["Lot 1"].data_validations.dataValidation for cells in rule.sqref}
    kinds = [rules[f"B{rows[label]}"] for label in ("Price", "Price unit", "Systems offered", "Delivery date")]
    assert kinds == ["decimal", "list", "whole", "date"]
    book["Lot 1"].title = "Our offer"
    book.save(saved := io.BytesIO())
    responses, problems = read_responses(saved.getvalue(), "alder.xlsx")
    first, second = Review(review.purchase.with_bids(responses), review.results).tender.offers
    assert problems == [] and (first.point.response_p95_ms, first.point.power_kw) == (9500, 10.2)
    assert [(one.bidder, one.lot.number, one.verdict, one.annual_cost) for one in (first, second)] == [
        ("Alder", 1, "compliant", 4 * 30.125 * 8760),
        ("Alder", 2, "compliant", 2 * 30.125 * 8760 / 2),
    ]


def test_a_delivery_is_tested_at_the_point_that_sized_the_bid():
    (offer,) = review_of(citing()).tender.offers
    assert (
        Contract(offer.curve, offer.lot.query, offer.bidder, offer.lot.title, offer.sizing.rates).point == offer.point
    )


def filled_form(change):
    review = review_of(applications=LOTS)
    book = openpyxl.load_workbook(io.BytesIO(export_purchase(review, "request.xlsx", Notices()).content))
    offer = {"Bidder": "Alder", "Systems offered": 4, "Price": 30, "Price unit": "system-hour", "Currency": "USD"}
    change(book, fill(book["Lot 1"], offer | {"Result ID": RESULT}))
    book.save(saved := io.BytesIO())
    return Review(review.purchase.with_bids(read_responses(saved.getvalue(), "a.xlsx")[0]), review.results).tender


@pytest.mark.parametrize(
    ("label", "down", "column"),
    [
        ("Remarks", 0, 2),
        ("Remarks", 1, 1),
        ("Price", 0, 3),
        ("Price", 0, 8),
        ("Concurrency", 1, 8),
        ("Concurrency", 16, 1),
    ],
)
@pytest.mark.parametrize(("words", "verdict"), [("Set-up fee 150000", "ask"), ("With thanks", "compliant")])
def test_whatever_a_bidder_writes_on_the_form_is_told(label, down, column, words, verdict):
    (offer,) = filled_form(lambda book, rows: book["Lot 1"].cell(rows[label] + down, column, words)).offers
    assert offer.verdict == ("ask" if label == "Price" else verdict) and words in offer.check("price").reason


@pytest.mark.parametrize("answers", [{"Bidder": "Alder"}, {"Bidder": "Alder", "System": "No bid"}])
def test_a_form_that_is_only_signed_or_declined_is_no_bid(answers):
    (offer,) = filled_form(lambda book, _: fill(book["Lot 2"], answers)).offers
    assert "remarks" not in offer.bid.cells


def test_a_sheet_that_a_bidder_adds_or_a_label_that_it_scales_is_asked_about():
    (offer,) = filled_form(lambda book, _: book.create_sheet("More").append(["Set-up fee", 50000])).offers
    assert offer.verdict == "ask" and "Sheet More: Set-up fee 50000" in offer.check("price").reason
    (offer,) = filled_form(lambda book, rows: book["Lot 1"].cell(rows["Price"], 1, "Price (thousands)")).offers
    assert (offer.verdict, offer.annual_cost) == ("ask", None)


@pytest.mark.parametrize(("column", "below"), [({"Set-up fee": 50000}, b""), ({}, b"\nSet-up fee: 50000\n")])
def test_what_a_bidder_adds_to_a_flat_sheet_is_a_remark(column, below):
    (bid,), _ = read_responses(response_csv(**column) + below, "a.csv")
    assert bid["cells"]["remarks"] == "Set-up fee: 50000"


def test_a_note_beside_a_point_costs_no_point_in_a_form_saved_as_csv():
    text = b"Bidder,System,Price offered,Concurrency,Throughput,\nA,B,3,8,800,\n,,,16,1500,estimated\n"
    (bid,), problems = read_responses(text, "a.csv")
    assert (len(bid["points"]), bid["cells"]["remarks"], problems) == (2, "estimated", [])


@pytest.mark.parametrize("place", ["beside", "between", "below"])
def test_what_a_bidder_writes_among_the_instructions_is_a_remark(place):
    def write(book, _):
        sheet = book["Instructions"]
        step = next(cell.row for cell in sheet["A"] if cell.value == "Step 4")
        row, column = {"beside": (step, 3), "between": (step + 1, 2), "below": (sheet.max_row + 2, 1)}[place]
        sheet.cell(row, column, "Set-up fee 50000")

    (offer,) = filled_form(write).offers
    assert (offer.verdict, offer.bid.cells["remarks"]) == ("ask", "Sheet Instructions: Set-up fee 50000")


def test_a_fence_or_a_rule_is_no_remark():
    assert read_responses(b"```\n" + response_csv() + b"\n-----\n```\n", "a") == read_responses(response_csv(), "a")
