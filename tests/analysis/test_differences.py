import pytest

from dashboard.analysis.differences import differences
from dashboard.results.point import Point


def curve(name="a", **columns):
    head = {"organization": f"Maker {name}", "ttft_p95_ms": 200.0, "precision": "FP8"} | columns
    return [Point(name, "Fable-70B", load, 100.0 * load, **head) for load in (1, 8, 64)]


def rows(before, after):
    changed = differences(before, after).changed
    return [(one.curve.id, one.where, one.figure, *one.values) for found in changed.values() for one in found]


def test_a_curve_that_was_only_read_again_is_the_same():
    again = curve(retrieved="2030-01-01", obtained="read", status_basis="other words", ttft_p95_ms=200 + 1e-13)
    found = differences(curve(), again)
    assert (found.summary, found.unchanged) == ("Nothing is new, changed or gone", 1)


def test_new_changed_and_gone_curves_are_counted():
    found = differences(
        [*curve("a"), *curve("b"), *curve("c")], [*curve("a"), *curve("b", cpus=2), *curve("d"), *curve("e")]
    )
    assert (found.summary, found.unchanged) == ("2 curves are new, 1 changed and 1 gone", 1)
    assert [[one.label for one in some] for some in (found.new, found.changed, found.gone)] == [
        ["Maker d", "Maker e"],
        ["Maker b"],
        ["Maker c"],
    ]


def test_points_are_matched_by_load_and_the_largest_difference_comes_first():
    low, middle, high = curve("b")
    after = [*curve("a")[:2], curve("a")[2]._replace(system_tps=6464.0)]
    after += [high._replace(ttft_p95_ms=100.0), middle._replace(system_tps=880.0), low]
    assert rows([*curve("a"), *curve("b")], after) == [
        ("b", "64", "First token, P95 (ms)", "200.0", "100.0"),
        ("b", "8", "System throughput (tokens/s)", "800.0", "880.0"),
        ("a", "64", "System throughput (tokens/s)", "6,400", "6,464"),
    ]


def test_a_point_that_came_or_went_shifts_no_other():
    low, middle, high = curve()
    assert rows([low, middle, high], [middle, high._replace(offline="dedicated", system_tps=7000.0), high]) == [
        ("a", "1", "Whole point (tokens/s)", "100.0", "no point"),
        ("a", "64", "Whole point (tokens/s)", "no point", "7,000"),
    ]


def test_what_holds_for_every_point_is_said_once():
    assert rows(curve(status="verified"), curve(precision=None, power_kw=12.5)) == [
        ("a", "all", "Provisioned power (kW)", "not stated", "12.50"),
        ("a", "all", "Precision", "FP8", "not stated"),
        ("a", "all", "Review status", "verified", "unverified"),
    ]


@pytest.mark.parametrize(
    ("new", "written"), [(200.04, ("200.00", "200.04")), (200.000001, ("200.000000", "200.000001"))]
)
def test_two_close_figures_never_read_the_same(new, written):
    assert rows(curve(), curve(ttft_p95_ms=new))[0][3:] == written


def test_descriptions_that_were_missing_are_listed_apart():
    found = differences(curve(), curve(accuracy="81%", configuration="TP8"))
    assert (found.changed, [one.new for some in found.filled_in.values() for one in some]) == ({}, ["81%", "TP8"])
