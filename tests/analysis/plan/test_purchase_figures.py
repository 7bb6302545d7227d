"""Worked examples of a purchase, and what is said of them."""

import pytest

from dashboard.analysis.plan import per_token_wording
from dashboard.analysis.plan import purchase_wording as words
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.query.prices import linked_rates, spell_rates
from tests.builders import ask, curve, results_of
from tests.plans import API, BATCH, CHAT, ON_DEMAND, RESERVED, plan_of

# One user a system, so that fleets are easy to work out.
HOT, COOL, MUTE = (curve(name, (50, 100), power_kw=kw) for name, kw in (("hot", 10), ("cool", 4), ("mute", None)))
TWO = {"name": "Two", "model": "fable", "users": 2}


def quotes(**prices):
    return [{"system_id": f"{name} box", "price": price, "per": "system-hour"} for name, price in prices.items()]


def test_a_day_and_a_night_take_two_racks_apart_and_one_shared(published):
    apart, shared = (plan_of(published, [CHAT, BATCH], [RESERVED], budget="$3M", share=on) for on in (False, True))
    assert (apart.totals.annual_cost, shared.totals.annual_cost) == (5_045_760, 2_522_880)
    assert words.headline(apart) == "$5.05M a year, 168% of your budget"
    assert words.headline(shared) == "$2.52M a year, 84% of your budget"
    assert (apart.sharing_saves, shared.sharing_saves, shared.totals.three_year_cost) == (
        2_522_880,
        2_522_880,
        7_568_640,
    )
    assert words.sharing(apart) == "Sharing fleets would save $2,522,880 a year, making it $2,522,880 a year."
    assert words.budget(apart) == "It is $2,045,760 over your budget of $3,000,000 a year."
    assert words.recommendation(shared) == "1 system of Google · 72× GB300, shared by Chat and Batch."
    night, day = 2e9 / (8 * 3600) / 948_368.85, 3000 / 22_528
    assert shared.orders[0].fullness == pytest.approx([night] * 6 + [0] * 2 + [day] * 12 + [0] * 2 + [night] * 2)
    assert sum(shared.annual_costs.values()) == pytest.approx(2_522_880)


def test_without_prices_the_headline_counts_hardware_and_no_budget_is_kept(published):
    plan = plan_of(published, [CHAT, BATCH], budget="3M")
    assert (words.headline(plan), plan.against_budget) == ("2 systems with 144 accelerators", "unknown")
    assert words.sharing(plan) == "Sharing fleets would save 72 accelerators, making it 1 system with 72 accelerators."


def test_a_quote_billed_when_used_wins_only_where_the_hours_are_few(published):
    plan = plan_of(published, [CHAT, CHAT | {"hours": ""}], [RESERVED, ON_DEMAND])
    assert [(fleet.annual_cost, fleet.quote.name) for _, fleet in plan.served] == [
        (1_892_160, "On demand"),
        (2_522_880, "Reserved"),
    ]
    entry, fleet = plan.served[0]
    assert "× 12 of 24 hours = $216 an hour on average" in plan_wording.cost_sum(entry.sizing, fleet)


def test_a_systems_quote_covers_its_models_and_a_curves_covers_that_curve(published):
    both = [CHAT, {"model": "deepseek-r1", "users": 10}]
    one = {"curve_id": "1.0.0.gpt-oss-120b.mlperf_gpt_oss_performance.1", "price": 4, "per": "accelerator-hour"}
    assert plan_of(published, both, [RESERVED]).totals.annual_cost == 5_045_760
    partly = plan_of(published, both, [one], budget="3M")
    assert (partly.totals.annual_cost, partly.against_budget) == (None, "unknown")
    assert words.headline(partly) == "At least $2.52M a year"
    assert plan_of(published, both, [one], budget="2M").against_budget == "over"


def test_explore_and_links_take_the_quote_that_is_cheapest_at_the_reading():
    results = results_of(curve("a", (90, 100, 100, {"accelerators_used": 2}), (50, 900)))
    offers = [
        *quotes(a=20),
        {"system_id": "a box", "price": 4, "per": "accelerator-hour", "billing": "on demand", "power_kw": 3},
    ]
    rates = plan_of(results, [TWO], offers).rates
    assert linked_rates(spell_rates(rates)) == rates
    readings = [ask(results, rates, rank_by="dollar", min_interactivity=floor).first for floor in (80, 40)]
    assert [(one.hourly_cost, rates.quote_at(one.point).price) for one in readings] == [(8, 4), (20, 20)]


def test_the_api_breaks_even_with_one_rack(published):
    plan = plan_of(published, [BATCH], [RESERVED], [API])
    ((one,),) = plan.comparisons.values()
    assert (one.per_million, one.break_even, one.annual_cost) == pytest.approx((1.2, 5.76e9, 876_000))
    assert (one.cheaper, one.at_break_even) == ("api", "meets")
    assert per_token_wording.sentences(one, "USD")[:2] == [
        "Batch on Example API would cost $876,000 a year, less than its fleet's $2,522,880.",
        "Its fleet breaks even at 5.76 billion output tokens a day.",
    ]


