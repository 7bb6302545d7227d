"""The editor of the purchase, which every page shares. A page adds its own buttons with `action`."""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import Any, NamedTuple

from dashboard.analysis.plan.purchase import FIELDS, Purchase, PurchaseError
from dashboard.web.components.purchase_fields import SHOWN, editable, fields_of
from dashboard.web.components.store_fields import FieldPath, with_value
from dashboard.web.editing import Changed, Editor, Refused, Request
from dashboard.web.markup import Children
from dashboard.web.stores.purchase import STORE, Desk, to_store
from dashboard.web.visit import Visit


class Done(NamedTuple):
    purchase: Purchase
    said: Children = ""
    desk: Desk | None = None
    href: str | None = None  # the view to go on to
    others: Mapping[str, Any] = {}  # other stores that change with it


Action = Callable[[Purchase, Request, Visit], Done]  # raises Refused or PurchaseError
_ACTIONS: dict[str, tuple[Action, bool]] = {}


def action(does: str, *, afresh: bool = False) -> Callable[[Action], Action]:
    """For `store_button(text, "purchase", does)`. One that starts `afresh` may replace a store that cannot be read."""

    def register(function: Action) -> Action:
        _ACTIONS[does] = function, afresh
        return function

    return register


def without_quotes_for(curve_ids: Iterable[str], visit: Visit) -> dict[str, Any]:
    """The purchase's store, if it changes when these own curves go."""
    purchase = reduce(Purchase.without_curve, curve_ids, visit.saved)
    return {} if visit.is_locked or purchase == visit.saved else {STORE: to_store(purchase, visit.desk)}


def _with_typed(visit: Visit, edits: Mapping[FieldPath, str]) -> Any:
    _refuse_if_locked(visit)
    before = purchase = editable(visit)
    try:
        for path, value in edits.items():
            purchase = purchase if path == SHOWN else _with_cell(purchase, path, value)
    except PurchaseError as error:
        raise Refused(str(error)) from error
    if purchase == before and SHOWN not in edits:
        return visit.stored.get(STORE)
    # A column stays in view when its last cell is emptied.
    columns = sorted({*visit.desk.columns, *(f"{path[0]}.{path[-1]}" for path in edits if path[0] in FIELDS)})
    return _stored(visit, purchase, visit.desk.but(columns=columns, shown=edits.get(SHOWN, visit.desk.shown)))


def _with_cell(purchase: Purchase, path: FieldPath, value: str) -> Purchase:
    match path:
        case ("settings", name):
            return purchase.with_settings(**{name: value})
        case ("quotes", row_id, "system_id"):
            return purchase.with_cells("quotes", row_id, system_id=value, curve_id=None)
        case ("quotes", row_id, "per") if value == "purchase":
            # A buyer's years and electricity price are much the same for every purchase.
            earlier = next((row for row in purchase.quotes if "years" in row), {})
            own = next((row for row in purchase.quotes if row["id"] == row_id), {})
            terms = {name: own.get(name) or earlier.get(name) for name in ("years", "electricity")}
            return purchase.with_cells("quotes", row_id, per=value, **terms)
    for table in FIELDS:
        if len(path) == 3 and path[0] == table:
            return purchase.with_cells(table, path[1], **{path[2]: value})
    return Purchase.read(with_value(purchase.stored(), path, value), "Your purchase")


def _carry_out(content: Any, request: Request, visit: Visit) -> Changed:
    if request.does not in _ACTIONS:
        raise Refused("This page is out of date. Reload it.")
    function, afresh = _ACTIONS[request.does]
    if not afresh:
        _refuse_if_locked(visit)
    before = editable(visit)
    try:
        done = function(before, request, visit)
    except PurchaseError as error:
        raise Refused(str(error)) from error
    if done.purchase == before and done.desk is None and not done.others:
        return Changed(content, done.said, href=done.href)
    undoable = visit.is_locked or bool(done.others) or _work(done.purchase) != _work(before)
    return Changed(_stored(visit, done.purchase, done.desk or visit.desk), done.said, undoable, done.href, done.others)


def _work(purchase: Purchase) -> Purchase:
    return purchase.model_copy(update={"basis": None})


def _stored(visit: Visit, purchase: Purchase, desk: Desk) -> dict[str, Any]:
    linked = visit.linked
    taken = linked.digest if linked and not linked.displaces else ""
    return to_store(purchase, desk.but(link=taken or desk.link, just_taken=bool(taken)))


def _with_the_link(visit: Visit) -> dict[str, Any] | None:
    """A change takes the link's plan out of the address, so Undo must keep it."""
    brought = visit.linked and visit.linked.brings and not visit.is_locked
    return _stored(visit, editable(visit), visit.desk) if brought else None


def _refuse_if_locked(visit: Visit) -> None:
    if visit.is_locked:
        raise Refused(f"Nothing was changed. {visit.bad_stores[-1]}")


EDITOR = Editor(STORE, _carry_out, fields_of, _with_typed, _with_the_link, keeps_steps=True)
