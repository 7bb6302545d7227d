"""Whether readings can be compared: a checklist of what they share, and its warnings in one line."""

import re
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any, Literal, NamedTuple

from dashboard.analysis.labels import chip_name, without_maker
from dashboard.analysis.query.load_tests import LENGTH_MARGIN
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.reading import Reading
from dashboard.results import metrics
from dashboard.results.models import OTHER_PROMPTS_FACTOR, dataset_name, is_benchmark_dataset, model_name
from dashboard.results.point import Point
from dashboard.results.text import listed, stated

Verdict = Literal["differs", "not disclosed", "same"]
VERDICTS: tuple[Verdict, ...] = ("differs", "not disclosed", "same")  # the most serious first

_ACCURACY_MARGIN = 0.01
_SCORE_NAMES = {
    "swe_bench": "SWE-bench",
    "deepseek_r1_accuracy": "exact match",
    "aime25": "AIME25",
    "gpqa": "GPQA",
    "livecodebench": "LiveCodeBench",
    **{f"rouge{kind}": f"ROUGE-{kind}" for kind in ("1", "2", "L", "Lsum")},
}
# What a chip is sold in, and how many. A bare "NVL" is a variant of the chip itself.
_PACKAGING = re.compile(r"^\d+ ?[x×]\s*|\b(?:[DHM]GX|Vera)\b|[-_ ]?NVL[- ]?\d+\b(?! ?GB)", re.IGNORECASE)
_SCORE = re.compile(r"(.+) (\d+(?:\.\d+)?)%?")


def same_text(first: str, second: str) -> bool:
    return first.casefold() == second.casefold()


class Fact(NamedTuple):
    title: str
    write: Callable[[Point], object]
    agree: Callable[[Any, Any], bool] = same_text
    figures: Callable[[Point], tuple[int, ...]] | None = None  # what `agree` is given, in place of the text
    unconfirmed: Callable[[Sequence[Point]], bool] | None = None  # whether unlike texts may yet mean the same

    def of(self, point: Point) -> str | None:
        """None where the source says nothing, or a word such as "unspecified"."""
        return stated(self.write(point))

    def across(self, points: Sequence[Point]) -> "Finding":
        values = [self.of(point) for point in points]
        known = {self.figures(p) if self.figures else value for p, value in zip(points, values, strict=True) if value}
        if not all(self.agree(*pair) for pair in combinations(known, 2)):
            return Finding(
                self, values, "not disclosed" if self.unconfirmed and self.unconfirmed(points) else "differs"
            )
        return Finding(self, values, "not disclosed" if None in values else "same")


class Finding(NamedTuple):
    fact: Fact
    values: list[str | None]  # one per system
    verdict: Verdict


class Item(NamedTuple):
    title: str
    why: str
    facts: tuple[Fact, ...]


class Check(NamedTuple):
    item: Item
    findings: list[Finding]

    @property
    def verdict(self) -> Verdict:
        return min((finding.verdict for finding in self.findings), key=VERDICTS.index)


def _scores(point: Point) -> str | None:
    return point.accuracy and re.sub(r"\w+", lambda word: _SCORE_NAMES.get(word[0], word[0]), point.accuracy)


def _close_scores(first: str, second: str) -> bool:
    ours, theirs = (
        {match[1].casefold(): float(match[2]) for part in text.split("; ") if (match := _SCORE.fullmatch(part))}
        for text in (first, second)
    )
    if not ours or ours.keys() != theirs.keys():
        return same_text(first, second)
    return all(abs(ours[name] - theirs[name]) <= _ACCURACY_MARGIN * max(ours[name], theirs[name]) for name in ours)


def _lengths(point: Point) -> tuple[int, ...]:
    """Mean tokens in and out. Empty if not stated, and on an MLPerf run, whose dataset sets them."""
    if point.source_kind != "mlperf" and point.input_tokens_mean and point.output_tokens_mean:
        return round(point.input_tokens_mean), round(point.output_tokens_mean)
    return ()


def _lengths_text(point: Point) -> str | None:
    if point.source_kind == "mlperf":
        return point.dataset and "set by the dataset"
    return "{:,} tokens in, {:,} out".format(*lengths) if (lengths := _lengths(point)) else None


