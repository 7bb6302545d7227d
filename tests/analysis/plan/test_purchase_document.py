"""The purchase as a document: editing, faults, and what has changed since it was saved."""

import datetime

import pytest

from dashboard.analysis.plan import purchase_wording
from dashboard.analysis.plan.hours import read_hours
from dashboard.analysis.plan.purchase import Purchase, PurchaseError
from dashboard.analysis.plan.review import Review
from tests.builders import curve, results_of
from tests.plans import purchase_of

CHAT = {"name": "Chat", "model": "fable", "users": 4, "max_ttft": 500}
QUOTE = {"system_id": "old box", "price": 10, "per": "system-hour"}
OLD = curve("old", (50, 100), (40, 180))
RESULTS = results_of(OLD)


def test_rows_keep_their_ids_through_edits_and_a_copied_row_gets_its_own():
    purchase = purchase_of([CHAT, CHAT, CHAT]).without("applications", "a1").with_cells("applications", "a3", name="B")
    purchase = purchase.with_added("applications", [purchase.applications[0] | {"shown": "1"}])
    assert [(row["id"], row["name"]) for row in purchase.applications] == [("a2", "Chat"), ("a3", "B"), ("a1", "Chat")]


def test_a_pick_replaces_that_of_its_own_choice_only():
    purchase = (
        purchase_of([CHAT | {"choice": choice} for choice in "xXy"]).with_pick("a1").with_pick("a3").with_pick("a2")
    )
    assert [row["id"] for row in purchase.applications if row.get("picked")] == ["a2", "a3"]


def test_a_faulty_cell_is_kept_as_typed_named_by_row_and_field_and_allows_no_verdict():
    rows = [CHAT, CHAT | {"hours": "08-", "users": "3,0,"}, {}]
    purchase = purchase_of(
        rows, [QUOTE, QUOTE | {"system_id": "nobody"}], [{"model": "fable", "output": 1}], budget="1M"
    )
    assert Purchase.read(purchase.stored(), "it") == purchase
    review = Review(purchase, RESULTS)
    assert purchase.applications[1]["hours"] == "08-"
    places = [("applications", "a2", "users"), ("applications", "a2", "hours"), ("quotes", "q2", "system_id")]
    assert [fault[:3] for fault in review.faults] == [*places, ("api_prices", "p1", "input")]
    assert purchase_wording.headline(review.plan) == "$175,200 a year, without the entries to correct"


def test_a_budget_in_another_currency_is_refused_and_a_past_date_is_questioned():
    review = Review(purchase_of([CHAT], budget="€3M", purchase_by="2030-01-01"), RESULTS, datetime.date(2030, 1, 2))
    assert ([fault.field for fault in review.faults], review.query.budget) == (["budget"], None)
    assert [one.cause for one in review.questions] == ["2030-01-01 is past. Is that meant?"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2, "bids": []}, "has format version 2, and this release reads up to 1"),
        ({"version": True}, "states no format version"),
        ({"format": "other"}, "is not a purchase"),
        ({"applications": [{"id": "a", "max_tft": "400"}]}, "applications, row 1: “max_tft” is not a field"),
        ({"quotes": [{"id": "a"}, {"id": "a"}]}, "quotes, row 2: it needs an id of its own"),
        ({"quotes": [{"id": "a", "price": [1]}]}, "quotes, row 1, price: must be text or a number"),
        ({"applications": [{"id": str(n)} for n in range(501)]}, "more than 500"),
        ({"basis": {"saved_on": "soon"}}, "basis, saved_on"),
    ],
)
def test_a_damaged_or_newer_document_is_refused_by_name(change, cause):
    with pytest.raises(PurchaseError, match=f"^mine.json: .*{cause}"):
        Purchase.read(Purchase().stored() | change, "mine.json")


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("08-20", (8, 12)),
        ("22–06", (22, 8)),
        ("8:00 to 20:00", (8, 12)),
        ("9am-12pm", (9, 3)),
        ("18-24", (18, 6)),
        ("0-24", (0, 24)),
        ("24/7", (0, 24)),
    ],
)
def test_hours_as_people_write_them(typed, hours):
    assert read_hours(typed) == read_hours(read_hours(typed).clock) == hours


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2026-08-20", "is a date"),
        ("20-Aug", "is a date"),
        ("46254", "is a date"),
        ("8:30-20", "whole hours"),
        ("8-25", "whole hours"),
        ("1-5pm", "both ends"),
        ("12", "no span"),
    ],
)
def test_hours_that_a_spreadsheet_made_a_date_of_are_not_guessed(typed, cause):
    with pytest.raises(ValueError, match=cause):
        read_hours(typed)


@pytest.mark.parametrize(
    ("curves", "said"),
    [
        ([OLD, curve("slow", (50, 100))], []),
        ([[point._replace(ttft_p50_ms=50) for point in OLD]], []),
        (
            [OLD, curve("new", (50, 900, 100, {"concurrency": 4}))],
            ["A new result serves Chat on 8 accelerators instead of 16: get a quote for new · 8× Unicorn."],
        ),
        ([curve("old", (50, 100), (40, 180, 900))], ["{} has changed: Chat takes 4 systems instead of 2."]),
        ([curve("old", (50, 100), (40, 170))], ["{} has changed, but not the fleet for Chat."]),
        ([curve("old", (50, 100), (40, 180), status="unverified")], ["{} is no longer verified: it is unverified."]),
        ([curve("other", (50, 100), model="myth")], ["{}, on which Chat rested, is no longer in the catalogue."]),
    ],
)
def test_a_newer_catalogue_says_what_changed_for_this_purchase(curves, said):
    saved = Purchase.read(Review(purchase_of([CHAT], [QUOTE]), RESULTS).saved().stored(), "it")
    assert Review(saved, results_of(*curves)).changes == [
        one.format("The fable result of old · 8× Unicorn") for one in said
    ]


def test_an_edit_after_opening_is_no_news():
    saved = Review(purchase_of([CHAT], [QUOTE]), RESULTS).saved()
    assert Review(saved.with_cells("applications", "a1", users=400), RESULTS).changes == []
