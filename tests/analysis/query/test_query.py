from urllib.parse import parse_qsl

import pytest

from dashboard.analysis.query.parameters import Query, QueryError


@pytest.mark.parametrize(
    ("name", "typed", "expected"),
    [
        *[("max_ttft", text, 400) for text in ("400", " 400 ms ", "400MS", "0.4s", "0,4 s", ".4 seconds", "4e2", 400)],
        *[("max_ttft", text, 1500) for text in ("1,500", "1 500", "1\u00a0500 ms", "1'500", "1.5s", "1.500,0")],
        ("max_ttft", "0.41s", 410),
        ("max_ttft", "0,400 s", 400),
        ("max_ttft", "", None),
        ("min_interactivity", "20 tokens/s", 20),
        ("ttft_percentile", "P90", 90),
        ("model", "deepseek-ai/DeepSeek-R1", "deepseek-r1"),
        ("round", "v1.0", "1.0"),
        ("status", "Unverified, verified", ("verified", "unverified")),
        ("status", "none", ()),
        ("availability", ["rdi"], ("RDI",)),
        ("rank_by", "kW", "kw"),
    ],
)
def test_values_are_read_as_people_type_them(name, typed, expected):
    assert getattr(Query.parse({name: typed}), name) == expected


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *[("max_ttft", text) for text in ("soon", "-1", "0", "nan", "inf", "1e99", "4 00", "400 kg")],
        ("ttft_percentile", "42"),
        ("status", "verified,official"),
        ("rank_by", "vibes"),
        ("estimate", "maybe"),
        ("model", "x" * 500),
        ("max_tft", "400"),
    ],
)
def test_a_bad_value_is_named_and_costs_no_other(name, typed):
    query, problems = Query.read({name: typed, "min_interactivity": "20"})
    assert ([problem.path for problem in problems], query) == ([name], Query(min_interactivity=20))
    with pytest.raises(QueryError, match=name):
        Query.parse({name: typed})


@pytest.mark.parametrize("limit", [443.25, 1.125, 1500, 1e-5])
def test_a_link_reads_back_as_the_same_query(limit):
    values = {"model": "a&b c", "max_ttft": limit, "status": "none", "hide": "x,y", "estimate": True}
    query = Query.parse(values)
    assert Query.parse(dict(parse_qsl(query.search()))) == query
    assert query.max_ttft == limit


def test_a_link_holds_only_what_differs_and_stays_readable():
    query = Query.parse({"model": "kimi-k3", "max_ttft": "2s", "ttft_percentile": 95, "status": "verified,unverified"})
    assert query.search() == "model=kimi-k3&max_ttft=2000&status=verified,unverified"
