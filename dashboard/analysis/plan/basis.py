"""The published results that a purchase rested on when it was saved, and what has changed since."""

import datetime
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from dashboard.analysis.curves import Curve, Results
from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.fleet import Fleet
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.plan.sizing import Sizing
from dashboard.analysis.query.fields import Words
from dashboard.analysis.query.rates import NO_RATES, Rates
from dashboard.analysis.ranking.costs import short_money
from dashboard.analysis.ranking.phrases import named
from dashboard.results.criteria import all_limits
from dashboard.results.models import model_name
from dashboard.results.point import Point, Status
from dashboard.results.table import to_table
from dashboard.results.text import counted, listed, printable

_SAME_FIGURE = 1e-6
_Figure = Annotated[float, Field(ge=0, lt=1e30)]


class _Saved(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class SavedPoint(_Saved):
    concurrency: int = Field(ge=1, lt=2**31)
    system_tps: float = Field(ge=1e-9, lt=1e30)
    accelerators_used: int | None = Field(default=None, ge=0, lt=2**31)
    offline: Literal["elected", "dedicated"] | None = None
    figures: dict[str, _Figure] = {}  # power, and what limits test, by column


class SavedCurve(_Saved):
    curve_id: Words
    label: str
    model: Words
    status: Status
    availability: Words | None = None
    applications: list[Words]  # the IDs of those that it served
    points: list[SavedPoint] = Field(min_length=1)


class Basis(_Saved):
    saved_on: datetime.date
    curves: list[SavedCurve] = []  # the published ones that the plan buys
    known: dict[str, list[str]] = {}  # every published curve's ID, for each application's model

    @classmethod
    def of(cls, plan: Portfolio, results: Results, today: datetime.date) -> "Basis":
        served: dict[Curve, list[str]] = {}
        for entry, fleet in plan.served:
            # A bid's curve is not in the catalogue, but the result that it rests on may be.
            if curve := results.curve(fleet.curve.head.result_id or "") if plan.from_bids else fleet.curve:
                served.setdefault(curve, []).append(entry.application.id)
        models = dict.fromkeys(entry.query.model or "" for entry in plan.entries)
        known = {model: [one.id for one in results.of_model(model).curves if not one.is_own] for model in models}
        curves = [_saved(curve, ids) for curve, ids in served.items() if not curve.is_own]
        return cls(saved_on=today, curves=curves, known=known)

    def changes(self, plan: Portfolio, results: Results) -> list[str]:
        """Old and new results are sized for today's applications, so that an edit is never taken for news."""
        found: list[str] = []
        for saved in self.curves:
            if entries := [entry for entry in plan.entries if entry.application.id in saved.applications]:
                found += _of_curve(saved, results.curve(saved.curve_id), entries)
        for entry in () if plan.from_bids else plan.entries:
            if entry not in plan.set_aside and (known := self.known.get(entry.query.model or "")) is not None:
                found += filter(None, [_new_result(plan, entry, set(known))])
        return found


def _columns() -> list[str]:
    tested = (column for limit in all_limits() for columns in limit.columns.values() for column in columns.values())
    return ["power_kw", *dict.fromkeys(tested)]


def _saved(curve: Curve, applications: list[str]) -> SavedCurve:
    head, columns = curve.head, _columns()
    points = [
        {name: getattr(point, name) for name in SavedPoint.model_fields if name != "figures"}
        | {"figures": {name: value for name in columns if (value := getattr(point, name)) is not None}}
        for point in curve.points
    ]
    about = {name: getattr(head, name) for name in ("curve_id", "model", "status", "availability")}
    return SavedCurve.model_validate(about | {"label": curve.label, "applications": applications, "points": points})


def _of_curve(saved: SavedCurve, curve: Curve | None, entries: list[Entry]) -> Iterator[str]:
    names = listed(entry.name for entry in entries)
    result = f"The {model_name(saved.model)} result of {printable(saved.label)}"
    if curve is None:
        yield f"{result}, on which {names} rested, is no longer in the catalogue."
        return
    head = curve.head
    if saved.status == "verified" != head.status:
        yield f"{result} is no longer verified: it is {head.status}."
    elif saved.status != head.status:
        yield f"{result} is now {head.status}."
    if saved.availability != head.availability:
        yield f"{result} is now listed as {head.availability or 'of unstated availability'}."
    if _differs(saved, curve):
        before = Results(to_table(_as_point(head, point) for point in saved.points)).curve(curve.id)
        assert before
        effects = [text for entry in entries if (text := _effect(entry, before, curve))]
        yield f"{result} has changed" + (f": {'; '.join(effects)}." if effects else f", but not the fleet for {names}.")


def _differs(saved: SavedCurve, curve: Curve) -> bool:
    """A figure that was not stated then is no change."""
    now = _saved(curve, []).points
    return len(now) != len(saved.points) or any(
        (old.concurrency, old.accelerators_used) != (new.concurrency, new.accelerators_used)
        or not math.isclose(old.system_tps, new.system_tps, rel_tol=_SAME_FIGURE)
        or any(
            not math.isclose(was, new.figures.get(name, -1), rel_tol=_SAME_FIGURE) for name, was in old.figures.items()
        )
        for old, new in zip(saved.points, now, strict=True)
    )


def _as_point(head: Point, point: SavedPoint) -> Point:
    figures: dict[str, Any] = {name: point.figures.get(name) for name in _columns()}
    return head._replace(**figures, **point.model_dump(exclude={"figures"}))


def _best_of(entry: Entry, curves: list[Curve], rates: Rates) -> Fleet | None:
    assert entry.sizing
    return Sizing(replace(entry.sizing.selection, shown=tuple(curves)), entry.query, rates, entry.sizing.used).best


def _effect(entry: Entry, before: Curve, after: Curve) -> str | None:
    if not entry.sizing or entry.query.model != after.head.model:
        return None
    old, new = (_best_of(entry, [curve], entry.sizing.rates) for curve in (before, after))
    if not (old and new):
        return f"it {'no longer' if old else 'now'} serves {entry.name}" if old or new else None
    if old.systems != new.systems:
        return f"{entry.name} takes {counted(new.systems, 'system')} instead of {old.systems:,}"
    if old.accelerators and new.accelerators and old.accelerators != new.accelerators:
        return f"{entry.name} takes {counted(new.accelerators, 'accelerator')} instead of {old.accelerators:,}"
    in_doubt = (old.running.verdict, new.running.verdict) == ("meets", "unsure")
    return f"{entry.name} may now miss its limits" if in_doubt else None


def _new_result(plan: Portfolio, entry: Entry, known: set[str]) -> str | None:
    published = [curve for curve in entry.sizing.selection.shown if not curve.is_own] if entry.sizing else []
    fresh = [curve for curve in published if curve.id not in known]
    if not (fresh and (new := _best_of(entry, fresh, NO_RATES))):
        return None
    old, best = _best_of(entry, [curve for curve in published if curve.id in known], plan.rates), entry.best
    if best and best.annual_cost and best.curve in fresh:
        new, gain = best, f"for {short_money(best.annual_cost, plan.rates.currency)} a year"
        gain += f" instead of {short_money(old.annual_cost, plan.rates.currency)}" if old and old.annual_cost else ""
    elif old is None:
        gain = f"on {counted(new.systems, 'system')}"
    elif new.accelerators and old.accelerators and new.accelerators < old.accelerators:
        gain = f"on {counted(new.accelerators, 'accelerator')} instead of {old.accelerators:,}"
    else:
        return None
    serves = "serves" if new.running.verdict == "meets" else "may serve"
    quote = (
        f": get a quote for {named(new.curve)}" if new.curve.id not in plan.rates.by_curve else f": {named(new.curve)}"
    )
    return f"A new result {serves} {entry.name} {gain}{quote}."
