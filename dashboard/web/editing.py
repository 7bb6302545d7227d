"""Changes to the stores. Each store has one callback, which takes its fields and buttons, and writes it.

A button does not call back through `n_clicks`. It puts its request in a store, where that stays until it has been
carried out, so neither a keystroke that overtakes it nor a change of page can lose it.
"""

import json
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

import dash_bootstrap_components as dbc
import orjson
from dash import ALL, Dash, Input, Output, State, ctx, dcc, html, no_update
from dash.development.base_component import Component
from pydantic import BaseModel, Json, TypeAdapter

from dashboard.readers.mlperf.findings import Sentence
from dashboard.readers.quotas import megabytes
from dashboard.results.point import Problem
from dashboard.web.bodies import MAX_BODY_BYTES
from dashboard.web.components.parts import attrs
from dashboard.web.components.store_fields import FieldPath, Fields, value_at
from dashboard.web.encoding_choice import EncodingChoice, encoding_form
from dashboard.web.markup import Children, to_dash_json
from dashboard.web.page import differences
from dashboard.web.stores.purchase import digest
from dashboard.web.visit import Visit

# `assets/stores.js` says where the browser keeps each. The last two stand in for a purchase until there is one.
STORES = ("curves", "purchase", "prices", "applications")
EDITED_STORES = STORES[:2]
ALL_STORES = {"stored": ALL}
_MOST_STEPS, _MOST_UNDO_BYTES = 30, 300_000  # the steps travel with each keystroke
_PROBLEMS_IN_VIEW = 3
_PATHS = TypeAdapter(list[Json[FieldPath]])


class _Problem(BaseModel):
    path: Sentence
    message: Sentence


class Request(BaseModel):
    """What a button asks for. `assets/files.js` adds what the server read from files."""

    does: str
    subject: Sentence | None = None  # the row or curve
    content: dict[str, Any] = {}
    problems: list[_Problem] = []
    failure: Sentence | None = None  # why no file was read
    encodings: EncodingChoice | None = None
    at_hand: Any = None  # what earlier changes left with the open page


class Refused(ValueError):
    """The store stays as it was. Says why, in a sentence."""


class Changed(NamedTuple):
    content: Any
    said: Children = ""
    undoable: bool = False  # something was removed or replaced
    href: str | None = None  # the view to go on to
    others: Mapping[str, Any] = {}  # other stores that change with it
    asks: Children = None  # a form, where more must be known
    problems: list[Problem] | None = None  # in place of the request's
    settles: Collection[str] = ()  # the files whose encoding `asks` asks about
    at_hand: Any = no_update  # for later requests. It is not stored, so it goes with a reload


class Editor(NamedTuple):
    store: str
    carry_out: Callable[[Any, Request, Visit], Changed]  # raises Refused
    fields: Callable[[Visit], Fields] | None = None  # what its fields should hold, and their faults
    with_typed: Callable[[Visit, Mapping[FieldPath, str]], Any] = lambda visit, edits: None  # raises Refused
    on_show: Callable[[Visit], Any] = lambda visit: None  # as a store, if the page shows more than the store holds
    keeps_steps: bool = False  # Undo goes back through every change, typing included, not just the last removal


class _Step(BaseModel):
    """The stores as they were before a change."""

    content: Any
    search: str
    others: dict[str, tuple[Any, str]] = {}  # each with a digest of what it became
    typed: list[FieldPath] = []
    upload: str | None = None  # which may be read again, in another encoding


_STEPS = TypeAdapter(list[_Step])


def store_components() -> list[Component]:
    toast = dbc.Toast(id="toast", header="Meanwhile", dismissable=True, is_open=False)
    for_edits = (dcc.Store(id={role: name}) for name in EDITED_STORES for role in ("asked", "undo", "at-hand"))
    return [*(dcc.Store(id={"stored": name}) for name in STORES), *for_edits, toast]


def named_stores(contents: list[Any]) -> dict[str, Any]:
    return dict(zip(STORES, contents, strict=False))


def store_button(text: Children, store: str, does: str, className: str = "button", **more: Any) -> Component:
    """`subject`, `content` and `encodings` go into the request; in a form, its fields are the content.

    The rest are attributes.
    """
    request = {"does": does, "subject": more.pop("subject", None), "content": more.pop("content", {})}
    request |= {"encodings": choice.model_dump()} if (choice := more.pop("encodings", None)) else {}
    data = attrs(data_store=store, data_request=json.dumps(request), **{"data_key": f"{does} {store}"} | more)
    return html.Button(text, className=className, **data)


