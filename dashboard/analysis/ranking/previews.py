"""Whether a Preview system can be counted on in time."""

import datetime

from dashboard.results.point import Point


def preview_warning(point: Point, today: datetime.date, purchase_by: datetime.date | None) -> str | None:
    if point.availability != "Preview":
        return None
    try:
        due = datetime.date.fromisoformat(point.available_by or "")
    except ValueError:
        return "This Preview system states no date by which it will be Available."
    if due < today:
        return (
            f"This Preview system was due to be Available by {due}, which has passed. "
            "Ask whether it ships: a Preview result that lapses is invalidated."
        )
    if purchase_by and due > purchase_by:
        return f"This Preview system is due to be Available by {due}, after your purchase date of {purchase_by}."
    return None
