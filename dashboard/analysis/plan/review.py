"""A purchase, read cell by cell: what is at fault, and the plan that the rest gives."""

import datetime
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from dashboard.analysis.curves import Results
from dashboard.analysis.plan.application import Application, Entry, read_application
from dashboard.analysis.plan.basis import Basis
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.analysis.plan.bids.stored import CheckName, Decision, Overruling, Result
from dashboard.analysis.plan.bids.tender import Tender
from dashboard.analysis.plan.bids.terms import read_bid_terms
from dashboard.analysis.plan.hours import doubt_about
from dashboard.analysis.plan.per_token import ApiPrice, read_api_price
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.plan.purchase import QUERY_SETTINGS, Purchase, PurchaseError, Row, Table
from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.prices import Faults, check_currency, read_terms
from dashboard.analysis.query.quotes import QuoteBook
from dashboard.analysis.query.rates import NO_RATES, Rates
from dashboard.analysis.ranking.costs import money
from dashboard.results.models import model_name

_TITLES = {"applications": "Applications", "quotes": "Quotes", "api_prices": "API prices", "settings": "Settings"}
_LEAST_LIKELY_BUDGET = 1000


class Fault(NamedTuple):
    table: Table | Literal["settings"]
    row: str  # its ID; empty for a setting
    field: str
    cause: str
    number: int = 0  # of the row, from 1

    def __str__(self) -> str:
        place = ", ".join(filter(None, (_TITLES[self.table], f"row {self.number}" if self.number else "", self.field)))
        return f"{place}: {self.cause}"