def test_an_application_that_rides_on_a_shared_fleet_is_not_sent_to_the_api(published):
    plan = plan_of(published, [CHAT, BATCH], [RESERVED], [API], share=True)
    (chat,), (batch,) = plan.comparisons.values()
    assert (batch.adds, batch.cheaper) == (0, "fleet")
    assert chat.volume == pytest.approx(3000 * 948_368.85 / 22_528 * 12 * 3600)
    assert "every user draws 42.1 tokens/s" in per_token_wording.assumptions(chat, "USD")[1]


def test_an_api_without_a_ratio_has_no_price_and_a_cheap_one_is_beyond_the_fleet():
    results, api = results_of(HOT), API | {"model": "fable"}
    unknown, known = plan_of(results, [TWO, TWO | {"input_per_output": 4}], quotes(hot=10), [api]).comparisons.values()
    assert (unknown[0].annual_cost, unknown[0].break_even) == (None, None)
    assert per_token_wording.break_even(known[0]).endswith(
        "400 million output tokens a day, but carries only 17.3 million."
    )


def test_of_alternatives_the_cheapest_counts_unless_one_is_picked_and_an_unpriced_one_is_not_free():
    results = results_of(HOT, curve("other", (50, 100), model="myth"))
    rows = [TWO | {"name": "Big", "users": 5}, TWO, TWO | {"name": "Myth", "model": "myth"}]
    rows = [row | {"choice": "Assistant"} for row in rows]
    plan = plan_of(results, rows, quotes(hot=1))
    assert ([entry.name for entry, _ in plan.served], plan.totals.hourly_cost, plan.unserved) == (["Two"], 2, [])
    picked = plan_of(results, [rows[0] | {"picked": True}, *rows[1:]], quotes(hot=1))
    assert picked.totals.hourly_cost == 5
    assert words.choice(picked, picked.choices[0]).startswith("For “Assistant”, Big counts: you picked it.")


def test_sharing_may_move_to_a_system_that_neither_would_take_alone():
    results = results_of(HOT, curve("large", (50, 900, 100, {"concurrency": 4})))
    plans = [plan_of(results, [TWO, TWO], quotes(hot=1, large=3), share=on) for on in (False, True)]
    assert [[order.fleet.curve.id for order in plan.orders] for plan in plans] == [["hot", "hot"], ["large"]]


@pytest.mark.parametrize(
    ("cap", "bought", "verdict", "said"),
    [
        (20, "hot", "within", "It needs 20 kW, within your cap of 20 kW."),
        (10, "cool", "within", "that keeps the cap: the cheapest of all, at $17,520 a year, needs 20 kW."),
        (5, "hot", "over", "No plan among fleets with a price and a power figure keeps it."),
    ],
)
def test_a_cap_gives_the_cheapest_plan_that_keeps_it(cap, bought, verdict, said):
    plan = plan_of(results_of(HOT, COOL, MUTE), [TWO], quotes(hot=1, mute=2, cool=3), power_cap=cap)
    assert (plan.orders[0].fleet.curve.id, plan.against_cap) == (bought, verdict)
    assert words.power(plan).endswith(said)


def test_the_buyers_kw_stand_in_only_where_none_are_published():
    results, bought = results_of(HOT, MUTE), {"price": 87_600, "per": "purchase", "years": 1, "electricity": 1}
    assert plan_of(results, [TWO], quotes(mute=1), power_cap=9).against_cap == "unknown"
    fleets = [
        plan_of(results, [TWO], [bought | {"system_id": name, "power_kw": 3}]).orders[0].fleet
        for name in ("mute box", "hot box")
    ]
    assert [(fleet.power_kw, fleet.hourly_cost) for fleet in fleets] == [(6, 26), (20, 40)]


def test_the_runner_up_is_the_least_costly_change_of_system():
    plan = plan_of(results_of(HOT, COOL), [TWO | {"name": "Five", "users": 5}, TWO], quotes(hot=1, cool=3))
    assert plan.runner_up.plan.totals.hourly_cost == 11
    assert words.runner_up(plan) == "Runner-up: 2 systems of cool · 8× Unicorn for Two, at $35,040 a year more."


def test_an_unserved_application_or_a_hair_over_budget_is_never_within_it():
    results = results_of(HOT)
    partly = plan_of(results, [TWO, TWO | {"max_ttft": 1}], quotes(hot=1), budget=1e6)
    assert (partly.against_budget, words.headline(partly)) == ("unknown", "$17,520 a year, for 1 of 2 applications")
    assert words.headline(plan_of(results, [TWO], quotes(hot=1), budget=17_519)).endswith("101% of your budget")
