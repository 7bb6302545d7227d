"""An answer as sheets of typed cells, for the workbook and the CSV. The readers take these headers back."""

from collections.abc import Iterable, Sequence
from typing import Any

from dashboard.analysis.curves import Curve
from dashboard.analysis.query.wording import filters, requirement
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.costs import quote_text
from dashboard.analysis.ranking.reading import Reading
from dashboard.analysis.ranking.shortlist import shortlist_rows
from dashboard.exports.citation import FICTIONAL, benchmark, is_fictional, is_mlperf
from dashboard.exports.document.clauses import HOW_TO_RESPOND, clauses
from dashboard.exports.document.report import cautions, method, reproduction
from dashboard.exports.job import Job
from dashboard.exports.spreadsheet.cells import HUNDREDTHS, SMALL, TENTHS, WHOLE, Cell, Column, Sheet
from dashboard.exports.spreadsheet.plan_sheets import plan_notes
from dashboard.results.criteria import FIRST_TOKEN, WHOLE_REPLY, all_limits
from dashboard.results.metrics import INTERACTIVITY, ONE_TURN, THROUGHPUT, basis_text
from dashboard.results.models import model_name
from dashboard.results.point import AVAILABILITIES, DIVISIONS, PERCENTILES, STATUSES
from dashboard.results.text import to_csv

_STEP_LIMITS = [
    Column(
        f"next_{limit.parameter}",
        limit.headers[2],
        *((13, WHOLE) if limit is FIRST_TOKEN else (16, TENTHS)),
        scale=limit.metric.scale,
    )
    for limit in all_limits()
]
_KNOWN = (
    Column("rank", "Rank", 7),
    Column("label", "Curve", 36, wraps=True),
    Column("meets", "Meets limits", 9),
    Column("is_reading", "Is the reading", 9),
    Column("status", "Review status", 12, choices=STATUSES),
    Column("system_tps", THROUGHPUT.title, 13, WHOLE),
    Column("at_least", "At least (curve ends here)", 11),
    Column("concurrency", "Concurrency", 14, WHOLE),
    Column("interactivity", INTERACTIVITY.title, 14, TENTHS),
    *(Column(f"ttft_p{p}_ms", f"TTFT P{p} (ms)", 11, TENTHS) for p in PERCENTILES),
    *(Column(f"tpot_p{p}_ms", f"TPOT P{p} (ms)", 11, HUNDREDTHS) for p in PERCENTILES),
    *(
        Column(f"response_p{p}_ms", f"Whole reply P{p} (s)", 11, HUNDREDTHS, scale=WHOLE_REPLY.metric.scale)
        for p in PERCENTILES
    ),
    Column("accelerators_used", "Accelerators used", 14, WHOLE),
    Column("power_kw", "Power (kW)", 10, HUNDREDTHS),
    Column("power_estimated", "Power estimated", 12),
    Column("notes", "Notes", 70, wraps=True),
    Column("next_system_tps", "Next step gives (tokens/s)", 13, WHOLE),
    Column("organization", "Submitter", 18),
    Column("system", "System", 52),
    Column("model", "Model", 22),
    Column("accelerator", "Accelerator", 24),
    Column("accelerators", "Accelerators", 14, WHOLE),
    Column("precision", "Precision", 14),
    Column("framework", "Framework", 20),
    Column("software", "Software", 30),
    Column("configuration", "Configuration", 30),
    Column("caveat", "Caveat", 24),
    Column("offline", "Offline", 10),
    Column("division", "Division", 14, choices=DIVISIONS),
    Column("availability", "Availability", 13, choices=AVAILABILITIES),
    Column("available_by", "Available by", 12),
    Column("round", "Round", 8),
    Column("workload", "Workload", 12),
    Column("dataset", "Dataset", 32),
    Column("interactivity_basis", "Interactivity basis", 32),
    Column("benchmark", "Benchmark", 28),
    Column("source_kind", "Source kind", 9, choices=("mlperf", "other")),
    Column("curve_id", "Curve ID", 58),
    Column("result_id", "Result ID", 58),
    Column("status_basis", "Basis of status", 40),
    Column("source_url", "Retrieved from", 44),
    Column("retrieved", "Retrieved on", 12),
    Column("obtained", "How obtained", 44),
    Column("requirement", "Requirement", 66),
)
_COLUMNS = {column.key: column for column in _KNOWN}
NOTE_COLUMNS = (Column("topic", "Topic", 32), Column("note", "Note", 130, wraps=True))
_ABOUT_CELLS = "Figures are unrounded. An empty cell means not reported. Power is provisioned (rated), not measured."
_UNTESTED = "untested"  # under "Meets limits", where a figure that they test is not reported
_DESCRIPTION = tuple(_COLUMNS)[tuple(_COLUMNS).index("organization") : -1]


