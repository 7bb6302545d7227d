"""`vllm bench serve` and SGLang's `bench_serving`, which began as one script and still share most keys."""

import math
import statistics
from typing import Any

from dashboard.readers.documents import Fields, Unreadable, dig, measure, whole
from dashboard.readers.measured import Percentiles, model_of
from dashboard.readers.mlperf import identifiers
from dashboard.readers.testers.run import Run, held_concurrency, run_columns
from dashboard.results.point import PERCENTILES
from dashboard.results.text import stated

_ADVICE = {
    "vLLM": "run with --metric-percentiles 50,90,95,99",
    "SGLang": "run with --output-details, or use a newer SGLang",
}
_WHOLE_REPLY = {"vLLM": "e2el", "SGLang": "e2e_latency"}
_SATURATED = 0.9  # the share of its cap that a run at a set rate must have held, on average


def tool_of(document: Fields) -> str | None:
    if "output_throughput" not in document:
        return None
    if "total_output_tokens_retokenized" in document:
        return "SGLang"
    return "vLLM" if "model_id" in document or "num_prompts" in document else None


def read_run(document: Fields) -> Run:
    tool = tool_of(document) or ""
    completed = whole(document.get("completed"))
    ttft, tpot, response = (_percentiles(document, metric) for metric in ("ttft", "tpot", _WHOLE_REPLY[tool]))
    system_tps, failed = measure(document, "output_throughput"), _failed(document, completed)
    columns = run_columns(system_tps, ttft, tpot, response_ms=response, completed=completed, failed=failed)
    for side in ("input", "output"):
        total = measure(document, f"total_{side}_tokens")
        columns[f"{side}_tokens_mean"] = total / completed if total and completed else None
    columns |= {
        "qps": measure(document, "request_throughput"),
        "duration_s": measure(document, "duration"),
        "dataset": stated(document.get("dataset_name")),
    }
    server = document.get("server_info")
    if tool == "SGLang" and isinstance(server, dict):
        columns |= _server_columns(server)
    names = (dig(server, "served_model_name"), dig(server, "model_path"), document.get("model_id"))
    lengths = ("random_input_len", "random_output_len") if columns["dataset"] == "random" else ()
    setup = [stated(document.get(key)) for key in ("label", *lengths)]
    setup += [columns.get(name) for name in ("dataset", "configuration", "software", "precision")]
    model, started = next(filter(None, map(model_of, names)), None), stated(document.get("date")) or ""
    return Run(tool, model, _concurrency(document, columns), columns, tuple(setup), started, _ADVICE[tool])


def _failed(document: Fields, completed: int | None) -> int | None:
    if (failed := whole(document.get("failed"))) is not None:
        return failed
    if (sent := whole(document.get("num_prompts"))) and completed is not None:
        return max(sent - completed, 0)
    errors = document.get("errors")
    return sum(map(bool, errors)) if isinstance(errors, list) else None


def _concurrency(document: Fields, columns: dict[str, Any]) -> int:
    try:
        rate = measure(document, "request_rate")
    except Unreadable:  # "inf"
        rate = None
    cap = held_concurrency(whole(document.get("max_concurrency")), columns, "--max-concurrency", rate)
    if rate:
        decoding_ms = (measure(document, "mean_tpot_ms") or 0) * ((columns["output_tokens_mean"] or 1) - 1)
        request_ms = (measure(document, "mean_ttft_ms") or 0) + decoding_ms
        held = measure(document, "concurrency") or (columns["qps"] or 0) * request_ms / 1000
        if held < cap * _SATURATED:
            raise Unreadable(
                f"requests were sent at {rate:g} a second and did not fill the limit of {cap:,}, "
                "so the run has no fixed concurrency (use --request-rate inf)"
            )
    return cap


def _percentiles(document: Fields, metric: str) -> Percentiles:
    found: Percentiles = {percentile: measure(document, f"p{percentile}_{metric}_ms") for percentile in PERCENTILES}
    median = found[50] = found[50] or measure(document, f"median_{metric}_ms")
    if not all(found.values()) and len(each := _per_request_ms(document, metric)) > 1:
        cuts = statistics.quantiles(each, n=100, method="inclusive")
        # Versions differ in what the lists hold, so they are trusted only if they give the tool's own median.
        if median and math.isclose(cuts[49], median, rel_tol=0.01):
            return {percentile: value or cuts[percentile - 1] for percentile, value in found.items()}
    return found


def _per_request_ms(document: Fields, metric: str) -> list[float]:
    try:
        errors = document.get("errors") or [""] * len(document["ttfts"])
        if metric == "ttft":
            seconds = [wait for wait, error in zip(document["ttfts"], errors, strict=True) if not error]
        elif metric in _WHOLE_REPLY.values():
            replies = zip(document["ttfts"], document["itls"], errors, strict=True)
            seconds = [wait + sum(gaps) for wait, gaps, error in replies if not error]
        else:
            requests = zip(document["itls"], document["output_lens"], errors, strict=True)
            seconds = [sum(gaps) / (length - 1) for gaps, length, error in requests if length > 1 and not error]
        return [float(value * 1000) for value in seconds if 1e-9 < value < 1e9]
    except (KeyError, TypeError, ValueError, OverflowError):
        return []


def _server_columns(server: Fields) -> dict[str, Any]:
    """The block is the server's whole configuration, with its keys and hosts."""
    degrees = {"tensor": "tp", "pipeline": "pp", "expert": "ep", "data": "dp"}
    parallelism = {f"{name}_parallel": server.get(f"{short}_size") for name, short in degrees.items()}
    return {
        "framework": "SGLang",
        "software": f"SGLang {stated(server.get('version')) or ''}".strip(),
        "configuration": identifiers.configuration(parallelism),
        "precision": identifiers.precision(server.get("quantization")),
        "speculative_decoding": stated(server.get("speculative_algorithm")),
    }
