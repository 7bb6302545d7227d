"""Each sentence that Plan says of one demand, parsed and checked against plain loops over the points."""

import math
import re
from collections import Counter

import pytest

from dashboard.analysis.plan import portfolio_wording, wording
from tests.audit import plan_by_hand as slow
from tests.audit.by_hand import figure, twins
from tests.audit.plan_cases import ENOUGH, N, rows, shown


def check_measured(text, points, option, need):
    """Each point is named with its own figures, among them any that misses."""
    for part, point in zip(text.split("; "), points, strict=True):
        assert figure(re.search(f"at {N}", part)[1]) == shown(getattr(point, option.axis))
        wait, speed = re.search(f"{N} ms", part), re.search(f"{N} tokens/s per user", part)
        assert 0 <= figure(wait[1]) - slow.wait(point) < 1 if wait else slow.wait(point) <= need.max_ttft
        floor = need.min_interactivity
        assert 0 <= point.interactivity - figure(speed[1]) < 1 if speed else point.interactivity >= floor


def check_dropped(text, candidates, need):
    said = re.search(rf"{N} systems? would miss your limits at {N} ([^:]*): measured (.*?)\.(?: |$)", text)
    assert bool(said) == bool(candidates)
    if said:
        # Two fleets of one size may both be dropped, one for its users and one for its tokens.
        option = min(candidates, key=lambda one: (one.systems, abs(one.load - figure(said[2]))))
        assert figure(said[1]) == option.systems
        assert figure(said[2]) == pytest.approx(option.load, rel=0.005, abs=0.05)
        assert said[3].endswith(" each") == (option.working > 1)
        check_measured(said[4], option.sides, option, need)
    return bool(said)


def test_the_headline_names_the_cheapest_the_fewest_accelerators_and_those_level(cases):
    met = Counter()
    for case in (case for case in cases if case.found):
        text, best, outlays = case.headline, case.found[0], slow.outlays(case.found)
        basis = portfolio_wording.basis(case.sizing)
        assert re.sub("^Of the .*?, ", "", text).startswith(best.curve.label)
        assert figure(re.search(f"{N} system", text)[1]) == best.systems
        assert (" serves " in text) == (best.verdict == "meets") == (" may serve " not in text)
        assert "that meets" not in basis or (len(case.found), best.verdict) == (1, "meets")
        if best.cost:
            assert figure(re.search(rf"\${N} an hour", text)[1]) == shown(best.cost)
            assert figure(re.search(rf"\${N} a month", wording.tally(case.sizing))[1]) == shown(best.cost * 730)
            if "at most" in text:
                assert figure(re.search(rf"\${N} an hour", text)[1]) >= best.cost - 1e-6
                assert figure(re.search(rf"\${N} a month", wording.tally(case.sizing))[1]) >= best.cost * 730 - 1e-6
        elif best.accelerators:
            assert figure(re.search(f"with {N}", text)[1]) == best.accelerators
        level = [one for one, outlay in zip(case.found[1:], outlays[1:], strict=False) if outlay * 20 < outlays[0] * 21]
        assert text.endswith(" level.") == bool(level) == ("level with the runner-up" in basis)
        assert len(level) > 2 or all(one.curve.label in text.split(", and ", 1)[1] for one in level)
        leads = len(outlays) > 1 and not level
        assert ("for the least" in text) == bool(leads and best.cost)
        assert ("on the fewest accelerators" in text) == (leads and not best.cost)
        assert basis.startswith("Cheapest") == bool(len(outlays) > 1 and best.cost)
        assert basis.startswith("Fewest accelerators") == (len(outlays) > 1 and not best.cost)
        assert text.startswith(f"Of the {len(outlays)} with a") == (1 < len(outlays) < len(case.found))
        met.update(re.findall("for the least|fewest accelerators|level|may serve|Of the|that meets", text + basis))
    assert len(met) == 6 and min(met.values()) >= ENOUGH, met


def test_a_row_is_level_only_under_five_percent_behind(cases):
    met = Counter()
    for case, _, option, text in rows(cases):
        outlays, place = slow.outlays(case.found), case.found.index(option)
        ratio = outlays[place] / outlays[0] if 0 < place < len(outlays) else math.inf
        assert ("Level with no. 1: the same" in text) == math.isclose(ratio, 1)
        assert ("Level with no. 1: under 5%" in text) == (1 < round(ratio, 9) < 1.05)
        met.update(re.findall("no. 1: (the same|under 5%)", text))
    assert len(met) == 2, met


