"""Where a fleet stands against the ranking of single systems, and where an own curve's would, by plain loops."""

import random

from dashboard.analysis.plan import wording
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.rates import NO_RATES
from tests.audit import plan_by_hand as slow
from tests.audit.asked import answers
from tests.audit.by_hand import figure
from tests.audit.markets import UNITS, Met


def sized(published):
    """The ranking audit's markets at P95, each with a demand, and some without their prices."""
    draw = random.Random(9)
    for market, found in answers(published):
        if market.percentile == 95:
            need = slow.Need(market.model, market.wait, market.floor, round(10 ** draw.uniform(1, 4)), None, 1, 0, 0)
            rates = found.rates if market.rank_by == "dollar" or draw.random() < 0.5 else NO_RATES
            sizing = Sizing(found.selection, found.query.but(users=need.users), rates)
            yield market, found, sizing, slow.fleets([*market.curves, *market.own], need, rates.quotes)


def test_the_report_says_when_the_best_purchase_is_not_the_first_system(published):
    met = Met()
    for market, found, sizing, fleets in sized(published):
        best = next((one for one in fleets if one.curve in market.curves), None)
        other = best and market.ranked() and market.ranked()[0] is not best.curve
        theirs = other and next((one for one in fleets if one.curve is market.ranked()[0]), None)
        compared = theirs and (theirs.cost if best.cost else theirs.accelerators)
        text, start = wording.why_another(sizing, found) or "", "It is not the system that ranks first by (.*)"
        if said := met.says(text, f"{start}: whole fleets are compared by (.*)[.]", compared, market.rank_by):
            assert said.groups() == (UNITS[market.rank_by], "cost" if best.cost else "accelerators")
        if said := met.says(text, f"{start}, which is not compared: (.*)[.]", other and not compared, "not compared"):
            assert ("would miss your limits" in said[2]) == (not theirs)
        met["the same"] += bool(best and not other)
    met.check(6)


def test_an_own_fleet_would_rank_behind_every_published_one_that_takes_less(published):
    met = Met()
    for market, _, sizing, fleets in sized(published):
        rivals = [one for one in fleets if one.curve in market.curves]
        outlay = "cost" if any(one.cost for one in rivals) else "accelerators"
        for own in (one for one in fleets if one.curve in market.own):
            (fleet,) = (one for one in sizing.fleets if one.curve is own.curve)
            ours, theirs = getattr(own, outlay), list(filter(None, (getattr(one, outlay) for one in rivals)))
            if said := met.says(" ".join(wording.remarks(sizing, fleet)), r"it would rank no\. #", ours):
                less, no_more = (sum(one < ours + slack for one in theirs) for slack in (-1e-9, 1e-9))
                assert less < figure(said[1]) <= no_more + 1
                met["behind"] += less > 0
    met.check(2)
