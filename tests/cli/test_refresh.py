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
