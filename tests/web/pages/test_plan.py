import json
import re

import pytest

from dashboard.results.catalog import BUNDLED_CATALOG
from dashboard.web.app import create_app
from dashboard.web.site import Site
from tests.plans import APPLICATIONS_CSV, NVIDIA, RUBIN
from tests.web.tab import components_in

QWEN = "model=qwen3_6-35b-a3b&min_interactivity=30&users=2000"
SECRET = {"version": 1, "quotes": {RUBIN: {"price": "61.37"}, "another-model": {"price": "77.19"}}}


@pytest.fixture(scope="module")
def app():
    return create_app(Site(BUNDLED_CATALOG))


@pytest.fixture
def plan(open_tab):
    return lambda search=QWEN, **stored: open_tab(f"/plan?{search}", **stored)


def field(store, *path):
    return {"typed": store, "path": json.dumps(path)}


def fault(tab, store, *path):
    return tab.props({"typed-fault": store, "path": json.dumps(path)})["children"]


def applications(*names):
    return {"version": 1, "rows": [{"name": name, "model": "kimi-k3", "users": "5"} for name in names]}


def names_in(tab):
    return [row["name"] for row in tab.store("applications")["rows"]]


def test_the_first_response_already_holds_the_answer(app):
    assert "on the fewest accelerators: at most 2 systems" in app.test_client().get(f"/plan?{QWEN}").text


def test_only_the_opt_in_link_holds_a_price_and_only_those_shown(plan):
    tab = plan(f"{QWEN}&rank_by=dollar", prices=SECRET)
    assert "$122.74" in tab.text("headline")
    link = json.dumps(tab.slot("price-link"))
    assert f"shared_prices=USD,{RUBIN}:61.37/system-hour" in link and "77.19" not in link
    addresses = re.findall(r'href[=\\": ]+([^"]*)', json.dumps(tab.props("page")))
    assert len(addresses) > 20 and not any("61.37" in address or "shared_prices" in address for address in addresses)
    citation = next(filter(None, (one["props"].get("data-copy-text") for one in components_in(tab.slot("sources")))))
    assert "61.37" not in citation


def test_prices_in_a_link_stand_in_for_the_browsers_own(plan, app):
    shared = f"{QWEN}&shared_prices=EUR,{NVIDIA}:36/system-hour"
    tab = plan(shared, prices=SECRET)
    assert "€108 an hour" in tab.text("headline") and "61.37" not in json.dumps(tab.props("page"))
    assert app.test_client().get(f"/api/v1/capacity?{shared}&rank_by=dollar").json["readings"][0]["curve_id"] == NVIDIA


