"""The bar at the top of every page."""

from dash import html, page_registry
from dash.development.base_component import Component

from dashboard.web.components.parts import attrs
from dashboard.web.page import Slots
from dashboard.web.visit import Visit


def header(visit: Visit, slots: Slots) -> Component:
    links = [
        html.A(
            page["name"],
            href=visit.link(page["path"]),
            **attrs(data_keeps_query="", aria_current="page" if page["path"] == visit.path else None),
        )
        for page in page_registry.values()
        if page["order"] is not None
    ]
    tools = [
        html.Button("Copy link", type="button", className="quiet", **attrs(data_copy_link="")),
        slots.menu("export", "Export", "to-left export"),
        html.Button(
            type="button",
            className="quiet theme",
            **attrs(data_theme_toggle="", aria_label="Switch between light and dark"),
        ),
    ]
    return html.Header(
        [
            html.A("Skip to the content", href="#content", className="visually-hidden-focusable skip"),
            html.A("Endpoints Dashboard", href=f"{visit.site.prefix}/", className="brand"),
            html.Nav(links, **attrs(aria_label="Pages")),
            html.Div(tools, className="tools"),
        ],
        className="masthead",
    )
