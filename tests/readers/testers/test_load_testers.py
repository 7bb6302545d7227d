import json

import pytest

from dashboard.results.criteria import FIRST_TOKEN
from tests.readers.files import aiperf, curves_at, figures, guidellm, save, sglang, vllm


def test_vllm_counts_output_tokens_only_and_says_which_flag_adds_the_percentiles(tmp_path):
    [[point]], problems = curves_at(save(tmp_path / "run.json", vllm(8)))
    assert (point.system_tps, point.input_tokens_mean, point.output_tokens_mean) == (1000, 8000, 1000)
    assert (point.ttft_p95_ms, FIRST_TOKEN.tested(point, 95)) == (None, (99, 380))
    assert (point.interactivity, point.interactivity_basis) == (40, "tpot_p99")
    assert (point.source_kind, point.source_format) == ("other", "vLLM")
    assert "--metric-percentiles 50,90,95,99" in problems


def test_vllm_with_every_percentile_needs_no_advice(tmp_path):
    run = vllm("8", p90_ttft_ms=150, p95_ttft_ms="200", p90_tpot_ms=20)
    [curve], problems = curves_at(save(tmp_path / "run.json", json.dumps(run, indent=2).encode("utf-16")))
    assert (figures(curve), problems) == ([(8, 1000, 50, 200, None)], "")


@pytest.mark.parametrize(("median", "p95"), [(50, 95), (70, None)])
def test_percentiles_come_from_per_request_lists_only_if_those_give_the_tools_median(tmp_path, median, p95):
    details = {"ttfts": [ms / 1000 for ms in range(101)] + [9], "errors": [""] * 101 + ["refused"]}
    details["ttfts"][0] = 1e-6
    [[point]], _ = curves_at(save(tmp_path / "run.jsonl", sglang(8, median_ttft_ms=median, **details)))
    assert (point.ttft_p95_ms, point.requests_failed) == (pytest.approx(p95), 1)


@pytest.mark.parametrize(
    ("run", "cause"),
    [
        (vllm(None), "no fixed concurrency (set one with --max-concurrency)"),
        (vllm(64, request_rate=1, request_throughput=1, mean_ttft_ms=100, mean_tpot_ms=10), "did not fill the limit"),
        (vllm(512), "only 100 requests ended, so concurrency 512 was never held"),
        (vllm(8, num_prompts=60, completed=0, request_throughput=166), "all 60 requests failed"),
        (vllm(8, output_throughput=float("nan")), "output_throughput is nan"),
        (sglang(8, completed=0), "no request succeeded"),
        (guidellm({"type_": "constant", "rate": 2.0, "max_concurrency": 512}), "sent at 2 a second"),
        (aiperf({"loadgen": {"concurrency": 8, "request_rate": 3}}), "sent at 3 a second"),
        (aiperf({}, request_count=None, error_request_count={"avg": 9}), "all 9 requests failed"),
    ],
    ids=range(9),
)
def test_a_run_that_shows_no_capacity_is_explained_and_not_plotted(tmp_path, run, cause):
    curves, problems = curves_at(save(tmp_path / "run.json", run))
    assert not curves and cause in problems


def test_json_lines_are_grouped_by_workload_and_a_damaged_line_costs_only_itself(tmp_path):
    runs = [sglang(8), sglang(2), sglang(8, total_input_tokens=100_000), sglang(4, dataset_name="sharegpt")]
    curves, problems = curves_at(save(tmp_path / "all.json", "\n".join([*map(json.dumps, runs), '{"backend": "sg'])))
    assert [[point.concurrency for point in curve] for curve in curves] == [[2, 8], [8], [4]]
    assert "line 5: not valid JSON" in problems


def test_no_key_host_or_home_folder_is_kept(tmp_path):
    loaded = curves_at(save(tmp_path / "run.jsonl", sglang(8)))
    assert (loaded[0][0][0].model, loaded[0][0][0].configuration) == ("Fable-70B", "TP4")
    assert not any(secret in repr(loaded) for secret in ("SECRET", "10.1.2.3", "/ada"))


def test_sweeps_in_different_folders_stay_apart_and_runs_in_a_folder_each_join(tmp_path):
    for name, concurrency in {"east/a": 1, "east/b": 8, "west/c2/run": 2, "west/c4/run": 4}.items():
        save(tmp_path / f"{name}.json", vllm(concurrency))
    curves, _ = curves_at(tmp_path)
    assert {c[0].system: [point.concurrency for point in c] for c in curves} == {"east": [1, 8], "west": [2, 4]}


def test_an_old_and_a_new_run_are_two_curves_and_the_latest_comes_first(tmp_path):
    save(tmp_path / "run1.json", vllm(20, date="20270301-000000", output_throughput=700))
    save(tmp_path / "run2.json", vllm(20, date="20270101-000000", output_throughput=900))
    [[latest], [earlier]], problems = curves_at(tmp_path)
    assert (latest.system_tps, earlier.system_tps) == (700, 900)
    assert "earlier run" in earlier.system and "more than once" in problems


@pytest.mark.parametrize("old", [False, True])
def test_guidellm_uses_inter_token_latency_and_the_mean_rate(tmp_path, old):
    report = guidellm(
        {"type_": "concurrent", "streams": 16}, {"type_": "synchronous"}, {"type_": "throughput"}, old=old
    )
    [curve], problems = curves_at(save(tmp_path / "benchmarks.json", report))
    assert figures(curve) == [(1, 1000, 50, 200, None), (16, 1000, 50, 200, None)]
    assert (curve[0].model, curve[0].ttft_p50_ms) == ("Fable-70B", 50) and "run 3: " in problems


@pytest.mark.parametrize(
    "config",
    [
        {"loadgen": {"concurrency": 8}, "endpoint": {"model_names": ["Fable"]}},
        {"perf_analyzer": {"stimulus": {"concurrency": 8}}, "model_names": ["Fable"]},
        {
            "phases": [{"kind": "warmup", "concurrency": 1}, {"kind": "profiling", "concurrency": 8}],
            "models": {"items": [{"name": "Fable"}]},
        },
    ],
)
def test_every_layout_of_aiperf_is_read(tmp_path, config):
    [curve], problems = curves_at(save(tmp_path / "export.json", aiperf(config)))
    assert (figures(curve), curve[0].model, problems) == ([(8, 1000, 50, 200, None)], "Fable", "")


def test_a_cancelled_run_with_failures_is_flagged(tmp_path):
    run = aiperf({"loadgen": {"concurrency": 8}}, was_cancelled=True, error_summary=[{"count": 2}])
    [[point]], _ = curves_at(save(tmp_path / "export.json", run))
    assert point.caveat == "the run did not finish; 2 of 102 requests failed"
