"""The catalogue file: published curves with their provenance, as Parquet or CSV."""

import io
import os
import shutil
import tempfile
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from dashboard.results import text
from dashboard.results.bundled import DATA
from dashboard.results.point import OWN_PREFIX, STATUSES
from dashboard.results.table import COLUMN_TYPES, COLUMNS, REQUIRED_COLUMNS, from_arrow, to_arrow, to_points

FORMAT_VERSION = 1  # an optional column does not raise it: readers skip those that they do not know
BUNDLED_CATALOG = DATA / "endpoints.csv"
_VERSION_KEY = "format_version"
_MEASURES = [name for name in COLUMNS if name.startswith(("system_tps", "concurrency", "ttft_", "tpot_", "response_"))]


class CatalogError(ValueError):
    """A catalogue that cannot be used. The message names the file and the cause."""


def is_csv(path: Path) -> bool:
    if path.suffix.lower() not in (".csv", ".parquet"):
        raise CatalogError(f"{path.name}: a catalogue's name ends in .parquet or .csv")
    return path.suffix.lower() == ".csv"


def read_catalog(path: Path) -> pd.DataFrame:
    read = _read_csv if is_csv(path) else _read_parquet
    try:
        table = from_arrow(to_arrow(read(path.read_bytes())))
        _check_rows(table)
    except OSError as error:
        raise CatalogError(f"{path.name}: {error.strerror or 'the file is damaged'}") from error
    except (ValueError, pa.ArrowException) as error:
        raise CatalogError(f"{path.name}: not a usable catalogue: {error}") from error
    return table


def write_catalog(table: pd.DataFrame, path: Path) -> None:
    """Replace the file in one step, so that a reader sees the old catalogue or the new one."""
    content = _csv_bytes(table) if is_csv(path) else _parquet_bytes(table)
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".catalog-") as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise CatalogError(f"{path.name}: cannot be written: {error.strerror}") from error


def _check_version(version: str | None) -> None:
    if version is None or not version.isdigit():
        raise ValueError(f"it states no {_VERSION_KEY}; make one with `endpoints-dashboard import`")
    if int(version) > FORMAT_VERSION:
        raise ValueError(f"its format version {version} is newer than this release reads ({FORMAT_VERSION}); upgrade")


def _read_parquet(content: bytes) -> pd.DataFrame:
    rows = pq.ParquetFile(pa.BufferReader(content)).read(use_threads=False)
    version = (rows.schema.metadata or {}).get(_VERSION_KEY.encode())
    _check_version(version and version.decode())
    return from_arrow(rows)


def _read_csv(content: bytes) -> pd.DataFrame:
    source = text.decode(content).lstrip()
    separator = max(",;\t", key=source.partition("\n")[0].count)
    table = pd.read_csv(io.StringIO(source), sep=separator, dtype=str, keep_default_na=False, na_values=[""])
    table = table.rename(columns=lambda name: name.strip().lower()).dropna(how="all")
    for version in table[_VERSION_KEY].fillna("").unique() if _VERSION_KEY in table else [None]:
        _check_version(version and version.strip())
    for name in table.columns.intersection(list(COLUMNS)):
        cells = table[name].str.strip()
        if COLUMN_TYPES[name] is str:
            table[name] = cells.map(text.from_cell, na_action="ignore")
        else:
            table[name] = cells if separator == "," else cells.str.replace(",", ".")
    if "round" in table:  # a spreadsheet saves round 1.0 as 1
        table["round"] = table["round"].astype("str").str.replace(r"^(\d+)$", r"\1.0", regex=True)
    return table


def _check_rows(table: pd.DataFrame) -> None:
    faults = {f"{name} is empty": table[name].isna() for name in REQUIRED_COLUMNS}
    for name in (*_MEASURES, "interactivity", "power_kw"):
        faults[f"{name} is not a positive number"] = (table[name] <= 0) | (table[name] == float("inf"))
    faults[f"status is not {text.listed(STATUSES, 'or')}"] = ~table["status"].isin(STATUSES)
    faults[f"curve_id starts with {OWN_PREFIX}"] = table["curve_id"].str.startswith(OWN_PREFIX)
    for fault, rows in faults.items():
        if rows.any():
            raise ValueError(f"point {int(rows.fillna(False).argmax()) + 1}: {fault}")


def _csv_bytes(table: pd.DataFrame) -> bytes:
    rows = ((*point, FORMAT_VERSION) for point in to_points(table))
    return text.to_csv((*COLUMNS, _VERSION_KEY), rows).encode()


def _parquet_bytes(table: pd.DataFrame) -> bytes:
    out = io.BytesIO()
    pq.write_table(to_arrow(table).replace_schema_metadata({_VERSION_KEY: str(FORMAT_VERSION)}), out)
    return out.getvalue()
