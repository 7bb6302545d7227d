"""Headlines, rows, own curves and citations under every ranking, against plain loops over the points."""

import math
import re
from itertools import pairwise

from dashboard.analysis.own.placing import placing
from dashboard.analysis.ranking import shortlist, wording
from dashboard.analysis.ranking.costs import reading_cost_text
from dashboard.exports.citation import citation
from tests.audit.asked import answers
from tests.audit.by_hand import figure
from tests.audit.markets import NUMBER, UNITS, Met, shows


def notes_on(found, one):
    return " ".join(shortlist.notes(found, found.reading_of(one.id)))


def test_the_headline_under_every_ranking(published):
    met = Met()
    for market, found in answers(published):
        text, ranked = wording.headline(found), market.ranked()
        meeting = list(filter(market.reading, market.curves))
        assert [one.curve for one in found.readings if one.rank] == ranked
        met.says(text, "can be ranked: none has", meeting and not ranked)
        met.says(text, "the only one within your limits", len(ranked) == 1 < len(meeting))
        if among := met.says(text, "of the # with", 1 < len(ranked) < len(meeting)):
            assert figure(among[1]) == len(ranked)
        met.says(wording.tally(found), "^No limits are set, so this is peak", market.unlimited)
        counts = meeting and len(market.curves) > 1 and not market.unlimited
        if tally := met.says(wording.tally(found), "^# of # ", counts):
            assert tally.groups() == (str(len(meeting)), str(len(market.curves)))
        if not ranked:
            continue
        first, *rest = ranked
        said = met.says(text, f"(at least )?# {UNITS[market.rank_by]} across #", True, market.rank_by)
        assert text.startswith(first.label) and shows(said[2], market.score(first))
        assert (bool(said[1]), figure(said[3])) == (market.ends(first), market.reading(first).concurrency)
        if level := met.says(text, r"is level \((at least )?#\)", rest and market.level(first, rest[0])):
            assert shows(level[2], market.score(rest[0])) and bool(level[1]) == market.ends(rest[0])
    met.check(10)


def test_the_closest_system_needs_the_least_and_would_then_qualify(published):
    met = Met()
    for market, found in answers(published):
        unmet = not any(map(market.reading, market.curves))
        if said := met.says(wording.headline(found), r"The closest is (.*), at (.*)\.$", unmet):
            closest = min(market.curves, key=lambda one: min(map(market.stretch, one.steps)))
            point, then = min(closest.steps, key=market.stretch), market.allowing(said[2])
            assert said[1].startswith(closest.label) and then.stretch(point) <= 1
            assert then.wait <= max(market.wait, market.ttft(point) + 1)
            assert then.floor > min(market.floor, point.interactivity) - 0.1
    met.check(1)


def test_offers_and_estimates_give_what_they_promise(published):
    met = Met()
    for market, found in answers(published):
        for one in (*market.curves, *market.own):
            notes, now = notes_on(found, one), market.reading(one)
            if needs := met.says(notes, r"Needs (.*?) to carry (at least )?# (.*?)\.", not now):
                then = market.allowing(needs[1])
                assert then.stretch(min(one.steps, key=market.stretch)) <= 1
                assert shows(needs[3], market.merit(then.reading(one))) and bool(needs[2]) == then.ends(one)
                assert needs[4] == UNITS[market.rank_by if then.score(one) else "system"]
                continue
            better = [point for point in one.steps if market.merit(point) > market.merit(now)]
            if first := met.says(notes, "^Allow (.*?) to get", better):
                assert market.allowing(first[1]).stretch(min(better, key=market.stretch)) <= 1
            for offer in re.finditer(rf"Allow (.*?) to get (at least )?({NUMBER}) \(\+?({NUMBER})([%×])\)", notes):
                then = market.allowing(offer[1])
                gain = market.merit(then.reading(one)) / market.merit(now)
                assert shows(offer[3], market.merit(then.reading(one))) and bool(offer[2]) == then.ends(one)
                assert shows(offer[4], gain if offer[5] == "×" else 100 * (gain - 1))
                met[offer[5]] += 1
            if about := met.says(notes, "About # at your limits", market.score(one) and market.estimate(one)):
                assert shows(about[1], market.estimate(one))
            met.says(notes, "Not ranked", not market.score(one))
            met.says(notes, "Its curve ends here", market.ends(one))
    met.check(7)


def test_the_fastest_speed_and_the_count_of_lower_loads_that_miss(published):
    met = Met()
    for market, found in answers(published)[::2]:
        for one in (*market.curves, *market.own):
            notes, now = notes_on(found, one), market.reading(one)
            said = met.says(notes, "Fastest measured: # tokens/s per user at #", True)
            fastest = max(one.steps, key=lambda point: point.interactivity)
            assert shows(said[1], fastest.interactivity, "at least ") and figure(said[2]) == fastest.concurrency
            lower = [low for low in one.steps if now and low.concurrency < now.concurrency and not market.meets(low)]
            met.says(notes, "A lower load misses", len(lower) == 1)
            if count := met.says(notes, "# lower loads miss", len(lower) > 1):
                assert figure(count[1]) == len(lower)
    met.check(3)


