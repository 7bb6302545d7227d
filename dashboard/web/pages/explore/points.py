"""The table behind the charts."""

from dash import html

from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.means import only_mean
from dashboard.results import metrics
from dashboard.results.criteria import FIRST_TOKEN, SPEED, WHOLE_REPLY, Limit
from dashboard.results.metrics import amount, exact
from dashboard.results.point import Point
from dashboard.web.components.parts import curve_name, hint, ranked_heading, table
from dashboard.web.markup import Children
from dashboard.web.pages.explore.shortlist import listed_readings
from dashboard.web.visit import Visit


def points_table(visit: Visit) -> Children:
    answer, query = visit.answer, visit.query
    readings = listed_readings(visit)
    if not readings:
        return hint("No curve is shown.")
    derived = ranked_heading(answer)
    header = [
        "System",
        metrics.concurrency_unit(answer.selection.workload).capitalize(),
        "Tokens/s",
        *derived,
        "Tokens/s per user",
        f"First token, P{query.ttft_percentile} (ms)",
        f"Whole reply, P{query.ttft_percentile} (s)",
        "Accelerators",
        "Power (kW)",
        "Your limits",
        "Configuration",
    ]
    rows, classes = [], []
    for reading in readings:
        name = curve_name(visit, reading.curve, in_colour=reading in answer.featured)
        repeated = html.Span(reading.curve.label, className="visually-hidden")
        for point, value, verdict in zip(reading.curve.points, reading.values, wording.verdicts(reading), strict=True):
            first, timed = point is reading.curve.points[0], point.offline != "dedicated"
            rows.append(
                [
                    name if first else repeated,
                    f"{point.concurrency:,}",
                    amount(point.system_tps),
                    *(answer.metric.write(value) if value else "–" for _ in derived),
                    *(
                        _cell(limit, point, query.ttft_percentile) if timed else "–"
                        for limit in (SPEED, FIRST_TOKEN, WHOLE_REPLY)
                    ),
                    wording.accelerators_used(point) or "–",
                    exact(point.power_kw) + (" est." if point.power_estimated else "") if point.power_kw else "–",
                    verdict,
                    "; ".join(filter(None, (point.configuration, point.caveat))) or "–",
                ]
            )
            classes.append(
                f"{verdict if verdict in ('reading', 'meets') else 'misses'}-row" + (" first-row" if first else "")
            )
    total = len(answer.selection.shown)
    everything = html.A("every published point as JSON", href=f"{visit.site.prefix}/api/v1/points", target="_blank")
    scope = f"The {len(readings)} curves listed above, of {total:,}. " if total > len(readings) else ""
    turn = f"{metrics.ONE_TURN} " if answer.selection.workload == "agentic" else ""
    return [
        table("Every measured point", header, rows, figures=range(1, 8 + len(derived)), row_classes=classes),
        hint([scope, turn, "A dash means not reported; est. is MLC Estimated Power. There is also ", everything, "."]),
    ]


def _cell(limit: Limit, point: Point, percentile: int) -> str:
    reported = limit.tested(point, percentile) or only_mean(limit, point)
    return wording.tested_cell(limit, point, percentile) if reported else "–"
