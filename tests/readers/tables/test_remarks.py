"""What stands beside a table's figures and changes what they mean."""

import pytest

from dashboard.readers.loader import read_paths
from dashboard.readers.tables.choices import ColumnChoice, Dialogue
from dashboard.results.merge import by_curve
from tests.readers.files import save, workbook
from tests.readers.testers.logs import printed

HEADER = "Users,Output tok/s,TTFT P95 (ms),TPOT P90 (ms)"
PER_GPU = HEADER.replace("tok/s", "tok/s/GPU")


@pytest.fixture
def read(tmp_path):
    def read(content, *choices, name="t.txt"):
        dialogue = Dialogue(tuple(map(ColumnChoice.parse, choices)))
        points, problems = read_paths([save(tmp_path / name, content)], dialogue=dialogue)
        return points, "\n".join(map(str, problems)), dialogue.questions

    return read


def sheets(header, **rows):
    return workbook(**{name: [header.split(","), *lines] for name, lines in rows.items()})


@pytest.mark.parametrize(
    ("cell", "is_read"), [("Projected", False), ("target", False), ("Target met", True), ("as estimated", True)]
)
def test_a_row_that_is_called_a_forecast_is_left_out(read, cell, is_read):
    points, said, _ = read(f"Type,{HEADER}\nMeasured,8,640,140,12\n{cell},64,5000,300,12")
    assert [point.concurrency for point in points] == [8, 64][: 1 + is_read]
    assert (f'"{cell}" is taken not to be measured' in said) != is_read


@pytest.mark.parametrize(
    ("title", "loads"), [("Targets", [8]), ("Projected for U2 (simulated)", [8]), ("Simulated users", [8, 64])]
)
def test_so_is_a_section_or_a_sheet(read, title, loads):
    document = f"Measured\n{HEADER}\n8,640,140,12\n\n{title}\n{HEADER}\n64,5000,300,12"
    book = sheets(HEADER, **{"Measured": [[8, 640, 140, 12]], title: [[64, 5000, 300, 12]]})
    for content in (document, book):
        assert sorted(point.concurrency for point in read(content)[0]) == loads


def test_an_estimate_of_something_else_costs_no_row(read):
    assert len(read(f"{HEADER},Power basis\n8,640,140,12,Metered\n64,3000,300,20,Estimated")[0]) == 2


def test_a_file_of_targets_alone_is_drawn_with_a_caveat(read):
    (point,), _, _ = read(sheets(HEADER, Targets=[[8, 640, 140, 12]]))
    assert point.caveat == "the table calls it “Targets”"


@pytest.mark.parametrize(
    ("header", "good", "bad"),
    [("Error rate", "0%", "62%"), ("Errors", "0", "3"), ("Status", "OK", "FAILED"), ("Success rate", "1", "0.38")],
)
def test_a_run_with_failures_has_a_caveat(read, header, good, bad):
    points, said, _ = read(f"{HEADER},{header}\n8,640,140,12,{good}\n64,3000,300,20,{bad}")
    assert [point.caveat for point in points] == [None, f"its “{header}” is {bad}"] and "not used" not in said


def test_one_typed_count_does_not_hold_for_systems_that_are_named_with_others(read):
    book = sheets(PER_GPU, **{"8x Unicorn": [[8, 80, 140, 12]], "Dragon (4 GPUs)": [[8, 96, 140, 20]]})
    assert read(book)[2][0].guesses == [ColumnChoice("accelerators", "8")]
    points, said, _ = read(book, "accelerators=8")
    assert sorted((point.accelerators, point.system_tps) for point in points) == [(4, 384), (8, 640)]
    assert "the 4 accelerators that its name states" in said
    alone = sheets(PER_GPU, **{"4x Unicorn": [[8, 80, 140, 12]]})
    assert read(alone, "accelerators=8")[0][0].system_tps == 640


@pytest.mark.parametrize(("degrees", "doubted"), [("4,1", True), ("4,2", False), ("8,1", False)])
def test_a_count_that_the_parallelism_does_not_fill_is_doubted(read, degrees, doubted):
    (point,), _, _ = read(f"GPUs,TP,DP,{PER_GPU}\n8,{degrees},8,80,140,12")
    assert point.caveat == (
        "its throughput per accelerator is multiplied by 8, though its parallelism takes 4" if doubted else None
    )


def test_the_accelerators_in_use_multiply_a_throughput_per_accelerator(read):
    (point,), _, _ = read(f"GPUs,GPUs used,{PER_GPU}\n8,4,8,80,140,12")
    assert (point.accelerators, point.accelerators_used, point.system_tps) == (8, 4, 320)


@pytest.mark.parametrize(("wait", "expected"), [(140, 140), (4.5, 4500)])
def test_an_answer_of_seconds_spares_a_sheet_in_milliseconds(read, wait, expected):
    book = sheets(HEADER.replace("P95 (ms)", "P95"), A=[[8, 640, wait, 12]], B=[[8, 640, 0.15, 12]])
    points, _, _ = read(book, "ttft_p95_s=TTFT P95")
    assert {point.system: point.ttft_p95_ms for point in points} == {"A": expected, "B": 150}


def test_the_newest_repeat_by_date_makes_the_curve(read):
    points, _, _ = read(f"Date,System,{HEADER}\n2026-12-20,Box,8,600,150,13\n2026-10-01,Box,8,640,140,12")
    assert {point.system: point.system_tps for point in points} == {"Box": 600, "Box (earlier run 1)": 640}


@pytest.mark.parametrize(("first", "second", "count"), [("4 GPUs, BF16", "8 GPUs, FP8", 2), ("FP8 low", "FP8 high", 1)])
def test_headings_that_state_other_hardware_part_runs_of_different_loads(read, first, second, count):
    log = f"### {first}\n{printed(1)}{printed(8)}\n### {second}\n{printed(32)}{printed(64)}"
    assert len(by_curve(read(log, name="runs.log")[0])) == count


@pytest.mark.parametrize(("first", "doubted"), [(190, True), (95, False)])
def test_twice_the_possible_throughput_is_doubted_if_every_point_has_it(read, first, doubted):
    points, _, _ = read(f"{HEADER}\n1,{first},85,10.2\n8,1280,140,12.1\n32,3700,310,16.6")
    assert ["far above" in (point.caveat or "") for point in points] == [doubted] * 3
