"""An application's fleet against an API that is paid per token."""

import math
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import numpy as np

from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.at_load import AtLoad, Verdict
from dashboard.analysis.plan.fleet import Fleet
from dashboard.analysis.query.prices import Faults, is_blank, read_token_price
from dashboard.analysis.query.rates import DAYS_PER_YEAR
from dashboard.analysis.ranking.scoring import Scores
from dashboard.results.models import model_id
from dashboard.results.text import MAX_TEXT, printable

API_FIELDS = ("model", "name", "input", "output")
MAX_API_PRICES = 200
_MOST_STEPS = 200
_CHART_REACH = 1.5  # times the larger of volume and break-even


class ApiPrice(NamedTuple):
    model: str
    name: str
    input: float  # per million tokens
    output: float


def read_api_price(values: Mapping[str, Any], currency: str) -> tuple[ApiPrice | None, Faults]:
    faults, prices = {"model": "A model is needed"} if is_blank(values.get("model")) else {}, []
    for field in ("input", "output"):
        try:
            if is_blank(values.get(field)):
                raise ValueError(f"A price per million {field} tokens is needed")
            prices.append(read_token_price(values[field], currency))
        except ValueError as error:
            faults[field] = str(error)
    if not faults and not prices[1]:
        faults["output"] = "The price must be above 0"
    if faults:
        return None, faults
    name = printable(str(values.get("name") or ""))[:MAX_TEXT] or "API"
    return ApiPrice(model_id(str(values["model"])), name, *prices), {}


class FleetStep(NamedTuple):
    """A fleet of one size, over the daily output tokens for which it is the smallest."""

    above: float
    up_to: float
    systems: int
    annual_cost: float


class Comparison(NamedTuple):
    """Volumes are output tokens a day. What cannot be worked out is None."""

    entry: Entry
    price: ApiPrice
    fleet: Fleet | None  # what the application takes on its own
    adds: float | None  # if it shares a fleet: how much less a year that would cost without it

    @property
    def input_per_output(self) -> float | None:
        """The buyer's, else the benchmark's."""
        stated, sizing = self.entry.application.input_per_output, self.entry.sizing
        return stated if stated is not None or sizing is None else sizing.selection.input_per_output

    @property
    def per_million(self) -> float | None:
        """A million output tokens, with the input that goes with them."""
        ratio = self.input_per_output if self.price.input else 0
        return None if ratio is None else self.price.output + self.price.input * ratio

    @property
    def volume_from(self) -> Literal["tokens_per_day", "tokens_per_s", "users"]:
        if self.entry.application.tokens_per_day:
            return "tokens_per_day"
        return "tokens_per_s" if (self.entry.query.tokens_per_s or 0) > self._users_draw else "users"

    @property
    def volume(self) -> float | None:
        """As stated, else the demand kept up through all of the application's hours."""
        rate = max(self._users_draw, self.entry.query.tokens_per_s or 0)
        return self.entry.application.tokens_per_day or rate * self.entry.hours.seconds or None

    @property
    def annual_cost(self) -> float | None:
        """Of the API, at the buyer's volume."""
        return self.volume and self.api_cost(self.volume)

    @property
    def fleet_cost(self) -> float | None:
        return self.fleet.annual_cost if self.fleet else None

    @property
    def break_even(self) -> float | None:
        """The volume at which the API costs what the fleet does."""
        return self.fleet_cost and self.per_million and self.fleet_cost / DAYS_PER_YEAR / self.per_million * 1e6

    @property
    def capacity(self) -> float | None:
        """The most that the fleet carries within the application's hours, with its headroom and spares."""
        return self.fleet and (self.fleet.systems - self.entry.query.spares) * self._one_carries

    @property
    def at_break_even(self) -> Verdict | Literal["beyond"] | None:
        """What the measurements say of the fleet at that load, unless it is beyond its capacity."""
        sizing, query = self.entry.sizing, self.entry.query
        if not (sizing and self.fleet and self.break_even and self.capacity):
            return None
        if self.break_even > self.capacity:
            return "beyond"
        there = query.but(users=None, tokens_per_s=self.break_even / self.entry.hours.seconds)
        scores = Scores(sizing.selection, there, sizing.rates)
        working = np.full(len(scores.tps), float(self.fleet.systems - query.spares))
        return AtLoad(scores, working).running(self.fleet.at).verdict

    @property
    def cheaper(self) -> Literal["api", "fleet"] | None:
        """At the buyer's volume. An application that shares a fleet is charged only what it adds."""
        fleet = self.fleet_cost if self.adds is None else self.adds
        if fleet is None or self.annual_cost is None:
            return None
        return "api" if self.annual_cost < fleet else "fleet"

    @property
    def reach(self) -> float:
        """Where a chart of cost over volume may end."""
        return _CHART_REACH * max(self.volume or 0, self.break_even or 0)

    @property
    def steps(self) -> list[FleetStep]:
        """From no volume to `reach`, at the fleet's point and quote. Very many steps are taken several at a time."""
        if not (self.fleet and self.fleet_cost):
            return []
        one, each, spares = self._one_carries, self.fleet_cost / self.fleet.systems, self.entry.query.spares
        most = max(1, math.ceil(self.reach / one))
        stride = math.ceil(most / _MOST_STEPS)
        sizes = range(stride, most + stride, stride)
        return [FleetStep((size - stride) * one, size * one, size + spares, (size + spares) * each) for size in sizes]

    def api_cost(self, volume: float) -> float | None:
        """A year of this daily volume."""
        return self.per_million and volume * DAYS_PER_YEAR * self.per_million / 1e6

    @property
    def _users_draw(self) -> float:
        """Tokens/s, at the rate per request of the point that sized the fleet."""
        in_flight = (self.entry.query.users or 0) * self.entry.query.requests_per_user
        return in_flight * self.fleet.system_tps / self.fleet.concurrency if self.fleet else 0

    @property
    def _one_carries(self) -> float:
        assert self.fleet
        return self.fleet.system_tps * self.entry.hours.seconds / (1 + self.entry.query.headroom / 100)
