import pytest

from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.query.parameters import Query
from dashboard.readers.measured import without_repeats
from tests.builders import curve, results_of

RUN = {"dataset": "fictional_prompts", "precision": "FP8", "duration_s": 1200, "output_tokens_mean": 800}
PUBLISHED = ((100, 1000, 100), (50, 2000, 300), (10, 4000, 900))


def check(*points, query=(), published=PUBLISHED, **columns):
    results = results_of(curve("bought", *published, **RUN), curve("own-1", *points, **RUN | columns))
    limits = Query.parse({"max_ttft": 400, "min_interactivity": 20} | dict(query))
    return Acceptance(results.curve("own-1"), Contract(results.curve("bought"), limits))


def verdicts(acceptance):
    return [row.verdict for row in acceptance.per_concurrency]


def test_exactly_the_margin_passes_and_anything_beyond_it_fails():
    found = check((100, 900, 100), (50, 1799.9, 300), (10, 5000, 900))
    assert verdicts(found) == ["pass", "fail", "pass"]
    assert [row.difference for row in found.per_concurrency] == ["−10.0%", "−10.005%", "+25.0%"]
    assert found.verdict_sentence == (
        "Fail at your limits: at 2 concurrent requests its throughput is 10.005% short. "
        "It carries 1,800 tokens/s, against 2,000 published (−10.005%)."
    )
    assert check((100, 900, 100), (50, 1799.9, 300), query={"margin": "15%"}).at_requirement.verdict == "pass"


def test_a_pass_at_the_limits_does_not_hide_a_failure_elsewhere():
    found = check((100, 1000, 100), (50, 1950, 300), (10, 3000, 900))
    assert found.verdict_sentence == (
        "Pass at your limits. At 2 concurrent requests it carries 1,950 tokens/s, against 2,000 published (−2.5%). "
        "Elsewhere on the curve it falls over 10% short: at 4 concurrent requests."
    )


def test_a_pass_names_an_earlier_run_that_failed_at_the_contracted_concurrency():
    runs = curve("own-1", (50, 1000, 300), (50, 1990, 300), **RUN, concurrency=2)
    unlike = curve("own-2", (50, 100, 300), **RUN | {"precision": "FP4"}, concurrency=2)
    results = results_of(curve("bought", *PUBLISHED, **RUN), unlike, *without_repeats(runs, "runs", []))
    last, *others = map(results.curve, ("own-1", "own-2", "own-1-1"))
    found = Acceptance(last, Contract(results.curve("bought"), Query(max_ttft=400)), [last, *others])
    assert found.at_requirement.verdict == "pass"
    assert found.reservations == [
        f"But another run at that concurrency failed: in {others[1].label}, its throughput is 50.0% short."
    ]


@pytest.mark.parametrize(("tps", "verdict"), [(1000, "fail"), (2000, "not comparable")])
def test_a_failed_request_rules_out_a_pass_and_excuses_no_shortfall(tps, verdict):
    found = check((100, 1000, 100), (50, tps, 300), caveat="1 of 900 requests failed")
    assert found.at_requirement.verdict == found.shared[1].verdict == verdict
    assert "1 of 900 requests failed" in found.verdict_sentence


def test_loads_that_one_curve_lacks_are_one_sentence_and_no_rows():
    found = check((50, 2000, 300, {"concurrency": 2}), (40, 2500, 350, {"concurrency": 3}))
    assert len(found.shared) == 1 and found.tally.endswith(": 1 pass.")
    assert found.unshared == (
        "Not compared: your run has no point at 1 and 4 concurrent requests; "
        "the published curve has no point at 3 concurrent requests."
    )
    many = check((100, 1000, 100), published=[(100 - step, 1000 + step, 100) for step in range(8)])
    assert many.unshared == "Not compared: your run lacks 7 of the published concurrencies."


@pytest.mark.parametrize(
    ("point", "why"), [((50, 2000, 401), "(P95 401 ms) is over"), ((19, 2000, 300), "under the floor")]
)
def test_the_limits_get_no_margin(point, why):
    found = check((100, 1000, 100), point, published=((100, 1000, 100), (20, 2000, 400)))
    assert (verdicts(found)[1], found.at_requirement.verdict) == ("fail", "fail")
    assert why in found.at_requirement.why


def test_a_gap_between_points_is_no_shortfall_and_nothing_is_interpolated():
    found = check((100, 1000, 100), (15, 3000, 500, {"concurrency": 3}))
    assert verdicts(found) == ["pass", "not comparable", "not comparable", "not comparable"]
    assert found.at_requirement.verdict == "not comparable"
    assert "no point at 2 concurrent requests" in found.at_requirement.why
    assert check((50, 9000, 350, {"concurrency": 3})).at_requirement.verdict == "not comparable"


