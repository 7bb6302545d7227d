"""Prints the cells of the workbook on standard input, as JSON. Run as a script, in a process of its own.

The spreadsheet library allocates the whole rectangle between a sheet's first and last cell, and aborts the process
if it cannot. One stray cell in a far corner would otherwise take a server down.
"""

import contextlib
import functools
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

NO_VALUE = "formula with no stored value"  # in place of such a cell, which would otherwise pass for an empty one
_SHARE = "share shown as %"  # unlike a sign that a format only writes, it multiplies by 100
_AS_ABOVE = "merged with the cell above"
_MEMORY_BYTES = 2**30
_MOST_CELLS = 8_000_000  # with the blank ones that formulas or formatting leave below a table
_MOST_SHOWN_ROWS = 6000
_LITERAL = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]')
_WRITTEN = r"(?:k|T|M|Mio\.? ?)?(?:[A-Z]{3}|[$€£])|[A-Z]{1,2}\$|kr\.?|zł|Kč|Ft|lei|Fr\.|[₪₺₽฿円元]"
_CURRENCY = re.compile(rf'\[\$([^\]-]+)|"\s*({_WRITTEN})\s*"|(?<![\[_])([$€£¥￥₹₩])')
# A sign that several currencies share is settled by the format's locale.
_BY_LOCALE = {"804": "CNY", "ZH-CN": "CNY", "1009": "CAD", "EN-CA": "CAD", "C09": "AUD", "EN-AU": "AUD"}
_LOCAL_SIGN = re.compile(rf"\[\$[$¥￥]-({'|'.join(_BY_LOCALE)})\]", re.IGNORECASE)
# In #,##0,"k€" the comma divides what is shown, and the stored number is whole.
_DIVIDED = re.compile(r"[0#],(?![0#?])")
_SCALE = re.compile(r"^(?:Mio\.?|bn|[kKTMB])(?:\s+|$|(?=[$€£]|[A-Z]{3}))")
_ODF = "{{urn:oasis:names:tc:opendocument:xmlns:{}:1.0}}{}".format
Rows = list[list[Any]]
Merges = list[tuple[tuple[int, int], tuple[int, int]]]  # the first and last cell of each
Marks = Iterator[tuple[str, int, int, str]]  # sheet, row, column, and a unit or one of the marks above


def _cells(sheet: CalamineSheet, max_rows: int, max_columns: int) -> Rows | None:
    last_row, last_column = sheet.end or (0, 0)
    if last_column >= max_columns or (last_row > max_rows and last_row * (last_column + 1) > _MOST_CELLS):
        return None
    rows = sheet.to_python(skip_empty_area=False)
    while rows and all(cell == "" for cell in rows[-1]):
        rows.pop()
    return rows if len(rows) <= max_rows + 1 else None


def _fill_merges(rows: Rows, merges: Merges) -> None:
    for (top, left), (bottom, _) in merges:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = rows[top][left]


def _after_merges(merges: Merges) -> list[tuple[int, int]]:
    """The row's number and the place of the cell that follows each run of merged columns."""
    return [(top + 1, right + 1) for (top, left), (_, right) in merges if right > left]


@functools.cache
def _unit_of_format(shape: str) -> str:
    """What a number format writes beside the digits: a currency before them, and any words after."""
    shape = _LOCAL_SIGN.sub(lambda sign: f"[${_BY_LOCALE[sign[1].upper()]}]", shape)
    bare = _LITERAL.sub(lambda literal: " " * len(literal[0]), shape)
    if "%" in bare:
        return _SHARE
    end = max(map(bare.rfind, "0#?")) + 1
    after = re.sub(r'\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|["\\,.](?<![a-z]\.)', r"\1", shape[end:]) if end else ""
    return _unit(_CURRENCY.search(shape[: end or None]), after, is_divided=bool(_DIVIDED.search(bare)))


def _unit(money: re.Match[str] | None, after: str, *, is_divided: bool) -> str:
    after = after.strip(" )-–\xa0")  # as in 420.000,- €
    after = _SCALE.sub("", after) if is_divided else after
    return f"{after} {''.join(money.groups('')) if money else ''}".strip()


def _unit_of_text(shown: str, stored: str) -> str:
    """An .ods file keeps each cell's text as it is shown."""
    if not (parts := re.fullmatch(r"(\D*)(\d[\d\W]*?)((?:[^\d.,]\D*)?)", shown[:60])):
        return ""
    before, digits, after = parts[1].strip(" -(\xa0"), float(re.sub(r"\D", "", parts[2])), parts[3]
    return _unit(_CURRENCY.search(f'"{before}"'), after, is_divided=abs(float(stored)) > 1.5 * digits + 1)


