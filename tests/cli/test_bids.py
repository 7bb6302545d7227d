import io
import json
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from dashboard.cli import main
from dashboard.readers.tables.responses import read_responses
from tests.exports.reopen import text_of
from tests.plans import purchase_of

RELEASED = Path(__file__).parents[1] / "release" / "v1"
RESULT = "1.0.0.deepseek-v4_1-flash.mlperf_agentic_inference_dataset.1"
QUERY = ("--max-ttft", "500", "--min-interactivity", "50", "--users", "400")
HEADER = "Model,Submitter,System,Concurrency,System throughput (tokens/s),Interactivity (tokens/s per user),"
HEADER += "TTFT P95 (ms),Result ID,Systems offered,Price offered,Price terms"


def row(bidder="Alder", figures=",,,", price=44, system="Box"):
    return f"DeepSeek-V4.1-Flash,{bidder},{system},{figures},{RESULT},1,{price},USD per system-hour"


def bids(*arguments):
    result = CliRunner().invoke(main, ["bids", *map(str, arguments), "--format", "json"])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_responses_are_checked_and_ranked_and_a_damaged_one_loses_no_other(tmp_path):
    (tmp_path / "a.csv").write_text(f"{HEADER}\n{row()}\n{row('=Birch', '1024,58900,56.7,310', 9)}\n")
    (tmp_path / "b.xlsx").write_bytes(b"PK\x03\x04 cut short")
    found = bids(tmp_path / "b.xlsx", tmp_path / "a.csv", tmp_path / "gone.csv", *QUERY)
    assert [(one["bidder"], one["verdict"], one["rank"], one["annual_cost"]) for one in found["bids"]] == [
        ("Alder", "compliant", 1, 44 * 8760),
        ("=Birch", "fails", None, None),
    ]
    assert found["bids"][1]["checks"][0]["check"] == "cited_result"
    assert "49,702 tokens/s and 4,872 ms" in found["bids"][1]["checks"][0]["reason"]
    assert sorted(Path(one["path"]).name for one in found["problems"]) == ["b.xlsx", "gone.csv"]
    printed = CliRunner().invoke(main, ["bids", str(tmp_path / "a.csv"), *QUERY, "--format", "csv"]).stdout
    assert ",'=Birch," in printed


def test_a_purchase_gives_the_lots_and_a_later_file_revises_its_bid(tmp_path):
    lot = {"name": "Agent", "model": "DeepSeek-V4.1-Flash", "max_ttft": 500, "users": 400}
    purchase = purchase_of([lot]).with_bids(read_responses(f"{HEADER}\n{row()}".encode(), "first.csv")[0])
    (tmp_path / "p.json").write_text(json.dumps(purchase.stored()))
    (tmp_path / "second.csv").write_text(f"{HEADER}\n{row(price=40)}")
    (bid,) = bids(tmp_path / "p.json", tmp_path / "second.csv")["bids"]
    assert (bid["lot"], bid["annual_cost"]) == ("Agent", 40 * 8760)
    printed = CliRunner().invoke(main, ["bids", str(tmp_path / "p.json"), str(tmp_path / "second.csv")]).stdout
    assert printed.startswith("Alder leads at $350,400 a year") and "Price was “44” and is now “40”" in printed


def test_without_a_demand_the_command_says_so(tmp_path):
    (tmp_path / "a.csv").write_text(f"{HEADER}\n{row()}")
    result = CliRunner().invoke(main, ["bids", str(tmp_path / "a.csv")])
    assert result.exit_code == 1 and "A demand is needed" in result.stderr


def test_a_released_response_is_read_from_renamed_and_repeated_sheets_and_never_from_its_points():
    book = openpyxl.load_workbook(RELEASED / "report-with-response.xlsx")
    book.copy_worksheet(book["Vendor response"])["D2"] = "Second Box"
    book["Vendor response"].title = "Our bid"
    book.save(saved := io.BytesIO())
    (first, second), problems = read_responses(saved.getvalue(), "bid.xlsx")
    assert problems == [] and [one["cells"]["system"] for one in (first, second)] == [
        "Fictional Offered Box",
        "Second Box",
    ]
    wanted = {"price": "30", "price_terms": "EUR per system-hour", "quantity": "12", "percentile": "P95"}
    assert wanted.items() <= first["cells"].items()
    assert [(one["concurrency"], one["ttft"]) for one in first["points"]] == [("48", "390"), ("12", "210")]


@pytest.mark.parametrize(
    ("name", "expected"),
    [("report-with-response.xlsx", True), ("report.xlsx", False), ("my-curve.csv", False), ("prices.csv", False)],
)
def test_which_files_are_responses(name, expected):
    assert bool(read_responses((RELEASED / name).read_bytes(), name)[0]) is expected


def test_a_decimal_comma_and_seconds_in_the_header_read_like_the_clean_file(tmp_path):
    header = HEADER.replace(",", ";").replace("(ms)", "(s)")
    (tmp_path / "a.csv").write_text(
        f"{header}\n{row(figures='A').replace(',', ';').replace(';A;', ';512;35.185;80,2;0,418;')}"
    )
    assert bids(tmp_path / "a.csv", *QUERY)["bids"][0]["verdict"] == "compliant"


def test_a_row_of_units_counts_and_a_row_of_totals_is_no_point():
    header = HEADER.replace(" (ms)", "")
    content = f"{header}\n,,,,tokens/s,,s,,,,\n{row(figures='512,35185,80.2,0.418')}\nTotal,,,512,35185,,,,1,44,"
    (response,), problems = read_responses(content.encode(), "a.csv")
    assert problems == [] and [point["ttft"] for point in response["points"]] == ["0.418 s"]


def test_the_award_memo_is_written_beside_the_answer_and_another_ending_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text(f"{HEADER}\n{row()}")
    assert bids(tmp_path / "a.csv", *QUERY, "-o", tmp_path / "award.docx")["bids"][0]["rank"] == 1
    text = text_of((tmp_path / "award.docx").read_bytes(), "docx")
    assert f"First in rank: Alder, at ${44 * 8760:,} a year" in text
    assert f"result {RESULT}" in text
    refused = CliRunner().invoke(main, ["bids", str(tmp_path / "a.csv"), *QUERY, "-o", str(tmp_path / "award.txt")])
    assert (refused.exit_code, "must end in .pdf or .docx" in refused.output) == (2, True)


def test_a_bidder_spelt_two_ways_in_a_file_makes_one_bid():
    lines = [HEADER, row("C\u00e8dre", "64,9000,100,300"), row("\x1b[1mCe\u0300dre.\x1b[0m", "128,15000,90,400")]
    (bid,), problems = read_responses("\n".join(lines).encode(), "cedre.csv")
    assert (bid["cells"]["bidder"], len(bid["points"]), problems) == ("C\u00e8dre", 2, [])
