"""Curves as multiples of a baseline: against the speed floor, and against concurrency."""

from collections.abc import Sequence

from dashboard.analysis.compare.ratios import Pair, Ratio
from dashboard.analysis.compare.wording import bounded, remarks
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.leads import LEVEL
from dashboard.charts.axes import axis_for
from dashboard.charts.notes import blank
from dashboard.charts.spec import Area, Axis, ChartSpec, Guide, LimitLine, Mark, Series
from dashboard.charts.style import style_of
from dashboard.results import metrics

FLOORS_TITLE = "At every speed floor"
LOADS_TITLE = "At each concurrency that both measured"
_LEAST_REACH = 1.25
_TICKS = (
    (0.8, 0.9, 1, 1.1, 1.25, 1.5),
    (0.25, 0.33, 0.5, 0.67, 1, 1.5, 2, 3, 4),
    (1 / 16, 1 / 8, 0.25, 0.5, 1, 2, 4, 8, 16),
)


def floors_chart(pairs: Sequence[Pair]) -> ChartSpec:
    series, speed = [], metrics.INTERACTIVITY.text
    for pair in pairs:
        found = [(band, ratio) for band in pair.across_floors if (ratio := band.ratio)]
        line = [(floor, ratio.value) for band, ratio in found for floor in (band.low, band.high)]
        marks = [_mark(pair, band.high, one, f"Floor up to {speed(band.high)}") for band, one in found]
        if (floor := pair.query.min_interactivity) and pair.at_requirement:
            marks.append(_mark(pair, floor, pair.at_requirement, "At your limits")._replace(ringed=True))
        series.append(_series(pair, line, marks))
    floor = pairs[0].query.min_interactivity if pairs else None
    x = axis_for("Speed floor (tokens/s per user)", [floor, *(mark.x for one in series for mark in one.marks)])
    limits = [LimitLine("x", floor, "your floor", "below")] if floor else []
    return _chart(FLOORS_TITLE, pairs, x, series, "No floor gives both a reading.")._replace(limits=limits)


def loads_chart(pairs: Sequence[Pair]) -> ChartSpec:
    series = []
    for pair in pairs:
        points = ((ratio, ratio.other.point) for ratio in pair.at_equal_load)
        series.append(_series(pair, [], [_mark(pair, at.concurrency, one, wording.load(at)) for one, at in points]))
    unit = metrics.concurrency_unit(pairs[0].baseline.head.workload if pairs else "")
    x = axis_for(f"{unit.capitalize()} (log scale)", [mark.x for one in series for mark in one.marks], log=True)
    return _chart(LOADS_TITLE, pairs, x, series, "No concurrency has a figure for both.")


def _series(pair: Pair, line: list[tuple[float, float]], marks: list[Mark]) -> Series:
    curve = pair.other
    return Series(curve.id, curve.label, wording.standing(curve), style_of(curve), line, marks)


def _mark(pair: Pair, x: float, ratio: Ratio, where: str) -> Mark:
    sides = [
        f"{curve.label}: {pair.answer.metric.write(side.value)} at {wording.load(side.point)}"
        for curve, side in zip((pair.other, pair.baseline), ratio, strict=True)
    ]
    return Mark(x, ratio.value, filled=not ratio.sizes, hover=[bounded(ratio), where, *sides, *remarks(ratio)])


def _chart(title: str, pairs: Sequence[Pair], x: Axis, series: list[Series], if_empty: str) -> ChartSpec:
    y = _ratio_axis(pairs)
    drawn = [one for one in series if one.marks]
    if not drawn:
        return blank(ChartSpec(title, title, x, y), if_empty)
    level = Area(x.low, x.high, 1 / (1 + LEVEL), 1 + LEVEL, "", ["Level: under 5% apart"])
    baseline = Guide((x.low, 1), (x.high, 1), style_of(pairs[0].baseline).colour)
    return ChartSpec(title, title, x, y, drawn, guides=[baseline], areas=[level])


def _ratio_axis(pairs: Sequence[Pair]) -> Axis:
    """Logarithmic, so half and double lie equally far from 1. Both charts share it."""
    ratios = [one for pair in pairs for one in (pair.at_requirement, *pair.at_equal_load)]
    ratios += [band.ratio for pair in pairs for band in pair.across_floors]
    values = [ratio.value for ratio in ratios if ratio]
    axis = axis_for("Multiple of the baseline (log scale)", [1 / _LEAST_REACH, _LEAST_REACH, *values], log=True)
    fitting = (ticks for ticks in _TICKS if ticks[0] / 1.15 <= axis.low and axis.high <= ticks[-1] * 1.15)
    ticks = next(fitting, [tick for tick, _ in axis.ticks])
    return axis._replace(ticks=[(tick, f"{metrics.exact(tick)}×") for tick in ticks if axis.low <= tick <= axis.high])
