"""A sizing in words. Page, terminal and files all take their sentences from here."""

from collections.abc import Sequence

from dashboard.analysis.plan import equal_load, load_wording
from dashboard.analysis.plan.fleet import Fleet, Saving
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import HOURS_PER_MONTH, HOURS_PER_YEAR
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.costs import money, price_unit, quote_text, quoted_price, token_cost_text
from dashboard.analysis.ranking.leads import LEVEL
from dashboard.analysis.ranking.reading import Reading
from dashboard.results import metrics
from dashboard.results.metrics import THROUGHPUT, amount, exact
from dashboard.results.text import at_most, counted, listed, plural

ASSUMPTIONS = (
    "Systems are assumed to scale linearly: each is sized by one measured point, and two carry twice what one does. "
    "A fleet is checked against the points either side of its load. Cost per token assumes a full system. "
    "Nothing is interpolated. Accelerators and provisioned kW are those that the point uses. "
    f"A month is {HOURS_PER_MONTH} hours and a year {HOURS_PER_YEAR:,}, "
    "all paid for unless a quote is billed when used. "
    "Fleets and costs are derived here: they are not MLPerf results, and MLCommons has not verified them."
)
_RIVALS_CHECKED = 10
_MOST_NAMED = 2


def demand(query: Query) -> str:
    figures = ((query.users, plural("user", query.users or 0)), (query.tokens_per_s, THROUGHPUT.unit))
    return " and ".join(
        f"{exact(round(figure, 0 if figure >= 1000 else 2) or figure)} {unit}" for figure, unit in figures if figure
    )


def allowances(query: Query, workload: str) -> str:
    unit = metrics.concurrency_unit(workload, query.requests_per_user)
    parts = [] if query.tokens_per_s and not query.users else [f"{exact(query.requests_per_user)} {unit} per user"]
    parts.append(f"{exact(query.headroom)}% headroom" if query.headroom else "no headroom")
    return ", ".join([*parts, counted(query.spares, "spare") if query.spares else "no spares"])


def systems(fleet: Fleet) -> str:
    return at_most(counted(fleet.systems, "system"), fleet.at_most)


def accelerators(fleets: Sequence[Fleet]) -> str:
    """Of the fleets that state a count. A point may use only part of its system, which is still bought whole."""
    used = sum(fleet.accelerators or 0 for fleet in fleets)
    held = sum(map(_held, fleets))
    return f"{used:,} of {held:,} accelerators in use" if used < held else counted(used, "accelerator")


def an_hour(fleet: Fleet, currency: str) -> str:
    return f"{money(fleet.hourly_cost or 0, currency, up=fleet.at_most)} an hour" + (
        " on average" if fleet.paid < 1 else ""
    )


def cost(sizing: Sizing, fleet: Fleet, *, bounded: bool = True) -> str:
    if fleet.hourly_cost is None:
        return sizing.unpriced(fleet) or ""
    return at_most(an_hour(fleet, sizing.rates.currency), fleet.at_most and bounded)


def headline(sizing: Sizing) -> str:
    best, need, currency = sizing.best, demand(sizing.query), sizing.rates.currency
    if best is None and sizing.count:
        if all(map(sizing.is_apart, sizing.fleets)):
            return "Only curves that are not comparable with MLPerf results meet your limits."
        return "No published system meets your limits: only what you added does."
    if best is None and (first := sizing.answer.first) and sizing.dropped(first.curve):
        return f"No fleet meets your limits at the load that {need} would put on it."
    if best is None:
        return wording.headline(sizing.answer)
    name, fleet = wording.named(best.curve), systems(best)
    if best.hourly_cost:
        fleet += f", {an_hour(best, currency)}"
    elif best.accelerators:
        fleet += f" with {accelerators([best])}"
    serves = "serves" if best.running.verdict == "meets" else "may serve"
    if sizing.ranked_count < 2:
        return f"{name} {serves} {need} on {fleet}."
    second = sizing.leaders[1]
    if sizing.ranked_count < sizing.serving_count:
        name = f"Of the {sizing.ranked_count:,} with {_known(sizing)}, {name}"
    if sizing.is_level(second):
        return f"{name} {serves} {need} on {fleet}, and {_level_with_best(sizing)} level."
    return f"{name} {serves} {need} {'for the least' if sizing.by_cost else 'on the fewest accelerators'}: {fleet}."


