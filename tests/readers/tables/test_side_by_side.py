"""Two fictional systems in one table. Every layout holds the same figures."""

import pytest

from dashboard.readers.loader import read_paths
from dashboard.readers.tables.choices import SEVERAL_SYSTEMS, ColumnChoice, Dialogue
from dashboard.results.merge import by_curve
from tests.readers.files import save, workbook

U1, D2 = [(8, 800, 200), (32, 2400, 400)], [(8, 1000, 150), (32, 3000, 300)]
BY_SYSTEM = "\n8,800,200,1000,150\n32,2400,400,3000,300"
BY_MEASURE = "\n8,800,1000,200,150\n32,2400,3000,400,300"
THROUGHPUTS = "\n8,800,1000\n32,2400,3000"
PAIR = "Throughput,TTFT P95 (ms)"


@pytest.fixture
def read(tmp_path):
    def read(content, *choices, confirmed=True):
        dialogue = Dialogue((*map(ColumnChoice.parse, choices), *[SEVERAL_SYSTEMS] * confirmed))
        points, problems = read_paths([save(tmp_path / "t.txt", content)], dialogue=dialogue)
        return points, "\n".join(map(str, problems)), next(iter(dialogue.questions), None)

    return read


def named(points):
    curves = by_curve(points).values()
    return {curve[0].system: [(p.concurrency, p.system_tps, p.ttft_p95_ms) for p in curve] for curve in curves}


def without_times(curve):
    return [(load, tps, None) for load, tps, _ in curve]


@pytest.mark.parametrize(
    "names", [("U1", "D2"), ("System A", "System B"), ("8x U1 (TP8)", "Dragon"), ("4 GPUs", "8 GPUs")]
)
@pytest.mark.parametrize(
    "layout",
    [
        "Users,{a} throughput,{a} TTFT P95 (ms),{b} throughput,{b} TTFT P95 (ms)" + BY_SYSTEM,
        "conc,{a}_output_tps,{a}_ttft_p95_ms,{b}_output_tps,{b}_ttft_p95_ms" + BY_SYSTEM,
        "Users,Output tok/s - {a},Output tok/s - {b},TTFT P95 {a} (ms),TTFT P95 {b} (ms)" + BY_MEASURE,
        f",{{a}},,{{b}},\nUsers,{PAIR},{PAIR}" + BY_SYSTEM,
        f"Users,{{a}},{{a}},{{b}},{{b}}\n,{PAIR},{PAIR}" + BY_SYSTEM,
        "Users,Throughput,,TTFT P95 (ms),\n,{a},{b},{a},{b}" + BY_MEASURE,
        "Users,{a} throughput,{a} TTFT P95,{b} throughput,{b} TTFT P95\n,tok/s,ms,tok/s,ms" + BY_SYSTEM,
        ",{a},,{b},\n,Throughput,TTFT (ms),Throughput,TTFT (ms)\nUsers,tok/s,P95,tok/s,P95" + BY_SYSTEM,
        f"{{a}},,,,{{b}}\nUsers,{PAIR},,Users,Throughput,TTFT P95 (s)\n8,800,200,,32,3000,0.3"
        "\n32,2400,400,,8,1000,0.15",
    ],
    ids=[
        "before",
        "snake",
        "after",
        "above",
        "repeated above",
        "below",
        "row of units",
        "three rows",
        "own loads and units",
    ],
)
def test_each_system_is_a_curve_under_its_name(read, layout, names):
    points, _, question = read(layout.format(a=names[0], b=names[1]))
    assert named(points) == dict(zip(names, (U1, D2), strict=True)) and not question


def test_merged_names_and_shared_columns_in_a_workbook(read):
    def merge(sheet):
        for cells in ("A2:A3", "B2:C2", "D2:E2"):
            sheet.merge_cells(cells)

    rows = [
        ["Compared with 8x H200"],
        ["Users", "Unicorn", None, "Dragon"],
        [None, *PAIR.split(",") * 2, "Model", "ISL", "Power (kW)"],
        [8, 800, 200, 1000, 150, "Fable-70B", 1024, 9],
        [32, 2400, 400, 3000, 300],
    ]
    points, said, _ = read(workbook(merge, runs=rows))
    assert named(points) == {"Unicorn": U1, "Dragon": D2} and 'not used: "Power (kW)"' in said
    described = {(p.model, p.input_tokens_mean, p.power_kw, p.accelerators) for p in points}
    assert described == {("Fable-70B", 1024, None, None)}


