"""Adding, removing and pasting rows, and choosing which are in view."""

import contextlib
import csv
import io
import re

from dashboard.analysis.plan.purchase import MOST_ROWS, Purchase, PurchaseError, Table
from dashboard.analysis.query.prices import read_quote
from dashboard.analysis.query.quotes import QuoteBook
from dashboard.readers.quotas import MAX_TABLE_BYTES
from dashboard.results.criteria import limit_parameters
from dashboard.results.point import Problem
from dashboard.results.systems import system_id
from dashboard.results.text import counted
from dashboard.web.editing import Refused, Request
from dashboard.web.pages.plan.columns import SHEETS, columns_in_view
from dashboard.web.pages.plan.file_changes import merged, without_draft
from dashboard.web.purchase_editor import Done, action
from dashboard.web.stores.purchase import open_purchase
from dashboard.web.visit import Visit

_RIVALS = 5


def _subject(request: Request) -> tuple[Table, str]:
    name, _, rest = (request.subject or "").partition(" ")
    for table in SHEETS:
        if table == name:
            return table, rest
    raise Refused("There is no such table.")


@action("add-row")
def _add(purchase: Purchase, request: Request, visit: Visit) -> Done:
    table, _ = _subject(request)
    last = (purchase.applications or [{}])[-1]
    row = {"model": last.get("model", visit.query.model)}
    if table == "quotes":
        unit = (purchase.quotes or [{}])[-1].get("per", "purchase")
        row = {"system_id": _next_to_quote(purchase, visit), "per": "accelerator-hour" if unit == "purchase" else unit}
    elif table == "api_prices":
        plan = visit.review.plan
        entries = sorted(plan.entries, key=lambda one: (one in plan.comparisons, one not in plan.order_of))
        row = {"model": entries[0].query.model} if entries else row
    first_rows = visit.desk.first_rows | {table: len(purchase.rows(table))}
    return Done(purchase.with_added(table, [row]), desk=visit.desk.but(first_rows=first_rows))


def _next_to_quote(purchase: Purchase, visit: Visit) -> str | None:
    """The first system without a quote, of those that the plan takes and then their rivals."""
    plan = visit.review.plan
    fleets = [order.fleet for order in plan.orders]
    fleets += [fleet for entry in plan.entries if entry.sizing for fleet in entry.sizing.page(0, _RIVALS)]
    listed = {row.get(name) for row in purchase.quotes for name in ("system_id", "curve_id")}
    systems = {fleet.curve.id: system_id(fleet.curve.head) for fleet in fleets}
    return next((key for one, key in systems.items() if not {one, key} & listed), next(iter(systems.values()), None))


@action("remove-row")
def _remove(purchase: Purchase, request: Request, visit: Visit) -> Done:
    table, row_id = _subject(request)
    for number, row in enumerate(purchase.rows(table), 1):
        if row["id"] == row_id:
            return Done(
                purchase.without(table, row_id), f"Removed {row.get('name', f'{SHEETS[table].noun} {number}')}."
            )
    return Done(purchase)


@action("turn-rows")
def _turn(purchase: Purchase, request: Request, visit: Visit) -> Done:
    table, first = _subject(request)
    place = int(first) if first.isdecimal() and len(first) < 9 else 0
    return Done(purchase, desk=visit.desk.but(first_rows=visit.desk.first_rows | {table: place}))


@action("more-columns")
@action("fewer-columns")
def _columns(purchase: Purchase, request: Request, visit: Visit) -> Done:
    table, _ = _subject(request)
    own, shown = {f"{table}.{name}" for name in SHEETS[table].columns}, set(visit.desk.columns)
    return Done(purchase, desk=visit.desk.but(columns=sorted(shown | own if "more" in request.does else shown - own)))


@action("show")
def _show(purchase: Purchase, request: Request, visit: Visit) -> Done:
    return Done(purchase, desk=visit.desk.but(shown=request.subject or ""))


