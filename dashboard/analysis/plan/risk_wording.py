"""What a purchase's measurements and quotes leave open, in words."""

from dashboard.analysis.plan import load_wording, portfolio_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.order import Order
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.plan.purchase_wording import names, on_load_tests
from dashboard.analysis.query.wording import load_test_notes
from dashboard.analysis.ranking import wording
from dashboard.results.models import model_name
from dashboard.results.text import counted


def risks(plan: Portfolio) -> list[str]:
    """What the measurements and the quotes leave open, gravest first."""
    found = [f"{entry.name} is not served. {portfolio_wording.why_unserved(entry)}" for entry in plan.unserved]
    tested = on_load_tests(plan)
    for order in tested:
        if (sizing := order.entries[0].sizing) and sizing.selection.load_test:
            found.append(" ".join([f"{names(order.entries)}:", *load_test_notes(sizing.selection)]))
    for order in sorted(plan.orders, key=lambda order: order.fleet.running.verdict == "meets"):
        found += [f"{names(order.entries)}: {text}" for text in order_risks(plan, order)]
    for curve in dict.fromkeys(order.fleet.curve for order in plan.orders):
        if curve.is_own or wording.named(curve) != curve.label:
            result = f"The {model_name(curve.head.model)} result of {curve.label}"
            found.append(f"{result} is {'your own, and ' if curve.is_own else ''}{wording.standing(curve)}.")
    if plan.plan.shares:
        found.append("Each result ran one workload: a mix of applications on one fleet was not measured.")
    if any(order.fleet.paid < 1 for order in plan.orders):
        found.append("A fleet billed when used must be there to rent each day: ask for that in writing.")
    if any(order.fleet.per == "purchase" and order.fleet.hourly_cost for order in plan.orders):
        found.append("A purchase price leaves out hosting, staff and finance.")
    if plan.orders:
        scale = ", and one system at a time" if any(order.fleet.systems > 1 for order in plan.orders) else ""
        measured = "The load tests measured their" if len(tested) == len(plan.orders) else "The benchmark measured its"
        found.append(f"{measured} own prompts{scale}: test with yours before you accept.")
    return found


def order_risks(plan: Portfolio, order: Order) -> list[str]:
    fleet, sizing = order.fleet, order.entries[0].sizing
    assert sizing and sizing.best
    if not order.is_shared and fleet.at == sizing.best.at:
        found = plan_wording.cautions(sizing)
    else:
        point, found = sizing.point(fleet), []
        if fleet.running.verdict == "unsure":
            found.append(
                f"It may miss your limits at {load_wording.load(fleet)} a system: ask for a point near that load."
            )
        found += filter(None, [wording.caveat_note(point)])
        if fleet.hourly_cost and plan.rates.lacks_electricity(point, fleet.quote):
            found.append("It is costed without electricity, for lack of a power figure.")
        if (
            fleet.hourly_cost
            and fleet.per == "accelerator-hour"
            and "in use" in (used := plan_wording.accelerators([fleet]))
        ):
            found.append(f"Its cost counts {used}: check that the rest need not be paid for.")
    if sizing.by_cost and (unpriced := _unpriced(order)):
        found.append(f"Not compared, for lack of a price: {counted(unpriced, 'other system')}.")
    return found


def _unpriced(order: Order) -> int:
    """How many systems without a cost could serve each of its applications."""
    each = []
    for found in (entry.sizing.candidates for entry in order.entries if entry.sizing):
        each.append(set(found.curves.tolist()) - set(found.curves[found.hourly_cost > 0].tolist()))
    return len(set.intersection(*each))
