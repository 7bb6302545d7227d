"""A curve, a load or a limit in a few words, for the sentences of `wording` and `lead_wording`."""

from dashboard.analysis.curves import Curve
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.ranking.reading import Reading, Step
from dashboard.results import metrics
from dashboard.results.criteria import WHOLE_REPLY, Limit
from dashboard.results.metrics import exact
from dashboard.results.point import Point
from dashboard.results.text import listed


def load(point: Point) -> str:
    return f"{point.concurrency:,} {metrics.concurrency_unit(point.workload, point.concurrency)}"


def qualifiers(curve: Curve) -> list[str]:
    """What must stand beside a curve's name: whatever is short of verified and Available."""
    head = curve.head
    words = [head.status] if head.status != "verified" else []
    words += ["load test"] if curve.is_load_test else []
    return words + ([head.availability] if head.availability in ("Preview", "RDI") else [])


def named(curve: Curve) -> str:
    words = qualifiers(curve)
    return f"{curve.label} ({', '.join(words)})" if words else curve.label


def of_what(limit: Limit, point: Point) -> str:
    """What tells a reply's time from a first token's: " per reply", or " per turn"."""
    return f" per {metrics.reply_unit(point.workload)}" if limit is WHOLE_REPLY else ""


def limits(step: Step, query: Query) -> str:
    """The limits that would admit a point: "444 ms", "24.3 tokens/s per user" or both."""
    parts = []
    for limit, value in step.loosened.items():
        found, _ = limit.tested(step.point, query.ttft_percentile) or (query.ttft_percentile, None)
        bound = "" if found == query.ttft_percentile else f" (its P{found})"
        amount = limit.stated(value) if limit is WHOLE_REPLY else f"{exact(value)} {limit.metric.unit}"
        parts.append(f"{amount}{of_what(limit, step.point)}{bound}")
    return listed(parts)


def misses(reading: Reading, point: Point, query: Query) -> str:
    """ "2,138 ms", for each limit that the point misses."""
    found = ((limit, limit.tested(point, query.ttft_percentile)) for limit in reading.missed_at(point))
    return listed(limit.metric.text(figure[1]) + of_what(limit, point) for limit, figure in found if figure)
