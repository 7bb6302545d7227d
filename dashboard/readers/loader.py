"""Reads whatever lies at some paths: folders, archives and single files."""

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from dashboard.readers.archives import ARCHIVE_SUFFIX
from dashboard.readers.documents import Unreadable
from dashboard.readers.inputs import Root, Unpacked, unpacked
from dashboard.readers.loose import LooseFiles, Unrecognised
from dashboard.readers.mlperf import layouts
from dashboard.readers.mlperf.layouts import Listings, RunFiles
from dashboard.readers.mlperf.workers import Progress, read_trees
from dashboard.readers.plausibility import checked, gravest_first
from dashboard.readers.tables.choices import Dialogue
from dashboard.readers.testers.copies import summary_tables
from dashboard.readers.testers.sweeps import sweeps
from dashboard.readers.walk import is_console, is_log, is_prose, may_hold_results, walk
from dashboard.results.point import Point, Problem

_EXPLANATIONS_SHOWN = 5
_ALSO_SAVED_AS_JSON = re.compile(r"(.*_(?:aiperf|genai_perf))\.csv")


class Loaded(NamedTuple):
    points: list[Point]
    problems: list[Problem]


def read_paths(
    paths: Iterable[str | os.PathLike[str]], progress: Progress | None = None, dialogue: Dialogue | None = None
) -> Loaded:
    """Every curve at these paths, unverified. `progress` is told how many curves are done, of how many."""
    with unpacked(paths) as inputs:
        return read_unpacked(inputs, progress, dialogue)


def read_unpacked(inputs: Unpacked, progress: Progress | None = None, dialogue: Dialogue | None = None) -> Loaded:
    dialogue = dialogue or Dialogue()
    problems = list(inputs.problems)
    listings: dict[Root, Listings] = {}
    everything: Listings = {}
    for root in inputs.roots:
        path = root.path
        listings[root] = dict(walk(path, problems)) if path.is_dir() else {str(path.parent): [path.name]}
        for folder, files in listings[root].items():
            everything[folder] = list(dict.fromkeys(everything.get(folder, []) + files))
    runs = layouts.find_runs(everything, inputs.lineage)
    loose = LooseFiles(problems, inputs.allowance, dialogue, inputs.name)
    _read_loose_files(listings, runs, loose)

    trees = layouts.into_curves([*runs, *loose.summaries], inputs.lineage)
    curves = []
    for tree, (found, faults) in zip(trees, read_trees(trees, progress), strict=True):
        curves += [(tree.folder, curve) for curve in found]
        problems += faults
    if summaries := summary_tables(loose.curves, loose.runs):
        problems = [problem for problem in problems if problem.path not in summaries]
    curves += [(path, curve) for path, curve in loose.curves if path not in summaries]
    curves += sweeps(loose.runs, lambda folder: _sweep_lineage(inputs, folder), problems)
    plausible = [(path, kept) for path, curve in curves if (kept := checked(curve, path, problems))]
    points = _with_unique_ids(plausible, problems)
    told = {problem.path for problem in problems}
    dialogue.questions = [one._replace(path=inputs.name(one.path)) for one in dialogue.questions if one.path in told]
    gave = {path for path, _ in plausible} | told
    dialogue.readings = [one._replace(path=inputs.name(one.path)) for one in dialogue.readings if one.path in gave]
    return Loaded(points, gravest_first(inputs.for_user(problems)))


def _read_loose_files(listings: dict[Root, Listings], runs: list[RunFiles], loose: LooseFiles) -> None:
    """Read the files that belong to no run, and explain every path that gives nothing."""
    run_folders = {run.folder for run in runs}
    run_folders |= {f"{folder}{os.sep}{part}" for folder in run_folders for part in ("performance", "accuracy")}
    taken = {path for run in runs for path in (run.summary, run.metadata, run.accuracy)}
    named = [root for root in listings if root.path.is_file()]
    for root, listing in listings.items():
        if root in named:
            continue
        found = has_runs = not run_folders.isdisjoint(listing)
        passed: list[Problem] = []
        for folder, files in listing.items():
            for name in files:
                in_run = folder in run_folders and not name.lower().startswith("result_summary")
                if in_run or (path := f"{folder}{os.sep}{name}") in taken or layouts.COMPANION.fullmatch(name):
                    continue
                # A submission's README restates its results.
                if _has_twin(name, files) or (has_runs and name.lower().endswith(".md")):
                    continue
                if ARCHIVE_SUFFIX.search(name):
                    loose.problems.append(Problem(path, "is an archive inside a folder or archive; give it by itself"))
                elif may_hold_results(name):
                    taken.add(path)
                    found |= _read_loose(path, loose, passed, printed_only=is_console(name))
        if not found:
            # One file for each reason: a folder of another benchmark's logs has hundreds.
            reasons = {problem.message: problem for problem in reversed(passed)}
            loose.problems += sorted(reasons.values())[:_EXPLANATIONS_SHOWN]
            loose.problems.append(Problem(str(root.path), "holds no results in a format that we read"))
    companions, paths = [], dict.fromkeys(str(root.path) for root in named)
    for path in paths:
        if layouts.COMPANION.fullmatch(name := Path(path).name) or is_log(name):
            companions.append(path)
        elif path not in taken and not _has_twin(path, paths):
            _read_loose(path, loose, loose.problems)
    if not runs and not loose.summaries:
        loose.problems += [Problem(path, f"has no results without the run's {layouts.SUMMARY}") for path in companions]


def _has_twin(name: str, files: Collection[str]) -> bool:
    return bool((match := _ALSO_SAVED_AS_JSON.fullmatch(name)) and f"{match[1]}.json" in files)


def _read_loose(path: str, loose: LooseFiles, passed: list[Problem], printed_only: bool = False) -> bool:
    """Whether the file was meant as results. If it was not, the reason goes to `passed`."""
    problems_before, found_before = len(loose.problems), loose.found
    meant = True
    try:
        loose.read(path, printed_only)
    except Unreadable as error:
        loose.problems.append(Problem(path, str(error)))
        meant = not isinstance(error, Unrecognised)
        # A log that is too large to search may have held results, but an empty one is just a log.
        meant = meant and not (printed_only and Path(path).stat().st_size < 1024)
    if is_prose(path):
        meant = loose.found > found_before
    if question := loose.question(path):
        meant = meant or question.is_of_runs
    if not meant:
        reasons, loose.problems[problems_before:] = loose.problems[problems_before:], []
        passed += reasons
    return meant


def _sweep_lineage(inputs: Unpacked, folder: Path) -> tuple[str, ...]:
    """A sweep is called after its folder, unless that is merely where some chosen files happen to lie."""
    homes = {root.path.parent for root in inputs.roots if root.path.is_file()}
    chosen = any(folder.is_relative_to(root.path) for root in inputs.roots) or (folder in homes and len(homes) > 1)
    return inputs.lineage(str(folder)) if chosen else ()


def _with_unique_ids(curves: list[tuple[str, list[Point]]], problems: list[Problem]) -> list[Point]:
    points: list[Point] = []
    seen: dict[str, int] = {}
    for path, curve in curves:
        curve_id = curve[0].curve_id
        seen[curve_id] = seen.get(curve_id, 0) + 1
        if seen[curve_id] > 1:
            other = f"{curve_id}-copy{seen[curve_id]}"
            if not curve_id.startswith("local-"):
                problems.append(Problem(path, f"another curve has the ID {curve_id}; this one is {other}"))
            curve = [point._replace(curve_id=other) for point in curve]
        points += curve
    return points
