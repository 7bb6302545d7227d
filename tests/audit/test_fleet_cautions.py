"""Plan's tally, cautions and written sums, against plain loops over the points."""

import re
from collections import Counter

import pytest

from dashboard.analysis.plan import wording
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import NO_RATES
from dashboard.analysis.query.selection import select
from tests.audit import plan_by_hand as slow
from tests.audit.by_hand import figure
from tests.audit.plan_cases import ENOUGH, N, rows, shown


def allowing(need, text):
    wait, speed = re.search(f"{N} ms", text), re.search(f"{N} tokens/s", text)
    assert wait or speed
    return need._replace(
        max_ttft=figure(wait[1]) if wait else need.max_ttft,
        min_interactivity=figure(speed[1]) if speed else need.min_interactivity,
    )


def ends_within(curve, need):
    return any(option.point is curve.steps[-1] for option in slow.kept(curve, need))


def ranked(case):
    return case.found[: max(1, len(slow.outlays(case.found)))]


def test_the_tally_counts_systems_as_meeting_the_limits_only_if_all_their_fleets_do(cases):
    met = Counter()
    for case in (case for case in cases if case.found):
        curves, text = case.sizing.selection.shown, wording.tally(case.sizing)
        with_reading = [one for one in curves if slow.options(one, case.need)]
        sure = [option for option in case.found if option.verdict == "meets"]
        assert bool(re.search("meets? your limits", text)) == (len(sure) == len(with_reading))
        if said := re.search(rf"{N} of {N} [\w ]*meets? your limits", text):
            assert (figure(said[1]), figure(said[2])) == (len(sure), len(curves))
        met["counted"] += bool(said)
        met["only a rival in doubt"] += case.found[0].verdict == "meets" and len(sure) < len(case.found)
    assert min(met.values()) >= ENOUGH, met


def test_fewer_systems_may_do_only_where_a_curve_ends_within_the_limits(cases):
    met = 0
    for case in (case for case in cases if case.found):
        ending = [one for one in ranked(case) if ends_within(one.curve, case.need) and one.working > 1]
        said = [note for note in case.cautions if "Fewer systems may do" in note]
        assert len(said) == bool(ending)
        if said:
            assert ("the order may change" in said[0]) == (len(ranked(case)) > 1 and ending != case.found[:1])
            assert len(ending) > 1 or said[0].startswith(f"The curve of {ending[0].curve.label} ends")
        met += len(said)
    assert met >= ENOUGH


def test_a_fleet_hangs_on_the_limits_only_if_at_most_twice_them_would_halve_it(cases):
    met = 0
    for case in cases:
        if said := re.search(rf"hangs on your limits\. Allow (.*?) to need only {N} system", " ".join(case.cautions)):
            best, need = case.found[0], allowing(case.need, said[1])
            (there,) = slow.fleets([best.curve], need, case.quotes)
            assert (there.systems, there.verdict) == (figure(said[2]), "meets")
            assert 2 * there.systems <= best.systems
            assert need.max_ttft <= 2 * case.need.max_ttft + 1
            assert need.min_interactivity >= case.need.min_interactivity / 2 - 1
            met += 1
    assert met >= ENOUGH


def test_the_limits_that_the_closest_point_needs_admit_a_point(cases):
    met = 0
    for case in cases:
        for reading in case.sizing.misses():
            text = wording.why_never(case.sizing, reading)
            assert text.startswith("No measured point") == (not slow.options(reading.curve, case.need))
            if said := re.search(r"The closest needs (.*?)\.(?: |$)", text):
                assert slow.options(reading.curve, allowing(case.need, said[1]))
                met += 1
    assert met >= ENOUGH


def test_the_written_sums_work_out(cases):
    met = Counter()
    for case, fleet, option, _ in rows(cases):
        left, right = wording.fleet_sum(case.sizing, fleet).split(" = ", 1)
        above, below = left.split(" ÷ ")
        quotient = 1 / figure(re.search(N, below)[1])
        for factor in re.findall(N, above):
            quotient *= figure(factor)
        assert figure(re.search(N, right)[1]) == pytest.approx(quotient, rel=0.005, abs=0.0051)
        assert figure(re.search(f"{N} systems?$", right)[1]) == option.systems
        costs = wording.cost_sum(case.sizing, fleet)
        assert bool(costs) == bool(option.cost)
        if costs:
            said = re.search(rf"^{N} × .* = \${N} an hour, \${N} a month(, without electricity)?$", costs)
            assert [figure(one) for one in said.groups()[:3]] == [
                option.systems,
                shown(option.cost),
                shown(option.cost * 730),
            ]
            quote = case.quotes[option.curve.id]
            assert bool(said[4]) == (quote.per == "purchase" and not (quote.electricity and option.point.power_kw))
            met[bool(said[4])] += 1
    assert len(met) == 2 and min(met.values()) >= ENOUGH, met


def test_costs_on_unlike_terms_get_a_caution(cases):
    met = Counter()
    for case in (case for case in cases if case.found):
        text = " ".join(case.cautions)
        priced = [(one, case.quotes[one.curve.id]) for one in ranked(case) if one.cost]
        mixed = len({quote.per == "purchase" for _, quote in priced}) == 2
        assert ("A purchase is compared with a rental" in text) == mixed
        unpowered = [one.curve.label for one, quote in priced if quote.electricity and not one.point.power_kw]
        assert ("Costed without electricity" in text) == bool(unpowered)
        assert all(label in text.split("for lack of a power figure")[-1] for label in unpowered)
        met.update({"mixed": mixed, "unpowered": bool(unpowered)})
    assert min(met.values()) >= ENOUGH, met


def test_a_rival_that_takes_fewer_accelerators_in_whole_systems_is_named(published):
    query = Query(model="kimi-k3", max_ttft=7000, min_interactivity=20, users=3000)
    found = wording.cautions(Sizing(select(published, query), query, NO_RATES))
    # 6 systems of 48 with 32 in use in each, against 7 of 32.
    assert "Counting idle accelerators too, Google · 32× GB300 takes fewer: 224 against 288." in found


def test_idle_accelerators_get_a_caution_only_where_they_change_the_order(cases):
    for case in (case for case in cases if case.found):
        counted = [one for one in ranked(case) if one.accelerators and not one.cost]
        held = [max(one.accelerators, one.systems * (one.curve.head.accelerators or 0)) for one in counted]
        said = re.search(f"takes fewer: {N} against {N}", " ".join(case.cautions))
        expected = [min(held), held[0]] if held and min(held) < held[0] else None
        assert (said and list(map(figure, said.groups()))) == expected
