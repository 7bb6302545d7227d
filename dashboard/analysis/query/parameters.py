"""One validated value that holds a whole view. Links, routes, flags and keywords are spellings of it."""

import datetime
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, get_args
from urllib.parse import urlencode

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from dashboard.analysis.query.fields import (
    AS_A_DEMAND,
    NOTHING,
    CurveIds,
    FilterKeys,
    Words,
    choose,
    one_of,
    quantity,
    some_of,
)
from dashboard.analysis.query.load_tests import KEY_EXAMPLE, Work
from dashboard.analysis.query.prices import budget_units, linked_rates, spell_rates
from dashboard.analysis.query.zoom import read_zoom
from dashboard.results.criteria import BY_THROUGHPUT, FIRST_TOKEN, SPEED, Limit, all_limits, all_rankings
from dashboard.results.models import model_id
from dashboard.results.numbers import spell_number
from dashboard.results.point import AVAILABILITIES, PERCENTILES, STATUSES, Percentile, Problem, Workload
from dashboard.results.text import listed, printable

Scale = Literal["linear", "log"]
XAxis = Literal["interactivity", "ttft", "response"]
Contents = Literal["all", "published", "request"]

_TIME_UNITS = {
    **dict.fromkeys(("ms", "msec", "millisecond", "milliseconds"), 1),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1000),
    **dict.fromkeys(("min", "mins", "minute", "minutes"), 60_000),
}
_RATE_UNITS = dict.fromkeys(("tokens/s", "tok/s", "t/s", "tps", "tokens/sec", "tokenspersecond"), 1)
_SPEED_UNITS = {f"{rate}{each}": 1 for rate in _RATE_UNITS for each in ("", "/user", "peruser")}
_POWER_UNITS = {"kw": 1, "mw": 1000}
_PERCENT = {"%": 1, "percent": 1}

TtftLimit = Annotated[float | None, quantity(_TIME_UNITS, most=1e9, side="cap", usual=999_999)]
ReplyLimit = Annotated[float | None, quantity(_TIME_UNITS, most=1e9, side="cap", usual=99_999_999)]
SpeedFloor = Annotated[float | None, quantity(_SPEED_UNITS, most=1e9, zero=True, side="floor", usual=5000)]
TtftPercentile = Annotated[Percentile, one_of(*PERCENTILES, prefix="p")]
Users = Annotated[float | None, quantity({"users": 1, "user": 1}, most=1e8), AS_A_DEMAND]
TokensPerSecond = Annotated[float | None, quantity(_SPEED_UNITS, most=1e10), AS_A_DEMAND]
_RankBy = Annotated[str, BeforeValidator(lambda value: choose(value, all_rankings()))]
_SharedPrices = Annotated[str, AfterValidator(lambda text: spell_rates(linked_rates(text)))]
_Zoom = Annotated[str, BeforeValidator(lambda value: str(read_zoom(str(value).strip("()[]"))))]
_Round = Annotated[Words, BeforeValidator(lambda value: str(value).strip().lower().removeprefix("v"))]


