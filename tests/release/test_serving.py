"""`serve`, the WSGI application and the Procfile, as real processes on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
import threading
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.release.curves import CATALOG, MINE, V1
from tests.release.surfaces import file_text, page_text

ROOT = Path(__file__).parents[2]
_PATIENCE_S = 120


@contextmanager
def started(*arguments, **settings):
    """A server, and the address that it announces. The browser that it would open only prints its link."""
    with subprocess.Popen(
        [sys.executable, "-m", *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | {"BROWSER": "echo"} | {name: str(value) for name, value in settings.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        # A server that stays silent would otherwise block the reading of its output for good.
        watchdog = threading.Timer(_PATIENCE_S, process.kill)
        watchdog.start()
        try:
            said = ""
            while not (address := re.search(r"http://(127\.0\.0\.1|localhost):\d+", said)):
                line = process.stderr.readline()
                assert line, said
                said += line
            yield process, address[0]
        finally:
            watchdog.cancel()
            process.terminate()


def get(address):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=_PATIENCE_S) as response:
        return response.read()


def points(address):
    return json.loads(get(f"{address}/api/v1/points"))["points"]


@pytest.mark.slow
def test_serve_shows_paths_beside_a_catalogue_at_the_chosen_address():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    call = ("serve", V1 / "my-curve.csv", "--catalog", CATALOG, "--host", "localhost", "--port", port, "--no-browser")
    with started("dashboard", *call) as (process, address):
        assert address == f"http://localhost:{port}"
        assert json.loads(get(f"{address}/healthz"))["curves"] == 9
        process.terminate()
        assert process.stdout.read() == ""


@pytest.mark.slow
def test_serve_opens_a_browser_on_loopback_and_can_leave_out_the_published_curves():
    with started("dashboard", "serve", V1 / "my-curve.csv", "--no-published", "--port", 0) as (process, address):
        assert address.startswith("http://127.0.0.1:")
        assert {point["curve_id"] for point in points(address)} == {MINE}
        assert process.stdout.readline().startswith(address)


@pytest.mark.slow
def test_the_demo_shows_fictional_curves_of_every_status():
    with started("dashboard", "serve", "--demo", "--port", 0, "--no-browser") as (_, address):
        shown = points(address)
    assert {point["status"] for point in shown} == {"verified", "provisional", "unverified"}
    assert all("Fictional" in point["system"] for point in shown)


def test_serve_under_strict_stops_at_a_problem(run, damaged):
    # The port is taken, so that a command which overlooked the problem would not serve for ever.
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", damaged, "--strict", "--no-browser", "--port", taken.getsockname()[1])
    assert (result.exit_code, "--strict" in result.stderr) == (1, True)


@pytest.mark.slow
def test_the_wsgi_application_takes_its_settings_from_the_environment():
    settings = {
        "ENDPOINTS_CATALOG": V1 / "catalog.parquet",
        "ENDPOINTS_HISTORY": V1 / "history.json",
        "ENDPOINTS_NOTICES": V1 / "notices.txt",
        "ENDPOINTS_PREFIX": "/endpoints",
    }
    call = ("gunicorn", "dashboard.wsgi:server", "--bind", "127.0.0.1:0", "--workers", 1, "--preload")
    with started(*call, **settings) as (_, address):
        # A proxy may or may not strip the prefix.
        for site in (f"{address}/endpoints", address):
            assert json.loads(get(f"{site}/healthz"))["curves"] == 8
        assert "Fictional Lone Box" in page_text(get(f"{address}/endpoints/history").decode())
        report = file_text(get(f"{address}/endpoints/export/report.xlsx"), "report.xlsx")
    assert "Fictional trademark notice" in report
    assert f"{address}/endpoints/?" in report


@pytest.mark.parametrize(
    ("settings", "port", "workers"), [({}, 8000, 2), ({"PORT": "8123", "WEB_CONCURRENCY": "5"}, 8123, 5)]
)
def test_the_procfile_takes_its_port_and_workers_from_the_environment(tmp_path, settings, port, workers):
    # A stand-in that prints its arguments, since the real one would listen on every address.
    (tmp_path / "gunicorn").write_text('#!/bin/sh\necho "$@" ""\n')
    (tmp_path / "gunicorn").chmod(0o755)
    command = re.search(r"(?m)^web: (.*)", (ROOT / "Procfile").read_text())[1]
    called = subprocess.check_output(["/bin/sh", "-c", command], env={"PATH": str(tmp_path)} | settings, text=True)
    assert "dashboard.wsgi:server " in called
    assert f"--bind 0.0.0.0:{port} " in called
    assert f"--workers {workers} " in called
