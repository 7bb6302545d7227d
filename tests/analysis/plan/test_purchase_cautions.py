"""What a buyer must be told beside a total."""

import pytest

from dashboard.analysis.plan import load_wording, per_token_wording, risk_wording
from dashboard.analysis.plan import purchase_wording as words
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.review import Review
from tests.analysis.plan.test_purchase_figures import COOL, HOT, MUTE, TWO, quotes
from tests.builders import curve, results_of
from tests.plans import API, BATCH, BUY, CHAT, ON_DEMAND, RESERVED, plan_of, purchase_of

BATCHES = [BATCH, BATCH | {"name": "Day", "hours": "08-20"}]


def test_a_shared_fleet_may_be_dearer_than_the_api_though_no_application_alone_is(published):
    plan = plan_of(published, BATCHES, [RESERVED], [API], share=True)
    assert [some[0].cheaper for some in plan.comparisons.values()] == ["fleet", "fleet"]
    assert words.dearer_than_api(plan) == [
        f"Moving Batch and Day to an API together would cost ${2 * 2000 * 365 * 1.2:,.0f} a year, "
        f"less than their shared fleet's ${72 * 4 * 8760:,}."
    ]
    assert per_token_wording.verdict(plan.comparisons[plan.entries[0]][0], "USD") == (
        "Batch adds nothing to its shared fleet, against $876,000 a year on Example API."
    )
    assert not plan_of(published, BATCHES, [RESERVED], [API | {"output": 2}], share=True).dearer_than_api


def test_a_purchase_says_what_is_due_up_front(published):
    plan = plan_of(published, [CHAT | {"users": 25_000}], [BUY], budget="5M")
    assert words.headline(plan) == "$4.4M a year ($22M up front), 88% of your budget"
    assert "$22,000,000 is due up front" in words.cost(plan)
    assert words.order_terms(plan, plan.orders[0]).endswith("$22,000,000 up front")


def test_a_rented_fleet_is_compared_with_buying_it_and_the_reverse(published):
    def said(*offers):
        (text,) = words.other_quotes(plan_of(published, [CHAT, BATCH], offers, share=True))
        return text

    rent, dear = 72 * 4 * 8760, BUY | {"price": "20M", "electricity": 0.1, "power_kw": 100}
    extra = 4_000_000 + 87_600 - rent
    assert said(RESERVED, ON_DEMAND, dear).endswith(f"${extra:,} a year more (62.0%), with $20,000,000 up front.")
    assert f"“Reserved” would cost ${rent - 2_200_000:,} a year more" in said(RESERVED, ON_DEMAND, BUY)
    assert f"“On demand” would cost ${72 * 6 * 20 * 365 - rent:,} a year more" in said(RESERVED, ON_DEMAND)


@pytest.mark.parametrize("budget", ["1M", "1,000"])
@pytest.mark.parametrize(("system", "matters"), [("hot box", True), ("no such box", True), ("other box", False)])
def test_a_quote_at_fault_withholds_the_verdicts_if_it_could_matter(system, matters, budget):
    results = results_of(HOT, COOL, curve("other", (50, 100), model="myth"))
    offers = [*quotes(cool=1), {"system_id": system, "price": "4.1O", "per": "system-hour"}]
    plan = Review(purchase_of([TWO], offers, budget=budget, power_cap=99), results).plan
    assert [plan.against_budget == "unknown", plan.against_cap == "unknown"] == [matters] * 2
    assert (words.headline(plan) == "$17,520 a year, without the entries to correct") == matters


def test_sharing_saves_nothing_against_a_plan_that_breaks_the_cap(published):
    tables = ([CHAT, BATCH], [RESERVED | {"power_kw": 140}])
    on, off = (plan_of(published, *tables, power_cap=150, share=share) for share in (True, False))
    assert words.sharing(on) == "Apart, the plan would be $5,045,760 a year and need 280 kW, over your power cap."
    assert words.sharing(off) == "Shared, the plan would be $2,522,880 a year and keep your power cap."
    assert (on.sharing_saves, off.sharing_saves) == (None, None)


@pytest.mark.parametrize("settings", [{}, {"power_cap": 16}, {"share": True}])
def test_systems_without_a_price_are_counted_whatever_decides_the_plan(settings):
    rows = [TWO | {"hours": "08-20"}, TWO | {"hours": "22-06"}]
    plan = plan_of(results_of(HOT, COOL, MUTE), rows, quotes(hot=1, cool=3), **settings)
    assert plan.is_each_best == (not settings)
    assert "Not compared, for lack of a price: 1 other system." in risk_wording.order_risks(plan, plan.orders[0])


@pytest.mark.parametrize(
    ("hours", "meant"),
    [("8-6", "08:00-18:00"), ("9:00-5:00", "09:00-17:00"), ("08-06", None), ("22-6", None), ("8am-6am", None)],
)
def test_hours_that_may_lack_a_pm_are_questioned(hours, meant):
    review = Review(purchase_of([TWO | {"hours": hours}]), results_of(HOT))
    assert [one.cause.partition("night. ")[2] for one in review.questions] == ([f"Is {meant} meant?"] if meant else [])


def test_a_budget_that_may_lack_its_millions_is_questioned(published):
    review = Review(purchase_of([CHAT], [RESERVED], budget=3), published)
    assert [one.cause for one in review.questions] == ["It is read as $3.00 a year. Is 3M meant?"]
    assert words.headline(review.plan) == "$2.52M a year, far over your budget"


def test_a_demand_in_tokens_reads_in_whole_figures(published):
    (entry,) = plan_of(published, [BATCH | {"tokens_per_day": "12 billion"}]).entries
    assert plan_wording.demand(entry.query) == "416,667 tokens/s"
    assert load_wording.measured(entry.sizing, entry.best) == "measured at 192,484 tokens/s and at 445,733 tokens/s"
