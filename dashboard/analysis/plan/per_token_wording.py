"""A fleet against a per-token API, in words."""

from dashboard.analysis.plan.per_token import Comparison
from dashboard.analysis.ranking.costs import money
from dashboard.results.metrics import THROUGHPUT, amount, exact
from dashboard.results.text import counted

UNMEASURED = "Nothing was measured of an API's speed: it may not meet your limits."


def tokens(count: float) -> str:
    """ "5.76 billion"."""
    rounded = float(f"{count:.3g}")
    for size, word in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if rounded >= size:
            return f"{exact(round(rounded / size, 2))} {word}"
    return amount(count)


def verdict(one: Comparison, currency: str) -> str:
    """Which is cheaper at the buyer's volume."""
    api, name = one.price.name, one.entry.name
    if one.per_million is None:
        return f"To price {name} on {api}, enter its input tokens per output token."
    if one.annual_cost is None:
        return f"To price {name} on {api}, enter its tokens a day."
    text = f"{name} on {api} would cost {money(one.annual_cost, currency)} a year"
    if one.adds is not None:
        adds = money(one.adds, currency) if one.adds else "nothing"
        than = "more than" if one.cheaper == "api" else "against"
        bill = money(one.annual_cost, currency)
        return f"{name} adds {adds} to its shared fleet, {than} {bill} a year on {api}."
    if one.fleet_cost is None:
        return f"{text}; {'its fleet has no price' if one.fleet else 'no measured system serves it'}."
    than = "less than" if one.cheaper == "api" else "more than" if one.annual_cost > one.fleet_cost else "the same as"
    return f"{text}, {than} its fleet's {money(one.fleet_cost, currency)}."


def break_even(one: Comparison) -> str | None:
    if not (one.break_even and one.capacity):
        return None
    fleet = "Its fleet" if one.adds is None else "A fleet of its own"
    text = f"{fleet} breaks even at {tokens(one.break_even)} output tokens a day"
    doubts = {
        "beyond": f", but carries only {tokens(one.capacity)}",
        "dropped": ", but would miss your limits at that load",
        "unsure": ", but may miss your limits at that load",
    }
    return f"{text}{doubts.get(one.at_break_even or '', '')}."


def assumptions(one: Comparison, currency: str) -> list[str]:
    """Where the price per token and the volume come from."""
    found, entry = [], one.entry
    if one.per_million and one.price.input:
        measured = "the load tests'" if entry.application.load_test else "the benchmark's"
        whose = measured if entry.application.input_per_output is None else "your"
        ratio = f"{whose} {exact(one.input_per_output or 0)} input tokens for each, none at a cached price"
        found.append(
            f"{one.price.name} comes to {money(one.per_million, currency)} per million output tokens, with {ratio}."
        )
    if one.volume and one.volume_from != "tokens_per_day":
        rate = one.volume / entry.hours.seconds
        demand = f"{THROUGHPUT.text(rate)} is kept up"
        if one.volume_from == "users" and entry.query.users:
            demand = f"every user draws {THROUGHPUT.text(rate / entry.query.users)}, as measured, without a pause"
        hours = f"{counted(entry.hours.length, 'hour')} a day"
        found.append(
            f"Its {tokens(one.volume)} tokens a day assume that {demand} for {hours}. "
            "Real use is likely lower, which favours the API; a figure for tokens a day would settle it."
        )
    return found


def sentences(one: Comparison, currency: str) -> list[str]:
    return [verdict(one, currency), *filter(None, [break_even(one)]), *assumptions(one, currency)]
