import click

from dashboard.analysis.query.parameters import Query, spell
from dashboard.analysis.query.rates import Rates
from dashboard.analysis.query.wording import requirement
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import Answer, answer
from dashboard.analysis.ranking.costs import reading_cost_text
from dashboard.analysis.ranking.shortlist import SHORTLIST_COLUMNS, notes, shortlist_rows
from dashboard.cli.output import format_option, print_data
from dashboard.cli.prices import with_prices
from dashboard.cli.query import READING_FLAGS, flag, with_query
from dashboard.cli.sources import Sources, with_sources
from dashboard.exports.payloads import capacity_json
from dashboard.results.text import counted, listed, to_csv


@click.command()
@format_option
@with_sources
@with_prices
@with_query(*READING_FLAGS)
def command(sources: Sources, rates: Rates, query: Query, output_format: str) -> None:
    """Rank systems by what they carry within your limits."""
    found = answer(sources.results, query, rates)
    say_what_is_left_out(sources, found)
    if output_format == "json":
        print_data(capacity_json(found, sources.problems))
    elif output_format == "csv":
        print_data(to_csv(SHORTLIST_COLUMNS, (row.values() for row in shortlist_rows(found))))
    else:
        print_data("\n".join(_lines(found)))


def _lines(found: Answer) -> list[str]:
    lines = [f"{found.model_name}: {requirement(found.query)}", ""]
    lines += [f"{wording.headline(found)} {wording.tally(found)}".strip(), *wording.cautions(found)]
    for reading in found.readings:
        curve = reading.curve
        lines += ["", f"{reading.rank or '–':>3}  {curve.label}: {wording.figure(found, reading)}"]
        details = [" · ".join(wording.operating_point(found, reading))] if reading.point else []
        if cost := reading_cost_text(found.rates, reading):
            details.append(cost)
        details += [f"{wording.standing(curve)} · {curve.id}", *notes(found, reading)]
        lines += [f"     {detail}" for detail in details]
    return lines


def say_what_is_left_out(sources: Sources, found: Answer) -> None:
    if excluded := found.selection.excluded:
        changes = found.selection.admitting(found.query)
        fixes = [f"{flag(name)} {spell(value)}" if value else f"no {flag(name)}" for name, value in changes.items()]
        hidden = counted(len(excluded), "curve")
        click.echo(f"Filters hide {hidden}; to see all, use {listed(sorted(fixes))}.", err=True)
    for tests in () if found.selection.load_test else found.selection.load_tests:
        if len(tests.curves) > 1:
            which = f"{len(tests.curves):,} load tests ({tests.work.lengths})"
            click.echo(f"To rank your {which} among themselves, use --workload {tests.work.key}.", err=True)
    if others := sorted(set(sources.own["model"]) - {found.query.model}):
        click.echo(f"Your curves of other models are not shown; use --model {listed(others, 'or')}.", err=True)
