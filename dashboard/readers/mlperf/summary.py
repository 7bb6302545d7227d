"""The official formulas, applied to a run's result files. The times in `result_summary.json` are nanoseconds."""

from typing import Any

from dashboard.readers.documents import Fields, Unreadable, dig, mappings, measure, number, whole
from dashboard.readers.measured import Percentiles, caveat, latency_columns
from dashboard.results.metrics import END_TO_END, amount
from dashboard.results.point import PERCENTILES
from dashboard.results.text import stated

_ROUNDING = 0.02


def measurements(summary: Fields, workload: str) -> dict[str, Any]:
    """The measured columns of one point. Raises Unreadable if the run gives no trustworthy capacity."""
    outcome = _outcome(summary)
    completed, failed = outcome["requests_completed"], outcome["requests_failed"]
    seconds = _required(summary, "duration_ns") / 1e9
    tokens = _required(summary, "output_sequence_lengths", "total")
    ttft, tpot = _percentiles_ms(summary, "ttft"), _percentiles_ms(summary, "tpot")
    speed = _end_to_end(summary, tokens, failed) if workload == "agentic" else None
    if (own := measure(summary, "tps")) and abs(own * seconds / tokens - 1) > _ROUNDING:
        doubt = f"the file states {amount(own)} tokens/s, which its tokens and duration do not give"
        outcome["caveat"] = "; ".join(filter(None, (outcome["caveat"], doubt)))
    return outcome | {
        "system_tps": tokens / seconds,
        **latency_columns(ttft, tpot, _percentiles_ms(summary, "latency")),
        **({"interactivity": speed, "interactivity_basis": speed and END_TO_END} if workload == "agentic" else {}),
        "qps": completed / seconds if completed else None,
        "duration_s": seconds,
        "input_tokens_mean": measure(summary, "input_sequence_lengths", "avg"),
        "output_tokens_mean": measure(summary, "output_sequence_lengths", "avg"),
    }


def old_measurements(metadata: Fields, summary: Fields | None) -> dict[str, Any]:
    """The same from v0.7's `run_metadata.json`, whose times are milliseconds.

    Its `ttft` and `tps_per_user` are never used: clients wrote different percentiles into them.
    """
    outcome = _outcome(summary or {})

    def percentiles(metric: str) -> Percentiles:
        return {p: measure(metadata, f"measured_latency_{metric}_p{p}") for p in PERCENTILES}

    seconds = number(metadata.get("measured_run_duration"), "measured_run_duration")
    tokens, requests = measure(metadata, "measured_total_output_tokens"), whole(metadata.get("measured_total_requests"))
    if seconds == 0:
        raise Unreadable("measured_run_duration is zero")
    system_tps = measure(metadata, "system_tps") or (tokens and seconds and tokens / seconds)
    if not system_tps:
        raise Unreadable("system_tps is missing or zero")
    return outcome | {
        "system_tps": system_tps,
        **latency_columns(percentiles("ttft"), percentiles("tpot"), percentiles("request")),
        "qps": measure(metadata, "qps"),
        "duration_s": seconds,
        "requests_completed": outcome["requests_completed"] or requests,
        "input_tokens_mean": measure(summary, "input_sequence_lengths", "avg"),
        "output_tokens_mean": tokens / requests if tokens and requests else None,
    }


def accuracy_text(results: Fields) -> str | None:
    """A point's accuracy scores as one line, such as "swe_bench 93.5%; inline 58.6%"."""
    scores = results.get("accuracy_scores", results)
    if "score" in results and not isinstance(results["score"], dict):
        named = [(results.get("metric") or "score", results["score"])]
    elif isinstance(scores, dict):
        named = [(name, entry.get("score")) for name, entry in scores.items() if isinstance(entry, dict)]
    else:
        named = [(entry.get("dataset_name"), entry.get("score")) for entry in mappings(scores)]
    parts = []
    for dataset, score in named:
        for name, value in (score if isinstance(score, dict) else {str(dataset or "score"): score}).items():
            name = str(name).partition("::")[0]
            if name.startswith(("gen_", "tokens_", "num_")) or (figure := number(value, name)) is None:
                continue
            if name.startswith("rouge"):
                parts.append(f"{name} {figure:.2f}")
            else:
                # Some scorers write a fraction and some a percentage.
                percent = figure * 100 if figure <= 1 else figure
                parts.append(f"{'inline' if name == 'performance' else name} {percent:.2f}%")
    return stated("; ".join(parts))


def is_summary(document: Fields) -> bool:
    return "duration_ns" in document and ("n_samples_issued" in document or "output_sequence_lengths" in document)


def _outcome(summary: Fields) -> dict[str, Any]:
    completed, failed = whole(summary.get("n_samples_completed")), whole(summary.get("n_samples_failed"))
    finished = summary.get("complete") is not False and summary.get("state") in (None, "complete")
    return {
        "requests_completed": completed,
        "requests_failed": failed,
        "caveat": caveat(whole(summary.get("n_samples_issued")) or completed, failed, finished, completed),
    }


def _required(summary: Fields, *keys: str) -> float:
    value = number(dig(summary, *keys), ".".join(keys))
    if value is None or value < 1:
        raise Unreadable(f"{'.'.join(keys)} is {'missing' if value is None else 'zero'}")
    return value


def _percentiles_ms(summary: Fields, metric: str) -> dict[int, float | None]:
    found: dict[int, float | None] = {}
    stored = dig(summary, metric, "percentiles")
    stored = stored if isinstance(stored, dict) else {}
    for percentile in PERCENTILES:
        nanoseconds = (
            number(stored.get(key := f"{percentile}.0"), f"{metric}.percentiles.{key}")
            or measure(summary, metric, "percentiles", str(percentile))
            or (measure(summary, metric, "median") if percentile == 50 else None)
        )
        found[percentile] = nanoseconds / 1e6 if nanoseconds else None
    return found


def _end_to_end(summary: Fields, tokens: float, failed: int | None) -> float | None:
    turn_tokens = measure(summary, "output_tokens_per_turn_total")
    turn_seconds = measure(summary, "e2e_turn_time_seconds_total")
    if turn_tokens and turn_seconds:
        return turn_tokens / turn_seconds
    # Failed turns add time but no tokens, so the rules allow this form only without failures.
    latency = measure(summary, "latency", "total")
    return tokens / (latency / 1e9) if latency and not failed else None
