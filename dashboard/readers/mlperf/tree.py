"""The v1.0 layout and the transitional one: `<Org>/<ID>/results/<system>/<model>/r<N>/`."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dashboard.readers.documents import Document, Unreadable, dig, read_document, whole
from dashboard.readers.mlperf import checker, identifiers
from dashboard.readers.mlperf.accuracy import accuracy_text
from dashboard.readers.mlperf.summary import measurements
from dashboard.readers.mlperf.system import division, engaged, system_details
from dashboard.results.models import MODELS, model_id
from dashboard.results.point import Point, Problem
from dashboard.results.text import slug, stated

SUMMARY = "result_summary.json"
_RESULT_ID = re.compile(r"(\d+\.\d+)\.\d+\.[\w.-]+\.[\w-]+\.\d+", re.ASCII)
_RUN_FOLDER = re.compile(r"r(\d+)")
_PLACEHOLDER_ORGANIZATION = "org"

RunFolders = dict[Path, list[str]]


@dataclass(frozen=True)
class _Run:
    folder: Path
    files: list[str]
    summary: Document | None
    config: Document | None
    system: Document | None


def find_curves(folders: Iterable[tuple[Path, list[str]]]) -> dict[Path, RunFolders]:
    """Run folders, with their files, under the folder of the curve that they form."""
    curves: dict[Path, RunFolders] = {}
    for folder, files in folders:
        if SUMMARY in files or (_RUN_FOLDER.fullmatch(folder.name) and "point.yaml" in files):
            curves.setdefault(folder.parent, {})[folder] = files
    return curves


def read_curve(folder: Path, run_folders: RunFolders, problems: list[Problem]) -> list[Point]:
    system_folder = folder.resolve().parent if folder.name in ("", "..") else folder.parent
    shared = _optional(system_folder / "system_desc_id.json", problems)
    power = _optional(system_folder / "system_power.json", problems)
    runs = [_read_run(path, files, problems) for path, files in run_folders.items()]
    system = next((run.system for run in runs if run.system), shared) or {}
    if not system:
        problems.append(Problem(str(folder), "no point has a system_desc.json, so the hardware is unknown"))
    curve = _curve_columns(folder.resolve(), runs, system, transitional=shared is not None)
    points = []
    for run in runs:
        if run.summary is None:
            continue
        try:
            columns = {
                **curve,
                **measurements(run.summary, curve["workload"]),
                "concurrency": _concurrency(run),
            }
        except Unreadable as error:
            problems.append(Problem(str(run.folder / SUMMARY), f"{error}; the point is left out"))
            continue
        if columns["caveat"]:
            problems.append(Problem(str(run.folder / SUMMARY), columns["caveat"]))
        columns |= _serving_columns(run, problems)
        # Without its point.yaml, only a one-node system is known to have been used whole.
        if run.config is not None or curve["nodes"] == 1:
            config = run.config or {}
            columns |= engaged(system, config.get("nodes_used"))
            if curve["nodes"] and columns["nodes_used"] is None:
                problems.append(Problem(str(run.folder / "point.yaml"), "nodes_used does not fit the system"))
            elif power is not None:
                try:
                    columns |= checker.point_power(power, config, system)
                except Unreadable as error:
                    if (problem := Problem(str(system_folder / "system_power.json"), str(error))) not in problems:
                        problems.append(problem)
        points.append(Point(**columns))
    return sorted(points, key=lambda point: point.concurrency)


def _optional(path: Path, problems: list[Problem]) -> Document | None:
    return read_document(path, problems) if path.is_file() else None


def _read_run(folder: Path, files: list[str], problems: list[Problem]) -> _Run:
    def read(name: str, consequence: str | None = None) -> Document | None:
        if name in files:
            return read_document(folder / name, problems)
        if consequence:
            problems.append(Problem(str(folder / name), f"the file is missing; {consequence}"))
        return None

    return _Run(
        folder,
        files,
        read(SUMMARY, "the point is left out"),
        read("point.yaml", "the point keeps what other files say"),
        read("system_desc.json"),
    )


def _curve_columns(folder: Path, runs: list[_Run], system: Document, transitional: bool) -> dict[str, Any]:
    documents = [*(run.config for run in runs if run.config), system]

    def first(*keys: str) -> str | None:
        return next((text for d in documents for key in keys if (text := stated(d.get(key)))), None)

    model = model_id(first("model_name") or stated(folder.name) or "unknown model")
    details = system_details(system)
    bundle = folder.parent.parent.parent if folder.parent.parent.name == "results" else None
    result_id = _RESULT_ID.fullmatch(bundle.name) if bundle else None
    if bundle and not details["organization"] and bundle.parent.name != _PLACEHOLDER_ORGANIZATION:
        details["organization"] = stated(bundle.parent.name) if result_id else None
    place = "/".join(folder.parts[-4:])
    local_id = f"local-{slug(model)[:40]}-{hashlib.sha256(place.encode(errors='replace')).hexdigest()[:8]}"
    return details | {
        "curve_id": result_id[0] if result_id else local_id,
        "result_id": result_id[0] if result_id else None,
        "round": result_id[1] if result_id else None if transitional else "1.0",
        "system": details["system"] or stated(folder.parent.name),
        "model": model,
        "workload": _workload(runs, model),
        "dataset": first("dataset", "dataset_id"),
        "division": division(first("division")),
        "precision": identifiers.precision(first("model_precision")),
        "source_format": "Endpoints, transitional layout" if transitional else "Endpoints v1.0",
        "source_path": stated(f"{bundle.parent.name}/{bundle.name}") if bundle else None,
    }


def _workload(runs: list[_Run], model: str) -> str:
    patterns = {
        stated(dig(run.config, "runtime_settings", "load_pattern"))
        or stated(dig(run.summary, "run_config", "load_pattern", "type"))
        for run in runs
    }
    if patterns == {None} and model in MODELS:
        return MODELS[model].workload
    return "agentic" if "agentic_inference" in patterns else "single-turn"


def _concurrency(run: _Run) -> int:
    named = _RUN_FOLDER.fullmatch(run.folder.name)
    concurrency = (
        whole(dig(run.config, "concurrency"))
        or whole(dig(run.summary, "run_config", "load_pattern", "target_concurrency"))
        or whole(named and named[1])
    )
    if not concurrency:
        raise Unreadable("no file states a fixed concurrency")
    return concurrency


def _serving_columns(run: _Run, problems: list[Problem]) -> dict[str, Any]:
    """What may change from point to point, and so is never borrowed from a neighbour."""
    described = run.system or _optional(run.folder / "run_metadata.json", problems) or {}
    columns = {"configuration": identifiers.configuration(described), "offline": _offline(run)}
    if run.config is not None:
        columns["speculative_decoding"] = identifiers.speculative_decoding(run.config.get("speculative_decoding"))
        if precision := identifiers.precision(run.config.get("model_precision")):
            columns["precision"] = precision
    if software := identifiers.framework_and_software(described.get("serving_framework"))[1]:
        columns["software"] = software
    for name in ("accuracy_results.json", "results.json"):
        if name in run.files and (results := read_document(run.folder / name, problems)):
            try:
                columns["accuracy"] = accuracy_text(results)
            except Unreadable as error:
                problems.append(Problem(str(run.folder / name), str(error)))
            break
    return columns


def _offline(run: _Run) -> str | None:
    declared = str(dig(run.config, "offline")).casefold()
    if declared in ("elected", "dedicated"):
        return declared
    patterns = (
        dig(run.config, "runtime_settings", "load_pattern"),
        dig(run.summary, "run_config", "load_pattern", "type"),
    )
    return "dedicated" if "max_throughput" in patterns else None
