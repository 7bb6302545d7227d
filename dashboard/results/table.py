"""Points as one DataFrame, and back."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, get_args, get_type_hints

import pandas as pd
import pyarrow as pa

from dashboard.results.point import Point
from dashboard.results.systems import system_id

COLUMN_TYPES: dict[str, type] = {name: (get_args(hint) or (hint,))[0] for name, hint in get_type_hints(Point).items()}
COLUMNS = tuple(COLUMN_TYPES)
# `system_id` is worked out on the way out, and never stored or read back, so it cannot go stale.
PUBLIC_COLUMNS = (*COLUMNS, "system_id")
REQUIRED_COLUMNS = tuple(name for name in COLUMNS if name not in Point._field_defaults)

_ARROW_TYPES = {str: pa.large_string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
_NULLABLE_DTYPES = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}
SCHEMA = pa.schema([(name, _ARROW_TYPES[kind]) for name, kind in COLUMN_TYPES.items()])


def to_table(points: Iterable[Point]) -> pd.DataFrame:
    columns: list[Any] = list(zip(*points, strict=True)) or [()] * len(COLUMNS)
    return from_arrow(pa.table([list(column) for column in columns], schema=SCHEMA))


def to_points(table: pd.DataFrame) -> list[Point]:
    return points_of(to_arrow(table))


def public_rows(points: Sequence[Point]) -> Iterator[tuple[Any, ...]]:
    """Each point under PUBLIC_COLUMNS."""
    ids = _system_ids(points)
    return ((*point, ids[point.curve_id]) for point in points)


def public_table(table: pd.DataFrame) -> pd.DataFrame:
    """The table under PUBLIC_COLUMNS."""
    ids = _system_ids(to_points(table.sort_values("concurrency", kind="stable").drop_duplicates("curve_id")))
    return table.assign(system_id=table["curve_id"].map(ids).astype("str"))


def _system_ids(points: Iterable[Point]) -> dict[str, str]:
    heads: dict[str, Point] = {}
    for point in sorted(points, key=lambda point: point.concurrency):
        heads.setdefault(point.curve_id, point)
    return {curve_id: system_id(head) for curve_id, head in heads.items()}


def points_of(rows: pa.Table) -> list[Point]:
    return list(map(Point._make, zip(*(column.to_pylist() for column in rows.columns), strict=True)))


def from_arrow(rows: pa.Table) -> pd.DataFrame:
    table: pd.DataFrame = rows.to_pandas(types_mapper=_NULLABLE_DTYPES.get, ignore_metadata=True)
    return table


def to_arrow(table: pd.DataFrame) -> pa.Table:
    """The table under the fixed schema. Optional columns that it lacks take their defaults."""
    if missing := [name for name in REQUIRED_COLUMNS if name not in table]:
        raise ValueError(f"the table has no column {', '.join(missing)}")
    columns = []
    for field in SCHEMA:
        default = Point._field_defaults.get(field.name)
        try:
            if field.name in table:
                column = pa.array(table[field.name], from_pandas=True).cast(field.type)
            else:
                column = pa.nulls(len(table), field.type)
        except pa.ArrowException as error:
            raise ValueError(f"column {field.name}: {error}") from error
        columns.append(column if default is None else column.fill_null(default))
    return pa.table(columns, schema=SCHEMA)
