"""Headers of several rows, in which only one row says that a column is a target."""

import pytest

from dashboard.readers.loader import read_paths
from dashboard.readers.tables.choices import Dialogue
from tests.readers.files import save, workbook

ROWS = "\n8,800,110,2000,200\n32,2400,80,2000,400"
LOWER = "Users,Output tok/s,Speed,TTFT P95 (ms),TTFT P95 (ms)"


def read(path, content):
    points, problems = read_paths([save(path, content)], dialogue=(dialogue := Dialogue()))
    return points, "\n".join(map(str, problems)), dialogue.questions


@pytest.mark.parametrize(
    "header",
    [
        *(f",,,{word},Measured\n{LOWER}" for word in ("Target", "SLA", "Limit", "Our goal", "Required by customer")),
        *(f",,,{word},Actual\n{LOWER}" for word in ("Contract", "Projected")),
        f"Run,2026,,Target,Measured\n{LOWER}",
        "Users,Output tok/s,Speed,TTFT P95 (ms),\n,,,Target,Measured",
        "Users,Output tok/s,Speed,TTFT P95 (ms),TTFT P95 (ms)\n,,,limit,",
        ",,,SLA,Measured\n,,,TTFT (ms),TTFT (ms)\nUsers,Output tok/s,Speed,P95,P95",
    ],
)
def test_the_measured_column_is_read_and_the_target_is_named_as_unused(tmp_path, header):
    points, said, _ = read(tmp_path / "t.csv", header + ROWS)
    assert [point.ttft_p95_ms for point in points] == [200, 400] and "column not used" in said


def test_a_target_over_two_columns_leaves_no_time_and_is_not_offered(tmp_path):
    header = ",,,Target,\nUsers,Output tok/s,Speed,TTFT P99 (ms),TTFT P95 (ms)"
    points, _, (question,) = read(tmp_path / "t.csv", header + ROWS)
    assert not points and [guess.header for guess in question.guesses] == ["HEADER"]
    assert question.labels[3:] == ["Target TTFT P99 (ms)", "Target TTFT P95 (ms)"]


@pytest.mark.parametrize("upper", ["", ",,,Target,Measured\n\n"])
def test_one_header_over_different_figures_is_asked_about(tmp_path, upper):
    points, said, (question,) = read(tmp_path / "t.csv", upper + LOWER + ROWS)
    assert not points and "choose the measured one" in said and [one.header for one in question.guesses] == ["#5"]


def test_a_column_that_was_merely_copied_is_read(tmp_path):
    (point,), _, questions = read(tmp_path / "t.csv", LOWER + "\n8,800,110,200,200")
    assert point.ttft_p95_ms == 200 and not questions


def test_a_merged_target_holds_for_its_own_columns_only(tmp_path):
    def merge(sheet):
        sheet.merge_cells("A1:A2")
        sheet.merge_cells("B1:C1")

    rows = [
        ["Users", "Target"],
        [None, "Speed", "TTFT P95 (ms)", "Output tok/s", "Speed", "TTFT P95 (ms)"],
        [8, 20, 2000, 800, 110, 200],
    ]
    (point,), _, _ = read(tmp_path / "t.xlsx", workbook(merge, runs=rows))
    assert (point.system_tps, point.interactivity, point.ttft_p95_ms) == (800, 110, 200)


@pytest.mark.parametrize(
    "upper",
    [
        "Our runs against the SLA",
        "SLA check,,,,Tuesday",
        "Target,Measured",
        "SLA,500",
        ",,Rate limit:,none",
        ",,SLA,500",
    ],
)
def test_a_title_or_a_target_concurrency_costs_no_figure(tmp_path, upper):
    points, _, _ = read(tmp_path / "t.csv", f"{upper}\nUsers,Output tok/s,Speed,TTFT P99 (ms),TTFT P95 (ms){ROWS}")
    assert [(point.concurrency, point.ttft_p95_ms) for point in points] == [(8, 200), (32, 400)]


@pytest.mark.parametrize("upper", ["Prefill,Decode", "Per GPU,System", "Peak,Mean"])
def test_the_upper_row_says_which_of_two_throughputs_is_the_output(tmp_path, upper):
    text = f",{upper},Latency,\nUsers,Throughput,Throughput,TTFT P95 (ms),Speed\n8,900,800,200,110"
    (point,), _, _ = read(tmp_path / "t.csv", text)
    assert (point.system, point.system_tps, point.ttft_p95_ms) == ("Unnamed system", 800, 200)
