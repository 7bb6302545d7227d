"""Random purchases on curves that are not monotonic, against plain loops that try every plan."""

import itertools
import math
import random

import pytest

from dashboard.analysis.plan import frontier, per_token_wording, purchase_wording, risk_wording
from dashboard.analysis.plan.review import Review
from dashboard.exports.spreadsheet.plan_rows import plan_json
from dashboard.web.stores.purchase import open_purchase, purchase_file, reviewed
from tests.builders import curve, results_of
from tests.plans import plan_of, purchase_of


class Case:
    def __init__(self, seed, count=None):
        self.draw = draw = random.Random(seed)
        self.curves, self.quotes, self.rows = [], [], []
        for name in "abc":
            loads, used, watts = (
                sorted(draw.sample(range(4, 200), 4)),
                sorted(draw.choices((4, 8), k=4)),
                draw.randint(1, 9),
            )
            points = [
                (
                    50,
                    load * draw.uniform(20, 60),
                    draw.choice((100, 100, 300, 900)),
                    {"concurrency": load, "accelerators_used": n, "power_kw": n * watts},
                )
                for load, n in zip(loads, used, strict=True)
            ]
            self.curves.append(curve(name, *points))
            for billing in draw.sample(("always", "when-used"), draw.randint(1, 2)):
                per = draw.choice(("system-hour", "accelerator-hour"))
                price = draw.randint(2, 9) * (6 if per == "system-hour" else 1) * (1 if billing == "always" else 2)
                self.quotes.append({"system_id": f"{name} box", "price": price, "per": per, "billing": billing})
        for place in range(count or draw.randint(2, 4)):
            start, length = draw.randrange(24), draw.choice((4, 8, 12, 24))
            row = {"name": f"App {place}", "model": "fable", "max_ttft": draw.choice((200, 500, 1000))}
            row |= {"headroom": draw.choice((0, 20)), "spares": draw.choice((0, 0, 1)), "input_per_output": 3}
            row |= {"hours": f"{start}-{(start + length) % 24}", "on": {(start + n) % 24 for n in range(length)}}
            row |= draw.choice(({"users": draw.randint(5, 400)}, {"tokens_per_day": draw.randint(1, 300) * 10**6}))
            self.rows.append(row | ({"choice": "x"} if place < 2 and seed % 3 == 0 else {}))
        self.results = results_of(*self.curves)

    def plan(self, **settings):
        return plan_of(self.results, self.rows, self.quotes, **settings)

    def fleets(self, rows):
        """(cost a year, kW) of every fleet that serves these together."""
        by_hour = {tuple(at for at, row in enumerate(rows) if hour in row["on"]) for hour in range(24)} - {()}
        hours = len(set().union(*(row["on"] for row in rows)))
        for points in self.curves:
            for bought in points:
                allowed = [one for one in points if one.accelerators_used <= bought.accelerators_used]
                allowed = allowed if len(rows) > 1 else [bought]
                sizes = [min(systems_at(one, points, [rows[at] for at in on]) for one in allowed) for on in by_hour]
                systems = max(sizes) + max(row["spares"] for row in rows)
                for quote in self.quotes:
                    if quote["system_id"] == bought.system and systems < math.inf:
                        each = quote["price"] * (bought.accelerators_used if quote["per"] == "accelerator-hour" else 1)
                        yield (
                            systems * each * 365 * (24 if quote["billing"] == "always" else hours),
                            systems * bought.power_kw,
                        )

    def every_plan(self, share):
        served = [row for row in self.rows if any(self.fleets([row]))]
        alternatives = [[row] for row in served if "choice" in row] or [[]]
        for one in alternatives:
            rows = [*one, *(row for row in served if "choice" not in row)]
            for groups in splits(rows) if share else [[[row] for row in rows]]:
                for fleets in itertools.product(*(set(self.fleets(group)) for group in groups)):
                    yield sum(cost for cost, _ in fleets), sum(kw for _, kw in fleets)


def need(point, rows, *, headroom=False):
    return sum(
        (
            row["users"] / point.concurrency
            if "users" in row
            else row["tokens_per_day"] / len(row["on"]) / 3600 / point.system_tps
        )
        * (1 + headroom * row["headroom"] / 100)
        for row in rows
    )


def meets(point, rows):
    return point.ttft_p95_ms <= min(row["max_ttft"] for row in rows)


def sides(points, rows, systems):
    """The nearest points that carry no more than each system's load, and no less."""
    below = [one for one in points if need(one, rows) >= systems - 1e-9]
    above = [one for one in points if need(one, rows) <= systems + 1e-9]
    return min(below, key=lambda one: need(one, rows), default=None), max(above, key=lambda one: need(one, rows))


def systems_at(point, points, rows):
    systems = math.ceil(need(point, rows, headroom=True) - 1e-9)
    below, above = sides(points, rows, systems)
    dropped = below and not meets(below, rows) and not meets(above, rows)
    return systems if meets(point, rows) and not dropped else math.inf


def splits(rows):
    if not rows:
        yield []
    for rest in splits(rows[1:]) if rows else ():
        yield [[rows[0]], *rest]
        yield from ([*rest[:at], [rows[0], *rest[at]], *rest[at + 1 :]] for at in range(len(rest)))


