import json
import random

import pytest

from dashboard.readers.testers.details import abridged
from tests.readers.files import curves_at, guidellm, inferencex, save, summary
from tests.readers.test_fuzz import ROUNDS, check, with_odd_bytes, with_odd_values
from tests.readers.testers import logs


@pytest.mark.parametrize(
    ("content", "tool", "speed"),
    [
        (logs.genai_bench("s"), "genai-bench", 40),
        (logs.genai_bench("ms"), "genai-bench", 40),
        (logs.LLMPERF, "LLMPerf", None),
        (logs.inference_perf(concurrency=8), "inference-perf", None),
        (logs.evalscope_printed(logs.EVALSCOPE), "evalscope", 50),
        (logs.evalscope_printed(logs.EVALSCOPE).replace("|", "│"), "evalscope", 50),
    ],
    ids=range(6),
)
def test_each_tools_run_is_read_in_its_own_units(tmp_path, content, tool, speed):
    [[point]], _ = curves_at(save(tmp_path / "run.txt", content))
    assert (point.concurrency, point.system_tps, point.ttft_p95_ms, point.caveat) == (8, 389.86, 250, None)
    assert (point.source_format, point.interactivity) == (tool, speed)


def test_the_files_beside_a_run_complete_it(tmp_path):
    save(tmp_path / "a/benchmark_summary.json", logs.EVALSCOPE)
    save(tmp_path / "a/benchmark_percentile.json", [{"Percentiles": "90%", "TPOT (s)": 0.025, "TTFT (s)": 0.2}])
    save(tmp_path / "a/benchmark_args.json", {"model": "Fable-8B", "api_key": "SECRET"})
    save(tmp_path / "b/run.json", logs.genai_bench())
    save(tmp_path / "b/experiment_metadata.json", {"model": "Fable-70B", "server_gpu_count": "4"})
    [[one], [other]], _ = curves_at(tmp_path)
    assert (one.model, one.interactivity, one.ttft_p90_ms) == ("Fable-8B", 40, 200)
    assert (other.model, other.accelerators) == ("Fable-70B", 4)


def test_aiperfs_csv_takes_its_concurrency_from_its_folder_or_says_what_it_needs(tmp_path):
    [[point]], _ = curves_at(save(tmp_path / "fable-concurrency16/profile_export_aiperf.csv", logs.AIPERF_CSV))
    assert (point.concurrency, point.system_tps, point.interactivity, point.response_mean_ms) == (16, 779.73, 40, 5130)
    curves, problems = curves_at(save(tmp_path / "a/b/profile_export_aiperf.csv", logs.AIPERF_CSV))
    assert not curves and "give profile_export_aiperf.json" in problems


def test_genai_perfs_analysis_is_one_sweep(tmp_path):
    [curve], _ = curves_at(save(tmp_path / "analyze.csv", logs.ANALYSIS_CSV))
    assert [(p.model, p.concurrency, p.system_tps, p.ttft_p99_ms, p.output_tokens_mean) for p in curve] == [
        ("fable", 4, 200, 280, 250),
        ("fable", 8, 400, 300, 250),
    ]


def test_inferencex_artifacts_join_across_files_by_deployment(tmp_path):
    for tp, load in ((4, 8), (4, 16), (8, 16)):
        save(tmp_path / f"agg_fable_8k1k_{tp}_{load}/agg.json", logs.ARTIFACT | {"tp": tp, "conc": load})
    curves, _ = curves_at(tmp_path)
    assert [[(p.concurrency, p.system_tps) for p in curve] for curve in curves] == [[(8, 400), (16, 400)], [(16, 800)]]
    assert (curves[0][0].accelerator, curves[0][0].input_tokens_mean) == ("X9000", 8192)


def test_inferencex_rates_show_the_split_where_both_counts_are_the_total(tmp_path):
    rates = {"output_tput_per_gpu": 50, "input_tput_per_gpu": 800, "tput_per_gpu": (400 + 3200) / 12}
    row = inferencex(disagg=True, num_prefill_gpu=12, num_decode_gpu=12, metrics=rates)
    [[point]], problems = curves_at(save(tmp_path / "api.json", [row]))
    assert (point.system_tps, point.accelerators_used) == (400, 12) and "8 decode" in problems


