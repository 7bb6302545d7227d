"""Plan's fleets and sentences against plain loops over the measured points."""

import math
import random
import re

import pytest

from dashboard.analysis.plan import wording
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import NO_RATES
from dashboard.analysis.query.selection import select
from tests import builders


def sized(curves, model, limit, users):
    query = Query(model=model, max_ttft=limit, min_interactivity=20, users=users)
    return Sizing(select(curves, query), query, NO_RATES)


def bumpy(chance):
    loads = sorted(chance.sample(range(1, 3000), 7))
    points = [(chance.randint(15, 60), 10 * at, chance.randint(100, 3000), {"concurrency": at}) for at in loads]
    return builders.results_of(builders.curve("A", *points))


def slow_fleet(curve, limit, users, floor=20):
    def meets(point):
        return (point.ttft_p95_ms or math.inf) <= limit and (point.interactivity or 0) >= floor

    found = []
    for point in filter(meets, curve.steps):
        systems = math.ceil(users / point.concurrency)
        below = [one for one in curve.steps if one.concurrency <= users / systems][-1:]
        above = [one for one in curve.steps if one.concurrency >= users / systems][:1]
        met = [meets(one) for one in below + above]
        if any(met) or not below:
            found.append((systems * point.accelerators_used, systems, "meets" if all(met) else "unsure"))
    return min(found)[1:] if found else None


@pytest.mark.parametrize(
    ("model", "limit", "users", "systems", "verdict", "said"),
    [
        ("gpt-oss-120b", 600, 3000, 22, "meets", r"1 system would miss.*868 ms.*980 ms.*Allow 980 ms to need only 1 "),
        ("gpt-oss-120b", 980, 3000, 1, "meets", "13% full"),
        ("gpt-oss-120b", 600, 20000, 1, "unsure", "20,000 concurrent requests a system: ask for a point"),
        ("deepseek-r1", 400, 256, 2, "meets", "2,138 ms at 256 concurrent"),
        ("deepseek-r1", 400, 300, 1, "unsure", "may serve"),
    ],
)
def test_a_fleet_is_judged_at_its_load(published, model, limit, users, systems, verdict, said):
    sizing = sized(published, model, limit, users)
    assert (sizing.best.systems, sizing.best.running.verdict) == (systems, verdict)
    sentences = [wording.headline(sizing), *wording.remarks(sizing, sizing.best), *wording.cautions(sizing)]
    assert not sizing.best.at_most
    assert verdict == "meets" or "meets" not in wording.tally(sizing)
    assert re.search(said, " ".join(sentences))


@pytest.mark.parametrize("model", ["gpt-oss-120b", "deepseek-r1", "fictional"])
def test_fleets_and_advice_agree_with_plain_loops(published, model):
    chance = random.Random(1)
    for _ in range(60):
        results = bumpy(chance) if model == "fictional" else published
        limit, users = chance.randint(200, 3000), round(10 ** chance.uniform(1, 5))
        sizing = sized(results, builders.ask(results).query.model if model == "fictional" else model, limit, users)
        fleets = {fleet.curve.id: (fleet.systems, fleet.running.verdict) for fleet in sizing.fleets}
        for curve in sizing.selection.shown:
            assert fleets.get(curve.id) == slow_fleet(curve, limit, users)
        for fleet in sizing.fleets:
            for saving in sizing.savings(fleet):
                text = wording.saving(sizing, saving).replace(",", "")
                allowed, floor = re.search(r"([\d.]+) ms", text), re.search(r"([\d.]+) tokens/s", text)
                looser = (float(allowed[1]) if allowed else limit, users, float(floor[1]) if floor else 20)
                assert slow_fleet(fleet.curve, *looser) == (int(re.search(r"only (\d+)", text)[1]), "meets")
