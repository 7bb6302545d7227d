"""A comparison in words. No ratio leaves here without what qualifies it."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from dashboard.analysis.compare import comparability as facts
from dashboard.analysis.compare.claims import Claim, claim_between
from dashboard.analysis.compare.comparability import compared_point
from dashboard.analysis.compare.ratios import Pair, Ratio, ratio_of
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.leads import ENOUGH_SHARED_LOADS, Lead
from dashboard.analysis.ranking.reading import Reading
from dashboard.results.metrics import amount, concurrency_unit
from dashboard.results.text import listed


class Statement(NamedTuple):
    sentence: str
    cautions: Sequence[str] = ()
    common_ground: str | None = None
    claim: Claim | None = None

    @property
    def lines(self) -> list[str]:
        claim = self.claim and f"Kind of claim: {self.claim.kind}. {self.claim.meaning}"
        return [line for line in (self.sentence, *self.cautions, self.common_ground, claim) if line]


def times(value: float) -> str:
    return f"{amount(value)}×" if value >= 10 or value < 0.1 else f"{value:.2f}×"


def bounded(ratio: Ratio) -> str:
    """A reading at the end of its curve bounds the ratio, unless the other system may carry more as well."""
    if ratio.other.at_least == ratio.baseline.at_least or ratio.other.before_gap or ratio.baseline.before_gap:
        return times(ratio.value)
    # A bound is rounded to the side on which it stays true.
    decimals = max(2 - math.floor(math.log10(ratio.value)), 0) if ratio.value >= 10 or ratio.value < 0.1 else 2
    side, outward = ("least", math.floor) if ratio.other.at_least else ("most", math.ceil)
    return f"at {side} {times(outward(round(ratio.value * 10**decimals, 9)) / 10**decimals)}"


def remarks(ratio: Ratio) -> list[str]:
    """What must stand beside a ratio in a table or on a chart."""
    notes = ["level"] if ratio.level else []
    if sizes := ratio.sizes:
        notes.append(f"{sizes[0]:,} accelerators against {sizes[1]:,}")
    if ratio.other.at_least and ratio.baseline.at_least:
        notes.append("both curves end here")
    elif any(side.at_least for side in ratio) and any(side.before_gap for side in ratio):
        notes.append("either may carry more than was measured")
    return notes + [caveat for side in ratio if (caveat := side.point.caveat)]


def statement(pair: Pair) -> Statement:
    names = f"{wording.named(pair.other)} and {wording.named(pair.baseline)}"
    if pair.obstacle:
        return Statement(f"{names} cannot be compared: {pair.obstacle}.")
    claim = claim_between(*map(compared_point, pair.readings))
    lead = pair.lead
    ratio = lead and ratio_of(lead.ahead, lead.behind)
    if lead is None or ratio is None:
        return Statement(_why_none(pair), _differences(pair), _common_ground(pair), claim)
    per = pair.answer.ranking.qualifier
    ahead, behind = wording.named(lead.ahead.curve), wording.named(lead.behind.curve)
    if lead.level:
        sentence = f"{ahead} and {behind} are level{per} ({bounded(ratio)})"
    else:
        sentence = f"{ahead} carries {bounded(ratio)} as much{per} as {behind}"
    sentence = f"{_where(pair.query)}, {sentence}{_qualifying_clause(pair, lead, ratio)}."
    cautions = [*_cautions(pair, lead, ratio), *_differences(pair)]
    return Statement(sentence, cautions, _common_ground(pair), claim)


def overview(pairs: Sequence[Pair]) -> Statement:
    """The headline over two or more curves. Of more than two it names the leader, and leaves ratios to the pairs."""
    if len(pairs) == 1:
        return statement(pairs[0])
    query, total, per = pairs[0].query, len(pairs) + 1, pairs[0].answer.ranking.qualifier
    if blocked := [pair for pair in pairs if pair.obstacle]:
        names = listed(pair.other.label for pair in blocked)
        return Statement(f"{names} cannot be compared with {pairs[0].baseline.label}.")
    readings = [pairs[0].readings[1], *(pair.readings[0] for pair in pairs)]
    ranked = sorted((reading for reading in readings if reading.value), key=lambda reading: -(reading.value or 0))
    meeting = [reading for reading in readings if reading.meets]
    if len(meeting) < 2 and (untested := next((reading for reading in readings if reading.untested), None)):
        return Statement(wording.cannot_be_tested(untested, query))
    if not meeting:
        return Statement(f"None of these {total} systems meets your limits.")
    if len(meeting) == 1:
        return Statement(f"Of these {total}, only {wording.named(meeting[0].curve)} meets your limits.")
    if len(ranked) < 2:
        return Statement(f"Too few of these {total} systems have the figures for a ratio{per}.")
    top = Pair(ranked[0].curve, ranked[1].curve, query, pairs[0].rates)
    first, second = (wording.named(reading.curve) for reading in ranked[:2])
    among = f"these {total}" if len(ranked) == total else f"the {len(ranked)} that can be ranked"
    carried = wording.figure(top.answer, top.readings[0])
    level = f", but {second} is level" if top.lead and top.lead.level else ""
    rivals = (Pair(ranked[0].curve, reading.curve, query, top.rates) for reading in ranked[1:])
    twins = [pair.lead for pair in rivals if pair.lead and pair.lead.vanishes_at_equal_load]
    if twins:
        names = listed(wording.named(lead.behind.curve) for lead in twins)
        level += f", {'and' if level else 'but'} at equal load it is level with {names}"
    cautions = [f"Against the runner-up, {second}: {' '.join(found)}"] if (found := statement(top).cautions) else []
    if twins and twins[0].behind.curve is not top.baseline:
        cautions.append(f"Against {wording.named(twins[0].behind.curve)}: {wording.cause_of(twins[0], query)}")
    return Statement(f"{_where(query)}, {first} leads {among} with {carried}{level}.", cautions)


def admitting_all(answer: Answer) -> tuple[str, dict[str, Any]] | None:
    """The offer of limits under which every system has a reading, and its changes to the query."""
    steps = [reading.next_step for reading in answer.readings if not reading.meets]
    known = [step for step in steps if step]
    if not known or len(known) < len(steps):
        return None
    # Each limit is worded from the point that sets it, which may report only a higher percentile.
    loosest = []
    for limit in answer.query.limits:
        if needs := [(step.loosened[limit], step) for step in known if limit in step.loosened]:
            value, step = (min if limit.is_floor else max)(needs, key=lambda need: need[0])
            loosest.append(step._replace(loosened={limit: value}))
    text = f"Allow {listed(wording.limits(step, answer.query) for step in loosest)} to give each a reading"
    return text, {name: value for step in loosest for name, value in step.changes.items()}


def _where(query: Query) -> str:
    return "At your limits" if query.has_limits else "At peak, with no limits set"


def _qualifying_clause(pair: Pair, lead: Lead, ratio: Ratio) -> str:
    """The one qualifier that a reader of the headline alone must not miss."""
    if lead.vanishes_at_equal_load:
        return ", but at equal load they are level"
    if lead.gap and not lead.level:
        return ", but that depends on where points were measured"
    if ratio.sizes and not pair.answer.ranking.per:
        return f", on {ratio.sizes[0]:,} accelerators against {ratio.sizes[1]:,}"
    return ", as far as they were measured" if lead.ahead.at_least and lead.behind.at_least else ""


def _cautions(pair: Pair, lead: Lead, ratio: Ratio) -> list[str]:
    notes = [doubt] if lead.gap and (doubt := wording.doubt_about(lead, pair.query)) else []
    if lead.vanishes_at_equal_load:
        notes = [wording.cause_of(lead, pair.query)]
    elif not lead.gap and pair.query.has_limits and (most := _far_smaller_at_equal_load(pair, lead, ratio)):
        part = "Much of the lead" if round(most, 2) > 1 else "The lead"
        notes.append(f"{part} comes from your limits: at equal load the most measured is {times(most)}.")
    notes += _bought_against_rented(pair, lead)
    if sizes := ratio.sizes:
        note = f"The point of {lead.ahead.curve.label} uses {sizes[0]:,} accelerators against {sizes[1]:,}."
        if not pair.answer.ranking.per:
            note += f" Per accelerator, these two points give {times(ratio.value * sizes[1] / sizes[0])} (our figure)."
        notes.append(note)
    if ended := [reading.curve.label for reading in lead if reading.at_least]:
        subject, why = ("Both", "neither was") if len(ended) == 2 else (ended[0], "it was not")
        notes.append(f"{subject} may carry more: {why} measured beyond its reading.")
    for reading in lead:
        if reading.point and reading.point.caveat:
            notes.append(f"At the point of {reading.curve.label}, {reading.point.caveat}.")
    return notes


def _bought_against_rented(pair: Pair, lead: Lead) -> list[str]:
    quotes = [(one.curve.label, one.point, pair.rates.quote_at(one.point)) for one in lead if one.point]
    bought = [(label, point, quote) for label, point, quote in quotes if quote and quote.per == "purchase"]
    if not pair.answer.ranking.uses_prices or len(bought) != 1:
        return []
    ((label, point, quote),) = bought
    has_electricity = quote.electricity and not pair.rates.lacks_electricity(point, quote)
    lacks = f"{'' if has_electricity else 'electricity, '}hosting, staff and finance"
    return [f"A purchase is compared with a rental: the price of {label} leaves out {lacks}."]


def _far_smaller_at_equal_load(pair: Pair, lead: Lead, ratio: Ratio) -> float | None:
    """The leader's best ratio at equal load, if the lead at the limits is at least twice that."""
    flip = lead.ahead.curve is pair.baseline
    ratios = [1 / one.value if flip else one.value for one in pair.at_equal_load]
    return (
        max(ratios)
        if len(ratios) >= ENOUGH_SHARED_LOADS and not lead.level and ratio.value >= 2 * max(ratios)
        else None
    )


