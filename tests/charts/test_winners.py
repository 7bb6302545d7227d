import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.analysis.query.rates import Quote, Rates
from dashboard.analysis.ranking.winners import regions
from dashboard.analysis.ranking.zones import joined
from dashboard.charts.axes import value_at
from dashboard.charts.plotly import figure
from dashboard.charts.winners import WinnerMap, paper_map, winner_chart
from tests.builders import ask, curve, results_of

# Few distinct figures, so that ties and spots exactly on an edge are common.
points = st.tuples(st.sampled_from([10, 20, 30, 40, None]), st.integers(1, 6), st.sampled_from([100, 200, 300, None]))
offers = st.tuples(st.lists(points, min_size=1, max_size=5), st.sampled_from([None, 1.0, 2.0]), st.booleans())
SPOTS = [(floor, limit) for floor in (5, 10, 15, 20, 30, 40, 41) for limit in (99, 100, 150, 200, 300, 999)]

CLIFF = results_of(curve("A", (80, 100, 100), (20, 1000, 500)), curve("B", (50, 400, 200), (20, 980, 900)))


@given(st.lists(offers, min_size=1, max_size=5), st.sampled_from(["system", "accelerator", "kw", "dollar"]))
def test_any_spot_on_the_map_is_the_shortlists_first_row_there(market, rank_by):
    names = [f"{'own-' * own}c{number}" for number, (_, _, own) in enumerate(market)]
    results = results_of(*(curve(name, *rows, power_kw=kw) for name, (rows, kw, _) in zip(names, market, strict=True)))
    rates = Rates.of({name: Quote(kw) for name, (_, kw, _) in zip(names, market, strict=True) if kw})
    found = regions(ask(results, rates, rank_by=rank_by))
    for floor, limit in SPOTS:
        answer = ask(results, rates, rank_by=rank_by, min_interactivity=floor, max_ttft=limit)
        here = [region for region in found if region.box.holds(floor, limit)]
        assert len(here) == answer.first.meets
        for region in here:
            for standing, reading in ((region.winner, answer.at_rank(1)), (region.runner_up, answer.at_rank(2))):
                assert standing == (reading and (reading.curve, reading.value, reading.at_least))


@pytest.mark.parametrize("model", ["kimi-k3", "deepseek-v4_1-flash"])
def test_published_maps_have_measured_edges_and_match_the_shortlist(published, model):
    answer = ask(published, model=model, rank_by="accelerator")
    for region in regions(answer):
        assert {*region.box[:2]} <= {0, *answer.scores.speed} and {*region.box[2:]} <= {math.inf, *answer.scores.ttft}
        limits = WinnerMap(answer).limits_in(region)
        assert ask(published, model=model, rank_by="accelerator", **limits).first.curve is region.winner.curve


@given(st.floats(0, 1), st.floats(0, 1))
def test_a_click_sets_limits_in_the_region_that_was_clicked(across, up):
    winners = WinnerMap(ask(CLIFF))
    floor, limit = value_at(winners.x, across), value_at(winners.y, up)
    set_to = winners.limits_near(floor, limit)
    assert set_to == pytest.approx({"min_interactivity": floor, "max_ttft": limit}, rel=0.05)
    there, clicked = ask(CLIFF, **set_to).first, ask(CLIFF, min_interactivity=floor, max_ttft=limit).first
    assert there.point is clicked.point


def test_hover_gives_the_lead_and_level_regions_are_greyed():
    spec = winner_chart(ask(CLIFF))
    assert ["B · 8× Unicorn", "400 tokens/s", "4.0× A · 8× Unicorn (100)"] in [area.hover for area in spec.areas]
    (level,) = [area for area in spec.areas if area.series == "level"]
    assert (level.right, level.bottom) == (20, 900)


def test_it_says_how_far_the_limits_may_move():
    assert WinnerMap(ask(CLIFF, min_interactivity=19, max_ttft=600)).firmness() == (
        "A · 8× Unicorn stays first with any speed floor up to 20.0 tokens/s, or with any first-token limit "
        "down to 500 ms. Your limits are within 10% of an edge."
    )
    assert "within 10%" not in WinnerMap(ask(CLIFF, min_interactivity=35, max_ttft=600)).firmness()


def test_a_map_without_first_token_times_says_why_it_is_empty():
    spec = winner_chart(ask(results_of(curve("A", (50, 100, None)))))
    assert not spec.areas and "first-token time" in spec.notes[0].text


def test_many_winners_stay_few_traces_and_a_short_legend_on_paper():
    answer = ask(results_of(*(curve(f"c{n}", (10 + n, 1000 * 0.9**n, 100)) for n in range(40))))
    assert sum(trace.get("fill") == "toself" for trace in figure(winner_chart(answer))["data"]) == 10
    assert [one.label for one in paper_map(answer).series[10:]] == ["Other systems", "Your limits"]


def test_merging_keeps_the_area(published):
    boxes = [region.box._replace(longest=min(region.box.longest, 1e5)) for region in regions(ask(published))]
    areas = [sum((b.fastest - b.slowest) * (b.longest - b.shortest) for b in some) for some in (boxes, joined(boxes))]
    assert areas[0] == pytest.approx(areas[1]) and len(joined(boxes)) < len(boxes) / 5
