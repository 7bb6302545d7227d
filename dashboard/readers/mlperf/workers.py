"""Reads a large tree on several cores.

Workers are plain child interpreters that exchange pickles over their pipes. `multiprocessing` would either fork a
threaded server or import the caller's main script again. Whatever a worker fails to return is read here instead.
"""

import contextlib
import gc
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator

from dashboard.readers.mlperf.layouts import CurveFiles
from dashboard.readers.mlperf.tree import read_curves
from dashboard.results.point import Point, Problem

Progress = Callable[[int, int], None]
Read = tuple[list[list[Point]], list[Problem]]
CURVES_PER_PROCESS = 150  # fewer do not repay a process's start
_MAX_PROCESSES = 4
_BATCH = 16
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


def read_trees(trees: list[CurveFiles], progress: Progress | None) -> list[Read]:
    """Each folder's curves and problems, in order."""
    batches = [trees[start : start + _BATCH] for start in range(0, len(trees), _BATCH)]
    waiting, done = deque(range(len(batches))), dict[int, list[Read]]()

    def read_here(index: int) -> None:
        done[index] = _read_batch(batches[index])
        if progress:
            progress(min(len(done) * _BATCH, len(trees)), len(trees))

    processes = min(_cores(), _MAX_PROCESSES, len(trees) // CURVES_PER_PROCESS)
    feeders = [threading.Thread(target=_feed, args=(batches, waiting, done)) for _ in range(processes - 1)]
    for feeder in feeders:
        feeder.start()
    try:
        for index in _take(waiting):
            read_here(index)
    finally:
        waiting.clear()
        for feeder in feeders:
            feeder.join()
    for index in range(len(batches)):
        if index not in done:
            read_here(index)
    if progress and feeders:
        progress(len(trees), len(trees))
    return [read for index in range(len(batches)) for read in done[index]]


def serve() -> None:
    """A worker's life: batches in, curves out, until its input closes."""
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    with contextlib.suppress(EOFError):
        while True:
            pickle.dump(_read_batch(pickle.load(sys.stdin.buffer)), replies)
            replies.flush()


def _read_batch(trees: list[CurveFiles]) -> list[Read]:
    # Parsed files hold no cycles, yet their many small lists would start the collector again and again.
    collecting = gc.isenabled()
    gc.disable()
    try:
        reads: list[Read] = []
        for tree in trees:
            problems: list[Problem] = []
            reads.append((read_curves(tree, problems), problems))
        return reads
    finally:
        if collecting:
            gc.enable()


def _take(waiting: deque[int]) -> Iterator[int]:
    with contextlib.suppress(IndexError):
        while True:
            yield waiting.popleft()


def _feed(batches: list[list[CurveFiles]], waiting: deque[int], done: dict[int, list[Read]]) -> None:
    command = [sys.executable, "-P", "-c", _START, *map(str, sys.path)]
    with (
        contextlib.suppress(OSError, EOFError, pickle.PickleError),
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as worker,
    ):
        assert worker.stdin and worker.stdout
        for index in _take(waiting):
            pickle.dump(batches[index], worker.stdin)
            worker.stdin.flush()
            done[index] = pickle.load(worker.stdout)
        worker.kill()  # it holds nothing, and would spend a while tidying up


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
