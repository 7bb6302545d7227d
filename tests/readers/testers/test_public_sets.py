"""Public load tests, against points that were worked out apart from our readers."""

import json

import pytest

from tests.readers.files import curves_at

FIGURES = ("system_tps", "ttft_", "tpot_")


def read(samples, name):
    expected = json.loads((samples / "wild" / name / "expected.json").read_text())["points"]
    return expected, *curves_at(samples / "wild" / name / "input")


@pytest.mark.parametrize(
    ("name", "workload", "explanation"),
    [
        ("aiperf-agentic-mi355x", "agentic", ""),
        ("aiperf-csv", "single-turn", ""),
        ("evalscope", "single-turn", "not streamed"),
        ("genai-bench", "single-turn", ""),
        ("genai-perf-analyze-csv", "single-turn", ""),
        ("inference-perf", None, "no fixed concurrency"),
        ("inferencemax-agg", "single-turn", ""),
        ("llmperf-groq", "single-turn", "includes the wait for the first token"),
        ("sa-bench-multinode", "single-turn", ""),
        ("vllm-isl-grid-glm5", "single-turn", ""),
    ],
)
def test_a_set_gives_its_expected_curves_and_no_other_figure(samples, name, workload, explanation):
    expected, curves, problems = read(samples, name)
    wanted = {}
    for point in sorted(expected, key=lambda point: point["concurrency"]):
        wanted.setdefault(point.pop("curve", None), []).append(point)
    found = [[_figures(point) for point in curve] for curve in curves]
    assert len(found) == len(wanted) == len({curve[0].system for curve in curves})
    for curve in wanted.values():
        assert [pytest.approx(point) for point in curve] in found
    assert explanation in problems and "earlier run" not in repr(curves)
    assert all(curve[0].workload == workload and curve[0].input_tokens_mean for curve in curves)
    assert name == "evalscope" or not any(point.caveat for curve in curves for point in curve)


def _figures(point):
    stated = {key: value for key, value in point._asdict().items() if value and "mean" not in key}
    return {key: value for key, value in stated.items() if key.startswith(("concurrency", *FIGURES))}


def test_rows_that_give_the_total_as_both_gpu_counts_are_flagged_and_near_the_truth(samples):
    expected, curves, _ = read(samples, "inferencex-api-gb200")
    points = {point.concurrency: point for curve in curves for point in curve}
    assert len(points) == len(expected)
    for wanted in expected:
        point = points[wanted["concurrency"]]
        assert point.caveat and point.ttft_p99_ms == pytest.approx(wanted["ttft_p99_ms"])
        assert 0.7 * wanted["system_tps_about"] < point.system_tps < 1.01 * wanted["system_tps_ceiling"]


def test_a_sound_table_of_skewed_runs_is_not_doubted(samples):
    expected, curves, _ = read(samples, "dstack-pd-csv")
    caveats = [point.caveat or "" for curve in curves for point in curve]
    assert len(caveats) == len(expected) and not any("concurrency" in one or "streamed" in one for one in caveats)
