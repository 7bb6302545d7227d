import pytest

from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.query.parameters import Query
from tests.builders import curve, results_of

RUN = {"dataset": "fictional_prompts", "precision": "FP8", "duration_s": 1200}
RUN |= {"input_tokens_mean": 1000, "output_tokens_mean": 1000}
AT_THE_LIMITS = (20, 2000, 400)


def accept(*points, published=(AT_THE_LIMITS,), ours=(), theirs=()):
    results = results_of(curve("bought", *published, **RUN | dict(theirs)), curve("own-1", *points, **RUN | dict(ours)))
    limits = Query.parse({"max_ttft": 400, "min_interactivity": 20})
    return Acceptance(results.curve("own-1"), Contract(results.curve("bought"), limits))


@pytest.mark.parametrize("column", ["input_tokens_mean", "output_tokens_mean"])
@pytest.mark.parametrize(("workload", "allowed"), [("single-turn", 100), ("agentic", 300)])
def test_lengths_may_differ_by_a_tenth_or_by_three_tenths_on_agentic_runs(workload, allowed, column):
    kind = {"workload": workload}
    lengths = (1000 - allowed - 1, 1000 - allowed + 1, 1000 + allowed - 1, 1000 + allowed + 1)
    found = [accept(AT_THE_LIMITS, ours=kind | {column: length}, theirs=kind) for length in lengths]
    assert [one.at_requirement.verdict for one in found] == ["not comparable", "pass", "pass", "not comparable"]


@pytest.mark.parametrize(
    ("ours", "theirs", "verdict"),
    [(600, 1200, "pass"), (599, 1200, "not comparable"), (300, 300, "pass"), (599, None, "not comparable")],
)
def test_a_run_must_last_600_seconds_or_as_long_as_the_published_one(ours, theirs, verdict):
    found = accept(AT_THE_LIMITS, ours={"duration_s": ours}, theirs={"duration_s": theirs})
    assert found.at_requirement.verdict == verdict


def test_a_run_exactly_at_the_limits_is_faulted_for_its_throughput_alone():
    outcome = accept((20, 1000, 400)).at_requirement
    assert (outcome.verdict, outcome.difference) == ("fail", "−50.0%")
    assert "throughput" in outcome.why
    assert "first token" not in outcome.why and "floor" not in outcome.why


def test_a_failure_with_no_point_inside_the_limits_states_the_difference_at_the_contracted_point():
    outcome = accept((20, 2000, 401)).at_requirement
    assert (outcome.verdict, outcome.difference) == ("fail", "0.0%")


def test_of_two_runs_at_the_published_concurrency_the_better_counts():
    outcome = accept((20, 1000, 400), (20, 1900, 400), ours={"concurrency": 1}).at_requirement
    assert (outcome.verdict, outcome.difference) == ("pass", "−5.0%")


@pytest.mark.parametrize(("first", "copied"), [(1000, True), (999, False)])
def test_a_run_looks_like_a_copy_only_if_every_throughput_is_the_published_one(first, copied):
    found = accept((50, first), AT_THE_LIMITS, published=((50, 1000), AT_THE_LIMITS))
    assert any("looks like a copy" in note for note in found.cautions) == copied


def test_a_precision_that_one_point_leaves_out_is_said_to_be_assumed():
    found = accept((50, 990, 100, {"precision": None}), AT_THE_LIMITS, published=((50, 1000), AT_THE_LIMITS))
    assert "taken to be the same: precision." in found.cautions[0]
