"""Finds the v1.0 submissions among some inputs, has the official checker look at each, and sorts what it says."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from dashboard.readers import quotas
from dashboard.readers.documents import Unreadable, parse_yaml, read_bytes, read_document
from dashboard.readers.inputs import Root, Unpacked
from dashboard.readers.loader import read_unpacked
from dashboard.readers.mlperf import checker, layouts
from dashboard.readers.mlperf.findings import BrokenRule, Case, CheckerReport, Span
from dashboard.readers.plain_yaml import TooComplex
from dashboard.readers.walk import BUNDLE_EXTRAS, walk
from dashboard.results.merge import by_curve
from dashboard.results.own import as_own
from dashboard.results.point import Point

NOT_CHECKED = "The official checker reads only v1.0 submissions: a folder that holds results/<system>/<model>/r<N>/."
# The checker's YAML parser is slow, and has no limits of its own.
MAX_CHECKED_YAML_BYTES = 4 * quotas.MEGABYTE
_CHECKED_YAML = (layouts.CONFIG, layouts.CLIENT_CONFIG)
_POINT_FOLDER = re.compile(r"r(\d{1,9})")


class Submission(NamedTuple):
    name: str  # as the user knows its folder
    check: CheckerReport
    by_curve: dict[str, CheckerReport]  # what concerns each curve, under its own-curve ID


class Coverage(NamedTuple):
    regions: list[checker.ConcurrencyRange]
    summary: str
    basis: str


def check_submissions(inputs: Unpacked, *, uploaded: bool = False) -> list[Submission]:
    """An upload's submissions share one YAML limit. Raises Unreadable if they are too many to check."""
    found = _submissions_in(inputs)
    if uploaded and (count := sum(len(curves) or 1 for curves in found.values())) > quotas.MAX_SUBMITTED_CURVES:
        raise Unreadable(f"holds {count:,} submitted curves, and an upload holds at most {quotas.MAX_SUBMITTED_CURVES}")
    submissions, room = [], MAX_CHECKED_YAML_BYTES
    for root, curves in found.items():
        files = [path for name in _CHECKED_YAML for path in root.glob(f"results/*/*/*/{name}")]
        sizes = {path: path.stat().st_size for path in files if path.is_file()}
        room = (room if uploaded else MAX_CHECKED_YAML_BYTES) - sum(sizes.values())
        results = _refusals(sizes, room) or checker.run(root)
        by_id = {
            curve_id: _check(inputs, root, [r for r in results if _concerns(r, folder, curves)], _span(runs))
            for folder, runs in curves.items()
            for curve_id in _curve_ids(inputs, folder)
        }
        submissions.append(Submission(inputs.name(root), _check(inputs, root, results), by_id))
    return submissions


def coverage(points: Sequence[Point], check: CheckerReport | None) -> Coverage | None:
    """Which concurrency regions a curve's points cover. None for a curve that v1.0's regions do not apply to."""
    measured = [point.concurrency for point in points if point.offline != "dedicated"]
    if points[0].source_kind != "mlperf" or points[0].round not in (None, "1.0"):
        return None
    declared = check and check.span
    span = declared or checker.span_of({"max_supported_concurrency": max(measured, default=None)}, measured)
    if span is None:
        return None
    basis = f"C_max is {span.c_max:,}, " + ("as declared" if declared else "assumed from the highest point")
    basis += f"; C_min is {span.c_min:,}. A margin point or a dedicated Offline run covers no region."
    try:
        regions = checker.concurrency_ranges(span, measured)
    except Unreadable as error:
        return Coverage([], f"The regions cannot be worked out: {error}.", basis)
    lacking = [f"{r.name} ({r.start:,}–{r.end:,})" for r in regions if r.required and not r.concurrencies]
    summary = f"No point in: {', '.join(lacking)}." if lacking else "All four required regions have a point."
    if beyond := [f"{concurrency:,}" for concurrency in measured if concurrency > regions[-1].end]:
        summary += f" Beyond the margin: {', '.join(beyond)}."
    return Coverage(regions, summary, basis)


def _submissions_in(inputs: Unpacked) -> dict[Path, dict[Path, list[Path]]]:
    """Each submission's folder, with the folders of its curves and of their points."""
    found: dict[Path, dict[Path, list[Path]]] = {}
    for name in dict.fromkeys(name for top in inputs.folders for name, _ in walk(top, [])):
        folder, lineage = Path(name), inputs.lineage(name)
        if _POINT_FOLDER.fullmatch(folder.name) and lineage[-4:-3] == ("results",):
            found.setdefault(folder.parents[3], {}).setdefault(folder.parent, []).append(folder)
        elif lineage[-1:] == ("results",) and _has_code_and_docs(folder.parent):
            found.setdefault(folder.parent, {})
    return found


def _has_code_and_docs(folder: Path) -> bool:
    """How a submission with misplaced points is known. v0.7 may have both too, beside its points/."""
    return all((folder / extra).is_dir() for extra in BUNDLE_EXTRAS) and not (folder / "points").is_dir()


def _refusals(sizes: dict[Path, int], room: int) -> list[checker.Remark]:
    def refusal(message: str, path: Path | None = None) -> list[checker.Remark]:
        return [checker.Remark("error", "input-limit", "The checker was not run", message, path)]

    if room < 0:
        return refusal(f"The YAML files total more than {quotas.megabytes(MAX_CHECKED_YAML_BYTES)}, the limit.")
    for path, size in sizes.items():
        try:
            parse_yaml(read_bytes(path))
        except Unreadable as error:
            # A plain syntax error is the checker's to report.
            if size > quotas.MAX_YAML_BYTES or isinstance(error.__cause__, TooComplex):
                return refusal(f"{path.name} {error}.", path)
    return []


def _concerns(result: checker.Remark, curve: Path, curves: Iterable[Path]) -> bool:
    """A remark concerns a curve unless its path lies in another curve's or another system's folder."""
    path = result.path
    others = {folder for other in curves for folder in (other, other.parent)} - {curve, curve.parent}
    return path is None or others.isdisjoint((path, *path.parents))


def _curve_ids(inputs: Unpacked, folder: Path) -> list[str]:
    alone = replace(inputs, roots=[Root(folder, folder.name)], problems=[])
    return list(by_curve(as_own(read_unpacked(alone).points)))


def _span(runs: list[Path]) -> Span | None:
    by_concurrency = dict(sorted((int(run.name[1:]), run) for run in runs))
    systems = (read_document(run / layouts.SYSTEM, []) for run in by_concurrency.values())
    return checker.span_of(next(filter(None, systems), {}), list(by_concurrency))


def _check(inputs: Unpacked, root: Path, results: list[checker.Remark], span: Span | None = None) -> CheckerReport:
    def scrubbed(text: str) -> str:
        return inputs.scrub(text.replace(f"{root}{os.sep}", ""))

    grouped: dict[tuple[str, str, str], list[checker.Remark]] = {}
    for result in results:
        grouped.setdefault((result.severity, result.rule, result.fix), []).append(result)
    findings = [
        BrokenRule(
            severity=first.severity,
            rule=first.rule,
            title=first.title or first.rule,
            section=first.section,
            fix=scrubbed(first.fix),
            cases=tuple(Case(_place(one.path, root), scrubbed(one.message)) for one in (first, *rest)),
        )
        for first, *rest in grouped.values()
    ]
    return CheckerReport(checker_version=checker.version(), findings=tuple(findings), span=span)


def _place(path: Path | None, root: Path) -> str:
    return "/".join(path.relative_to(root).parts) if path and path.is_relative_to(root) else ""
