"""Every row of EXPORTS, and a row that is added to it."""

import subprocess
import sys

import pytest

from dashboard.analysis.plan.portfolio import Application, Portfolio
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import NO_RATES
from dashboard.exports import formats
from dashboard.exports.formats import EXPORTS, ExportFormat, Written, export_plan, plan_writers
from dashboard.exports.notices import Notices
from tests.exports.reopen import R1, exported, text_of

OFFICE = "application/vnd.openxmlformats-officedocument"
STARTS = {
    "image/png": b"\x89PNG",
    "image/svg+xml": b"<svg",
    "application/pdf": b"%PDF",
    f"{OFFICE}.wordprocessingml.document": b"PK",
    f"{OFFICE}.spreadsheetml.sheet": b"PK",
    "text/csv": b"\xef\xbb\xbf",
}


@pytest.mark.parametrize("row", EXPORTS, ids=lambda row: row.name)
def test_a_file_is_of_the_type_that_its_row_names(row, published):
    file = exported(published, row.name, **R1)
    assert file.content.startswith(STARTS[row.media_type])
    assert file.name.endswith(f".{row.extension}")


@pytest.mark.parametrize("extension", plan_writers())
def test_every_plan_file_names_the_application(extension, published):
    application = Application.of("Helpdesk", Query.parse(R1 | {"users": 5000}))
    file = export_plan(Portfolio(published, [application], Query(), NO_RATES), extension, Notices())
    assert "Helpdesk" in text_of(file.content, file.name)


def test_a_new_file_is_one_row(monkeypatch, run, tmp_path):
    row = ExportFormat(
        "report.txt",
        "Text",
        "text/plain",
        lambda job: Written(job.title.encode()),
        lambda plan, notices: Written(plan.entries[0].name.encode()),
    )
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
        "import sys, dashboard.exports.formats; print(*{'docx', 'matplotlib', 'typst', 'xlsxwriter'} & {*sys.modules})"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"
