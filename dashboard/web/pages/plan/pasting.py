"""Cells from a spreadsheet, pasted into one of the purchase's tables."""

import contextlib
import csv
import io
import re
from collections.abc import Sequence

from dashboard.analysis.plan.purchase import MOST_ROWS, Purchase, PurchaseError, Row, Table
from dashboard.analysis.query.prices import read_quote, read_terms
from dashboard.analysis.query.quotes import QuoteBook
from dashboard.readers.quotas import MAX_COLUMNS, MAX_TABLE_BYTES
from dashboard.readers.tables.plan_tables import column_named
from dashboard.results.point import Problem
from dashboard.results.text import counted
from dashboard.web.editing import Refused, Request
from dashboard.web.pages.plan.columns import SHEETS, columns_in_view
from dashboard.web.pages.plan.file_changes import has_prices, merged, without_draft
from dashboard.web.pages.plan.row_changes import table_and_rest
from dashboard.web.purchase_editor import Done, action
from dashboard.web.stores.purchase import open_purchase
from dashboard.web.visit import Visit

Lines = list[list[str]]
_OFFERED = {"id", "system_id", "per", "model"}  # all that a new row holds until something is typed into it


@action("paste")
def _paste(purchase: Purchase, request: Request, visit: Visit) -> Done:
    """Under a header, cells go to the columns that it names. Others fill those in view, from the cell pasted into."""
    (table, place), text = table_and_rest(request), str(request.content.get("text", ""))
    if len(text) > MAX_TABLE_BYTES or text.count("\n") > MOST_ROWS[table] + 1:
        raise Refused(f"Nothing was pasted: the table holds at most {MOST_ROWS[table]:,} rows.")
    try:
        lines = list(csv.reader(io.StringIO(text, newline=""), "excel-tab"))
    except csv.Error as error:
        raise Refused("Nothing was pasted: a cell is too long.") from error
    field, _, row_id = place.partition(" ")
    titles = {column.title.casefold(): name for name, column in SHEETS[table].columns.items()}
    top = next((at for at, line in enumerate(lines) if _is_filled(line)), 0)
    header = [titles.get(cell.strip().casefold(), cell.strip()) for line in lines[top : top + 1] for cell in line]
    named = [column_named(table, cell) for cell in header[:MAX_COLUMNS]]
    is_header = 2 * sum(map(bool, named)) > sum(map(bool, header))
    with contextlib.suppress(PurchaseError):
        read, problems = _as_a_file(table, [*lines[:top], header, *lines[top + 1 :]], purchase, visit)
        pasted = {one[0] for one in named if one} if is_header else None
        return _with_rows(purchase, table, row_id, read, pasted, problems, visit)
    if not is_header:
        columns = columns_in_view(table, purchase, visit.desk)
        columns = columns[columns.index(field) :] if field in columns else []
        return _filled_in(purchase, table, row_id, columns, lines, visit)
    for cell, one in zip(header, named, strict=False):
        if cell and not (one and one[0] in SHEETS[table].columns and one[1]):
            raise Refused(f"Nothing was pasted: give the column “{cell[:40]}” a heading and unit that this table has.")
        if one and [other[0] for other in named if other].count(one[0]) > 1:
            raise Refused(f"Nothing was pasted: “{cell[:40]}” and another column mean the same. Leave one out.")
    columns, body = [one[0] if one else "" for one in named], lines[top + 1 :]
    if table == "applications" and "name" in columns:
        return _by_name(without_draft(purchase, visit), [dict(zip(columns, line, strict=False)) for line in body])
    return _filled_in(purchase, table, row_id, columns, body, visit)


def _is_filled(line: Sequence[str]) -> bool:
    return any(map(str.strip, line))


