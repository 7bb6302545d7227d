"""A file's cells, before anything is known about its columns."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from dashboard.readers import quotas
from dashboard.readers.documents import Unreadable
from dashboard.results.text import decode

GridCell = str | float | bool
SEPARATORS = (",", "\t", ";", "|", " ")
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
WORKBOOK_STARTS = (b"PK\x03\x04", _OLD_EXCEL)
_WORKBOOK_SECONDS = 30
_ALIGNMENT = re.compile(r"\s{2,}")


class Grid(NamedTuple):
    sheet: str | None
    rows: Iterable[list[GridCell]]
    separator: str | None = None
    after_merges: frozenset[tuple[int, int]] = frozenset()  # the row's number and the place of each such cell
    hidden: frozenset[int] = frozenset()  # the numbers of such rows, where it is read as shown


def is_misdivided(cells: list[GridCell], separator: str | None, understood: int) -> bool:
    """Whether a header divided at its spaces is really a sentence, or has spaces beside its true separator."""
    if separator != " ":
        return False
    punctuated = sum(str(cell) != str(cell).strip(",;") for cell in cells)
    return understood * 2 < len(cells) or punctuated > 1


def is_workbook(file: IO[bytes]) -> bool:
    start = file.read(4)
    if not start.startswith(b"PK"):
        return start == _OLD_EXCEL
    try:
        return not _WORKBOOK_PARTS.isdisjoint(zipfile.ZipFile(file).namelist())
    except (zipfile.BadZipFile, ValueError, OSError, NotImplementedError):
        return False


def hides_formats(content: bytes) -> bool:
    """Whether it is the one kind of workbook that cannot be read as it is shown."""
    return content.startswith(_OLD_EXCEL)


def grids(content: bytes, *, as_shown: bool = False) -> list[list[Grid]]:
    """For each sheet, the ways in which it might be divided into cells.

    `as_shown`, which takes longer, gives a workbook's percentages and money as text, and marks formulas with no value.
    """
    if len(content) > quotas.MAX_TABLE_BYTES:
        raise Unreadable(f"is larger than {quotas.megabytes(quotas.MAX_TABLE_BYTES)}, the limit for a table")
    if content.startswith(WORKBOOK_STARTS):
        return [[grid] for grid in _sheets(content, as_shown)]
    text = decode(content).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise Unreadable("the file is empty")
    text = text.rstrip("\n ,;\t")
    if text.count("\n") > quotas.MAX_ROWS:
        raise Unreadable(f"has more than {quotas.MAX_ROWS:,} rows, the limit for a table")
    return [[Grid(None, Divided(text, separator), separator) for separator in SEPARATORS]]


@dataclass(frozen=True)
class Divided:
    """Rows on demand: all but one separator are given up after the first few."""

    text: str
    separator: str

    def __iter__(self) -> Iterator[list[GridCell]]:
        lines = self.text.split("\n")
        done = 0
        while done < len(lines):
            rest = (lines[index] + "\n" for index in range(done, len(lines)))
            if self.separator == " " and _ALIGNMENT.search(lines[done].strip()):
                yield [*_ALIGNMENT.split(lines[done].strip())]
                done += 1
                continue
            reader = csv.reader(rest, delimiter=self.separator, skipinitialspace=True, strict=True)
            try:
                row: list[GridCell] = [*next(reader)]
                done += reader.line_num
            except csv.Error:  # a stray quotation mark must not swallow the rows below it
                row = [*self._loosely(lines[done])]
                done += 1
            yield row

    def _loosely(self, line: str) -> list[str]:
        if line.count('"') % 2 or len(line) > csv.field_size_limit():
            return line.split(self.separator)
        return next(csv.reader(io.StringIO(line), delimiter=self.separator, skipinitialspace=True))


def _sheets(content: bytes, as_shown: bool) -> list[Grid]:
    script = Path(__file__).with_name("workbook_process.py")
    command = [sys.executable, "-P", str(script), *map(str, (quotas.MAX_ROWS, quotas.MAX_COLUMNS, int(as_shown)))]
    too_large = f"{quotas.MAX_ROWS:,} rows or {quotas.MAX_COLUMNS} columns, the limit for a table"
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=_WORKBOOK_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        if content.startswith(b"PK") and not zipfile.is_zipfile(io.BytesIO(content)):
            raise Unreadable("the workbook is damaged or cut short; save or copy it again") from error
        raise Unreadable(f"the workbook is damaged, or has cells beyond {too_large}") from error
    if len(done.stdout) > quotas.MAX_TABLE_BYTES:
        raise Unreadable(f"holds more than {quotas.megabytes(quotas.MAX_TABLE_BYTES)} of cells, the limit for a table")
    sheets = json.loads(done.stdout)
    if sheets is None:
        raise Unreadable("the workbook is protected by a password; save a copy without one")
    for name, rows, *_ in sheets:
        if rows is None:
            raise Unreadable(f'sheet "{name}" has more than {too_large}')
    return [
        Grid(name, rows, None, frozenset(map(tuple, ends)), frozenset(hidden)) for name, rows, ends, hidden in sheets
    ]
