"""`system_id` is in every public table, and is never taken from one."""

import csv
import io
import json

import pandas as pd

import dashboard
from dashboard.readers.catalog import read_catalog
from dashboard.results.catalog import BUNDLED_CATALOG
from dashboard.results.table import to_points


def test_the_published_curves_are_eleven_systems_wherever_points_are_listed(run):
    table = dashboard.load()
    assert (table["curve_id"].nunique(), table["system_id"].nunique()) == (15, 11)
    as_json = json.loads(run("points", "--format", "json").stdout)["points"]
    as_csv = csv.DictReader(io.StringIO(run("points", "--format", "csv").stdout))
    assert [row["system_id"] for row in as_json] == [row["system_id"] for row in as_csv] == list(table["system_id"])


def test_readings_name_their_system_whatever_the_table_says():
    table = dashboard.load()
    expected = dict(zip(table["curve_id"], table["system_id"], strict=True))
    for changed in (table, table.assign(system_id=7), table.drop(columns="system_id")):
        readings = dashboard.capacity(changed, model="deepseek-v4_1-flash", max_ttft=400, min_interactivity=20)
        assert not readings["meets"].all()
        assert list(readings["system_id"]) == [expected[curve_id] for curve_id in readings["curve_id"]]


def test_a_stale_system_id_in_a_catalogue_is_ignored(tmp_path, monkeypatch):
    expected = list(dashboard.load()["system_id"])
    pd.read_csv(BUNDLED_CATALOG, dtype=str).assign(system_id="stale").to_csv(tmp_path / "c.csv", index=False)
    monkeypatch.setenv("ENDPOINTS_CATALOG", str(tmp_path / "c.csv"))
    assert list(dashboard.load()["system_id"]) == expected
    assert to_points(read_catalog(tmp_path / "c.csv")) == to_points(read_catalog(BUNDLED_CATALOG))
