"""An own curve in words: its place, its unclaimed capacity, and the acceptance check. Nothing is decided here."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dashboard.analysis.compare.comparability import Fact, Finding
from dashboard.analysis.curves import Curve
from dashboard.analysis.own.margin import difference
from dashboard.analysis.own.unclaimed import dominated_points, widest_gaps
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.leads import Lead
from dashboard.analysis.ranking.reading import Reading
from dashboard.results.criteria import Limit
from dashboard.results.metrics import THROUGHPUT, amount, concurrency_unit, exact, speed
from dashboard.results.point import Point
from dashboard.results.text import counted, listed

NO_DATASET = "the dataset is not stated, so the prompts may differ"
NOT_DELIVERED_HERE = "your run has no point here"
NO_SPEED = "your run does not report its speed per user"
UNREPORTED = "your run does not report the figure that a limit asks about"
_MOST_LOADS_NAMED = 4


class Placing(NamedTuple):
    answer: Answer
    reading: Reading
    leads: list[Lead]  # with its published neighbours in the ranking, and those level with it at equal load
    hidden: bool  # by its availability, once it is published

    @property
    def place(self) -> str:
        """ "no. 2 of 4", counting the curve itself and the published ones that are ranked."""
        if self.reading.would_rank:
            return f"no. {self.reading.would_rank:,} of {self.answer.ranked_count + 1:,}"
        return "not ranked" if self.reading.meets else wording.no_reading(self.reading)

    @property
    def carried(self) -> str | None:
        point = self.reading.point
        return point and f"{wording.figure(self.answer, self.reading)} across {wording.load(point)}"

    @property
    def headline(self) -> str:
        name = "Your curve (unverified)"
        if not self.reading.meets:
            points = counted(len(self.reading.curve.points), "point")
            if self.reading.untested:
                return f"{name} was read with {points}, but cannot be tested against these limits."
            return f"{name} was read with {points}, and none meets these limits."
        if self.reading.would_rank:
            return f"{name} would rank {self.place}, with {self.carried}."
        return f"{name} carries {self.carried}."

    @property
    def remarks(self) -> list[str]:
        reading, query = self.reading, self.answer.query
        if not reading.meets:
            step = reading.next_step
            return [f"{wording.offer(reading, step, query)}."] if step else wording.remarks(self.answer, reading)
        if reading.unranked:
            return [f"Not ranked: {reading.unranked}."]
        if not reading.would_rank:
            return ["No published curve is shown to rank it against."]
        notes = [] if self.answer.ranked_count else ["No published system is ranked at these limits."]
        return notes + list(map(self._margin, self.leads))

    @property
    def cautions(self) -> list[str]:
        point, query = self.reading.point, self.answer.query
        doubts = (
            wording.doubt_about(lead, query)
            for lead in self.leads
            if lead.ahead is self.reading or lead.vanishes_at_equal_load
        )
        notes = list(filter(None, doubts))
        notes += wording.caveats(point) if point else []
        if self.hidden and self.reading.would_rank:
            notes.append("Once published it would be hidden here, by its availability.")
        return notes

    def _margin(self, lead: Lead) -> str:
        we_lead = lead.ahead is self.reading
        rival = lead.behind if we_lead else lead.ahead
        other, ends = rival.curve.label, " That curve ends there, so it may carry more." if rival.at_least else ""
        if lead.level:
            return f"Level with {other}: under 5% apart.{ends}"
        if we_lead:  # the cautions say what may shrink a lead
            return f"{other} is {min(1 - 1 / lead.ratio, 0.99):.0%} behind."
        if lead.ratio >= 2:
            return f"{other} gives {lead.ratio:,.1f}× as much.{ends}"
        return f"{other} is {lead.ratio - 1:.0%} ahead.{ends}"


def dominated_sentences(curve: Curve, percentile: int) -> list[str]:
    sentences = []
    for point, by in dominated_points(curve):
        subject = f"The point at {wording.load(point)} ({_figures(point)})"
        text = f"{subject} is beaten by {by.concurrency:,} ({_figures(by)})."
        wait, other = point.ttft(percentile), by.ttft(percentile)
        if wait and other and wait < other:
            text += f" It starts sooner ({wording.ttft(point, percentile)}), so a tight limit may still choose it."
        sentences.append(text)
    if not any(point.interactivity for point in curve.steps):
        return ["No point reports a speed per user, so there is no step line."]
    return sentences or ["No point is dominated: each one is a step of the line."]


def gap_sentences(curve: Curve) -> list[str]:
    return [
        f"Measure near {gap.measure_at:,}, between {gap.faster.concurrency:,} and {wording.load(gap.slower)}: "
        f"a buyer who needs {_speed(gap.slower)} to {_speed(gap.faster)} tokens/s per user is shown "
        f"{amount(gap.faster.system_tps)} tokens/s, while the next step carries {amount(gap.slower.system_tps)}."
        for gap in widest_gaps(curve)
    ] or ["No gap between two steps is wide enough for another point."]


def _figures(point: Point) -> str:
    return f"{amount(point.system_tps)} tokens/s at {_speed(point)} per user"


def _speed(point: Point) -> str:
    return speed(point.interactivity or 0)


def verdict_sentence(
    verdict: str, published: Point | None, delivered: Point | None, why: str, margin: float, source: str, on_trust: bool
) -> str:
    """The outcome at the buyer's limits. Here and below, `source` is what the contract's figures are called."""
    if verdict == "not comparable" or published is None or delivered is None:
        return f"Not comparable: {why}."
    ours, theirs = delivered.system_tps, published.system_tps
    gap = difference(ours, theirs, margin)
    carried = f"carries {THROUGHPUT.text(ours)}, against {amount(theirs)} {source} ({gap})"
    if verdict == "pass":
        doubt = " Not everything could be checked." if on_trust else ""
        return f"Pass at your limits. At {wording.load(published)} it {carried}.{doubt}"
    return f"Fail at your limits: {why}. It {carried}."


def failed_repeats(repeats: Sequence[tuple[Curve | None, str]]) -> str | None:
    """Each failed run's curve, if it is not the one judged, and its faults. The first stands for all."""
    if not repeats:
        return None
    (curve, why), count = repeats[0], len(repeats)
    runs = "another run" if count == 1 else f"{count:,} other runs"
    return f"But {runs} at that concurrency failed: in {curve.label if curve else 'this curve'}, {why}."


