import datetime
import json
import shutil
import subprocess

import pytest

from dashboard.readers.repository import OFFICIAL_REPOSITORY, Repository
from dashboard.results.catalog import BUNDLED_CATALOG, read_catalog, write_catalog
from dashboard.web.app import create_app
from dashboard.web.site import Site
from tests.fictional import write_tree

FIRST, SECOND, THIRD = (f"1.0.0.fable.fictional_prompts.{entry}" for entry in (1, 2, 3))
NEXT_COHORT = "1.0.1.fable.fictional_prompts.1"
TODAY = datetime.date.today().isoformat()


class Results:
    """A local repository of fictional submissions."""

    def __init__(self, path):
        self.path = path
        path.mkdir()
        self.git("init", "--initial-branch=main")
        self.git("config", "uploadpack.allowFilter", "true")
        (path / "README.md").write_text("Fictional results")
        self.commit()

    def git(self, *arguments):
        settings = ("-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
        return subprocess.check_output(["git", "-C", self.path, *settings, *arguments], text=True).strip()

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message=Publish")

    def publish(self, name, branch="main", seed=0):
        self.git("checkout", "--quiet", "-B", branch)
        (folder,) = write_tree(self.path.with_name("draft"), 1, seed)
        (self.path / "Acme").mkdir(exist_ok=True)
        shutil.move(self.path.with_name("draft") / folder, self.path / "Acme" / name)
        self.commit()
        self.git("checkout", "--quiet", "main")

    def hold(self, branch, *names, damaged=()):
        """Make a branch hold just these submissions, each the same on every branch."""
        self.git("checkout", "--quiet", "-B", branch)
        shutil.rmtree(self.path / "Acme", ignore_errors=True)
        for name in names:
            (folder,) = write_tree(self.path.with_name("draft"), 1)
            shutil.move(self.path.with_name("draft") / folder, self.path / "Acme" / name)
        for summary in (summary for name in damaged for summary in self.summaries(name)):
            summary.write_text("{")
        self.commit()
        self.git("checkout", "--quiet", "main")

    def summaries(self, name):
        return sorted((self.path / "Acme" / name).rglob("result_summary.json"))


@pytest.fixture
def repo(tmp_path):
    return Results(tmp_path / "mirror")


@pytest.fixture
def catalog(tmp_path):
    return tmp_path / "catalog.parquet"


@pytest.fixture
def refresh(run, repo, catalog):
    return lambda *more, address=repo.path: run("refresh", "--catalog", catalog, "--repo", address, *more)


def heads(catalog):
    return read_catalog(catalog).drop_duplicates("curve_id").set_index("curve_id")


@pytest.mark.parametrize("filters", ["true", "false"])
def test_every_cohort_branch_and_the_default_one_are_read_and_no_other(repo, refresh, catalog, filters):
    repo.git("config", "uploadpack.allowFilter", filters)
    repo.publish(FIRST, "2026-11-C0")
    repo.publish(SECOND, "2026-11-C1", seed=1)
    repo.publish(THIRD, "draft-for-review", seed=2)
    repo.publish("an-opaque-id", seed=3)
    result = refresh()
    found = heads(catalog)
    assert (result.exit_code, len(read_catalog(catalog))) == (0, 30)
    assert result.stdout.splitlines() == [f"new      {curve_id}" for curve_id in found.index]
    assert list(found["status"]) == ["verified", "verified", "unverified"]
    assert list(found["source_path"]) == [f"Acme/{name}" for name in (FIRST, SECOND, "an-opaque-id")]
    assert set(found["retrieved"]) == {TODAY}
    assert "in mirror (local, " in found["status_basis"][FIRST]
    assert "takes for a copy of MLCommons' results repository" in found["status_basis"][FIRST]
    assert str(repo.path) not in found.to_csv()


def test_it_reports_what_is_new_changed_or_gone_and_keeps_what_came_from_elsewhere(repo, refresh, catalog):
    write_catalog(read_catalog(BUNDLED_CATALOG), catalog)
    bundled = list(heads(catalog).index)
    repo.publish(FIRST)
    repo.publish(SECOND, seed=1)
    refresh()
    assert refresh().stdout == ""
    summary = repo.summaries(FIRST)[0]
    summary.write_text(json.dumps(json.loads(summary.read_text()) | {"duration_ns": 10**12}))
    shutil.rmtree(repo.path / "Acme" / SECOND)
    repo.publish(THIRD, seed=2)
    result = refresh()
    assert result.stdout.splitlines() == [
        f"new      {THIRD}",
        f"changed  {FIRST} (system_tps, qps, duration_s)",
        f"gone     {SECOND}",
    ]
    assert list(heads(catalog).index) == [*bundled, FIRST, THIRD]


def test_a_submission_that_can_no_longer_be_read_is_not_gone(repo, refresh, catalog):
    repo.publish(FIRST)
    repo.publish(SECOND, seed=1)
    refresh()
    before = catalog.read_bytes()
    for summary in repo.summaries(SECOND):
        summary.write_text("{")
    repo.commit()
    assert (refresh("--strict").exit_code, catalog.read_bytes()) == (1, before)
    result = refresh()
    assert (result.exit_code, result.stdout, len(read_catalog(catalog))) == (0, "", 20)
    assert f"main:Acme/{SECOND}/results/" in result.stderr
    assert f"{SECOND}: could not be read, and is kept as it was" in result.stderr


def test_of_two_copies_the_newer_cohort_counts_and_the_difference_is_reported(repo, refresh, catalog):
    repo.publish(FIRST, "2026-11-C0")
    repo.publish(FIRST, "2026-11-C1", seed=1)
    assert f"{FIRST}: differs between 2026-11-C0 and 2026-11-C1; 2026-11-C1 is used" in refresh().stderr
    assert len(read_catalog(catalog)) == 10


@pytest.mark.parametrize("held_before", [False, True])
def test_a_result_that_a_later_branch_drops_is_reported_and_unverified(repo, refresh, catalog, held_before):
    repo.hold("2026-11-C0", FIRST, SECOND)
    if held_before:
        refresh()
        assert heads(catalog)["status"][SECOND] == "verified"
    repo.hold("2026-11-C1", FIRST, NEXT_COHORT)
    result, again = refresh("--strict"), refresh("--strict")
    found = heads(catalog)
    basis = found["status_basis"][SECOND]
    assert (result.exit_code, again.exit_code, again.stdout) == (0, 0, "")
    assert list(read_catalog(catalog)["status"]) == ["verified"] * 10 + ["unverified"] * 10 + ["verified"] * 10
    assert basis.startswith("on branch 2026-11-C0 of mirror (local, ")
    assert "missing from 2026-11-C1, which repeats other results of cohort 1.0.0" in basis
    assert (f"changed  {SECOND} (status, status_basis)" if held_before else f"new      {SECOND}") in result.stdout
    for told in (result, again):
        assert f"{SECOND}: dropped, and so unverified: {basis}" in told.stderr


@pytest.mark.parametrize(
    ("later", "dropped"),
    [
        ({"2026-11-C1": [NEXT_COHORT]}, []),
        ({"2026-11-C1": [NEXT_COHORT], "2026-12-C0": [NEXT_COHORT]}, []),
        ({"2026-11-C1": [THIRD]}, []),
        ({"2026-11-C1": [FIRST, SECOND, THIRD]}, []),
        ({"2026-11-C1": [FIRST], "2026-12-C0": [FIRST, SECOND]}, []),
        ({"draft-for-review": [FIRST]}, []),
        ({"2026-11-C1": [FIRST, THIRD]}, [SECOND]),
        ({"2026-11-C1": [FIRST], "2026-12-C0": [NEXT_COHORT]}, [SECOND]),
        ({"2026-11-C1": [FIRST], "2026-12-C0": [THIRD]}, [SECOND]),
        ({"2026-11-C1": [FIRST], "main": [FIRST, SECOND]}, [SECOND]),
        ({"main": [FIRST]}, [SECOND]),
    ],
)
def test_only_a_branch_that_repeats_a_cohort_drops_from_it(repo, refresh, catalog, later, dropped):
    for branch, names in {"2026-11-C0": [FIRST, SECOND], **later}.items():
        repo.hold(branch, *names)
    result = refresh()
    found = heads(catalog)
    assert list(found.index[found["status"] != "verified"]) == dropped
    assert [line.split(":")[0] for line in result.stderr.splitlines() if ": dropped" in line] == dropped


@pytest.mark.parametrize(("later", "status"), [((FIRST, SECOND), "verified"), ((FIRST,), "unverified")])
def test_a_folder_that_cannot_be_read_still_counts_as_repeated(repo, refresh, catalog, later, status):
    repo.hold("2026-11-C0", FIRST, SECOND)
    repo.hold("2026-11-C1", *later, damaged=later[-1:])
    refresh()
    assert dict(heads(catalog)["status"]) == {FIRST: "verified", SECOND: status}


def test_a_dropped_result_that_can_no_longer_be_read_loses_only_its_status(repo, refresh, catalog):
    repo.hold("2026-11-C0", FIRST, SECOND)
    refresh()
    write_catalog(read_catalog(catalog).assign(retrieved="2020-01-02"), catalog)
    figures = list(read_catalog(catalog)["system_tps"])
    repo.hold("2026-11-C0", FIRST, SECOND, damaged=[SECOND])
    repo.hold("2026-11-C1", FIRST)
    result = refresh()
    assert result.stdout == f"changed  {SECOND} (status, status_basis)\n"
    assert f"{SECOND}: dropped" in result.stderr
    assert "kept as it was" not in result.stderr
    assert list(heads(catalog).loc[SECOND, ["status", "retrieved"]]) == ["unverified", "2020-01-02"]
    assert list(read_catalog(catalog)["system_tps"]) == figures


def test_a_result_on_no_branch_any_more_is_gone(repo, refresh, catalog):
    repo.hold("2026-11-C0", FIRST, SECOND)
    refresh()
    repo.hold("2026-11-C1", FIRST)
    repo.git("branch", "-D", "2026-11-C0")
    assert (refresh().stdout, list(heads(catalog).index)) == (f"gone     {SECOND}\n", [FIRST])


def test_excluded_ids_are_removed_or_kept_out_for_that_run(repo, refresh, catalog):
    write_catalog(read_catalog(BUNDLED_CATALOG), catalog)
    elsewhere, *bundled = heads(catalog).index
    repo.hold("main", FIRST, SECOND)
    refresh()
    repo.hold("main", FIRST, SECOND, THIRD)
    result = refresh("--strict", "--exclude", SECOND, "--exclude", THIRD, "--exclude", elsewhere)
    assert result.stdout.splitlines() == [f"excluded {elsewhere}", f"excluded {SECOND}"]
    assert f"{SECOND}: excluded, and removed from the catalogue" in result.stderr
    assert f"{THIRD}: excluded, and kept out of the catalogue" in result.stderr
    assert list(heads(catalog).index) == [*bundled, FIRST]
    assert refresh().stdout.split() == ["new", SECOND, "new", THIRD]


def test_an_excluded_id_that_matches_nothing_is_named(repo, refresh, catalog):
    repo.hold("main", FIRST)
    assert (refresh("--exclude", " ").exit_code, refresh("--exclude", SECOND, "--strict").exit_code) == (2, 1)
    assert not catalog.exists()
    result = refresh("--exclude", FIRST[:-2])
    assert f"{FIRST[:-2]}: is given to --exclude, but matches nothing" in result.stderr
    assert (result.exit_code, ": excluded" in result.stderr, list(heads(catalog).index)) == (0, False, [FIRST])


def test_damage_to_an_excluded_result_is_no_problem(repo, refresh, catalog):
    repo.hold("main", FIRST, SECOND, damaged=[SECOND])
    result = refresh("--strict", "--exclude", SECOND)
    assert (result.exit_code, list(heads(catalog).index)) == (0, [FIRST])
    assert f"{SECOND}: excluded, and kept out" in result.stderr


def test_excluding_a_result_takes_its_second_copy_too_even_if_nothing_is_left(repo, refresh, run, catalog):
    repo.hold("main", FIRST)
    shutil.copytree(repo.path / "Acme", repo.path / "Other")
    repo.commit()
    refresh()
    assert refresh("--exclude", FIRST).stdout.split() == ["excluded", FIRST, "excluded", f"{FIRST}-copy2"]
    assert json.loads(run("points", "--catalog", catalog, "--format", "json").stdout)["points"] == []


def test_only_the_needed_files_are_downloaded(repo, refresh, catalog):
    repo.publish(FIRST)
    run = repo.summaries(FIRST)[0].parent
    unneeded = [run / "events.jsonl", run / "config.yaml", repo.path / "Acme" / FIRST / "src/results/a/point.yaml"]
    for path in unneeded:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"not needed: {path.name}")
    repo.commit()
    # Asking for any of them would now fail.
    for blob in (repo.git("hash-object", path) for path in unneeded):
        (repo.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert (refresh("--strict").exit_code, len(read_catalog(catalog))) == (0, 10)


def test_a_link_in_the_repository_is_not_followed(repo, refresh, catalog, tmp_path):
    repo.publish(FIRST)
    summary = repo.summaries(FIRST)[0]
    summary.rename(tmp_path / "outside.json")
    summary.symlink_to(tmp_path / "outside.json")
    repo.commit()
    assert "result_summary.json: the file is missing" in refresh().stderr
    assert len(read_catalog(catalog)) == 9


def test_on_any_failure_the_catalogue_is_untouched(repo, refresh, catalog, tmp_path, monkeypatch):
    repo.publish(FIRST)
    refresh()
    before = catalog.read_bytes()
    failures = {
        "does not exist": refresh(address=tmp_path / "nowhere"),
        "no curve could be read from empty": refresh(address=Results(tmp_path / "empty").path),
    }
    blob = repo.git("hash-object", repo.summaries(FIRST)[0])
    (repo.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    failures["git failed"] = refresh()
    monkeypatch.setenv("PATH", str(tmp_path))
    failures["is it installed?"] = refresh()
    for cause, result in failures.items():
        assert (result.exit_code, result.stdout) == (1, "")
        assert cause in result.stderr
    assert catalog.read_bytes() == before


def test_a_file_that_is_no_catalogue_is_not_overwritten(repo, refresh, catalog):
    repo.publish(FIRST)
    catalog.write_text("my notes")
    assert (refresh().exit_code, catalog.read_text()) == (1, "my notes")


def test_a_running_server_shows_the_refreshed_catalogue_and_its_date(repo, refresh, catalog):
    repo.publish(FIRST)
    refresh()
    write_catalog(read_catalog(catalog).assign(retrieved="2020-01-02"), catalog)
    client = create_app(Site(catalog)).test_client()
    assert "2020-01-02" in client.get("/").text
    repo.publish(SECOND, seed=1)
    refresh()
    page = client.get("/").text
    assert (SECOND in page, TODAY in page, "2020-01-02" in page) == (True, True, False)


def test_a_web_repository_gives_deep_links_and_its_token_is_never_kept(repo, refresh, catalog, monkeypatch):
    address = "https://bot:secret@git.example/team/Results.git"
    # Git itself turns the address into the local folder, so nothing is contacted.
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{repo.path}.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", address)
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    repo.publish(FIRST, "2026-11-C0")
    result = refresh(address=address)
    found = heads(catalog)
    assert found["source_url"][FIRST] == f"https://git.example/team/Results/tree/2026-11-C0/Acme/{FIRST}"
    assert "has a result ID in git.example/team/results, which" in found["status_basis"][FIRST]
    assert "secret" not in result.output + found.to_csv()


@pytest.mark.parametrize(
    ("address", "official"),
    [
        (OFFICIAL_REPOSITORY + ".git/", True),
        ("git@github.com:MLCommons/endpoints_results.git", True),
        ("ssh://git@github.com/mlcommons/endpoints_results", True),
        (OFFICIAL_REPOSITORY[:-1], False),
        (OFFICIAL_REPOSITORY + "_fork", False),
        ("https://github.com@git.example/mlcommons/endpoints_results", False),
        ("github.com/mlcommons/endpoints_results", False),
    ],
)
def test_only_the_official_repository_is_called_so_and_owns_the_bundled_curves(published, address, official):
    head = published.of_model("deepseek-r1").curves[0].head
    repository = Repository(address)
    assert repository.status_of(head)[1].startswith("has a result ID in MLCommons' results repository;") == official
    assert repository.gave(head) == official


def test_the_real_files_refresh_to_the_bundled_figures(repo, refresh, catalog, samples):
    shutil.copytree(samples / "endpoints_results", repo.path, dirs_exist_ok=True)
    repo.commit()
    refresh()
    ours, bundled = (
        read_catalog(path)
        .drop(columns=["status_basis", "source_url", "retrieved", "obtained"])
        .sort_values(["curve_id", "concurrency"], ignore_index=True)
        for path in (catalog, BUNDLED_CATALOG)
    )
    assert ours.equals(bundled)
