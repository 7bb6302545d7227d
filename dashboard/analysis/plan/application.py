"""An application as the buyer states it, and sized on its own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from dashboard.analysis.curves import Results
from dashboard.analysis.plan.fleet import Fleet, has_demand
from dashboard.analysis.plan.hours import ALL_DAY, Hours, read_hours
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.load_tests import KEY_EXAMPLE, Work
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.prices import Faults, is_blank, quoted, within
from dashboard.analysis.query.rates import Rates
from dashboard.analysis.query.selection import resolve, select
from dashboard.results.criteria import limit_parameters
from dashboard.results.numbers import figure_of
from dashboard.results.text import MAX_TEXT, printable

MAX_APPLICATIONS = 500
NEEDS = ("model", *limit_parameters(), "users", "tokens_per_s")
ALLOWANCES = ("requests_per_user", "headroom", "spares")  # left blank, they are those of the whole plan
USAGE = ("hours", "tokens_per_day", "choice", "picked", "input_per_output", "load_test")
APPLICATION_FIELDS = ("name", *NEEDS, *ALLOWANCES, *USAGE)
_A_DAY = [f"{noun}{rate}" for noun in ("", "tokens") for rate in ("", "/day", "/d", "aday", "perday")]
_YES, _NO = ("true", "yes", "y", "x", "1"), ("false", "no", "n", "0")


class Application(NamedTuple):
    name: str
    parameters: Mapping[str, Any]  # valid values for NEEDS, and for the ALLOWANCES that it sets
    hours: Hours = ALL_DAY
    tokens_per_day: float | None = None  # of output, spread evenly over its hours
    choice: str | None = None  # of applications with the same, one counts
    picked: bool = False  # the buyer chose it among those
    input_per_output: float | None = None
    id: str = ""  # of its row in a purchase
    load_test: str | None = None  # the workload of the buyer's load tests that size it, in place of MLPerf results

    @classmethod
    def of(cls, name: str, query: Query) -> "Application":
        return cls(name, {field: getattr(query, field) for field in NEEDS}, load_test=load_test_of(query))


def load_test_of(query: Query) -> str | None:
    return query.workload if Work.named(query.workload) else None


def read_application(values: Mapping[str, Any], unnamed: str) -> tuple[Application | None, Faults]:
    """No application if a field is at fault: without one of its limits, it would get too small a fleet."""
    query, problems = Query.read({name: values.get(name) for name in (*NEEDS, *ALLOWANCES)})
    faults = dict(problems)
    usage: dict[str, Any] = {}
    for field, read in _READERS.items():
        try:
            usage |= {} if is_blank(values.get(field)) else {field: read(values[field])}
        except ValueError as error:
            faults[field] = str(error)
    if is_blank(values.get("model")):
        faults["model"] = "A model is needed"
    if not has_demand(query) and not {*faults, *usage} & {"users", "tokens_per_s", "tokens_per_day"}:
        faults["users"] = "A demand is needed, as users, tokens/s or tokens a day"
    if faults:
        return None, faults
    own = [name for name in ALLOWANCES if not is_blank(values.get(name))]
    parameters = {field: getattr(query, field) for field in (*NEEDS, *own)}
    return Application(_words(values.get("name") or "") or unnamed, parameters, **usage, id=values.get("id", "")), {}


def _words(written: object) -> str:
    return printable(str(written))[:MAX_TEXT]


def _daily_tokens(written: object) -> float:
    if (figure := figure_of(str(written))).ambiguous and "." in figure.digits and not figure.multiplier:
        raise ValueError(f"{quoted(written)} {figure.question()}")
    # Tokens are the one thing here that people count in billions, as 2B.
    text = str(written).strip()
    return within(f"{text}n" if text.endswith(("b", "B")) else text, 1, 1e15, " tokens a day", _A_DAY)


def _switch(written: object) -> bool:
    if (word := str(written).strip().casefold()) not in (*_YES, *_NO):
        raise ValueError(f"{quoted(written)} must be true or false")
    return word in _YES


def _load_test(written: object) -> str:
    if not (work := Work.named(str(written).strip().lower())):
        raise ValueError(f"{quoted(written)} must name load tests by their lengths, as in {KEY_EXAMPLE}")
    return work.key


_READERS: dict[str, Callable[[object], Any]] = {
    "hours": read_hours,
    "tokens_per_day": _daily_tokens,
    "choice": _words,
    "picked": _switch,
    "load_test": _load_test,
    "input_per_output": lambda written: within(str(written).removesuffix(":1"), 0, 10_000, "", ()),
}
_UNSTATED = Application("", {})


@dataclass(frozen=True, eq=False)
class Entry:
    """An application, sized for a fleet of its own. `unknown` says why there are no curves to size it from."""

    name: str
    query: Query  # its tokens/s cover its tokens a day
    sizing: Sizing | None
    unknown: str | None = None
    application: Application = _UNSTATED

    @classmethod
    def of(cls, results: Results, application: Application, shared: Query, rates: Rates) -> "Entry":
        query, hours = shared.but(**application.parameters, page=1), application.hours
        if application.tokens_per_day:
            query = query.but(tokens_per_s=max(query.tokens_per_s or 0, application.tokens_per_day / hours.seconds))
        if application.load_test or load_test_of(shared) or query.model != shared.model:
            query = query.but(workload=application.load_test)
        resolved, problems = resolve(results, query)
        if problems:
            return cls(application.name, query, None, f"{problems[0].path} {problems[0].message}", application)
        sizing = Sizing(select(results, resolved), resolved, rates, hours.length / 24)
        return cls(application.name, resolved, sizing, None, application)

    @property
    def parameters(self) -> dict[str, Any]:
        """What it was sized for."""
        return {field: getattr(self.query, field) for field in (*NEEDS, *ALLOWANCES)}

    @property
    def best(self) -> Fleet | None:
        return self.sizing.best if self.sizing else None

    @property
    def hours(self) -> Hours:
        return self.application.hours
