"""What one server serves: a catalogue, kept current, and the curves named when it started."""

import datetime
import logging
import threading
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import pandas as pd
from flask import current_app

from dashboard.analysis.curves import Results
from dashboard.analysis.differences import Differences, differences
from dashboard.exports.citation import WEB_ADDRESS
from dashboard.readers.catalog import read_catalog
from dashboard.readers.repository import other_repositories
from dashboard.readers.saved import Choice, read_bundled, retrieval_dates, saved_catalog, saved_or_bundled
from dashboard.readers.tables.code_pages import Encodings
from dashboard.results.catalog import CatalogError, is_csv
from dashboard.results.point import Problem
from dashboard.results.table import to_points, to_table
from dashboard.results.text import counted, listed
from dashboard.web.checking import Checker

EXTENSION = "endpoints-dashboard"
_CURVES_NAMED = 3
_log = logging.getLogger(__name__)


class Published:
    """One state of the catalogue, and where it came from."""

    def __init__(self, choice: Choice, own: pd.DataFrame) -> None:
        self.origin, table, self.passed_over = choice
        self._alone = Results(table)
        self.results = self._alone.with_own(own)
        self.point_counts: Counter[str] = Counter(table["curve_id"].tolist())
        self._source_urls = table["source_url"].dropna().unique()
        self.retrieved: list[datetime.date] = retrieval_dates(table)
        self.other_repositories = other_repositories(table["obtained"].dropna().unique())

    @cached_property
    def against_bundled(self) -> Differences:
        return differences(to_points(read_bundled()), to_points(self._alone.table))

    @cached_property
    def source_links(self) -> set[str]:
        return set(WEB_ADDRESS.findall(" ".join(self._source_urls)))

    def lacking_in(self, later: "Published") -> str | None:
        """What a later state no longer has, in words."""
        if not (lost := self.point_counts - later.point_counts):
            return None
        names = [curve.label for key in list(lost)[:_CURVES_NAMED] if (curve := self._alone.curve(key))]
        names += [f"{len(lost) - len(names):,} more"] if len(lost) > len(names) else []
        return f"{counted(lost.total(), 'point')} of {counted(len(lost), 'curve')} ({listed(names)})"


class Site:
    def __init__(
        self,
        catalog: Path | pd.DataFrame | None,
        own: pd.DataFrame | None = None,
        problems: Sequence[Problem] = (),
        *,
        demo: bool = False,
        prefix: str = "",
        checker: Checker | None = None,
        encodings: Encodings | None = None,
    ) -> None:
        """With no catalogue, it follows the user's saved results, or the bundled ones while there are none.

        Raises CatalogError if the catalogue file cannot be used.
        """
        self.demo = demo
        self.prefix = f"/{prefix.strip('/')}".rstrip("/")
        self.checker = checker
        self._catalog = catalog
        self._encodings = encodings or Encodings()
        self._own = to_table([]) if own is None else own
        self._startup_problems = list(problems)
        self._file_problems: list[Problem] = []
        self._lock = threading.Lock()
        self._file = saved_catalog() if catalog is None else catalog if isinstance(catalog, Path) else None
        self._version = self._file_version()
        self._published = self._read()

    @property
    def published(self) -> Published:
        """The catalogue as its file now stands; the last good one if a named file has gone bad."""
        if self._file and self._file_version() != self._version:
            with self._lock:
                self._reload()
        return self._published

    @property
    def results(self) -> Results:
        return self.published.results

    @property
    def problems(self) -> list[Problem]:
        cause = self._published.passed_over
        return [*([Problem("catalogue", cause)] if cause else []), *self._file_problems, *self._startup_problems]

    def _reload(self) -> None:
        version = self._file_version()
        if version == self._version:
            return
        try:
            fresh = self._read()
            self._published, cause = fresh, self._loss(fresh)
        except CatalogError as error:
            cause = f"{error}. The last good one is still shown."
        self._file_problems = [Problem("catalogue", cause)] if cause else []
        if cause:
            _log.warning("%s", self._file_problems[0])
        self._version = version

    def _loss(self, fresh: Published) -> str | None:
        """A CSV that is cut at a line end is still valid, unlike Parquet. Raises CatalogError if nothing is left."""
        file = self._catalog
        if not (isinstance(file, Path) and is_csv(file) and (lost := self._published.lacking_in(fresh))):
            return None
        if not fresh.point_counts:
            raise CatalogError(f"{file.name}: it has a header and no results")
        return f"{file.name} has lost {lost}. They were removed, or the file is cut short."

    def _read(self) -> Published:
        if self._catalog is None:
            return Published(saved_or_bundled(), self._own)
        table = read_catalog(self._catalog, self._encodings) if isinstance(self._catalog, Path) else self._catalog
        self._encodings.log_guesses("give `serve` --encoding, or set ENDPOINTS_ENCODING for gunicorn")
        return Published(Choice("named", table), self._own)

    def _file_version(self) -> tuple[int, ...] | None:
        try:
            status = self._file.stat() if self._file else None
        except OSError:
            return None
        return status and (status.st_ino, status.st_mtime_ns, status.st_size)


def current_site() -> Site:
    site: Site = current_app.extensions[EXTENSION]
    return site
