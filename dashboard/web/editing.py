"""Changes to the stores. Each store has one callback, which takes its fields and buttons, and writes it.

A button does not call back through `n_clicks`. It puts its request in a store, where that stays until it has been
carried out, so neither a keystroke that overtakes it nor a change of page can lose it.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import dash_bootstrap_components as dbc
import orjson
from dash import ALL, Dash, Input, Output, State, ctx, dcc, html, no_update
from dash.development.base_component import Component
from pydantic import BaseModel, Json, TypeAdapter

from dashboard.readers.mlperf.findings import Sentence
from dashboard.web.components.parts import attrs
from dashboard.web.components.store_fields import FieldPath, value_at, with_value
from dashboard.web.markup import Children, to_dash_json
from dashboard.web.page import differences
from dashboard.web.visit import Visit

# `assets/stores.js` says where the browser keeps each.
STORES = ("curves", "prices", "applications")
ALL_STORES = {"stored": ALL}
_PROBLEMS_IN_VIEW = 3
_PATHS = TypeAdapter(list[Json[FieldPath]])


class _Problem(BaseModel):
    path: Sentence
    message: Sentence


class Request(BaseModel):
    """What a button asks for. `assets/files.js` adds what the server read from a file."""

    does: str
    subject: Sentence | None = None  # the row or curve
    content: dict[str, Any] = {}
    problems: list[_Problem] = []
    failure: Sentence | None = None  # why no file was read


class Refused(ValueError):
    """The store stays as it was. Says why, in a sentence."""


class Changed(NamedTuple):
    content: Any
    said: str = ""
    undoable: bool = False  # something was removed or replaced
    href: str | None = None  # the view to go on to


class Editor(NamedTuple):
    store: str
    carry_out: Callable[[Any, Request, Visit], Changed]  # raises Refused
    faults: Callable[[Any], Mapping[FieldPath, str]] = lambda content: {}
    with_typed: Callable[[Any, FieldPath, str], Any] = with_value


def store_components() -> list[Component]:
    toast = dbc.Toast(id="toast", header="Meanwhile", dismissable=True, is_open=False)
    return [*(dcc.Store(id={role: name}) for name in STORES for role in ("stored", "asked", "undo")), toast]


def named_stores(contents: list[Any]) -> dict[str, Any]:
    return dict(zip(STORES, contents, strict=False))


def store_button(text: Children, store: str, does: str, className: str = "button", **more: Any) -> Component:
    """`subject` goes into the request, as do the fields of a form around the button. Other keywords are attributes."""
    request = {"does": does, "subject": more.pop("subject", None)}
    data = attrs(data_store=store, data_request=json.dumps(request), data_key=f"{does} {store}", **more)
    return html.Button(text, className=className, **data)


def outcome(store: str) -> Component:
    """Where a page says how a change went. Without one, a toast does."""
    return html.Div(id={"outcome": store, "page": "here"}, role="status", className="outcome", disable_n_clicks=True)


def add_editor(app: Dash, editor: Editor) -> None:
    name = editor.store
    fields, faults = {"typed": name, "path": ALL}, {"typed-fault": name, "path": ALL}

    @app.callback(
        Output({"stored": name}, "data", allow_duplicate=True),
        Output({"asked": name}, "data"),
        Output({"undo": name}, "data"),
        Output(fields, "value"),
        Output(faults, "children"),
        Output({"outcome": name, "page": ALL}, "children"),
        Output("toast", "children", allow_duplicate=True),
        Output("toast", "is_open", allow_duplicate=True),
        Output("go-to", "data", allow_duplicate=True),
        Input(fields, "value"),
        Input({"asked": name}, "data"),
        State(faults, "children"),
        State({"undo": name}, "data"),
        State({"stored": name}, "data"),
        State("view", "data"),
        prevent_initial_call=True,
    )
    def edit(values: list[Any], asked: Any, told: list[Any], undo: Any, stored: Any, view: Any) -> tuple[Any, ...]:
        # A browser may hold half an emoji, which could not be sent back.
        values, asked, stored = orjson.loads(
            json.dumps([values, asked, stored], ensure_ascii=False).encode(errors="replace")
        )
        paths, fault_paths = (
            _PATHS.validate_python([one["id"]["path"] for one in ids]) for ids in ctx.outputs_list[3:5]
        )
        held = {path: str(value or "") for path, value in zip(paths, values, strict=True)}
        edits = {path: value for path, value in held.items() if value != value_at(stored, path)}
        before = stored
        for path, value in edits.items():
            before = editor.with_typed(before or {"version": 1}, path, value)
        changed, said = Changed(before), None
        if asked:
            changed, said = _carried_out(editor, before, Request.model_validate(asked), undo, view)
        wrong, places = editor.faults(changed.content), len(ctx.outputs_list[5])
        # An Undo that outlived the next keystroke would take that back too.
        speaks = bool(asked or (edits and undo))
        return (
            no_update if changed.content == stored else changed.content,
            None if asked else no_update,
            ({"content": before, "search": view["search"]} if changed.undoable else None) if speaks else no_update,
            differences([value_at(changed.content, path) for path in held], list(held.values())),
            differences([wrong.get(path) for path in fault_paths], told),
            [said if speaks else no_update] * places,
            *((said, True) if said and not places else (no_update, no_update)),
            {"href": changed.href, "replace": True} if changed.href and places else no_update,
        )


def _carried_out(editor: Editor, content: Any, request: Request, undo: Any, view: Any) -> tuple[Changed, Any]:
    visit = Visit.of_page(str(view["path"]), str(view["search"]), {editor.store: content})
    try:
        if request.failure:
            raise Refused(request.failure)
        if request.does == "undo":
            changed = Changed(undo["content"] if undo else content, "Undone.")
            if undo and editor.store == "curves":
                changed = changed._replace(href=_with_curves_as_in(undo, view))
        else:
            changed = editor.carry_out(content, request, visit)
    except Refused as refusal:
        return Changed(content), to_dash_json([html.P(str(refusal), className="refused"), _listed(request.problems)])
    undo_button = changed.undoable and store_button("Undo", editor.store, "undo", "quiet")
    return changed, to_dash_json([changed.said and html.P([changed.said, undo_button]), _listed(request.problems)])


def _with_curves_as_in(undo: Any, view: Any) -> str:
    """The view, with the curves that it named before the change. Limits typed since then stay."""
    stores = {"curves": undo["content"]}
    now, then = (Visit.of_page(str(view["path"]), str(one["search"]), stores) for one in (view, undo))
    return now.link(**{name: getattr(then.query, name) for name in ("model", "compare", "hide", "highlight")})


def _listed(problems: list[_Problem]) -> Children:
    items = [html.Li([html.Strong(problem.path), f": {problem.message}"]) for problem in problems]
    first, rest = items[:_PROBLEMS_IN_VIEW], items[_PROBLEMS_IN_VIEW:]
    more: Children = rest and html.Details([html.Summary(f"{len(rest):,} more"), html.Ul(rest)])
    return items and html.Div([html.Ul(first), more], className="notice")
