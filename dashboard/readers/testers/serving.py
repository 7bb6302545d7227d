"""`vllm bench serve` and SGLang's `bench_serving`, which began as one script and still share most keys."""

import math
import re
import statistics
from functools import partial
from typing import Any

from dashboard.readers.documents import Fields, Unreadable, csv_rows, dig, measure, whole
from dashboard.readers.measured import Times, model_of
from dashboard.readers.mlperf import identifiers
from dashboard.readers.plausibility import in_flight, never_held
from dashboard.readers.setups import lengths_text, set_up_words
from dashboard.readers.testers.details import per_request_ms
from dashboard.readers.testers.run import Run, RunReader, held_concurrency, run_columns
from dashboard.readers.testers.settings import hardware_columns, sorted_out
from dashboard.results.metrics import interactivity_from_itl
from dashboard.results.point import PERCENTILES, Point, Problem
from dashboard.results.text import stated

_ADVICE = {
    "vLLM": "run with --metric-percentiles 50,90,95,99",
    "SGLang": "run with --output-details, or use a newer SGLang",
}
_WHOLE_REPLY = {"vLLM": "e2el", "SGLang": "e2e_latency"}
_SATURATED = 0.9  # the share of its cap that a run at a set rate must have held, on average
# Any other key is the user's `--metadata`, or a sweep's server setting.
_OWN_KEY = re.compile(
    r"(mean|median|std|min|p[\d.]+|total|request|ramp_up|spec_decode|sharegpt|random_(in|out)put)_.*|.*(put|_ms)"
    r"|max_(output_tokens_per_s|concurrent_requests)|(good_)?completed|failed|duration|rtfx|accept_length"
    r"|label|dataset_name|endpoint_type"
)
_SERVER_HINTS = (
    *("attention_backend", "chunked_prefill_size", "kv_cache_dtype", "mem_fraction_static", "max_running_requests"),
    *("enable_dp_attention", "disable_radix_cache", "disable_cuda_graph", "speculative_num_steps", "page_size"),
)


def tool_of(document: Fields) -> str | None:
    if "output_throughput" not in document:
        return None
    if "total_output_tokens_retokenized" in document:
        return "SGLang"
    return "vLLM" if "model_id" in document or "num_prompts" in document else None


def is_sweep_summary(start: str) -> bool:
    """`vllm bench sweep` lists its runs in summary.csv, under the keys of their JSON."""
    return {"run_number", "output_throughput", "model_id"} <= set(re.findall(r"\w+", start.partition("\n")[0]))


def read_sweep_summary(content: bytes, path: str, problems: list[Problem]) -> list[RunReader]:
    header, *rows = csv_rows(content)
    if not rows:
        raise Unreadable("vLLM's summary has a header but no runs")
    records = ({key: cell for key, cell in zip(header, row, strict=False) if key and cell} for row in rows)
    return [partial(lambda record: read_run(record)._replace(rounded=True), record) for record in records]


def read_run(document: Fields) -> Run:
    tool = "SGLang" if "total_output_tokens_retokenized" in document else "vLLM"
    completed = whole(document.get("completed"))
    ttft, tpot, response = (_times(document, metric) for metric in ("ttft", "tpot", _WHOLE_REPLY[tool]))
    system_tps, failed = measure(document, "output_throughput"), _failed(document, completed)
    columns = run_columns(system_tps, ttft, tpot, response_ms=response, completed=completed, failed=failed)
    if not columns["interactivity"]:
        keys = {"p90": "p90", "p95": "p95", "p99": "p99", "p50": "median", "mean": "mean"}
        gaps = {statistic: measure(document, f"{key}_itl_ms") for statistic, key in keys.items()}
        columns["interactivity"], columns["interactivity_basis"] = interactivity_from_itl(gaps)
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
    concurrency = _concurrency(document, columns)
    extras = {key: value for key, value in document.items() if not _OWN_KEY.fullmatch(key)}
    settings, hints = sorted_out(extras, concurrency)
    if "run_number" in extras:  # a sweep adds its server's settings after this key
        added = list(extras)[list(extras).index("run_number") :]
        settings |= sorted_out({key: extras[key] for key in added}, concurrency, of_the_server=True)[0]
    hints |= sorted_out({key: dig(server, key) for key in _SERVER_HINTS}, concurrency)[1]
    label, parallelism = stated(document.get("label")), columns.get("configuration")
    described = filter(None, (parallelism or label, *settings.values()))
    columns |= hardware_columns(extras) | {"configuration": stated(", ".join(dict.fromkeys(described)))}
    settings |= {
        "label": label and set_up_words(label, concurrency, completed),
        "set lengths": lengths_text(*(whole(document.get(key)) for key in lengths)) if lengths else None,
        "server": parallelism,
        **{name: columns.get(name) for name in ("dataset", "software", "precision", "speculative_decoding")},
    }
    return Run(tool, model, concurrency, columns, tuple(setup), started, _ADVICE[tool], settings, hints)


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
    paced = f"at {rate:g} a second" if rate else None
    if stated(document.get("ramp_up_strategy")):
        paced = "at a rising rate"
    elif document.get("request_rate") == "trace":
        paced = "at the times of a trace"
    if paced:
        held = measure(document, "concurrency") or in_flight(Point("", "", cap, **columns))
        if (held or 0) < cap * _SATURATED:
            outcome = never_held(held, cap) if held else "the run has no fixed concurrency"
            raise Unreadable(
                f"requests were sent {paced} and did not fill the limit: {outcome} (use --request-rate inf alone)"
            )
    return cap


def _times(document: Fields, metric: str) -> Times:
    def read(statistic: str) -> float | None:
        seconds = measure(document, f"{statistic}_{metric}")  # InferenceX's scripts drop "_ms" as they convert
        return measure(document, f"{statistic}_{metric}_ms") or (seconds and seconds * 1000)

    found: Times = {percentile: read(f"p{percentile}") for percentile in PERCENTILES}
    median = found[50] = found[50] or read("median")
    if not all(found.values()) and len(each := per_request_ms(document, metric)) > 1:
        cuts = statistics.quantiles(each, n=100, method="inclusive")
        # Versions differ in what the lists hold, so they are trusted only if they give the tool's own median.
        if median and math.isclose(cuts[49], median, rel_tol=0.01):
            found = {percentile: found[percentile] or cuts[percentile - 1] for percentile in PERCENTILES}
    found["mean"] = read("mean")
    return found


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
