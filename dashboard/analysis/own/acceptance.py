"""A delivered system's run against the contract that it was bought on. Unlike runs get no verdict."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from dashboard.analysis.compare import comparability as facts
from dashboard.analysis.curves import Curve
from dashboard.analysis.own import delivery_wording, unstated, wording
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.own.figures import JudgedFigure, against_limits, against_promise
from dashboard.analysis.own.latency import LatencyCheck
from dashboard.analysis.own.margin import difference
from dashboard.analysis.query.prompts import SHORTEST_OFFICIAL_RUN_S
from dashboard.results.models import MODELS
from dashboard.results.own import TABLE
from dashboard.results.point import Point
from dashboard.results.text import listed

AcceptanceVerdict = Literal["pass", "fail", "not comparable"]

_SAME_CURVE = (facts.MODEL, facts.WORKLOAD, facts.ROUND, facts.DATASET, facts.CHIP)
_SAME_POINT = (facts.ACCELERATORS_USED, facts.PRECISION)
_SYSTEM_SIZE = facts.Fact("Accelerator count", lambda point: point.accelerators)
_MAY_DIFFER = (facts.SOFTWARE, facts.SPECULATION)
# Within one published curve, mean lengths vary by about 1% on single-turn runs and by over 20% on agentic ones.
_LENGTHS_MAY_DIFFER = {"single-turn": 0.10, "agentic": 0.30}


class Outcome(NamedTuple):
    verdict: AcceptanceVerdict
    published: Point | None
    delivered: Point | None
    why: str = ""
    margin: float = 0

    @property
    def difference(self) -> str | None:
        if self.verdict == "not comparable" or not (self.published and self.delivered):
            return None
        return difference(self.delivered.system_tps, self.published.system_tps, self.margin)


class Acceptance:
    """At the same concurrency, throughput and speed per user each get the margin. The buyer's limits get none."""

    def __init__(self, delivered: Curve, contract: Contract, others: Sequence[Curve] = ()) -> None:
        """`others` are the buyer's other curves, among which the readers put earlier runs."""
        self.delivered, self.contract, self.contracted = delivered, contract, contract.point
        self.published, self.query, self._source = contract.curve, contract.answer.query, contract.source
        self.others = [curve for curve in others if curve.id != delivered.id]

    @classmethod
    def among(cls, runs: Sequence[Curve], contract: Contract) -> "Acceptance":
        """Of the first run that gets a verdict, whichever it is. Readers put the latest first."""
        checks = [cls(run, contract, runs) for run in runs]
        return min(
            checks,
            key=lambda one: (
                one.at_requirement.verdict == "not comparable",
                not (one.latency and one.latency.run),
                bool(one.obstacles),
                one.run is None,
            ),
        )

    @cached_property
    def obstacles(self) -> list[str]:
        """Why nothing of these two curves can be compared."""
        ours, theirs = self.delivered.head, self.published.head
        found, columns = [], unstated.columns_to_add(ours, self.contracted or theirs)
        if ours.source_kind != "mlperf" or theirs.source_kind != "mlperf":
            found.append(wording.not_mlperf(ours.source_kind != "mlperf", self._source))
            # A table may only have failed to say so, and should hear of its other faults now.
            if ours.source_format != TABLE or theirs.source_kind != "mlperf":
                return found
            ours = ours._replace(source_kind="mlperf")
        if theirs.model in MODELS and ours.model not in MODELS:
            found += [
                facts.unconfirmed(facts.MODEL, ours, theirs, "if they are the same, correct yours in its details")
            ]
            found += _differences(
                tuple(fact for fact in _SAME_CURVE if fact is not facts.MODEL), ours, theirs, self._source
            )
        else:
            found += _differences(_SAME_CURVE, ours, theirs, self._source)
        # Only the lengths, which `_unlike` compares, can vouch for a dataset under a free label.
        measured = ours.output_tokens_mean and theirs.output_tokens_mean
        if not (ours.dataset and theirs.dataset):
            found.append(wording.NO_DATASET)
        elif not measured and facts.DATASET.across((ours, theirs)).verdict == "not disclosed":
            found.append(facts.unconfirmed(facts.DATASET, ours, theirs, "both runs must state their reply lengths"))
        return found + ([columns] if columns else [])

    @property
    def run(self) -> Point | None:
        """What was measured at the contracted concurrency, whether or not it can be compared."""
        return self.at_requirement.delivered or next((row.delivered for row in self._contracted_runs), None)

    @cached_property
    def latency(self) -> LatencyCheck | None:
        """Where either side is another load tester's, so that nothing can pass."""
        kinds = {self.delivered.head.source_kind, self.published.head.source_kind}
        return None if kinds == {"mlperf"} else LatencyCheck(self.delivered, self.contract)

    @cached_property
    def figures(self) -> list[JudgedFigure]:
        """Each figure at the contracted point against its threshold. None is judged on a run that is unlike."""
        if (promised := self.contracted) is None:
            return []
        run = self.latency.run if self.latency else self.run
        like = bool(run and not self.obstacles and not _unlike(run, promised, self._source))
        figures = against_promise(run, promised, self.query.margin, judged=like)
        return figures + (self.latency.figures if self.latency else against_limits(run, promised, self.query, like))

    @cached_property
    def per_concurrency(self) -> list[Outcome]:
        """A row for every concurrency of either curve. Nothing is interpolated."""
        published = {_load(point): point for point in (*self.published.points, self.contracted) if point}
        rows = [self._judged(point, published.get(_load(point))) for point in self.delivered.points]
        measured = set(map(_load, self.delivered.points))
        skipped = (point for load, point in published.items() if load not in measured)
        rows += [Outcome("not comparable", point, None, wording.NOT_DELIVERED_HERE) for point in skipped]
        return sorted(rows, key=lambda row: _load(row.delivered or row.published or self.published.head))

    @property
    def shared(self) -> list[Outcome]:
        """The rows that both curves measured."""
        return [row for row in self.per_concurrency if row.published and row.delivered]

    @cached_property
    def at_requirement(self) -> Outcome:
        """At the contracted point. Another load proves nothing either way: real curves are not monotonic."""
        if self.obstacles:
            return Outcome("not comparable", self.contracted, None, "; ".join(self.obstacles))
        if self.contracted is None:
            return Outcome("not comparable", None, None, delivery_wording.no_point(self.contract))
        if not self._contracted_runs:
            return Outcome("not comparable", self.contracted, None, wording.unmeasured(self.contracted))
        # Of two runs there, the better counts.
        best = min(self._contracted_runs, key=lambda one: get_args(AcceptanceVerdict).index(one.verdict))
        return best._replace(why=best.why and wording.at_load(self.contracted, best.why))

    @property
    def _contracted_runs(self) -> list[Outcome]:
        return [row for row in self.shared if row.published is self.contracted]

    @cached_property
    def failed_repeats(self) -> list[tuple[Curve, Outcome]]:
        """Beside a pass, the like runs that fail at the contracted point."""
        if self.at_requirement.verdict != "pass":
            return []
        checks = (self, *(Acceptance(curve, self.contract) for curve in self.others))
        return [(one.delivered, row) for one in checks for row in one._contracted_runs if row.verdict == "fail"]

    @property
    def failures_elsewhere(self) -> list[Point]:
        failed = (row.published for row in self.shared if row.verdict == "fail")
        return list(dict.fromkeys(point for point in failed if point and point is not self.contracted))

    @property
    def reservations(self) -> list[str]:
        """What belongs beside the verdict: what could not be checked, and failures that it must not hide."""
        return list(filter(None, [delivery_wording.failed_bid(self.contract), *self._about_the_run]))

    @property
    def _about_the_run(self) -> list[str]:
        if self.at_requirement.verdict == "fail":
            return list(filter(None, [self._unchecked]))
        if self.latency and self.latency.verdict == "limits met":
            others = (LatencyCheck(curve, self.contract) for curve in self.others)
            missed = [(one.delivered, one.why) for one in others if one.verdict == "limits missed"]
            return list(filter(None, [wording.failed_repeats(missed)]))
        repeats = [(None if curve is self.delivered else curve, row.why) for curve, row in self.failed_repeats]
        found = (wording.failed_repeats(repeats), wording.short_elsewhere(self.failures_elsewhere, self.query.margin))
        return list(filter(None, (self._unchecked, *found)))

    @property
    def _unchecked(self) -> str | None:
        verdict, promised, run, *_ = self.at_requirement
        return unstated.unchecked(run, promised) if run and promised and verdict != "not comparable" else None

    @property
    def verdict_sentence(self) -> str:
        return " ".join([self.headline, *self.reservations])

    @property
    def headline(self) -> str:
        return wording.verdict_sentence(*self.at_requirement, self._source, on_trust=bool(self._unchecked))

    @property
    def tally(self) -> str:
        return wording.tally([row.verdict for row in self.shared], self.query.margin)

    @property
    def unshared(self) -> str | None:
        """The concurrencies that only one of the curves measured."""
        rows = self.per_concurrency
        return wording.unshared(
            [row.delivered for row in rows if row.delivered and not row.published],
            [row.published for row in rows if row.published and not row.delivered],
            self._source,
        )

    @property
    def cautions(self) -> list[str]:
        """What a verdict takes on trust."""
        rows = (row for row in self.shared if row.verdict != "not comparable")
        judged = [(row.delivered, row.published) for row in rows if row.delivered and row.published]
        same = (*_SAME_CURVE, *_SAME_POINT)
        assumed = [fact for fact in same if any(fact.across(pair).verdict == "not disclosed" for pair in judged)]
        if any(theirs.interactivity and not theirs.interactivity_basis for _, theirs in judged):
            assumed.append(facts.SPEED_BASIS)
        copied = len(set(judged)) > 1 and all(ours.system_tps == theirs.system_tps for ours, theirs in judged)
        copied = copied or any(_is_same_run(*pair) for pair in judged)
        unchecked = any(not theirs.output_tokens_mean for _, theirs in judged)
        return [delivery_wording.NO_LENGTHS] * unchecked + wording.cautions(
            assumed, _differences(_MAY_DIFFER, *judged[0], self._source) if judged else [], copied, self._source
        )

    def _judged(self, delivered: Point, published: Point | None) -> Outcome:
        if published is None:
            return Outcome("not comparable", None, delivered, wording.not_promised_here(self._source))
        if unlike := self.obstacles or _unlike(delivered, published, self._source):
            return Outcome("not comparable", published, delivered, "; ".join(unlike))
        promises = against_promise(delivered, published, self.query.margin)
        limits = against_limits(delivered, published, self.query) if published is self.contracted else []
        faults = [figure.fault for figure in (*promises, *limits) if figure.result == "missed"]
        # Lost requests can flatter a run, so they rule out a pass. They excuse no shortfall.
        flags = wording.flagged(delivered, "your")
        if faults:
            return Outcome("fail", published, delivered, listed(faults + flags), self.query.margin)
        if any(figure.result == "not judged" for figure in promises):
            bases = _differences((facts.SPEED_BASIS,), delivered, published, self._source)
            flags += bases if delivered.interactivity else [wording.NO_SPEED]
        elif any(figure.result == "not judged" for figure in limits):
            flags.append(wording.UNREPORTED)
        return Outcome("not comparable" if flags else "pass", published, delivered, "; ".join(flags), self.query.margin)


