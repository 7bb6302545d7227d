import pytest

from dashboard.readers.plausibility import checked
from dashboard.results.merge import by_curve
from dashboard.results.point import Point
from dashboard.results.table import to_points
from tests.readers.files import curves_at, save
from tests.readers.testers.logs import saved


def point(concurrency, system_tps, **figures):
    return Point("local-a", "Fable-70B", concurrency, system_tps, **figures)


TIMED = {"output_tokens_mean": 250, "ttft_mean_ms": 20, "tpot_mean_ms": 20}  # 5 s a reply, so 50 tokens/s a request


@pytest.mark.parametrize(
    ("one", "doubt"),
    [
        (point(8, 400, **TIMED), None),
        (point(8, 800, **TIMED), "far above concurrency × speed per user (400 tokens/s)"),
        (point(8, 400, interactivity=10, tpot_p99_ms=100, tpot_p50_ms=20), None),
        (point(8, 1300, interactivity=50), "far above"),
        (point(64, 400, **TIMED), "about 8 requests were in flight on average, so concurrency 64 was never held"),
        (point(64, 400, workload="agentic", **TIMED), None),
        (point(64, 400, **TIMED | {"ttft_mean_ms": 35_000}), None),
        (point(1, 10, interactivity=900, ttft_p50_ms=5000), "far below"),
        (point(64, 775, interactivity=105, ttft_p95_ms=320), "far below"),
        (point(64, 775, interactivity=105, ttft_p95_ms=30_000), None),
        (point(64, 4, ttft_p50_ms=300_000, response_p50_ms=300_200, tpot_p50_ms=20), None),
    ],
    ids=range(11),
)
def test_figures_that_cannot_all_be_true_are_flagged_once(one, doubt):
    [kept] = checked([one], "file", problems := [])
    assert checked([kept], "file", problems) == [kept]
    assert doubt in kept.caveat and len(problems) == 1 if doubt else (kept, problems) == (one, [])


def test_a_load_that_levels_off_was_not_held_but_one_that_collapses_was():
    curve = [point(8, 400, **TIMED), point(64, 400, **TIMED), point(128, 5, **TIMED)]
    assert [bool(one.caveat) for one in checked(curve, "file", [])] == [False, True, False]


def test_a_table_passes_through_the_same_check(tmp_path):
    table = "system,model,concurrency,system_tps,interactivity,ttft_p50_ms\nA,m,1,10,900,5000"
    [[one]], problems = curves_at(save(tmp_path / "t.csv", table))
    assert "far below" in one.caveat and "t.csv: A, concurrency 1: " in problems


@pytest.mark.parametrize(
    "pacing", [{"ramp_up_strategy": "linear"}, {"request_rate": "trace"}, {"request_rate": 2}, {"mean_e2el_ms": 5130}]
)
def test_a_run_that_never_held_its_limit_is_explained_and_not_plotted(tmp_path, pacing):
    curves, problems = curves_at(save(tmp_path / "run.json", saved(10, max_concurrency=100, **pacing)))
    assert not curves and "about 10 requests were in flight" in problems


@pytest.mark.parametrize("sign", [{"median_tpot_ms": 0.001}, {"median_tpot_ms": 0, "median_e2el_ms": 5000}])
def test_an_unstreamed_run_has_no_ttft_and_says_why(tmp_path, sign):
    run = saved(8, median_ttft_ms=5000, mean_ttft_ms=5130, p99_ttft_ms=6000, mean_tpot_ms=0.001, **sign)
    [[one]], problems = curves_at(save(tmp_path / "run.json", run))
    assert (one.ttft_p50_ms, one.ttft_mean_ms, one.interactivity, one.response_p99_ms) == (None, None, None, 6000)
    assert "not streamed" in one.caveat and "not streamed" in problems


def test_no_published_result_is_doubted(published):
    for curve in by_curve(to_points(published.table)).values():
        assert set(checked(curve, "file", problems := [])) == set(curve) and not problems
