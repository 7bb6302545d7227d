"""The sheets of a plan, filled in the order in which their formulas need each other."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dashboard.analysis.curves import Curve
from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.order import Order
from dashboard.analysis.plan.per_token import ApiPrice
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.plan.sharing import MOST_TRIED_IN_FULL
from dashboard.analysis.query.rates import HOURS_PER_YEAR, Rates
from dashboard.exports.spreadsheet.cells import Sheet
from dashboard.exports.spreadsheet.live import applications, columns, per_token
from dashboard.exports.spreadsheet.live.options import RUNNING, choose, own_options, serving
from dashboard.exports.spreadsheet.live.prices import CORRECT, ListedQuote, Prices
from dashboard.exports.spreadsheet.live.sharing import SharedFleet, periods
from dashboard.exports.spreadsheet.live.summary import Summary
from dashboard.exports.spreadsheet.live.table import Block, LiveSheet, SheetRow
from dashboard.exports.spreadsheet.live.terms import (
    AND,
    COUNTIF,
    IF,
    MAX,
    MIN,
    NEVER,
    OR,
    ROUND,
    SUM,
    SUM_OF,
    Expression,
    among,
    term,
)

MOST_CURVES, FEWEST_CURVES = 100, 5  # over all applications, and for each


class Inputs(NamedTuple):
    entries: Sequence[Entry]
    beside: Sequence[Entry]  # listed below the total, and not added to it
    rates: Rates
    plan: Portfolio | None  # None for a single demand
    offers: Sequence[ListedQuote]
    api_prices: Mapping[str, ApiPrice]  # by the ID of its row

    @property
    def from_bids(self) -> bool:
        return bool(self.plan and self.plan.from_bids)


def row_ids(entries: Sequence[Entry]) -> list[str]:
    """Those that they have in a purchase, else by their places."""
    return [entry.application.id or f"row{place}" for place, entry in enumerate(entries, 1)]


class PlanModel:
    def __init__(self, inputs: Inputs) -> None:
        self._inputs, plan, entries = inputs, inputs.plan, inputs.entries
        self.summary, self.applications = Summary(plan, inputs.rates), LiveSheet(columns.PLAN, columns.PLAN_COLUMNS)
        self.api_prices = LiveSheet(columns.API_PRICES, columns.API_PRICE_COLUMNS)
        self._api, self._options = (
            LiveSheet(columns.API, columns.API_COLUMNS),
            LiveSheet(columns.OPTIONS, columns.OPTION_COLUMNS),
        )
        self._workings = LiveSheet(columns.WORKINGS, columns.WORKING_COLUMNS)
        self._points, self._hours = (
            LiveSheet(columns.POINTS, columns.POINT_COLUMNS),
            LiveSheet(columns.HOURS, columns.HOUR_COLUMNS),
        )
        self._shared = [order for order in plan.orders if order.is_shared] if plan else []
        self._capped = bool(plan and plan.is_capped)

        self._rows = {entry: applications.add_application(self.applications, entry) for entry in entries}
        for row, row_id in zip(self._rows.values(), row_ids(entries), strict=True):
            row["id"] = row_id
        total = self.applications.add(name="Total")
        self._rows |= {entry: applications.add_application(self.applications, entry) for entry in inputs.beside}
        self._needs = {
            entry: applications.add_need(self._workings, row, plan.query if plan else entry.query)
            for entry, row in self._rows.items()
        }
        self._counted = Block([self._needs[entry] for entry in entries])
        self._serving = {entry: serving(entry.sizing) if entry.sizing else [] for entry in self._rows}
        most = max(FEWEST_CURVES, MOST_CURVES // len(self._rows))
        self._curves = {entry: self._listed(entry, curves, most) for entry, curves in self._serving.items()}
        self.leaves_out_curves = any(len(self._curves[one]) < len(self._serving[one]) for one in self._rows)
        curves = (curve for some in self._curves.values() for curve in some)
        self.prices = Prices(
            curves, inputs.offers, inputs.rates, self.summary.utilization, spare_rows=not inputs.from_bids
        )
        self._ladders = {entry: self._size_alone(entry) for entry in self._rows}
        held = [*plan.order_of, *plan.unserved] if plan and not plan.is_each_best else None
        applications.count_alternatives({entry: self._needs[entry] for entry in entries}, held)
        self._fleets = {
            entry: fleet for order in self._shared for fleet in [self._share(order)] for entry in order.entries
        }
        self._show_fleets()
        if plan:
            self._compare(plan)
        self._sum_up(total)

    def sheets(self) -> list[Sheet]:
        currency = self._inputs.rates.currency
        api = [self.api_prices.sheet(currency, printed="id"), self._api.sheet(currency, frozen=1, printed="load")]
        return [
            self.summary.table.sheet(currency),
            self.applications.sheet(currency, frozen=1, printed="choice", page_break="users"),
            self.prices.table.sheet(currency, frozen=1, printed="utilization"),
            *(api if self._api.rows else ()),
            self._options.sheet(currency, frozen=2, printed="break_even"),
            *(one.sheet(currency, hidden=True) for one in (self._workings, self._points, self._hours) if one.rows),
        ]

    def _order(self, entry: Entry) -> Order | None:
        return self._inputs.plan.order_of.get(entry) if self._inputs.plan else None

    def _listed(self, entry: Entry, curves: Sequence[Curve], most: int) -> list[Curve]:
        """The best, with the one that the plan buys and the buyer's own, which come last."""
        order, sizing = self._order(entry), entry.sizing
        if sizing is None:
            return []
        contends = {curve: sizing.selection.contenders[sizing.selection.positions[curve.id]] for curve in curves}
        best = [curve for curve in curves if contends[curve]][:most]
        own = [curve for curve in curves if not contends[curve]]
        return list(dict.fromkeys([*([order.fleet.curve] if order else []), *best, *own]))

    def _size_alone(self, entry: Entry) -> Block:
        """Gives its measured points."""
        need, order, first = self._needs[entry], self._order(entry), len(self._points.rows)
        options = [
            option
            for curve in self._curves[entry]
            if entry.sizing
            for option in own_options(entry.sizing, curve, need, self._options, self._points, self.prices)
        ]
        held = order if self._capped and order and not order.is_shared else None
        choose(need, options, (*RUNNING, "concurrency", "system_tps"), held)
        for option in options:
            option.row["break_even"] = self.prices.break_even(option.row, option.point, need)
        return Block(self._points.rows[first:])

    def _together(self, entries: Sequence[Entry], held: Order | None) -> SharedFleet:
        first, *others = entries
        name = f"{first.name} with {others[0].name if len(others) == 1 else f'{len(others)} others'}"
        fleet = SharedFleet({one: self._needs[one] for one in entries}, self._counted, self._workings.add(name=name))
        assert first.sizing
        selection = first.sizing.selection
        common = [
            curve
            for curve in self._curves[first]
            if selection.contenders[selection.positions[curve.id]]
            and all(curve in self._serving[one] for one in others)
        ]
        most = max(FEWEST_CURVES, MOST_CURVES // periods(len(entries)) // len(self._shared))
        self.leaves_out_curves |= len(common) > most
        fleet.size(common[:most], self._options, self._hours, self.prices, held)
        return fleet

    def _share(self, order: Order) -> SheetRow:
        """They share while that costs less, or whatever it costs if it was chosen for the cap."""
        shared = self._together(order.entries, order if self._capped else None)
        shared.tell_members()
        fleet, needs = shared.row, self._counted
        belongs = among(needs["key"], fleet["key"])
        alike = SUM_OF(belongs * needs["priced"].eq(fleet["priced"]) * (needs["place"] > 0)).eq(len(order.entries))
        saves = AND(alike, fleet["outlay"] < SUM_OF(belongs * needs["outlay"]) - 1e-7)
        fleet["together"] = IF(AND(fleet["place"] > 0, self._capped or saves), 1, 0)
        return fleet

    def _show_fleets(self) -> None:
        for entry, row in self._rows.items():
            need, order = self._needs[entry], self._order(entry)
            if entry in self._inputs.beside:
                need["counts"] = 1
            sharers = [self._rows[one] for one in order.entries] if order else []
            applications.show_fleet(row, need, self._fleets.get(entry), sharers)

    def _compare(self, plan: Portfolio) -> None:
        models = {model.casefold(): model for entry in plan.entries if (model := entry.query.model)}
        compared: dict[Entry, list[SheetRow]] = {}
        for place, (key, model) in enumerate(models.items(), 1):
            given = {row: price for row, price in self._inputs.api_prices.items() if price.model.casefold() == key}
            prices = [
                per_token.add_api_price(self.api_prices, row_id, model, price, plan.rates.currency)
                for row_id, price in (given.items() or [(f"new {place}", None)])
            ]
            for entry in (one for one in plan.entries if (one.query.model or "").casefold() == key):
                adds, need = self._adds(entry, priced=bool(given)), self._needs[entry]
                for price in prices:
                    row = per_token.compare(self._api, entry, self._rows[entry], need, price, adds)
                    compared.setdefault(entry, []).append(row)
                    if self._ladders[entry].rows:
                        per_token.judge_break_even(row, need, self._ladders[entry])
        for order in self._shared:
            per_token.compare_whole(self._api, self._fleets[order.entries[0]], [compared[one] for one in order.entries])

    def _adds(self, entry: Entry, *, priced: bool) -> Expression | None:
        """How much less a year its shared fleet would cost without it."""
        fleet, order = self._fleets.get(entry), self._order(entry)
        if not (fleet and order):
            return None
        shares = AND(fleet["together"] > 0, fleet["priced"] > 0)
        rest = [other for other in order.entries if other is not entry]
        if len(rest) > 1 and (len(rest) >= MOST_TRIED_IN_FULL or not priced):
            return IF(shares, "see the page", "")
        without = SUM(*(self._needs[other]["outlay"] for other in rest))
        if len(rest) > 1:
            others = self._together(rest, None).row
            without = MIN(without, IF(others["place"] > 0, others["outlay"], NEVER))
        return IF(shares, MAX(0, ROUND(fleet["outlay"] - without, 6)) * HOURS_PER_YEAR, "")

    def _sum_up(self, total: SheetRow) -> None:
        rows, plan = Block([self._rows[entry] for entry in self._inputs.entries]), self._inputs.plan
        faults = SUM(self._counted["fault"])
        if self.prices.table.rows:
            faults += COUNTIF(Block(self.prices.table.rows)["check"], CORRECT)
        lost = term(False)
        if plan and self._capped:
            apart = (fleet["together"].eq(0) for fleet in dict.fromkeys(self._fleets.values()))
            lost = OR(SUM(self._counted["unserved"]) > len(plan.unserved), *apart)
        applications.fill_total(total, rows, OR(faults > 0, lost))
        self.summary.fill(rows, self._counted, total, faults > 0, lost)
        self.summary.list_fleets(rows.rows, self._inputs.rates.currency)
