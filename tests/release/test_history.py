"""The `history` command, and the history file and notes of version 1."""

import shutil

import pytest

from tests.release.curves import V1
from tests.release.surfaces import assert_holds, csv_rows, page_text

_COMMIT = "https://github.com/example/fictional_results_v90.0/blob/0123456789abcdef0123456789abcdef01234567"
_LOG = "llama2-70b-99.9/Server/performance/run_1/mlperf_log_summary.txt"
BIG = {
    "submitter": "Acme",
    "system": "Fictional Big Box",
    "division": "closed",
    "availability": "available",
    "accelerator": "Unicorn U1",
    "accelerators": 16,
    "tokens_per_s": 8000.5,
    "obtained": "table compiled from logs",
    "source_url": f"{_COMMIT}/closed/Acme/results/big/{_LOG}",
}
SMALL = {
    "submitter": "Pretend",
    "system": "Fictional Small Box",
    "division": "open",
    "availability": "preview",
    "accelerator": "Phoenix P3",
    "accelerators": 4,
    "tokens_per_s": 3000,
    "obtained": "log not read",
    "source_url": f"{_COMMIT}/summary.csv",
}
LONE = {
    "submitter": "Nowhere",
    "system": "Fictional Lone Box",
    "division": "closed",
    "availability": "available",
    "accelerator": "Griffin G2",
    "accelerators": 8,
    "tokens_per_s": 9000,
    "obtained": "log not read",
    "source_url": "https://github.com/example/fictional_results_v90.1/blob/HEAD/summary.csv",
}
_ROUND = ("round", "date", "date_basis", "candidates", "candidates_with_figure")
FIRST = dict(zip(_ROUND, ("90.0", "2030-04", "announcement", 3, 2), strict=True))
SECOND = dict(zip(_ROUND, ("90.1", "2030-09-01", "repository commit", 1, 1), strict=True))
CAVEATS = ["Every figure of this round is invented.", "So is this caveat."]
ROUNDS = [
    FIRST | {"best_system": BIG, "best_per_accelerator": SMALL, "caveats": CAVEATS},
    SECOND | {"best_system": LONE, "best_per_accelerator": None, "caveats": []},
]


@pytest.fixture
def saved(tmp_path, monkeypatch):
    copy = shutil.copy(V1 / "history.json", tmp_path)
    monkeypatch.setenv("ENDPOINTS_HISTORY", copy)
    return copy


@pytest.fixture
def checkout(tmp_path):
    """One valid run. Nothing dates it, which is a problem but no failure."""
    log = tmp_path / "inference_results_v90.2/closed/Unreal/results/late" / _LOG
    log.parent.mkdir(parents=True)
    log.write_text("Scenario : Server\nResult is : VALID\nCompleted tokens per second : 9500.25\n")
    return tmp_path / "inference_results_v90.2"


def test_a_saved_history_opens_whole(data, saved):
    history = data("history")
    assert_holds(history, {"rounds": ROUNDS})
    assert history["format_version"] >= 1


def test_a_saved_history_is_shown_on_the_page(client_of, saved):
    shown = page_text(client_of(V1 / "catalog.csv").get("/history").text)
    assert [part for part in (BIG["system"], SMALL["system"], LONE["system"], *CAVEATS) if part not in shown] == []


def test_saved_notes_give_a_round_its_date_links_and_caveats(data):
    history = data("history", V1 / "history-results.csv", "--notes", V1 / "history-notes.yaml", "--strict")
    assert_holds(history["rounds"], ROUNDS)


def test_the_csv_lists_the_winners_of_either_view(printed, saved):
    each = "tokens_per_s_per_accelerator"
    whole = [FIRST | BIG | {each: 500.03125}, SECOND | LONE | {each: 1125}]
    assert_holds(csv_rows(printed("history", "--format", "csv")), whole)
    assert_holds(csv_rows(printed("history", "--format", "csv", "--per-accelerator")), [FIRST | SMALL | {each: 750}])


def test_a_table_is_the_default_format(printed, saved):
    assert "9,000" in printed("history")
    assert printed("history") == printed("history", "--format", "table")


@pytest.mark.parametrize("flag", ["-o", "--output"])
def test_a_round_is_added_to_a_saved_history(printed, data, saved, checkout, flag):
    assert printed("history", checkout, flag, saved) == ""
    added = {"round": "90.2", "best_system": {"submitter": "Unreal", "tokens_per_s": 9500.25, "obtained": "log read"}}
    assert_holds(data("history")["rounds"], [*ROUNDS, added])


def test_a_problem_fails_only_under_strict(run, checkout):
    assert (run("history", checkout).exit_code, run("history", checkout, "--strict").exit_code) == (0, 1)
