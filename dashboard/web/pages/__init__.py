"""One module or folder per page, each with a `PAGE`."""

import importlib
import pkgutil

from dash import html

from dashboard.web.page import Page

PAGES: list[Page] = [importlib.import_module(f"{__name__}.{m.name}").PAGE for m in pkgutil.iter_modules(__path__)]

_NOT_FOUND = Page(
    "",
    "Not found",
    lambda visit, slots: [html.H1("There is no such page."), html.A("Go to Explore", href=visit.link("/"))],
    exists=lambda visit: False,
)


def page_at(path: str) -> Page:
    return next((page for page in PAGES if page.serves(path)), _NOT_FOUND)
