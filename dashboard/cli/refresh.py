import datetime
import re
from pathlib import Path

import click

from dashboard.cli.import_ import exclude_option, tell_excluded
from dashboard.cli.output import print_data
from dashboard.cli.sources import strict_option, tell_problems, written_catalog_option
from dashboard.readers.git import GitError
from dashboard.readers.repository import OFFICIAL_REPOSITORY, Repository, read_repository
from dashboard.results.catalog import CatalogError, read_catalog, write_catalog
from dashboard.results.merge import by_curve, ids_in, merge, unmatched, without
from dashboard.results.point import Point, Problem
from dashboard.results.table import COLUMNS, to_points, to_table
from dashboard.results.text import counted, listed, printable

_COLUMNS_NAMED = 6


@click.command()
@written_catalog_option
@click.option("--repo", default=OFFICIAL_REPOSITORY, show_default=True, metavar="URL", help="A git address or folder.")
@exclude_option
@strict_option
def command(catalog: Path, repo: str, excluded: list[str], strict: bool) -> None:
    """Update a catalogue from MLCommons' results repository, with git."""
    if not repo.strip():
        raise click.BadParameter("may not be empty", param_hint="--repo")
    repository = Repository(repo)
    try:
        _refresh(catalog, repository, excluded, strict)
    except (CatalogError, GitError, OSError) as error:
        raise click.ClickException(f"{str(error).rstrip('.')}. The catalogue is untouched.") from error


def _refresh(catalog: Path, repository: Repository, excluded: list[str], strict: bool) -> None:
    _held(catalog)  # so that a bad file fails before the download
    fetched = read_repository(repository, datetime.date.today().isoformat())
    before, branches = _held(catalog), listed(fetched.branches)
    held, fresh = by_curve(without(before, excluded)), by_curve(without(fetched.points, excluded))
    missing = [key for key, curve in held.items() if key not in fresh and repository.gave(curve[0])]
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
    tell_problems([*problems, *kept, *unmatched(excluded, known)], strict)
    if not fetched.points:
        raise GitError(f"no curve could be read from {repository.name} (branches read: {branches or 'none'})")

    fresh |= {key: curve for key, curve in demoted.items() if key not in fresh and curve != held[key]}
    updates = [point for curve in fresh.values() for point in curve]
    staying = [point for key, curve in held.items() if key not in gone for point in curve]
    changes, after = merge(staying, updates), merge(staying, updates, redate=True).points
    write_catalog(to_table(after), catalog)
    lines = [f"new      {key}" for key in changes.new]
    lines += [f"changed  {key} ({_what_changed(held[key], fresh[key])})" for key in changes.changed]
    lines += [f"gone     {key}" for key in gone]
    lines += [f"excluded {key}" for key in by_curve(before) if key not in held]
    if lines:
        print_data("\n".join(lines))
    # Not a problem: --strict would then fail, and leave the result verified.
    for key in sorted(fetched.dropped.keys() & ids_in(after)):
        click.echo(printable(f"{key}: dropped, and so unverified: {fetched.dropped[key]}"), err=True)
    tell_excluded(excluded, known, before)
    counts = f"{counted(len(changes.new), 'new curve')}, {len(changes.changed):,} changed, {len(gone):,} gone"
    source = f"Read {branches} of {repository.name}."
    click.echo(f"{catalog}: {counts}, {len(changes.unchanged):,} unchanged. {source}", err=True)


def _held(catalog: Path) -> list[Point]:
    return to_points(read_catalog(catalog)) if catalog.exists() else []


def _what_changed(old: list[Point], new: list[Point]) -> str:
    if len(old) != len(new):
        return f"{counted(len(new), 'point')}, was {len(old):,}"
    pairs = zip(COLUMNS, zip(*old, strict=True), zip(*new, strict=True), strict=True)
    names = [name for name, before, after in pairs if before != after and name != "retrieved"]
    return ", ".join(names[:_COLUMNS_NAMED]) + (", …" if names[_COLUMNS_NAMED:] else "")
