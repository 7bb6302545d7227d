"""The main chart's faded stretches, callout, names and zoom, against plain loops over the points."""

import random
from itertools import combinations, pairwise

import pytest

from dashboard.analysis.query.parameters import Query, QueryError
from dashboard.charts.axes import axis_for, round_value_at, share_of
from dashboard.charts.curves import curve_chart
from dashboard.charts.labels import ON_SCREEN, placed_labels
from dashboard.exports.charts import EXPORTABLE, paper_chart
from tests.builders import ask, curve, results_of

CHATBOT = {"max_ttft": 400, "min_interactivity": 20}
COLUMNS = {"interactivity": "interactivity", "ttft": "ttft_p95_ms", "response": "response_p95_ms"}


def height_at(lines, x):
    runs = [(a, b) for line in lines for a, b in pairwise(line) if a[1] == b[1]]
    return max((a[1] for a, b in runs if min(a[0], b[0]) <= x <= max(a[0], b[0])), default=None)


@pytest.mark.parametrize("axis", COLUMNS)
def test_the_solid_line_is_what_a_limit_there_would_read_and_the_faded_one_ignores_the_other_limits(axis):
    draw, checked, apart = random.Random(axis), 0, 0
    for _ in range(60):
        figures = [[draw.uniform(10, 1000) for _ in range(4)] for _ in range(8)]
        points = curve("a", *((speed, tps, wait, {"response_p95_ms": reply}) for speed, tps, wait, reply in figures))
        floor, wait, reply = draw.uniform(10, 400), draw.uniform(400, 1000), draw.uniform(400, 1000)
        query = {"min_interactivity": floor, "max_ttft": wait, "max_response": reply, "x_axis": axis}
        (series,) = curve_chart(ask(results_of(points), **query)).series

        def passes(point, name, at):
            figure = getattr(point, COLUMNS[name])
            return figure >= at if name == "interactivity" else figure <= at

        others = {name: at for name, at in zip(COLUMNS, (floor, wait, reply), strict=True) if name != axis}
        unfaded = [point for point in points if all(passes(point, *limit) for limit in others.items())]
        assert [not mark.faded for mark in series.marks] == [point in unfaded for point in points]
        for x in (draw.uniform(10, 1000) for _ in range(10)):
            solid, either = height_at([series.line], x), height_at([series.line, *series.faded], x)
            if solid:
                assert solid == max(point.system_tps for point in unfaded if passes(point, axis, x))
                most = max(point.system_tps for point in points if passes(point, axis, x))
                # No line runs on past the curve's peak.
                assert either == most or most == max(point.system_tps for point in points)
                checked, apart = checked + 1, apart + (either > solid)
    assert checked > 150 and apart > 30


def test_the_opening_chart_says_why_the_ring_is_not_higher(published):
    spec = curve_chart(ask(published, **CHATBOT))
    assert spec.callout.text == "first token 440 ms: too late"
    assert spec.callout.at == pytest.approx((132.2, 53_782), abs=0.5)
    assert spec.faded_means == "first token after 400 ms"
    assert paper_chart(ask(published, **CHATBOT)).callout == spec.callout


def test_nothing_is_called_late_where_the_axis_shows_the_cause_or_the_figure_is_missing(published):
    assert curve_chart(ask(published, **CHATBOT, x_axis="ttft")).callout is None
    spec = curve_chart(ask(results_of(curve("a", (50, 100), (40, 200, None))), **CHATBOT))
    assert (spec.callout, spec.faded_means) == (None, "first token after 400 ms or not reported")


def test_the_whole_reply_is_drawn_in_seconds_and_is_one_turn_on_agentic_runs(published):
    spec = curve_chart(ask(published, model="kimi-k3", max_response="90s", x_axis="response"))
    assert spec.x.title.endswith("(s)") and (50_000, "50") in spec.x.ticks
    assert [limit.label for limit in spec.limits] == ["90 s limit"]
    assert "one turn" in " ".join(spec.remarks)


@pytest.mark.parametrize("axis", COLUMNS)
def test_every_published_curve_is_named_within_the_plot_and_no_two_labels_overlap(published, axis):
    for model in published.curve_counts:
        spec = curve_chart(ask(published, model=model, status="all", x_axis=axis, **CHATBOT))
        notes = placed_labels(spec, [], ON_SCREEN)
        assert [note.colour for note in notes if note.colour] == [one.style.colour for one in spec.series]
        boxes = []
        for note in notes:
            x, y = share_of(spec.x, note.at[0]) * ON_SCREEN[0], share_of(spec.y, note.at[1]) * ON_SCREEN[1]
            width = 0.56 * len(note.text)
            boxes.append((x, x + width, y) if note.align == "left" else (x - width, x, y))
        assert all(left >= 0 and right <= ON_SCREEN[0] and 0 < y < ON_SCREEN[1] for left, right, y in boxes)
        assert all(a[1] < b[0] or b[1] < a[0] or abs(a[2] - b[2]) > 1.1 for a, b in combinations(boxes, 2))


def test_in_a_crowd_the_first_four_are_named_and_the_rest_numbered():
    spec = curve_chart(ask(results_of(*(curve(f"c{n}", (50 + n, 1000 - 60 * n)) for n in range(10)))))
    assert [one.tag for one in spec.series][3:6] == ["4. c3 8× Unicorn", "5", "6"]
    assert spec.series[4].legend_label == "5. c4 · 8× Unicorn"


def test_a_zoom_draws_only_what_lies_within_it_and_a_report_ignores_it(published):
    answer = ask(published, **CHATBOT, zoom="90,150,10000,30000")
    spec = curve_chart(answer)
    drawn = [at[:2] for one in spec.series for line in (one.line, *one.faded, one.marks) for at in line]
    assert drawn and all(90 <= x <= 150 and 10_000 <= y <= 30_000 for x, y in drawn)
    inside = [p for one in answer.selection.shown for p in one.points if 90 <= p.interactivity <= 150]
    assert sum(len(one.marks) for one in spec.series) == sum(10_000 <= p.system_tps <= 30_000 for p in inside) == 4
    assert EXPORTABLE["frontier"][1](answer).remarks[0] == "Zoomed in on a part of the curves."
    assert paper_chart(answer).x.low == 0


@pytest.mark.parametrize("zoom", ["1,2,3", "a,b,c,d", "5,1,0,9", "-1,5,0,9", "0,nan,0,9", "0,inf,0,9", "1,1,0,9"])
def test_a_zoom_that_is_no_box_is_refused_by_name(zoom):
    with pytest.raises(QueryError, match="zoom"):
        Query.parse({"zoom": zoom})


@pytest.mark.parametrize("log", [False, True])
def test_a_dragged_limit_is_a_round_value_close_to_the_pointer(log):
    axis = axis_for("", [12, 437], log=log)
    for share in (step / 97 for step in range(5, 97)):
        value = round_value_at(axis, share)
        assert abs(share_of(axis, value) - share) < 0.014 and len(f"{value:g}".replace(".", "").strip("0")) <= 3
