"""A buyer's quotes, and what they make systems cost per hour."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple, Protocol, get_args

import numpy as np

from dashboard.analysis.curves import Curve, Flags, Floats, Indices, positive
from dashboard.results.criteria import why_uncounted
from dashboard.results.point import Point

Per = Literal["system-hour", "accelerator-hour", "purchase"]
PRICE_UNITS: tuple[Per, ...] = get_args(Per)
Billing = Literal["always", "when-used"]
BILLINGS: tuple[Billing, ...] = get_args(Billing)
HOURS_PER_YEAR = 8760
DAYS_PER_YEAR = HOURS_PER_YEAR // 24
HOURS_PER_MONTH = HOURS_PER_YEAR // 12


class HourlyRate(NamedTuple):
    """The three parts add up. The last two apply to what the measured point used."""

    per_system: float = 0.0
    per_accelerator: float = 0.0
    per_kw: float = 0.0


class Quote(NamedTuple):
    """A price as the vendor gave it. Only a purchase has years and electricity."""

    price: float
    per: Per = "system-hour"
    years: float | None = None
    electricity: float | None = None  # per kWh, paid on provisioned kW around the clock
    name: str | None = None  # tells a system's quotes apart
    billing: Billing = "always"

    @property
    def rate(self) -> HourlyRate:
        if self.per == "purchase":
            assert self.years
            return HourlyRate(self.price / (self.years * HOURS_PER_YEAR), per_kw=self.electricity or 0.0)
        return HourlyRate(self.price) if self.per == "system-hour" else HourlyRate(per_accelerator=self.price)


class Points(Protocol):
    """The points of some curves, as a selection holds them."""

    @property
    def shown(self) -> Sequence[Curve]: ...
    @property
    def owners(self) -> Indices: ...
    @property
    def measures(self) -> Mapping[str, Floats]: ...


class Priced(NamedTuple):
    """Each point under its cheapest quote."""

    each: Floats  # one system, for an hour that is paid for; NaN without a price, never 0
    paid: Floats  # the share of all hours that are paid for
    quote: Indices  # its place in the curve's `offers`


class Costs(NamedTuple):
    """A row for each of a curve's quotes, and a column for each point."""

    hourly: Floats
    when_used: Flags
    power_kw: Floats  # one row: published, else the buyer's

    def cheapest(self, used: float = 1.0) -> Priced:
        """For systems that are in use for this share of the day."""
        paid = np.where(self.when_used, used, 1.0)
        quote = np.nan_to_num((self.hourly * paid).round(9), nan=np.inf).argmin(axis=0)
        points = np.arange(len(quote))
        return Priced(self.hourly[quote, points], paid[quote, points], quote)


class Rates(NamedTuple):
    """All by curve: a system's quote stands under each of its curves."""

    by_curve: Mapping[str, HourlyRate]
    currency: str = "USD"
    utilization: float = 1.0  # the share of paid hours in which the system works at its reading
    quotes: Mapping[str, Quote] = MappingProxyType({})  # the first, which `by_curve` was worked out from
    further: Mapping[str, Sequence[Quote]] = MappingProxyType({})
    power_kw: Mapping[str, float] = MappingProxyType({})  # the buyer's, for points that state none
    most_systems: Mapping[str, int] = MappingProxyType({})  # where a bid offers only so many

    @classmethod
    def of(cls, quotes: Mapping[str, Quote], currency: str = "USD", utilization: float = 1.0) -> "Rates":
        return cls({curve_id: quote.rate for curve_id, quote in quotes.items()}, currency, utilization, quotes)

    @classmethod
    def of_several(
        cls, offers: Mapping[str, Sequence[Quote]], power_kw: Mapping[str, float], currency: str, utilization: float
    ) -> "Rates":
        rates = cls.of({curve_id: quotes[0] for curve_id, quotes in offers.items()}, currency, utilization)
        further = {curve_id: tuple(quotes[1:]) for curve_id, quotes in offers.items() if len(quotes) > 1}
        return rates._replace(further=further, power_kw=power_kw)

    def offers(self, curve_id: str) -> tuple[Quote, ...]:
        return (self.quotes[curve_id], *self.further.get(curve_id, ())) if curve_id in self.quotes else ()

    def power_at(self, point: Point) -> float | None:
        return point.power_kw or self.power_kw.get(point.curve_id)

    def quote_at(self, point: Point) -> Quote | None:
        """The quote under which an hour at this point costs least."""
        if len(offers := self.offers(point.curve_id)) < 2:
            return self.quotes.get(point.curve_id)
        used, power = np.array([point.accelerators_used, self.power_at(point)], dtype=float)
        costs = hourly_costs(np.array([quote.rate for quote in offers]), used, power)
        return offers[np.nan_to_num(costs.round(9), nan=np.inf).argmin()]

    def costs(self, points: Points) -> Costs:
        ids, owners, power = [curve.id for curve in points.shown], points.owners, points.measures["power_kw"]
        if self.power_kw:
            power = np.where(
                power > 0, power, np.array([self.power_kw.get(one, np.nan) for one in ids], dtype=float)[owners]
            )
        rows = 1 + max((len(self.further.get(one, ())) for one in ids), default=0)
        cells: list[int] = []
        terms: list[float] = []
        for position, curve_id in enumerate(ids):
            if rate := self.by_curve.get(curve_id):
                first = self.quotes.get(curve_id)
                cells.append(position)
                terms += (*rate, bool(first and first.billing == "when-used"))
                for row, quote in enumerate(self.further.get(curve_id, ()), 1):
                    cells.append(row * len(ids) + position)
                    terms += (*quote.rate, quote.billing == "when-used")
        table: Floats = np.full((4, rows * len(ids)), np.nan)
        table[:, cells] = np.array(terms, dtype=float).reshape(-1, 4).T
        table = table.reshape(4, rows, len(ids)).take(owners, axis=2)
        hourly = hourly_costs(np.moveaxis(table[:3], 0, -1), points.measures["accelerators_used"], power)
        return Costs(hourly, table[3] == 1, power)

    def why_no_cost(self, head: Point) -> str:
        """Why a point of this curve has no hourly cost."""
        rate = self.by_curve.get(head.curve_id)
        return "no price" if rate is None else why_uncounted(head)

    def lacks_electricity(self, point: Point, quote: Quote | None) -> bool:
        """The quote has an electricity price, but there is no power figure to apply it to."""
        return bool(quote and quote.electricity and not self.power_at(point))

    def per_million_tokens(self, hourly_cost: float | None, system_tps: float) -> float | None:
        """The cost of a million output tokens. Cost and throughput must be those of one measured point."""
        return hourly_cost and hourly_cost / (system_tps * 3600 * self.utilization) * 1e6


NO_RATES = Rates({})


def hourly_costs(rates: Floats, accelerators_used: Floats, power_kw: Floats) -> Floats:
    """From an `HourlyRate` along the last axis. NaN without a price or a needed count: never free."""
    per_system, per_accelerator, per_kw = np.moveaxis(rates, -1, 0)
    accelerators = np.where(per_accelerator > 0, per_accelerator * positive(accelerators_used), 0)
    return positive(per_system + accelerators + per_kw * np.nan_to_num(power_kw))
