from collections.abc import Iterator
from pathlib import Path

import click

from dashboard.analysis.curves import Results
from dashboard.analysis.plan.application import ALLOWANCES, NEEDS
from dashboard.analysis.plan.bids import award_wording, wording
from dashboard.analysis.plan.bids.offer import Offer
from dashboard.analysis.plan.bids.tender import Tender
from dashboard.analysis.plan.purchase import REQUEST_DETAILS, PurchaseError
from dashboard.analysis.query.parameters import Query
from dashboard.cli.encoding import encoding_option, table_bytes
from dashboard.cli.export import chosen_notices
from dashboard.cli.output import ending_of, format_option, output_option, print_data, write_file
from dashboard.cli.query import with_query
from dashboard.cli.sources import catalog_in_use, published_in, strict_option, tell_problems
from dashboard.exports.bid_rows import bids_csv, bids_json
from dashboard.exports.purchase_formats import AWARD_EXPORTS, export_purchase
from dashboard.planning import File, with_responses
from dashboard.results.point import Problem

_FLAGS = (*NEEDS, *ALLOWANCES, "round", "availability", *REQUEST_DETAILS)


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE...")
@format_option
@output_option(metavar="MEMO", help="Also write the award memo, as .pdf or .docx.")
@click.option("--currency", metavar="CODE", help="The currency that prices must be in. [default: USD]")
@click.option("--catalog", type=click.Path(path_type=Path), help="Check cited results against this catalogue.")
@encoding_option
@strict_option
@with_query(*_FLAGS)
def command(
    files: tuple[Path, ...],
    output_format: str,
    output: Path | None,
    currency: str | None,
    catalog: Path | None,
    strict: bool,
    query: Query,
) -> None:
    """Check bids clause by clause, and rank them by yearly cost.

    Each FILE is a bidder's response, or a saved purchase, whose applications are the lots. Without a purchase, the
    flags give one lot. A later file revises an earlier one's bid.
    """
    extension = ending_of(output, [row.extension for row in AWARD_EXPORTS]) if output else ""
    typed = click.get_current_context().params
    flags = {name: typed[name] for name in (*_FLAGS, "currency") if typed[name] is not None}
    read, problems = _read(files)
    try:
        review, more = with_responses(Results(published_in(catalog_in_use(catalog))), read, flags)
    except PurchaseError as error:
        tell_problems([*problems, *error.problems], strict)
        raise click.ClickException(str(error)) from error
    tell_problems(problems := [*problems, *more], strict)
    if output:
        memo = export_purchase(review, f"award.{extension}", chosen_notices(None))
        write_file(output, memo.content)
        click.echo("\n".join([*(f"Warning: {text}" for text in memo.warnings), f"Wrote {output}"]), err=True)
    if output_format == "json":
        print_data(bids_json(review.tender, problems))
    elif output_format == "csv":
        print_data(bids_csv(review.tender))
    else:
        print_data("\n".join(_lines(review.tender, review.query)))


def _read(paths: tuple[Path, ...]) -> tuple[list[File], list[Problem]]:
    files, problems = [], []
    for path in paths:
        try:
            files.append(File(table_bytes(path, priced=True), str(path)))
        except click.ClickException as error:
            if path.suffix.lower() == ".json":  # without its purchase, the bids have no lots
                raise
            problems.append(Problem(str(path), error.message.removeprefix(f"{path}: ")))
    return files, problems


def _lines(tender: Tender, query: Query) -> Iterator[str]:
    yield wording.headline(tender)
    yield from (one.text for one in award_wording.commitments(tender, query))
    for lot in tender.lots:
        offers, award = tender.of_lot(lot), tender.award(lot)
        yield from (
            "",
            f"{lot.title}. {wording.needs(lot)}.",
            " ".join([wording.tally(offers), *wording.cautions(tender, lot)]),
        )
        if award:
            yield f"{wording.lot_headline(tender, lot)}: “{award.reason}”"
        for offer in offers:
            yield from ("", f"{offer.rank or '–':>3}  {offer.label}: {wording.VERDICTS[offer.verdict]}")
            yield from (f"     {line}" for line in _details(offer))
    if tender.lots[1:]:
        yield from ("", "In total")
        for total in tender.totals:
            yield f"{total.rank or '–':>3}  {total.bidder}: {wording.total_line(total, tender.currency)}"
    yield from ("", wording.METHOD)


def _details(offer: Offer) -> Iterator[str]:
    yield f"{offer.system}. {wording.cost_sum(offer) if offer.rank else wording.standing(offer) + '.'}"
    for check in offer.checks:
        yield f"{check.result:<5}{check.title:<14}{check.text}"
        if check.question:
            yield f"{'':<19}Ask: {check.question}"
    yield from (*wording.corrections(offer.bid), *offer.bid.changes)
