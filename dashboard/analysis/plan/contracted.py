"""The point that a bid is contracted at, and a delivery tested at."""

from dashboard.analysis.plan.sizing import Sizing
from dashboard.results.point import Point


def contracted_point(sizing: Sizing) -> Point | None:
    """Of a single curve: the lowest load that gives its best fleet.

    Curves are not monotonic, so a test far above the load in service says little about it, and may fail a system that
    does all that it was bought for.
    """
    if not sizing.count:
        return None
    best, *others = sizing.alternatives(0)
    alike = (
        one
        for one in others
        if (one.systems, one.accelerators) == (best.systems, best.accelerators)
        and round(one.hourly_cost or 0, 9) == round(best.hourly_cost or 0, 9)
        and one.running.verdict in ("meets", best.running.verdict)
    )
    return sizing.point(min((best, *alike), key=lambda one: one.concurrency))