def test_inferencex_csv_counts_physical_chips(tmp_path):
    content = "Hardware Key,TP,Concurrency,Output Throughput/Chip (tok/s),Physical Chips,DP\nx9000,2,16,100,8,4"
    [[point]], _ = curves_at(save(tmp_path / "export.csv", content))
    assert (point.system_tps, point.accelerators_used) == (800, 8)


def test_a_timed_guidellm_run_counts_the_tokens_of_requests_that_it_cut_off(tmp_path):
    report = guidellm({"type_": "concurrent", "streams": 16})
    report["benchmarks"][0]["metrics"]["output_tokens_per_second"]["total"] = {"mean": 1030}
    [[point]], problems = curves_at(save(tmp_path / "benchmarks.json", report))
    assert point.system_tps == 1030 and "3 requests incomplete" in problems


def test_times_without_ms_in_their_key_are_seconds(tmp_path):
    run = logs.saved(8, median_ttft_ms=None, median_ttft=0.135)
    assert curves_at(save(tmp_path / "run.json", run))[0][0][0].ttft_p50_ms == 135


def test_a_large_detailed_file_is_abridged_and_gives_the_same_percentiles(tmp_path):
    gaps = [[(8 + n / 5) / 1000] * 249 for n in range(101)]
    details = {"ttfts": [0.135] * 101, "itls": gaps, "output_lens": [250] * 101}
    content = json.dumps(logs.saved(8, generated_texts=['say "itls": [[1]], \\' * 600] * 101, **details)).encode()
    [[point]], _ = curves_at(save(tmp_path / "run.json", content))
    assert point.tpot_p90_ms == pytest.approx(26) and len(abridged(content)) < len(content) / 100


def test_a_client_run_may_keep_its_config_beside_its_summary(tmp_path):
    save(tmp_path / "c8/performance/result_summary.json", summary(8))
    save(tmp_path / "c8/performance/config.yaml", {"model_params": {"name": "Fable-70B"}})
    save(tmp_path / "c8/system_desc.json", {"system_name": "Box", "node_types": 3})
    [[point]], problems = curves_at(tmp_path)
    assert point.model == "Fable-70B" and "system_desc.json: node_types is 3" in problems


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (logs.inference_perf(), ("inference-perf", "2 a second", "load.type: concurrent")),
        ({"elapsed_time": 1, "requests_per_second": 2, "tokens_per_second": 3}, ("bench throughput", "bench serve")),
        ("Type,Name,Request Count,Failure Count\nPOST,/v1,9,0", ("Locust", "no tokens", "AIPerf")),
        ("| model | size | test | t/s |\n| fable | 4 | tg128 | 50 |", ("llama.cpp", "--max-concurrency")),
        ("   NVIDIA AIPerf | LLM Metrics\n┃ Metric ┃ avg ┃", ("AIPerf", "profile_export_aiperf.json")),
    ],
    ids=range(5),
)
def test_a_tool_that_cannot_be_used_is_named_with_the_cause_and_what_is_needed(tmp_path, content, words):
    curves, problems = curves_at(save(tmp_path / "results.txt", content))
    assert not curves and all(word in problems for word in words)


@pytest.mark.parametrize(
    "content",
    [
        "Namespace(model='m', max_concurrency=4)\n## a\n" + logs.printed(4) + logs.printed(8, sglang=True),
        logs.evalscope_printed(logs.EVALSCOPE),
        logs.AIPERF_CSV,
        logs.ANALYSIS_CSV,
        ",".join(logs.saved(8, run_number=0)) + "\n" + ",".join(map(str, logs.saved(8, run_number=0).values())),
        [logs.saved(8, run_number=0, tp=2, num_gpus=2), logs.saved(8, slowed=2, request_rate=9, tag="x")],
        [logs.EVALSCOPE, logs.LLMPERF],
        [logs.genai_bench(), logs.inference_perf(concurrency=8)],
        [logs.ARTIFACT, logs.ARTIFACT | {"disagg": True, "input_tput_per_gpu": 2400}],
    ],
    ids=range(9),
)
def test_odd_values_and_bytes_give_usable_points_or_a_reason(tmp_path, content):
    rng, path = random.Random(0), tmp_path / "c16.txt"
    text = content if isinstance(content, str) else json.dumps(content)
    for _ in range(ROUNDS):
        check(save(path, with_odd_bytes(text.encode(), rng)))
        check(save(path, text[: rng.randrange(len(text))] if text is content else with_odd_values(content, rng)))
