"""The editable table of applications. `assets/plan-fields.js` makes its rows from the template."""

from collections.abc import Callable

import orjson
from dash import html
from dash.development.base_component import Component

from dashboard.analysis.plan.portfolio import ALLOWANCES, MAX_APPLICATIONS, NEEDS
from dashboard.analysis.query.parameters import spell
from dashboard.results.models import model_name
from dashboard.web.markup import Children, tag, to_html
from dashboard.web.page import Slots
from dashboard.web.pages.plan.fields import button, choice_box, field_path, file_tools, text_box
from dashboard.web.parts import attrs
from dashboard.web.stored_applications import stored_applications
from dashboard.web.visit import Visit

# Heading, and what a blank stands for.
_COLUMNS = {
    "name": ("Name", ""),
    "model": ("Model", ""),
    "max_ttft": ("First token within (ms)", "any"),
    "ttft_percentile": ("Percentile", ""),
    "min_interactivity": ("Speed at least (tokens/s)", "any"),
    "users": ("Users at once", ""),
    "tokens_per_s": ("Or tokens/s in all", ""),
    "requests_per_user": ("In flight per user", "as above"),
    "headroom": ("Headroom (%)", "as above"),
    "spares": ("Spare systems", "as above"),
}
_PERCENTILES = {"95": "P95", "50": "P50", "90": "P90", "99": "P99"}


def section(slots: Slots) -> Component:
    purpose = "Each gets a fleet of its own, under the filters above. The table is saved in this browser."
    parts = [
        html.H2("All your applications"),
        html.P(purpose, className="hint"),
        slots.region("application-table"),
        html.Div([slots.region("add-application"), slots.region("application-tools")], className="application-tools"),
        slots.region("portfolio", className="portfolio"),
        slots.region("other-prices"),
    ]
    return html.Section(parts, id="applications", className="block")


def faults(visit: Visit) -> dict[str, str]:
    by_row = stored_applications(visit.stored.get("applications")).faults
    return {
        field_path("applications", "rows", row, name): cause
        for row, causes in by_row.items()
        for name, cause in causes.items()
    }


def _table(visit: Visit) -> Children:
    names = sorted(((model_name(model), model) for model in visit.results.curve_counts), key=lambda n: n[0].casefold())
    choices = {
        "model": {"": "Choose a model"} | {model: name for name, model in names},
        "ttft_percentile": _PERCENTILES,
    }
    heads, cells = [], []
    for name, (title, blank) in _COLUMNS.items():
        look, column = "allowance" if name in ALLOWANCES else name, attrs(data_column=name, data_title=title)
        if name in choices:
            box = choice_box("", title, choices[name], **column)
        else:
            box = text_box("", title, blank, figure=name != "name", **column)
        heads.append(html.Th(title, scope="col", className=look))
        cells.append(html.Td(box, className=f"typed {look}", **attrs(data_heading=title)))
    heads.append(html.Th(html.Span("Remove", className="visually-hidden"), scope="col"))
    row = html.Tr([*cells, html.Td(button("×", "remove", "quiet"))])
    table = html.Table([html.Thead(html.Tr(heads)), html.Tbody()], **attrs(aria_label="Your applications"))
    return html.Div([table, tag("template", to_html(row))], className="table-frame application-table")


def _add(visit: Visit) -> Children:
    if len(stored_applications(visit.stored.get("applications")).typed) >= MAX_APPLICATIONS:
        return html.P(f"The table holds at most {MAX_APPLICATIONS} applications.", className="hint")
    row = {name: spell(value) for name in NEEDS if (value := getattr(visit.query, name)) is not None}
    return button("Add an application", "add", "button primary", data_row=orjson.dumps(row).decode(), data_key="add")


def _tools(visit: Visit) -> Children:
    return [button("More columns", "allowances", "quiet"), file_tools("applications")]


REGIONS: dict[str, Callable[[Visit], Children]] = {
    "application-table": _table,
    "add-application": _add,
    "application-tools": _tools,
}
