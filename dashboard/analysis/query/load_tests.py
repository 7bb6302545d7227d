"""The workloads of load tests. Curves of one model that ran much the same lengths are ranked among themselves."""

import math
import re
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from dashboard.analysis.curves import MEASURES, Curve

LENGTH_MARGIN = 0.1  # of the longer of two mean lengths
KEY_EXAMPLE = "load-test-1024-256"
_KEY = re.compile(r"load-test-([1-9]\d{0,8}|unstated)-([1-9]\d{0,8}|unstated)(-agentic)?")
_COLUMNS = [MEASURES.index(name) for name in ("input_tokens_mean", "output_tokens_mean")]
_LONGEST = 10**9 - 1  # that a key can spell


class Work(NamedTuple):
    """What a load test ran. A length that is not stated is 0."""

    prompt: int
    reply: int
    kind: str

    @classmethod
    def of(cls, curve: Curve) -> "Work":
        sides = ([mean for mean in side if mean > 0] for side in curve.measures[:, _COLUMNS].T.tolist())
        prompt, reply = (min(round(median(means)), _LONGEST) if means else 0 for means in sides)
        return cls(prompt, reply, curve.head.workload)

    @classmethod
    def named(cls, key: str | None) -> "Work | None":
        """None for any other value of the `workload` parameter."""
        if not (found := _KEY.fullmatch(key or "")):
            return None
        prompt, reply = (int(length) if length.isdecimal() else 0 for length in found.group(1, 2))
        return cls(prompt, reply, "agentic" if found[3] else "single-turn")

    @property
    def key(self) -> str:
        agentic = "-agentic" if self.kind == "agentic" else ""
        return f"load-test-{self.prompt or 'unstated'}-{self.reply or 'unstated'}{agentic}"

    @property
    def lengths(self) -> str:
        """ "8,192 tokens in, 1,024 out"."""
        prompt = f"{self.prompt:,} tokens in" if self.prompt else "prompt length not stated"
        reply = f"{self.reply:,} {'' if self.prompt else 'tokens '}out" if self.reply else "reply length not stated"
        lengths = f"{prompt}, {reply}" if self.prompt or self.reply else "lengths not stated"
        return f"agentic, {lengths}" if self.kind == "agentic" else lengths

    def distance(self, other: "Work") -> float:
        """The larger gap between their lengths, as a share of the longer."""
        pairs = ((self.prompt, other.prompt), (self.reply, other.reply))
        return max(abs(a - b) / max(a, b, 1) for a, b in pairs) if self.kind == other.kind else math.inf

    def is_like(self, other: "Work") -> bool:
        return self.distance(other) <= LENGTH_MARGIN


class LoadTests(NamedTuple):
    """Load tests of which any two are alike, under the lengths that most of them ran."""

    work: Work
    curves: tuple[Curve, ...]

    @property
    def label(self) -> str:
        return f"Load tests: {self.work.lengths}"


def load_tests_among(curves: Iterable[Curve]) -> tuple[LoadTests, ...]:
    """The commonest lengths gather their nearest first, so the order of the curves never matters."""
    ran: dict[Work, list[Curve]] = {}
    for curve in curves:
        if curve.is_load_test:
            ran.setdefault(Work.of(curve), []).append(curve)
    left, found = sorted(ran, key=lambda work: (-len(ran[work]), work)), []
    while left:
        alike: list[Work] = []
        for work in sorted(filter(left[0].is_like, left), key=left[0].distance):
            if all(map(work.is_like, alike)):
                alike.append(work)
        found.append(LoadTests(left[0], tuple(curve for work in alike for curve in ran[work])))
        left = [work for work in left if work not in alike]
    return tuple(found)


def nearest(offered: Sequence[LoadTests], key: str | None) -> LoadTests | None:
    """A key need only be close, so that a link or a plan outlasts a change of curves."""
    if not (wanted := Work.named(key)):
        return None
    alike = (one for one in offered if wanted.is_like(one.work))
    return min(alike, key=lambda one: wanted.distance(one.work), default=None)
