"""Compare's bounds, ranges and overview under every ranking, against plain loops over the points."""

from itertools import pairwise

from dashboard.analysis.compare.ratios import Pair, pairs_of
from dashboard.analysis.compare.wording import admitting_all, bounded, overview, remarks, statement
from tests.audit.asked import answers
from tests.audit.by_hand import figure
from tests.audit.markets import Met, close, shows


def pairs(published, every):
    for market, found in answers(published)[::every]:
        for first, second in pairwise(market.curves):
            yield market, Pair(first, second, found.query, found.rates)


def bound(market, over, under):
    """A curve that ends may carry more. That bounds the ratio only if the other may not."""
    if market.ends(over) and not (market.ends(under) or market.estimate(under)):
        return "at least "
    return "at most " if market.ends(under) and not (market.ends(over) or market.estimate(over)) else ""


def test_a_ratio_and_its_bounds(published):
    met = Met()
    for market, pair in pairs(published, 2):
        said, both = statement(pair), (pair.other, pair.baseline)
        ranked, cautions = market.ranked(both), " ".join(said.cautions)
        met.says(said.sentence, "^There is no ratio", all(map(market.reading, both)) and len(ranked) < 2)
        if len(ranked) < 2:
            continue
        ahead, behind = ranked
        ratio, hollow = market.score(ahead) / market.score(behind), market.hollow(*ranked)
        stated = met.says(said.sentence, r"(?:carries |\()(at least |at most |)#×", True, market.rank_by)
        assert said.sentence.startswith(
            f"{'At peak, with no limits set' if market.unlimited else 'At your limits'}, {ahead.label}"
        )
        assert shows(stated[2], ratio, stated[1]) and stated[1] == bound(market, ahead, behind)
        met[stated[1]] += 1
        met.says(said.sentence, r"are level.* \(", close(ratio))
        met.says(said.sentence, "at equal load they are level", hollow)
        met.says(said.sentence, "depends on where", market.gap(ahead, behind) and not (hollow or close(ratio)))
        met.says(cautions, "may carry more", any(map(market.ends, both)))
        used = [market.reading(one).accelerators_used for one in ranked]
        unlike = all(used) and used[0] != used[1] and market.rank_by == "system"
        if each := met.says(cautions, "these two points give #×", unlike):
            assert shows(each[1], ratio * used[1] / used[0])
    met.check(13)


def test_a_lead_of_twice_the_best_at_equal_load_is_put_down_to_the_limits(published):
    met = Met()
    for market, pair in pairs(published, 1):
        if len(ranked := market.ranked((pair.other, pair.baseline))) < 2:
            continue
        ratio, ratios = market.score(ranked[0]) / market.score(ranked[1]), market.at_equal_load(*ranked)
        explained = market.hollow(*ranked) or market.gap(*ranked) or close(ratio) or market.unlimited
        owed = len(ratios) >= 3 and ratio >= 2 * max(ratios) and not explained
        if said := met.says(" ".join(statement(pair).cautions), "he lead comes from your limits: .* is #×", owed):
            assert shows(said[1], max(ratios))
            assert ("Much of the lead" in " ".join(statement(pair).cautions)) == (max(ratios) >= 1.005)
    met.check(1)


def test_the_range_at_equal_load(published):
    met = Met()
    for market, pair in pairs(published, 5):
        text, both = statement(pair).common_ground or "", (pair.other, pair.baseline)
        first, second = market.ranked(both) if all(map(market.score, both)) else both
        ratios = market.at_equal_load(first, second)
        if count := met.says(text, "At (?:all|the) # concurrencies", len(ratios) > 1):
            assert figure(count[1]) == len(ratios)
        met.says(text, "the one load that both", len(ratios) == 1)
        loads = [{point.concurrency for point in one.steps} for one in both]
        met.says(text, "never measured at the same concurrency", not set.intersection(*loads))
        met.says(text, "is within 5%", ratios and all(map(close, ratios)))
        if said := met.says(text, "measured, (.*) carries #×(?: to #×)? as much", not all(map(close, ratios))):
            assert said[1] == first.label and shows(said[2], min(ratios)) and shows(said[3] or said[2], max(ratios))
    met.check(5)


