"""What each AI serving system carries at your limits. The names in `__all__` are the whole Python API."""

from __future__ import annotations

import os
import warnings
from typing import TYPE_CHECKING, Any

# Imports wait for the first call, so that `--help` and worker processes start without pandas.
if TYPE_CHECKING:
    from collections.abc import Iterable

    import pandas as pd
    import plotly.graph_objects as go

    from dashboard.planning import Rows

__all__ = ["capacity", "figure", "load", "plan"]


def load(*paths: str | os.PathLike[str], encoding: str | Iterable[str] | None = None) -> pd.DataFrame:
    """A table with one row per measured point: the published catalogue, or else the curves at `paths`.

    Curves from paths are the user's own, and so unverified. Whatever could not be read is a warning, and is
    listed in `table.attrs["problems"]`. Raises ValueError if nothing could be read.
    """
    from dashboard.readers.catalog import read_catalog
    from dashboard.readers.loader import read_paths
    from dashboard.readers.saved import catalog_path
    from dashboard.readers.tables.choices import Dialogue
    from dashboard.readers.tables.code_pages import keyword_encodings
    from dashboard.results.models import one_spelling_each
    from dashboard.results.own import as_own
    from dashboard.results.table import public_table, to_table

    with keyword_encodings(encoding) as encodings:
        points, problems = read_paths(paths, dialogue=Dialogue(encodings=encodings))
        published = None if paths else read_catalog(catalog_path(), encodings)
    if paths and not points:
        raise ValueError("nothing could be read: " + "; ".join(map(str, problems)))
    own, respelled = one_spelling_each(as_own(points))
    problems += respelled
    for problem in problems:
        warnings.warn(str(problem), stacklevel=2)
    table = public_table(to_table(own) if published is None else published)
    table.attrs["problems"] = [problem._asdict() for problem in problems]
    return table


def capacity(
    table: pd.DataFrame,
    *,
    prices: str | os.PathLike[str] | None = None,
    encoding: str | Iterable[str] | None = None,
    **query: Any,
) -> pd.DataFrame:
    """The shortlist: one row per curve, best first. `prices` is a prices file; other keywords are the link parameters.

    Raises ValueError, naming the keyword, if one cannot be used.
    """
    import pandas as pd

    from dashboard.analysis.curves import Results
    from dashboard.analysis.query.parameters import Query
    from dashboard.analysis.query.prices import linked_rates
    from dashboard.analysis.query.rates import NO_RATES
    from dashboard.analysis.ranking.capacity import answer
    from dashboard.analysis.ranking.shortlist import SHORTLIST_COLUMNS, shortlist_rows
    from dashboard.exports.spreadsheet.plan_files import load_prices
    from dashboard.readers.tables.code_pages import keyword_encodings

    results, parsed = Results(table), Query.parse(query)
    rates = linked_rates(parsed.shared_prices) if parsed.shared_prices else NO_RATES
    if prices:
        from dashboard.planning import File  # with the purchase's stores, which nothing else here needs

        with keyword_encodings(encoding) as encodings:
            rates, problems = load_prices(*File.at(prices, encodings, priced=True), results)
        if not rates.quotes:
            raise ValueError("prices: no price could be read: " + "; ".join(map(str, problems)))
        for problem in problems:
            warnings.warn(str(problem), stacklevel=2)
    return pd.DataFrame(shortlist_rows(answer(results, parsed, rates)), columns=list(SHORTLIST_COLUMNS))


def figure(table: pd.DataFrame, chart: str = "frontier", **query: Any) -> go.Figure:
    """An exported chart as a Plotly figure, with its title and sources. Other keywords are the link parameters.

    Raises ValueError, naming the keyword, if one cannot be used.
    """
    from dashboard.analysis.curves import Results
    from dashboard.analysis.query.parameters import Query
    from dashboard.analysis.query.prices import linked_rates
    from dashboard.analysis.query.rates import NO_RATES
    from dashboard.charts.notebook import standalone_figure
    from dashboard.exports.job import Job
    from dashboard.exports.page_charts import captioned_chart, narrowed

    parsed = Query.parse({"include_other": True, **query, "chart": chart})
    job = Job.of(Results(table), parsed, linked_rates(parsed.shared_prices) if parsed.shared_prices else NO_RATES)
    return standalone_figure(*captioned_chart(narrowed(job)))


def plan(
    table: pd.DataFrame,
    applications: Rows,
    prices: Rows | None = None,
    *,
    encoding: str | Iterable[str] | None = None,
    **query: Any,
) -> pd.DataFrame:
    """Fleets and their costs: one row per application and option, best first, as `plan --format csv` prints them.

    `applications` and `prices` are each a path, a DataFrame or a list of dicts. Raises ValueError with the cause.
    """
    from dashboard.planning import plan_frame
    from dashboard.readers.tables.code_pages import keyword_encodings

    with keyword_encodings(encoding) as encodings:
        return plan_frame(table, applications, prices, query, encodings)