def _excel_marks(content: bytes, sheets: dict[str, Rows | None]) -> Marks:
    import openpyxl  # slow to load, and needed only here

    def cells(name: str, book: openpyxl.Workbook) -> Iterator[Any]:
        rows = sheets[name] or [[]]
        found = book[name].iter_rows(max_row=min(len(rows), _MOST_SHOWN_ROWS), max_col=len(rows[0]) or 1)
        return (cell for row in found for cell in row if getattr(cell, "row", None))

    stored = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    written = None
    for name in sheets:
        empty = set()
        for cell in cells(name, stored):
            if cell.value is None and cell.data_type == "n":
                empty.add((cell.row, cell.column))
            elif unit := _unit_of_format((cell.number_format or "").partition(";")[0]):
                yield name, cell.row - 1, cell.column - 1, unit
        if empty:
            written = written or openpyxl.load_workbook(io.BytesIO(content), read_only=True)
            unstored = (one for one in cells(name, written) if one.data_type == "f" and (one.row, one.column) in empty)
            yield from ((name, one.row - 1, one.column - 1, NO_VALUE) for one in unstored)


def _open_document_marks(content: bytes) -> Marks:
    def repeated(elements: Iterator[ElementTree.Element], what: str) -> Iterator[tuple[int, ElementTree.Element]]:
        place = 0
        for element in elements:
            count = int(element.get(_ODF("table", f"number-{what}-repeated"), 1))
            yield from ((place + n, element) for n in range(min(count, 100 if len(element) else 1)))
            place += count

    document = ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(content)).read("content.xml"))
    for table in document.iter(_ODF("table", "table")):
        for row, cells in repeated(table.iter(_ODF("table", "table-row")), "rows"):
            for column, cell in repeated(iter(cells), "columns"):
                kind = cell.get(_ODF("office", "value-type"))
                unit = _SHARE if kind == "percentage" else cell.get(_ODF("office", "currency"))
                if kind in ("float", "currency"):
                    shown = _unit_of_text(
                        "".join(text for line in cell.findall(_ODF("text", "p")) for text in line.itertext()),
                        cell.get(_ODF("office", "value"), "0"),
                    )
                    unit = shown if not unit or _SCALE.match(shown) or "/" in shown else unit
                name, spanned = table.get(_ODF("table", "name"), ""), cell.get(_ODF("table", "number-rows-spanned"), 1)
                if unit:
                    yield name, row, column, unit
                for below in range(1, min(int(spanned), _MOST_SHOWN_ROWS)):  # calamine tells only Excel's merges
                    yield name, row + below, column, _AS_ABOVE


def _hidden_rows(content: bytes) -> dict[str, list[int]]:
    """By sheet. openpyxl tells this only of a workbook that it holds whole in memory."""
    if "xl/_rels/workbook.xml.rels" not in _parts(content):
        return {}
    book = zipfile.ZipFile(io.BytesIO(content))
    links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): "xl/" + link.get("Target", "").rpartition("xl/")[2] for link in links}
    found = {}
    for sheet in ElementTree.fromstring(book.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        rows = re.findall(rb'<row ([^>]*?hidden="(?:1|true)"[^>]*)', book.read(targets[link]))
        found[sheet.get("name", "")] = [
            int(n) for row in rows[:_MOST_SHOWN_ROWS] for n in re.findall(rb'\br="(\d+)', row)
        ]
    return found


def _parts(content: bytes) -> list[str]:
    return zipfile.ZipFile(io.BytesIO(content)).namelist() if content.startswith(b"PK") else []


def _show(sheets: dict[str, Rows | None], content: bytes) -> None:
    """Write each figure that has a unit as its cell shows it: the stored number alone has lost that."""
    parts = _parts(content)
    is_excel, is_open_document = "xl/workbook.xml" in parts, "content.xml" in parts
    marks = _excel_marks(content, sheets) if is_excel else _open_document_marks(content) if is_open_document else ()
    for name, row, column, mark in marks:
        rows = sheets.get(name) or []
        cell = rows[row][column] if row < len(rows) and column < len(rows[row]) else None
        if mark == NO_VALUE and cell == "":
            rows[row][column] = NO_VALUE
        elif mark == _AS_ABOVE:
            if cell == "":
                rows[row][column] = rows[row - 1][column]
        elif type(cell) in (int, float):
            digits = f"{cell * 100 if mark == _SHARE and cell else cell:.15g}"
            # With three decimals, it could be taken for thousands.
            rows[row][column] = f"{digits}{'0' if digits[-4:-3] == '.' else ''} {'%' if mark == _SHARE else mark}"


def _main(max_rows: int, max_columns: int, as_shown: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    content = sys.stdin.buffer.read()
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    except PasswordError:
        print("null")
        return
    sheets, merges = {}, {}
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name)
            sheets[about.name], merges[about.name] = (
                _cells(sheet, max_rows, max_columns),
                sheet.merged_cell_ranges or [],
            )
    if as_shown:
        _show(sheets, content)
    for name, rows in sheets.items():  # after the units, which only a merge's first cell shows
        _fill_merges(rows or [], merges[name])
    hidden = _hidden_rows(content) if as_shown else {}
    found = [(name, rows, _after_merges(merges[name]), hidden.get(name, [])) for name, rows in sheets.items()]
    sys.stdout.write(json.dumps(found, default=str))


if __name__ == "__main__":
    _main(*map(int, sys.argv[1:]))
