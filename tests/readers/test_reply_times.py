"""The whole reply's time, in each format's own name and unit."""

import json

import pytest

from dashboard.readers.fictional import fictional_points
from dashboard.readers.loader import read_paths
from dashboard.readers.mlperf.summary import measurements, old_measurements
from dashboard.readers.testers import aiperf, guidellm, serving
from dashboard.results.criteria import WHOLE_REPLY
from dashboard.results.point import PERCENTILES
from tests.readers.files import curves_at

SERVED = {"output_throughput": 100, "completed": 9, "max_concurrency": 2, "median_ttft_ms": 200}


def test_mlperf_gives_nanoseconds_and_v07_milliseconds():
    summary = {"duration_ns": 1e9, "output_sequence_lengths": {"total": 9}, "latency": {"percentiles": {"95.0": 8e9}}}
    assert measurements(summary, "single-turn")["response_p95_ms"] == 8000
    assert old_measurements({"system_tps": 9, "measured_latency_request_p95": 8000}, None)["response_p95_ms"] == 8000


@pytest.mark.parametrize(("mark", "name"), [("model_id", "e2el"), ("total_output_tokens_retokenized", "e2e_latency")])
def test_vllm_and_sglang(mark, name):
    columns = serving.read_run(SERVED | {mark: 1, f"median_{name}_ms": 3000, f"p99_{name}_ms": 8000}).columns
    assert [columns[f"response_p{p}_ms"] for p in PERCENTILES] == [3000, None, None, 8000]


@pytest.mark.parametrize(("median", "expected"), [(3000, pytest.approx(4800)), (2000, None), (None, None)])
def test_per_request_lists_count_only_if_they_give_the_tools_median(median, expected):
    lists = {"ttfts": [0.2] * 3, "itls": [[0.4, 0.4], [1.4, 1.4], [2.4, 2.4]], "output_lens": [3] * 3}
    run = serving.read_run(SERVED | lists | {"model_id": "m", "median_e2el_ms": median})
    assert run.columns["response_p95_ms"] == expected


def test_guidellm_gives_seconds_and_aiperf_its_unit():
    metrics = {
        "output_tokens_per_second": {"successful": {"mean": 9}},
        "request_latency": {"successful": {"percentiles": {"p95": 8}}},
    }
    run = guidellm.read_run({"metrics": metrics, "config": {"strategy": {"type_": "synchronous"}}})
    export = {"input_config": {"loadgen": {"concurrency": 1}}, "output_token_throughput": {"avg": 9}}
    other = aiperf.read_run(export | {"request_latency": {"unit": "ms", "p95": 8000}})
    assert run.columns["response_p95_ms"] == other.columns["response_p95_ms"] == 8000


def test_inferencex_gives_seconds(tmp_path):
    row = {"conc": 4, "hardware": "u1", "num_decode_gpu": 8, "metrics": {"output_tput_per_gpu": 9, "p99_e2el": 8}}
    (tmp_path / "rows.json").write_text(json.dumps([row]))
    [[point]], _ = curves_at(tmp_path / "rows.json")
    assert (point.response_p99_ms, point.ttft_p99_ms) == (8000, None)


@pytest.mark.parametrize(
    ("header", "cell", "expected", "problem"),
    [
        ("E2E latency p95 (s)", "12.5", 12_500, ""),
        ("p95 Request Latency (ms)", "12500", 12_500, ""),
        ("End-to-end latency P95", "2 min", 120_000, ""),
        ("p95_e2el_ms", "12500", 12_500, ""),
        ("response_p95_ms", "12500", 12_500, ""),
        ("Latency P95 (ms)", "12500", None, "column not used"),
        ("E2E latency p95", "900", None, "could be seconds or milliseconds"),
        ("E2E latency p95 (ms)", "12.5", None, "shorter than the first token"),
        ("E2E latency p95 (s)", "slow", None, "the cell is left out"),
    ],
)
def test_a_table_never_guesses_and_never_loses_the_row(tmp_path, header, cell, expected, problem):
    text = f"system,model,concurrency,system_tps,speed,ttft_p95_ms,{header}\nA,Fable,8,100,20,300,{cell}"
    (tmp_path / "t.csv").write_text(text)
    [[point]], problems = curves_at(tmp_path / "t.csv")
    assert (point.ttft_p95_ms, point.response_p95_ms) == (300, expected)
    assert problem in problems if problem else not problems


def test_fictional_replies_end_after_their_first_token():
    assert all(point.response_p95_ms > point.ttft_p95_ms for point in fictional_points(3))


@pytest.mark.parametrize("folder", ["endpoints_results", "aiperf", "guidellm", "sglang", "inferencex"])
def test_real_replies_take_about_as_long_as_their_tokens(samples, folder):
    """A wrong unit, or the first token's time, would be out by far more than this."""
    points = read_paths([samples / folder]).points
    assert points
    for point in points:
        expected = point.ttft_p50_ms + point.tpot_p50_ms * point.output_tokens_mean
        assert 0.1 < WHOLE_REPLY.measured(point, 50) / expected < 3
        assert point.response_p50_ms > point.ttft_p50_ms
