"""What systems are ranked by, and the limits that their points must meet: the two kinds of row, and METRICS.

The query, scoring, controls, wording and exports all follow from the rows. A limit also needs its field in `Query`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from dashboard.results.metrics import (
    INTERACTIVITY,
    THROUGHPUT,
    Metric,
    exact,
    milliseconds,
    round_down,
    round_up,
    round_up_reply,
    seconds,
)
from dashboard.results.point import PERCENTILES, Point

HOURLY_COST = "hourly_cost"  # not a column: it comes from the buyer's prices


class Needs(NamedTuple):
    """The figure that a system lacks when it cannot be ranked, as three kinds of sentence name it."""

    bare: str  # "there is no …"
    one: str  # "the only one that has …"
    several: str  # "of the 3 with …"


@dataclass(frozen=True)
class Ranking:
    """A point's value is its `column`, divided by `per` if there is one. More is better: rank a cost by its inverse."""

    name: str  # as `rank_by` spells it
    label: str  # in a "Rank per" select
    metric: Metric
    column: str
    needs: Needs
    qualifier: str  # follows "as much" and "level" in a comparison, as " per kW" does
    per: str | None = None  # another column, or HOURLY_COST
    footnote: str = ""  # may hold {unit} and {utilization}
    why_missing: Callable[[Point], str] | None = None  # where there is more to say than "no" and what it needs

    def __post_init__(self) -> None:
        if not self.metric.higher_is_better:
            raise ValueError(f"{self.name}: leads, ratios and step lines all take more to be better")

    @property
    def counts_tokens(self) -> bool:
        return self.column == "system_tps"

    @property
    def is_throughput(self) -> bool:
        """Whether its value is the system's throughput, and so need not be shown beside it."""
        return self.counts_tokens and not self.per

    @property
    def uses_prices(self) -> bool:
        return self.per == HOURLY_COST

    @property
    def uses_power(self) -> bool:
        return self.per == "power_kw"

    @property
    def quantity(self) -> str:
        return "throughput" if self.counts_tokens else self.metric.name.lower()

    def in_currency(self, currency: str) -> "Ranking":
        """With {money} filled in."""
        if not self.uses_prices:
            return self
        money = "dollar" if currency == "USD" else currency
        label, name, unit = (text.format(money=money) for text in (self.label, self.metric.name, self.metric.unit))
        return replace(self, label=label[0].upper() + label[1:], metric=self.metric._replace(name=name, unit=unit))


@dataclass(frozen=True, eq=False)
class Limit:
    """A floor under a column where more is better, else a cap on it. Column and texts may hold {percentile}."""

    parameter: str  # the query's
    metric: Metric
    column: str
    label: str  # of its field
    short_unit: str  # of the parameter and the column, and so of a bare number in its field
    subject: str  # "its … is over the limit"
    noun: str  # "no limit on …"
    phrase: str  # in the requirement; {value} is the limit, {stated} that with its unit, {turn} an agentic remark
    missed: str  # what a failing point has done
    unreported: str  # why no limit would admit a curve
    headers: tuple[str, str, str]  # in the workbook: of the requirement, of an application, and of a next step
    round_cap: Callable[[float], float] = round_up  # as its figures are shown

    @cached_property
    def is_floor(self) -> bool:
        return self.metric.higher_is_better

    @property
    def kind(self) -> str:
        return "floor" if self.is_floor else "limit"

    @property
    def has_percentile(self) -> bool:
        return "{percentile}" in self.column

    def meets(self, figure: Any, value: float) -> Any:
        """For one figure or an array of them. NaN never does."""
        return figure >= value if self.is_floor else figure <= value

    def admitting(self, figure: float) -> float:
        """The round limit that this figure just meets."""
        return round_down(figure) if self.is_floor else self.round_cap(figure)

    def stated(self, value: float) -> str:
        """A limit with its unit and no lost digits: "400 ms" or "90 s". A bare 90 for a reply stays "90 ms"."""
        scale = self.metric.scale
        return (
            f"{exact(value / scale)} {self.metric.unit}" if value >= scale > 1 else f"{exact(value)} {self.short_unit}"
        )

    @cached_property
    def columns(self) -> dict[int, dict[int, str]]:
        """For each percentile: its column, then those of the higher ones, which bound it where it is missing."""
        names = {percentile: self.column.format(percentile=percentile) for percentile in PERCENTILES}
        return {p: {at: names[at] for at in names if at == p or (at > p and self.has_percentile)} for p in names}

    def tested(self, point: Point, percentile: int) -> tuple[int, float] | None:
        """The percentile and the figure that a point is tested by."""
        for found, column in self.columns[percentile].items():
            if (figure := getattr(point, column)) is not None:
                return found, figure
        return None

    def measured(self, point: Point, percentile: int) -> float | None:
        """The point's figure at this very percentile."""
        figure: float | None = getattr(point, self.columns[percentile][percentile])
        return figure

    def worded(self, text: str, percentile: int, value: float = 0, workload: str | None = None) -> str:
        turn = " (one turn)" if workload == "agentic" else ""
        return text.format(percentile=percentile, value=exact(value), stated=self.stated(value), turn=turn)


