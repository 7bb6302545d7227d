"""The editable table of applications."""

from functools import partial

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.plan.application import ALLOWANCES
from dashboard.results.models import model_name
from dashboard.web.components.parts import attrs, hint
from dashboard.web.components.store_fields import Fields, value_at
from dashboard.web.editing import outcome, store_button
from dashboard.web.markup import Children
from dashboard.web.page import Builder, Keyed, Slots
from dashboard.web.pages.plan.application_changes import EDITOR, ROWS_PER_PAGE, rows_in_view
from dashboard.web.pages.plan.file_tools import file_tools
from dashboard.web.stores.applications import stored_applications
from dashboard.web.visit import Visit

_STORE = "applications"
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


def section(visit: Visit, slots: Slots) -> Component:
    purpose = "Each gets a fleet of its own, under the filters above. The table is saved in this browser."
    add = store_button(
        "Add an application",
        _STORE,
        "add",
        "button primary",
        data_then_select="#applications tr:last-child .name input",
    )
    more = store_button("More columns", _STORE, "columns", "quiet more-columns")
    parts = [
        html.H2("All your applications"),
        hint(purpose),
        slots.place("application-table"),
        html.Div([add, more, file_tools(visit, _STORE)], className="application-tools"),
        outcome(_STORE),
        slots.place("portfolio", below=True, className="portfolio"),
        slots.place("other-prices", below=True),
    ]
    return html.Section(parts, id="applications", className="block", disable_n_clicks=True)


def _table(visit: Visit) -> Children:
    content = visit.stored.get(_STORE)
    rows = stored_applications(content).typed
    places = rows_in_view(content, len(rows))
    wide = value_at(content, ("columns",)) or any(row.get(name) for row in rows for name in ALLOWANCES)
    columns = [name for name in _COLUMNS if wide or name not in ALLOWANCES]
    models = sorted(visit.results.curve_counts, key=lambda model: model_name(model).casefold())
    choices = {"model": {model: model_name(model) for model in models}, "ttft_percentile": _PERCENTILES}
    strays = [
        (place, chosen)
        for place in places
        for name in choices
        if (chosen := value_at(content, ("rows", place, name))) and chosen not in choices[name]
    ]
    key = (list(places), len(rows), columns, models, strays)
    fields = Fields(_STORE, content, EDITOR.faults(content))
    return rows and Keyed(key, partial(_build, fields, places, len(rows), columns, choices))


def _build(
    fields: Fields, places: range, total: int, columns: list[str], choices: dict[str, dict[str, str]]
) -> Children:
    def cell(place: int, name: str) -> Component:
        path, (title, blank) = ("rows", place, name), _COLUMNS[name]
        label = f"{title}, row {place + 1}"
        if name in choices:
            box = fields.choice(path, label, choices[name], "Choose a model")
        else:
            box = fields.text(path, label, blank, figure=name != "name")
        return html.Td([box, fields.fault(path)], className=f"typed {name}", **attrs(data_heading=title))

    def row(place: int) -> Component:
        remove = store_button("×", _STORE, "remove", "quiet", subject=str(place), aria_label=f"Remove row {place + 1}")
        return html.Tr([*(cell(place, name) for name in columns), html.Td(remove)])

    def turn(text: str, first: int) -> Children:
        return 0 <= first < total and store_button(text, _STORE, "turn", "quiet", subject=str(first))

    heads = [html.Th(_COLUMNS[name][0], scope="col") for name in columns]
    heads.append(html.Th(html.Span("Remove", className="visually-hidden"), scope="col"))
    table = html.Table(
        [html.Thead(html.Tr(heads)), html.Tbody(list(map(row, places)))], **attrs(aria_label="Your applications")
    )
    span = html.Span(f"Rows {places.start + 1:,}–{places.stop:,} of {total:,}")
    pager = [turn("Previous rows", places.start - ROWS_PER_PAGE), span, turn("Next rows", places.stop)]
    return [
        html.Div(table, className="table-frame application-table"),
        len(places) < total and html.P(pager, className="pager"),
    ]


SLOTS: dict[str, Builder] = {"application-table": _table}
