from pathlib import Path

import click

from dashboard.analysis.plan import portfolio_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.portfolio import ALLOWANCES, Entry, Portfolio
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import Rates
from dashboard.analysis.query.selection import FILTERS
from dashboard.analysis.ranking import wording
from dashboard.cli.export import chosen_notices
from dashboard.cli.output import ending_of, format_option, output_option, print_data, write_file
from dashboard.cli.prices import table_bytes, with_prices, with_problems
from dashboard.cli.query import with_query
from dashboard.cli.sources import Sources, with_sources
from dashboard.exports.formats import export_plan, plan_writers
from dashboard.exports.spreadsheet.plan_files import load_applications
from dashboard.exports.spreadsheet.plan_rows import plan_csv, plan_json
from dashboard.results.text import counted, listed

_MOST_LISTED = 5
_ENDINGS = listed((f".{one}" for one in plan_writers()), "or")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@format_option
@output_option(help=f"Also write the plan as {_ENDINGS}. A workbook has live formulas.")
@with_sources
@with_prices
@with_query(*ALLOWANCES, "round", *FILTERS, "hide", "title", "prepared_by", "paper")
def command(file: Path, sources: Sources, rates: Rates, query: Query, output_format: str, output: Path | None) -> None:
    """Size and price a fleet for each of your applications.

    FILE is a table with name, model, max_ttft, ttft_percentile, min_interactivity, and users or tokens_per_s.
    """
    extension = ending_of(output, plan_writers()) if output else ""
    prices = click.get_current_context().params["prices"]
    if output and output.exists() and any(path and path.exists() and output.samefile(path) for path in (file, prices)):
        raise click.BadParameter(f"{output.name} is an input, and would be overwritten", param_hint="--output")
    applications, _, problems = load_applications(table_bytes(file), str(file))
    sources = with_problems(sources, problems)
    if not applications:
        raise click.ClickException("no application could be read.")
    plan = Portfolio(sources.results, applications, query, rates)
    if output:
        report = export_plan(plan, extension, chosen_notices(None))
        write_file(output, report.content)
        click.echo("\n".join([*(f"Warning: {text}" for text in report.warnings), f"Wrote {output}"]), err=True)
    if output_format == "json":
        print_data(plan_json(plan, sources.problems))
    elif output_format == "csv":
        print_data(plan_csv(plan))
    else:
        print_data("\n".join(_lines(plan)))


def _lines(plan: Portfolio) -> list[str]:
    lines = [portfolio_wording.summary(plan), *portfolio_wording.overview(plan)]
    for entry in plan.entries:
        lines += ["", f"{entry.name}: {portfolio_wording.needs(entry)}", *(f"  {line}" for line in _options(entry))]
    return [*lines, "", plan_wording.ASSUMPTIONS]


def _options(entry: Entry) -> list[str]:
    sizing = entry.sizing
    if sizing is None or not sizing.count:
        return [f"Not served. {portfolio_wording.why_unserved(entry)}"]
    lines = [f"{plan_wording.headline(sizing)} {plan_wording.tally(sizing)}", *plan_wording.cautions(sizing)]
    if hidden := len(sizing.selection.excluded):
        lines.append(f"Filters hide {counted(hidden, 'curve')}.")
    for fleet in sizing.page(0, _MOST_LISTED):
        details = [
            plan_wording.fleet_sum(sizing, fleet),
            plan_wording.cost_sum(sizing, fleet),
            " · ".join(plan_wording.particulars(sizing, fleet)),
            " ".join(filter(None, (plan_wording.break_even(sizing, fleet), *plan_wording.remarks(sizing, fleet)))),
            f"{wording.standing(fleet.curve)} · {fleet.curve.id}",
        ]
        lines.append(f"{fleet.rank or '–':>3}  {fleet.curve.label}: {portfolio_wording.fleet_text(sizing, fleet)}")
        lines += [f"     {detail}" for detail in details if detail]
    if sizing.count > _MOST_LISTED:
        return [*lines, f"     And {counted(sizing.count - _MOST_LISTED, 'more option')}: use --format csv or json."]
    for miss in sizing.misses(_MOST_LISTED):
        when = "not at this load" if miss.meets else "never"
        lines.append(f"  –  {miss.curve.label}: {when}. {plan_wording.why_never(sizing, miss)}")
    return lines
