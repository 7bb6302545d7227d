"""Reads a catalogue. A CSV that someone has edited or saved again is read like any other table."""

import contextlib
import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal, get_args

import pandas as pd
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq

from dashboard.readers.tables.code_pages import Encodings
from dashboard.readers.tables.dates import iso_dates
from dashboard.readers.tables.reader import MILLISECONDS, Wanted, read_table
from dashboard.results import text
from dashboard.results.catalog import FORMAT_VERSION, VERSION_KEY, CatalogError, is_csv
from dashboard.results.models import model_id
from dashboard.results.point import AVAILABILITIES, DIVISIONS, OWN_PREFIX, STATUSES, Workload
from dashboard.results.table import COLUMN_TYPES, COLUMNS, REQUIRED_COLUMNS, SCHEMA, from_arrow, to_arrow

_MEASURES = [name for name in COLUMNS if name.startswith(("system_tps", "concurrency", "ttft_", "tpot_", "response_"))]
_KINDS: dict[type, Literal["text", "number", "whole"]] = {str: "text", bool: "text", int: "whole", float: "number"}
_WANTED = [
    *(
        Wanted(
            name, _KINDS[kind], units=MILLISECONDS if name.endswith("_ms") else {}, required=name in REQUIRED_COLUMNS
        )
        for name, kind in COLUMN_TYPES.items()
    ),
    Wanted(VERSION_KEY, "whole"),
]
_YES, _NO = ("true", "yes", "y", "1", "wahr", "vrai"), ("false", "no", "n", "0", "falsch", "faux")
_CHOICES: dict[str, dict[str, Any]] = {
    name: {word.casefold(): word for word in words}
    for name, words in {
        "status": STATUSES,
        "workload": get_args(Workload),
        "availability": AVAILABILITIES,
        "division": DIVISIONS,
        "source_kind": ("mlperf", "other"),
        "offline": ("elected", "dedicated"),
    }.items()
}
_CHOICES["offline"] |= dict.fromkeys(_NO)
_CHOICES["workload"]["single turn"] = "single-turn"


def read_catalog(path: Path, encodings: Encodings | None = None) -> pd.DataFrame:
    as_csv = is_csv(path)
    try:
        content = path.read_bytes()
        rows = _read_csv(content, str(path), encodings or Encodings()) if as_csv else _read_parquet(content)
        table = from_arrow(to_arrow(rows))
        _refuse(_faults(table))
    except OSError as error:
        raise CatalogError(f"{path.name}: {error.strerror or 'the file is damaged'}") from error
    except (ValueError, pa.ArrowException) as error:
        raise CatalogError(f"{path.name}: not a usable catalogue: {error}") from error
    return table


def _read_parquet(content: bytes) -> pd.DataFrame:
    rows = pq.ParquetFile(pa.BufferReader(content)).read(use_threads=False)
    version = (rows.schema.metadata or {}).get(VERSION_KEY.encode(), b"")
    _check_versions([int(version)] if version.isdigit() else None)
    return from_arrow(rows)


def _read_csv(content: bytes, path: str, encodings: Encodings) -> pd.DataFrame:
    table = _as_written(content)
    table = _as_any_table(encodings.in_unicode(content, path)) if table is None else table
    _check_versions(table[VERSION_KEY].dropna().unique() if VERSION_KEY in table else None)
    _refuse({f"it states no {VERSION_KEY}, as when a file is cut short": table[VERSION_KEY].isna()})
    spellings: dict[str, Callable[[str], Any]] = {"model": model_id, "round": _round}
    for name in table.columns.intersection([name for name in COLUMNS if COLUMN_TYPES[name] is str]):
        written = table[name].dropna().unique()
        cells = {cell: unicodedata.normalize("NFC", text.from_cell(cell.strip())) for cell in written}
        known = iso_dates(cells.values()) if name in ("retrieved", "available_by") else _CHOICES.get(name, {})
        spell = spellings.get(name, str)
        meant = {cell: known.get(plain.casefold(), spell(plain)) or None for cell, plain in cells.items()}
        if any(cell != value for cell, value in meant.items()):
            table[name] = table[name].map(meant).astype("str")
    if "interactivity" in table:
        _check_thousands(table)
    return table


