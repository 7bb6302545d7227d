"""The options for one demand, and the sources of a plan."""

from collections.abc import Iterator
from dataclasses import replace

from dashboard.analysis.curves import Curve
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.bids.offer import CURVE_PREFIX, with_system
from dashboard.analysis.plan.fleet import Fleet
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import MOST_IN_COLOUR, Answer
from dashboard.analysis.ranking.costs import money, price_unit
from dashboard.exports.citation import footnote, is_fictional
from dashboard.exports.document.blocks import Block, Paragraph, Row, Table
from dashboard.exports.notices import Notices
from dashboard.results.metrics import amount
from dashboard.results.text import at_most

NONE = "–"
_MOST_MISSES = 3


def plan_title(plan: Portfolio) -> str:
    return plan.query.title or "Purchase plan"


def options_blocks(sizing: Sizing, said: str) -> Iterator[Block]:
    """Every option for one demand, with its sums. Advice that the document has `said` already is not repeated."""
    query, fleets = sizing.query, [fleet for fleet in sizing.page(0, MOST_IN_COLOUR) if not sizing.is_apart(fleet)]
    allowances = plan_wording.allowances(query, sizing.selection.workload)
    yield Paragraph(f"{plan_wording.demand(query)}; {allowances}.", lead="Demand.")
    rows = []
    for fleet in fleets:
        cells = [
            str(fleet.rank or NONE),
            system_name(fleet.curve),
            *_figures(sizing, fleet),
            _break_even(sizing, fleet),
        ]
        rows.append(Row(cells, _workings(sizing, fleet, said if fleet.rank == 1 else "")))
    rows += [
        Row(
            [NONE, system_name(miss.curve), NONE if miss.meets or miss.untested else "never", *[NONE] * 4],
            plan_wording.why_never(sizing, miss),
        )
        for miss in (sizing.misses(_MOST_MISSES) if sizing.count <= MOST_IN_COLOUR else ())
    ]
    if rows:
        header = ("Rank", "System", "Systems", "Accelerators in use", "kW", "Cost a month", "Breaks even at")
        yield Table(header, rows, (6.5, 28, 11, 13, 8, 14, 19.5), figures=range(2, 7), naming=1)
    if sizing.count > MOST_IN_COLOUR:
        yield Paragraph(f"These are the best {len(fleets)} of {sizing.count:,} options.", "note")


def named_curves(plan: Portfolio, options: int = 0) -> list[tuple[Answer, list[Curve]]]:
    """For each model, the curves that the plan names, with each application's best `options`."""
    alone = {id(entry): [fleet] for entry, fleet in plan.single_submitter.served} if plan.single_submitter else {}
    ordered = {entry: [fleet] for entry, fleet in plan.served}
    if second := plan.runner_up:
        ordered[second.order.entries[0]].append(second.order.fleet)
    by_model: dict[str | None, tuple[Answer, list[Curve]]] = {}
    for entry in plan.entries:
        if sizing := entry.sizing:
            curves = [fleet.curve for fleet in (*ordered.get(entry, ()), *sizing.leaders, *alone.get(id(entry), ()))]
            curves += [fleet.curve for fleet in sizing.page(0, options) if not sizing.is_apart(fleet)]
            curves += [miss.curve for miss in sizing.misses(_MOST_MISSES)] if options else []
            closest = [sizing.answer.first.curve] if sizing.answer.first else []
            by_model.setdefault(entry.query.model, (sizing.answer, []))[1].extend(curves or closest)
    return [(answer, list(dict.fromkeys(curves))) for answer, curves in by_model.values() if curves]


def plan_sources(plan: Portfolio, notices: Notices | None = None, options: int = 0) -> list[str]:
    return joined_notes([footnote(answer, curves, notices) for answer, curves in named_curves(plan, options)])


def joined_notes(notes: list[list[str]]) -> list[str]:
    """Each model's source note. What they share is said once, at the end."""
    shared = [text for text in notes[0] if all(text in note for note in notes)] if notes else []
    return [*(text for note in notes for text in note if text not in shared), *shared]


def system_name(curve: Curve) -> str:
    """A bid's curve is named after its bidder, and an order must also say what is ordered."""
    if curve.id.startswith(CURVE_PREFIX) and (system := curve.head.system) and system not in curve.label:
        curve = replace(curve, label=with_system(curve.label, system))
    return wording.named(curve) + (" (fictional)" if is_fictional(curve) else "")


def _figures(sizing: Sizing, fleet: Fleet) -> list[str]:
    bound, monthly = "≤ " if fleet.at_most else "", fleet.monthly_cost
    return [
        at_most(f"{fleet.systems:,}", fleet.at_most),
        f"{bound}{fleet.accelerators:,}" if fleet.accelerators else NONE,
        bound + amount(fleet.power_kw) if fleet.power_kw else NONE,
        bound + money(monthly, sizing.rates.currency) if monthly else sizing.unpriced(fleet) or "",
    ]


def _break_even(sizing: Sizing, fleet: Fleet) -> str:
    if not fleet.break_even:
        return NONE if fleet.break_even is None else "no price would"
    return f"{money(fleet.break_even, sizing.rates.currency, down=True)} {price_unit(fleet.per)}"


def _sums(sizing: Sizing, fleet: Fleet) -> str:
    sums = (plan_wording.fleet_sum(sizing, fleet), plan_wording.cost_sum(sizing, fleet))
    return " ".join(f"{text}." for text in sums if text)


def _workings(sizing: Sizing, fleet: Fleet, said: str) -> str:
    point = "; ".join(plan_wording.particulars(sizing, fleet))
    savings = (f"{plan_wording.saving(sizing, one)}." for one in sizing.savings(fleet))
    remarks = [text for text in (*savings, *plan_wording.remarks(sizing, fleet)) if text not in said]
    return " ".join([_sums(sizing, fleet), f"{point[0].upper()}{point[1:]}.", *remarks])
