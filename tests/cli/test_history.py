import json
import os
import subprocess

import pytest

from dashboard.results.history import BUNDLED_HISTORY

RUN = "llama2-70b-99.9/Server/performance/run_1"
HEADER = "round,submitter,system,division,model_run,tokens_per_s,total_accelerators,log_path,announced\n"


def log(checkout, name, score, *, verdict="VALID", run=RUN, division="closed", **system):
    """A fictional run by Acme."""
    folder = checkout / division / "Acme"
    path = folder / "results" / name / run / "mlperf_log_summary.txt"
    path.parent.mkdir(parents=True)
    path.write_text(
        "Scenario : Server\nMode     : PerformanceOnly\nCompleted samples per second : 9999999\n"
        f"Result is : {verdict}\n\nCompleted tokens per second      : {score}\n"
    )
    described = {"system_name": name, "number_of_nodes": "1", "accelerators_per_node": 8, "status": "available"}
    (folder / "systems").mkdir(exist_ok=True)
    (folder / "systems" / f"{name}.json").write_text(json.dumps(described | system))
    return path


def git(folder, *arguments, day="2030-01-01"):
    who = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    environment = os.environ | {"GIT_COMMITTER_DATE": f"{day}T12:00:00Z"}
    subprocess.run(["git", *who, "-C", folder, *arguments], check=True, env=environment, capture_output=True)


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "inference_results_v9.0"
    log(folder, "big", 800, number_of_nodes=2)
    log(folder, "small", 500)
    return folder


@pytest.fixture
def rounds(run):
    def read(*arguments):
        result = run("history", *arguments, "--format", "json")
        assert result.exit_code == 0, result.stderr
        return {one["round"]: one for one in json.loads(result.stdout)["rounds"]}

    return read


def winners(round):
    return [round[view] and round[view]["system"] for view in ("best_system", "best_per_accelerator")]


def test_the_bundled_history_has_its_peak_in_v6_0(rounds):
    history = rounds()
    best = history["6.0"]["best_system"]
    assert (best["tokens_per_s"], best["accelerators"], history["6.0"]["date"]) == (1_016_375, 87, "2026-03-26")
    assert history["6.1"]["best_system"]["tokens_per_s"] < best["tokens_per_s"]
    assert [name for name, one in history.items() if one["best_system"]["obtained"] == "log not read"] == ["5.0", "6.1"]
    assert [name for name, one in history.items() if not one["best_per_accelerator"]] == ["4.0"]
    assert all(one["caveats"] and one["best_system"]["source_url"] for one in history.values())


def test_the_command_rebuilds_the_bundled_file(run, samples, tmp_path):
    inputs = samples / "inference/logs", samples / "inference/llama2-70b-99.9-server.csv"
    run("history", *inputs, "--notes", BUNDLED_HISTORY.with_name("history-notes.yaml"), "-o", tmp_path / "new.json")
    assert (tmp_path / "new.json").read_text() == BUNDLED_HISTORY.read_text()


def test_each_view_picks_its_own_winner(rounds, checkout):
    assert winners(rounds(checkout)["9.0"]) == ["big", "small"]


@pytest.mark.parametrize(
    "stray",
    [
        {"verdict": "INVALID"},
        {"run": RUN.replace("run_1", "ranging")},
        {"run": RUN.replace("performance", "TEST06/performance")},
        {"run": RUN.replace("99.9", "99")},
        {"run": RUN.replace("llama2-70b-99.9", "llama3_1-70b-fp8"), "division": "open"},
        {"run": RUN.replace("Server", "Interactive")},
        {"division": "network"},
    ],
)
def test_invalid_unscored_and_other_runs_never_count(rounds, checkout, stray):
    log(checkout, "stray", 9000, **stray)
    round = rounds(checkout)["9.0"]
    assert (winners(round), round["candidates"]) == (["big", "small"], 2)


def test_an_open_run_counts_in_a_lower_case_or_linked_folder(rounds, checkout):
    path = log(checkout, "open", 900, division="open", run="llama2-70b-99/server/performance/run_1")
    path.parents[3].with_name("llama2-70b-99.9").symlink_to("llama2-70b-99")
    assert winners(rounds(checkout)["9.0"]) == ["open", "open"]


def test_counts_in_the_accelerators_name_beat_nodes_times_eight(rounds, checkout):
    log(checkout, "mixed", 900, number_of_nodes=3, accelerator_model_name="Unicorn (x16), Griffin (x7)")
    assert rounds(checkout)["9.0"]["best_system"]["accelerators"] == 23


