"""A portfolio as JSON and as CSV."""

from collections.abc import Iterable, Sequence
from typing import Any

import orjson

from dashboard.analysis.plan import per_token_wording, portfolio_wording, purchase_wording, risk_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.application import APPLICATION_FIELDS, USAGE
from dashboard.analysis.plan.fleet import Fleet
from dashboard.analysis.plan.order import Order
from dashboard.analysis.plan.per_token import Comparison
from dashboard.analysis.plan.portfolio import Entry, Portfolio, SingleSubmitter, Totals
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.ranking.costs import COST_COLUMNS, cost_figures
from dashboard.exports.payloads import problem_rows
from dashboard.results.point import Problem
from dashboard.results.text import to_csv

_OPTION_COLUMNS = (
    *("rank", "curve_id", "label", "organization", "status", "availability", "systems", "at_most", "accelerators"),
    *("power_kw", "hourly_cost", "monthly_cost", "break_even", "break_even_per", "concurrency", "system_tps"),
    *(*COST_COLUMNS, "would_rank", "unranked", "load", "at_load", "annual_cost", "quote_name", "billing"),
)
# New columns go last, so that the released ones keep their places.
_LATER = ("max_response", *USAGE)
PLAN_COLUMNS = (
    *(field for field in APPLICATION_FIELDS if field not in _LATER),
    *("round", "workload", "ranked_by", *_OPTION_COLUMNS[:-5], "notes", *_OPTION_COLUMNS[-5:], *_LATER),
    *("counted", "chosen", "shared_with", "planned_annual_cost"),
)


def plan_json(plan: Portfolio, problems: Iterable[Problem], changes: Sequence[str] = ()) -> bytes:
    second = plan.runner_up
    content = {
        "headline": purchase_wording.headline(plan),
        "applications": [_application(plan, entry) | _outcome(plan, entry) for entry in plan.entries],
        "fleets": list(map(_order, plan.orders)),
        "totals": _totals(plan.totals),
        "budget": plan.query.budget and {"limit": plan.query.budget, "verdict": plan.against_budget},
        "power_cap": plan.query.power_cap and {"limit": plan.query.power_cap, "verdict": plan.against_cap},
        "share": {"on": plan.query.share, "annual_saving": plan.sharing_saves},
        "runner_up": second
        and {"fleets": list(map(_order, second.plan.orders)), "totals": _totals(second.plan.totals)},
        "single_submitter": plan.single_submitter and _single_submitter(plan.single_submitter),
        "unserved": [entry.name for entry in plan.unserved],
        "changes": list(changes),
        "risks": risk_wording.risks(plan),
        "currency": plan.rates.currency,
        "assumptions": plan_wording.ASSUMPTIONS,
        "problems": problem_rows(problems),
    }
    return orjson.dumps(content)


def plan_csv(plan: Portfolio) -> str:
    return to_csv(PLAN_COLUMNS, (map(row.get, PLAN_COLUMNS) for row in plan_rows(plan)))


def plan_rows(plan: Portfolio) -> list[dict[str, Any]]:
    """A row per application and option. An application that nothing serves has one row, with the reason."""
    rows = []
    for entry in plan.entries:
        application = _application(plan, entry) | {"hours": entry.hours.clock}
        order, (first, *others) = plan.order_of.get(entry), _options(entry) or [{}]
        sharers = [other.name for other in order.entries if other is not entry] if order else []
        for option in (first | {"notes": " ".join(portfolio_wording.notes(entry))}, *others):
            chosen = bool(order and order.fleet.curve.id == option["curve_id"])
            planned = {"shared_with": ", ".join(sharers) or None, "planned_annual_cost": plan.annual_costs.get(entry)}
            rows.append(application | option | {"chosen": chosen} | (planned if chosen else {}))
    return rows