def _as_a_file(table: Table, lines: Lines, purchase: Purchase, visit: Visit) -> tuple[Purchase, list[Problem]]:
    """Raises PurchaseError. Unlike a file's, quotes are in the purchase's currency unless they state another."""
    currency = read_terms(purchase.settings)[0]
    header, *body = [line for line in lines if _is_filled(line)] or [[]]
    if table == "quotes" and {"system_id", "price"} <= set(header) <= {*SHEETS[table].columns, "", "Remove"}:
        book, typed = QuoteBook(visit.results), [dict(zip(header, line, strict=False)) for line in body]
        rows = [_in_options(row, visit) | book.subject(row)[0] for row in typed]
        return Purchase().with_settings(currency=currency).with_rows(table, rows), []
    text = io.StringIO()
    csv.writer(text, "excel-tab").writerows(lines)
    read, problems = open_purchase(text.getvalue().encode(), "Pasted cells.tsv", visit.results)
    return read.with_settings(currency=read.settings.get("currency", purchase.settings.get("currency"))), problems


def _with_rows(
    purchase: Purchase,
    table: Table,
    row_id: str,
    read: Purchase,
    pasted: set[str] | None,
    problems: list[Problem],
    visit: Visit,
) -> Done:
    ours, theirs = (read_terms(one.settings)[0] for one in (purchase, read))
    if read.quotes and ours != theirs and has_prices(purchase):
        raise Refused(f"Nothing was pasted: these prices are in {theirs}, yours are in {ours}, and none is converted.")
    mine = without_draft(purchase, visit)
    if table != "applications":
        mine = mine.without(
            table, *(one["id"] for one in mine.rows(table) if one["id"] == row_id and {*one} <= _OFFERED)
        )
    whole, said = merged(mine, read, "Pasted", pasted)
    if len(whole.rows(table)) == len(mine.rows(table)):  # each row has kept the columns that were not pasted
        problems = [one for one in problems if not one.message.startswith("has no column")]
    return Done(whole, " ".join([said, *(_in_the_pages_words(one, table) for one in problems[:3])]))


def _by_name(purchase: Purchase, pasted: list[Row]) -> Done:
    pasted = [cells for cells in pasted if _is_filled([*cells.values()])]
    for cells in pasted:
        name = cells.get("name", "").strip()
        same = [
            row["id"] for row in purchase.applications if name and row.get("name", "").casefold() == name.casefold()
        ]
        if same[1:]:
            raise Refused(f"Nothing was pasted: several applications are called “{name[:40]}”. Copy the model too.")
        cells.pop("", None)
        if same:
            purchase = purchase.with_cells("applications", same[0], **cells)
        else:
            purchase = purchase.with_added("applications", [cells])
    return Done(purchase, f"Pasted {counted(len(pasted), 'row')}, by name.")


def _filled_in(purchase: Purchase, table: Table, row_id: str, columns: list[str], lines: Lines, visit: Visit) -> Done:
    """A blank line empties its row's cells, so that the lines below it stay beside their own rows."""
    if any(_is_filled(line[len(columns) :]) for line in lines):
        raise Refused(
            f"Nothing was pasted: only {counted(len(columns), 'column')} would fit from that cell. "
            "Copy the header row too, or show more columns."
        )
    rows = list(purchase.rows(table))
    first = next((number for number, row in enumerate(rows) if row["id"] == row_id), len(rows))
    width, held = max(map(len, lines), default=0), len(rows) - first
    lines = lines[: max([held, *(number for number, line in enumerate(lines, 1) if _is_filled(line))])]
    rows += [{}] * (len(lines) - held)
    for number, line in enumerate(lines, first):
        cells = dict(zip(columns, line or [""] * width, strict=False))
        rows[number] = rows[number] | cells | ({"curve_id": ""} if "system_id" in cells else {})
        rows[number] = _in_options(rows[number], visit) if table == "quotes" else rows[number]
    return Done(purchase.with_rows(table, rows), f"Pasted {counted(len(lines), 'row')}.")


def _in_options(row: Row, visit: Visit) -> Row:
    """A quote with its unit and billing as the selects spell them."""
    quote = read_quote(row, visit.review.currency)[0]
    return row | {"per": quote.per, "billing": "" if quote.billing == "always" else quote.billing} if quote else row


def _in_the_pages_words(problem: Problem, table: Table) -> str:
    titles = {name: column.title for name, column in SHEETS[table].columns.items()}
    message = re.sub(r'(?<=column )"?(\w+)"?', lambda name: titles.get(name[1], name[0]), problem.message)
    lead = "What you pasted" if message.startswith("has ") else "In what you pasted,"
    return f"{lead} {message.rstrip('.')}."
