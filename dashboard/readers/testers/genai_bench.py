"""genai-bench's file of one run. The model and the server are in `experiment_metadata.json` beside it."""

from functools import partial
from pathlib import Path

from dashboard.readers.documents import Fields, Records, Unreadable, dig, measure, read_document, whole
from dashboard.readers.measured import Times, model_of
from dashboard.readers.testers.run import Run, RunReader, held_concurrency, run_columns
from dashboard.readers.testers.settings import hardware_columns, plain
from dashboard.results.point import PERCENTILES, Problem
from dashboard.results.text import stated

_MILLISECONDS = {"s": 1000, "ms": 1}


def is_run(document: Fields) -> bool:
    return dig(document, "aggregated_metrics", "num_concurrency") is not None


def run_readers(records: Records, path: str, problems: list[Problem]) -> list[RunReader]:
    beside = Path(path).with_name("experiment_metadata.json")
    experiment = read_document(beside, problems) if beside.is_file() else None
    return [partial(_read_run, record, experiment or {}) for _, record in records]


def _read_run(document: Fields, experiment: Fields) -> Run:
    metrics, unit = document["aggregated_metrics"], stated(document.get("_time_unit")) or "s"
    if unit not in _MILLISECONDS:
        raise Unreadable(f'_time_unit is "{unit}", not s or ms')

    def times(name: str) -> Times:
        found: Times = {p: measure(metrics, "stats", name, f"p{p}") for p in PERCENTILES}
        found["mean"] = measure(metrics, "stats", name, "mean")
        return {statistic: value and value * _MILLISECONDS[unit] for statistic, value in found.items()}

    columns = run_columns(
        measure(metrics, "mean_output_throughput_tokens_per_s"),
        times("ttft"),
        times("tpot"),
        response_ms=times("e2e_latency"),
        completed=whole(metrics.get("num_completed_requests")),
        failed=whole(metrics.get("num_error_requests")),
    )
    gpus = {"gpu_type": experiment.get("server_gpu_type"), "gpu_count": experiment.get("server_gpu_count")}
    columns |= hardware_columns(gpus) | {
        "qps": measure(metrics, "requests_per_second"),
        "duration_s": measure(metrics, "run_duration"),
        "input_tokens_mean": measure(metrics, "stats", "num_input_tokens", "mean"),
        "output_tokens_mean": measure(metrics, "stats", "num_output_tokens", "mean"),
        "framework": plain(experiment.get("server_engine")),
    }
    concurrency = held_concurrency(whole(metrics["num_concurrency"]), columns, "--num-concurrency")
    settings = {name: columns[name] for name in ("accelerator", "framework")}
    model = model_of(experiment.get("model")) or model_of(experiment.get("api_model_name"))
    hints = {"scenario": stated(metrics.get("scenario"))}
    return Run("genai-bench", model, concurrency, columns, settings=settings, hints=hints)