class QueryError(ValueError):
    """Parameters that cannot be used, each named with its cause."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("; ".join(map(str, problems)))
        self.problems = problems


def _about(description: str, default: Any = None) -> Any:
    return Field(default=default, description=description)


def _workload(value: Any) -> str:
    key = str(value).strip().lower()
    if key not in get_args(Workload) and not Work.named(key):
        raise ValueError(f"must be single-turn or agentic, or name load tests by their lengths, as in {KEY_EXAMPLE}")
    return key


def rank_by_help() -> str:
    rankings = [ranking.in_currency("USD") for ranking in all_rankings().values()]
    others = "".join(f"; or by {one.name} ({one.metric.unit})" for one in rankings if not one.counts_tokens)
    return f"Rank by throughput per {listed((one.name for one in rankings if one.counts_tokens), 'or')}{others}."


class Query(BaseModel):
    """An absent limit is no limit. The descriptions are the command line's help."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    model: Annotated[Words, AfterValidator(model_id)] | None = _about("The model; by default the one with most curves.")
    round: _Round | None = _about("The benchmark round, such as 1.0; by default the newest.")
    workload: Annotated[str, BeforeValidator(_workload)] | None = _about(
        f"single-turn or agentic, for a model that has both; or {KEY_EXAMPLE}, to rank your load tests with those "
        "prompt and reply lengths among themselves."
    )
    max_ttft: TtftLimit = _about("Longest time to first token, in ms; 400ms and 0.4s work too.")
    ttft_percentile: TtftPercentile = _about("The percentile that the limit applies to: 50, 90, 95 or 99.", 95)
    min_interactivity: SpeedFloor = _about("Lowest speed, in tokens/s per user.")
    max_response: ReplyLimit = _about("Longest time for the whole reply, in ms, at the same percentile; 90s works too.")
    rank_by: _RankBy = _about(rank_by_help(), BY_THROUGHPUT.name)

    status: Annotated[tuple[str, ...], some_of(*STATUSES)] = _about(
        "Comma list of verified, provisional and unverified.", ("verified", "provisional")
    )
    availability: Annotated[tuple[str, ...], some_of(*AVAILABILITIES)] = _about(
        "Comma list of Available, Preview and RDI.", AVAILABILITIES
    )
    division: FilterKeys = _about("Only these divisions.", ())
    submitter: FilterKeys = _about("Only these submitters.", ())
    accelerator: FilterKeys = _about("Only these accelerators, such as GB300.", ())
    accelerators: FilterKeys = _about("Only systems with these accelerator counts.", ())
    precision: FilterKeys = _about("Only these precisions.", ())
    framework: FilterKeys = _about("Only these serving frameworks.", ())
    hide: CurveIds = _about("IDs of curves to leave out.", ())

    highlight: CurveIds = _about("IDs of curves to draw in colour when there are more than 10.", ())
    page: Annotated[int, quantity({}, most=1e6)] = _about("Which ten of the ranking the page lists.", 1)
    x_axis: Annotated[XAxis, one_of(*get_args(XAxis))] = _about(
        "The main chart's x axis: interactivity, ttft or response.", "interactivity"
    )
    x_scale: Annotated[Scale, one_of(*get_args(Scale))] = _about("Speed axis: linear or log.", "linear")
    y_scale: Annotated[Scale, one_of(*get_args(Scale))] = _about("Vertical axes: linear or log.", "linear")
    ttft_scale: Annotated[Scale, one_of(*get_args(Scale))] = _about("Axes of waiting times: linear or log.", "log")
    zoom: _Zoom | None = _about("The part of the main chart to show, as left,right,bottom,top.")
    offline: bool = _about("Draw each system's Offline ceiling.", False)
    estimate: bool = _about("Show interpolated (not official) estimates at the limits.", False)
    fastest: bool = _about("Show each system's fastest measured speed.", False)
    compare: CurveIds = _about("IDs of two to four curves to compare.", ())
    find: Words | None = _about("Words that the Systems page looks for: a chip, vendor, system name or result ID.")
    sort: Words | None = _about("The Systems page's order: system, or a model. A minus sign before it reverses it.")

    users: Users = _about("Demand, as users at the same moment.")
    tokens_per_s: TokensPerSecond = _about("Demand, as output tokens/s.")
    requests_per_user: Annotated[float, quantity({}, most=1000)] = _about(
        "Requests in flight per user (conversations on agentic runs).", 1.0
    )
    headroom: Annotated[float, quantity(_PERCENT, most=1000, zero=True)] = _about(
        "Capacity to add above the demand, in percent.", 0.0
    )
    spares: Annotated[int, quantity({}, most=10_000, zero=True)] = _about("Spare systems to add.", 0)
    share: bool = _about("Let applications on one model share a fleet where that saves.", False)
    budget: Annotated[float | None, quantity(budget_units(), most=1e15)] = _about("The most to spend in a year.")
    power_cap: Annotated[float | None, quantity(_POWER_UNITS, most=1e8, side="cap")] = _about(
        "The most power to provision, in kW."
    )
    shared_prices: _SharedPrices | None = _about(
        "Prices that whoever has the link may see, such as USD,80%,CURVE_ID:60/system-hour."
    )
    purchase_by: datetime.date | None = _about("The end of the purchase window, as YYYY-MM-DD.")
    margin: Annotated[float, quantity(_PERCENT, most=99, zero=True, side="cap")] = _about(
        "How far a delivered system's throughput and speed may fall short, in percent.", 10.0
    )

    title: Words | None = _about("The report's title.")
    prepared_by: Words | None = _about("The organisation that the report comes from.")
    paper: Annotated[Literal["a4", "letter"], one_of("a4", "letter")] = _about("a4 or letter.", "a4")
    size: Annotated[Literal["page", "slide"], one_of("page", "slide")] = _about(
        "An exported chart's size: page or slide.", "page"
    )
    chart: Words | None = _about("Which chart to export.")
    contents: Annotated[Contents, one_of(*get_args(Contents))] = _about(
        "all; published, without your prices, plan and curves; or request, the requirement and RFP clauses alone.",
        "all",
    )
    include_other: bool = _about("Also export your own curves that are not MLPerf runs.", False)

    @classmethod
    def read(cls, values: Mapping[str, Any]) -> tuple[Self, list[Problem]]:
        """The query, with the default in place of each bad value, and what was bad. Blank means absent."""
        given = {name: value for name, value in values.items() if value is not None and str(value).strip()}
        try:
            return cls.model_validate(given), []
        except ValidationError as error:
            problems = {str(fault["loc"][0]): fault for fault in error.errors()}
        good = {name: value for name, value in given.items() if name not in problems}
        return cls.model_validate(good), [
            Problem(printable(name)[:40], _cause(given[name], fault)) for name, fault in problems.items()
        ]

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        query, problems = cls.read(values)
        if problems:
            raise QueryError(problems)
        return query

    @property
    def limits(self) -> dict[Limit, float]:
        """Those that are set."""
        return {limit: value for limit in all_limits() if (value := getattr(self, limit.parameter))}

    @property
    def other_limits(self) -> dict[Limit, float]:
        """Those that are set, besides the two that the winner map spans and every operating point states."""
        return {limit: value for limit, value in self.limits.items() if limit not in (FIRST_TOKEN, SPEED)}

    @property
    def has_limits(self) -> bool:
        return bool(self.limits)

    def but(self, **changes: Any) -> Self:
        """A copy with some already valid values changed."""
        return self.model_copy(update=changes)

    def parameters(self) -> dict[str, str]:
        """What differs from the defaults, as text that `read` takes back."""
        return {name: spell(value) for name, value in self.__dict__.items() if value != DEFAULTS[name]}

    def search(self) -> str:
        return urlencode(self.parameters(), safe=",/:")


CONFIDENTIAL_PARAMETERS = ("shared_prices", "budget")  # never in a link that others may get
DOCUMENT_PARAMETERS = ("title", "prepared_by", "paper", "include_other", "contents")
DEFAULTS = {name: field.default for name, field in Query.model_fields.items()}


def spell(value: Any) -> str:
    if isinstance(value, tuple):
        return ",".join(value) or NOTHING
    if isinstance(value, bool):
        return str(value).lower()
    return spell_number(value) if isinstance(value, float) else str(value)


def _cause(value: Any, fault: Mapping[str, Any]) -> str:
    kind = fault["type"].partition("_")[0]
    if kind == "extra":
        return "is not a parameter"
    causes = {"bool": "must be true or false", "date": "must be a date, as YYYY-MM-DD", "int": "must be whole"}
    cause = fault["ctx"]["error"] if kind == "value" else causes.get(kind, "must be text")
    return f"“{printable(str(value))[:40]}” {cause}"
