"""What is new, changed or gone between two catalogues, figure by figure."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from dashboard.analysis.labels import labels
from dashboard.results.merge import by_curve
from dashboard.results.metrics import INTERACTIVITY, POWER, THROUGHPUT
from dashboard.results.models import model_name
from dashboard.results.point import PERCENTILES, Point
from dashboard.results.text import counted, listed

# These say how a figure got here, and differ whenever it is read again.
_PROVENANCE = ("status_basis", "source_format", "source_url", "source_path", "retrieved", "obtained")
_COMPARED = [name for name in Point._fields if name not in _PROVENANCE]
_TIMES = {"ttft": "First token", "tpot": "Time per token", "response": "Whole reply"}
_NAMES = {
    "system_tps": THROUGHPUT.title,
    "interactivity": INTERACTIVITY.title,
    "power_kw": POWER.title,
    "system_power_kw": "Whole system's power (kW)",
    "qps": "Requests/s",
    "duration_s": "Duration (s)",
    "input_tokens_mean": "Mean input tokens",
    "output_tokens_mean": "Mean output tokens",
    "organization": "Submitter",
    "status": "Review status",
    "result_id": "Result ID",
    "cpu": "CPU",
    "cpus": "CPUs",
    **{f"{key}_p{at}_ms": f"{name}, P{at} (ms)" for key, name in _TIMES.items() for at in PERCENTILES},
}
# The bundled figures have these for only some points, and no ranking rests on them.
_DESCRIPTIONS = ("accuracy", "configuration")
_POINT = "point"  # in place of a column, where the whole point came or went
_ARITHMETIC_NOISE = 1e-12


class Named(NamedTuple):
    id: str
    label: str
    model: str


class Difference(NamedTuple):
    curve: Named
    concurrency: int | None  # None if it holds for every point
    column: str
    old: Any
    new: Any

    @property
    def where(self) -> str:
        return "all" if self.concurrency is None else f"{self.concurrency:,}"

    @property
    def figure(self) -> str:
        if self.column == _POINT:
            return f"Whole point ({THROUGHPUT.unit})"
        return _NAMES.get(self.column, self.column.replace("_", " ").capitalize())

    @property
    def is_filled_in(self) -> bool:
        return self.old is None and self.column in _DESCRIPTIONS

    @property
    def share(self) -> float | None:
        """The change as a share of the old figure, where both are figures."""
        both = all(type(value) in (int, float) for value in (self.old, self.new))
        return self.new / self.old - 1 if both and self.old else None

    @property
    def values(self) -> tuple[str, str]:
        """Old and new, with as many decimals as it takes to tell them apart."""
        absent = "no point" if self.column == _POINT else "not stated"
        floats = [abs(value) for value in (self.old, self.new) if isinstance(value, float) and value]
        fewest = max(0, 3 - math.floor(math.log10(min(floats)))) if floats and math.isfinite(sum(floats)) else 0
        for decimals in range(fewest, fewest + 13):
            old, new = (_written(value, decimals, absent) for value in (self.old, self.new))
            if old != new:
                break
        return old, new


class Differences(NamedTuple):
    new: list[Named]
    gone: list[Named]
    changed: dict[Named, list[Difference]]  # first what has no size, such as a status, then the largest
    filled_in: dict[Named, list[Difference]]  # descriptions that the old catalogue lacked
    unchanged: int

    @property
    def summary(self) -> str:
        counts = {"new": len(self.new), "changed": len(self.changed), "gone": len(self.gone)}
        found = [(count, word) for word, count in counts.items() if count]
        if not found:
            return "Nothing is new, changed or gone"
        (count, word), *others = found
        first = f"{counted(count, 'curve')} {'is' if count == 1 else 'are'} {word}"
        return listed([first, *(f"{count:,} {word}" for count, word in others)])


def differences(before: Sequence[Point], after: Sequence[Point]) -> Differences:
    """A curve that only gained descriptions, or was only read again, has not changed."""
    old, new = by_curve(before), by_curve(after)
    names = _names(old | new)
    kept = [key for key in new if key in old]
    found = [difference for key in kept for difference in _between(names[key], old[key], new[key])]
    # Sizes that read the same keep the order of columns and loads.
    found.sort(key=lambda one: -math.inf if one.share is None else -round(abs(one.share), 3))
    changed = _by_name(one for one in found if not one.is_filled_in)
    return Differences(
        new=[names[key] for key in new if key not in old],
        gone=[names[key] for key in old if key not in new],
        changed=changed,
        filled_in=_by_name(one for one in found if one.is_filled_in),
        unchanged=len(kept) - len(changed),
    )


def _by_name(found: Iterable[Difference]) -> dict[Named, list[Difference]]:
    groups: dict[Named, list[Difference]] = {}
    for difference in found:
        groups.setdefault(difference.curve, []).append(difference)
    return groups


def _names(curves: dict[str, list[Point]]) -> dict[str, Named]:
    by_model: dict[str, list[Point]] = {}
    for points in curves.values():
        head = min(points, key=lambda point: point.concurrency)
        by_model.setdefault(head.model, []).append(head)
    return {
        head.curve_id: Named(head.curve_id, label, model_name(model))
        for model, heads in by_model.items()
        for head, label in zip(heads, labels(heads), strict=True)
    }


def _between(curve: Named, before: list[Point], after: list[Point]) -> Iterator[Difference]:
    old, new = _by_load(before), _by_load(after)
    for load in sorted(old.keys() ^ new.keys()):
        was, now = (points[load].system_tps if load in points else None for points in (old, new))
        yield Difference(curve, load[0], _POINT, was, now)
    shared = sorted(old.keys() & new.keys())
    for column in _COMPARED:
        pairs = [(load[0], getattr(old[load], column), getattr(new[load], column)) for load in shared]
        unlike = [Difference(curve, at, column, was, now) for at, was, now in pairs if not _same(was, now)]
        if len(unlike) == len(shared) > 1 and len({(one.old, one.new) for one in unlike}) == 1:
            unlike = [unlike[0]._replace(concurrency=None)]
        yield from unlike


def _by_load(points: list[Point]) -> dict[tuple[int, bool, int], Point]:
    """A curve may have an Offline run, or a second run, at one concurrency."""
    runs: Counter[tuple[int, bool]] = Counter()
    found = {}
    for point in points:
        load = point.concurrency, point.offline == "dedicated"
        runs[load] += 1
        found[*load, runs[load]] = point
    return found


def _same(old: object, new: object) -> bool:
    if isinstance(old, float) and isinstance(new, float):
        return math.isclose(old, new, rel_tol=_ARITHMETIC_NOISE)
    return old == new


def _written(value: object, decimals: int, absent: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,.{decimals if isinstance(value, float) else 0}f}"
    return absent if value is None else str(value)
