"""What explains the limits on a chart: the fading, the callout, the curves' names and the line to drag."""

from collections.abc import Sequence

import numpy as np

from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.holding_back import first_unseen_miss, why_missed
from dashboard.charts.dimensions import (
    X_AXES,
    Dimension,
    measures_of,
)
from dashboard.charts.spec import Callout, Handle, Series
from dashboard.results.criteria import Limit

_MOST_NAMED = 4


def faded_means(answer: Answer) -> str:
    """What the main chart's faded stretches have missed; nothing if its x axis shows the only limit."""
    query = answer.query
    unseen = unseen_limits(answer).items()
    missed = [limit.worded(limit.missed, query.ttft_percentile, at) for limit, at in unseen]
    unknown = any(np.isnan(answer.scores.tested[limit][answer.scores.online]).any() for limit, _ in unseen)
    return " or ".join([*missed, *(["not reported"] if unknown else [])])


def unseen_limits(answer: Answer) -> dict[Limit, float]:
    return {limit: at for limit, at in answer.query.limits.items() if limit is not X_AXES[answer.query.x_axis]}


def tagged_series(answer: Answer, series: Sequence[Series]) -> list[Series]:
    """In a crowd, names would hide the curves. There the first few are named, and the rest have their ranks."""
    crowded, readings = len(series) > _MOST_NAMED + 2, {reading.curve.id: reading for reading in answer.featured}
    guests = [one.key for one in series if answer.selection.is_guest(readings[one.key].curve)][:_MOST_NAMED]
    tagged = []
    for place, one in enumerate(series):
        reading, name = readings[one.key], one.label.replace(" · ", " ", 1)
        number = reading.rank if crowded else None
        if crowded and place >= _MOST_NAMED and one.key not in guests:
            tagged.append(one._replace(tag=str(number or ""), number=number))
        else:
            tagged.append(one._replace(tag=f"{number}. {name}" if number else name, number=number))
    return tagged


def leaders_callout(answer: Answer, across: Dimension, up: Dimension) -> Callout | None:
    """Why the leader's ring is not higher, where the axes cannot show that."""
    leader = answer.first
    point = leader and first_unseen_miss(leader, X_AXES[answer.query.x_axis])
    if not (leader and point):
        return None
    at = leader.span.start + leader.curve.points.index(point)
    place = (float(across.values[at]), float(up.values[at]))
    return Callout(why_missed(leader, point, answer.query), place) if np.isfinite(place).all() else None


def handle_of(answer: Answer, name: str) -> Handle | None:
    x, y = measures_of(answer, name)
    limit = x if isinstance(x, Limit) else y
    if not isinstance(limit, Limit):
        return None
    return Handle("x" if limit is x else "y", limit.parameter, limit.is_floor, answer.query.limits.get(limit))
