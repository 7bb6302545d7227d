import io

import pytest

import dashboard
from dashboard.analysis.query.rates import Quote, Rates
from tests.builders import curve, results_of
from tests.exports.reopen import R1, R1_ID, csv_records, exported, records, workbook

THROUGHPUT = "System throughput (tokens/s)"


@pytest.fixture(scope="module")
def content(published):
    return exported(published, "report.xlsx", **R1).content


def test_the_shortlist_holds_the_reading_as_unrounded_numbers(content):
    book = workbook(content)
    assert book.sheetnames == ["Requirement", "Shortlist", "Points", "Notes", "Vendor response"]
    (row,) = records(book["Shortlist"])
    assert (round(row[THROUGHPUT]), row["Concurrency"], row["Result ID"]) == (82_686, 512, R1_ID)
    assert 376 < row["TTFT P95 (ms)"] < 377 and row["Workload"] == "single-turn"
    assert [row["Concurrency"] for row in records(book["Points"]) if row["Is the reading"] == "yes"] == [512]
    assert all(sheet.freeze_panes for sheet in book)


def test_the_native_chart_reads_the_points_sheet(content):
    book = workbook(content)
    (series,) = book["Requirement"]._charts[0].series
    sheet, cells = series.yVal.numRef.f.split("!")
    assert [cell.value for (cell,) in book[sheet][cells]] == [row[THROUGHPUT] for row in records(book["Points"])]


def test_the_csv_has_the_shortlist_sheets_columns_and_figures(published, content):
    (row,), (same,) = (
        records(workbook(content)["Shortlist"]),
        csv_records(exported(published, "report.csv", **R1).content),
    )
    assert list(row) == list(same) and float(same[THROUGHPUT]) == pytest.approx(row[THROUGHPUT], rel=1e-14)


def test_a_filtered_cost_ranking_exports_its_rows_metric_and_price():
    results = results_of(curve("A", (50, 1000), precision="FP4"), curve("B", (50, 2000), precision="FP8"))
    rates = Rates.of({"A": Quote(3.6), "B": Quote(3.6)})
    (row,) = csv_records(exported(results, "report.csv", rates=rates, precision="fp4", rank_by="dollar").content)
    assert (row["Curve ID"], row["Hourly cost used (USD)"]) == ("A", "3.6")
    assert float(row["Ranked by: tokens per dollar, derived"]) == pytest.approx(1e6)


def test_no_name_becomes_a_formula():
    results = results_of(curve("=1+1", (50, 1000), model="=Notes!A1"))
    book = workbook(exported(results, "report.xlsx", title="=2+2").content)
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    assert csv_records(exported(results, "report.csv").content)[0]["Submitter"] == "'=1+1"


def test_the_workbook_reads_back_as_the_same_points(published, content, tmp_path):
    (tmp_path / "report.xlsx").write_bytes(content)
    table, points = dashboard.load(tmp_path / "report.xlsx"), published.curve(R1_ID).points
    for name in ("concurrency", "system_tps", "interactivity", "ttft_p95_ms", "power_kw", "accelerators_used"):
        assert list(table[name]) == pytest.approx([getattr(point, name) for point in points])


def test_the_vendor_response_is_blank_and_reads_back_once_filled_in(content, tmp_path):
    book = workbook(content)
    rows = records(book["Vendor response"])
    assert "400 ms at P95" in rows[0]["Operating point"]
    assert {header for row in rows for header, cell in row.items() if cell} == {"Operating point", "Model"}
    offer = {"System": "Acme box", "Concurrency": 64, THROUGHPUT: 3000, "TTFT P95 (ms)": 350}
    for header, value in (offer | {"Interactivity (tokens/s per user)": 50}).items():
        book["Vendor response"].cell(2, list(rows[0]).index(header) + 1, value)
    book.save(saved := io.BytesIO())
    (tmp_path / "reply.xlsx").write_bytes(saved.getvalue())
    table = dashboard.load(tmp_path / "reply.xlsx")
    assert table[["system", "model", "system_tps"]].values.tolist() == [["Acme box", "deepseek-r1", 3000]]
