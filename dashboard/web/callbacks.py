"""The callbacks that render every page: one opens it, one fills its first screen, and one what lies below."""

from typing import Any

from dash import ALL, ClientsideFunction, Dash, Input, Output, State, ctx, dcc, html, no_update, remount
from dash.development.base_component import Component
from pydantic import TypeAdapter

from dashboard.web.components.controls import CHOICES, Held, control_value, read_control
from dashboard.web.components.frame import framed
from dashboard.web.editing import ALL_STORES, named_stores, store_components
from dashboard.web.gestures import follow_click, follow_drag
from dashboard.web.markup import to_dash_json
from dashboard.web.page import Filler, Page, Slots, differences
from dashboard.web.view import Link, PageView, next_view, shown_page_and_visit
from dashboard.web.visit import Visit

_CONTROLS = {"param": ALL, "kind": ALL, "place": ALL}
_CHOICE_CONTROLS = _CONTROLS | {"kind": "choice"}
_FAULTS = {"fault": ALL, "place": ALL}
_ONLY_FOR_FILES = ("title", "prepared_by", "purchase_by")  # no verdict on the page rests on these
_DIGESTS = TypeAdapter(dict[str, str])


def root_layout() -> Component:
    return html.Div([dcc.Store(id="route"), *store_components(), html.Div(id="page", disable_n_clicks=True)])


def add_callbacks(app: Dash) -> None:
    view, stores = State("view", "data", allow_optional=True), State(ALL_STORES, "data")
    app.callback(Output("page", "children"), Input("route", "data"), view, State(_CONTROLS, "value"), stores)(open_page)
    app.callback(
        Output({"slot": ALL, "screen": "first"}, "children"),
        Output({"chart": ALL, "screen": "first"}, "figure"),
        Output({"panel": ALL}, "children"),
        Output(_CONTROLS, "value"),
        Output(_CHOICE_CONTROLS, "options"),
        Output(_FAULTS, "children"),
        # As a sole output, it would hold up the address bar for as long as an overtaken request hangs.
        Output("view", "data", allow_duplicate=True),
        Input(_CONTROLS, "value"),
        Input(ALL_STORES, "data"),
        Input({"menu": ALL}, "n_clicks"),
        Input("link", "data"),
        State(_CHOICE_CONTROLS, "options"),
        State(_FAULTS, "children"),
        view,
        prevent_initial_call=True,
    )(fill_first_screen)
    app.callback(
        Output({"slot": ALL, "screen": "below"}, "children"),
        Output({"chart": ALL, "screen": "below"}, "figure"),
        Output({"mount": ALL}, "children"),
        Output("sent-below", "data"),
        Input("paused", "data"),
        State("sent-below", "data"),
        view,
        stores,
        prevent_initial_call=True,
    )(fill_below)
    clicks = Input({"chart": ALL, "screen": ALL}, "clickData")
    app.callback(Output("go-to", "data"), clicks, view, stores, prevent_initial_call=True)(follow_click)
    dragged = Output("go-to", "data", allow_duplicate=True), Input("dragged", "data")
    app.callback(*dragged, view, stores, prevent_initial_call=True)(follow_drag)

    for function, *wiring in (
        ("start", Output("route", "data"), Input("page", "id")),
        # Dash calls this one for a new page only because it has an output there.
        ("showView", Output("shown", "data"), Input("view", "data")),
        ("keepDrag", Input({"chart": ALL, "screen": ALL}, "relayoutData")),
        ("goTo", Input("go-to", "data")),
        ("followLocation", Input("location", "href")),
        ("saveStores", Input(ALL_STORES, "data")),
    ):
        app.clientside_callback(ClientsideFunction("endpoints", function), *wiring)


def open_page(route: object, view: object, values: list[Any], stores: list[Any]) -> Any:
    link = Link.model_validate(route)
    left = PageView.model_validate(view) if view else None
    page, visit, _, _ = next_view(left, link, _held(ctx.states_list[1]), named_stores(stores), link_came_last=True)
    slots = Slots(page, visit)
    content = framed(page, visit, slots)
    state = [
        dcc.Store(id="view", data=_view_data(page, visit, sent=slots.fillers["first"].sent, opened=True)),
        dcc.Store(id="sent-below", data=slots.fillers["below"].sent | {"search": visit.query.search()}),
        *(dcc.Store(id=name) for name in ("link", "paused", "go-to", "dragged", "shown")),
        dcc.Location(id="location", refresh="callback-nav"),
    ]
    return to_dash_json(remount(html.Div([*content, *state])))


def fill_first_screen(
    values: list[Any],
    stores: list[Any],
    menu_clicks: list[int | None],
    link: object,
    options: list[Any],
    faults: list[str | None],
    view: object,
) -> tuple[Any, ...]:
    shown, held = PageView.model_validate(view), _held(ctx.inputs_list[0])
    followed = Link.model_validate(link) if link else None
    new_link = followed if followed and followed.at != shown.link else None
    page, visit, edited, refused = next_view(
        shown, new_link, held, named_stores(stores), link_came_last="link.data" in ctx.triggered_prop_ids
    )
    filler = Filler(page, visit, shown.sent, any(held[at].param not in _ONLY_FOR_FILES for at in refused))
    slots, charts, panels, _, choices, fields = ([one["id"] for one in ids] for ids in ctx.outputs_list[:-1])
    fault_at = {(held[at].param, held[at].place): cause for at, cause in refused.items()}
    return (
        [filler.slot(one["slot"]) for one in slots],
        [filler.chart(one["chart"]) for one in charts],
        [filler.menu(one["panel"]) if clicks else no_update for one, clicks in zip(panels, menu_clicks, strict=True)],
        [no_update if at in refused else _new_value(visit, control) for at, control in enumerate(held)],
        differences([CHOICES[one["param"]](visit) for one in choices], options),
        differences([fault_at.get((one["fault"], one["place"])) for one in fields], faults),
        _view_data(
            page,
            visit,
            sent=filler.sent,
            link=followed.at if followed else 0,
            clicked=any(control.param in edited and control.kind != "text" for control in held),
            withheld=filler.withheld,
        ),
    )


def fill_below(paused: object, sent: object, view: object, stores: list[Any]) -> tuple[Any, ...]:
    filler = Filler(
        *shown_page_and_visit(view, stores), _DIGESTS.validate_python(sent), PageView.model_validate(view).withheld
    )
    slots, charts, mounts = ([one["id"] for one in ids] for ids in ctx.outputs_list[:-1])
    mounted = [one["chart"] for one in charts]
    return (
        [filler.slot(one["slot"]) for one in slots],
        [filler.chart(name) for name in mounted],
        [no_update if one["mount"] in mounted else filler.graph(one["mount"], "below") for one in mounts],
        filler.sent | {"search": filler.visit.query.search()},
    )


def _held(controls: list[dict[str, Any]]) -> list[Held]:
    return [Held.model_validate(control["id"] | {"value": control.get("value")}) for control in controls]


def _new_value(visit: Visit, control: Held) -> Any:
    """Text that means the right value stays as it was typed."""
    return control_value(visit, control.param) if any(read_control(visit, control)) else no_update


def _view_data(page: Page, visit: Visit, **more: Any) -> dict[str, Any]:
    return PageView(path=visit.path, search=visit.query.search(), title=page.tab_title(visit), **more).model_dump()
