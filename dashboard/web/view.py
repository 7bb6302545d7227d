"""Which view comes next, given the one on screen, the link last followed, and what the controls now hold.

Every request carries all three. So nothing is lost with the answer to a request that a newer one has overtaken.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import unquote

from pydantic import BaseModel

from dashboard.analysis.query.parameters import DEFAULTS
from dashboard.analysis.query.selection import MODEL_SPECIFIC, resolve
from dashboard.web.components.controls import Held, read_control
from dashboard.web.editing import named_stores
from dashboard.web.page import Page
from dashboard.web.routing import page_and_visit
from dashboard.web.site import current_site
from dashboard.web.visit import Visit


class PageView(BaseModel):
    """What is on screen. `assets/view.js` writes the address bar and the tab's title from it."""

    path: str
    search: str
    title: str = ""
    link: float = 0  # `at` of the last link that it took in
    sent: dict[str, str] = {}  # see `Filler`
    opened: bool = False  # it came with its page
    clicked: bool = False  # by a control that is not typed in, so Back should undo it
    withheld: bool = False  # see `Filler`


class Link(BaseModel):
    """An address that the visitor went to."""

    pathname: str
    search: str
    at: float
    clicked: bool = False  # otherwise it came from Back or Forward, and edits under way are left behind
    made_for: str | None = None  # the view that it was written in, if that may be older than the one on screen

    @property
    def path(self) -> str:
        return unquote(self.pathname).removeprefix(current_site().prefix) or "/"


class Next(NamedTuple):
    page: Page
    visit: Visit
    edited: set[str]  # the parameters that controls changed
    faults: dict[int, str]  # by place among the controls


def next_view(
    view: PageView | None, link: Link | None, held: Sequence[Held], stored: Mapping[str, Any], *, link_came_last: bool
) -> Next:
    """`link` is one that `view` has not taken in. A refused value leaves its parameter as it was."""
    if view is None:
        assert link
        return Next(*page_and_visit(link.path, link.search, stored), set(), {})
    page, visit = page_and_visit(view.path, view.search, stored)
    shown = visit.query
    edits, faults = _edits(visit, held)
    if link:
        page, visit = page_and_visit(link.path, link.search, stored)
        old = Visit.of_page(view.path, link.made_for, stored).query if link.made_for else shown
        linked = {name for name in DEFAULTS if getattr(visit.query, name) != getattr(old, name)}
        edits = {name: value for name, value in shown if value != getattr(old, name) and name not in linked} | edits
        if link_came_last:
            edits, faults = {name: edits[name] for name in edits.keys() - linked if link.clicked}, {}
        if link.clicked and link.path != view.path and visit.query.zoom:
            edits["zoom"] = None  # the next page draws other curves
    if "model" in edits or visit.query.model != shown.model:
        # These were chosen from the last model's options.
        edits = {name: value for name, value in edits.items() if name not in MODEL_SPECIFIC}
    if edits:
        query, unknown = resolve(visit.results, visit.but(**{"page": 1} | edits).query)
        visit = page.settle(replace(visit, query=query, bad_parameters=tuple(unknown), subjects=None))
    return Next(page, visit, set(edits), faults)


def shown_page_and_visit(view: object, stores: list[Any]) -> tuple[Page, Visit]:
    shown = PageView.model_validate(view)
    return page_and_visit(shown.path, shown.search, named_stores(stores))


def _edits(visit: Visit, held: Sequence[Held]) -> tuple[dict[str, Any], dict[int, str]]:
    edits: dict[str, Any] = {}
    faults = {}
    for place, control in enumerate(held):
        changes, fault = read_control(visit, control)
        edits |= changes
        if fault:
            faults[place] = fault
    return edits, faults
