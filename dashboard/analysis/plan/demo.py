"""A fictional purchase with bids, for `serve --demo`."""

import datetime

from dashboard.analysis.curves import Results
from dashboard.analysis.plan.bids.demo import fictional_bids
from dashboard.analysis.plan.purchase import Purchase
from dashboard.analysis.plan.review import Review

_APPLICATIONS = (
    {"name": "Support chat", "model": "Fable-70B", "max_ttft": 1000, "min_interactivity": 30, "users": 1500},
    {"name": "Coding agent", "model": "Figment-Agent", "max_ttft": 2000, "min_interactivity": 30, "users": 600},
)


def demo_purchase(results: Results, today: datetime.date | None = None) -> Purchase:
    """`results` must be the demonstration's fictional curves."""
    deadline = (today or datetime.date.today()) + datetime.timedelta(90)
    details = {"title": "Fictional purchase", "prepared_by": "Fictional Buyer", "purchase_by": deadline}
    purchase = Purchase().with_settings(**details).with_rows("applications", _APPLICATIONS)
    review = Review(purchase, results)
    lots = zip(review.plan.entries, review.lots, strict=True)
    return purchase.with_bids(bid for entry, lot in lots for bid in fictional_bids(entry, lot.title, deadline))