def why_another(sizing: Sizing, answer: Answer) -> str | None:
    """Why the best purchase is not the system that ranks first."""
    if not (sizing.best and answer.first and answer.first.rank) or sizing.best.curve is answer.first.curve:
        return None
    other = f"It is not the system that ranks first by {answer.metric.unit}"
    fleet = next((one for one in sizing.fleets if one.curve is answer.first.curve), None)
    if fleet is None:
        return f"{other}, which is not compared: its fleet would miss your limits at that load."
    if why := sizing.unranked(fleet):
        return f"{other}, which is not compared: {why}."
    return f"{other}: whole fleets are compared by {'cost' if sizing.by_cost else 'accelerators'}."


def tally(sizing: Sizing) -> str:
    """What the headline was chosen from."""
    best, serving, ranked = sizing.best, sizing.serving_count, sizing.ranked_count
    if best is None:
        return ""
    # One system's tally counts readings, which says too much where a fleet is in doubt or was dropped.
    parts = [wording.tally(sizing.answer)] if sizing.agrees_with_readings else []
    if best.monthly_cost:
        monthly = money(best.monthly_cost, sizing.rates.currency, up=best.at_most)
        parts.insert(0, f"That is {at_most(monthly, best.at_most)} a month.")
    if 0 < ranked < serving:
        parts.append(f"Not compared: {counted(serving - ranked, 'system')} without {_known(sizing)}.")
    if not sizing.by_cost and serving > 1:
        parts.append("Fewest accelerators need not be cheapest: enter your prices to compare costs.")
    return " ".join(filter(None, parts))


def cautions(sizing: Sizing) -> list[str]:
    """What qualifies the headline."""
    if (best := sizing.best) is None:
        return []
    fleets = [fleet for fleet in sizing.page(0, _RIVALS_CHECKED) if fleet.rank or fleet.at == best.at]
    twin = equal_load.caution(sizing)
    gaps = (gap(sizing, fleet) for fleet in fleets if not (twin and fleet.rank == 2))
    notes = [twin, load_wording.unsure(sizing, best)]
    notes += [_early_ends(sizing, fleets), next(filter(None, gaps), None)]
    notes.append(wording.caveat_note(point := sizing.point(best)))
    notes.append(wording.mean_speed_note(point, sizing.query))
    if cliff := next((one for one in sizing.savings(best) if one.near and 2 * one.systems <= best.systems), None):
        notes.append(f"The fleet's size hangs on your limits. {saving(sizing, cliff)}.")
    if best.hourly_cost and best.per == "accelerator-hour" and point.partly_used:
        used = wording.accelerators_used(point)
        notes.append(f"Its cost counts {used} accelerators a system: check that the rest need not be paid for.")
    notes.append(_fewer_in_whole_systems(sizing, best, fleets))
    priced = [fleet.quote for fleet in fleets if fleet.hourly_cost and fleet.quote]
    if unpowered := [f.curve.label for f in fleets if sizing.rates.lacks_electricity(sizing.point(f), f.quote)]:
        notes.append(f"Costed without electricity, for lack of a power figure: {listed(unpowered)}.")
    if len({quote.per == "purchase" for quote in priced}) > 1:
        notes.append("A purchase is compared with a rental here, but leaves out hosting, staff and finance.")
    return [note for note in notes if note]


def gap(sizing: Sizing, fleet: Fleet) -> str | None:
    between, what = sizing.gap(fleet), "order" if sizing.is_level(fleet) else "lead"
    return between and (
        f"The {what} depends on where points were measured: {fleet.curve.label} has none "
        f"between {between[0]:,} and {between[1]:,}. Ask for one."
    )


def saving(sizing: Sizing, one: Saving) -> str:
    """ "Allow 980 ms to need only 1 system"."""
    return f"Allow {wording.limits(one.step, sizing.query)} to need only {counted(one.systems, 'system')}"


