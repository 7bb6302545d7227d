import random

import pytest

from dashboard.analysis.curves import Results
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.systems import wording
from dashboard.analysis.systems.matrix import Matrix, same_system, sort_problems
from dashboard.readers.fictional import fictional_points
from dashboard.results.table import to_points, to_table
from tests.builders import ask, curve, results_of

ACME = {"organization": "Acme", "system": "Box"}


def matrix_of(results, **query):
    return Matrix(results, Query.parse(query))


def grid(matrix):
    """Each row's label, with the figure or the words in each column."""
    return [
        (row.label, *(wording.in_place_of_a_figure(cell) or round(cell.best.value) for cell in cells))
        for row in matrix.rows
        for cells in [[row.cells.get(column) for column in matrix.columns]]
    ]


def test_the_published_curves_are_eleven_systems_on_six_models(published):
    matrix = matrix_of(published, status="all", max_ttft=400, min_interactivity=20)
    assert (len(matrix.rows), len(matrix.columns)) == (11, 6)
    untested = "not tested"
    assert ("Google · 72× GB300", 82_686, untested, 41_221, untested, untested, untested) in grid(matrix)
    new = [row.label for row in matrix.rows for reading in row.readings if matrix.is_new(reading.curve)]
    assert new == ["Azure ND GB300-v6 · 48× GB300"]


def by_hand(points, query):
    """A cell's content, from the points of one system on one model."""
    shown = [one for one in points if one.status in query.status and one.availability in query.availability]
    if not shown:
        return "hidden" if points else "not tested"
    online = [one for one in shown if one.offline != "dedicated"]
    within = [
        one
        for one in online
        if one.ttft_p95_ms <= query.max_ttft
        and one.interactivity >= query.min_interactivity
        and (not query.max_response or (one.response_p95_ms or float("inf")) <= query.max_response)
    ]
    if not within:
        return "not met"
    per = {"system": lambda one: 1, "kw": lambda one: one.power_kw, "accelerator": lambda one: one.accelerators_used}
    valued = [(one.system_tps / per[query.rank_by](one), one) for one in within if per[query.rank_by](one)]
    if not valued:
        return "no figure"
    value, best = max(valued, key=lambda pair: pair[0])
    return value, best.concurrency == max(one.concurrency for one in online if one.curve_id == best.curve_id)


def shared_machines():
    """Fictional curves on few machines, so that a cell often has several."""
    machine = {"organization": "Acme", "accelerator": "Unicorn", "accelerators": 8}
    return [one._replace(**machine, system=f"Box {int(one.system.split()[-1]) % 11}") for one in fictional_points(54)]


@pytest.mark.parametrize("source", ["published", "fictional"])
def test_every_cell_agrees_with_a_plain_loop_and_with_explore(published, source):
    points = to_points(published.table) if source == "published" else shared_machines()
    results, rng, seen = Results(to_table(points)), random.Random(1), set()
    for _ in range(25):
        asked = {
            "max_ttft": rng.choice((150, 400, 1500, 60_000)),
            "min_interactivity": rng.choice((1, 20, 80)),
            "max_response": rng.choice((None, None, 10_000, 90_000)),
            "rank_by": rng.choice(("system", "kw", "accelerator")),
            "status": rng.choice(("all", "verified", "verified,provisional")),
            "availability": rng.choice(("all", "Available")),
        }
        matrix = matrix_of(results, **asked)
        for row in matrix.systems:
            head = row.first.head
            mine = [one for one in points if (one.organization, one.system) == (head.organization, head.system)]
            for column in matrix.answers:
                cell = row.cells.get(column)
                expected = by_hand([one for one in mine if one.model == column.model], matrix.query)
                words = wording.in_place_of_a_figure(cell)
                seen.add(expected if words else expected[1])
                if expected == "no figure":
                    assert words in ("no power figure", "no accelerator count", "CPU only")
                elif words:
                    assert words == expected
                else:
                    assert (cell.best.value, cell.best.at_least) == expected
                    assert ask(results, model=column.model, **asked).reading_of(cell.best.curve.id).value == expected[0]
    assert seen >= {"hidden", "not met", "no figure", True, False}


def test_a_hidden_curve_is_never_called_untested():
    results = results_of(
        curve("a", (30, 10), **ACME), curve("b", (30, 20), **ACME, model="tale", status="unverified"),
        curve("Zed", (30, 5), model="tale"), curve("Early", (30, 7), availability="Preview"),
    )  # fmt: skip
    matrix = matrix_of(results, availability="Available")
    assert grid(matrix) == [("Acme · 8× Unicorn", 10, "hidden"), ("Zed · 8× Unicorn", "not tested", 5)]
    assert wording.hidden_line(matrix) == "2 results hidden by review status and availability."
    assert not Matrix(results, matrix.query.but(**matrix.admitting)).hidden
    found = matrix_of(results, availability="Available", find="early")
    assert grid(found) == [("Early · 8× Unicorn", "hidden", "not tested")]
    assert wording.headline(found) == "Every result for “early” is hidden by availability."


