"""A visitor's prices, as their browser keeps them: each field as it was typed, so that nothing typed is lost.

{"version": 1, "currency": "USD", "utilization": "80", "quotes": {curve_id: {"price", "per", "years", "electricity"}}}
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from dashboard.analysis.query.parameters import Query, spell
from dashboard.analysis.query.prices import MAX_QUOTES, Faults, linked_rates, read_quote, read_terms
from dashboard.analysis.query.rates import NO_RATES, Quote, Rates
from dashboard.results.point import Problem
from dashboard.results.text import MAX_TEXT, printable

STORE_VERSION = 1
TERMS = ""  # in place of a curve's ID, for the faults of currency and utilisation


class TypedPrices(NamedTuple):
    terms: Mapping[str, str]
    quotes: Mapping[str, Mapping[str, str]]

    def read(self) -> tuple[Rates, dict[str, Faults]]:
        """The usable prices, and by curve what is wrong with the rest."""
        currency, utilization, of_terms = read_terms(self.terms)
        read = {curve_id: read_quote(typed, currency) for curve_id, typed in self.quotes.items()}
        quotes = {curve_id: quote for curve_id, (quote, _) in read.items() if quote}
        faults = {curve_id: faults for curve_id, (_, faults) in read.items() if faults}
        # Without a currency, the figures would be shown in one that nobody chose.
        return NO_RATES if "currency" in of_terms else Rates.of(quotes, currency, utilization), faults | {
            TERMS: of_terms
        }


def stored_rates(stored: object, query: Query) -> tuple[Rates, list[Problem]]:
    """Prices that came with the link stand in for the browser's own. A field at fault is told on the Plan page."""
    if query.shared_prices:
        return linked_rates(query.shared_prices), []
    typed, problems = typed_prices(stored)
    return typed.read()[0], problems


def typed_prices(stored: object) -> tuple[TypedPrices, list[Problem]]:
    quotes, problems = store_content(stored, "Your saved prices", "quotes", dict, MAX_QUOTES)
    if problems or not isinstance(stored, dict):
        return TypedPrices({}, {}), problems
    typed = {
        printable(curve_id)[:MAX_TEXT]: {"per": "system-hour"} | typed_fields(fields, (*Quote._fields, "power_kw"))
        for curve_id, fields in quotes.items()
    }
    return TypedPrices(typed_fields(stored, ("currency", "utilization")), typed), []


def to_store(rates: Rates) -> dict[str, Any]:
    quotes = {
        curve_id: {name: spell(value) for name, value in quote._asdict().items() if value and value != "always"}
        for curve_id, quote in rates.quotes.items()
    }
    utilization = f"{rates.utilization * 100:.12g}" if rates.utilization != 1 else ""
    return {"version": STORE_VERSION, "currency": rates.currency, "utilization": utilization, "quotes": quotes}


def store_content(stored: object, name: str, key: str, kind: type, most: int) -> tuple[Any, list[Problem]]:
    """The collection under `key` in a versioned store; an empty one, with the cause, if it cannot be used."""
    if stored is None:
        return kind(), []
    version, content = (stored.get("version"), stored.get(key, kind())) if isinstance(stored, dict) else (None, None)
    if isinstance(version, int) and version > STORE_VERSION:
        cause = f"they have format version {version}, and this release reads up to {STORE_VERSION}"
    elif version != STORE_VERSION or not isinstance(content, dict | list) or not isinstance(content, kind):
        cause = "they are damaged; clear them on the Plan page"
    elif len(content) > most:
        cause = f"there are more than {most:,}, the limit"
    else:
        return content, []
    return kind(), [Problem(name, f"not used: {cause}.")]


def typed_fields(fields: object, names: Iterable[str]) -> dict[str, str]:
    given = fields if isinstance(fields, dict) else {}
    values = {name: given[name] for name in names if isinstance(given.get(name), str | int | float)}
    return {name: printable(str(value)[:MAX_TEXT]) for name, value in values.items()}
