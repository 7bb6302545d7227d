"""Names, notes and lines around a table decide which curve a row is of, and whether it was measured."""

import random

import pytest

from dashboard.readers.documents import Unreadable
from dashboard.readers.plausibility import checked
from dashboard.readers.tables.choices import ColumnChoice, Dialogue
from dashboard.readers.tables.curve_table import read_file

FIGURES = "Users,Output tok/s,TTFT P95 (ms),TPOT P90 (ms)"
ROWS = ["8,800,150,10", "32,2400,300,14", "64,4800,350,14", "128,8000,390,17"]


def read(text, *choices):
    problems, dialogue = [], Dialogue(choices)
    curves = [checked(one, "t", problems) for one in read_file(text.encode(), "t", problems, dialogue)]
    return curves, " ".join(problem.message for problem in problems), dialogue


def with_column(header, *cells):
    return "\n".join([f"{FIGURES},{header}", *(f'{row},"{cell}"' for row, cell in zip(ROWS, cells, strict=False))])


def markdown(rows):
    return "\n".join(f"| {line.replace(',', ' | ')} |" for line in (FIGURES, "--,--,--,--", *rows))


def loads(curves):
    return {curve[0].system: [point.concurrency for point in curve] for curve in curves}


@pytest.mark.parametrize(("header", "one", "other"), [("What", "Unicorn U1", "Dragon D2"), ("Rig", "Rig 1", "Rig 2")])
def test_two_names_that_were_tried_at_different_loads_are_two_curves(header, one, other):
    assert loads(read(with_column(header, one, one, other, other))[0]) == {one: [8, 32], other: [64, 128]}


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Phase", ("low load", "low load", "high load", "high load")),
        ("Phase", ("part 1", "part 1", "part 2", "part 2")),
        ("Notes", ("idle", "idle", "fans loud", "fans loud")),
        ("Box", ("a", "b", "c", "c")),
        ("SLA", ("met", "met", "missed", "missed")),
        ("Box", ("Unicorn", "Unicorn", "UNICORN.", "UNICORN.")),
        ("User experience", ("Good", "Good", "Poor", "Poor")),
        ("Queue", (16, 16, 256, 256)),
    ],
)
def test_words_that_follow_the_load_leave_one_curve(header, cells):
    assert [*loads(read(with_column(header, *cells))[0]).values()] == [[8, 32, 64, 128]]


def test_a_name_with_one_load_does_not_join_a_sweep():
    curves, *_ = read(with_column("Box", "Unicorn", "Unicorn", "Unicorn", "Dragon"))
    assert loads(curves) == {"Unicorn": [8, 32, 64], "Dragon": [128]}


def test_two_tables_amid_prose_are_not_joined():
    text = f"We tried the Unicorn.\n\n{markdown(ROWS[:2])}\n\nThe Dragon goes further.\n\n{markdown(ROWS[2:])}"
    assert [*loads(read(text)[0]).values()] == [[8, 32], [64, 128]]


@pytest.mark.parametrize(
    ("note", "kept", "flagged"),
    [
        *(
            (note, False, False)
            for note in ("extrapolated - not run", "Estimated (from 32 users)", "not tested", "Interpolated.")
        ),
        *((note, True, True) for note in ("12% of requests timed out", "no OOM, 3 errors", "0.5% failed")),
        *((note, True, False) for note in ("no errors", "0 failures", "power not measured", "target: 500")),
        *((note, True, False) for note in ("error bars within 2%", "rerun after OOM fix", "timeout raised to 600 s")),
    ],
)
def test_a_note_that_tells_of_a_forecast_or_a_failure_is_heeded(note, kept, flagged):
    [curve], *_ = read(with_column("Notes", "", "", note))
    assert [(point.concurrency, note in (point.caveat or "")) for point in curve[2:]] == [(64, flagged)] * kept


@pytest.mark.parametrize("table", [markdown, lambda rows: "\n".join([FIGURES, *rows])])
@pytest.mark.parametrize(("note", "last"), [("* projected", 32), ("* best value", 64), ("† projected", 64)])
def test_a_footnote_speaks_of_the_rows_that_bear_its_mark(table, note, last):
    [curve], *_ = read(f"{table([*ROWS[:2], '64,4800*,350,14'])}\n\n{note}")
    assert curve[-1].concurrency == last


