"""Files of tools that we recognise and cannot use: the tool, the cause, and what to give instead."""

import re

_OFFLINE = "which has no concurrent users and no first-token time"
_EXPLANATIONS = {
    r'"requests_per_second":[^{]*"tokens_per_second"|requests/s, [\d.]+ total tokens/s': (
        f"is from `vllm bench throughput`, {_OFFLINE}; run `vllm bench serve --max-concurrency N --save-result`"
    ),
    r'"avg_latency":\s*[\d.]+,\s*"latencies"|Avg latency: [\d.]+ seconds': (
        f"is from `vllm bench latency`, {_OFFLINE}; run `vllm bench serve --max-concurrency N --save-result`"
    ),
    r'Offline Throughput Benchmark Result|"median_decode_latency"': (
        f"is from an offline benchmark of SGLang, {_OFFLINE}; run `sglang.bench_serving --max-concurrency N`"
    ),
    r"= PERFORMANCE OVERVIEW": (
        "is from trtllm-bench, which times the engine and no server; run AIPerf with --concurrency against trtllm-serve"
    ),
    r'\|\s*test\s*\|\s*t/s\s*\||"?n_prompt"?\W[\s\S]{0,400}avg_ts|S_PP t/s': (
        f"is from llama.cpp's bench, {_OFFLINE}; run `vllm bench serve --max-concurrency N` against llama-server"
    ),
    r"NVIDIA AIPerf \| LLM Metrics": (
        "is AIPerf's printed table, which does not state the concurrency; give profile_export_aiperf.json"
    ),
    r"GenAI-Perf \| LLM Metrics|LLM Metrics\s+┏": (
        "is GenAI-Perf's printed table, which does not state the concurrency; give profile_export_genai_perf.json"
    ),
    r"\AType,Run Id,Id,Name|\ARun Info,|Benchmarks Stats:|Run Summary Info": (
        "is GuideLLM's CSV or printed table, which rounds and regroups its figures; give benchmarks.json"
    ),
    r'"ttft_s":[\s\S]{0,400}"request_output_throughput_token_per_s"': (
        "is LLMPerf's list of requests, which does not state the concurrency; give the *_summary.json beside it"
    ),
    r'"Percentiles?":\s*"\d+%"': "is evalscope's table of percentiles; give it with benchmark_summary.json",
    r'"api_backend":[\s\S]*"traffic_scenario"': "describes a genai-bench experiment; give its whole folder",
    r"\AType,Name,Request Count,Failure Count": (
        "is from Locust, which counts requests and no tokens; run AIPerf with --concurrency and --streaming"
    ),
    r"http_req_duration(\.{3}|\"\s*:\s*\{\s*\"(type|avg))": (
        "is from k6, which counts requests and no tokens; run AIPerf with --concurrency and --streaming"
    ),
}


def explanation(start: str) -> str | None:
    return next((text for pattern, text in _EXPLANATIONS.items() if re.search(pattern, start)), None)
