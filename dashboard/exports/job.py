"""Everything that one export is made from. The command line and the routes build it the same way."""

import datetime
from dataclasses import dataclass, field, replace
from functools import cached_property

from dashboard.analysis.capacity import MOST_IN_COLOUR, Answer
from dashboard.analysis.curves import Curve
from dashboard.analysis.query import DEFAULTS, Query
from dashboard.analysis.reading import Reading
from dashboard.exports.citation import benchmark, footnote, is_fictional
from dashboard.exports.notices import Notices, configured_notices
from dashboard.results.text import counted

LOCAL_ADDRESS = "http://127.0.0.1:8050"
APART = "Not MLPerf runs: not comparable with MLPerf results"
MOST_LISTED = 2 * MOST_IN_COLOUR
# A report goes to vendors, so its link must not carry what each of them quoted.
_NOT_IN_THE_LINK = ("title", "prepared_by", "paper", "size", "chart", "include_other", "page", "shared_prices")


@dataclass(frozen=True)
class Job:
    shown: Answer  # as the page has it
    address: str = LOCAL_ADDRESS  # of the dashboard, for the link back
    notices: Notices = field(default_factory=configured_notices)
    date: datetime.date = field(default_factory=datetime.date.today)

    @property
    def query(self) -> Query:
        return self.shown.query

    @cached_property
    def answer(self) -> Answer:
        """What is ranked and charted together. Other runs join only if they were asked for and are all there is."""
        runs = self._among(mlperf=True)
        return self.shown if self.query.include_other and not runs.selection.shown else runs

    @cached_property
    def others(self) -> Answer | None:
        """The user's curves that are not MLPerf runs, if they were asked for and need a section of their own."""
        return self._among(mlperf=False) if self.query.include_other and self.answer is not self.shown else None

    @property
    def whole(self) -> Answer:
        """`answer` and `others` together."""
        return self.shown if self.query.include_other else self.answer

    @cached_property
    def listed(self) -> list[Reading]:
        """The readings that a report names."""
        return listed_in(self.answer)

    @cached_property
    def curves(self) -> list[Curve]:
        """The curves that a report names, in any section."""
        return [reading.curve for reading in (*self.listed, *(listed_in(self.others) if self.others else ()))]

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
        return self.query.title or f"Serving capacity for {self.shown.model_name}"

    @property
    def link(self) -> str:
        """It names the round, so that it still shows this view once there is a newer one."""
        view = self.query.but(round=self.shown.selection.round, **{name: DEFAULTS[name] for name in _NOT_IN_THE_LINK})
        return f"{self.address}/?{view.search()}"

    @property
    def left_out(self) -> str | None:
        count = len(self.shown.selection.shown) - len(self.whole.selection.shown)
        return f"Left out: {counted(count, 'own curve')} not from an MLPerf run." if count else None

    def footnote(self, curves: list[Curve], *, compact: bool = False) -> list[str]:
        return footnote(self.whole, curves, self.notices, also_shown=self.whole.selection.shown, compact=compact)

    def _among(self, *, mlperf: bool) -> Answer:
        selection = self.shown.selection
        kept = tuple(curve for curve in selection.shown if (curve.head.source_kind == "mlperf") == mlperf)
        if len(kept) == len(selection.shown):
            return self.shown
        return Answer(replace(selection, shown=kept), self.query, self.shown.rates)


def listed_in(answer: Answer) -> list[Reading]:
    """The best ten and whatever else the page draws in colour, as far as paper has room."""
    return list(dict.fromkeys([*answer.page(0, MOST_IN_COLOUR), *answer.featured]))[:MOST_LISTED]
