from pathlib import Path

import click

from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import Rates
from dashboard.cli.capacity import say_what_is_left_out
from dashboard.cli.prices import with_prices
from dashboard.cli.query import READING_FLAGS, with_query
from dashboard.cli.sources import Sources, with_sources
from dashboard.exports.charts import EXPORTABLE
from dashboard.exports.formats import MEDIA_TYPES, export
from dashboard.exports.job import Job
from dashboard.exports.notices import SETTING, Notices, NoticesError, configured_notices, read_notices
from dashboard.results.text import listed

_CHART_FLAGS = ("chart", "size", "highlight", "x_scale", "y_scale", "ttft_scale", "offline")
_CLAUSE_FLAGS = ("users", "tokens_per_s", "requests_per_user", "headroom", "spares", "purchase_by", "margin")
_DOCUMENT_FLAGS = ("title", "prepared_by", "paper", "include_other", "contents")


@click.command(epilog=f"--chart takes {listed(EXPORTABLE, 'or')}.")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The report as .pdf, .docx or .xlsx; the shortlist as .csv; a chart as .png, .svg, or .pdf with --chart.",
)
@click.option(
    "--notices", type=click.Path(path_type=Path), help=f"Wording to print in place of ours; or set {SETTING}."
)
@with_sources
@with_prices
@with_query(*READING_FLAGS, *_DOCUMENT_FLAGS, *_CHART_FLAGS, *_CLAUSE_FLAGS)
def command(sources: Sources, rates: Rates, query: Query, output: Path, notices: Path | None) -> None:
    """Write the report, the shortlist or one chart to a file."""
    kind = _kind(output, query)
    job = Job.of(sources.results, query, rates, notices=chosen_notices(notices))
    file = export(job, kind)
    write_file(output, file.content)
    say_what_is_left_out(sources, job.shown)
    remedies = {job.left_out: " --include-other adds them.", job.confidential: " Use --contents published, or request."}
    for warning in file.warnings:
        click.echo(f"Warning: {warning}{remedies.get(warning, '')}", err=True)
    click.echo(f"Wrote {output}", err=True)


def chosen_notices(path: Path | None) -> Notices:
    try:
        return read_notices(path) if path else configured_notices()
    except NoticesError as error:
        raise click.BadParameter(str(error), param_hint="--notices" if path else SETTING) from error


def write_file(output: Path, content: bytes) -> None:
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(content)
    except OSError as error:
        raise click.ClickException(f"{output}: cannot be written: {error.strerror}") from error


def _kind(output: Path, query: Query) -> str:
    extension = output.suffix.lower()
    wanted = ("chart",) if query.chart else ("report", "chart")
    for what in wanted:
        if what + extension in MEDIA_TYPES:
            return what + extension
    endings = dict.fromkeys(Path(kind).suffix for kind in MEDIA_TYPES if kind.startswith(wanted))
    cause = f"{'with --chart, ' * bool(query.chart)}the name must end in {listed(endings, 'or')}"
    raise click.BadParameter(f"{output.name}: {cause}", param_hint="--output")
