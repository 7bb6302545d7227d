"""The prices that a browser kept before it kept a purchase, each field as it was typed.

{"version": 1, "currency": "USD", "utilization": "80", "quotes": {curve_id: {"price", "per", "years", "electricity"}}}
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from dashboard.analysis.query.prices import MAX_QUOTES
from dashboard.analysis.query.rates import Quote
from dashboard.results.point import Problem
from dashboard.results.text import MAX_TEXT, printable

STORE_VERSION = 1


class TypedPrices(NamedTuple):
    terms: Mapping[str, str]
    quotes: Mapping[str, Mapping[str, str]]


def typed_prices(stored: object) -> tuple[TypedPrices, list[Problem]]:
    quotes, problems = store_content(stored, "Your saved prices", "quotes", dict, MAX_QUOTES)
    if problems or not isinstance(stored, dict):
        return TypedPrices({}, {}), problems
    typed = {
        printable(curve_id)[:MAX_TEXT]: {"per": "system-hour"} | typed_fields(fields, (*Quote._fields, "power_kw"))
        for curve_id, fields in quotes.items()
    }
    return TypedPrices(typed_fields(stored, ("currency", "utilization")), typed), []


def store_content(stored: object, name: str, key: str, kind: type, most: int) -> tuple[Any, list[Problem]]:
    """The collection under `key` in a versioned store; an empty one, with the cause, if it cannot be used."""
    if stored is None:
        return kind(), []
    version, content = (stored.get("version"), stored.get(key, kind())) if isinstance(stored, dict) else (None, None)
    if isinstance(version, int) and version > STORE_VERSION:
        cause = f"they have format version {version}, and this release reads up to {STORE_VERSION}"
    elif version != STORE_VERSION or not isinstance(content, dict | list) or not isinstance(content, kind):
        cause = "they are damaged; start again on the Plan page"
    elif len(content) > most:
        cause = f"there are more than {most:,}, the limit"
    else:
        return content, []
    return kind(), [Problem(name, f"not used: {cause}.")]


def typed_fields(fields: object, names: Iterable[str]) -> dict[str, str]:
    given = fields if isinstance(fields, dict) else {}
    values = {name: given[name] for name in names if isinstance(given.get(name), str | int | float)}
    return {name: printable(str(value)[:MAX_TEXT]) for name, value in values.items()}
