"""A user's own curves: unverified whatever they claim, and named after their content."""

import hashlib
from collections.abc import Iterable

from dashboard.results.merge import by_curve
from dashboard.results.point import OWN_PREFIX, Point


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


def _content_hash(curve: list[Point]) -> str:
    content = sorted(
        repr(
            (
                p.organization,
                p.system,
                p.model,
                p.concurrency,
                p.system_tps,
                p.interactivity,
                p.ttft_bound(50),
            )
        )
        for p in curve
    )
    return hashlib.sha256("".join(content).encode()).hexdigest()[:12]
