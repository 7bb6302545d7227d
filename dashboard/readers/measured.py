"""What every format's reader does alike to make points and curves of its figures."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from dashboard.readers.documents import Unreadable
from dashboard.results.metrics import interactivity_from_tpot
from dashboard.results.models import model_id
from dashboard.results.own import earlier_run_name
from dashboard.results.point import Point, Problem
from dashboard.results.text import counted, listed, slug, stated

UNKNOWN_MODEL = "unknown model"
Percentiles = dict[int, float | None]
Times = dict[int | Literal["mean"], float | None]
AnyTimes = Mapping[Any, float | None]  # either of the two
_HUB_CACHE = re.compile(r"models--([^/\\]+?)--([^/\\]+)")
_HUB_NAME = re.compile(r"\w[^/\\:]*(/[^/\\]+)?")


def latency_columns(ttft_ms: AnyTimes, tpot_ms: AnyTimes, response_ms: AnyTimes | None = None) -> dict[str, Any]:
    columns: dict[str, Any] = {
        f"{name}_{'' if statistic == 'mean' else 'p'}{statistic}_ms": value
        for name, times in (("ttft", ttft_ms), ("tpot", tpot_ms), ("response", response_ms or {}))
        for statistic, value in times.items()
    }
    speed, basis = interactivity_from_tpot(tpot_ms, columns.get("tpot_mean_ms"))
    return columns | {"interactivity": speed, "interactivity_basis": basis}


def caveat(sent: int | None, failed: int | None, finished: bool = True, completed: int | None = None) -> str | None:
    """What casts doubt on a run. Raises Unreadable if every request failed."""
    if failed and sent is not None and failed >= sent:
        raise Unreadable(f"all {failed:,} requests failed")
    doubts = [] if finished else ["the run did not finish"]
    if failed:
        doubts.append(f"{failed:,} of {sent:,} requests failed" if sent else f"{counted(failed, 'request')} failed")
    return "; ".join(filter(None, (*doubts, shortfall(sent, failed, completed)))) or None


def shortfall(sent: int | None, failed: int | None, completed: int | None) -> str | None:
    """A request that the client gave up waiting for counts as neither completed nor failed."""
    is_short = sent and completed is not None and completed + (failed or 0) < sent
    return f"only {completed:,} of {sent:,} requests completed" if is_short else None


def model_of(value: object) -> str | None:
    """A model's ID or name. Of a path or an address only the last part is kept: the rest names hosts and users."""
    if not (text := stated(value)):
        return None
    if cached := _HUB_CACHE.search(text):
        text = f"{cached[1]}/{cached[2]}"
    elif not _HUB_NAME.fullmatch(text) and re.search(r"[/\\]", text):
        text = re.split(r"[/\\]", text.rstrip("/\\"))[-1]
    return model_id(text) or None


def local_id(model: str, identity: object) -> str:
    """An ID for a curve without a result ID. It holds while `identity` does, so importing again replaces it."""
    return f"local-{slug(model)[:40]}-{hashlib.sha256(str(identity).encode(errors='replace')).hexdigest()[:8]}"


def without_repeats(oldest_first: Iterable[Point], path: str, problems: list[Problem]) -> list[list[Point]]:
    """The last run at each concurrency makes the curve, and earlier runs make curves of their own.

    In one curve, a reading would pick the luckiest of the repeats. Identical runs count once.
    """
    curves: list[list[Point]] = []
    seen: dict[tuple[int, bool], int] = {}
    for point in dict.fromkeys(reversed(list(oldest_first))):
        key = (point.concurrency, point.offline == "dedicated")
        age = seen[key] = seen.get(key, -1) + 1
        if age == len(curves):
            curves.append([])
        if age:
            point = point._replace(curve_id=f"{point.curve_id}-{age}", system=earlier_run_name(point.system, age))
        curves[age].append(point)
    if len(curves) > 1:
        first, *others = sorted({point.concurrency for point in curves[1]})
        likewise = f" (likewise {listed(f'{other:,}' for other in others[:8])})" if others else ""
        repeated = f"concurrency {first:,} was run more than once{likewise}"
        problems.append(Problem(path, f"{repeated}; the last runs make the curve, and earlier ones are shown apart"))
    return [sorted(curve, key=lambda point: point.concurrency) for curve in curves]
