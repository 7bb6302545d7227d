"""Bids at scale: 20 bidders, each for all of 10 lots, checked against 1,000 fictional curves."""

import datetime
import statistics
import time

from dashboard.analysis.curves import Results
from dashboard.analysis.plan.bids.demo import fictional_bids
from dashboard.analysis.plan.purchase import Purchase
from dashboard.analysis.plan.review import Review
from dashboard.exports.bid_rows import bids_json
from dashboard.readers.fictional import fictional_points
from dashboard.results.table import to_table

BIDDERS, LOTS, CURVES, REPEATS = 20, 10, 1000, 5


def measure() -> dict[str, float]:
    """Median seconds, from the stored purchase and the table to the ranking and the plan."""
    table = to_table(fictional_points(CURVES))
    lot = {"model": "Fable-70B", "max_ttft": 1000, "min_interactivity": 30}
    purchase = Purchase().with_rows("applications", (lot | {"users": 500 * (n + 1)} for n in range(LOTS)))
    empty, bids = Review(purchase, Results(table)), []
    for entry, one in zip(empty.plan.entries, empty.lots, strict=True):
        kinds = fictional_bids(entry, one.title, datetime.date.today())
        bids += (kinds[n % 3] | {"cells": kinds[n % 3]["cells"] | {"bidder": f"Bidder {n}"}} for n in range(BIDDERS))
    stored = purchase.with_bids(bids).stored()

    def seconds() -> float:
        start = time.perf_counter()
        review = Review(Purchase.read(stored, "purchase"), Results(table))
        bids_json(review.tender, [])
        assert len(review.tender.offers) == BIDDERS * LOTS and len(review.plan.orders) == LOTS
        return time.perf_counter() - start

    return {"bids: 20 bidders for each of 10 lots": statistics.median(seconds() for _ in range(REPEATS))}
