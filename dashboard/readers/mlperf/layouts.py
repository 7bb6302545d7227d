"""Which files make up a run, and which runs a curve, in every layout that Endpoints has used.

v1.0, transitional  results/<system>/<model>/r<N>/result_summary.json
v0.7                <model>/results/point_<N>/run_metadata.json, beside points/ and systems/ or under pareto/
raw                 <run>/performance/result_summary.json, or the summary at the top of the run's folder
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

SUMMARY, CONFIG, SYSTEM = "result_summary.json", "point.yaml", "system_desc.json"
METADATA, POWER, SHARED_SYSTEM = "run_metadata.json", "system_power.json", "system_desc_id.json"
CLIENT_CONFIG, _OLD_SUMMARY = "config.yaml", "results_summary.json"
_ACCURACY = ("accuracy_results.json", "results.json")
# Files that mean something only beside a summary.
COMPANION = re.compile(
    r"(point|config)\b.*\.ya?ml|(system_desc(_id)?|system_power|cli_metadata|accuracy_results)\b.*\.json", re.IGNORECASE
)
_RUN_FOLDER = re.compile(r"(r|point_)(\d{1,9})")

Listings = dict[str, list[str]]


class RunFiles(NamedTuple):
    """Paths are None where the file is absent."""

    folder: str
    layout: str  # "v1.0", "v0.7" or "raw"
    named_concurrency: int | None
    summary: str | None
    config: str | None = None
    system: str | None = None
    metadata: str | None = None
    accuracy: str | None = None
    client_config: str | None = None

    def expected(self, name: str) -> str:
        return f"{self.folder}{os.sep}{name}"


class CurveFiles(NamedTuple):
    folder: str
    lineage: tuple[str, ...]  # the user's names for the folder and those above it
    runs: list[RunFiles]


def find_runs(listings: Listings, lineage: Callable[[str], tuple[str, ...]]) -> list[RunFiles]:
    runs = {}
    for folder, files in listings.items():
        parent, _, name = folder.rpartition(os.sep)
        if name == "accuracy" and parent in runs:
            continue
        if name == "performance" and _find(folder, files, SUMMARY) and lineage(folder):
            beside = listings[parent] if parent in listings else _list(parent)
            run = _run(parent, beside, listings, _find(folder, files, SUMMARY))
            runs[parent] = run._replace(client_config=run.client_config or _find(folder, files, CLIENT_CONFIG))
        elif files:
            run = _run(folder, files, listings, _find(folder, files, SUMMARY, _OLD_SUMMARY))
            if run.summary or (run.layout != "raw" and (run.metadata or run.config or run.system)):
                runs[folder] = run
    return list(runs.values())


def renamed_run(path: str) -> RunFiles:
    """A summary under another name. "result_summary (2).json" goes with "point (2).yaml"."""
    folder, _, name = path.rpartition(os.sep)
    tag, files = name.lower().removesuffix(".json").removeprefix("result_summary"), _list(folder)
    system = _find(folder, files, f"system_desc{tag}.json", SYSTEM)
    return RunFiles(folder, "raw", None, path, _find(folder, files, f"point{tag}.yaml"), system)


def into_curves(runs: Iterable[RunFiles], lineage: Callable[[str], tuple[str, ...]]) -> list[CurveFiles]:
    grouped: dict[str, list[RunFiles]] = {}
    runs = list(runs)
    runs_in = Counter(run.folder for run in runs)
    for run in runs:
        parent = run.folder.rpartition(os.sep)[0]
        if run.layout == "raw" and (runs_in[run.folder] > 1 or not lineage(run.folder)):
            parent = run.folder
        elif run.layout == "v0.7" and parent.endswith(f"{os.sep}results") and lineage(parent):
            parent = parent.rpartition(os.sep)[0]
        grouped.setdefault(parent, []).append(run)
    return [CurveFiles(folder, lineage(folder), runs) for folder, runs in grouped.items()]


def file_near(curve: CurveFiles, name: str) -> str | None:
    """A system's file: above the model's folder, or wherever among loose runs it was put."""
    places = [curve.lineage and curve.folder.rpartition(os.sep)[0], curve.folder, curve.runs[0].folder]
    if curve.runs[0].layout == "raw":
        places.reverse()
    return next(filter(os.path.isfile, (f"{place}{os.sep}{name}" for place in places if place)), None)


def shared_system_file(curve: CurveFiles, layout: str) -> str | None:
    """v0.7 keeps one description beside `points/`, or one for each system three folders up."""
    if layout != "v0.7":
        return file_near(curve, SHARED_SYSTEM)
    beside = sorted(path for path in Path(curve.folder, "systems").glob("[!.]*.json") if path.is_file())
    top = Path(curve.folder).parents[2] if len(curve.lineage) >= 3 else None  # never outside an archive or upload
    named = f"{curve.lineage[-2]}.json" if len(curve.lineage) > 1 else ""
    candidates = [path for path in beside if len(beside) == 1 or path.name == named]
    candidates += [top / "systems" / named] if top else []
    return next((str(path) for path in candidates if path.is_file()), None)


def _run(folder: str, files: list[str], listings: Listings, summary: str | None) -> RunFiles:
    parent, _, name = folder.rpartition(os.sep)
    named = _RUN_FOLDER.fullmatch(name)
    metadata, config = _find(folder, files, METADATA), _find(folder, files, CONFIG)
    layout = "v1.0" if named and named[1] == "r" else "raw"
    if metadata or summary:
        is_old = (summary or "").lower().endswith(_OLD_SUMMARY) or (named and named[1] == "point_" and not config)
        layout = "v0.7" if is_old else layout
    if layout == "v0.7" and parent.endswith(f"{os.sep}results"):
        beside = Path(parent).with_name("points") / f"{name}.yaml"
        config = str(beside) if beside.is_file() else config
    below = f"{folder}{os.sep}accuracy"
    accuracy = _find(folder, files, _ACCURACY[0]) or _find(below, listings.get(below, []), *_ACCURACY)
    return RunFiles(
        *(folder, layout, int(named[2]) if named else None, summary, config, _find(folder, files, SYSTEM), metadata),
        accuracy=accuracy or _find(folder, files, _ACCURACY[1]),
        client_config=_find(folder, files, CLIENT_CONFIG),
    )


def _find(folder: str, files: list[str], *names: str) -> str | None:
    for name in names:
        for file in files:
            if file.lower() == name:
                return f"{folder}{os.sep}{file}"
    return None


def _list(folder: str) -> list[str]:
    try:
        return [path.name for path in Path(folder).iterdir() if path.is_file()]
    except OSError:
        return []
