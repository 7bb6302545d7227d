"""Clauses for a request for proposals, filled with one buyer's model, limits, demand and dates."""

from dashboard.analysis.curves import Curve
from dashboard.analysis.query.wording import demand_in_full, requirement
from dashboard.exports.document.blocks import Paragraph
from dashboard.exports.job import Job
from dashboard.results.metrics import concurrency_unit, exact
from dashboard.results.text import counted

HOW_TO_RESPOND = (
    "Give one measured point per row of the Vendor response sheet, the point offered first. Describe the system and "
    "state the offer on that first row. Leave empty what was not measured."
)
_INDEPENDENT_RERUN_MARGIN = 10
_SPEED = {
    "single-turn": "1,000 divided by the P90 time per output token, in milliseconds",
    "agentic": "output tokens divided by the time that whole turns take, waiting included",
}
_REPLY = {
    "single-turn": "The whole reply is timed from sending the request to its last token, reasoning included.",
    "agentic": "A turn is timed from sending its request to its last token, without the time that tools take.",
}


def clauses(job: Job) -> list[Paragraph]:
    texts = {
        "Benchmark result.": _result(job),
        "Availability.": _availability(job),
        "Verification.": _verification(job),
        "Capacity.": _capacity(job),
        "Acceptance.": _acceptance(job),
        "Additional measurement.": _gap_points(job),
    }
    return [Paragraph(text, lead=lead) for lead, text in texts.items() if text]


def deciding_gaps(job: Job) -> list[tuple[Curve, int, int]]:
    """Each listed system whose place depends on a gap between its points, with the concurrencies around the gap."""
    if job.is_request:  # it goes to every bidder, so it names none
        return []
    leads = (job.answer.lead_over(reading) for reading in job.listed)
    return [(lead.behind.curve, *lead.gap) for lead in leads if lead and lead.gap]


def _result(job: Job) -> str:
    round = job.answer.selection.round
    return (
        f"The supplier shall provide an MLPerf® Endpoints result{f' (v{round} or later)' if round else ''} for "
        f"{job.answer.model_name or 'the model to be served'}, in the Standardized division, measured on the exact "
        "configuration offered: the same accelerators and their number, nodes, interconnect, precision and serving "
        "software. The supplier shall give the result ID, if it has one, and supply the result files with every point."
    )


def _availability(job: Job) -> str:
    deadline = job.query.purchase_by or "the date of purchase"
    preview = (
        "The system shall have the availability status Available, or the status Preview with a published availability "
        f"date no later than {deadline} and a written commitment to that date."
    )
    only_available = job.query.availability == ("Available",)
    status = f"The system shall have the availability status Available, and be obtainable by {deadline}."
    return f"{status if only_available else preview} A system with the status RDI does not meet this clause."


def _verification(job: Job) -> str:
    return (
        "The supplier shall state the result's review status. Unless MLCommons has verified it, the supplier shall "
        "commit in writing to submit it for review, or complete its review, and to report the outcome "
        f"by {job.query.purchase_by or 'the date of purchase'}."
    )


def _capacity(job: Job) -> str:
    query, workload = job.query, job.answer.selection.workload
    wanted, unit = demand_in_full(query, workload), concurrency_unit(workload)
    spares = counted(query.spares, "spare system")
    limits = f" with {requirement(query, workload)}" if job.query.has_limits else ""
    times, count = (
        (f", the P{query.ttft_percentile} time for the whole reply", "five") if query.max_response else ("", "four")
    )
    sentences = [
        f"The supplier shall state the output tokens per second and the number of {unit} that one system "
        f"sustains{limits}, with the P{query.ttft_percentile} time to first token{times} "
        "and the speed per user at that load. "
        f"All {count} figures shall come from one measured point, without interpolation.",
        f"Speed per user is {_SPEED[workload]}.",
        _REPLY[workload] if query.max_response else "",
        f"At that point, the systems offered shall together serve {wanted}." if wanted else "",
        f"The offer shall include {spares} beyond that." if wanted and query.spares else "",
    ]
    return " ".join(filter(None, sentences))


def _acceptance(job: Job) -> str:
    margin = job.query.margin
    shortfall = f"be no more than {exact(margin)}% below" if margin else "be no lower than"
    official = margin == _INDEPENDENT_RERUN_MARGIN
    why = (
        " (the margin proposed, and not yet ratified, in the benchmark's rules for an independent rerun)"
        if official
        else ""
    )
    limits = f", with {requirement(job.query, job.answer.selection.workload)}" if job.query.has_limits else ""
    return (
        "Before acceptance, the supplier shall repeat that point on the delivered system, at the same concurrency, and "
        f"hand over the run's files. "
        f"Throughput and speed per user shall each {shortfall} the stated figure{why}{limits}."
    )


def _gap_points(job: Job) -> str:
    unit = concurrency_unit(job.answer.selection.workload)
    gaps = [f"for {curve.label}, between {low:,} and {high:,} {unit}" for curve, low, high in deciding_gaps(job)]
    sentences = []
    if gaps:
        sentences.append(
            "The comparison of offers depends on loads that were not measured. A supplier that offers a system named "
            f"here shall add a measured point, as close to the limits as it can: {'; '.join(gaps)}."
        )
    if job.is_request and job.query.has_limits:
        sentences.append("The supplier shall measure a point as close to the limits as it can.")
    if job.query.has_limits and any(reading.at_least for reading in job.listed):
        sentences.append(
            "Where a result's highest measured load is still within the limits, the supplier may add points at higher "
            "loads. Capacity that was not measured will not be credited."
        )
    return " ".join(sentences)
