import json
import shutil

from dashboard.readers.catalog import read_catalog
from dashboard.results.catalog import BUNDLED_CATALOG, write_catalog
from tests.repository import FIRST, SECOND, THIRD, heads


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
