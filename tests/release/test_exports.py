"""Each kind of export and each export option, as a flag and in a link."""

import struct
from collections import defaultdict
from xml.etree import ElementTree

import pytest

from tests.release.curves import ACME, CATALOG, NOWHERE, PRETEND
from tests.release.plans import PRICES
from tests.release.surfaces import assert_holds, csv_rows, file_text, paper_inches, sheets


def text(export, kind, **query):
    return file_text(export(kind, **query), kind)


def scales(svg):
    """Of the horizontal and the vertical axis. Only a linear one has a tick at 0."""
    labels = [one for one in ElementTree.fromstring(svg).findall(".//{*}text") if one.text.replace(",", "").isdigit()]
    found = []
    for across in ("y", "x"):
        lines = defaultdict(list)
        for label in labels:
            lines[label.get(across)].append(label.text)
        found.append("linear" if "0" in max(lines.values(), key=len) else "log")
    return tuple(found)


@pytest.mark.parametrize("kind", ["report.pdf", "report.docx", "report.xlsx", "chart.svg", "chart.pdf"])
def test_a_file_holds_the_answer_its_title_and_its_sources(export, kind):
    chart = {"chart": "frontier"} if kind == "chart.pdf" else {}
    found = text(export, kind, max_ttft="400", title="Fictional tender", **chart)
    assert [part for part in ("6,000", "Fictional tender", "invented for a test") if part not in found] == []
    assert ("The supplier shall" in found) == kind.startswith("report")


def test_the_workbook_has_its_sheets_and_gains_three_with_a_demand(export):
    usual, planned = (
        {"Requirement", "Shortlist", "Points", "Notes", "Vendor response"},
        {"Plan", "Prices", "Plan options"},
    )
    assert usual <= sheets(export("report.xlsx")).keys()
    assert usual | planned <= sheets(export("report.xlsx", users="10")).keys()


def test_the_shortlist_keeps_its_headers_as_csv_and_as_a_sheet(export):
    expected = {
        "Rank": 2,
        "Review status": "verified",
        "Meets limits": "yes",
        "System throughput (tokens/s)": 4000,
        "Concurrency": 64,
        "Interactivity (tokens/s per user)": 62.5,
        "TTFT P50 (ms)": 200,
        "TTFT P90 (ms)": 300,
        "TTFT P95 (ms)": 380,
        "TTFT P99 (ms)": 500,
        "Accelerators used": 8,
        "Power (kW)": 10,
        "Power estimated": "no",
        "At least (curve ends here)": "no",
        "Next step gives (tokens/s)": 4800,
        "Next step needs limit (ms)": 440,
        "Next step needs floor (tokens/s per user)": 20,
        "Submitter": "Acme Compute",
        "System": "Fictional Unicorn Box",
        "Model": "Fable-70B",
        "Accelerator": "Unicorn U1",
        "Accelerators": 8,
        "Precision": "FP8",
        "Framework": "DreamServe",
        "Software": "DreamServe 2.0",
        "Configuration": "TP 8, DP 1",
        "Caveat": "Invented, “naïvely”",
        "Offline": None,
        "Division": "Standardized",
        "Availability": "Available",
        "Available by": None,
        "Workload": "single-turn",
        "Dataset": "fictional_prompts",
        "Source kind": "mlperf",
        "Curve ID": ACME,
        "Result ID": ACME,
        "Basis of status": "invented for a test",
        "Retrieved from": "https://example.com/fictional",
        "Retrieved on": "2026-12-01",
        "How obtained": "made up; no system was measured",
    }
    words = {"Curve": "Acme", "Notes": "440", "Round": "1.0", "Interactivity basis": "P90", "Requirement": "400"}
    as_csv, book = (export(kind, max_ttft="400", min_interactivity="20") for kind in ("report.csv", "report.xlsx"))
    assert as_csv.startswith(b"\xef\xbb\xbf")
    for row in (csv_rows(as_csv)[1], sheets(book)["Shortlist"][1]):
        assert_holds(row, expected)
        assert [name for name, word in (words | {"Benchmark": "MLPerf"}).items() if word not in str(row[name])] == []


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ({"prepared_by": "Example Procurement Office"}, "Example Procurement Office"),
        ({"purchase_by": "2098-06-30"}, "2098-06-30"),
        ({"margin": "7"}, " 7% below"),
        ({}, " 10% below"),
        ({"estimate": "true"}, "4,267"),
        ({"fastest": "true"}, "125.0 tokens/s per user"),
    ],
)
def test_an_option_reaches_the_report(export, query, shown):
    assert shown in text(export, "report.xlsx", max_ttft="400", **query)


