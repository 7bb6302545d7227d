"""What the memo and the deck both say of a purchase, free of layout."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from dashboard.analysis.curves import Curve
from dashboard.analysis.plan import per_token_wording, purchase_wording, risk_wording
from dashboard.analysis.plan.bids import award_wording
from dashboard.analysis.plan.per_token import Comparison
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.plan.review import Fault, Review
from dashboard.analysis.ranking.costs import money
from dashboard.charts.purchase import api_chart
from dashboard.charts.spec import ChartSpec
from dashboard.exports.citation import FICTIONAL, benchmark, is_fictional
from dashboard.exports.document.blocks import Paragraph
from dashboard.exports.document.plan_report import named_curves
from dashboard.exports.notices import Notices
from dashboard.results.text import MAX_TEXT, printable

_MOST_CHARTED = 3
_NAMED_BY = ("name", "system_id", "curve_id", "model")


@dataclass(frozen=True)
class Brief:
    review: Review
    notices: Notices

    @property
    def plan(self) -> Portfolio:
        return self.review.plan

    @property
    def author(self) -> str:
        return self.plan.query.prepared_by or ""

    @cached_property
    def curves(self) -> list[Curve]:
        return [curve for _, curves in named_curves(self.plan) for curve in curves]

    @property
    def fictional(self) -> bool:
        return any(map(is_fictional, self.curves))

    @property
    def byline(self) -> str:
        parts = (self.author and f"Prepared by {self.author}", self.review.today.isoformat(), benchmark(self.curves))
        return " · ".join(filter(None, ("Confidential", *parts)))

    @property
    def footer(self) -> str:
        basis = FICTIONAL if self.fictional else "Fleets and costs are derived, and are not MLPerf results."
        return f"Confidential: not for vendors. {basis}"

    @property
    def headline(self) -> str:
        return purchase_wording.headline(self.plan) if self.plan.entries else "No application could be sized"

    @property
    def warnings(self) -> list[Paragraph]:
        """What a reader must know before any figure."""
        found = [Paragraph(FICTIONAL, "caution")] if self.fictional else []
        if rows := list(dict.fromkeys(map(self._subject, self.review.faults))):
            found.append(
                Paragraph(
                    f"{purchase_wording.some_of(rows)}. The causes are under Risks.", "caution", "Left out as faulty:"
                )
            )
        return found

    @property
    def summary(self) -> list[Paragraph]:
        plan = self.plan
        unpriced = plan.orders and not plan.totals.sum("annual_cost").known
        cost = "Not known: no fleet has a price. The fewest accelerators need not be the cheapest."
        costs = (cost if unpriced else purchase_wording.cost(plan), purchase_wording.budget(plan))
        texts = {
            "Recommendation.": purchase_wording.recommendation(plan),
            "Bids.": self._bids,
            "Cost.": " ".join(filter(None, costs)),
            "Not served.": plan.unserved and f"{purchase_wording.names(plan.unserved)}: see Risks.",
            "Runner-up.": self._runner_up,
            "Power.": purchase_wording.power(plan),
            "Sharing.": purchase_wording.sharing(plan) if plan.shared.shares else None,
            "Paying per token.": self.api_verdict,
        }
        return [Paragraph(text, lead=lead) for lead, text in texts.items() if text]

    @cached_property
    def compared(self) -> list[Sequence[Comparison]]:
        """By application that counts, the largest API bill first."""
        found = [some for entry, some in self.plan.comparisons.items() if entry not in self.plan.set_aside]
        return sorted(found, key=lambda some: -(some[0].annual_cost or 0))

    @cached_property
    def api_charts(self) -> list[tuple[Comparison, ChartSpec]]:
        charts = ((some[0], api_chart(some, self.plan.rates.currency)) for some in self.compared[:_MOST_CHARTED])
        return [(one, spec) for one, spec in charts if spec]

    @property
    def api_verdict(self) -> str | None:
        plan, currency, cheapest = self.plan, self.plan.rates.currency, [some[0] for some in self.compared]
        if len(cheapest) < 2:
            return f"{per_token_wording.verdict(cheapest[0], currency)}{_if_assumed(cheapest)}" if cheapest else None
        judged, sentences = [one for one in cheapest if one.cheaper], []
        compared = {one.entry for one in judged}
        lacking = [entry for entry in plan.entries if entry not in compared and entry not in plan.set_aside]
        bills = [one.annual_cost for one in cheapest if one.entry in plan.order_of and one.annual_cost]
        said_below = len(plan.orders) == 1 and plan.dearer_than_api
        if plan.totals.annual_cost and len(bills) == len(plan.served) and not said_below:
            sentences.append(
                f"With every {'served ' * bool(plan.unserved)}application on its cheapest API, the bill would be "
                f"{money(math.fsum(bills), currency)} a year, against {money(plan.totals.annual_cost, currency)}."
            )
        sentences += purchase_wording.dearer_than_api(plan)
        if wins := [one.entry for one in judged if one.cheaper == "api"]:
            sentences.append(f"An API is cheaper for {purchase_wording.names(wins)}.")
        elif judged and not plan.dearer_than_api:
            which = (
                purchase_wording.some_of([one.entry.name for one in judged], "or") if lacking else "any one application"
            )
            sentences.append(f"Moving {which} to an API would save nothing.")
        if lacking:
            sentences.append(f"Not compared, for lack of a price or a figure: {purchase_wording.names(lacking)}.")
        return " ".join(sentences) + _if_assumed(cheapest)

    @cached_property
    def risks(self) -> list[Paragraph]:
        """Gravest first. One that several fleets run is said once, for all of them."""
        subjects = dict.fromkeys(purchase_wording.names(order.entries) for order in self.plan.orders)
        run_by: dict[str, list[str]] = {}
        for risk in risk_wording.risks(self.plan):
            subject = max((name for name in subjects if risk.startswith(f"{name}: ")), key=len, default="")
            run_by.setdefault(risk.removeprefix(f"{subject}: "), []).extend(filter(None, [subject]))
        return [
            *self._about(self.review.faults, "Left out: {}."),
            *self._bid_risks,
            *(
                Paragraph(text, lead=f"{purchase_wording.some_of(names)}:" if names else "")
                for text, names in run_by.items()
            ),
            *self._about(self.review.questions, "Check {}."),
            *(Paragraph(text, lead="Since the purchase was saved:") for text in self.review.changes),
        ]

    @property
    def is_decided(self) -> bool:
        """Whether an award has shut other bids out of the plan, which then cannot say what else would serve."""
        return self.plan.from_bids and any(map(self.review.tender.award, self.review.tender.lots))

    @property
    def _bids(self) -> str | None:
        if not self.plan.from_bids:
            return None
        tender = self.review.tender
        awards = filter(None, map(tender.award, tender.lots))
        passed = [one.offer.lot.name for one in awards if one.offer and one.offer.rank != 1]
        departs = f" The first-ranked bid was not chosen for {purchase_wording.some_of(passed)}." if passed else ""
        return f"{award_wording.headline(tender)}.{departs} The award memo has the checks and the reasons."

    @property
    def _bid_risks(self) -> Iterator[Paragraph]:
        bought = {order.fleet.curve.id for order in self.plan.orders}
        for offer in self.review.tender.offers if self.plan.from_bids else ():
            doubts = [check.text for check in offer.checks if check.result == "ask" or check.overruling]
            if doubts and offer.curve and offer.curve.id in bought:
                yield Paragraph(" ".join(doubts), lead=f"{offer.lot.name}, the bid of {offer.label}:")

    @property
    def _runner_up(self) -> str | None:
        plan = self.plan
        if self.is_decided:
            return None
        if text := " ".join(filter(None, (purchase_wording.runner_up(plan), *purchase_wording.other_quotes(plan)))):
            return text.removeprefix("Runner-up: ")
        priced = " with a price" if plan.totals.sum("annual_cost").known else ""
        limits = "your limits and power cap" if plan.against_cap == "within" or plan.is_capped else "your limits"
        other = "bid" if plan.from_bids else "system"
        return f"None: no other {other}{priced} could take a fleet's place within {limits}." if plan.orders else None

    def _about(self, faults: Sequence[Fault], lead: str) -> Iterator[Paragraph]:
        return (Paragraph(f"{str(one).rstrip('.')}.", lead=lead.format(self._subject(one))) for one in faults)

    def _subject(self, fault: Fault) -> str:
        if fault.table == "settings":
            return f"the {fault.field.replace('_', ' ')}"
        row = next(row for row in self.review.purchase.rows(fault.table) if row["id"] == fault.row)
        noun = {"applications": "application", "quotes": "quote", "api_prices": "API price"}.get(fault.table, "row")
        name = next((row[field] for field in _NAMED_BY if row.get(field)), None)
        return f"the {noun} “{printable(name)[:MAX_TEXT]}”" if name else f"the {noun} in row {fault.number}"


def _if_assumed(comparisons: Sequence[Comparison]) -> str:
    assumed = [one.entry for one in comparisons if one.annual_cost and one.volume_from != "tokens_per_day"]
    said = (
        f" This assumes full demand in every working hour of {purchase_wording.names(assumed)}; less favours the API."
    )
    return said if assumed else ""
