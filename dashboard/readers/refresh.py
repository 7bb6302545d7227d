"""Bringing a catalogue up to date with a results repository."""

import datetime
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from dashboard.readers.git import GitError
from dashboard.readers.repository import Fetched, Progress, Repository, from_a_repository, read_repository
from dashboard.readers.saved import Origin, saved_catalog, saved_or_bundled, set_aside
from dashboard.results.catalog import locked, write_catalog
from dashboard.results.merge import Merged, by_curve, ids_in, merge, unmatched, without
from dashboard.results.point import Point, Problem
from dashboard.results.table import to_points, to_table
from dashboard.results.text import listed

Review = Callable[[list[Problem]], None]  # sees the problems before anything is written, and may raise


class Refreshed(NamedTuple):
    before: list[Point]
    after: list[Point]
    merged: Merged
    gone: list[str]
    known: set[str]  # every ID that was held or read
    dropped: dict[str, str]  # of those that stay, with the status basis
    branches: list[str]


def fetch(repository: Repository, progress: Progress | None = None) -> Fetched:
    return read_repository(repository, datetime.date.today().isoformat(), progress or (lambda share, step: None))


def refreshed(
    before: list[Point], fetched: Fetched, may_go: Callable[[Point], bool], excluded: Sequence[str], review: Review
) -> Refreshed:
    """A held curve that the repository lacks is removed if it `may_go`. Raises GitError if no curve was read."""
    held, fresh = by_curve(without(before, excluded)), by_curve(without(fetched.points, excluded))
    missing = [key for key, curve in held.items() if key not in fresh and may_go(curve[0])]
    # A submission that is still there, but cannot be read, has not been withdrawn.
    still_there = fetched.folders - {point.source_path for point in fetched.points}
    gone = [key for key in missing if held[key][0].source_path not in still_there]
    # A dropped result loses its status even if no copy of it can be read any more.
    demoted = {key: list(map(fetched.demoted, curve)) for key, curve in held.items() if key not in gone}
    kept = [
        Problem(key, f"could not be read, and {'is kept as it was' if curve == held[key] else 'keeps its figures'}")
        for key, curve in demoted.items()
        if key in missing
    ]
    problems = [problem for problem in fetched.problems if set(re.split("[:/]", problem.path)).isdisjoint(excluded)]
    known = ids_in([*before, *fetched.points]) | fetched.result_ids
    review([*problems, *kept, *unmatched(excluded, known)])
    if not fetched.points:
        branches = listed(fetched.branches) or "none"
        raise GitError(f"no curve could be read from {fetched.repository.name} (branches read: {branches})")

    fresh |= {key: curve for key, curve in demoted.items() if key not in fresh and curve != held[key]}
    updates = [point for curve in fresh.values() for point in curve]
    staying = [point for key, curve in held.items() if key not in gone for point in curve]
    after = merge(staying, updates, redate=True).points
    dropped = {key: fetched.dropped[key] for key in sorted(fetched.dropped.keys() & ids_in(after))}
    return Refreshed(before, after, merge(staying, updates), gone, known, dropped, fetched.branches)


def refresh_saved(fetched: Fetched, excluded: Sequence[str], review: Review) -> tuple[Refreshed, Origin]:
    """Write the user's saved copy, starting from the catalogue in use, whose origin is returned too.

    The copy follows one repository, so that results from a repository that was only tried out do not linger.
    """
    # Tried first without the lock, so that a check that fails makes no folder or file.
    refreshed(to_points(saved_or_bundled().table), fetched, from_a_repository, excluded, review)
    with locked(saved_catalog()):
        choice = saved_or_bundled()
        done = refreshed(to_points(choice.table), fetched, from_a_repository, excluded, lambda problems: None)
        if choice.passed_over:
            set_aside()  # a later release may have written it
        write_catalog(to_table(done.after), saved_catalog())
    return done, choice.origin