@action("pick")
@action("unpick")
def _pick(purchase: Purchase, request: Request, visit: Visit) -> Done:
    return Done(purchase.with_pick(request.subject or "", picked=request.does == "pick"))


@action("allow")
def _allow(purchase: Purchase, request: Request, visit: Visit) -> Done:
    limits = {name: request.content[name] for name in limit_parameters() if name in request.content}
    return Done(purchase.with_cells("applications", request.subject or "", **limits), "Changed the limits.")


@action("paste")
def _paste(purchase: Purchase, request: Request, visit: Visit) -> Done:
    """Cells with a header are read as a file would be. Others fill the columns in view, from the cell pasted into."""
    (table, place), text = _subject(request), str(request.content.get("text", ""))
    if len(text) > MAX_TABLE_BYTES or text.count("\n") > MOST_ROWS[table] + 1:
        raise Refused(f"Nothing was pasted: the table holds at most {MOST_ROWS[table]:,} rows.")
    fields = {column.title.casefold(): name for name, column in SHEETS[table].columns.items()}
    try:
        lines = [line for line in csv.reader(io.StringIO(text, newline=""), "excel-tab") if any(map(str.strip, line))]
    except csv.Error as error:
        raise Refused("Nothing was pasted: a cell is too long.") from error
    headings = [cell.strip().casefold() for cell in lines[0]] if lines else []
    if table == "quotes" and {"system", "price"} <= set(headings) <= {*fields, "", "remove"}:
        # Unlike a file's, these need no unit and are in the purchase's currency.
        names, book = [fields.get(heading, "") for heading in headings], QuoteBook(visit.results)
        typed = [_in_options(dict(zip(names, line, strict=False)), visit) for line in lines[1:]]
        read = Purchase().with_settings(currency=purchase.settings.get("currency"))
        return Done(*merged(purchase, read.with_rows(table, [row | book.subject(row)[0] for row in typed]), "Pasted"))
    header, _, body = text.partition("\n")
    header = "\t".join(fields.get(cell.strip().casefold(), cell) for cell in header.split("\t"))
    with contextlib.suppress(PurchaseError):
        read, problems = open_purchase(f"{header}\n{body}".encode(), "Pasted cells.tsv", visit.results)
        whole, said = merged(without_draft(purchase, visit), read, "Pasted")
        return Done(whole, " ".join([said, *(_in_the_pages_words(one, table) for one in problems[:3])]))
    field, _, row_id = place.partition(" ")
    columns, rows = columns_in_view(table, purchase, visit.desk), list(purchase.rows(table))
    first = next((number for number, row in enumerate(rows) if row["id"] == row_id), len(rows))
    columns = columns[columns.index(field) :] if field in columns else []
    if any(cell.strip() for line in lines for cell in line[len(columns) :]):
        raise Refused(
            f"Nothing was pasted: only {counted(len(columns), 'column')} would fit from that cell. "
            "Copy the header row too, or show more columns."
        )
    rows += [{}] * (first + len(lines) - len(rows))
    for number, line in enumerate(lines, first):
        cells = dict(zip(columns, line, strict=False))
        rows[number] = rows[number] | cells | ({"curve_id": ""} if "system_id" in cells else {})
        rows[number] = _in_options(rows[number], visit) if table == "quotes" else rows[number]
    return Done(purchase.with_rows(table, rows), f"Pasted {counted(len(lines), 'row')}.")


def _in_options(row: dict[str, str], visit: Visit) -> dict[str, str]:
    """A quote with its unit and billing as the selects spell them."""
    quote = read_quote(row, visit.review.currency)[0]
    return row | {"per": quote.per, "billing": "" if quote.billing == "always" else quote.billing} if quote else row


def _in_the_pages_words(problem: Problem, table: Table) -> str:
    titles = {name: column.title for name, column in SHEETS[table].columns.items()}
    message = re.sub(r'(?<=column )"?(\w+)"?', lambda name: titles.get(name[1], name[0]), problem.message)
    return f"What you pasted{',' if message.startswith('row') else ''} {message.rstrip('.')}."
