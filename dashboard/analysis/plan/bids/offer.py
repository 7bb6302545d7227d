"""One bid, judged for its lot."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from dashboard.analysis.curves import Curve, Results
from dashboard.analysis.plan.bids import checks, evidence
from dashboard.analysis.plan.bids.checks import BidCheck
from dashboard.analysis.plan.bids.claim import BidClaim, Stated
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.analysis.plan.bids.price import read_price
from dashboard.analysis.plan.bids.stored import CHECKS, Bid, CheckName
from dashboard.analysis.plan.contracted import contracted_point
from dashboard.analysis.plan.fleet import Fleet
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.rates import Rates
from dashboard.analysis.query.selection import Selection
from dashboard.results.criteria import FIRST_TOKEN, WHOLE_REPLY
from dashboard.results.point import FICTIONAL_BASIS, Point

CURVE_PREFIX = "bid-"
Verdict = Literal["compliant", "ask", "fails"]
_BIDDERS_WORD = "stated in a bid and not reviewed by MLCommons"


def with_system(bidder: str, system: str) -> str:
    return system if system.startswith(f"{bidder} ") else f"{bidder} · {system}"


@dataclass(frozen=True, eq=False)
class BidSelection(Selection):
    """The curves of bids. Their checks decide which may lead, so no filter applies and none is listed apart."""

    published_ratio: float | None = None

    @classmethod
    def of(cls, lot: Lot, curves: tuple[Curve, ...]) -> "BidSelection":
        return cls(lot.round, lot.workload, (), (), curves, (), published_ratio=lot.input_per_output)

    @cached_property
    def input_per_output(self) -> float | None:
        return self.published_ratio or super().input_per_output

    @cached_property
    def apart(self) -> dict[int, str]:
        return {}


class Offer:
    """The tender makes these. It sets `curve`, from `points`, before anything else is asked for, and then `rank`."""

    def __init__(
        self, bid: Bid, lot: Lot, results: Results, cited: Curve | None, claim: BidClaim, currency: str, years: float
    ) -> None:
        self.bid, self.lot, self.claim, self.currency, self._results = bid, lot, claim, currency, results
        self.id, self.bidder = bid.id, bid.bidder
        self.cited = cited  # the published result that it names, if the catalogue has it
        self.curve: Curve | None = None  # what it is sized on, named after the bidder; None without figures
        self.rank: int | None = None  # in its lot; equal costs share one
        self.label = self.bidder  # with its system, where the bidder has several in the lot
        self._percentile = None if claim.is_mean else claim.percentile or lot.query.ttft_percentile
        self._cited = checks.concluded("cited_result", checks.cited_result(claim, cited, self._percentile), claim)
        self._backing = self._backed_by()
        self._price = read_price(claim.cells, currency, years)
        self.quote = self._price.quote
        self.system = claim.cells.get("system") or (self._backing and self._backing.head.system) or "Unnamed system"

    def _backed_by(self) -> Curve | None:
        """The cited result, if its points may stand for the bid's."""
        cited, check = self.cited, self._cited
        if cited is None or cited.head.model != self.lot.model:
            return None
        return cited if check.found != "fail" or (check.overruling and check.result != "fail") else None

    @cached_property
    def _own(self) -> list[Stated]:
        """The points that only the bidder's word supports."""
        return evidence.beyond(self.claim, self._backing) if self._backing else self.claim.points

    @cached_property
    def _credited(self) -> list[Stated]:
        return [one for one in self._own if one.system_tps] if not self._backing or self._cited.result == "pass" else []

    @property
    def is_borne_out(self) -> bool:
        """Whether its curve is the published one that it cites, and nothing more."""
        return bool(self._backing) and not self._credited

    @cached_property
    def _weaker(self) -> str | None:
        claim, query = self.claim, self.lot.query
        if not (query.max_ttft or query.max_response) or not any(one.ttft or one.response for one in self._credited):
            return None
        if claim.percentile is None:
            return "means" if claim.is_mean else "of no stated percentile"
        return f"at P{claim.percentile}" if claim.percentile < query.ttft_percentile else None

    @cached_property
    def points(self) -> list[Point]:
        """Those of its curve: the published ones where they bear the bid out, else its own, which are unverified."""
        named: dict[str, Any] = {"curve_id": CURVE_PREFIX + self.id, "organization": self.bidder, "system": self.system}
        named |= {"availability": self.claim.availability} if self.claim.availability else {}
        named |= {"available_by": self.claim.due.isoformat()} if self.claim.due else {}
        if self._credited or self._cited.found == "fail":
            others = self._results.of_model(self.lot.model).curves
            invented = others and others[0].head.status_basis == FICTIONAL_BASIS
            basis = FICTIONAL_BASIS if invented else _BIDDERS_WORD  # documents mark what is fictional by it
            named |= {"status": "unverified", "status_basis": basis, "result_id": None, "source_url": None}
        points = [*(self._backing.points if self._backing else ()), *map(self._point, self._credited)]
        return [point._replace(**named) for point in points]

    def _point(self, stated: Stated) -> Point:
        claim, lot, head = self.claim, self.lot, self._backing.head if self._backing else None
        # Weaker times stand in for those asked for, so that a bid that misses even by them fails.
        percentile = (None if self._weaker else claim.percentile) or lot.query.ttft_percentile
        times: dict[str, Any] = {
            FIRST_TOKEN.column.format(percentile=percentile): stated.ttft,
            WHOLE_REPLY.column.format(percentile=percentile): stated.response and stated.response * 1000,
        }
        kind = "mlperf" if checks.is_mlperf(claim, self.cited) else "other"
        count = head.accelerators if head else self._accelerators
        return Point(
            curve_id="",
            model=lot.model,
            concurrency=stated.concurrency,
            system_tps=stated.system_tps or 0,
            interactivity=stated.interactivity,
            caveat=self._weaker and f"its times are {self._weaker}, not P{percentile}",
            accelerator=head.accelerator if head else claim.accelerator,
            accelerators=count,
            accelerators_used=stated.accelerators_used or count,
            power_kw=stated.power_kw,
            precision=claim.cells.get("precision"),
            software=claim.cells.get("software"),
            round=head.round if head else None,
            workload=lot.workload,
            division=claim.division,
            source_kind=kind,
            source_format="Bid",
            obtained="read from a bid",
            **times,
        )

    @property
    def _accelerators(self) -> int | None:
        counts = (point.accelerators_used or 0 for point in self.claim.points)
        return (
            self.claim.accelerators or max(counts, default=0) or (self.cited and self.cited.head.accelerators) or None
        )

    @cached_property
    def sizing(self) -> Sizing | None:
        """Its curve alone, at its price. Of the fleets that the demand allows, one within the quantity comes first."""
        if self.curve is None:
            return None
        selection, used = BidSelection.of(self.lot, (self.curve,)), self.lot.application.hours.length / 24
        rates = Rates.of({self.curve.id: self.quote} if self.quote else {}, self.currency)
        free, offered = Sizing(selection, self.lot.query, rates, used), self.claim.quantity
        if free.best and offered and free.best.systems > offered:
            within = Sizing(selection, self.lot.query, rates._replace(most_systems={self.curve.id: offered}), used)
            return within if within.best else free
        return free

    @property
    def fleet(self) -> Fleet | None:
        """What the demand takes, which may be fewer systems than it offers."""
        return self.sizing.best if self.sizing else None

    @cached_property
    def point(self) -> Point | None:
        """The one that a delivery is tested at."""
        return contracted_point(self.sizing) if self.sizing and self.fleet else None

    @property
    def annual_cost(self) -> float | None:
        return self.fleet.annual_cost if self.fleet else None

    @property
    def ranked_cost(self) -> float | None:
        """The yearly cost, if it may be shown or summed: that of an unranked bid may not."""
        return self.annual_cost if self.rank else None

    @cached_property
    def checks(self) -> list[BidCheck]:
        """In the order of CHECKS."""
        claim, lot, cited = self.claim, self.lot, self.cited
        chip = claim.accelerator or (cited and cited.head.accelerator)
        peers = [
            curve
            for curve in self._results.of_model(lot.model).curves
            if chip and self._own and not curve.is_own and curve.head.source_kind == "mlperf"
            if curve.head.workload == lot.workload and evidence.same_chip(chip, curve.head.accelerator or "")
        ]
        findings = {
            "benchmark": checks.benchmark(claim, cited, lot),
            "availability": checks.availability(claim, cited, lot),
            "verification": checks.verification(claim, self.curve, lot),
            "capacity": checks.capacity(claim, lot, self.sizing, self._weaker),
            "plausibility": checks.plausibility(self._own, self._accelerators, peers, lot, self._percentile),
            "price": checks.price(self._price, self.currency, claim),
        }
        return [self._cited, *(checks.concluded(name, findings[name], claim) for name in [*CHECKS][1:])]

    def check(self, name: CheckName) -> BidCheck:
        return next(one for one in self.checks if one.name == name)

    @cached_property
    def verdict(self) -> Verdict:
        results = {one.result for one in self.checks}
        return "fails" if "fail" in results else "ask" if "ask" in results else "compliant"

    @property
    def questions(self) -> list[BidCheck]:
        return [one for one in self.checks if one.result == "ask"]

    @property
    def may_be_in_seconds(self) -> bool:
        return bool(evidence.in_seconds(self._credited)) and self.check("plausibility").result != "pass"

    @property
    def may_serve(self) -> bool:
        """Whether a plan may rest on it."""
        return self.verdict != "fails" and self.fleet is not None and not self.may_be_in_seconds

    @property
    def unranked(self) -> str | None:
        """Why it has no rank."""
        if self.verdict == "fails":
            return "it fails"
        if not self.may_serve:
            return "its times may be in seconds" if self.fleet else "no fleet can be sized from its figures"
        if self.annual_cost is None:
            return "its accelerator count is not stated" if self.quote else "it has no usable price"
        return None

    @property
    def mark(self) -> str:
        """Changes with anything that a decision for it rests on."""
        return checks.mark_of(self.verdict, [one.mark for one in self.checks])
