"""Lists the files below a folder, past litter and link loops, and says which of them may hold results."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from dashboard.results.point import Problem

_DATA = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_PROSE = (".txt", ".md", ".markdown")  # far more often notes than results
_CONSOLE = re.compile(r".*\.(log(\.\d+)?|out|err|stdout|stderr)|stdout|stderr")
# Per-request logs of the benchmark client and of AIPerf: often gigabytes, and full of prompts.
_LOGS = re.compile(
    r"(events|sample_idx_map|final_snapshot|inputs|profile_export(_raw)?|(gpu_telemetry|server_metrics)\w*)\.jsonl?"
    r"|\w+_timeslices\.\w+|report\.txt|mlperf_log_(accuracy|detail|trace)\.\w+"
)
BUNDLE_EXTRAS = ("src", "docs")


def is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def is_log(name: str) -> bool:
    return bool(_LOGS.fullmatch(name.lower().removesuffix(".gz")))


def may_hold_results(name: str) -> bool:
    return (name.lower().removesuffix(".gz").endswith(_DATA + _PROSE) or is_console(name)) and not is_log(name)


def is_console(name: str) -> bool:
    """What a program printed, which may hold a load tester's results among much else."""
    return bool(_CONSOLE.fullmatch(name.lower().removesuffix(".gz")))


def is_prose(name: str) -> bool:
    return name.lower().removesuffix(".gz").endswith(_PROSE)


def walk(root: Path, problems: list[Problem]) -> Iterator[tuple[str, list[str]]]:
    """Each folder once, with the names of its regular files, in a fixed order. A bundle's code and docs are passed."""
    visited: set[tuple[int, int]] = set()
    waiting, linked = [str(root)], list[str]()
    while waiting or linked:
        # Links come last, so that a folder with two names is found under its real one.
        folder = waiting.pop() if waiting else linked.pop()
        try:
            status = os.stat(folder)  # noqa: PTH116 (a large tree spends seconds making Paths)
            if status.st_ino and (status.st_dev, status.st_ino) in visited:
                continue
            visited.add((status.st_dev, status.st_ino))
            with os.scandir(folder) as listing:
                entries = sorted((entry for entry in listing if not is_litter(entry.name)), key=lambda e: e.name)
        except OSError as error:
            problems.append(Problem(folder, f"cannot be listed: {error.strerror}"))
            continue
        files, subfolders = [], []
        for entry in entries:
            try:
                if entry.is_file():
                    files.append(entry.name)
                elif entry.is_dir():
                    subfolders.append(entry)
            except OSError:  # a link to itself
                continue
        is_bundle = any(entry.name == "results" for entry in subfolders)
        for entry in reversed(subfolders):
            if is_bundle and entry.name in BUNDLE_EXTRAS:
                continue
            if not entry.is_symlink():
                waiting.append(entry.path)
            elif not root.resolve().is_relative_to(Path(entry.path).resolve()):  # a link upwards is a loop too
                linked.append(entry.path)
        yield folder, files
