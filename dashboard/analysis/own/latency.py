"""Another load tester's run against the buyer's limits alone. It settles no throughput, so it is never a pass."""

import re
from functools import cached_property
from typing import Literal

from dashboard.analysis.compare import comparability as facts
from dashboard.analysis.curves import Curve
from dashboard.analysis.own import delivery_wording, wording
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.own.figures import JudgedFigure, against_limits
from dashboard.results.point import Point
from dashboard.results.text import listed

LatencyVerdict = Literal["limits met", "limits missed", "not judged"]


class LatencyCheck:
    """At the contracted concurrency, on whatever prompts the tester sent."""

    def __init__(self, delivered: Curve, contract: Contract) -> None:
        self.delivered, self.contract = delivered, contract

    @cached_property
    def run(self) -> Point | None:
        promised = self.contract.point
        return next((one for one in self.delivered.steps if promised and one.concurrency == promised.concurrency), None)

    @cached_property
    def figures(self) -> list[JudgedFigure]:
        promised = self.contract.point
        return against_limits(self.run, promised, self.contract.query, not self._obstacle) if promised else []

    @property
    def verdict(self) -> LatencyVerdict:
        return self._outcome[0]

    @property
    def why(self) -> str:
        return self._outcome[1]

    @property
    def sentences(self) -> list[str]:
        """The verdict, then what it rests on."""
        if self.verdict == "not judged" or not (self.run and self.contract.point):
            return [delivery_wording.latency_unjudged(self.why)]
        return delivery_wording.latency(self.run, self.contract.point, self.why)

    @cached_property
    def _obstacle(self) -> str | None:
        if (promised := self.contract.point) is None:
            return delivery_wording.no_point(self.contract)
        if not self.contract.query.has_limits:
            return delivery_wording.NO_LIMITS
        # A server's name for its model often adds a word, such as the precision.
        model = facts.MODEL.across((self.delivered.head, promised))
        if model.verdict == "differs" and not _names(self.delivered.head.model, promised.model):
            return wording.differs(model, self.contract.source)
        return None if self.run else wording.unmeasured(promised)

    @cached_property
    def _outcome(self) -> tuple[LatencyVerdict, str]:
        if self._obstacle or not self.run:
            return "not judged", self._obstacle or ""
        doubts = wording.flagged(self.run, "your")
        if faults := [figure.fault for figure in self.figures if figure.result == "missed"]:
            return "limits missed", listed(faults + doubts)
        doubts += [delivery_wording.unshown(figure.title) for figure in self.figures if figure.result == "not judged"]
        return ("not judged", "; ".join(doubts)) if doubts else ("limits met", "")


def _names(served: str, model: str) -> bool:
    whole, part = (re.sub(r"[\W_]", "", name.casefold()) for name in (served, model))
    return part in whole and "distill" not in whole
