"""Runs grouped into curves: one tool, one model and one workload, found together."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from dashboard.readers.measured import UNKNOWN_MODEL, local_id, without_repeats
from dashboard.readers.testers.run import Run
from dashboard.results.criteria import FIRST_TOKEN
from dashboard.results.metrics import basis_text
from dashboard.results.point import Point, Problem
from dashboard.results.text import listed, stated

# Sampled prompts vary a little in mean length from run to run; another workload differs by more.
_SAME_LENGTH = 1.3


class Found(NamedTuple):
    path: Path
    run: Run


def sweeps(runs: list[Found], folder_name: Callable[[Path], str | None], problems: list[Problem]) -> list[list[Point]]:
    workloads: dict[object, list[list[Found]]] = {}
    for found in runs:
        groups = workloads.setdefault((found.run.tool, found.run.model, found.run.setup), [])
        if alike := next((group for group in groups if same_lengths(group[0].run.columns, found.run.columns)), None):
            alike.append(found)
        else:
            groups.append([found])
    return [
        curve
        for groups in workloads.values()
        for place, group in enumerate(groups)
        for folder, sweep in _by_folder(group)
        for curve in _curves(sweep, folder, folder_name(folder), place, problems)
    ]


def same_lengths(one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    pairs = ((one[name], other[name]) for name in ("input_tokens_mean", "output_tokens_mean"))
    return all(not (a and b) or max(a, b) <= min(a, b) * _SAME_LENGTH for a, b in pairs)


def _by_folder(runs: list[Found]) -> Iterator[tuple[Path, list[Found]]]:
    """A folder with several concurrencies is a sweep. Lone runs join those in the nearest folder above."""
    waiting: dict[Path, list[Found]] = {}
    for found in runs:
        waiting.setdefault(found.path.parent, []).append(found)
    for depth in range(max(len(folder.parts) for folder in waiting), 0, -1):
        for folder in [folder for folder in waiting if len(folder.parts) == depth]:
            group = waiting.pop(folder)
            if len({found.run.concurrency for found in group}) > 1:
                yield folder, group
            elif depth > 1:
                waiting.setdefault(folder.parent, []).extend(group)
            else:
                for home in dict.fromkeys(found.path.parent for found in group):
                    yield home, [found for found in group if found.path.parent == home]


def _curves(
    sweep: list[Found], folder: Path, name: str | None, place: int, problems: list[Problem]
) -> list[list[Point]]:
    sweep = sorted(sweep, key=lambda found: found.run.started)
    first, path = sweep[0].run, str(folder if name and len({found.path for found in sweep}) > 1 else sweep[0].path)
    model = first.model or UNKNOWN_MODEL
    shared: dict[str, Any] = {
        "curve_id": local_id(model, (first.tool, first.setup, name, place)),
        "model": model,
        "system": stated(name) or f"{first.tool} run",
        "source_kind": "other",
        "source_format": first.tool,
        # The run's label, which is all that tells a later run of another server from one of this sweep.
        "configuration": next(iter(first.setup), None),
    }
    points = [Point(**shared | found.run.columns, concurrency=found.run.concurrency) for found in sweep]
    if not first.model:
        problems.append(Problem(path, f"this {first.tool} result does not name its model"))
    if lack := next(filter(None, map(_lack, points)), None):
        problems.append(Problem(path, f"{lack}. For the rest, {first.advice}"))
    return without_repeats(points, path, problems)


def _lack(point: Point) -> str | None:
    lacks = []
    if missing := [f"P{percentile}" for percentile in (90, 95) if not point.ttft(percentile)]:
        bound = FIRST_TOKEN.tested(point, 95)
        standing_in = f", so P{bound[0]} stands in as a bound" if bound else ""
        lacks.append(f"has no TTFT {listed(missing, 'or')}{standing_in}")
    if not point.tpot(90):
        speed = f"is {basis_text(point.interactivity_basis)}" if point.interactivity else "is unknown"
        lacks.append(f"{'' if lacks else 'has '}no TPOT P90, so interactivity {speed}")
    return "; ".join(lacks) or None
