"""Adding and removing rows, and choosing which are in view."""

from dashboard.analysis.plan.purchase import Purchase, Table
from dashboard.results.criteria import limit_parameters
from dashboard.results.systems import system_id
from dashboard.web.editing import Refused, Request
from dashboard.web.pages.plan.columns import SHEETS
from dashboard.web.purchase_editor import Done, action
from dashboard.web.visit import Visit

_RIVALS = 5


def table_and_rest(request: Request) -> tuple[Table, str]:
    name, _, rest = (request.subject or "").partition(" ")
    for table in SHEETS:
        if table == name:
            return table, rest
    raise Refused("There is no such table.")


@action("add-row")
def _add(purchase: Purchase, request: Request, visit: Visit) -> Done:
    table, _ = table_and_rest(request)
    last = (purchase.applications or [{}])[-1]
    row = {"model": last.get("model", visit.query.model)}
    if table == "quotes":
        unit = (purchase.quotes or [{}])[-1].get("per", "purchase")
        row = {"system_id": _next_to_quote(purchase, visit), "per": "accelerator-hour" if unit == "purchase" else unit}
    elif table == "api_prices":
        plan = visit.review.plan
        entries = sorted(plan.entries, key=lambda one: (one in plan.comparisons, one not in plan.order_of))
        row = {"model": entries[0].query.model} if entries else row
    first_rows = visit.desk.first_rows | {table: len(purchase.rows(table))}
    return Done(purchase.with_added(table, [row]), desk=visit.desk.but(first_rows=first_rows))


def _next_to_quote(purchase: Purchase, visit: Visit) -> str | None:
    """The first system without a quote, of those that the plan takes and then their rivals."""
    plan = visit.review.plan
    fleets = [order.fleet for order in plan.orders]
    fleets += [fleet for entry in plan.entries if entry.sizing for fleet in entry.sizing.page(0, _RIVALS)]
    listed = {row.get(name) for row in purchase.quotes for name in ("system_id", "curve_id")}
    systems = {fleet.curve.id: system_id(fleet.curve.head) for fleet in fleets}
    return next((key for one, key in systems.items() if not {one, key} & listed), next(iter(systems.values()), None))


@action("remove-row")
def _remove(purchase: Purchase, request: Request, visit: Visit) -> Done:
    table, row_id = table_and_rest(request)
    for number, row in enumerate(purchase.rows(table), 1):
        if row["id"] == row_id:
            return Done(
                purchase.without(table, row_id), f"Removed {row.get('name', f'{SHEETS[table].noun} {number}')}."
            )
    return Done(purchase)


@action("turn-rows")
def _turn(purchase: Purchase, request: Request, visit: Visit) -> Done:
    table, first = table_and_rest(request)
    place = int(first) if first.isdecimal() and len(first) < 9 else 0
    return Done(purchase, desk=visit.desk.but(first_rows=visit.desk.first_rows | {table: place}))


@action("more-columns")
@action("fewer-columns")
def _columns(purchase: Purchase, request: Request, visit: Visit) -> Done:
    table, _ = table_and_rest(request)
    own, shown = {f"{table}.{name}" for name in SHEETS[table].columns}, set(visit.desk.columns)
    return Done(purchase, desk=visit.desk.but(columns=sorted(shown | own if "more" in request.does else shown - own)))


@action("show")
def _show(purchase: Purchase, request: Request, visit: Visit) -> Done:
    return Done(purchase, desk=visit.desk.but(shown=request.subject or ""))


@action("pick")
@action("unpick")
def _pick(purchase: Purchase, request: Request, visit: Visit) -> Done:
    return Done(purchase.with_pick(request.subject or "", picked=request.does == "pick"))


@action("allow")
def _allow(purchase: Purchase, request: Request, visit: Visit) -> Done:
    limits = {name: request.content[name] for name in limit_parameters() if name in request.content}
    return Done(purchase.with_cells("applications", request.subject or "", **limits), "Changed the limits.")


@action("size-on")
def _size_on(purchase: Purchase, request: Request, visit: Visit) -> Done:
    sized = purchase.with_cells("applications", request.subject or "", load_test=request.content.get("load_test"))
    return Done(sized, "It is now sized on your load tests.")
