"""The plan at scale: 50 applications against 1,000 fictional curves of one model, all of them priced."""

import random
import statistics
import time

from dashboard.analysis.curves import Results
from dashboard.analysis.plan import purchase_wording, risk_wording
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.plan.purchase import Purchase
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import Quote, Rates
from dashboard.analysis.ranking.capacity import answer
from dashboard.charts.plotly import figure
from dashboard.charts.winners import winner_chart
from dashboard.exports.spreadsheet.plan_rows import plan_json
from dashboard.readers.fictional import fictional_points
from dashboard.results.table import to_table

APPLICATIONS, CURVES, REPEATS = 50, 1000, 5
_SAME_CHART = {"model": "Fable-70B", "workload": "single-turn", "status": "verified"}


def measure() -> dict[str, float]:
    """Median seconds. Each run starts from the table, with nothing indexed."""
    table = to_table(point._replace(**_SAME_CHART) for point in fictional_points(CURVES))
    rng = random.Random(0)
    rates = Rates.of({curve_id: Quote(rng.uniform(20, 400)) for curve_id in table["curve_id"].unique()})
    quotes = [
        {"curve_id": key, "price": round(quote.price, 2), "per": quote.per} for key, quote in rates.quotes.items()
    ]
    rows = [
        {
            "model": _SAME_CHART["model"],
            "max_ttft": rng.randint(300, 5000),
            "min_interactivity": rng.randint(5, 60),
            rng.choice(("users", "tokens_per_s")): rng.randint(500, 200_000),
            "hours": rng.choice(("", "08-20", "09-17", "22-06", "06-14", "16-24")),
        }
        for _ in range(APPLICATIONS)
    ]

    purchase = Purchase().with_rows("applications", rows).with_rows("quotes", quotes)

    def plan(**settings) -> Portfolio:
        return Review(purchase.with_settings(**settings), Results(table)).plan

    def result(**settings) -> object:
        """With what sharing saves, so that both ways are worked out."""
        found = plan(**settings)
        assert len(found.served) == APPLICATIONS and found.shared.shares
        return purchase_wording.headline(found), purchase_wording.verdicts(found), risk_wording.risks(found)

    jobs = {
        "plan: 50 applications against 1,000 curves": result,
        "plan: the same, shared": lambda: result(share=True),
        "plan: the same, with every option as JSON": lambda: plan_json(plan(), []),
        "plan: winner map of 1,000 curves": lambda: figure(winner_chart(answer(Results(table), Query(), rates))),
    }
    return {name: statistics.median(_seconds(job) for _ in range(REPEATS)) for name, job in jobs.items()}


def _seconds(job) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start
