"""The plan for all applications."""

from dash import html

from dashboard.analysis.plan import portfolio_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.application import NEEDS, Entry
from dashboard.analysis.plan.fleet import Fleet
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.plan.sizing import Sizing
from dashboard.exports.document.plan_report import plan_sources
from dashboard.results.text import counted, listed
from dashboard.web.components.parts import attrs, curve_name, hint, table, warning
from dashboard.web.markup import Children
from dashboard.web.stores.applications import stored_applications
from dashboard.web.visit import Visit

_MOST_ROWS_NAMED = 5


def portfolio(visit: Visit) -> Children:
    stored = stored_applications(visit.stored.get("applications"))
    notices: list[Children] = [html.P(str(problem), className="notice") for problem in stored.problems]
    if stored.faults:
        rows_at_fault = listed(f"{place + 1:,}" for place in list(stored.faults)[:_MOST_ROWS_NAMED])
        count = counted(len(stored.faults), "row")
        notices.append(warning(f"Not in the plan: {count} with a field to correct. See row {rows_at_fault}."))
    if not stored.usable:
        return notices
    plan = Portfolio(visit.results, stored.usable, visit.query, visit.rates)
    single = plan.single_submitter
    header = ["Application", "Best system", "Runner-up"]
    rows = [_row(visit, entry) for entry in plan.entries]
    if single and plan.mixes_submitters:
        header.append(f"From {single.name} only")
        fleets = {id(entry): fleet for entry, fleet in single.served}
        for entry, row in zip(plan.entries, rows, strict=True):
            fleet = fleets.get(id(entry))
            row.append(_fleet(visit, entry.sizing, fleet) if entry.sizing and fleet else "–")
    sources = [html.P(text) for text in plan_sources(plan)]
    return [
        html.P(portfolio_wording.summary(plan), className="portfolio-answer"),
        [html.P(text, className="lede") for text in portfolio_wording.overview(plan)],
        notices,
        table("The plan for each application", header, rows),
        hint("Export, at the top of the page, adds this plan to the report and the workbook."),
        sources and html.Details([html.Summary("Sources of this plan"), html.Div(sources, className="footnote")]),
    ]


def _row(visit: Visit, entry: Entry) -> list[Children]:
    sizing = entry.sizing
    # Opening an application must not change the allowances that the other applications inherit.
    needs = {name: getattr(entry.query, name) for name in NEEDS}
    name = html.A(entry.name, href=visit.link(**needs, page=1), **attrs(data_to_top="")) if sizing else entry.name
    about = [name, hint(portfolio_wording.needs(entry))]
    if not (sizing and sizing.best):
        return [about, warning(f"Not served. {portfolio_wording.why_unserved(entry)}"), "–"]
    best = [
        _fleet(visit, sizing, sizing.best),
        hint(f"{plan_wording.fleet_sum(sizing, sizing.best)}. {portfolio_wording.basis(sizing)}"),
        *map(warning, plan_wording.cautions(sizing)),
    ]
    if len(sizing.leaders) < 2:
        return [about, best, "–"]
    second = sizing.leaders[1]
    return [about, best, [_fleet(visit, sizing, second), hint(plan_wording.break_even(sizing, second))]]


def _fleet(visit: Visit, sizing: Sizing, fleet: Fleet) -> Children:
    return [html.P(curve_name(visit, fleet.curve)), html.P(portfolio_wording.fleet_text(sizing, fleet))]
