"""Changes to the purchase as a whole: opening, saving, clearing, and taking in what a link brings."""

from collections.abc import Collection, Mapping
from typing import Any

from pydantic import BaseModel, TypeAdapter

from dashboard.analysis.plan.purchase import REQUEST_DETAILS, Purchase, Row, Table
from dashboard.analysis.query.parameters import DEFAULTS
from dashboard.analysis.query.prices import billing_of, read_terms
from dashboard.analysis.query.selection import FILTERS
from dashboard.readers.mlperf.findings import Sentence
from dashboard.results.models import model_id
from dashboard.results.text import counted, listed
from dashboard.web.editing import Refused, Request, store_button
from dashboard.web.pages.plan.columns import SHEETS
from dashboard.web.purchase_editor import Done, action
from dashboard.web.stores.curves import read_tab, to_store
from dashboard.web.stores.linked import WITHOUT_A_PLAN
from dashboard.web.stores.purchase import STORE, Desk, digest
from dashboard.web.visit import Visit

NARROWING = ("round", *FILTERS, "hide")
# A row that is added replaces one that agrees with it in these.
_IDENTITY: dict[Table, tuple[str, ...]] = {
    "applications": ("name", "model"),
    "quotes": ("system_id", "curve_id", "name", "billing"),
    "api_prices": ("name", "model"),
}


class _ChosenFile(BaseModel):
    name: Sentence
    whole: bool
    purchase: dict[str, Any]


_FILES = TypeAdapter(list[_ChosenFile])


@action("open", afresh=True)
@action("open-anyway", afresh=True)
def open_files(purchase: Purchase, request: Request, visit: Visit) -> Done:
    """A saved purchase takes the place of this one. A table adds to it."""
    files = sorted(_FILES.validate_python(request.content.get("files")), key=lambda file: not file.whole)
    if not files or sum(file.whole for file in files) > 1:
        raise Refused("Open one saved purchase at a time.")
    before = opened = without_draft(purchase, visit)
    said, others, loses = [], {}, visit.is_locked
    for file in files:
        read = Purchase.read(file.purchase, file.name)
        if read.curves or (file.whole and visit.stored.get("curves")):
            others["curves"] = read.curves or to_store(read_tab(None)[0])
            kept = read_tab(read.curves)[0].curves
            loses |= any(curve not in kept for curve in read_tab(visit.stored.get("curves"))[0].curves)
        opened, text = (read, f"Opened “{file.name}”.") if file.whole else merged(opened, read, "Loaded")
        said.append(text)
    loses |= _loses(before, opened) or (files[0].whole and _has_work(before))
    unsaved = visit.is_locked or _digest(before, visit.stored) != visit.desk.filed
    if loses and unsaved and request.does == "open":
        question = f"Opening {listed(f'“{file.name}”' for file in files)} replaces work that you have not saved. "
        replace = store_button("Replace it", STORE, "open-anyway", content=request.content, encodings=request.encodings)
        return Done(purchase, [question, replace, " ", store_button("Keep my work", STORE, "dismiss")])
    desk = Desk(filed=_digest(opened, {**visit.stored, **others})) if len(files) == files[0].whole else visit.desk
    return Done(opened, " ".join(said), desk, _own_view(visit) if files[0].whole else None, others)


@action("dismiss", afresh=True)
def _dismiss(purchase: Purchase, request: Request, visit: Visit) -> Done:
    return Done(purchase)


@action("saved")
def _saved(purchase: Purchase, request: Request, visit: Visit) -> Done:
    """The browser has downloaded the file."""
    if visit.linked and visit.linked.displaces:
        return Done(purchase, "Saved the link's plan as “purchase.json”.")
    kept = purchase.model_copy(update={"basis": visit.review.saved().basis})
    return Done(kept, "Saved as “purchase.json”.", visit.desk.but(filed=_digest(kept, visit.stored)))


@action("clear", afresh=True)
def _clear(purchase: Purchase, request: Request, visit: Visit) -> Done:
    earlier = {name: None for name in ("prices", "applications") if visit.stored.get(name) is not None}
    return Done(Purchase(), "Cleared your purchase.", Desk(), _own_view(visit), earlier)