@pytest.mark.parametrize("header", ["ISL/OSL", "Input / Output tokens", "Tokens (in/out)"])
@pytest.mark.parametrize("cells", [("1k/1k", "8k/1k"), ("1024/1024", "8,192 / 1,024"), ("1k1k", "8K1K")])
def test_one_column_may_give_both_lengths(header, cells):
    curves, *_ = read(with_column(header, cells[0], cells[0], cells[1], cells[1]))
    assert [(one[0].input_tokens_mean, one[0].output_tokens_mean) for one in curves] == [(1024, 1024), (8192, 1024)]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(["Report", "Model:,Fable-70B", "GPUs:,8x H200", "Input tokens,8192", "OSL: 256", "", FIGURES, *ROWS]),
        f"## Runs\n- **Hardware:** 8x H200\n\nModel: Fable-70B. ISL 8k, OSL 256.\n\n{markdown(ROWS)}",
    ],
)
def test_labels_above_a_table_hold_for_its_rows(text):
    [curve], *_ = read(text)
    described = {(p.model, p.accelerator, p.accelerators, p.input_tokens_mean, p.output_tokens_mean) for p in curve}
    assert described == {("Fable-70B", "H200", 8, 8192, 256)}


@pytest.mark.parametrize("above", ["GPUs:,2 nodes of 8x H200", "GPUs:,8\nGPUs:,4", "GPUs per node:,8"])
def test_a_label_that_may_mean_another_count_gives_none(above):
    [curve], *_ = read("\n".join([above, "", FIGURES, *ROWS]))
    assert curve[0].accelerators is None


def test_a_column_overrules_a_label():
    [curve], *_ = read("Model:,Old-7B\n\n" + with_column("Model", *["Fable-70B"] * 4))
    assert curve[0].model == "Fable-70B"


TOTALS = "ISL,OSL,Users,tok/s/user,Total tok/s,TTFT P95 (ms)\n1024,256,8,100,{},150\n1024,256,32,75,{},300"


def test_a_total_that_is_concurrency_times_speed_is_asked_about():
    curves, _, dialogue = read(TOTALS.format(800, 2400))
    assert not curves
    for answer, wanted in ((dialogue.questions[0].guesses[0], 800), (ColumnChoice("total_tps", "Total tok/s"), 160)):
        assert read(TOTALS.format(800, 2400), answer)[0][0][0].system_tps == wanted


def test_a_total_of_input_and_output_is_not():
    assert [point.system_tps for point in read(TOTALS.format(4000, 12000))[0][0]] == [800, 2400]


@pytest.mark.parametrize(("rates", "flagged"), [((120, 100, 75), True), ((120, 800, 100), False)])
def test_a_throughput_that_only_falls_may_be_one_users_speed(rates, flagged):
    text = "Users,Tokens/s,TTFT P95 (ms)\n1,{},90\n8,{},150\n32,{},300".format(*rates)
    [curve], problems, _ = read(text, ColumnChoice("system_tps", "Tokens/s"))
    assert ("speed of one user" in problems, bool(curve[0].caveat)) == (flagged, flagged)


def test_a_row_for_each_figure_reads_like_a_row_for_each_run():
    metrics = (("output_throughput", "tok/s", 1), ("ttft_p95", "s", 1000), ("tpot_p90", "ms", 1))
    lines = [
        f"{load},{metric},{float(value) / scale},{unit}"
        for load, *values in (row.split(",") for row in [*ROWS, "8,700,150,10"])
        for (metric, unit, scale), value in zip(metrics, values, strict=True)
    ]
    long = read("\n".join(["concurrency,metric,value,unit", *lines]))[0]
    assert long == read("\n".join([FIGURES, *ROWS, "8,700,150,10"]))[0] and len(long) == 2


def test_a_load_per_replica_is_never_taken_for_the_whole_without_a_word():
    text = "\n".join([FIGURES.replace("Users", "Concurrency per replica"), *ROWS])
    assert "its header says per replica" in read(text, ColumnChoice("concurrency", "#1"))[1]


SCRAPS = [
    "",
    "*",
    "* projected",
    "Model:",
    "ISL 0",
    "8k/",
    "1e999",
    "GPUs: 0x H200",
    "metric",
    "value",
    "²",
    "=",
    "\t",
    '"',
]
SHAPES = [
    f"Model:,Fable-70B\nGPUs:,8x H200\n\n{with_column('ISL/OSL', *['1k/1k'] * 4)}\n\n* best,value",
    "concurrency,metric,value,unit\n8,output_throughput,800,tok/s\n8,ttft_p95,1,s\n8,tpot_p90,10,ms",
    TOTALS.format(800, 2400),
]


