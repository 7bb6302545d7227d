import pytest

from dashboard.readers.catalog import read_catalog
from dashboard.results.catalog import write_catalog
from tests.repository import FIRST, NEXT_COHORT, SECOND, THIRD, heads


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
    assert basis.startswith("on branch 2026-11-C0 of mirror (local folder ")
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
