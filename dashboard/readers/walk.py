"""Lists the files below a folder, past litter and link loops."""

import os
from collections.abc import Iterator
from pathlib import Path

from dashboard.results.point import Problem


def is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def walk(root: Path, problems: list[Problem]) -> Iterator[tuple[Path, list[str]]]:
    """Each folder once, with the names of its files, in a fixed order."""

    def report(error: OSError) -> None:
        problems.append(Problem(str(error.filename), f"cannot be listed: {error.strerror}"))

    visited: set[tuple[int, int]] = set()
    for name, subfolders, files in os.walk(root, onerror=report, followlinks=True):
        folder = Path(name)
        status = folder.stat()
        if (status.st_dev, status.st_ino) in visited:
            subfolders.clear()
            continue
        visited.add((status.st_dev, status.st_ino))
        subfolders[:] = sorted(name for name in subfolders if not is_litter(name))
        yield folder, sorted(name for name in files if not is_litter(name))
