"""A check for new results, run beside the server so that it outlasts the page that asked for it."""

import datetime
import logging
import threading
from typing import NamedTuple

from dashboard.analysis.differences import Differences, differences
from dashboard.readers.git import GitError
from dashboard.readers.refresh import fetch, refresh_saved
from dashboard.readers.repository import Repository
from dashboard.readers.saved import set_aside
from dashboard.results.catalog import CatalogError
from dashboard.results.point import Problem

_log = logging.getLogger(__name__)


class UnderWay(NamedTuple):
    share: float
    step: str


class Failed(NamedTuple):
    at: datetime.datetime
    cause: str
    problems: list[Problem]


class Checked(NamedTuple):
    at: datetime.datetime
    since_last_check: Differences | None  # None if it started from the bundled figures
    problems: list[Problem]


class Checker:
    """One check at a time: whoever asks during one shares it."""

    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self.state: UnderWay | Failed | Checked | None = None
        self._lock = threading.Lock()

    def start(self) -> None:
        with self._lock:
            if not isinstance(self.state, UnderWay):
                self.state = UnderWay(0, "Starting")
                threading.Thread(target=self._run, daemon=True).start()

    def go_back(self) -> None:
        """Not during a check, which would undo it."""
        with self._lock:
            if not isinstance(self.state, UnderWay):
                try:
                    set_aside()
                    self.state = None
                except CatalogError as error:
                    self.state = Failed(datetime.datetime.now(), str(error), [])

    def _run(self) -> None:
        problems: list[Problem] = []
        try:
            done, origin = refresh_saved(fetch(self.repository, self._advance), (), problems.extend)
            since = differences(done.before, done.after) if origin == "saved" else None
            problems += [Problem(key, f"dropped, and so unverified: {basis}") for key, basis in done.dropped.items()]
            self.state = Checked(datetime.datetime.now(), since, problems)
        except (CatalogError, GitError, OSError) as error:
            self.state = Failed(datetime.datetime.now(), str(error), problems)
        except Exception:
            # Otherwise the page would show progress for ever, and no other check could start.
            _log.exception("The check for new results crashed")
            self.state = Failed(datetime.datetime.now(), "an unexpected error, which the terminal shows", problems)

    def _advance(self, share: float, step: str) -> None:
        self.state = UnderWay(share, step)