def _as_written(content: bytes) -> pd.DataFrame | None:
    """Only if it is just as `write_catalog` leaves it. Such a file may be far beyond the limits of a table."""
    options = pyarrow.csv.ConvertOptions(
        column_types=SCHEMA.append(pa.field(VERSION_KEY, pa.int64())), null_values=[""], strings_can_be_null=True
    )
    with contextlib.suppress(pa.ArrowInvalid, UnicodeError):
        rows = pyarrow.csv.read_csv(pa.BufferReader(content), pyarrow.csv.ReadOptions(use_threads=False), None, options)
        names = rows.column_names
        is_ours = {*REQUIRED_COLUMNS, VERSION_KEY} <= set(names) <= {*COLUMNS, VERSION_KEY}
        # A row of totals has no model.
        if is_ours and len(set(names)) == len(names) and not any(rows[n].null_count for n in ("model", "concurrency")):
            return from_arrow(rows)
    return None


def _as_any_table(content: bytes) -> pd.DataFrame:
    table = read_table(content, "", _WANTED)
    # A catalogue that lacks a point would rank wrongly, so no row may be left out.
    if table.left_out or (table.problems and not table.rows and VERSION_KEY not in table.headers):
        raise ValueError(table.problems[0].message.removesuffix("; the row is left out"))
    for row in table.rows:
        if (written := row["power_estimated"]) is not None:
            if written.casefold() not in (*_YES, *_NO):
                raise ValueError(f'row {row.number}, column "power_estimated": "{written}" is neither true nor false')
            row.values["power_estimated"] = written.casefold() in _YES
    return pd.DataFrame([row.values for row in table.rows], columns=list(table.headers))


def _round(written: str) -> str:
    """A spreadsheet saves round 1.0 as 1, or as 1,0."""
    found = re.fullmatch(r"v?(\d+)(?:[.,](\d+))?", written, re.IGNORECASE)
    return f"{found[1]}.{found[2] or 0}" if found else written


def _check_versions(versions: Iterable[int] | None) -> None:
    if versions is None:
        raise ValueError(f"it states no {VERSION_KEY}; make one with `endpoints-dashboard import`")
    if (newest := int(max(versions, default=0))) > FORMAT_VERSION:
        raise ValueError(f"its format version {newest} is newer than this release reads ({FORMAT_VERSION}); upgrade")


def _check_thousands(table: pd.DataFrame) -> None:
    """Among figures with decimal points, only a point's own load and speed can tell 6.794 from 6,794."""
    tps, speed, load = (table[name].astype(float) for name in ("system_tps", "interactivity", "concurrency"))
    grouped = (tps.round(3) == tps) & (1000 * tps / (load * speed)).between(0.2, 2)
    if grouped.any():
        first = tps[grouped].iloc[0]
        _refuse({f"system_tps is {first:.3f}, but its load and speed suggest {first * 1000:.0f}; write that": grouped})


def _faults(table: pd.DataFrame) -> dict[str, "pd.Series[bool]"]:
    faults = {f"{name} is empty": table[name].isna() for name in REQUIRED_COLUMNS}
    for name in (*_MEASURES, "interactivity", "power_kw"):
        faults[f"{name} is not a positive number"] = (table[name] <= 0) | (table[name] == float("inf"))
    faults[f"status is not {text.listed(STATUSES, 'or')}"] = ~table["status"].isin(STATUSES)
    faults[f"curve_id starts with {OWN_PREFIX}"] = table["curve_id"].str.startswith(OWN_PREFIX)
    return faults


def _refuse(faults: dict[str, "pd.Series[bool]"]) -> None:
    for fault, rows in faults.items():
        if rows.any():
            raise ValueError(f"point {int(rows.fillna(False).argmax()) + 1}: {fault}")
