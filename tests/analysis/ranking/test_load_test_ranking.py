import itertools
import json
import random

import pytest

from dashboard.analysis.plan.purchase import Purchase
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.parameters import Query, QueryError
from dashboard.analysis.query.rates import NO_RATES
from dashboard.analysis.ranking import wording
from dashboard.exports.charts import caption, paper_chart
from dashboard.exports.citation import citation
from dashboard.exports.job import Job
from dashboard.exports.payloads import capacity_json
from dashboard.exports.spreadsheet.plan_rows import plan_json
from tests.builders import ask, curve, results_of

KEY = "load-test-1000-200"


def load_test(name, *points, lengths=(1000, 200), **columns):
    own = {"curve_id": f"own-{name}", "system": name, "source_kind": "other", "status": "unverified", "round": None}
    return curve(name, *points, input_tokens_mean=lengths[0], output_tokens_mean=lengths[1], **own | columns)


def ranks(found):
    return [(reading.curve.head.organization, reading.rank) for reading in found.readings]


@pytest.fixture
def results():
    return results_of(
        curve("published", (50, 9000)),
        load_test("slow", (50, 100), (10, 900), accelerator="Pony"),
        load_test("fast", (50, 300), lengths=(1050, 190)),
        load_test("third", (50, 50)),
        load_test("longer", (50, 5000), lengths=(8000, 200)),
        load_test("unknown", (50, 6000), lengths=(None, None)),
        load_test("agent", (50, 7000), workload="agentic"),
    )


@pytest.mark.parametrize("seed", range(20))
def test_the_ranking_is_that_of_a_plain_loop(seed):
    rng = random.Random(seed)

    def points():
        return [(rng.uniform(5, 90), rng.uniform(10, 9000), rng.uniform(50, 900)) for _ in range(rng.randint(1, 6))]

    ours = [load_test(f"t{n}", *points(), lengths=(rng.randint(960, 1040), 200)) for n in range(15)]
    others = [load_test(f"o{n}", *points(), lengths=(1000, 400)) for n in range(4)] + [curve("published", *points())]
    floor, wait, best = rng.randint(5, 60), rng.randint(200, 900), {}
    for point in itertools.chain(*ours):
        if point.interactivity >= floor and point.ttft_p95_ms <= wait:
            best[point.curve_id] = max(best.get(point.curve_id, 0), point.system_tps)
    found = ask(results_of(*others, *ours), workload=KEY, min_interactivity=floor, max_ttft=wait)
    expected = [(rank, id, best[id]) for rank, id in enumerate(sorted(best, key=best.get, reverse=True), 1)]
    assert [(one.rank, one.curve.id, one.value) for one in found.readings if one.rank] == expected
    assert (len(found.readings), len(found.featured)) == (15, 10)


@pytest.mark.parametrize("seed", range(10))
def test_any_two_of_a_workload_are_within_a_tenth_whatever_their_order(seed):
    rng = random.Random(seed)
    curves = [load_test(f"t{n}", (5, 5), lengths=(rng.randint(800, 1200), rng.randint(90, 110))) for n in range(25)]
    groups, again = (ask(results_of(*order)).selection.load_tests for order in (curves, curves[::-1]))
    assert [{one.id for one in tests.curves} for tests in groups] == [{one.id for one in t.curves} for t in again]
    assert len(groups) < sum(len(tests.curves) for tests in groups) == 25
    for tests, side in itertools.product(groups, ("input_tokens_mean", "output_tokens_mean")):
        lengths = [getattr(one.head, side) for one in tests.curves]
        assert min(lengths) >= 0.9 * max(lengths)


def test_only_a_chosen_workload_ranks_load_tests(results):
    assert ranks(ask(results, workload=KEY, min_interactivity=20)) == [("fast", 1), ("slow", 2), ("third", 3)]
    assert ranks(ask(results, workload=f"{KEY}-agentic")) == [("agent", 1)]
    assert ranks(ask(results, workload="load-test-unstated-unstated")) == [("unknown", 1)]
    assert ranks(ask(results, workload=KEY, accelerator="pony", round="1.0")) == [("slow", 1)]
    for released in (None, "single-turn"):
        assert [one for one in ranks(ask(results, workload=released)) if one[1]] == [("published", 1)]
    with pytest.raises(QueryError, match=f"has no curves.*{KEY}"):
        ask(results, workload="load-test-2000-200")


def test_unstated_lengths_and_other_datasets_are_warned_of():
    both = (load_test(name, (5, 5), lengths=(None, None), dataset=name) for name in "ab")
    warning = wording.cautions(ask(results_of(*both), workload="load-test-unstated-unstated"))[0]
    assert "only if all ran the same prompts" in warning and "Their datasets differ" in warning


def test_every_form_of_the_answer_is_marked(results):
    job = Job.of(results, Query(workload=KEY), NO_RATES)
    found, content = job.answer, json.loads(capacity_json(job.answer, []))
    assert wording.headline(found).startswith("slow · 8× Pony (unverified, load test) carries the most")
    assert content["query"]["workload"] == KEY and len(content["readings"]) == 3
    assert all("not MLPerf results" in row["notes"] for row in content["readings"])
    assert "not an MLPerf benchmark, fable, single-turn, 1,000 tokens in, 200 out" in citation(found, found.first)
    assert "not an MLPerf benchmark" in caption(job, paper_chart(found)).subtitle
    shared = Job.of(results, Query(workload=KEY, contents="published"), NO_RATES)
    assert ranks(shared.answer) == [("published", 1)]


def test_a_plan_rests_on_load_tests_only_where_an_application_names_them(results):
    def planned(*rows):
        needs = {"model": "fable", "tokens_per_s": 1000, "min_interactivity": 20}
        purchase = Purchase().with_settings(share=True).with_rows("applications", [needs | row for row in rows])
        return json.loads(plan_json(Review(purchase, results).plan, []))

    alone, mixed = planned({"load_test": KEY}), planned({"load_test": KEY}, {})
    assert [(one["curve_id"], one["systems"]) for one in alone["applications"][0]["options"]] == [
        ("own-fast", 4),
        ("own-slow", 10),
        ("own-third", 20),
    ]
    assert alone["headline"].endswith("not on MLPerf results") and "not MLPerf results" in alone["risks"][0]
    assert [one["workload"] for one in mixed["applications"]] == [KEY, "single-turn"] and len(mixed["fleets"]) == 2
    assert "partly on load tests" in mixed["headline"] and "load test" not in planned({})["headline"]


def test_the_luckiest_of_a_systems_repeats_never_leads():
    lucky = load_test("lucky", (50, 4248), system="Unicorn (earlier run 1)")
    last, rival = load_test("last", (50, 3564), system="Unicorn"), load_test("rival", (50, 3960))
    found = ask(results_of(lucky, last, rival), workload=KEY)
    assert ranks(found) == [("rival", 1), ("last", 2), ("lucky", None)]
    assert "earlier run of Unicorn" in found.readings[-1].unranked
    assert ranks(ask(results_of(lucky, rival), workload=KEY)) == [("lucky", 1), ("rival", 2)]
