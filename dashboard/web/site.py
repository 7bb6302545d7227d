"""What one server serves: a catalogue, kept current, and the curves named when it started."""

import logging
import threading
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from flask import current_app

from dashboard.analysis.curves import Results
from dashboard.results.catalog import CatalogError, read_catalog
from dashboard.results.point import Problem
from dashboard.results.table import to_table

EXTENSION = "endpoints-dashboard"
_log = logging.getLogger(__name__)


class Site:
    def __init__(
        self,
        catalog: Path | pd.DataFrame,
        own: pd.DataFrame | None = None,
        problems: Sequence[Problem] = (),
        *,
        demo: bool = False,
        prefix: str = "",
    ) -> None:
        """Raises CatalogError if the catalogue file cannot be used."""
        self.demo = demo
        self.prefix = f"/{prefix.strip('/')}".rstrip("/")
        self._own = to_table([]) if own is None else own
        self._startup_problems = list(problems)
        self._refused: list[Problem] = []
        self._lock = threading.Lock()
        self._file = catalog if isinstance(catalog, Path) else None
        self._version = self._file_version()
        self._results = self._index(read_catalog(catalog) if isinstance(catalog, Path) else catalog)

    @property
    def results(self) -> Results:
        """The catalogue as its file now stands; the last good one if the file has gone bad."""
        if self._file and self._file_version() != self._version:
            with self._lock:
                self._reload(self._file)
        return self._results

    @property
    def problems(self) -> list[Problem]:
        return [*self._refused, *self._startup_problems]

    def _reload(self, file: Path) -> None:
        version = self._file_version()
        if version == self._version:
            return
        try:
            self._results, self._refused = self._index(read_catalog(file)), []
        except CatalogError as error:
            self._refused = [Problem("catalogue", f"{error}. The last good one is still shown.")]
            _log.warning("%s", self._refused[0])
        self._version = version

    def _index(self, published: pd.DataFrame) -> Results:
        return Results(published).with_own(self._own)

    def _file_version(self) -> tuple[int, ...] | None:
        try:
            status = self._file.stat() if self._file else None
        except OSError:
            return None
        return status and (status.st_ino, status.st_mtime_ns, status.st_size)


def current_site() -> Site:
    site: Site = current_app.extensions[EXTENSION]
    return site
