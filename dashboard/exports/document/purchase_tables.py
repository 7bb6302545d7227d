"""A purchase's tables as people read them, for the memo, the deck and the report."""

from collections.abc import Sequence

from dashboard.analysis.plan import per_token_wording, portfolio_wording, purchase_wording
from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.order import Order
from dashboard.analysis.plan.per_token import Comparison
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.plan.totals import Totals
from dashboard.analysis.ranking.costs import money, quote_text
from dashboard.exports.document.blocks import Row, Table
from dashboard.exports.document.plan_report import NONE, system_name
from dashboard.results.metrics import amount
from dashboard.results.text import at_least, counted


def order_table(plan: Portfolio) -> Table:
    """A line for each system and quote, as a purchase order has them."""
    lines: dict[tuple[str, str], list[Order]] = {}
    for order in plan.orders:
        fleet = order.fleet
        priced = fleet.annual_cost and fleet.quote and f"at {quote_text(fleet.quote, plan.rates.currency)}"
        terms = priced or f"with {plan.rates.why_no_cost(fleet.curve.head)}"
        lines.setdefault((system_name(fleet.curve), terms), []).append(order)
    rows = [
        Row(
            [name, *_sums(plan, Totals([order.fleet for order in orders]))],
            f"For {purchase_wording.names(entry for order in orders for entry in order.entries)}, {terms}.",
        )
        for (name, terms), orders in lines.items()
    ]
    rows += [Row(["Total", *_sums(plan, plan.totals)])] if len(rows) > 1 else []
    header = ("System", "Systems", "Accelerators in use", "kW", "Cost a year")
    return Table(header, rows, (39, 11, 18, 13, 19), figures=range(1, 5))


def application_table(plan: Portfolio) -> Table:
    rows = [_application_row(plan, entry) for entry in plan.entries]
    return Table(("Application", "Runs on", "Systems", "Cost a year"), rows, (32, 38, 13, 17), figures=(2, 3))


def api_table(compared: Sequence[Sequence[Comparison]], currency: str) -> Table:
    rows = []
    for one in (one for some in compared for one in some):
        fleet = _money(one.fleet_cost, currency)
        if one.adds is not None:
            fleet = f"adds {money(one.adds, currency) if one.adds else 'nothing'}"
        volume = per_token_wording.tokens(one.volume) if one.volume else NONE
        cheaper = {"api": "API", "fleet": "Fleet", None: NONE}[one.cheaper]
        said = [None if one.cheaper else per_token_wording.verdict(one, currency), per_token_wording.break_even(one)]
        note = " ".join(filter(None, (*said, *per_token_wording.assumptions(one, currency))))
        rows.append(
            Row([one.entry.name, one.price.name, volume, _money(one.annual_cost, currency), fleet, cheaper], note)
        )
    header = ("Application", "API", "Output tokens a day", "API, a year", "Fleet, a year", "Cheaper")
    return Table(header, rows, (21, 17, 20, 15, 17, 10), figures=range(2, 6))


def _application_row(plan: Portfolio, entry: Entry) -> Row:
    needs = f"{portfolio_wording.needs(entry)}."
    if (order := plan.order_of.get(entry)) is None:
        if entry in plan.set_aside:
            return Row([entry.name, "an alternative, not counted", NONE, NONE], needs)
        return Row([entry.name, "not served", NONE, NONE], f"{needs} {portfolio_wording.why_unserved(entry)}")
    fleet, systems, full = order.fleet, f"{order.fleet.systems:,}", purchase_wording.fullness(order)
    if order.is_shared:
        others = [other for other in order.entries if other is not entry]
        partners = others[0].name if len(others) == 1 else counted(len(others), "other")
        systems, full = f"{systems}, shared", f"Its fleet is shared with {partners}: {full[0].lower()}{full[1:]}"
    doubt = " It may miss your limits." if fleet.running.verdict == "unsure" else ""
    cost = _money(plan.annual_costs[entry], plan.rates.currency)
    return Row([entry.name, system_name(fleet.curve), systems, cost], f"{needs} {full}{doubt}")


def _sums(plan: Portfolio, totals: Totals) -> list[str]:
    accelerators, power, cost = map(totals.sum, ("accelerators", "power_kw", "annual_cost"))
    texts = (f"{accelerators.known:,.0f}", amount(power.known), money(cost.known, plan.rates.currency))
    sums = zip((accelerators, power, cost), texts, strict=True)
    return [f"{totals.systems:,}", *(at_least(text, bool(one.missing)) if one.known else NONE for one, text in sums)]


def _money(value: float | None, currency: str) -> str:
    return money(value, currency) if value else NONE
