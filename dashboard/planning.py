"""The plan for Python callers."""

import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from dashboard.analysis.curves import Results
from dashboard.analysis.plan.portfolio import NEEDS, Portfolio
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.prices import linked_rates
from dashboard.analysis.query.rates import NO_RATES
from dashboard.exports.spreadsheet.plan_files import load_applications, load_prices
from dashboard.exports.spreadsheet.plan_rows import PLAN_COLUMNS, plan_rows

Rows = str | os.PathLike[str] | pd.DataFrame | Iterable[Mapping[str, Any]]


def plan_frame(table: pd.DataFrame, applications: Rows, prices: Rows | None, given: Mapping[str, Any]) -> pd.DataFrame:
    results, query = Results(table), Query.parse(given)
    if misplaced := [name for name in NEEDS if name in given]:
        raise ValueError(f"{misplaced[0]}: belongs to each application, as a column")
    usable, _, problems = load_applications(*_content(applications, "applications"))
    # A total that silently lacks an application is worse than none.
    if not usable or any(problem.message.endswith(("is not used", "row is left out")) for problem in problems):
        raise ValueError("; ".join(map(str, problems)))
    rates = linked_rates(query.shared_prices) if query.shared_prices else NO_RATES
    if prices is not None:
        rates, more = load_prices(*_content(prices, "prices"), results)
        if not rates.quotes:
            raise ValueError("prices: no price could be read: " + "; ".join(map(str, more)))
        problems += more
    for problem in problems:
        warnings.warn(str(problem), stacklevel=3)
    return pd.DataFrame(plan_rows(Portfolio(results, usable, query, rates)), columns=list(PLAN_COLUMNS))


def _content(rows: Rows, name: str) -> tuple[bytes, str]:
    """Rows in memory are read as a file would be, so that both have the same columns and checks."""
    if isinstance(rows, str | os.PathLike):
        try:
            return Path(rows).read_bytes(), os.fspath(rows)
        except OSError as error:
            raise ValueError(f"{name}: {os.fspath(rows)}: {error.strerror}") from error
    if not isinstance(rows, pd.DataFrame):
        records = list(rows) if isinstance(rows, Iterable) else [rows]
        if not all(isinstance(record, Mapping) for record in records):
            raise ValueError(f"{name}: must be a path, a DataFrame or a list of dicts")
        rows = pd.DataFrame(records)
    if rows.empty:
        raise ValueError(f"{name}: there are no rows")
    return rows.to_csv(index=False).encode(errors="replace"), name
