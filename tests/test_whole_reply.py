"""The limit on the whole reply's time, from the published figures to every sentence and file."""

import io
import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.analysis.curves import Results
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.wording import requirement
from dashboard.analysis.ranking import wording
from dashboard.charts.hover import hover_lines
from dashboard.exports.citation import cited_claim
from dashboard.exports.spreadsheet.plan_files import load_applications
from dashboard.readers.catalog import read_catalog
from dashboard.results.catalog import BUNDLED_CATALOG
from dashboard.results.criteria import WHOLE_REPLY
from dashboard.results.metrics import seconds
from dashboard.results.table import to_points
from dashboard.web.stores.curves import read_tab
from tests.builders import ask, curve, results_of, store_of
from tests.readers.files import curves_at

R1 = ("--model", "deepseek-r1", "--max-response", "90s")


@pytest.mark.parametrize(
    ("model", "limit", "expected"), [("deepseek-r1", "90s", (82_686, 512)), ("gpt-oss-120b", "10 s", (192_484, 1024))]
)
def test_the_published_readings(run, model, limit, expected):
    printed = run("capacity", "--model", model, "--max-response", limit, "--format", "json").stdout
    first = json.loads(printed)["readings"][0]
    assert (round(first["system_tps"]), first["concurrency"]) == expected


def test_the_terminal_speaks_in_seconds(run):
    printed = run("capacity", *R1).stdout
    for text in (
        "the whole reply within 90 s at P95",
        "whole reply P95 80.9 s",
        "Allow 101 s per reply to get 131,440",
    ):
        assert text in printed


def test_on_agentic_runs_it_is_one_turn(published):
    answer = ask(published, model="kimi-k3", max_response="2min")
    assert requirement(answer.query) == "the whole reply (one turn) within 120 s at P95"
    assert wording.operating_point(answer, answer.first)[3].endswith(" s per turn")
    assert all(any(line.endswith(" s per turn") for line in lines) for lines in hover_lines(answer, answer.first))


@pytest.mark.parametrize(("typed", "said"), [("90", "90 ms"), ("12.45s", "12.45 s"), ("20min", "1,200 s")])
def test_a_limit_is_said_with_its_unit_and_every_digit(typed, said):
    assert requirement(Query.parse({"max_response": typed})) == f"the whole reply within {said} at P95"


@pytest.mark.parametrize(
    ("ms", "shown"),
    [(0.2, "0.01"), (991, "1.0"), (12_400, "12.4"), (12_400.01, "12.5"), (99_901, "100"), (2e6, "2,000")],
)
def test_a_time_is_shown_rounded_up(ms, shown):
    assert seconds(ms) == shown


def _figures(low, high):
    return st.none() | st.sampled_from([20.0, 400.0, 9000.0]) | st.floats(low, high)


_REPLIES = st.fixed_dictionaries({"response_p95_ms": _figures(1, 3e5), "response_p99_ms": _figures(1, 3e5)})
_POINTS = st.lists(st.tuples(_figures(1, 500), st.floats(1, 1e5), _figures(1, 3000), _REPLIES), min_size=1, max_size=8)


@given(_POINTS, st.sampled_from([400, 3000]), st.sampled_from([1, 20]), st.just(9000) | st.integers(1, 300_000))
def test_three_limits_against_a_plain_loop(points, wait, floor, reply):
    query = {"max_ttft": wait, "min_interactivity": floor, "max_response": reply}
    best = None
    for speed, tps, first_token, replies in points:
        whole = replies["response_p95_ms"] or replies["response_p99_ms"]
        if speed and first_token and whole and speed >= floor and first_token <= wait and whole <= reply:
            best = max(best or 0, tps)
    results = results_of(curve("a", *points))
    reading = ask(results, **query).first
    assert reading.value == best
    for step in wording.steps(reading):
        typed = {limit.parameter: limit.stated(value) for limit, value in step.loosened.items()}
        assert ask(results, **query | typed).first.point == step.point