def test_each_system_keeps_its_own_hardware_share_and_faults(read):
    header = "Users,U1 tok/s/GPU,U1 GPUs,U1 TTFT P95 (ms),D2 tok/s/GPU,D2 GPUs,D2 TTFT P95 (ms)"
    points, said, _ = read(f"{header}\n8,100,8,200,250,4,150\n32,300,8,400,750,4,OOM")
    assert named(points) == {"U1": U1, "D2": D2[:1]} and "D2, row 3" in said
    assert [point.accelerators for point in points] == [8, 8, 4]


def test_a_system_without_times_does_not_get_its_neighbours(read):
    points, said, _ = read("Users,U1 throughput,D2 throughput,D2 TTFT P95 (ms)\n8,800,1000,150\n32,2400,3000,300")
    assert named(points) == {"U1": without_times(U1), "D2": D2} and "U1: has no TTFT" in said


@pytest.mark.parametrize(
    "title",
    [
        "Throughput (tok/s)\n",
        "Throughput vs concurrency",
        "Table 2: Fable-70B output tokens/s by concurrency",
        ",Output throughput",
    ],
)
def test_a_title_names_the_measure(read, title):
    points, _, _ = read(f"{title}\nUsers,U1,D2{THROUGHPUTS}")
    assert named(points) == {"U1": without_times(U1), "D2": without_times(D2)}


@pytest.mark.parametrize("title", ["ISL 1024 / OSL 256", "acme/Fable-70B", "Run of 1/2"])
def test_a_slash_in_a_title_need_not_be_a_share(read, title):
    assert named(read(f"{title}\n,U1,,D2,\nUsers,{PAIR},{PAIR}{BY_SYSTEM}")[0]) == {"U1": U1, "D2": D2}


def test_a_title_keeps_its_scale_and_share(read):
    text = f"Output tokens per minute per GPU\nUsers,U1,D2{THROUGHPUTS}"
    assert read(text)[2].guesses == [ColumnChoice("accelerators", "NUMBER")]
    assert read(text, "accelerators=6")[0][0].system_tps == pytest.approx(80)


@pytest.mark.parametrize(
    "title",
    [
        "Target throughput",
        "Throughput per dollar",
        "Throughput per rack",
        "Relative throughput",
        "Throughput (RPM)",
        "Throughput (clips/s)",
        "Results",
    ],
)
def test_a_title_that_names_something_else_gives_no_throughput(read, title):
    points, _, question = read(f"{title}\nUsers,U1,D2{THROUGHPUTS}")
    assert not points and question.labels == ["Users", "U1", "D2"]


def test_a_table_for_each_measure_is_joined_by_system_whatever_their_order(read):
    text = (
        "## Throughput by concurrency\n\n| Users | U1 | D2 | Speedup |\n|--|--|--|--|\n"
        "| 8 | 800 | 1000 | 1.25x |\n|32|2400|3000|1.25x|\n\n"
        "## TTFT P95 (ms)\n|Users|D2|U1|\n|--|--|--|\n|8|150|200|\n|32|300|400|"
    )
    assert named(read(text)[0]) == {"U1": U1, "D2": D2}


def test_one_answer_holds_for_every_system(read):
    text = "Users,U1 throughput,U1 TTFT,D2 throughput,D2 TTFT" + BY_SYSTEM
    points, _, question = read(text)
    assert not points and (question.labels, question.systems) == (["Users", "throughput", "TTFT"], ("U1", "D2"))
    assert named(read(text, "ttft_p95_ms=TTFT")[0]) == {"U1": U1, "D2": D2}
    assert read(text, "ttft_p95_ms=D2 TTFT")[2].guesses[0] == ColumnChoice("system_tps", "D2 throughput")


