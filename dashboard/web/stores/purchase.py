"""A visitor's purchase, as their browser keeps it and as a file, and the two stores that came before it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import orjson
import pandas as pd

from dashboard.analysis.curves import Results
from dashboard.analysis.plan.purchase import QUERY_SETTINGS, Purchase, PurchaseError
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.prices import read_terms
from dashboard.exports.spreadsheet.plan_files import load_api_prices, load_applications, load_quotes, purchase_of_tables
from dashboard.readers.quotas import MAX_CURVES_PER_TAB, MAX_POINTS_PER_CURVE, MAX_TABLE_BYTES, megabytes
from dashboard.results.merge import by_curve
from dashboard.results.point import Problem
from dashboard.results.table import to_points
from dashboard.results.text import decode
from dashboard.web.stores.applications import stored_applications
from dashboard.web.stores.curves import StoredCurve, Tab, read_tab, to_store, with_stored_curves
from dashboard.web.stores.prices import typed_prices

STORE = "purchase"


class File(NamedTuple):
    content: bytes
    name: str


def stored_purchase(stores: Mapping[str, Any], query: Query | None = None) -> tuple[Purchase, list[Problem]]:
    """The browser's purchase. Until it has one, its prices and applications, with the assumptions of `query`.

    With problems, what is returned lacks something, and must not be stored over what could not be read.
    """
    if stores.get(STORE) is not None:
        try:
            return Purchase.read(stores[STORE], "it"), []
        except PurchaseError as error:
            return Purchase(), [Problem("Your saved purchase", str(error).removeprefix("it: "))]
    applications, (prices, problems) = (
        stored_applications(stores.get("applications")),
        typed_prices(stores.get("prices")),
    )
    # Those stores held no assumptions: the link did.
    linked = {name: text for name, text in (query.parameters() if query else {}).items() if name in QUERY_SETTINGS}
    purchase = Purchase().with_settings(**linked, **prices.terms).with_rows("applications", applications.typed)
    quotes = [{"curve_id": curve_id, **typed} for curve_id, typed in prices.quotes.items()]
    return purchase.with_rows("quotes", quotes), [*applications.problems, *problems]


def reviewed(purchase: Purchase, results: Results) -> Review:
    """Against these results and the purchase's own curves."""
    return Review(purchase, with_stored_curves(results, purchase.curves)[0])


def with_own_curves(purchase: Purchase, table: pd.DataFrame) -> Purchase:
    """With these as well as those that it holds."""
    held = {curve.id: curve for curve in read_tab(purchase.curves)[0].curves}
    curves = [*({key: StoredCurve(points) for key, points in by_curve(to_points(table)).items()} | held).values()]
    if len(curves) > MAX_CURVES_PER_TAB or any(len(curve.points) > MAX_POINTS_PER_CURVE for curve in curves):
        most = f"{MAX_CURVES_PER_TAB} curves of your own, of {MAX_POINTS_PER_CURVE} points each"
        raise PurchaseError(f"a purchase holds at most {most}.")
    return purchase.with_curves(to_store(Tab(curves)) if curves else None)


def purchase_file(review: Review) -> bytes:
    return orjson.dumps(review.saved().stored(), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def is_purchase_file(content: bytes, name: str) -> bool:
    return name.lower().endswith(".json") or decode(content[:64]).lstrip("\ufeffï»¿ \t\r\n").startswith("{")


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


def assembled(
    results: Results,
    main: File,
    prices: File | None = None,
    api_prices: File | None = None,
    *,
    settings: Mapping[str, object],
) -> tuple[Review, list[Problem]]:
    """From a purchase or a table of applications. The other files and `settings` replace what it holds.

    Raises PurchaseError if a file gives nothing, or a setting is at fault.
    """
    problems: list[Problem] = []
    if saved := is_purchase_file(*main):
        purchase, _ = open_purchase(*main, results)
        results = with_stored_curves(results, purchase.curves)[0]
    else:
        _, typed, problems = load_applications(*main)
        purchase = Purchase().with_rows("applications", typed)
    if prices:
        quotes = load_quotes(*prices, results)
        problems += quotes.problems
        if not quotes.typed:
            raise PurchaseError("no price could be read.", problems)
        held = read_terms(purchase.settings)[0]
        kept = purchase.api_prices or "budget" in purchase.settings.keys() - settings.keys()
        if kept and quotes.terms.get("currency", held) != held:
            raise PurchaseError(f"{prices.name}: is in {quotes.rates.currency}, but the purchase is in {held}.")
        purchase = purchase.with_settings(**quotes.terms).with_rows("quotes", quotes.typed)
    if api_prices:
        rows, more = load_api_prices(*api_prices, read_terms(purchase.settings)[0])
        problems += more
        if not rows:
            raise PurchaseError("no API price could be read.", problems)
        purchase = purchase.with_rows("api_prices", rows)
    review = Review(purchase.with_settings(**settings), results)
    if refused := [f"{fault.field}: {fault.cause}" for fault in review.faults if fault.table == "settings"]:
        raise PurchaseError(f"{main.name}: {'; '.join(refused)}", problems)
    # A table's faults have been told already, by their rows in the file.
    problems += [Problem(main.name, f"{fault}; the row is not used") for fault in review.faults if saved]
    if not review.applications:
        raise PurchaseError("no application could be read.", problems)
    return review, problems
