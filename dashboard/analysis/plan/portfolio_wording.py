"""A portfolio in words."""

from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.fleet import Fleet
from dashboard.analysis.plan.hours import ALL_DAY
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.plan.totals import Sum, Totals
from dashboard.analysis.query.wording import requirement
from dashboard.analysis.ranking.costs import money
from dashboard.results.metrics import exact
from dashboard.results.models import model_name
from dashboard.results.text import at_most, counted, listed

_MOST_NAMED = 5


def summary(plan: Portfolio) -> str:
    served, total = len(plan.served), len(plan.served) + len(plan.unserved)
    if not served:
        sizings = [entry.sizing for entry in plan.entries if entry.sizing]
        subject = "No published system" if any(sizing.count for sizing in sizings) else "No measured system"
        if any(sizing.selection.excluded for sizing in sizings):
            subject = "No published system within your filters"
        subject = "No bid that stands" if plan.from_bids else subject
        return f"{subject} serves {'this application' if total == 1 else 'any of these applications'}."
    subject = counted(total, "application") if served == total else f"{served:,} of {total:,} applications"
    verb = "takes" if served == 1 else "take"
    return f"{subject} {verb} {totals(plan.totals, plan.rates.currency)}{_doubt(plan.totals)}."


def _doubt(sums: Totals) -> str:
    if not sums.unsure:
        return ""
    which = "the fleet" if len(sums.fleets) == 1 else counted(sums.unsure, "fleet")
    return f", but {which} may miss your limits"


def totals(sums: Totals, currency: str) -> str:
    """The figures that every fleet states."""
    complete = [text for figure, text in _sums(sums, currency) if not figure.missing]
    return listed([at_most(counted(sums.systems, "system"), sums.at_most), *complete])


def partial_totals(sums: Totals, currency: str) -> str | None:
    """The figures that only some fleets state. The rest are unknown, not zero."""
    count = len(sums.fleets)
    partial = ((count - one.missing, text) for one, text in _sums(sums, currency) if one.missing)
    parts = [f"{text} for {stating:,} of the {count:,}" for stating, text in partial]
    return f"Not every fleet has every figure: {'; '.join(parts)}." if parts else None


def _sums(sums: Totals, currency: str) -> list[tuple[Sum, str]]:
    accelerators, power, hourly, monthly = map(sums.sum, ("accelerators", "power_kw", "hourly_cost", "monthly_cost"))
    an_hour, a_month = (money(one.known, currency, up=sums.at_most) for one in (hourly, monthly))
    texts = (
        (accelerators, plan_wording.accelerators(sums.fleets)),
        (power, plan_wording.power(power.known)),
        (hourly, f"{an_hour} an hour ({a_month} a month)"),
    )
    return [(figure, text) for figure, text in texts if figure.known]


def overview(plan: Portfolio) -> list[str]:
    """What follows the summary."""
    return list(filter(None, (partial_totals(plan.totals, plan.rates.currency), single_submitter(plan))))


def single_submitter(plan: Portfolio) -> str | None:
    single, currency = plan.single_submitter, plan.rates.currency
    if plan.from_bids:  # the bids have totals of their own, and an award shuts the others out of the plan
        return None
    if single is None or not plan.is_each_best or (len(plan.served) < 2 and not plan.mixes_submitters):
        return None
    sums, mixed = single.totals, plan.totals
    if lacking := [entry.name for entry in single.lacking]:
        if len(lacking) > _MOST_NAMED:
            lacking[_MOST_NAMED:] = [f"{len(lacking) - _MOST_NAMED:,} more"]
        serves = "may serve" if sums.unsure else "serves"
        return (
            f"No single submitter serves all {len(plan.served):,}. {single.name} {serves} {len(single.served):,}, on "
            f"{totals(sums, currency)}; it has nothing for {listed(lacking)}."
        )
    if not plan.mixes_submitters:
        return f"This plan already buys from a single submitter, {single.name}."
    basis = "the cheapest" if sums.hourly_cost else "the one with the fewest accelerators"
    if not (sums.hourly_cost or sums.sum("accelerators").value):
        basis = "one that has a fleet for each"
    named = "named " if any(fleet.curve.head.organization is None for fleet in mixed.fleets) else ""
    text = f"From a single {named}submitter, {basis} is {single.name}: {totals(sums, currency)}{_doubt(sums)}."
    if sums.hourly_cost and mixed.hourly_cost:
        extra = sums.hourly_cost - mixed.hourly_cost
        more = f"{money(extra, currency)} an hour ({extra / mixed.hourly_cost:.1%}) more than"
        text += f" That is {more if extra > 1e-9 else 'the same as'} the best plan."
    if single.unpriced_rivals:
        text += f" Not compared: {counted(single.unpriced_rivals, 'other submitter')} without prices."
    return text


def demand(entry: Entry) -> str:
    """ "3,000 users from 08:00 to 20:00"."""
    application, hours = entry.application, entry.hours
    stated = entry.query.but(tokens_per_s=application.parameters.get("tokens_per_s", entry.query.tokens_per_s))
    daily = f"{exact(application.tokens_per_day)} tokens a day" if application.tokens_per_day else ""
    text = " and ".join(filter(None, (plan_wording.demand(stated), daily)))
    return text if hours == ALL_DAY else f"{text} from {hours.clock.replace('-', ' to ')}"


def needs(entry: Entry) -> str:
    """Model, demand and limits."""
    query = entry.query
    return f"{model_name(query.model or '')}, {demand(entry)}, {requirement(query)}"


def why_unserved(entry: Entry) -> str:
    if entry.sizing is None:
        return f"The {entry.unknown}."
    return plan_wording.headline(entry.sizing)


def notes(entry: Entry) -> list[str]:
    """Why its best fleet is the best, with any cautions; or why it has none."""
    if entry.sizing and entry.best:
        return [basis(entry.sizing), *plan_wording.cautions(entry.sizing)]
    return [why_unserved(entry)]


def basis(sizing: Sizing) -> str:
    """Why the best fleet is the best."""
    hidden = len(sizing.selection.excluded)
    return _chosen_from(sizing) + (f" Filters hide {counted(hidden, 'curve')}." if hidden else "")


def _chosen_from(sizing: Sizing) -> str:
    serving, ranked = sizing.serving_count, sizing.ranked_count
    if serving == 1:
        meets = "meets" if sizing.leaders[0].running.verdict == "meets" else "may meet"
        return f"The only system that {meets} the limits."
    if not ranked:
        return f"Fewest systems of {serving:,}; none has a cost or an accelerator count."
    if sizing.by_cost and ranked == 1:
        return f"The only one of {serving:,} with a cost."
    among = f"of {serving:,}" if ranked == serving else f"of the {ranked:,} compared, out of {serving:,}"
    level = ", level with the runner-up" if sizing.is_level(sizing.leaders[1]) else ""
    return f"{'Cheapest' if sizing.by_cost else 'Fewest accelerators'} {among}{level}."


def fleet_text(sizing: Sizing, fleet: Fleet) -> str:
    """ "at most 3 systems, 12 accelerators, $108 an hour"."""
    accelerators = fleet.accelerators and plan_wording.accelerators([fleet])
    cost = plan_wording.cost(sizing, fleet, bounded=False)
    return ", ".join(filter(None, (plan_wording.systems(fleet), accelerators or None, cost)))
