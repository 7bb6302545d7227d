"""A buyer's quotes, and what they make systems cost per hour."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple, get_args

import numpy as np

from dashboard.analysis.curves import Floats, positive
from dashboard.results.criteria import why_uncounted
from dashboard.results.point import Point

Per = Literal["system-hour", "accelerator-hour", "purchase"]
PRICE_UNITS: tuple[Per, ...] = get_args(Per)
HOURS_PER_YEAR = 8760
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

    @property
    def rate(self) -> HourlyRate:
        if self.per == "purchase":
            assert self.years
            return HourlyRate(self.price / (self.years * HOURS_PER_YEAR), per_kw=self.electricity or 0.0)
        return HourlyRate(self.price) if self.per == "system-hour" else HourlyRate(per_accelerator=self.price)


class Rates(NamedTuple):
    by_curve: Mapping[str, HourlyRate]
    currency: str = "USD"
    utilization: float = 1.0  # the share of paid hours in which the system works at its reading
    quotes: Mapping[str, Quote] = MappingProxyType({})  # what `by_curve` was worked out from

    @classmethod
    def of(cls, quotes: Mapping[str, Quote], currency: str = "USD", utilization: float = 1.0) -> "Rates":
        return cls({curve_id: quote.rate for curve_id, quote in quotes.items()}, currency, utilization, quotes)

    def why_no_cost(self, head: Point) -> str:
        """Why a point of this curve has no hourly cost."""
        rate = self.by_curve.get(head.curve_id)
        return "no price" if rate is None else why_uncounted(head)

    def lacks_electricity(self, point: Point) -> bool:
        """Its quote has an electricity price, but the point has no power figure to apply it to."""
        rate = self.by_curve.get(point.curve_id)
        return bool(rate and rate.per_kw and not point.power_kw)

    def per_million_tokens(self, hourly_cost: float | None, system_tps: float) -> float | None:
        """The cost of a million output tokens. Cost and throughput must be those of one measured point."""
        return hourly_cost and hourly_cost / (system_tps * 3600 * self.utilization) * 1e6


NO_RATES = Rates({})


def hourly_costs(rates: Floats, accelerators_used: Floats, power_kw: Floats) -> Floats:
    """Cost per point, from one `HourlyRate` row per point. NaN without a price or a needed count: never free."""
    per_system, per_accelerator, per_kw = rates.T
    accelerators = np.where(per_accelerator > 0, per_accelerator * positive(accelerators_used), 0)
    return positive(per_system + accelerators + per_kw * np.nan_to_num(power_kw))
