"""One load tester's run, in our terms."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from dashboard.readers.documents import Fields, Records, Unreadable
from dashboard.readers.measured import AnyTimes, caveat, latency_columns
from dashboard.readers.setups import Phrases
from dashboard.results.point import Problem


class Run(NamedTuple):
    tool: str
    model: str | None
    concurrency: int
    columns: dict[str, Any]
    setup: tuple[object, ...] = ()  # part of its curve's ID, which catalogues hold
    started: str = ""  # sorts by time within one tool
    advice: str | None = "stream the responses"  # how to get the percentiles that it lacks, if the user can
    settings: Phrases = MappingProxyType({})  # these two as in `setups.Described`
    hints: Phrases = MappingProxyType({})
    rounded: bool = False  # printed for people, so a saved record of the same run is better


class Found(NamedTuple):
    path: Path
    run: Run


RunReader = Callable[[], Run]  # called one at a time, so that a bad run does not cost the file's others


def run_per_record(read_run: Callable[[Fields], Run]) -> Callable[[Records, str, list[Problem]], list[RunReader]]:
    return lambda records, path, problems: [partial(read_run, record) for _, record in records]


def run_columns(
    system_tps: float | None,
    ttft_ms: AnyTimes,
    tpot_ms: AnyTimes,
    *,
    response_ms: AnyTimes | None = None,
    completed: int | None,
    failed: int | None,
    finished: bool = True,
) -> dict[str, Any]:
    """Raises Unreadable if the run shows no capacity."""
    doubt = caveat(None if completed is None else completed + (failed or 0), failed, finished)
    if completed == 0:
        raise Unreadable("no request succeeded")
    if not system_tps:
        raise Unreadable("the output throughput is missing or zero")
    return {
        "system_tps": system_tps,
        **latency_columns(ttft_ms, tpot_ms, response_ms),
        "requests_completed": completed,
        "requests_failed": failed,
        "caveat": doubt,
    }


def held_concurrency(concurrency: int | None, columns: dict[str, Any], flag: str, rate: float | None = None) -> int:
    """The concurrency that the run held. Raises Unreadable, naming the flag that sets one, if it held none."""
    if not concurrency:
        how = f"requests were sent at {rate:g} a second" if rate else "nothing limited the requests in flight"
        raise Unreadable(f"{how}, so the run has no fixed concurrency (set one with {flag})")
    completed, failed = columns["requests_completed"], columns["requests_failed"]
    if completed and failed is not None and completed + failed < concurrency:
        raise Unreadable(f"only {completed + failed:,} requests ended, so concurrency {concurrency:,} was never held")
    return concurrency
