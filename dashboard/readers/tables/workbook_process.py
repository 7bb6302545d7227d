"""Prints the cells of the workbook on standard input, as JSON. Run as a script, in a process of its own.

The spreadsheet library allocates the whole rectangle between a sheet's first and last cell, and aborts the process
if it cannot. One stray cell in a far corner would otherwise take a server down.
"""

import contextlib
import io
import json
import sys
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

_MEMORY_BYTES = 2**30


def _cells(sheet: CalamineSheet, max_rows: int, max_columns: int) -> list[list[Any]] | None:
    last_row, last_column = sheet.end or (0, 0)
    if last_row > max_rows or last_column >= max_columns:
        return None
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = rows[top][left]
    return rows


def _main(max_rows: int, max_columns: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    except PasswordError:
        print("null")
        return
    sheets = [
        (sheet.name, _cells(book.get_sheet_by_name(sheet.name), max_rows, max_columns))
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    sys.stdout.write(json.dumps(sheets, default=str))


if __name__ == "__main__":
    _main(*map(int, sys.argv[1:]))
