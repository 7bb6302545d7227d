"""Starts the programs under measurement, and watches their time and memory."""

import compileall
import io
import os
import socket
import subprocess
import sys
import tarfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parent.parent
BIN = Path(sys.executable).parent
OURS = (sys.executable, "-m", "dashboard")
VIEWER = (str(BIN / "mlperf-viz"),)
RELEASE = "13c0652"


@cache
def release_folder(work):
    """The released commit's files. Started from there, the same environment runs them in place of ours."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(work / RELEASE, filter="data")
    # As pip does for the viewer. Python may have been told not to keep bytecode.
    for folder in (ROOT, work / RELEASE):
        compileall.compile_dir(folder / "dashboard", quiet=1)
    return work / RELEASE


def memory_mb(pid):
    """Of a process and its children, with shared pages counted once."""
    total = 0
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.Error):
                memory = process.memory_full_info()
                total += getattr(memory, "pss", memory.uss)
    return total / 1e6


def run(*command):
    """Seconds and peak megabytes of a command that must succeed."""
    started, peak = time.perf_counter(), 0
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, cwd=ROOT)
    while process.poll() is None:
        peak = max(peak, memory_mb(process.pid))
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.2)
    if process.returncode:
        raise RuntimeError(f"{command} failed")
    return time.perf_counter() - started, peak


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, command, port, environment, folder):
        self.url, self.port = f"http://127.0.0.1:{port}", port
        started = time.perf_counter()
        self.process = subprocess.Popen(
            command, cwd=folder, env=os.environ | environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        while not self._responds():
            if self.process.poll() is not None:
                raise RuntimeError(f"{command} stopped")
            time.sleep(0.02)
        self.start_seconds = time.perf_counter() - started

    def _responds(self):
        with suppress(OSError), urllib.request.urlopen(f"{self.url}/", timeout=30) as response:
            return bool(response.read())
        return False


@contextmanager
def _running(command, port, environment, folder=ROOT):
    server = Server(list(map(str, command)), port, environment, folder)
    try:
        yield server
    finally:
        server.process.terminate()
        server.process.wait()


def serving(*command, folder=ROOT):
    port = free_port()
    return _running((*command, "--no-browser", "--port", port), port, {}, folder)


def hosting(folder=ROOT, **environment):
    """The Procfile's command, as it stands."""
    port = free_port()
    command = (ROOT / "Procfile").read_text().removeprefix("web:").strip()
    path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    return _running(("sh", "-c", f"exec {command}"), port, {"PORT": str(port), "PATH": path} | environment, folder)
