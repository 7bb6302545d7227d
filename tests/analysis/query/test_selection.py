import pytest

from dashboard.analysis.query.parameters import QueryError
from tests.builders import ask, curve, results_of

POINT = (50, 100)
MIXED = results_of(
    curve("a", POINT, precision="FP4", organization="Acme, Inc."),
    curve("b", POINT, precision="FP8", availability="Preview"),
    curve("c", POINT, precision="FP8", status="unverified"),
    curve("d", POINT, availability=None),
    curve("old", POINT, round="0.7"),
    curve("agent", POINT, workload="agentic"),
)


def shown(**query):
    return "".join(curve.id for curve in ask(MIXED, **query).selection.shown)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, "abd"),
        ({"status": "all"}, "abcd"),
        ({"availability": "Available"}, "a"),
        ({"precision": "fp4"}, "a"),
        ({"precision": "FP8,unstated"}, "bd"),
        ({"submitter": ["Acme, Inc."]}, "a"),
        ({"hide": "a,d"}, "b"),
        ({"round": "0.7"}, "old"),
        ({"workload": "agentic"}, "agent"),
    ],
)
def test_one_chart_holds_one_round_and_workload_and_what_the_filters_keep(query, expected):
    assert shown(**query) == expected


def test_a_count_is_what_ticking_the_option_would_show():
    options = ask(MIXED, precision="FP8").selection.options
    assert [option.curves for option in options["status"]] == [1, 0, 1]
    assert [(option.label, option.curves) for option in options["precision"]] == [
        ("FP4", 1),
        ("FP8", 1),
        ("Not stated", 1),
    ]


def test_the_offered_fix_brings_everything_back():
    answer = ask(MIXED, availability="RDI", precision="FP4", hide="a")
    assert not answer.readings
    assert shown(**answer.selection.admitting(answer.query)) == "abcd"


@pytest.mark.parametrize("query", [{"model": "nope"}, {"round": "9.9"}])
def test_asking_for_what_has_no_curves_names_what_has(query):
    with pytest.raises(QueryError, match=r"fable|1\.0 and 0\.7"):
        ask(MIXED, **query)


def test_old_and_new_runs_of_one_system_stay_two_curves_with_two_labels():
    same = {"organization": "Acme", "system": "Box"}
    answer = ask(results_of(curve("january", (20, 900), **same), curve("march", (20, 700), **same)))
    assert [(reading.curve.label, reading.value) for reading in answer.readings] == [
        ("Acme · 8× Unicorn · january", 900),
        ("Acme · 8× Unicorn · march", 700),
    ]
