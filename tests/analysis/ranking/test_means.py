from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.shortlist import shortlist_rows
from dashboard.charts.curves import curve_chart
from tests.builders import ask, curve, results_of

MEANS = curve("Meanly", (50, 900, None), ttft_mean_ms=120, response_mean_ms=4000, interactivity_basis="tpot_mean")
RESULTS = results_of(MEANS, curve("Tails", (40, 500, 300), ttft_mean_ms=80))


def test_a_mean_passes_no_percentile_limit_and_says_why():
    for limit in ({"max_ttft": 5000}, {"max_ttft": 5000, "ttft_percentile": 50}, {"max_response": "90s"}):
        found = ask(RESULTS, **limit)
        reading = found.reading_of("Meanly")
        assert reading.untested and "a mean cannot pass a P" in wording.remarks(found, reading)[0]
        assert next(row for row in shortlist_rows(found) if row["curve_id"] == "Meanly")["ttft_mean_ms"] is None


def test_a_mean_speed_meets_a_floor_with_a_warning():
    found = ask(RESULTS, min_interactivity=45)
    assert wording.operating_point(found, found.at_rank(1))[1:] == ["mean 120 ms", "mean 50.0 tokens/s per user"]
    assert wording.cautions(found) == ["Its speed is a mean, so many requests may be slower than your floor."]


def test_only_a_curve_without_percentiles_is_drawn_at_its_means():
    chart = curve_chart(ask(RESULTS, max_ttft=400), "ttft")
    marks = {one.label: one.marks[0] for one in chart.series}
    assert {label: (mark.y, mark.filled) for label, mark in marks.items()} == {
        "Tails · 8× Unicorn": (300, True),
        "Meanly · 8× Unicorn (mean)": (120, False),
    }
    assert chart.y.title == "Time to first token, P95 or mean (ms)"
    assert {"First token: mean 120 ms", "Whole reply: mean 4.0 s"} < set(marks["Meanly · 8× Unicorn (mean)"].hover)
