"""One fleet of a plan with the applications that it serves, and the fleets that could serve them instead."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dashboard.analysis.curves import Floats, Indices
from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.at_load import Running
from dashboard.analysis.plan.fleet import Fleet
from dashboard.analysis.query.rates import Quote, hourly_costs
from dashboard.analysis.ranking.reading import known

# Cost an hour, then the accelerators of fleets without a price. Complex numbers add up, and sort in that order.
Outlays = NDArray[np.complex128]
_UNCOUNTED = 1e9  # in place of a system's accelerators, so that it comes after all that have a count


class Hour(NamedTuple):
    """What a fleet does in one hour of the day."""

    entries: tuple[Entry, ...]
    systems: int  # at work; the rest are idle
    full: float  # the demand, without headroom, as a share of what all but the spares carry
    running: Running  # of each system at work


class Order(NamedTuple):
    entries: tuple[Entry, ...]
    fleet: Fleet  # if shared, it is as large as its largest hour, and `running` is that hour's or an unsure one's
    hours: Sequence[Hour | None]  # from 00:00; None where it is idle
    shares: Sequence[float] = (1.0,)  # each application's part of the work, by which the cost is split

    @classmethod
    def alone(cls, entry: Entry, fleet: Fleet) -> "Order":
        busy = Hour((entry,), fleet.systems - entry.query.spares, fleet.running.full, fleet.running)
        covered = entry.hours.covered
        return cls((entry,), fleet, [busy if hour in covered else None for hour in range(24)])

    @property
    def is_shared(self) -> bool:
        return len(self.entries) > 1

    @property
    def fullness(self) -> list[float]:
        """24 figures between 0 and 1."""
        return [hour.full if hour else 0.0 for hour in self.hours]

    def under(self, quote: Quote) -> Fleet:
        """The same fleet for the same hours, at another quote for its system."""
        fleet, busy = self.fleet, 1 - self.hours.count(None) / 24
        used, power_kw = np.array([fleet.accelerators, fleet.power_kw], dtype=float) / fleet.systems
        each = known(hourly_costs(np.array([quote.rate]), used, power_kw)[0])
        paid = busy if quote.billing == "when-used" else 1.0
        return fleet._replace(quote=quote, per=quote.per, system_hourly_cost=each, paid=paid)


class Options(NamedTuple):
    """Fleets for the same applications, best first. Each has whatever they are compared by."""

    outlay: Outlays
    power_kw: Floats  # NaN where unknown
    curves: Indices  # positions in the applications' selection
    build: Callable[[int], Order]
    unpriced: bool = False  # whether others were left out for lack of a price

    @property
    def least(self) -> complex:
        return complex(self.outlay[0]) if len(self.outlay) else complex(np.inf)


def outlays(by_cost: bool, hourly_cost: Floats, accelerators: Floats, systems: Floats) -> Outlays:
    if by_cost:
        return hourly_cost.round(9).astype(complex)
    found: Outlays = 1j * np.where(np.isnan(accelerators), systems * _UNCOUNTED, accelerators)
    return found


def is_less(one: complex, other: complex) -> bool:
    """By more than sums of floats can differ."""
    if abs(one.real - other.real) > 1e-7 + 1e-12 * min(one.real, other.real):
        return one.real < other.real
    return one.imag < other.imag


def own_options(entry: Entry) -> Options:
    """For a served application alone. The first is its sizing's best."""
    sizing, best = entry.sizing, entry.best
    assert sizing and best
    found = sizing.candidates
    outlay = outlays(sizing.by_cost, found.hourly_cost, found.accelerators, found.systems)
    order = np.lexsort(
        (found.load, found.systems, found.accelerators, outlay.real + outlay.imag, found.points != best.at)
    )
    order = order[~np.isnan(outlay[order])]

    def build(place: int) -> Order:
        return Order.alone(entry, sizing.fleet_at(int(found.points[order[place]])) if place else best)

    return Options(outlay[order], found.power_kw[order], found.curves[order], build, len(order) < len(outlay))
