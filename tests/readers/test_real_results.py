"""Real result files, and agreement with MLCommons' own viewer."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from dashboard.readers.loader import read_paths
from dashboard.results.table import to_points
from tests.fictional import write_tree
from tests.readers.files import curves_at, write_v07


def assert_agrees_with_the_viewer(root, tmp_path, *options):
    export = tmp_path / "export.json"
    viewer = Path(sys.executable).with_name("mlperf-viz")
    subprocess.run([viewer, root, "--export", export, *options], check=True, capture_output=True)
    runs = [
        run["run"]["direct_fields"] | run["run"]["derived_fields"] for run in json.loads(export.read_text())["runs"]
    ]
    keys = ("system_tps", "concurrency", "measured_latency_ttft_p95", "measured_latency_tpot_p90")
    points = sorted(read_paths([root]).points, key=lambda point: point.system_tps)
    assert points
    for point, run in zip(points, sorted(runs, key=lambda run: run["system_tps"]), strict=True):
        ours = [point.system_tps, point.concurrency, point.ttft_p95_ms, point.tpot_p90_ms]
        assert ours == pytest.approx([run[key] for key in keys], rel=1e-12)
        if point.round != "0.7":
            speed = point.interactivity if point.workload == "single-turn" else 1000 / point.tpot_p90_ms
            assert speed == pytest.approx(run["tps_per_user"], rel=1e-12)


def test_the_published_results_agree_with_the_official_viewer(samples, tmp_path):
    assert_agrees_with_the_viewer(samples / "endpoints_results", tmp_path)


def test_fictional_results_agree_with_the_official_viewer(tmp_path):
    write_tree(tmp_path / "tree", 3)
    assert_agrees_with_the_viewer(tmp_path / "tree", tmp_path)


@pytest.mark.parametrize("layout", ["published", "checker"])
def test_v07_agrees_with_the_official_viewer(tmp_path, layout):
    write_v07(tmp_path / "tree", layout)
    assert_agrees_with_the_viewer(tmp_path / "tree", tmp_path, "--version", "0.7")


def test_the_bundled_catalogue_is_what_the_published_files_give(samples, published):
    points, problems = read_paths([samples / "endpoints_results"])
    unclaimed = dict.fromkeys(("status_basis", "source_url", "retrieved", "obtained")) | {"status": "unverified"}
    assert (set(points), problems) == ({point._replace(**unclaimed) for point in to_points(published.table)}, [])


@pytest.mark.parametrize(
    ("folder", "expected", "explanation"),
    [
        ("aiperf/early-records-layout", [{100: 2321}], "11 of 100 requests failed"),
        ("aiperf/mlx-qwen3-0.6b", [{1: 37, 2: 39, 4: 53, 8: 96}], "2 of 100 requests failed"),
        ("guidellm/0.5-concurrent-4", [{4: 166}], ""),
        ("guidellm/0.8-mock-server", [], "no fixed concurrency"),
        ("guidellm/pre-0.4-constant-rate", [], "sent at 10 a second"),
        ("sglang/full-server-info", [{8: 1419, 32: 3151}], "--output-details"),
        ("sglang/glm5-c550", [{1: 72, 8: 378, 32: 830, 128: 1129}], "--output-details"),
        ("sglang/h200-rate-sweep-2024", [], "no fixed concurrency"),
        ("vllm/dstack-2p2d", [{32: 3716, 64: 5893, 128: 7433}], "--metric-percentiles"),
        ("vllm/l40s-qwen27b", [{1: 25, 10: 163, 50: 332, 100: 345, 200: 345}], "--metric-percentiles"),
        ("vllm/llama70b-burst", [], "005714.json: all 2 requests failed"),
        (
            "inferencex",
            [{4: 396}, {5: 988, 20: 2797, 72: 4387, 512: 17_212}, {64: 1287, 128: 1937, 256: 2313}],
            "row 2: gives no output throughput",
        ),
        ("inference", [], "is from MLPerf Inference"),
    ],
)
def test_every_sample_gives_the_right_points_or_the_right_explanation(samples, folder, expected, explanation):
    curves, problems = curves_at(samples / folder)
    assert [{point.concurrency: round(point.system_tps) for point in curve} for curve in curves] == expected
    assert explanation in problems if explanation else not problems
    assert not curves or "SOURCES.txt" not in problems
