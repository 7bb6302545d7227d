"""The sheet of quotes, and the formulas that give a fleet the cheapest of them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dashboard.analysis.curves import Curve
from dashboard.analysis.query.rates import HOURS_PER_YEAR, Quote, Rates
from dashboard.analysis.ranking import wording
from dashboard.exports.spreadsheet.live.columns import PRICE_COLUMNS, PRICES
from dashboard.exports.spreadsheet.live.table import Block, LiveSheet, SheetRow
from dashboard.exports.spreadsheet.live.terms import (
    AND,
    COUNT,
    COUNTA,
    IF,
    INDEX,
    ISNUMBER,
    JOIN,
    LEAST_OF,
    MAX,
    MIN,
    NEVER,
    OR,
    Expression,
    N,
    places,
)
from dashboard.results.models import model_name
from dashboard.results.point import Point
from dashboard.results.systems import system_id

CORRECT = "correct it"


class ListedQuote(NamedTuple):
    """A usable row of quotes, for one curve or for a system."""

    id: str
    quote: Quote | None
    power_kw: float | None
    curve_id: str | None = None
    system_id: str | None = None


class Prices:
    """Each system's quotes lie together, and with `spare_rows` end in an empty row for one more."""

    def __init__(
        self,
        curves: Iterable[Curve],
        offers: Sequence[ListedQuote],
        rates: Rates,
        utilization: Expression,
        *,
        spare_rows: bool,
    ) -> None:
        self.table, self.utilization = LiveSheet(PRICES, PRICE_COLUMNS), utilization
        self._rates = rates
        self._blocks: dict[str, Block] = {}
        systems: dict[str, dict[str, Curve]] = {}
        for curve in curves:
            systems.setdefault(system_id(curve.head), {})[curve.id] = curve
        for system, of_system in systems.items():
            label = wording.named(next(iter(of_system.values())))
            held = [offer for offer in offers if offer.system_id == system or offer.curve_id in of_system]
            held += [ListedQuote(f"new {len(self._blocks) + 1}", None, None, system_id=system)] * spare_rows
            rows = []
            for offer in held:
                covers = model_name(of_system[offer.curve_id].head.model) if offer.curve_id else "every model"
                rows.append(self._add(offer, label=label, covers=covers))
            self._blocks[system] = Block(rows)

    def _add(self, offer: ListedQuote, **about: str) -> SheetRow:
        typed = offer.quote._asdict() if offer.quote else {"per": "system-hour", "billing": "always"}
        row = self.table.add(**about, **typed, **offer._asdict(), currency=self._rates.currency)
        price, per, years, billing = row["price"], row["per"], row["years"], row["billing"]
        figures, bought = (price, years, row["electricity"], row["power_kw"]), per.eq("purchase")
        always = OR(billing.eq(""), billing.eq("always"))
        rented = AND(OR(per.eq("system-hour"), per.eq("accelerator-hour")), OR(always, billing.eq("when-used")))
        whole = OR(price.eq(""), AND(N(price) > 0, OR(rented, AND(bought, N(years) > 0, always))))
        row["check"] = IF(AND(COUNT(*figures).eq(COUNTA(*figures)), MIN(*figures) >= 0, whole), "", CORRECT)
        usable = AND(row["check"].eq(""), N(price) > 0)
        row.fill(
            utilization=self.utilization,
            per_system=IF(usable, IF(bought, price / (years * HOURS_PER_YEAR), per.eq("system-hour") * price), 0),
            per_accelerator=IF(AND(usable, per.eq("accelerator-hour")), price, 0),
            per_kw=IF(AND(usable, bought), N(row["electricity"]), 0),
            terms=JOIN(
                row["name"], IF(row["name"].eq(""), "", ": "), price, " per ", per, IF(always, "", ", when used")
            ),
        )
        return row

    def price(self, option: SheetRow, point: Point, hours: Expression) -> None:
        """Fill in what the option's systems draw and cost, when they are used for so many hours a day."""
        quotes, systems, used = self._blocks[system_id(point)], option["systems"], option["used"]
        covering = [row for row in quotes.rows if row.values["curve_id"] in (None, point.curve_id)]
        yours = MAX(*(row["power_kw"] for row in covering))
        option["kw"] = point.power_kw or IF(yours > 0, yours, "")
        kw = option["kw"]
        cost = quotes["per_system"] + quotes["per_accelerator"] * N(used) + quotes["per_kw"] * N(kw)
        unusable = cost.eq(0)
        if len(covering) < len(quotes.rows):
            unusable += quotes["curve_id"].ne("") * quotes["curve_id"].ne(option["curve_id"])
        costs = cost * (1 + quotes["billing"].eq("when-used") * (hours / 24 - 1)) + unusable * NEVER
        option["least"] = LEAST_OF(costs)
        option["offer"] = LEAST_OF(places(quotes["per"]) + (costs > option["least"] + 1e-9) * NEVER)
        option["each"] = IF(OR(option["least"] >= NEVER, option["at_load"].eq("dropped")), "", option["least"])
        offer, each = option["offer"], option["each"]
        option["hourly_cost"] = IF(each.eq(""), "", systems * each)
        option.fill(
            paid=IF(AND(each.ne(""), INDEX(quotes["billing"], offer).eq("when-used")), hours / 24, 1),
            annual_cost=IF(each.eq(""), "", option["hourly_cost"] * HOURS_PER_YEAR),
            up_front=IF(
                AND(each.ne(""), INDEX(quotes["per"], offer).eq("purchase")),
                systems * INDEX(quotes["price"], offer),
                "",
            ),
            quote=IF(each.eq(""), "", INDEX(quotes["terms"], offer)),
            per=IF(each.eq(""), "system-hour", INDEX(quotes["per"], offer)),
            accelerators=IF(N(systems) * N(used) > 0, systems * used, ""),
            power_kw=IF(AND(ISNUMBER(systems), ISNUMBER(kw)), systems * kw, ""),
        )

    def break_even(self, option: SheetRow, point: Point, best: SheetRow) -> Expression:
        """The price at which the option would cost what the best does."""
        quotes, offer, per = self._blocks[system_id(point)], option["offer"], option["per"]
        each = best["hourly_cost"] / option["systems"] / option["paid"]
        hardware = each - INDEX(quotes["per_kw"], offer) * N(option["kw"])
        bought = MAX(0, hardware * INDEX(quotes["years"], offer) * HOURS_PER_YEAR)
        price = IF(per.eq("purchase"), bought, IF(per.eq("accelerator-hour"), each / option["used"], each))
        moot = OR(best["hourly_cost"].eq(""), option["curve_id"].eq(best["curve_id"]), option["at_load"].eq("dropped"))
        return IF(moot, "", price)
