"""A portfolio's totals and single-submitter sentences, parsed and checked against plain loops over the points."""

import math
import random
import re
from collections import Counter

import pytest

from dashboard.analysis.plan import portfolio_wording
from dashboard.analysis.plan.portfolio import Application, Portfolio
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import Rates
from dashboard.analysis.query.selection import select
from tests.audit import plan_by_hand as slow
from tests.audit.by_hand import figure

N = r"(\d[\d,]*(?:\.\d+)?)"


@pytest.fixture(scope="module", params=["published", "fictional"])
def cases(request, published):
    """Each plan, with every curve's fleet for each application that has any."""
    draw, found = random.Random(3), []
    is_published = request.param == "published"
    for results in [published] * 150 if is_published else [slow.fictional(draw) for _ in range(10)] * 12:
        curves = {model: select(results, Query(model=model)).shown for model in sorted(results.curve_counts)}
        quotes = slow.some_quotes(draw, [curve.id for some in curves.values() for curve in some])
        models = draw.choices(list(curves), k=draw.randint(2, 3))
        needs = [slow.some_need(draw, model, 300, 40000 if is_published else 3000) for model in models]
        applications = [Application(f"App {place}", need._asdict()) for place, need in enumerate(needs)]
        fleets = {one.name: slow.fleets(curves[n.model], n, quotes) for one, n in zip(applications, needs, strict=True)}
        if served := {name: some for name, some in fleets.items() if some}:
            found.append((Portfolio(results, applications, Query(), Rates.of(quotes)), served))
    return found


def cost_of(fleets):
    return sum(one.cost or math.inf for one in fleets)


def count_of(fleets):
    return sum(one.accelerators or math.inf for one in fleets)


def check_totals(text, fleets):
    assert figure(re.search(f"{N} system", text)[1]) == sum(one.systems for one in fleets)
    count = re.search(rf"{N}(?: of \S+)? accelerator", text)
    assert (figure(count[1]) if count else math.inf) == count_of(fleets)
    power, cost = re.search(f"{N} kW", text), re.search(rf"\${N} an hour \(\${N} a month", text)
    assert bool(power) == all(one.point.power_kw for one in fleets)
    assert bool(cost) == all(one.cost for one in fleets)
    if power:
        assert figure(power[1]) == pytest.approx(sum(one.systems * one.point.power_kw for one in fleets), rel=0.005)
    if cost:
        assert (figure(cost[1]), figure(cost[2]) / 730) == pytest.approx((cost_of(fleets),) * 2, rel=0.001)
    unsure = sum(one.verdict == "unsure" for one in fleets)
    assert len(re.findall("may miss|may serve", text)) == bool(unsure)
    assert not (counted := re.search(r"but (\d+) fleet", text)) or int(counted[1]) == unsure
    assert "at most" not in text or not unsure


def test_the_summary_adds_up_the_best_fleets_and_flags_those_in_doubt(cases):
    met = Counter()
    for plan, served in cases:
        text, best = portfolio_wording.summary(plan), [some[0] for some in served.values()]
        assert figure(re.match(N, text)[1]) == len(best)
        check_totals(text, best)
        partial = portfolio_wording.partial_totals(plan.totals, "USD") or ""
        priced = [one for one in best if one.cost]
        said = re.search(rf"\${N} an hour .*? for (\d+) of the (\d+)", partial)
        assert bool(said) == (0 < len(priced) < len(best))
        if said:
            assert tuple(map(figure, said.groups())) == pytest.approx((cost_of(priced), len(priced), len(best)), 0.001)
        met.update(re.findall("at most|may miss|an hour|kW|Not every", text + partial))
    assert len(met) == 5 and min(met.values()) >= 3, met


def test_the_single_submitter_serves_most_and_is_the_cheapest_or_smallest_of_those(cases):
    met = Counter()
    for plan, served in cases:
        if not (text := portfolio_wording.single_submitter(plan)):
            continue
        offers, best = {}, [some[0] for some in served.values()]
        for name, some in served.items():
            for one in some:
                if submitter := one.curve.head.organization:
                    offers.setdefault(submitter, {}).setdefault(name, one)
        most = max(map(len, offers.values()))
        rivals = {submitter: list(offer.values()) for submitter, offer in offers.items() if len(offer) == most}
        if said := re.fullmatch(r"This plan already buys from a single submitter, (.*)\.", text):
            assert {one.curve.head.organization for one in best} == {said[1]}
            met["already"] += 1
        elif said := re.match(r"No single submitter serves all (\d+)\. (.*?) (?:may )?serves? (\d+)", text):
            assert int(said[1]) == len(served) > most == int(said[3]) == len(offers[said[2]])
            assert re.findall(r"App \d", text) == [name for name in served if name not in offers[said[2]]]
            check_totals(text, rivals[said[2]])
            met["none"] += 1
        else:
            said = re.match(r"From a single (?:named )?submitter, the (.*?) is (.*?):", text)
            mine, costs = rivals[said[2]], [cost_of(some) for some in rivals.values()]
            assert most == len(served)
            check_totals(text, mine)
            if said[1] == "cheapest":
                assert cost_of(mine) == pytest.approx(min(costs))
                unpriced = re.search(r"Not compared: (\d+)", text)
                assert (int(unpriced[1]) if unpriced else 0) == costs.count(math.inf)
                extra, more = cost_of(mine) - cost_of(best), re.search(rf"\${N} an hour \({N}%\) more", text)
                assert ("the same as" in text) == (extra < 1e-9) == (not more)
                assert not more or figure(more[1]) == pytest.approx(extra, rel=0.005)
                assert not more or figure(more[2]) == pytest.approx(100 * extra / cost_of(best), abs=0.051)
                met["more"] += bool(more)
            else:
                assert count_of(mine) == min(map(count_of, rivals.values())) < min(costs) == math.inf
            met[said[1]] += 1
    assert len(met) == 5 and all(met.values()), met
