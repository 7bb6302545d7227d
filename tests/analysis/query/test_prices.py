import pytest

from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.prices import linked_rates, read_quote, read_terms, spell_rates
from dashboard.analysis.query.rates import Quote, Rates
from dashboard.analysis.ranking.costs import money, quote_text, reading_cost_text, short_money, token_cost_text
from tests.builders import ask, curve, results_of


def test_a_thousand_tokens_a_second_at_3_60_an_hour_is_a_dollar_per_million_output_tokens():
    rates = Rates.of({"A": Quote(3.6)})
    reading = ask(results_of(curve("A", (50, 1000), input_tokens_mean=8000, output_tokens_mean=1000)), rates).first
    assert rates.per_million_tokens(reading.hourly_cost, reading.point.system_tps) == pytest.approx(1.0)
    assert token_cost_text(rates, 3.6, 1000, bounded=False) == "$1.00 per million output tokens at 100% utilisation"
    assert reading_cost_text(rates, reading).startswith("$3.60 per system-hour: at most $1.00 per million")
    assert rates._replace(utilization=0.5).per_million_tokens(3.6, 1000) == pytest.approx(2.0)


def test_each_kind_of_quote_becomes_an_hourly_cost_of_what_the_point_used():
    used = {"accelerators": 48, "accelerators_used": 32, "power_kw": 60.0}
    results = results_of(*(curve(name, (50, 1000), **used) for name in "ABC"))
    quotes = {"A": Quote(100), "B": Quote(2, "accelerator-hour"), "C": Quote(876_000, "purchase", 5, 0.1)}
    costs = {reading.curve.id: reading.hourly_cost for reading in ask(results, Rates.of(quotes)).readings}
    assert costs == pytest.approx({"A": 100, "B": 64, "C": 20 + 6})


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"price": "0"}, "price", "must be above 0"),
        ({"price": "-4"}, "price", "must be above 0"),
        ({"price": "cheap"}, "price", "is not a number"),
        ({"price": "nan"}, "price", "is not a number"),
        ({"price": "1e12"}, "price", "between 0.01 and 100,000 per system-hour"),
        ({"price": "€5"}, "price", "is in €, but the currency is USD"),
        ({"price": "5", "per": "month"}, "per", "must be system-hour, accelerator-hour or purchase"),
        ({"price": "5", "per": "hour"}, "per", "must be system-hour"),
        ({"price": "60", "per": "purchase", "years": "3"}, "price", "for a purchase"),
        ({"price": "1e6", "per": "purchase"}, "years", "needs the years"),
        ({"price": "1e6", "per": "purchase", "years": "0"}, "years", "must be above 0"),
        ({"price": "1e6", "per": "purchase", "years": "3", "electricity": "12"}, "electricity", "per kWh"),
    ],
)
def test_a_bad_field_is_named_and_gives_no_price(typed, field, cause):
    quote, faults = read_quote({"per": "system-hour"} | typed, "USD")
    assert quote is None
    assert list(faults) == [field]
    assert cause in faults[field]


def test_a_blank_price_is_no_price():
    assert read_quote({"price": " ", "per": "system-hour"}, "USD") == (None, {})


@pytest.mark.parametrize("price", ["$1,250.5", "1 250,5", "1250.50 usd"])
def test_prices_are_read_as_people_type_them(price):
    assert read_quote({"price": price, "per": "Per System Hour"}, "USD")[0] == Quote(1250.5)


def test_currencies_with_small_units_allow_larger_figures():
    assert read_quote({"price": "450000", "per": "GPU-hr"}, "KRW")[0] == Quote(450_000, "accelerator-hour")


def test_terms_default_to_dollars_and_full_use():
    assert read_terms({}) == ("USD", 1.0, {})
    assert read_terms({"currency": "€", "utilization": "80%"}) == ("EUR", 0.8, {})
    assert set(read_terms({"currency": "dollars", "utilization": "0"})[2]) == {"currency", "utilization"}


def test_a_link_spells_prices_readably_and_reads_them_back():
    rates = Rates.of({"a.1": Quote(60), "b": Quote(250_000, "purchase", 5, 0.12)}, "EUR", 0.8)
    text = spell_rates(rates)
    assert text == "EUR,80%,a.1:60/system-hour,b:250000/purchase/5y/0.12kWh"
    assert linked_rates(Query.parse({"shared_prices": text}).shared_prices) == rates


@pytest.mark.parametrize("text", ["a", "a:0/system-hour", "a:5", "a:5/day", "USD", "dollars,a:5/system-hour"])
def test_bad_prices_in_a_link_are_refused_by_name(text):
    query, (problem,) = Query.read({"shared_prices": text})
    assert (query.shared_prices, problem.path) == (None, "shared_prices")


@pytest.mark.parametrize(
    ("value", "text"),
    [(108, "$108"), (3.6, "$3.60"), (1, "$1.00"), (0.0425, "$0.0425"), (0.5, "$0.50"), (78840.4, "$78,840")],
)
def test_money_keeps_the_digits_that_matter(value, text):
    assert money(value, "USD") == text


def test_a_price_to_negotiate_for_is_rounded_down():
    assert money(53.999, "CHF", down=True) == "CHF 53.99"
    assert money(0.1 * 3 * 180, "USD", down=True) == "$54"


def test_a_purchase_without_electricity_says_so():
    assert quote_text(Quote(5e5, "purchase", 1), "GBP") == "£500,000 to buy, over 1 year, electricity not counted"


@pytest.mark.parametrize(("value", "shown"), [(14_250_000, "$14.3M"), (14_249_999, "$14.2M"), (2_525_000, "$2.53M")])
def test_a_headline_rounds_a_half_up(value, shown):
    assert short_money(value, "USD") == shown