def fleet_sum(sizing: Sizing, fleet: Fleet) -> str:
    """ "2,000 users ÷ 768 conversations a system = 2.61, rounded up to 3 systems"."""
    query = sizing.query
    in_flight = (query.users or 0) * query.requests_per_user
    by_users = in_flight / fleet.concurrency >= (query.tokens_per_s or 0) / fleet.system_tps
    if by_users:
        ratio = f" × {exact(query.requests_per_user)}" if query.requests_per_user != 1 else ""
        need, each = demand(query.but(tokens_per_s=None)) + ratio, wording.load(sizing.point(fleet))
    else:
        need, each = demand(query.but(users=None)), THROUGHPUT.text(fleet.system_tps)
    headroom = f" × {exact(1 + query.headroom / 100)} for headroom" if query.headroom else ""
    needed = fleet.systems - query.spares
    text = f"{need}{headroom} ÷ {each} a system = "
    text += f"{needed:,}" if abs(fleet.load - needed) < 1e-9 else f"{_short_of(fleet.load, needed)}, so {needed:,}"
    if query.spares:
        text += f", + {counted(query.spares, 'spare')} = {fleet.systems:,}"
    return f"{text} {plural('system', fleet.systems)}"


def cost_sum(sizing: Sizing, fleet: Fleet) -> str | None:
    """ "3 × $36 per system-hour = $108 an hour, $78,840 a month"."""
    currency, quote, point = sizing.rates.currency, fleet.quote, sizing.point(fleet)
    if not (quote and fleet.hourly_cost and fleet.monthly_cost):
        return None
    each, kw = quote_text(quote, currency), sizing.rates.power_at(point)
    if quote.per == "accelerator-hour":
        each = f"{point.accelerators_used:,} × {each}"
    elif quote.years:
        each = f"{quoted_price(quote.price, currency)} ÷ ({exact(quote.years)} years × {HOURS_PER_YEAR:,} hours)"
        if quote.electricity and kw:
            each = f"({each} + {exact(kw)} kW × {quoted_price(quote.electricity, currency)} per kWh)"
    each += f" × {fleet.paid * 24:.0f} of 24 hours" if fleet.paid < 1 else ""
    total = f"{an_hour(fleet, currency)}, {money(fleet.monthly_cost, currency, up=fleet.at_most)} a month"
    unpowered = ", without electricity" if quote.years and not (quote.electricity and kw) else ""
    return f"{fleet.systems:,} × {each} = {total}{unpowered}"


def particulars(sizing: Sizing, fleet: Fleet) -> list[str]:
    """The fleet's size and the measured point behind it, as short phrases."""
    point = sizing.point(fleet)
    parts = [accelerators([fleet])] if fleet.accelerators else []
    if point.partly_used:
        parts[0] += f" ({wording.accelerators_used(point)} a system)"
    estimated = " (MLC Estimated Power)" if point.power_estimated else ""
    estimated = estimated if point.power_kw else " (your figure)"
    parts.append(f"{power(fleet.power_kw)} provisioned{estimated}" if fleet.power_kw else "no power figure")
    if fleet.system_hourly_cost:
        tokens = token_cost_text(sizing.rates, fleet.system_hourly_cost, fleet.system_tps, bounded=fleet.at_most)
        parts.append(f"{tokens} of a full system")
    return parts


def power(kw: float) -> str:
    return f"{amount(kw)} kW"


def break_even(sizing: Sizing, fleet: Fleet) -> str | None:
    if fleet.break_even is None:
        return None
    if fleet.break_even == 0:
        return "No price breaks even: its electricity alone costs more than the cheapest fleet."
    text = f"Breaks even at {money(fleet.break_even, sizing.rates.currency, down=True)} {price_unit(fleet.per)}"
    if fleet.quote and (cut := 1 - fleet.break_even / fleet.quote.price) >= 0.005:
        text += f", {min(cut, 0.99):.0%} below its quote"
    return f"{text}."


def remarks(sizing: Sizing, fleet: Fleet) -> list[str]:
    """What a row must say besides its sums."""
    point, query, notes = sizing.point(fleet), sizing.query, [load_wording.running(sizing, fleet)]
    if (doubt := load_wording.unsure(sizing, fleet)) and not (sizing.best and sizing.best.at == fleet.at):
        notes.append(doubt)
    if smaller := load_wording.dropped(sizing, sizing.dropped(fleet.curve, fleet.systems)):
        notes.append(smaller)
    if fleet.would_rank:
        notes.append(f"Your curve: it would rank no. {fleet.would_rank}.")
    if why := sizing.unranked(fleet):
        notes.append(f"Not ranked: {why}.")
    elif (why := sizing.unpriced(fleet)) and fleet.curve.id in sizing.rates.by_curve:
        notes.append(f"Its price gives no cost: {why}.")
    if sizing.ties(fleet):
        notes.append(f"Level with no. 1: the same {'cost' if sizing.by_cost else 'number of accelerators'}.")
    elif sizing.is_level(fleet):
        notes.append("Level with no. 1: under 5% apart.")
    elif twin := equal_load.remark(sizing, fleet):
        notes.append(twin)
    if sizing.may_shrink(fleet):
        notes.append(f"Its curve ends at {wording.load(fleet.curve.steps[-1])}, within your limits.")
    if not fleet.hourly_cost and (fewest := sizing.fewest_systems(fleet, sure=True)) < fleet.systems:
        notes.append(f"With more of each system in use, {counted(fewest, 'system')} would do.")
    slower = (query.tokens_per_s or 0) / (fleet.system_tps * (1 - LEVEL))
    if slower > fleet.systems - query.spares:
        notes.append("A close fit: two runs of one system may differ by 5%, and 5% less would not cover the demand.")
    return notes + wording.caveats(point)


