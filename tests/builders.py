"""Tiny inputs for tests."""

from dashboard.analysis.curves import Results
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import NO_RATES
from dashboard.analysis.ranking.capacity import answer
from dashboard.results.merge import by_curve
from dashboard.results.own import as_own
from dashboard.results.point import Point
from dashboard.results.table import to_table
from dashboard.web.stores.curves import StoredCurve, Tab, to_store


def curve(name, *points, **columns):
    """A fictional curve from (tokens/s per user, tokens/s[, P95 TTFT ms[, other columns]]), by rising concurrency."""
    shared = {
        "curve_id": name,
        "organization": name,
        "system": f"{name} box",
        "model": "fable",
        "round": "1.0",
        "status": "verified",
        "availability": "Available",
        "division": "Standardized",
        "accelerator": "Unicorn",
        "accelerators": 8,
        "accelerators_used": 8,
        "interactivity_basis": "tpot_p90",
    }
    rows = []
    for index, (speed, tps, *rest) in enumerate(points):
        measured = {"concurrency": 2**index, "interactivity": speed, "system_tps": tps}
        measured["ttft_p95_ms"] = rest[0] if rest else 100
        rows.append(Point(**shared | measured | columns | (rest[1] if len(rest) > 1 else {})))
    return rows


def store_of(points):
    """What a tab would hold after these points were uploaded."""
    return to_store(Tab([StoredCurve(curve) for curve in by_curve(as_own(points)).values()]))


def results_of(*curves):
    return Results(to_table(point for points in curves for point in points))


def ask(results, rates=NO_RATES, **query):
    return answer(results, Query.parse(query), rates)
