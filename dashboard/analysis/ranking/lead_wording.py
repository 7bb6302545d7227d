"""What qualifies a lead, in words: a gap, a curve that ends, or two curves that are level at equal load."""

from dashboard.analysis.query.parameters import Query
from dashboard.analysis.ranking.capacity import MOST_IN_COLOUR, Answer
from dashboard.analysis.ranking.leads import Lead
from dashboard.analysis.ranking.phrases import limits, load, misses
from dashboard.analysis.ranking.reading import Reading
from dashboard.results import metrics
from dashboard.results.text import listed


def twin_of_leader(answer: Answer) -> Lead | None:
    """The leader's lead over the best of the listed systems that are level with it at equal load."""
    first = answer.at_rank(1)
    rivals = (answer.at_rank(rank) for rank in range(2, MOST_IN_COLOUR + 1))
    leads = (Lead(first, rival) for rival in rivals if first and rival)
    return next((lead for lead in leads if lead.vanishes_at_equal_load), None)


def twins_below(answer: Answer) -> str:
    """The first two neighbours below the leader whose order says little. Their row gives the cause."""
    for reading in answer.page(2, MOST_IN_COLOUR):
        if (lead := answer.lead_over(reading)) and lead.vanishes_at_equal_load:
            return f" No. {lead.ahead.rank} and no. {reading.rank} are level at equal load."
    return ""


def doubt_about(lead: Lead, query: Query) -> str | None:
    """Why a lead may not be real."""
    if lead.vanishes_at_equal_load:
        return (
            f"{lead.ahead.curve.label} and {lead.behind.curve.label} are level at equal load. {cause_of(lead, query)}"
        )
    return _unmeasured(lead, query)


def row_doubt(answer: Answer, reading: Reading) -> str | None:
    """The doubt about the lead over a row, unless the headline's cautions carry it."""
    lead, twin = answer.lead_over(reading), twin_of_leader(answer)
    if lead is None or reading.rank == 2 or (twin and twin.behind is reading and lead.vanishes_at_equal_load):
        return None
    if lead.vanishes_at_equal_load:
        return f"Level with no. {lead.ahead.rank} at equal load. {cause_of(lead, answer.query)}"
    return doubt_about(lead, answer.query)


def cause_of(lead: Lead, query: Query) -> str:
    """What gives a lead between two curves that are level at equal load: a missed limit, or a load not measured."""
    behind, winning = lead.behind, lead.ahead.point
    assert winning
    name, there = behind.curve.label, [one for one in behind.curve.steps if one.concurrency == winning.concurrency]
    step, reached = behind.next_step, behind.point.concurrency if behind.point else 0
    if not there and step and reached < step.point.concurrency < winning.concurrency:
        there = [step.point]  # a limit stopped it before the gap could
    if not there:
        return (
            lead.gap and _unmeasured(lead, query)
        ) or f"The lead comes from a gap: {name} has no point at {load(winning)}."
    if missed := misses(behind, there[-1], query):
        return f"The lead comes from your limits: at {load(there[-1])}, {name} measured {missed}."
    return f"The lead comes from a missing figure: {name} cannot be shown to meet your limits at {load(there[-1])}."


def would_rank_note(answer: Answer, reading: Reading, place: int) -> str:
    neighbours = filter(None, (answer.at_rank(place - 1), answer.at_rank(place)))
    leads = {other.rank: Lead(*sorted((reading, other), key=lambda one: -(one.value or 0))) for other in neighbours}
    level = listed(f"no. {rank}" for rank, lead in leads.items() if lead.level)
    twins = listed(f"no. {rank}" for rank, lead in leads.items() if lead.vanishes_at_equal_load)
    clauses = [level and f", level with their {level}", twins and f", level at equal load with their {twins}"]
    causes = [cause_of(lead, answer.query) for lead in leads.values() if lead.vanishes_at_equal_load]
    return " ".join([f"It would rank no. {place} among the published systems{''.join(clauses)}.", *causes])


def _unmeasured(lead: Lead, query: Query) -> str | None:
    behind, subject = lead.behind, "The order" if lead.level else "The lead"
    if lead.gap:
        low, high = lead.gap
        step = behind.next_step
        needs = f" ({high:,} needs {limits(step, query)})" if step and step.point.concurrency == high else ""
        return (
            f"{subject} depends on where points were measured: {behind.curve.label} has none "
            f"between {low:,} and {high:,} {metrics.concurrency_unit(behind.curve.head.workload)}{needs}. Ask for one."
        )
    if behind.at_least and not lead.level:
        return f"The lead may be smaller: {behind.curve.label} was not measured beyond its reading."
    return None
