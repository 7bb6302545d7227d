"""What a page shows at one address, as the JSON that `assets/view.js` writes into it."""

from collections.abc import Iterable, Mapping
from typing import Any

from dashboard.charts.plotly import figure
from dashboard.results.point import Problem
from dashboard.web.frame import notices_html
from dashboard.web.page import Page
from dashboard.web.pages import page_at
from dashboard.web.visit import Visit


def page_and_visit(path: str, search: str, stored: Mapping[str, Any] | None = None) -> tuple[Page, Visit]:
    page = page_at(path)
    return page, page.settle(Visit.of_page(path, search, stored))


def page_title(page: Page, visit: Visit) -> str:
    return f"{(page.subject and page.subject(visit)) or page.title} · Endpoints Dashboard"


def first_view(page: Page, visit: Visit, faults: Iterable[Problem] = ()) -> dict[str, Any]:
    """All but what lies below the fold."""
    return {
        "location": {"path": visit.path, "search": visit.query.search()},
        "title": page_title(page, visit),
        "regions": page.region_html(visit, later=False) | {"notices": notices_html(visit)},
        "charts": _figures(page, visit, later=False),
        "faults": dict(faults),
        "has_later": bool(page.later),
    }


def later_view(page: Page, visit: Visit) -> dict[str, Any]:
    return {"regions": page.region_html(visit, later=True), "charts": _figures(page, visit, later=True)}


def _figures(page: Page, visit: Visit, *, later: bool) -> dict[str, Any]:
    return {name: figure(chart(visit)) for name, chart in page.charts.items() if (name in page.later) == later}