@pytest.mark.parametrize(
    ("demand", "systems"),
    [
        ({"users": "6400"}, 100),
        ({"tokens_per_s": "200000"}, 50),
        ({"users": "6400", "requests_per_user": "2"}, 200),
        ({"users": "6400", "headroom": "25"}, 125),
        ({"users": "6400", "spares": "3"}, 103),
    ],
)
def test_a_demand_sizes_the_plan(export, demand, systems):
    book = export("report.xlsx", max_ttft="400", submitter="Acme Compute", **demand)
    assert sheets(book)["Plan"][0]["Systems"] == systems


@pytest.mark.parametrize(
    ("query", "inches"), [({}, (8.3, 11.7)), ({"paper": "a4"}, (8.3, 11.7)), ({"paper": "letter"}, (8.5, 11))]
)
def test_paper_sets_the_page(export, query, inches):
    assert paper_inches(export("report.docx", contents="request", **query)) == inches


def test_size_sets_the_pixels(export):
    page, slide = (export("chart.png", size=size) for size in ("page", "slide"))
    assert page.startswith(b"\x89PNG")
    assert struct.unpack(">I", page[16:20]) == (2100,)
    assert struct.unpack(">II", slide[16:24]) == (3200, 1800)


@pytest.mark.parametrize(
    ("chart", "shown"),
    [
        ("frontier", "throughput vs interactivity"),
        ("throughput", "throughput vs concurrency"),
        ("ttft", "first token, P95 vs concurrency"),
        ("interactivity", "interactivity vs concurrency"),
        ("winners", "winner"),
    ],
)
def test_chart_chooses_the_chart(export, chart, shown):
    assert shown in text(export, "chart.svg", chart=chart)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, ("linear", "linear")),
        ({"x_scale": "log", "y_scale": "linear"}, ("log", "linear")),
        ({"x_scale": "linear", "y_scale": "log"}, ("linear", "log")),
        ({"chart": "ttft"}, ("log", "log")),
        ({"chart": "ttft", "ttft_scale": "log"}, ("log", "log")),
        ({"chart": "ttft", "ttft_scale": "linear"}, ("log", "linear")),
    ],
)
def test_each_scale_sets_its_axis(export, query, expected):
    assert scales(export("chart.svg", **query)) == expected


def test_offline_draws_the_ceiling(export):
    assert "12,345" not in text(export, "chart.svg")
    assert "12,345" in text(export, "chart.svg", offline="true")


def test_highlight_names_a_curve_beyond_the_best_ten(export, twelve):
    assert "MakerL" not in text(export, "chart.svg", catalog=twelve)
    assert "MakerL" in text(export, "chart.svg", catalog=twelve, highlight="local-makerl")


@pytest.mark.parametrize(
    ("contents", "priced", "ranked"), [("all", True, True), ("published", False, True), ("request", False, False)]
)
def test_contents_decides_what_a_report_gives_away(printed, client, tmp_path, contents, priced, ranked):
    file = tmp_path / "report.xlsx"
    printed("export", "--catalog", CATALOG, "--prices", PRICES, "--users", 10, "--contents", contents, "--output", file)
    link = f"/export/report.xlsx?users=10&contents={contents}&shared_prices=EUR,{PRETEND}:438000/purchase/5y"
    for content in (file.read_bytes(), client.get(link).data):
        found = file_text(content, file.name)
        assert ("438000" in found, NOWHERE in found, "The supplier shall" in found) == (priced, ranked, True)


def test_a_load_test_is_left_out_with_a_warning_unless_it_is_asked_for(run, damaged, tmp_path):
    file = tmp_path / "report.csv"
    call = ("export", damaged, "--catalog", CATALOG, "-o", file)
    assert "--include-other" in run(*call).stderr
    assert b"Fictional Load Test" not in file.read_bytes()
    assert run(*call, "--include-other").exit_code == 0
    assert_holds(csv_rows(file.read_bytes())[-1], {"System": "Fictional Load Test", "Rank": None})
