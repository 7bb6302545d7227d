"""A purchase's charts. Each is None where no price gives it anything to draw."""

from collections.abc import Sequence
from typing import NamedTuple

from dashboard.analysis.plan.per_token import Comparison
from dashboard.analysis.plan.per_token_wording import tokens
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.ranking.costs import money, short_money
from dashboard.analysis.ranking.frontier import XY
from dashboard.charts.axes import axis_between
from dashboard.charts.spec import Area, Axis, Callout, ChartSpec, Guide, LimitLine, Mark, Note, Series
from dashboard.charts.style import COLOURS, GREY, Style
from dashboard.results.text import counted

MOST_BARS, MOST_APIS = 10, 3
_LONGEST_NAME, _PIECES = 40, 20
_BLUE = Style(COLOURS[0], "circle")
_ADDS = Style(COLOURS[4], "circle")
_API_STYLES = (Style(COLOURS[1], "square"), Style(COLOURS[2], "diamond", "dash"), Style(COLOURS[3], "cross", "dot"))
_SCALES = ((1e12, "trillions"), (1e9, "billions"), (1e6, "millions"), (1e3, "thousands"))


class Bar(NamedTuple):
    name: str
    cost: float  # a year
    muted: bool = False


def cost_bars(plan: Portfolio) -> list[Bar]:
    """The applications that have a cost, dearest first. Past MOST_BARS, the last bar sums the rest."""
    bars = [Bar(entry.name, cost) for entry, cost in plan.annual_costs.items() if cost]
    bars.sort(key=lambda bar: -bar.cost)
    if len(bars) > MOST_BARS:
        rest = bars[MOST_BARS - 1 :]
        bars[MOST_BARS - 1 :] = [Bar(f"The other {len(rest):,}", sum(bar.cost for bar in rest), muted=True)]
    return bars


def plan_bars(plan: Portfolio) -> list[Bar]:
    """The plan and those that it was chosen over, as far as each has every price."""
    if not plan.totals.annual_cost:
        return []
    other_way = "Without sharing" if plan.query.share else "With sharing"
    other_way += ", over the power cap" if plan.breaks_cap(plan.other_way) else ""
    others = {
        "Runner-up": plan.runner_up and plan.runner_up.plan,
        other_way: plan.other_way if plan.shared.shares else None,
        "Without the power cap": plan.cheapest if plan.is_capped else None,
    }
    costs = {name: other.totals.annual_cost for name, other in others.items() if other}
    this = "This plan, incomplete" if plan.unserved or plan.has_faults else "This plan"
    return [Bar(this, plan.totals.annual_cost), *(Bar(name, cost, True) for name, cost in costs.items() if cost)]


def cost_chart(plan: Portfolio) -> ChartSpec | None:
    """A bar for each application, named above it. On a page it wants about 44 px a bar, and 60 for the axis."""
    if not (bars := cost_bars(plan)):
        return None
    remarks = ["A shared fleet's cost is split by the work that each application gives it."] * plan.plan.shares
    if lacking := len(plan.unserved) + sum(not cost for cost in plan.annual_costs.values()):
        remarks.append(f"Not shown: {counted(lacking, 'application')} without a fleet or a price.")
    return _bar_chart("cost", "Cost by application", bars, plan.rates.currency)._replace(remarks=remarks)


def budget_chart(plan: Portfolio) -> ChartSpec | None:
    bars, budget, currency = plan_bars(plan), plan.query.budget, plan.rates.currency
    if not bars or (len(bars) == 1 and not budget):
        return None
    spec = _bar_chart("budget", f"Cost a year{' against the budget' if budget else ''}", bars, currency, budget)
    limits = [LimitLine("x", budget, f"Budget: {short_money(budget, currency)}", "above")] if budget else []
    return spec._replace(limits=limits)