@pytest.mark.parametrize("seed", range(20))
def test_damage_to_these_shapes_is_explained_and_never_gives_an_impossible_point(seed):
    rng = random.Random(seed)
    for shape in SHAPES * 5:
        lines = [line.split(",") for line in shape.split("\n")]
        for cells in rng.choices(lines, k=3):
            cells[rng.randrange(len(cells))] = rng.choice(SCRAPS)
        try:
            curves, problems, _ = read("\n".join(map(",".join, lines)))
        except Unreadable as error:
            curves, problems = [], str(error)
        assert curves or problems
        assert all(point.concurrency > 0 and 0 < point.system_tps < 1e15 for curve in curves for point in curve)


def described(text):
    heads = (curve[0] for curve in read(text)[0])
    return [(head.system_tps, head.model, head.accelerator, head.input_tokens_mean) for head in heads]


FIRST, SECOND = markdown(ROWS), markdown(["8,500,150,16", "32,1500,300,20"])


@pytest.mark.parametrize("layout", ["{0}\n\n{1}\n\n{2}\n\n{3}", "{1}\n\n{0}\n\n{3}\n\n{2}"])
def test_a_caption_is_of_its_own_table_whichever_side_captions_stand_on(layout):
    text = "Model: Fable-70B\n\n" + layout.format(FIRST, "*Table 1: 8x H200*", SECOND, "*Table 2: 4x H100*")
    assert described(text) == [(800, "Fable-70B", "H200", None), (500, "Fable-70B", "H100", None)]


@pytest.mark.parametrize(
    ("heading", "second"),
    [
        ("With a cache", ("Fable-70B", "H200", 1024)),
        ("4x H100", ("Fable-70B", "H100", 1024)),
        ("8k in / 1k out", ("Fable-70B", "H200", 8192)),
        ("Gnome-8B", ("unknown model", "H200", 1024)),
    ],
)
def test_a_set_up_section_holds_for_those_beside_it_unless_their_headings_differ(heading, second):
    set_up = "| Item | Value |\n|--|--|\n| Model | Fable-70B |\n| GPUs | 8x H200 |\n\nISL 1024, OSL 256"
    text = f"# Test\n## Setup\n{set_up}\n## Results\n{FIRST}\n## {heading}\n{SECOND}"
    assert described(text) == [(800, "Fable-70B", "H200", 1024), (500, *second)]


def test_an_earlier_tables_hardware_is_not_the_next_ones():
    assert [one[2] for one in described(f"GPUs: 8x H200\n\n{FIRST}\n\nThe old box:\n\n{SECOND}")] == ["H200", None]


@pytest.mark.parametrize("other", [f"<!-- old\n\n{SECOND}\n\n-->", f"## In short\n{markdown(ROWS[:2])}"])
def test_a_table_in_a_comment_or_an_excerpt_is_no_second_system(other):
    assert [*loads(read(f"{other}\n## All\n{FIRST}")[0]).values()] == [[8, 32, 64, 128]]


@pytest.mark.parametrize(
    ("rows", "wanted"),
    [
        (["FP8", *ROWS[1:], "BF16", "8,500,150,16", "32,1500,300,20"], {"FP8": [32, 64, 128], "BF16": [8, 32]}),
        (["FP8,,,", *ROWS[:2], "BF16,,,", *ROWS[2:]], {"FP8": [8, 32], "BF16": [64, 128]}),
        ([*ROWS[:2], "the server was restarted here", *ROWS[2:]], {"Unnamed system": [8, 32, 64, 128]}),
    ],
)
def test_rows_that_hold_only_a_name_divide_a_table(rows, wanted):
    assert loads(read("\n".join([FIGURES, *rows]))[0]) == wanted


@pytest.mark.parametrize("title", ["2027 forecast", "B200 projection", "Targets Q1"])
def test_a_dated_forecast_is_no_measurement(title):
    assert [one[0] for one in described(f"## Target 500 ms\n{FIRST}\n## {title}\n{SECOND}")] == [800]


def test_requests_that_neither_completed_nor_failed_give_a_caveat():
    [curve], *_ = read(f"{FIGURES},num_prompts,completed\n{ROWS[0]},80,80\n{ROWS[1]},320,250")
    assert [point.caveat for point in curve] == [None, "only 250 of 320 requests completed"]
