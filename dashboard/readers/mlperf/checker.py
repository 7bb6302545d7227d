"""The only door to MLCommons' `submission_checker`. It is slow to import, and raises on odd input."""

from typing import Any

from dashboard.readers.documents import Document, Unreadable


def point_power(power: Document, point: Document, system: Document) -> dict[str, Any]:
    """The power columns of one point, by the official arithmetic."""
    from submission_checker.power_summary import derive_point_power

    try:
        derived = derive_point_power(power, point, system, {})
    except Exception as error:
        raise Unreadable(f"the official checker could not derive power ({type(error).__name__})") from error
    if not derived["point_power_kw"]:
        raise Unreadable("gives no power figure: " + ("; ".join(derived["problems"]) or "the total is 0 kW"))
    return {
        "power_kw": derived["point_power_kw"],
        "system_power_kw": derived["provisioned_power_kw"],
        "power_estimated": derived["mlc_estimated_power"],
    }
