import io

import openpyxl
import pytest

from dashboard.analysis.plan.application import MAX_APPLICATIONS
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.rates import Quote
from dashboard.exports.spreadsheet.cells import Column, Sheet
from dashboard.exports.spreadsheet.plan_files import (
    load_applications,
    load_prices,
    purchase_of_tables,
)
from dashboard.exports.spreadsheet.workbook import workbook_of
from tests.builders import curve, results_of

RESULTS = results_of(curve("a", (50, 100)), curve("b", (50, 100)))


def prices(text):
    rates, problems = load_prices(text.encode(), "prices.csv", RESULTS)
    return rates, [problem.message for problem in problems]


def test_a_plain_prices_file_is_in_dollars_at_full_use():
    rates, problems = prices("curve_id,price,per\na,3.6,system-hour\n")
    assert (rates.quotes, rates.currency, rates.utilization, problems) == ({"a": Quote(3.6)}, "USD", 1, [])


@pytest.mark.parametrize("layout", ["Price ({}),per\na,229", "Price {},per\na,229", "price,per\na,{}229"])
@pytest.mark.parametrize(("sign", "currency"), [("₹", "INR"), ("₩", "KRW"), ("€", "EUR"), ("zł", "PLN"), ("₫", None)])
def test_a_price_is_never_taken_for_dollars_against_its_sign(layout, sign, currency):
    rates, problems = prices(f"curve_id,{layout.format(sign)},system-hour\n")
    if currency:
        assert (rates.quotes, rates.currency, problems) == ({"a": Quote(229)}, currency, [])
    else:
        assert not rates.quotes and problems


@pytest.mark.parametrize("sign", ["\\", "?"])
def test_a_sign_that_a_code_page_lost_is_asked_about(sign):
    rates, problems = prices(f"curve_id,Price ({sign}),per\na,229,system-hour\n")
    assert not rates.quotes and f'the unit "{sign}" is not understood' in problems[0]


def test_prices_load_as_a_european_spreadsheet_saves_them():
    rates, problems = prices(
        "Angebote\n\nCurve ID;Price;Per;Years;Electricity;Utilisation\n"
        "A;1.250.000,50 €;Purchase;5;0,12;0,8\nb;2,5 €;GPU hour;;;80 %\n"
    )
    assert rates.quotes == {"a": Quote(1_250_000.5, "purchase", 5, 0.12), "b": Quote(2.5, "accelerator-hour")}
    assert (rates.currency, rates.utilization, problems) == ("EUR", 0.8, [])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("b,0,system-hour,", "must be above 0"),
        ("b,,system-hour,", "is empty"),
        ("b,5,month,", "must be system-hour"),
        ("b,500000,purchase,", "needs the years"),
        ("b,5,system-hour,EUR", "a file has one currency"),
        ("b,£5,system-hour,", "a file has one currency"),
        ("b,$5,system-hour,EUR", "but the price is in $"),
        ("a,6,system-hour,", "another price"),
        ("z,6,system-hour,", "no curve has the ID"),
    ],
)
def test_a_bad_price_is_named_and_the_others_are_kept(row, cause):
    rates, (problem,) = prices(f"curve_id,price,per,currency\na,5,system-hour,USD\n{row}\n")
    assert rates.quotes == {"a": Quote(5)}
    assert problem.startswith("row 3, column") and cause in problem


def test_a_newer_format_is_refused_by_name():
    rates, (problem,) = prices("curve_id,price,per,format_version\na,5,system-hour,2\n")
    assert not rates.quotes and "format version 2" in problem


def test_applications_load_with_units_and_other_spellings():
    text = "Application\tModel\tMax TTFT (s)\tPercentile\tSpeed floor\tUsers\tHeadroom\n"
    text += "Chat\tKimi K3\t0.4\tP99\t20 tok/s\t1 500\t0.2\n"
    (application,), _, problems, _ = load_applications(text.encode("utf-16"), "apps.txt")
    wanted = {
        "model": "kimi-k3",
        "max_ttft": 400,
        "ttft_percentile": 99,
        "min_interactivity": 20,
        "max_response": None,
        "users": 1500,
    }
    assert (dict(application.parameters), problems) == (wanted | {"tokens_per_s": None, "headroom": 20}, [])


