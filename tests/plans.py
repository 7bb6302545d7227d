"""The job that the plan's tests share: Qwen for 2,000 users, at invented prices."""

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
