"""Adding, replacing, correcting and removing a tab's curves."""

from collections.abc import Iterator
from typing import Any

import orjson

from dashboard.readers import quotas
from dashboard.readers.measured import UNKNOWN_MODEL
from dashboard.results.models import model_name
from dashboard.results.numbers import typed_number
from dashboard.results.point import AVAILABILITIES
from dashboard.results.text import counted, stated
from dashboard.web.editing import Changed, Editor, Refused, Request, store_button
from dashboard.web.markup import Children
from dashboard.web.pages.your_curve.arrivals import Arrival, arrivals, parted, with_details
from dashboard.web.pages.your_curve.column_step import with_column_step
from dashboard.web.pages.your_curve.per_accelerator import recount_remark
from dashboard.web.purchase_editor import without_quotes_for
from dashboard.web.stores.curves import StoredCurve, Tab, read_entry, read_tab, to_store
from dashboard.web.stores.purchase import STORE
from dashboard.web.visit import Visit

# Browsers allow a tab about 5 MB, at up to two bytes a character.
MAX_STORED_BYTES = 2 * quotas.MEGABYTE
_MOST_ACCELERATORS = 1_000_000
_NAMING_CURVES = ("compare", "hide", "highlight")


def applied(tab: Tab, request: Request) -> tuple[Tab, str]:
    """The tab as it becomes, and what to say of it. Raises Refused."""
    chosen = next((curve for curve in tab.curves if curve.id == request.subject), None)
    if request.does == "add":
        if request.subject and chosen is None:
            raise Refused("That curve is no longer in this tab.")
        return _added(tab, request.content, chosen)
    if request.does == "show":
        return tab._replace(shown=request.subject), ""
    if request.does == "clear":
        return Tab([]), "Removed every curve from this tab."
    if chosen is None:
        raise Refused("That curve is no longer in this tab.")
    if request.does == "remove":
        return tab._replace(curves=[curve for curve in tab.curves if curve is not chosen]), f"Removed {chosen.name}."
    if request.does == "part":
        curves = parted(chosen, {curve.id for curve in tab.curves})
        return _within_limits(Tab(_put(tab.curves, curves), curves[-1].id)), f"Kept apart from {chosen.name}."
    return _corrected(tab, chosen, _details(request.content))


def _corrected(tab: Tab, curve: StoredCurve, details: dict[str, Any]) -> tuple[Tab, str]:
    if curve.multiplied_by and not details["accelerators"]:
        raise Refused("Accelerator count: it is needed, as the table gives throughput per accelerator.")
    fixed = with_details(curve, details)
    said = [f"Saved the details of {fixed.name}.", recount_remark(curve, fixed)]
    if not said[1] and curve.details["accelerators"] not in (None, details["accelerators"]):
        said.append("Its throughput stays as it was read.")
    model, siblings = fixed.details["model"], []
    if curve.upload and curve.details["model"] == UNKNOWN_MODEL != model:
        together = (one for one in tab.curves if one.upload == curve.upload and one is not curve)
        siblings = [with_details(one, {"model": model}) for one in together if one.details["model"] == UNKNOWN_MODEL]
    if siblings:
        who = siblings[0].name if len(siblings) == 1 else counted(len(siblings), "curve")
        said.append(f"{model_name(model)} is now also the model of {who}, which came with it and had none.")
    return Tab(_put(tab.curves, [fixed, *siblings]), fixed.id), " ".join(filter(None, said))


def _added(tab: Tab, content: dict[str, Any], replaced: StoredCurve | None) -> tuple[Tab, str]:
    """`supersedes` lists the IDs of an earlier reading of the same table, which go unless they are replaced."""
    entries, superseded = content.get("curves"), content.get("supersedes")
    try:
        fresh = (
            [read_entry(entry) for entry in entries[: quotas.MAX_CURVES_PER_TAB]] if isinstance(entries, list) else []
        )
    except ValueError as error:
        raise Refused(f"The upload could not be used ({error}).") from error
    if not fresh:
        raise Refused("No curve could be read" + (f", so {replaced.name} stays." if replaced else "."))
    earlier = [old for old in tab.curves if isinstance(superseded, list) and old.id in superseded]
    found = arrivals(tab, fresh, replaced, earlier, recounts=bool(content.get("recounts")))
    found.sort(key=lambda one: one.curve.id != tab.shown if earlier else bool(replaced) and one.before is not replaced)
    renewed = {one.curve.id for one in found}
    gone = [old for old in earlier if old.id not in renewed]
    curves = _put([old for old in tab.curves if old not in gone], [one.curve for one in found])
    removed = gone and f"Removed {gone[0].name if len(gone) == 1 else counted(len(gone), 'curve')}, as read before."
    said = [*_news(found, replaced), removed or "", *dict.fromkeys(one.remark for one in found)]
    return _within_limits(Tab(curves, found[0].curve.id)), " ".join(filter(None, said))