def api_chart(comparisons: Sequence[Comparison], currency: str) -> ChartSpec | None:
    """For one application's `plan.comparisons`: the cheapest APIs, and the break-even with the cheapest of all."""
    drawn = [one for one in comparisons if one.annual_cost][:MOST_APIS]
    if not drawn:
        return None
    first, widest = drawn[0], max(drawn, key=lambda one: one.reach)
    volume, reach, fleet_cost = first.volume or 0, widest.reach, first.fleet_cost
    series = [_api_series(place, one, reach, currency) for place, one in enumerate(drawn)]
    if fleet_cost:
        name = "Its fleet" if first.adds is None else "A fleet of its own"
        mark = Mark(volume, fleet_cost, hover=_hover(name, volume, fleet_cost, currency))
        series.insert(0, Series("fleet", name, "", _BLUE, _staircase(widest), [mark], tag=name))
    if first.adds is not None:
        name = "What it adds to the shared fleet"
        mark = Mark(volume, first.adds, hover=_hover(name, volume, first.adds, currency))
        series.append(Series("adds", name, "", _ADDS, [(volume, first.adds)], [mark], tag=name))
    x = _axis("Output tokens a day", reach)
    y = _axis("Cost a year", 1.15 * max(cost for one in series for _, cost in one.line), currency)
    spec = ChartSpec(
        "api",
        f"{first.entry.name}: cost a year by daily volume",
        x,
        y,
        series,
        guides=[Guide((volume, 0), (volume, y.high), GREY)],
        notes=[
            Note(f"Your volume: {tokens(volume)}", (volume, y.high), "right" if volume > reach / 2 else "left", "top")
        ],
    )
    if not (fleet_cost and first.break_even):
        return spec
    at, text = (first.break_even, fleet_cost), f"Break-even: {tokens(first.break_even)}"
    remarks = ["Steps add systems to the fleet that you need. Only its own size was checked against your limits."]
    if first.at_break_even != "beyond":
        return spec._replace(callout=Callout(text, at), remarks=remarks)
    way = Guide((volume, fleet_cost), at, _BLUE.colour, _hover("Break-even", *at, currency))
    remarks.append("The break-even lies off the steps, since this fleet cannot carry that much.")
    return spec._replace(guides=[*spec.guides, way], callout=Callout(f"{text}, beyond this fleet", at), remarks=remarks)


def short_name(name: str) -> str:
    """Cut in the middle, since names often differ only at their ends."""
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 11]}…{name[-10:]}"


def _bar_chart(name: str, title: str, bars: Sequence[Bar], currency: str, budget: float | None = None) -> ChartSpec:
    x = _axis("Cost a year", 1.08 * max(budget or 0, *(bar.cost for bar in bars)), currency)
    areas, notes = [], []
    for row, bar in enumerate(reversed(bars)):
        areas.append(Area(0, bar.cost, row + 0.12, row + 0.5, "" if bar.muted else name))
        notes.append(Note(f"{short_name(bar.name)}: {money(bar.cost, currency)}", (0, row + 0.73)))
    # The room on top is for the budget's label.
    y = Axis("", 0, len(bars) + (0.3 if budget else 0), False, ())
    return ChartSpec(name, title, x, y, [Series(name, title, "", _BLUE)], notes=notes[::-1], areas=areas[::-1])


def _axis(title: str, high: float, currency: str = "") -> Axis:
    scale, word = next((pair for pair in _SCALES if high >= pair[0]), (1, ""))
    unit = " ".join(filter(None, (currency, word)))
    return axis_between(f"{title} ({unit})" if unit else title, 0, high, log=False, scale=scale)


def _api_series(place: int, one: Comparison, reach: float, currency: str) -> Series:
    name, volume, cost = one.price.name, one.volume or 0, one.annual_cost or 0
    mark = Mark(volume, cost, hover=_hover(name, volume, cost, currency))
    # In short pieces, since labels keep clear of each piece's bounding box.
    line = [(at, one.api_cost(at) or 0) for at in (reach * piece / _PIECES for piece in range(_PIECES + 1))]
    return Series(f"api-{place}", name, "", _API_STYLES[place], line, [mark], tag=name)


def _staircase(one: Comparison) -> list[XY]:
    """It never falls below the fleet as sized, whose break-even is the one that is stated."""
    least = one.fleet_cost or 0
    return [(min(x, one.reach), max(least, step.annual_cost)) for step in one.steps for x in (step.above, step.up_to)]


def _hover(name: str, volume: float, cost: float, currency: str) -> list[str]:
    return [name, f"{tokens(volume)} output tokens a day", f"{money(cost, currency)} a year"]
