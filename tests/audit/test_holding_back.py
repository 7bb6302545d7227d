"""The limit that is said to hold the leader back, against plain loops over the points."""

import random

from dashboard.analysis.ranking.holding_back import holding_back
from tests.audit.by_hand import best, cases
from tests.builders import ask, curve, results_of


def test_only_a_limit_that_keeps_a_better_point_out_is_named(published):
    seen = set()
    for results, model, wait, floor in cases(published, random.Random(13)):
        found = ask(results, model=model, max_ttft=wait, min_interactivity=floor, status="all")
        said, leader = holding_back(found), found.first.curve
        if not (reading := best(leader, wait, floor)):
            assert said == ""
            continue
        better = [point for point in leader.steps if point.system_tps > reading.system_tps]
        named = ("first-token limit" in said, "speed floor" in said)
        if better:
            assert named in [(point.ttft_p95_ms > wait, point.interactivity < floor) for point in better]
        else:
            assert said.startswith("No limit holds") and ("ends here" in said) == (reading is leader.steps[-1])
        seen.add(named)
    assert len(seen) == 4


def test_a_missing_figure_is_not_called_a_miss():
    found = ask(results_of(curve("a", (50, 100), (40, 200, None))), max_ttft=400)
    assert holding_back(found) == "Its better points do not report what your limits ask about."
    bounded = results_of(curve("a", (50, 100), (40, 200, 900)))
    said = holding_back(ask(bounded, max_ttft=400, ttft_percentile=90))
    assert said == "A better point is not known to meet your first-token limit."
