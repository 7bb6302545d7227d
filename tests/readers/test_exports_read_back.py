import openpyxl
import pytest

from dashboard.results.table import to_points
from tests.readers.files import curves_at

QUERY = ("--model", "deepseek-v4_1-flash", "--max-ttft", 400, "--min-interactivity", 20)
CARRIED = (
    *("curve_id", "concurrency", "system_tps", "interactivity", "interactivity_basis", "ttft_p95_ms", "model"),
    *("organization", "system", "accelerators", "accelerators_used", "power_kw", "power_estimated", "round"),
    *("workload", "availability", "source_kind"),
)


def carried(points):
    """To 12 digits: a workbook does not keep a float's last."""
    values = (getattr(point, name) for point in sorted(points) for name in CARRIED)
    return [f"{value:.12g}" if isinstance(value, float) else value for value in values]


@pytest.fixture
def export(run, tmp_path):
    def write(name, *query):
        assert run("export", *query, "-o", tmp_path / name).exit_code == 0
        return tmp_path / name

    return write


@pytest.mark.parametrize("model", ["deepseek-r1", "kimi-k3", "qwen3_6-35b-a3b"])
def test_the_workbook_gives_back_every_point(export, published, model):
    curves, problems = curves_at(export("report.xlsx", "--model", model, "--max-ttft", 400, "--rank-by", "accelerator"))
    expected = [point for point in to_points(published.table) if point.model == model]
    assert carried(point for curve in curves for point in curve) == carried(expected)
    assert not problems


def test_the_shortlist_gives_back_its_readings(export):
    curves, problems = curves_at(export("shortlist.csv", *QUERY))
    assert [round(point.system_tps) for [point] in curves] == [33_555, 22_094, 21_068]
    assert "1 row left out" in problems and "\n" not in problems


def test_a_filled_vendor_response_is_one_curve_though_only_its_first_row_describes_the_system(export):
    book = openpyxl.load_workbook(path := export("report.xlsx", *QUERY))
    sheet = book["Vendor response"]
    places = {cell.value.split(" (")[0]: cell.column for cell in sheet[1]}
    details = {"Submitter": "Acme", "System": "Box", "Precision": "FP8", "Availability": "Preview"}
    details |= {"Systems offered": 3, "Price offered": 40, "Price terms": "USD per system-hour"}
    for row, (concurrency, more) in enumerate([(64, details), (8, {}), (16, {"System": "Box"})], 2):
        measured = {"Concurrency": concurrency, "System throughput": concurrency * 20, "Interactivity": 25}
        for header, value in (measured | {"TTFT P95": 300} | more).items():
            sheet.cell(row, places[header], value)
    book.save(path)
    [curve], problems = curves_at(path)
    assert ([point.system_tps for point in curve], problems) == ([160, 320, 1280], "")
    described = {(p.organization, p.model, p.workload, p.availability, p.source_kind) for p in curve}
    assert described == {("Acme", "deepseek-v4_1-flash", "agentic", "Preview", "other")}
    assert {(point.system, point.nodes, point.accelerators) for point in curve} == {("Box", None, None)}
