import json
import shutil

from dashboard.readers.catalog import read_catalog
from dashboard.results.catalog import BUNDLED_CATALOG, write_catalog
from dashboard.web.app import create_app
from dashboard.web.site import Site
from tests.repository import FIRST, SECOND, THIRD, TODAY, LocalRepository, heads


def test_it_reports_what_is_new_changed_or_gone_and_keeps_what_came_from_elsewhere(repo, refresh, catalog):
    write_catalog(read_catalog(BUNDLED_CATALOG), catalog)
    bundled = list(heads(catalog).index)
    repo.publish(FIRST)
    repo.publish(SECOND, seed=1)
    refresh()
    assert refresh().stdout == ""
    summary = repo.summaries(FIRST)[0]
    summary.write_text(json.dumps(json.loads(summary.read_text()) | {"duration_ns": 2 * 10**12}))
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


def test_on_any_failure_the_catalogue_is_untouched(repo, refresh, catalog, tmp_path, monkeypatch):
    repo.publish(FIRST)
    refresh()
    before = catalog.read_bytes()
    failures = {
        "does not exist": refresh(address=tmp_path / "nowhere"),
        "no curve could be read from empty": refresh(address=LocalRepository(tmp_path / "empty").path),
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
