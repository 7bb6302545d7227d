"""`dashboard.plan`."""

import pandas as pd
import pytest

import dashboard
from dashboard.results.table import to_table
from tests.builders import curve

TABLE = to_table(
    curve("a", (90, 100, 100, {"response_p95_ms": 4000}), (50, 180, 100, {"response_p95_ms": 9000}), power_kw=5)
)
CHAT = {"name": "Chat", "model": "fable", "max_ttft": 500, "min_interactivity": 20, "users": 10}
PRICE = {"curve_id": "a", "price": 2.125, "per": "system-hour"}


def test_a_path_a_frame_and_dicts_give_the_same_plan(tmp_path):
    for name, row in (("applications", CHAT), ("prices", PRICE)):
        pd.DataFrame([row]).to_csv(tmp_path / f"{name}.csv", index=False)
    plan = dashboard.plan(TABLE, [CHAT], [PRICE], spares=1)
    assert plan[["name", "systems", "hourly_cost"]].values.tolist() == [["Chat", 6, 12.75]]
    assert plan.equals(dashboard.plan(TABLE, pd.DataFrame([CHAT]), pd.DataFrame([PRICE]), spares=1))
    assert plan.equals(dashboard.plan(TABLE, tmp_path / "applications.csv", str(tmp_path / "prices.csv"), spares=1))


def test_a_limit_on_the_whole_reply_sizes_the_fleet():
    plan = dashboard.plan(TABLE, [CHAT, CHAT | {"max_response": "5 s"}])
    assert (plan["systems"].tolist(), plan["max_response"][1]) == ([5, 10], 5000)


@pytest.mark.parametrize(
    ("applications", "more", "cause"),
    [
        ([CHAT, CHAT | {"users": "many"}], {}, 'row 3, column "users"'),
        ([CHAT, CHAT | {"users": None}], {}, "a demand is needed"),
        ([], {}, "applications: there are no rows"),
        (CHAT, {}, "must be a path, a DataFrame or a list of dicts"),
        ("absent.csv", {}, "absent.csv: No such file"),
        ([CHAT], {"headroom": -1}, "headroom"),
        ([CHAT], {"max_ttft": 5}, "max_ttft: belongs to each application"),
        ([CHAT], {"prices": [PRICE | {"curve_id": "b"}]}, "no curve has the ID “b”"),
    ],
)
def test_bad_input_is_named(applications, more, cause):
    with pytest.raises(ValueError, match=cause):
        dashboard.plan(TABLE, applications, **more)
