"""What qualifies a fleet: looser limits that would shrink it, gaps between points, and curves that end early."""

import pytest

from dashboard.analysis.plan import wording
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.rates import Quote, Rates
from tests.builders import ask, curve, results_of


def size(*curves, price=1, **query):
    """Every system has the same price, so costs are as the numbers of systems."""
    rates = Rates.of({points[0].curve_id: Quote(price) for points in curves})
    answer = ask(results_of(*curves), rates, **query)
    return Sizing(answer.selection, answer.query, rates)


def twelve_systems(*later):
    """For 1,200 users within 100 ms. Later points are (concurrency, wait)."""
    points = ((50, 10 * load, wait, {"concurrency": load}) for load, wait in ((100, 100), *later, (5000, 9000)))
    return size(curve("A", *points), users=1200, max_ttft=100)


@pytest.mark.parametrize(
    ("later", "savings"),
    [
        pytest.param([(101, 105), (110, 110)], [(110, 11)], id="a point that saves nothing is passed over"),
        pytest.param([(150, 110), (240, 150)], [(110, 8)], id="five is not half of eight"),
        pytest.param([(150, 110), (300, 200)], [(110, 8), (200, 4)], id="half, at twice the limit"),
        pytest.param([(150, 110), (300, 201)], [(110, 8)], id="half, beyond twice the limit"),
        pytest.param([(150, 110), (300, 150), (310, 160)], [(110, 8), (150, 4)], id="the nearer of two equals"),
        pytest.param([(150, 110), (300, 150), (400, 160)], [(110, 8), (160, 3)], id="the best within reach"),
        pytest.param([(150, 300), (600, 400)], [(300, 8)], id="the nearest is named however far"),
    ],
)
def test_a_fleet_names_the_nearest_saving_and_a_second_only_if_it_halves_that(later, savings):
    sizing = twelve_systems(*later)
    assert sizing.best.systems == 12
    assert [(one.step.changes["max_ttft"], one.systems) for one in sizing.savings(sizing.best)] == savings


@pytest.mark.parametrize(("point", "hangs"), [((200, 200), True), ((200, 201), False), ((199, 150), False)])
def test_a_fleet_hangs_on_its_limits_if_at_most_twice_them_would_halve_it(point, hangs):
    assert any("hangs on your limits" in note for note in wording.cautions(twelve_systems(point))) == hangs


def gapped(name, load, next_load=None):
    """A floor of 20 lies halfway to the next point. Without `next_load` that point carries no more."""
    beyond = (10, 2000 if next_load else 1000, 100, {"concurrency": next_load or 2 * load})
    return curve(name, (30, 1000, 100, {"concurrency": load}), beyond)


def gaps(*curves, **query):
    sizing = size(*curves, users=6000, min_interactivity=20, **query)
    return [sizing.gap(fleet) for fleet in sizing.fleets]


@pytest.mark.parametrize("terms", [{}, {"spares": 10}, {"price": 0.7}, {"price": 1.1}])
@pytest.mark.parametrize(
    ("best_next", "rival_next", "doubted"),
    [
        pytest.param(None, 60, False, id="110 systems against 100"),
        pytest.param(None, 61, True, id="109 against 100"),
        pytest.param(90, 84, False, id="90 against 80"),
        pytest.param(90, 86, True, id="89 against 80"),
    ],
)
def test_the_runner_up_casts_doubt_once_estimates_erase_over_half_of_the_lead(best_next, rival_next, doubted, terms):
    # As measured, 120 systems stand against 100.
    found = gaps(gapped("A", 60, best_next), gapped("B", 50, rival_next), **terms)
    assert found == [None, (50, rival_next) if doubted else None]


@pytest.mark.parametrize(("third_next", "doubted"), [(75, False), (76, True)])
def test_a_later_rival_casts_doubt_only_if_its_estimate_is_level_with_the_best(third_next, doubted):
    # Estimated at 57.5 and at 58 users a system, it takes 105 and 104 systems against 100.
    found = gaps(gapped("A", 60), gapped("B", 50), gapped("C", 40, third_next))
    assert found == [None, None, (40, third_next) if doubted else None]


@pytest.mark.parametrize(
    ("last_speed", "where"), [(29, "before your limits do."), (30, "well above your floor of 20, at 30.0 tokens/s")]
)
def test_a_curve_ends_well_above_the_floor_from_one_and_a_half_times_it(last_speed, where):
    sizing = size(curve("A", (90, 100), (60, 200), (last_speed, 300)), users=40, min_interactivity=20)
    assert f"ends {where}" in wording.cautions(sizing)[0]


@pytest.mark.parametrize(("ending", "may_change"), [("A", False), ("B", True), ("AB", True)])
def test_the_order_may_change_only_if_a_curve_behind_the_best_ends_early(ending, may_change):
    curves = (gapped(name, load)[: 1 if name in ending else 2] for name, load in (("A", 60), ("B", 50)))
    caution = wording.cautions(size(*curves, users=6000, min_interactivity=20))[0]
    assert ("the order may change" in caution) == may_change


def twin_of_a(*points):
    """Level with A, which carries 400 users a system, at the three loads that they share."""
    shared = [(load, 100) for load in (10, 20, 40)]
    return [
        curve(name, *((50, 10 * load, wait, {"concurrency": load}) for load, wait in (*shared, *rest, (900, 9000))))
        for name, rest in (("A", [(400, 100)]), ("B", points))
    ]


@pytest.mark.parametrize(
    ("points", "cause"),
    [([(400, 501)], "it measured P95 501 ms at 400 concurrent requests"), ([], "of a gap: it has no point at 400")],
)
def test_a_lead_over_a_curve_that_is_level_at_equal_load_has_one_caution_with_its_cause(points, cause):
    (caution,) = wording.cautions(size(*twin_of_a(*points), users=4000, max_ttft=500))
    assert caution.startswith("A · 8× Unicorn is level at equal load with B")
    assert f"needs more systems because {cause}" in caution


def test_a_lead_that_the_price_explains_is_not_put_down_to_a_gap():
    answer = ask(results_of(*twin_of_a((350, 100))), users=4000, max_ttft=500)
    said = [
        "equal load" in str(wording.cautions(Sizing(answer.selection, answer.query, Rates.of(quotes))))
        for quotes in ({"A": Quote(1), "B": Quote(price)} for price in (1, 2))
    ]
    assert said == [True, False]


def test_kimi_on_gb300_is_level_at_equal_load(published):
    answer = ask(published, model="kimi-k3", max_ttft=7000, accelerator="gb300", users=300)
    first = wording.cautions(Sizing(answer.selection, answer.query, Rates({})))[0]
    assert "level at equal load with NVIDIA · 48× GB300" in first and "8,867 ms at 288" in first


def test_a_curve_whose_every_fleet_is_dropped_is_not_said_to_lack_a_point():
    waits = ((10, 900), (50, 800), (100, 100))
    sizing = size(curve("A", *((50, at, wait, {"concurrency": at}) for at, wait in waits)), users=30, max_ttft=500)
    assert wording.headline(sizing) == "No fleet meets your limits at the load that 30 users would put on it."
    assert [wording.why_never(sizing, miss) for miss in sizing.misses()] == [
        "1 system would miss your limits at 30 concurrent requests: "
        "measured P95 900 ms at 10 concurrent requests; P95 800 ms at 50 concurrent requests."
    ]
    assert not wording.tally(sizing)
