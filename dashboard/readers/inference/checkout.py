"""A checkout of inference_results_vX.Y: its logs, system descriptions and commit."""

import re
import subprocess
from pathlib import Path

from dashboard.readers.documents import Unreadable, number, read_bytes, read_document, whole
from dashboard.readers.inference.runs import LOG_NAME, MODEL, ScoredRun, accelerator_count, is_scored_log
from dashboard.results.history import InferenceResult
from dashboard.results.point import Problem
from dashboard.results.text import decode, stated

_ROUND = re.compile(r"(?:^|_)v(\d{1,3}\.\d{1,3})(?![\d.])")
_FIELD = re.compile(r"^(Scenario|Mode|Result is|Completed tokens per second)[ \t]*:[ \t]*(\S+)", re.MULTILINE)
_GITHUB = re.compile(r"github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$")
_GIT_PATIENCE_S = 120


def read_checkouts(path: Path, problems: list[Problem]) -> list[ScoredRun]:
    """The runs of one checkout, or of each in a folder of them."""
    try:
        candidates = [path] if _round_of(path) else sorted(path.iterdir())
        found = [one for one in candidates if one.is_dir() and _round_of(one)]
    except OSError as error:
        problems.append(Problem(str(path), f"cannot be listed: {error.strerror}"))
        return []
    if not found:
        problems.append(Problem(str(path), "neither it nor a folder in it is named like inference_results_v6.0"))
    return [run for checkout in found for run in _read_checkout(checkout, problems)]


def tokens_per_s(log: str) -> float | None:
    """The score in a summary log; None unless it is a VALID performance run of the Server scenario."""
    fields = dict(_FIELD.findall(log))
    if (fields.get("Scenario", "Server"), fields.get("Mode", "PerformanceOnly")) != ("Server", "PerformanceOnly"):
        return None
    if "Result is" not in fields:
        raise Unreadable('has no "Result is" line')
    if fields["Result is"] != "VALID":
        return None
    score = number(fields.get("Completed tokens per second"), "Completed tokens per second")
    if not score or score >= 1e15:
        raise Unreadable('has no usable "Completed tokens per second"')
    return score


def _round_of(folder: Path) -> str | None:
    match = _ROUND.search(folder.name) or _ROUND.search(folder.resolve().name)
    return match[1] if match else None


def _read_checkout(checkout: Path, problems: list[Problem]) -> list[ScoredRun]:
    # A glob, not a walk: one model's folder may be a link to another's, and must still be seen.
    paths = (log.relative_to(checkout) for log in checkout.glob(f"*/*/results/*/*/*/performance/run_1/{LOG_NAME}"))
    logs = sorted(path.as_posix() for path in paths if is_scored_log(path.as_posix()))
    if not logs:
        problems.append(Problem(str(checkout), f"has no {MODEL}/Server/performance/run_1/{LOG_NAME}"))
        return []
    round, origin, runs = _round_of(checkout) or "", _origin(checkout, logs), []
    for log in logs:
        try:
            score = tokens_per_s(decode(read_bytes(checkout / log)))
        except Unreadable as error:
            problems.append(Problem(str(checkout / log), str(error)))
        else:
            runs.append(ScoredRun(round, _result(checkout, log, score, problems) if score else None, log, log, *origin))
    return runs


def _result(checkout: Path, log: str, score: float, problems: list[Problem]) -> InferenceResult:
    division, submitter, _, name = log.split("/")[:4]
    system = read_document(checkout / division / submitter / "systems" / f"{name}.json", problems) or {}
    accelerator = stated(system.get("accelerator_model_name"))
    nodes, per_node = whole(system.get("number_of_nodes")), whole(system.get("accelerators_per_node"))
    return InferenceResult(
        submitter=stated(submitter) or "not stated",
        system=stated(system.get("system_name")) or stated(name) or "not stated",
        division=division.casefold(),
        availability=stated(system.get("status")),
        accelerator=accelerator,
        accelerators=accelerator_count(accelerator, nodes * per_node if nodes and per_node is not None else None),
        tokens_per_s=score,
        obtained="log read",
    )


def _origin(checkout: Path, logs: list[str]) -> tuple[str | None, str | None, str | None]:
    """The repository on GitHub, the commit checked out, and the day on which the first of these logs was added."""
    if not (checkout / ".git").exists():
        return None, None, None
    remote = _GITHUB.search(_git(checkout, "config", "--get", "remote.origin.url"))
    # A shallow clone would date every file by its only commit.
    whole_history = _git(checkout, "rev-parse", "--is-shallow-repository") == "false"
    real = [(checkout / log).resolve() for log in logs]
    tracked = [str(path) for path in real if path.is_relative_to(checkout.resolve())]
    added = ("log", "--no-show-signature", "--no-renames", "--diff-filter=A", "--format=%cs", "--", *tracked)
    days = _git(checkout, *added).split() if whole_history and tracked else []
    return remote[1] if remote else None, _git(checkout, "rev-parse", "HEAD") or None, min(days, default=None)


def _git(checkout: Path, *arguments: str) -> str:
    command = ["git", "--literal-pathspecs", "-C", str(checkout), *arguments]
    try:
        return subprocess.check_output(command, stderr=subprocess.DEVNULL, text=True, timeout=_GIT_PATIENCE_S).strip()
    except (OSError, subprocess.SubprocessError):
        return ""
