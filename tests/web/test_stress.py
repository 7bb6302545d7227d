import io
import re
import select
import socket
import subprocess
import sys
import tempfile
import threading
import zipfile
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest
from werkzeug.serving import make_server

from dashboard.readers.tables.curve_columns import template_csv
from dashboard.results.catalog import BUNDLED_CATALOG, write_catalog
from dashboard.results.table import to_table
from dashboard.web import bodies
from dashboard.web.app import create_app
from dashboard.web.site import Site
from tests.builders import curve
from tests.full_disk import files_limited_to
from tests.web.tab import Tab

PATIENCE_S = 0.5
TABLE = template_csv().encode()
MULTIPART = {"Content-Type": "multipart/form-data; boundary=b"}
UPLOAD = b'--b\r\nContent-Disposition: form-data; name="files"; filename="t.csv"\r\n\r\n%b\r\n--b--\r\n' % TABLE


@pytest.fixture(scope="module", params=["serve", pytest.param("gunicorn", marks=pytest.mark.slow)])
def port(request, tmp_path_factory):
    if request.param == "serve":
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(bodies, "PATIENCE_S", PATIENCE_S)
            server = make_server("127.0.0.1", 0, create_app(Site(BUNDLED_CATALOG)), threaded=True)
            threading.Thread(target=server.serve_forever).start()
            yield server.port
            server.shutdown()
        return
    settings = tmp_path_factory.mktemp("gunicorn") / "settings.py"
    settings.write_text(f"from dashboard.web import bodies\nbodies.PATIENCE_S = {PATIENCE_S}")
    call = (
        "gunicorn",
        "dashboard.wsgi:server",
        "--bind",
        "127.0.0.1:0",
        "--threads",
        "12",
        "--preload",
        "-c",
        settings,
    )
    with subprocess.Popen([sys.executable, "-m", *call], stderr=subprocess.PIPE, text=True) as process:
        yield next(int(found[1]) for line in process.stderr if (found := re.search(r"127\.0\.0\.1:(\d+)", line)))
        process.terminate()


def half_sent(port, path):
    client = socket.create_connection(("127.0.0.1", port), timeout=30)
    client.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999\r\n\r\n{{".encode())
    return client


def status_of(port, path, body, headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    connection.request("POST", path, body, headers)
    with connection.getresponse() as response:
        return response.status


@pytest.mark.parametrize(
    ("path", "body", "headers"),
    [("/api/upload", UPLOAD, MULTIPART), ("/export/report.csv", b"{}", {})],
    ids=["up", "ex"],
)
def test_stalled_clients_hold_no_slot_and_are_given_up(port, path, body, headers):
    with ExitStack() as stack:
        stalled = [stack.enter_context(half_sent(port, path)) for _ in range(5)]
        assert status_of(port, path, body, headers) == 200
        assert [client.recv(12) for client in stalled] == [b"HTTP/1.1 408"] * 5


def test_a_trickle_is_given_up_too(port):
    with half_sent(port, "/api/upload") as client:
        for _ in range(200):
            if select.select([client], [], [], PATIENCE_S / 10)[0]:
                break
            client.send(b" ")
        else:
            pytest.fail("the server is still listening")
        assert client.recv(12) == b"HTTP/1.1 408"


def test_a_slow_body_of_no_stated_length_is_waited_for_while_it_keeps_coming(port):
    def pieces():
        for _ in range(12):
            threading.Event().wait(PATIENCE_S / 5)
            yield b" " * 2**16
        yield b"{}"

    assert status_of(port, "/export/report.csv", pieces(), {}) == 200


def test_a_body_that_ends_early_is_not_used(port):
    with half_sent(port, "/export/report.csv") as client:
        client.shutdown(socket.SHUT_WR)
        assert b"cut short" in client.makefile("rb").read()


@pytest.mark.parametrize("fills", ["the body", "the file", "a member"])
def test_a_disk_that_fills_during_an_upload_is_named_and_nothing_is_half_read(
    published_client, tmp_path, monkeypatch, fills
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    content = TABLE + b"\n" * (bodies.MAX_BODY_BYTES if fills == "the body" else 20_000)
    if fills == "a member":
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("t.csv", content)
        content = packed.getvalue()
    with files_limited_to(10_000):
        response = published_client.post("/api/upload", data=UPLOAD.replace(TABLE, content), headers=MULTIPART)
    assert response.status_code == (200 if fills == "a member" else 507)
    assert re.search("disk.* is full", response.text) and not response.json.get("curves")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("lines", "points", "notice"),
    [
        (1, 4, "live.csv: it has a header and no results. The last good one is still shown."),
        (3, 2, "live.csv has lost 2 points of 1 curve (B"),
        (2, 1, "live.csv has lost 3 points of 2 curves (A"),
    ],
)
def test_a_served_catalogue_that_is_cut_at_a_line_end_is_noticed(tmp_path, lines, points, notice):
    path = tmp_path / "live.csv"
    write_catalog(to_table([*curve("A", (50, 100), (40, 200)), *curve("B", (50, 100), (40, 200))]), path)
    whole, client = path.read_bytes(), create_app(Site(path)).test_client()
    path.write_bytes(b"".join(whole.splitlines(keepends=True)[:lines]))
    assert len(client.get("/api/v1/points").json["points"]) == points
    assert notice in client.get("/").text
    path.write_bytes(whole)
    assert client.get("/api/v1/points").json["problems"] == []


@pytest.mark.parametrize("path", ["/", "/systems", "/compare", "/curve/B"])
def test_an_address_as_a_systems_name_is_text_and_a_source_is_a_link(path):
    source, name = "https://results.example/a", "https://name.example/b"
    sourced = {"source_url": source, "retrieved": "2026-01-02"}
    published = [*curve("A", (50, 100), **sourced), *curve("B", (50, 200), system=name, **sourced)]
    page = str(Tab(create_app(Site(to_table(published))).test_client(), f"{path}?min_interactivity=20").pause().root)
    links = re.findall(r"href\W+(https://\w+\.example/\w)", page)
    assert name in page and set(links) == {source}
