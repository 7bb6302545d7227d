import datetime
from pathlib import Path

import click

from dashboard.cli.sources import read_or_fail, strict_option, written_catalog_option
from dashboard.results.catalog import CatalogError, read_catalog, write_catalog
from dashboard.results.merge import merge
from dashboard.results.point import STATUSES
from dashboard.results.table import to_points, to_table
from dashboard.results.text import counted, stated, web_link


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
@strict_option
def command(
    paths: tuple[Path, ...],
    catalog: Path,
    status: str,
    basis: str | None,
    source: str | None,
    retrieved: datetime.datetime | None,
    obtained: str,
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
    try:
        held = to_points(read_catalog(catalog)) if catalog.exists() else []
        fresh = [point._replace(**provenance) for point in read_or_fail(paths, strict).points]  # type: ignore[arg-type]
        merged = merge(held, fresh, redate=retrieved is not None)
        if merged.new or merged.changed:
            write_catalog(to_table(merged.points), catalog)
    except CatalogError as error:
        raise click.ClickException(str(error)) from error
    counts = f"{counted(len(merged.new), 'new curve')}, {len(merged.changed):,} changed"
    click.echo(f"{catalog}: {counts}, {len(merged.unchanged):,} unchanged.", err=True)
