"""The `check` command."""

import shutil
import zipfile

import pytest

from tests.release.curves import V1

SUBMISSION = V1 / "submission.zip"


@pytest.fixture
def unpacked(tmp_path):
    with zipfile.ZipFile(SUBMISSION) as archive:
        archive.extractall(tmp_path / "submission")
    return tmp_path / "submission"


def test_a_sound_submission_passes_and_is_ranked_against_the_chosen_catalogue(printed, small_catalog):
    catalog = small_catalog(("deepseek-r1", "Makebelieve", 9000))
    ranked = printed("check", SUBMISSION, "--catalog", catalog)
    alone = printed("check", SUBMISSION, "--catalog", catalog, "--no-published")
    assert ("5,907 tokens/s" in ranked, "Makebelieve" in ranked) == (True, True)
    assert ("5,907 tokens/s" in alone, "Makebelieve" in alone) == (True, False)


def test_an_error_is_printed_and_exits_with_1(run, unpacked):
    shutil.rmtree(next(unpacked.glob("*/*/src")))
    result = run("check", unpacked, "--no-published")
    assert (result.exit_code, "src/" in result.stdout) == (1, True)


def test_an_unreadable_file_beside_it_fails_only_under_strict(run, damaged):
    call = ("check", SUBMISSION, damaged, "--no-published")
    assert (run(*call).exit_code, run(*call, "--strict").exit_code) == (0, 1)


def test_a_curve_that_the_checker_cannot_take_does_not_pass(run):
    assert run("check", V1 / "my-curve.csv", "--no-published").exit_code == 1
