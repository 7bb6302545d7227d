"""The headline, the fleets to get, and what qualifies them."""

from collections.abc import Sequence
from itertools import islice

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.plan import portfolio_wording, purchase_wording, risk_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.order import Order
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.plan.review import Fault
from dashboard.analysis.ranking import wording
from dashboard.charts.style import style_of
from dashboard.exports.document.plan_report import plan_sources
from dashboard.results.models import model_name
from dashboard.web.components.catalogue import catalogue_note
from dashboard.web.components.footnote import copy_button, with_live_links
from dashboard.web.components.parts import attrs, curve_name, fix, hint, warning
from dashboard.web.editing import store_button
from dashboard.web.markup import Children, Html
from dashboard.web.page import Builder
from dashboard.web.pages.plan.columns import SHEETS
from dashboard.web.pages.plan.fleets import allow
from dashboard.web.pages.plan.load_tests import offers, only_workload
from dashboard.web.stores.purchase import STORE
from dashboard.web.visit import Visit

_EXAMPLE_USERS = 2000.0
_MOST_IN_VIEW = 6
_MOST_FAULTS = 2
_MOST_DOUBTS = 2  # the rest are folded


def _headline(visit: Visit) -> Children:
    review, plan = visit.review, visit.review.plan
    if not plan.entries and not visit.saved.applications:
        workload = only_workload(visit) or visit.query.workload
        example = fix(visit, f"Try {_EXAMPLE_USERS:,.0f} users", users=_EXAMPLE_USERS, workload=workload)
        how = "Enter your demand to see what it takes, and your quotes to see what it costs. "
        return [
            html.H1(f"How many people will use {model_name(visit.query.model or '')} at once?"),
            html.P([how, example]),
        ]
    title = purchase_wording.headline(plan) if plan.entries else "Complete an application to see what it takes"
    # Such a cell may be on another page of its table, or folded away.
    faults = [f"{str(_titled(fault)).rstrip('.')}." for fault in review.faults[:_MOST_FAULTS]]
    faults += [f"And {len(review.faults) - _MOST_FAULTS:,} more."] if review.faults[_MOST_FAULTS:] else []
    return [
        html.H1(title),
        html.P(purchase_wording.recommendation(plan)),
        offers(visit, plan.unserved[0]) if len(plan.entries) == 1 and plan.unserved else None,
        plan.from_bids
        and html.P([html.A("The bids", href=visit.link("/bids")), " take the place of quotes and filters."]),
        warning(["Not used. ", " ".join(faults)]) if faults else None,
    ]


def _titled(fault: Fault) -> Fault:
    """With its column as the page heads it."""
    column = None if fault.table == "settings" else SHEETS[fault.table].columns.get(fault.field)
    return fault._replace(field=column.title) if column else fault


def _orders(visit: Visit) -> Children:
    plan = visit.review.plan
    items = [*(_unserved(visit, entry) for entry in plan.unserved), *(_order(visit, plan, one) for one in plan.orders)]
    first, rest = items[:_MOST_IN_VIEW], items[_MOST_IN_VIEW:]
    more: Children = rest and html.Details([html.Summary(f"{len(rest):,} more"), html.Ul(rest)], className="fold")
    return Html([html.Ul(first), more or None]) if items else hint("The fleets appear here.")


def _order(visit: Visit, plan: Portfolio, order: Order) -> Component:
    fleet, entry = order.fleet, order.entries[0]
    serves = f"{'Shared by' if order.is_shared else 'For'} {purchase_wording.names(order.entries)}"
    about: list[Children] = [
        html.P([html.Strong(f"{plan_wording.systems(fleet)} of "), *curve_name(visit, fleet.curve)]),
        hint(f"{serves}: {purchase_wording.order_terms(plan, order)}."),
    ]
    if fleet.running.verdict == "unsure":
        about.append(warning("It may miss your limits at this load."))
    if not order.is_shared and entry.sizing and (savings := entry.sizing.savings(fleet)):
        about.append(hint(allow(visit, entry, plan_wording.saving(entry.sizing, savings[0]), savings[0].step.changes)))
    return html.Li([html.Div(about), _day(order)], className="order")