def short_elsewhere(points: Sequence[Point], margin: float) -> str | None:
    if not points:
        return None
    by = f"over {exact(margin)}% " if margin else ""
    return f"Elsewhere on the curve it falls {by}short: at {_loads(points)}."


def unshared(only_ours: Sequence[Point], only_theirs: Sequence[Point], source: str) -> str | None:
    sides = (("your run", f"the {source}", only_theirs), (f"the {source} curve", "your", only_ours))
    clauses = [
        f"{lacking} lacks {len(points):,} of {whose} concurrencies"
        if len(points) > _MOST_LOADS_NAMED
        else f"{lacking} has no point at {_loads(points)}"
        for lacking, whose, points in sides
        if points
    ]
    return f"Not compared: {'; '.join(clauses)}." if clauses else None


def _loads(points: Sequence[Point]) -> str:
    """ "4 and 8 concurrent requests, and Offline". Many are only counted."""
    if len(points) > _MOST_LOADS_NAMED:
        return f"{len(points):,} concurrencies"
    loads = sorted({point.concurrency for point in points if point.offline != "dedicated"})
    unit = concurrency_unit(points[0].workload, max(loads, default=0))
    parts = [f"{listed(f'{load:,}' for load in loads)} {unit}"] if loads else []
    return ", and ".join(parts + ["Offline"] * any(point.offline == "dedicated" for point in points))


def tally(verdicts: Sequence[str], margin: float) -> str:
    counts = Counter(verdicts)
    if not counts:
        return "The two curves share no concurrency."
    parts = ", ".join(f"{counts[one]:,} {one}" for one in ("pass", "fail", "not comparable") if counts[one])
    return f"Where both measured, with throughput and speed each up to {exact(margin)}% short allowed: {parts}."


def cautions(assumed: Sequence[Fact], differences: Sequence[str], copied: bool, source: str) -> list[str]:
    titles = listed(fact.title.lower() for fact in assumed)
    notes = [f"Not confirmed for both runs, and taken to be the same: {titles}."] if assumed else []
    notes += [f"Allowed to differ, but may explain a gap: {listed(differences)}."] if differences else []
    copy = f"Every throughput equals the {source} one exactly, so this looks like a copy, not a new run."
    return [*notes, copy] if copied else notes


# Each of the rest is a reason for a verdict, as a clause.


def at_load(point: Point, reason: str) -> str:
    return f"at {wording.load(point)} {reason}"


def unmeasured(promised: Point) -> str:
    return f"your run has no point at {wording.load(promised)}, the contracted point. Measure there"


def not_promised_here(source: str) -> str:
    return f"the {source} curve has no point here"


def not_mlperf(ours: bool, source: str) -> str:
    whose = "yours" if ours else f"the {source} curve"
    return f"{whose} is not known to be an MLPerf run, and other prompts and timing change every figure"


def differs(finding: Finding, source: str) -> str:
    return f"{finding.fact.title.lower()} differs (yours {finding.values[0]}, {source} {finding.values[1]})"


def flagged(point: Point, whose: str) -> list[str]:
    return [f"{whose} run is flagged ({point.caveat})"] if point.caveat else []


def too_brief(seconds: float, asked: int) -> str:
    return f"your run lasted only {int(seconds):,} s (the rules ask for {asked} s or more)"


def other_lengths(of: str, ours: float, theirs: float, source: str) -> str:
    return f"{of} differ in length (yours {ours:,.0f} tokens, {source} {theirs:,.0f})"


def shortfall(measure: str, ours: float, theirs: float, margin: float) -> str:
    return f"its {measure} is {difference(ours, theirs, margin).removeprefix('−')} short"


def missed(limit: Limit, point: Point, percentile: int) -> str:
    side = "under" if limit.is_floor else "over"
    return f"its {limit.subject} ({wording.tested(limit, point, percentile)}) is {side} the {limit.kind}"
