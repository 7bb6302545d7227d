from hypothesis import given
from hypothesis import strategies as st

from dashboard.analysis.ranking.shortlist import shortlist_rows
from dashboard.results.metrics import exact
from tests.builders import ask, curve, results_of


def figures(low, high):
    """Round values too, so that ties and points exactly on a limit occur."""
    return st.one_of(st.sampled_from([low, 20.0, 50.0, 400.0]), st.floats(low, high))


points = st.tuples(
    st.none() | figures(0.05, 500),
    figures(1.0, 1e5),
    st.none() | figures(1.0, 3000),
    st.fixed_dictionaries(
        {
            "ttft_p99_ms": st.none() | figures(1.0, 3000),
            "accelerators_used": st.sampled_from([4, 8]),
            "offline": st.sampled_from([None, None, None, "dedicated"]),
        }
    ),
)
catalogues = st.lists(st.lists(points, min_size=1, max_size=7), min_size=1, max_size=3).map(
    lambda curves: [point for index, one in enumerate(curves) for point in curve(f"c{index}", *one)]
)
queries = st.fixed_dictionaries(
    {
        "max_ttft": st.none() | st.integers(1, 3000),
        "min_interactivity": st.none() | st.integers(1, 400),
        "rank_by": st.sampled_from(["system", "accelerator"]),
    }
)


def qualifies(point, query):
    ttft = point.ttft_p95_ms or point.ttft_p99_ms
    quick = not query["max_ttft"] or (ttft is not None and ttft <= query["max_ttft"])
    fast = not query["min_interactivity"] or (point.interactivity or 0) >= query["min_interactivity"]
    return quick and fast and point.offline != "dedicated"


def value(point, query):
    return point.system_tps / (point.accelerators_used if query["rank_by"] == "accelerator" else 1)


@given(catalogues, queries)
def test_a_reading_meets_both_limits_and_no_qualifying_point_beats_it(rows, query):
    readings = ask(results_of(rows), **query).readings
    for reading in readings:
        values = [value(p, query) for p in rows if p.curve_id == reading.curve.id and qualifies(p, query)]
        assert reading.value == max(values, default=None)
        assert reading.point is None or (qualifies(reading.point, query) and reading.point in rows)
    ranked = [reading.value or 0 for reading in readings]
    assert ranked == sorted(ranked, reverse=True)


@given(catalogues, queries, st.floats(1, 4), st.floats(1, 4))
def test_loosening_a_limit_never_lowers_a_reading(rows, query, longer, slower):
    results, ttft, floor = results_of(rows), query["max_ttft"], query["min_interactivity"]
    loose = ask(results, **query | {"max_ttft": ttft and ttft * longer, "min_interactivity": floor and floor / slower})
    for reading in ask(results, **query).readings:
        assert (loose.reading_of(reading.curve.id).value or 0) >= (reading.value or 0)


@given(catalogues, queries)
def test_typing_a_steps_limits_as_shown_reaches_its_point(rows, query):
    results = results_of(rows)
    for reading in ask(results, **query).readings:
        for step in filter(None, (reading.next_step, reading.further_step)):
            typed = {name: exact(limit) for name, limit in step.changes.items()}
            assert ask(results, **query | typed).reading_of(reading.curve.id).point == step.point
            assert step.value > (reading.value or 0)


@given(catalogues, queries, st.randoms(use_true_random=False))
def test_row_order_is_irrelevant(rows, query, random):
    shuffled = random.sample(rows, len(rows))
    assert shortlist_rows(ask(results_of(shuffled), **query)) == shortlist_rows(ask(results_of(rows), **query))
