"""A buyer's work as one document. Every cell is kept as it was typed, and is judged only when the plan is made."""

import itertools
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from dashboard.analysis.plan.application import ALLOWANCES, APPLICATION_FIELDS, MAX_APPLICATIONS
from dashboard.analysis.plan.basis import Basis
from dashboard.analysis.plan.per_token import API_FIELDS, MAX_API_PRICES
from dashboard.analysis.query.parameters import spell
from dashboard.analysis.query.prices import MAX_QUOTES
from dashboard.analysis.query.quotes import QUOTE_FIELDS
from dashboard.analysis.query.selection import FILTERS
from dashboard.results.point import Problem
from dashboard.results.text import printable

FORMAT, VERSION = "endpoints-purchase", 1
Table = Literal["applications", "quotes", "api_prices"]
FIELDS: dict[Table, tuple[str, ...]] = {
    "applications": APPLICATION_FIELDS,
    "quotes": QUOTE_FIELDS,
    "api_prices": API_FIELDS,
}
MOST_ROWS: dict[Table, int] = {"applications": MAX_APPLICATIONS, "quotes": MAX_QUOTES, "api_prices": MAX_API_PRICES}
REQUEST_DETAILS = ("title", "prepared_by", "purchase_by", "margin", "paper")
QUERY_SETTINGS = (*ALLOWANCES, "round", *FILTERS, "hide", "budget", "power_cap", "share", *REQUEST_DETAILS)
SETTINGS = (*QUERY_SETTINGS, "currency", "utilization")
_LONGEST_CELL = 50_000  # `hide` lists many IDs
_LONGEST_ID = 40


class PurchaseError(ValueError):
    """A document that cannot be used, or a change that does not fit. The message can be shown as it is."""

    def __init__(self, message: str, problems: Iterable[Problem] = ()) -> None:
        super().__init__(message)
        self.problems = list(problems)  # that led to it


def _cell(value: object) -> str:
    if isinstance(value, dict | list):
        raise ValueError("must be text or a number")
    return "" if value is None else printable(spell(value)[:_LONGEST_CELL])


Row = dict[str, Annotated[str, BeforeValidator(_cell)]]


