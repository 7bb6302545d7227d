import signal
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from dashboard.analysis.differences import Difference, differences
from dashboard.cli.encoding import encoding_option, given_encodings
from dashboard.cli.import_ import exclude_option, tell_excluded
from dashboard.cli.output import print_data
from dashboard.cli.sources import catalog_name, catalog_to_rewrite, progress_bar, strict_option, tell_problems
from dashboard.readers.catalog import read_catalog
from dashboard.readers.git import GitError
from dashboard.readers.refresh import Refreshed, fetch, refresh_saved, refreshed
from dashboard.readers.repository import Repository, configured_repository
from dashboard.readers.saved import named_catalog, saved_catalog, set_aside
from dashboard.results.catalog import CatalogError, locked, write_catalog
from dashboard.results.merge import by_curve, without
from dashboard.results.point import Point
from dashboard.results.table import COLUMNS, to_points, to_table
from dashboard.results.text import counted, listed, printable

_COLUMNS_NAMED = 6
_FIGURES_NAMED = 10


@click.command()
@click.option(
    "--catalog",
    type=click.Path(path_type=Path),
    callback=catalog_name,
    help="A .parquet or .csv file. By default your saved results, which every command then uses.",
)
@click.option("--repo", metavar="URL", help="A git address or folder. By default ENDPOINTS_REPO, or else MLCommons'.")
@click.option("--use-bundled", is_flag=True, help="Fetch nothing, and go back to the bundled figures.")
@exclude_option
@encoding_option
@strict_option
def command(catalog: Path | None, repo: str | None, use_bundled: bool, excluded: list[str], strict: bool) -> None:
    """Check for new results in MLCommons' repository, with git, and update a catalogue."""
    if use_bundled and (catalog or repo is not None or excluded):
        raise click.UsageError("--use-bundled does not go with --catalog, --repo or --exclude.")
    if repo is not None and not repo.strip():
        raise click.BadParameter("may not be empty", param_hint="--repo")
    if not (catalog or use_bundled) and named_catalog():
        raise click.UsageError("ENDPOINTS_CATALOG is set, so saved results would not be used. Give --catalog FILE.")
    # Terminated as by Ctrl+C, it stops git and removes the clone.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if use_bundled:
            _go_back()
        else:
            _refresh(catalog, Repository(repo) if repo else configured_repository(), excluded, strict)
    except (CatalogError, GitError, OSError) as error:
        raise click.ClickException(f"{str(error).rstrip('.')}. The catalogue is untouched.") from error
    finally:
        signal.signal(signal.SIGTERM, before)


def _go_back() -> None:
    kept = set_aside()
    click.echo(f"Your saved results are set aside as {kept}." if kept else "You have no saved results.", err=True)
    click.echo("ENDPOINTS_CATALOG is still used." if named_catalog() else "The bundled figures are used.", err=True)


def _refresh(catalog: Path | None, repository: Repository, excluded: list[str], strict: bool) -> None:
    if catalog and catalog.exists():
        read_catalog(catalog, given_encodings())  # so that a bad file fails before the download
    with progress_bar() as bar:
        task = bar.add_task("", total=1)
        fetched = fetch(repository, lambda share, step: bar.update(task, completed=share, description=step))
    review = partial(tell_problems, strict=strict)
    if catalog:
        with locked(catalog):
            done = refreshed(_held(catalog), fetched, repository.gave, excluded, review)
            write_catalog(to_table(done.after), catalog)
        changed = _changed_columns(done)
    else:
        done, _ = refresh_saved(fetched, excluded, review)
        changed = _changed_figures(done)

    staying = by_curve(without(done.before, excluded))
    lines = [f"new      {key}" for key in done.merged.new]
    lines += [f"changed  {key}{how}" for key, how in changed.items()]
    lines += [f"gone     {key}" for key in done.gone]
    lines += [f"excluded {key}" for key in by_curve(done.before) if key not in staying]
    if lines:
        print_data("\n".join(lines))
    # Not a problem: --strict would then fail, and leave the result verified.
    for key, basis in done.dropped.items():
        click.echo(printable(f"{key}: dropped, and so unverified: {basis}"), err=True)
    tell_excluded(excluded, done.known, done.before)
    unchanged = len(done.merged.unchanged) + len(done.merged.changed) - len(changed)
    counts = f"{counted(len(done.merged.new), 'new curve')}, {len(changed):,} changed, {len(done.gone):,} gone"
    source = f"Read {listed(done.branches)} of {repository.name}."
    click.echo(f"{catalog or saved_catalog()}: {counts}, {unchanged:,} unchanged. {source}", err=True)
    if not catalog:
        click.echo("The dashboard and every command now use it. `refresh --use-bundled` goes back.", err=True)


def _held(catalog: Path) -> list[Point]:
    return to_points(catalog_to_rewrite(catalog)) if catalog.exists() else []


def _changed_columns(done: Refreshed) -> dict[str, str]:
    old, new = by_curve(done.before), by_curve(done.after)
    return {key: f" ({_what_changed(old[key], new[key])})" for key in done.merged.changed}


def _what_changed(old: list[Point], new: list[Point]) -> str:
    if len(old) != len(new):
        return f"{counted(len(new), 'point')}, was {len(old):,}"
    pairs = zip(COLUMNS, zip(*old, strict=True), zip(*new, strict=True), strict=True)
    names = [name for name, before, after in pairs if before != after and name != "retrieved"]
    return ", ".join(names[:_COLUMNS_NAMED]) + (", …" if names[_COLUMNS_NAMED:] else "")


def _changed_figures(done: Refreshed) -> dict[str, str]:
    changed = differences(done.before, done.after).changed
    return {curve.id: "\n           ".join(_figure_lines(found)) for curve, found in changed.items()}


def _figure_lines(found: list[Difference]) -> Iterator[str]:
    yield f" ({printable(found[0].curve.label)}, {printable(found[0].curve.model)})"
    for one in found[:_FIGURES_NAMED]:
        old, new = one.values
        where = "every point" if one.concurrency is None else f"concurrency {one.where}"
        yield printable(f"{one.figure} at {where}: was {old}, now {new}")
    if rest := found[_FIGURES_NAMED:]:
        yield f"and {len(rest):,} more"
