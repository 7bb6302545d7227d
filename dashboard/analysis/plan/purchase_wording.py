"""The whole purchase in words, for page, terminal, memo and deck. A sentence that does not apply is None."""

import math
from collections.abc import Iterable, Sequence

from dashboard.analysis.plan import portfolio_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.bids.offer import CURVE_PREFIX
from dashboard.analysis.plan.order import Order
from dashboard.analysis.plan.portfolio import Plan, Portfolio
from dashboard.analysis.plan.wording import kw_against
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.costs import money, quote_text, short_money
from dashboard.analysis.ranking.leads import are_level
from dashboard.results.metrics import exact
from dashboard.results.text import at_least, counted, listed

_MOST_NAMED = 3
_FAR_OVER = 100  # times the budget, past which a percentage says nothing


def headline(plan: Portfolio) -> str:
    """ "$2.52M a year, 84% of your budget"; without every price, what is known. It has no full stop."""
    if not plan.entries:
        return "Add an application to see what it takes"
    if not plan.orders:
        return portfolio_wording.summary(plan).removesuffix(".")
    cost, budget = plan.totals.sum("annual_cost"), plan.query.budget
    if cost.known:
        text = f"{'At least ' if cost.missing else ''}{short_money(cost.known, plan.rates.currency)} a year"
        if up_front := plan.totals.up_front:
            text += f" ({short_money(up_front, plan.rates.currency)} up front)"
        if budget and plan.against_budget != "unknown":
            text += f", {_share(cost.known / budget, over=plan.against_budget == 'over')} your budget"
    else:
        text = _size(plan.plan)
    if plan.unserved:
        text += f", for {len(plan.served):,} of {len(plan.served) + len(plan.unserved):,} applications"
    elif plan.has_faults:
        text += ", without the entries to correct"
    if tested := on_load_tests(plan):
        partly = len(tested) < len(plan.orders)
        text += f", resting {'partly on load tests' if partly else 'on load tests and not on MLPerf results'}"
    doubts = ["is over your power cap"] if plan.against_cap == "over" else []
    doubts += ["may miss your limits"] if plan.totals.unsure else []
    joint = "and" if plan.against_budget == "over" else "but"
    return f"{text}, {joint} it {listed(doubts)}" if doubts else text


def on_load_tests(plan: Portfolio) -> list[Order]:
    return [order for order in plan.orders if order.fleet.curve.is_load_test]


def recommendation(plan: Portfolio) -> str | None:
    """What to get."""
    if not plan.orders:
        return None
    if len(plan.orders) > _MOST_NAMED:
        kinds = some_of(dict.fromkeys(wording.named(order.fleet.curve) for order in plan.orders))
        return f"{len(plan.orders):,} fleets, {counted(plan.totals.systems, 'system')} in all, of {kinds}."
    return f"{'; '.join(map(order_line, plan.orders))}."


def order_line(order: Order) -> str:
    """ "1 system of Google · 72× GB300, shared by Chat and Batch"."""
    return f"{_fleet(order)}{', shared by' if order.is_shared else ' for'} {names(order.entries)}"


def order_terms(plan: Portfolio, order: Order) -> str:
    """ "72 accelerators, 152 kW, $2,522,880 a year at $4 per accelerator-hour"."""
    fleet, currency = order.fleet, plan.rates.currency
    parts = [plan_wording.accelerators([fleet])] if fleet.accelerators else []
    parts.append(plan_wording.power(fleet.power_kw) if fleet.power_kw else "no power figure")
    if fleet.annual_cost and fleet.quote:
        each = ", each system" if fleet.per == "purchase" and fleet.systems > 1 else ""
        parts.append(f"{money(fleet.annual_cost, currency)} a year{each} at {quote_text(fleet.quote, currency)}")
        parts += [f"{money(fleet.up_front, currency)} up front"] if fleet.up_front and fleet.systems > 1 else []
    else:
        parts.append(plan.rates.why_no_cost(fleet.curve.head))
    return ", ".join(parts)


def fullness(order: Order) -> str:
    """The 24 hours in words."""
    peak, idle = max(order.fullness), order.hours.count(None)
    text = f"{f'{peak:.0%}' if peak >= 0.01 else 'Under 1%'} full in its busiest hour"
    return f"{text}, and idle for {counted(idle, 'hour')} a day." if idle else f"{text}."


def cost(plan: Portfolio) -> str | None:
    """The totals in full, or what keeps them from being known."""
    totals, currency = plan.totals, plan.rates.currency
    due = f" {money(totals.up_front, currency)} is due up front, and is spread over its years of use."
    due = due if totals.up_front else ""
    if totals.annual_cost and totals.three_year_cost:
        year, three = money(totals.annual_cost, currency), money(totals.three_year_cost, currency)
        return f"{year} a year, {three} over three years.{due}"
    if unpriced := [entry for entry, fleet in plan.served if not fleet.hourly_cost]:
        if len(unpriced) < len(plan.served):
            return f"The total lacks a price for {names(unpriced)}.{due}"
        if totals.sum("accelerators").known:
            return "Add quotes to see what it costs: the fewest accelerators need not be the cheapest."
        return "Add quotes to see what it costs. With no accelerator counts, only numbers of systems were compared."
    return None


