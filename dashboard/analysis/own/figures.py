"""A run's figures, each against its threshold. Verdicts and the record both rest on these."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from dashboard.analysis.compare.comparability import SPEED_BASIS
from dashboard.analysis.own import wording
from dashboard.analysis.own.margin import is_short
from dashboard.analysis.query.parameters import Query
from dashboard.results.criteria import SPEED, Limit
from dashboard.results.metrics import INTERACTIVITY, THROUGHPUT, Metric, exact
from dashboard.results.point import Point

Result = Literal["met", "missed", "not judged"]


class JudgedFigure(NamedTuple):
    name: str  # a column of the table, or a limit's parameter
    title: str
    metric: Metric
    contracted: float | None
    threshold: float
    rule: str  # where the threshold comes from
    delivered: float | None
    result: Result
    fault: str = ""  # a clause, if it was missed
    bound: int | None = None  # the higher percentile that `delivered` is of, where the run lacks the one asked for


def against_promise(run: Point | None, promised: Point, margin: float, judged: bool = True) -> list[JudgedFigure]:
    def figure(name: str, title: str, metric: Metric, alike: Callable[[Point], bool]) -> JudgedFigure:
        ours, theirs = run and getattr(run, name), getattr(promised, name)
        rule = f"{exact(margin)}% margin" if margin else "no margin"
        found = JudgedFigure(
            name, title.capitalize(), metric, theirs, theirs * (1 - margin / 100), rule, ours, "not judged"
        )
        if not (judged and run and ours and alike(run)):
            return found
        if is_short(ours, theirs, margin):
            return found._replace(result="missed", fault=wording.shortfall(title, ours, theirs, margin))
        return found._replace(result="met")

    figures = [figure("system_tps", "throughput", THROUGHPUT, lambda _: True)]
    # An Offline run has no waiting times, and a speed that was never stated was never promised.
    if promised.interactivity and promised.offline != "dedicated":
        figures.append(
            figure("interactivity", "speed per user", INTERACTIVITY, lambda one: _timed_alike(one, promised))
        )
    return figures


def against_limits(run: Point | None, promised: Point, query: Query, judged: bool = True) -> list[JudgedFigure]:
    """A higher percentile can show a limit met, never missed. Another measure of speed shows neither."""
    percentile = query.ttft_percentile

    def figure(limit: Limit, value: float) -> JudgedFigure:
        at, ours = (run and limit.tested(run, percentile)) or (percentile, None)
        title = limit.subject.capitalize() + (f", P{percentile}" if limit.has_percentile else " per user")
        terms = (limit.measured(promised, percentile), value, f"buyer's {limit.kind}")
        bound = at if at != percentile else None
        found = JudgedFigure(limit.parameter, title, limit.metric, *terms, ours, "not judged", bound=bound)
        if not (judged and run and ours) or (limit is SPEED and not _timed_alike(run, promised)):
            return found
        if limit.meets(ours, value):
            return found._replace(result="met")
        return found if bound else found._replace(result="missed", fault=wording.missed(limit, run, percentile))

    return [figure(limit, value) for limit, value in query.limits.items()]


def _timed_alike(run: Point, promised: Point) -> bool:
    return SPEED_BASIS.across((run, promised)).verdict != "differs"
