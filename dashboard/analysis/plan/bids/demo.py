"""Invented bids for a demonstration, made from fictional curves."""

import datetime
from typing import Any

from dashboard.analysis.curves import Curve
from dashboard.analysis.plan.application import Entry
from dashboard.results.point import FICTIONAL_BASIS


def fictional_bids(entry: Entry, lot: str, purchase_by: datetime.date) -> list[dict[str, Any]]:
    """A compliant bid, a cheaper one that raises questions, and the cheapest, which fails."""
    assert entry.sizing
    fleet = next(one for one in entry.sizing.fleets if one.running.verdict == "meets" and _may_be_cited(one.curve))
    curve, head = fleet.curve, fleet.curve.head

    def points(better: float) -> list[dict[str, Any]]:
        return [
            {
                "concurrency": point.concurrency,
                "system_tps": round(point.system_tps * better),
                "interactivity": round((point.interactivity or 0) * better, 1),
                "ttft": round((point.ttft_p95_ms or 0) / better),
            }
            for point in curve.steps
        ]

    shared = {"lot": lot, "model": head.model, "accelerator": head.accelerator, "accelerators": head.accelerators}
    shared |= {"division": "Standardized", "source_kind": "MLPerf Endpoints client", "percentile": "P95"}
    shared |= {"availability": "Available", "quantity": fleet.systems, "per": "system-hour", "currency": "USD"}
    due = {"availability": "Preview", "available_by": purchase_by - datetime.timedelta(30)}
    bids: tuple[tuple[str, str, float, float, dict[str, Any]], ...] = (
        ("Fictional Alder", "Alder Rack", 4.0, 1.0, {"result_id": curve.id}),
        ("Fictional Birch", "Birch Pod", 3.7, 1.04, due),
        ("Fictional Cedar", "Cedar Max", 3.0, 1.3, {"result_id": curve.id, "status": "verified"}),
    )
    return [
        {
            "source": f"{bidder}.xlsx",
            "cells": shared
            | {"bidder": bidder, "system": system, "price": round(rate * (head.accelerators or 1))}
            | own,
            "points": points(better),
        }
        for bidder, system, rate, better, own in bids
    ]


def _may_be_cited(curve: Curve) -> bool:
    """No figure is ever invented for a real vendor's result."""
    head = curve.head
    return (head.status_basis, head.status, head.availability) == (FICTIONAL_BASIS, "verified", "Available")
