"""A new ranking is one row of METRICS, and a new limit is a row and a field of the query."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import dashboard
from dashboard.analysis.compare.ratios import Pair
from dashboard.analysis.compare.wording import statement
from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.query.parameters import Query, QueryError, TtftLimit, rank_by_help
from dashboard.analysis.query.rates import NO_RATES
from dashboard.analysis.query.wording import requirement
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import answer
from dashboard.analysis.ranking.shortlist import notes
from dashboard.charts.winners import WinnerMap
from dashboard.exports.citation import citation
from dashboard.results.criteria import all_limits, all_rankings
from tests.builders import ask, curve, results_of
from tests.criteria import REQUESTS, TOKEN_GAP, add_row


@pytest.fixture
def requests(monkeypatch):
    """Short replies make the system with fewer tokens the one with more requests."""
    add_row(monkeypatch, REQUESTS)
    return results_of(
        curve("Long", (90, 4000, 100, {"qps": 2.0}), (40, 9000, 500, {"qps": 4.5})),
        curve("Short", (90, 1000, 100, {"qps": 5.0}), (40, 1100, 500, {"qps": 12.5})),
        curve("Silent", (90, 7000, 100)),
    )


class WithTokenGap(Query):
    max_tpot: TtftLimit = None


@pytest.fixture
def gaps(monkeypatch):
    add_row(monkeypatch, TOKEN_GAP)
    return results_of(
        curve("A", (90, 1000, 100, {"tpot_p95_ms": 10}), (40, 3000, 200, {"tpot_p99_ms": 30}), dataset="d"),
        curve("B", (90, 2000, 100, {"tpot_p95_ms": 15}), dataset="d"),
        curve("C", (90, 9000, 100)),
    )


def test_a_ranking_exists_only_while_its_row_does(monkeypatch):
    with pytest.raises(QueryError, match="must be system, accelerator"):
        Query.parse({"rank_by": "requests"})
    add_row(monkeypatch, REQUESTS)
    assert Query.parse({"rank_by": "Requests"}).rank_by == "requests"
    assert rank_by_help().endswith("; or by requests (requests/s).")


def test_requests_per_second_are_the_points_own_and_no_throughput_over_a_divisor(published, monkeypatch):
    add_row(monkeypatch, REQUESTS)
    found = ask(published, model="deepseek-v4_1-flash", rank_by="requests")
    point = found.first.point
    assert round(point.system_tps / point.accelerators_used) == 25_884
    assert found.first.value == point.qps == pytest.approx(107.5, abs=0.01)
    assert "107.5 requests/s" in wording.headline(found)


def test_an_added_ranking_reads_well(requests):
    found = ask(requests, rank_by="requests", max_ttft=400)
    assert wording.headline(found) == (
        "Short · 8× Unicorn ranks first of the 2 with request rates: 5.0 requests/s across 1 concurrent request."
    )
    assert notes(found, found.first) == ["Allow 500 ms to get at least 12.5 (+150%)."]
    assert found.reading_of("Silent").unranked == "no request rate"
    assert wording.operating_point(found, found.first)[-1] == "1,000 tokens/s"
    assert REQUESTS.footnote in citation(found, found.first) and "Derived" not in citation(found, found.first)
    assert "peak request rate" in wording.tally(ask(requests, rank_by="requests"))


def test_an_added_ranking_is_compared_and_mapped(requests):
    found = ask(requests, rank_by="requests", max_ttft=400)

    def sentence(*ids):
        return statement(Pair(*map(requests.curve, ids), found.query, NO_RATES)).sentence

    assert "Short · 8× Unicorn carries 2.50× as much in requests/s as Long" in sentence("Long", "Short")
    assert "there is no request rate for Silent" in sentence("Long", "Silent")
    hovers = [area.hover for area in WinnerMap(found).chart().areas]
    assert ["Short · 8× Unicorn", "5.0 requests/s", "150% ahead of Long · 8× Unicorn (2.0)"] in hovers


def test_a_ranking_where_less_is_better_is_refused():
    with pytest.raises(ValueError, match="more to be better"):
        replace(REQUESTS, metric=REQUESTS.metric._replace(higher_is_better=False))


def test_a_price_is_named_in_the_buyers_currency():
    labels = [row.in_currency("USD").label for row in all_rankings().values()]
    assert labels[:4] == ["System", "Accelerator", "kW", "Dollar"]
    row = all_rankings()["dollar"].in_currency("EUR")
    assert (row.label, row.metric.unit) == ("EUR", "tokens per EUR")


def test_every_limit_has_its_field():
    assert {limit.parameter for limit in all_limits()} <= Query.model_fields.keys()


def test_an_added_limit_decides_readings_steps_and_estimates(gaps):
    found = answer(gaps, WithTokenGap.parse({"max_tpot": 20}))
    assert found.query.has_limits and requirement(found.query) == "each token within 20 ms at P95"
    assert [(one.curve.id, one.value) for one in found.readings] == [("B", 2000), ("A", 1000), ("C", None)]
    reading = found.reading_of("A")
    assert reading.next_step.changes == {"max_tpot": 30}
    assert (
        wording.offer(reading, reading.next_step, found.query) == "Allow 30 ms (its P99) to get at least 3,000 (3.0×)"
    )
    assert reading.estimate.value == pytest.approx(2000)
    assert "time per token P95 10 ms" in wording.operating_point(found, reading)
    assert wording.remarks(found, found.reading_of("C")) == ["Time per token at P95 is not reported."]


def test_an_added_limit_holds_throughout_the_winner_map(gaps):
    winners = WinnerMap(answer(gaps, WithTokenGap.parse({"max_tpot": 20})))
    assert [territory.curve.id for territory in winners.territories()] == ["B"]
    assert "Throughout the map: each token within 20 ms at P95." in winners.remarks()


def test_an_added_limit_can_fail_an_acceptance(gaps):
    outcome = Acceptance(
        gaps.curve("B"), Contract(gaps.curve("A"), WithTokenGap.parse({"max_tpot": 12}))
    ).at_requirement
    assert outcome.verdict == "fail" and "its time per token (P95 15 ms) is over the limit" in outcome.why


def test_no_code_tells_rankings_apart_by_name():
    sources = Path(dashboard.__file__).parent.rglob("*.py")
    by_name = re.compile(r"rank_by ?(==|!=|in |not in |=\")")
    assert [path.name for path in sources if by_name.search(path.read_text(encoding="utf-8"))] == []
