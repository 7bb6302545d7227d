"""An answer in words. Page, terminal and files all take their sentences from here."""

from dashboard.analysis.curves import Curve
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.wording import load_test_notes
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.lead_wording import cause_of as cause_of
from dashboard.analysis.ranking.lead_wording import doubt_about as doubt_about
from dashboard.analysis.ranking.lead_wording import row_doubt as row_doubt
from dashboard.analysis.ranking.lead_wording import twins_below, twins_clause, twins_of_leader, would_rank_note
from dashboard.analysis.ranking.leads import Lead
from dashboard.analysis.ranking.means import has_only_means, only_mean
from dashboard.analysis.ranking.phrases import limits as limits
from dashboard.analysis.ranking.phrases import load as load
from dashboard.analysis.ranking.phrases import misses, of_what
from dashboard.analysis.ranking.phrases import named as named
from dashboard.analysis.ranking.phrases import qualifiers as qualifiers
from dashboard.analysis.ranking.reading import Reading, Step
from dashboard.results import metrics
from dashboard.results.criteria import FIRST_TOKEN, SPEED, Limit
from dashboard.results.metrics import THROUGHPUT
from dashboard.results.point import Point
from dashboard.results.text import at_least

ESTIMATE_LABEL = "interpolated (not official)"


def tested(limit: Limit, point: Point, percentile: int, *, named: bool = False) -> str:
    """ "24.3 tokens/s per user" or "P95 377 ms". A higher percentile stands in for a missing one.

    A mean is called one.

    `named`: the sentence has already said what the figure is of.
    """
    found, figure = limit.tested(point, percentile) or (percentile, only_mean(limit, point))
    text = limit.metric.text(figure) + (
        of_what(limit, point) if figure and (point.workload == "agentic" or not named) else ""
    )
    if only_mean(limit, point):
        return f"mean {text}"
    return f"P{found} {text}" if limit.has_percentile else text


def tested_cell(limit: Limit, point: Point, percentile: int) -> str:
    """Under a header that gives the percentile and the unit: the bare figure, or else what stands in for it."""
    if mean := only_mean(limit, point):
        return f"mean {limit.metric.write(mean)}"
    figure = limit.measured(point, percentile)
    return limit.metric.write(figure) if figure else tested(limit, point, percentile)


def verdicts(reading: Reading) -> list[str]:
    """A word for each of the curve's points."""

    def verdict(point: Point, qualifies: bool, untestable: bool) -> str:
        if qualifies:
            return "reading" if point is reading.point else "meets"
        return "Offline run" if point.offline == "dedicated" else "not reported" if untestable else "misses"

    return list(map(verdict, reading.curve.points, reading.qualifying, reading.untestable))


def no_reading(reading: Reading) -> str:
    return "not reported" if reading.untested else "not met"


def ttft(point: Point, percentile: int) -> str:
    return tested(FIRST_TOKEN, point, percentile)


def speed(point: Point) -> str:
    return tested(SPEED, point, 90) if point.interactivity else "speed not reported"


def accelerators_used(point: Point) -> str | None:
    """ "32 of 48" where the point used part of the system, else the plain count."""
    if not point.accelerators_used:
        return None
    return f"{point.accelerators_used:,}" + (f" of {point.accelerators:,}" if point.partly_used else "")


def standing(curve: Curve) -> str:
    """Review status and availability: "verified, Available"."""
    head = curve.head
    status = "provisional (peer review pending)" if head.status == "provisional" else head.status
    availability = head.availability or "availability not stated"
    due = f" (due by {head.available_by})" if availability == "Preview" and head.available_by else ""
    return f"{status}, {availability}{due}"


def figure(answer: Answer, reading: Reading) -> str:
    """The reading's ranked value with its unit; plain throughput if it has none."""
    point = reading.point
    if point is None:
        return no_reading(reading)
    text = answer.metric.text(reading.value) if reading.value else THROUGHPUT.text(point.system_tps)
    return at_least(text, reading.at_least)


