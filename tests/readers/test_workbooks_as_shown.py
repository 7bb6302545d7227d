"""Plan's files are read as their cells are shown, and lose no row or column unsaid."""

import io
import subprocess

import openpyxl
import pytest
import xlsxwriter

from dashboard.exports.spreadsheet.plan_files import load_applications, load_quotes
from dashboard.readers.tables.grids import grids

HEADER = ["name", "model", "max_ttft", "min_interactivity", "users", "headroom"]
FIRST, SECOND = "1.0.0.kimi-k3.agentic_combined.1", "1.0.0.kimi-k3.agentic_combined.2"


def workbook(*rows):
    """A cell is a value, or a value with its number format."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row, 1):
            value, shape = cell if isinstance(cell, tuple) else (cell, "General")
            book.active.cell(number, column, value).number_format = shape
    book.save(file)
    return file.getvalue()


def resaved(content, kind, folder):
    (folder / "book.xlsx").write_bytes(content)
    command = ["soffice", f"-env:UserInstallation={folder.as_uri()}/profile", "--headless", "--convert-to", kind]
    subprocess.run([*command, "book.xlsx"], cwd=folder, check=True, capture_output=True)
    return (folder / f"book.{kind}").read_bytes()


def headrooms(*cells):
    return workbook(HEADER, *(["A", "kimi-k3", 6000, 25, 1000, cell] for cell in cells))


def test_a_percentage_is_what_its_cell_shows():
    cells = [(0.5, "0%"), (1, "0%"), (1.5, "0.0%"), (0.005, "0.0%"), (0.12125, "0.000%"), 20, (15, '0"%"')]
    applications, _, problems, _ = load_applications(headrooms(*cells), "a.xlsx")
    assert ([one.parameters["headroom"] for one in applications], problems) == ([50, 100, 150, 0.5, 12.125, 20, 15], [])


@pytest.mark.slow
def test_other_kinds_of_workbook_show_their_percentages_or_are_asked_about(tmp_path):
    content = headrooms((0.5, "0%"), (1.5, "0%"), (1.5, "0%"), 20)
    applications, _, problems, _ = load_applications(resaved(content, "ods", tmp_path), "a.ods")
    assert ([one.parameters["headroom"] for one in applications], problems) == ([50, 150, 150, 20], [])
    applications, _, problems, _ = load_applications(resaved(content, "xls", tmp_path), "a.xls")
    assert [one.parameters["headroom"] for one in applications] == [50, 20]
    assert 'row 3, column "headroom": 1.5 may be shown as 150%' in problems[0].message


@pytest.mark.parametrize(
    ("shape", "currency"),
    [
        ("[$€-2] #,##0.00", "EUR"),
        ('#,##0.00\\ "€"', "EUR"),
        ("[$£-809]#,##0.00", "GBP"),
        ("#,##0.00\\ [$CHF]", "CHF"),
        ('_("$"* #,##0.00_)', "USD"),
        ("[$-409]0.00", "USD"),
        ("#,##0.00\\ _€", "USD"),
    ],
)
def test_a_price_is_in_the_currency_that_its_cell_shows(published, shape, currency):
    content = workbook(["curve_id", "price", "per"], [FIRST, (4.125, shape), "accelerator-hour"])
    rates, _, _, problems, _ = load_quotes(content, "p.xlsx", published)
    assert (rates.currency, rates.quotes[FIRST].price, problems) == (currency, 4.125, [])


def test_two_currencies_in_one_workbook_are_named(published):
    rows = ([FIRST, (4.5, "[$€-2] 0.00"), "accelerator-hour"], [SECOND, (700, "[$¥-411]0"), "accelerator-hour"])
    rates, _, _, (problem,), _ = load_quotes(workbook(["curve_id", "price", "per"], *rows), "p.xlsx", published)
    assert (rates.currency, list(rates.quotes)) == ("EUR", [FIRST])
    assert "row 3" in problem.message and "JPY" in problem.message and "EUR" in problem.message


@pytest.mark.parametrize("column", ["max_ttft", "model"])
def test_a_formula_with_no_stored_value_is_reported_and_never_passes_for_no_limit(column):
    row = dict(zip(HEADER, ["A", "kimi-k3", 2000, 25, 1000], strict=False)) | {column: "=2*1000"}
    applications, _, (problem,), _ = load_applications(workbook(HEADER, list(row.values())), "a.xlsx")
    assert applications == [] and f'row 2, column "{column}": is a formula with no stored value' in problem.message


def test_blank_rows_below_a_table_do_not_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr("dashboard.readers.quotas.MAX_ROWS", 50)
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["concurrency", 8])
        sheet.write_string(200, 0, "")
        sheet.write_formula(201, 0, '=""', value="")
    assert [list(grid.rows) for (grid,) in grids(file.getvalue())] == [[["concurrency"], [8]]]


def test_an_application_may_be_called_average_and_a_row_of_totals_is_still_no_application():
    text = ",".join(HEADER) + "\nPeak,kimi-k3,6000,25,2000\nAverage,kimi-k3,6000,25,800\nTotal,,,,2800"
    applications, _, problems, _ = load_applications(text.encode(), "a.csv")
    assert ([one.name for one in applications], problems) == (["Peak", "Average"], [])


def test_the_pages_own_headings_are_read_and_any_other_filled_column_is_named():
    text = ",".join(HEADER[:5]) + ",Spare,In flight per user,Buffer,Notes\nA,kimi-k3,6000,25,9,2,3,20%,"
    (application,), _, (problem,), _ = load_applications(text.encode(), "a.csv")
    assert (application.parameters["spares"], application.parameters["requests_per_user"]) == (2, 3)
    assert problem.message == 'column not used: "Buffer"'


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_cells_merged_down_a_column_hold_for_each_row_as_shown(tmp_path, kind):
    book = openpyxl.load_workbook(io.BytesIO(headrooms((1.5, "0%"), None)))
    for merged in ("B2:B3", "F2:F3"):
        book.active.merge_cells(merged)
    book.save(saved := io.BytesIO())
    content = resaved(saved.getvalue(), kind, tmp_path) if kind == "ods" else saved.getvalue()
    applications, _, problems, _ = load_applications(content, "a")
    read = [(one.parameters["model"], one.parameters["headroom"]) for one in applications]
    assert (read, problems) == ([("kimi-k3", 150)] * 2, [])
