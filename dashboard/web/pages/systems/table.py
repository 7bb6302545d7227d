"""The table: systems down the side, and a band for each model."""

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.ranking.reading import Reading
from dashboard.analysis.systems import wording
from dashboard.analysis.systems.matrix import Cell, Matrix, ModelColumn, RowOrder, SystemRow, admitting
from dashboard.results.criteria import BY_THROUGHPUT
from dashboard.results.models import model_name
from dashboard.web.components.parts import action, attrs
from dashboard.web.markup import Children, Html
from dashboard.web.visit import Visit


def systems_table(visit: Visit, matrix: Matrix, rows: list[SystemRow]) -> Children:
    heads = [_sorting(visit, matrix, None, "System"), *(_column_head(visit, matrix, one) for one in matrix.columns)]
    longest = {column: _longest(matrix, column) for column in matrix.columns}
    body = [
        html.Tr(
            [_row_head(row), *(_cell(visit, matrix, row, column, longest[column]) for column in matrix.columns)],
            **attrs(data_system=row.id),
        )
        for row in rows
    ]
    caption = html.Caption(f"{wording.what_cells_hold(matrix)} {wording.DOWN_ONLY}", className="visually-hidden")
    table = html.Table([caption, html.Thead(html.Tr(heads)), html.Tbody(body)], className="systems")
    return Html(table, className="table-frame", role="region", tabIndex=0, **attrs(aria_label="Systems by model"))


def _sorting(visit: Visit, matrix: Matrix, column: ModelColumn | None, title: str, *below: Children) -> Component:
    """A heading that sorts by its column, and then reverses that."""
    chosen, reverse = matrix.order.column is column, matrix.order.reverse
    name = wording.column_name(matrix, column) if column else title
    link = action(
        visit,
        title,
        f"sort {column.key if column else ''}",
        className="sort",
        label=f"{name}: {'reverse the order' if chosen else 'sort by this column'}",
        sort=RowOrder(column, chosen and not reverse).spelled,
        page=1,
    )
    direction = "ascending" if reverse == bool(column) else "descending"
    return html.Th([link, *below], scope="col", **attrs(aria_sort=direction if chosen else None))


def _column_head(visit: Visit, matrix: Matrix, column: ModelColumn) -> Component:
    explore = html.A(
        "Explore",
        href=visit.link("/", **column.scope, page=1),
        **attrs(aria_label=f"Explore {wording.column_name(matrix, column)}"),
    )
    about = html.Div(wording.column_scope(column), className="about")
    unit = html.Div([html.Span(matrix.ranking.metric.unit), explore], className="about unit")
    return _sorting(visit, matrix, column, model_name(column.model), about, unit)


def _row_head(row: SystemRow) -> Component:
    machine = wording.machine(row)
    name = html.Div([row.label, *(_tag("yours") if row.first.is_own else ())])
    return html.Th([name, machine and html.Div(machine, className="about")], scope="row")


def _longest(matrix: Matrix, column: ModelColumn) -> float:
    """Of the whole column, so that a bar keeps its length through a search and from page to page."""
    readings = (cell.best for row in matrix.systems if (cell := row.cells.get(column)))
    return max((reading.value or 0 for reading in readings if reading and not reading.apart), default=0)


def _cell(visit: Visit, matrix: Matrix, row: SystemRow, column: ModelColumn, longest: float) -> Component:
    cell = row.cells.get(column)
    if cell is None:
        return html.Td(wording.NOT_TESTED, className="untested")
    where = f"{row.label} on {wording.column_name(matrix, column)}"
    notes = [html.Div(note, className="about") for note in wording.cell_notes(matrix, cell)]
    if (reading := cell.best) is None:
        return html.Td([_hidden(visit, cell, where), *notes])
    said = [_figure(matrix, reading), *map(_tag, wording.tags(matrix, reading))]
    # Without the figure that it would be ranked by, the curve's chart would be empty.
    ranking = {"rank_by": BY_THROUGHPUT.name} if not any(reading.values) else {}
    link = html.A(
        [*said, html.Span(f", {where}", className="visually-hidden"), _bar(reading, longest)],
        href=visit.link(f"/curve/{reading.curve.id}", **column.scope | ranking, page=1),
        title=wording.in_full(matrix, column, reading),
        className="reading-link",
    )
    return html.Td([link, *notes], **attrs(data_curve=reading.curve.id))


def _tag(word: str) -> Children:
    return [" ", html.Span(word, className="tag new" if word == wording.NEW else "tag")]


def _hidden(visit: Visit, cell: Cell, where: str) -> Children:
    show = action(visit, "Show", f"show {where}", label=f"Show {where}", **admitting(cell.hidden, visit.query))
    return html.Div([html.Span(wording.HIDDEN), " ", show], className="hidden-result")


def _figure(matrix: Matrix, reading: Reading) -> Children:
    if reading.value is None:
        return wording.why_no_figure(reading)
    figure = html.Strong(matrix.ranking.metric.write(reading.value))
    return [reading.at_least and html.Span("at least ", className="about"), figure]


def _bar(reading: Reading, longest: float) -> Children:
    if not reading.value or reading.apart:
        return None
    return html.Span(className="share", style={"--share": f"{reading.value / longest:.1%}"})