def headline(answer: Answer) -> str:
    first = answer.first
    if first is None:
        hidden = len(answer.selection.excluded)
        if not hidden:
            return "There are no results to show."
        subject = "The only result" if hidden == 1 else f"All {hidden:,} results"
        return f"{subject} for {answer.model_name} {'is' if hidden == 1 else 'are'} hidden by your filters."
    name = named(first.curve)
    if first.point is None:
        unmet = f"No {_contender(answer)} meets your limits"
        if first.next_step is None:
            if untested := next((reading for reading in answer.readings if reading.untested), None):
                lacking = why_unreachable(untested, answer.query)
                return f"Your limits cannot be tested: {lacking[0].lower()}{lacking[1:]}"
            return f"{unmet}: none reports the figures that they ask about."
        return f"{unmet}. The closest is {name}, at {limits(first.next_step, answer.query)}."
    carried, needs = f"{figure(answer, first)} across {load(first.point)}", answer.ranking.needs
    if first.rank is None and not first.apart:
        return f"No system that meets your limits can be ranked: none has {needs.several}."
    second, ranked = answer.at_rank(2), answer.ranked_count
    if second is None:
        only = f", the only one within your limits that has {needs.one}," if 0 < ranked < answer.meeting_count else ""
        return f"{name}{only} carries {carried}."
    among = f" of the {ranked:,} with {needs.several}" if ranked < answer.meeting_count else ""
    but = twins_clause(twins_of_leader(answer))
    if Lead(first, second).level:
        runner_up = at_least(answer.metric.write(second.value or 0), second.at_least)
        leads = f"is first{among}," if among else "leads"
        return (
            f"{name} {leads} with {carried}, but {named(second.curve)} is level ({runner_up}){but and f', and {but}'}."
        )
    verb = "carries the most" if answer.ranking.is_throughput else "ranks first"
    return f"{name} {verb}{among}: {carried}{but and f', but {but}'}.{'' if but else twins_below(answer)}"


def tally(answer: Answer) -> str:
    """How many systems the headline was chosen from."""
    total, meeting = answer.contender_count, answer.meeting_count
    if not meeting:
        return ""
    if not answer.query.has_limits:
        return f"No limits are set, so this is peak {answer.ranking.quantity}, whatever the wait."
    kind = _contender(answer)
    if total == 1:
        return f"It meets your limits, and is the only {kind} shown."
    return f"{meeting:,} of {total:,} {kind}s {'meets' if meeting == 1 else 'meet'} your limits."


def cautions(answer: Answer) -> list[str]:
    """What qualifies the headline."""
    notes = [" ".join(said)] if (said := load_test_notes(answer.selection)) else []
    first, second = answer.first, answer.at_rank(2)
    twin = next(iter(twins_of_leader(answer)), None)
    if first and second and not (twin and twin.behind is second):
        notes += filter(None, [doubt_about(Lead(first, second), answer.query)])
    if twin:
        notes.append(cause_of(twin, answer.query))
    if first and first.point and (flagged := caveat_note(first.point)):
        notes.append(flagged)
    if first and first.point and (mean := mean_speed_note(first.point, answer.query)):
        notes.append(mean)
    if answer.mixes_estimated_power:
        notes.append("Power is MLCommons' estimate for some of these systems and declared for others.")
    return notes


def mean_speed_note(point: Point, query: Query) -> str | None:
    held = query.min_interactivity and only_mean(SPEED, point)
    return "Its speed is a mean, so many requests may be slower than your floor." if held else None


def lower_load_note(reading: Reading, query: Query) -> str | None:
    """Names the lower load that misses by most, since a system also runs below its reading."""
    if not (missed := reading.missed_below):
        return None

    def excess(point: Point) -> float:
        found = ((limit, limit.tested(point, query.ttft_percentile)) for limit in reading.missed_at(point))
        sides = ((figure[1], query.limits[limit]) for limit, figure in found if figure)
        return max(1 - min(both) / max(both) for both in sides)

    worst = max(missed, key=excess)
    subject = "A lower load misses" if len(missed) == 1 else f"{len(missed):,} lower loads miss"
    where = load(worst).replace("concurrent ", "")
    return f"{subject} your limits: {where} measured {misses(reading, worst, query)}."


def offer(reading: Reading, step: Step, query: Query) -> str:
    """A next step as an offer: "Allow 440 ms to get 53,782 (+60%)"."""
    return _bare_offer(reading, step, query) + (f", though there {step.point.caveat}" if step.point.caveat else "")


def _bare_offer(reading: Reading, step: Step, query: Query) -> str:
    metric = reading.ranking.metric if step.value else THROUGHPUT
    gained = at_least(metric.write(step.value or step.point.system_tps), step.point is reading.curve.steps[-1])
    if reading.point is None:
        floor = "a floor of " if all(limit.is_floor for limit in step.loosened) else ""
        return f"Needs {floor}{limits(step, query)} to carry {gained} {metric.unit}"
    if step.value and not reading.value and not reading.ranking.counts_tokens:
        # A gain in tokens would be of another thing.
        return f"Allow {limits(step, query)} to get {gained} {metric.unit}"
    in_tokens = step.point.system_tps / reading.point.system_tps
    ratio = step.value / reading.value if step.value and reading.value else in_tokens
    gain = f"{ratio:.1f}×" if ratio >= 3 else f"+{ratio - 1:.0%}" if ratio >= 1.01 else f"+{ratio - 1:.1%}"
    return f"Allow {limits(step, query)} to get {gained} ({gain})"


