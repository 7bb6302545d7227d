"""The callbacks that keep a page, its controls and the URL in step.

`route` builds a page. `address` (a link or Back, within the page), the controls and the browser's stores refill
it. The result goes to `view`, from which `assets/view.js` writes the regions and the URL, then asks for `later`.
"""

from typing import Any
from uuid import uuid4

from dash import ALL, ClientsideFunction, Dash, Input, Output, State, ctx, dcc, html, no_update
from dash.development.base_component import Component
from dash.exceptions import PreventUpdate
from werkzeug.exceptions import BadRequest

from dashboard.analysis.query import DEFAULTS
from dashboard.charts.plotly import figure
from dashboard.results.point import Problem
from dashboard.web.controls import OPTIONS, control_value, edited
from dashboard.web.frame import framed, notices_html
from dashboard.web.page import Page
from dashboard.web.pages import page_at
from dashboard.web.visit import STORES, Visit

ALL_STORES = {"stored": ALL}
_CONTROLS = {"param": ALL, "kind": ALL}


def root_layout() -> Component:
    stores = [dcc.Store(id={"stored": name}, storage_type=kind) for name, kind in STORES.items()]  # type: ignore[arg-type]
    return html.Div([dcc.Store(id="route"), *stores, html.Div(id="page", disable_n_clicks=True)], disable_n_clicks=True)


def visit_at(location: object, stored: object = ()) -> tuple[Page, Visit]:
    """The page and visit for a callback's `{"path", "search"}` and ALL_STORES values, which anyone can forge."""
    if not (isinstance(location, dict) and all(isinstance(location.get(key), str) for key in ("path", "search"))):
        raise PreventUpdate
    by_name = dict(zip(STORES, stored, strict=False)) if isinstance(stored, list | tuple) else {}
    page = page_at(location["path"])
    return page, page.settle(Visit.of_page(location["path"], location["search"], by_name))


def page_title(page: Page, visit: Visit) -> str:
    return f"{(page.subject and page.subject(visit)) or page.title} · Endpoints Dashboard"


def add_navigation(app: Dash) -> None:
    app.clientside_callback(ClientsideFunction("view", "start"), Output("route", "data"), Input("page", "id"))
    app.clientside_callback(ClientsideFunction("view", "show"), Output("location", "data"), Input("view", "data"))
    app.clientside_callback(ClientsideFunction("view", "fill"), Input("later-view", "data"), prevent_initial_call=True)
    app.callback(Output("page", "children"), Input("route", "data"), State(ALL_STORES, "data"))(_open_page)
    app.callback(
        Output("view", "data"),
        Output({"chart": ALL}, "figure"),
        Output(_CONTROLS, "value"),
        Output({"param": ALL, "kind": "choice"}, "options"),
        Input(_CONTROLS, "value"),
        Input("address", "data"),
        Input(ALL_STORES, "data"),
        State("location", "data"),
        prevent_initial_call=True,
    )(_refill)
    app.callback(
        Output("later-view", "data"),
        Output({"later_chart": ALL}, "figure"),
        Input("later", "data"),
        State(ALL_STORES, "data"),
        prevent_initial_call=True,
    )(_fill_later)


def _open_page(route: object, stored: object) -> Component:
    page, visit = visit_at(route, stored)
    content = [
        *framed(page, visit, live=True),
        dcc.Store(id="view", data=_view(page, visit, []) | {"opened": True}),
        dcc.Store(id="location", data=_location(visit)),
        *(dcc.Store(id=name, data={}) for name in ("address", "later", "later-view")),
    ]
    # Under a new ID React builds the page afresh, where it would reuse the last page's stores and regions.
    return html.Div(content, id=f"opened-{uuid4().hex}", disable_n_clicks=True)


def _refill(values: list[Any], address: object, stored: object, location: object) -> tuple[Any, ...]:
    causes = list(ctx.triggered_prop_ids.values())
    followed_link = "address" in causes
    page, visit = visit_at(address if followed_link else location, stored)
    controls = [control["id"] for control in ctx.inputs_list[0]]
    choices = [output["id"]["param"] for output in ctx.outputs_list[3]]
    if not all(control["param"] in DEFAULTS for control in controls) or not OPTIONS.keys() >= set(choices):
        raise BadRequest("The request names a control that no page has.")
    faults: list[Problem] = []
    if not followed_link:
        visit, faults = edited(
            visit, {control["param"]: value for control, value in zip(controls, values, strict=True)}
        )
        visit = page.settle(visit)
    # Typing changes no option, and the server's spelling must not replace what is being typed.
    typing = all(isinstance(cause, dict) and cause.get("kind") == "text" for cause in causes)
    wanted = [
        control_value(visit, control["param"]) if followed_link or control["kind"] != "text" else value
        for control, value in zip(controls, values, strict=True)
    ]
    return (
        _view(page, visit, faults),
        _figures(page, visit, "chart"),
        [no_update if new == old else new for new, old in zip(wanted, values, strict=True)],
        [no_update if typing else OPTIONS[name](visit) for name in choices],
    )


def _fill_later(location: object, stored: object) -> tuple[Any, ...]:
    page, visit = visit_at(location, stored)
    return {"regions": page.region_html(visit, later=True)}, _figures(page, visit, "later_chart")


def _location(visit: Visit) -> dict[str, str]:
    return {"path": visit.path, "search": visit.query.search()}


def _view(page: Page, visit: Visit, faults: list[Problem]) -> dict[str, Any]:
    return {
        "location": _location(visit),
        "title": page_title(page, visit),
        "regions": page.region_html(visit, later=False) | {"notices": notices_html(visit)},
        "faults": dict(faults),
        "has_later": bool(page.later),
    }


def _figures(page: Page, visit: Visit, key: str) -> list[Any]:
    names = [output["id"][key] for output in ctx.outputs_list[1]]
    return [figure(page.charts[name](visit)) if name in page.charts else no_update for name in names]