def _day(order: Order) -> Component:
    """How full the fleet is, hour by hour."""
    bars = [
        html.Span(html.Span(style={"height": f"max({full:.1%}, 2px)"}) if full else None) for full in order.fullness
    ]
    text, colour = purchase_wording.fullness(order), style_of(order.fleet.curve).colour
    picture = html.Div(bars, className="hours", role="img", style={"color": colour}, **attrs(aria_label=text))
    clock = html.Div(
        [html.Span(f"{hour:02}") for hour in range(0, 25, 6)], className="clock", **attrs(aria_hidden="true")
    )
    return html.Div([hint(f"{max(order.fullness):.0%} full at its peak"), picture, clock], className="day")


def _unserved(visit: Visit, entry: Entry) -> Component:
    first = entry.sizing.answer.first if entry.sizing else None
    step = first.next_step if first and not first.meets else None
    offer = step and allow(visit, entry, f"Allow {wording.limits(step, entry.query)}", step.changes)
    untested = first and first.untested
    said = (
        f"{entry.name} {'cannot be sized' if untested else 'is not served'}. {portfolio_wording.why_unserved(entry)} "
    )
    # The headline has those of a plan's only application.
    more = offers(visit, entry) if len(visit.review.plan.entries) > 1 else None
    return html.Li(html.Div([warning([said, offer]), more]), className="order")


def _verdicts(visit: Visit) -> Children:
    plan = visit.review.plan

    doubts = (
        f"{purchase_wording.names(order.entries)}: {text}"
        for order in plan.orders
        for text in risk_wording.order_risks(plan, order)
    )

    def judged(text: str | None, standing: str | None) -> Children:
        return text and html.P(text, className="caution" if standing in ("over", "unknown") else None)

    return [
        (cost := purchase_wording.cost(plan)) and html.P(cost, className="total"),
        judged(purchase_wording.budget(plan), plan.against_budget),
        judged(purchase_wording.power(plan), plan.against_cap),
        (second := purchase_wording.runner_up(plan)) and hint(second),
        [hint(text) for text in purchase_wording.other_quotes(plan)],
        [html.P(text, className="caution doubt") for text in islice(doubts, _MOST_DOUBTS)],
        [_choice(plan, alternatives) for alternatives in plan.choices[: _MOST_IN_VIEW * 3]],
        [warning(str(question)) for question in visit.review.questions[:_MOST_IN_VIEW]],
    ]


def _choice(plan: Portfolio, alternatives: Sequence[Entry]) -> Component:
    buttons = [
        store_button(f"Pick {entry.name}", STORE, "pick", "link", subject=entry.application.id)
        for entry in alternatives
        if entry in plan.set_aside
    ]
    if picked := next((entry for entry in alternatives if entry.application.picked), None):
        buttons.append(store_button("Take the cheapest", STORE, "unpick", "link", subject=picked.application.id))
    return html.P([purchase_wording.choice(plan, alternatives), *buttons[-_MOST_IN_VIEW:]])


def _risks(visit: Visit) -> Children:
    plan = visit.review.plan
    texts = [*risk_wording.risks(plan), *filter(None, [portfolio_wording.single_submitter(plan)])]
    return Html(html.Ul([html.Li(text) for text in texts]))


def _sources(visit: Visit) -> Children:
    texts = plan_sources(visit.review.plan)
    copy = html.P(copy_button("Copy citation", "\n".join(texts)), className="copy-buttons")
    return texts and [
        Html(with_live_links(texts), className="footnote"),
        html.P(catalogue_note(visit, "sources")),
        copy,
    ]


SLOTS: dict[str, Builder] = {
    "headline": _headline,
    "orders": _orders,
    "verdicts": _verdicts,
    "sharing": lambda visit: purchase_wording.sharing(visit.review.plan),
    "risks": _risks,
    "sources": _sources,
}
