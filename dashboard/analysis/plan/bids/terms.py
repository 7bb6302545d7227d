"""The buyer's settings that only bids use."""

import datetime
from collections.abc import Mapping
from typing import NamedTuple

from dashboard.analysis.plan.bids.claim import read_date
from dashboard.analysis.query.prices import quoted, within

BID_SETTINGS = ("purchase_years", "reply_by")
USUAL_YEARS = 3.0


class BidTerms(NamedTuple):
    years: float = USUAL_YEARS  # every purchase price is spread over these, so that no bidder chooses its own divisor
    reply_by: datetime.date | None = None  # for answers to the letters


def read_bid_terms(settings: Mapping[str, str]) -> tuple[BidTerms, dict[str, str]]:
    """With the cause for each setting at fault."""
    terms, faults = BidTerms(), {}
    if years := settings.get("purchase_years"):
        try:
            terms = terms._replace(years=within(years, 0.25, 30, " years", marks=("y", "year", "years")))
        except ValueError as error:
            faults["purchase_years"] = str(error)
    if written := settings.get("reply_by"):
        terms = terms._replace(reply_by=read_date(written))
        if terms.reply_by is None:
            faults["reply_by"] = f"{quoted(written)} must be a date, as YYYY-MM-DD"
    return terms, faults
