import pytest

from dashboard.analysis.ranking.winners import region_at, regions
from dashboard.analysis.ranking.zones import joined, unbroken
from tests.builders import ask, curve, results_of


def spot(*curves, floor=20, limit=400):
    return region_at(regions(ask(results_of(*curves))), floor, limit)


@pytest.mark.parametrize(("waits", "winner"), [((200, 100), "B"), ((100, 100), "A")])
def test_equal_throughputs_go_to_the_shorter_wait_and_then_to_the_id(waits, winner):
    assert spot(curve("B", (50, 100, waits[1])), curve("A", (50, 100, waits[0]))).winner.curve.id == winner


@pytest.mark.parametrize("point", [(50, 900, 100, {"offline": "dedicated"}), (None, 900, 100), (50, 900, None)])
def test_an_offline_run_or_a_point_without_both_figures_wins_nothing(point):
    found = spot(curve("A", (50, 100)), curve("B", point))
    assert (found.winner.curve.id, found.runner_up, found.lead, found.level) == ("A", None, None, False)


@pytest.mark.parametrize(("ahead", "lead", "level"), [(1049, 0.049, True), (1050, 0.05, False)])
def test_a_region_is_level_strictly_under_five_percent(ahead, lead, level):
    found = spot(curve("A", (50, ahead)), curve("B", (50, 1000)))
    assert (found.lead, found.level) == (pytest.approx(lead), level)


def test_every_spot_belongs_to_the_best_two_curves_that_meet_it():
    # Shared speeds and waits put edges on top of each other.
    points = {
        "A": [(30, 900, 300), (10, 950, 100)],
        "B": [(30, 800, 200), (40, 500, 300)],
        "C": [(20, 850, 300), (40, 400, 0.5), (20, 700, 100)],
        "D": [(10, 990, 400), (30, 600, 100)],
    }
    found = regions(ask(results_of(*(curve(name, *rows) for name, rows in points.items()))))
    assert all(region_at(found, region.box.fastest, region.box.shortest) is region for region in found)
    for floor in range(5, 50, 5):
        for limit in (0.25, 0.5, *range(50, 500, 50)):
            met = [
                (max((tps for speed, tps, wait in rows if speed >= floor and wait <= limit), default=0), name)
                for name, rows in points.items()
            ]
            region = region_at(found, floor, limit)
            places = filter(None, (region.winner, region.runner_up)) if region else ()
            best_two = sorted((one for one in met if one[0]), reverse=True)[:2]
            assert [(place.value, place.curve.id) for place in places] == best_two


def test_a_winners_areas_are_not_joined_across_anothers():
    results = results_of(curve("A", (50, 100, 100), (50, 300, 300)), curve("B", (50, 200, 200)))
    areas = joined([region.box for region in regions(ask(results)) if region.winner.curve.id == "A"])
    assert sorted(area.shortest for area in areas) == [100, 300]


def test_a_stretch_runs_both_ways_through_touching_spans_and_stops_at_a_gap():
    assert unbroken([(0, 1), (2, 3), (3, 5), (5, 8), (8, 9), (10, 11)], (5, 8)) == (2, 9)
