"""The contract that --bought-on names: a published curve, a curve's files, a bidder's response, or a purchase."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import click

from dashboard.analysis.curves import Curve, Results
from dashboard.analysis.own.awarded import awarded_contracts, contract_of, offer_alone
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.plan.bids.stored import Bid
from dashboard.analysis.plan.purchase import PurchaseError
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.parameters import Query
from dashboard.cli.encoding import table_bytes, tell_guesses
from dashboard.cli.sources import read_or_fail, tell_problems
from dashboard.readers.tables.responses import read_responses
from dashboard.results.merge import by_curve
from dashboard.results.models import model_name
from dashboard.results.own import as_own
from dashboard.results.point import Point, Problem
from dashboard.results.table import to_table
from dashboard.results.text import listed, printable
from dashboard.web.stores.purchase import is_purchase_file, open_purchase

_MOST_NAMED = 10


def own_curves(points: list[Point]) -> list[Curve]:
    own = as_own(points)
    return list(filter(None, map(Results(to_table(own)).curve, by_curve(own))))


def contracts_in(
    name: str, published: Results, query: Query, typed: Collection[str], strict: bool
) -> tuple[list[Contract], list[Problem]]:
    """A purchase has its own terms, which only the `typed` parameters overrule."""
    if curve := published.curve(name):
        return [Contract(curve, query)], []
    path = Path(name)
    if not (name and path.exists()):
        raise _refused(f"{name} is neither a file nor the ID of a published curve; `capacity` lists the IDs")
    content = table_bytes(path, priced=True) if path.is_file() else b""
    # A run's results are JSON too.
    if is_purchase_file(content, name) and b'"applications"' in content:
        tell_guesses()
        changes = {one: getattr(query, one) for one in typed if one != "model"}
        return [replace(one, query=one.query.but(**changes)) for one in _awarded(content, name, published)], []
    responses, problems = read_responses(content, name)
    if not responses:
        points, problems = read_or_fail([path], strict)
        return [Contract(curve, query) for curve in own_curves(points)], problems
    tell_problems(problems, strict)
    offers = (offer_alone(Bid.model_validate(one), published, query) for one in responses)
    contracts = [replace(one, lot=offer.bid.cells.get("lot")) for offer in offers if (one := contract_of(offer))]
    if not contracts:
        raise _refused(f"{name} gives no figures, and cites no published result for its model")
    return contracts, problems


def one_of(contracts: Sequence[Contract], name: str, model: str | None, lot: str | None) -> Contract:
    chosen = [one for one in contracts if model in (None, one.curve.head.model)]
    if not chosen:
        raise _refused(f"{name} has no curve of {model_name(model or '')}")
    held = listed(": ".join(filter(None, (one.lot, one.curve.label))) for one in chosen[:_MOST_NAMED])
    if lot:
        chosen = [one for one in chosen if lot.casefold() in _spellings(one.lot or "")]
    if len(chosen) != 1:
        raise _refused(f"{name} holds {held}. Choose one with --lot or --model, or give a file that holds just one")
    return chosen[0]


def _spellings(title: str) -> set[str]:
    number, _, name = title.casefold().partition(": ")
    return {title.casefold(), number, number.removeprefix("lot "), name}


def _awarded(content: bytes, name: str, published: Results) -> list[Contract]:
    try:
        tender = Review(open_purchase(content, name, published)[0], published).tender
    except PurchaseError as error:
        raise _refused(str(error)) from error
    for lot in tender.lots:
        if (award := tender.award(lot)) and award.outdated:
            click.echo(f"Warning: {lot.title}: the bid has changed since it was chosen. Decide again.", err=True)
    if not (contracts := awarded_contracts(tender)):
        raise _refused(f"{name} has no lot that is awarded to a bid with figures")
    return list(contracts.values())


def _refused(cause: str) -> click.BadParameter:
    return click.BadParameter(printable(cause), param_hint="--bought-on")
