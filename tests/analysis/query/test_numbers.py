"""One grammar of numbers, on every surface."""

import json
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.analysis.query.parameters import Query, QueryError
from dashboard.analysis.query.prices import linked_rates, read_quote, spell_rates
from dashboard.analysis.query.rates import Quote, Rates
from dashboard.exports.spreadsheet.plan_files import load_applications, load_prices
from dashboard.readers.tables.figures import read_figure
from dashboard.results.text import to_csv
from tests.plans import NVIDIA

QUESTION = "write 2000 or 2"


def applications(column, cell, separator):
    row = {"model": "kimi-k3", "max_ttft": "", "min_interactivity": "", "users": "7"} | {column: cell}
    return load_applications(f"{separator.join(row)}\n{separator.join(row.values())}\n".encode(), "apps.csv")


@pytest.mark.parametrize(
    ("name", "typed", "expected"),
    [
        *[("max_ttft", text, 400) for text in ("<400", "≤ 400 ms", "<=0.4s", "under 400ms", "＜４００", "0.4k")],
        *[("min_interactivity", text, 20) for text in (">20", "20+", "≥ 20 tokens/s", "20+ tps", "at least 20")],
        *[("users", text, 2000) for text in ("2k", "2 K users", "2 000", "２０００", "0.002M", "0.2万")],
        ("tokens_per_s", "1.5M", 1_500_000),
        ("min_interactivity", "20.000", 20),
        ("min_interactivity", "24.125", 24.125),
        ("max_ttft", "1.500 s", 1500),
    ],
)
def test_a_field_and_a_cell_read_alike(name, typed, expected):
    assert getattr(Query.parse({name: typed}), name) == expected
    assert applications(name, typed, ",").applications[0].parameters[name] == expected


@pytest.mark.parametrize("separator", [",", ";"])
@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("max_ttft", ">400", "upper limit"),
        ("max_ttft", "400+", "upper limit"),
        ("min_interactivity", "<20", "lower limit"),
        ("users", "<2000", "one figure"),
        ("max_ttft", "300-400 ms", "range"),
        ("users", "1k to 2k", "range"),
        ("max_ttft", "2m", "unclear unit"),
        ("max_ttft", "400M", "unclear unit"),
        ("users", "2kW", "not a number"),
        ("users", "2 ms", "not a number"),
        ("users", "10³", "not a number"),
        ("users", "2.000", QUESTION),
    ],
)
def test_a_field_and_a_cell_are_refused_alike(name, typed, cause, separator):
    with pytest.raises(QueryError, match=cause):
        Query.parse({name: typed})
    loaded = applications(name, typed, separator)
    assert not loaded.applications
    assert cause in str(loaded.problems[0])


@pytest.mark.parametrize(
    ("typed", "per", "expected"),
    [
        ("€1,2M", "purchase", 1_200_000),
        ("400k €", "purchase", 400_000),
        ("400 000 EUR", "purchase", 400_000),
        ("1.250M", "purchase", 1_250_000),
        ("12.500", "purchase", 12_500),
        ("4.500", "accelerator-hour", 4.5),
        ("€2.125/h", "system-hour", 2.125),
    ],
)
def test_a_price_takes_its_only_possible_reading(typed, per, expected):
    assert read_quote({"price": typed, "per": per, "years": "5 years"}, "EUR")[0].price == expected


@pytest.mark.parametrize(
    ("price", "electricity", "cause"),
    [("400.000", "", "write 400000 or 400"), ("1.200k", "", "write 1200000 or 1200"), ("400k", "$0.12", "is in $")],
)
def test_a_doubtful_quote_is_named_in_a_field_a_link_and_a_file(published, price, electricity, cause):
    quote, faults = read_quote({"price": price, "per": "purchase", "years": 5, "electricity": electricity}, "EUR")
    link = f"EUR,a:{price}/purchase/5y" + (f"/{electricity}kWh" if electricity else "")
    content = f"curve_id,price,per,years,electricity,currency\n{NVIDIA},{price},purchase,5,{electricity},EUR\n"
    rates, problems = load_prices(content.encode(), "prices.csv", published)
    assert not quote and not rates.quotes
    assert all(cause in str(said) for said in (faults, problems, Query.read({"shared_prices": link})[1]))


def test_a_comma_within_a_linked_number_splits_nothing():
    assert linked_rates("80,5%,EUR,1.a:1,500/system-hour") == Rates.of({"1.a": Quote(1500)}, "EUR", 0.805)


def test_a_footnote_mark_is_no_digit():
    assert [read_figure(text).values["."] for text in ("6200¹", "1100*")] == [6200, 1100]


def test_the_command_reads_and_asks(run):
    result = run("capacity", "--max-ttft", "<400", "--format", "json")
    assert json.loads(result.stdout)["query"]["max_ttft"] == 400
    refused = run("export", "--users", "2.000", "-o", "unwritten.csv")
    assert refused.exit_code == 2 and QUESTION in refused.stderr


@pytest.mark.parametrize("name", ["users", "tokens_per_s"])
def test_a_demand_with_three_decimals_is_asked_about(name):
    assert Query.read({name: "1.024"})[1][0].message.startswith("“1.024” could be 1024 or 1.024")
    assert getattr(Query.parse({name: "1,024"}), name) == 1024


@given(st.integers(100_000, 999_999).map(lambda one: one / 1000) | st.floats(100, 1e5), st.integers(250, 9999))
def test_what_we_write_reads_back_exactly(large, thousandths):
    small = thousandths / 1000
    values = {"model": "kimi-k3", "max_ttft": large, "min_interactivity": small, "users": small, "headroom": small}
    query = Query.parse(values)
    assert (query.min_interactivity, query.max_ttft) == (small, round(large, 12))
    assert small <= query.users < small + 0.01
    assert Query.parse(dict(parse_qsl(query.search()))) == query
    cells = query.parameters() | {"headroom": f"{query.headroom}%"}
    (saved,) = load_applications(to_csv(list(cells), [cells.values()]).encode(), "apps.csv").applications
    assert query.but(**saved.parameters) == query
    rates = Rates.of({"a": Quote(small), "b": Quote(large, "purchase", small, small)}, "EUR", 1.0)
    assert linked_rates(spell_rates(rates)) == rates