def shortlist_sheet(job: Job) -> Sheet:
    answer, asked = job.whole, requirement(job.query, job.whole.selection.workload)
    used = {one.curve.id: answer.rates.quote_at(one.point or one.curve.head) for one in answer.readings}
    quotes = {curve_id: quote_text(quote, answer.rates.currency) for curve_id, quote in used.items() if quote}
    columns = [
        *named_columns("rank", "label", "status", "meets"),
        *_measures(job, _cost_columns(job) if answer.ranking.uses_prices else ()),
        *named_columns("at_least", "notes", "next_system_tps"),
        *_STEP_LIMITS,
        *named_columns(*_DESCRIPTION, "requirement"),
    ]
    rows = (
        _in_words(row, reading.curve)
        | {"quote": quotes.get(reading.curve.id), "requirement": asked}
        | ({"meets": _UNTESTED} if reading.untested else {})
        for row, reading in zip(shortlist_rows(answer), answer.readings, strict=True)
    )
    return Sheet.of("Shortlist", columns, rows, frozen=2)


def to_csv_file(sheet: Sheet) -> bytes:
    # Excel reads a file as UTF-8 only if it starts with the mark.
    return to_csv([column.header for column in sheet.columns], sheet.rows).encode("utf-8-sig")


def points_sheet(job: Job) -> Sheet:
    """Every point of every curve, in the shortlist's order."""
    columns = [
        *named_columns("label", "status", "meets", "is_reading"),
        *_measures(job),
        *named_columns(*(f"response_p{p}_ms" for p in PERCENTILES if p != job.query.ttft_percentile)),
        *named_columns(*(f"tpot_p{percentile}_ms" for percentile in PERCENTILES), *_DESCRIPTION),
    ]
    return Sheet.of("Points", columns, (row for one in job.whole.readings for row in _point_rows(one)), frozen=1)


def requirement_sheet(job: Job) -> Sheet:
    query, answer, percentile = job.query, job.answer, job.query.ttft_percentile
    limits = {limit: value / limit.metric.scale for limit, value in query.limits.items()}
    findings = [
        ("Answer", f"{wording.headline(answer)} {wording.tally(answer)}".strip()),
        *(("Caution", text) for text in (*cautions(job), *job.omissions)),
    ]
    view = [
        ("Ranked by", answer.metric.title),
        *filters(job.query, job.shown.selection),
        ("This view", reproduction(job)),
    ]
    rows: list[tuple[str, Cell]] = [
        ("Title", job.title),
        ("Prepared by", query.prepared_by),
        ("Date", job.date.isoformat()),
        ("Based on", FICTIONAL if job.fictional else job.benchmark),
        ("Confidential", job.confidential),
        *(() if job.is_request else findings),
        ("Model", answer.model_name),
        ("Workload", answer.selection.workload_key),
        *(
            (one.worded(one.headers[0], percentile, workload=answer.selection.workload), limits.get(one, "no limit"))
            for one in all_limits()
        ),
        ("Demand (users at the same moment)", query.users),
        ("Requests in flight per user", query.users and query.requests_per_user),
        ("Demand (output tokens/s)", query.tokens_per_s),
        ("Headroom (%)", query.headroom or None),
        ("Spare systems", query.spares or None),
        ("Purchase by", query.purchase_by.isoformat() if query.purchase_by else None),
        ("Acceptance margin (% of throughput)", query.margin),
        *(() if job.is_request else view),
    ]
    columns = (Column("item", "Item", 38), Column("value", "Value", 100, wraps=True))
    return Sheet("Requirement", columns, [row for row in rows if row[1] is not None])


