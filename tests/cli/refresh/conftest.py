import pytest


@pytest.fixture
def catalog(tmp_path):
    return tmp_path / "catalog.parquet"


@pytest.fixture
def refresh(run, repo, catalog):
    return lambda *more, address=repo.path: run("refresh", "--catalog", catalog, "--repo", address, *more)
