"""Links between a model's MLPerf results and the rankings of a visitor's load tests."""

from typing import Any

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.query.load_tests import LoadTests
from dashboard.analysis.query.parameters import DEFAULTS
from dashboard.analysis.query.selection import MODEL_SPECIFIC
from dashboard.web.components.parts import attrs
from dashboard.web.markup import Children
from dashboard.web.visit import Visit

MOST_WORKLOADS_NAMED = 6  # the Workload list under More filters has them all


def rank_load_tests(visit: Visit, tests: LoadTests) -> Component:
    text = f"Rank your {len(tests.curves):,} load tests ({tests.work.lengths})"
    return html.A(text, href=visit.link("/", **_choosing(tests.work.key)), className="fix")


def workload_links(visit: Visit) -> Children:
    """Nothing unless the model has load tests."""
    selection = visit.filtered.selection
    if not selection.load_tests:
        return None
    chosen = selection.load_test and selection.load_test.key
    published = "MLPerf results" if visit.published else "All your curves, unranked"
    named: dict[str | None, str] = {None: published}
    for place, tests in enumerate(selection.load_tests):
        if place < MOST_WORKLOADS_NAMED or tests.work.key == chosen:
            named[tests.work.key] = f"{tests.label} ({len(tests.curves):,})"
    return [
        html.A(
            name,
            href=visit.link(**_choosing(key)),
            **attrs(data_key=f"workload {key}", aria_current="true" if key == chosen else None),
        )
        for key, name in named.items()
    ]


def _choosing(workload: str | None) -> dict[str, Any]:
    """Filters and picks name the curves of one workload, so they do not follow to another."""
    return {name: DEFAULTS[name] for name in MODEL_SPECIFIC} | {"workload": workload}
