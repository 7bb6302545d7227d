"""The plan for Python callers."""

import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from dashboard.analysis.curves import Results
from dashboard.analysis.plan.application import NEEDS
from dashboard.analysis.plan.purchase import QUERY_SETTINGS, PurchaseError
from dashboard.analysis.query.parameters import Query, spell
from dashboard.exports.spreadsheet.plan_rows import PLAN_COLUMNS, plan_rows
from dashboard.web.stores.purchase import File, assembled

Rows = str | os.PathLike[str] | pd.DataFrame | Iterable[Mapping[str, Any]]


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