def budget(plan: Portfolio) -> str | None:
    most, total, currency = plan.query.budget, plan.totals.sum("annual_cost"), plan.rates.currency
    if most is None or not plan.orders:
        return None
    yours = f"your budget of {money(most, currency)} a year"
    if plan.against_budget == "unknown":
        return f"It cannot be checked against {yours} until {_lacking(plan, 'every fleet has a price')}."
    gap = money(abs(total.known - most), currency)
    if plan.against_budget == "over":
        return f"It is {at_least(gap, bool(total.missing or plan.unserved))} over {yours}."
    return f"It leaves {gap} of {yours}." if most - total.known >= 0.01 else f"It takes all of {yours}."


def power(plan: Portfolio) -> str | None:
    """Against the cap."""
    cap, total, search = plan.query.power_cap, plan.totals.sum("power_kw"), plan.search
    if cap is None or not plan.orders:
        return None
    yours = f"your cap of {exact(cap)} kW"
    among = " among fleets with a price and a power figure" if search.lacked_a_figure else ""
    among = among if plan.rates.by_curve else among.replace("a price and ", "")
    if plan.against_cap == "over":
        none = f"No plan{among} keeps it" if search.exhaustive else f"No plan{among} was found that keeps it"
        none += " with the bids and awards as they stand" if plan.from_bids else ""
        kept = not plan.query.share and plan.shared.totals.power_kw and plan.shared.totals.power_kw <= cap
        needs = at_least(kw_against(total.known, cap), bool(total.missing))
        return f"It needs {needs}, over {yours}. {none}{' without sharing' if kept else ''}."
    text = f"It needs {kw_against(total.known, cap)}, within {yours}."
    if plan.against_cap == "unknown":
        missing = some_of(dict.fromkeys(order.fleet.curve.label for order in plan.orders if not order.fleet.power_kw))
        source = f"the bid of {missing} gives its points' kW" if plan.from_bids else f"you enter the kW of {missing}"
        text = f"It cannot be checked against {yours} until {_lacking(plan, source)}."
    if not plan.is_capped:
        return text
    free, best = plan.cheapest.totals, "cheapest" if plan.totals.annual_cost else "smallest"
    needs = at_least(kw_against(free.sum("power_kw").known, cap), free.power_kw is None)
    text += f" It is the {best} plan{'' if search.exhaustive else ' found'}{among} that keeps the cap:"
    return f"{text} the {best} of all, at {_outlay(plan, plan.cheapest)}, needs {needs}."


def sharing(plan: Portfolio) -> str | None:
    """What sharing saves, whether it is on or off."""
    apart, shared, on = plan.apart, plan.shared, plan.query.share
    if plan.from_bids:
        return "Each lot is bid for on its own, so no fleet is shared." if on else None
    if not shared.shares:
        models = [entry.query.model for entry, _ in plan.served]
        if len(set(models)) < len(models):
            return f"No saving {'comes' if plan.search.exhaustive else 'was found'} from sharing fleets."
        return "Only applications on the same model can share a fleet." if on and len(models) > 1 else None
    if plan.breaks_cap(apart) != plan.breaks_cap(shared):  # so the difference is no saving
        other, cap = plan.other_way, plan.query.power_cap or 0
        text, kw = (
            f"{'Apart' if on else 'Shared'}, the plan would be {_outlay(plan, other)}",
            other.totals.sum("power_kw"),
        )
        if plan.breaks_cap(other):
            return f"{text} and need {at_least(kw_against(kw.known, cap), bool(kw.missing))}, over your power cap."
        return f"{text}." if kw.missing else f"{text} and keep your power cap."
    saves, currency = plan.sharing_saves, plan.rates.currency
    fewer = (apart.totals.sum("accelerators").value or 0) - (shared.totals.sum("accelerators").value or math.inf)
    if saves and saves > 0:
        gain = f"{money(saves, currency)} a year"
    elif saves is None and fewer > 0:
        gain = counted(int(fewer), "accelerator")
    elif saves is None and (systems := apart.totals.systems - shared.totals.systems) > 0:
        gain = counted(systems, "system")
    else:
        other = plan.other_way
        over = ", and over your power cap" if plan.breaks_cap(other) else ""
        return f"{'Apart' if on else 'Shared'}, the plan would be {_outlay(plan, other)}{over}."
    if on:
        return f"Sharing saves {gain}: apart, the plan would be {_outlay(plan, apart)}."
    return f"Sharing fleets would save {gain}, making it {_outlay(plan, shared)}."