def why_uncounted(point: Point) -> str:
    if point.accelerators:
        return "the run does not state how many of its accelerators it used"
    return "no accelerators (CPU only)" if point.accelerators == 0 else "accelerator count not stated"


METRICS: tuple[Ranking | Limit, ...] = (
    BY_THROUGHPUT := Ranking("system", "System", THROUGHPUT, "system_tps", Needs("figure", "a figure", "figures"), ""),
    Ranking(
        "accelerator",
        "Accelerator",
        Metric(
            "Throughput per accelerator",
            "tokens/s per accelerator",
            derived=True,
            short_title="Tokens/s per accelerator",
        ),
        "system_tps",
        Needs("accelerator count", "an accelerator count", "accelerator counts"),
        per="accelerators_used",
        qualifier=" per accelerator",
        footnote="Derived: throughput per accelerator is system throughput over the accelerators a point used.",
        why_missing=why_uncounted,
    ),
    Ranking(
        "kw",
        "kW",
        Metric("Throughput per provisioned kW", "tokens/s per kW", short_title="Tokens/s per provisioned kW"),
        "system_tps",
        Needs("power figure", "power figures", "power figures"),
        per="power_kw",
        qualifier=" per kW",
        footnote="Power is provisioned (rated) for the nodes that a point used, not measured.",
    ),
    BY_PRICE := Ranking(
        "dollar",
        "{money}",
        Metric("Output tokens per {money}", "tokens per {money}", derived=True),
        "system_tps",
        Needs("hourly cost", "a price", "prices"),
        per=HOURLY_COST,
        qualifier=" for the money",
        footnote="Derived: {unit} is an hour's output tokens, at {utilization:.0%} utilisation, "
        "over the hourly cost at the user's own prices.",
    ),
    FIRST_TOKEN := Limit(
        "max_ttft",
        Metric("Time to first token, P{percentile}", "ms", milliseconds, higher_is_better=False),
        "ttft_p{percentile}_ms",
        label="First token within",
        short_unit="ms",
        subject="first token",
        noun="first-token time",
        phrase="first token within {value} ms at P{percentile}",
        missed="first token after {value} ms",
        unreported="Time to first token at P{percentile} is not reported.",
        headers=("Longest time to first token, P{percentile} (ms)", "TTFT limit (ms)", "Next step needs limit (ms)"),
    ),
    SPEED := Limit(
        "min_interactivity",
        INTERACTIVITY,
        "interactivity",
        label="Speed at least",
        short_unit="tokens/s",
        subject="speed",
        noun="speed",
        phrase="at least {value} tokens/s per user",
        missed="under {value} tokens/s",
        unreported="Speed per user is not reported.",
        headers=(
            "Lowest speed (tokens/s per user)",
            "Speed floor (tokens/s)",
            "Next step needs floor (tokens/s per user)",
        ),
    ),
    WHOLE_REPLY := Limit(
        "max_response",
        Metric("Time for the whole reply, P{percentile}", "s", seconds, higher_is_better=False, scale=1000),
        "response_p{percentile}_ms",
        label="Whole reply within",
        short_unit="ms",
        subject="whole reply",
        noun="reply time",
        phrase="the whole reply{turn} within {stated} at P{percentile}",
        missed="whole reply after {stated}",
        unreported="The whole reply's time at P{percentile} is not reported.",
        headers=(
            "Longest time for the whole reply{turn}, P{percentile} (s)",
            "Whole reply within (s)",
            "Next step needs reply limit (s)",
        ),
        round_cap=round_up_reply,
    ),
)


def all_rankings() -> dict[str, Ranking]:
    """As written in the table: call `in_currency` before showing one."""
    return {row.name: row for row in METRICS if isinstance(row, Ranking)}


def all_limits() -> list[Limit]:
    return [row for row in METRICS if isinstance(row, Limit)]


def limit_parameters() -> list[str]:
    """Each limit's parameter. The percentile, which they share, follows the first."""
    first, *others = (limit.parameter for limit in all_limits())
    return [first, "ttft_percentile", *others]
