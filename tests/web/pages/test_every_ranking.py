"""Every row of METRICS, and one that the product does not ship, through every page."""

import pytest

from dashboard.results.criteria import all_rankings
from tests.builders import store_of
from tests.criteria import HOURLY_PRICE, REQUESTS, VALUE_OF, add_row

MODEL, LIMIT = "deepseek-v4_1-flash", 450


@pytest.mark.parametrize("name", [*all_rankings(), REQUESTS.name])
def test_every_page_shows_the_value_worked_out_from_the_points(open_tab, published, monkeypatch, name):
    add_row(monkeypatch, REQUESTS)
    curves, ranking = published.of_model(MODEL).curves, all_rankings()[name].in_currency("USD")
    within = [point for curve in curves for point in curve.points if point.ttft_p95_ms <= LIMIT]
    best = max(within, key=lambda point: VALUE_OF[name](point) or 0)
    value, leader = VALUE_OF[name](best), published.curve(best.curve_id)
    number, unit = ranking.metric.write(value), ranking.metric.unit
    assert float(number.replace(",", "")) == pytest.approx(value, rel=0.001)
    own = store_of(leader.points)
    prices = {"version": 1, "quotes": {curve.id: {"price": str(HOURLY_PRICE)} for curve in curves}}

    def page(path, **stored):
        return open_tab(f"{path}?model={MODEL}&max_ttft={LIMIT}&rank_by={name}", prices=prices, **stored).pause()

    explore = page("/")
    assert {"label": ranking.label, "value": name} in explore.props(explore.control("rank_by"))["options"]
    assert number in explore.text("shortlist") and number in explore.text("points")
    for chart in ("frontier", "throughput"):
        [rings] = [trace for trace in explore.figure(chart)["data"] if trace.get("name") == "readings"]
        assert max(rings["y"]) == pytest.approx(value)
    curve, compare, yours = page(f"/curve/{leader.id}"), page("/compare"), page("/your-curve", curves=own)
    for tab, slot in ((explore, "headline"), (curve, "headline"), (curve, "cite"), (compare, "systems")):
        assert f"{number} {unit}" in tab.text(slot), slot
    assert f"{number} {unit}" in page("/plan").text("winners")
    for tab, slot in ((curve, "points"), (compare, "floors-table"), (yours, "points")):
        assert number in tab.text(slot), slot
