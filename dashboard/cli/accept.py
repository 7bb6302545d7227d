from pathlib import Path

import click

from dashboard.analysis.curves import Results
from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.own.delivery_wording import METHOD, why_there
from dashboard.analysis.query.parameters import Query
from dashboard.cli.bought_on import contracts_in, one_of, own_curves
from dashboard.cli.encoding import encoding_option
from dashboard.cli.export import chosen_notices
from dashboard.cli.output import ending_of, format_option, output_option, print_data, print_table, write_file
from dashboard.cli.query import with_query
from dashboard.cli.sources import catalog_in_use, column_option, published_in, read_or_fail, strict_option
from dashboard.exports.delivery import FIGURE_HEADER, delivery_csv, delivery_json, figure_cells, fingerprint
from dashboard.exports.delivery_formats import RECORD_WRITERS, export_kit, export_record
from dashboard.exports.delivery_kit import KitError
from dashboard.exports.formats import ExportedFile
from dashboard.results.criteria import limit_parameters

_DEMAND = ("users", "tokens_per_s", "requests_per_user", "headroom", "spares")
_BOUGHT_ON = "A published curve's ID, a curve's files, a bidder's response, or a purchase with a decision."
_FLAGS = ("model", *limit_parameters(), *_DEMAND, "margin", "title", "prepared_by", "paper")


@click.command()
@click.argument("run", nargs=-1, type=click.Path(path_type=Path))
@click.option("--bought-on", required=True, metavar="ID|FILE", help=_BOUGHT_ON)
@click.option("--lot", metavar="NUMBER|NAME", help="Which lot, if FILE has several.")
@format_option
@output_option(help="Also write the record to sign, as .pdf or .docx. Without RUN, write the kit, as .yaml.")
@click.option("--catalog", type=click.Path(path_type=Path), help="Use this catalogue, not the bundled one.")
@column_option
@encoding_option
@strict_option
@with_query(*_FLAGS)
def command(
    run: tuple[Path, ...],
    bought_on: str,
    lot: str | None,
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
    typed = [name for name in _FLAGS if click.get_current_context().params[name] is not None]
    contracts, problems = contracts_in(bought_on, Results(published_in(catalog_in_use(catalog))), query, typed, strict)
    contract = one_of(contracts, bought_on, query.model, lot)
    if output and not run:
        try:
            _write(output, export_kit(contract, output.name))
        except KitError as error:
            raise click.ClickException(f"no kit can be written: {error}.") from error
        click.echo(why_there(contract), err=True)
        return
    loaded = read_or_fail(run, strict)
    check = Acceptance.among(own_curves(loaded.points), contract)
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


def _write(output: Path, file: ExportedFile) -> None:
    write_file(output, file.content)
    click.echo("\n".join([*(f"Warning: {text}" for text in file.warnings), f"Wrote {output}"]), err=True)


def _print(check: Acceptance) -> None:
    limits = [" ".join(check.latency.sentences)] if check.latency else []
    bid = f"the bid of {check.contract.bidder} for " if check.contract.bidder else ""
    sides = f"The run “{check.delivered.label}” is held to {bid}{check.published.label}."
    print_data(
        "\n".join([check.headline, *limits, *check.reservations, f"{sides} {why_there(check.contract)}", "", ""])
    )
    if check.figures:
        print_table(FIGURE_HEADER, map(figure_cells, check.figures), figures=(1, 3))
    mark = [f"Fingerprint of the run: {fingerprint(check.run)}"] if check.run else []
    print_data("\n".join(["", *check.cautions, METHOD, *mark]))