@pytest.mark.parametrize("names", [("U1", "D2"), ("Soll", "Ist"), ("Reasoning", "Answer"), ("pod0", "pod1")])
def test_nothing_is_read_until_the_user_says_that_these_are_systems(read, names):
    points, _, question = read(f",{names[0]},,{names[1]},\nUsers,{PAIR},{PAIR}{BY_SYSTEM}", confirmed=False)
    assert not points and (question.guesses, question.systems) == ([SEVERAL_SYSTEMS], names)


def test_one_system_is_read_alone_by_naming_its_column(read):
    points, _, _ = read("Users,U1 tok/s,D2 tok/s" + THROUGHPUTS, "system_tps=D2 tok/s", confirmed=False)
    assert named(points) == {"Unnamed system": without_times(D2)}


def test_a_system_read_alone_does_not_get_the_titles_hardware(read):
    (point, _), _, _ = read("Compared with 8x H200\nUsers,U1 tok/s,D2 tok/s" + THROUGHPUTS, "system_tps=D2 tok/s")
    assert (point.system_tps, point.accelerator) == (1000, None)


def test_a_shared_column_does_not_overrule_the_hardware_in_a_name(read):
    points, said, _ = read("Users,8x H100 tok/s,4x H200 tok/s,GPUs,GPU\n8,800,1000,12,H100")
    assert [(p.accelerators, p.accelerator) for p in points] == [(8, "H100"), (4, "H200")] and '"GPUs"' in said


@pytest.mark.parametrize("column", ["Users", "ISL"])
def test_a_system_does_not_get_its_neighbours_load_or_length(read, column):
    points, _, question = read(f"Users,ISL,U1 tok/s,{column},D2 tok/s\n8,1024,800,64,1000")
    assert not points and not question.systems


@pytest.mark.parametrize(
    "header",
    [
        f"Users,{PAIR},{PAIR}",
        f",,U1,,D2\nUsers,{PAIR},{PAIR}",
        "Users,U1 throughput,TTFT P95 (ms),D2 throughput,Speed",
        "Users,Throughput (tok/s) (U1),TTFT P95 (ms) (D2),Speed,Notes",
        f",Run 1,,Run 2,\nUsers,{PAIR},{PAIR}",
        f",Fable 8B,,Fable 70B,\nUsers,{PAIR},{PAIR}",
        f",Projected,,Claimed,\nUsers,{PAIR},{PAIR}",
        "Users,Min throughput,Min TTFT,Max throughput,Max TTFT",
        "Throughput\nUsers,Min,Max,P75,Std",
        "Throughput\nUsers,U1 input,D2 input,U1 (k),D2 (k)",
        "Users,U1 prefill FP8 tok/s,D2 prefill FP8 tok/s,Throughput U1 (RPM),Throughput D2 (RPM)",
        "All figures per GPU\nThroughput (tok/s)\nUsers,U1,D2,U3,D4",
        "Per user\nUsers,U1 tok/s,U1 TTFT P95 (ms),D2 tok/s,D2 TTFT P95 (ms)",
    ],
)
def test_what_may_not_be_systems_or_cannot_be_matched_up_is_asked_about(read, header):
    points, _, question = read(header + BY_SYSTEM)
    assert not points and not question.systems


def test_a_table_too_large_to_copy_for_each_system_is_asked_about(read):
    header = ",".join(["Users", *(f"U{number} tok/s" for number in range(40))])
    points, said, question = read(header + ("\n8" + ",800" * 40) * 400)
    assert not points and question and "choose one system's columns" in said


def test_a_chosen_throughput_is_not_given_another_systems_time(read):
    text = f"Users,{PAIR},{PAIR}" + BY_SYSTEM
    assert named(read(text, "system_tps=#4")[0]) == {"Unnamed system": without_times(D2)}
    assert named(read(text, "system_tps=#4", "ttft_p95_ms=#5")[0]) == {"Unnamed system": D2}


@pytest.mark.parametrize("other", ["Peak throughput", "Throughput per GPU", "Throughput (req/s)", "Prefill tok/s"])
def test_another_statistic_unit_or_share_is_no_system(read, other):
    text = f"Users,Output tok/s,TTFT P95 (ms),{other},Speed\n8,800,200,1000,110\n32,2400,400,3000,80"
    assert named(read(text)[0]) == {"Unnamed system": U1}
