"""The buttons that load, save and clear a store. `assets/files.js` moves the files."""

from dash import html
from dash.development.base_component import Component

from dashboard.web.components.parts import attrs
from dashboard.web.editing import store_button
from dashboard.web.visit import Visit


def file_tools(visit: Visit, store: str) -> Component:
    def save(text: str, extension: str) -> Component:
        href = f"{visit.site.prefix}/export/plan/{store}.{extension}"
        return html.A(text, href=href, className="quiet", **attrs(data_download=store, aria_label=f"{text}: {store}"))

    tools = [
        html.Button("Load a file", className="quiet", **attrs(data_load=store, aria_label=f"Load a file of {store}")),
        save("Save as CSV", "csv"),
        save("Save as Excel", "xlsx"),
        store_button("Clear", store, "clear", "quiet", aria_label=f"Clear {store}"),
    ]
    return html.Div(tools, className="file-tools")