def _is_same_run(ours: Point, theirs: Point) -> bool:
    """One round throughput may be equal by chance, but not with the same count of requests too."""
    same_count = ours.requests_completed is not None and ours.requests_completed == theirs.requests_completed
    return same_count and math.isclose(ours.system_tps, theirs.system_tps, rel_tol=1e-6)


def _load(point: Point) -> tuple[bool, int]:
    return point.offline == "dedicated", point.concurrency


def _differences(which: tuple[facts.Fact, ...], delivered: Point, published: Point, source: str) -> list[str]:
    findings = (fact.across((delivered, published)) for fact in which)
    return [wording.differs(finding, source) for finding in findings if finding.verdict == "differs"]


def _unlike(delivered: Point, published: Point, source: str) -> list[str]:
    """Why two points of like curves cannot be compared."""
    found = _differences(_SAME_POINT, delivered, published, source)
    # A system as large as the part that the other run used may be the same hardware.
    part = delivered.accelerators_used or published.accelerators_used
    whole = published.accelerators if delivered.accelerators_used else delivered.accelerators
    if None in (delivered.accelerators_used, published.accelerators_used) and whole != part:
        found += _differences((_SYSTEM_SIZE,), delivered, published, source)
    found += wording.flagged(published, f"the {source}")
    shortest = min(SHORTEST_OFFICIAL_RUN_S, published.duration_s or SHORTEST_OFFICIAL_RUN_S)
    if delivered.duration_s and delivered.duration_s < shortest:
        found.append(wording.too_brief(delivered.duration_s, SHORTEST_OFFICIAL_RUN_S))
    for name, ours, theirs in (
        ("prompts", delivered.input_tokens_mean, published.input_tokens_mean),
        ("replies", delivered.output_tokens_mean, published.output_tokens_mean),
    ):
        if ours and theirs and round(abs(ours / theirs - 1), 12) > _LENGTHS_MAY_DIFFER.get(published.workload, 0):
            found.append(wording.other_lengths(name, ours, theirs, source))
    return found
