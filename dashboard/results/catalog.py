"""The catalogue file: published curves with their provenance, as Parquet or CSV. `readers/catalog.py` reads it."""

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

from dashboard.results import text
from dashboard.results.bundled import DATA
from dashboard.results.files import write_atomically
from dashboard.results.table import COLUMNS, to_arrow, to_points

FORMAT_VERSION = 1  # an optional column does not raise it: readers skip those that they do not know
BUNDLED_CATALOG = DATA / "endpoints.csv"
_LOCK_PATIENCE_S = 120
VERSION_KEY = "format_version"


class CatalogError(ValueError):
    """A catalogue that cannot be used. The message names the file and the cause."""


def is_csv(path: Path) -> bool:
    if path.suffix.lower() not in (".csv", ".parquet"):
        raise CatalogError(f"{path.name}: a catalogue's name ends in .parquet or .csv")
    return path.suffix.lower() == ".csv"


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold this from reading a catalogue to writing it, or another writer's curves are lost. Readers need no lock."""
    from filelock import FileLock, Timeout  # not needed to start

    target = Path(os.path.realpath(path))
    # Whoever may replace the catalogue must be able to open its lock, whoever made that.
    lock = FileLock(target.with_name(f".{target.name}.lock"), mode=0o666, is_singleton=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(lock.acquire(_LOCK_PATIENCE_S))
        except Timeout as error:
            raise CatalogError(f"{path.name}: another import or refresh is still writing it; try again") from error
        except OSError as error:
            raise CatalogError(f"{path.name}: cannot be written: {error.strerror}") from error
        yield


def write_catalog(table: pd.DataFrame, path: Path) -> None:
    """Replace the file in one step, so that a reader sees the old catalogue or the new one."""
    content = _csv_bytes(table) if is_csv(path) else _parquet_bytes(table)
    try:
        write_atomically(path, content)
    except OSError as error:
        raise CatalogError(f"{path.name}: cannot be written: {error.strerror}") from error


def _csv_bytes(table: pd.DataFrame) -> bytes:
    rows = ((*point, FORMAT_VERSION) for point in to_points(table))
    return text.to_csv((*COLUMNS, VERSION_KEY), rows).encode()


def _parquet_bytes(table: pd.DataFrame) -> bytes:
    out = io.BytesIO()
    pq.write_table(to_arrow(table).replace_schema_metadata({VERSION_KEY: str(FORMAT_VERSION)}), out)
    return out.getvalue()
