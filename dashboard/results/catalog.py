"""The catalogue file: published curves with their provenance, as Parquet or CSV. `readers/catalog.py` reads it."""

import io
import os
import shutil
import tempfile
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

from dashboard.results import text
from dashboard.results.bundled import DATA
from dashboard.results.table import COLUMNS, to_arrow, to_points

FORMAT_VERSION = 1  # an optional column does not raise it: readers skip those that they do not know
BUNDLED_CATALOG = DATA / "endpoints.csv"
VERSION_KEY = "format_version"


class CatalogError(ValueError):
    """A catalogue that cannot be used. The message names the file and the cause."""


def is_csv(path: Path) -> bool:
    if path.suffix.lower() not in (".csv", ".parquet"):
        raise CatalogError(f"{path.name}: a catalogue's name ends in .parquet or .csv")
    return path.suffix.lower() == ".csv"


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


def _csv_bytes(table: pd.DataFrame) -> bytes:
    rows = ((*point, FORMAT_VERSION) for point in to_points(table))
    return text.to_csv((*COLUMNS, VERSION_KEY), rows).encode()


def _parquet_bytes(table: pd.DataFrame) -> bytes:
    out = io.BytesIO()
    pq.write_table(to_arrow(table).replace_schema_metadata({VERSION_KEY: str(FORMAT_VERSION)}), out)
    return out.getvalue()
