"""A plan for all of a buyer's applications at once."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from dashboard.analysis.curves import Results
from dashboard.analysis.plan.application import Application, Entry, read_application
from dashboard.analysis.plan.fleet import Fleet
from dashboard.analysis.plan.frontier import CAP_SLACK, Chosen
from dashboard.analysis.plan.order import Order
from dashboard.analysis.plan.per_token import ApiPrice, Comparison
from dashboard.analysis.plan.planner import BestFound, Planner, choices, contenders
from dashboard.analysis.plan.totals import Sum, Totals
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import HOURS_PER_YEAR, Rates

__all__ = ["Application", "Entry", "Plan", "Portfolio", "RunnerUp", "SingleSubmitter", "Totals", "read_application"]

Standing = Literal["within", "over", "unknown"]


class Plan(NamedTuple):
    """Fleets that together serve one application of each choice."""

    orders: Sequence[Order]

    @property
    def totals(self) -> Totals:
        return Totals([order.fleet for order in self.orders])

    @property
    def shares(self) -> bool:
        return any(order.is_shared for order in self.orders)


class RunnerUp(NamedTuple):
    """The next best plan with one fleet moved to another system."""

    plan: Plan
    instead_of: Order
    order: Order


class SingleSubmitter(NamedTuple):
    """The best plan that buys from one submitter only, with a fleet for each application and no power cap."""

    name: str
    served: Sequence[tuple[Entry, Fleet]]
    lacking: Sequence[Entry]  # applications that others serve and it does not
    unpriced_rivals: int  # submitters that serve as many, and lost for want of a price

    @property
    def totals(self) -> Totals:
        return Totals([fleet for _, fleet in self.served])


class Portfolio:
    """The recommended plan, and what it is compared with. The query's filters and allowances apply to all of it.

    `incomplete`: some application or assumption could not be read, so nothing is said to be within a limit.
    `lacks_a_quote`: one that could matter is at fault. It may move a total either way, so no verdict is given.
    `from_bids`: the applications, already sized among their bids, in place of the published results.
    """

    def __init__(
        self,
        results: Results,
        applications: Sequence[Application],
        query: Query,
        rates: Rates,
        api_prices: Sequence[ApiPrice] = (),
        *,
        incomplete: bool = False,
        lacks_a_quote: bool = False,
        from_bids: Sequence[Entry] | None = None,
    ) -> None:
        self.query, self.rates, self.api_prices, self.incomplete = query, rates, api_prices, incomplete
        self.lacks_a_quote, self.has_faults = lacks_a_quote, incomplete or lacks_a_quote
        self.from_bids = from_bids is not None
        self.entries = list(from_bids or (Entry.of(results, one, query, rates) for one in applications))
        self._planner = Planner(self.entries)
        self._places = {entry: place for place, entry in enumerate(self.entries)}
        self.cheapest, self.plan, self.search = self._plans(share=query.share)  # whatever the cap, and within it
        self.orders, self.totals = self.plan.orders, self.plan.totals
        self.order_of = {entry: order for order in self.orders for entry in order.entries}
        self.served = [(entry, self.order_of[entry].fleet) for entry in self.entries if entry in self.order_of]
        self.choices = [some for some in choices(self.entries) if len(some) > 1]
        self.unserved = [slot[0] for slot in map(contenders, choices(self.entries)) if slot[0].best is None]
        # Alternatives that do not count.
        self.set_aside = [entry for entry in self.entries if entry not in self.order_of and entry not in self.unserved]

    def _plans(self, *, share: bool) -> tuple[Plan, Plan, BestFound]:
        found, cap = self._planner.cheapest(share=share), self.query.power_cap
        cheapest = self._plan(found.chosen or [])
        if not self.breaks_cap(cheapest):
            return cheapest, cheapest, found
        found = self._planner.cheapest(share=share, cap=cap)
        return cheapest, self._plan(found.chosen) if found.chosen else cheapest, found

    def _plan(self, chosen: Sequence[Chosen]) -> Plan:
        orders = (options.build(place) for options, place in chosen)
        return Plan(sorted(orders, key=lambda order: self._places[order.entries[0]]))

    @property
    def is_capped(self) -> bool:
        """Whether the cheapest plan gave way to one that keeps the power cap."""
        return self.plan is not self.cheapest

    @property
    def is_each_best(self) -> bool:
        """Whether every application that counts simply has its own best fleet."""
        return not (self.is_capped or self.plan.shares)

    @cached_property
    def other_way(self) -> Plan:
        """The plan with sharing switched the other way."""
        return self._plans(share=not self.query.share)[1]

    @property
    def apart(self) -> Plan:
        return self.other_way if self.query.share else self.plan

    @property
    def shared(self) -> Plan:
        return self.plan if self.query.share else self.other_way

    @property
    def sharing_saves(self) -> float | None:
        """A year, whether sharing is on or off. None without every price, or if only one of the two keeps the cap."""
        if self.breaks_cap(self.apart) != self.breaks_cap(self.shared):
            return None
        apart, shared = self.apart.totals.annual_cost, self.shared.totals.annual_cost
        return None if apart is None or shared is None else round(apart - shared, 6)

    def breaks_cap(self, plan: Plan) -> bool:
        return self.query.power_cap is not None and _exceeds(plan.totals.sum("power_kw"), self.query.power_cap)

    @property
    def against_budget(self) -> Standing | None:
        return self._against(self.totals.sum("annual_cost"), self.query.budget)

    @property
    def against_cap(self) -> Standing | None:
        """ "over" means that no plan was found to keep it."""
        return self._against(self.totals.sum("power_kw"), self.query.power_cap)

    def _against(self, total: Sum, most: float | None) -> Standing | None:
        if most is None:
            return None
        if self.lacks_a_quote:
            return "unknown"
        if _exceeds(total, most):
            return "over"
        return "unknown" if total.missing or self.unserved or self.incomplete or not self.orders else "within"

    @cached_property
    def annual_costs(self) -> dict[Entry, float | None]:
        """By application, adding up to the total. A shared fleet's cost is split by the work that each gives it."""
        costs = {
            entry: order.fleet.annual_cost and order.fleet.annual_cost * share
            for order in self.orders
            for entry, share in zip(order.entries, order.shares, strict=True)
        }
        return {entry: costs[entry] for entry, _ in self.served}

    @cached_property
    def runner_up(self) -> RunnerUp | None:
        """It keeps the power cap if the plan does. Where any fleet has a cost, only costs are compared."""
        found, priced = [], any(order.fleet.hourly_cost for order in self.orders)
        cap = self.query.power_cap if self.against_cap == "within" or self.is_capped else None
        for order in self.orders:
            fleet, sizing, options = order.fleet, order.entries[0].sizing, self._planner.options(order.entries)
            assert sizing
            fits = options.curves != sizing.selection.positions[fleet.curve.id]
            if cap:
                fits &= options.power_kw + (self.totals.power_kw or 0) - (fleet.power_kw or 0) <= cap * (1 + CAP_SLACK)
            if fits.any() and bool(fleet.hourly_cost) == priced:
                place = int(np.argmax(fits))
                extra = abs(options.outlay[place]) - (fleet.hourly_cost or fleet.accelerators or 0)
                found.append((extra, order, options, place))
        if not found:
            return None
        _, old, options, place = min(found, key=lambda one: one[0])
        new = options.build(place)
        return RunnerUp(Plan([new if order is old else order for order in self.orders]), old, new)

    @cached_property
    def other_quotes(self) -> list[tuple[Order, Fleet]]:
        """Each fleet at its best losing quote: to buy if it is rented, and the reverse, where there is one."""
        found = []
        for order in self.orders:
            own = order.fleet
            others = (order.under(quote) for quote in self.rates.offers(own.curve.id) if quote != own.quote)
            if own.annual_cost and (priced := [fleet for fleet in others if fleet.annual_cost]):
                other_kind = [fleet for fleet in priced if bool(fleet.up_front) != bool(own.up_front)]
                found.append((order, min(other_kind or priced, key=lambda fleet: fleet.annual_cost or 0)))
        return found

    @cached_property
    def dearer_than_api(self) -> list[tuple[Order, float]]:
        """Shared fleets that cost more than all their applications would on APIs, with that bill a year.

        Each application may add little to such a fleet, so that moving any one of them saves nothing.
        """
        found = []
        for order in self.orders:
            bills = [some[0].annual_cost for entry in order.entries if (some := self.comparisons.get(entry))]
            if order.is_shared and len(known := list(filter(None, bills))) == len(order.entries):
                found.append((order, math.fsum(known)))
        return [(order, bill) for order, bill in found if bill < (order.fleet.annual_cost or 0)]

    @cached_property
    def comparisons(self) -> dict[Entry, list[Comparison]]:
        """For each application whose model has API prices, cheapest API first."""
        found = {}
        for entry in self.entries:
            model, order = (entry.query.model or "").casefold(), self.order_of.get(entry)
            if prices := [price for price in self.api_prices if price.model.casefold() == model]:
                fleet = order.fleet if order and not order.is_shared else entry.best
                adds = self._adds(entry, order) if order and order.is_shared else None
                some = (Comparison(entry, price, fleet, adds) for price in prices)
                found[entry] = sorted(some, key=lambda one: one.per_million or math.inf)
        return found

    def _adds(self, entry: Entry, order: Order) -> float | None:
        rest = [other for other in order.entries if other is not entry]
        apart = sum(self._planner.options([other]).least.real for other in rest)
        without = min(apart, self._planner.options(rest).least.real)
        return order.fleet.hourly_cost and max(0.0, round(order.fleet.hourly_cost - without, 6)) * HOURS_PER_YEAR

    @property
    def mixes_submitters(self) -> bool:
        """Whether buying from a single submitter would be another plan."""
        single = self.single_submitter if self.is_each_best else None
        return bool(single and single.totals.fleets != self.totals.fleets)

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


def _exceeds(total: Sum, most: float) -> bool:
    """What is known already does, whatever is missing."""
    return total.known > most * (1 + CAP_SLACK)
