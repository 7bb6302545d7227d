"""A visitor's purchase, as their browser keeps it and as a file, and the two stores that came before it."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, Literal, get_args

import orjson
from pydantic import BaseModel, ValidationError

from dashboard.analysis.curves import Results
from dashboard.analysis.plan.purchase import QUERY_SETTINGS, Purchase, PurchaseError
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.parameters import Query
from dashboard.exports.spreadsheet.plan_files import purchase_of_tables
from dashboard.exports.spreadsheet.saved_purchase import purchase_in_workbook
from dashboard.readers.quotas import MAX_TABLE_BYTES, megabytes
from dashboard.results.point import Problem
from dashboard.results.text import decode
from dashboard.web.stores.applications import typed_applications
from dashboard.web.stores.curves import read_tab, with_stored_curves
from dashboard.web.stores.prices import typed_prices

STORE, _DESK = "purchase", "desk"
PURCHASE_FILE = "purchase.json"
MOST_FILES = 10  # opened at once
Stage = Literal["request", "bids", "award", "delivery"]
STAGES: tuple[Stage, ...] = get_args(Stage)


class Desk(BaseModel):
    """What the browser keeps beside the purchase, and no file holds."""

    filed: str = ""  # a digest of the work as it was last saved or opened
    link: str = ""  # a digest of the last link that was taken in
    just_taken: bool = False  # by the last change, so the address may still hold it
    shown: str = ""  # the ID of the application whose options or bids are in view
    columns: list[str] = []  # the rarely used ones in view, as "table.field"
    first_rows: dict[str, int] = {}  # the first in view, by table
    stage: Stage | None = None  # of the Bids page
    opened: str = ""  # the ID of the bid that is open there
    bought_on: dict[str, str] = {}  # by lot, the published curve that a delivery is held to while no bid has won

    @classmethod
    def of(cls, stores: Mapping[str, Any]) -> "Desk":
        stored = stores.get(STORE)
        try:
            return cls.model_validate(stored.get(_DESK, {}) if isinstance(stored, dict) else {})
        except ValidationError:
            return cls()

    def but(self, **changes: Any) -> "Desk":
        return self.model_copy(update=changes)


def to_store(purchase: Purchase, desk: Desk) -> dict[str, Any]:
    """Own curves stay in their tab's store."""
    return purchase.with_curves(None).stored() | {_DESK: desk.model_dump(exclude_defaults=True)}


def digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]


def stored_purchase(stores: Mapping[str, Any], query: Query | None = None) -> tuple[Purchase, list[Problem]]:
    """The browser's purchase. Until it has one, its prices and applications, with the assumptions of `query`.

    With problems, what is returned lacks something, and must not be stored over what could not be read.
    """
    if (stored := stores.get(STORE)) is not None:
        document = {key: part for key, part in stored.items() if key != _DESK} if isinstance(stored, dict) else stored
        try:
            return Purchase.read(document, "it"), []
        except PurchaseError as error:
            return Purchase(), [Problem("Your saved purchase", str(error).removeprefix("it: "))]
    applications, of_applications = typed_applications(stores.get("applications"))
    prices, problems = typed_prices(stores.get("prices"))
    # Those stores held no assumptions: the link did.
    linked = {name: text for name, text in (query.parameters() if query else {}).items() if name in QUERY_SETTINGS}
    purchase = Purchase().with_settings(**linked, **prices.terms).with_rows("applications", applications)
    quotes = [{"curve_id": curve_id, **typed} for curve_id, typed in prices.quotes.items()]
    return purchase.with_rows("quotes", quotes), [*of_applications, *problems]


def reviewed(purchase: Purchase, results: Results) -> Review:
    """Against these results and the purchase's own curves."""
    return Review(purchase, with_stored_curves(results, purchase.curves)[0])


def purchase_file(review: Review) -> bytes:
    return orjson.dumps(review.saved().stored(), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def is_purchase_file(content: bytes, name: str) -> bool:
    return name.lower().endswith(".json") or decode(content[:64]).lstrip("\ufeffï»¿ \t\r\n").startswith("{")


def holds_a_whole_purchase(content: bytes, name: str) -> bool:
    return is_purchase_file(content, name) or purchase_in_workbook(content, name) is not None


def open_purchase(content: bytes, name: str, results: Results) -> tuple[Purchase, list[Problem]]:
    """From a saved purchase, or from a table or workbook of applications, prices or both. Raises PurchaseError."""
    if not is_purchase_file(content, name):
        return purchase_of_tables(content, name, results)
    if len(content) > MAX_TABLE_BYTES:
        raise PurchaseError(f"{name}: is larger than {megabytes(MAX_TABLE_BYTES)}, the limit for a purchase.")
    try:
        purchase = Purchase.read(orjson.loads(decode(content)), name)
    except orjson.JSONDecodeError as error:
        raise PurchaseError(f"{name}: is damaged or cut short, at line {error.lineno}.") from error
    if problems := read_tab(purchase.curves)[1]:
        raise PurchaseError(f"{name}: its own curves cannot be read: {problems[0].message}")
    return purchase, []
