"""A format is a module and a row of FORMATS. These tests stand in for the module."""

import json

import pytest

from dashboard.readers import formats
from dashboard.readers.formats import FORMATS, JsonFormat, OtherFormat
from dashboard.readers.testers.run import Run, run_columns, run_per_record
from dashboard.results.point import Point
from tests.readers.files import curves_at, save, sglang, vllm


def read_unicorn_run(record):
    columns = run_columns(record["tps"], {90: 80, 95: 90}, {90: 20}, completed=500, failed=0)
    lengths = {"input_tokens_mean": None, "output_tokens_mean": None}
    return Run("UnicornBench", "Fable-70B", record["unicorns"], columns | lengths)


def read_griffin_log(content, path, problems):
    rows = [line.split() for line in content.decode().splitlines()[1:]]
    return [[Point("local-griffin", "Fable-70B", int(load), float(tps)) for load, tps in rows]]


UNICORN = JsonFormat("UnicornBench", lambda record: "unicorns" in record, run_per_record(read_unicorn_run))
GRIFFIN = OtherFormat("Griffin log", lambda start: start.startswith("GRIFFIN"), read_griffin_log)


def test_a_json_format_is_one_row_and_its_runs_join_into_a_curve(monkeypatch, tmp_path):
    for load, tps in ((4, 200), (16, 700)):
        save(tmp_path / "sweep" / f"{load}.json", {"unicorns": load, "tps": tps})
    assert curves_at(tmp_path / "sweep")[0] == []
    monkeypatch.setattr(formats, "FORMATS", (*FORMATS, UNICORN))
    [curve], problems = curves_at(tmp_path / "sweep")
    assert [(point.concurrency, point.system_tps, point.interactivity) for point in curve] == [
        (4, 200, 50),
        (16, 700, 50),
    ]
    assert not problems


def test_a_text_format_is_one_row_above_the_table(monkeypatch, tmp_path):
    monkeypatch.setattr(formats, "FORMATS", (GRIFFIN, *FORMATS))
    [curve], _ = curves_at(save(tmp_path / "run.txt", "GRIFFIN\n4 200\n16 700\n"))
    assert [point.system_tps for point in curve] == [200, 700]


@pytest.mark.parametrize(
    ("added", "ending"), [((), "AIPerf or InferenceX"), ((UNICORN,), "InferenceX or UnicornBench")]
)
def test_the_refusal_of_unknown_json_names_every_format(added, ending, monkeypatch, tmp_path):
    monkeypatch.setattr(formats, "FORMATS", (*FORMATS, *added))
    _, problems = curves_at(save(tmp_path / "other.json", {"colour": "blue"}))
    assert "is not a result of MLPerf Endpoints, vLLM, SGLang, GuideLLM, " in problems and ending in problems


def test_one_file_may_hold_the_runs_of_several_tools(tmp_path):
    lines = "\n".join(map(json.dumps, (vllm(8), sglang(8), vllm(16))))
    curves, _ = curves_at(save(tmp_path / "runs.jsonl", lines))
    assert sorted((curve[0].source_format, len(curve)) for curve in curves) == [("SGLang", 1), ("vLLM", 2)]
