"""Fleets by plain loops, with no logic from the product, and purchases to try them on."""

import math
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from dashboard.analysis.query.rates import Quote
from tests.builders import curve, results_of


class Need(NamedTuple):
    """Named as the query's parameters are."""

    model: str
    max_ttft: int
    min_interactivity: int
    users: int | None
    tokens_per_s: int | None
    requests_per_user: int
    headroom: int
    spares: int


class Option(NamedTuple):
    """The fleet that one point sizes."""

    curve: Any
    point: Any
    systems: int
    working: int
    axis: str  # the figure that decides its size
    load: float
    sides: list
    verdict: str
    accelerators: int
    cost: float | None


def wait(point):
    return point.ttft_p95_ms or point.ttft_p99_ms or math.inf


def meets(point, need):
    return wait(point) <= need.max_ttft and (point.interactivity or 0) >= need.min_interactivity


def hourly(point, quote):
    if quote is None:
        return None
    if quote.per == "purchase":
        return quote.price / quote.years / 8760 + (quote.electricity or 0) * (point.power_kw or 0)
    return quote.price * ((point.accelerators_used or 0) if quote.per == "accelerator-hour" else 1)


def demands(need):
    return {"concurrency": (need.users or 0) * need.requests_per_user, "system_tps": need.tokens_per_s or 0}


def working_systems(need, **carries):
    worth = max(Fraction(asked) / Fraction(carries[axis]) for axis, asked in demands(need).items())
    return math.ceil(worth * (100 + need.headroom) / 100)


def options(one, need, quote=None):
    """For each point that meets the limits, dropped or not."""
    found, asked = [], demands(need)
    for point in one.steps:
        if not meets(point, need):
            continue
        axis = max(asked, key=lambda name: asked[name] / getattr(point, name))
        working = working_systems(need, concurrency=point.concurrency, system_tps=point.system_tps)
        load, ordered = asked[axis] / working, sorted(one.steps, key=lambda other: getattr(other, axis))
        below = [other for other in ordered if getattr(other, axis) <= load][-1:]
        above = [other for other in ordered if getattr(other, axis) >= load][:1]
        sides = below if below == above else below + above
        met = [meets(side, need) for side in sides]
        verdict = "meets" if all(met) else "unsure" if any(met) or not below else "dropped"
        systems, each = working + need.spares, hourly(point, quote)
        outlay = (systems * (point.accelerators_used or 0), systems * each if each else None)
        found.append(Option(one, point, systems, working, axis, load, sides, verdict, *outlay))
    return found


def kept(one, need, quote=None):
    return [option for option in options(one, need, quote) if option.verdict != "dropped"]


def fleets(curves, need, quotes):
    """Each curve's best fleet, the best first. Those without a cost come after those with one."""

    def merit(option):
        count = option.accelerators or math.inf
        room = option.load * option.working / getattr(option.point, option.axis)
        return round(option.cost or math.inf, 9), count, option.systems, room, -option.point.system_tps

    found = (min(kept(one, need, quotes.get(one.id)), key=merit, default=None) for one in curves)
    return sorted(filter(None, found), key=lambda option: (*merit(option), wait(option.point), option.curve.id))


def outlays(found):
    """What the ranked fleets are compared by."""
    return [option.cost for option in found if option.cost] or [one.accelerators for one in found if one.accelerators]


def estimated_systems(option, need):
    """On the straight line to the next point, where it crosses the first limit."""
    here = option.point
    there = next((point for point in option.curve.steps if point.concurrency > here.concurrency), None)
    if there is None or meets(there, need) or there.system_tps <= here.system_tps:
        return option.systems
    shares = []
    if wait(there) > need.max_ttft:
        shares.append((need.max_ttft - wait(here)) / (wait(there) - wait(here)))
    if there.interactivity < need.min_interactivity:
        shares.append((here.interactivity - need.min_interactivity) / (here.interactivity - there.interactivity))
    carries = {
        axis: getattr(here, axis) + min(shares) * (getattr(there, axis) - getattr(here, axis)) for axis in demands(need)
    }
    return working_systems(need, **carries) + need.spares


def neighbours(one):
    return list(pairwise(point.concurrency for point in one.steps))


def fictional(draw):
    """Two models. Waits and throughput go up and down; A and B are level at equal load, and each skips some loads."""
    curves = []
    for model in ("fable", "myth"):
        loads = sorted(draw.sample(range(4, 900), 8))
        shape = [load * draw.uniform(10, 30) for load in loads]
        for name, spread in (("A", 1.04), ("B", 1.04), ("C", 1.8), ("D", 1.8)):
            points = []
            for at in sorted(draw.sample(range(8), 6)):
                used = draw.choice((2, 8)) if name == "C" else 8
                rest = {"concurrency": loads[at], "accelerators_used": used, "power_kw": None if name == "D" else used}
                points.append((draw.randint(15, 90), shape[at] * draw.uniform(1, spread), draw.randint(99, 2500), rest))
            owner = "Acme" if name in "AD" else name
            curves.append(curve(name + model, *points, model=model, organization=owner, system=f"{name} box"))
    return results_of(*curves)


def some_need(draw, model, shortest, longest):
    users, tokens = round(10 ** draw.uniform(1.5, 4.5)), round(10 ** draw.uniform(3, 6))
    demand = draw.choice(((users, None), (users, None), (None, tokens), (users, tokens)))
    limits = (round(shortest * (longest / shortest) ** draw.random()), draw.randint(5, 40))
    return Need(model, *limits, *demand, draw.choice((1, 1, 2)), draw.choice((0, 0, 10)), draw.choice((0, 0, 1)))


def some_quotes(draw, ids):
    """Invented: none, one price for all, or mixed units with or without holes."""
    kind = draw.choice(("none", "same", "all", "some"))
    if kind in ("none", "same"):
        return dict.fromkeys(ids, Quote(40)) if kind == "same" else {}
    quotes = {}
    for one in ids:
        bought = Quote(draw.randint(5, 40) * 1e5, "purchase", draw.randint(3, 5), draw.choice((None, 0.15, 9)))
        rented = (Quote(draw.randint(20, 90)), Quote(draw.randint(2, 9), "accelerator-hour"))
        if kind == "all" or draw.random() < 0.6:
            quotes[one] = draw.choice((*rented, bought))
    return quotes
