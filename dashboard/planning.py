"""A purchase put together from files and flags, for the `plan` and `bids` commands and for Python callers."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from dashboard.analysis.curves import Results
from dashboard.analysis.plan.application import NEEDS
from dashboard.analysis.plan.bids.wording import why_unplaced
from dashboard.analysis.plan.purchase import QUERY_SETTINGS, Purchase, PurchaseError
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.parameters import Query, spell
from dashboard.analysis.query.prices import read_terms
from dashboard.exports.spreadsheet.plan_files import load_api_prices, load_applications, load_quotes
from dashboard.exports.spreadsheet.plan_rows import PLAN_COLUMNS, plan_rows
from dashboard.exports.spreadsheet.saved_purchase import purchase_in_workbook
from dashboard.readers.documents import Unreadable
from dashboard.readers.quotas import MAX_CURVES_PER_TAB, MAX_POINTS_PER_CURVE
from dashboard.readers.tables.code_pages import Encodings
from dashboard.readers.tables.responses import read_responses
from dashboard.results.merge import by_curve
from dashboard.results.models import model_id
from dashboard.results.point import Problem
from dashboard.results.table import to_points
from dashboard.web.stores.curves import StoredCurve, Tab, read_tab, to_store, with_stored_curves
from dashboard.web.stores.purchase import is_purchase_file, open_purchase

Rows = str | os.PathLike[str] | pd.DataFrame | Iterable[Mapping[str, Any]]


class File(NamedTuple):
    content: bytes
    name: str

    @classmethod
    def at(cls, path: str | os.PathLike[str], encodings: Encodings, *, priced: bool) -> "File":
        """Raises OSError, or ValueError if it is not in the encoding that was stated."""
        name = os.fspath(path)
        try:
            return cls(encodings.in_unicode(Path(path).read_bytes(), name, priced=priced), name)
        except Unreadable as error:
            raise ValueError(f"{name}: {error}") from error


def assembled(
    results: Results,
    main: File,
    prices: File | None = None,
    api_prices: File | None = None,
    *,
    settings: Mapping[str, object],
) -> tuple[Review, list[Problem]]:
    """From a purchase or a table of applications. The other files and `settings` replace what it holds.

    Rows at fault come along, so that the plan is not called complete or within budget, now or once it is saved.
    Raises PurchaseError if a file gives nothing, or a setting is at fault.
    """
    problems: list[Problem] = []
    if saved := open_purchase(*main, results)[0] if is_purchase_file(*main) else purchase_in_workbook(*main):
        purchase = saved
        results = with_stored_curves(results, purchase.curves)[0]
    else:
        _, _, problems, rows = load_applications(*main)
        purchase = Purchase().with_rows("applications", rows)
    if prices:
        quotes = load_quotes(*prices, results)
        problems += quotes.problems
        if not quotes.typed:
            raise PurchaseError("no price could be read.", problems)
        held = read_terms(purchase.settings)[0]
        kept = purchase.api_prices or "budget" in purchase.settings.keys() - settings.keys()
        if kept and quotes.terms.get("currency", held) != held:
            raise PurchaseError(f"{prices.name}: is in {quotes.rates.currency}, but the purchase is in {held}.")
        purchase = purchase.with_settings(**quotes.terms).with_rows("quotes", quotes.every_row)
    if api_prices:
        usable, more, rows = load_api_prices(*api_prices, read_terms(purchase.settings)[0])
        problems += more
        if not usable:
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


def with_responses(
    results: Results, files: Sequence[File], given: Mapping[str, object]
) -> tuple[Review, list[Problem]]:
    """From responses, and a purchase if one is among the files. Without one, the parameters `given` are the one lot.

    Raises PurchaseError if there is no lot or no bid, or a setting or application is at fault.
    """
    saved = [file for file in files if is_purchase_file(*file)]
    if len(saved) > 1:
        raise PurchaseError(f"{saved[0].name} and {saved[1].name}: give one purchase at most.")
    read = [read_responses(*file) for file in files if file not in saved]
    responses, problems = [one for some, _ in read for one in some], [one for _, some in read for one in some]
    lot = {name: value for name, value in given.items() if name in NEEDS}
    if saved and lot:
        raise PurchaseError(f"{min(lot)}: the lots are the applications of {saved[0].name}; change it there.")
    if saved:
        purchase, _ = open_purchase(*saved[0], results)
    elif not responses:
        raise PurchaseError("no bid could be read.", problems)
    else:
        models = {model_id(model) for one in responses if (model := one["cells"].get("model"))}
        lot = ({"model": min(models)} if len(models) == 1 else {}) | lot
        purchase = Purchase().with_rows("applications", [{"name": "Requirement", **lot}])
    settings = {name: value for name, value in given.items() if name not in NEEDS}
    purchase = purchase.with_settings(**settings).with_bids(responses)
    if not saved:
        purchase = _in_its_only_lot(purchase)
    review = Review(purchase, with_stored_curves(results, purchase.curves)[0])
    if faults := [fault for fault in review.faults if fault.table in ("settings", "applications")]:
        told = (f"{saved[0].name}: {fault}" if saved else f"{fault.field}: {fault.cause}" for fault in faults)
        raise PurchaseError("; ".join(told), problems)
    if not purchase.bids:
        raise PurchaseError("no bid could be read.", problems)
    return review, [*problems, *(Problem(bid.source, why_unplaced(bid)) for bid in review.tender.unplaced)]


def _in_its_only_lot(purchase: Purchase) -> Purchase:
    """Responses to a request of several lots: those for the lot on its model, if just one is. Else every bid."""
    (row,) = purchase.applications
    named = {bid.typed("lot") for bid in purchase.bids} - {""}
    on_model = {
        bid.typed("lot") for bid in purchase.bids if model_id(bid.typed("model")) == model_id(row.get("model", ""))
    }
    meant = named if len(named) < 2 else on_model if len(on_model - {""}) == 1 else set()
    for bid in purchase.bids:
        purchase = purchase.with_bid_in(bid.id, row["id"] if bid.typed("lot") in {"", *meant} else "another")
    return purchase


def with_own_curves(purchase: Purchase, table: pd.DataFrame) -> Purchase:
    """With these as well as those that it holds."""
    held = {curve.id: curve for curve in read_tab(purchase.curves)[0].curves}
    curves = [*({key: StoredCurve(points) for key, points in by_curve(to_points(table)).items()} | held).values()]
    if len(curves) > MAX_CURVES_PER_TAB or any(len(curve.points) > MAX_POINTS_PER_CURVE for curve in curves):
        most = f"{MAX_CURVES_PER_TAB} curves of your own, of {MAX_POINTS_PER_CURVE} points each"
        raise PurchaseError(f"a purchase holds at most {most}.")
    return purchase.with_curves(to_store(Tab(curves)) if curves else None)


def plan_frame(
    table: pd.DataFrame, applications: Rows, prices: Rows | None, given: Mapping[str, Any], encodings: Encodings
) -> pd.DataFrame:
    query = Query.parse(given)
    if misplaced := [name for name in given if name not in QUERY_SETTINGS]:
        cause = "belongs to each application, as a column" if misplaced[0] in NEEDS else "does not apply to a plan"
        raise ValueError(f"{misplaced[0]}: {cause}")
    settings = {
        name: value if isinstance(value, str) else spell(getattr(query, name))
        for name, value in given.items()
        if value is not None
    }
    main = _content(applications, "applications", encodings)
    quotes = None if prices is None else _content(prices, "prices", encodings)
    try:
        review, problems = assembled(Results(table), main, quotes, settings=settings)
    except PurchaseError as error:
        raise ValueError(" ".join([str(error), *map(str, error.problems)])) from error
    # A total that silently lacks an application is worse than none.
    if review.plan.incomplete:
        raise ValueError("; ".join(map(str, problems)))
    for doubt in (*problems, *review.questions, *review.changes):
        warnings.warn(str(doubt), stacklevel=3)
    return pd.DataFrame(plan_rows(review.plan), columns=list(PLAN_COLUMNS))


def _content(rows: Rows, name: str, encodings: Encodings) -> File:
    """Rows in memory are read as a file would be, so that both have the same columns and checks."""
    if isinstance(rows, str | os.PathLike):
        try:
            return File.at(rows, encodings, priced=name == "prices" or Path(rows).suffix.lower() == ".json")
        except OSError as error:
            raise ValueError(f"{name}: {os.fspath(rows)}: {error.strerror}") from error
    if not isinstance(rows, pd.DataFrame):
        records = list(rows) if isinstance(rows, Iterable) else [rows]
        if not all(isinstance(record, Mapping) for record in records):
            raise ValueError(f"{name}: must be a path, a DataFrame or a list of dicts")
        rows = pd.DataFrame(records)
    if rows.empty:
        raise ValueError(f"{name}: there are no rows")
    return File(rows.to_csv(index=False).encode(errors="replace"), name)
