"""The job that the plan's tests share: Qwen for 2,000 users, at invented prices."""

from dashboard.analysis.plan.purchase import Purchase
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.rates import Quote

QWEN = {"model": "qwen3_6-35b-a3b", "min_interactivity": 30, "users": 2000}
RUBIN = "1.0.0.qwen3_6-35b-a3b.agentic_coding.2"
NVIDIA = "1.0.0.qwen3_6-35b-a3b.agentic_coding.1"
GOOGLE = "1.0.0.qwen3_6-35b-a3b.mlperf_agentic_inference_dataset.1"
QWEN_QUOTES = {RUBIN: Quote(60), NVIDIA: Quote(36), GOOGLE: Quote(40)}

PRICES_CSV = "curve_id,price,per\n" + "".join(f"{id},{quote.price},system-hour\n" for id, quote in QWEN_QUOTES.items())
APPLICATIONS_CSV = """name,model,max_ttft,ttft_percentile,min_interactivity,users,tokens_per_s
Coding agent,Qwen3.6-35B-A3B,,,30,2000,
Research,kimi-k3,6000,90,25,,40000
Voice,kimi-k3,100,P99,50,300,
"""

# The purchase that the manual works through, at invented prices.
RACK = "Google · 72× GB300"
CHAT = {
    "name": "Chat",
    "model": "gpt-oss-120b",
    "max_ttft": 1000,
    "min_interactivity": 20,
    "users": 3000,
    "hours": "08-20",
}
BATCH = {
    "name": "Batch",
    "model": "gpt-oss-120b",
    "tokens_per_day": "2 billion",
    "hours": "22-06",
    "input_per_output": 4,
}
RESERVED = {"system_id": RACK, "name": "Reserved", "price": 4, "per": "accelerator-hour"}
ON_DEMAND = {"system_id": RACK, "name": "On demand", "price": 6, "per": "accelerator-hour", "billing": "when-used"}
BUY = {"system_id": RACK, "name": "Buy", "price": "11M", "per": "purchase", "years": 5}
API = {"model": "gpt-oss-120b", "name": "Example API", "input": "0.15", "output": "0.60"}


def purchase_of(applications, quotes=(), api_prices=(), **settings):
    purchase = Purchase().with_settings(**settings).with_rows("applications", applications)
    return purchase.with_rows("quotes", quotes).with_rows("api_prices", api_prices)


def plan_of(results, *tables, **settings):
    review = Review(purchase_of(*tables, **settings), results)
    assert review.faults == []
    return review.plan
