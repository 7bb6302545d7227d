import re

import pytest

from dashboard.results.catalog import BUNDLED_CATALOG
from dashboard.web.app import create_app
from dashboard.web.markup import to_html
from dashboard.web.pages.plan import PAGE
from dashboard.web.site import Site
from dashboard.web.visit import Visit
from tests.plans import APPLICATIONS_CSV, NVIDIA, RUBIN

QWEN = "model=qwen3_6-35b-a3b&min_interactivity=30&users=2000"
SECRET = {"version": 1, "quotes": {RUBIN: {"price": "61.37"}, "another-model": {"price": "77.19"}}}


@pytest.fixture(scope="module")
def app():
    return create_app(Site(BUNDLED_CATALOG))


@pytest.fixture
def regions(app):
    def render(search=QWEN, **stored):
        with app.test_request_context():
            visit = Visit.of_page("/plan", search, stored)
            shown = {name: to_html(build(visit)) for name, build in PAGE.regions.items()}
            return shown | {"notices": " ".join(map(str, visit.bad_stores))}

    return render


def test_the_first_response_already_holds_the_answer(app):
    assert "on the fewest accelerators: at most 2 systems" in app.test_client().get(f"/plan?{QWEN}").text


def test_only_the_opt_in_link_holds_a_price_and_only_those_shown(regions):
    shown = regions(f"{QWEN}&rank_by=dollar", prices=SECRET)
    assert "$122.74" in shown["headline"]
    assert f"shared_prices=USD,{RUBIN}:61.37/system-hour" in shown["price-link"]
    assert "77.19" not in shown.pop("price-link")
    addresses = re.findall(r'href="([^"]*)"', "".join(shown.values()))
    assert addresses and not any("61.37" in address or "shared_prices" in address for address in addresses)
    citation = re.search(r'data-copy-text="([^"]*)"', shown["sources"])[1]
    assert "61.37" not in citation


def test_prices_in_a_link_stand_in_for_the_browsers_own(regions, app):
    shared = f"{QWEN}&shared_prices=EUR,{NVIDIA}:36/system-hour"
    shown = regions(shared, prices=SECRET)
    assert "€108 an hour" in shown["headline"] and "61.37" not in "".join(shown.values())
    assert app.test_client().get(f"/api/v1/capacity?{shared}&rank_by=dollar").json["readings"][0]["curve_id"] == NVIDIA


@pytest.mark.parametrize("store", ["prices", "applications"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [({"version": 2}, "format version 2"), ("text", "damaged"), ({"version": 1, "quotes": 3, "rows": {}}, "damaged")],
)
def test_a_store_that_cannot_be_used_is_named(regions, store, content, cause):
    shown = regions(**{store: content})
    assert cause in shown["notices"] + shown["portfolio"]
    assert "at most 2 systems" in shown["headline"]


def test_odd_values_in_a_store_are_faults_at_their_fields_and_stay_text(regions):
    rows = [None, {"name": "<img src=x>", "model": "<b>", "users": 5}, {"model": ["kimi-k3"], "users": 1e999}]
    shown = regions(
        prices={"version": 1, "currency": {}, "quotes": {RUBIN: {"price": "<i>"}, NVIDIA: 7}},
        applications={"version": 1, "rows": rows},
    )
    assert "2 rows with a field to correct" in shown["portfolio"]
    assert "is not a number" in shown["typed-faults"]
    assert not re.search("<(img|b|i)[ >]", "".join(shown.values()))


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
