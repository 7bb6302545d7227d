"""A user's own curves: unverified whatever they claim, and named after their content."""

import hashlib
from collections.abc import Iterable

from dashboard.results.merge import by_curve
from dashboard.results.models import model_id
from dashboard.results.point import CLIENT_RUN, OWN_PREFIX, PERCENTILES, Point

_ONE_NODE = 8  # accelerators


def as_own(points: Iterable[Point]) -> list[Point]:
    """The same measurements without any claim to review. Identical curves collapse into one."""
    curves: dict[str, list[Point]] = {}
    for curve in by_curve(points).values():
        curve_id = OWN_PREFIX + _content_hash(curve)
        curves[curve_id] = [without_claims(point._replace(curve_id=curve_id)) for point in curve]
    return [point for curve in curves.values() for point in curve]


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
    """The curve with what its owner says about it. Its ID follows its content."""
    return as_own(
        point._replace(
            system=system,
            model=model_id(model),
            accelerator=accelerator,
            accelerators=accelerators,
            accelerators_used=_used_of(point, accelerators),
            availability=availability,
            available_by=point.available_by if availability == point.availability else None,
        )
        for point in curve
    )


def _used_of(point: Point, accelerators: int | None) -> int | None:
    """A point that used part of the system keeps its share, where that is a whole number."""
    used, before = point.accelerators_used, point.accelerators
    if accelerators == before:
        return used
    # A client run does not say what it used, so any figure that it holds came from a count typed earlier.
    unstated = not before or (point.source_format == CLIENT_RUN and not point.nodes_used and used in (None, before))
    if unstated and point.source_kind == "mlperf":
        # MLPerf points may leave whole nodes idle, so the system's count is a point's only on one node.
        return accelerators if point.nodes == 1 or (accelerators or 0) <= _ONE_NODE else None
    if not (accelerators and used and before):
        return None if before and not used else accelerators
    share, rest = divmod(accelerators * used, before)
    return None if rest else share


def _content_hash(curve: list[Point]) -> str:
    def content(p: Point) -> str:
        # A browser hands 100.0 back as 100.
        figures = [value and float(value) for value in (p.system_tps, p.interactivity, *map(p.ttft, PERCENTILES))]
        described = (p.organization, p.system, p.model, p.accelerator, p.accelerators, p.availability)
        return repr((*described, p.concurrency, *figures))

    return hashlib.sha256("".join(sorted(map(content, curve))).encode()).hexdigest()[:12]
