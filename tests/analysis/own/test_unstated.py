"""Tables as people paste them, against a published curve."""

import json
import re

import pytest
from click.testing import CliRunner

from dashboard.analysis.own.margin import difference
from dashboard.cli import main

BOUGHT = "1.0.0.gpt-oss-120b.mlperf_gpt_oss_performance.1"
STATED = {"source_kind": "mlperf", "dataset": "perf_eval_ref"}


@pytest.fixture
def accept(published, tmp_path):
    point = next(one for one in published.curve(BOUGHT).points if one.concurrency == 22528)

    def run(share=0.99, **columns):
        cells = {"system": "Box", "model": "GPT-OSS 120B", "concurrency": point.concurrency}
        cells |= {"system_tps": point.system_tps * share, "interactivity": point.interactivity, "ttft_p95_ms": 500}
        cells |= columns
        (tmp_path / "run.csv").write_text(f"{','.join(cells)}\n{','.join(map(str, cells.values()))}\n")
        terms = ["--bought-on", BOUGHT, "--max-ttft", "600", "--format", "json"]
        return json.loads(CliRunner().invoke(main, ["accept", str(tmp_path / "run.csv"), *terms]).stdout)

    run.point = point
    return run


@pytest.mark.parametrize(("share", "end"), [(0.99, "Not everything could be checked."), (0.5, "(−50.0%).")])
def test_what_could_not_be_checked_is_named_with_the_verdict(accept, share, end):
    found = accept(share, **STATED)
    assert found["reason"].endswith(end)
    for lacking in ("how long it lasted", "the length of its replies", "how its speed per user was measured"):
        assert lacking in found["reservations"][0]


def test_a_speed_that_is_said_to_be_measured_another_way_cannot_pass(accept):
    assert accept(**STATED, interactivity_basis="tpot_p50")["verdict"] == "not comparable"


def test_one_refusal_names_every_column_that_a_verdict_needs(accept):
    refusal = accept()["reason"]
    needed = dict(re.findall(r"(\w+) with “(.*?)”", refusal))
    assert needed.keys() == {"source_kind", "dataset"}
    assert "differs" not in refusal
    assert accept(**needed)["verdict"] == "pass"
    further = {"duration_s": 1200, "requests_failed": 0, "interactivity_basis": "tpot_p90"}
    further |= {name: getattr(accept.point, name) or 1000 for name in ("input_tokens_mean", "output_tokens_mean")}
    named = {name: value for name, value in further.items() if name in refusal}
    assert accept(**needed, **named)["reason"].endswith("(−1.0%).")


def test_the_same_refusal_names_another_model(accept):
    assert "model differs" in accept(model="DeepSeek-R1")["reason"]


@pytest.mark.parametrize(
    ("ours", "margin", "shown"),
    [
        (89998, 10, "−10.002%"),
        (97970, 10, "−2.0%"),
        (90001, 10, "−10.0%"),
        (90000, 10, "−10.0%"),
        (89940, 10, "−10.1%"),
        (99980, 0, "−0.02%"),
        (99980, 10, "0.0%"),
        (97440, 2.57, "−2.56%"),
        (102070, 10, "+2.1%"),
    ],
)
def test_a_difference_is_rounded_to_the_nearest_on_its_own_side_of_the_margin(ours, margin, shown):
    assert difference(ours, 100000, margin) == shown