def test_a_broken_log_is_named_and_costs_only_itself(run, checkout):
    log(checkout, "broken", "lots")
    result = run("history", checkout, "--format", "csv")
    assert "broken" in result.stderr
    assert "lots, not a usable number" in result.stderr
    assert ",big," in result.stdout
    assert run("history", checkout, "--strict").exit_code == 1


def test_a_round_is_dated_by_the_commit_that_added_it_unless_the_clone_is_shallow(rounds, checkout, tmp_path):
    git(checkout, "init")
    git(checkout, "add", ".")
    git(checkout, "commit", "-m", "Results", day="2030-03-04")
    log(checkout, "late", 100)
    git(checkout, "add", ".")
    git(checkout, "commit", "-m", "A correction", day="2030-08-01")
    git(tmp_path, "clone", "--depth=1", checkout.as_uri(), "shallow_v9.0")
    notes = tmp_path / "notes.yaml"
    notes.write_text("format_version: 1\nrounds:\n  v9.0: {announced: 2030-03-10, caveats: [Invented.]}\n")
    full, shallow = (rounds(folder, "--notes", notes)["9.0"] for folder in (checkout, tmp_path / "shallow_v9.0"))
    assert (full["date"], full["date_basis"], full["caveats"]) == ("2030-03-04", "repository commit", ["Invented."])
    assert (shallow["date"], shallow["date_basis"]) == ("2030-03-10", "announcement")
    assert "/blob/HEAD/" not in full["best_system"]["source_url"]


def test_table_rows_count_but_a_log_overrules_its_row(rounds, checkout, tmp_path):
    log(checkout, "failed", 5000, verdict="INVALID")
    rows = [
        f"v9.0,Acme,failed,closed,llama2-70b-99.9,5000,8,closed/Acme/results/failed/{RUN},2030-03",
        f"v9.0,Acme,small,closed,llama2-70b-99.9,7000,8,./closed/Acme/results/small/{RUN},",
        "v9.0,Acme,big again,closed,llama2-70b-99.9,800.001,16,,",
        "v9.0,Acme,other model,open,llama2-7b,9000,8,,",
        "v9.0,Example,listed,closed,llama2-70b-99.9,900,32,,",
    ]
    (tmp_path / "table.csv").write_text(HEADER + "\n".join(rows))
    round = rounds(checkout, tmp_path / "table.csv")["9.0"]
    assert (winners(round), round["candidates"], round["date"]) == (["listed", "small"], 3, "2030-03")
    assert (round["best_system"]["obtained"], round["best_per_accelerator"]["obtained"]) == ("log not read", "log read")


def test_a_rounds_own_summary_table_is_read(rounds, tmp_path):
    (tmp_path / "summary.csv").write_text(
        "Organization,Division,SystemName,Model,MlperfModel,Scenario,Result,total_accelerators,version,Units\n"
        "Acme,closed,online,llama2-70b-99.9,llama2-70b-99.9,Server,100.5,8,v9.1,Tokens/s\n"
        "Acme,closed,offline,llama2-70b-99.9,llama2-70b-99.9,Offline,900,8,v9.1,Tokens/s\n"
        "Acme,closed,queries,llama2-70b-99.9,llama2-70b-99.9,Server,900,8,v9.1,Queries/s\n"
        "Acme,open,swapped,llama3-70b,llama2-70b-99.9,Server,900,8,v9.1,Tokens/s\n"
    )
    round = rounds(tmp_path / "summary.csv")["9.1"]
    assert (winners(round), round["candidates"], round["candidates_with_figure"]) == (["online", None], 2, 1)
    assert round["best_system"]["source_url"].endswith("mlcommons/inference_results_v9.1/blob/HEAD/summary.csv")


def test_a_new_round_is_one_more_folder(run, rounds, checkout, tmp_path, monkeypatch):
    before, file = rounds(), tmp_path / "history.json"
    run("history", "-o", file)
    assert "1 round written, 6 kept" in run("history", checkout, "-o", file).stderr
    monkeypatch.setenv("ENDPOINTS_HISTORY", str(file))
    after = rounds()
    assert winners(after.pop("9.0")) == ["big", "small"]
    assert after == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [('{"format_version": 2}', "format version 2 is newer"), ("[]", "no format_version"), ("{", "not valid JSON")],
)
def test_a_file_that_cannot_be_read_is_not_overwritten(run, checkout, tmp_path, content, cause):
    file = tmp_path / "history.json"
    file.write_text(content)
    result = run("history", checkout, "-o", file)
    assert (result.exit_code, file.read_text()) == (1, content)
    assert cause in result.stderr


def test_a_path_with_no_round_fails_with_its_name(run, tmp_path):
    result = run("history", tmp_path, tmp_path / "missing")
    assert result.exit_code == 1
    assert "named like inference_results_v6.0" in result.stderr
    assert "missing: cannot be read" in result.stderr