def runner_up(plan: Portfolio) -> str | None:
    if (second := plan.runner_up) is None:
        return None
    old, new, currency = second.instead_of.fleet, second.order.fleet, plan.rates.currency
    text = f"Runner-up: {order_line(second.order)}"
    pair = (old.annual_cost, new.annual_cost) if old.annual_cost else (old.accelerators, new.accelerators)
    if pair[0] and pair[1]:
        extra = pair[1] - pair[0]
        if extra < 0.005:
            text += ", at the same cost" if old.annual_cost else ", on as many accelerators"
        else:
            text += (
                f", at {money(extra, currency)} a year more" if old.annual_cost else f", on {extra:,} more accelerators"
            )
            text += ", which is level" if are_level(pair[1], pair[0]) else ""
    return f"{text}. It may miss your limits." if new.running.verdict == "unsure" else f"{text}."


def other_quotes(plan: Portfolio) -> list[str]:
    """Rent or buy, for the dearest fleets that have a second quote."""
    found, currency = [], plan.rates.currency
    for order, other in sorted(plan.other_quotes, key=lambda pair: -(pair[0].fleet.annual_cost or 0))[:_MOST_NAMED]:
        own, cost = order.fleet, order.fleet.annual_cost
        assert cost and other.annual_cost and other.quote
        extra = other.annual_cost - cost
        gap = f"{money(abs(extra), currency)} a year {'more' if extra > 0 else 'less'} ({abs(extra) / cost:.1%})"
        terms = f"on the quote “{other.quote.name}”" if other.quote.name else f"at {quote_text(other.quote, currency)}"
        text = f"{'Buying' if other.up_front else 'Renting'} the {own.curve.label} for {names(order.entries)} {terms}"
        text += f" would cost {gap if abs(extra) >= 0.005 else 'the same'}"
        text += f", with {money(other.up_front, currency)} up front" if other.up_front else ""
        found.append(text + (" and before electricity." if other.quote.electricity and not own.power_kw else "."))
    return found


def dearer_than_api(plan: Portfolio) -> list[str]:
    currency = plan.rates.currency
    return [
        f"Moving {names(order.entries)} to an API together would cost {money(bill, currency)} a year, "
        f"less than their shared fleet's {money(order.fleet.annual_cost or 0, currency)}."
        for order, bill in plan.dearer_than_api
    ]


def choice(plan: Portfolio, alternatives: Sequence[Entry]) -> str:
    """Which of one of `plan.choices` counts, and why."""
    one = next(entry for entry in alternatives if entry not in plan.set_aside)
    title, others = f"For “{one.application.choice}”", [entry for entry in alternatives if entry is not one]
    if one.application.picked:
        why = "you picked it"
    elif one.best is None:
        return f"{title}, no alternative is served."
    elif not any(entry.best for entry in others):
        why = "no other is served"
    elif one.best.hourly_cost and not any(entry.best and entry.best.hourly_cost for entry in others):
        why = "no other has a price"
    else:
        why = "it makes the cheapest plan" if one.best.hourly_cost else "it takes the fewest accelerators"
        why += " within your cap" if plan.is_capped else ""
    return f"{title}, {one.name} counts: {why}. Not counted: {some_of(_alone(plan, entry) for entry in others)}."


def verdicts(plan: Portfolio) -> list[str]:
    """What follows the headline and the recommendation."""
    found = [cost(plan), budget(plan), power(plan), sharing(plan), runner_up(plan), *other_quotes(plan)]
    return [*filter(None, found), *dearer_than_api(plan), *(choice(plan, some) for some in plan.choices)]


def names(entries: Iterable[Entry]) -> str:
    return some_of(entry.name for entry in entries)


def some_of(items: Iterable[str], conjunction: str = "and") -> str:
    found = list(items)
    if len(found) > _MOST_NAMED + 1:
        found[_MOST_NAMED:] = [f"{len(found) - _MOST_NAMED:,} more"]
    return listed(found, conjunction)


def _fleet(order: Order) -> str:
    of = "from" if order.fleet.curve.id.startswith(CURVE_PREFIX) else "of"  # a bid's curve is named after its bidder
    return f"{counted(order.fleet.systems, 'system')} {of} {wording.named(order.fleet.curve)}"


def _size(plan: Plan) -> str:
    totals = plan.totals
    complete = totals.sum("accelerators").value
    return counted(totals.systems, "system") + (f" with {plan_wording.accelerators(totals.fleets)}" if complete else "")


def _outlay(plan: Portfolio, other: Plan) -> str:
    annual = other.totals.annual_cost
    return f"{money(annual, plan.rates.currency)} a year" if annual else _size(other)


def _alone(plan: Portfolio, entry: Entry) -> str:
    if entry.best is None:
        return f"{entry.name} (not served)"
    return f"{entry.name} ({_outlay(plan, Plan([Order.alone(entry, entry.best)]))} on its own)"


def _lacking(plan: Portfolio, otherwise: str) -> str:
    return "every application is served" if plan.unserved else "every entry is valid" if plan.has_faults else otherwise


def _share(share: float, *, over: bool) -> str:
    """A plan just over its budget never reads 100%."""
    if share > _FAR_OVER:
        return "far over"
    return f"{max(101, round(share * 100)):,}% of" if over else f"{share:.0%} of" if share >= 0.005 else "under 1% of"