def test_the_ratio_at_every_floor(published):
    met = Met()
    for market, pair in pairs(published, 23):
        for band in pair.across_floors:
            for floor in (band.low + 1e-6, band.high):
                there, both = market.at(floor=floor), (pair.other, pair.baseline)
                assert bool(band.ratio) == all(map(there.score, both))
                if band.ratio:
                    said = met.says(bounded(band.ratio), "(at least |at most |)#×", True)
                    assert shows(said[2], there.score(pair.other) / there.score(pair.baseline), said[1])
                    assert said[1] in ("", bound(there, *both)) if floor < band.high else said[1] == bound(there, *both)
    met.check(1)


def test_what_stands_beside_a_ratio(published):
    met = Met()
    for market, pair in pairs(published, 3):
        if len(ranked := market.ranked(both := (pair.other, pair.baseline))) < 2:
            continue
        said, beside = statement(pair), "; ".join(remarks(pair.at_requirement))
        ending, used = sum(map(market.ends, both)), [market.reading(one).accelerators_used for one in ranked]
        met.says(beside, "both curves end here", ending == 2)
        met.says(beside, "either may carry more", ending == 1 and any(map(market.estimate, both)))
        told = market.hollow(*ranked) or (market.gap(*ranked) and not market.level(*ranked))
        unlike = all(used) and used[0] != used[1] and market.rank_by == "system"
        if sizes := met.says(said.sentence, ", on # accelerators against #", unlike and not told):
            assert list(map(figure, sizes.groups())) == used
        met.says(said.sentence, "as far as they were measured", ending == 2 and not (told or unlike))
    met.check(4)


def test_the_limits_that_give_each_a_reading_do_so_and_are_what_the_closest_points_need(published):
    met = Met()
    for market, found in answers(published):
        missing = [one for one in (*market.curves, *market.own) if not market.reading(one)]
        text, changes = admitting_all(found) or ("", {})
        if met.says(text, "^Allow .* to give each a reading", missing):
            then, closest = market.allowing(text), [min(one.steps, key=market.stretch) for one in missing]
            assert all(map(then.reading, missing)) and then.query == market.query | changes
            assert then.wait <= max(market.wait, *(market.ttft(point) + 1 for point in closest))
            assert then.floor >= min(market.floor, *(point.interactivity - 0.1 for point in closest))
            met["both limits"] += len(changes) == 2
    met.check(2)


def test_the_overview_of_three_or_four(published):
    met = Met()
    for number, (market, found) in enumerate(answers(published)[::2]):
        if len(curves := market.curves[: 3 + number % 2]) < 3:
            continue
        said = overview(pairs_of(curves, found.query, found.rates))
        text, ranked, meeting = said.sentence, market.ranked(curves), list(filter(market.reading, curves))
        met.says(text, "^None of these", not meeting)
        if met.says(text, "only .* meets your limits", len(meeting) == 1):
            assert f"only {meeting[0].label}" in text
        met.says(text, "^Too few", len(ranked) < 2 <= len(meeting))
        if lead := met.says(text, "limits(?: set)?, (.*) leads the(?:se)? # .*?with (at least )?#", len(ranked) > 1):
            first, second, *_ = ranked
            assert lead[1].startswith(first.label) and figure(lead[2]) == len(ranked)
            assert shows(lead[4], market.score(first)) and bool(lead[3]) == market.ends(first)
            met.says(text, ", but (?!at equal load).* is level", market.level(first, second))
            twins = [one for one in ranked if market.hollow(first, one)]
            if named := met.says(text, "at equal load it is level with (.*)", twins):
                assert all(one.label in named[1] for one in twins)
                met.says(" ".join(said.cautions), "The lead (comes from|depends on)", True)
    met.check(7)