class Review:
    """`results` must hold the purchase's own curves. A row at fault is not used; an empty one is passed over."""

    def __init__(self, purchase: Purchase, results: Results, today: datetime.date | None = None) -> None:
        self.purchase, self.results, self.today = purchase, results, today or datetime.date.today()
        self.faults: list[Fault] = []
        self.questions: list[Fault] = []  # about cells that are used, but may be slips
        self.query, self.currency, utilization = self._settings()
        self.bid_terms, faults = read_bid_terms(purchase.settings)
        self.faults += [Fault("settings", "", field, cause) for field, cause in faults.items()]
        self.applications = list(self._applications())
        self.rates, self.api_prices = self._rates(utilization), list(self._api_prices())
        if any(fault.field == "currency" for fault in self.faults):  # figures would be in one that nobody chose
            self.rates, self.api_prices = NO_RATES, []

    @cached_property
    def plan(self) -> Portfolio:
        incomplete = any(fault.table in ("settings", "applications") for fault in self.faults)
        rates = self.tender.rates(self.rates.utilization) if self.purchase.bids else self.rates
        entries = self.tender.entries(rates) if self.purchase.bids else None
        return Portfolio(
            self.results,
            self.applications,
            self.query,
            rates,
            self.api_prices,
            incomplete=incomplete,
            lacks_a_quote=self.lacks_a_quote,
            from_bids=entries,
        )

    @property
    def lacks_a_quote(self) -> bool:
        """Whether one is at fault that is, or may be, for a system with results on an application's model."""
        faulty = {fault.row for fault in self.faults if fault.table == "quotes"}
        if self.purchase.bids or not faulty:
            return False
        book, rows = QuoteBook(self.results), {row["id"]: row for row in self.purchase.quotes}
        covered = (book.models(rows.get(row_id, {})) for row_id in faulty)
        return any(not models or self._models & {model.casefold() for model in models} for models in covered)

    @property
    def _models(self) -> set[str]:
        return {str(one.parameters["model"]).casefold() for one in self.applications}

    @cached_property
    def lots(self) -> list[Lot]:
        """One for each application. A row at fault has none, but keeps its number."""
        numbers = {row["id"]: place for place, (_, row) in enumerate(self._filled("applications"), 1)}
        # Bidders are asked for MLPerf results, whatever sized the plan.
        asked = (one._replace(load_test=None) for one in self.applications)
        return [Lot.of(numbers[one.id], Entry.of(self.results, one, self.query, NO_RATES)) for one in asked]

    @cached_property
    def tender(self) -> Tender:
        """The bids, checked and ranked. Once there are any, the plan knows no other system or price."""
        return Tender(
            self.results,
            self.lots,
            self.purchase.placed_bids(),
            self.purchase.decisions,
            self.currency,
            self.bid_terms.years,
        )

    def overruled(self, bid_id: str, check: CheckName, result: Result, reason: str) -> Purchase:
        """The purchase with the buyer's result for a check, which holds until its figures change."""
        if (offer := self.tender.offer(bid_id)) is None:
            raise PurchaseError("That bid is in no lot of the purchase.")
        mark = offer.check(check).mark
        return self.purchase.with_overruling(bid_id, Overruling(check=check, result=result, reason=reason, of=mark))

    def decided(self, lot_id: str, bid_id: str | None, reason: str) -> Purchase:
        """The purchase with a lot awarded to a bid, or with None to nobody."""
        offer = self.tender.offer(bid_id or "")
        if self.tender.lot(lot_id) is None or (bid_id and (offer is None or offer.lot.id != lot_id)):
            raise PurchaseError("That bid is not in that lot.")
        if offer and offer.verdict == "fails":
            raise PurchaseError(
                f"The bid of {offer.label} fails. To choose it, first overrule the checks that it fails."
            )
        mark = offer.mark if offer else ""
        return self.purchase.with_decision(Decision(lot=lot_id, bid=bid_id or "", reason=reason, of=mark))

    @cached_property
    def changes(self) -> list[str]:
        """In the published results, since the purchase was saved."""
        return self.purchase.basis.changes(self.plan, self.results) if self.purchase.basis else []

    def saved(self) -> Purchase:
        """The purchase with the results that it rests on today, to be written to a file."""
        return self.purchase.model_copy(update={"basis": Basis.of(self.plan, self.results, self.today)})

    def _settings(self) -> tuple[Query, str, float]:
        settings = self.purchase.settings
        query, problems = Query.read({name: settings.get(name) for name in QUERY_SETTINGS})
        currency, utilization, faults = read_terms(settings)
        try:
            check_currency(settings.get("budget", "").casefold().removesuffix("a year"), currency)
        except ValueError as error:
            faults["budget"], query = str(error), query.but(budget=None)
        self.faults += [Fault("settings", "", field, cause) for field, cause in (dict(problems) | faults).items()]
        if query.purchase_by and query.purchase_by < self.today:
            self.questions.append(Fault("settings", "", "purchase_by", f"{query.purchase_by} is past. Is that meant?"))
        if query.budget and query.budget < _LEAST_LIKELY_BUDGET:
            cause = f"It is read as {money(query.budget, currency)} a year. Is {query.budget:g}M meant?"
            self.questions.append(Fault("settings", "", "budget", cause))
        return query, currency, utilization

    def _filled(self, table: Table) -> Iterator[tuple[int, Row]]:
        return ((number, row) for number, row in enumerate(self.purchase.rows(table), 1) if len(row) > 1)

    def _note(self, table: Table, number: int, row: Row, faults: Faults) -> None:
        self.faults += [Fault(table, row["id"], field, cause, number) for field, cause in faults.items()]

    def _applications(self) -> Iterator[Application]:
        picks = set()
        for number, row in self._filled("applications"):
            application, faults = read_application(row, f"Application {number}")
            self._note("applications", number, row, faults)
            if application and (doubt := doubt_about(row.get("hours", ""))):
                self.questions.append(Fault("applications", row["id"], "hours", doubt, number))
            if application and application.picked and application.choice:
                if application.choice.casefold() in picks:
                    cause = "An earlier alternative is picked too, and counts."
                    self.questions.append(Fault("applications", row["id"], "picked", cause, number))
                picks.add(application.choice.casefold())
            yield from [application] if application else []

    def _rates(self, utilization: float) -> Rates:
        book = QuoteBook(self.results)
        for number, row in self._filled("quotes"):
            self._note("quotes", number, row, book.add(row, self.currency))
        return book.rates(self.currency, utilization)

    def _api_prices(self) -> Iterator[ApiPrice]:
        used = self._models
        for number, row in self._filled("api_prices"):
            if not row.keys() & {"input", "output"}:  # like a quote, it waits for its price
                continue
            price, faults = read_api_price(row, self.currency)
            self._note("api_prices", number, row, faults)
            if price and used and price.model.casefold() not in used:
                cause = f"No application uses {model_name(price.model)}."
                self.questions.append(Fault("api_prices", row["id"], "model", cause, number))
            yield from [price] if price else []
