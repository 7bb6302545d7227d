"""What was measured around a fleet's load, in words."""

from dashboard.analysis.plan.fleet import Fleet
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.ranking import wording
from dashboard.results.metrics import THROUGHPUT, concurrency_unit, exact
from dashboard.results.point import Point
from dashboard.results.text import counted, listed


def load(fleet: Fleet) -> str:
    figure = fleet.running.load
    figure = round(figure, 0 if figure >= 100 else 1) or figure
    unit = THROUGHPUT.unit if fleet.running.by_tokens else concurrency_unit(fleet.curve.head.workload, figure)
    return f"{exact(figure)} {unit}"


def measured(sizing: Sizing, fleet: Fleet) -> str:
    """The points either side, with the figures that miss a limit, or else all that the limits test."""
    scores, sides = sizing.scores, fleet.running.sides
    missed = [one for one, at in scores.limits.items() if not one.meets(scores.tested[one][list(sides)], at).all()]
    parts = []
    for point in sizing.sides(fleet):
        where = THROUGHPUT.text(point.system_tps) if fleet.running.by_tokens else wording.load(point)
        figures = [
            wording.tested(limit, point, sizing.query.ttft_percentile)
            if limit.tested(point, sizing.query.ttft_percentile)
            else f"no {limit.noun}"
            for limit in missed or scores.limits
        ]
        parts.append(f"{listed(figures)} at {where}" if figures else f"at {where}")
    return "measured " + ("; " if scores.limits else " and ").join(parts)


def missed(sizing: Sizing, point: Point) -> str | None:
    """ "measured P95 7,012 ms", if the point misses a limit or cannot be shown to meet it."""
    percentile, over = sizing.query.ttft_percentile, []
    for limit, value in sizing.scores.limits.items():
        found = limit.tested(point, percentile)
        if not (found and limit.meets(found[1], value)):
            over.append(wording.tested(limit, point, percentile) if found else f"no {limit.noun}")
    return f"measured {listed(over)}" if over else None


def running(sizing: Sizing, fleet: Fleet) -> str:
    full = f"{fleet.running.full:.0%}" if fleet.running.full >= 0.01 else "under 1%"
    return f"Each runs {load(fleet)}, {full} full: {measured(sizing, fleet)}."


def unsure(sizing: Sizing, fleet: Fleet) -> str | None:
    if fleet.running.verdict != "unsure":
        return None
    doubt = f"It may miss your limits at {load(fleet)} a system: ask for a point near that load."
    sure = sizing.fewest_that_meet(fleet)
    return f"{doubt} {counted(sure, 'system')} would meet them." if sure else doubt


def dropped(sizing: Sizing, fleet: Fleet | None) -> str | None:
    if fleet is None:
        return None
    each = f"{load(fleet)} each" if fleet.systems - sizing.query.spares > 1 else load(fleet)
    return f"{counted(fleet.systems, 'system')} would miss your limits at {each}: {measured(sizing, fleet)}."
