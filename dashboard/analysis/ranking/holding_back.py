"""Which limit keeps the leader from a better point."""

from dashboard.analysis.query.parameters import Query
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.reading import Reading
from dashboard.results.criteria import Limit
from dashboard.results.point import Point
from dashboard.results.text import listed


def holding_back(answer: Answer) -> str:
    """One sentence for under the headline. Nothing if there is no limit, or no leader."""
    first = answer.first
    if not (first and first.point and first.value and answer.query.has_limits):
        return ""
    who = "the leader" if answer.at_rank(2) else "it"
    if step := first.next_step:
        missed = first.missed_at(step.point)
        if missed != list(step.loosened):
            return f"A better point is not known to meet your {_names(list(step.loosened))}."
        return f"Your {_names(missed)} {'holds' if len(missed) == 1 else 'hold'} {who} back."
    if _better_points(first):
        return "Its better points do not report what your limits ask about."
    return f"No limit holds {who} back: {'its curve ends here' if first.at_least else 'this is its best point'}."


def first_unseen_miss(reading: Reading, seen: Limit) -> Point | None:
    """Of the points that would better the reading, the first that misses only limits other than the one `seen`."""
    for point in _better_points(reading):
        missed = reading.missed_at(point)
        if missed and seen not in missed:
            return point
    return None


def why_missed(reading: Reading, point: Point, query: Query) -> str:
    """ "first token 440 ms: too late"."""
    missed = reading.missed_at(point)
    figures = (f"{limit.subject} {limit.metric.text(limit.measured(point, query.ttft_percentile))}" for limit in missed)
    faults = dict.fromkeys("too slow" if limit.is_floor else "too late" for limit in missed)
    return f"{', '.join(figures)}: {listed(faults)}"


def _better_points(reading: Reading) -> list[Point]:
    """By rising load."""
    pairs = zip(reading.curve.points, reading.values, strict=True)
    return [point for point, value in pairs if value and value > (reading.value or 0) and point.offline != "dedicated"]


def _names(limits: list[Limit]) -> str:
    return listed(f"{limit.subject.replace(' ', '-')} {limit.kind}" for limit in limits)
