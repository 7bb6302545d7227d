"""Which catalogue is in use: one that is named, the user's saved copy of the results, or the bundled one."""

import datetime
import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

import pandas as pd
from platformdirs import user_data_path

from dashboard.readers.catalog import read_catalog
from dashboard.results.catalog import BUNDLED_CATALOG, CatalogError, locked

Origin = Literal["named", "saved", "bundled"]
_log = logging.getLogger("dashboard")


class Choice(NamedTuple):
    origin: Origin
    table: pd.DataFrame
    passed_over: str | None = None  # why a saved copy is not used


def named_catalog(chosen: str | os.PathLike[str] | None = None) -> Path | None:
    name = chosen or os.environ.get("ENDPOINTS_CATALOG")
    return Path(name) if name else None


def saved_catalog() -> Path:
    folder = os.environ.get("ENDPOINTS_DATA") or user_data_path("endpoints-dashboard", appauthor=False)
    return Path(folder, "catalog.parquet")


def has_saved() -> bool:
    # Unlike Path.exists, this does not raise for a folder that may not be entered.
    return os.path.exists(saved_catalog())  # noqa: PTH110


def read_bundled() -> pd.DataFrame:
    return read_catalog(BUNDLED_CATALOG)


def saved_or_bundled() -> Choice:
    bundled = read_bundled()
    if not has_saved():
        return Choice("bundled", bundled)
    try:
        saved = read_catalog(saved_catalog())
    except CatalogError as error:
        cause = f"Your saved results cannot be read ({str(error).rstrip('.')}), so the bundled figures are used."
        return Choice("bundled", bundled, cause)
    checked, shipped = (max(retrieval_dates(table), default=datetime.date.min) for table in (saved, bundled))
    # A clock that is behind must not make today's check look old.
    if checked < min(shipped, datetime.date.today()):
        cause = f"Your saved results are older than this release's bundled figures of {shipped}, so those are used."
        return Choice("bundled", bundled, cause)
    return Choice("saved", saved)


def catalog_path(chosen: str | os.PathLike[str] | None = None, tell: Callable[[str], None] = _log.warning) -> Path:
    """The catalogue to read. `tell` hears of a saved copy, whether it is used or passed over."""
    if named := named_catalog(chosen):
        return named
    if not has_saved():
        return BUNDLED_CATALOG
    choice, file = saved_or_bundled(), saved_catalog()
    if choice.passed_over:
        tell(f"{choice.passed_over} `endpoints-dashboard refresh` replaces {file}.")
        return BUNDLED_CATALOG
    how = "; ".join(choice.table["obtained"].dropna().unique())
    when = max(retrieval_dates(choice.table), default="no stated date")
    tell(f"Using your saved results of {when} ({how}): {file}. `endpoints-dashboard refresh --use-bundled` goes back.")
    return file


def set_aside() -> Path | None:
    """Stop using the saved copy, and return where it now is. It is kept, as a later check may find other figures."""
    file = saved_catalog()
    if not has_saved():
        return None
    try:
        with locked(file):
            return file.replace(file.with_stem("previous"))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise CatalogError(f"{file.name}: cannot be set aside: {error.strerror}") from error


def retrieval_dates(table: pd.DataFrame) -> list[datetime.date]:
    """Empty if one cannot be read, as it may be the oldest or the newest."""
    days = pd.to_datetime(table["retrieved"].dropna().drop_duplicates(), format="%Y-%m-%d", errors="coerce")
    return [] if days.isna().any() else sorted(days.dt.date)
