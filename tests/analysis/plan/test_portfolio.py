import pytest

from dashboard.analysis.plan import portfolio_wording
from dashboard.analysis.plan.portfolio import Portfolio, read_application
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import Quote, Rates
from tests.builders import curve, results_of

RESULTS = results_of(
    curve("a1", (50, 100), organization="Acme", power_kw=10.0),
    curve("b1", (90, 100), organization="Bolt"),
    curve("a2", (50, 100), organization="Acme", model="myth"),
    curve("b2", (50, 100), organization="Bolt", model="myth"),
    curve("c3", (50, 100), organization="Crux", model="saga"),
)
PRICES = {"a1": 10, "b1": 12, "a2": 20, "b2": 15}
CHAT, CODE = {"name": "Chat", "model": "fable", "users": 2}, {"name": "Code", "model": "myth", "tokens_per_s": 300}


def plan(*rows, prices=PRICES, **shared):
    rates = Rates.of({name: Quote(price) for name, price in prices.items()})
    return Portfolio(RESULTS, [read_application(row, "?")[0] for row in rows], Query.parse(shared), rates)


def test_each_application_gets_its_cheapest_system_and_the_totals_add_up():
    found = plan(CHAT, CODE)
    assert [[fleet.curve.id for fleet in entry.sizing.leaders] for entry in found.entries] == [
        ["a1", "b1"],
        ["b2", "a2"],
    ]
    assert (found.totals.systems, found.totals.hourly_cost) == (5, 65)
    assert found.totals.sum("power_kw").value is None
    assert portfolio_wording.overview(found)[0] == "Not every fleet has every figure: 20 kW for 1 of the 2."


def test_the_best_single_submitter_is_the_cheapest_in_all():
    found = plan(CHAT, CODE)
    assert (found.single_submitter.name, found.single_submitter.totals.hourly_cost) == ("Bolt", 69)
    assert "$4.00 an hour (6.2%) more than the best plan" in portfolio_wording.single_submitter(found)


def test_a_submitter_without_all_its_prices_is_not_taken_for_cheap():
    found = plan(CHAT, CODE, prices={"a1": 10, "a2": 20, "b1": 1})
    assert found.single_submitter.name == "Acme"
    assert "Not compared: 1 other submitter without prices" in portfolio_wording.single_submitter(found)


def test_a_missing_price_leaves_the_total_unknown():
    found = plan(CHAT, CODE, prices={"a1": 10})
    assert found.totals.hourly_cost is None
    assert "$" not in portfolio_wording.summary(found)


def test_it_says_when_no_submitter_serves_everything():
    found = plan(CHAT, CODE, {"name": "Tales", "model": "saga", "users": 1})
    assert [entry.name for entry in found.single_submitter.lacking] == ["Tales"]
    assert portfolio_wording.single_submitter(found).startswith("No single submitter serves all 3. Bolt serves 2")


def test_unserved_applications_are_listed_with_the_reason():
    found = plan(CHAT, CHAT | {"name": "Fast", "min_interactivity": 99}, CHAT | {"name": "New", "model": "epic"})
    reasons = {entry.name: portfolio_wording.why_unserved(entry) for entry in found.unserved}
    assert "The closest is Bolt" in reasons["Fast"]
    assert "“epic” has no curves" in reasons["New"]
    assert portfolio_wording.summary(found).startswith("1 of 3 applications takes")


def test_filters_and_allowances_apply_unless_an_application_has_its_own():
    found = plan(CHAT, CHAT | {"spares": "0"}, spares=2, submitter="bolt", max_ttft=1, users=999)
    assert [(entry.best.curve.id, entry.best.systems) for entry in found.entries] == [("b1", 4), ("b1", 2)]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        *(({"users": users}, "users") for users in ("0", "-5", "", "1e30", "many")),
        ({"model": ""}, "model"),
        ({"max_ttft": "soon"}, "max_ttft"),
        ({"ttft_percentile": "75"}, "ttft_percentile"),
    ],
)
def test_an_application_with_a_bad_field_is_not_sized(change, field):
    application, faults = read_application(CHAT | change, "?")
    assert (application, list(faults)) == (None, [field])