def file_drop(children: Children, store: str, does: str, route: str, most_files: int, className: str = "") -> Component:
    """A place for files: those dropped on the page, or chosen with a button that has `data-intake`, outside any other.

    They are posted to `route` as `files`. Its JSON answer becomes the request's `content`, and its `problems`.
    """
    too_large = f"Choose at most {most_files} files, of {megabytes(MAX_BODY_BYTES)} in all."
    limits = {"data_most_bytes": MAX_BODY_BYTES, "data_most_files": most_files, "data_too_large": too_large}
    marks = attrs(data_store=store, data_does=does, data_route=route, **limits)
    return html.Div(children, className=className, disable_n_clicks=True, **marks)


def outcome(store: str) -> Component:
    """Where a page says how a change went. Without one, a toast does."""
    return html.Div(id={"outcome": store, "page": "here"}, role="status", className="outcome", disable_n_clicks=True)


def add_editor(app: Dash, editor: Editor) -> None:
    name = editor.store
    fields, faults = {"typed": name, "path": ALL}, {"typed-fault": name, "path": ALL}

    @app.callback(
        Output(ALL_STORES, "data", allow_duplicate=True),
        Output({"asked": name}, "data"),
        Output({"undo": name}, "data"),
        Output({"at-hand": name}, "data"),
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
        State({"at-hand": name}, "data"),
        State(ALL_STORES, "data"),
        State("view", "data"),
        prevent_initial_call=True,
    )
    def edit(
        values: list[Any], asked: Any, told: list[Any], undo: Any, at_hand: Any, stored: Any, view: Any
    ) -> tuple[Any, ...]:
        # A browser may hold half an emoji, which could not be sent back.
        values, asked, stored = orjson.loads(
            json.dumps([values, asked, stored], ensure_ascii=False).encode(errors="replace")
        )
        paths, fault_paths = (
            _PATHS.validate_python([one["id"]["path"] for one in ids]) for ids in ctx.outputs_list[4:6]
        )
        change = _Change(editor, named_stores(stored), _STEPS.validate_python(undo or []), view)
        change.type({path: str(value or "") for path, value in zip(paths, values, strict=True)})
        typed = change.fields
        if asked:
            change.ask(Request.model_validate(asked).model_copy(update={"at_hand": at_hand}))
        shown, said, places = change.fields, change.said, len(ctx.outputs_list[6])
        return (
            differences(list(change.stores.values()), stored),
            None if asked else no_update,
            differences([_STEPS.dump_python(change.steps, mode="json")], [undo or []])[0],
            change.at_hand,
            # Only a request rewrites a field: typed text stays as it is.
            [
                no_update if new == value_at(typed.content, path) else new == "True" if isinstance(old, bool) else new
                for path, old in zip(paths, values, strict=True)
                for new in [value_at(shown.content, path)]
            ],
            differences([shown.faults.get(path) for path in fault_paths], told),
            [said] * places,
            *((said, True) if said and said is not no_update and not places else (no_update, no_update)),
            {"href": change.href, "replace": change.stays} if change.href and places else no_update,
        )


