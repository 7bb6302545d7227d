"""A portfolio as JSON and as CSV."""

from collections.abc import Iterable
from typing import Any

import orjson

from dashboard.analysis.plan import portfolio_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.fleet import Fleet
from dashboard.analysis.plan.portfolio import APPLICATION_FIELDS, Entry, Portfolio, SingleSubmitter, Totals
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.ranking.costs import COST_COLUMNS, cost_figures
from dashboard.exports.payloads import problem_rows
from dashboard.results.point import Problem
from dashboard.results.text import to_csv

_OPTION_COLUMNS = (
    *("rank", "curve_id", "label", "organization", "status", "availability", "systems", "at_most", "accelerators"),
    *("power_kw", "hourly_cost", "monthly_cost", "break_even", "break_even_per", "concurrency", "system_tps"),
    *(*COST_COLUMNS, "would_rank", "unranked", "load", "at_load"),
)
PLAN_COLUMNS = (
    *APPLICATION_FIELDS,
    "round",
    "workload",
    "ranked_by",
    *_OPTION_COLUMNS[:-2],
    "notes",
    *_OPTION_COLUMNS[-2:],
)


def plan_json(plan: Portfolio, problems: Iterable[Problem]) -> bytes:
    content = {
        "applications": [_application(entry) | _outcome(entry) for entry in plan.entries],
        "totals": _totals(plan.totals),
        "single_submitter": plan.single_submitter and _single_submitter(plan.single_submitter),
        "unserved": [entry.name for entry in plan.unserved],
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
        application, (first, *others) = _application(entry), _options(entry) or [{}]
        rows.append(application | first | {"notes": " ".join(portfolio_wording.notes(entry))})
        rows += [application | option for option in others]
    return rows


def _application(entry: Entry) -> dict[str, Any]:
    sizing = entry.sizing
    return {
        "name": entry.name,
        **entry.parameters,
        "round": sizing and sizing.selection.round,
        "workload": sizing and sizing.selection.workload,
        "ranked_by": ("hourly_cost" if sizing.by_cost else "accelerators") if sizing and sizing.best else None,
    }


def _outcome(entry: Entry) -> dict[str, Any]:
    options = _options(entry)
    shown, serving = entry.sizing.selection.positions if entry.sizing else (), {one["curve_id"] for one in options}
    not_met = [curve_id for curve_id in shown if curve_id not in serving]
    return {"options": options, "not_met": not_met, "notes": portfolio_wording.notes(entry)}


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
        *cost_figures(sizing.rates, head.curve_id, fleet.system_hourly_cost, fleet.system_tps),
        *(fleet.would_rank, sizing.unranked(fleet), fleet.running.load, fleet.running.verdict),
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
        "power_kw": totals.sum("power_kw").value or None,
        "hourly_cost": totals.hourly_cost,
        "monthly_cost": totals.monthly_cost,
    }
