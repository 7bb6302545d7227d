"""A fleet's size, and the verdict of the measured points either side of its load, as formulas."""

from collections.abc import Callable, Iterable

from dashboard.analysis.plan.fleet import FLOAT_SLACK
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.ranking import wording
from dashboard.exports.spreadsheet.live.table import SheetRow
from dashboard.exports.spreadsheet.live.terms import (
    AND,
    CEILING,
    IF,
    INDEX,
    JOIN,
    MATCH,
    MAX,
    MIN,
    OR,
    SMALL,
    SUM_OF,
    Expression,
)
from dashboard.results.criteria import FIRST_TOKEN
from dashboard.results.metrics import THROUGHPUT
from dashboard.results.point import Point


def whole_systems(load: Expression) -> Expression:
    return MAX(1, CEILING(load * (1 - FLOAT_SLACK)))


def find_sides(row: SheetRow, along: Callable[[Callable[[Expression], Expression]], Expression]) -> None:
    """The places of the points around the row's `load`; 0 if none is below. `along` searches the axis that decides."""
    load = row["load"]

    def below(axis: Expression) -> Expression:
        return IF(load < MIN(axis), 0, MATCH(SMALL(axis, SUM_OF((axis <= load) * 1)), axis))

    def above(axis: Expression) -> Expression:
        return MATCH(IF(load > MAX(axis), MAX(axis), SMALL(axis, SUM_OF((axis < load) * 1) + 1)), axis)

    row.fill(below=along(below), above=along(above))


def verdict(row: SheetRow, meets: Expression) -> Expression:
    lower, upper = INDEX(meets, row["below"]) > 0, INDEX(meets, row["above"]) > 0
    between = IF(AND(lower, upper), "meets", IF(OR(lower, upper), "unsure", "dropped"))
    return IF(row["below"].eq(0), IF(upper, "meets", "unsure"), between)


def either_side(row: SheetRow, texts: Expression) -> Expression:
    below, above = row["below"], row["above"]
    upper = INDEX(texts, above)
    return IF(OR(below.eq(0), below.eq(above)), upper, JOIN(INDEX(texts, below), "\n", upper))


def measured(point: Point, queries: Iterable[Query]) -> str:
    """The point, with the figures that the limits test."""
    figures = dict.fromkeys(
        wording.tested(limit, point, query.ttft_percentile)
        for query in queries
        for limit in query.limits or (FIRST_TOKEN,)
        if limit.tested(point, query.ttft_percentile)
    )
    return ": ".join(
        filter(None, (f"At {point.concurrency:,} ({THROUGHPUT.text(point.system_tps)})", ", ".join(figures)))
    )