def test_a_break_even_price_matches_the_cheapest_and_a_little_more_does_not(cases):
    met = Counter()
    for case, fleet, option, _ in rows(cases):
        text, cheapest = wording.break_even(case.sizing, fleet), case.found[0].cost
        quote = case.quotes.get(option.curve.id, slow.Quote(0))
        chargeable = option.accelerators or quote.per != "accelerator-hour"
        assert bool(text) == bool(cheapest and chargeable and option is not case.found[0])
        if not text:
            continue
        said = re.match(rf"Breaks even at \${N} (?:per (\S+hour)|to buy)(?:, (\d+)% below)?", text)
        price = figure(said[1]) if said else 1e-9
        at, above = (
            min(one.cost for one in slow.kept(option.curve, case.need, quote._replace(price=tried)))
            for tried in (price, price * 1.011)
        )
        assert above > cheapest
        if said:
            assert at <= cheapest * (1 + 1e-9) and (said[2] or "purchase") == quote.per
            assert not said[3] or int(said[3]) == pytest.approx(100 * (1 - price / quote.price), abs=1.5)
            assert said[3] != "100"
        else:
            assert text.startswith("No price") and quote.electricity
        met[quote.per if said else "none"] += 1
    assert len(met) == 4 and min(met.values()) >= ENOUGH, met


def test_at_most_needs_a_curve_that_ends_within_the_limits_and_a_fleet_that_meets_them(cases):
    met = 0
    for case, fleet, option, text in rows(cases):
        last = option.curve.steps[-1]
        ends = any(one.point.concurrency == last.concurrency for one in slow.kept(option.curve, case.need))
        bounded = ends and option.working > 1 and option.verdict == "meets"
        assert wording.systems(fleet).startswith("at most") == bounded
        assert option is not case.found[0] or ("at most" in case.headline) == bounded
        assert (f"Its curve ends at {last.concurrency:,} " in text) == (ends and option.working > 1)
        met += bounded
    assert met >= ENOUGH


def test_fewer_systems_would_do_only_if_they_meet_the_limits(cases):
    met = 0
    for case, _, option, text in rows(cases):
        sure = [one for one in slow.options(option.curve, case.need) if one.verdict == "meets"]
        fewer = min((one for one in sure if one.systems < option.systems), key=lambda one: one.systems, default=None)
        said = re.search(f"{N} systems? would do", text)
        assert bool(said) == bool(fewer and not option.cost)
        if said:
            assert figure(said[1]) == fewer.systems and fewer.point.accelerators_used > option.point.accelerators_used
            met += 1
    assert met


def test_a_close_fit_is_one_that_five_percent_less_would_not_cover(cases):
    met = 0
    for case, _, option, text in rows(cases):
        close = 0.95 * option.point.system_tps * option.working < (case.need.tokens_per_s or 0)
        assert ("A close fit" in text) == close
        met += close
    assert met >= ENOUGH


def test_each_row_gives_its_load_how_full_it_is_and_the_points_either_side(cases):
    met = Counter()
    for case, _, option, text in rows(cases):
        said = re.match(rf"Each runs {N} [^,]*, (under )?(\d+)% full: measured (.*?)\.(?: |$)", text)
        full = 100 * option.load / getattr(option.point, option.axis)
        assert figure(said[1]) == pytest.approx(option.load, rel=0.005, abs=0.05)
        assert full < 1 if said[2] else abs(int(said[3]) - full) < 0.501
        check_measured(said[4], option.sides, option, case.need)
        warned = " ".join([text, *(case.cautions if option is case.found[0] else ())])
        assert warned.count("may miss your limits") == (option.verdict == "unsure")
        met[option.axis, option.verdict] += 1
    assert len(met) == 4 and min(met.values()) >= ENOUGH, met


def test_beside_an_unsure_fleet_stands_the_smallest_that_meets_the_limits(cases):
    met = 0
    for case, _, option, text in rows(cases):
        warned = " ".join([text, *(case.cautions if option is case.found[0] else ())])
        sure = [one.systems for one in slow.options(option.curve, case.need) if one.verdict == "meets"]
        said = [figure(count) for count in re.findall(rf"{N} systems? would meet them", warned)]
        assert said == ([min(sure)] if sure and option.verdict == "unsure" else [])
        met += len(said)
    assert met >= ENOUGH


