"""Whether a point's figures can all be true. Every curve passes through here, whatever it was read from."""

from dashboard.results.metrics import amount
from dashboard.results.point import PERCENTILES, Aside, Point, Problem
from dashboard.results.text import listed

_TIMES = ("ttft", "tpot", "response")
_TYPICAL, _TAIL = ("mean", "p50"), ("p90", "p95", "p99")
# Long replies may run faster than the typical one, and most replies run faster than the tail.
_ABOVE_TYPICAL, _ABOVE_TAIL = 1.5, 3
# A run's start and end lower its average load, most of all in a single burst of requests.
_DOUBTFUL_SHARE, _NEVER_HELD_SHARE = 0.3, 0.15
_LEAST_GENERATING_SHARE, _SHORTEST_REPLY = 0.02, 10
_FASTEST_TPOT_MS = 0.05
_COLLAPSE = 0.5
_TELLING_POINTS, _LIGHT_LOAD = 3, 16
_UNSTREAMED = (
    "the replies were not streamed, so the first token came with the last, and TTFT and speed per user are unknown"
)


class Implausible(Problem):
    """A figure that is shown may be wrong."""


def gravest_first(problems: list[Problem]) -> list[Problem]:
    """A page shows only the first few."""
    return sorted(problems, key=lambda problem: (not isinstance(problem, Implausible), isinstance(problem, Aside)))


def checked(curve: list[Point], path: str, problems: list[Problem]) -> list[Point]:
    """The curve with doubts in its caveats, and without figures and points that are surely wrong."""
    kept = []
    doubts: dict[str, list[tuple[int, str]]] = {}
    most_so_far = 0.0
    # A tail may be far slower than the typical reply at some loads, but not at all of them.
    is_all_high = len(curve) >= _TELLING_POINTS and all(_too_much(point, _ABOVE_TYPICAL) for point in curve)
    is_per_user = _falls_like_a_speed(curve)
    for point in sorted(curve, key=lambda point: point.concurrency):
        # A load that is not held levels off. One that collapses was held, by requests that hung.
        stalled, most_so_far = point.system_tps < most_so_far * _COLLAPSE, max(most_so_far, point.system_tps)
        if _is_unstreamed(point):
            point, kind, doubt = _without_streaming(point), "run with streaming on", _UNSTREAMED
        elif doubt := _too_much(point, _ABOVE_TYPICAL if is_all_high else _ABOVE_TAIL):
            kind = "check that it counts output tokens only, and the number of accelerators"
        elif is_per_user:
            kind, doubt = "check that it is not the speed of one user", "the throughput falls as the load rises"
        elif doubt := "" if stalled else _too_little(point):
            kind = "check the request rate, the units, and that throughput is the whole system's"
            if _surely_never_held(point):
                doubts.setdefault("it is not plotted", []).append((point.concurrency, doubt))
                continue
        if doubt and doubt not in (point.caveat or ""):
            doubts.setdefault(kind, []).append((point.concurrency, doubt))
            point = point._replace(caveat="; ".join(filter(None, (point.caveat, doubt))))
        kept.append(point)
    for kind, ((load, first), *others) in doubts.items():
        likewise = f" (likewise at {listed(f'{other:,}' for other, _ in others[:8])})" if others else ""
        problems.append(Implausible(path, f"{curve[0].system}, concurrency {load:,}{likewise}: {first}; {kind}"))
    return kept


def in_flight(point: Point) -> float | None:
    """The average number of requests under way: their rate times their duration (Little's law).

    Without means it errs high, since the tail stands in for them.
    """
    length = point.output_tokens_mean
    rate = max(point.system_tps / length if length else 0, point.qps or 0)  # a stated length may be only a cap
    for statistic in ("mean", *_TAIL, "p50"):
        ttft, tpot, response = (getattr(point, f"{name}_{statistic}_ms") for name in _TIMES)
        if not response and ttft and tpot and length:
            response = ttft + tpot * max(length - 1, 0)
        if rate and response:
            return float(rate * response / 1000)
    return None


