"""What is no run of its own: a warm-up, a second record of one run, and a table that only sums up runs."""

import math
import re
from collections.abc import Iterable
from pathlib import Path

from dashboard.readers.testers.run import Found
from dashboard.results.point import Point, Problem

# Not "no_warmup", or a count such as "warmup5", which describe a real run.
_WARM_UP = re.compile(r"(?<![a-z])(?<!no.)(?<!with.)(?<!post.)(?<!after.)(?<!without.)warm.?up(?![a-z\d=])", re.I)


def without_warm_ups(runs: list[Found], problems: list[Problem]) -> list[Found]:
    one_folder = len({found.path.parent for found in runs}) == 1

    def is_warm_up(found: Found) -> bool:
        names = (found.path.name, "" if one_folder else found.path.parent.name, found.run.settings.get("label") or "")
        return any(map(_WARM_UP.search, names))

    warm_ups = [found for found in runs if is_warm_up(found)]
    if len(warm_ups) in (0, len(runs)):
        return runs
    others = f", as are {len(warm_ups) - 1:,} more" if warm_ups[1:] else ""
    problems.append(Problem(str(warm_ups[0].path), f"a warm-up is left out{others}"))
    return [found for found in runs if not is_warm_up(found)]


def once_each(runs: list[Found]) -> list[Found]:
    """Of a run that was saved, printed and listed in a summary, the fullest record in a file of its own is kept."""
    in_file: dict[Path, int] = {}
    for found in runs:
        in_file[found.path] = in_file.get(found.path, 0) + 1
    seen: dict[object, set[object]] = {}
    kept = []
    for place, (path, run) in sorted(enumerate(runs), key=lambda one: (one[1].run.rounded, in_file[one[1].path] > 1)):
        timed = ("system_tps", "duration_s", "ttft_p50_ms", "ttft_p99_ms")
        figures = tuple(round(run.columns.get(name) or 0, 2) for name in timed)
        set_ups = seen.setdefault((run.concurrency, figures), set())
        set_up = (run.model, frozenset(run.settings.items()))
        # Only figures with decimals are too unlikely to come up twice.
        if not (set_ups and any(figure % 1 for figure in figures) and (run.rounded or set_up in set_ups)):
            set_ups.add(set_up)
            kept.append((place, Found(path, run)))
    return [found for _, found in sorted(kept, key=lambda one: one[0])]


def summary_tables(curves: Iterable[tuple[str, list[Point]]], runs: list[Found]) -> set[str]:
    """The files whose every point is a run in their folder or below it, however the table rounds them."""
    at: dict[int, list[Found]] = {}
    for found in runs:
        at.setdefault(found.run.concurrency, []).append(found)

    def is_a_run(path: str, point: Point) -> bool:
        return any(
            math.isclose(point.system_tps, run.columns["system_tps"], rel_tol=1e-4, abs_tol=0.5)
            and other.is_relative_to(Path(path).parent)
            and str(other) != path
            for other, run in at.get(point.concurrency, ())
        )

    verdicts: dict[str, bool] = {}
    for path, curve in curves:
        verdicts[path] = verdicts.get(path, True) and all(is_a_run(path, point) for point in curve)
    return {path for path, is_summary in verdicts.items() if is_summary}
