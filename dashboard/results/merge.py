"""Adding freshly read curves to those that a catalogue holds."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from dashboard.results.point import Point, Problem


class Merged(NamedTuple):
    points: list[Point]
    new: list[str]
    changed: list[str]
    unchanged: list[str]


def by_curve(points: Iterable[Point]) -> dict[str, list[Point]]:
    curves: dict[str, list[Point]] = {}
    for point in points:
        curves.setdefault(point.curve_id, []).append(point)
    return curves


def ids_in(points: Iterable[Point]) -> set[str]:
    return {key for point in points for key in (point.curve_id, point.result_id) if key}


def without(points: Iterable[Point], excluded: Collection[str]) -> list[Point]:
    """A second copy of a result has a curve ID of its own, so the result ID counts too."""
    return [point for point in points if point.curve_id not in excluded and point.result_id not in excluded]


def unmatched(excluded: Iterable[str], known: Collection[str]) -> list[Problem]:
    cause = "is given to --exclude, but matches nothing that was read or is in the catalogue"
    return [Problem(key, cause) for key in excluded if key not in known]


def merge(held: Iterable[Point], fresh: Iterable[Point], *, redate: bool = False) -> Merged:
    """Replace curves in place and append new ones, so that every curve keeps its colour.

    A curve that differs only in its retrieval date stays as it was, unless `redate` is set.
    """

    def content(points: list[Point]) -> list[Point]:
        return points if redate else [point._replace(retrieved=None) for point in points]

    curves = by_curve(held)
    merged = Merged([], [], [], [])
    for curve_id, points in by_curve(fresh).items():
        if curve_id in curves and content(curves[curve_id]) == content(points):
            merged.unchanged.append(curve_id)
        else:
            (merged.changed if curve_id in curves else merged.new).append(curve_id)
            curves[curve_id] = points
    merged.points.extend(point for points in curves.values() for point in points)
    return merged