def _falls_like_a_speed(curve: list[Point]) -> bool:
    """A system's output rises from a light load. With a speed beside it, other checks tell."""
    if len(curve) < _TELLING_POINTS or any(point.interactivity for point in curve):
        return False
    first, *others = sorted(curve, key=lambda point: point.concurrency)
    is_sweep = first.concurrency <= min(_LIGHT_LOAD, others[-1].concurrency / 4)
    return is_sweep and all(point.system_tps < first.system_tps for point in others)


def _surely_never_held(point: Point) -> bool:
    """Only the source's own request rate and mean time are proof; a wrong unit elsewhere would look the same."""
    held = point.qps and point.response_mean_ms and in_flight(point)
    return bool(held and held < _NEVER_HELD_SHARE * point.concurrency)


def _is_unstreamed(point: Point) -> bool:
    tpot = point.tpot_p50_ms or point.tpot_mean_ms or point.tpot_p90_ms
    # After a long wait in a queue, a streamed reply too may end just after its first token.
    if (tpot or 0) >= 1 or (point.output_tokens_mean or 3) <= 2:
        return False
    for statistic in ("p50", "mean", *_TAIL):
        ttft, response = getattr(point, f"ttft_{statistic}_ms"), getattr(point, f"response_{statistic}_ms")
        if ttft and response and ttft >= 0.999 * response:
            return True
    return bool(tpot and tpot < _FASTEST_TPOT_MS)


def _without_streaming(point: Point) -> Point:
    changes: dict[str, None] = dict.fromkeys(("interactivity", "interactivity_basis"))
    for statistic in (*_TYPICAL, *_TAIL):
        ttft, tpot, response = (f"{name}_{statistic}_ms" for name in _TIMES)
        changes |= {ttft: None, tpot: None, response: getattr(point, response) or getattr(point, ttft)}
    return point._replace(**changes)  # type: ignore[arg-type]


def _too_much(point: Point, above_tail: float) -> str:
    if typical := min(filter(None, (point.tpot_mean_ms, point.tpot_p50_ms)), default=None):
        speed, margin = 1000 / typical, _ABOVE_TYPICAL
    else:
        speed, margin = point.interactivity or 0, above_tail
    ceiling = point.concurrency * speed
    if not speed or point.system_tps <= margin * ceiling or point.offline == "dedicated":
        return ""
    return f"the throughput is far above concurrency × speed per user ({amount(ceiling)} tokens/s)"


def _too_little(point: Point) -> str:
    # A conversation waits between its turns, and an Offline run is no steady load.
    if point.workload == "agentic" or point.offline == "dedicated":
        return ""
    if (held := in_flight(point)) is not None:
        return never_held(held, point.concurrency) if held < _DOUBTFUL_SHARE * point.concurrency else ""
    if not point.interactivity:
        return ""
    # With no lengths, the requests that were not generating must have been waiting for their first token.
    generating = point.system_tps / point.interactivity
    wait_s = max(point.ttft_mean_ms or 0, *(point.ttft(percentile) or 0 for percentile in PERCENTILES)) / 1000
    share, waiting = generating / point.concurrency, point.concurrency - generating
    unexplained = share < _NEVER_HELD_SHARE and 0 < point.system_tps * wait_s < _SHORTEST_REPLY * waiting
    if share >= _LEAST_GENERATING_SHARE and not unexplained:
        return ""
    ceiling = amount(point.concurrency * point.interactivity)
    return f"the throughput is far below concurrency × speed per user ({ceiling} tokens/s)"


def never_held(held: float, concurrency: int) -> str:
    about = f"{held:,.0f}" if held >= 1.5 else f"{held:.1g}"
    return f"about {about} requests were in flight on average, so concurrency {concurrency:,} was never held"
