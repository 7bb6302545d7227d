from dashboard.results.table import to_table
from tests.builders import ask, curve, results_of


def test_points_run_by_concurrency_then_throughput_and_an_offline_run_comes_last():
    rows = [(8, 300, None), (4, 900, "dedicated"), (8, 200, None), (2, 400, None)]
    points = ((1000 / tps, tps, 100, {"concurrency": load, "offline": offline}) for load, tps, offline in rows)
    found = results_of(curve("A", *points)).curve("A").points
    assert [point.system_tps for point in found] == [400, 200, 300, 900]


def test_own_curves_are_counted_once_and_placed_after_the_published():
    published = results_of(curve("A", (50, 100)), curve("B", (50, 100)))
    results = published.with_own(to_table([*curve("own-1", (50, 1)), *curve("own-2", (50, 1)), *curve("A", (50, 1))]))
    assert results.curve_counts == {"fable": 4}
    assert [results.curve(name).place for name in ("A", "B", "own-1", "own-2")] == [0, 1, 2, 3]
    assert results_of(curve("own-1", (50, 100)), curve("A", (50, 100))).curve("A").place == 0


def test_own_curves_never_decide_the_round_unless_they_are_all_there_is():
    own = curve("own-1", (50, 100), round="2.0")
    assert ask(results_of(curve("A", (50, 100)), own)).selection.round == "1.0"
    assert ask(results_of(own)).selection.round == "2.0"
