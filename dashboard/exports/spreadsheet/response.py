"""The form that a vendor fills in, a row per operating point. Filled in, it can be loaded as a curve."""

from dashboard.analysis.plan.bids.checks import POINTS_OF_A_RESULT
from dashboard.analysis.query.rates import PRICE_UNITS
from dashboard.analysis.query.wording import requirement
from dashboard.exports.document.clauses import deciding_gaps
from dashboard.exports.job import Job
from dashboard.exports.spreadsheet.cells import HUNDREDTHS, WHOLE, Column, Sheet
from dashboard.exports.spreadsheet.sheets import named_columns
from dashboard.readers.tables.response_form import ASKED
from dashboard.results.metrics import concurrency_unit
from dashboard.results.point import PERCENTILES

RESPONSE = "Vendor response"
_PROMPTS = {
    "system": "Your name for the configuration. Describe it on its first row only.",
    "concurrency": "The fixed load of the run: requests in flight, or conversations on an agentic run.",
    "system_tps": "Output tokens per second of one whole system, measured at this load.",
    "interactivity": "As the clause on capacity defines it, in the Notes sheet.",
    **{
        f"response_p{p}_ms": "Seconds from sending a request to its last token; on an agentic run, one turn."
        for p in PERCENTILES
    },
    "accelerators_used": "How many accelerators served this point. Give it on every row.",
    "power_kw": "Provisioned (rated) power of the nodes that served this point.",
    "available_by": "For a Preview system, as YYYY-MM-DD.",
    "source_kind": "mlperf if the MLPerf Endpoints client measured it, else other. Only the first can be ranked.",
    "result_id": "As published by MLCommons, if it has been.",
    "offered": "With any spares.",
    "terms": "Any condition on the price. Its unit, currency and term have cells of their own.",
    "per": "purchase is the price to buy one system.",
    "currency": "A three-letter code, such as USD. No price is converted.",
    "years": "Needed for a purchase: its price is spread over these years.",
    "promise": "Yes if you commit to have MLCommons review a result that it has not verified.",
}


def response_sheet(job: Job) -> Sheet:
    query, unit = job.query, concurrency_unit(job.answer.selection.workload)
    asked = [f"Your highest measured load with {requirement(query, job.answer.selection.workload)}"]
    asked += (f"If you offer {one.label}: between {low:,} and {high:,} {unit}" for one, low, high in deciding_gaps(job))
    asked += ["Another measured point of the same system (optional)"] * (POINTS_OF_A_RESULT - 1)
    columns = [
        Column("asked", ASKED, 52, wraps=True),
        *named_columns("model", "organization", "system", "concurrency", "system_tps", "interactivity"),
        *named_columns(*(f"{time}_p{query.ttft_percentile}_ms" for time in ("ttft", "response"))),
        *named_columns("accelerator", "accelerators_used", "power_kw"),
        *named_columns("precision", "software", "division", "availability", "available_by"),
        *named_columns("source_kind", "status", "result_id"),
        Column("offered", "Systems offered", 12, WHOLE),
        Column("price", "Price offered", 14, HUNDREDTHS),
        Column("terms", "Price terms", 30),
        Column("per", "Price unit", 16, choices=PRICE_UNITS),
        Column("currency", "Currency", 9),
        Column("years", "Term (years)", 9, HUNDREDTHS),
        Column("promise", "Promise to verify", 10, choices=("Yes", "No")),
    ]
    columns = [column._replace(prompt=_PROMPTS.get(column.key, "")) for column in columns]
    rows = ({"asked": text, "model": job.answer.model_name} for text in asked)
    return Sheet.of(RESPONSE, columns, rows, frozen=1)
