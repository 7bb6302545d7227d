import pytest

from dashboard.readers.loader import read_paths
from dashboard.readers.tables.curve_columns import template_csv
from dashboard.results.table import to_points
from tests.readers.files import curves_at, figures, save, workbook

HEADER = "system,model,concurrency,system_tps,interactivity,ttft_p95_ms"
PROVENANCE = dict.fromkeys(("status_basis", "source_url", "retrieved", "obtained")) | {"status": "unverified"}


@pytest.fixture
def read(tmp_path):
    return lambda *lines: curves_at(save(tmp_path / "t.csv", "\n".join(lines)))


def test_the_template_reads_without_a_problem(read):
    [curve], problems = read(template_csv())
    assert (figures(curve)[0], len(curve), problems) == ((8, 1100, 150, 180, 8), 3, "")
    assert (curve[0].source_kind, curve[0].status, curve[0].interactivity_basis) == ("other", "unverified", None)


def test_our_points_csv_comes_back_whole_except_for_its_claims_of_review(run, published, tmp_path):
    points, problems = read_paths([save(tmp_path / "points.csv", run("points", "--format", "csv").stdout)])
    assert (points, problems) == ([point._replace(**PROVENANCE) for point in to_points(published.table)], [])


def test_our_shortlist_csv_gives_its_readings_and_explains_the_rest(run, read):
    query = ("--model", "deepseek-v4_1-flash", "--max-ttft", 400, "--min-interactivity", 20)
    curves, problems = read(run("capacity", *query, "--format", "csv").stdout)
    assert [round(point.system_tps) for [point] in curves] == [33_555, 22_094, 21_068]
    assert "1 row left out: the system missed the shortlist's limits" in problems and "\n" not in problems


def test_headers_for_people_are_understood_with_their_units(read):
    [[point]], problems = read(
        "Submitter;System;Model;Concurrency;System throughput (tokens/s);Interactivity (tokens/s per user);"
        "P95 time to first token (s);Accelerators used;Power (W);Availability;Round",
        "Acme;Box;DeepSeek R1;1.024;20.480,5;25;0,4;8;10200;preview;1",
    )
    assert (figures([point]), problems) == ([(1024, 20480.5, 25, 400, 8)], "")
    assert (point.model, point.power_kw, point.availability, point.round) == ("deepseek-r1", 10.2, "Preview", "1.0")


def test_a_table_takes_the_known_workload_of_its_model(read):
    curves, _ = read(HEADER, "A,Kimi K3,1,10,10,100", "A,Fable,1,10,10,100")
    assert [curve[0].workload for curve in curves] == ["agentic", "single-turn"]


def test_a_system_named_on_its_first_row_only_holds_for_those_below(read):
    curves, _ = read(HEADER, "A,Fable,1,10,10,100", ",,2,20,10,100", "B,,1,10,10,100", ",,4,30,10,100")
    assert [(c[0].system, c[0].model, len(c)) for c in curves] == [("A", "Fable", 2), ("B", "Fable", 2)]


def test_a_damaged_first_row_still_names_the_system_for_those_below(read):
    curves, _ = read(HEADER, "A,Fable,1,10,10,100", "B,,1,NaN,10,100", ",,4,30,10,100")
    assert [(c[0].system, [point.concurrency for point in c]) for c in curves] == [("A", [1]), ("B", [4])]


@pytest.mark.parametrize(("cell", "date"), [("15.01.2027", "2027-01-15"), ("46402", "2027-01-15"), ("1/2/2027", None)])
def test_a_date_is_read_unless_it_has_two_readings(read, cell, date):
    [[point]], problems = read(f"{HEADER},available_by", f"A,Fable,1,10,10,100,{cell}")
    assert (point.available_by, bool(problems)) == (date, not date)


def test_interactivity_is_derived_from_tpot_where_it_is_not_given(read):
    [[point]], _ = read("system,model,concurrency,system_tps,Median TPOT (s),ttft_p99_ms", "A,Fable,1,20,0.05,90")
    assert (point.interactivity, point.interactivity_basis) == (20, "tpot_p50")


@pytest.mark.parametrize("cell", ["", "0", "n/a"])
def test_a_missing_wait_is_null_and_never_zero(read, cell):
    [[point]], _ = read(HEADER, f"A,Fable,1,10,10,{cell}")
    assert point.ttft_p95_ms is None


@pytest.mark.parametrize("row", ["2,NaN,10,100", "2,0,10,100", "2,,10,100", "0,10,10,100", "2,10,10,-5", "2,10,inf,9"])
def test_a_damaged_row_is_dropped_by_number_and_the_rest_stays(read, row):
    [curve], problems = read(HEADER, "A,Fable,1,10,10,100", f"A,Fable,{row}")
    assert len(curve) == 1 and "t.csv: row 3, column" in problems and "the row is left out" in problems


def test_a_bad_detail_costs_only_its_cell(read):
    [[point]], problems = read(f"{HEADER},accelerators,availability", "A,Fable,1,10,10,100,lots,soon")
    assert (point.accelerators, point.availability, problems.count("the cell is left out")) == (None, None, 2)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("ttft_p95_ms", "TTFT (ms)", "no TTFT column that names its percentile"),
        ("ttft_p95_ms", "TTFT P95", "could be seconds or milliseconds"),
        ("interactivity", "other", "no interactivity column"),
        ("system_tps", "Total token throughput", "counts input plus output"),
        ("system_tps", "Throughput (req/s)", "no header row has the column system_tps"),
        ("system_tps", "Throughput (words/s)", 'the unit "words/s" is not understood'),
        ("ttft_p95_ms", "TTFT P95 (ticks)", 'the unit "ticks" is not understood'),
        ("model", "format_version", "format version 7 is newer"),
    ],
)
def test_a_table_that_could_be_misread_is_refused_with_the_cause(read, old, new, cause):
    curves, problems = read(HEADER.replace(old, new), "A,7,1,10,10,0.4")
    assert not curves and cause in problems


def test_throughput_that_must_include_input_tokens_is_questioned(read):
    assert "counts output tokens only" in read(HEADER, "A,Fable,10,9000,100,100")[1]


@pytest.mark.parametrize(("response", "expected"), [(["V", "Fable", 4, 40, 10, 99], "V"), ([None, "Fable"], "P")])
def test_our_workbook_gives_a_filled_vendor_response_or_else_its_points(tmp_path, response, expected):
    header = HEADER.split(",")
    sheets = {name: [header, [name[0], "Fable", 1, 10, 10, 99]] for name in ("Shortlist", "Points")}
    content = workbook(**sheets, **{"Vendor response": [["Fill in one row per run"], header, response]})
    [[point]], problems = curves_at(save(tmp_path / "report.xlsx", content))
    assert (point.system, problems) == (expected, "")


def test_any_other_workbook_gives_the_curves_of_every_sheet(tmp_path):
    rows = [HEADER.split(",")[1:], ["Fable", 1, 10, 10, 99]]
    curves, _ = curves_at(save(tmp_path / "quotes.xlsx", workbook(East=rows, West=rows)))
    assert [curve[0].system for curve in curves] == ["East", "West"]


@pytest.mark.parametrize(
    ("cells", "kind"), [("1.0.0.fable.set.1,", "mlperf"), ("pending,", "other"), ("1.0.0.fable.set.1,other", "other")]
)
def test_a_result_id_marks_an_mlperf_run_unless_the_table_says_otherwise(read, cells, kind):
    [[point]], _ = read(f"{HEADER},result_id,source_kind", f"A,Fable,1,10,10,100,{cells}")
    assert (point.source_kind, point.status) == (kind, "unverified")
