"""A visitor's own curves, as their browser tab keeps them."""

from dashboard.analysis.curves import Results
from dashboard.results.point import Problem


def with_stored_curves(results: Results, stored: object) -> tuple[Results, list[Problem]]:
    return results, []
