"""One curve against another: at the requirement, at every speed floor, and at each concurrency that both measured."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from dashboard.analysis.compare.focus import answer_for, reading_in, why_no_ratio
from dashboard.analysis.curves import Curve
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import Rates
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.leads import Lead, are_level
from dashboard.analysis.ranking.reading import Reading
from dashboard.results.point import Point

MOST_COMPARED = 4


class Side(NamedTuple):
    point: Point
    value: float  # the ranked metric
    at_least: bool = False
    before_gap: bool = False  # a load between this point and the next might carry more within the limits


class Ratio(NamedTuple):
    """Two measured points, `other` over `baseline`."""

    other: Side
    baseline: Side

    @property
    def value(self) -> float:
        return self.other.value / self.baseline.value

    @property
    def level(self) -> bool:
        return are_level(max(self.value, 1), min(self.value, 1))

    @property
    def sizes(self) -> tuple[int, int] | None:
        """The accelerators that the two points used, if the counts are known to differ."""
        other, baseline = self.other.point.accelerators_used, self.baseline.point.accelerators_used
        return (other, baseline) if other and baseline and other != baseline else None


class Band(NamedTuple):
    """Speed floors above `low` and up to `high` all give the same two readings."""

    low: float
    high: float
    other: Side | None
    baseline: Side | None

    @property
    def ratio(self) -> Ratio | None:
        return Ratio(self.other, self.baseline) if self.other and self.baseline else None


@dataclass(frozen=True)
class Pair:
    other: Curve
    baseline: Curve
    query: Query
    rates: Rates

    @cached_property
    def obstacle(self) -> str | None:
        """Why these two have no ratio of any kind."""
        return why_no_ratio(self.other, self.baseline)

    @cached_property
    def answer(self) -> Answer:
        return answer_for((self.other, self.baseline), self.query, self.rates)

    @cached_property
    def readings(self) -> tuple[Reading, Reading]:
        return reading_in(self.answer, self.other), reading_in(self.answer, self.baseline)

    @cached_property
    def lead(self) -> Lead | None:
        """At the requirement, whichever is ahead over the other."""
        if self.obstacle or not all(reading.value for reading in self.readings):
            return None
        return Lead(*sorted(self.readings, key=lambda reading: -(reading.value or 0)))

    @cached_property
    def at_requirement(self) -> Ratio | None:
        return ratio_of(*self.readings) if self.lead else None

    @cached_property
    def at_equal_load(self) -> list[Ratio]:
        """By rising concurrency. The limits play no part."""
        if self.obstacle:
            return []
        other, baseline = map(_by_concurrency, self.readings)
        return [Ratio(other[load], baseline[load]) for load in sorted(other.keys() & baseline.keys())]

    @cached_property
    def across_floors(self) -> list[Band]:
        """Under the first-token limit. A reading can change only where the floor passes a measured speed."""
        if self.obstacle:
            return []
        speeds = {point.interactivity for point in (*self.other.steps, *self.baseline.steps) if point.interactivity}
        bands: list[Band] = []
        for floor in sorted(speeds):
            answer = Answer(self.answer.selection, self.query.but(min_interactivity=floor), self.rates)
            other, baseline = (_side(reading_in(answer, curve)) for curve in (self.other, self.baseline))
            if bands and (bands[-1].other, bands[-1].baseline) == (other, baseline):
                bands[-1] = bands[-1]._replace(high=floor)
            elif other or baseline:
                bands.append(Band(bands[-1].high if bands else 0, floor, other, baseline))
        return bands


def pairs_of(curves: Sequence[Curve], query: Query, rates: Rates) -> list[Pair]:
    """Each curve against the first."""
    return [Pair(curve, curves[0], query, rates) for curve in curves[1:]]


def ratio_of(other: Reading, baseline: Reading) -> Ratio | None:
    over, under = _side(other), _side(baseline)
    return Ratio(over, under) if over and under else None


def _side(reading: Reading) -> Side | None:
    if not (reading.point and reading.value):
        return None
    return Side(reading.point, reading.value, reading.at_least, before_gap=reading.estimate is not None)


def _by_concurrency(reading: Reading) -> dict[int, Side]:
    """Of two runs at one concurrency, the better."""
    measured = zip(reading.curve.points, reading.values, strict=True)
    sides = [Side(point, value) for point, value in measured if value and point.offline != "dedicated"]
    return {side.point.concurrency: side for side in sorted(sides, key=lambda side: side.value)}
