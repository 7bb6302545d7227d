"""The four charts of an answer: throughput against speed or a wait, and three measures against concurrency."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from dashboard.analysis.curves import Flags, Floats
from dashboard.analysis.query.zoom import read_zoom
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.frontier import XY, worse_steps
from dashboard.analysis.ranking.reading import Estimate, Reading
from dashboard.charts.axes import axis_between, axis_for
from dashboard.charts.dimensions import (
    CHARTS,
    MAIN_CHART,
    X_AXES,
    Dimension,
    dimension_of,
    drawn_at_means,
    measures_of,
    plottable_points,
)
from dashboard.charts.hover import hover_lines
from dashboard.charts.notes import blank, spread
from dashboard.charts.overlay import faded_means, handle_of, leaders_callout, tagged_series, unseen_limits
from dashboard.charts.spec import Axis, ChartSpec, Guide, Mark, Note, Series
from dashboard.charts.stretches import stretches
from dashboard.charts.style import style_of
from dashboard.charts.zoom import cut_to_axes
from dashboard.results import metrics
from dashboard.results.criteria import WHOLE_REPLY, Limit
from dashboard.results.point import Point
from dashboard.results.text import counted, listed

_GREY_GRID = (60, 40)


def chart_title(answer: Answer, name: str) -> str:
    x, y = (dimension_of(answer, measure, name).name for measure in measures_of(answer, name))
    return f"{y} vs {x.lower()}"


def curve_chart(answer: Answer, name: str = MAIN_CHART, *, whole: bool = False) -> ChartSpec:
    """One of CHARTS: the featured curves in colour, and the others as grey dots. `whole` ignores a zoom."""
    across, up = (dimension_of(answer, measure, name) for measure in measures_of(answer, name))
    drawn, plottable = answer.featured, plottable_points(answer, name)
    series = [_series(answer, reading, across, up, plottable, name) for reading in drawn]
    grey = plottable.copy()
    for reading in drawn:
        grey[reading.span] = False

    ceilings = _ceilings(answer) if CHARTS[name][1] == "value" else []
    corners = [corner for one in series for corner in (*one.line, *((mark.x, mark.y) for mark in one.marks))]
    x = _axis(across, [corner[0] for corner in corners], grey)
    y = _axis(up, [*(corner[1] for corner in corners), *(value for _, value in ceilings)], grey)
    if zoom := read_zoom(answer.query.zoom) if answer.query.zoom and name == MAIN_CHART and not whole else None:
        x = axis_between(x.title, *zoom[:2], log=x.log, scale=across.scale)
        y = axis_between(y.title, *zoom[2:], log=y.log)
        grey &= (x.low <= across.values) & (across.values < x.high) & (y.low <= up.values) & (up.values < y.high)
        ceilings = [(reading, value) for reading, value in ceilings if y.low <= value <= y.high]

    guides = [Guide((x.low, value), (x.high, value), style_of(reading.curve).colour) for reading, value in ceilings]
    labels = [Note(f"Offline {answer.metric.write(at)}", (x.high, at), "right", "bottom") for _, at in ceilings]
    notes = spread(labels, y)
    estimates = _estimates(answer, across, up, name) if answer.query.estimate else []
    spec = ChartSpec(
        name,
        chart_title(answer, name),
        x,
        y,
        series=[one for one in series if one.marks],
        others=_thinned(across.values[grey], up.values[grey], x, y),
        other_count=len(answer.selection.shown) - len(drawn),
        limits=[*across.limits, *up.limits],
        guides=guides + estimates,
        notes=notes,
        handle=handle_of(answer, name),
        remarks=chart_remarks(answer, name),
    )
    if name == MAIN_CHART:
        callout = leaders_callout(answer, across, up)
        spec = spec._replace(
            callout=callout,
            faded_means=faded_means(answer),
            series=tagged_series(answer, spec.series),
            zoomable=True,
            zoomed=bool(zoom),
        )
    spec = _zoomed(spec) if zoom else spec
    hidden = not answer.selection.shown and answer.selection.excluded
    why = "Every curve is hidden by your filters." if hidden else "No curve reports this figure."
    return spec if plottable.any() else blank(spec, why)


def _zoomed(whole: ChartSpec) -> ChartSpec:
    """A legend quotes every reading, so the chart says which of them it has cut off."""
    cut = cut_to_axes(whole)
    before, after = ([one for one in spec.series if any(mark.ringed for mark in one.marks)] for spec in (whole, cut))
    lost = [one.label for one in before if one.key not in {kept.key for kept in after}]
    remarks = [*cut.remarks, "Zoomed in on a part of the curves."]
    if lost:
        whose = f"reading of {_some(lost)} lies" if len(lost) == 1 else f"readings of {_some(lost)} lie"
        remarks.append(f"The {whose} outside it." if after else "Every reading lies outside it.")
    return cut._replace(remarks=remarks)


def _some(labels: Sequence[str]) -> str:
    return listed(labels) if len(labels) <= 3 else counted(len(labels), "curve")


def is_blank(answer: Answer, name: str) -> bool:
    return not plottable_points(answer, name).any()


def chart_remarks(answer: Answer, name: str) -> list[str]:
    drawn, plottable, remarks = answer.featured, plottable_points(answer, name), []
    if answer.selection.load_test and name == MAIN_CHART:
        remarks.append("Load tests, not MLPerf results.")
    for measure in measures_of(answer, name):
        if isinstance(measure, Limit) and (means := drawn_at_means(answer, measure)):
            remarks.append(f"Mean {measure.noun}, not a percentile: {_some([one.curve.label for one in means])}.")
    if answer.metric.derived and CHARTS[name][1] == "value":
        remarks.append(f"{answer.metric.name} is our figure, not an MLPerf metric.")
    if WHOLE_REPLY in measures_of(answer, name) and answer.selection.workload == "agentic":
        remarks.append(metrics.ONE_TURN)
    if answer.query.estimate:
        key = f"× estimate at your limits, {wording.ESTIMATE_LABEL}."
        remarks.append(key if any(reading.estimate for reading in drawn) else "No curve has an estimate here.")
    if answer.query.offline and CHARTS[name][1] == "value" and not _ceilings(answer):
        remarks.append("None of these curves has an Offline result.")
    if missing := [reading.curve.label for reading in drawn if not plottable[reading.span].any()]:
        remarks.append(f"Not drawn, for lack of this figure: {_some(missing)}.")
    return remarks


def _axis(dimension: Dimension, values: list[float], grey: Flags) -> Axis:
    rest = dimension.values[grey]
    values = [*values, *(limit.value for limit in dimension.limits)]
    values += [rest.min(), rest.max()] if len(rest) else []
    return axis_for(dimension.title, values, log=dimension.log, scale=dimension.scale)


def _series(answer: Answer, reading: Reading, across: Dimension, up: Dimension, plottable: Flags, name: str) -> Series:
    curve, span, chosen = reading.curve, reading.span, reading.point
    unseen = unseen_limits(answer) if name == MAIN_CHART else {}
    columns = (across.values[span], up.values[span], answer.scores.qualifies[span], answer.scores.within(unseen, span))
    rows = zip(curve.points, hover_lines(answer, reading), *(column.tolist() for column in columns), strict=True)
    marks = [
        Mark(x, y, qualifies, point is chosen, hover, faded=not passes)
        for point, hover, x, y, qualifies, passes in compress(rows, plottable[span])
    ]
    label = f"{curve.label} (mean)" if reading in (*across.means, *up.means) else curve.label
    series = Series(curve.id, label, wording.standing(curve), style_of(curve), marks=marks)
    if name == MAIN_CHART:
        solid, faded = stretches(marks, right_is_better=X_AXES[answer.query.x_axis].is_floor)
        return series._replace(line=solid, faded=faded)
    measure = CHARTS[name][1]
    higher_is_better = measure.is_floor if isinstance(measure, Limit) else True
    return series._replace(line=worse_steps([(mark.x, mark.y) for mark in marks], higher_is_better=higher_is_better))


def _ceilings(answer: Answer) -> list[tuple[Reading, float]]:
    return [
        (reading, value)
        for reading in (answer.featured if answer.query.offline else ())
        for point, value in zip(reading.curve.points, reading.values, strict=True)
        if point.offline and value
    ]


def _estimates(answer: Answer, across: Dimension, up: Dimension, name: str) -> list[Guide]:
    def guide(reading: Reading, point: Point, estimate: Estimate) -> Guide:
        at = reading.span.start + reading.curve.points.index(point)
        measures = measures_of(answer, name)
        x, y = (estimate.tested[one] if isinstance(one, Limit) else getattr(estimate, one) for one in measures)
        hover = (reading.curve.label, f"About {answer.metric.text(estimate.value)}", wording.ESTIMATE_LABEL)
        return Guide((float(across.values[at]), float(up.values[at])), (x, y), style_of(reading.curve).colour, hover)

    guides = [guide(one, one.point, one.estimate) for one in answer.featured if one.point and one.estimate]
    return [one for one in guides if np.isfinite([*one.start, *one.end]).all()]


def _thinned(xs: Floats, ys: Floats, x: Axis, y: Axis) -> list[XY]:
    """One real point per small cell of the chart: more would only overprint, and slow the page."""
    cells = np.zeros(len(xs), dtype=int)
    for values, axis, steps in zip((xs, ys), (x, y), _GREY_GRID, strict=True):
        scale = np.log if axis.log else np.asarray
        shares = (scale(values) - scale(axis.low)) / (scale(axis.high) - scale(axis.low))
        cells = cells * steps + (shares * steps).astype(int)
    occupant = np.full(_GREY_GRID[0] * _GREY_GRID[1], -1)
    occupant[cells] = np.arange(len(cells))
    kept = occupant[occupant >= 0]
    return list(zip(xs[kept].tolist(), ys[kept].tolist(), strict=True))
