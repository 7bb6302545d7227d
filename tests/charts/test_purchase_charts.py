import pytest

from dashboard.charts.plotly import figure
from dashboard.charts.purchase import api_chart, budget_chart, cost_bars, cost_chart
from tests.plans import API, BATCH, CHAT, ON_DEMAND, RESERVED, plan_of

RACK_A_YEAR = 72 * 4 * 8760


def against_api(results, application, quotes=(RESERVED,)):
    (comparisons,) = plan_of(results, [application], quotes, [API]).comparisons.values()
    return api_chart(comparisons, "USD")


def test_bars_add_up_to_the_total_however_many_applications_there_are(published):
    plan = plan_of(published, [CHAT | {"name": f"Chat {number}"} for number in range(14)], [RESERVED])
    assert [bar.cost for bar in cost_bars(plan)] == [RACK_A_YEAR] * 9 + [5 * RACK_A_YEAR]
    spec = cost_chart(plan)
    assert spec.notes[-1].text == "The other 5: $12,614,400"
    assert {trace["type"] for trace in figure(spec)["data"]} == {"scatter"}


def test_the_budget_stands_beside_the_plan_shared_and_apart(published):
    spec = budget_chart(plan_of(published, [CHAT, BATCH], [RESERVED], budget="3M", share=True))
    assert [note.text for note in spec.notes] == ["This plan: $2,522,880", "Without sharing: $5,045,760"]
    assert spec.limits[0].value == 3e6


def test_without_prices_there_are_no_bars_and_only_the_line_of_the_api(published):
    plan = plan_of(published, [CHAT, BATCH], budget="3M")
    assert (cost_chart(plan), budget_chart(plan)) == (None, None)
    spec = against_api(published, BATCH, quotes=())
    assert ([one.label for one in spec.series], spec.callout) == (["Example API"], None)


def test_the_api_crosses_the_fleet_at_the_break_even(published):
    spec = against_api(published, BATCH)
    fleet, api = spec.series
    assert spec.callout == ("Break-even: 5.76 billion", pytest.approx((5.76e9, RACK_A_YEAR)))
    assert (fleet.marks[0][:2], api.marks[0][:2]) == ((2e9, RACK_A_YEAR), pytest.approx((2e9, 876_000)))
    assert api.line[1][1] == pytest.approx(api.line[1][0] * 365 * 1.2e-6)
    assert spec.notes[0].text == "Your volume: 2 billion"


def test_steps_rise_by_a_system_but_never_fall_below_the_fleet_that_is_needed(published):
    by_tokens = against_api(published, BATCH | {"tokens_per_day": "40 billion"}).series[0].line
    assert sorted({cost / RACK_A_YEAR for _, cost in by_tokens}) == [2, 3]
    assert by_tokens[3][0] == pytest.approx(2 * 948_368.85 * 8 * 3600)
    by_users = against_api(published, BATCH | {"users": 50_000}).series[0].line
    assert min(cost for _, cost in by_users) == 3 * RACK_A_YEAR


def test_the_lines_cross_at_the_break_even_of_a_fleet_of_several_systems(published):
    spec = against_api(published, CHAT | {"users": 25_000, "input_per_output": 4})
    volume, cost = spec.callout.at
    assert (volume, cost) == pytest.approx((2 * 5.76e9, 2 * RACK_A_YEAR))
    assert {height for at, height in spec.series[0].line if at <= volume} == {cost} and len(spec.guides) == 1


def test_what_an_application_adds_to_a_shared_fleet_is_marked(published):
    plan = plan_of(published, [CHAT, BATCH], [RESERVED, ON_DEMAND], [API], share=True)
    (mark,) = api_chart(plan.comparisons[plan.entries[1]], "USD").series[-1].marks
    assert mark[:2] == pytest.approx((2e9, RACK_A_YEAR - 72 * 6 * 12 * 365))


def test_a_plan_that_breaks_the_cap_is_named_so(published):
    spec = budget_chart(plan_of(published, [CHAT, BATCH], [RESERVED | {"power_kw": 140}], power_cap=150, share=True))
    assert spec.notes[1].text == "Without sharing, over the power cap: $5,045,760"
