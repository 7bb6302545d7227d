"""LLMPerf's `*_summary.json`. Its inter-token latency includes the wait for the first token, so it gives no TPOT."""

from dashboard.readers.documents import Fields, measure, whole
from dashboard.readers.measured import Times, model_of
from dashboard.readers.testers.run import Run, held_concurrency, run_columns
from dashboard.readers.testers.settings import hardware_columns, sorted_out
from dashboard.results.point import PERCENTILES

_OWN_KEYS = ("results_", "mean_", "stddev_", "version", "name", "model", "num_concurrent", "additional_sampling")
_ADVICE = "use another load tester, as LLMPerf's inter-token latency includes the wait for the first token"


def is_summary(document: Fields) -> bool:
    return "num_concurrent_requests" in document and "results_num_requests_started" in document


def read_run(document: Fields) -> Run:
    def times(name: str) -> Times:
        seconds: Times = {p: measure(document, f"results_{name}_s_quantiles_p{p}") for p in PERCENTILES}
        seconds["mean"] = measure(document, f"results_{name}_s_mean")
        return {statistic: value and value * 1000 for statistic, value in seconds.items()}

    columns = run_columns(
        measure(document, "results_mean_output_throughput_token_per_s"),
        times("ttft"),
        {},
        response_ms=times("end_to_end_latency"),
        completed=whole(document.get("results_num_completed_requests")),
        failed=whole(document.get("results_number_errors")),
    )
    for side in ("input", "output"):
        columns[f"{side}_tokens_mean"] = measure(document, f"results_number_{side}_tokens_mean")
    concurrency = held_concurrency(whole(document["num_concurrent_requests"]), columns, "--num-concurrent-requests")
    extras = {key: value for key, value in document.items() if not key.startswith(_OWN_KEYS)}
    settings, hints = sorted_out(extras, concurrency)
    model, started = model_of(document.get("model")), f"{whole(document.get('timestamp')) or 0:012}"
    columns |= hardware_columns(extras)
    return Run("LLMPerf", model, concurrency, columns, (), started, _ADVICE, settings, hints)
