"""Explore: which system carries the most at a buyer's limits."""

from dash import html

from dashboard.analysis.compare.comparability import comparability_line
from dashboard.analysis.compare.ratios import MOST_COMPARED
from dashboard.analysis.query.wording import requirement
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import MOST_IN_COLOUR
from dashboard.analysis.ranking.holding_back import holding_back
from dashboard.exports.citation import source_line
from dashboard.results.criteria import BY_THROUGHPUT
from dashboard.web.components import controls
from dashboard.web.components.catalogue import catalogue_note
from dashboard.web.components.chart_panels import concurrency_panels, main_panel
from dashboard.web.components.footnote import source_note
from dashboard.web.components.frame import headline_slot
from dashboard.web.components.parts import block, fix, panel_head, warning
from dashboard.web.components.requirement import filter_bar, requirement_bar, workload_bar
from dashboard.web.markup import Children
from dashboard.web.page import Page, Slots
from dashboard.web.pages.explore.points import points_table
from dashboard.web.pages.explore.shortlist import listed_readings, shortlist
from dashboard.web.visit import Visit


def _layout(visit: Visit, slots: Slots) -> Children:
    ranking = [
        panel_head("At your operating point", "reading", controls.select(visit, "rank_by", "Rank per")),
        slots.place("shortlist", className="shortlist"),
        slots.place("comparability", html.P, className="comparability"),
        slots.place("hidden", className="hidden-curves"),
        slots.place("source-line", html.P, className="comparability"),
    ]
    return [
        not visit.site.demo and slots.place("kicker", html.P, className="kicker"),
        requirement_bar(visit, slots),
        filter_bar(visit, slots),
        workload_bar(slots),
        headline_slot(slots),
        html.Div([main_panel(slots), html.Section(ranking, className="shortlist-panel")], className="first-screen"),
        concurrency_panels(slots),
        block("Every measured point", slots.place("points", below=True)),
        block("Sources", slots.place("sources", below=True, className="footnote"), id="sources"),
    ]


def _kicker(visit: Visit) -> Children:
    if visit.answer.selection.load_test:
        return [html.Strong("Your load tests:"), " not MLPerf results"]
    return [html.Strong("MLPerf® Endpoints:"), " an AI serving benchmark"]


def _headline(visit: Visit) -> Children:
    answer = visit.answer
    first = answer.first
    held_back = holding_back(answer)
    # A shortlist that lists every curve is its own tally.
    needs_tally = not held_back or len(answer.selection.shown) > MOST_IN_COLOUR
    summary: list[Children] = [f"{wording.tally(answer) if needs_tally else ''} {held_back}".strip()]
    if first is None and answer.selection.excluded:
        standings = {wording.standing(curve) for curve, _ in answer.selection.excluded}
        only = len(answer.selection.excluded) == 1
        summary = [f"{'It is' if only else 'They are'} {standings.pop()}. " if len(standings) == 1 else ""]
        changes = answer.selection.admitting(visit.query)
        summary.append(fix(visit, "Show it" if only else "Show them", **changes))
    elif first and not first.meets and first.next_step:
        allow = f"Allow {wording.limits(first.next_step, visit.query)}"
        summary = [f"You asked for {requirement(visit.query)}. "]
        summary.append(fix(visit, allow, **first.next_step.changes))
    elif first and not first.meets:
        summary = [fix(visit, "Clear the limits", **{limit.parameter: None for limit in visit.query.limits})]
    elif first and first.value is None:
        if answer.ranking.uses_prices:
            summary = [html.A("Enter your prices", href=visit.link("/plan"), className="fix"), " "]
        summary.append(fix(visit, "Rank per system", rank_by=BY_THROUGHPUT.name))
    return [html.H1(wording.headline(answer)), html.P(summary), *map(warning, wording.cautions(answer))]


def _summary(visit: Visit) -> str:
    answer = visit.answer
    fictional = "Fictional figures. " if visit.site.demo else ""
    said = [wording.headline(answer), *wording.cautions(answer)]
    return " ".join([f"{fictional}With {requirement(visit.query)}:", *said])


def _comparability(visit: Visit) -> Children:
    line = comparability_line(visit.answer, brief=True)
    ranked = [reading.curve.id for reading in visit.answer.featured if reading.rank or reading.would_rank]
    text = "Compare them" if len(ranked) <= MOST_COMPARED else f"Compare the first {MOST_COMPARED}"
    return line and [line, " ", html.A(text, href=visit.link("/compare", compare=tuple(ranked[:MOST_COMPARED])))]


def _source_line(visit: Visit) -> Children:
    line = source_line([reading.curve for reading in visit.answer.featured])
    if not line:
        return None
    source = [html.A("Source", href="#sources"), line.removeprefix("Source")]
    return [source, " ", catalogue_note(visit, dated=False)]


def _sources(visit: Visit) -> Children:
    readings = dict.fromkeys([*visit.answer.featured, *listed_readings(visit)])
    return source_note(visit, [reading.curve for reading in readings])


PAGE = Page(
    "/",
    "Explore",
    _layout,
    order=0,
    slots={
        "kicker": _kicker,
        "headline": _headline,
        "shortlist": shortlist,
        "comparability": _comparability,
        "source-line": _source_line,
        "points": points_table,
        "sources": _sources,
    },
    subject=lambda visit: visit.answer.model_name,
    summary=_summary,
)
