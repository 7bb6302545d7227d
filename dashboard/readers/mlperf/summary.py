"""The official formulas, applied to a run's `result_summary.json`. Its times are nanoseconds."""

from typing import Any

from dashboard.readers.documents import Document, Unreadable, dig, number, whole
from dashboard.results.metrics import END_TO_END, interactivity_from_tpot
from dashboard.results.point import PERCENTILES


def measurements(summary: Document, workload: str) -> dict[str, Any]:
    """The measured columns of one point. Raises Unreadable if the run gives no trustworthy capacity."""
    completed, failed = whole(summary.get("n_samples_completed")), whole(summary.get("n_samples_failed"))
    issued = whole(summary.get("n_samples_issued")) or completed
    if failed and failed >= (issued or 0):
        raise Unreadable(f"all {failed:,} requests failed")
    seconds = _required(summary, "duration_ns") / 1e9
    tokens = _required(summary, "output_sequence_lengths", "total")
    ttft, tpot = _percentiles_ms(summary, "ttft"), _percentiles_ms(summary, "tpot")
    if workload == "agentic":
        interactivity = _end_to_end(summary, tokens, failed)
        basis = END_TO_END if interactivity else None
    else:
        interactivity, basis = interactivity_from_tpot(tpot)
    caveats = []
    if summary.get("complete") is False or summary.get("state") not in (None, "complete"):
        caveats.append("the run did not finish")
    if failed:
        caveats.append(f"{failed:,} of {issued:,} requests failed")
    return {
        "system_tps": tokens / seconds,
        "interactivity": interactivity,
        "interactivity_basis": basis,
        **{f"ttft_p{percentile}_ms": value for percentile, value in ttft.items()},
        **{f"tpot_p{percentile}_ms": value for percentile, value in tpot.items()},
        "qps": completed / seconds if completed else None,
        "duration_s": seconds,
        "requests_completed": completed,
        "requests_failed": failed,
        "input_tokens_mean": _field(summary, "input_sequence_lengths", "avg") or None,
        "output_tokens_mean": _field(summary, "output_sequence_lengths", "avg") or None,
        "caveat": "; ".join(caveats) or None,
    }


def _field(summary: Document, *keys: str) -> float | None:
    return number(dig(summary, *keys), ".".join(keys))


def _required(summary: Document, *keys: str) -> float:
    value = _field(summary, *keys)
    if value is None or value < 1:
        raise Unreadable(f"{'.'.join(keys)} is {'missing' if value is None else 'zero'}")
    return value


def _percentiles_ms(summary: Document, metric: str) -> dict[int, float | None]:
    found: dict[int, float | None] = {}
    for percentile in PERCENTILES:
        nanoseconds = (
            _field(summary, metric, "percentiles", f"{percentile}.0")
            or _field(summary, metric, "percentiles", str(percentile))
            or (_field(summary, metric, "median") if percentile == 50 else None)
        )
        found[percentile] = nanoseconds / 1e6 if nanoseconds else None
    return found


def _end_to_end(summary: Document, tokens: float, failed: int | None) -> float | None:
    turn_tokens = _field(summary, "output_tokens_per_turn_total")
    turn_seconds = _field(summary, "e2e_turn_time_seconds_total")
    if turn_tokens and turn_seconds:
        return turn_tokens / turn_seconds
    # Failed turns add time but no tokens, so the rules allow this form only without failures.
    latency = _field(summary, "latency", "total")
    return tokens / (latency / 1e9) if latency and not failed else None