def test_as_many_tokens_for_fewer_users_is_no_pass():
    found = check((100, 1900, 100), (50, 2000, 3000))
    assert found.verdict_sentence == (
        "Fail at your limits: at 2 concurrent requests its first token (P95 3,000 ms) is over the limit. "
        "It carries 2,000 tokens/s, against 2,000 published (0.0%)."
    )


def test_a_higher_percentile_can_pass_a_limit_but_never_fail_it():
    def with_p99(wait):
        return check((100, 1000, 100), (50, 2000, None, {"ttft_p99_ms": wait})).at_requirement.verdict

    assert (with_p99(390), with_p99(410)) == ("pass", "not comparable")


@pytest.mark.parametrize(
    ("columns", "why"),
    [
        ({"source_kind": "other"}, "not known to be an MLPerf run"),
        ({"model": "other"}, "model differs"),
        ({"round": "0.7"}, "round differs (yours v0.7, published v1.0)"),
        ({"workload": "agentic"}, "workload differs"),
        ({"dataset": "my_prompts"}, "dataset differs"),
        ({"dataset": None}, "dataset is not stated"),
        ({"accelerator": "Griffin"}, "accelerator differs"),
        ({"accelerators_used": 16}, "accelerators used differs (yours 16, published 8)"),
        ({"accelerators": 16, "accelerators_used": None}, "accelerator count differs"),
        ({"precision": "FP4"}, "precision differs"),
        ({"duration_s": 60}, "lasted only 60 s"),
        ({"output_tokens_mean": 400}, "replies differ in length"),
    ],
)
@pytest.mark.parametrize("share", [0.5, 1.5])
def test_unlike_runs_neither_pass_nor_fail(columns, why, share):
    found = check(*((speed, tps * share, wait) for speed, tps, wait in PUBLISHED), **columns)
    for outcome in (found.at_requirement, *found.per_concurrency):
        assert (outcome.verdict, outcome.difference) == ("not comparable", None)
        assert why in outcome.why


@pytest.mark.parametrize(("share", "verdict"), [(1, "not comparable"), (0.5, "fail")])
@pytest.mark.parametrize("columns", [{"interactivity_basis": "tpot_p50"}, {"interactivity": None}])
def test_without_the_same_measure_of_speed_a_run_can_fail_but_never_pass(columns, share, verdict):
    found = check(
        *((speed, tps * share, wait) for speed, tps, wait in PUBLISHED), query={"min_interactivity": 0}, **columns
    )
    assert {found.at_requirement.verdict, *verdicts(found)} == {verdict}


@pytest.mark.parametrize(
    ("tps", "tpot", "ttft", "why"),
    [
        (
            0.65,
            1.54,
            0.88,
            "at 512 concurrent requests its throughput is 35.0% short and its speed per user is 35.1% short",
        ),
        (1, 1.5, 1, "at 512 concurrent requests its speed per user is 33.3% short"),
    ],
)
def test_a_slower_copy_of_a_published_curve_fails_at_the_same_concurrency(published, tps, tpot, ttft, why):
    [bought] = published.of_model("deepseek-r1").curves
    slower = [
        p._replace(
            curve_id="own-1",
            system_tps=p.system_tps * tps,
            interactivity=p.interactivity / tpot,
            ttft_p95_ms=p.ttft_p95_ms * ttft,
        )
        for p in bought.points
    ]
    found = Acceptance(results_of(slower).curve("own-1"), Contract(bought, Query(max_ttft=400, min_interactivity=20)))
    assert (found.at_requirement.verdict, found.at_requirement.why) == ("fail", why)


def test_a_curve_that_promised_nothing_at_the_limits_cannot_be_failed():
    assert "published curve has no point that meets" in check(*PUBLISHED, query={"max_ttft": 50}).verdict_sentence


def test_an_offline_run_is_held_only_against_an_offline_run():
    found = check((100, 1000, 100), (1, 9000, 100, {"offline": "dedicated"}))
    assert verdicts(found) == ["pass", "not comparable", "not comparable", "not comparable"]
    assert found.at_requirement.verdict == "not comparable"


def test_a_verdict_says_what_it_takes_on_trust():
    cautions = check(*PUBLISHED, precision=None, accelerator=None).cautions
    assert "taken to be the same: accelerator and precision" in cautions[0]
    assert "looks like a copy" in cautions[1]
