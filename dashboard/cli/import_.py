import datetime
from pathlib import Path

import click

from dashboard.cli.encoding import encoding_option
from dashboard.cli.sources import (
    catalog_to_rewrite,
    column_option,
    read_or_fail,
    strict_option,
    tell_problems,
    written_catalog_option,
)
from dashboard.results.catalog import CatalogError, locked, write_catalog
from dashboard.results.merge import ids_in, merge, unmatched, without
from dashboard.results.point import STATUSES, Point
from dashboard.results.table import to_points, to_table
from dashboard.results.text import counted, printable, stated, web_link


def _ids(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> list[str]:
    ids = list(dict.fromkeys(key.strip() for key in given))
    if "" in ids:
        raise click.BadParameter("may not be empty", param_hint="--exclude")
    return ids


exclude_option = click.option(
    "--exclude",
    "excluded",
    multiple=True,
    callback=_ids,
    metavar="ID",
    help="Keep this curve out of the catalogue. Repeatable; not remembered for the next run.",
)


def tell_excluded(excluded: list[str], known: set[str], held: list[Point]) -> None:
    held_ids = ids_in(held)
    for key in excluded:
        if key in known:
            outcome = "removed from" if key in held_ids else "kept out of"
            click.echo(printable(f"{key}: excluded, and {outcome} the catalogue"), err=True)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="PATH...")
@written_catalog_option
@click.option("--status", type=click.Choice(STATUSES, case_sensitive=False), default="unverified", show_default=True)
@click.option("--basis", help="How you know that status. Every footnote shows it.")
@click.option("--source", help="The http(s) address that the files came from.")
@click.option("--retrieved", type=click.DateTime(["%Y-%m-%d"]), help="When they were fetched; by default today.")
@click.option(
    "--obtained", default="read from the result files", show_default=True, help="How the figures were obtained."
)
@exclude_option
@column_option
@encoding_option
@strict_option
def command(
    paths: tuple[Path, ...],
    catalog: Path,
    status: str,
    basis: str | None,
    source: str | None,
    retrieved: datetime.datetime | None,
    obtained: str,
    excluded: list[str],
    strict: bool,
) -> None:
    """Add curves to a catalogue, with their review status."""
    if source and not web_link(source):
        raise click.BadParameter("must start with http:// or https://", param_hint="--source")
    provenance = {
        "status": status,
        "status_basis": stated(basis) or "set when imported, with no basis given",
        "source_url": source,
        "retrieved": (retrieved.date() if retrieved else datetime.date.today()).isoformat(),
        "obtained": stated(obtained),
    }
    fresh = [point._replace(**provenance) for point in read_or_fail(paths, strict).points]  # type: ignore[arg-type]
    try:
        with locked(catalog):
            held = to_points(catalog_to_rewrite(catalog)) if catalog.exists() else []
            known, staying = ids_in([*held, *fresh]), without(held, excluded)
            tell_problems(unmatched(excluded, known), strict)
            merged = merge(staying, without(fresh, excluded), redate=retrieved is not None)
            if merged.new or merged.changed or len(staying) < len(held):
                write_catalog(to_table(merged.points), catalog)
    except CatalogError as error:
        raise click.ClickException(str(error)) from error
    tell_excluded(excluded, known, held)
    counts = f"{counted(len(merged.new), 'new curve')}, {len(merged.changed):,} changed"
    click.echo(f"{catalog}: {counts}, {len(merged.unchanged):,} unchanged.", err=True)