def _close_lengths(ours: tuple[int, ...], theirs: tuple[int, ...]) -> bool:
    pairs = zip(ours, theirs, strict=False)
    return len(ours) == len(theirs) and all(abs(a - b) <= LENGTH_MARGIN * max(a, b) for a, b in pairs)


def _free_dataset_label(points: Sequence[Point]) -> bool:
    """A name that we do not know may stand for the benchmark's dataset, unless the lengths say otherwise."""
    known = {dataset_name(point.dataset) for point in points if point.dataset and is_benchmark_dataset(point.dataset)}
    if len(known) != 1 or any(point.source_kind != "mlperf" for point in points):
        return False
    sides = zip(*((point.input_tokens_mean, point.output_tokens_mean) for point in points), strict=True)
    measured = (list(filter(None, side)) for side in sides)
    return all(max(means) <= OTHER_PROMPTS_FACTOR * min(means) for means in measured if means)


def _chip(point: Point) -> str | None:
    return point.cpu and f"{point.cpu} (CPU only)" if point.accelerators == 0 else point.accelerator


def _same_chip(first: str, second: str) -> bool:
    """ "H200" may be "NVIDIA H200-SXM-141GB" and "GB300 NVL72" a "GB300", but an H100-SXM is no H100-PCIe."""
    names = (first, second)
    shorter, longer = sorted((set(re.findall(r"\w+", without_maker(name).casefold())) for name in names), key=len)
    return same_text(*(chip_name(_PACKAGING.sub("", name).strip() or name) for name in names)) and shorter <= longer


def _count(value: int | None) -> str | None:
    return None if value is None else f"{value:,}"


def _power_basis(point: Point) -> str | None:
    if point.power_kw is None or point.power_estimated is None:
        return None
    return "MLC Estimated Power" if point.power_estimated else "declared by the submitter"


ROUND = Fact("Round", lambda p: p.round and f"v{p.round}" if p.source_kind == "mlperf" else "not an MLPerf run")
SPEED_BASIS = Fact("Speed measure", lambda p: p.interactivity_basis and metrics.basis_text(p.interactivity_basis))
DIVISION = Fact("Division", lambda p: p.division)
MODEL = Fact("Model", lambda p: model_name(p.model))
ACCURACY = Fact("Accuracy", _scores, _close_scores)
DATASET = Fact("Dataset", lambda p: p.dataset and dataset_name(p.dataset), unconfirmed=_free_dataset_label)
LENGTHS = Fact("Prompt and reply lengths", _lengths_text, _close_lengths, _lengths)
WORKLOAD = Fact("Workload", lambda p: p.workload)
CHIP = Fact("Accelerator", _chip, _same_chip)
ACCELERATORS_USED = Fact("Accelerators used", lambda p: _count(p.accelerators_used))
NODES_USED = Fact("Nodes used", lambda p: _count(p.nodes_used))
PRECISION = Fact("Precision", lambda p: p.precision)
SPECULATION = Fact("Speculative decoding", lambda p: p.speculative_decoding)
POWER = Fact("Provisioned power", lambda p: p.power_kw and metrics.POWER.text(p.power_kw))
POWER_BASIS = Fact("Power basis", _power_basis)
COOLING = Fact("Cooling", lambda p: p.cooling)
# A framework's name without a version cannot show that two runs used the same software.
SOFTWARE = Fact("Software", lambda p: p.software if p.software and re.search(r"\d", p.software) else None)
STATUS = Fact("Review status", lambda p: p.status)
AVAILABILITY = Fact("Availability", lambda p: p.availability)
SUBMITTER = Fact("Submitter", lambda p: p.organization)

