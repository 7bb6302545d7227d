import itertools

import pytest

from dashboard.analysis.ranking.frontier import falling_steps, frontier
from dashboard.charts.axes import share_of
from dashboard.charts.curves import curve_chart
from dashboard.charts.dimensions import CHARTS
from dashboard.charts.plotly import figure
from tests.builders import ask, curve, results_of


def test_the_frontier_leaves_out_dominated_points():
    assert frontier([(50, 100), (20, 500), (15, 300)]) == [(20, 500), (50, 100)]


def test_the_line_drops_before_it_runs_right():
    assert falling_steps([(50, 100), (20, 500)]) == [(pytest.approx(18.8), 500), (20, 500), (20, 100), (50, 100)]


def test_dominated_and_failing_points_keep_their_markers():
    results = results_of(curve("a", (50, 100, 2000), (20, 500, 3000), (15, 300, 1000)))
    (series,) = curve_chart(ask(results, max_ttft=2000)).series
    assert [(mark.y, mark.filled, mark.ringed) for mark in series.marks] == [
        (100, True, False),
        (500, False, False),
        (300, True, True),
    ]
    assert (15, 300) in series.line and (20, 500) in series.faded[0] and (20, 500) not in series.line


def test_a_missing_percentile_is_not_plotted_and_the_chart_says_so():
    spec = curve_chart(ask(results_of(curve("a", (50, 100))), ttft_percentile=90), "ttft")
    assert not spec.series
    assert spec.remarks == ["Not drawn, for lack of this figure: a · 8× Unicorn."]


def test_hiding_a_curve_restyles_no_other():
    results = results_of(*(curve(name, (50, 100)) for name in "abc"))
    before, after = ({s.key: s.style for s in curve_chart(ask(results, hide=hide)).series} for hide in ("", "a"))
    assert after == {"b": before["b"], "c": before["c"]}
    assert len({style.colour for style in before.values()}) == len({style.marker for style in before.values()}) == 3


def test_status_and_availability_show_as_line_style():
    kinds = [
        {},
        {"status": "provisional"},
        {"status": "unverified"},
        {"availability": "Preview"},
        {"availability": "RDI"},
    ]
    results = results_of(*(curve(str(index), (50, 100), **kind) for index, kind in enumerate(kinds)))
    assert len({series.style.line for series in curve_chart(ask(results, status="all")).series}) == 5


def test_a_dedicated_offline_run_is_a_ceiling_on_request_and_never_a_step():
    results = results_of(curve("a", (50, 100), (5, 900, 100, {"offline": "dedicated"})))
    assert not curve_chart(ask(results)).guides
    spec = curve_chart(ask(results, offline=True))
    assert ([guide.end[1] for guide in spec.guides], [mark.y for mark in spec.series[0].marks]) == ([900], [100])


@pytest.mark.parametrize(("name", "scale"), list(itertools.product(CHARTS, ["linear", "log"])))
def test_points_and_limits_lie_within_the_axes(published, name, scale):
    scales = dict.fromkeys(("x_scale", "y_scale", "ttft_scale"), scale)
    spec = curve_chart(ask(published, model="kimi-k3", max_ttft=50, min_interactivity=900, **scales), name)
    shares = [share_of(getattr(spec, limit.axis), limit.value) for limit in spec.limits]
    shares += [s for one in spec.series for m in one.marks for s in (share_of(spec.x, m.x), share_of(spec.y, m.y))]
    assert len(shares) >= 92 and min(shares) >= 0 and max(shares) <= 1


def test_beyond_ten_curves_the_rest_are_grey_and_stay_ranked():
    results = results_of(*(curve(f"c{index}", (50 + index, 1000 - 30 * index)) for index in range(25)))
    answer = ask(results, highlight="c24")
    spec = curve_chart(answer)
    assert [series.key for series in spec.series] == [*(f"c{index}" for index in range(9)), "c24"]
    assert (spec.other_count, len(spec.others), answer.ranked_count) == (15, 15, 25)


def test_the_page_draws_each_grey_point_where_it_was_measured():
    spec = curve_chart(ask(results_of(*(curve(f"c{n}", (50 + n, 1000 - 60 * n)) for n in range(12)))))
    (path,) = [shape["path"] for shape in figure(spec)["layout"]["shapes"] if shape["type"] == "path"]
    drawn = [tuple(map(float, dot.removeprefix("M").split(","))) for dot in path.split("Z")[:-1]]
    measured = [(share_of(spec.x, x), share_of(spec.y, y)) for x, y in ((60, 400), (61, 340))]
    assert sorted(drawn) == [pytest.approx(place, abs=1e-4) for place in measured]
