"""A lead between two fleets whose curves are level at equal load, and what causes it."""

from dashboard.analysis.plan import load_wording
from dashboard.analysis.plan.fleet import Fleet
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.leads import are_level, level_at_equal_load


def is_twin(sizing: Sizing, fleet: Fleet) -> bool:
    """Whether it is level with the best at equal load, and behind more for its number of systems than its price."""
    if not (sizing.best and fleet.rank and fleet.rank > 1) or sizing.is_level(fleet):
        return False
    ahead, behind = sizing.outlay(sizing.best), sizing.outlay(fleet)
    assert ahead and behind
    as_many = behind * sizing.best.systems / fleet.systems
    unexplained = are_level(as_many, ahead) or as_many - ahead < (behind - ahead) / 2 - ahead * 1e-9
    return unexplained and level_at_equal_load(sizing.best.curve, fleet.curve)


def caution(sizing: Sizing) -> str | None:
    """About the runner-up."""
    if len(sizing.leaders) < 2 or not is_twin(sizing, sizing.leaders[1]):
        return None
    best, second = sizing.leaders
    return f"{best.curve.label} is level at equal load with {second.curve.label}, which {_cause(sizing, best, second)}."


def remark(sizing: Sizing, fleet: Fleet) -> str | None:
    """About a fleet further down."""
    if fleet.rank == 2 or not is_twin(sizing, fleet):
        return None
    return f"Level with no. 1 at equal load, but {_cause(sizing, sizing.leaders[0], fleet)}."


def _cause(sizing: Sizing, best: Fleet, rival: Fleet) -> str:
    if sizing.fewest_systems(rival) <= best.systems:
        return "is sized at a point that uses less of each system"
    steps = rival.curve.steps
    there = [point for point in steps if point.concurrency == best.concurrency]
    # Without a point at the winning load, a limit may have stopped it before the gap could.
    tried = there or [point for point in steps if rival.concurrency < point.concurrency < best.concurrency][-1:]
    misses = [load_wording.missed(sizing, point) for point in tried]
    if misses and all(misses):
        return f"needs more systems because it {misses[-1]} at {wording.load(tried[-1])}"
    if smaller := sizing.dropped(rival.curve, rival.systems):
        return f"needs more systems because it {load_wording.measured(sizing, smaller)}"
    if there:
        return "needs more systems because a difference under 5% is rounded up"
    return f"needs more systems because of a gap: it has no point at {wording.load(sizing.point(best))}"
