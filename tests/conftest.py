import os
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from dashboard.analysis.curves import Results
from dashboard.cli import main
from dashboard.readers.catalog import read_catalog
from dashboard.readers.repository import OFFICIAL_REPOSITORY
from dashboard.results.catalog import BUNDLED_CATALOG
from tests.fictional import write_tree
from tests.repository import FIRST, SECOND, LocalRepository

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ.pop("ENDPOINTS_CATALOG", None)
# No test, and no process that one starts, may reach the user's data folder or MLCommons' repository.
_SCRATCH = tempfile.TemporaryDirectory(prefix="endpoints-tests-")
os.environ["ENDPOINTS_DATA"] = str(Path(_SCRATCH.name, "data"))
os.environ["ENDPOINTS_REPO"] = str(Path(_SCRATCH.name, "no-repository"))
os.environ["GIT_ALLOW_PROTOCOL"] = "file"
_SLOW_SUITES = (
    "analysis/ranking/test_capacity_properties.py",
    "audit/",
    "browser/",
    "cli/refresh/",
    "exports/document/test_plan_report.py",
    "exports/test_formats.py",
    "readers/test_fuzz.py",
    "readers/test_real_results.py",
    "release/test_exports.py",
    "release/test_query.py",
    "test_install.py",
    "web/pages/test_catalogue.py",
    "web/pages/test_every_ranking.py",
)


def pytest_unconfigure():
    _SCRATCH.cleanup()


def pytest_collection_modifyitems(items):
    """A suite that drives another program, or tries thousands of cases, is slow as a whole."""
    for item in items:
        if item.path.relative_to(Path(__file__).parent).as_posix().startswith(_SLOW_SUITES):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def published():
    return Results(read_catalog(BUNDLED_CATALOG))


@pytest.fixture(scope="session")
def samples():
    if not os.environ.get("ENDPOINTS_SAMPLES"):
        pytest.skip("ENDPOINTS_SAMPLES does not name a folder of real result files")
    return Path(os.environ["ENDPOINTS_SAMPLES"]).resolve()


@pytest.fixture
def tree(tmp_path):
    """A v1.0 tree that holds one fictional ten-point curve."""
    write_tree(tmp_path / "tree", 1)
    return tmp_path / "tree"


@pytest.fixture
def run():
    """Call the command line; the result has exit_code, stdout and stderr."""
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def repo(tmp_path):
    return LocalRepository(tmp_path / "mirror")


@pytest.fixture
def saved(repo, run, tmp_path, monkeypatch):
    """Where this test's saved results go. The bundled figures are an old transcription of the two curves in `repo`."""
    repo.publish(FIRST)
    repo.publish(SECOND, seed=1)
    run(
        *("import", repo.path / "Acme", "--catalog", tmp_path / "bundled.csv", "--status", "verified"),
        *("--source", OFFICIAL_REPOSITORY, "--retrieved", "2020-01-02", "--obtained", "model-transcribed"),
    )
    monkeypatch.setattr("dashboard.readers.saved.BUNDLED_CATALOG", tmp_path / "bundled.csv")
    monkeypatch.setenv("ENDPOINTS_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("ENDPOINTS_REPO", str(repo.path))
    return tmp_path / "data" / "catalog.parquet"
