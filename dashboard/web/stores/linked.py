"""The purchase that a link to the Plan page describes, laid over the visitor's own."""

from functools import cached_property
from typing import Any

from dashboard.analysis.plan.application import ALLOWANCES, NEEDS, load_test_of
from dashboard.analysis.plan.fleet import has_demand
from dashboard.analysis.plan.purchase import QUERY_SETTINGS, REQUEST_DETAILS, Purchase
from dashboard.analysis.query.parameters import DEFAULTS, Query, spell
from dashboard.analysis.query.prices import linked_rates, read_terms
from dashboard.web.stores.purchase import Desk, digest

PLAN_PATH = "/plan"
_SETTINGS = (*ALLOWANCES, "budget", "power_cap", "share")
_BROUGHT = ("users", "tokens_per_s", "shared_prices", *_SETTINGS)
WITHOUT_A_PLAN: dict[str, Any] = {name: DEFAULTS[name] for name in _BROUGHT}


def details_of(query: Query) -> dict[str, str]:
    return {name: text for name, text in query.parameters().items() if name in REQUEST_DETAILS}


class Linked:
    """The first change takes the link in, unless that would displace something saved. Then the visitor is asked."""

    def __init__(self, saved: Purchase, query: Query, desk: Desk) -> None:
        brought = {name: text for name, text in query.parameters().items() if name in _BROUGHT}
        self.digest = digest([brought, query.model]) if brought else ""
        self.is_taken = desk.just_taken and self.digest == desk.link
        self.brings = {} if self.is_taken else brought
        self._saved, self._query = saved, query.but(**WITHOUT_A_PLAN) if self.is_taken else query

    @cached_property
    def displaces(self) -> bool:
        saved, settings = self._saved, self._saved.settings
        priced = saved.quotes or saved.api_prices or "budget" in settings.keys() - self.brings.keys()
        return bool(
            (has_demand(self._query) and saved.applications)
            or ("shared_prices" in self.brings and priced)
            or any(settings.get(name, text) != text for name, text in self.brings.items() if name in _SETTINGS)
        )

    @property
    def application(self) -> dict[str, str]:
        needs = {name: text for name, text in self._query.parameters().items() if name in NEEDS}
        return needs | ({"load_test": key} if (key := load_test_of(self._query)) else {})

    @property
    def settings(self) -> dict[str, str]:
        """A demand comes with all of the link's assumptions, so that it gives the figures that its sender saw."""
        names = QUERY_SETTINGS if has_demand(self._query) else _SETTINGS
        return {name: text for name, text in self._query.parameters().items() if name in names}

    @cached_property
    def purchase(self) -> Purchase:
        """Without any application, it has one to fill in, with the link's model and limits."""
        purchase = self._saved
        if has_demand(self._query) and purchase.applications:
            terms = {name: text for name, text in purchase.settings.items() if name not in QUERY_SETTINGS}
            purchase = Purchase(settings=terms, quotes=purchase.quotes)
        if not purchase.applications:
            purchase = purchase.with_rows("applications", [self.application])
        if prices := self.prices:
            if read_terms(prices.settings)[0] != read_terms(purchase.settings)[0]:  # nothing is converted
                purchase = purchase.with_rows("api_prices", []).with_settings(budget=None)
            purchase = purchase.with_settings(**{"utilization": None} | prices.settings)
            purchase = purchase.with_rows("quotes", prices.quotes)
        return purchase.with_settings(**self.settings)

    @cached_property
    def prices(self) -> Purchase | None:
        if not self._query.shared_prices:
            return None
        rates = linked_rates(self._query.shared_prices)
        rows = (
            {name: spell(value) for name, value in quote._asdict().items() if value and value != "always"}
            | {"curve_id": curve_id, "power_kw": rates.power_kw.get(curve_id)}
            for curve_id in rates.quotes
            for quote in rates.offers(curve_id)
        )
        utilization = f"{rates.utilization * 100:.12g}" if rates.utilization != 1 else None
        return Purchase().with_settings(currency=rates.currency, utilization=utilization).with_rows("quotes", rows)