def _application(plan: Portfolio, entry: Entry) -> dict[str, Any]:
    sizing = entry.sizing
    return {
        "name": entry.name,
        **entry.parameters,
        **{field: getattr(entry.application, field) for field in USAGE},
        "hours": str(entry.hours),
        "counted": entry not in plan.set_aside,
        "round": sizing and sizing.selection.round,
        "workload": sizing and sizing.selection.workload_key,
        "ranked_by": ("hourly_cost" if sizing.by_cost else "accelerators") if sizing and sizing.best else None,
    }


def _outcome(plan: Portfolio, entry: Entry) -> dict[str, Any]:
    options = _options(entry)
    shown, serving = entry.sizing.selection.positions if entry.sizing else (), {one["curve_id"] for one in options}
    not_met = [curve_id for curve_id in shown if curve_id not in serving]
    return {
        "planned_annual_cost": plan.annual_costs.get(entry),
        "options": options,
        "not_met": not_met,
        "notes": portfolio_wording.notes(entry),
        "api": [_api(one, plan.rates.currency) for one in plan.comparisons.get(entry, ())],
    }


def _api(one: Comparison, currency: str) -> dict[str, Any]:
    return {
        "name": one.price.name,
        "break_even_tokens_per_day": one.break_even,
        "annual_cost": one.annual_cost,
        "tokens_per_day": one.volume,
        "cost_per_million_output_tokens": one.per_million,
        "notes": per_token_wording.sentences(one, currency),
    }


def _order(order: Order) -> dict[str, Any]:
    fleet = order.fleet
    return {
        "applications": [entry.name for entry in order.entries],
        "curve_id": fleet.curve.id,
        "label": fleet.curve.label,
        **{name: getattr(fleet, name) for name in ("systems", "accelerators", "power_kw", "annual_cost")},
        "quote_name": fleet.quote and fleet.quote.name,
        "at_load": fleet.running.verdict,
        "fullness": order.fullness,
    }


def _options(entry: Entry) -> list[dict[str, Any]]:
    """Best first. An own curve, however cheap, comes after the best published one."""
    if entry.sizing is None:
        return []
    best = entry.best
    fleets = sorted(entry.sizing.fleets, key=lambda fleet: not (best and fleet.at == best.at))
    return [_option(entry.sizing, fleet) for fleet in fleets]


def _option(sizing: Sizing, fleet: Fleet) -> dict[str, Any]:
    head = fleet.curve.head
    figures = (
        *(fleet.rank, head.curve_id, fleet.curve.label, head.organization, head.status, head.availability),
        *(fleet.systems, fleet.at_most, fleet.accelerators, fleet.power_kw, fleet.hourly_cost, fleet.monthly_cost),
        *(fleet.break_even, None if fleet.break_even is None else fleet.per, fleet.concurrency, fleet.system_tps),
        *cost_figures(sizing.rates, fleet.quote, fleet.system_hourly_cost, fleet.system_tps),
        *(fleet.would_rank, sizing.unranked(fleet), fleet.running.load, fleet.running.verdict),
        *(fleet.annual_cost, fleet.quote and fleet.quote.name, fleet.quote and fleet.quote.billing),
    )
    return dict(zip(_OPTION_COLUMNS, figures, strict=True))


def _single_submitter(single: SingleSubmitter) -> dict[str, Any]:
    served = [{"name": entry.name} | _option(entry.sizing, fleet) for entry, fleet in single.served if entry.sizing]
    lacking = [entry.name for entry in single.lacking]
    return {"organization": single.name, "applications": served, "lacking": lacking, "totals": _totals(single.totals)}


def _totals(totals: Totals) -> dict[str, Any]:
    """A total is null if any of its fleets lacks the figure."""
    accelerators = totals.sum("accelerators").value
    return {
        "applications": len(totals.fleets),
        "systems": totals.systems,
        "at_most": totals.at_most,
        "accelerators": None if accelerators is None else int(accelerators),
        "power_kw": totals.power_kw,
        "hourly_cost": totals.hourly_cost,
        "monthly_cost": totals.monthly_cost,
        "annual_cost": totals.annual_cost,
        "three_year_cost": totals.three_year_cost,
    }
