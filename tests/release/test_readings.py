"""The columns of a reading, wherever readings are given."""

import pandas as pd
import pytest

import dashboard
from tests.release.curves import ACME, CATALOG, MINE, NOWHERE, POINTS, PRETEND, UNREAL, V1
from tests.release.plans import PRICES, QUOTES
from tests.release.surfaces import assert_holds, csv_rows, flags, frame_rows

SHARED = f"EUR,80%,{ACME}:36/system-hour,{PRETEND}:438000/purchase/5y/0.25kWh"


@pytest.fixture(params=["json", "csv", "route", "python"])
def readings(request, data, printed, client, monkeypatch):
    """By curve ID, at the prices in v1/."""
    monkeypatch.setenv("ENDPOINTS_CATALOG", str(CATALOG))

    def ask(**query):
        command = ("capacity", "--prices", PRICES, *flags(query))
        link = query | {"shared_prices": SHARED}
        rows = {
            "json": lambda: data(*command)["readings"],
            "csv": lambda: csv_rows(printed(*command, "--format", "csv")),
            "route": lambda: client.get("/api/v1/capacity", query_string=link).json["readings"],
            "python": lambda: frame_rows(dashboard.capacity(dashboard.load(), prices=PRICES, **query)),
        }[request.param]()
        return {row["curve_id"]: row for row in rows}

    return ask


def test_a_reading_has_its_points_columns_and_its_own(readings):
    reading = readings(max_ttft="400", min_interactivity="20", estimate="true")[ACME]
    own = {
        "meets": True,
        "rank": 2,
        "would_rank": None,
        "unranked": None,
        "value": 4000,
        "value_unit": "tokens/s",
        "at_least": False,
        "ttft_ms": 380,
        "ttft_percentile": 95,
        "next_concurrency": 96,
        "next_system_tps": 4800,
        "next_value": 4800,
        "next_max_ttft": 440,
        "next_min_interactivity": 20,
        "further_concurrency": 256,
        "further_system_tps": 10_000,
        "further_value": 10_000,
        "further_max_ttft": 780,
        "further_min_interactivity": 20,
        "cost_per_million_output_tokens": 3.125,
        "level": False,
        "depends_on_gap": False,
        "estimate": 4266.666666666667,
    }
    assert_holds(reading, POINTS[1] | QUOTES[ACME] | own)
    assert "Acme Compute" in reading["label"]
    assert "440 ms" in reading["notes"]


def test_a_close_runner_up_is_level_and_a_last_point_is_at_least(readings):
    expected = {"rank": 3, "level": True, "at_least": True, "next_concurrency": None}
    assert_holds(readings(max_ttft="400")[PRETEND], expected | QUOTES[PRETEND])


def test_a_lead_that_a_gap_could_explain_is_flagged_on_the_system_behind(readings):
    expected = {NOWHERE: {"rank": 1, "depends_on_gap": False}, ACME: {"rank": 2, "depends_on_gap": True}}
    assert_holds(readings(max_ttft="770"), expected)


def test_a_curve_that_misses_has_null_figures_and_its_closest_point(readings):
    nothing = dict.fromkeys(("rank", "value", "concurrency", "system_tps", "interactivity", "ttft_ms"))
    closest = {"meets": False, "next_concurrency": 16, "next_system_tps": 1600, "next_max_ttft": 240}
    assert_holds(readings(max_ttft="200")[NOWHERE], nothing | closest)


def test_a_higher_percentile_stands_in_as_a_bound(readings):
    expected = {"meets": True, "ttft_ms": 390, "ttft_percentile": 99, "ttft_p95_ms": None}
    assert_holds(readings(max_ttft="400", status="all")[UNREAL], expected)


def test_a_curve_without_the_divisor_says_why_it_has_no_rank(readings):
    reading = readings(rank_by="kw", status="all")[UNREAL]
    assert_holds(reading, {"meets": True, "rank": None, "value": None})
    assert "power" in reading["unranked"]


def test_an_own_curve_shows_where_it_would_rank_and_moves_no_other(data, monkeypatch):
    monkeypatch.setenv("ENDPOINTS_CATALOG", str(CATALOG))
    both = pd.concat([dashboard.load(), dashboard.load(V1 / "my-curve.csv")])
    expected = [
        {"curve_id": NOWHERE, "rank": 1},
        {"curve_id": MINE, "rank": None, "would_rank": 2, "value": 5000, "status": "unverified"},
        {"curve_id": ACME, "rank": 2},
        {"curve_id": PRETEND, "rank": 3},
    ]
    assert_holds(data("capacity", V1 / "my-curve.csv", "--max-ttft", 400)["readings"], expected)
    assert_holds(frame_rows(dashboard.capacity(both, model="Fable-70B", max_ttft=400, min_interactivity=20)), expected)
