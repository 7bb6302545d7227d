"""What qualifies a lead, in words: a gap, a curve that ends, or two curves that are level at equal load."""

from dashboard.analysis.query.parameters import Query
from dashboard.analysis.ranking.capacity import MOST_IN_COLOUR, Answer
from dashboard.analysis.ranking.leads import Lead
from dashboard.analysis.ranking.phrases import limits, load, misses, named
from dashboard.analysis.ranking.reading import Reading
from dashboard.results import metrics
from dashboard.results.text import listed


def twins_of_leader(answer: Answer) -> list[Lead]:
    """The leader's leads over the listed systems that are level with it at equal load."""
    first = answer.at_rank(1)
    return answer.twin_leads(first) if first else []


def twins_clause(twins: list[Lead]) -> str:
    names = [named(lead.behind.curve) for lead in twins]
    who = listed(names) if len(names) <= 2 else f"{names[0]} and {len(names) - 1} others"
    return who and f"{who} {'is' if len(names) == 1 else 'are'} level with it at equal load"


def twins_below(answer: Answer) -> str:
    """The first two neighbours below the leader whose order says little. Their row gives the cause."""
    for reading in answer.page(2, MOST_IN_COLOUR):
        if (lead := answer.lead_over(reading)) and lead.vanishes_at_equal_load:
            return f" No. {lead.ahead.rank} and no. {reading.rank} are level at equal load."
    return ""


def equal_load_note(answer: Answer) -> str | None:
    """For figures that stand without the headline, as on an exported chart."""
    if twins := twins_of_leader(answer):
        return f"{twins[0].ahead.curve.label} ranks first, but {twins_clause(twins)}."
    listed_readings = (reading for reading in answer.page(1, MOST_IN_COLOUR) if reading.rank)
    lead = next((lead for reading in listed_readings for lead in answer.twin_leads(reading)), None)
    return lead and doubt_about(lead, answer.query)


def doubt_about(lead: Lead, query: Query) -> str | None:
    """Why a lead may not be real."""
    if lead.vanishes_at_equal_load:
        return (
            f"{lead.ahead.curve.label} and {lead.behind.curve.label} are level at equal load. {cause_of(lead, query)}"
        )
    return _unmeasured(lead, query)


def row_doubt(answer: Answer, reading: Reading) -> str | None:
    """The doubts about the leads over a row, less those that the headline and its cautions carry."""
    lead = answer.lead_over(reading)
    if lead is None or reading.rank == 2:
        return None
    twins = [one for one in answer.twin_leads(reading, above_only=True) if one not in twins_of_leader(answer)]
    doubt = None if lead.vanishes_at_equal_load else _unmeasured(lead, answer.query)
    return " ".join(filter(None, (doubt, _level_with(twins, answer.query)))) or None


def row_doubts_in_full(answer: Answer, reading: Reading) -> list[str]:
    """For a row that travels without the headline, as in a copied table or a CSV file."""
    if (lead := answer.lead_over(reading)) is None:
        return []
    further = [one for one in answer.twin_leads(reading, above_only=True) if one != lead]
    doubt = doubt_about(lead, answer.query)
    if further and lead.vanishes_at_equal_load:
        return [f"{doubt} Also level with {_places(further)} at equal load."]  # one cause is enough for a row
    return list(filter(None, (doubt, _level_with(further, answer.query))))


def _level_with(twins: list[Lead], query: Query) -> str | None:
    return f"Level with {_places(twins)} at equal load. {cause_of(twins[-1], query)}" if twins else None


def _places(leads: list[Lead]) -> str:
    return listed(f"no. {lead.ahead.rank or lead.behind.rank}" for lead in leads)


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
    meets = behind.qualifying[behind.curve.points.index(there[-1])]
    lack = f"has no {behind.ranking.needs.bare}" if meets else "cannot be shown to meet your limits"
    return f"The lead comes from a missing figure: {name} {lack} at {load(there[-1])}."


def would_rank_note(answer: Answer, reading: Reading, place: int) -> str:
    neighbours = filter(None, (answer.at_rank(place - 1), answer.at_rank(place)))
    level = _places([lead for other in neighbours if (lead := Lead.between(reading, other)).level])
    leads = answer.twin_leads(reading)
    twins = _places(leads)
    clauses = [level and f", level with their {level}", twins and f", level at equal load with their {twins}"]
    causes = dict.fromkeys(cause_of(lead, answer.query) for lead in leads[:2])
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
