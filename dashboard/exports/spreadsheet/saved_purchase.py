"""The purchase inside its workbook, so that one load gives it back whole, with what was typed into the sheets."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ValidationError

from dashboard.analysis.plan.purchase import FIELDS, Purchase, PurchaseError, Table
from dashboard.exports.spreadsheet.cells import Column, Sheet
from dashboard.exports.spreadsheet.live import columns
from dashboard.readers.documents import Unreadable
from dashboard.readers.tables.grids import GridCell, grids

SAVED, _VERSION = "Saved purchase", 1
_PIECE = 30_000  # characters; a cell holds 32,767
_ABOUT = "Open this workbook on the Plan page to get the purchase back, with what you typed. Leave this sheet as it is."
_SHEETS: dict[Table, tuple[str, Sequence[Column]]] = {
    "applications": (columns.PLAN, columns.PLAN_COLUMNS),
    "quotes": (columns.PRICES, columns.PRICE_COLUMNS),
    "api_prices": (columns.API_PRICES, columns.API_PRICE_COLUMNS),
}
Cells = dict[str, float | str]  # those that are filled, by field


class _Embedded(BaseModel):
    """With the cells as they were exported. One that is unchanged keeps its spelling in the purchase."""

    version: int
    purchase: dict[str, Any]
    rows: dict[Table, dict[str, Cells]]  # by ID
    settings: dict[str, tuple[str, float | None]]  # its item in the summary, and its value


def saved_sheet(
    purchase: Purchase, rows: Mapping[Table, Sequence[Mapping[str, Any]]], settings: Mapping[str, Mapping[str, Any]]
) -> Sheet:
    exported = {
        table: {row["id"]: {key: row[key] for key in FIELDS[table] if row.get(key) is not None} for row in some}
        for table, some in rows.items()
    }
    items = {name: (row["item"], row["now"]) for name, row in settings.items()}
    saved = _Embedded(version=_VERSION, purchase=purchase.stored(), rows=exported, settings=items)
    # A spreadsheet program may trim a cell's spaces, and takes _x0041_ for a letter.
    text = json.dumps(saved.model_dump(), separators=(",", ":")).replace(" ", r"\u0020").replace("_x", r"\u005fx")
    pieces = [(None if at else _ABOUT, text[at : at + _PIECE]) for at in range(0, len(text), _PIECE)]
    layout = (Column("about", SAVED, 110, wraps=True), Column("data", "Data", hidden=True))
    return Sheet(SAVED, layout, pieces, printed="data")


def purchase_in_workbook(content: bytes, name: str) -> Purchase | None:
    """None if the file holds none. Raises PurchaseError."""
    try:
        sheets = {ways[0].sheet: ways[0].rows for ways in grids(content)}
    except Unreadable:
        return None
    if SAVED not in sheets:
        return None
    try:
        saved = _Embedded.model_validate_json(
            "".join(str(cell) for row in list(sheets[SAVED])[1:] for cell in row[1:2])
        )
    except ValidationError as error:
        raise PurchaseError(f'{name}: its sheet "{SAVED}" is damaged; delete it to load the other sheets.') from error
    if saved.version > _VERSION:
        raise PurchaseError(f"{name}: is from a newer release; upgrade to open it.")
    purchase = Purchase.read(saved.purchase, name)
    for table, exported in saved.rows.items():
        if _SHEETS[table][0] in sheets:
            typed = _typed(table, list(sheets[_SHEETS[table][0]]), name)
            purchase = purchase.with_rows(table, _edited(purchase.rows(table), exported, typed))
    now = {row[0]: row[1] for row in sheets.get(columns.SUMMARY, ()) if len(row) > 1}
    for setting, (item, value) in saved.settings.items():
        if item in now and not _same(now[item], value):
            share = setting == "utilization" and isinstance(now[item], int | float)
            purchase = purchase.with_settings(**{setting: round(float(now[item]) * 100, 10) if share else now[item]})
    return purchase


def _typed(table: Table, rows: Sequence[Sequence[GridCell]], name: str) -> Iterator[dict[str, Any]]:
    """The rows above any total, with the fields whose columns are still there."""
    sheet, layout = _SHEETS[table]
    start = next((at for at, row in enumerate(rows) if columns.ROW_ID.header in row), None)
    if start is None:
        raise PurchaseError(f'{name}: sheet "{sheet}" has lost its column "{columns.ROW_ID.header}".')
    wanted = {column.header: column for column in layout if column.key in ("id", *FIELDS[table])}
    for row in rows[start + 1 :]:
        cells = ((wanted[header], cell) for header, cell in zip(rows[start], row, strict=False) if header in wanted)
        typed = {one.key: cell if isinstance(cell, str) else cell * one.scale for one, cell in cells}
        if (typed.get("name"), typed["id"]) == ("Total", ""):
            return
        yield typed


def _edited(
    held: Sequence[Mapping[str, str]], exported: Mapping[str, Cells], typed: Iterator[dict[str, Any]]
) -> list[Mapping[str, object]]:
    """A row that the workbook never showed stays, and one that was deleted there goes."""
    by_id = {row["id"]: row for row in held}
    kept: dict[str, Mapping[str, object]] = {key: row for key, row in by_id.items() if key not in exported}
    added: list[Mapping[str, object]] = []
    for row in typed:
        key = str(row.pop("id"))
        changed = {field: cell for field, cell in row.items() if not _same(cell, exported.get(key, {}).get(field))}
        if isinstance(share := changed.get("headroom"), float) and 0 < share < 1:  # typed as 20%
            changed["headroom"] = row["headroom"] = round(share * 100, 10)
        if key in by_id and key not in kept:
            kept[key] = {**by_id[key], **changed}
        elif changed or key in by_id:
            added.append(row)
    return [*(kept[key] for key in by_id if key in kept), *added]


def _same(cell: object, exported: float | str | None) -> bool:
    if isinstance(cell, int | float) and isinstance(exported, int | float):
        return abs(cell - exported) <= 1e-13 * abs(exported)  # a spreadsheet keeps 15 digits
    return cell == ("" if exported is None else exported)