def test_rounds_and_workloads_get_columns_of_their_own_and_cohorts_share_a_cell():
    results = results_of(
        curve("a", (30, 10), **ACME, result_id="1.0.9.fable.x.1"),
        curve("b", (30, 12), **ACME, result_id="1.0.10.fable.x.1"),
        curve("c", (30, 99), **ACME, round="0.7"),
        curve("d", (30, 50), **ACME, workload="agentic"),
    )
    matrix = matrix_of(results)
    assert grid(matrix) == [("Acme · 8× Unicorn", 12, 50, 99)]
    assert [ask(results, **column.scope).first.value for column in matrix.columns] == [12, 50, 99]
    cell = matrix.rows[0].cells[matrix.columns[0]]
    assert wording.cell_notes(matrix, cell) == ["best of 2 results"]
    assert [matrix.is_new(one) for one in cell.curves] == [True, False]
    assert [one.id for one in same_system(results, results.curve("a"))] == ["b", "c", "d"]


def test_nothing_is_new_while_there_is_one_cohort():
    results = results_of(curve("a", (30, 10), result_id="1.0.0.x"), curve("own-1", (30, 10), result_id="1.0.1.x"))
    assert matrix_of(results).newest_cohort is None


def test_an_own_curve_has_one_cell_in_the_column_that_it_fits_and_is_not_counted():
    results = results_of(
        curve("a", (30, 10)), curve("b", (30, 11), round="0.7"), curve("own-1", (30, 20), round="0.7"),
        curve("own-2", (30, 900), source_kind="other"),
    )  # fmt: skip
    matrix = matrix_of(results, min_interactivity=20, sort="fable")
    assert [(label.split()[0], *cells) for label, *cells in grid(matrix)] == [
        ("a", 10, "not tested"),
        ("own-2", 900, "not tested"),
        ("b", "not tested", 11),
        ("own-1", "not tested", 20),
    ]
    assert "not comparable" in wording.tags(matrix, matrix.rows[1].readings[0])
    assert wording.headline(matrix) == "2 of 2 published systems meet your limits on at least one model."


@pytest.mark.parametrize(
    ("sort", "order"), [(None, "abcde"), ("-system", "edcba"), ("fable", "ecdba"), ("-fable", "cedba")]
)
def test_cells_without_a_figure_sort_last_either_way(sort, order):
    results = results_of(
        curve("a", (30, 99), model="tale"), curve("b", (5, 99), power_kw=1.0), curve("c", (30, 10), power_kw=1.0),
        curve("d", (30, 99)), curve("e", (30, 20), power_kw=1.0),
    )  # fmt: skip
    matrix = matrix_of(results, sort=sort, min_interactivity=20, rank_by="kw")
    assert "".join(row.label[0] for row in matrix.rows) == order
    assert matrix.order.spelled == sort


def test_sort_takes_any_spelling_of_a_model_and_names_what_is_no_column(published):
    assert matrix_of(published, sort="-Kimi K3").order.spelled == "-kimi-k3"
    [problem] = sort_problems(published, Query(sort="price"))
    assert "“price” is no column" in problem.message and "kimi-k3" in problem.message


@pytest.mark.parametrize(
    ("find", "labels"),
    [
        ("h200", ["Krai · 8× H200"]),
        ("HPE Cray XD-670, 8xH200", ["Krai · 8× H200"]),
        ("xe9680", ["Krai · 8× MI300X"]),
        ("72x GB 300 google", ["Google · 72× GB300"]),
        ("4 rubin", ["NVIDIA · 4× Rubin"]),
        ("xeon", ["Intel · 2× Xeon 6980P"]),
        ("1.0.1.KIMI-K3.agentic_combined.2", ["Azure ND GB300-v6 · 48× GB300"]),
        ("1.0.0.kimi-k3.agentic_combined", ["NVIDIA · 48× GB300", "NVIDIA · 48× Rubin"]),
        ("B300", []),
        ("(*", []),
    ],
)
def test_a_machine_is_found_by_the_words_of_a_quote(published, find, labels):
    matrix = matrix_of(published, find=find)
    assert [row.label for row in matrix.rows] == labels
    assert matrix.found_in_full == bool(labels)


def test_a_partial_match_says_so(published):
    matrix = matrix_of(published, find="Supermicro H200")
    assert [row.label for row in matrix.rows] == ["Krai · 8× H200"]
    assert wording.headline(matrix) == "No tested system matches “Supermicro H200”. This one shares only part of it."


def test_an_empty_catalogue_has_no_rows():
    assert wording.headline(matrix_of(results_of())) == "There are no results to show."
