"""The Export menu. Its links work alone; assets/files.js adds what the browser keeps, and reports the outcome."""

from collections.abc import Iterator

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from dashboard.exports.formats import SYSTEMS_EXPORTS, export_formats
from dashboard.exports.page_charts import PAGE_CHARTS
from dashboard.web.components import controls
from dashboard.web.components.footnote import copy_button
from dashboard.web.components.parts import attrs, hint
from dashboard.web.components.purchase_fields import fields_of
from dashboard.web.embedding import embed_code
from dashboard.web.markup import Children
from dashboard.web.page import slot_in_a_menu
from dashboard.web.stores.linked import details_of
from dashboard.web.visit import Visit

_ABOUT_THE_REPORT = "Explore's ranking at your limits, with charts, your plan, RFP clauses and sources."
# Label and placeholder.
_FOR_CLAUSES = {
    "users": ("Users at once", "optional"),
    "tokens_per_s": ("Tokens/s needed", "optional"),
}
_DETAILS = {
    "title": ("Title", "optional"),
    "prepared_by": ("Organisation", "optional"),
    "purchase_by": ("Purchase by", "YYYY-MM-DD"),
    "margin": ("Acceptance margin, %", "10"),
}


def export_menu(visit: Visit) -> Children:
    if visit.path.strip("/") == "systems":
        return _systems_menu(visit)
    options = [
        *_details(visit),
        *(
            controls.text_field(visit, name, label, placeholder=blank, place="export")
            for name, (label, blank) in _FOR_CLAUSES.items()
        ),
        _include_other(visit),
    ]
    report = [hint(_ABOUT_THE_REPORT), controls.select(visit, "contents", "Contents"), _links(visit, "report")]
    chart = [controls.select(visit, "chart", "Chart"), controls.select(visit, "size", "Size")]
    embed = visit.path == "/" and slot_in_a_menu("embed-code", embed_button(visit))
    return [
        html.Fieldset([html.Legend("Report"), *report]),
        html.Fieldset([html.Legend("One chart"), *chart, _links(visit, "chart"), embed]),
        _outcome(),
        html.Details([html.Summary("Title, paper and RFP details"), html.Div(options)], className="export-options"),
    ]


def _details(visit: Visit) -> Iterator[Component]:
    """They are kept with the purchase. One that the link states is changed there instead."""
    fields, linked = fields_of(visit), details_of(visit.query)
    for name, (label, blank) in _DETAILS.items():
        if name in linked or visit.is_locked:
            yield controls.text_field(visit, name, label, placeholder=blank, place="export")
        else:
            yield fields.field(("settings", name), label, fields.text(("settings", name), label, blank, figure=False))
    if "paper" in linked or visit.is_locked:
        yield controls.select(visit, "paper", "Paper")
    else:
        papers = fields.choice(("settings", "paper"), "Paper", {"": "A4", "letter": "Letter"})
        yield fields.field(("settings", "paper"), "Paper", papers)


def embed_button(visit: Visit) -> Children:
    about = "The published results, live from this server, without your prices or curves."
    return [copy_button("Copy embed code", embed_code(visit)), hint(about)]


def _systems_menu(visit: Visit) -> Children:
    """Reports and charts are about one model, and this page names none."""
    links = [_link(visit, f"/systems.{extension}", "Table", row.label) for extension, row in SYSTEMS_EXPORTS.items()]
    table = [
        html.Legend("This table"),
        hint("Every page of it, with your requirement and the sources. For a report on one model, go to Explore."),
        _systems_contents(visit),
        _include_other(visit),
        html.Div(links, className="export-links"),
    ]
    return [html.Fieldset(table), _outcome()]


def _systems_contents(visit: Visit) -> Component:
    """The table has no form for bidders, so this select keeps its own two options, as a switch does."""
    chosen = visit.query.contents
    private = "published" if chosen == "all" else chosen
    options = {"all": "Everything, for your team", private: "Without your prices and curves"}
    box = dbc.Select(
        id={"param": "contents", "kind": "switch", "place": "systems"},
        value=chosen,
        options=[{"label": label, "value": value} for value, label in options.items()],
    )
    return html.Label([html.Span("Contents"), box], className="field")


def _include_other(visit: Visit) -> Component:
    return controls.switch(visit, "include_other", "Include my curves that are not MLPerf runs")


def _outcome() -> Component:
    return html.Div(id={"outcome": "export", "page": "here"}, role="status", className="export-status")


def _links(visit: Visit, subject: str) -> Component:
    # The script replaces a link's query with the view's, so the page goes in the path.
    folder = visit.path if subject == "chart" and visit.path.strip("/") in PAGE_CHARTS else ""
    rows = (row for row in export_formats().values() if row.subject == subject)
    links = [_link(visit, f"{folder}/{row.name}", subject.capitalize(), row.label) for row in rows]
    return html.Div(links, className="export-links")


def _link(visit: Visit, path: str, subject: str, label: str) -> Component:
    marks = attrs(data_download="export", data_keeps_query="", aria_label=f"{subject} as {label}")
    return html.A(label, href=visit.link(f"/export{path}"), className="button", **marks)
