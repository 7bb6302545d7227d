"""Prices and applications as files: loaded and checked."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from dashboard.analysis.curves import Results
from dashboard.analysis.plan.application import MAX_APPLICATIONS, Application, read_application
from dashboard.analysis.plan.per_token import API_FIELDS, MAX_API_PRICES, ApiPrice, read_api_price
from dashboard.analysis.plan.purchase import Purchase, PurchaseError
from dashboard.analysis.query.parameters import spell
from dashboard.analysis.query.prices import (
    MAX_QUOTES,
    Faults,
    currencies_in,
    currency_code,
    is_blank,
    read_quote,
    read_terms,
)
from dashboard.analysis.query.quotes import QUOTE_FIELDS, QuoteBook
from dashboard.analysis.query.rates import Quote, Rates
from dashboard.exports.spreadsheet.price_titles import apply_titles
from dashboard.exports.spreadsheet.saved_purchase import purchase_in_workbook
from dashboard.readers.tables.plan_tables import (
    ROW_ID_COLUMN,
    VERSION_COLUMN,
    keep_currency,
    read_api_prices,
    read_applications,
    read_prices,
)
from dashboard.readers.tables.reader import InputRow, InputTable, Withheld
from dashboard.results.point import Problem

Typed = Mapping[str, Any]  # a row's fields as a person typed them, valid or not
_OURS = (VERSION_COLUMN, ROW_ID_COLUMN)
_WORDS = ("name", "model", "choice", "system_id", "curve_id", "per", "billing")
_ROW_LOST = re.compile(r"; the row is (left out|not used)$")
_AT_A_ROW = re.compile(r"\brow \d")
_ANY_CURRENCY = "XXX"  # ISO 4217's code for none
_SHARED_SIGNS = {"$": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN"), "¥": ("JPY", "CNY")}


class LoadedApplications(NamedTuple):
    applications: list[Application]
    typed: list[Typed]  # every row that could be read, so that an editor can show those at fault too
    problems: list[Problem]
    every_row: list[Typed]  # with those that could not be read, each of which stays at fault until it is corrected


class LoadedQuotes(NamedTuple):
    rates: Rates
    typed: list[Typed]  # the usable rows, each under the ID of its system or curve
    terms: dict[str, str]  # currency and utilisation, where the file states them
    problems: list[Problem]
    every_row: list[Typed]  # as for applications


class LoadedApiPrices(NamedTuple):
    typed: list[Typed]  # the usable rows
    problems: list[Problem]
    every_row: list[Typed]


def load_prices(content: bytes, name: str, results: Results, *, any_own: bool = False) -> tuple[Rates, list[Problem]]:
    loaded = load_quotes(content, name, results, any_own=any_own)
    return loaded.rates, loaded.problems


def load_quotes(content: bytes, name: str, results: Results, *, any_own: bool = False) -> LoadedQuotes:
    """Never raises on bad input. A row at fault gives no price. `any_own`: the user has curves beyond `results`."""
    table = read_prices(content, name)
    _refuse_beyond(table, MAX_QUOTES, "prices")
    apply_titles(table)
    book = QuoteBook(results, any_own=any_own)
    usable: dict[int, Typed] = {}
    seen: dict[tuple[object, ...], Quote] = {}
    stated: dict[str, Any] = {}  # the file's currency and utilisation: those of the first usable row to give them
    for row in table.rows:
        (terms, faults), typed = _terms(row, stated), _typed(row)
        currency = terms.get("currency", "USD")
        (subject, of_subject), (quote, more) = book.subject(typed), read_quote(typed, currency)
        if is_blank(row["price"]) and is_blank(row["power_kw"]):
            more = {"price": "is empty"}
        if "system_id" in of_subject and "system_id" not in table.headers:
            of_subject = {"curve_id": "is empty"}
        faults |= more | of_subject
        # A system may have any quotes. For a curve, a second price with nothing to tell it apart is a slip.
        key = (subject.get("curve_id"), quote and quote.name, quote and quote.billing)
        if quote and key[0] and seen.get(key, quote) != quote:
            faults["curve_id"] = "an earlier row gives this curve another price"
        cells = {field: typed[field] for field in QUOTE_FIELDS[2:] if field in typed}
        faults = faults or book.add(subject | cells, currency)
        _report(table, row, faults)
        if not faults:
            seen |= {key: quote} if quote else {}
            stated = terms
            usable[row.number] = subject | cells
    rates = book.rates(stated.get("currency", "USD"), stated.get("utilization", 1.0))
    written = {"currency": rates.currency, "utilization": f"{rates.utilization * 100:.12g}"}

    def to_correct(row: InputRow) -> Typed | None:
        typed = _as_written(row)
        typed = {field: typed[field] for field in QUOTE_FIELDS if field in typed}
        if not typed.keys() & {"price", "power_kw"}:  # a system that nobody has priced
            return None
        if subject := book.subject(typed)[0]:
            typed = subject | {field: text for field, text in typed.items() if field not in QUOTE_FIELDS[:2]}
        if "price" in typed and "currency" in _terms(row, stated)[1]:
            typed["price"] += f" {row.units.get('price') or row['currency']}"
        return _at_fault(typed, row, "price", lambda cells: QuoteBook(results).add(cells, rates.currency))

    rows = [kept for row in table.every_row if (kept := usable.get(row.number) or to_correct(row))]
    return LoadedQuotes(rates, list(usable.values()), {name: written[name] for name in stated}, table.problems, rows)


def load_api_prices(content: bytes, name: str, currency: str | None) -> LoadedApiPrices:
    """Without a `currency`, each price keeps the one that it states, for the purchase that it joins to check."""

    def read(cells: Typed) -> tuple[ApiPrice | None, Faults]:
        own = currencies_in(f"{cells.get('input', '')} {cells.get('output', '')}")
        return read_api_price(cells, currency or (own[0][0] if own else _ANY_CURRENCY))

    table = read_api_prices(content, name)
    usable: dict[int, Typed] = {}
    _refuse_beyond(table, MAX_API_PRICES, "prices")
    apply_titles(table)
    for row in table.every_row:
        keep_currency(row)
    for row in table.rows:
        typed = {field: text for field, text in _typed(row).items() if field in API_FIELDS}
        price, faults = read(typed)
        _report(table, row, faults)
        if price:
            cells = {field: spell(value) for field, value in price._asdict().items()}
            usable[row.number] = cells if currency else cells | {way: typed[way] for way in ("input", "output")}
    rows = [
        usable.get(row.number) or _at_fault(typed, row, "output", lambda cells: read(cells)[1])
        for row in table.every_row
        if (typed := _as_written(row)).keys() & {"input", "output"}
    ]
    return LoadedApiPrices(list(usable.values()), table.problems, rows)


def purchase_of_tables(content: bytes, name: str, results: Results) -> tuple[Purchase, list[Problem]]:
    """Whichever of applications, quotes and API prices a table or a workbook holds. Raises PurchaseError if none.

    Rows at fault come along. Without them, the plan would be called complete and within budget.
    """
    if (saved := purchase_in_workbook(content, name)) is not None:
        return saved, []
    applications, quotes = load_applications(content, name), load_quotes(content, name, results, any_own=True)
    api_prices = load_api_prices(content, name, quotes.rates.currency if quotes.typed else None)
    parts = (applications, quotes, api_prices)
    # What a reader says of a file that is not its own kind is no news.
    problems = [
        one
        for part in parts
        for one in part.problems
        if part.typed or isinstance(one, Withheld) or _AT_A_ROW.search(one.message)
    ]
    if not any(part.typed for part in parts):
        causes = dict.fromkeys(one.message for one in problems or (*applications.problems, *quotes.problems))
        raise PurchaseError(f"{name}: nothing could be read: {'; '.join(causes)}.")
    purchase = Purchase().with_settings(**quotes.terms).with_rows("applications", applications.every_row)
    purchase = purchase.with_rows("quotes", quotes.every_row).with_rows("api_prices", api_prices.every_row)
    return purchase, [
        one._replace(message=_ROW_LOST.sub("; correct or remove the row", one.message)) for one in problems
    ]


def load_applications(content: bytes, name: str) -> LoadedApplications:
    table = read_applications(content, name)
    _refuse_beyond(table, MAX_APPLICATIONS, "applications")
    applications, typed = [], [_typed(row) for row in table.rows]
    for place, (row, values) in enumerate(zip(table.rows, typed, strict=True), 1):
        application, faults = read_application(values, f"Application {place}")
        _report(table, row, faults)
        applications += [application] if application else []
    rows = [
        _at_fault(cells, row, "users", lambda cells: read_application(cells, "")[1]) if row.unread else cells
        for row in table.every_row
        if len(cells := _as_written(row)) > 1 or not row.unread  # one cell alone is a heading or a note
    ]
    return LoadedApplications(applications, list(typed), table.problems, rows)


def _as_written(row: InputRow) -> dict[str, str]:
    return _typed(row) | {name: text for name, text in row.unread.items() if text and name not in _OURS}


def _at_fault(typed: dict[str, str], row: InputRow, main: str, faults: Callable[[Typed], Faults]) -> Typed:
    """A cell that a file could not use may pass on its own, without its header's unit or the rows around it."""
    found = faults(typed)
    passing = [name for name in row.unread if name in typed and name not in (*_WORDS, *found)]
    return typed | {name: f"{typed.get(name, '')}?" for name in (passing if passing or found else [main])}


