"""Adding, replacing, correcting and removing a tab's curves. `assets/your-curve.js` asks; this decides."""

from typing import Annotated, Any, Literal, NamedTuple

import orjson
from dash import ClientsideFunction, Dash, Input, Output, State, html, no_update
from dash.exceptions import PreventUpdate
from pydantic import BaseModel, Field, ValidationError

from dashboard.readers import quotas
from dashboard.readers.mlperf.findings import Sentence
from dashboard.results.numbers import typed_number
from dashboard.results.own import corrected
from dashboard.results.point import AVAILABILITIES
from dashboard.results.text import counted, stated
from dashboard.web.markup import Children, to_html
from dashboard.web.stored_curves import StoredCurve, Tab, read_entry, read_tab, to_store
from dashboard.web.visit import STORES

# Browsers allow a tab about 5 MB, at up to two bytes a character.
MAX_STORED_BYTES = 2 * quotas.MEGABYTE
_MOST_ACCELERATORS = 1_000_000
_PROBLEMS_IN_VIEW = 3


class _Problem(BaseModel):
    path: Sentence
    message: Sentence


class Change(BaseModel):
    action: Literal["add", "show", "correct", "remove", "clear"]
    curve: Sentence | None = None  # the one to show, correct or remove, or to replace with what is added
    curves: Annotated[list[Any], Field(max_length=quotas.MAX_CURVES_PER_TAB)] = []
    problems: list[_Problem] = []
    details: dict[str, str] = {}


class Refused(ValueError):
    """The tab stays as it was. Says why, in a sentence."""


class Changed(NamedTuple):
    tab: Tab
    said: str = ""


def applied(tab: Tab, change: Change) -> Changed:
    """Raises Refused."""
    chosen = next((curve for curve in tab.curves if curve.id == change.curve), None)
    if change.action == "add":
        return _added(tab, change, chosen)
    if change.action == "show":
        return Changed(tab._replace(shown=change.curve))
    if change.action == "clear":
        return Changed(Tab([]), "Removed every curve from this tab.")
    if chosen is None:
        raise Refused("That curve is no longer in this tab.")
    if change.action == "remove":
        rest = [curve for curve in tab.curves if curve is not chosen]
        return Changed(tab._replace(curves=rest), f"Removed {_name(chosen)}.")
    fixed = chosen._replace(points=corrected(chosen.points, **_details(change.details)))
    return Changed(Tab(_put(tab.curves, [fixed], chosen), fixed.id), f"Saved the details of {_name(fixed)}.")


def _added(tab: Tab, change: Change, replaced: StoredCurve | None) -> Changed:
    try:
        fresh = [read_entry(entry) for entry in change.curves]
    except ValueError as error:
        raise Refused(f"The upload could not be used ({error}).") from error
    if not fresh:
        raise Refused("No curve could be read" + (f", so {_name(replaced)} stays." if replaced else "."))
    changed = Tab(_put(tab.curves, fresh, replaced), fresh[0].id)
    if len(changed.curves) > quotas.MAX_CURVES_PER_TAB:
        total = f"this would make {len(changed.curves)}"
        raise Refused(f"A tab holds at most {quotas.MAX_CURVES_PER_TAB} curves, and {total}. Remove some first.")
    if len(orjson.dumps(to_store(changed))) > MAX_STORED_BYTES:
        raise Refused(f"A tab holds at most {quotas.megabytes(MAX_STORED_BYTES)} of curves. Remove some, or add fewer.")
    what = _name(fresh[0]) if len(fresh) == 1 else counted(len(fresh), "curve")
    points = counted(sum(len(curve.points) for curve in fresh), "point")
    if replaced:
        return Changed(changed, f"Replaced {_name(replaced)} with {what} ({points}).")
    return Changed(changed, f"{'Added' if len(changed.curves) > len(tab.curves) else 'Updated'} {what} ({points}).")


def _put(curves: list[StoredCurve], fresh: list[StoredCurve], replaced: StoredCurve | None) -> list[StoredCurve]:
    """A replacement takes the old curve's place, and so its colour. A curve that is there already is not doubled."""
    in_order = [one for curve in curves for one in (fresh if curve is replaced else [curve])]
    return list({curve.id: curve for curve in (*in_order, *fresh)}.values())


def _name(curve: StoredCurve) -> str:
    return curve.points[0].system or "your curve"


def _details(typed: dict[str, str]) -> dict[str, Any]:
    texts = {name: stated(typed.get(name)) for name in ("system", "model", "accelerator", "availability")}
    if not texts["model"]:
        raise Refused("Model: it may not be empty.")
    if texts["availability"] not in (None, *AVAILABILITIES):
        raise Refused("Availability: it must be Available, Preview or RDI.")
    if not (count := stated(typed.get("accelerators"))):
        return texts | {"accelerators": None}
    try:
        number = typed_number(count)
    except ValueError:
        number = -1.0
    if not (number.is_integer() and 0 <= number <= _MOST_ACCELERATORS):
        raise Refused(f"Accelerator count: “{count[:40]}” is not a whole number from 0 to {_MOST_ACCELERATORS:,}.")
    return texts | {"accelerators": int(number)}


def add_callbacks(app: Dash) -> None:
    app.clientside_callback(
        ClientsideFunction("yourCurve", "tell"), Input("curve-outcome", "data"), prevent_initial_call=True
    )
    app.callback(
        Output({"stored": "curves"}, "data"),
        Output("curve-outcome", "data"),
        Input("curve-change", "data"),
        State({"stored": "curves"}, "data"),
        prevent_initial_call=True,
    )(_change)


def _change(asked: object, stored: object) -> tuple[Any, Any]:
    from dashboard.web.navigation import visit_at

    try:
        change = Change.model_validate(asked)
    except ValidationError as error:
        raise PreventUpdate from error
    try:
        tab, said = applied(read_tab(stored)[0], change)
    except Refused as refusal:
        return no_update, {"html": _outcome(str(refusal), change, refused=True), "refused": True}
    store = to_store(tab)
    # Read with the new curves, the link loses a model that went with its last one.
    visit = visit_at(asked, [store if name == "curves" else None for name in STORES])[1]
    if change.action != "remove" and (model := visit.results.model_of(tab.shown or "")):
        visit = visit.but(model=model)
    return store, {"html": _outcome(said, change, refused=False), "refused": False, "href": visit.link()}


def _outcome(said: str, change: Change, *, refused: bool) -> str:
    items = [html.Li([html.Strong(problem.path), f": {problem.message}"]) for problem in change.problems]
    first, rest = items[:_PROBLEMS_IN_VIEW], items[_PROBLEMS_IN_VIEW:]
    more: Children = rest and html.Details([html.Summary(f"{len(rest):,} more"), html.Ul(rest)])
    problems = html.Div([html.Ul(first), more or None], className="notice") if items else None
    return to_html([html.P(said, className="refused" if refused else None), problems])