def why_never(sizing: Sizing, reading: Reading) -> str:
    if ruled_out := load_wording.dropped(sizing, sizing.dropped(reading.curve)):
        return ruled_out
    sentences = []
    if step := reading.next_step:
        closest = wording.limits(step, sizing.query)
        sentences.append(f"No measured point meets your limits. The closest needs {closest}.")
        if step.point is reading.curve.steps[0] and step.point.concurrency > 1:
            sentences.append(f"It was not measured below {wording.load(step.point)}: ask for a point there.")
    return " ".join([*sentences, *wording.remarks(sizing.answer, reading)])


def _level_with_best(sizing: Sizing) -> str:
    names = [wording.named(fleet.curve) for fleet in sizing.page(0, _RIVALS_CHECKED) if sizing.is_level(fleet)]
    if len(names) > _MOST_NAMED:
        return "several others are"
    names = names or [wording.named(sizing.leaders[1].curve)]
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'}"


def _held(fleet: Fleet) -> int:
    """Accelerators in use or idle; none if the point does not state its count."""
    return max(fleet.accelerators, fleet.systems * (fleet.curve.head.accelerators or 0)) if fleet.accelerators else 0


def _fewer_in_whole_systems(sizing: Sizing, best: Fleet, fleets: list[Fleet]) -> str | None:
    """Without prices, fleets rank by the accelerators in use, but the idle ones are bought too."""
    least = min(filter(_held, fleets), key=_held, default=best)
    if sizing.by_cost or _held(least) >= _held(best):
        return None
    return f"Counting idle accelerators too, {least.curve.label} takes fewer: {_held(least):,} against {_held(best):,}."


def _known(sizing: Sizing) -> str:
    return "a cost" if sizing.by_cost else "an accelerator count"


def _early_ends(sizing: Sizing, fleets: list[Fleet]) -> str | None:
    ending, floor = [fleet for fleet in fleets if sizing.may_shrink(fleet)], sizing.query.min_interactivity
    if not ending:
        return None
    if len(ending) == 1:
        subject = f"The curve of {ending[0].curve.label} ends"
    elif len(ending) == sizing.serving_count:
        subject = "Both curves end" if len(ending) == 2 else f"All {len(ending)} curves end"
    else:
        names = [fleet.curve.label for fleet in ending]
        subject = f"The curves of {listed(names) if len(names) <= 3 else f'{len(names)} of the leading systems'} end"
    where = "before your limits do"
    speeds = sorted(speed for fleet in ending if (speed := fleet.curve.steps[-1].interactivity))
    if floor and speeds and speeds[0] >= 1.5 * floor:
        span = " to ".join(dict.fromkeys(map(metrics.speed, (speeds[0], speeds[-1]))))
        where = f"well above your floor of {exact(floor)}, at {span} tokens/s per user"
    order = ", and the order may change" if any(fleet.rank != 1 for fleet in ending) and len(fleets) > 1 else ""
    return f"{subject} {where}. Fewer systems may do{order}: ask for a point at a higher load."


def _short_of(load: float, needed: int) -> str:
    """With enough digits to show that it lies between two whole numbers."""
    decimals = next((digits for digits in range(2, 10) if needed - 1 < round(load, digits) < needed), 10)
    return f"{load:,.{decimals}f}"


def kw_against(figure: float, cap: float) -> str:
    """With enough digits to show on which side of the cap it lies."""
    return f"{exact(round(figure, 6))} kW" if abs(figure - cap) < 1 else power(figure)
