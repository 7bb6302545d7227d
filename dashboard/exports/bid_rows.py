"""Judged bids as data, for programs."""

from collections.abc import Iterable
from typing import Any

import orjson

from dashboard.analysis.plan.bids import wording
from dashboard.analysis.plan.bids.offer import Offer
from dashboard.analysis.plan.bids.stored import CHECKS
from dashboard.analysis.plan.bids.tender import Tender
from dashboard.results.point import Problem
from dashboard.results.text import to_csv

_COLUMNS = ("id", "lot", "bidder", "system", "verdict", "rank", "annual_cost", "currency", "systems", "concurrency")


def bids_json(tender: Tender, problems: Iterable[Problem]) -> bytes:
    content = {
        "headline": wording.headline(tender),
        "bids": [_figures(offer) | {"checks": _checks(offer)} for offer in tender.offers],
        "totals": [{"bidder": one.bidder, "rank": one.rank, "annual_cost": one.annual_cost} for one in tender.totals],
        "problems": [problem._asdict() for problem in problems],
    }
    return orjson.dumps(content, option=orjson.OPT_INDENT_2)


def bids_csv(tender: Tender) -> str:
    header = [*_COLUMNS, *(f"{name}{part}" for name in CHECKS for part in ("", "_reason"))]
    rows = (
        [*_figures(offer).values(), *(cell for check in offer.checks for cell in (check.result, check.text))]
        for offer in tender.offers
    )
    return to_csv(header, rows)


def _figures(offer: Offer) -> dict[str, Any]:
    named = (offer.id, offer.lot.name, offer.bidder, offer.system, offer.verdict, offer.rank)
    fleet = (offer.fleet.systems, offer.fleet.concurrency) if offer.fleet else (None, None)
    cost = offer.annual_cost if offer.rank else None
    return dict(zip(_COLUMNS, (*named, cost, offer.currency, *fleet), strict=True))


def _checks(offer: Offer) -> list[dict[str, str | None]]:
    return [
        {"check": one.name, "result": one.result, "reason": one.text, "question": one.question or None}
        for one in offer.checks
    ]
