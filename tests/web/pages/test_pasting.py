"""Cells pasted into Plan's tables land beside the rows that they were copied for, and cost no other cell."""

import pytest

from tests.web.pages.test_plan import RACK, applications, open_files, paste, plan, press, priced, type_in

__all__ = ["plan", "priced"]


def cells(tab, field, table="applications"):
    return [row.get(field) for row in tab.store("purchase")[table]]


@pytest.mark.parametrize(
    ("text", "users"),
    [
        ("30\r\n15\r\n\r\n50\r\n", ["30", "15", None, "50"]),
        ("\r\n\r\n70\r\n", [None, None, "70", "5"]),
        ("1\t\n\t\n3\t\n4\t\n\t\n\t\n", ["1", None, "3", "4"]),
        ("1\n2\n3\n4\n\n6\n", ["1", "2", "3", "4", None, "6"]),
        ("Users at once\n1\n\n3\n", ["1", None, "3", "5"]),
    ],
)
def test_a_blank_line_keeps_its_place(plan, text, users):
    tab = plan(applications=applications(*"ABCD"))
    paste(tab, "applications users a1", text)
    assert cells(tab, "users") == users


@pytest.mark.parametrize(
    "text", ["Name\tModel\tUsers\nChat\tGPT-OSS 120B\t4500", "Application\tUsers at once\nChat\t4500"]
)
def test_a_row_pasted_under_a_header_updates_its_namesake(priced, text):
    chat, batch = priced.store("purchase")["applications"]
    assert "limit" not in paste(priced, "applications name a2", text)
    now = priced.store("purchase")["applications"]
    assert chat["hours"] and now == [chat | {"users": "4500", "model": now[0]["model"]}, batch]


def test_a_headers_unit_is_converted_or_the_paste_is_refused(priced):
    paste(
        priced, "applications name new", "Name\tModel\tFirst token (s)\tSpeed (tokens/s)\tUsers\nC\tKimi K3\t8\t30\t5"
    )
    assert (cells(priced, "max_ttft")[2], cells(priced, "min_interactivity")[2]) == ("8000", "30")
    before = priced.store("purchase")["applications"]
    assert "“First token (s)”" in paste(priced, "applications name a1", "Name\tFirst token (s)\nChat\t8")
    assert priced.store("purchase")["applications"] == before


def test_a_quote_in_another_currency_costs_no_price(priced):
    type_in(priced, "settings", "currency", "EUR")
    said = paste(priced, "quotes system_id new", f"System\tPrice\tPer\tCurrency\n{RACK}\t4.2\tGPU-hour\tUSD\n")
    assert "these prices are in USD, yours are in EUR" in said and cells(priced, "price", "quotes") == ["4"]
    paste(priced, "quotes system_id new", f"System\tPrice\tUnit\tVendor\n{RACK}\t4.2\tGPU-hour\tAlder\n")
    assert cells(priced, "price", "quotes") == ["4", "4.2"] and "€" in priced.text("headline")


def test_a_file_that_replaces_an_application_keeps_its_place_and_its_lot(priced):
    ids = cells(priced, "id")
    said = open_files(priced, more_csv=b"name,model,users,max_ttft,min_interactivity\nChat,gpt-oss-120b,9,,\n")
    assert "not saved" in said
    press(priced, "Replace it")
    assert (cells(priced, "id"), cells(priced, "users")[0], cells(priced, "hours")[0]) == (ids, "9", None)


def test_a_unit_price_is_the_price_and_two_columns_of_one_meaning_are_refused(priced):
    paste(priced, "quotes price new", "Supplier\tSystem\tUnit price\tUnit\nNew\tGoogle 72x GB300\t$3.20\tGPU-hour")
    assert priced.store("purchase")["quotes"][-1]["price"] == "3.2"
    assert "mean the same" in paste(priced, "quotes price new", "Unit\tPriced per\nGPU-hour\tpurchase")
