"""`dashboard.load` and `dashboard.capacity`. Their keywords and columns are with the query and the readings."""

import pandas as pd
import pytest

import dashboard
from tests.release.curves import MINE, POINT_COLUMNS, V1


def test_without_paths_the_published_catalogue_is_loaded_and_can_be_ranked():
    table = dashboard.load()
    shortlist = dashboard.capacity(table, model="deepseek-r1", max_ttft=400, min_interactivity=20)
    assert isinstance(table, pd.DataFrame) and isinstance(shortlist, pd.DataFrame)
    assert set(POINT_COLUMNS) <= set(table.columns)
    assert table.attrs["problems"] == []
    best = shortlist.iloc[0]
    assert (best["rank"], best["model"]) == (1, "deepseek-r1")
    assert best["ttft_ms"] <= 400 and best["interactivity"] >= 20


def test_with_paths_only_those_curves_are_loaded_and_they_are_unverified():
    table = dashboard.load(str(V1 / "my-curve.csv"), V1 / "report-with-response.xlsx")
    assert sorted(table["system_tps"]) == [1200, 1250, 3600.5, 5000]
    assert set(table["status"]) == {"unverified"}
    assert MINE in set(table["curve_id"])


def test_what_could_not_be_read_is_a_warning_and_is_listed(damaged):
    with pytest.warns(UserWarning, match="lots"):
        table = dashboard.load(damaged)
    (problem,) = table.attrs["problems"]
    assert list(table["system_tps"]) == [1100]
    assert problem["path"].endswith("damaged.csv")
    assert "lots" in problem["message"]


def test_loading_nothing_raises_with_the_cause(tmp_path):
    with pytest.raises(ValueError, match="absent"):
        dashboard.load(tmp_path / "absent")


@pytest.mark.parametrize("keyword", ["max_ttft", "model", "no_such_keyword"])
def test_a_bad_keyword_raises_with_its_name(keyword):
    with pytest.raises(ValueError, match=keyword):
        dashboard.capacity(dashboard.load(V1 / "my-curve.csv"), **{keyword: "nonsense"})
