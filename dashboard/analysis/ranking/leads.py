"""How much one system's lead over the next can be trusted."""

from collections.abc import Mapping
from typing import NamedTuple

from dashboard.analysis.curves import Curve
from dashboard.analysis.ranking.reading import Reading

# The rules allow this much between two runs of one system.
LEVEL = 0.05
ENOUGH_SHARED_LOADS = 3


def are_level(ahead: float, behind: float) -> bool:
    """Under 5% apart. Rounding keeps 3 against 3.15 at exactly 5%."""
    return round(ahead / behind, 12) < 1 + LEVEL


def level_at_equal_load(first: Curve, second: Curve) -> bool:
    """They share three or more concurrencies, and their throughput is level at all of them."""
    return _level_throughout(_throughputs(first), _throughputs(second))


def _throughputs(curve: Curve) -> dict[int, float]:
    # Runs at one concurrency come in order of throughput, so the better one stays.
    return {point.concurrency: point.system_tps for point in curve.steps if point.system_tps > 0}


def _level_throughout(first: Mapping[int, float], second: Mapping[int, float]) -> bool:
    shared = [(first[load], second[load]) for load in first.keys() & second.keys()]
    return len(shared) >= ENOUGH_SHARED_LOADS and all(are_level(max(pair), min(pair)) for pair in shared)


def only_at_the_limits(ahead: Reading, behind: Reading) -> bool:
    """The two are level at equal load in the ranked metric, so that any lead comes from where the limits fall."""
    return _level_throughout(ahead.by_load, behind.by_load)


class Lead(NamedTuple):
    """Between two readings that both have a value of the ranked metric."""

    ahead: Reading
    behind: Reading

    @classmethod
    def between(cls, one: Reading, other: Reading) -> "Lead":
        return cls(one, other) if _value(one) >= _value(other) else cls(other, one)

    @property
    def ratio(self) -> float:
        return _value(self.ahead) / _value(self.behind)

    @property
    def level(self) -> bool:
        return are_level(_value(self.ahead), _value(self.behind))

    @property
    def vanishes_at_equal_load(self) -> bool:
        """A lead of 5% or more between two curves that are level at equal load."""
        return not self.level and only_at_the_limits(self.ahead, self.behind)

    @property
    def depends_on_gap(self) -> bool:
        """Estimates would reverse the two, or erase more than half of the lead."""
        measured = _value(self.ahead) - _value(self.behind)
        return _estimated(self.ahead) - _estimated(self.behind) < measured / 2

    @property
    def gap(self) -> tuple[int, int] | None:
        """The concurrencies between which the system behind has no point, if that decides the lead."""
        point, estimate = self.behind.point, self.behind.estimate
        return (point.concurrency, estimate.towards.concurrency) if point and estimate and self.depends_on_gap else None


def _value(reading: Reading) -> float:
    assert reading.value is not None
    return reading.value


def _estimated(reading: Reading) -> float:
    return reading.estimate.value if reading.estimate else _value(reading)
