import json

import pytest

from dashboard.readers.catalog import read_catalog
from dashboard.results.catalog import BUNDLED_CATALOG
from dashboard.results.table import to_points
from tests.fictional import write_tree


@pytest.mark.parametrize("name", ["c.parquet", "c.csv"])
def test_importing_twice_changes_nothing_even_on_a_later_day(run, tree, tmp_path, name):
    catalog = tmp_path / name
    assert "1 new curve" in run("import", tree, "--catalog", catalog, "--retrieved", "2026-01-02").stderr
    before = catalog.read_bytes(), catalog.stat().st_mtime_ns
    assert "1 unchanged" in run("import", tree, "--catalog", catalog).stderr
    assert (catalog.read_bytes(), catalog.stat().st_mtime_ns) == before


def test_a_second_import_adds_curves_and_each_keeps_its_status(run, tree, tmp_path, monkeypatch):
    catalog = tmp_path / "c.parquet"
    write_tree(tmp_path / "more", 1, seed=5)
    next((tmp_path / "more").iterdir()).rename(tmp_path / "more" / "Another Maker")
    run("import", tree, "--catalog", catalog, "--status", "provisional", "--basis", "seen on the official site")
    run("import", tmp_path / "more", "--catalog", catalog)
    monkeypatch.setenv("ENDPOINTS_CATALOG", str(catalog))
    points = json.loads(run("points", "--format", "json").stdout)["points"]
    assert [point["status"] for point in points] == ["provisional"] * 10 + ["unverified"] * 10
    assert points[0]["status_basis"] == "seen on the official site"


def test_an_excluded_id_is_removed_then_kept_out_and_one_that_matches_nothing_is_named(run, tmp_path):
    write_tree(tmp_path / "two", 2)
    catalog = tmp_path / "c.csv"
    call = ("import", tmp_path / "two", "--catalog", catalog)
    run(*call)
    first, second = read_catalog(catalog)["curve_id"].unique()
    before = catalog.read_bytes()
    refused = run(*call, "--exclude", first, "--exclude", "mistyped", "--strict")
    assert (refused.exit_code, catalog.read_bytes()) == (1, before)
    assert "mistyped: is given to --exclude, but matches nothing" in refused.stderr
    for outcome in ("removed from", "kept out of"):
        assert f"{first}: excluded, and {outcome} the catalogue" in run(*call, "--exclude", first).stderr
        assert set(read_catalog(catalog)["curve_id"]) == {second}


def test_a_file_that_is_no_catalogue_is_not_overwritten(run, tree, tmp_path):
    (tmp_path / "notes.csv").write_text("my,notes\n")
    assert run("import", tree, "--catalog", tmp_path / "notes.csv").exit_code == 1
    assert (tmp_path / "notes.csv").read_text() == "my,notes\n"


def test_the_bundled_catalogue_is_what_import_makes_of_the_real_files(run, samples, tmp_path):
    bundled = to_points(read_catalog(BUNDLED_CATALOG))
    for status in ("verified", "unverified"):
        points = [point for point in bundled if point.status == status]
        folders = dict.fromkeys(samples / "endpoints_results" / point.source_path for point in points)
        one = points[0]
        provenance = ("--basis", one.status_basis, "--source", one.source_url, "--obtained", one.obtained)
        run(
            "import",
            *folders,
            "--catalog",
            tmp_path / "c.csv",
            "--status",
            status,
            "--retrieved",
            one.retrieved,
            *provenance,
        )
    assert to_points(read_catalog(tmp_path / "c.csv")) == bundled
