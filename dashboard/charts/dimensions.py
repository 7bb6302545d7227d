"""What each chart of an answer has along its two axes."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from dashboard.analysis.curves import Flags, Floats
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.means import has_only_means, mean_column
from dashboard.analysis.ranking.reading import Reading
from dashboard.charts.spec import LimitLine
from dashboard.results import metrics
from dashboard.results.criteria import FIRST_TOKEN, SPEED, WHOLE_REPLY, Limit

MAIN_CHART = "frontier"
Measure = Literal["value", "concurrency"] | Limit  # the ranked metric, the load, or the figure that a limit tests
CHARTS: dict[str, tuple[Measure, Measure]] = {
    MAIN_CHART: (SPEED, "value"),
    "throughput": ("concurrency", "value"),
    "ttft": ("concurrency", FIRST_TOKEN),
    "interactivity": ("concurrency", SPEED),
}
X_AXES = {"interactivity": SPEED, "ttft": FIRST_TOKEN, "response": WHOLE_REPLY}  # the main chart's, by `x_axis`


class Dimension(NamedTuple):
    name: str
    title: str
    values: Floats  # one per point of the selection
    log: bool
    limits: Sequence[LimitLine] = ()
    scale: float = 1  # see `Metric`
    means: Sequence[Reading] = ()  # those drawn at their means


def measures_of(answer: Answer, name: str) -> tuple[Measure, Measure]:
    return (X_AXES[answer.query.x_axis], "value") if name == MAIN_CHART else CHARTS[name]


def plottable_points(answer: Answer, name: str) -> Flags:
    across, up = (dimension_of(answer, measure, name).values for measure in measures_of(answer, name))
    # A dedicated Offline run is a ceiling, never a step.
    plottable: Flags = answer.scores.online & np.isfinite(across + up)
    return plottable


def dimension_of(answer: Answer, measure: Measure, chart: str) -> Dimension:
    query, scores = answer.query, answer.scores
    axis: Literal["x", "y"] = "x" if measures_of(answer, chart)[0] == measure else "y"
    is_wait = isinstance(measure, Limit) and not measure.is_floor
    # Waiting times span decades, so they have a scale of their own.
    log = (query.ttft_scale if is_wait else query.x_scale if axis == "x" else query.y_scale) == "log"
    if measure == "concurrency":
        unit = metrics.concurrency_unit(answer.selection.workload)
        return Dimension("Concurrency", f"{unit.capitalize()} (log scale)", scores.concurrency, True)
    if measure == "value":
        ranked = answer.metric
        title = ranked.title if chart == MAIN_CHART else ranked.short_title or ranked.title
        return Dimension(ranked.name, title, scores.value, log)
    lines = []
    if value := query.limits.get(measure):
        label = f"{measure.stated(value)} {measure.kind}"
        lines.append(LimitLine(axis, value, label, "below" if measure.is_floor else "above"))
    at = query.ttft_percentile
    name, title = measure.worded(measure.metric.name, at), measure.worded(measure.metric.title, at)
    # A chart plots only what was measured, so no higher percentile stands in.
    figures, means = answer.selection.measures[measure.columns[at][at]], drawn_at_means(answer, measure)
    if means and measure.has_percentile:
        statistic = f"P{at} or mean" if np.isfinite(figures).any() else "mean"
        name, title = (text.replace(f"P{at}", statistic) for text in (name, title))
        figures = figures.copy()
        for reading in means:
            figures[reading.span] = answer.selection.measures[mean_column(measure)][reading.span]
    return Dimension(name, title, figures, log, lines, measure.metric.scale, means)


def drawn_at_means(answer: Answer, limit: Limit) -> list[Reading]:
    """Only curves in colour, since a grey dot cannot say that it is a mean."""
    return [reading for reading in answer.featured if has_only_means(limit, reading.curve)]