def test_the_cost_of_a_million_tokens_at_the_reading(published):
    met = Met()
    for market, found in answers(published):
        for one in market.ranked() if market.rank_by == "dollar" else ():
            text, per = reading_cost_text(found.rates, found.reading_of(one.id)), market.prices[one.id][1]
            said = met.says(text, r": (at most )?\$# per million", True, per)
            assert shows(said[2], 1e6 / market.score(one), said[1] or "") and bool(said[1]) == market.ends(one)
    met.check(3)


def test_the_doubts_about_a_lead(published):
    met = Met()
    for market, found in answers(published):
        for place, (ahead, behind) in enumerate(pairwise(market.ranked()), 1):
            level, gap = market.level(ahead, behind), market.gap(ahead, behind)
            notes = notes_on(found, behind)
            met.says(notes, rf"Level with no\. {place}: under 5%", level, "level")
            if any(market.hollow(one, behind) for one in market.ranked()):
                continue  # those have a cause instead, which has a test of its own
            for text in (notes, *([" ".join(wording.cautions(found))] if place == 1 else [])):
                if text is not notes and any(market.hollow(ahead, one) for one in market.ranked()):
                    continue
                if said := met.says(text, "The (order|lead) depends on .*?: (.*) has none between # and #", gap):
                    assert said.groups() == ("order" if level else "lead", behind.label, *(f"{n:,}" for n in gap))
                    assert not [point for point in behind.steps if gap[0] < point.concurrency < gap[1]]
                    if needs := re.search(r"\([\d,]+ needs (.*?)\)\. Ask", text):
                        assert market.allowing(needs[1]).stretch(market.following(behind)) <= 1
                        met["needs"] += 1
                if said := met.says(text, "The lead may be smaller: (.*) was not", market.ends(behind) and not level):
                    assert said[1] == behind.label
    met.check(4)


def test_an_own_curves_place_and_distances(published):
    met = Met()
    for market, found in answers(published):
        for own in market.own:
            placed, ranked = placing(found, own), market.ranked()
            lacks_waits = all(market.stretch(point) == math.inf for point in own.steps)
            untested = lacks_waits and any(point.interactivity >= market.floor for point in own.steps)
            met.says(placed.headline, "none meets these limits", not market.reading(own) and not untested)
            assert ("cannot be tested" in placed.headline) == untested
            said = met.says(placed.headline, r"would rank no\. # of #, with (at least )?#", market.score(own))
            if not said:
                continue
            place = 1 + sum(market.score(one) > market.score(own) for one in ranked)
            assert (figure(said[1]), figure(said[2]), bool(said[3])) == (place, len(ranked) + 1, market.ends(own))
            assert shows(said[4], market.score(own))
            row = re.search(
                r"would rank no\. (\d+) among .*?systems(?:, level with their (no\. \d+(?: and no\. \d+)?))?",
                notes_on(found, own),
            )
            neighbours = ranked[max(place - 2, 0) : place]
            level = [f"no. {ranked.index(one) + 1}" for one in neighbours if market.level(own, one)]
            assert (int(row[1]), row[2] or "") == (place, " and ".join(level))
            for one in ranked:
                remark, ratio = (
                    " ".join(r for r in placed.remarks if one.label in r),
                    market.score(one) / market.score(own),
                )
                assert remark or one not in neighbours
                if remark:
                    met.says(
                        remark, "That curve ends there", market.ends(one) and (ratio > 1 or market.level(own, one))
                    )
                if not remark or met.says(remark, "^Level with", market.level(own, one)):
                    continue
                kinds = {"is #% behind": 100 * (1 - ratio), "is #% ahead": 100 * (ratio - 1), "gives #×": ratio}
                kind = list(kinds)[(ratio > 1) + (ratio >= 2)]
                assert shows(met.says(remark, kind, True)[1], kinds[kind])
    met.check(7)


def test_a_citation_gives_one_measured_point_and_no_lead(published):
    met = Met()
    for market, found in answers(published)[::2]:
        for one in () if market.unlimited else market.curves:
            text, point = citation(found, found.reading_of(one.id)), market.reading(one)
            assert not [other for other in market.curves if other.label not in one.label and other.label in text]
            assert not re.search(r"\b(leads|ranks first|the most|ahead of)\b", text)
            met.says(text, "^Confidential", market.rank_by == "dollar" and one.id in market.prices)
            if met.says(text, "has no measured point that meets", not point):
                continue
            said = met.says(text, r"carries (at least )?# (.*?), measured at # .*?; P\d\d # ms; # tokens/s per", True)
            assert shows(said[2], market.merit(point)) and bool(said[1]) == market.ends(one)
            unit = market.rank_by if market.value(point) else "system"
            assert said[3] == UNITS[unit] + (" (derived)" if unit in ("accelerator", "dollar") else "")
            assert figure(said[4]) == point.concurrency
            assert 0 <= figure(said[5]) - market.ttft(point) < 1 and 0 <= point.interactivity - figure(said[6]) < 0.1
            lower = [low for low in one.steps if low.concurrency < point.concurrency and market.stretch(low) > 1]
            if worst := met.says(text, "your limits: # ", lower):
                assert figure(worst[1]) == max(lower, key=market.stretch).concurrency
    met.check(4)
