"""A buyer's work as one document. Every cell is kept as it was typed, and is judged only when the plan is made."""

import itertools
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from dashboard.analysis.plan.application import ALLOWANCES, APPLICATION_FIELDS, MAX_APPLICATIONS
from dashboard.analysis.plan.basis import Basis
from dashboard.analysis.plan.bids.lots import lot_for
from dashboard.analysis.plan.bids.stored import MAX_BIDS, Bid, Correction, Decision, Overruling
from dashboard.analysis.plan.bids.terms import BID_SETTINGS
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
SETTINGS = (*QUERY_SETTINGS, "currency", "utilization", *BID_SETTINGS)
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
    bids: list[Bid] = Field(default=[], max_length=MAX_BIDS)
    decisions: list[Decision] = []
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
        if len({bid.id for bid in self.bids if 0 < len(bid.id) <= _LONGEST_ID}) < len(self.bids):
            raise ValueError("bids: each needs an id of its own")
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
        unused = {name for name in ("bids", "decisions") if not getattr(self, name)}
        parts = self.model_dump(mode="json", exclude={"curves", *unused}, exclude_none=True)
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
        taken |= {bid.lot for bid in self.bids} | {decision.lot for decision in self.decisions}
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

    def placed_bids(self) -> list[Bid]:
        """With a lot for each that came before its application did."""
        return [
            bid if bid.lot else bid.model_copy(update={"lot": lot_for(bid.corrected(), self.applications)})
            for bid in self.bids
        ]

    def with_bids(self, responses: Iterable[Mapping[str, Any]], *, replacing: str | None = None) -> Self:
        """From the `source`, `cells` and `points` of each response.

        One from the same bidder, for the same lot and system, revises the bid that came in another file or before this
        call. With `replacing`, the first for that bid's lot revises it whatever it is called.
        """
        bids = {bid.id: bid for bid in self.placed_bids()}
        awarded = {decision.bid for decision in self.decisions}
        taken = {*bids, *awarded}
        unused = (one for number in itertools.count(1) if (one := f"b{number}") not in taken)
        came_in: dict[str, str] = {}
        for response in responses:
            new = Bid.model_validate(response)
            new = new.model_copy(update={"lot": lot_for(new.cells, self.applications)})
            earlier = [bid for bid in bids.values() if came_in.get(bid.id) != new.source]
            named = [bid for bid in earlier if bid.id == replacing and new.lot in ("", bid.lot)]
            alike = named or [bid for bid in earlier if bid.is_revised_by(new)]
            old = next((bid for bid in alike if bid.source == alike[-1].source), None)
            # Correcting a name may show that two files held the same bid. Neither stands beside its revision.
            for twin in (bid for bid in alike if bid.source != alike[-1].source and bid.id not in awarded):
                del bids[twin.id]
            bid = old.revised(new) if old else new.model_copy(update={"id": next(unused)})
            bids[bid.id], came_in[bid.id] = bid, new.source
        if len(bids) > MAX_BIDS:
            raise PurchaseError(f"A purchase holds at most {MAX_BIDS:,} bids, and this would make {len(bids):,}.")
        return self.model_copy(update={"bids": list(bids.values())})

    def bid(self, bid_id: str) -> Bid:
        if found := next((bid for bid in self.bids if bid.id == bid_id), None):
            return found
        raise PurchaseError("That bid is no longer in the purchase.")

    def without_bid(self, bid_id: str) -> Self:
        """And without a decision for it."""
        decisions = [one for one in self.decisions if one.bid != bid_id]
        return self.model_copy(update={"bids": [bid for bid in self.bids if bid.id != bid_id], "decisions": decisions})

    def with_bid_in(self, bid_id: str, lot_id: str) -> Self:
        return self._with_bid(bid_id, lot=lot_id)

    def with_correction(self, bid_id: str, field: str, value: object, reason: str, point: int | None = None) -> Self:
        """`point` is a place in the bid's points. The bidder's own value takes a correction back, with no reason."""
        bid = self.bid(bid_id)
        if not bid.has_cell(field, point):
            raise PurchaseError(f"“{field[:40]}” is not a cell of that bid.")
        kept = [one for one in bid.corrections if (one.field, one.point) != (field, point)]
        if _cell(value) != bid.typed(field, point):
            kept.append(Correction(field=field, point=point, value=_cell(value), reason=_needed(reason)))
        return self._with_bid(bid_id, corrections=kept)

    def with_overruling(self, bid_id: str, overruling: Overruling) -> Self:
        """`Review.overruled` makes one."""
        _needed(overruling.reason)
        kept = self.without_overruling(bid_id, overruling.check).bid(bid_id).overrulings
        return self._with_bid(bid_id, overrulings=[*kept, overruling])

    def without_overruling(self, bid_id: str, check: str) -> Self:
        return self._with_bid(bid_id, overrulings=[one for one in self.bid(bid_id).overrulings if one.check != check])

    def with_decision(self, decision: Decision) -> Self:
        """`Review.decided` makes one."""
        _needed(decision.reason)
        return self.model_copy(update={"decisions": [*self.without_decision(decision.lot).decisions, decision]})

    def without_decision(self, lot_id: str) -> Self:
        return self.model_copy(update={"decisions": [one for one in self.decisions if one.lot != lot_id]})

    def _with_bid(self, bid_id: str, **changes: object) -> Self:
        changed = self.bid(bid_id).model_copy(update=changes)
        return self.model_copy(update={"bids": [changed if bid.id == bid_id else bid for bid in self.bids]})


def _needed(reason: str) -> str:
    if not _cell(reason):
        raise PurchaseError("Give a reason: it is kept, and printed in the award memo.")
    return reason


def _filled(values: Mapping[str, object], names: Iterable[str]) -> Row:
    return {
        name: text
        for name in names
        if not isinstance(values.get(name), dict | list) and (text := _cell(values.get(name)))
    }