@pytest.mark.parametrize("share", [False, True])
def test_the_plan_is_the_cheapest_of_all_and_under_a_cap_the_cheapest_that_keeps_it(share):
    outcomes = set()
    for case in map(Case, range(40)):
        plans, free = list(case.every_plan(share)), case.plan(share=share)
        if not free.orders:
            continue
        assert free.totals.annual_cost == pytest.approx(min(plans)[0])
        cap = round(free.totals.power_kw * case.draw.uniform(0.4, 1.1))
        capped, keeping = case.plan(share=share, power_cap=cap), [one for one in plans if one[1] <= cap]
        assert (capped.against_cap == "over") == (not keeping)
        if keeping:
            assert capped.totals.annual_cost == pytest.approx(min(keeping)[0])
            assert capped.totals.power_kw <= cap
            assert not capped.runner_up or capped.runner_up.plan.totals.power_kw <= cap
        assert all(text.endswith(".") for text in (*purchase_wording.verdicts(capped), *risk_wording.risks(capped)))
        outcomes.add((capped.is_capped, bool(keeping)))
    assert len(outcomes) == 3


@pytest.mark.parametrize("count", [4, 12])
def test_a_shared_fleet_covers_every_hour_and_never_costs_more(count):
    verdicts = set()
    for case in (Case(seed, count) for seed in range(25)):
        plan, apart = case.plan(share=True), case.plan()
        if not plan.orders:
            continue
        saving = apart.totals.annual_cost - plan.totals.annual_cost
        assert saving > 0.01 if plan.plan.shares else saving == pytest.approx(0, abs=1e-6)
        assert (plan.sharing_saves, apart.sharing_saves) == pytest.approx((saving, saving), abs=1e-5)
        assert sum(plan.annual_costs.values()) == pytest.approx(plan.totals.annual_cost)
        for order in (order for order in plan.orders if order.is_shared):
            rows = [row for row in case.rows if row["name"] in [entry.name for entry in order.entries]]
            points, fleet, doubts = order.fleet.curve.points, order.fleet, set()
            for hour, state in enumerate(order.hours):
                on = [row for row in rows if hour in row["on"]]
                assert bool(state) == bool(on)
                if state:
                    fitting = [one for one in points if one.accelerators_used * fleet.systems <= fleet.accelerators]
                    assert state.systems in [systems_at(one, points, on) for one in fitting]
                    assert state.systems + max(row["spares"] for row in rows) <= fleet.systems
                    assert 0 < state.full <= 1
                    sure = all(meets(one, on) for one in sides(points, on, state.systems) if one)
                    assert state.running.verdict == ("meets" if sure else "unsure")
                    doubts.add(state.running.verdict)
            assert fleet.running.verdict == max(doubts)
            verdicts |= doubts
    assert verdicts == {"meets", "unsure"}


def test_at_the_break_even_the_api_costs_what_the_fleet_does_and_the_steps_pass_through_the_fleet():
    beyond = set()
    for case in map(Case, range(20)):
        price = case.draw.choice((0.5, 5, 50))
        api = {"model": "fable", "input": price / 5, "output": price}
        for entry, (one,) in plan_of(case.results, case.rows, case.quotes, [api]).comparisons.items():
            row = case.rows[int(entry.name[4:])]
            if fleet := entry.best:
                assert 365 * one.break_even * (price + 3 * price / 5) / 1e6 == pytest.approx(fleet.annual_cost)
                rate = one.break_even / len(row["on"]) / 3600 * (1 + row["headroom"] / 100)
                assert (one.at_break_even == "beyond") == (rate > (fleet.systems - row["spares"]) * fleet.system_tps)
                beyond.add("carries only" in per_token_wording.break_even(one))
                if "tokens_per_day" in row and one.steps[0].systems == 1 + row["spares"]:
                    (step,) = (step for step in one.steps if step.above < row["tokens_per_day"] <= step.up_to)
                    assert (step.systems, step.annual_cost) == pytest.approx((fleet.systems, fleet.annual_cost))
    assert beyond == {True, False}


def test_saving_and_opening_changes_no_figure():
    for case in map(Case, range(15)):
        settings = {"share": case.draw.random() < 0.5, "budget": "2.5M", "power_cap": 300, "currency": "Euro"}
        api = {"model": "fable", "input": "0,25", "output": 1.125}
        before = Review(purchase_of(case.rows, case.quotes, [api], requests_per_user=1.5, **settings), case.results)
        after = reviewed(open_purchase(purchase_file(before), "p.json", case.results)[0], case.results)
        assert (before.faults, after.changes, after.currency) == ([], [], "EUR")
        assert plan_json(after.plan, []) == plan_json(before.plan, [])


def test_a_search_that_is_cut_short_still_keeps_the_cap_and_does_not_claim_the_cheapest(monkeypatch):
    case = Case(1, 12)
    cap = round(case.plan().totals.power_kw * 0.9)
    exact = case.plan(power_cap=cap)
    monkeypatch.setattr(frontier, "_MOST_PLANS_HELD", 24)
    rough = case.plan(power_cap=cap)
    assert rough.totals.power_kw <= cap
    assert ["plan found" in purchase_wording.power(plan) for plan in (exact, rough)] == [False, True]


def test_many_applications_under_a_cap_cost_what_a_table_of_every_kw_gives():
    for case in (Case(seed, 15) for seed in (1, 2, 4, 5, 7, 8)):
        least = {0: 0}  # by kW
        for fleets in filter(None, (set(case.fleets([row])) for row in case.rows)):
            sums = sorted(
                ((cost + more, kw + extra) for kw, cost in least.items() for more, extra in fleets), reverse=True
            )
            least = {kw: cost for cost, kw in sums}
        for cap in (min(least), (min(least) + min(least, key=least.get)) // 2):
            plan = case.plan(power_cap=cap)
            assert plan.totals.annual_cost == pytest.approx(min(cost for kw, cost in least.items() if kw <= cap))
