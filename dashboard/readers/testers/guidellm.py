"""GuideLLM's `benchmarks.json`, 0.2 to 0.8. One file holds a sweep."""

from functools import partial

from dashboard.readers.documents import Fields, Records, dig, mappings, measure, whole
from dashboard.readers.measured import Times, model_of
from dashboard.readers.testers.run import Run, RunReader, held_concurrency, run_columns
from dashboard.results.point import PERCENTILES, Problem
from dashboard.results.text import counted


def benchmarks_of(document: Fields) -> list[Fields]:
    return [one for one in mappings(document.get("benchmarks")) if dig(one, "metrics", "time_to_first_token_ms")]


def run_readers(records: Records, path: str, problems: list[Problem]) -> list[RunReader]:
    return [partial(read_run, benchmark) for _, record in records for benchmark in benchmarks_of(record)]


def read_run(benchmark: Fields) -> Run:
    metrics = benchmark["metrics"]

    def mean(name: str) -> float | None:
        return measure(metrics, name, "successful", "mean")

    def times(name: str) -> Times:
        found: Times = {p: measure(metrics, name, "successful", "percentiles", f"p{p}") for p in PERCENTILES}
        found[50], found["mean"] = found[50] or measure(metrics, name, "successful", "median"), mean(name)
        return found

    totals = metrics.get("request_totals") or benchmark.get("request_totals")
    cut_off = whole(dig(totals, "incomplete"))
    with_cut_off = measure(metrics, "output_tokens_per_second", "total", "mean") if cut_off else None
    columns = run_columns(
        with_cut_off or mean("output_tokens_per_second"),
        times("time_to_first_token_ms"),
        times("inter_token_latency_ms"),  # its time_per_output_token_ms includes the wait for the first
        response_ms={p: seconds and seconds * 1000 for p, seconds in times("request_latency").items()},
        completed=whole(dig(totals, "successful")),
        failed=whole(dig(totals, "errored")),
    )
    if cut_off and with_cut_off:
        note = f"the run's end left {counted(cut_off, 'request')} incomplete, counted in throughput but not in times"
        columns["caveat"] = "; ".join(filter(None, (columns["caveat"], note)))
    columns |= {
        "qps": mean("requests_per_second"),
        "duration_s": measure(benchmark, "duration"),
        "input_tokens_mean": mean("prompt_token_count"),
        "output_tokens_mean": mean("output_token_count"),
    }
    strategy = dig(benchmark, "config", "strategy") or dig(benchmark, "args", "strategy")
    kind = dig(strategy, "type_")
    streams = 1 if kind == "synchronous" else whole(dig(strategy, "streams")) if kind == "concurrent" else None
    model = dig(benchmark, "config", "backend", "model") or dig(benchmark, "worker", "backend_model")
    concurrency = held_concurrency(streams, columns, "the concurrent profile", measure(strategy, "rate"))
    started = f"{measure(benchmark, 'start_time') or 0:020.3f}"
    return Run("GuideLLM", model_of(model), concurrency, columns, started=started)
