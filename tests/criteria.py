"""Rows that the product does not ship, and each ranking's value worked out from a point alone."""

from dashboard.results import criteria
from dashboard.results.criteria import Limit, Needs, Ranking
from dashboard.results.metrics import Metric, milliseconds

REQUESTS = Ranking(
    "requests",
    "Request",
    Metric("Request rate", "requests/s", lambda value: f"{value:,.1f}"),
    "qps",
    Needs("request rate", "a request rate", "request rates"),
    " in requests/s",
    footnote="A request rate counts completed requests, whatever their length.",
)
TOKEN_GAP = Limit(
    "max_tpot",
    Metric("Time per output token, P{percentile}", "ms", milliseconds, higher_is_better=False),
    "tpot_p{percentile}_ms",
    label="Each token within",
    short_unit="ms",
    subject="time per token",
    noun="time per token",
    phrase="each token within {value} ms at P{percentile}",
    missed="a token after {value} ms",
    unreported="Time per token at P{percentile} is not reported.",
    headers=("Longest time per token, P{percentile} (ms)", "TPOT limit (ms)", "Next step needs TPOT limit (ms)"),
)

HOURLY_PRICE = 60
VALUE_OF = {
    "system": lambda point: point.system_tps,
    "accelerator": lambda point: point.system_tps / point.accelerators_used,
    "kw": lambda point: point.power_kw and point.system_tps / point.power_kw,
    "dollar": lambda point: point.system_tps * 3600 / HOURLY_PRICE,
    "requests": lambda point: point.qps,
}


def add_row(monkeypatch, row):
    monkeypatch.setattr(criteria, "METRICS", (*criteria.METRICS, row))
