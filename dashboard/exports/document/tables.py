"""An answer's tables as people read them, for the report and the clipboard."""

from collections.abc import Sequence

from dashboard.analysis.compare.comparability import compared_point
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.reading import Reading
from dashboard.analysis.ranking.shortlist import notes
from dashboard.exports.citation import cited_standing, is_fictional
from dashboard.exports.document.blocks import Row, Table
from dashboard.results import metrics
from dashboard.results.criteria import FIRST_TOKEN, SPEED
from dashboard.results.metrics import amount
from dashboard.results.text import at_least

_NONE = "–"
_UNSTATED = "not stated"


def shortlist_table(answer: Answer, readings: Sequence[Reading]) -> Table:
    metric, query = answer.metric, answer.query
    ranked_otherwise = not answer.ranking.is_throughput
    unit = metric.unit[0].upper() + metric.unit[1:] + (" (derived)" if metric.derived else "")
    header = [
        *("Rank", "System"),
        *([unit] if ranked_otherwise else []),
        "Throughput (tokens/s)",
        metrics.concurrency_unit(answer.selection.workload).capitalize(),
        f"First token, P{query.ttft_percentile} (ms)",
        "Tokens/s per user",
        *(
            [f"Whole {metrics.reply_unit(answer.selection.workload)}, P{query.ttft_percentile} (s)"]
            if query.max_response
            else []
        ),
    ]
    rows = []
    for reading in readings:
        curve = reading.curve
        name = f"{curve.label} (unverified)" if curve.head.status == "unverified" else curve.label
        status = cited_standing(curve)
        note = " ".join([f"{status[0].upper()}{status[1:]}.", *notes(answer, reading)])
        figures = _figures(answer, reading)[0 if ranked_otherwise else 1 :]
        rows.append(Row([str(reading.rank or _NONE), name, *figures], note))
    widths = [6.5, *((26.5, 15.5) if ranked_otherwise else (42,)), 16, 14, 11.5, 10]
    if query.max_response:
        widths = [6.5, *((19, 14) if ranked_otherwise else (33,)), 15, 14, 11, 10, 10.5]
    return Table(header, rows, widths, figures=range(2, len(header)), naming=1)


def systems_table(readings: Sequence[Reading]) -> Table:
    header = ("System", "Accelerators used", "Precision", "Software", "Division", "Availability", "Review status")
    rows = []
    for reading in readings:
        curve, point = reading.curve, compared_point(reading)
        used = "none (CPU only)" if point.accelerators == 0 else wording.accelerators_used(point)
        status = "fictional" if is_fictional(curve) else point.status
        software = point.framework or point.software
        cells = (curve.label, used, point.precision, software, point.division, point.availability, status)
        details = {
            "System name": point.system,
            "Accelerator": ", ".join(filter(None, (point.accelerator, point.accelerator_memory))),
            "Software": point.software if point.framework and point.software != point.framework else None,
            "Configuration": point.configuration,
            "Due to be available by": point.available_by if point.availability == "Preview" else None,
        }
        note = " ".join(f"{name}: {text}." for name, text in details.items() if text)
        rows.append(Row([cell or _UNSTATED for cell in cells], note))
    return Table(header, rows, (24.5, 12.5, 12, 15.5, 13.5, 11.5, 10.5))


def _figures(answer: Answer, reading: Reading) -> list[str]:
    point, percentile = reading.point, answer.query.ttft_percentile
    others = answer.query.other_limits
    if point is None:
        return [wording.no_reading(reading)] * 2 + [_NONE] * (3 + len(others))
    return [
        at_least(answer.metric.write(reading.value), reading.at_least) if reading.value else _NONE,
        at_least(amount(point.system_tps), reading.at_least),
        f"{point.concurrency:,}",
        wording.tested_cell(FIRST_TOKEN, point, percentile),
        wording.tested_cell(SPEED, point, percentile) if point.interactivity else "not reported",
        *(wording.tested_cell(limit, point, percentile) for limit in others),
    ]