def _written(value: object) -> str:
    """As a person would type it: a run of ten digits cannot be checked by eye."""
    is_long = isinstance(value, float) and value >= 1e6 and value.is_integer()
    return f"{value:,.0f}" if is_long else spell(value)


def _typed(row: InputRow) -> dict[str, str]:
    return {name: _written(value) for name, value in row.values.items() if value is not None and name not in _OURS}


def _terms(row: InputRow, stated: Typed) -> tuple[dict[str, Any], Faults]:
    """The file's terms with what this row adds to them. Currencies are never converted."""
    sign = row.units.get("price")
    fitting = _SHARED_SIGNS.get(sign or "", (currency_code(sign),))
    implied = sign and (stated["currency"] if stated.get("currency") in fitting else fitting[0])
    written = _typed(row) | {"currency": row["currency"] or implied}
    currency, utilization, faults = read_terms(written)
    if sign and currency not in fitting:
        faults.setdefault("currency", f"is {currency}, but the price is in {sign}")
    terms = dict(stated)
    for name, value in (("currency", currency), ("utilization", utilization)):
        if written.get(name) and name not in faults and terms.setdefault(name, value) != value:
            both = f" ({value}, not {terms[name]})" if name == "currency" else ""
            faults[name] = f"differs from that of the rows above{both}; a file has one {name}"
    return terms, faults


def _report(table: InputTable, row: InputRow, faults: Faults) -> None:
    for column, cause in faults.items():
        table.report(f"{cause[0].lower()}{cause[1:]}; the row is not used", row.number, column)


def _refuse_beyond(table: InputTable, most: int, things: str) -> None:
    if len(table.rows) + len(table.left_out) > most:
        table.problems = []
        table.refuse(f"has more than {most:,} {things}, the limit")
