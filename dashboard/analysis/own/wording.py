"""An own curve in words: its place, its unclaimed capacity, and the acceptance check. Nothing is decided here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dashboard.analysis.compare.comparability import Fact, Finding
from dashboard.analysis.curves import Curve
from dashboard.analysis.own.unclaimed import dominated_points, widest_gaps
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.leads import Lead
from dashboard.analysis.ranking.reading import Reading
from dashboard.results.criteria import Limit
from dashboard.results.metrics import THROUGHPUT, amount, exact, speed
from dashboard.results.point import Point
from dashboard.results.text import counted, listed

NO_DATASET = "the dataset is not stated, so the prompts may differ"
NOT_DELIVERED_HERE = "your run has no point here"
NOT_PUBLISHED_HERE = "the published curve has no point here"
NOTHING_PROMISED = "the published curve has no point that meets these limits"
NO_SPEED = "your run does not report its speed per user"
UNREPORTED = "your run does not report the figure that a limit asks about"
COPIED = "Every throughput equals the published one exactly, so this looks like a copy, not a new run."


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
        return "not ranked" if self.reading.meets else "not met"

    @property
    def carried(self) -> str | None:
        point = self.reading.point
        return point and f"{wording.figure(self.answer, self.reading)} across {wording.load(point)}"

    @property
    def headline(self) -> str:
        name = "Your curve (unverified)"
        if not self.reading.meets:
            points = counted(len(self.reading.curve.points), "point")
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
        other = (lead.behind if we_lead else lead.ahead).curve.label
        if lead.level:
            return f"Level with {other}: under 5% apart."
        if we_lead:
            return f"{other} is {1 - 1 / lead.ratio:.0%} behind."
        if lead.ratio >= 2:
            return f"{other} gives {lead.ratio:,.1f}× as much."
        return f"{other} is {lead.ratio - 1:.0%} ahead."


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


def verdict_sentence(verdict: str, published: Point | None, delivered: Point | None, why: str, failures: int) -> str:
    """The outcome at the buyer's limits. `failures` counts the concurrencies that fail."""
    if verdict == "not comparable" or published is None or delivered is None:
        elsewhere = f" It fails at {counted(failures, 'other measured point')}." if failures else ""
        return f"Not comparable: {why}.{elsewhere}"
    ours, theirs = delivered.system_tps, published.system_tps
    carried = f"It carries {THROUGHPUT.text(ours)}, against {amount(theirs)} published ({difference(ours, theirs)})"
    because = f": {why}" if why else ""
    if verdict == "pass" and failures:
        because = f", but it fails at {counted(failures, 'measured point')}"
    return f"{verdict.capitalize()} at your limits{because}. {carried}."


def difference(ours: float, theirs: float) -> str:
    """Rounded down, so that a failure never looks within the margin."""
    percent = round(1000 * (ours / theirs - 1), 6) // 1 / 10
    return f"{percent:+,.1f}%".replace("-", "−") if percent else "0.0%"


def tally(verdicts: Iterable[str], margin: float) -> str:
    counts = Counter(verdicts)
    parts = ", ".join(f"{counts[one]:,} {one}" for one in ("pass", "fail", "not comparable") if counts[one])
    return f"Per concurrency, with throughput and speed each up to {exact(margin)}% short allowed: {parts}."


def cautions(assumed: Sequence[Fact], differences: Sequence[str], copied: bool) -> list[str]:
    titles = listed(fact.title.lower() for fact in assumed)
    notes = [f"Not confirmed for both runs, and taken to be the same: {titles}."] if assumed else []
    notes += [f"Allowed to differ, but may explain a gap: {listed(differences)}."] if differences else []
    return [*notes, COPIED] if copied else notes


# Each of the rest is a reason for a verdict, as a clause.


def at_load(point: Point, reasons: Iterable[str]) -> str:
    return f"at {wording.load(point)} {listed(reasons)}"


def unmeasured(promised: Point) -> str:
    return f"your run has no point at {wording.load(promised)}, where the published reading is. Measure there"


def not_mlperf(ours: bool) -> str:
    whose = "yours" if ours else "the published curve"
    return f"{whose} is not known to be an MLPerf run, and other prompts and timing change every figure"


def differs(finding: Finding) -> str:
    return f"{finding.fact.title.lower()} differs (yours {finding.values[0]}, published {finding.values[1]})"


def flagged(delivered: Point, published: Point) -> list[str]:
    runs = ((delivered, "your run"), (published, "the published run"))
    return [f"{whose} is flagged ({point.caveat})" for point, whose in runs if point.caveat]


def too_brief(seconds: float, asked: int) -> str:
    return f"your run lasted only {int(seconds):,} s (the rules ask for {asked} s or more)"


def other_lengths(of: str, ours: float, theirs: float) -> str:
    return f"{of} differ in length (yours {ours:,.0f} tokens, published {theirs:,.0f})"


def shortfall(measure: str, ours: float, theirs: float) -> str:
    return f"its {measure} is {difference(ours, theirs).removeprefix('−')} short"


def missed(limit: Limit, point: Point, percentile: int) -> str:
    side = "under" if limit.is_floor else "over"
    return f"its {limit.subject} ({wording.tested(limit, point, percentile)}) is {side} the {limit.kind}"
