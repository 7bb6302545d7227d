"""A plan for all of a buyer's applications at once."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from dashboard.analysis.curves import Results
from dashboard.analysis.plan.fleet import Fleet, has_demand
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.prices import Faults, is_blank
from dashboard.analysis.query.rates import HOURS_PER_MONTH, Rates
from dashboard.analysis.query.selection import resolve, select
from dashboard.results.criteria import limit_parameters
from dashboard.results.text import MAX_TEXT, printable

MAX_APPLICATIONS = 500
NEEDS = ("model", *limit_parameters(), "users", "tokens_per_s")
ALLOWANCES = ("requests_per_user", "headroom", "spares")  # left blank, they are those of the whole plan
APPLICATION_FIELDS = ("name", *NEEDS, *ALLOWANCES)


class Application(NamedTuple):
    name: str
    parameters: Mapping[str, Any]  # valid values for NEEDS, and for the ALLOWANCES that it sets

    @classmethod
    def of(cls, name: str, query: Query) -> "Application":
        return cls(name, {field: getattr(query, field) for field in NEEDS})


def read_application(values: Mapping[str, Any], unnamed: str) -> tuple[Application | None, Faults]:
    """No application if a field is at fault: without one of its limits, it would get too small a fleet."""
    query, problems = Query.read({name: values.get(name) for name in (*NEEDS, *ALLOWANCES)})
    faults = dict(problems)
    if is_blank(values.get("model")):
        faults["model"] = "A model is needed"
    if not has_demand(query) and not faults.keys() & {"users", "tokens_per_s"}:
        faults["users"] = "A demand is needed, as users or as tokens/s"
    if faults:
        return None, faults
    own = [name for name in ALLOWANCES if not is_blank(values.get(name))]
    name = printable(str(values.get("name") or ""))[:MAX_TEXT] or unnamed
    return Application(name, {field: getattr(query, field) for field in (*NEEDS, *own)}), {}


class Entry(NamedTuple):
    """An application, sized. `unknown` says why there are no curves to size it from."""

    name: str
    query: Query
    sizing: Sizing | None
    unknown: str | None = None

    @property
    def parameters(self) -> dict[str, Any]:
        """What it was sized for."""
        return {field: getattr(self.query, field) for field in (*NEEDS, *ALLOWANCES)}

    @property
    def best(self) -> Fleet | None:
        return self.sizing.best if self.sizing else None


class Sum(NamedTuple):
    """A total over the fleets that state the figure."""

    known: float
    missing: int

    @property
    def value(self) -> float | None:
        return None if self.missing else self.known


class Totals(NamedTuple):
    fleets: Sequence[Fleet]

    @property
    def systems(self) -> int:
        return sum(fleet.systems for fleet in self.fleets)

    @property
    def at_most(self) -> bool:
        return any(fleet.at_most for fleet in self.fleets) and not self.unsure

    @property
    def unsure(self) -> int:
        """How many fleets may miss their limits at their load."""
        return sum(fleet.running.verdict == "unsure" for fleet in self.fleets)

    def sum(self, figure: str) -> Sum:
        known = [value for fleet in self.fleets if (value := getattr(fleet, figure)) is not None]
        return Sum(math.fsum(known), len(self.fleets) - len(known))

    @property
    def hourly_cost(self) -> float | None:
        return self.sum("hourly_cost").value or None

    @property
    def monthly_cost(self) -> float | None:
        return self.hourly_cost and self.hourly_cost * HOURS_PER_MONTH


class SingleSubmitter(NamedTuple):
    """The best plan that buys from one submitter only."""

    name: str
    served: Sequence[tuple[Entry, Fleet]]
    lacking: Sequence[Entry]  # applications that others serve and it does not
    unpriced_rivals: int  # submitters that serve as many, and lost for want of a price

    @property
    def totals(self) -> Totals:
        return Totals([fleet for _, fleet in self.served])


class Portfolio:
    """Each application gets a fleet of its own. The query's filters and allowances apply to all of them."""

    def __init__(self, results: Results, applications: Sequence[Application], query: Query, rates: Rates) -> None:
        self.query, self.rates = query, rates
        self.entries = [_entry(results, application, query, rates) for application in applications]
        self.served = [(entry, fleet) for entry in self.entries if (fleet := entry.best)]
        self.unserved = [entry for entry in self.entries if entry.best is None]
        self.totals = Totals([fleet for _, fleet in self.served])

    @property
    def mixes_submitters(self) -> bool:
        """Whether buying from a single submitter would be another plan."""
        return bool(self.single_submitter and self.single_submitter.totals.fleets != self.totals.fleets)

    @cached_property
    def single_submitter(self) -> SingleSubmitter | None:
        """The one that serves most applications; of those, the cheapest, else the one with fewest accelerators."""
        sizings = [(entry, entry.sizing) for entry, _ in self.served if entry.sizing]
        sums: dict[str, tuple[int, float, float]] = {}
        for _, sizing in sizings:
            for name, (_, cost, accelerators) in sizing.submitters.items():
                served, costs, counts = sums.get(name, (0, 0.0, 0.0))
                sums[name] = (served + 1, costs + cost, counts + accelerators)
        if not sums:
            return None
        merits = {
            name: (-served, *(math.inf if math.isnan(figure) else round(figure, 9) for figure in figures))
            for name, (served, *figures) in sorted(sums.items())
        }
        name = min(merits, key=merits.__getitem__)
        most, cheapest, _ = merits[name]
        unpriced = sum(merit[:2] == (most, math.inf) for merit in merits.values())
        served_by_it = [(entry, sizing.of_submitter(name)) for entry, sizing in sizings if name in sizing.submitters]
        lacking = [entry for entry, sizing in sizings if name not in sizing.submitters]
        return SingleSubmitter(name, served_by_it, lacking, unpriced if cheapest != math.inf else 0)


def _entry(results: Results, application: Application, shared: Query, rates: Rates) -> Entry:
    query = shared.but(**application.parameters, page=1)
    if query.model != shared.model:
        query = query.but(workload=None)
    resolved, problems = resolve(results, query)
    if problems:
        return Entry(application.name, query, None, f"{problems[0].path} {problems[0].message}")
    return Entry(application.name, resolved, Sizing(select(results, resolved), resolved, rates))
