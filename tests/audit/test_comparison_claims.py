"""The sentences of a comparison, against plain loops over the points."""

import random
import re

import pytest

from dashboard.analysis.compare.ratios import Pair
from dashboard.analysis.compare.wording import statement
from dashboard.analysis.query.rates import NO_RATES
from tests.audit.by_hand import best, cases, figure, meets, twins
from tests.builders import ask

G, N = "1.0.0.kimi-k3.mlperf_agentic_inference_dataset.1", "1.0.0.kimi-k3.agentic_combined.1"
U = "1.0.1.kimi-k3.agentic_combined.2"


def test_ratios_and_their_causes_are_those_of_the_points(published):
    causes = 0
    for results, model, wait, floor in cases(published, random.Random(2)):
        found = ask(results, model=model, max_ttft=wait, min_interactivity=floor)
        if len(curves := found.selection.shown[:2]) < 2:
            continue
        said = statement(Pair(*curves, found.query, NO_RATES))
        tops = [top.system_tps for one in curves if (top := best(one, wait, floor))]
        assert said.sentence.startswith("Neither") == (not tops)
        assert ("does not." in said.sentence) == (len(tops) == 1)
        if len(tops) < 2:
            continue
        ratio = max(tops) / min(tops)
        assert figure(re.search(r"(\d[\d,.]*)×(?: as much|\))", said.sentence)[1]) == pytest.approx(ratio, rel=0.01)
        assert ("are level (" in said.sentence) == (ratio < 1.05)
        assert ("at equal load they are level" in said.sentence) == (ratio >= 1.05 and twins(*curves))
        if cause := re.search(r"from your limits: at ([\d,]+)", " ".join(said.cautions)):
            behind = curves[tops.index(min(tops))]
            (point,) = (one for one in behind.steps if one.concurrency == figure(cause[1]))
            assert not meets(point, wait, floor)
            causes += 1
    assert causes


@pytest.mark.parametrize(("ids", "wait"), [((U, N), 7000), ((G, N), 8000)])
def test_kimi_is_level_at_equal_load(published, ids, wait):
    query = ask(published, model="kimi-k3", max_ttft=wait).query
    assert "at equal load they are level" in statement(Pair(*map(published.curve, ids), query, NO_RATES)).sentence
