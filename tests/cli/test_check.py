import shutil

import pytest

from dashboard.readers.tables.curve_columns import template_csv
from dashboard.results.catalog import write_catalog
from dashboard.results.table import to_table
from tests.builders import curve
from tests.readers.files import edit, pack, save
from tests.submission import MODEL, write_submission


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "Acme" / "draft"


@pytest.fixture
def runs(folder):
    return write_submission(folder)


@pytest.fixture
def rival(tmp_path_factory):
    """A catalogue of the same fictional prompts: against the real dataset's results, the submission is listed apart."""
    path = tmp_path_factory.mktemp("rival") / "catalog.csv"
    write_catalog(to_table(curve("Rival", (200, 90_000), model=MODEL, dataset="fictional_prompts")), path)
    return path


@pytest.mark.parametrize("form", ["folder", "above", "inside", "draft.zip", "draft.tar.gz"])
def test_a_sound_submission_passes_however_it_is_given(run, folder, runs, rival, tmp_path, form):
    places = {"folder": folder, "above": tmp_path, "inside": runs[0].parent}
    given = places.get(form) or pack(folder, tmp_path / form, contents_only=form == "draft.zip")
    result = run("check", given, "--catalog", rival)
    assert (result.exit_code, result.stderr) == (0, "")
    for text in (
        "found no errors",
        "All four required regions",
        "Low (18–31): 30",
        "Chatbot: no. 2 of 2",
        "Measure near",
    ):
        assert text in result.stdout


def test_errors_come_first_with_rule_and_fix_and_exit_1(run, folder, runs):
    shutil.rmtree(runs[1])
    result = run("check", folder)
    assert result.exit_code == 1
    assert result.stdout.rindex("ERROR") < result.stdout.index("WARNING")
    assert "rule low-concurrency-coverage" in result.stdout
    assert "Fix: Add a point with concurrency in 18–31." in result.stdout
    assert "No point in: Low (18–31)." in result.stdout


def test_regions_follow_a_declared_c_min_as_the_checker_does(run, folder, runs):
    for one in runs:
        edit(one / "system_desc.json", lambda system: system.update(c_min_override=30))
    output = run("check", folder).stdout
    assert "Ultra low (1–30): 17, 30" in output
    assert "No point in: Low (31–44)." in output
    assert "Add a point with concurrency in 31–44." in output


def test_a_crash_in_the_checker_is_a_finding_and_the_curve_is_still_shown(run, folder, runs):
    summary = runs[0] / "result_summary.json"
    summary.write_bytes(summary.read_text().encode("utf-16"))
    result = run("check", folder)
    assert result.exit_code == 1
    assert "The checker could not finish (rule checker-crash)" in result.stdout
    assert "Ultra low (1–32): 17, 30" in result.stdout


def test_yaml_past_a_limit_never_reaches_the_checker(run, folder, runs):
    save(runs[0] / "config.yaml", "a: &a [1]\nb: [" + "*a, " * 500 + "]")
    result = run("check", folder)
    assert result.exit_code == 1
    assert "The checker was not run" in result.stdout


def test_misplaced_points_get_the_checkers_explanation(run, folder, runs):
    for one in runs:
        one.rename(one.with_name(f"users-{one.name[1:]}"))
    assert "rule point-dirs" in run("check", folder).stdout


def test_what_the_checker_cannot_read_is_previewed_but_does_not_pass(run, tmp_path):
    result = run("check", save(tmp_path / "mine.csv", template_csv()))
    assert result.exit_code == 1
    assert "nothing was checked" in result.stderr
    assert "Chatbot: not ranked, 6,200 tokens/s" in result.stdout
    assert run("check", tmp_path / "absent").exit_code == 1


def test_every_published_curve_with_a_result_id_covers_its_regions(run, samples):
    output = run("check", *(samples / "endpoints_results").glob("*/1.*")).stdout
    assert (output.count("All four required regions"), output.count("checker-crash")) == (14, 0)
