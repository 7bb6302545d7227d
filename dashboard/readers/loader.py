"""Reads whatever lies at some paths."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from dashboard.readers.mlperf.tree import find_curves, read_curve
from dashboard.readers.walk import walk
from dashboard.results.point import Point, Problem

Progress = Callable[[int, int], None]


class Loaded(NamedTuple):
    points: list[Point]
    problems: list[Problem]


def read_paths(paths: Iterable[str | os.PathLike[str]], progress: Progress | None = None) -> Loaded:
    """Every curve at these paths, unverified. `progress` is told how many curves are done, of how many."""
    loaded = Loaded([], [])
    folders = {}
    for path in map(Path, paths):
        if not path.exists():
            loaded.problems.append(Problem(str(path), "no such file or folder"))
            continue
        found = find_curves(walk(path, loaded.problems))
        if not found:
            loaded.problems.append(Problem(str(path), "holds no results in a format that we read"))
        folders.update({folder.resolve(): (folder, runs) for folder, runs in found.items()})
    seen: set[str] = set()
    for done, (folder, runs) in enumerate(folders.values(), 1):
        points = read_curve(folder, runs, loaded.problems)
        if points and points[0].curve_id in seen:
            other = f"{points[0].curve_id}-{done}"
            loaded.problems.append(Problem(str(folder), f"another curve has this ID; this one is {other}"))
            points = [point._replace(curve_id=other) for point in points]
        seen.update(point.curve_id for point in points)
        loaded.points.extend(points)
        if progress:
            progress(done, len(folders))
    return loaded
