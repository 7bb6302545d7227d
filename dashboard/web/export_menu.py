"""The Export menu. Its links work alone; assets/export.js adds what the browser keeps, and reports the outcome."""

import json

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from dashboard.charts.curves import MAIN_CHART
from dashboard.exports.charts import EXPORTABLE
from dashboard.web import controls
from dashboard.web.parts import attrs
from dashboard.web.visit import STORES, Visit

_REPORTS = {"report.pdf": "PDF", "report.docx": "Word", "report.xlsx": "Excel", "report.csv": "CSV"}
_ABOUT_THE_REPORT = "Explore's ranking at your limits, with charts, your plan, RFP clauses and sources."
_CHARTS = {"chart.png": "PNG", "chart.svg": "SVG", "chart.pdf": "PDF"}
# Pages bind controls to these, and a parameter can have only one. Here they go into the export's address alone.
_FOR_CLAUSES = {
    "users": "Users at once",
    "tokens_per_s": "Tokens/s needed",
    "purchase_by": "Purchase by",
    "margin": "Acceptance margin, %",
}


def _chart_options(visit: Visit) -> controls.Options:
    labels = {name: label for name, (label, _) in EXPORTABLE.items()}
    if chosen := visit.query.chart:
        labels.setdefault(chosen, chosen)  # a link may name a chart that does not exist
    return [{"label": label, "value": name} for name, label in labels.items()]


controls.OPTIONS["chart"] = _chart_options


def export_menu(visit: Visit) -> Component:
    options = [
        controls.text_field(visit, "title", "Title", placeholder="optional"),
        controls.text_field(visit, "prepared_by", "Organisation", placeholder="optional"),
        controls.select(visit, "paper", "Paper"),
        *(_clause_field(visit, name, label) for name, label in _FOR_CLAUSES.items()),
        controls.switch(visit, "include_other", "Include my curves that are not MLPerf runs"),
    ]
    panel = [
        _group(
            "Report",
            html.P(_ABOUT_THE_REPORT, className="hint"),
            controls.select(visit, "contents", "Contents"),
            _links(visit, "Report", _REPORTS),
        ),
        _group(
            "One chart",
            _chart_choice(visit),
            controls.select(visit, "size", "Size"),
            _links(visit, "Chart", _CHARTS),
        ),
        html.P(role="status", className="export-status"),
        html.Details([html.Summary("Title, paper and RFP details"), html.Div(options)], className="export-options"),
    ]
    return html.Details(
        [html.Summary("Export"), html.Div(panel, className="panel")],
        className="menu to-left export",
        **attrs(data_stores=json.dumps(STORES)),
    )


def _chart_choice(visit: Visit) -> Component:
    field = controls.select(visit, "chart", "Chart")
    # A query that names no chart means the main one.
    field[{"param": "chart", "kind": "choice"}].placeholder = EXPORTABLE[MAIN_CHART][0]
    return field


def _group(title: str, *content: Component) -> Component:
    return html.Fieldset([html.Legend(title), *content])


def _links(visit: Visit, what: str, formats: dict[str, str]) -> Component:
    links = [
        html.A(
            label,
            href=visit.link(f"/export/{kind}"),
            className="button",
            **attrs(data_export=kind, data_keeps_query="", aria_label=f"{what} as {label}"),
        )
        for kind, label in formats.items()
    ]
    return html.Div(links, className="export-links")


def _clause_field(visit: Visit, name: str, label: str) -> Component:
    box = dbc.Input(
        id=f"export-{name}",
        name=name,
        value=controls.control_value(visit, name),
        placeholder={"purchase_by": "YYYY-MM-DD", "margin": "10"}.get(name, "optional"),
        autocomplete="off",
    )
    return html.Div(html.Label([html.Span(label), box]), className="field")
