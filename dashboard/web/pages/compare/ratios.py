"""The key and the tables that go with the ratio charts."""

from dash import html

from dashboard.analysis.compare.ratios import Band, Pair, Ratio, Side
from dashboard.analysis.compare.wording import bounded, remarks
from dashboard.analysis.query.wording import requirement
from dashboard.analysis.ranking import wording
from dashboard.results import metrics
from dashboard.web.components.parts import action, curve_name, hint, table
from dashboard.web.markup import Children
from dashboard.web.visit import Visit


def ratio_key(visit: Visit) -> Children:
    pairs = _comparable(visit)
    if not pairs:
        return hint("A ratio needs two systems that can be compared.")
    names = [html.Span(curve_name(visit, pair.other)) for pair in pairs]
    baseline = html.Span([f"{visit.answer.metric.name} as a multiple of ", html.Strong(pairs[0].baseline.label), ":"])
    others = visit.query.but(min_interactivity=None)
    held = f", keeping {requirement(others)}" if others.has_limits else ""
    note = (
        f"By floor, each system is read at its best measured point{held}, so jumps show where points were measured. "
        "By concurrency, your limits play no part. Hollow: the two points used different numbers of accelerators. "
        "Grey band: level."
    )
    return [html.Div([baseline, *names], className="legend"), html.P(note, className="hint ratio-note")]


def floors_tables(visit: Visit) -> Children:
    def row(pair: Pair, band: Band) -> list[Children]:
        floor = metrics.round_down(band.high)
        link = action(visit, metrics.speed(band.high), f"floor {pair.other.id} {floor}", min_interactivity=floor)
        return [link, _reading(pair, band.other), _reading(pair, band.baseline), *_ratio(band.ratio)]

    def rows(pair: Pair) -> list[list[Children]]:
        # A band narrower than the rounding has no floor that could be shown for it.
        return [row(pair, band) for band in pair.across_floors if metrics.round_down(band.high) > band.low]

    return [_table(pair, "Floor up to (tokens/s per user)", rows(pair)) for pair in _comparable(visit)]


def loads_tables(visit: Visit) -> Children:
    def measured(side: Side) -> Children:
        point = side.point
        speed = metrics.INTERACTIVITY.text(point.interactivity) if point.interactivity else "speed not reported"
        waits = (speed, wording.ttft(point, visit.query.ttft_percentile))
        return [visit.answer.metric.write(side.value), *(html.Div(text, className="hint") for text in waits)]

    def rows(pair: Pair) -> list[list[Children]]:
        return [[f"{one.other.point.concurrency:,}", *map(measured, one), *_ratio(one)] for one in pair.at_equal_load]

    title = metrics.concurrency_unit(visit.answer.selection.workload).capitalize()
    return [_table(pair, title, rows(pair)) for pair in _comparable(visit)]


def _comparable(visit: Visit) -> list[Pair]:
    return [pair for pair in visit.pairs if not pair.obstacle]


def _table(pair: Pair, first_column: str, rows: list[list[Children]]) -> Children:
    names = f"{pair.other.label} against {pair.baseline.label}"
    if not rows:
        return hint(f"{names}: nothing to list.")
    systems = (f"{curve.label} ({pair.answer.metric.unit})" for curve in (pair.other, pair.baseline))
    return table(f"{names}: {first_column}", [first_column, *systems, "Ratio", "Note"], rows, figures=(1, 2, 3))


def _reading(pair: Pair, side: Side | None) -> Children:
    if side is None:
        return "no reading"
    value = pair.answer.metric.write(side.value)
    return [side.at_least and "at least ", value, html.Div(wording.load(side.point), className="hint")]


def _ratio(ratio: Ratio | None) -> list[Children]:
    return [html.Strong(bounded(ratio)), "; ".join(remarks(ratio))] if ratio else ["–", ""]