def test_a_misspelt_limit_column_is_not_dropped_in_silence():
    _, _, (unused, problem), _ = load_applications(
        b"model,max_tfft,min_interactivity,users\nkimi-k3,400,20,5\n", "apps.csv"
    )
    assert "no column max_ttft" in problem.message and "max_tfft" in unused.message


def test_too_many_applications_are_refused():
    loaded = load_applications(b"model,users\n" + b"kimi-k3,5\n" * (MAX_APPLICATIONS + 1), "apps.csv")
    assert not loaded.typed and "more than 500 applications" in loaded.problems[0].message


def test_a_table_of_api_prices_holds_no_application():
    purchase, problems = purchase_of_tables(b"model,name,input,output\nfable,API,0.15,0.6\n", "api.csv", RESULTS)
    assert (len(purchase.api_prices), purchase.applications, problems) == (1, [], [])


@pytest.mark.parametrize("name", ["=1+1", "{=1+1}", "<r>x</r>"])
def test_a_name_stays_text_in_a_workbook(name):
    cell = openpyxl.load_workbook(io.BytesIO(workbook_of([Sheet("Names", [Column("name", "name")], [[name]])]))).active[
        "A2"
    ]
    assert (cell.value, cell.data_type) == (name, "s")


@pytest.mark.parametrize(
    ("table", "currency", "used"),
    [
        ("input,output\nfable,€0.15,€0.60", "EUR", True),
        ("input,output\nfable,0.15,0.6", "EUR", True),
        ("Input ($/1M tokens),Output price (USD per MTok)\nfable,0.15,0.6", "USD", True),
        ("Input ($/1M tokens),Output ($/1M tokens)\nfable,0.15,0.6", "EUR", False),
        ("input,output,currency\nfable,0.15,0.6,USD", "EUR", False),
        ("input,output\nfable,€0.15,€0.60", "USD", False),
    ],
)
def test_api_prices_keep_their_currency_in_the_purchase_that_they_join(table, currency, used):
    purchase, problems = purchase_of_tables(f"model,{table}\n".encode(), "api.csv", RESULTS)
    review = Review(purchase.with_settings(currency=currency), RESULTS)
    assert problems == [] and [price[2:] for price in review.api_prices] == [(0.15, 0.6)] * used
    assert ["nothing is converted" in fault.cause for fault in review.faults] == [True, True] * (not used)


@pytest.mark.parametrize(
    ("header", "cell", "years"), [("Term (years)", "4", 4), ("Term", "18 months", 1.5), ("Term", "24", None)]
)
def test_a_term_gives_the_years_only_with_its_unit(header, cell, years):
    rates, problems = prices(f"curve_id,Vendor,price,per,{header}\na,Alder,5000,purchase,{cell}\n")
    assert rates.quotes == ({"a": Quote(5000, "purchase", years, name="Alder")} if years else {})
    assert bool(problems) != bool(years)


def test_a_rental_keeps_its_price_whatever_its_term_says():
    assert prices("curve_id,price,per,Term\na,5,system-hour,one year reserved\n")[0].quotes == {"a": Quote(5)}


def test_part_of_a_systems_name_is_asked_about(published):
    rates, (problem,) = load_prices(b"system,price,per\nAzure ND,5,system-hour\n", "prices.csv", published)
    assert not rates.quotes and "is “Azure ND GB300-v6 · 48× GB300” meant?" in problem.message


@pytest.mark.parametrize("separator", [", ", " , ", "; "])
def test_spaces_beside_the_separator_do_not_divide_a_header(separator):
    rows = (("curve_id", "Vendor", "price", "per", "Term (years)"), ("a", "Alder Ltd", "5000", "purchase", "4"))
    rates, problems = prices("\n".join(map(separator.join, rows)))
    assert (rates.quotes, problems) == ({"a": Quote(5000, "purchase", 4, name="Alder Ltd")}, [])
