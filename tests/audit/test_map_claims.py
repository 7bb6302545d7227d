"""The winner map's texts, against plain loops over the points."""

import math
import random
import re

from dashboard.charts.winners import WinnerMap
from tests.audit.asked import answers
from tests.audit.by_hand import figure
from tests.audit.markets import NUMBER, Met, shows


def test_each_region_names_its_winner_and_its_lead(published):
    met, draw = Met(), random.Random(3)
    for market, found in answers(published)[::9]:
        chart = WinnerMap(found).chart()
        areas = [area for area in chart.areas if area.hover]
        for area in draw.sample(areas, min(len(areas), 25)):
            there = market.at(floor=(area.left + area.right) / 2, wait=(area.bottom + area.top) / 2)
            (name, carried, *lead), ranked = area.hover, there.ranked()
            if met.says(name, "No ranked system", not ranked):
                continue
            said = met.says(carried, "(at least )?#", True)
            assert name.startswith(ranked[0].label)
            assert shows(said[2], there.score(ranked[0])) and bool(said[1]) == there.ends(ranked[0])
            if met.says(lead[0], "No other ranked system", len(ranked) == 1):
                continue
            first, second, *_ = ranked
            ratio = there.score(first) / there.score(second)
            rival = re.search(rf"\((at least )?({NUMBER})\)", lead[0])
            assert second.label in lead[0] and shows(rival[2], there.score(second))
            assert bool(rival[1]) == there.ends(second)
            kind = "^Level with .*: #% ahead" if ratio < 1.05 else "^#% ahead of" if ratio < 3 else "^#× "
            assert shows(met.says(lead[0], kind, True)[1], ratio if ratio >= 3 else 100 * (ratio - 1))
            if met.says(lead[0], "but level at equal load", there.hollow(first, second)):
                assert "are level at equal load" in " ".join(chart.remarks)
    met.check(7)


def test_the_leader_stays_first_over_all_of_the_stated_ranges(published):
    met = Met()
    for market, found in answers(published)[::3]:
        text, ranked = WinnerMap(found).firmness() or "", market.ranked()
        if not (speeds := met.says(text, "stays first with .*?(?:above # and )?up to # tokens/s", ranked)):
            continue
        waits = met.says(text, "(?:down to|from) #(?: to under #)? ms", True)
        met.says(text, "runner-up is level", len(ranked) > 1 and market.level(*ranked[:2]))
        assert text.startswith(ranked[0].label)
        slowest, fastest = figure(speeds[1] or "0") + 1e-9, figure(speeds[2])
        shortest, longest = figure(waits[1]), figure(waits[2]) - 1e-9 if waits[2] else math.inf
        # The winner can change only at a measured figure.
        points = [point for one in market.curves for point in one.steps]
        floors = [slowest, fastest, *(p.interactivity for p in points if slowest < p.interactivity < fastest)]
        limits = [shortest, longest, *(wait for wait in map(market.ttft, points) if shortest < wait < longest)]
        for there in [*(market.at(floor=floor) for floor in floors), *(market.at(wait=wait) for wait in limits)]:
            assert there.ranked()[0] is ranked[0], text
        met["a lower edge"] += bool(speeds[1])
        met["an upper edge"] += bool(waits[2])
    met.check(5)


def test_an_edge_is_near_only_if_moving_one_limit_by_under_a_tenth_unseats_the_leader(published):
    met = Met()
    for market, found in answers(published)[1::3]:
        if not (ranked := market.ranked()):
            continue
        points = [point for one in market.curves for point in one.steps]
        floors = [p.interactivity + 1e-9 * side for p in points for side in (0, 1)]
        waits = [market.ttft(p) - 1e-9 * side for p in points for side in (0, 1)]
        moved = [market.at(floor=floor) for floor in floors if 0.9 * market.floor < floor < 1.1 * market.floor]
        moved += [market.at(wait=wait) for wait in waits if 0.9 * market.wait < wait < 1.1 * market.wait]
        unseated = any(there.ranked()[:1] != ranked[:1] for there in moved)
        met.says(WinnerMap(found).firmness(), "within 10% of an edge", unseated)
        met["firm"] += not unseated
    met.check(2)


def test_a_system_ranks_first_at_the_limits_given_as_its_example(published):
    met = Met()
    for market, found in answers(published)[::13]:
        winners = WinnerMap(found)
        for territory in winners.territories():
            limits = winners.limits_in(territory.widest)
            assert market.at(floor=limits["min_interactivity"], wait=limits["max_ttft"]).ranked()[0] is territory.curve
            met["example"] += 1
    met.check(1)