class _Change:
    """What one call of an editor does: first the typing, then the request."""

    def __init__(self, editor: Editor, stores: dict[str, Any], steps: list[_Step], view: Any) -> None:
        self.editor, self.steps, self.path, self.search = editor, steps, str(view["path"]), str(view["search"])
        self.said: Any = no_update
        self.at_hand: Any = no_update
        self.href: str | None = None
        self._hold(stores)

    @property
    def stays(self) -> bool:
        """Whether `href` is on the page that asked."""
        return (self.href or "").partition("?")[0] == self.visit.link().partition("?")[0]

    def type(self, held: Mapping[FieldPath, str]) -> None:
        edits = {path: value for path, value in held.items() if value != value_at(self.fields.content, path)}
        before, shown = self.stores[self.editor.store], self.fields.content
        to_go_back_to = self._to_go_back_to()
        try:
            content = self.editor.with_typed(self.visit, edits) if edits else before
        except Refused as refusal:
            self._refuse(refusal, [])
            return
        if content != before:
            self._hold(self.stores | {self.editor.store: content})
            self.said = None
            # All that is typed into one field is one step.
            typed = [path for path in edits if value_at(shown, path) != value_at(self.fields.content, path)]
            if typed and not (self.steps and self.steps[-1].typed == typed):
                self._remember(_Step(content=to_go_back_to, search=self.search, typed=typed))

    def ask(self, request: Request) -> None:
        store, choice, as_it_was = self.editor.store, request.encodings, (self.stores, list(self.steps))
        try:
            if request.failure:
                raise Refused(request.failure)
            if choice and choice.is_answer and self.steps and self.steps[-1].upload == choice.upload:
                earlier = self._undone()
                self._hold({**self.stores, **earlier.others, store: earlier.content})
            before = self.stores
            if choice and choice.corrections:
                self._hold(before | {store: choice.corrected(before[store])})
            is_undo = request.does == "undo"
            changed = self._undone() if is_undo else self.editor.carry_out(self.stores[store], request, self.visit)
        except Refused as refusal:
            self._hold(as_it_was[0])
            self.steps = as_it_was[1]
            self._refuse(refusal, request.problems, choice)
            return
        if self.stores is not before:
            self._hold(before)
        if not self.editor.keeps_steps:
            self.steps = []
        if changed.undoable or (choice and changed.content != before[store]):
            others = {name: (before[name], digest(content)) for name, content in changed.others.items()}
            upload = choice.upload if choice else None
            self._remember(_Step(content=self._to_go_back_to(), search=self.search, others=others, upload=upload))
        self.href, self.at_hand = changed.href, changed.at_hand
        self._hold({**before, **changed.others, store: changed.content})
        undo = changed.undoable and store_button("Undo", store, "undo", "quiet")
        problems = _listed(request.problems if changed.problems is None else changed.problems)
        said = html.P([changed.said, undo]) if changed.said else None
        self.said = to_dash_json([said, encoding_form(choice, store, changed.settles), problems, changed.asks])

    def _hold(self, stores: dict[str, Any]) -> None:
        self.stores, self.visit = stores, Visit.of_page(self.path, self.search, stores)
        self.fields = self.editor.fields(self.visit) if self.editor.fields else Fields(self.editor.store, None, {})

    def _to_go_back_to(self) -> Any:
        return self.editor.on_show(self.visit) or self.stores[self.editor.store]

    def _refuse(self, refusal: Refused, problems: list[_Problem], choice: EncodingChoice | None = None) -> None:
        said = html.P(str(refusal), className="refused")
        self.said = to_dash_json([said, encoding_form(choice, self.editor.store), _listed(problems)])

    def _remember(self, step: _Step) -> None:
        self.steps = [*self.steps, step][-_MOST_STEPS:]
        while len(self.steps) > 1 and len(_STEPS.dump_json(self.steps)) > _MOST_UNDO_BYTES:
            del self.steps[0]

    def _undone(self) -> Changed:
        if not self.steps:
            return Changed(self.stores[self.editor.store], "There is nothing to undo.")
        step = self.steps.pop()
        # Another store that has changed since then keeps those changes.
        others = {name: old for name, (old, new) in step.others.items() if digest(self.stores.get(name)) == new}
        href = self._with_curves_as_in(step) if self.editor.store == "curves" else None
        return Changed(step.content, "Undone.", href=href, others=others)

    def _with_curves_as_in(self, step: _Step) -> str:
        """The view, with the curves that it named before the change. Limits typed since then stay."""
        stores = {"curves": step.content}
        now, then = (Visit.of_page(self.path, search, stores) for search in (self.search, step.search))
        return now.link(**{name: getattr(then.query, name) for name in ("model", "compare", "hide", "highlight")})


def _listed(problems: list[_Problem] | list[Problem]) -> Children:
    items = [html.Li([html.Strong(problem.path), f": {problem.message}"]) for problem in problems]
    first, rest = items[:_PROBLEMS_IN_VIEW], items[_PROBLEMS_IN_VIEW:]
    more: Children = rest and html.Details([html.Summary(f"{len(rest):,} more"), html.Ul(rest)])
    return items and html.Div([html.Ul(first), more], className="notice")
