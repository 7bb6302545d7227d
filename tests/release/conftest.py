"""Ways in to the product. Only public ones: these tests must outlive any rearrangement behind them."""

import json

import pytest

from dashboard.web.app import create_app
from dashboard.web.site import Site
from tests.release.curves import CATALOG
from tests.release.surfaces import flags


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in ("ENDPOINTS_CATALOG", "ENDPOINTS_HISTORY", "ENDPOINTS_NOTICES", "ENDPOINTS_PREFIX"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def client_of():
    return lambda catalog: create_app(Site(catalog)).test_client()


@pytest.fixture(scope="session")
def client(client_of):
    return client_of(CATALOG)


@pytest.fixture
def printed(run):
    """What a command that succeeds prints."""

    def call(*arguments):
        result = run(*arguments)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return call


@pytest.fixture
def data(printed):
    return lambda *arguments: json.loads(printed(*arguments, "--format", "json"))


@pytest.fixture(params=["flag", "link"])
def export(request, printed, client, tmp_path):
    """The bytes of an export such as report.pdf, from the command and from the route."""

    def make(kind, catalog=CATALOG, **query):
        if request.param == "link":
            serving = client if catalog == CATALOG else request.getfixturevalue("client_of")(catalog)
            response = serving.get(f"/export/{kind}", query_string=query)
            assert response.status_code == 200, response.text
            return response.data
        assert printed("export", "--catalog", catalog, *flags(query), "-o", tmp_path / kind) == ""
        return (tmp_path / kind).read_bytes()

    return make


@pytest.fixture
def small_catalog(tmp_path):
    """Writes a catalogue of one-point curves, each given as (model, submitter, tokens/s)."""

    def write(*curves):
        header = "curve_id,model,organization,system_tps,concurrency,interactivity,ttft_p95_ms,status,format_version"
        rows = [f"local-{name.lower()},{model},{name},{tps},10,50,100,verified,1" for model, name, tps in curves]
        path = tmp_path / "small.csv"
        path.write_text("\n".join([header, *rows]))
        return path

    return write


@pytest.fixture
def twelve(small_catalog):
    """More curves than a page lists or a chart colours. MakerA carries 1,201 tokens/s, and MakerL 101."""
    return small_catalog(*(("Fable-70B", f"Maker{name}", 1201 - 100 * at) for at, name in enumerate("ABCDEFGHIJKL")))


@pytest.fixture
def damaged(tmp_path):
    """A table of one curve, with one good row and one bad."""
    path = tmp_path / "damaged.csv"
    path.write_text(
        "system,model,concurrency,system_tps,interactivity,ttft_p95_ms\n"
        "Fictional Load Test,Fable-70B,8,1100,150,180\n"
        "Fictional Load Test,Fable-70B,16,lots,120,200\n"
    )
    return path