def _within_limits(tab: Tab) -> Tab:
    if len(tab.curves) > quotas.MAX_CURVES_PER_TAB:
        total = f"this would make {len(tab.curves)}"
        raise Refused(f"A tab holds at most {quotas.MAX_CURVES_PER_TAB} curves, and {total}. Remove some first.")
    if len(orjson.dumps(to_store(tab))) > MAX_STORED_BYTES:
        raise Refused(f"A tab holds at most {quotas.megabytes(MAX_STORED_BYTES)} of curves. Remove some, or add fewer.")
    return tab


def _news(found: list[Arrival], replaced: StoredCurve | None) -> Iterator[str]:
    def sized(curves: list[StoredCurve]) -> str:
        what = curves[0].name if len(curves) == 1 else counted(len(curves), "curve")
        return f"{what} ({counted(sum(len(curve.points) for curve in curves), 'point')})"

    stays = replaced and all(one.before is not replaced for one in found)
    updated = []
    for curve, before, _ in found:
        if before and curve.joined and curve != before:
            yield f"Added {counted(len(curve.joined), 'run')} to {sized([curve])}."
        elif before:
            updated.append(curve)
    if replaced and len(updated) == 1 and updated[0].name != replaced.name and not stays:
        yield f"Replaced {replaced.name} with {sized(updated)}."
    elif updated:
        yield f"{'Replaced' if replaced and not stays else 'Updated'} {sized(updated)}."
    if added := [one.curve for one in found if not one.before]:
        yield f"Added {sized(added)}."
    if replaced and stays:
        yield f"The files hold nothing new, so {replaced.name} stays."


def _put(curves: list[StoredCurve], fresh: list[StoredCurve]) -> list[StoredCurve]:
    """A curve keeps its place, and so its colour."""
    return list({curve.id: curve for curve in (*curves, *fresh)}.values())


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


def _offer_to_bids(responses: object) -> Children:
    """A bid is a claim to be checked, so it is never drawn or ranked as a curve of the visitor's own."""
    if not (isinstance(responses, list) and responses):
        return None
    button = store_button("Add to Bids", STORE, "add-bids", "button primary", content={"responses": responses})
    return [
        f"Your files hold {counted(len(responses), 'bid')}. Bids are checked and ranked on their own page. ",
        button,
    ]


def _carry_out(content: Any, request: Request, visit: Visit) -> Changed:
    offer = _offer_to_bids(request.content.get("responses"))
    if offer and not request.content.get("curves"):
        return Changed(content, offer)
    before = read_tab(content)[0]
    tab, said = applied(before, request)
    gone = {curve.id for curve in before.curves} - {curve.id for curve in tab.curves}
    left = {name: tuple(key for key in getattr(visit.query, name) if key not in gone) for name in _NAMING_CURVES}
    store, others = to_store(tab), without_quotes_for(gone, visit)
    # Read with the new curves, the link loses a model that went with its last one.
    visit = Visit.of_page(visit.path, visit.but(**left).query.search(), {"curves": store})
    if request.does != "remove" and (model := visit.results.model_of(tab.shown or "")):
        visit = visit.but(model=model)
    altered = any(curve not in tab.curves for curve in before.curves)
    undoable = request.does in ("remove", "clear") or (request.does in ("add", "correct") and altered)
    return Changed(store, [said, " ", offer] if offer else said, undoable, visit.link(), others)


EDITOR = Editor("curves", with_column_step(_carry_out))