CHECKLIST = (
    Item(
        "Round and metric definitions",
        "Rounds define speed and first-token time differently, so one name can mean two quantities.",
        (ROUND, SPEED_BASIS),
    ),
    Item("Division", "Only Standardized requires an equivalent model and full disclosure.", (DIVISION,)),
    Item(
        "Model and accuracy",
        "Speed can be bought with worse answers. Scores within 1% of each other count as the same here.",
        (MODEL, ACCURACY),
    ),
    Item("Dataset and workload kind", "Prompt and reply lengths change every figure.", (DATASET, LENGTHS, WORKLOAD)),
    Item(
        "Accelerators and nodes",
        "More hardware carries more and costs more, and a point may use only part of a system.",
        (CHIP, ACCELERATORS_USED, NODES_USED),
    ),
    Item("Precision", "Fewer bits run faster and may cost accuracy on your own tasks.", (PRECISION,)),
    Item(
        "Speculative decoding",
        "Its gain depends on how predictable the text is, so it may not carry over to your prompts.",
        (SPECULATION,),
    ),
    Item(
        "Power and cooling",
        "Power is rated, not measured, and liquid cooling needs a site that is built for it.",
        (POWER, POWER_BASIS, COOLING),
    ),
    Item("Software versions", "Another serving stack or release can move results on unchanged hardware.", (SOFTWARE,)),
    Item("Review status", "Only verified results have finished peer review.", (STATUS,)),
    Item("Availability", "A Preview or RDI system cannot be bought yet, and may change.", (AVAILABILITY,)),
    Item("Who ran it", "Each submitter tunes its own runs and chooses where to measure.", (SUBMITTER,)),
)
SOFTWARE_FACTS = (PRECISION, SPECULATION, SOFTWARE)
WARNED_OF = (ACCELERATORS_USED, *SOFTWARE_FACTS, DIVISION, STATUS, AVAILABILITY, SPEED_BASIS, DATASET, ACCURACY)


def compared_point(reading: Reading) -> Point:
    """The point to describe a system by: its reading, else the one closest to the limits."""
    curve = reading.curve
    point = reading.point or (reading.next_step.point if reading.next_step else curve.head)
    # Accuracy is run at some points only.
    scored = [other for other in curve.points if other.accuracy]
    nearest = min(scored, key=lambda other: abs(other.concurrency - point.concurrency), default=point)
    return point._replace(accuracy=nearest.accuracy)


def checklist(readings: Sequence[Reading]) -> list[Check]:
    """Every item, differences first."""
    points = [compared_point(reading) for reading in readings]
    checks = [Check(item, [fact.across(points) for fact in item.facts]) for item in CHECKLIST]
    return sorted(checks, key=lambda check: VERDICTS.index(check.verdict))


def comparability_line(answer: Answer, *, brief: bool = False) -> str | None:
    """What sets the ranked systems apart at their readings; None if nothing does. Of many, it looks at the featured.

    `brief`, beside a link to the whole checklist, gives the first sentence alone.
    """
    ranked = [reading for reading in answer.featured if reading.rank or reading.would_rank]
    points = list(map(compared_point, ranked))
    if len(points) < 2:
        return None
    findings = [fact.across(points) for fact in WARNED_OF]
    names = {finding.fact: finding.fact.title.lower() for finding in findings}
    hidden = [
        names[finding.fact] for finding in findings if None in finding.values or finding.verdict == "not disclosed"
    ]
    counts = sorted({point.accelerators_used for point in points if point.accelerators_used is not None})
    if len(counts) > 1 and sum(bool(reading.rank) for reading in ranked) == answer.ranked_count:
        names[ACCELERATORS_USED] += f" ({counts[0]:,} {'and' if len(counts) == 2 else 'to'} {counts[-1]:,})"
    differing = [names[finding.fact] for finding in findings if finding.verdict == "differs"]
    sentences = [
        f"The ranked systems differ in {listed(differing)}." if differing else "",
        f"Not all {'' if differing else 'of the ranked systems '}disclose {listed(hidden, 'or')}." if hidden else "",
    ]
    return " ".join(list(filter(None, sentences))[: 1 if brief else None]) or None


def unconfirmed(fact: Fact, delivered: Point, published: Point, remedy: str) -> str:
    """Why a free label gets no verdict, as a clause."""
    names = f"yours is called {fact.of(delivered)}, the published one {fact.of(published)}"
    return f"the {fact.title.lower()} is unconfirmed ({names}): {remedy}"
