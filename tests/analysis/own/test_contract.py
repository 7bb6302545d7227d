import pytest

from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.query.parameters import Query
from tests.builders import curve, results_of

GPT_OSS = "1.0.0.gpt-oss-120b.mlperf_gpt_oss_performance.1"
RUN = {"dataset": "fictional_prompts", "model": "gpt-oss-120b", "response_p95_ms": 9000}
LIMITS = {"max_ttft": 400, "min_interactivity": 20, "max_response": 10_000}


def other_tool(*runs, limits=LIMITS):
    """Each run is the columns in which it departs from one that meets the limits with a tenth of the throughput."""
    usual = RUN | {"concurrency": 2, "source_kind": "other"}
    own = [curve(f"own-{index}", (30, 200, 350, usual | columns)) for index, columns in enumerate(runs)]
    results = results_of(curve("bought", (100, 1000, 100), (50, 2000, 300), (10, 4000, 900), **RUN), *own)
    contract = Contract(results.curve("bought"), Query(**limits))
    return Acceptance.among([results.curve(points[0].curve_id) for points in own], contract)


def test_a_demand_moves_the_contracted_point_from_the_reading_to_the_one_that_sizes_the_fleet(published):
    bought = published.curve(GPT_OSS)
    assert Contract(bought, Query(max_ttft=600)).point.concurrency == 22_528
    contract = Contract(bought, Query(max_ttft=600, users=3000))
    assert (contract.point.concurrency, contract.fleet.systems) == (140, 22)

    def verdict(concurrency):
        run = [point._replace(curve_id="own-1") for point in bought.points if point.concurrency == concurrency]
        return Acceptance(results_of(run).curve("own-1"), contract).at_requirement.verdict

    assert (verdict(140), verdict(22_528)) == ("pass", "not comparable")


def test_there_is_no_contracted_point_when_every_fleet_misses_at_its_load():
    bought = results_of(curve("A", (50, 100, 900), (50, 200, 900), (50, 400, 100), **RUN)).curve("A")
    check = Acceptance(bought, Contract(bought, Query(max_ttft=400, users=1)))
    assert check.contracted is None and not check.figures
    assert check.headline.startswith("Not comparable: no fleet sized on the published curve meets these limits")


def test_one_point_with_the_published_throughput_and_count_of_requests_looks_copied(published):
    def cautions(factor):
        bought = published.curve(GPT_OSS)
        run = [bought.steps[-1]._replace(curve_id="own-1", system_tps=bought.steps[-1].system_tps * factor)]
        return " ".join(Acceptance(results_of(run).curve("own-1"), Contract(bought, Query())).cautions)

    assert "like a copy" in cautions(1) and "like a copy" not in cautions(1.001)


@pytest.mark.parametrize(
    ("columns", "verdict", "why"),
    [
        ({}, "limits met", "which is not a pass"),
        ({"ttft_p95_ms": 400, "interactivity": 20, "response_p95_ms": 10_000}, "limits met", "own prompts"),
        ({"ttft_p95_ms": 401}, "limits missed", "first token (P95 401 ms) is over"),
        ({"interactivity": 19.9}, "limits missed", "under the floor"),
        ({"response_p95_ms": 10_100}, "limits missed", "whole reply"),
        ({"response_p95_ms": None}, "not judged", "whole reply, P95"),
        ({"ttft_p95_ms": None, "ttft_p99_ms": 400}, "limits met", "Limits met"),
        ({"ttft_p95_ms": None, "ttft_p99_ms": 401}, "not judged", "first token, P95"),
        ({"ttft_p95_ms": None, "ttft_p50_ms": 10}, "not judged", "first token, P95"),
        ({"interactivity_basis": "tpot_p50"}, "not judged", "speed per user"),
        ({"concurrency": 3}, "not judged", "no point at 2 concurrent requests"),
        ({"caveat": "3 of 90 requests failed"}, "not judged", "3 of 90"),
        ({"caveat": "3 of 90 requests failed", "ttft_p95_ms": 900}, "limits missed", "3 of 90"),
        ({"model": "gpt-oss-20b"}, "not judged", "model differs"),
        ({"model": "acme/gpt-oss-120b-fp8"}, "limits met", "taken to be GPT-OSS 120B"),
    ],
)
def test_another_testers_run_gets_a_verdict_on_the_limits_and_never_a_pass(columns, verdict, why):
    check = other_tool(columns)
    assert (check.at_requirement.verdict, check.latency.verdict) == ("not comparable", verdict)
    assert why in " ".join(check.latency.sentences)
    assert [figure.result for figure in check.figures[:2]] == ["not judged"] * 2


def test_without_limits_none_is_met():
    assert other_tool({}, limits={}).latency.verdict == "not judged"


def test_the_first_run_at_the_contracted_point_counts_and_one_that_missed_is_named():
    check = other_tool({"concurrency": 8}, {}, {"ttft_p95_ms": 500})
    assert (check.delivered.id, check.latency.verdict) == ("own-1", "limits met")
    assert "P95 500 ms" in check.reservations[0]
    assert other_tool({"ttft_p95_ms": 500}, {}).latency.verdict == "limits missed"