def _differences(pair: Pair) -> list[str]:
    points = [compared_point(reading) for reading in pair.readings]
    checked = [*facts.WARNED_OF, *([facts.POWER_BASIS] if pair.answer.ranking.uses_power else [])]
    if pair.at_requirement and pair.at_requirement.sizes:
        checked.remove(facts.ACCELERATORS_USED)  # it has a sentence of its own
    verdicts = {fact.title.lower(): fact.across(points).verdict for fact in checked}
    differing = [title for title, verdict in verdicts.items() if verdict == "differs"]
    hidden = [title for title, verdict in verdicts.items() if verdict == "not disclosed"]
    sentences = [f"They differ in {listed(differing)}."] if differing else []
    sentences += [f"Not disclosed for one or both: {listed(hidden)}."] if hidden else []
    return [" ".join(sentences)] if sentences else []


def _common_ground(pair: Pair) -> str | None:
    points = [compared_point(reading) for reading in pair.readings]
    same = [fact.title.lower() for fact in facts.SOFTWARE_FACTS if fact.across(points).verdict == "same"]
    return " ".join(filter(None, (f"Same {listed(same)}." if same else None, _equal_load(pair)))) or None


def _equal_load(pair: Pair) -> str | None:
    shared = pair.at_equal_load
    ours, theirs = ({point.concurrency for point in curve.steps} for curve in (pair.other, pair.baseline))
    if not shared:
        return None if ours & theirs else "They were never measured at the same concurrency."
    per, count = pair.answer.ranking.qualifier, len(shared)
    # A load that both measured has no ratio if one of them lacks the ranked figure there.
    both = "that both measured" + (f" with {pair.answer.ranking.needs.one}" if count < len(ours & theirs) else "")
    if count == 1:
        load = shared[0].other.point.concurrency
        where = f"At {load:,} {concurrency_unit(pair.other.head.workload, load)}, the one load {both}"
    else:
        where = f"At {'the' if count == 2 else 'all'} {count:,} concurrencies {both}"
    unlike = sum(bool(ratio.sizes) for ratio in shared)
    sizes = f" Accelerator counts differ{'' if unlike == count else f' at {unlike:,} of them'}." if unlike else ""
    if all(ratio.level for ratio in shared):
        return f"{where}, their {pair.answer.ranking.quantity}{per} is within 5%.{sizes}"
    # The headline names the leader first, so these ratios are turned the same way.
    flip = pair.lead is not None and pair.lead.ahead.curve is pair.baseline
    values = sorted(1 / ratio.value if flip else ratio.value for ratio in shared)
    spread = " to ".join(dict.fromkeys((times(values[0]), times(values[-1]))))
    return f"{where}, {(pair.baseline if flip else pair.other).label} carries {spread} as much{per}.{sizes}"


def _why_none(pair: Pair) -> str:
    if untested := next((reading for reading in pair.readings if reading.untested), None):
        return wording.cannot_be_tested(untested, pair.query)
    meeting: list[Reading] = [reading for reading in pair.readings if reading.meets]
    if not meeting:
        return f"Neither {wording.named(pair.other)} nor {wording.named(pair.baseline)} meets your limits."
    if len(meeting) == 1:
        (missing,) = (reading for reading in pair.readings if not reading.meets)
        return f"{wording.named(meeting[0].curve)} meets your limits and {wording.named(missing.curve)} does not."
    lacking = listed(reading.curve.label for reading in meeting if reading.value is None)
    ranking = pair.answer.ranking
    return f"There is no ratio{ranking.qualifier}: there is no {ranking.needs.bare} for {lacking}."
