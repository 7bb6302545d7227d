"""A plan or a purchase as sheets with live formulas, and the notes that go with them."""

from collections.abc import Sequence
from typing import Any

from dashboard.analysis.plan import per_token_wording, purchase_wording, risk_wording
from dashboard.analysis.plan import wording as plan_wording
from dashboard.analysis.plan.application import Entry
from dashboard.analysis.plan.per_token import read_api_price
from dashboard.analysis.plan.portfolio import Portfolio
from dashboard.analysis.plan.purchase import QUERY_SETTINGS, Purchase, Table
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.parameters import CONFIDENTIAL_PARAMETERS
from dashboard.analysis.query.prices import read_power, read_quote
from dashboard.analysis.query.quotes import QuoteBook
from dashboard.analysis.query.rates import Rates
from dashboard.exports.document.plan_report import plan_sources
from dashboard.exports.notices import Notices
from dashboard.exports.spreadsheet.cells import Sheet
from dashboard.exports.spreadsheet.live.columns import API, HOURS, OPTIONS, PLAN, POINTS, PRICES, WORKINGS
from dashboard.exports.spreadsheet.live.model import FEWEST_CURVES, Inputs, PlanModel, row_ids
from dashboard.exports.spreadsheet.live.prices import ListedQuote
from dashboard.exports.spreadsheet.saved_purchase import saved_sheet

_HOW_TO_USE = (
    f"Type into the shaded cells: fleets, costs, verdicts and break-evens follow. Without bids, each system has an "
    f"empty row in {PRICES} for another quote, and an empty price is never free. Limits stay as exported. "
    f"Do not sort or add rows. {OPTIONS} has a fleet for each measured point that meets the limits. "
    f"The sums between are in the hidden sheets {WORKINGS}, {POINTS} and {HOURS}."
)
_ABOUT_APIS = (
    f"In {API}, a volume that is assumed keeps up the demand through all of its hours. Real use is likely lower, which "
    f"favours the API: enter tokens a day in {PLAN}. {per_token_wording.UNMEASURED}"
)
_ABOUT_BIDS = (
    "Only bids that stand are listed, and for an awarded lot only its winner. A fleet larger than the bid offers is "
    "dropped. A price typed here is a trial and is not read back: correct a bid on the Bids page."
)
_LEFT_OUT = "Only the best systems at the exported figures are listed. After a change, another may be cheaper."


def purchase_sheets(review: Review) -> list[Sheet]:
    plan, purchase = review.plan, review.saved()
    book, faulty = QuoteBook(review.results), {(fault.table, fault.row) for fault in review.faults}
    offers = [ListedQuote(one.curve.id, one.quote, None, one.curve.id) for one in review.tender.offers if one.curve]
    offers = (
        offers
        if plan.from_bids
        else [
            ListedQuote(row["id"], read_quote(row, review.currency)[0], read_power(row)[0], **book.subject(row)[0])
            for row in purchase.quotes
            if ("quotes", row["id"]) not in faulty and (plan.rates.quotes or plan.rates.power_kw)
        ]
    )
    read = {row["id"]: read_api_price(row, review.currency)[0] for row in purchase.api_prices}
    api_prices = {key: price for key, price in read.items() if price and price in plan.api_prices}
    return _sheets(Inputs(plan.entries, [], plan.rates, plan, offers, api_prices), purchase)


def plan_sheets(
    entries: Sequence[Entry], beside: Sequence[Entry], rates: Rates, plan: Portfolio | None = None
) -> list[Sheet]:
    """Where there is no purchase, one is made of the entries and the prices of their curves."""
    ids = dict.fromkeys(key for one in (*entries, *beside) if one.sizing for key in one.sizing.selection.positions)
    offers = [
        ListedQuote(f"q{place}.{number}", quote, rates.power_kw.get(key), key)
        for place, key in enumerate(ids)
        for number, quote in enumerate(rates.offers(key) or [None] * (key in rates.power_kw))
    ]
    api_prices = {f"p{place}": price for place, price in enumerate(plan.api_prices if plan else ())}
    linked = (plan.query if plan else entries[0].query).parameters()
    private = () if plan else (*CONFIDENTIAL_PARAMETERS, "power_cap")
    settings = {name: linked[name] for name in QUERY_SETTINGS if name in linked and name not in private}
    purchase = (
        Purchase()
        .with_settings(**settings, currency=rates.currency, utilization=f"{rates.utilization * 100:.12g}")
        .with_rows("applications", map(_as_typed, entries, row_ids(entries)))
        .with_rows("quotes", [offer._asdict() | (offer.quote._asdict() if offer.quote else {}) for offer in offers])
        .with_rows("api_prices", [price._asdict() | {"id": key} for key, price in api_prices.items()])
    )
    return _sheets(Inputs(entries, beside, rates, plan, offers, api_prices), purchase)


def plan_notes(plan: Portfolio | None, notices: Notices) -> list[tuple[str, str]]:
    """Rows for a sheet of notes."""
    said = (f"{purchase_wording.headline(plan)}.", purchase_wording.recommendation(plan)) if plan else ()
    return [
        *(("Plan, as exported", text) for text in (*said, *(purchase_wording.verdicts(plan) if plan else ())) if text),
        *(("Risk, as exported", text) for text in (risk_wording.risks(plan) if plan else ())),
        ("Plan: how to use it", _HOW_TO_USE),
        *([("Plan: APIs", _ABOUT_APIS)] if plan else ()),
        ("Plan: assumptions", f"{plan_wording.ASSUMPTIONS} {notices.derived}"),
        *(("Plan: sources", text) for text in (plan_sources(plan, notices, FEWEST_CURVES) if plan else ())),
    ]


def _as_typed(entry: Entry, row_id: str) -> dict[str, object]:
    one = entry.application
    usage = {"name": entry.name, "id": row_id, "hours": one.hours.clock, "picked": one.picked or None}
    return one._asdict() | dict(one.parameters or entry.parameters) | usage


def _sheets(inputs: Inputs, purchase: Purchase) -> list[Sheet]:
    if not inputs.entries:
        return [saved_sheet(purchase, {}, {})]
    model = PlanModel(inputs)
    rows = model.applications.rows[: len(inputs.entries)]
    if model.leaves_out_curves:
        model.summary.table.add(item="Not every system is here", note=_LEFT_OUT)
    tables: dict[Table, list[dict[str, Any]]] = {
        "applications": [row.values for row in rows],
        "quotes": [row.values for row in model.prices.table.rows],
        "api_prices": [row.values for row in model.api_prices.rows],
    }
    if inputs.from_bids:
        model.summary.table.add(item="Prices are the bids'", note=_ABOUT_BIDS)
        del tables["quotes"]
    saved = saved_sheet(purchase, tables, {name: row.values for name, row in model.summary.settings.items()})
    return [*model.sheets(), saved]
