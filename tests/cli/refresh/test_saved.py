"""`refresh` with no catalogue, and what every command then reads."""

import json
import shutil

import pyarrow.parquet as pq
import pytest

import dashboard
from dashboard.readers.catalog import read_catalog
from dashboard.readers.repository import OFFICIAL_REPOSITORY, configured_repository
from dashboard.results.catalog import write_catalog
from tests.repository import FIRST, SECOND, THIRD, TODAY, LocalRepository, heads


@pytest.fixture
def in_use(run):
    """The retrieval dates that a command reads, and what it says."""

    def read(*more):
        result = run("points", "--format", "json", *more)
        return {point["retrieved"] for point in json.loads(result.stdout)["points"]}, result.stderr

    return read


def test_it_names_each_bundled_figure_that_differs(saved, repo, run):
    repo.change_first_token(FIRST, 50, 450)
    repo.publish(THIRD, seed=2)
    result = run("refresh")
    assert [line.strip() for line in result.stdout.splitlines()] == [
        f"new      {THIRD}",
        f"changed  {FIRST} (Placeholder Labs · 32× Dragon D4, Fable-70B)",
        "First token, P95 (ms) at concurrency 50: was 405.3, now 450.0",
    ]
    assert f"{saved}: 1 new curve, 1 changed, 0 gone, 1 unchanged" in result.stderr
    assert run("refresh").stdout == ""


def test_commands_and_python_use_the_saved_results_and_say_so_until_one_flag_goes_back(saved, run, in_use, caplog):
    assert in_use() == ({"2020-01-02"}, "")
    run("refresh")
    dates, said = in_use()
    assert (dates, f"Using your saved results of {TODAY}" in said, str(saved) in said) == ({TODAY}, True, True)
    assert (set(dashboard.load()["retrieved"]), "Using your saved results" in caplog.text) == ({TODAY}, True)
    kept = saved.read_bytes()
    assert run("refresh", "--use-bundled").exit_code == 0
    assert in_use() == ({"2020-01-02"}, "")
    assert saved.with_name("previous.parquet").read_bytes() == kept
    assert "no saved results" in run("refresh", "--use-bundled").stderr


def test_a_named_catalogue_wins(saved, run, in_use, tmp_path, monkeypatch):
    run("refresh")
    write_catalog(read_catalog(saved).assign(retrieved="2021-03-04"), tmp_path / "mine.csv")
    assert in_use("--catalog", tmp_path / "mine.csv") == ({"2021-03-04"}, "")
    monkeypatch.setenv("ENDPOINTS_CATALOG", str(tmp_path / "mine.csv"))
    assert in_use() == ({"2021-03-04"}, "")
    refused = run("refresh")
    assert (refused.exit_code, "ENDPOINTS_CATALOG is set" in refused.stderr) == (2, True)


def _damaged(file):
    file.write_bytes(file.read_bytes()[:200])


def _newer(file):
    pq.write_table(pq.read_table(file).replace_schema_metadata({"format_version": "99"}), file)


def _older_than_the_bundled(file):
    write_catalog(read_catalog(file).assign(retrieved="2020-01-01"), file)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(_damaged, "cannot be read"), (_newer, "version 99 is newer"), (_older_than_the_bundled, "older than this")],
)
def test_a_copy_of_no_use_gives_way_to_the_bundled_figures_and_is_not_lost(saved, run, in_use, spoil, cause):
    run("refresh")
    spoil(saved)
    spoilt, (dates, said) = saved.read_bytes(), in_use()
    assert (dates, cause in said) == ({"2020-01-02"}, True)
    run("refresh")
    assert (in_use()[0], saved.with_name("previous.parquet").read_bytes()) == ({TODAY}, spoilt)


def test_a_clock_that_is_behind_the_release_does_not_hide_a_check(saved, run, in_use, tmp_path):
    write_catalog(read_catalog(tmp_path / "bundled.csv").assign(retrieved="2200-01-01"), tmp_path / "bundled.csv")
    run("refresh")
    assert in_use()[0] == {TODAY}


def test_the_copy_follows_the_last_repository_and_keeps_the_users_imports(saved, run, tree, tmp_path):
    other = LocalRepository(tmp_path / "other")
    other.publish(THIRD, seed=2)
    assert run("refresh", "--repo", other.path).stdout.split() == ["new", THIRD, "gone", FIRST, "gone", SECOND]
    assert "this site's operator takes for a copy" in heads(saved)["status_basis"][THIRD]
    run("import", tree, "--catalog", saved)
    run("refresh")
    imported, *fetched = heads(saved).index
    assert (imported.startswith("local-"), fetched) == (True, [FIRST, SECOND])


def test_a_failure_leaves_no_trace(saved, repo, run):
    repo.summaries(FIRST)[0].write_text("{")
    repo.commit()
    codes = [run("refresh", *more).exit_code for more in (["--strict"], ["--use-bundled", "--repo", repo.path])]
    shutil.rmtree(repo.path)
    assert ([*codes, run("refresh").exit_code], saved.parent.exists()) == ([1, 2, 1], False)


def test_the_default_repository_is_mlcommons(monkeypatch):
    monkeypatch.setenv("ENDPOINTS_REPO", " ")
    assert configured_repository().address == OFFICIAL_REPOSITORY


def test_no_bundled_figure_differs_from_the_real_files(repo, run, samples, tmp_path, monkeypatch):
    monkeypatch.setenv("ENDPOINTS_DATA", str(tmp_path / "data"))
    shutil.copytree(samples / "endpoints_results", repo.path, dirs_exist_ok=True)
    repo.commit()
    result = run("refresh", "--repo", repo.path)
    assert (result.stdout, "0 changed, 0 gone, 15 unchanged" in result.stderr) == ("", True)
