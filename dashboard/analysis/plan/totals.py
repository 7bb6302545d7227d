"""Sums over fleets. A figure that one of them lacks is unknown, not zero."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from dashboard.analysis.plan.fleet import Fleet
from dashboard.analysis.query.rates import HOURS_PER_MONTH, HOURS_PER_YEAR


class Sum(NamedTuple):
    """A total over the fleets that state the figure."""

    known: float
    missing: int

    @property
    def value(self) -> float | None:
        return None if self.missing else self.known


class Totals(NamedTuple):
    fleets: Sequence[Fleet]

    @property
    def systems(self) -> int:
        return sum(fleet.systems for fleet in self.fleets)

    @property
    def at_most(self) -> bool:
        return any(fleet.at_most for fleet in self.fleets) and not self.unsure

    @property
    def unsure(self) -> int:
        """How many fleets may miss their limits at their load."""
        return sum(fleet.running.verdict == "unsure" for fleet in self.fleets)

    def sum(self, figure: str) -> Sum:
        known = [value for fleet in self.fleets if (value := getattr(fleet, figure)) is not None]
        return Sum(math.fsum(known), len(self.fleets) - len(known))

    @property
    def hourly_cost(self) -> float | None:
        return self.sum("hourly_cost").value or None

    @property
    def monthly_cost(self) -> float | None:
        return self.hourly_cost and self.hourly_cost * HOURS_PER_MONTH

    @property
    def annual_cost(self) -> float | None:
        return self.hourly_cost and self.hourly_cost * HOURS_PER_YEAR

    @property
    def three_year_cost(self) -> float | None:
        """At the same prices. A purchase counts with three of the years that it is spread over."""
        return self.annual_cost and 3 * self.annual_cost

    @property
    def up_front(self) -> float:
        return self.sum("up_front").known

    @property
    def power_kw(self) -> float | None:
        return self.sum("power_kw").value or None
