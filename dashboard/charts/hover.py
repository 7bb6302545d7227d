"""What a curve's points say under the pointer."""

from weakref import WeakKeyDictionary

from dashboard.analysis.curves import Curve
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.means import only_mean
from dashboard.analysis.ranking.reading import Reading
from dashboard.results.criteria import WHOLE_REPLY
from dashboard.results.metrics import THROUGHPUT
from dashboard.results.point import Point

# By curve and percentile. No limit changes these lines, and writing them is most of a chart's cost.
_measured: WeakKeyDictionary[Curve, dict[int, list[tuple[str, ...]]]] = WeakKeyDictionary()


def hover_lines(answer: Answer, reading: Reading) -> list[list[str]]:
    """For each of the curve's points."""
    curve, chosen, percentile = reading.curve, reading.point, answer.query.ttft_percentile
    known = _measured.setdefault(curve, {})
    if percentile not in known:
        known[percentile] = [_measurements(curve, point, percentile) for point in curve.points]
    name, hovers = wording.named(curve), []
    rows = zip(curve.points, known[percentile], reading.values, reading.qualifying, reading.untestable, strict=True)
    for point, measured, value, qualifies, untestable in rows:
        ranked = [answer.metric.text(value)] if not answer.ranking.is_throughput and value is not None else []
        otherwise = "Lacks a figure that your limits test" if untestable else "Misses a limit"
        verdict = "The reading" if point is chosen else "Meets your limits" if qualifies else otherwise
        hovers.append([name, *ranked, *measured, verdict])
    return hovers


def _measurements(curve: Curve, point: Point, percentile: int) -> tuple[str, ...]:
    used = wording.accelerators_used(point)
    setup = ", ".join(filter(None, (used and f"{used} accelerators", point.precision, point.configuration)))
    timed = WHOLE_REPLY.tested(point, percentile) or only_mean(WHOLE_REPLY, point)
    reply = timed and wording.tested(WHOLE_REPLY, point, percentile, named=True)
    return (
        f"{THROUGHPUT.text(point.system_tps)} ({point.system_tps / curve.peak_tps:.0%} of its peak)",
        wording.speed(point).capitalize(),
        f"First token: {wording.ttft(point, percentile)}",
        *([f"Whole reply: {reply}"] if reply else []),
        wording.load(point) + (", also its Offline result" if point.offline else ""),
        *filter(None, (setup, point.caveat)),
    )
