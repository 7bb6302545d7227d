from pathlib import Path

import click

from dashboard.analysis.query.parameters import DOCUMENT_PARAMETERS, Query
from dashboard.analysis.query.rates import Rates
from dashboard.cli.capacity import say_what_is_left_out
from dashboard.cli.output import ending_of, output_option, write_file
from dashboard.cli.prices import with_prices
from dashboard.cli.query import READING_FLAGS, with_query
from dashboard.cli.sources import Sources, with_sources
from dashboard.exports.formats import export, export_formats
from dashboard.exports.job import Job
from dashboard.exports.notices import SETTING, Notices, NoticesError, configured_notices, read_notices
from dashboard.exports.page_charts import LABELS
from dashboard.results.text import listed

_NOTICES_HELP = f"Wording to print in place of ours; or set {SETTING}."
_CHART_FLAGS = ("chart", "size", "highlight", "x_scale", "y_scale", "ttft_scale", "offline")
_CLAUSE_FLAGS = ("users", "tokens_per_s", "requests_per_user", "headroom", "spares", "purchase_by", "margin")


def _output_help() -> str:
    rows = export_formats().values()
    reports = {f".{row.extension}": row for row in rows if row.subject == "report"}
    full, tables = ([end for end, row in reports.items() if row.holds_plan is whole] for whole in (True, False))
    charts = [f".{row.extension}" for row in rows if row.subject == "chart"]
    *others, last = (f"{end} with --chart" if end in reports else end for end in charts)
    chart = f"a chart as {', '.join(others)}, or {last}"
    return f"The report as {listed(full, 'or')}; the shortlist as {listed(tables, 'or')}; {chart}."


@click.command(epilog=f"--chart takes {listed(LABELS, 'or')}.")
@output_option(required=True, help=_output_help())
@click.option("--notices", type=click.Path(path_type=Path), help=_NOTICES_HELP)
@with_sources
@with_prices
@with_query(*READING_FLAGS, *DOCUMENT_PARAMETERS, *_CHART_FLAGS, *_CLAUSE_FLAGS)
def command(sources: Sources, rates: Rates, query: Query, output: Path, notices: Path | None) -> None:
    """Write the report, the shortlist or one chart to a file."""
    kind = _format_name(output, query)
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


def _format_name(output: Path, query: Query) -> str:
    """Where a report and a chart share an extension, it means the report unless --chart is given."""
    names: dict[str, str] = {}
    for row in export_formats().values():
        if row.subject == "chart" or not query.chart:
            names[row.extension] = row.name if row.subject == "report" else names.get(row.extension, row.name)
    return names[ending_of(output, names, "with --chart, " if query.chart else "")]
