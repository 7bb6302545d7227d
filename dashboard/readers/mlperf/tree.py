"""One MLPerf Endpoints curve from its files, in any layout."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from dashboard.readers.documents import Fields, Unreadable, dig, mappings, read_document, whole
from dashboard.readers.measured import UNKNOWN_MODEL, local_id, model_of, without_repeats
from dashboard.readers.mlperf import checker, identifiers, layouts
from dashboard.readers.mlperf.layouts import CurveFiles, RunFiles
from dashboard.readers.mlperf.summary import accuracy_text, measurements, old_measurements
from dashboard.readers.mlperf.system import division, hardware_used, stated_availability, system_details
from dashboard.results.models import MODELS, model_id
from dashboard.results.point import CLIENT_RUN, Point, Problem
from dashboard.results.text import counted, listed, stated

_RESULT_ID = re.compile(r"(\d+\.\d+)\.\d+\.[\w.-]+\.[\w-]+\.\d+", re.ASCII)
_DATA_FILE = re.compile(r"(.+)\.(?:parquet|jsonl?|csv|pkl)(?:\.gz)?", re.IGNORECASE)
_PLACEHOLDER_ORGANIZATION = "org"
_FORMAT_AND_ROUND = {
    "v1.0": ("Endpoints v1.0", "1.0"),
    "transitional": ("Endpoints, transitional layout", None),
    "v0.7": ("Endpoints v0.7, interactivity recomputed", "0.7"),
    "raw": (CLIENT_RUN, None),
}


class _Run(NamedTuple):
    files: RunFiles
    summary: Fields | None
    config: Fields | None
    system: Fields | None
    metadata: Fields | None
    client: Fields | None

    @property
    def load_pattern(self) -> str | None:
        return (
            stated(dig(self.config, "runtime_settings", "load_pattern"))
            or stated(dig(self.summary, "run_config", "load_pattern", "type"))
            or stated(dig(self.client, "settings", "load_pattern", "type"))
        )

    @property
    def model(self) -> str | None:
        declared = model_of(dig(self.config, "model_name")) or model_of(dig(self.system, "model_name"))
        served = model_of(dig(self.client, "model_params", "name"))
        # A server calls its model anything, but a benchmark model's name outweighs a reference left in a copied config.
        meant = served if served in MODELS else model_of(dig(self.client, "submission_ref", "model"))
        return declared or meant or served

    @property
    def dataset(self) -> str | None:
        """The client's label for a dataset is free text, so its file's name says more. The folders name users."""
        path = self._timed_dataset.get("path")
        file = _DATA_FILE.fullmatch(re.split(r"[/\\]", path)[-1]) if isinstance(path, str) else None
        return stated(dig(self.config, "dataset")) or stated(file and file[1]) or self.dataset_label

    @property
    def dataset_label(self) -> str | None:
        return stated(dig(self.config, "dataset")) or stated(self._timed_dataset.get("name"))

    @property
    def _timed_dataset(self) -> Fields:
        entries = mappings(dig(self.client, "datasets"))
        return next((entry for entry in entries if entry.get("type", "performance") == "performance"), {})


def read_curves(files: CurveFiles, problems: list[Problem]) -> list[list[Point]]:
    """One curve, or several where loose runs of different models, datasets or systems share a folder."""
    groups: dict[tuple[str | None, ...] | None, list[_Run]] = {}
    for run in (_read_run(one, problems) for one in files.runs):
        gathered = (run.files.layout == "raw" or not files.lineage) and run.summary is not None
        key = (run.model, run.dataset, stated(dig(run.system, "system_name"))) if gathered else None
        groups.setdefault(key, []).append(run)
    curves = []
    for shared, runs in groups.items():
        if any(run.summary is not None or run.metadata is not None for run in runs):
            # Catalogues hold IDs made from the label, and importing again must replace those curves.
            identity = shared and (shared[0], runs[0].dataset_label, shared[2])
            curves += without_repeats(_read_curve(files, runs, identity, problems), files.folder, problems)
    return curves


def _read_curve(files: CurveFiles, runs: list[_Run], key: object, problems: list[Problem]) -> list[Point]:
    layout = runs[0].files.layout
    shared_file = layouts.shared_system_file(files, layout)
    layout = "transitional" if shared_file and layout == "v1.0" else layout
    system = next((run.system for run in runs if run.system), None)
    if not system and (path := shared_file or layouts.file_near(files, layouts.SYSTEM)):
        system = read_document(path, problems)
    if not system:
        wanted = "systems/<name>.json" if layout == "v0.7" else layouts.SYSTEM
        problems.append(Problem(files.folder, f"no point has a {wanted}, so the hardware is unknown"))
    elif (nodes := system.get("node_types")) is not None and not mappings(nodes):
        cause = f"node_types is {str(nodes)[:40]}, not a list of node descriptions, so the hardware is unknown"
        problems.append(Problem(next((run.files.system for run in runs if run.system), None) or files.folder, cause))
    curve = _curve_columns(files, runs, system or {}, layout, key)
    if curve["model"] == UNKNOWN_MODEL:
        problems.append(Problem(files.folder, "no file names the model"))
    if not curve["availability"] and (words := stated_availability(system or {})):
        cause = f"availability is given as {listed(words)}, not one of Available, Preview or RDI"
        problems.append(Problem(files.folder, cause))
    hardware = _Hardware(system or {}, layouts.file_near(files, layouts.POWER), problems)
    points, windowed = [], 0
    for run in runs:
        old = layout == "v0.7" and run.metadata is not None
        source = (run.files.metadata if old else run.files.summary) or run.files.folder
        try:
            if old:
                measured = old_measurements(run.metadata or {}, run.summary)
            elif run.summary is not None:
                measured = measurements(run.summary, curve["workload"])
            else:
                continue
            columns = {**curve, **measured, "concurrency": _concurrency(run, source, problems)}
        except Unreadable as error:
            problems.append(Problem(source, f"{error}; the point is left out"))
            continue
        if columns["caveat"]:
            problems.append(Problem(source, columns["caveat"]))
        columns |= _serving_columns(run, problems)
        # Without its point.yaml, only a one-node system is known to have been used whole. v0.7 had no partial use.
        if run.config is not None or curve["nodes"] == 1 or layout == "v0.7":
            columns |= hardware.used_by(run, known=bool(curve["nodes"]))
        points.append(Point(**columns))
        windowed += bool(dig(run.summary, "steady_state"))
    if windowed:  # no caveat: the official checker and viewer take the same figures as we do
        unused = f"the steady-state block of {counted(windowed, 'run')} is not used"
        problems.append(Problem(files.folder, f"{unused}; figures come from the top level of {layouts.SUMMARY}"))
    return points


class _Hardware:
    """The nodes, accelerators and power that points use, worked out once for each `nodes_used`."""

    def __init__(self, system: Fields, power_file: str | None, problems: list[Problem]) -> None:
        self.system, self.power_file, self.problems = system, power_file or "", problems
        self.power = read_document(power_file, problems) if power_file else None
        self.known: dict[str, dict[str, Any]] = {}

    def used_by(self, run: _Run, known: bool) -> dict[str, Any]:
        config = run.config or {}
        key = repr(config.get("nodes_used"))
        if key in self.known:
            return self.known[key]
        columns: dict[str, Any] = hardware_used(self.system, config.get("nodes_used"))
        if known and columns["nodes_used"] is None:
            self.problems.append(Problem(run.files.config or run.files.folder, "nodes_used does not fit the system"))
            return columns
        if self.power is not None:
            try:
                columns |= checker.point_power(self.power, config, self.system)
            except Unreadable as error:
                self.problems.append(Problem(self.power_file, str(error)))
        self.known[key] = columns
        return columns


def _read_run(files: RunFiles, problems: list[Problem]) -> _Run:
    def read(path: str | None) -> Fields | None:
        return read_document(path, problems) if path else None

    old = files.layout == "v0.7"
    if not files.summary and not (old and files.metadata):
        problems.append(Problem(files.expected(layouts.SUMMARY), "the file is missing; the point is left out"))
    if not files.config and files.layout == "v1.0":
        missing = "the file is missing; the point keeps what other files say"
        problems.append(Problem(files.expected(layouts.CONFIG), missing))
    summary, config, system = read(files.summary), read(files.config), read(files.system)
    metadata = read(files.metadata) if old or not system else None
    client = read(files.client_config) if not config or files.layout == "raw" else None
    return _Run(files, summary, config, system, metadata, client)


def _curve_columns(files: CurveFiles, runs: list[_Run], system: Fields, layout: str, key: object) -> dict[str, Any]:
    documents = [*(run.config for run in runs if run.config), system]

    def first(*keys: str) -> str | None:
        return next((text for d in documents for key in keys if (text := stated(d.get(key)))), None)

    organization, bundle, results, system_folder, model_folder = (("",) * 5 + files.lineage)[-5:]
    in_bundle = results == "results" and bool(bundle)
    result_id = _RESULT_ID.fullmatch(bundle) if in_bundle else None
    details = system_details(system)
    if not details["organization"] and result_id and organization != _PLACEHOLDER_ORGANIZATION:
        details["organization"] = stated(organization)
    if layout == "raw" and not in_bundle:  # such folders are named freely
        one_run = len(files.runs) == 1 and files.runs[0].folder != files.folder
        system_folder, model_folder = Path(files.runs[0].folder).name if one_run else model_folder, ""
    named = first("model_name") or next((run.model for run in runs if run.model), None) or first("model_id")
    model = model_of(named) or model_id(stated(model_folder) or UNKNOWN_MODEL)
    source_format, round_ = _FORMAT_AND_ROUND[layout]
    identity = (details["organization"], *files.lineage[-4:], key)
    return details | {
        "curve_id": result_id[0] if result_id else local_id(model, identity),
        "result_id": result_id[0] if result_id else None,
        "round": result_id[1] if result_id else round_,
        "system": details["system"] or stated(system_folder) or "Unnamed system",
        "model": model,
        "workload": _workload(runs, model),
        "dataset": first("dataset", "dataset_id") or runs[0].dataset,
        "division": division(first("division")),
        "precision": identifiers.precision(first("model_precision")),
        "source_format": source_format,
        "source_path": stated(f"{organization}/{bundle}".lstrip("/")) if in_bundle else None,
    }


def _workload(runs: list[_Run], model: str) -> str:
    patterns = {run.load_pattern for run in runs}
    if patterns == {None} and model in MODELS:
        return MODELS[model].workload
    return "agentic" if "agentic_inference" in patterns else "single-turn"


def _concurrency(run: _Run, source: str, problems: list[Problem]) -> int:
    declared = whole(dig(run.config, "concurrency"))
    ran_at = whole(dig(run.summary, "run_config", "load_pattern", "target_concurrency"))
    if declared and ran_at and declared != ran_at and not _offline(run):
        problems.append(Problem(source, f"ran at concurrency {ran_at:,}, but its point.yaml says {declared:,}"))
    configured = whole(dig(run.client, "settings", "load_pattern", "target_concurrency"))
    recorded = whole(dig(run.metadata, "concurrency"))
    concurrency = declared or ran_at or recorded or configured or run.files.named_concurrency
    if run.load_pattern == "poisson":
        raise Unreadable("requests were sent at a set rate, so the run has no fixed concurrency")
    if not concurrency:
        raise Unreadable("no file states a fixed concurrency")
    return concurrency


def _serving_columns(run: _Run, problems: list[Problem]) -> dict[str, Any]:
    """What may change from point to point, and so is never borrowed from a neighbour."""
    described = run.system or run.metadata or {}
    columns = {"configuration": identifiers.configuration(described), "offline": _offline(run)}
    if run.config is not None:
        columns["speculative_decoding"] = identifiers.speculative_decoding(run.config.get("speculative_decoding"))
        if precision := identifiers.precision(run.config.get("model_precision")):
            columns["precision"] = precision
    if software := identifiers.framework_and_software(described.get("serving_framework"))[1]:
        columns["software"] = software
    if run.files.accuracy and (results := read_document(run.files.accuracy, problems)):
        try:
            columns["accuracy"] = accuracy_text(results)
        except Unreadable as error:
            problems.append(Problem(run.files.accuracy, str(error)))
    return columns


def _offline(run: _Run) -> str | None:
    declared = (stated(dig(run.config, "offline")) or "").casefold()
    if declared in ("elected", "dedicated"):
        return declared
    patterns = (run.load_pattern, dig(run.summary, "run_config", "load_pattern", "type"))
    return "dedicated" if "max_throughput" in patterns else None
