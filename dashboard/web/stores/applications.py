"""A visitor's applications, as their browser keeps them: {"version": 1, "rows": [each field as it was typed]}."""

from typing import NamedTuple

from dashboard.analysis.plan.application import APPLICATION_FIELDS, MAX_APPLICATIONS, Application, read_application
from dashboard.analysis.query.prices import Faults
from dashboard.results.point import Problem
from dashboard.web.stores.prices import store_content, typed_fields


class StoredApplications(NamedTuple):
    typed: list[dict[str, str]]
    usable: list[Application]
    faults: dict[int, Faults]  # by place in `typed`
    problems: list[Problem]  # with the store as a whole


def stored_applications(stored: object) -> StoredApplications:
    rows, problems = store_content(stored, "Your saved applications", "rows", list, MAX_APPLICATIONS)
    typed = [typed_fields(row, APPLICATION_FIELDS) for row in rows]
    read = [read_application(row, f"Application {place}") for place, row in enumerate(typed, 1)]
    usable = [application for application, _ in read if application]
    return StoredApplications(typed, usable, {at: faults for at, (_, faults) in enumerate(read) if faults}, problems)
