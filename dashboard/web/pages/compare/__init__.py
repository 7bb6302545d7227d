"""Compare: two to four curves side by side, with what qualifies each ratio."""

from dash import html

from dashboard.analysis.compare.wording import Statement, overview, statement
from dashboard.analysis.query.wording import requirement
from dashboard.analysis.ranking import wording
from dashboard.charts.ratios import FLOORS_TITLE, LOADS_TITLE, floors_chart, loads_chart
from dashboard.exports.citation import footnote
from dashboard.web.components import controls
from dashboard.web.components.chart_panels import main_panel
from dashboard.web.components.copying import copy_button
from dashboard.web.components.footnote import with_live_links
from dashboard.web.components.frame import headline_slot
from dashboard.web.components.parts import block, fix, help_tip, warning
from dashboard.web.components.requirement import requirement_bar
from dashboard.web.markup import Children
from dashboard.web.page import Page, Slots
from dashboard.web.pages.compare.checklist import checklist_table, other_details
from dashboard.web.pages.compare.choosing import candidates, cards, settle, unusable_ids
from dashboard.web.pages.compare.ratios import floors_tables, loads_tables, ratio_key
from dashboard.web.pages.explore.points import points_table
from dashboard.web.visit import Visit

_RATIO_CHARTS = {"floors": FLOORS_TITLE, "loads": LOADS_TITLE}


def _layout(visit: Visit, slots: Slots) -> Children:
    add = html.Details(
        [html.Summary("Add a system"), slots.place("candidates", below=True, className="panel candidates")],
        className="menu to-left",
    )
    systems_head = [html.H2("Side by side"), help_tip("reading"), controls.select(visit, "rank_by", "Compare per"), add]
    ratio_panels = [
        html.Div(
            [
                html.H3(title),
                slots.chart(
                    name, f"Ratios {title.lower()}. The figures are in the table below.", size=(659, 300), below=True
                ),
                _folded("Show as a table", slots.place(f"{name}-table", below=True)),
            ]
        )
        for name, title in _RATIO_CHARTS.items()
    ]
    return [
        requirement_bar(visit, slots),
        headline_slot(slots),
        html.Section(
            [html.Div(systems_head, className="panel-head"), slots.place("systems"), slots.place("pairs")],
            className="side-by-side",
        ),
        html.Section(
            [
                html.Div([html.H2("Does the ratio hold elsewhere?"), help_tip("level")], className="panel-head"),
                slots.place("ratio-key"),
                html.Div(ratio_panels, className="two-charts"),
            ],
            className="block",
        ),
        block("Can they be compared?", slots.place("checklist"), _folded("Other details", slots.place("details"))),
        html.Div(
            [
                main_panel(slots, below=True),
                slots.place("legend", className="legend"),
                _folded("Every measured point", slots.place("points", below=True)),
            ],
            className="compared-curves",
        ),
        block("Sources", slots.place("sources", below=True, className="footnote")),
    ]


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
    """The limits under which every system has a reading."""
    steps = [reading.next_step for reading in visit.answer.readings if not reading.meets]
    known = [step for step in steps if step]
    if not known or len(known) < len(steps):
        return None
    loosest = known[0]._replace(
        loosened={
            limit: (min if limit.is_floor else max)(values)
            for limit in visit.query.limits
            if (values := [step.loosened[limit] for step in known if limit in step.loosened])
        }
    )
    text = f"Allow {wording.limits(loosest, visit.query)} to give each a reading"
    return html.P(fix(visit, text, **loosest.changes))


def _pairs(visit: Visit) -> Children:
    """With two systems, the headline has said it."""
    pairs = visit.pairs
    statements = map(statement, pairs if len(pairs) > 1 else ())
    return [html.Div([html.H3(said.sentence), *_qualifiers(said)], className="pair") for said in statements]


def _summary(visit: Visit) -> str:
    pairs = visit.pairs
    return " ".join(overview(pairs).lines) if pairs else "Two to four systems side by side."


def _sources(visit: Visit) -> Children:
    curves, pairs = visit.curves, visit.pairs
    if not curves:
        return None
    paragraphs = footnote(visit.answer, curves)
    said = [" ".join(statement(pair).lines) for pair in pairs]
    text = "\n".join([*said, f"Requirement: {requirement(visit.query)}. Ratios are our own.", *paragraphs])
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
    charts={
        "floors": lambda visit: floors_chart(visit.pairs),
        "loads": lambda visit: loads_chart(visit.pairs),
    },
    settle=settle,
    summary=_summary,
)
