"""What is said of curves whose points lack figures, against plain loops over the points."""

import random
import re
from functools import cache
from itertools import combinations

from dashboard.analysis.compare.ratios import Pair
from dashboard.analysis.compare.wording import admitting_all, statement
from dashboard.analysis.query.rates import NO_RATES
from dashboard.analysis.ranking import wording
from tests.audit.by_hand import figure
from tests.audit.markets import Market, Met
from tests.builders import ask, curve, results_of


@cache
def patchy():
    """Three curves that are level at equal load. Any point may lack its P95, all its waits, or its power."""
    draw, found = random.Random(5), []
    for _ in range(120):
        shape, curves = [draw.uniform(500, 2500) * (1 + step) for step in range(6)], []
        for name in "ABC":
            points = []
            for step in sorted(draw.sample(range(6), draw.choice([2, 5, 6, 6]))):
                wait, power = draw.uniform(50, 900), draw.choice([10, 10, 10, 10, None])
                p95, p99 = draw.choice([(wait, 2 * wait), (wait, 2 * wait), (None, 2 * wait), (None, None)])
                columns = {"concurrency": 2**step, "ttft_p99_ms": p99, "power_kw": power}
                points.append((50, shape[step] * draw.uniform(1, 1.04), p95, columns))
            curves.append(curve(name, *points))
        results = results_of(*curves)
        for rank_by in ("system", "kw"):
            market = Market(results, "fable", rank_by, {}, draw.randint(60, 1200), 0, 95)
            found.append((market, ask(results, **market.query)))
    return found


def test_a_lead_is_put_down_to_a_missing_figure_only_where_one_is_missing():
    met = Met()
    for market, found in patchy():
        ranked = (one for one in found.readings if one.rank)
        for lead in (lead for one in ranked for lead in found.twin_leads(one, above_only=True)):
            text = wording.cause_of(lead, found.query)
            if said := re.search(r"from (?:your limits|a missing figure): .*?at (\d+) conc", text):
                (point,) = (one for one in lead.behind.curve.steps if one.concurrency == figure(said[1]))
                over = (point.ttft_p95_ms or 0) > market.wait
                met.says(text, "from your limits", over)
                met.says(text, "cannot be shown to meet", not over and not market.meets(point))
                met.says(text, "has no power figure", market.meets(point) and not point.power_kw)
    met.check(3)


def test_a_higher_percentile_is_named_as_such_and_never_as_a_miss():
    met = Met()
    for market, found in patchy():
        closest = [min(one.steps, key=market.ttft) for one in market.curves if not market.reading(one)]
        for point in closest:
            notes = " ".join(wording.remarks(found, found.reading_of(point.curve_id)))
            met.says(notes, "P95 is not reported, and may be within", point.ttft_p99_ms and not point.ttft_p95_ms)
            met.says(notes, "Time to first token at P95 is not reported", not point.ttft_p99_ms)
        text, _ = admitting_all(found) or ("", {})
        if met.says(text, "to give each a reading", closest and all(point.ttft_p99_ms for point in closest)):
            assert all(map(market.allowing(text).reading, market.curves))
            met.says(text, "its P99", not max(closest, key=market.ttft).ttft_p95_ms)
    met.check(4)


def test_a_load_without_a_ratio_still_counts_as_measured():
    met = Met()
    for market, found in patchy():
        for first, second in combinations(market.curves, 2):
            shared = {point.concurrency for point in first.steps} & {point.concurrency for point in second.steps}
            text = statement(Pair(first, second, found.query, NO_RATES)).common_ground or ""
            met.says(text, "never measured at the same concurrency", not shared)
            ratios = market.at_equal_load(first, second)
            met.says(text, "that both measured with power", 0 < len(ratios) < len(shared))
            met["no ratio"] += bool(shared and not ratios)
    met.check(3)
