"""Tables that could be read wrongly without a word. Each holds the same fictional sweep."""

import pytest

from dashboard.readers.loader import read_paths
from dashboard.readers.tables.choices import ColumnChoice, Dialogue
from dashboard.results.models import similar_model, spelled_as
from tests.readers.files import curves_at, save, workbook
from tests.readers.testers.logs import printed

LOADS, OUTPUT, SPEED = [1, 8, 32], [120, 840, 2400], [125, 110, 80]
TIMES = {"TTFT p95 (ms)": [64, 92, 188], "TPOT p90 (ms)": [8, 9.1, 12.5]}


def table(columns):
    columns = {"Users": LOADS} | columns
    return "\n".join(",".join(map(str, row)) for row in (columns, *zip(*columns.values(), strict=True)))


def read(tmp_path, columns, *choices):
    dialogue = Dialogue(tuple(map(ColumnChoice.parse, choices)))
    points, problems = read_paths([save(tmp_path / "runs.csv", table(columns))], dialogue=dialogue)
    return points, [problem.message for problem in problems], dialogue.questions


def times(factor):
    return [tps * factor for tps in OUTPUT]


@pytest.mark.parametrize(
    "columns",
    [
        {"Throughput (tok/s)": SPEED, "Aggregate throughput (tok/s)": OUTPUT},
        {"Output tok/s": SPEED, "Throughput": OUTPUT},
        {"Throughput": times(1.2), "Overall tok/s": OUTPUT},
        {"Output tok/s": times(5), "Decode tok/s": OUTPUT},
        {"Throughput (k tok/s)": times(0.001)},
        {"Output ktok/s": times(0.001)},
        {"Throughput (tok/s) (thousands)": times(0.001)},
        {"Output TPM": times(60)},
        {"Output tokens per minute": times(60)},
        {"Output tok/s per node": times(0.5), "Nodes": [2] * 3},
        {"Output k tok/min/replica": times(0.015), "Replicas": [4] * 3},
    ],
    ids=str,
)
def test_the_systems_output_is_found(tmp_path, columns):
    points, _, questions = read(tmp_path, columns | TIMES)
    assert [point.system_tps for point in points] == pytest.approx(OUTPUT) and not questions


@pytest.mark.parametrize(
    ("header", "factor"),
    [("Rig tok/s per node", 0.5), ("Rig (k tok/s)", 0.001), ("Rig TPM", 60), ("Rig tok/s/GPU", 1 / 16)],
)
def test_a_chosen_column_keeps_what_its_header_says(tmp_path, header, factor):
    columns = {header: times(factor), "Nodes": [2] * 3, "GPUs": [16] * 3} | TIMES
    assert [point.system_tps for point in read(tmp_path, columns, f"system_tps={header}")[0]] == pytest.approx(OUTPUT)


def test_a_share_that_cannot_be_worked_out_is_asked_about_or_reported(tmp_path):
    per_node = {"Output tok/s per node": times(0.5)} | TIMES
    points, _, (question,) = read(tmp_path, per_node)
    assert not points and question.guesses == [ColumnChoice("nodes", "NUMBER")]
    assert [point.system_tps for point in read(tmp_path, per_node, "nodes=2")[0]] == OUTPUT
    _, said, _ = read(tmp_path, {"tok/s per rack": OUTPUT} | TIMES, "system_tps=tok/s per rack")
    assert any("says per rack" in message for message in said)


def test_two_likely_throughputs_are_asked_about(tmp_path):
    columns = {"Output tok/s": times(0.8), "System tok/s": OUTPUT} | TIMES
    points, _, (question,) = read(tmp_path, columns)
    assert not points and "could each be" in question.causes[0]
    assert [point.system_tps for point in read(tmp_path, columns, "system_tps=System tok/s")[0]] == OUTPUT


@pytest.mark.parametrize("wished", ["TTFT p95 target (ms)", "TTFT p95 (ms) (SLA)", "TTFT p95 budget (ms)"])
def test_a_target_is_no_measurement(tmp_path, wished):
    columns = {"Output tok/s": OUTPUT, "Speed": SPEED, wished: [2000] * 3}
    points, _, _ = read(tmp_path, columns | {"TTFT p95 measured (ms)": [64, 92, 188]})
    assert [point.ttft_p95_ms for point in points] == [64, 92, 188]
    _, _, (question,) = read(tmp_path, columns | {"Our TTFT p95 (ms)": [64, 92, 188]})
    assert [guess.header for guess in question.guesses] == ["Our TTFT p95 (ms)"]


