"""Rows of quotes, each for a system or for one curve, as the rates of every curve that they cover."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from dashboard.analysis.curves import Curve, Results
from dashboard.analysis.query.prices import MAX_QUOTES_PER_CURVE, Faults, is_blank, quoted, read_power, read_quote
from dashboard.analysis.query.rates import Quote, Rates
from dashboard.results.point import OWN_PREFIX
from dashboard.results.systems import system_id

QUOTE_FIELDS = ("system_id", "curve_id", *Quote._fields, "power_kw")


class QuoteBook:
    """Quotes, checked as they are added. `any_own`: the user has curves beyond `results`."""

    def __init__(self, results: Results, *, any_own: bool = False) -> None:
        self._results, self._any_own = results, any_own
        self._offers: dict[str, list[Quote]] = {}
        self._power_kw: dict[str, float] = {}

    @cached_property
    def systems(self) -> dict[str, list[Curve]]:
        """Each system's curves, of every model."""
        found: dict[str, list[Curve]] = {}
        for model in self._results.curve_counts:
            for curve in self._results.of_model(model).curves:
                found.setdefault(system_id(curve.head), []).append(curve)
        return found

    def subject(self, row: Mapping[str, Any]) -> tuple[dict[str, str], Faults]:
        """What the row is for, as its `curve_id` or else its `system_id`. A system may be given by name."""
        field = "system_id" if is_blank(row.get("curve_id")) else "curve_id"
        written = str(row.get(field) or "").strip()
        if not written:
            return {}, {field: "A system is needed"}
        exact = next(filter(self._results.model_of, (written, written.lower())), None)
        if exact or (self._any_own and written.lower().startswith(OWN_PREFIX)):
            return {"curve_id": exact or written.lower()}, {}
        if field == "curve_id":
            return {}, {field: f"No curve has the ID “{written}”"}
        found = {written} if written in self.systems else self._named.get(_squeezed(written), set())
        if len(found) > 1:
            return {}, {field: f"{quoted(written)} names {len(found)} systems; use an ID, such as {min(found)}"}
        if found:
            return {field: min(found)}, {}
        return {}, {field: f"No system has the ID or name “{written}”{self._suggestion(written)}"}

    def _suggestion(self, written: str) -> str:
        """Part of a name is never taken for the system: a price on the wrong one would go unseen."""
        part = _squeezed(written)
        found = {system for name, systems in self._named.items() if part in name for system in systems}
        return f" (is “{self.systems[min(found)][0].label}” meant?)" if part and len(found) == 1 else ""

    def models(self, row: Mapping[str, Any]) -> set[str]:
        """Those that the row's system or curve has results for; none if it names neither."""
        subject = self.subject(row)[0]
        of_system = (curve.head.model for curve in self.systems.get(subject.get("system_id", ""), ()))
        return set(filter(None, (*of_system, self._results.model_of(subject.get("curve_id", "")))))

    def add(self, row: Mapping[str, Any], currency: str) -> Faults:
        """A row at fault adds nothing. One without a price may still give a system's kW."""
        (subject, faults), (quote, of_quote) = self.subject(row), read_quote(row, currency)
        power_kw, of_power = read_power(row)
        if faults := faults | of_quote | of_power:
            return faults
        covered = [curve.id for curve in self.systems[subject["system_id"]]] if "system_id" in subject else []
        covered = covered or [subject["curve_id"]]
        if quote and any(len(self._offers.get(one, ())) >= MAX_QUOTES_PER_CURVE for one in covered):
            return {"price": f"A system takes at most {MAX_QUOTES_PER_CURVE} quotes"}
        for curve_id in covered:
            if quote and quote not in self._offers.setdefault(curve_id, []):
                self._offers[curve_id].append(quote)
            if power_kw:  # where quotes disagree, the highest is the safe one
                self._power_kw[curve_id] = max(power_kw, self._power_kw.get(curve_id, 0))
        return {}

    def rates(self, currency: str, utilization: float) -> Rates:
        return Rates.of_several(self._offers, self._power_kw, currency, utilization)

    @cached_property
    def _named(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for system, curves in self.systems.items():
            for name in (system, *_names(curves)):
                found.setdefault(_squeezed(name), set()).add(system)
        return found


def _names(curves: Iterable[Curve]) -> set[str]:
    names = {curve.label for curve in curves}
    heads = [curve.head for curve in curves if curve.head.system]
    return names | {f"{who or ''} {head.system}" for head in heads for who in ("", head.organization)}


def _squeezed(name: str) -> str:
    """So that "google 72x gb300" is "Google · 72× GB300"."""
    return "".join(filter(str.isalnum, name.casefold().replace("×", "x")))
