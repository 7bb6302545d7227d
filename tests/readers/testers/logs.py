"""Fictional results as load testers print or save them. Their figures agree: 250 tokens a reply, at 20 ms each."""


def printed(concurrency, *, prompt=1000, sglang=False, slowed=1.0, in_block=True):
    """`concurrency` × 48.73 tokens/s, over `slowed`."""
    requests, duration = 10 * concurrency, 51.3 * slowed
    above = [("Backend", "sglang"), ("Traffic request rate", "inf"), ("Max request concurrency", concurrency)]
    rows = [
        *(above if sglang else []),
        ("Successful requests", requests),
        *([("Maximum request concurrency", concurrency)] if in_block and not sglang else []),
        ("Benchmark duration (s)", f"{duration:.2f}"),
        ("Total input tokens", requests * prompt),
        ("Total generated tokens", requests * 250),
        *([("Total generated tokens (retokenized)", requests * 249)] if sglang else []),
        ("Request throughput (req/s)", f"{requests / duration:.2f}"),
        ("Peak output token throughput (tok/s)", "99999.00"),
        ("Output token throughput (tok/s)", f"{requests * 250 / duration:.2f}"),
        ("Total Token throughput (tok/s)", f"{requests * (250 + prompt) / duration:.2f}"),
    ]
    lines = [f"{label + ':':<40} {value:<10}" for label, value in rows]
    for metric, title, typical in (
        ("TTFT", "Time to First Token", 150),
        ("TPOT", "Time per Output Token", 20 * slowed),
    ):
        lines.append(f"{title:-^50}")
        for statistic, factor in (("Mean", 1), ("Median", 0.9), ("P99", 2)):
            lines.append(f"{f'{statistic} {metric} (ms):':<40} {typical * factor:<10.2f}")
    return "\n".join([f"{' Serving Benchmark Result ':=^50}", *lines, "=" * 50, ""])


def saved(concurrency, /, *, prompt=1000, slowed=1.0, **changes):
    """The same run as vLLM saves it."""
    requests, duration = 10 * concurrency, 51.3 * slowed
    return {
        "model_id": "Fable-70B",
        "num_prompts": requests,
        "request_rate": "inf",
        "max_concurrency": concurrency,
        "duration": duration,
        "completed": requests,
        "total_input_tokens": requests * prompt,
        "total_output_tokens": requests * 250,
        "request_throughput": requests / duration,
        "output_throughput": requests * 250 / duration,
        **{"mean_ttft_ms": 150, "median_ttft_ms": 135, "p99_ttft_ms": 300},
        **{"mean_tpot_ms": 20 * slowed, "median_tpot_ms": 18 * slowed, "p99_tpot_ms": 40 * slowed},
    } | changes


AIPERF_CSV = """Metric,avg,min,max,p50,p90,p95,p99
Time to First Token (ms),150,1,900,135,200,250,300
Inter Token Latency (ms),20,1,90,18,25,30,40
Request Latency (ms),"5,130.00",1,9000,5000,6000,7000,8000
Output Sequence Length (tokens),250,1,300,250,250,250,250

Metric,Value
Total Token Throughput (tokens/sec),3900
Output Token Throughput (tokens/sec),779.73
Request Count,160.00
"""
ANALYSIS_CSV = """Config Name,Concurrency,ISL,p99 Time To First Token (ms),p99 Inter Token Latency (ms),\
Avg. Output Token Throughput (tokens/sec),Request Throughput (requests/sec)
fable_run_config_1,8,200,300,40,400,1.6
fable_run_config_0,4,200,280,38,200,0.8

Config Name,GPU,p99 GPU Power Usage (W)
fable_run_config_0,gpu0,80
"""
EVALSCOPE = {
    "Time taken for tests (s)": 51.3,
    "Number of concurrency": 8,
    "Succeed requests": 80,
    "Failed requests": 0,
    "Output token throughput (tok/s)": 389.86,
    "Average latency (s)": 5.13,
    "Average time to first token (s)": 0.15,
    "Average time per output token (s)": 0.02,
    "Average inter-token latency (s)": 0.02,
    "Average output tokens per request": 250,
}
LLMPERF = {
    "model": "Fable-70B",
    "num_concurrent_requests": 8,
    "results_num_requests_started": 80,
    "results_num_completed_requests": 80,
    "results_number_errors": 0,
    "results_mean_output_throughput_token_per_s": 389.86,
    "results_ttft_s_quantiles_p95": 0.25,
    "results_inter_token_latency_s_quantiles_p90": 0.03,
    "results_number_output_tokens_mean": 250,
}
ARTIFACT = {
    **{"hw": "x9000-trt", "tp": 4, "conc": 8, "model": "acme/Fable-70B", "framework": "trt"},
    **{"tput_per_gpu": 900, "output_tput_per_gpu": 100, "median_tpot": 0.02, "p99_ttft": 0.3},
}


def evalscope_printed(summary, ttft_p95=0.25):
    rows = "".join(f"| {key:<36} | {value:<8} |\n+---+---+\n" for key, value in summary.items())
    return f"Benchmarking summary:\n{rows}| Percentile | TTFT (s) | Latency (s) |\n| 95% | {ttft_p95} | 7 |\n"


def genai_bench(unit="s"):
    scale = 1 if unit == "s" else 1000
    stats = {"ttft": {"p95": 0.25 * scale}, "tpot": {"p90": 0.025 * scale}, "num_output_tokens": {"mean": 250}}
    metrics = {"num_concurrency": 8, "mean_output_throughput_tokens_per_s": 389.86, "stats": stats}
    return {"aggregated_metrics": metrics, "_time_unit": unit}


def inference_perf(**load):
    done = {"latency": {"time_to_first_token": {"p95": 0.25}}, "throughput": {"output_tokens_per_sec": 389.86}}
    return {"load_summary": {"requested_rate": 2, **load}, "successes": {"count": 80, **done}, "failures": {"count": 0}}
