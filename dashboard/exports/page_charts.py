"""Which chart an export shows: Explore's, or one that belongs to Compare or History."""

from dataclasses import replace

from dashboard.analysis.compare.focus import answer_for, why_not_on_one_chart
from dashboard.analysis.compare.ratios import MOST_COMPARED, pairs_of
from dashboard.analysis.compare.wording import statement
from dashboard.analysis.query.parameters import QueryError
from dashboard.analysis.query.wording import requirement
from dashboard.charts.dimensions import MAIN_CHART
from dashboard.charts.history import history_chart
from dashboard.charts.ratios import floors_chart, loads_chart
from dashboard.charts.spec import Caption, ChartSpec
from dashboard.exports.charts import EXPORTABLE, caption, paper_chart
from dashboard.exports.job import Job
from dashboard.results import history
from dashboard.results.point import Problem
from dashboard.results.text import listed

_RATIOS = {"floors": floors_chart, "loads": loads_chart}
_VIEWS = {"history": history.WHOLE_SYSTEM, "history-accelerator": history.PER_ACCELERATOR}
# By page, the names that `chart` takes and their labels. The first is the page's default.
PAGE_CHARTS = {
    "compare": {"floors": "Ratio vs speed floor", "loads": "Ratio vs load", "compared": "The compared curves"},
    "history": {"history": "History, whole system", "history-accelerator": "History, per accelerator"},
}
LABELS = {name: label for name, (label, _) in EXPORTABLE.items()} | PAGE_CHARTS["compare"] | PAGE_CHARTS["history"]


def chart_on(page: str, chosen: str | None) -> str:
    """A page with charts of its own exports one of those, whatever was chosen elsewhere."""
    if own := PAGE_CHARTS.get(page):
        return chosen.casefold() if chosen and chosen.casefold() in own else next(iter(own))
    return chosen or MAIN_CHART


def narrowed(job: Job) -> Job:
    """For a chart of Compare, the job about the compared curves alone."""
    if _name(job) not in PAGE_CHARTS["compare"] or job.is_request:
        return job
    named = job.compared[:MOST_COMPARED] or [reading.curve for reading in reversed(job.shown.page(0, 2))]
    curves = [curve for curve in named if not why_not_on_one_chart(named[0], curve)]
    if len(curves) < 2:
        raise QueryError([Problem("compare", "must name two curves that can be compared")])
    return replace(job, shown=answer_for(curves, job.query.but(include_other=True), job.shown.rates))


def captioned_chart(job: Job) -> tuple[ChartSpec, Caption]:
    """The job must be `narrowed`."""
    name = _name(job)
    if job.is_request:
        return _requirement_alone(job)
    if name in _VIEWS:
        return _history(job, name)
    if name not in LABELS:
        raise QueryError([Problem("chart", f"“{job.query.chart}” must be {listed(LABELS, 'or')}")])
    if name not in _RATIOS:
        spec = paper_chart(job.whole)._replace(name=name) if name == "compared" else EXPORTABLE[name][1](job.whole)
        return spec, caption(job, spec)
    curves = list(job.whole.selection.shown)
    pairs = pairs_of(curves, job.query, job.shown.rates)
    spec = _RATIOS[name](pairs)._replace(name=name)
    words = caption(job, spec)
    key = f"{job.whole.metric.name} as a multiple of {curves[0].label}. Ratios are our own."
    said = [" ".join(statement(pair).lines) for pair in pairs]
    # Paper has no shade for the level band, whose area belongs to no curve.
    spec = spec._replace(areas=[], remarks=[key], fills=("no known difference in size", "different accelerator counts"))
    return spec, words._replace(footnote=[*said, *job.footnote(curves, compact=True)], details={})


def _name(job: Job) -> str:
    return (job.query.chart or MAIN_CHART).casefold()


def _requirement_alone(job: Job) -> tuple[ChartSpec, Caption]:
    """A request goes to every bidder, so its chart shows the limits and no system."""
    full = paper_chart(job.whole)
    spec = ChartSpec(full.name, full.title, full.x, full.y, limits=full.limits)
    return spec, Caption(job.title, f"Requirement: {requirement(job.query)}.")


def _history(job: Job, name: str) -> tuple[ChartSpec, Caption]:
    view = _VIEWS[name]
    try:
        rounds = history.read_history(history.history_path())
    except history.HistoryError as error:
        raise QueryError([Problem("chart", str(error))]) from error
    winners = "; ".join(f"v{round.round}, {best.submitter}, {best.system}" for round, best in view.winners(rounds))
    footnote = [
        f"Best in each round, closed or open division: {winners}.",
        *(["Per accelerator is our own division of the score, not an MLPerf metric."] if view.per_accelerator else []),
        f"Published by MLCommons. {history.NOT_COMPARABLE}",
        job.notices.trademark,
    ]
    words = Caption(job.query.title or view.title, f"{history.BENCHMARK}.", footnote)
    return history_chart(rounds, view)._replace(name=name, fills=("figure from the run's log", "log not read")), words
