"""The Export menu. Its links work alone; assets/files.js adds what the browser keeps, and reports the outcome."""

from dash import html
from dash.development.base_component import Component

from dashboard.exports.formats import export_formats
from dashboard.exports.page_charts import PAGE_CHARTS
from dashboard.web.components import controls
from dashboard.web.components.parts import attrs, hint
from dashboard.web.markup import Children
from dashboard.web.visit import Visit

_ABOUT_THE_REPORT = "Explore's ranking at your limits, with charts, your plan, RFP clauses and sources."
# Label and placeholder.
_FOR_CLAUSES = {
    "users": ("Users at once", "optional"),
    "tokens_per_s": ("Tokens/s needed", "optional"),
    "purchase_by": ("Purchase by", "YYYY-MM-DD"),
    "margin": ("Acceptance margin, %", "10"),
}


def export_menu(visit: Visit) -> Children:
    options = [
        controls.text_field(visit, "title", "Title", placeholder="optional"),
        controls.text_field(visit, "prepared_by", "Organisation", placeholder="optional"),
        controls.select(visit, "paper", "Paper"),
        *(
            controls.text_field(visit, name, label, placeholder=blank, place="export")
            for name, (label, blank) in _FOR_CLAUSES.items()
        ),
        controls.switch(visit, "include_other", "Include my curves that are not MLPerf runs"),
    ]
    report = [hint(_ABOUT_THE_REPORT), controls.select(visit, "contents", "Contents"), _links(visit, "report")]
    chart = [controls.select(visit, "chart", "Chart"), controls.select(visit, "size", "Size")]
    return [
        html.Fieldset([html.Legend("Report"), *report]),
        html.Fieldset([html.Legend("One chart"), *chart, _links(visit, "chart")]),
        html.Div(id={"outcome": "export", "page": "here"}, role="status", className="export-status"),
        html.Details([html.Summary("Title, paper and RFP details"), html.Div(options)], className="export-options"),
    ]


def _links(visit: Visit, subject: str) -> Component:
    # The script replaces a link's query with the view's, so the page goes in the path.
    folder = visit.path if subject == "chart" and visit.path.strip("/") in PAGE_CHARTS else ""
    links = [
        html.A(
            row.label,
            href=visit.link(f"/export{folder}/{row.name}"),
            className="button",
            **attrs(data_download="export", data_keeps_query="", aria_label=f"{subject.capitalize()} as {row.label}"),
        )
        for row in export_formats().values()
        if row.subject == subject
    ]
    return html.Div(links, className="export-links")
