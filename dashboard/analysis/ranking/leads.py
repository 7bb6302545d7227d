"""How much one system's lead over the next can be trusted."""

from typing import NamedTuple

from dashboard.analysis.ranking.reading import Reading

# The rules allow this much between two runs of one system.
LEVEL = 0.05


def are_level(ahead: float, behind: float) -> bool:
    """Under 5% apart. Rounding keeps 3 against 3.15 at exactly 5%."""
    return round(ahead / behind, 12) < 1 + LEVEL


class Lead(NamedTuple):
    """Between two readings that both have a value of the ranked metric."""

    ahead: Reading
    behind: Reading

    @property
    def ratio(self) -> float:
        return _value(self.ahead) / _value(self.behind)

    @property
    def level(self) -> bool:
        return are_level(_value(self.ahead), _value(self.behind))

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
