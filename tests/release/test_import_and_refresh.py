"""The commands that write a catalogue. `refresh` is only ever given a local repository."""

import shutil
import subprocess
import zipfile

import pytest

from tests.release.curves import POINTS, V1
from tests.release.surfaces import assert_holds

SUBMITTED = "1.0.0.deepseek-r1.fictional_prompts.1"


@pytest.fixture(params=["catalog.csv", "catalog.parquet"])
def catalog(request, tmp_path):
    """A copy of one that the release wrote, so that adding to it is tested too."""
    return shutil.copy(V1 / request.param, tmp_path)


@pytest.fixture
def repository(tmp_path):
    with zipfile.ZipFile(V1 / "submission.zip") as archive:
        archive.extractall(tmp_path / "results")
    commit(tmp_path / "results")
    return tmp_path / "results"


def commit(folder):
    who = ("-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    for step in (("init", "--initial-branch=main"), ("add", "--all"), ("commit", "--message=Publish")):
        subprocess.run(["git", "-C", folder, *who, *step], check=True, capture_output=True)


def test_import_adds_a_curve_with_its_provenance_and_keeps_the_rest(printed, data, catalog):
    printed(
        *("import", V1 / "my-curve.csv", "--catalog", catalog, "--status", "provisional", "--basis", "hearsay"),
        *("--source", "https://example.com/mine", "--retrieved", "2026-01-02", "--obtained", "dreamt"),
    )
    provenance = {
        "status": "provisional",
        "status_basis": "hearsay",
        "source_url": "https://example.com/mine",
        "retrieved": "2026-01-02",
        "obtained": "dreamt",
    }
    points = data("points", "--catalog", catalog)["points"]
    assert_holds(points, [*POINTS, provenance | {"system_tps": 1250}, provenance | {"system_tps": 5000}])
    assert points[-1]["curve_id"].startswith("local-")


def test_import_creates_a_catalogue_unless_strict_meets_a_problem(run, data, damaged, tmp_path):
    file = tmp_path / "new.parquet"
    assert (run("import", damaged, "--catalog", file, "--strict").exit_code, file.exists()) == (1, False)
    assert run("import", damaged, "--catalog", file).exit_code == 0
    expected = {"system_tps": 1100, "status": "unverified", "source_url": None, "source_kind": "other"}
    assert_holds(data("points", "--catalog", file)["points"], [expected])


def test_refresh_adds_a_repositorys_curves_and_keeps_the_rest(printed, data, catalog, repository):
    assert printed("refresh", "--catalog", catalog, "--repo", repository).split() == ["new", SUBMITTED]
    added = {"curve_id": SUBMITTED, "result_id": SUBMITTED, "status": "verified"}
    points = data("points", "--catalog", catalog)["points"]
    assert_holds(points, [*POINTS, added | {"concurrency": 17, "system_tps": 3397}, *[added] * 9])


def test_refresh_prints_what_changed_or_is_gone_and_strict_leaves_the_file_alone(run, repository, tmp_path):
    file = tmp_path / "new.csv"
    call = ("refresh", "--catalog", file, "--repo", repository)
    run(*call)
    before = file.read_bytes()
    next(repository.rglob("r50/result_summary.json")).write_text("{")
    commit(repository)
    assert (run(*call, "--strict").exit_code, file.read_bytes()) == (1, before)
    assert run(*call).stdout.split()[:2] == ["changed", SUBMITTED]
    renamed = SUBMITTED[:-1] + "2"
    (repository / "Acme" / SUBMITTED).rename(repository / "Acme" / renamed)
    commit(repository)
    assert run(*call).stdout.split() == ["new", renamed, "gone", SUBMITTED]


def test_refresh_exits_with_1_without_a_repository_and_2_for_a_wrong_call(run, tmp_path):
    absent = ("--repo", tmp_path / "absent")
    assert run("refresh", *absent, "--catalog", tmp_path / "new.csv").exit_code == 1
    assert run("refresh", *absent, "--catalog", tmp_path / "new.nonsense").exit_code == 2
    assert list(tmp_path.iterdir()) == []
