"""The plan at scale: 50 applications against 1,000 fictional curves of one model, all of them priced."""

import random
import statistics
import time

from dashboard.analysis.curves import Results
from dashboard.analysis.plan import portfolio_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.portfolio import Portfolio, read_application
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
    rows = [
        {
            "model": _SAME_CHART["model"],
            "max_ttft": rng.randint(300, 5000),
            "min_interactivity": rng.randint(5, 60),
            rng.choice(("users", "tokens_per_s")): rng.randint(500, 200_000),
        }
        for _ in range(APPLICATIONS)
    ]

    def plan() -> Portfolio:
        applications = [read_application(row, f"Application {place}")[0] for place, row in enumerate(rows)]
        return Portfolio(Results(table), applications, Query(), rates)

    def result() -> object:
        found = plan()
        assert len(found.served) == APPLICATIONS
        cautions = [plan_wording.cautions(entry.sizing) for entry in found.entries]
        return portfolio_wording.summary(found), portfolio_wording.overview(found), cautions

    jobs = {
        "plan: 50 applications against 1,000 curves": result,
        "plan: the same, with every option as JSON": lambda: plan_json(plan(), []),
        "plan: winner map of 1,000 curves": lambda: figure(winner_chart(answer(Results(table), Query(), rates))),
    }
    return {name: statistics.median(_seconds(job) for _ in range(REPEATS)) for name, job in jobs.items()}


def _seconds(job) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start
