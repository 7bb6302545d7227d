"""The seven checks. Each gives its findings, and the gravest is its result."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dashboard.analysis.curves import Curve
from dashboard.analysis.labels import hardware
from dashboard.analysis.plan.bids import evidence
from dashboard.analysis.plan.bids.claim import BidClaim, Stated
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.analysis.plan.bids.price import Price
from dashboard.analysis.plan.bids.remarks import bears_on
from dashboard.analysis.plan.bids.stored import CHECKS, CheckName, Overruling, Result
from dashboard.analysis.plan.fleet import Fleet
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.prices import quoted
from dashboard.analysis.query.wording import requirement
from dashboard.analysis.ranking.costs import quote_text
from dashboard.analysis.ranking.phrases import load, of_what
from dashboard.results.criteria import FIRST_TOKEN
from dashboard.results.metrics import amount, concurrency_unit, exact
from dashboard.results.models import model_name
from dashboard.results.point import Point
from dashboard.results.text import counted, listed

POINTS_OF_A_RESULT = 7  # the fewest that the benchmark's rules accept
_MOST_TOLD = 3
_GRAVEST_FIRST: tuple[Result, ...] = ("fail", "ask", "pass")
_MEASURED = ("model", "result_id", "accelerator", "accelerators", "percentile")
# An overruling lapses when one of these cells changes, or for the checks of _ON_POINTS any point.
_RESTS_ON: dict[CheckName, tuple[str, ...]] = {
    "cited_result": (*_MEASURED, "precision", "software", "remarks"),
    "benchmark": (*_MEASURED, "division", "source_kind", "remarks"),
    "availability": ("availability", "available_by", "remarks"),
    "verification": (*_MEASURED, "status", "promise"),
    "capacity": (*_MEASURED, "quantity"),
    "plausibility": _MEASURED,
    "price": ("price", "per", "currency", "years", "billing", "price_terms", "remarks"),
}
_ON_POINTS = ("cited_result", "benchmark", "verification", "capacity", "plausibility")


class BidFinding(NamedTuple):
    result: Result
    reason: str
    question: str = ""  # to the bidder; it holds nothing of any other


class BidCheck(NamedTuple):
    name: CheckName
    found: Result  # before any overruling
    reason: str  # for what was found
    question: str  # empty unless the result is ask
    mark: str  # changes with whatever the finding rests on
    overruling: Overruling | None = None
    lapsed: Overruling | None = None  # made for figures that have since changed

    @property
    def title(self) -> str:
        return CHECKS[self.name]

    @property
    def result(self) -> Result:
        return self.overruling.result if self.overruling else self.found

    @property
    def text(self) -> str:
        """The reason, with what the buyer made of it."""
        if self.overruling:
            return f"{self.reason} Overruled from {self.found} to {self.result}: “{self.overruling.reason}”"
        if self.lapsed:
            return f"{self.reason} The overruling “{self.lapsed.reason}” has lapsed: what it rested on has changed."
        return self.reason


def mark_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def concluded(name: CheckName, findings: Iterable[BidFinding], claim: BidClaim) -> BidCheck:
    """A pass is told only if there is nothing else to tell."""
    found = sorted(findings, key=lambda one: _GRAVEST_FIRST.index(one.result))
    found = [one for one in found if one.result != "pass"] or found
    result, reason = found[0].result, " ".join(one.reason for one in found)
    cells = [claim.cells.get(field) for field in _RESTS_ON[name]]
    points = [tuple(point) for point in claim.points] if name in _ON_POINTS else []
    mark = mark_of(result, re.findall(r"\d+", reason), cells, points)
    said = next((one for one in claim.bid.overrulings if one.check == name), None)
    holds = said if said and said.of == mark else None
    question = ""
    if (holds.result if holds else result) == "ask":
        # The buyer's reason is not for the bidder: it may speak of another.
        asked = (one.question or f"{one.reason} Please comment." for one in found)
        question = " ".join(dict.fromkeys(asked))
    return BidCheck(name, result, reason, question, mark, holds, None if holds else said)


def _some(sentences: Iterable[str]) -> str:
    found = list(sentences)
    more = [f"And {len(found) - _MOST_TOLD:,} more."] if len(found) > _MOST_TOLD else []
    return " ".join([*found[:_MOST_TOLD], *more])


def _at_highest_load(sentences: Iterable[str]) -> str:
    """Of one for each point, so that a cell stays short."""
    *others, last = list(sentences) or [""]
    return f"{last} Likewise at {counted(len(others), 'other point')}." if others else last


def _remarked(check: CheckName, claim: BidClaim, doubt: str, wanted: str) -> Iterator[BidFinding]:
    if bears_on(check, remarks := claim.cells.get("remarks", "")):
        question = f"You remark “{remarks}”. Please confirm that {wanted}."
        yield BidFinding("ask", f"Its remarks {doubt}: “{remarks}”.", question)


def cited_result(claim: BidClaim, cited: Curve | None, percentile: int | None) -> Iterator[BidFinding]:
    if cited is None:
        if claim.result_id:
            question = (
                f"We cannot find the result “{claim.result_id}”. Please check the ID, or say where it is published."
            )
            yield BidFinding("ask", f"The result “{claim.result_id}” is not in this catalogue.", question)
        yield BidFinding("pass", "It cites no published result.")
        return
    subject = " ".join(evidence.other_subject(claim, cited))
    if differences := subject or _at_highest_load(evidence.other_figures(claim, cited, percentile)):
        yield BidFinding("fail", differences)
    elif extra := evidence.beyond(claim, cited):
        loads = listed(f"{point.concurrency:,}" for point in extra)
        lacks = f"The cited result has no point at concurrency {loads}"
        question = f"{lacks}. Please send the result files of those runs."
        yield BidFinding("ask", f"{lacks}; only its published points count until you overrule this.", question)
    if setup := " ".join(evidence.other_setup(claim, cited)):
        question = f"{setup} Please confirm that you offer what was measured, or give a result for what you offer."
        yield BidFinding("ask", setup, question)
    yield from _remarked("cited_result", claim, "suggest another system", "you offer what was measured")
    taken = "Its figures agree with" if claim.points else "Its figures are taken from"
    yield BidFinding("pass", f"{taken} the published result of {cited.label}.")


def bound_hardware(claim: BidClaim, cited: Curve | None) -> str | None:
    """Said of a bid that leaves some of its hardware to the result that it cites."""
    if cited is None or (claim.accelerator and claim.accelerators is not None) or not hardware(cited.head):
        return None
    lacks = "accelerator count" if claim.accelerator else "accelerator"
    return f"It states no {lacks}, so it is bound to the cited result's hardware: {hardware(cited.head)}."


def benchmark(claim: BidClaim, cited: Curve | None, lot: Lot) -> Iterator[BidFinding]:
    head = cited.head if cited else None
    models = list(filter(None, (claim.model, head and head.model)))
    divisions = list(filter(None, (claim.division, head and head.division)))
    if other := next((one for one in models if one.casefold() != lot.model.casefold()), None):
        yield BidFinding("fail", f"The result was measured on {model_name(other)}, not {lot.model_name}.")
    if other := next((one for one in divisions if not one.casefold().startswith("standardi")), None):
        yield BidFinding("fail", f"The result's division is {other}, not Standardized.")
    if not models:
        yield BidFinding("ask", "It names no model.", f"Please confirm that the figures are for {lot.model_name}.")
    if not divisions:
        yield BidFinding(
            "ask", "It states no division.", "Please confirm that the result is in the Standardized division."
        )
    if (
        not claim.result_id
        and (count := len({one.concurrency for one in claim.points if one.system_tps})) < POINTS_OF_A_RESULT
    ):
        reason = f"It has no result ID and {counted(count, 'point')}, where a result has at least {POINTS_OF_A_RESULT}."
        yield BidFinding("ask", reason, f"Please give a result ID, or at least {POINTS_OF_A_RESULT} measured points.")
    yield from _remarked("benchmark", claim, "suggest figures that were not measured", "every figure was measured")
    if not is_mlperf(claim, cited):
        reason = f"It is not {'said to be ' if claim.is_mlperf is None else ''}an MLPerf run."
        yield BidFinding(
            "ask", reason, "Please supply figures measured with the MLPerf Endpoints client, with its files."
        )
    yield BidFinding("pass", f"{lot.model_name}, Standardized division.")


def is_mlperf(claim: BidClaim, cited: Curve | None) -> bool:
    if cited:
        return cited.head.source_kind == "mlperf"
    return bool(claim.result_id) if claim.is_mlperf is None else claim.is_mlperf


def availability(claim: BidClaim, cited: Curve | None, lot: Lot) -> Iterator[BidFinding]:
    published, deadline = cited.head.availability if cited else None, lot.query.purchase_by
    status, due = claim.availability or published, claim.due
    if "RDI" in (status, published):
        yield BidFinding("fail", f"The system is {'listed as ' if status != 'RDI' else ''}RDI, and so not for sale.")
    elif status == "Preview" and lot.query.availability == ("Available",):
        yield BidFinding("fail", "The system is a Preview, and the request asks for an Available one.")
    if due and deadline and due > deadline:
        late = counted((due - deadline).days, "day")
        yield BidFinding("fail", f"The system is due on {due}, {late} after the purchase date of {deadline}.")
    written = claim.cells.get("availability")
    if status is None or (written and not claim.availability):  # the cited result does not speak over the bidder
        question = "Please state whether the system is Available, Preview or RDI, and its delivery date."
        yield BidFinding(
            "ask", f"Its availability {f'{quoted(written)} is unclear' if written else 'is not stated'}.", question
        )
    elif due is None and (status == "Preview" or "available_by" in claim.cells):
        written = claim.cells.get("available_by")
        reason = f"Its delivery date {quoted(written)} is unclear." if written else "It is a Preview without a date."
        yield BidFinding("ask", reason, "Please state the delivery date as YYYY-MM-DD, and commit to it.")
    elif (status, published) == ("Available", "Preview") and due is None:
        question = "The cited result lists the system as Preview. Please state the delivery date, and commit to it."
        yield BidFinding("ask", "It says Available without a date, but its result is listed as Preview.", question)
    yield from _remarked("availability", claim, "suggest a delay", "you can deliver by the date of purchase")
    when = f" Due on {due}{'' if deadline else ', which is not judged: no purchase date is set'}." if due else ""
    yield BidFinding("pass", f"{status}{'' if claim.availability else ', as its published result says'}.{when}")


def verification(claim: BidClaim, curve: Curve | None, lot: Lot) -> Iterator[BidFinding]:
    if curve and curve.head.status == "verified":
        yield BidFinding("pass", "MLCommons has verified the cited result.")
    elif claim.promised:
        yield BidFinding("pass", "Not verified, but the bidder promises to submit it for review.")
    else:
        says = claim.cells.get("status", "").casefold() == "verified"
        reason = "It says verified, but no verified result here has these figures" if says else "It is not verified"
        by = lot.query.purchase_by or "the date of purchase"
        question = f"Please commit in writing to have MLCommons review this result, and to report the outcome by {by}."
        yield BidFinding("ask", f"{reason}, and no review is promised.", question)


def capacity(claim: BidClaim, lot: Lot, sizing: Sizing | None, weaker: str | None) -> Iterator[BidFinding]:
    """`weaker`: what its times are, if that is less than was asked for."""
    query, wanted = lot.query, requirement(lot.query, lot.workload)
    if claim.unread:
        yield BidFinding(
            "ask",
            _some(claim.unread),
            f"We could not read the following. {_some(claim.unread)} Please give plain figures.",
        )
    if sizing is None:
        yield BidFinding(
            "ask", "It has no figures to size a fleet from.", f"Please give measured points with {wanted}."
        )
        return
    if weaker:
        question = f"Please give the times at P{query.ttft_percentile}."
        yield BidFinding("ask", f"Its times are {weaker}, and P{query.ttft_percentile} was asked for.", question)
    if not sizing.best:
        yield _no_fleet(sizing, lot, wanted)
        return
    fleet, needs = sizing.best, counted(sizing.best.systems, "system")
    each = f"{amount(fleet.system_tps)} tokens/s" if fleet.running.by_tokens else load(sizing.point(fleet))
    spares = f", with {counted(query.spares, 'spare')}" if query.spares else ""
    if claim.quantity is None:
        question = f"Please state how many systems you offer. By your figures the demand takes {needs}{spares}."
        yield BidFinding("ask", f"It states no quantity; the demand takes {needs}{spares}.", question)
    elif claim.quantity < fleet.systems:
        fewest = min(sizing.alternatives(0), key=lambda one: (one.running.verdict == "dropped", one.systems))
        at = f"{amount(fewest.system_tps)} tokens/s" if fewest.running.by_tokens else load(sizing.point(fewest))
        takes = f"the demand takes {fewest.systems:,} at {at} each{spares}"
        yield BidFinding("fail", f"The bid offers {counted(claim.quantity, 'system')}, and {takes}.")
    if fleet.running.verdict == "unsure":
        reason = f"{_around(sizing, fleet, lot)}, so it may miss the limits."
        yield BidFinding("ask", reason, f"Please measure a point at {_running(fleet, lot)}, showing {wanted}.")
    offered = f"; it offers {claim.quantity:,}" if claim.quantity and claim.quantity > fleet.systems else ""
    figures = _figures(sizing.point(fleet), lot)
    at = f" ({figures})" if figures else ""
    carrying = "each carrying" if fleet.systems > 1 else "carrying"
    yield BidFinding("pass", f"The demand takes {needs}{spares}, {carrying} up to {each}{at}{offered}.")


def _no_fleet(sizing: Sizing, lot: Lot, wanted: str) -> BidFinding:
    (reading,) = sizing.answer.page(0, 1)
    if dropped := sizing.dropped(reading.curve):
        return BidFinding("fail", f"{_around(sizing, dropped, lot)}, so it misses the limits.")
    if any(reading.untestable) or not reading.next_step:
        return BidFinding(
            "ask", "It lacks a figure that the limits test.", f"Please give measured points with {wanted}."
        )
    closest = reading.next_step.point
    return BidFinding("fail", f"No point has {wanted}. The closest has {_figures(closest, lot)} at {load(closest)}.")


def _running(fleet: Fleet, lot: Lot) -> str:
    unit = "tokens/s" if fleet.running.by_tokens else concurrency_unit(lot.workload)
    return f"about {amount(fleet.running.load)} {unit}"


def _around(sizing: Sizing, fleet: Fleet, lot: Lot) -> str:
    sides = "; ".join(f"{_figures(point, lot)} at {load(point)}" for point in sizing.sides(fleet))
    return f"Each system would run at {_running(fleet, lot)}, and the nearest points have {sides}"


def _figures(point: Point, lot: Lot) -> str:
    """Those that the limits test."""
    tested = ((limit, limit.tested(point, lot.query.ttft_percentile)) for limit in lot.query.limits)
    return listed(
        limit.metric.text(found[1]) + of_what(limit, point) if found else f"no {limit.noun}" for limit, found in tested
    )


def plausibility(
    points: Sequence[Stated], accelerators: int | None, peers: Sequence[Curve], lot: Lot, percentile: int | None
) -> Iterator[BidFinding]:
    """Of the `points` that no published result bears out. `peers` are the results on the same accelerator."""
    if quick := evidence.in_seconds(points):
        reason = f"A {FIRST_TOKEN.subject} after {exact(quick.ttft or 0)} ms looks like seconds."
        yield BidFinding("ask", reason, f"{reason} Please confirm the times to first token, in milliseconds.")
    elif better := _at_highest_load(evidence.too_good(points, accelerators, peers, percentile)):
        yield BidFinding("ask", better, f"{better} Please explain the gain, and send the result files.")
    if clashes := _some(evidence.contradictions(points, accelerators, lot.workload)):
        yield BidFinding("ask", clashes, f"{clashes} Please check these figures.")
    if not points:
        yield BidFinding("pass", "It claims no figure of its own.")
    elif peers and (accelerators or any(point.accelerators_used for point in points)):
        yield BidFinding(
            "pass", "No figure is over 10% better than those published for that accelerator near its load."
        )
    else:
        yield BidFinding(
            "pass", "Its figures agree with each other. No published result on such hardware can test them."
        )


def price(read: Price, currency: str, claim: BidClaim) -> Iterator[BidFinding]:
    yield from (BidFinding("ask", *doubt) for doubt in read.doubts)
    yield from _remarked("price", claim, "are not in the cost", "the price is complete")
    remarks = claim.cells.get("remarks")
    if read.quote:
        unused = f" The bid's own term, {quoted(read.other_term)}, is not used." if read.other_term else ""
        remarked = f" It remarks: “{remarks}”." if remarks else ""
        yield BidFinding("pass", f"{quote_text(read.quote, currency)}.{unused}{remarked}")