def test_the_smallest_dropped_fleet_is_named_with_the_figures_that_dropped_it(cases):
    met = Counter()
    for case, _, option, text in rows(cases):
        dropped = [one for one in slow.options(option.curve, case.need) if one.verdict == "dropped"]
        met["smaller"] += check_dropped(text, [one for one in dropped if one.systems < option.systems], case.need)
    for case in cases:
        for miss in case.sizing.misses():
            text = wording.why_never(case.sizing, miss)
            met["every"] += check_dropped(text, slow.options(miss.curve, case.need), case.need)
    # Only a curve that misses the limits at its lowest load can lose every fleet, which published ones seldom do.
    assert met["smaller"] >= ENOUGH and (met["every"] or cases[0].need.model != "fable"), met


def test_cost_per_token_is_that_of_a_full_system_and_says_so(cases):
    met = 0
    for case, fleet, option, _ in rows(cases):
        text = " ".join(wording.particulars(case.sizing, fleet))
        said = re.search(rf"\${N} per million output tokens at (\d+)% utilisation of a full system", text)
        assert bool(said) == bool(option.cost)
        if said:
            millions = option.systems * option.point.system_tps * 3600 * int(said[2]) / 100 / 1e6
            assert figure(said[1]) == pytest.approx(option.cost / millions, rel=0.01 if fleet.at_most else 0.005)
            assert not fleet.at_most or figure(said[1]) >= option.cost / millions * (1 - 1e-8)
            met += 1
    assert met >= ENOUGH


def test_a_gap_is_blamed_only_if_it_is_there_and_could_erase_half_of_the_lead(cases):
    met = 0
    for case in cases:
        if said := re.search(f"were measured: (.*?) has none between {N} and {N}", " ".join(case.cautions)):
            span, outlays = (figure(said[2]), figure(said[3])), slow.outlays(case.found)
            rival = next(o for o in case.found[1:] if (o.curve.label, o.point.concurrency) == (said[1], span[0]))
            assert span in slow.neighbours(rival.curve)
            pair = ((case.found[0], outlays[0]), (rival, outlays[case.found.index(rival)]))
            ahead, behind = (outlay * slow.estimated_systems(one, case.need) / one.systems for one, outlay in pair)
            assert behind - ahead < (pair[1][1] - pair[0][1]) / 2
            assert ("The lead depends" in str(case.cautions)) == (round(pair[1][1] / pair[0][1], 9) >= 1.05)
            met += 1
    assert met >= ENOUGH


def test_a_lead_between_curves_that_are_level_at_equal_load_is_flagged_with_its_cause(cases):
    met = Counter()
    for case, _, option, remarks in rows(cases):
        best, outlays, place = case.found[0], slow.outlays(case.found), case.found.index(option)
        if not 0 < place < len(outlays):
            continue
        text = "".join(case.cautions[:1]) if place == 1 else remarks
        lead, by_price = outlays[place] / outlays[0], outlays[place] / option.systems / (outlays[0] / best.systems)
        unexplained = round(by_price, 9) < 1.05 or round(2 * by_price - lead, 9) < 1
        flagged = twins(best.curve, option.curve) and round(lead, 9) >= 1.05 and unexplained
        assert ("at equal load" in text) == flagged
        if not flagged:
            continue
        cause = re.search(r"at equal load.*?, (?:which|but) (.*?)\.(?: |$)", text)[1]
        assert option.systems > best.systems
        repeated = f"{option.curve.label} has none between {option.point.concurrency:,} "
        assert place > 1 or repeated not in str(case.cautions)
        if gap := re.search(f"no point at {N}", cause):
            assert figure(gap[1]) == best.point.concurrency
            assert all(point.concurrency != best.point.concurrency for point in option.curve.steps)
            met["gap"] += 1
        elif "it measured" in cause:
            for part in cause.split("; "):
                axis = "system_tps" if part.endswith("tokens/s") else "concurrency"
                at = figure(re.search(f" at {N}", part)[1])
                point = min(option.curve.steps, key=lambda one: abs(getattr(one, axis) - at))
                assert not slow.meets(point, case.need)
                check_measured(part, [point], option._replace(axis=axis), case.need)
            met["limit"] += 1
        else:
            fewest = min(one.systems for one in slow.kept(option.curve, case.need))
            there = [one for one in option.curve.steps if one.concurrency == best.point.concurrency]
            assert ("uses less" in cause) == (fewest <= best.systems)
            assert "uses less" in cause or 1 < best.point.system_tps / there[0].system_tps < 1.05
    assert met["gap"] and met["limit"], met