@pytest.mark.parametrize("store", ["prices", "applications"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [({"version": 2}, "format version 2"), ("text", "damaged"), ({"version": 1, "quotes": 3, "rows": {}}, "damaged")],
)
def test_a_store_that_cannot_be_used_is_named_and_no_file_is_loaded_over_it(plan, store, content, cause):
    tab = plan(**{store: content})
    assert cause in tab.text("notices") + tab.text("portfolio")
    assert "at most 2 systems" in tab.text("headline")
    assert cause in tab.ask(store, "load", content=SECRET | applications("A"))
    assert tab.store(store) == content


def test_odd_values_in_a_store_are_faults_at_their_fields_and_stay_text(plan):
    rows = [None, {"name": "<img src=x>", "model": "<b>", "users": 5}, {"model": ["kimi-k3"], "users": 1e99}]
    tab = plan(
        prices={"version": 1, "currency": {}, "quotes": {RUBIN: {"price": "<i>"}, NVIDIA: 7}},
        applications={
            "version": 1,
            "rows": [*rows, {"name": "half an emoji \ud83d", "model": "kimi-k3", "users": "1"}],
        },
    )
    assert "2 rows with a field to correct. See row 1 and 3." in tab.text("portfolio")
    assert "is not a number" in fault(tab, "prices", "quotes", RUBIN, "price")
    assert not any(re.search("<(img|b|i)[ >]", one["props"].get("markup", "")) for one in components_in(tab.root))
    tab.set(field("prices", "quotes", NVIDIA, "price"), "value", "36")
    assert tab.store("prices")["quotes"][NVIDIA] == {"price": "36"}


def test_typing_stores_only_what_was_typed_and_leaves_the_fields_alone(plan):
    tab = plan()
    answer = tab.set(field("prices", "quotes", RUBIN, "price"), "value", "6o ")
    assert tab.store("prices") == {"version": 1, "quotes": {RUBIN: {"price": "6o "}}}
    assert "is not a number" in fault(tab, "prices", "quotes", RUBIN, "price")
    answer |= tab.set({"stored": "prices"}, "data", tab.store("prices"))
    assert not any('"typed"' in id or '"slot":"prices"' in id for id in answer)


def test_a_second_purchase_starts_from_the_firsts_years(plan):
    tab = plan(prices={"version": 1, "quotes": {RUBIN: {"price": "9", "per": "purchase", "years": "4"}}})
    tab.set(field("prices", "quotes", NVIDIA, "per"), "value", "purchase")
    assert tab.props(field("prices", "quotes", NVIDIA, "years"))["value"] == "4"


@pytest.mark.parametrize(
    ("currency", "said", "kept"),
    [("USD", "Loaded 1 price.", {RUBIN, "another-model", NVIDIA}), ("EUR", "replace all of yours in USD", {NVIDIA})],
)
def test_loaded_prices_never_mix_with_those_in_another_currency_and_can_be_undone(plan, currency, said, kept):
    tab = plan(prices=SECRET)
    loaded = {"version": 1, "currency": currency, "quotes": {NVIDIA: {"price": "36"}}}
    assert said in tab.ask("prices", "load", content=loaded)
    assert tab.store("prices")["quotes"].keys() == kept
    tab.ask("prices", "undo")
    assert (tab.store("prices"), tab.props(field("prices", "quotes", RUBIN, "price"))["value"]) == (SECRET, "61.37")


def test_a_removal_that_a_keystroke_overtakes_keeps_both(plan):
    tab = plan(applications=applications("A", "B", "C"))
    tab.props({"asked": "applications"})["data"] = {"does": "remove", "subject": "0"}
    tab.set(field("applications", "rows", 2, "name"), "value", "Chat")
    assert names_in(tab) == ["B", "Chat"]
    assert tab.props(field("applications", "rows", 1, "name"))["value"] == "Chat"


def test_undo_is_withdrawn_by_the_next_keystroke(plan):
    tab = plan(applications=applications("A", "B"))
    assert tab.ask("applications", "remove", subject="0") == "Removed A.Undo"
    tab.set(field("applications", "rows", 0, "name"), "value", "Better")
    assert "Undo" not in tab.text()


def test_a_long_table_shows_ten_rows_at_a_time_and_the_plan_holds_them_all(plan):
    tab = plan(applications=applications(*(f"A{n}" for n in range(12))))
    assert "Rows 1–10 of 12" in tab.text("application-table") and "12 applications take" in tab.text("portfolio")
    tab.ask("applications", "add")
    assert "Rows 11–13 of 13" in tab.text("application-table")
    tab.set(field("applications", "rows", 12, "name"), "value", "Last")
    assert names_in(tab)[10:] == ["A10", "A11", "Last"]


def test_a_file_that_would_overfill_the_table_is_refused(plan):
    tab = plan(applications=applications("Mine"))
    assert "at most 500" in tab.ask("applications", "load", content=applications(*map(str, range(500))))
    assert names_in(tab) == ["Mine"]


def test_the_file_routes_load_save_and_refuse(app):
    client = app.test_client()
    loaded = client.post("/export/plan/applications?name=apps.csv", data=APPLICATIONS_CSV).json
    assert loaded["content"]["rows"][0]["model"] == "qwen3_6-35b-a3b"
    saved = client.post("/export/plan/applications.xlsx", json={"version": 1} | loaded["content"])
    assert client.post("/export/plan/applications", data=saved.data).json == loaded
    (problem,) = client.post("/export/plan/prices?name=x.png", data=b"\x89PNG\r\n").json["problems"]
    assert problem["path"] == "x.png"
    assert [client.post("/export/plan/prices.csv", data=body).status_code for body in ("[", '{"version":9}')] == [
        400
    ] * 2


def test_an_export_says_what_it_left_out_for_a_fault(app):
    prices = {"version": 1, "utilization": "0", "quotes": {RUBIN: {"price": "-1"}}}
    stores = {"prices": prices, "applications": {"version": 1, "rows": [{"model": "kimi-k3"}]}}
    warnings = app.test_client().post(f"/export/report.xlsx?{QWEN}", json=stores).headers["Export-Warnings"]
    assert all(part in warnings for part in ("1 price with", "1 application with", "utilization is not used"))