@action("adopt")
def _adopt(purchase: Purchase, request: Request, visit: Visit) -> Done:
    if not (linked := visit.linked):
        return Done(purchase)
    added = linked.prices or Purchase()
    if {"users", "tokens_per_s"} & linked.brings.keys():
        # The link's allowances are its application's, and must not resize the others.
        added = added.with_rows("applications", [linked.brings | linked.application])
    else:
        added = added.with_settings(**linked.settings)
    whole, said = merged(purchase, added, "Added")
    return Done(whole, said, href=visit.link(**WITHOUT_A_PLAN))


@action("narrow")
@action("widen")
def _filter(purchase: Purchase, request: Request, visit: Visit) -> Done:
    """Take the link's filters, or drop the purchase's."""
    given = visit.query.parameters() if request.does == "narrow" else {}
    return Done(purchase.with_settings(**{name: given.get(name) for name in NARROWING}))


def without_draft(purchase: Purchase, visit: Visit) -> Purchase:
    """Without the row that an empty page offers to fill in."""
    is_draft = not visit.saved.applications and not visit.review.applications
    return purchase.with_rows("applications", []) if is_draft else purchase


def merged(mine: Purchase, added: Purchase, verb: str, only: Collection[str] | None = None) -> tuple[Purchase, str]:
    """Prices in two currencies never mix. With `only`, a row that is replaced keeps its other columns."""
    counts = [counted(len(added.rows(table)), sheet.noun) for table, sheet in SHEETS.items() if added.rows(table)]
    said, replaced = f"{verb} {listed(counts) if counts else 'its settings'}.", 0
    currency, theirs = (read_terms(one.settings)[0] for one in (mine, added))
    if added.quotes and currency != theirs:
        if has_prices(mine):
            why = f"are in {theirs}" if "currency" in added.settings else f"name no currency and count as {theirs}"
            said += f" They {why}, so your prices and budget in {currency} are gone."
        mine = mine.with_rows("quotes", []).with_rows("api_prices", []).with_settings(budget=None, currency=theirs)
    for table in SHEETS:
        rows, count = _replaced(table, mine.rows(table), added.rows(table), only)
        mine, replaced = mine.with_rows(table, rows), replaced + count
    return mine.with_settings(**added.settings), said + (f" That replaces {replaced:,} of yours." if replaced else "")


def has_prices(purchase: Purchase) -> bool:
    rows = (*purchase.quotes, *purchase.api_prices)
    return "budget" in purchase.settings or any(row.keys() & {"price", "power_kw", "input", "output"} for row in rows)


def _replaced(table: Table, mine: list[Row], added: list[Row], only: Collection[str] | None) -> tuple[list[Row], int]:
    """And how many of mine were. A row keeps its place and its ID, by which bids and awards know their lot."""
    waiting: dict[object, list[Row]] = {}
    for row in added:
        is_known = table != "applications" or "name" in row
        waiting.setdefault(_identity(table, row) if is_known else None, []).append(row)
    rows, used = [], set()
    for row in mine:
        if (new := waiting.get(_identity(table, row))) is None:
            rows.append(row)
        elif new:
            used.add((first := new.pop(0))["id"])
            kept = {name: cell for name, cell in row.items() if only is not None and name not in only}
            rows.append(kept | first | {"id": row["id"]})
    count = len(used) + len(mine) - len(rows)
    return [*rows, *(row | {"id": ""} for row in added if row["id"] not in used)], count


def _identity(table: Table, row: Row) -> tuple[str, ...]:
    cells = row | {"model": model_id(row.get("model", "")), "billing": billing_of(row.get("billing")) or ""}
    return tuple(cells.get(name, "") for name in _IDENTITY[table])


def _loses(before: Purchase, after: Purchase) -> bool:
    kept = {table: [row | {"id": ""} for row in after.rows(table)] for table in SHEETS}
    rows_go = any(row | {"id": ""} not in kept[table] for table in SHEETS for row in before.rows(table))
    return _has_work(before) and (rows_go or not before.settings.items() <= after.settings.items())


def _has_work(purchase: Purchase) -> bool:
    return purchase.model_copy(update={"basis": None}) != Purchase()


def _digest(purchase: Purchase, stores: Mapping[str, Any]) -> str:
    work = purchase.model_copy(update={"basis": None, "curves": None})
    return digest([work.stored(), [curve.points for curve in read_tab(stores.get("curves"))[0].curves]])


def _own_view(visit: Visit) -> str:
    """The page with nothing in its link that would overrule the purchase."""
    return visit.link(**WITHOUT_A_PLAN, **{name: DEFAULTS[name] for name in REQUEST_DETAILS})
