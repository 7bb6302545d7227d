"""What a delivery is held to: a curve, the buyer's limits, and one point of that curve."""

from dataclasses import dataclass
from functools import cached_property

from dashboard.analysis.compare.focus import answer_for
from dashboard.analysis.curves import Curve
from dashboard.analysis.plan.contracted import contracted_point
from dashboard.analysis.plan.fleet import Fleet, has_demand
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import NO_RATES, Rates
from dashboard.analysis.ranking.capacity import Answer
from dashboard.results.criteria import BY_THROUGHPUT
from dashboard.results.point import Point


@dataclass(frozen=True, eq=False)
class Contract:
    curve: Curve  # published, or the winning bid's
    query: Query  # the limits, the margin and any demand
    bidder: str | None = None
    lot: str | None = None
    rates: Rates = NO_RATES  # where points use different shares of a system, its price decides between them
    failures: tuple[tuple[str, str], ...] = ()  # the checks that the bid fails, each with its figures

    @property
    def source(self) -> str:
        """What sentences call its figures."""
        return "contracted" if self.bidder or self.curve.is_own else "published"

    @cached_property
    def answer(self) -> Answer:
        return answer_for([self.curve], self.query.but(rank_by=BY_THROUGHPUT.name), NO_RATES)

    @cached_property
    def sizing(self) -> Sizing:
        return Sizing(self.answer.selection, self.answer.query, self.rates)

    @cached_property
    def fleet(self) -> Fleet | None:
        return next(iter(self.sizing.fleets), None)

    @cached_property
    def point(self) -> Point | None:
        """With a demand, the one that the fleet needs: the reading may lie far beyond any load that it will see."""
        return contracted_point(self.sizing) if has_demand(self.query) else self.reading

    @property
    def reading(self) -> Point | None:
        return self.answer.readings[0].point
