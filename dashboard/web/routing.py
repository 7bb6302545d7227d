"""Finds the page for an address in Dash's page registry."""

import importlib
import pkgutil
import re
from collections.abc import Mapping
from typing import Any

import dash
from dash import Dash, html

from dashboard.web.components.frame import with_frame
from dashboard.web.page import Page
from dashboard.web.visit import Visit, parameters_in

_PAGES = "dashboard.web.pages"
_NOT_FOUND = with_frame(
    Page(
        "",
        "Not found",
        lambda visit, slots: [html.H1("There is no such page."), html.A("Go to Explore", href=visit.link("/"))],
        exists=lambda visit: False,
    )
)


def register_pages(app: Dash) -> None:
    """Each module of `pages` either has a `PAGE`, or calls `dash.register_page` itself."""
    for found in pkgutil.iter_modules(importlib.import_module(_PAGES).__path__, f"{_PAGES}."):
        module = importlib.import_module(found.name)
        if page := getattr(module, "PAGE", None):
            where = {"path_template" if "<" in page.path else "path": page.path}
            dash.register_page(found.name, **where, name=page.title, order=page.order, page=with_frame(page))
            if page.add_callbacks:
                page.add_callbacks(app)
        elif found.name in dash.page_registry and "layout" not in dash.page_registry[found.name]:
            dash.page_registry[found.name]["layout"] = module.layout


def page_and_visit(path: str, search: str, stored: Mapping[str, Any] | None = None) -> tuple[Page, Visit]:
    page = _page_at(path, search)
    return page, page.settle(Visit.of_page(path, search, None if page.embeddable else stored))


def _page_at(path: str, search: str) -> Page:
    for entry in dash.page_registry.values():
        pattern = re.sub(r"<(\w+)>", r"(?P<\1>.*?)", re.escape((entry["path_template"] or entry["path"]).rstrip("/")))
        if match := re.fullmatch(f"{pattern}/*", path, re.DOTALL):
            return entry.get("page") or _plain_page(entry, parameters_in(search) | match.groupdict())
    return _NOT_FOUND


def _plain_page(entry: Mapping[str, Any], arguments: dict[str, str]) -> Page:
    """One written as Dash's manual has it: its layout is a component, or a function of the address's parameters."""
    layout = entry["layout"]
    page = Page(entry["path"], entry["name"], lambda visit, slots: layout(**arguments) if callable(layout) else layout)
    return with_frame(page)
