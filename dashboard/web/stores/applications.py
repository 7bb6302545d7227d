"""The applications that a browser kept before it kept a purchase: {"version": 1, "rows": [each field as typed]}."""

from dashboard.analysis.plan.application import APPLICATION_FIELDS, MAX_APPLICATIONS
from dashboard.results.point import Problem
from dashboard.web.stores.prices import store_content, typed_fields


def typed_applications(stored: object) -> tuple[list[dict[str, str]], list[Problem]]:
    rows, problems = store_content(stored, "Your saved applications", "rows", list, MAX_APPLICATIONS)
    return [typed_fields(row, APPLICATION_FIELDS) for row in rows], problems
