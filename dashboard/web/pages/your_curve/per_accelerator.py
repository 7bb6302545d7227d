"""Throughput that a table gave per accelerator. It rests on the count, and so follows a corrected one."""

from dashboard.readers.tables.choices import UnclearTable
from dashboard.results.point import Point
from dashboard.results.text import counted
from dashboard.web.stores.curves import StoredCurve


def per_accelerator_header(table: UnclearTable) -> str | None:
    """The column whose figures are in proportion to the system's output, and are multiplied by the count."""
    headers = {choice.name: choice.header for choice in table.understood}
    total = None if "input_tps" in headers else headers.get("total_tps_per_accelerator")
    return headers.get("tps_per_accelerator", total)


def multiplier(point: Point) -> int:
    return point.accelerators_used or point.accelerators or 0


def recounted(curve: StoredCurve, points: list[Point]) -> list[Point]:
    """`points` are the curve's with corrected details. A run on part of the system keeps the count that it used."""
    count, whole = points[0].accelerators, curve.details_as_read["accelerators"]
    if not (curve.multiplied_by and count) or count == curve.details["accelerators"]:
        return points
    used = (count if first == whole else min(first, count) for first in curve.multiplied_by)
    return [
        new._replace(system_tps=old.system_tps / (multiplier(old) or now) * now, accelerators_used=now)
        for old, new, now in zip(curve.points, points, used, strict=True)
    ]


def recount_remark(before: StoredCurve, after: StoredCurve) -> str:
    if all(old.system_tps == new.system_tps for old, new in zip(before.points, after.points, strict=True)):
        return ""
    old, new = (max(map(multiplier, curve.points)) for curve in (before, after))
    counts = f"{counted(new, 'accelerator')}, not {old:,}"
    return f"The table gives throughput per accelerator, so the total is now worked out for {counts}."
