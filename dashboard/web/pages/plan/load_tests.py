"""Ways from a plan that no MLPerf result serves to one that rests on the visitor's load tests."""

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.fleet import has_demand
from dashboard.analysis.query.load_tests import LoadTests
from dashboard.web.components.parts import action
from dashboard.web.components.workloads import MOST_WORKLOADS_NAMED
from dashboard.web.editing import store_button
from dashboard.web.markup import Children
from dashboard.web.stores.purchase import STORE
from dashboard.web.visit import Visit


def only_workload(visit: Visit) -> str | None:
    """Where the model has nothing but load tests of one workload, there is no choice to make."""
    tests, curves = visit.filtered.selection.load_tests, visit.results.of_model(visit.query.model).curves
    return tests[0].work.key if tests and len(tests[0].curves) == len(curves) else None


def offers(visit: Visit, entry: Entry) -> Children:
    if not entry.sizing or entry.sizing.selection.load_test or visit.review.plan.from_bids:
        return None
    found = entry.sizing.selection.load_tests[:MOST_WORKLOADS_NAMED]
    return html.Div([html.P(_offer(visit, entry, tests)) for tests in found]) if found else None


def _offer(visit: Visit, entry: Entry, tests: LoadTests) -> Component:
    """It changes the application where that is stated: in the link or in its row."""
    count, key = len(tests.curves), tests.work.key
    text = f"Size it on your {'load test' if count == 1 else f'{count:,} load tests'} ({tests.work.lengths})"
    if has_demand(visit.query):
        return action(visit, text, f"size on {key}", className="fix", workload=key)
    return store_button(text, STORE, "size-on", "link", subject=entry.application.id, content={"load_test": key})
