"""A user's own curves: unverified whatever they claim, and first named after their content."""

import hashlib
import re
from collections.abc import Collection, Iterable

from dashboard.results.merge import by_curve
from dashboard.results.models import MODELS, model_id
from dashboard.results.point import CLIENT_RUN, OWN_PREFIX, PERCENTILES, Point

OWN_ID = re.compile(rf"^{OWN_PREFIX}[0-9a-f]{{12}}$")
TABLE = "Table"  # the source format of a spreadsheet's curves
DETAILS = ("system", "model", "accelerator", "accelerators", "availability")  # what an owner may correct
_ONE_NODE = 8  # accelerators


def as_own(points: Iterable[Point]) -> list[Point]:
    """The same measurements without any claim to review. Identical curves collapse into one.

    An own curve that was saved to a file gets back its ID, which the table's reader leaves in `obtained`.
    """
    curves: dict[str, list[Point]] = {}
    for curve_id, curve in {content_id(curve): curve for curve in by_curve(points).values()}.items():
        saved = curve[0].obtained or ""
        free = unused_id(saved if OWN_ID.fullmatch(saved) else curve_id, curves)
        curves[free] = with_id(curve, free)
    return [point for curve in curves.values() for point in curve]


def with_id(curve: Iterable[Point], curve_id: str) -> list[Point]:
    return [without_claims(point._replace(curve_id=curve_id)) for point in curve]


def unused_id(wanted: str, taken: Collection[str]) -> str:
    while wanted in taken:
        wanted = _id_from(wanted)
    return wanted


def without_claims(point: Point) -> Point:
    return point._replace(
        result_id=None,
        status="unverified",
        status_basis="supplied by the user and not reviewed by MLCommons",
        source_url=None,
        source_path=None,
        retrieved=None,
        obtained="read from the user's own files",
    )


def corrected(
    curve: list[Point],
    *,
    system: str | None,
    model: str,
    accelerator: str | None,
    accelerators: int | None,
    availability: str | None,
) -> list[Point]:
    """The curve with what its owner says about it, under the same ID."""
    return [
        without_claims(point)._replace(
            system=system,
            model=model_id(model),
            workload=_workload_of(point, model_id(model)),
            accelerator=accelerator,
            accelerators=accelerators,
            accelerators_used=_used_of(point, accelerators),
            availability=availability,
            available_by=point.available_by if availability == point.availability else None,
        )
        for point in curve
    ]


def earlier_run_name(system: str | None, age: int) -> str:
    return f"{system} (earlier run {age})"


def name_of_last_run(system: str | None) -> str | None:
    """The reverse of `earlier_run_name`. A stored curve has only its name to show what it repeats."""
    return found[1] if (found := re.fullmatch(r"(.+) \(earlier run \d+\)", system or "")) else None


def usual_workload(model: str) -> str:
    return MODELS[model].workload if model in MODELS else "single-turn"


def assumed_used(accelerators: int | None, source_kind: str, nodes: int | None) -> int | None:
    """MLPerf points may leave whole nodes idle, so the system's count is a point's only on one node."""
    return accelerators if source_kind != "mlperf" or nodes == 1 or (accelerators or 0) <= _ONE_NODE else None


def _workload_of(point: Point, model: str) -> str:
    """A table's workload follows from its model, unless it says otherwise. A run's was measured."""
    inferred = point.source_format == TABLE and point.workload == usual_workload(point.model)
    return usual_workload(model) if inferred else point.workload


def _used_of(point: Point, accelerators: int | None) -> int | None:
    """A point that used part of the system keeps its share, where that is a whole number."""
    used, before = point.accelerators_used, point.accelerators
    if accelerators == before:
        return used
    # A client run does not say what it used, nor do most tables, so their figure came from the system's count.
    assumed = point.source_format in (CLIENT_RUN, TABLE) and not point.nodes_used and used in (None, before)
    if (assumed or not before) and point.source_kind == "mlperf":
        return assumed_used(accelerators, point.source_kind, point.nodes)
    if not (accelerators and used and before):
        return None if before and not used else accelerators
    share, rest = divmod(accelerators * used, before)
    return None if rest else share


def content_id(curve: list[Point]) -> str:
    """Saved links and prices hold these, so the recipe may never change."""

    def content(p: Point) -> str:
        # A browser hands 100.0 back as 100.
        figures = [value and float(value) for value in (p.system_tps, p.interactivity, *map(p.ttft, PERCENTILES))]
        described = (p.organization, p.system, p.model, p.accelerator, p.accelerators, p.availability)
        return repr((*described, p.concurrency, *figures))

    return _id_from("".join(sorted(map(content, curve))))


def _id_from(text: str) -> str:
    return OWN_PREFIX + hashlib.sha256(text.encode()).hexdigest()[:12]
