import pytest

from dashboard.readers.catalog import read_catalog
from dashboard.readers.repository import OFFICIAL_REPOSITORY, Repository
from tests.repository import FIRST, SECOND, THIRD, TODAY, heads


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
    assert "in mirror (local folder " in found["status_basis"][FIRST]
    assert "takes for a copy of MLCommons' results repository" in found["status_basis"][FIRST]
    assert str(repo.path) not in found.to_csv()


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
