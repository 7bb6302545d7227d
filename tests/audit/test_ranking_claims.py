"""The sentences of a ranking, against plain loops over the points."""

import random
import re
from itertools import pairwise

import pytest

from dashboard.analysis.ranking import shortlist, wording
from dashboard.charts.curves import curve_chart
from tests.audit.by_hand import best, cases, figure, meets, twins
from tests.builders import ask


def test_headlines_and_rows_say_what_the_points_say(published):
    seen = set()
    for results, model, wait, floor in cases(published, random.Random(1)):
        found = ask(results, model=model, max_ttft=wait, min_interactivity=floor)
        curves = found.selection.shown
        if not curves:
            continue
        tops = {one: top for one in curves if (top := best(one, wait, floor))}
        headline = wording.headline(found)
        assert headline.startswith("No system meets") == (not tops)
        if not tops:
            continue
        leader, most = found.first.curve, max(top.system_tps for top in tops.values())
        carried, load = re.search(r"([\d,.]+) tokens/s across ([\d,]+)", headline).groups()
        assert figure(carried) == pytest.approx(most, abs=1)
        assert figure(load) == tops[leader].concurrency
        assert len(curves) == 1 or wording.tally(found).startswith(f"{len(tops)} of {len(curves)} ")
        hollow = any(twins(leader, one) and most / top.system_tps >= 1.05 for one, top in tops.items())
        assert ("level with it at equal load" in headline) == hollow
        seen.add(hollow)
        for reading in found.readings:
            notes, top = " ".join(shortlist.notes(found, reading)), tops.get(reading.curve)
            steps = reading.curve.steps
            lower = [one for one in steps if top and one.concurrency < top.concurrency and not meets(one, wait, floor)]
            named = re.search(r"lower loads? miss(?:es)? your limits: ([\d,]+)", notes)
            assert bool(named) == bool(lower)
            assert not named or figure(named[1]) in [one.concurrency for one in lower]
            assert ("curve ends here" in notes) == bool(top and top.concurrency == steps[-1].concurrency)
            for asked, gained in re.findall(r"Allow (.*?) to get (?:at least )?([\d,.]+)", notes):
                ms, speed = re.search(r"([\d,.]+) ms", asked), re.search(r"([\d,.]+) tokens/s", asked)
                then = best(reading.curve, figure(ms[1]) if ms else wait, figure(speed[1]) if speed else floor)
                assert figure(gained) == pytest.approx(then.system_tps, abs=1)
            if reading.rank and reading.rank > 1:
                above = found.at_rank(reading.rank - 1).curve
                level = tops[above].system_tps / top.system_tps < 1.05
                assert (f"Level with no. {reading.rank - 1}: under 5%" in notes) == level
                assert ("level at equal load" in notes) == (twins(above, reading.curve) and not level)
    assert seen == {True, False}


@pytest.mark.parametrize("query", [{"max_ttft": 7000}, {"max_ttft": 2000, "accelerator": "gb300"}])
def test_kimi_is_level_at_equal_load(published, query):
    assert "at equal load" in wording.headline(ask(published, model="kimi-k3", **query))


def test_a_lower_load_that_misses_is_named(published):
    found = ask(published, model="deepseek-r1", max_ttft=400, min_interactivity=20)
    assert "256 requests measured 2,138 ms" in " ".join(wording.remarks(found, found.first))


@pytest.mark.parametrize(("name", "worse"), [("throughput", min), ("interactivity", min), ("ttft", max)])
def test_a_line_shows_the_worse_of_two_points(published, name, worse):
    for series in curve_chart(ask(published, model="kimi-k3"), name).series:
        runs = {(a[0], b[0]): (a[1], b[1]) for a, b in pairwise(series.line) if a[0] != b[0]}
        assert runs == {(a.x, b.x): (worse(a.y, b.y),) * 2 for a, b in pairwise(series.marks)}
