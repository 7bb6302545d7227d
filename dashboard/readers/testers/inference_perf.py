"""inference-perf's `stage_<N>_lifecycle_metrics.json`. Some versions time chunks, not tokens, so TPOT is not taken."""

from dashboard.readers.documents import Fields, Unreadable, dig, measure, whole
from dashboard.readers.measured import Times
from dashboard.readers.testers.run import Run, held_concurrency, run_columns
from dashboard.results.point import PERCENTILES

_ADVICE = "use another load tester, as inference-perf may time chunks and not tokens"


def is_report(document: Fields) -> bool:
    return isinstance(document.get("load_summary"), dict) and "successes" in document


def read_run(document: Fields) -> Run:
    load, done = document["load_summary"], document["successes"]
    if not load.get("concurrency"):
        rate = measure(load, "requested_rate")
        cause = f"sent this stage's requests at {rate:g} a second" if rate else "sums all its stages in this file"
        needed = "run it with load.type: concurrent, and give each stage_<N>_lifecycle_metrics.json"
        raise Unreadable(f"inference-perf {cause}, so there is no fixed concurrency ({needed})")

    def times(name: str) -> Times:
        seconds: Times = {p: measure(done, "latency", name, "median" if p == 50 else f"p{p}") for p in PERCENTILES}
        seconds["mean"] = measure(done, "latency", name, "mean")
        return {statistic: value and value * 1000 for statistic, value in seconds.items()}

    columns = run_columns(
        measure(done, "throughput", "output_tokens_per_sec"),
        times("time_to_first_token"),
        {},
        response_ms=times("request_latency"),
        completed=whole(dig(done, "count")),
        failed=whole(dig(document, "failures", "count")),
    )
    columns |= {
        "qps": measure(done, "throughput", "requests_per_sec"),
        "input_tokens_mean": measure(done, "prompt_len", "mean"),
        "output_tokens_mean": measure(done, "output_len", "mean"),
    }
    concurrency = held_concurrency(whole(load["concurrency"]), columns, "load.type: concurrent")
    return Run("inference-perf", None, concurrency, columns, advice=_ADVICE)
