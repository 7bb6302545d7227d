"""A bid as the purchase keeps it: the bidder's cells as typed, and what the buyer has said about them."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from dashboard.analysis.query.parameters import spell
from dashboard.results.text import name_key, printable

MAX_BIDS, MAX_POINTS = 500, 60
_LONGEST_TEXT = 2000
Result = Literal["pass", "ask", "fail"]
CheckName = Literal["cited_result", "benchmark", "availability", "verification", "capacity", "plausibility", "price"]
CHECKS: dict[CheckName, str] = {
    "cited_result": "Cited result",
    "benchmark": "Benchmark",
    "availability": "Availability",
    "verification": "Verification",
    "capacity": "Capacity",
    "plausibility": "Plausibility",
    "price": "Price",
}
BID_FIELDS = {
    "bidder": "Bidder",
    "lot": "Lot",
    "model": "Model",
    "system": "System",
    "result_id": "Result ID",
    "accelerator": "Accelerator",
    "accelerators": "Accelerators per system",
    "precision": "Precision",
    "software": "Software",
    "division": "Division",
    "source_kind": "Measured with",
    "percentile": "Percentile",
    "status": "Review status",
    "promise": "Promise to verify",
    "availability": "Availability",
    "available_by": "Delivery date",
    "quantity": "Systems offered",
    "price": "Price",
    "per": "Price unit",
    "currency": "Currency",
    "years": "Term (years)",
    "billing": "Billing",
    "price_terms": "Price terms",
    "remarks": "Remarks",
}
POINT_FIELDS = {
    "concurrency": "Concurrency",
    "system_tps": "Throughput (tokens/s)",
    "interactivity": "Speed per user (tokens/s)",
    "ttft": "First token (ms)",
    "response": "Whole reply (s)",
    "accelerators_used": "Accelerators used",
    "power_kw": "Power (kW)",
}


def _text(value: object) -> str:
    if isinstance(value, dict | list):
        raise ValueError("must be text or a number")
    return "" if value is None else printable(spell(value)[:_LONGEST_TEXT])


Text = Annotated[str, BeforeValidator(_text)]
Cells = dict[str, str]


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Correction(_Stored):
    field: Text
    point: int | None = Field(default=None, ge=0)  # its place in the bid's points, for a field of a point
    value: Text
    reason: Text


class Overruling(_Stored):
    check: CheckName
    result: Result
    reason: Text
    of: Text  # the mark of the finding that was overruled: it holds for no other


class Decision(_Stored):
    lot: Text  # the application's ID
    bid: Text  # empty if the lot is not awarded
    reason: Text
    of: Text = ""  # the mark of the bid as it then stood


class Bid(_Stored):
    """One bidder's offer of one system for one lot."""

    id: Text = ""
    lot: Text = ""  # the application's ID, so that renaming it loses nothing
    source: Text = ""  # the file that it came in
    cells: dict[str, Text] = {}
    points: list[dict[str, Text]] = Field(default=[], max_length=MAX_POINTS)
    corrections: list[Correction] = []
    overrulings: list[Overruling] = []
    revision: int = Field(default=1, ge=1)
    changes: list[Text] = []  # since the first revision

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        unknown = self.cells.keys() - BID_FIELDS.keys()
        unknown |= {name for point in self.points for name in point} - POINT_FIELDS.keys()
        unknown |= {one.field for one in self.corrections if not self.has_cell(one.field, one.point)}
        if unknown:
            raise ValueError(f"“{min(unknown)[:40]}” is not a field")
        return self

    def has_cell(self, field: str, point: int | None) -> bool:
        return field in BID_FIELDS if point is None else field in POINT_FIELDS and 0 <= point < len(self.points)

    def typed(self, field: str, point: int | None = None) -> str:
        """As the bidder gave it."""
        return (self.cells if point is None else self.points[point]).get(field, "")

    def corrected(self, point: int | None = None) -> Cells:
        """The filled cells of the bid, or of one point, with the buyer's corrections."""
        cells = self.cells if point is None else self.points[point]
        cells = cells | {one.field: one.value for one in self.corrections if one.point == point}
        return {name: text for name, text in cells.items() if text}

    @property
    def bidder(self) -> str:
        return self.corrected().get("bidder") or f"Unnamed bidder ({self.source or self.id})"

    def is_revised_by(self, new: "Bid") -> bool:
        """The same bidder and system, as typed or as corrected, for the same lot."""

        def agrees(field: str) -> bool:
            key = name_key if field == "bidder" else str.casefold
            own = self.typed(field)
            return key(new.typed(field)) in (key(own), key(self.corrected().get(field, own)))

        # A response that names no lot may be for another on the same model, unless it is the same file.
        alike = agrees("lot") and agrees("model") and bool(new.typed("lot") or new.source == self.source)
        same_lot = alike or self.lot == new.lot != ""
        named = bool(new.typed("bidder")) or new.source == self.source
        return same_lot and named and agrees("bidder") and agrees("system")

    def revised(self, new: "Bid") -> "Bid":
        """A correction lasts only while the bidder leaves its cell as it was."""
        if "bidder" in self.cells and name_key(new.typed("bidder")) == name_key(self.typed("bidder")):
            new = new.model_copy(update={"cells": new.cells | {"bidder": self.cells["bidder"]}})
        if (new.cells, new.points) == (self.cells, self.points):
            return self
        kept, changes = [], list(self._changes(new))
        for one in self.corrections:
            if one.point is None and self.typed(one.field) == new.typed(one.field):
                kept.append(one)
            elif one.point is not None and self.points[one.point] in new.points:
                kept.append(one.model_copy(update={"point": new.points.index(self.points[one.point])}))
            else:
                cell, value = self.cell_name(one.field, one.point), f"“{one.value}”" if one.value else "empty"
                changes.append(
                    f"Your correction of {cell} to {value} no longer applies. Its reason was: “{one.reason}”"
                )
        revision = self.revision + 1
        told = [*self.changes, *(f"Revision {revision}: {text}" for text in changes)]
        update = {"corrections": kept, "revision": revision, "changes": told}
        return self.model_copy(update=update | {"source": new.source, "cells": new.cells, "points": new.points})

    def cell_name(self, field: str, point: int | None = None) -> str:
        if point is None:
            return BID_FIELDS[field]
        load = self.typed("concurrency", point)
        return f"{POINT_FIELDS[field]} {f'at concurrency {load}' if load else f'of point {point + 1}'}"

    def _changes(self, new: "Bid") -> Iterator[str]:
        for field, label in BID_FIELDS.items():
            if self.typed(field) != new.typed(field):
                yield _change(label, self.typed(field), new.typed(field))
        before, after = ({point.get("concurrency", "?"): point for point in bid.points} for bid in (self, new))
        for load in before | after:
            if load not in before or load not in after:
                yield f"The point at concurrency {load} was {'added' if load in after else 'removed'}."
                continue
            for field, label in POINT_FIELDS.items():
                if (was := before[load].get(field, "")) != (now := after[load].get(field, "")):
                    yield _change(f"{label} at concurrency {load}", was, now)


def _change(label: str, was: str, now: str) -> str:
    return f"{label} was {f'“{was}”' if was else 'empty'} and is now {f'“{now}”' if now else 'empty'}."
