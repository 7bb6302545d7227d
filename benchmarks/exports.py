"""How long each export takes once warm, in seconds. The targets: a chart in 0.5 s, a report in 2 s,
and the Word memo of 500 applications in 10 s.
"""

import statistics
import time

from dashboard.analysis.curves import Results
from dashboard.analysis.plan.purchase import Purchase
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.presets import CHATBOT
from dashboard.analysis.ranking.capacity import answer
from dashboard.exports.formats import export, export_formats
from dashboard.exports.job import Job
from dashboard.exports.notices import Notices
from dashboard.exports.purchase_formats import export_purchase
from dashboard.readers.catalog import read_catalog
from dashboard.readers.fictional import fictional_points
from dashboard.results.catalog import BUNDLED_CATALOG
from dashboard.results.table import to_table

_RUNS = 5


def measure() -> dict[str, float]:
    published, query = Results(read_catalog(BUNDLED_CATALOG)), CHATBOT.applied_to(Query())
    many = Results(to_table(fictional_points(54)))
    return {
        **{f"Export {kind}, published curves": _median(published, query, kind) for kind in export_formats()},
        "Export chart.png as a slide, published curves": _median(published, query.but(size="slide"), "chart.png"),
        **{
            f"Export {kind}, ten curves in colour": _median(many, query, kind)
            for kind in ("chart.png", "report.pdf", "report.docx")
        },
        **{
            f"Export {name}, {count} applications": _purchase_file(published, count, name)
            for count in (3, 500)
            for name in ("memo.pdf", "memo.docx", "deck.pptx")
        },
    }


def _purchase_file(results: Results, count: int, name: str) -> float:
    """One run, with the planning. Every application has a fleet, a price and an API to compare."""
    needs = {"model": "gpt-oss-120b", "max_ttft": 1000}
    purchase = (
        Purchase()
        .with_rows("applications", [needs | {"name": f"Team {n}", "users": 100 * n + 50} for n in range(count)])
        .with_rows("quotes", [{"system_id": "Google · 72× GB300", "price": 4, "per": "accelerator-hour"}])
        .with_rows("api_prices", [{"model": "gpt-oss-120b", "input": 0.15, "output": 0.6}])
    )
    start = time.perf_counter()
    export_purchase(Review(purchase, results), name, Notices())
    return time.perf_counter() - start


def _median(results: Results, query: Query, kind: str) -> float:
    seconds = []
    for run in range(1 + _RUNS):
        # Typst remembers what it has set, so each run has other limits.
        start = time.perf_counter()
        export(Job(answer(results, query.but(max_ttft=400.0 + run, min_interactivity=20.0 + run))), kind)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[1:])
