from pathlib import Path

import click

from dashboard.analysis.plan import per_token_wording, portfolio_wording, purchase_wording, risk_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.plan.purchase import QUERY_SETTINGS, PurchaseError
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.ranking import wording
from dashboard.cli.encoding import table_bytes
from dashboard.cli.export import chosen_notices
from dashboard.cli.output import ending_of, format_option, output_option, print_data, write_file
from dashboard.cli.prices import PRICES_HELP, with_problems
from dashboard.cli.query import with_query
from dashboard.cli.sources import Sources, with_sources
from dashboard.exports.purchase_formats import export_purchase, plan_files
from dashboard.exports.spreadsheet.plan_rows import plan_csv, plan_json
from dashboard.planning import File, assembled, with_own_curves
from dashboard.results.text import counted, listed
from dashboard.web.stores.purchase import is_purchase_file, purchase_file

_MOST_LISTED = 5
_FLAGS = tuple(name for name in QUERY_SETTINGS if name != "share")
_ENDINGS = listed((f".{one}" for one in plan_files()), "or")
_TABLE = click.Path(path_type=Path)


@click.command()
@click.argument("file", type=_TABLE)
@format_option
@output_option(help=f"Also write the plan as {_ENDINGS}, or save the purchase as .json. A workbook has live formulas.")
@with_sources
@click.option("--prices", type=_TABLE, metavar="FILE", help=PRICES_HELP)
@click.option(
    "--api-prices", type=_TABLE, metavar="FILE", help="A table with model, name, input and output, per million tokens."
)
@click.option("--share/--no-share", default=None, help=Query.model_fields["share"].description)
@with_query(*_FLAGS)
def command(file: Path, sources: Sources, output_format: str, output: Path | None, **options: Path | None) -> None:
    """Size and price a purchase for all of your applications.

    FILE is a saved purchase, or a table with name, model, max_ttft, ttft_percentile, min_interactivity, and users,
    tokens_per_s or tokens_per_day. Flags overrule what a purchase holds.
    """
    extension = ending_of(output, [*plan_files(), "json"]) if output else ""
    paths = (file, options["prices"], options["api_prices"])
    main = File(table_bytes(file, priced=file.suffix.lower() == ".json"), str(file))
    prices, api_prices = (File(table_bytes(path, priced=True), str(path)) if path else None for path in paths[1:])
    # A purchase may be saved over itself, since it loses nothing.
    guarded = paths[extension == "json" and is_purchase_file(*main) :]
    if output and output.exists() and any(path and output.samefile(path) for path in guarded):
        raise click.BadParameter(f"{output.name} is an input, and would be overwritten", param_hint="--output")
    # As typed, so that a flag overrules the file even with the default's value.
    typed = click.get_current_context().params
    flags = {name: typed[name] for name in QUERY_SETTINGS if typed[name] is not None}
    try:
        review, problems = assembled(sources.results, main, prices, api_prices, settings=flags)
    except PurchaseError as error:
        with_problems(sources, error.problems)
        raise click.ClickException(str(error)) from error
    sources = with_problems(sources, problems)
    for question in review.questions:
        click.echo(f"Warning: {question}", err=True)
    if output:
        _write(output, extension, review, sources)
    if output_format == "json":
        print_data(plan_json(review.plan, sources.problems, review.changes))
    elif output_format == "csv":
        print_data(plan_csv(review.plan))
    else:
        print_data("\n".join(_lines(review.plan, review.changes)))


def _write(output: Path, extension: str, review: Review, sources: Sources) -> None:
    warnings: list[str] = []
    if extension == "json":
        try:
            content = purchase_file(Review(with_own_curves(review.purchase, sources.own), review.results))
        except PurchaseError as error:
            raise click.ClickException(f"{output}: cannot be written: {error}") from error
    else:
        content, _, warnings = export_purchase(review, plan_files()[extension], chosen_notices(None))
    write_file(output, content)
    click.echo("\n".join([*(f"Warning: {text}" for text in warnings), f"Wrote {output}"]), err=True)


def _lines(plan: Portfolio, changes: list[str]) -> list[str]:
    said = (purchase_wording.recommendation(plan), *purchase_wording.verdicts(plan))
    lines = [purchase_wording.headline(plan), "", *filter(None, (*said, portfolio_wording.single_submitter(plan)))]
    fleets = [
        line
        for order in plan.orders
        for line in (
            f"{purchase_wording.order_line(order)}: {purchase_wording.order_terms(plan, order)}.",
            f"  {purchase_wording.fullness(order)}",
        )
    ]
    compared = [one for entry, some in plan.comparisons.items() if entry not in plan.set_aside for one in some]
    api = [" ".join(per_token_wording.sentences(one, plan.rates.currency)) for one in compared]
    sections = {
        "Since it was saved": changes,
        "Fleets": fleets,
        "Against an API": api and [*api, per_token_wording.UNMEASURED],
        "Risks": risk_wording.risks(plan),
    }
    own = "" if plan.is_each_best else " (each option on its own)"
    titled = [(f"{entry.name}: {portfolio_wording.needs(entry)}{own}", _options(entry)) for entry in plan.entries]
    for title, texts in (*sections.items(), *titled):
        lines += ["", title, *(f"  {text}" for text in texts)] if texts else []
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
