"""The editable tables: applications, quotes and API prices."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.plan.purchase import Table
from dashboard.analysis.query.load_tests import load_tests_among
from dashboard.analysis.query.prices import billing_of, unit_of
from dashboard.analysis.query.quotes import QuoteBook
from dashboard.results.criteria import limit_parameters
from dashboard.results.models import model_name
from dashboard.web.components.parts import attrs
from dashboard.web.components.purchase_fields import fields_of
from dashboard.web.components.store_fields import Fields, value_at
from dashboard.web.editing import store_button
from dashboard.web.markup import Children
from dashboard.web.page import Builder, Keyed
from dashboard.web.pages.plan.columns import ROWS_PER_PAGE, SHEETS, columns_in_view, rows_in_view
from dashboard.web.stores.purchase import STORE
from dashboard.web.visit import Visit

Choices = Mapping[str, Mapping[str, str]]  # the options of each column that is a select
_FIXED: Choices = {
    "ttft_percentile": {"50": "P50", "90": "P90", "": "P95", "99": "P99"},
    "per": {"accelerator-hour": "accelerator-hour", "system-hour": "system-hour", "purchase": "system, to buy"},
    "billing": {"": "all day", "when-used": "when used"},
}


def with_fields(visit: Visit, key: object, build: Callable[[Fields], Children]) -> Children:
    """Fields, unless the purchase on the page is not the one that typing would change."""
    linked = visit.linked
    if visit.is_locked or not linked or linked.displaces:
        return None
    # Another link fills them anew. Taking one in must not, since that happens during typing.
    link = (
        linked.digest or visit.desk.link,
        [getattr(visit.query, name) for name in ("model", "workload", *limit_parameters())],
    )
    return Keyed((key, link), lambda: build(fields_of(visit)))


def _table(table: Table, visit: Visit) -> Children:
    purchase, fields = visit.purchase, fields_of(visit)
    places, columns = rows_in_view(table, purchase, visit.desk), columns_in_view(table, purchase, visit.desk)
    rows = {place: purchase.rows(table)[place]["id"] for place in places}
    choices = {name: options for name, options in _choices(table, visit).items() if name in columns}
    chosen = ((name, value_at(fields.content, (table, row, name))) for row in rows.values() for name in choices)
    strays = [value for name, value in chosen if value.strip() and value not in choices[name]]
    total = len(purchase.rows(table))
    key = (list(rows.items()), total, columns, choices, strays)
    return with_fields(visit, key, partial(_build, table, rows, total, columns, choices))


def _choices(table: Table, visit: Visit) -> Choices:
    if table != "quotes":
        models = sorted(visit.results.curve_counts, key=lambda model: model_name(model).casefold())
        tests = (one for model in models for one in load_tests_among(visit.results.of_model(model).curves))
        sized_on = {"": "MLPerf results"} | {one.work.key: one.label for one in tests}
        return {**_FIXED, "model": {model: model_name(model) for model in models}, "load_test": sized_on}
    systems = {key: curves[0] for key, curves in QuoteBook(visit.results).systems.items()}
    alike = Counter(curve.label for curve in systems.values())
    labels = {
        key: f"{curve.label} ({curve.head.system})" if alike[curve.label] > 1 else curve.label
        for key, curve in systems.items()
    }
    for row in visit.purchase.quotes:
        if (curve := visit.results.curve(row.get("curve_id", ""))) and curve.id not in labels:
            labels[curve.id] = f"{curve.label}, for {model_name(curve.head.model)} only"
    return {**_FIXED, "system_id": dict(sorted(labels.items(), key=lambda item: item[1].casefold()))}


def _as_spelled(name: str, options: Mapping[str, str], typed: str) -> Mapping[str, str]:
    """A cell such as "GPU-hour" stands under the option that it means, and not beside it."""
    meant = unit_of(typed) if name == "per" else billing_of(typed) if name == "billing" else None
    return {typed if (value or "always") == meant else value: text for value, text in options.items()}


def _build(
    table: Table, rows: dict[int, str], total: int, columns: list[str], choices: Choices, fields: Fields
) -> Children:
    sheet = SHEETS[table]

    def cell(place: int, name: str) -> Component:
        path, column = (table, rows[place], name), sheet.columns[name]
        label = f"{column.title}, {sheet.noun} {place + 1}"
        if name in choices:
            box = fields.choice(
                path, label, _as_spelled(name, choices[name], value_at(fields.content, path)), column.blank
            )
        else:
            box = fields.text(path, label, column.blank, figure=not column.words)
        marks = attrs(data_heading=column.title, data_cell=f"{table} {name} {rows[place]}")
        return html.Td([box, fields.fault(path)], className=f"typed cell-{name}", **marks)

    def row(place: int) -> Component:
        label = f"Remove {sheet.noun} {place + 1}"
        remove = store_button("×", STORE, "remove-row", "quiet", subject=f"{table} {rows[place]}", aria_label=label)
        return html.Tr([*(cell(place, name) for name in columns), html.Td(remove)])

    heads = [html.Th(sheet.columns[name].title, scope="col") for name in columns]
    heads.append(html.Th(html.Span("Remove", className="visually-hidden"), scope="col"))
    parts = [html.Thead(html.Tr(heads)), html.Tbody(list(map(row, rows)))]
    grid = html.Table(parts, **attrs(aria_label=f"Your {sheet.noun}s"))
    return [html.Div(grid if rows else None, className="table-frame"), _tools(table, list(rows), total, columns)]


def _tools(table: Table, places: list[int], total: int, columns: list[str]) -> Component:
    def turn(text: str, first: int) -> Children:
        return 0 <= first < total and store_button(text, STORE, "turn-rows", "quiet", subject=f"{table} {first}")

    sheet, new_row = SHEETS[table], f"[data-slot={table}] tr:last-child input"
    article = "a" if table == "quotes" else "an"
    tools: list[Children] = [
        store_button(f"Add {article} {sheet.noun}", STORE, "add-row", subject=table, data_then_select=new_row)
    ]
    if places and any(column.rare for column in sheet.columns.values()):
        does, text = ("more-columns", "More") if len(columns) < len(sheet.columns) else ("fewer-columns", "Fewer")
        label = f"{text} columns of {sheet.noun}s"
        tools.append(store_button(f"{text} columns", STORE, does, "quiet", subject=table, aria_label=label))
    if len(places) < total:
        span = html.Span(f"Rows {places[0] + 1:,}–{places[-1] + 1:,} of {total:,}")
        pager = [turn("Previous rows", places[0] - ROWS_PER_PAGE), span, turn("Next rows", places[-1] + 1)]
        tools.append(html.Span(pager, className="pager"))
    return html.Div(tools, className="table-tools")


SLOTS: dict[str, Builder] = {table: partial(_table, table) for table in SHEETS}
