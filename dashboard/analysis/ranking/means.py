"""Means, where a source gives no percentile. They are shown and named, and no percentile limit is tested on one."""

from dashboard.analysis.curves import Curve
from dashboard.results.criteria import SPEED, Limit
from dashboard.results.metrics import TPOT_MEAN
from dashboard.results.point import PERCENTILES, Point


def mean_column(limit: Limit) -> str:
    return limit.column.replace("p{percentile}", "mean")


def only_mean(limit: Limit, point: Point) -> float | None:
    """The point's figure for this limit's measure, if a mean is all that it has."""
    if limit is SPEED:
        return point.interactivity if point.interactivity_basis == TPOT_MEAN else None
    if not limit.has_percentile or limit.tested(point, min(PERCENTILES)):
        return None
    mean: float | None = getattr(point, mean_column(limit), None)
    return mean


def has_only_means(limit: Limit, curve: Curve) -> bool:
    """Whether it reports this measure, and never as a percentile."""
    found = False
    for point in curve.steps:
        if only_mean(limit, point):
            found = True
        elif limit.tested(point, min(PERCENTILES)):
            return False
    return found
