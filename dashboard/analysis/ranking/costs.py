"""Money in words, and the price behind a figure as columns."""

import math
from typing import Any

from dashboard.analysis.query.prices import SYMBOLS
from dashboard.analysis.query.rates import Per, Quote, Rates
from dashboard.analysis.ranking.reading import Reading
from dashboard.results.metrics import exact
from dashboard.results.text import at_most, plural

COST_COLUMNS = (
    *("price", "per", "years", "electricity", "currency", "utilization"),
    *("system_hourly_cost", "cost_per_million_output_tokens"),
)


def money(value: float, currency: str, *, down: bool = False, up: bool = False) -> str:
    """ "$108", "$3.60" or "$0.0425". A price to negotiate for is rounded `down`, and an "at most" `up`."""
    decimals = 0 if value >= 1000 else 2 if value >= 1 or value <= 0 else 2 - math.floor(math.log10(value))
    if down or up:
        value = (math.floor if down else math.ceil)(round(value * 10**decimals, 6)) / 10**decimals
    digits = f"{value:,.{decimals}f}"
    if value >= 10:
        digits = digits.removesuffix(".00")
    elif decimals > 2:
        digits = digits.rstrip("0").ljust(4, "0")
    return _with_currency(digits, currency)


def short_money(value: float, currency: str) -> str:
    """For a headline: "$2.52M", and in full below a million."""
    rounded = float(f"{value + 0.001:.3g}")  # a half goes up, as people round
    for size, suffix in ((1e9, "B"), (1e6, "M")):
        if rounded >= size and value >= 1e6:
            return _with_currency(f"{exact(round(rounded / size, 2))}{suffix}", currency)
    return money(value, currency)


def price_unit(per: Per) -> str:
    return "to buy" if per == "purchase" else f"per {per}"


def quoted_price(price: float, currency: str) -> str:
    """A price that a person typed, with no digit lost."""
    whole, _, cents = exact(price).partition(".")
    return _with_currency(f"{whole}.{cents:0<2}" if cents else whole, currency)


def quote_text(quote: Quote, currency: str) -> str:
    text = f"{quoted_price(quote.price, currency)} {price_unit(quote.per)}"
    text += " when used" if quote.billing == "when-used" else ""
    text += f" ({quote.name})" if quote.name else ""
    if not quote.years:
        return text
    power = (
        f"with {quoted_price(quote.electricity, currency)} per kWh" if quote.electricity else "electricity not counted"
    )
    return f"{text}, over {exact(quote.years)} {plural('year', quote.years)}, {power}"


def token_cost_text(rates: Rates, system_hourly_cost: float, system_tps: float, *, bounded: bool) -> str:
    cost = money(rates.per_million_tokens(system_hourly_cost, system_tps) or 0, rates.currency, up=bounded)
    return f"{at_most(cost, bounded)} per million output tokens at {exact(rates.utilization * 100)}% utilisation"


def reading_cost_text(rates: Rates, reading: Reading) -> str | None:
    """The buyer's price, and what it makes tokens cost at the reading."""
    if not (reading.point and reading.hourly_cost and (quote := rates.quote_at(reading.point))):
        return None
    tokens = token_cost_text(rates, reading.hourly_cost, reading.point.system_tps, bounded=reading.at_least)
    if rates.lacks_electricity(reading.point, quote):
        tokens += ", without electricity (no power figure)"
    return f"{quote_text(quote, rates.currency)}: {tokens}"


def cost_figures(
    rates: Rates, quote: Quote | None, system_hourly_cost: float | None, system_tps: float
) -> tuple[Any, ...]:
    """COST_COLUMNS for one system at one measured point; all null without a price."""
    if quote is None:
        return (None,) * len(COST_COLUMNS)
    per_million = rates.per_million_tokens(system_hourly_cost, system_tps)
    terms = (quote.price, quote.per, quote.years, quote.electricity)
    return (*terms, rates.currency, rates.utilization, system_hourly_cost, per_million)


def _with_currency(digits: str, currency: str) -> str:
    return SYMBOLS.get(currency, f"{currency} ") + digits
