"""A visit to a page about named curves. The filters stay in its links, but hide nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property

from dashboard.analysis.compare.focus import answer_for, why_not_on_one_chart
from dashboard.analysis.compare.ratios import Pair, pairs_of
from dashboard.analysis.curves import Curve
from dashboard.analysis.query.selection import Selection, select
from dashboard.analysis.ranking.capacity import Answer
from dashboard.web.visit import Visit

_SET_BY_THE_CURVE = ("model", "round", "workload")


@dataclass(frozen=True)
class Focused(Visit):
    curves: tuple[Curve, ...]

    @cached_property
    def answer(self) -> Answer:
        """For the first curve and those that can share its chart."""
        drawn: list[Curve] = []
        for curve in self.curves:
            if not any(why_not_on_one_chart(curve, other) for other in drawn):
                drawn.append(curve)
        if drawn:
            return answer_for(drawn, self.query, self.rates)
        return Answer(Selection(None, self.filtered.selection.workload, (), (), (), ()), self.query, self.rates)

    @cached_property
    def filtered(self) -> Answer:
        """What Explore shows for this query."""
        return Answer(select(self.results, self.query), self.query, self.rates)

    @cached_property
    def pairs(self) -> list[Pair]:
        return pairs_of(self.curves, self.query, self.rates)


def focus_on(visit: Visit, curves: Sequence[Curve]) -> Focused:
    """The query follows the first curve's model."""
    if curves and curves[0].head.model != visit.query.model:
        visit = visit.but(model=curves[0].head.model, compare=visit.query.compare)
    if curves:
        visit = without_notices_on_model(visit)
    return Focused(**{field.name: getattr(visit, field.name) for field in fields(Visit)}, curves=tuple(curves))


def without_notices_on_model(visit: Visit) -> Visit:
    kept = tuple(problem for problem in visit.bad_parameters if problem.path not in _SET_BY_THE_CURVE)
    return replace(visit, bad_parameters=kept)


def focused(visit: Visit) -> Focused:
    """The visit that a page's `settle` made."""
    assert isinstance(visit, Focused)
    return visit
