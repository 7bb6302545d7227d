"""Every point of one curve: its results, then how it was run."""

from collections.abc import Callable, Iterable

from dash import html

from dashboard.analysis.compare.focus import reading_in
from dashboard.analysis.curves import Curve
from dashboard.analysis.ranking import wording
from dashboard.results import metrics
from dashboard.results.criteria import SPEED, WHOLE_REPLY
from dashboard.results.metrics import amount, exact
from dashboard.results.point import PERCENTILES, Point
from dashboard.web.components.parts import hint, ranked_heading, table
from dashboard.web.markup import Children
from dashboard.web.visit import Visit

_NOT_REPORTED = "–"
_MEANS: dict[str, tuple[str, Callable[[float], str]]] = {
    "First token mean (ms)": ("ttft_mean_ms", metrics.milliseconds),
    "Per token mean (ms)": ("tpot_mean_ms", "{:,.2f}".format),
    "Whole reply mean (s)": ("response_mean_ms", metrics.seconds),
}


def points_tables(visit: Visit, curve: Curve) -> Children:
    reading = reading_in(visit.answer, curve)
    load = metrics.concurrency_unit(curve.head.workload).capitalize()
    derived = ranked_heading(visit.answer)
    means = {title: one for title, one in _MEANS.items() if any(getattr(point, one[0]) for point in curve.steps)}
    results, setups, classes = [], [], []
    for point, value, verdict in zip(curve.points, reading.values, wording.verdicts(reading), strict=True):
        classes.append(f"{verdict if verdict in ('reading', 'meets') else 'misses'}-row")
        figures = [
            amount(point.system_tps),
            *(_cell(value, visit.answer.metric.write) for _ in derived),
            *_waits(point, means.values()),
        ]
        results.append([f"{point.concurrency:,}", verdict, *figures])
        setups.append([f"{point.concurrency:,}", *_setup(point)])
    header = [load, "Your limits", "Tokens/s", *derived, "Tokens/s per user"]
    times = (("First token", "ms"), ("Per token", "ms"), ("Whole reply", "s"))
    header += list(means)
    header += [f"{name} P{percentile} ({unit})" for name, unit in times for percentile in PERCENTILES]
    turn = f" {metrics.ONE_TURN}" if curve.head.workload == "agentic" else ""
    setup_header = [load, "Duration (min)", "Requests", "Failed", "Requests/s", "Mean tokens in", "Mean tokens out"]
    setup_header += ["Accelerators", "Nodes", "Power (kW)", "Configuration"]
    return [
        table("Results at every point", header, results, figures=range(2, len(header)), row_classes=classes),
        html.H3("How each point was run", className="table-title"),
        table("How each point was run", setup_header, setups, figures=range(1, 10), row_classes=classes),
        hint(f"A dash means not reported, or not in our copy. “Per token” is TPOT: the time per later token.{turn}"),
    ]


def _cell(value: float | None, write: Callable[[float], str] = amount) -> str:
    return _NOT_REPORTED if value is None else write(value)


def _waits(point: Point, means: Iterable[tuple[str, Callable[[float], str]]]) -> list[str]:
    cells = [
        wording.tested_cell(SPEED, point, 90) if point.interactivity else _NOT_REPORTED,
        *(_cell(getattr(point, column), write) for column, write in means),
        *(_cell(point.ttft(percentile), metrics.milliseconds) for percentile in PERCENTILES),
        *(_cell(point.tpot(percentile), "{:,.2f}".format) for percentile in PERCENTILES),
        *(_cell(WHOLE_REPLY.measured(point, percentile), metrics.seconds) for percentile in PERCENTILES),
    ]
    # With every request queued at once, only throughput has a meaning.
    return [_NOT_REPORTED] * len(cells) if point.offline == "dedicated" else cells


def _setup(point: Point) -> list[str]:
    notes = (point.configuration, "also the Offline result" if point.offline == "elected" else None, point.caveat)
    return [
        _cell(point.duration_s, lambda seconds: f"{seconds / 60:,.1f}"),
        _cell(point.requests_completed, exact),
        _cell(point.requests_failed, exact),
        *map(_cell, (point.qps, point.input_tokens_mean, point.output_tokens_mean)),
        wording.accelerators_used(point) or _NOT_REPORTED,
        _cell(point.nodes_used, exact),
        _cell(point.power_kw, exact),
        "; ".join(filter(None, notes)) or _NOT_REPORTED,
    ]
