"""The headline, and each system's fleet with its sums."""

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.curves import Curve
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.fleet import Fleet, has_demand
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.wording import requirement
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.costs import money
from dashboard.analysis.ranking.reading import Reading
from dashboard.charts.style import style_of
from dashboard.results.text import counted
from dashboard.web.components.paging import PER_PAGE, Paging
from dashboard.web.components.parts import action, attrs, curve_name, fix, hint, warning
from dashboard.web.markup import Children, Html
from dashboard.web.visit import Visit

_MOST_MISSES = 3
_EXAMPLE_USERS = 2000.0


def headline(visit: Visit) -> Children:
    answer, sizing = visit.answer, visit.sizing
    first = answer.first
    if first is None:
        changes = answer.selection.admitting(visit.query)
        show = fix(visit, "Show what is hidden", **changes) if changes else None
        return [html.H1(wording.headline(answer)), html.P(show)]
    if not first.meets:
        step = first.next_step
        allow = step and fix(visit, f"Allow {wording.limits(step, visit.query)}", **step.changes)
        asked = f"You asked for {requirement(visit.query)}. A fleet is sized only from a measured point. "
        return [html.H1(wording.headline(answer)), html.P([asked, allow])]
    if not has_demand(visit.query):
        example = fix(visit, f"Try {_EXAMPLE_USERS:,.0f} users", users=_EXAMPLE_USERS)
        how = (
            "Enter your demand above, and see how many of each system it takes. Add your quotes to see what it costs. "
        )
        return [html.H1(f"How many people will use {answer.model_name} at once?"), html.P([how, example])]
    cautions = map(warning, plan_wording.cautions(sizing))
    return [html.H1(plan_wording.headline(sizing)), html.P(plan_wording.tally(sizing)), *cautions]


def listed_curves(visit: Visit) -> list[Curve]:
    return [fleet.curve for fleet in visit.sizing.page(*Paging(visit, visit.sizing.count).span)]


def options(visit: Visit) -> Children:
    sizing = visit.sizing
    if not has_demand(visit.query):
        readings = [reading for reading in sizing.answer.page(0, PER_PAGE) if reading.point]
        return Html(html.Ol([_one_system(visit, reading) for reading in readings])) if readings else _nothing()
    paging = Paging(visit, sizing.count)
    fleets, last = sizing.page(*paging.span), paging.page == paging.last
    dearest = max((sizing.outlay(fleet) or 0 for fleet in fleets if fleet.rank or fleet.would_rank), default=0)
    misses = sizing.misses(_MOST_MISSES) if last else []
    rows = [*(_fleet(visit, sizing, fleet, dearest) for fleet in fleets), *(_miss(visit, sizing, m) for m in misses)]
    unlisted = len(sizing.selection.shown) - sizing.count - len(misses) if last else 0
    lacked = "fleet" if sizing.drops_a_curve else "measured point"
    more = hint(f"{counted(unlisted, 'other system')} had no {lacked} within your limits.")
    return [Html(html.Ol(rows)) if rows else _nothing(), more if unlisted else None, paging.pager()]


def _nothing() -> Component:
    return hint("No system shown meets your limits.")


def _row(
    visit: Visit, curve: Curve, rank: int | None, value: Children, rest: Children, missed: bool = False
) -> Component:
    head = [
        html.Span(rank or "–", className="rank"),
        html.Span(curve_name(visit, curve), className="name"),
        html.Span(value, className="value"),
    ]
    return html.Li([*head, rest], className="reading missed" if missed else "reading", **attrs(data_curve=curve.id))


def _one_system(visit: Visit, reading: Reading) -> Component:
    assert reading.point
    carries = f"One system carries {'at least ' if reading.at_least else ''}{wording.load(reading.point)}"
    return _row(visit, reading.curve, None, carries, None)


def _fleet(visit: Visit, sizing: Sizing, fleet: Fleet, dearest: float) -> Component:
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
    savings = [
        action(
            visit,
            plan_wording.saving(sizing, one),
            f"step {index} {fleet.curve.id}",
            className="step",
            **one.step.changes,
        )
        for index, one in enumerate(sizing.savings(fleet))
    ]
    details = [
        html.P([html.Span(text) for text in sums], className="sums"),
        html.P(" · ".join(plan_wording.particulars(sizing, fleet))),
        html.P(savings, className="steps") if savings else None,
        html.P(at_load),
        html.P([break_even and html.Strong(f"{break_even} "), " ".join(remarks)]) if break_even or remarks else None,
    ]
    bar = html.Span(className="bar", style=look) if look else None
    return _row(visit, fleet.curve, fleet.rank, value, [bar, html.Div(details, className="details")])


def _miss(visit: Visit, sizing: Sizing, reading: Reading) -> Component:
    step, key = None if reading.meets else reading.next_step, f"allow {reading.curve.id}"
    allow = step and action(visit, "Allow that", key, label=f"Allow that, for {reading.curve.label}", **step.changes)
    details = html.Div([plan_wording.why_never(sizing, reading), " ", allow], className="details")
    return _row(visit, reading.curve, None, "not at this load" if reading.meets else "never", details, missed=True)