def test_a_doubtful_figure_is_told_first(tmp_path):
    _, said, _ = read(tmp_path, {"Throughput": times(9), "Notes": "abc"} | TIMES)
    assert "far above concurrency" in said[0] and "not used" in said[-1]


def test_an_unclear_sweep_in_a_folder_is_asked_about_and_other_tables_are_not(tmp_path):
    save(tmp_path / "bench.log", printed(1) + printed(8))
    save(tmp_path / "de.csv", "Nutzer;Durchsatz (Token/s);TTFT (ms)\n1;119,5;64\n8;840,5;92\n32;2373,1;188")
    save(tmp_path / "side.md", "|Concurrency|A tok/s|B tok/s|\n|--|--|--|\n|1|120|131|\n|8|840|924|")
    save(tmp_path / "odd.xlsx", workbook(runs=[["Streams in flight", "Rate", "Gap"], [1, 109, 9], [8, 766, 10]]))
    save(tmp_path / "gpu.csv", "second,power,temp\n1,300,50\n2,650,61\n4,700,66")
    requests = (f"{n},{50 + n * 37 % 23}.5,{200 + n * 53 % 31}" for n in range(1, 40))
    save(tmp_path / "requests.csv", "\n".join(["request,ttft,tokens", *requests]))
    points, problems = read_paths([tmp_path], dialogue=(dialogue := Dialogue()))
    assert len(points) == 2
    for told in (problems, dialogue.questions):
        names = {one.path.rpartition("/")[2] for one in told if not one.path.endswith(".log")}
        assert names == {"de.csv", "side.md", "odd.xlsx"}
    assert not any("not in a format" in problem.message for problem in problems)


@pytest.mark.parametrize(
    ("headings", "stated"),
    [
        ("## 8x H200\n### 1k in / 256 out", (8, 1024, 256)),
        ("## 4×MI300X, ISL=8,000, OSL=1000", (4, 8000, 1000)),
        ("## 8k1k on 2 nodes of 8x H200", (None, 8192, 1024)),
        ("## 8x H200 or B200\n### 1k in / 256 out and 8k in / 256 out", (None, None, None)),
        ("## Mixtral 8x7B, 1-2k in / 256 out", (None, None, None)),
    ],
)
def test_headings_give_what_they_state_plainly(tmp_path, headings, stated):
    header, *rows = table({"Output tok/s": OUTPUT} | TIMES).replace(",", "|").split("\n")
    (curve,), _ = curves_at(save(tmp_path / "README.md", "\n".join([headings, "", header, "--|--|--|--", *rows])))
    assert {(p.accelerators, p.input_tokens_mean, p.output_tokens_mean) for p in curve} == {stated}


def test_inter_token_latency_stands_in_for_tpot_in_a_log(tmp_path):
    ((point,),), _ = curves_at(save(tmp_path / "a.out", printed(8, sglang=True).replace("TPOT", "ITL")))
    assert (point.interactivity, point.interactivity_basis, point.tpot_p99_ms) == (1000 / 40, "itl_p99", None)


def test_a_refusal_is_said_once_with_a_count(tmp_path):
    _, problems = read_paths([save(tmp_path / "a.md", printed(8, in_block=False) * 30)])
    assert len(problems) == 1 and "29 later runs" in problems[0].message


def test_a_workbook_that_is_cut_short_is_not_called_too_large(tmp_path):
    _, said = curves_at(save(tmp_path / "a.xlsx", workbook(runs=[["a"]])[:2000]))
    assert "cut short" in said and "rows" not in said


def test_a_model_is_known_without_its_publisher_and_not_by_another_size():
    assert spelled_as("fable-70b", {"acme/Fable-70B", "Other"}) == "acme/Fable-70B"
    assert spelled_as("acme/Fable-70B", {"Fable-70B"}) == "Fable-70B"
    assert spelled_as("acme/Fable-70B", {"rival/Fable-70B"}) == "acme/Fable-70B"
    assert spelled_as("Fable-70B", {"acme/Fable-70B", "rival/Fable-70B"}) == "Fable-70B"
    assert not any(map(similar_model, ("Llama-3.3-70B", "Llama-3.3-70B-Instruct", "gpt-oss-20b")))
