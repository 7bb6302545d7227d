"""A table opened on Plan keeps its rows at fault, so that no verdict is given without them."""

import pytest

from dashboard.analysis.plan.review import Review
from dashboard.exports.spreadsheet.plan_files import purchase_of_tables
from tests.builders import curve, results_of

RESULTS = results_of(curve("a", (50, 100)), curve("b", (50, 100)))
MODEL = RESULTS.model_of("a")
APPLICATIONS = f"name,model,TTFT (s),min_interactivity,users\nChat,{MODEL},9,,50\n"
PRICES = "curve_id,price,per,currency\na,1,system-hour,USD\n"


def opened(text):
    return purchase_of_tables(text.encode(), "table.csv", RESULTS)


def planned(applications=APPLICATIONS, prices=PRICES):
    purchase = opened(applications)[0].with_rows("quotes", opened(prices)[0].quotes)
    return Review(purchase.with_settings(budget="1M"), RESULTS)


def test_clean_tables_are_within_budget():
    review = planned()
    assert (review.faults, review.plan.against_budget) == ([], "within")


@pytest.mark.parametrize(
    ("line", "cell", "text"),
    [
        (f"Search,{MODEL},1.5,,3OOO", "users", "3OOO"),
        (f"Search,{MODEL},soon,,30", "max_ttft", "soon"),
        (f"Search,{MODEL},1.5,,3,000", "users", "3?"),
        ("Search,,1.5,,30", "model", None),
    ],
)
def test_an_application_that_cannot_be_read_stays_at_fault(line, cell, text):
    review = planned(f"{APPLICATIONS}{line}\n")
    assert [row["name"] for row in review.purchase.applications] == ["Chat", "Search"]
    assert review.purchase.applications[1].get(cell) == text and cell in [fault.field for fault in review.faults]
    assert review.plan.against_budget == "unknown"


def test_its_other_cells_keep_their_headers_units():
    purchase, (problem,) = opened(f"{APPLICATIONS}Search,{MODEL},1.5,,3OOO\n")
    assert problem.message == 'row 3, column "users": "3OOO" is not a number; correct or remove the row'
    corrected = purchase.with_cells("applications", purchase.applications[1]["id"], users="3000")
    assert Review(corrected, RESULTS).applications[1].parameters["max_ttft"] == 1500


@pytest.mark.parametrize(
    ("line", "price"),
    [
        ("b,O.5,system-hour,USD", "O.5"),
        ("b,0.5,fortnight,USD", "0.5"),
        ("b,0.5,system-hour,EUR", "0.5 EUR"),
        ("c,0.5,system-hour,USD", "0.5"),
        ("a,0.5,system-hour,USD", "0.5?"),
    ],
)
def test_a_quote_that_cannot_be_used_stays_at_fault(line, price):
    review = planned(prices=f"{PRICES}{line}\n")
    assert [row["price"] for row in review.purchase.quotes] == ["1", price]
    assert (review.plan.totals.annual_cost, review.plan.against_budget) == (50 * 8760, "unknown")


def test_an_api_price_that_cannot_be_read_stays_at_fault():
    purchase, _ = opened(f"model,name,input,output\n{MODEL},One,1,2\n{MODEL},Two,1,tbc\n")
    (fault,) = Review(purchase, RESULTS).faults
    assert (fault.field, purchase.api_prices[1]["output"]) == ("output", "tbc")


def test_a_heading_and_a_system_without_a_price_are_no_rows():
    review = planned(f"{APPLICATIONS}Internal\nSearch,{MODEL},9,,5\n", f"{PRICES}b,,system-hour,USD\n")
    assert (len(review.purchase.applications), len(review.purchase.quotes), review.faults) == (2, 1, [])
