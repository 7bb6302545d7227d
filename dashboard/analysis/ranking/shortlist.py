"""An answer as plain rows, for JSON, CSV and Python."""

import math
from typing import Any

from dashboard.analysis.query.wording import load_test_notes
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.costs import COST_COLUMNS, cost_figures
from dashboard.analysis.ranking.lead_wording import row_doubts_in_full
from dashboard.analysis.ranking.reading import Reading
from dashboard.results.criteria import FIRST_TOKEN, all_limits
from dashboard.results.point import Point
from dashboard.results.systems import system_id
from dashboard.results.table import PUBLIC_COLUMNS

# A curve that misses the limits keeps these columns; all its others are null.
_OF_THE_CURVE = (
    *("curve_id", "model", "organization", "system", "accelerator", "accelerator_memory", "accelerators"),
    *("nodes", "cpu", "cpus", "cooling", "framework", "software", "driver", "operating_system", "precision"),
    *Point._fields[Point._fields.index("round") : Point._fields.index("obtained") + 1],
)
_LIMITS = all_limits()
_STEP_FIELDS = ("concurrency", "system_tps", "value", *(limit.parameter for limit in _LIMITS))
SHORTLIST_COLUMNS = (
    *("rank", "label", "meets", "value", "value_unit", "at_least", "ttft_ms", "ttft_percentile"),
    *PUBLIC_COLUMNS,
    *(f"{step}_{name}" for step in ("next", "further") for name in _STEP_FIELDS),
    *COST_COLUMNS,
    *("would_rank", "unranked", "level", "depends_on_gap", "estimate", "notes"),
)


def shortlist_rows(answer: Answer) -> list[dict[str, Any]]:
    return [_row(answer, reading) for reading in answer.readings]


def notes(answer: Answer, reading: Reading) -> list[str]:
    """Everything that the page says under a row, as sentences."""
    offers = [f"{wording.offer(reading, step, answer.query)}." for step in wording.steps(reading)]
    return [*offers, *wording.remarks(answer, reading), *row_doubts_in_full(answer, reading)]


def _row(answer: Answer, reading: Reading) -> dict[str, Any]:
    point, lead, query = reading.point, answer.lead_over(reading), answer.query
    row: dict[str, Any] = dict.fromkeys(SHORTLIST_COLUMNS)
    row |= point._asdict() if point else {name: getattr(reading.curve.head, name) for name in _OF_THE_CURVE}
    quote = answer.rates.quote_at(point or reading.curve.head)
    costs = cost_figures(answer.rates, quote, reading.hourly_cost, point.system_tps if point else math.nan)
    row |= zip(COST_COLUMNS, costs, strict=True)
    if point and (bound := FIRST_TOKEN.tested(point, query.ttft_percentile)):
        row["ttft_percentile"], row["ttft_ms"] = bound
    for prefix, step in (("next", reading.next_step), ("further", reading.further_step)):
        if step:
            limits = (step.loosened.get(limit, getattr(query, limit.parameter)) for limit in _LIMITS)
            figures = (step.point.concurrency, step.point.system_tps, step.value, *limits)
            row |= {f"{prefix}_{name}": figure for name, figure in zip(_STEP_FIELDS, figures, strict=True)}
    return row | {
        "rank": reading.rank,
        "label": reading.curve.label,
        "system_id": system_id(reading.curve.head),
        "meets": reading.meets,
        "value": reading.value,
        "value_unit": answer.metric.unit,
        "at_least": reading.at_least,
        "would_rank": reading.would_rank,
        "unranked": reading.unranked,
        "level": bool(lead and lead.level),
        "depends_on_gap": bool(lead and lead.gap),
        "estimate": reading.estimate.value if query.estimate and reading.estimate else None,
        "notes": " ".join([*load_test_notes(answer.selection), *notes(answer, reading)]) or None,
    }
