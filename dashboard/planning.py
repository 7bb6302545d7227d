"""A purchase put together from files and flags, for the `plan` command and for Python callers."""

import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from dashboard.analysis.curves import Results
from dashboard.analysis.plan.application import NEEDS
from dashboard.analysis.plan.purchase import QUERY_SETTINGS, Purchase, PurchaseError
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.parameters import Query, spell
from dashboard.analysis.query.prices import read_terms
from dashboard.exports.spreadsheet.plan_files import load_api_prices, load_applications, load_quotes
from dashboard.exports.spreadsheet.plan_rows import PLAN_COLUMNS, plan_rows
from dashboard.readers.quotas import MAX_CURVES_PER_TAB, MAX_POINTS_PER_CURVE
from dashboard.results.merge import by_curve
from dashboard.results.point import Problem
from dashboard.results.table import to_points
from dashboard.web.stores.curves import StoredCurve, Tab, read_tab, to_store, with_stored_curves
from dashboard.web.stores.purchase import is_purchase_file, open_purchase

Rows = str | os.PathLike[str] | pd.DataFrame | Iterable[Mapping[str, Any]]


class File(NamedTuple):
    content: bytes
    name: str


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


def with_own_curves(purchase: Purchase, table: pd.DataFrame) -> Purchase:
    """With these as well as those that it holds."""
    held = {curve.id: curve for curve in read_tab(purchase.curves)[0].curves}
    curves = [*({key: StoredCurve(points) for key, points in by_curve(to_points(table)).items()} | held).values()]
    if len(curves) > MAX_CURVES_PER_TAB or any(len(curve.points) > MAX_POINTS_PER_CURVE for curve in curves):
        most = f"{MAX_CURVES_PER_TAB} curves of your own, of {MAX_POINTS_PER_CURVE} points each"
        raise PurchaseError(f"a purchase holds at most {most}.")
    return purchase.with_curves(to_store(Tab(curves)) if curves else None)


def plan_frame(table: pd.DataFrame, applications: Rows, prices: Rows | None, given: Mapping[str, Any]) -> pd.DataFrame:
    query = Query.parse(given)
    if misplaced := [name for name in given if name not in QUERY_SETTINGS]:
        cause = "belongs to each application, as a column" if misplaced[0] in NEEDS else "does not apply to a plan"
        raise ValueError(f"{misplaced[0]}: {cause}")
    settings = {
        name: value if isinstance(value, str) else spell(getattr(query, name))
        for name, value in given.items()
        if value is not None
    }
    main, quotes = _content(applications, "applications"), None if prices is None else _content(prices, "prices")
    try:
        review, problems = assembled(Results(table), main, quotes, settings=settings)
    except PurchaseError as error:
        raise ValueError(" ".join([str(error), *map(str, error.problems)])) from error
    # A total that silently lacks an application is worse than none.
    lost = [one for one in problems if one.path == main.name and one.message.endswith("row is left out")]
    if lost or review.plan.incomplete:
        raise ValueError("; ".join(map(str, problems)))
    for doubt in (*problems, *review.questions, *review.changes):
        warnings.warn(str(doubt), stacklevel=3)
    return pd.DataFrame(plan_rows(review.plan), columns=list(PLAN_COLUMNS))


def _content(rows: Rows, name: str) -> File:
    """Rows in memory are read as a file would be, so that both have the same columns and checks."""
    if isinstance(rows, str | os.PathLike):
        try:
            return File(Path(rows).read_bytes(), os.fspath(rows))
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
