"""One application's options: each system's fleet with its sums."""

from collections.abc import Mapping
from typing import Any

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.curves import Curve
from dashboard.analysis.plan import portfolio_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.fleet import Fleet, has_demand
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.ranking.costs import money
from dashboard.analysis.ranking.reading import Reading
from dashboard.charts.style import style_of
from dashboard.results.text import counted
from dashboard.web.components.paging import Paging
from dashboard.web.components.parts import action, attrs, curve_name, hint, warning
from dashboard.web.components.purchase_fields import SHOWN, fields_of
from dashboard.web.editing import store_button
from dashboard.web.markup import Children, Html
from dashboard.web.page import Keyed
from dashboard.web.stores.purchase import STORE
from dashboard.web.visit import Visit

_MOST_MISSES = 3


def shown_entry(visit: Visit) -> Entry | None:
    entries = visit.review.plan.entries
    return next((one for one in entries if one.application.id == visit.desk.shown), next(iter(entries), None))


def chooser(visit: Visit) -> Children:
    names = {one.id: one.name for one in visit.review.applications}

    def build() -> Children:
        fields = fields_of(visit)
        return fields.field(
            SHOWN, "Application", fields.choice(SHOWN, "Application shown", names, next(iter(names.values())))
        )

    return len(names) > 1 and Keyed(names, build)


def allow(visit: Visit, entry: Entry, text: str, changes: Mapping[str, Any], label: str | None = None) -> Component:
    """Loosens the application's limits, where it is stated: in the link or in its row."""
    if has_demand(visit.query):
        return action(visit, text, label or text, className="step", label=label, **changes)
    return store_button(text, STORE, "allow", "link", subject=entry.application.id, content=changes, aria_label=label)


def options(visit: Visit) -> Children:
    if not (entry := shown_entry(visit)):
        return hint("There is no application yet.")
    if not (sizing := entry.sizing):
        return warning(portfolio_wording.why_unserved(entry))
    lead = [
        html.P(plan_wording.headline(sizing), className="total"),
        hint(f"On a fleet of its own. {plan_wording.tally(sizing)}"),
        *map(warning, plan_wording.cautions(sizing)),
    ]
    paging = Paging(visit, sizing.count)
    fleets, last = sizing.page(*paging.span), paging.page == paging.last
    dearest = max((sizing.outlay(fleet) or 0 for fleet in fleets if fleet.rank or fleet.would_rank), default=0)
    misses = sizing.misses(_MOST_MISSES) if last else []
    rows = [
        *(_fleet(visit, entry, sizing, fleet, dearest) for fleet in fleets),
        *(_miss(visit, entry, sizing, m) for m in misses),
    ]
    unlisted = len(sizing.selection.shown) - sizing.count - len(misses) if last else 0
    lacked = "fleet" if sizing.drops_a_curve else "measured point"
    more = hint(f"{counted(unlisted, 'other system')} had no {lacked} known to be within your limits.")
    return [Html([lead, html.Ol(rows)]), more if unlisted else None, paging.pager()]


def _row(
    visit: Visit, curve: Curve, rank: int | None, value: Children, rest: Children, missed: bool = False
) -> Component:
    head = [
        html.Span(rank or "–", className="rank"),
        html.Span(curve_name(visit, curve), className="name"),
        html.Span(value, className="value"),
    ]
    return html.Li([*head, rest], className="reading missed" if missed else "reading", **attrs(data_curve=curve.id))


def _fleet(visit: Visit, entry: Entry, sizing: Sizing, fleet: Fleet, dearest: float) -> Component:
    value: list[Children] = [fleet.at_most and "at most ", html.Strong(f"{fleet.systems:,}")]
    value.append(" system" if fleet.systems == 1 else " systems")
    if fleet.hourly_cost:
        value += [", ", html.Strong(money(fleet.hourly_cost, sizing.rates.currency)), " an hour"]
    elif fleet.accelerators:
        value += [
            ", ",
            html.Strong(f"{fleet.accelerators:,}"),
            " accelerator" if fleet.accelerators == 1 else " accelerators",
        ]
        value.append(fleet.accelerators < fleet.systems * (fleet.curve.head.accelerators or 0) and " in use")
    outlay = sizing.outlay(fleet) if fleet.rank or fleet.would_rank else None
    look = outlay and {"width": f"{outlay / dearest:.1%}", "background": style_of(fleet.curve).colour}
    sums = filter(None, (plan_wording.fleet_sum(sizing, fleet), plan_wording.cost_sum(sizing, fleet)))
    break_even = plan_wording.break_even(sizing, fleet)
    at_load, *remarks = plan_wording.remarks(sizing, fleet)
    savings = [allow(visit, entry, plan_wording.saving(sizing, one), one.step.changes) for one in sizing.savings(fleet)]
    details = [
        html.P([html.Span(text) for text in sums], className="sums"),
        html.P(" · ".join(plan_wording.particulars(sizing, fleet))),
        html.P(savings, className="steps") if savings else None,
        html.P(at_load),
        html.P([break_even and html.Strong(f"{break_even} "), " ".join(remarks)]) if break_even or remarks else None,
    ]
    bar = html.Span(className="bar", style=look) if look else None
    return _row(visit, fleet.curve, fleet.rank, value, [bar, html.Div(details, className="details")])


def _miss(visit: Visit, entry: Entry, sizing: Sizing, reading: Reading) -> Component:
    step = None if reading.meets else reading.next_step
    offer = step and allow(visit, entry, "Allow that", step.changes, f"Allow that, for {reading.curve.label}")
    details = html.Div([plan_wording.why_never(sizing, reading), " ", offer], className="details")
    verdict = "not at this load" if reading.meets else "not reported" if reading.untested else "never"
    return _row(visit, reading.curve, None, verdict, details, missed=True)
