"""What the acceptance check and a vendor's advice claim, against plain loops over the points."""

import random
import re
from collections import Counter

from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.own.delivery_wording import why_there
from dashboard.analysis.own.wording import dominated_sentences, gap_sentences
from dashboard.analysis.query.parameters import Query
from tests.builders import curve, results_of


def uneven(seed):
    """Neither throughput, speed nor first token is monotonic."""
    rng = random.Random(seed)
    rows = [(rng.randint(10, 200), rng.randint(100, 9000), rng.randint(50, 3000)) for _ in range(7)]
    return results_of(curve("A", *rows, dataset="fictional_prompts")).curve("A")


def curves(published):
    real = [one for model in published.curve_counts for one in published.of_model(model).curves]
    usable = [one for one in real if one.head.dataset and not any(point.caveat for point in one.points)]
    return usable + [uneven(seed) for seed in range(15)]


def rerun(bought, rng):
    def moved(value):
        return value and value * rng.choice([1, 1, 1.2, 0.97, 0.85, 0.6])

    kept = [point for point in bought.steps if rng.random() < 0.85] or bought.steps
    figures = ("system_tps", "interactivity", "ttft_p95_ms")
    return [p._replace(curve_id="own-1", **{name: moved(getattr(p, name)) for name in figures}) for p in kept]


def within(point, cap, floor):
    wait = point.ttft_p95_ms or point.ttft_p99_ms
    return bool(wait and wait <= cap and (point.interactivity or 0) >= floor)


def shortfalls(ours, theirs, margin):
    pairs = {
        "throughput": (ours.system_tps, theirs.system_tps),
        "speed per user": (ours.interactivity, theirs.interactivity),
    }
    return {name: 100 * (1 - a / b) for name, (a, b) in pairs.items() if b and a < b * (1 - margin / 100)}


def fails(ours, theirs, margin, limits):
    return bool(shortfalls(ours, theirs, margin) or (limits and not within(ours, *limits)))


def test_pass_fail_and_each_shortfall_follow_from_the_points_at_the_same_concurrency(published):
    rng, seen = random.Random(1), Counter()
    for bought in curves(published) * 12:
        if not all(point.ttft_p95_ms for point in bought.steps):
            continue
        run, margin = rerun(bought, rng), rng.choice([0, 5, 10, 20])
        cap, floor = rng.choice([300, 700, 2500, 9000]), rng.choice([5, 20, 60])
        query = Query(max_ttft=cap, min_interactivity=floor, margin=margin)
        earlier = [point._replace(curve_id="own-2") for point in rerun(bought, rng)]
        own = results_of(run, earlier)
        check = Acceptance(own.curve("own-1"), Contract(bought, query), [own.curve("own-2")])
        twins = {point.concurrency: point for point in run}
        meeting = [point for point in bought.steps if within(point, cap, floor)]
        promised = max(meeting, key=lambda point: point.system_tps, default=None)
        shared = [point for point in bought.steps if point.concurrency in twins]
        failed = [p for p in shared if fails(twins[p.concurrency], p, margin, (cap, floor) if p is promised else None)]
        counts = {verdict: int(count) for count, verdict in re.findall(r"(\d+) (pass|fail)", check.tally)}
        assert (counts.get("pass", 0), counts.get("fail", 0)) == (len(shared) - len(failed), len(failed))

        twin, sentence = promised and twins.get(promised.concurrency), check.verdict_sentence
        sentence, _, repeat = sentence.partition(" Elsewhere")[0].partition(" But another run")
        short = shortfalls(twin, promised, margin) if twin else {}
        verdict = "Not comparable" if not twin else "Pass" if within(twin, cap, floor) and not short else "Fail"
        assert sentence.startswith(verdict), sentence
        said = {name: float(figure) for name, figure in re.findall(r"its ([a-z ]+?) is ([\d.]+)% short", sentence)}
        assert said.keys() == short.keys() and all(abs(said[name] - short[name]) <= 0.05001 for name in short)
        assert all(figure > margin for figure in said.values())
        if twin:
            carried, stated = (
                float(n.replace(",", ""))
                for n in re.search(r"carries ([\d,.]+) .*against ([\d,.]+)", sentence).groups()
            )
            assert abs(carried - twin.system_tps) <= 0.5 and abs(stated - promised.system_tps) <= 0.5
            assert ("is over the limit" in sentence, "under the floor" in sentence) == (
                twin.ttft_p95_ms > cap,
                twin.interactivity < floor,
            )
        before = [point for point in earlier if verdict == "Pass" and point.concurrency == promised.concurrency]
        assert bool(repeat) == any(fails(point, promised, margin, (cap, floor)) for point in before)
        elsewhere = [point.concurrency for point in failed if point is not promised and verdict != "Fail"]
        named = re.findall(r"\d+", check.verdict_sentence.partition("short: at ")[2].replace(",", ""))
        assert list(map(int, named)) == (elsewhere if len(elsewhere) <= 4 else [len(elsewhere)])
        seen.update([verdict, *short, repeat and "repeat", (named and "elsewhere") or ""])
    kinds = ("Pass", "Fail", "Not comparable", "throughput", "speed per user", "repeat", "elsewhere")
    assert min(seen[kind] for kind in kinds) >= 10


