"""What each AI serving system carries at your limits. `load` and `capacity` are the whole Python API."""

from __future__ import annotations

import os
import warnings
from typing import TYPE_CHECKING, Any

# Imports wait for the first call, so that `--help` and worker processes start without pandas.
if TYPE_CHECKING:
    import pandas as pd

__all__ = ["capacity", "load"]


def load(*paths: str | os.PathLike[str]) -> pd.DataFrame:
    """A table with one row per measured point: the published catalogue, or else the curves at `paths`.

    Curves from paths are the user's own, and so unverified. Whatever could not be read is a warning, and is
    listed in `table.attrs["problems"]`. Raises ValueError if nothing could be read.
    """
    from dashboard.readers import read_paths
    from dashboard.results.catalog import catalog_path, read_catalog
    from dashboard.results.own import as_own
    from dashboard.results.table import to_table

    points, problems = read_paths(paths)
    if paths and not points:
        raise ValueError("nothing could be read: " + "; ".join(map(str, problems)))
    for problem in problems:
        warnings.warn(str(problem), stacklevel=2)
    table = to_table(as_own(points)) if paths else read_catalog(catalog_path())
    table.attrs["problems"] = [problem._asdict() for problem in problems]
    return table


def capacity(table: pd.DataFrame, **query: Any) -> pd.DataFrame:
    """The shortlist: one row per curve, best first. Keywords are the link parameters.

    Raises ValueError, naming the keyword, if one cannot be used.
    """
    import pandas as pd

    from dashboard.analysis.capacity import answer
    from dashboard.analysis.curves import Results
    from dashboard.analysis.query import Query
    from dashboard.analysis.shortlist import SHORTLIST_COLUMNS, shortlist_rows

    rows = shortlist_rows(answer(Results(table), Query.parse(query)))
    return pd.DataFrame(rows, columns=list(SHORTLIST_COLUMNS))
