"""Every row of EXPORTS, and a row that is added to it."""

import subprocess
import sys

import pytest

from dashboard.analysis.plan.purchase import Purchase
from dashboard.analysis.plan.review import Review
from dashboard.exports import formats, purchase_formats
from dashboard.exports.formats import EXPORTS, ExportFormat, Written
from dashboard.exports.notices import Notices
from dashboard.exports.purchase_formats import PLAN_EXPORTS, PurchaseFormat, export_purchase
from tests.exports.reopen import R1, exported, text_of

OFFICE = "application/vnd.openxmlformats-officedocument"
STARTS = {
    "image/png": b"\x89PNG",
    "image/svg+xml": b"<svg",
    "application/pdf": b"%PDF",
    f"{OFFICE}.wordprocessingml.document": b"PK",
    f"{OFFICE}.spreadsheetml.sheet": b"PK",
    f"{OFFICE}.presentationml.presentation": b"PK",
    "text/csv": b"\xef\xbb\xbf",
}


@pytest.mark.parametrize("row", EXPORTS, ids=lambda row: row.name)
def test_a_file_is_of_the_type_that_its_row_names(row, published):
    file = exported(published, row.name, **R1)
    assert file.content.startswith(STARTS[row.media_type])
    assert file.name.endswith(f".{row.extension}")


@pytest.mark.parametrize("row", PLAN_EXPORTS, ids=lambda row: row.name)
def test_every_plan_file_names_the_application_and_is_marked_confidential(row, published):
    purchase = Purchase().with_added("applications", [R1 | {"name": "Helpdesk", "users": 5000}])
    file = export_purchase(Review(purchase, published), row.name, Notices())
    assert file.content.startswith(STARTS[row.media_type])
    assert file.name == f"Confidential - Purchase plan - {row.name}"
    assert "Helpdesk" in text_of(file.content, file.name)


def test_a_new_file_is_one_row(monkeypatch, run, tmp_path):
    row = ExportFormat("report.txt", "Text", "text/plain", lambda job: Written(job.title.encode()))
    memo = PurchaseFormat("memo.txt", "Text", "text/plain", lambda one, _: Written(one.applications[0].name.encode()))
    monkeypatch.setattr(purchase_formats, "PLAN_EXPORTS", (memo,))
    monkeypatch.setattr(purchase_formats, "PURCHASE_EXPORTS", (memo,))
    monkeypatch.setattr(formats, "EXPORTS", (*EXPORTS, row))
    output, applications = tmp_path / "out.txt", tmp_path / "applications.csv"
    applications.write_text("name,model,max_ttft,min_interactivity,users\nHelpdesk,deepseek-r1,400,20,5000\n")
    assert run("export", "--model", "deepseek-r1", "-o", output).exit_code == 0
    assert output.read_text() == "Serving capacity for DeepSeek-R1"
    assert run("plan", applications, "-o", output).exit_code == 0
    assert output.read_text() == "Helpdesk"
    assert ".csv or .txt" in run("export", "-o", tmp_path / "out.bmp").stderr


@pytest.mark.slow
def test_the_table_loads_no_library_that_writes_files():
    code = (
        "import sys, dashboard.exports.purchase_formats;"
        " print(*{'docx', 'matplotlib', 'pptx', 'typst', 'xlsxwriter'} & {*sys.modules})"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"
