"""The bar at the top of every page."""

from dash import html
from dash.development.base_component import Component

from dashboard.web.export_menu import export_menu
from dashboard.web.parts import attrs
from dashboard.web.visit import Visit

NAVIGATION = {
    "/": "Explore",
    "/plan": "Plan",
    "/compare": "Compare",
    "/your-curve": "Your curve",
    "/history": "History",
    "/guide": "Guide",
}


def header(visit: Visit) -> Component:
    links = [
        html.A(
            title,
            href=visit.link(path),
            **attrs(data_keeps_query="", aria_current="page" if path == visit.path else None),
        )
        for path, title in NAVIGATION.items()
    ]
    tools = [
        html.Button("Copy link", type="button", className="quiet", **attrs(data_copy_link="")),
        export_menu(visit),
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
