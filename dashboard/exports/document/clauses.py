"""Clauses for a request for proposals, filled with one buyer's model, limits, demand and dates."""

from collections.abc import Sequence

from dashboard.analysis.curves import Curve
from dashboard.analysis.plan.application import Application
from dashboard.analysis.plan.bids import wording
from dashboard.analysis.plan.bids.checks import POINTS_OF_A_RESULT
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.analysis.plan.fleet import has_demand
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.wording import requirement
from dashboard.exports.document.blocks import Paragraph
from dashboard.exports.job import Job
from dashboard.results.metrics import concurrency_unit, exact
from dashboard.results.text import counted, listed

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


_CLOSE = "The supplier shall measure a point as close to the limits as it can."
_BEYOND = (
    "Where a result's highest measured load is still within the limits, the supplier may add points at higher "
    "loads. Capacity that was not measured will not be credited."
)


def clauses(job: Job) -> list[Paragraph]:
    selection = job.answer.selection
    lots = [Lot(1, Application.of("", job.query), job.query, selection.workload, selection.round)]
    if job.is_request:
        return request_clauses(lots, None)
    return _paragraphs(_terms(lots) | {"Additional measurement.": _gap_points(job)})


def request_clauses(lots: Sequence[Lot], currency: str | None) -> list[Paragraph]:
    """With one lot they state its figures. With several they refer to each lot's."""
    limited = any(lot.query.has_limits for lot in lots)
    more = {"Additional measurement.": f"{_CLOSE} {_BEYOND}" if limited else "", "Price.": _price(currency)}
    return _paragraphs(_terms(lots) | more)


def _paragraphs(texts: dict[str, str]) -> list[Paragraph]:
    return [Paragraph(text, lead=lead) for lead, text in texts.items() if text]


def _terms(lots: Sequence[Lot]) -> dict[str, str]:
    return {
        "Benchmark result.": _result(lots),
        "Availability.": _availability(lots[0].query),
        "Verification.": _verification(lots[0].query),
        "Capacity.": _capacity(lots),
        "Acceptance.": _acceptance(lots),
    }


def deciding_gaps(job: Job) -> list[tuple[Curve, int, int]]:
    """Each listed system whose place depends on a gap between its points, with the concurrencies around the gap."""
    if job.is_request:  # it goes to every bidder, so it names none
        return []
    leads = (job.answer.lead_over(reading) for reading in job.listed)
    return [(lead.behind.curve, *lead.gap) for lead in leads if lead and lead.gap]


def _result(lots: Sequence[Lot]) -> str:
    round = lots[0].round if len({lot.round for lot in lots}) == 1 else None
    model = "the lot's model" if lots[1:] else lots[0].model_name or "the model to be served"
    return (
        f"The supplier shall provide an MLPerf® Endpoints result{f' (v{round} or later)' if round else ''} for "
        f"{model}, in the Standardized division, measured on the exact "
        "configuration offered: the same accelerators and their number, nodes, interconnect, precision and serving "
        "software. The supplier shall give the result ID, if it has one, and supply the result files with every point. "
        f"A result without an ID shall have at least {POINTS_OF_A_RESULT} points."
    )


def _availability(query: Query) -> str:
    deadline = query.purchase_by or "the date of purchase"
    preview = (
        "The system shall have the availability status Available, or the status Preview with a published availability "
        f"date no later than {deadline} and a written commitment to that date."
    )
    only_available = query.availability == ("Available",)
    status = f"The system shall have the availability status Available, and be obtainable by {deadline}."
    return f"{status if only_available else preview} A system with the status RDI does not meet this clause."


def _verification(query: Query) -> str:
    return (
        "The supplier shall state the result's review status. Unless MLCommons has verified it, the supplier shall "
        "commit in writing to submit it for review, or complete its review, and to report the outcome "
        f"by {query.purchase_by or 'the date of purchase'}."
    )


def _limits(lots: Sequence[Lot]) -> str:
    if lots[1:]:
        return "within the lot's limits"
    return f"with {requirement(lots[0].query, lots[0].workload)}" if lots[0].query.has_limits else ""


def _capacity(lots: Sequence[Lot]) -> str:
    query, limits = lots[0].query, _limits(lots)
    workloads = list(dict.fromkeys(lot.workload for lot in lots))
    at = f"P{query.ttft_percentile} " if len({lot.query.ttft_percentile for lot in lots}) == 1 else ""
    replies = dict.fromkeys(lot.workload for lot in lots if lot.query.max_response)
    where = " where the lot limits it" if lots[1:] else ""
    times = f", the {at}time for the whole reply{where}" if replies else ""
    figures = "All" if lots[1:] else "All five" if replies else "All four"
    sentences = [
        f"The supplier shall state the output tokens per second and the number of "
        f"{listed(map(concurrency_unit, workloads), 'or')} that one system sustains{limits and ' '}{limits}, "
        f"with the {at}time to first token{times} and the speed per user at that load. "
        f"{figures} figures shall come from one measured point, without interpolation.",
        "" if at else "Times shall be at the lot's percentile.",
        *(f"{f'For {one} lots, speed' if workloads[1:] else 'Speed'} per user is {_SPEED[one]}." for one in workloads),
        *(_REPLY[one] for one in replies),
    ]
    if has_demand(query):
        wanted = "the lot's demand" if lots[1:] else wording.demand(lots[0])
        sentences.append(f"At that point, the systems offered shall together serve {wanted}.")
        if any(lot.query.spares for lot in lots):
            spares = "the lot's spare systems" if lots[1:] else counted(query.spares, "spare system")
            sentences.append(f"The offer shall include {spares} beyond that.")
    return " ".join(filter(None, sentences))


def _acceptance(lots: Sequence[Lot]) -> str:
    margin, limits = lots[0].query.margin, _limits(lots)
    shortfall = f"be no more than {exact(margin)}% below" if margin else "be no lower than"
    official = margin == _INDEPENDENT_RERUN_MARGIN
    why = (
        " (the margin proposed, and not yet ratified, in the benchmark's rules for an independent rerun)"
        if official
        else ""
    )
    return (
        "Before acceptance, the supplier shall repeat that point on the delivered system, at the same concurrency, and "
        f"hand over the run's files. "
        f"Throughput and speed per user shall each {shortfall} the stated figure{why}{limits and ', '}{limits}."
    )


def _price(currency: str | None) -> str:
    money = f"in {currency}" if currency else "with its currency"
    return (
        f"The supplier shall state the number of systems offered, and one complete price {money}: per system-hour, "
        "per accelerator-hour, or to buy one system, with its term in years. No price will be converted from "
        "another currency."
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
    if job.query.has_limits and any(reading.at_least for reading in job.listed):
        sentences.append(_BEYOND)
    return " ".join(sentences)