def steps(reading: Reading) -> list[Step]:
    return [step for step in (reading.next_step, reading.further_step) if step]


def caveat_note(point: Point) -> str | None:
    return point.caveat and f"At this point {point.caveat}."


def caveats(point: Point) -> list[str]:
    notes = [flagged] if (flagged := caveat_note(point)) else []
    if only_mean(SPEED, point):
        notes.append("Speed is a mean, not the official measure: many requests may be slower.")
    elif point.interactivity and point.interactivity_basis not in ("tpot_p90", metrics.END_TO_END):
        notes.append(f"Speed is {metrics.basis_text(point.interactivity_basis)}, not the official measure.")
    return notes


def remarks(answer: Answer, reading: Reading) -> list[str]:
    """What a row of the shortlist must say besides its figures, next steps and doubts."""
    query, point, notes = answer.query, reading.point, []
    if reading.would_rank:
        notes.append(would_rank_note(answer, reading, reading.would_rank))
    if reading.unranked:
        notes.append(f"Not ranked: {reading.unranked}.")
    if point is None and reading.next_step is None:
        notes.append(why_unreachable(reading, query))
    step = reading.next_step
    if point is None and step and not all(one.measured(step.point, query.ttft_percentile) for one in step.loosened):
        notes.append(f"P{query.ttft_percentile} is not reported, and may be within your limit.")
    if (lead := answer.lead_over(reading)) and lead.level:
        notes.append(f"Level with no. {lead.ahead.rank}: under 5% apart.")
    if lower := lower_load_note(reading, query):
        notes.append(lower)
    if reading.at_least:
        notes.append("Its curve ends here, so it may carry more.")
    notes += caveats(point) if point else []
    if point and point.power_estimated and answer.ranking.uses_power:
        notes.append("MLC Estimated Power.")
    if query.estimate and reading.estimate:
        notes.append(f"About {answer.metric.write(reading.estimate.value)} at your limits, {ESTIMATE_LABEL}.")
    if query.fastest and (fastest := reading.curve.fastest):
        notes.append(f"Fastest measured: {metrics.INTERACTIVITY.text(fastest.interactivity)} at {load(fastest)}.")
    return notes


def operating_point(answer: Answer, reading: Reading) -> list[str]:
    """The measured point behind a reading, as short phrases."""
    if (point := reading.point) is None:
        return []
    ranking, percentile = answer.ranking, answer.query.ttft_percentile
    parts = [load(point), ttft(point, percentile), speed(point)]
    parts += [f"{limit.subject} {tested(limit, point, percentile, named=True)}" for limit in answer.query.other_limits]
    if reading.value and not ranking.is_throughput:
        parts.append(THROUGHPUT.text(point.system_tps) + (" in all" if ranking.per else ""))
    if point.partly_used or (point.accelerators_used and ranking.per == "accelerators_used"):
        parts.append(f"{accelerators_used(point)} accelerators")
    if ranking.uses_power and point.power_kw:
        parts.append(metrics.POWER.text(point.power_kw))
    return parts


def _contender(answer: Answer) -> str:
    """What the headline chooses among, where that is not every curve shown."""
    if answer.selection.load_test:
        return "load test"
    if answer.first is None or answer.contender_count == len(answer.selection.shown):
        return "system"
    return "comparable system" if answer.first.curve.is_own else "published system"


def cannot_be_tested(reading: Reading, query: Query) -> str:
    why = why_unreachable(reading, query)
    return f"{named(reading.curve)} cannot be tested against your limits: {why[0].lower()}{why[1:]}"


def why_unreachable(reading: Reading, query: Query) -> str:
    points = reading.curve.steps
    if not points:
        return "It has only an Offline run, which has no waiting times."
    percentile = query.ttft_percentile
    reported = {limit: [limit.tested(point, percentile) for point in points] for limit in query.limits}
    never = [limit for limit, figures in reported.items() if not any(figures)]
    lacking = never or [limit for limit in reversed(reported) if not all(reported[limit])] or list(reported)[-1:]
    if has_only_means(lacking[0], reading.curve) and lacking[0].has_percentile:
        return f"Only the mean {lacking[0].noun} is reported, and a mean cannot pass a P{percentile} limit."
    return lacking[0].worded(lacking[0].unreported, percentile)