def test_a_catalogue_without_reply_times_opens_whole_and_fails_nobody(run, tmp_path, published):
    rows = pd.read_csv(BUNDLED_CATALOG, dtype=str)
    columns = list(WHOLE_REPLY.columns[50].values())
    rows.drop(columns=columns).assign(format_version=1).to_csv(tmp_path / "old.csv", index=False)
    table = read_catalog(tmp_path / "old.csv")
    assert to_points(table) == [point._replace(**dict.fromkeys(columns)) for point in to_points(published.table)]
    answer = ask(Results(table), model="deepseek-r1", max_response="90s")
    assert wording.headline(answer) == "Your limits cannot be tested: the whole reply's time at P95 is not reported."
    assert {wording.figure(answer, answer.first), *wording.verdicts(answer.first)} == {"not reported"}
    assert "cannot be tested" in cited_claim(answer, answer.first)
    assert run("export", *R1, "--catalog", tmp_path / "old.csv", "-o", tmp_path / "r.xlsx").exit_code == 0
    for sheet in pd.read_excel(tmp_path / "r.xlsx", ["Shortlist", "Points"], engine="openpyxl").values():
        assert set(sheet["Meets limits"]) == {"untested"}


def test_a_point_that_misses_another_limit_still_misses():
    answer = ask(results_of(curve("a", (50, 100, 900))), max_ttft=400, max_response="9s")
    assert (wording.figure(answer, answer.first), wording.verdicts(answer.first)) == ("not met", ["misses"])


def test_a_tab_keeps_reply_times_in_the_same_version_and_its_curve_keeps_its_id():
    stores = [store_of(curve("a", (50, 100), response_p95_ms=reply)) for reply in (None, 9000.0)]
    before, after = (read_tab(store)[0].curves[0] for store in stores)
    assert stores[0]["version"] == stores[1]["version"]
    assert (before.points[0].response_p95_ms, after.points[0].response_p95_ms, after.id) == (None, 9000, before.id)


@pytest.fixture
def workbook(run, tmp_path) -> Path:
    assert run("export", *R1, "--users", 2000, "-o", tmp_path / "r.xlsx").exit_code == 0
    return tmp_path / "r.xlsx"


def test_the_workbook_is_in_seconds_and_holds_the_vendor_to_the_limit(workbook):
    book = openpyxl.load_workbook(workbook, data_only=True)
    assert dict(book["Requirement"].values)["Longest time for the whole reply, P95 (s)"] == 90
    shortlist, plan = (dict(zip(*list(book[name].values)[:2], strict=True)) for name in ("Shortlist", "Plan"))
    assert shortlist["Whole reply P95 (s)"] == pytest.approx(80.864, abs=1e-3)
    assert shortlist["Next step needs reply limit (s)"] == 101
    assert (plan["Whole reply within (s)"], plan["Systems"]) == (90, 4)
    notes = dict(book["Notes"].values)
    assert "the whole reply within 90 s at P95" in notes["Clause 4: Capacity"]
    assert "the whole reply within 90 s at P95" in notes["Clause 5: Acceptance"]


def test_the_workbook_gives_back_its_times_and_its_limit(workbook, published):
    [points], problems = curves_at(workbook)
    expected = published.of_model("deepseek-r1").curves[0].points
    for column in WHOLE_REPLY.columns[50].values():
        assert [getattr(p, column) for p in points] == pytest.approx([getattr(p, column) for p in expected])
    assert not problems
    [application] = load_applications(workbook.read_bytes(), "r.xlsx").applications
    assert application.parameters["max_response"] == 90_000


def test_a_vendor_response_gives_its_reply_time(workbook):
    book = openpyxl.load_workbook(io.BytesIO(workbook.read_bytes()))
    sheet = book["Vendor response"]
    places = {cell.value.split(" (")[0]: cell.column for cell in sheet[1]}
    row = {"System": "Box", "Concurrency": 8, "System throughput": 160, "Interactivity": 25, "TTFT P95": 300}
    for header, value in (row | {"Whole reply P95": 72.5}).items():
        sheet.cell(2, places[header], value)
    book.save(workbook)
    [[point]], problems = curves_at(workbook)
    assert (point.ttft_p95_ms, point.response_p95_ms, problems) == (300, 72_500, "")
