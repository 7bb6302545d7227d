"""Systems: what each machine carries at a buyer's limits, on every model that it was tested on."""

from dataclasses import replace

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from dashboard.analysis.query.selection import FILTERS
from dashboard.analysis.query.wording import requirement
from dashboard.analysis.systems import wording
from dashboard.analysis.systems.matrix import Matrix, SystemRow, sort_problems
from dashboard.exports.citation import source_line
from dashboard.exports.systems import sources
from dashboard.web.components import controls
from dashboard.web.components.catalogue import catalogue_note
from dashboard.web.components.footnote import with_live_links
from dashboard.web.components.frame import headline_slot
from dashboard.web.components.paging import Paging
from dashboard.web.components.parts import action, attrs, fix, help_tip, hint
from dashboard.web.components.requirement import requirement_bar
from dashboard.web.markup import Children, Html
from dashboard.web.page import Page, Slots
from dashboard.web.pages.systems.table import systems_table
from dashboard.web.visit import Visit

_PER_PAGE = 25


def _matrix(visit: Visit) -> Matrix:
    return Matrix(visit.results, visit.query, visit.rates)


def _paging(visit: Visit, matrix: Matrix) -> Paging:
    return Paging(visit, len(matrix.rows), _PER_PAGE)


def _listed(visit: Visit, matrix: Matrix) -> list[SystemRow]:
    return matrix.rows[slice(*_paging(visit, matrix).span)]


def _settle(visit: Visit) -> Visit:
    problems = sort_problems(visit.results, visit.query)
    return replace(visit.but(sort=None), bad_parameters=(*visit.bad_parameters, *problems)) if problems else visit


def _layout(visit: Visit, slots: Slots) -> Children:
    find = controls.text_field(
        visit, "find", "Find", placeholder="Chip, vendor, system or result ID", className="find-system"
    )
    tools = [
        html.Div(find, role="search"),
        controls.select(visit, "rank_by", "Throughput per"),
        html.Div([_filter(visit, name) for name in ("status", "availability")], className="filters"),
    ]
    older = html.A("History", href=visit.link("/history"), **attrs(data_keeps_query=""))
    return [
        requirement_bar(visit, slots, choose_model=False),
        headline_slot(slots),
        html.Div(tools, className="systems-tools"),
        slots.place("systems"),
        html.Details(
            [html.Summary("Sources"), slots.place("sources", below=True, className="footnote")],
            className="systems-sources",
        ),
        hint([older, " has the best system of each round of MLPerf Inference, another benchmark."]),
    ]


def _filter(visit: Visit, name: str) -> Component:
    """Explore's boxes count one model's curves. These have no counts, so their options never change: a switch."""
    rule = FILTERS[name]
    boxes = dbc.Checklist(
        id={"param": name, "kind": "switch", "place": "systems"},
        value=controls.control_value(visit, name),
        options=[{"label": choice[0].upper() + choice[1:], "value": choice} for choice in rule.choices],
        className="boxes",
    )
    return html.Div([html.Fieldset([html.Legend(rule.title), boxes], className="inline"), help_tip(name)])


def _headline(visit: Visit) -> Children:
    matrix = _matrix(visit)
    below: list[Children]
    if matrix.rows:
        below = [wording.what_cells_hold(matrix), " ", html.Strong(wording.DOWN_ONLY)]
        below += [f" {turn}"] if (turn := wording.turn_note(matrix)) else []
    else:
        below = [fix(visit, "Show every system", find=None, page=1)] if visit.query.find else []
    if matrix.ranking.uses_prices and not visit.rates.by_curve:
        below += [" ", html.A("Enter your prices", href=visit.link("/plan"), className="fix")]
    return [html.H1(wording.headline(matrix)), html.P(below)]


def _systems(visit: Visit) -> Children:
    matrix = _matrix(visit)
    rows, paging = _listed(visit, matrix), _paging(visit, matrix)
    lines: list[Children] = []
    if hidden := wording.hidden_line(matrix):
        show = action(visit, "Show it" if len(matrix.hidden) == 1 else "Show all", "show-all", **matrix.admitting)
        lines.append(html.P([f"{hidden} ", show]))
    if rows and visit.query.find:
        lines.append(html.P(action(visit, "Clear the search", "clear", find=None, page=1)))
    if rows and len(matrix.columns) > 1:
        lines.append(html.P(f"Scroll sideways for all {len(matrix.columns):,} columns.", className="on-a-phone"))
    above = Html([lines, paging.pager()], className="systems-above")
    if not rows:
        return above
    terms = [html.Span([html.B(term), f": {meaning}. "]) for term, meaning in wording.key(matrix).items()]
    source = source_line([reading.curve for row in rows for reading in row.readings])
    below = Html([paging.pager(to_top=True), hint([terms, wording.CLOSE_FIGURES])], className="systems-below")
    return [
        above,
        systems_table(visit, matrix, rows),
        below,
        source and hint([source, " ", catalogue_note(visit, dated=False)]),
    ]


def _sources(visit: Visit) -> Children:
    matrix = _matrix(visit)
    return Html(with_live_links(sources(matrix, _listed(visit, matrix))), className="footnote")


def _summary(visit: Visit) -> str:
    fictional = "Fictional figures. " if visit.site.demo else ""
    return f"{fictional}With {requirement(visit.query)}: {wording.headline(_matrix(visit))}"


PAGE = Page(
    "/systems",
    "Systems",
    _layout,
    order=1,
    slots={"headline": _headline, "systems": _systems, "sources": _sources},
    settle=_settle,
    summary=_summary,
)
