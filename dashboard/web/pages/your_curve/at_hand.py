"""The latest tables, which the open page holds so that a curve's columns can be changed."""

from typing import Any

from pydantic import TypeAdapter, ValidationError

from dashboard.web.editing import Refused
from dashboard.web.pages.your_curve.carried_tables import MOST_BYTES, MOST_TABLES, CarriedTable
from dashboard.web.stores.curves import StoredCurve

_TABLES = TypeAdapter(list[CarriedTable])
_GONE = (
    f"This page no longer has its table: it keeps the latest {MOST_BYTES // 1000} KB until a reload. "
    "Replace the curve with the same table, then press Change columns."
)


def with_tables(at_hand: Any, fresh: list[CarriedTable]) -> Any:
    """The newest first, while there is room."""
    kept: dict[tuple[str, bytes], CarriedTable] = {}
    for table in (*fresh, *_tables(at_hand)):
        if len(kept) < MOST_TABLES and len(table.content) + sum(len(content) for _, content in kept) <= MOST_BYTES:
            kept.setdefault((table.name, table.content), table)
    return _TABLES.dump_python(list(kept.values()), mode="json")


def table_of(curve: StoredCurve, at_hand: Any) -> CarriedTable:
    """With the answers that gave the curve, which after Undo are not the latest. Raises Refused."""
    for table in _tables(at_hand):
        table.choices = curve.columns.choices if curve.columns else []
        table.encoding = (curve.columns and curve.columns.encoding) or table.encoding
        if curve.files in table.read().content_ids:
            return table
    raise Refused(_GONE)


def _tables(at_hand: Any) -> list[CarriedTable]:
    try:
        return _TABLES.validate_python(at_hand)[:MOST_TABLES]
    except ValidationError:
        return []
