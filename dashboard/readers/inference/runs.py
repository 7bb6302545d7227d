"""What logs and tables have in common: which runs count, and how many accelerators a system has."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from dashboard.results.history import InferenceResult

MODEL = "llama2-70b-99.9"
SCENARIO = "server"
DIVISIONS = ("closed", "open")
LOG_NAME = "mlperf_log_summary.txt"
_STATED_COUNT = re.compile(r"\(x ?(\d{1,6})\)", re.IGNORECASE)


class ScoredRun(NamedTuple):
    round: str
    result: InferenceResult | None  # None for a run whose log rules it out
    log_path: str | None  # within the round's repository
    source_path: str | None  # the file that the figure was read from
    repository: str | None = None
    commit: str | None = None
    committed: str | None = None
    announced: str | None = None


def is_scored_log(log_path: str) -> bool:
    """Whether this is the scored log: <division>/<submitter>/results/<system>/<model>/Server/performance/run_1/."""
    parts = PurePosixPath(log_path.casefold()).parts
    return parts[4:] == (MODEL, SCENARIO, "performance", "run_1", LOG_NAME) and parts[0] in DIVISIONS


def accelerator_count(name: str | None, otherwise: int | None) -> int | None:
    """Counts in the name, as in "MI355X (x87)", beat nodes × accelerators per node: nodes need not be alike."""
    return sum(map(int, _STATED_COUNT.findall(name or ""))) or otherwise
