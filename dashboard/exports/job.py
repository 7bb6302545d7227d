"""Everything that one export is made from. The command line and the routes build it the same way."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from dashboard.analysis.curves import Curve, Results
from dashboard.analysis.plan.fleet import has_demand
from dashboard.analysis.plan.portfolio import Application, Entry, Portfolio
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.load_tests import Work
from dashboard.analysis.query.parameters import CONFIDENTIAL_PARAMETERS, DEFAULTS, DOCUMENT_PARAMETERS, Query
from dashboard.analysis.query.rates import NO_RATES, Rates
from dashboard.analysis.query.selection import FILTERS
from dashboard.analysis.ranking.capacity import MOST_IN_COLOUR, Answer, answer
from dashboard.analysis.ranking.reading import Reading
from dashboard.exports.citation import benchmark, footnote, is_fictional
from dashboard.exports.notices import Notices, configured_notices
from dashboard.results.criteria import BY_THROUGHPUT, all_rankings
from dashboard.results.text import counted, listed

LOCAL_ADDRESS = "http://127.0.0.1:8050"
APART = "Not MLPerf runs: not comparable with MLPerf results"
MOST_LISTED = 2 * MOST_IN_COLOUR
# A report goes to vendors, so its link must not carry what each of them quoted.
_NOT_IN_THE_LINK = (
    *DOCUMENT_PARAMETERS,
    *CONFIDENTIAL_PARAMETERS,
    "size",
    "chart",
    "page",
    "compare",
    "find",
    "sort",
    "zoom",
)


@dataclass(frozen=True)
class Job:
    shown: Answer  # as the page has it
    address: str = LOCAL_ADDRESS  # of the dashboard, for the link back
    notices: Notices = field(default_factory=configured_notices)
    date: datetime.date = field(default_factory=datetime.date.today)
    portfolio: Portfolio | None = None
    planned: bool = True  # whether a demand is turned into fleets
    compared: tuple[Curve, ...] = ()  # those that `compare` names, which no filter hides

    @classmethod
    def of(
        cls, results: Results, query: Query, rates: Rates, applications: Sequence[Application] = (), **rest: Any
    ) -> "Job":
        named = [curve for curve in map(results.curve, query.compare) if curve]
        rest["compared"] = tuple(curve for curve in named if query.contents == "all" or not curve.is_own)
        if query.contents != "all":
            return cls(_published_only(results, query), planned=False, **rest)
        shown = answer(results, query, rates)
        portfolio = Portfolio(results, applications, shown.query, rates) if applications else None
        return cls(shown, portfolio=portfolio, **rest)

    @property
    def query(self) -> Query:
        return self.shown.query

    @cached_property
    def answer(self) -> Answer:
        """What is ranked and charted together. Other runs are, only if they are all there is."""
        if self.shown.selection.load_test:
            return self.shown
        runs = self._among(mlperf=True)
        return runs if runs.selection.shown else self.shown

    @cached_property
    def others(self) -> Answer | None:
        """The user's curves that are not MLPerf runs, if they were asked for and need a section of their own."""
        return self._among(mlperf=False) if self.query.include_other and self.answer is not self.shown else None

    @property
    def whole(self) -> Answer:
        """Every curve that the export holds: those ranked, and any other runs that were asked for."""
        return self.shown if self.query.include_other else self.answer

    @cached_property
    def sizing(self) -> Sizing | None:
        """The fleets for the query's own demand."""
        planned = self.planned and has_demand(self.query)
        return Sizing(self.answer.selection, self.query, self.shown.rates) if planned else None

    @property
    def plan_entries(self) -> tuple[list[Entry], list[Entry]]:
        """The applications that count towards the plan's total, and those that are sized but not added to it."""
        own = [Entry("This requirement", self.query, self.sizing)] if self.sizing else []
        if self.portfolio is None:
            return own, []
        planned = [entry.parameters for entry in self.portfolio.entries]
        return self.portfolio.entries, [entry for entry in own if entry.parameters not in planned]

    @cached_property
    def confidential(self) -> str | None:
        """A warning, if a report would hold what a vendor should not see."""
        entries = [entry for some in self.plan_entries for entry in some]
        selections = [entry.sizing.selection for entry in entries if entry.sizing]
        selections += [self.whole.selection] if self.shown.ranking.uses_prices else []
        priced = any(curve_id in one.positions for one in selections for curve_id in self.shown.rates.by_curve)
        private = [name for name, held in (("prices", priced), ("applications", self.portfolio)) if held]
        return f"This holds your {' and '.join(private)}: send vendors a copy without them." if private else None

    @cached_property
    def listed(self) -> list[Reading]:
        """The readings that a report names."""
        return listed_in(self.answer)

    @cached_property
    def curves(self) -> list[Curve]:
        """The curves of this model that a report names, in any section."""
        readings = (*self.listed, *(listed_in(self.others) if self.others else ()))
        fleets = self.sizing.page(0, MOST_IN_COLOUR) if self.sizing else []
        return list(dict.fromkeys([*(reading.curve for reading in readings), *(fleet.curve for fleet in fleets)]))

    @cached_property
    def fictional(self) -> bool:
        selection = self.shown.selection
        return any(map(is_fictional, (*selection.shown, *(curve for curve, _ in selection.excluded))))

    @cached_property
    def benchmark(self) -> str:
        selection = self.whole.selection
        return benchmark(selection.shown or [curve for curve, _ in selection.excluded])

    @property
    def title(self) -> str:
        subject = "Request for proposals to serve" if self.is_request else "Serving capacity for"
        return self.query.title or f"{subject} {self.shown.model_name}"

    @property
    def is_request(self) -> bool:
        """Whether it is for bidders, who should not see how the buyer ranks them."""
        return self.query.contents == "request"

    @property
    def link(self) -> str:
        """It names the round, so that it still shows this view once there is a newer one."""
        view = self.query.but(round=self.shown.selection.round, **{name: DEFAULTS[name] for name in _NOT_IN_THE_LINK})
        return f"{self.address}/?{view.search()}"

    @property
    def left_out(self) -> str | None:
        count = len(self.shown.selection.shown) - len(self.whole.selection.shown)
        return f"Left out: {counted(count, 'own curve')} not from an MLPerf run." if count else None

    @property
    def omissions(self) -> list[str]:
        """A reader must know that the ranking is not of every result."""
        excluded = self.shown.selection.excluded
        causes = {name for _, by in excluded for name in by}
        reasons = [rule.title.lower() for name, rule in FILTERS.items() if name in causes]
        reasons += ["the author's choice"] if "hide" in causes else []
        hidden = f"Left out by {listed(reasons)}: {counted(len(excluded), 'curve')}." if excluded else None
        return [text for text in (hidden, self.left_out) if text]

    def footnote(self, curves: list[Curve], *, compact: bool = False) -> list[str]:
        return footnote(self.whole, curves, self.notices, also_shown=self.whole.selection.shown, compact=compact)

    def _among(self, *, mlperf: bool) -> Answer:
        selection = self.shown.selection
        kept = tuple(curve for curve in selection.shown if selection.ran_benchmark(curve) == mlperf)
        if len(kept) == len(selection.shown):
            return self.shown
        return Answer(replace(selection, shown=kept), self.query, self.shown.rates)


def _published_only(results: Results, query: Query) -> Answer:
    # Tokens per dollar would give each quote away, and an own curve may be another bidder's.
    priced = all_rankings()[query.rank_by].uses_prices
    query = query.but(workload=None) if Work.named(query.workload) else query
    shown = answer(results, query.but(rank_by=BY_THROUGHPUT.name) if priced else query, NO_RATES)
    kept = tuple(curve for curve in shown.selection.shown if not curve.is_own)
    excluded = tuple(one for one in shown.selection.excluded if not one.curve.is_own)
    return Answer(replace(shown.selection, shown=kept, excluded=excluded), shown.query, NO_RATES)


def listed_in(answer: Answer) -> list[Reading]:
    """The best ten and whatever else the page draws in colour, as far as paper has room."""
    return list(dict.fromkeys([*answer.page(0, MOST_IN_COLOUR), *answer.featured]))[:MOST_LISTED]
