"""The callbacks that open a page.

`route` builds it, and `assets/view.js` writes its first view. After that, `routes/view.py` refills it.
"""

from uuid import uuid4

from dash import ALL, ClientsideFunction, Dash, Input, Output, State, dcc, html
from dash.development.base_component import Component
from dash.exceptions import PreventUpdate

from dashboard.web.frame import framed
from dashboard.web.page import Page
from dashboard.web.view import first_view, page_and_visit
from dashboard.web.visit import STORES, Visit

ALL_STORES = {"stored": ALL}


def root_layout() -> Component:
    stores = [dcc.Store(id={"stored": name}, storage_type=kind) for name, kind in STORES.items()]  # type: ignore[arg-type]
    return html.Div([dcc.Store(id="route"), *stores, html.Div(id="page", disable_n_clicks=True)], disable_n_clicks=True)


def visit_at(location: object, stored: object = ()) -> tuple[Page, Visit]:
    """The page and visit for a callback's `{"path", "search"}` and ALL_STORES values, which anyone can forge."""
    if not (isinstance(location, dict) and all(isinstance(location.get(key), str) for key in ("path", "search"))):
        raise PreventUpdate
    by_name = dict(zip(STORES, stored, strict=False)) if isinstance(stored, list | tuple) else {}
    return page_and_visit(location["path"], location["search"], by_name)


def add_navigation(app: Dash) -> None:
    app.clientside_callback(ClientsideFunction("view", "start"), Output("route", "data"), Input("page", "id"))
    app.callback(Output("page", "children"), Input("route", "data"), State(ALL_STORES, "data"))(_open_page)
    # Dash calls this for a new page only because its output is on that page too.
    app.clientside_callback(ClientsideFunction("view", "opened"), Output("opened", "data"), Input("view", "data"))
    app.clientside_callback(
        ClientsideFunction("view", "storesChanged"), Input(ALL_STORES, "data"), prevent_initial_call=True
    )


def _open_page(route: object, stored: object) -> Component:
    page, visit = visit_at(route, stored)
    view = first_view(page, visit) | {"stores": list(STORES)}
    content = [*framed(page, visit, live=True), dcc.Store(id="view", data=view), dcc.Store(id="opened")]
    # Under a new ID React builds the page afresh, where it would reuse the last page's stores and regions.
    return html.Div(content, id=f"opened-{uuid4().hex}", disable_n_clicks=True)
