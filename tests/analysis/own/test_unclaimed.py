from dashboard.analysis.own import unclaimed, wording
from tests.builders import curve, results_of


def measured(*points):
    """From (concurrency, tokens/s per user, tokens/s, P95 TTFT ms)."""
    return results_of(curve("A", *((*rest, {"concurrency": load}) for load, *rest in points))).curve("A")


def test_a_dominated_point_is_named_with_what_beats_it_and_with_its_use():
    found = measured((1, 50, 100, 2000), (4, 20, 500, 3000), (16, 15, 300, 1000))
    assert [(one.point.concurrency, one.by.concurrency) for one in unclaimed.dominated_points(found)] == [(16, 4)]
    assert "It starts sooner (P95 1,000 ms)" in wording.dominated_sentences(found, 95)[0]


def test_gaps_come_widest_first_and_need_room_for_a_point_and_more_than_noise():
    found = measured((1, 200, 200, 9), (2, 100, 300, 9), (8, 90, 700, 9), (128, 30, 3800, 9), (512, 8, 3900, 9))
    gaps = [(gap.faster.concurrency, gap.measure_at, gap.slower.concurrency) for gap in unclaimed.widest_gaps(found)]
    assert gaps == [(8, 32, 128), (2, 4, 8)]
    assert "needs 30.0 to 90.0 tokens/s per user is shown 700 tokens/s" in wording.gap_sentences(found)[0]


def test_an_offline_run_and_a_point_without_speed_are_no_steps():
    points = curve("A", (50, 100), (None, 900), (60, 5000, 1, {"offline": "dedicated"}))
    found = results_of(points).curve("A")
    assert (unclaimed.dominated_points(found), unclaimed.widest_gaps(found)) == ([], [])