class Purchase(BaseModel):
    """Each change returns a new one. A row is its `id`, which never changes, and the cells that are filled."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    settings: Row = {}
    applications: list[Row] = []
    quotes: list[Row] = []
    api_prices: list[Row] = []
    curves: dict[str, Any] | None = None  # the buyer's own, in their store's format, which has its own version
    basis: Basis | None = None  # set on saving

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        """A misspelt limit must not pass for no limit."""
        if unknown := self.settings.keys() - set(SETTINGS):
            raise ValueError(f"settings: “{min(unknown)[:40]}” is not a setting")
        for table, fields in FIELDS.items():
            rows, ids = self.rows(table), set()
            if len(rows) > MOST_ROWS[table]:
                raise ValueError(f"{table}: there are more than {MOST_ROWS[table]:,}, the limit")
            for number, row in enumerate(rows, 1):
                if unknown := row.keys() - {"id", *fields}:
                    raise ValueError(f"{table}, row {number}: “{min(unknown)[:40]}” is not a field")
                if not 0 < len(row.get("id", "")) <= _LONGEST_ID or row["id"] in ids:
                    raise ValueError(f"{table}, row {number}: it needs an id of its own")
                ids.add(row["id"])
        return self

    @classmethod
    def read(cls, stored: object, name: str) -> Self:
        """From what `stored` gave. Raises PurchaseError, which starts with `name`."""
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise PurchaseError(f"{name}: is not a purchase.")
        version = stored.get("version")
        if type(version) is int and version > VERSION:
            cause = f"has format version {version}, and this release reads up to {VERSION}; upgrade to open it"
            raise PurchaseError(f"{name}: {cause}.")
        if type(version) is not int or version != VERSION:
            raise PurchaseError(f"{name}: is damaged (it states no format version).")
        try:
            return cls.model_validate({key: part for key, part in stored.items() if key not in ("format", "version")})
        except ValidationError as error:
            fault = error.errors()[0]
            place = ", ".join(f"row {part + 1}" if isinstance(part, int) else part[:40] for part in fault["loc"])
            cause = str(fault["ctx"]["error"]) if fault["type"] == "value_error" else fault["msg"].lower()
            raise PurchaseError(
                printable(f"{name}: is damaged ({': '.join(filter(None, (place, cause)))}).")
            ) from error

    def stored(self) -> dict[str, Any]:
        """For a browser's store and for a file."""
        parts = self.model_dump(mode="json", exclude={"curves"}, exclude_none=True)
        return {"format": FORMAT, "version": VERSION, **parts} | ({"curves": self.curves} if self.curves else {})

    def rows(self, table: Table) -> list[Row]:
        rows: list[Row] = getattr(self, table)
        return rows

    def with_settings(self, **values: object) -> Self:
        """None or a blank goes back to the default."""
        if unknown := values.keys() - set(SETTINGS):
            raise PurchaseError(f"“{min(unknown)}” is not a setting.")
        return self.model_copy(update={"settings": _filled(self.settings | values, SETTINGS)})

    def with_rows(self, table: Table, rows: Iterable[Mapping[str, object]]) -> Self:
        """In place of all its rows. Other keys are dropped, and a row without an ID of its own gets one."""
        typed = [_filled(row, ("id", *FIELDS[table])) for row in rows]
        if len(typed) > MOST_ROWS[table]:
            raise PurchaseError(
                f"The table holds at most {MOST_ROWS[table]:,} rows, and this would make {len(typed):,}."
            )
        taken = {row.get("id") for row in (*typed, *self.rows(table))}
        taken |= {one for curve in self.basis.curves for one in curve.applications} if self.basis else set()
        unused = (
            one for number in itertools.count(1) if (one := f"{table.rpartition('_')[2][0]}{number}") not in taken
        )
        by_id: dict[str, Row] = {}
        for row in typed:
            given = row.get("id", "")
            own = given if 0 < len(given) <= _LONGEST_ID and given not in by_id else next(unused)
            by_id[own] = {"id": own} | row | {"id": own}
        return self.model_copy(update={table: list(by_id.values())})

    def with_added(self, table: Table, rows: Iterable[Mapping[str, object]]) -> Self:
        return self.with_rows(table, [*self.rows(table), *rows])

    def with_cells(self, table: Table, row_id: str, **cells: object) -> Self:
        return self.with_rows(table, (row | cells if row["id"] == row_id else row for row in self.rows(table)))

    def without(self, table: Table, *row_ids: str) -> Self:
        return self.with_rows(table, (row for row in self.rows(table) if row["id"] not in row_ids))

    def with_pick(self, row_id: str, *, picked: bool = True) -> Self:
        """Make this the alternative that counts, or leave its choice to the cheapest again."""
        of = {row["id"]: row.get("choice", "").casefold() for row in self.applications}
        rows = (
            row | {"picked": "true" if picked and row["id"] == row_id else ""}
            if of[row["id"]] == of.get(row_id)
            else row
            for row in self.applications
        )
        return self.with_rows("applications", rows)

    def with_curves(self, store: dict[str, Any] | None) -> Self:
        return self.model_copy(update={"curves": store})

    def without_curve(self, curve_id: str) -> Self:
        """Without the quotes for an own curve that was removed."""
        kept = (row for row in self.quotes if curve_id not in (row.get("curve_id"), row.get("system_id")))
        return self.with_rows("quotes", kept)


def _filled(values: Mapping[str, object], names: Iterable[str]) -> Row:
    return {
        name: text
        for name in names
        if not isinstance(values.get(name), dict | list) and (text := _cell(values.get(name)))
    }
