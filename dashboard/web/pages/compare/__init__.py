"""Compare: two to four curves side by side, with what qualifies each ratio."""

from dash import html

from dashboard.analysis.compare.wording import Statement, admitting_all, overview, statement
from dashboard.analysis.query.wording import requirement
from dashboard.charts.ratios import FLOORS_TITLE, LOADS_TITLE, floors_chart, loads_chart
from dashboard.exports.citation import confidential_mark, footnote
from dashboard.web.components import controls
from dashboard.web.components.chart_panels import main_panel
from dashboard.web.components.footnote import copy_button, with_live_links
from dashboard.web.components.frame import headline_slot
from dashboard.web.components.parts import block, fix, panel_head, warning
from dashboard.web.components.requirement import requirement_bar, workload_bar
from dashboard.web.markup import Children
from dashboard.web.page import Page, Slots
from dashboard.web.pages.compare.checklist import checklist_table, other_details
from dashboard.web.pages.compare.choosing import candidates, cards, settle, unusable_ids
from dashboard.web.pages.compare.ratios import floors_tables, loads_tables, ratio_key
from dashboard.web.pages.explore.points import points_table
from dashboard.web.visit import Visit

_RATIO_CHARTS = {"floors": FLOORS_TITLE, "loads": LOADS_TITLE}


def _layout(visit: Visit, slots: Slots) -> Children:
    offered = slots.place("candidates", below=True, className="panel candidates")
    add = html.Details([html.Summary("Add a system"), offered], className="menu to-left")
    systems_head = panel_head("Side by side", "reading", controls.select(visit, "rank_by", "Compare per"), add)
    ratio_panels = html.Div([_ratio_panel(slots, name) for name in _RATIO_CHARTS], className="two-charts")
    ratios = [panel_head("Does the ratio hold elsewhere?", "level"), slots.place("ratio-key"), ratio_panels]
    points = _folded("Every measured point", slots.place("points", below=True))
    curves = [main_panel(slots, below=True), slots.place("legend", className="legend"), points]
    return [
        requirement_bar(visit, slots),
        workload_bar(slots),
        headline_slot(slots),
        html.Section([systems_head, slots.place("systems"), slots.place("pairs")], className="side-by-side"),
        html.Section(ratios, className="block"),
        block("Can they be compared?", slots.place("checklist"), _folded("Other details", slots.place("details"))),
        html.Div(curves, className="compared-curves"),
        block("Sources", slots.place("sources", below=True, className="footnote")),
    ]


def _ratio_panel(slots: Slots, name: str) -> Children:
    description = f"Ratios {_RATIO_CHARTS[name].lower()}. The figures are in the table below."
    table = _folded("Show as a table", slots.place(f"{name}-table", below=True))
    return html.Div([html.H3(_RATIO_CHARTS[name]), slots.chart(name, description, size=(659, 300), below=True), table])


def _folded(title: str, content: Children) -> Children:
    return html.Details([html.Summary(title), content], className="folded")


def _headline(visit: Visit) -> Children:
    curves, pairs = visit.curves, visit.pairs
    if pairs:
        said = overview(pairs)
        return [html.H1(said.sentence), *_qualifiers(said), _admit_all(visit), unusable_ids(visit)]
    if curves and visit.results.curve_counts[curves[0].head.model] == 1:
        own = html.A("add your own curve", href=visit.link("/your-curve"))
        title = f"{visit.answer.model_name} has only one curve, so there is nothing to compare it with."
        return [html.H1(title), html.P(["Choose another model, or ", own, "."]), unusable_ids(visit)]
    title = f"Add a second system to compare with {curves[0].label}." if curves else "Add two systems to compare."
    return [html.H1(title), unusable_ids(visit)]


def _qualifiers(said: Statement) -> list[Children]:
    return [
        *map(warning, said.cautions),
        said.common_ground and html.P(said.common_ground),
        said.claim and html.P(["Kind of claim: ", html.Strong(f"{said.claim.kind}. "), said.claim.meaning]),
    ]


def _admit_all(visit: Visit) -> Children:
    offer = admitting_all(visit.answer)
    return offer and html.P(fix(visit, offer[0], **offer[1]))


def _pairs(visit: Visit) -> Children:
    """With two systems, the headline has said it."""
    statements = map(statement, visit.pairs if len(visit.pairs) > 1 else ())
    return [html.Div([html.H3(said.sentence), *_qualifiers(said)], className="pair") for said in statements]


def _summary(visit: Visit) -> str:
    return " ".join(overview(visit.pairs).lines) if visit.pairs else "Two to four systems side by side."


def _sources(visit: Visit) -> Children:
    curves, pairs = visit.curves, visit.pairs
    if not curves:
        return None
    paragraphs = footnote(visit.answer, curves)
    said = [" ".join(statement(pair).lines) for pair in pairs]
    text = "\n".join(
        [
            *confidential_mark(visit.answer, curves),
            *said,
            f"Requirement: {requirement(visit.query)}. Ratios are our own.",
            *paragraphs,
        ]
    )
    button = html.P(copy_button("Copy comparison", text), className="copy-buttons") if pairs else None
    return [*with_live_links(paragraphs), button]


PAGE = Page(
    "/compare",
    "Compare",
    _layout,
    order=2,
    slots={
        "headline": _headline,
        "systems": cards,
        "candidates": candidates,
        "pairs": _pairs,
        "ratio-key": ratio_key,
        "floors-table": floors_tables,
        "loads-table": loads_tables,
        "checklist": checklist_table,
        "details": other_details,
        "points": points_table,
        "sources": _sources,
    },
    charts={"floors": lambda visit: floors_chart(visit.pairs), "loads": lambda visit: loads_chart(visit.pairs)},
    settle=settle,
    summary=_summary,
)
