"""Adding, replacing, correcting and removing a tab's curves."""

from typing import Any

import orjson

from dashboard.readers import quotas
from dashboard.results.numbers import typed_number
from dashboard.results.own import corrected
from dashboard.results.point import AVAILABILITIES
from dashboard.results.text import counted, stated
from dashboard.web.editing import Changed, Editor, Refused, Request
from dashboard.web.stores.curves import StoredCurve, Tab, read_entry, read_tab, to_store
from dashboard.web.visit import Visit

# Browsers allow a tab about 5 MB, at up to two bytes a character.
MAX_STORED_BYTES = 2 * quotas.MEGABYTE
_MOST_ACCELERATORS = 1_000_000


def applied(tab: Tab, request: Request) -> tuple[Tab, str]:
    """The tab as it becomes, and what to say of it. Raises Refused."""
    chosen = next((curve for curve in tab.curves if curve.id == request.subject), None)
    if request.does == "add":
        return _added(tab, request.content.get("curves"), chosen)
    if request.does == "show":
        return tab._replace(shown=request.subject), ""
    if request.does == "clear":
        return Tab([]), "Removed every curve from this tab."
    if chosen is None:
        raise Refused("That curve is no longer in this tab.")
    if request.does == "remove":
        return tab._replace(curves=[curve for curve in tab.curves if curve is not chosen]), f"Removed {_name(chosen)}."
    fixed = chosen._replace(points=corrected(chosen.points, **_details(request.content)))
    return Tab(_put(tab.curves, [fixed], chosen), fixed.id), f"Saved the details of {_name(fixed)}."


def _added(tab: Tab, entries: object, replaced: StoredCurve | None) -> tuple[Tab, str]:
    try:
        fresh = (
            [read_entry(entry) for entry in entries[: quotas.MAX_CURVES_PER_TAB]] if isinstance(entries, list) else []
        )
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
        return changed, f"Replaced {_name(replaced)} with {what} ({points})."
    return changed, f"{'Added' if len(changed.curves) > len(tab.curves) else 'Updated'} {what} ({points})."


def _put(curves: list[StoredCurve], fresh: list[StoredCurve], replaced: StoredCurve | None) -> list[StoredCurve]:
    """A replacement takes the old curve's place, and so its colour. A curve that is there already is not doubled."""
    in_order = [one for curve in curves for one in (fresh if curve is replaced else [curve])]
    return list({curve.id: curve for curve in (*in_order, *fresh)}.values())


def _name(curve: StoredCurve) -> str:
    return curve.points[0].system or "your curve"


def _details(typed: dict[str, Any]) -> dict[str, Any]:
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


def _carry_out(content: Any, request: Request, visit: Visit) -> Changed:
    tab, said = applied(read_tab(content)[0], request)
    store = to_store(tab)
    # Read with the new curves, the link loses a model that went with its last one.
    visit = Visit.of_page(visit.path, visit.query.search(), {"curves": store})
    if request.does != "remove" and (model := visit.results.model_of(tab.shown or "")):
        visit = visit.but(model=model)
    undoable = request.does in ("remove", "clear") or (request.does == "add" and bool(request.subject))
    return Changed(store, said, undoable, visit.link())


EDITOR = Editor("curves", _carry_out)
