import pytest

from dashboard.readers.tables.curve_columns import matcher

MEANINGS = {
    "concurrency": "conc|Conc.|Max request concurrency|# Users|num_clients|Concurrent streams|并发数|Concurrency level",
    "system_tps": "Avg. Output Token Throughput|output tok/s|Out tok/s|Gen throughput (t/s)|outputThroughput"
    "|Total output throughput (tokens/sec)|output_throughput_tps|Aggregate tok/s|Output tokens per second|输出吞吐量",
    "tps_per_accelerator": "output_throughput_per_gpu|Throughput (tokens/s) (per GPU)|Output tok/s/GPU|TPS/GPU",
    "total_tps": "Total tok/s|Throughput (input+output) [tok/s]|total_token_throughput|Throughput (in+out)",
    "total_tps_per_accelerator": "Total tok/s/GPU",
    "interactivity": "Mean interactivity|tok/s/user|Output speed (tok/s)|output_token_throughput_per_user"
    "|Per-request output throughput|Per-user tok/s",
    "qps": "Throughput (req/s)|request_throughput|RPS|Requests per second",
    "ttft_p95_ms": "time_to_first_token_p95|95th percentile TTFT|TTFT 95%|ttftP95|P95 first-token latency",
    "ttft_mean_ms": "Avg TTFT (s)|mean_ttft_ms|Average time to first token (ms) (lower is better)|平均首token延迟(ms)",
    "tpot_p50_ms": "Med. TPOT (ms/token)|Median time per output token (excl. 1st token)",
    "itl_p90_ms": "ITL P90 (ms)|inter_token_latency_p90|P90 time between tokens",
    "response_mean_ms": "mean_e2el_ms|Avg request latency (s)",
    "input_tokens_mean": "random_input_len|Prompt length|Input Sequence Length|Avg input tokens",
    "accelerators": "num_gpus|# GPUs",
    None: "TTFT (ms)|P99.9 TTFT|std_ttft_ms|Max TTFT|P99 latency|tok/kW|Throughput (tokens/s) (per rack)"
    "|Peak output throughput|Throughput (peak)|max_concurrent_requests|P99 tok/s/user|request_rate|max_output_tokens",
}


@pytest.mark.parametrize(
    ("name", "header"), [(name, one) for name, all_ in MEANINGS.items() for one in all_.split("|")]
)
def test_a_header_is_understood_by_its_parts_or_not_at_all(name, header):
    match = matcher().match(header)
    assert (match and match[0].name) == name


@pytest.mark.parametrize(("header", "unit"), [("avg_ttft_sec", "s"), ("TTFT [µs], avg", "us"), ("Avg TTFT", None)])
def test_the_unit_may_stand_anywhere(header, unit):
    assert matcher().match(header)[2] == unit