def test_the_contracted_point_is_the_lowest_that_gives_the_smallest_fleet_that_is_not_known_to_miss():
    rng, seen = random.Random(2), Counter()
    for bought in map(uneven, range(150)):
        cap, floor, users = rng.choice([1000, 2000, 2800]), rng.choice([20, 60]), rng.randint(1, 300)
        meets = {point.concurrency: within(point, cap, floor) for point in bought.steps}
        fleets = []
        for point in filter(lambda one: meets[one.concurrency], bought.steps):
            systems = -(-users // point.concurrency)
            sides = (max(at for at in meets if at <= users / systems), min(at for at in meets if at >= users / systems))
            fleets += [(systems, point.concurrency)] if any(map(meets.get, sides)) else []
        contract = Contract(bought, Query(max_ttft=cap, min_interactivity=floor, users=users))
        said = re.match(r"The contracted point is (\d+) .* fleet of (\d+) system", why_there(contract))
        assert (said and (int(said[2]), int(said[1]))) == min(fleets, default=None)
        seen[contract.point is contract.reading] += 1
    assert min(seen[True], seen[False]) >= 10


def test_advice_to_a_vendor_names_real_gaps_and_really_beaten_points(published):
    seen = Counter()
    for one in curves(published):
        at = {point.concurrency: point for point in one.steps if point.interactivity}

        def beaten(point, at=at):
            rest = (other for other in at.values() if other is not point)
            return any(o.interactivity >= point.interactivity and o.system_tps >= point.system_tps for o in rest)

        for sentence in filter(lambda text: text.startswith("Measure near"), gap_sentences(one)):
            near, faster, slower, _, _, shown, following = (
                float(n.replace(",", "")) for n in re.findall(r"\d[\d,]*(?:\.\d+)?", sentence)
            )
            floor = (at[faster].interactivity + at[slower].interactivity) / 2
            assert abs(max(point.system_tps for point in at.values() if point.interactivity >= floor) - shown) <= 0.5
            assert abs(at[slower].system_tps - following) <= 0.5 and following >= 1.049 * shown
            assert near not in at and min(faster, slower) < near < max(faster, slower)
            seen["gap"] += 1
        named = [re.match(r"\D*([\d,]+) (conc|conv)", text) for text in dominated_sentences(one, 95)]
        assert {int(match[1].replace(",", "")) for match in named if match} == {load for load in at if beaten(at[load])}
        seen["beaten"] += any(named)
    assert min(seen["gap"], seen["beaten"]) >= 10