def notes_sheet(job: Job) -> Sheet:
    numbered = ((f"Clause {number}: {one.lead.rstrip('.')}", one.text) for number, one in enumerate(clauses(job), 1))
    for_vendors = [*numbered, ("Vendor response", HOW_TO_RESPOND)]
    if job.is_request:
        return Sheet("Notes", NOTE_COLUMNS, [*for_vendors, ("Notice", job.notices.trademark)])
    curves = job.curves
    sources = job.footnote(curves) if curves else []
    if len(job.whole.selection.shown) > len(curves):
        sources.append("The other curves' IDs, status and sources are in their rows of the Shortlist sheet.")
    rows = [
        *((paragraph.lead.rstrip("."), paragraph.text) for paragraph in method(job)),
        ("Cells", _ABOUT_CELLS + (f" {ONE_TURN}" if job.answer.selection.workload == "agentic" else "")),
        *(plan_notes(job.portfolio, job.notices) if job.sizing or job.portfolio else ()),
        *(("Sources", text) for text in sources),
    ]
    return Sheet("Notes", NOTE_COLUMNS, [*rows, *for_vendors])


def named_columns(*keys: str) -> list[Column]:
    return [_COLUMNS[key] for key in keys]


def _cost_columns(job: Job) -> list[Column]:
    currency = job.whole.rates.currency
    return [
        Column("system_hourly_cost", f"Hourly cost used ({currency})", 12, HUNDREDTHS),
        Column("cost_per_million_output_tokens", f"Cost per million output tokens ({currency})", 14, SMALL),
        Column("quote", "Price used", 30, wraps=True),
        Column("utilization", "Utilisation (share of paid hours)", 12, HUNDREDTHS),
    ]


def _measures(job: Job, costs: Sequence[Column] = ()) -> list[Column]:
    """The ranked metric first, and the buyer's percentile before the others."""
    answer, query = job.whole, job.query
    header = f"Ranked by: {answer.metric.unit}{', derived' if answer.metric.derived else ''}"
    ranked = Column("value", header, 17, WHOLE if answer.ranking.counts_tokens else SMALL)
    percentiles = sorted(PERCENTILES, key=lambda percentile: percentile != query.ttft_percentile)
    return [
        *([] if answer.ranking.is_throughput else [ranked]),
        *costs,
        *named_columns("system_tps", "concurrency", "interactivity", *(f"ttft_p{p}_ms" for p in percentiles)),
        *named_columns(f"response_p{query.ttft_percentile}_ms", "accelerators_used", "power_kw", "power_estimated"),
    ]


def _point_rows(reading: Reading) -> Iterable[dict[str, Any]]:
    curve, chosen = reading.curve, reading.point
    for point, value, qualifies, untestable in zip(
        curve.points, reading.values, reading.qualifying, reading.untestable, strict=True
    ):
        meets = _UNTESTED if untestable else qualifies
        verdict = {"label": wording.named(curve), "value": value, "meets": meets, "is_reading": point is chosen}
        yield _in_words(point._asdict() | verdict, curve)


def _in_words(row: dict[str, Any], curve: Curve) -> dict[str, Any]:
    basis = row["interactivity_basis"]
    return row | {
        "model": model_name(row["model"]),
        "interactivity_basis": basis and basis_text(basis),
        "benchmark": benchmark([curve]),
        "source_kind": "mlperf" if is_mlperf(curve) else "other",
        "status": "fictional" if is_fictional(curve) else row["status"],
    }
