"""A fictional lot and bids for it, which each test spoils in one way."""

import datetime

from dashboard.analysis.plan.review import Review
from dashboard.results.text import to_csv
from tests.builders import curve, results_of
from tests.plans import purchase_of

RESULT = "1.0.0.fable.prompts.1"
# Concurrency, tokens/s, tokens/s per user, and ms to the first token.
PUBLISHED = [
    (4, 790.4, 200.26, 101.2),
    (8, 1430.7, 180.44, 120.6),
    (16, 2549.2, 160.12, 150.3),
    (32, 4131.9, 130.57, 201.8),
    (64, 6355.5, 100.31, 302.4),
    (128, 8902.3, 70.18, 451.1),
    (256, 10190.6, 40.42, 2871.7),
]
CHAT = {"name": "Chat", "model": "fable", "max_ttft": 500, "min_interactivity": 50, "users": 400}  # takes 4 systems
TODAY = datetime.date(2030, 1, 1)


def catalogue(rows=PUBLISHED, **columns):
    points = ((speed, tps, ttft, {"concurrency": load}) for load, tps, speed, ttft in rows)
    return results_of(curve(RESULT, *points, **{"organization": "Maker", "result_id": RESULT} | columns))


def own_bid(bidder="Alder", points=PUBLISHED, **cells):
    """It cites nothing, and passes every check."""
    usual = {"bidder": bidder, "system": "Box", "model": "fable", "accelerator": "Unicorn", "accelerators": 8}
    usual |= {"division": "Standardized", "source_kind": "mlperf", "percentile": "P95", "promise": "Yes"}
    usual |= {"availability": "Available", "quantity": 4, "price": 30, "per": "system-hour", "currency": "USD"}
    rows = [dict(zip(("concurrency", "system_tps", "interactivity", "ttft"), row, strict=True)) for row in points]
    return {"source": f"{bidder}.xlsx", "cells": usual | cells, "points": rows}


def citing(bidder="Alder", points=(), **cells):
    return own_bid(bidder, points, **{"result_id": RESULT, "promise": ""} | cells)


def review_of(*bids, applications=(CHAT,), results=None, quotes=(), **settings):
    purchase = purchase_of(applications, quotes, **{"purchase_by": "2030-06-30"} | settings).with_bids(bids)
    return Review(purchase, results or catalogue(), TODAY)


def again(review, purchase):
    """After a trip through its stored form."""
    return Review(purchase.read(purchase.stored(), "purchase.json"), review.results, TODAY)


def response_csv(bidder="Alder", **cells):
    """A flat response that cites the result."""
    row = {"Bidder": bidder, "System": "Box", "Result ID": RESULT, "Systems offered": 4, "Price offered": 30}
    row |= {"Price unit": "system-hour", "Currency": "USD"} | cells
    return to_csv(list(row), [list(row.values())]).encode()


def run_csv(name, tps):
    """At the contracted point of CHAT."""
    header = "system,model,source_kind,dataset,concurrency,system_tps,interactivity,interactivity_basis,ttft_p95_ms"
    cells = f"{name},fable,mlperf,prompts,128,{tps},70,tpot_p90,480"
    return f"{header},duration_s,output_tokens_mean\n{cells},1200,500\n".encode()
