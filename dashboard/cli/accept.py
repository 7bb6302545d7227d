from pathlib import Path

import click

from dashboard.analysis.curves import Curve, Results
from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.own.delivery_wording import METHOD, why_there
from dashboard.analysis.query.parameters import Query
from dashboard.cli.export import chosen_notices
from dashboard.cli.output import ending_of, format_option, output_option, print_data, print_table, write_file
from dashboard.cli.query import with_query
from dashboard.cli.sources import catalog_in_use, published_in, read_or_fail, strict_option
from dashboard.exports.delivery import FIGURE_HEADER, delivery_csv, delivery_json, figure_cells, fingerprint
from dashboard.exports.delivery_formats import RECORD_WRITERS, export_kit, export_record
from dashboard.exports.delivery_kit import KitError
from dashboard.exports.formats import ExportedFile
from dashboard.results.criteria import limit_parameters
from dashboard.results.merge import by_curve
from dashboard.results.models import model_name
from dashboard.results.own import as_own
from dashboard.results.point import Point, Problem
from dashboard.results.table import to_table
from dashboard.results.text import listed, printable

_DEMAND = ("users", "tokens_per_s", "requests_per_user", "headroom", "spares")
_FLAGS = ("model", *limit_parameters(), *_DEMAND, "margin", "title", "prepared_by", "paper")


@click.command()
@click.argument("run", nargs=-1, type=click.Path(path_type=Path))
@click.option("--bought-on", required=True, metavar="ID|FILE", help="A published curve's ID, or a curve's files.")
@format_option
@output_option(help="Also write the record to sign, as .pdf or .docx. Without RUN, write the kit, as .yaml.")
@click.option("--catalog", type=click.Path(path_type=Path), help="Use this catalogue, not the bundled one.")
@strict_option
@with_query(*_FLAGS)
def command(
    run: tuple[Path, ...],
    bought_on: str,
    output_format: str,
    output: Path | None,
    catalog: Path | None,
    strict: bool,
    query: Query,
) -> None:
    """Test a run of the delivered system against what was bought. Exits with 0 only for a pass.

    Without RUN, -o kit.yaml writes the configuration and command with which MLCommons' client makes that run.
    """
    if not (run or output):
        raise click.UsageError("Give the RUN to test, or -o kit.yaml for the kit that makes one.")
    endings, condition = (RECORD_WRITERS, "with a RUN, ") if run else (("yaml", "yml"), "without a RUN, ")
    extension = ending_of(output, endings, condition) if output else ""
    contract, problems = _contract(bought_on, Results(published_in(catalog_in_use(catalog))), query, strict)
    if output and not run:
        try:
            _write(output, export_kit(contract, output.name))
        except KitError as error:
            raise click.ClickException(f"no kit can be written: {error}.") from error
        click.echo(why_there(contract), err=True)
        return
    loaded = read_or_fail(run, strict)
    check = Acceptance.among(_curves(loaded.points), contract)
    if output:
        _write(output, export_record(check, extension, chosen_notices(None)))
    if output_format == "json":
        print_data(delivery_json(check, [*problems, *loaded.problems]))
    elif output_format == "csv":
        print_data(delivery_csv(check))
    else:
        _print(check)
    if check.at_requirement.verdict != "pass":
        raise SystemExit(1)


def _contract(bought_on: str, published: Results, query: Query, strict: bool) -> tuple[Contract, list[Problem]]:
    problems: list[Problem] = []
    if curve := published.curve(bought_on):
        curves = [curve]
    elif bought_on and Path(bought_on).exists():
        points, problems = read_or_fail([Path(bought_on)], strict)
        curves = _curves(points)
    else:
        raise _refused(f"{bought_on} is neither a file nor the ID of a published curve; `capacity` lists the IDs")
    chosen = [one for one in curves if query.model in (None, one.head.model)]
    if not chosen:
        raise _refused(f"{bought_on} has no curve of {model_name(query.model or '')}")
    if len(chosen) > 1:
        raise _refused(
            f"{bought_on} holds {len(chosen):,} curves, such as {listed(c.label for c in chosen[:2])}; give one"
        )
    return Contract(chosen[0], query), problems


def _refused(cause: str) -> click.BadParameter:
    return click.BadParameter(printable(cause), param_hint="--bought-on")


def _curves(points: list[Point]) -> list[Curve]:
    own = as_own(points)
    return list(filter(None, map(Results(to_table(own)).curve, by_curve(own))))


def _write(output: Path, file: ExportedFile) -> None:
    write_file(output, file.content)
    click.echo("\n".join([*(f"Warning: {text}" for text in file.warnings), f"Wrote {output}"]), err=True)


def _print(check: Acceptance) -> None:
    limits = [" ".join(check.latency.sentences)] if check.latency else []
    sides = f"{check.delivered.label} against {check.contract.bidder or check.published.label}."
    print_data("\n".join([check.headline, *limits, f"{sides} {why_there(check.contract)}", "", ""]))
    if check.figures:
        print_table(FIGURE_HEADER, map(figure_cells, check.figures), figures=(1, 3))
    mark = [f"Fingerprint of the run: {fingerprint(check.run)}"] if check.run else []
    print_data("\n".join(["", *check.reservations, *check.cautions, METHOD, *mark]))
