"""Prices as a buyer types them, checked field by field, and as a link spells them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from dashboard.analysis.query.rates import PRICE_UNITS, Per, Quote, Rates
from dashboard.results.metrics import exact
from dashboard.results.numbers import figure_of, spell_number, typed_number
from dashboard.results.text import MAX_TEXT, listed, printable

Faults = dict[str, str]  # the cause, by field

MAX_QUOTES = 5000
SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
_SIGNS = {
    **{symbol: (code,) for code, symbol in SYMBOLS.items()},
    "$": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN"),
    "¥": ("JPY", "CNY"),
    **{"US$": ("USD",), "C$": ("CAD",), "CA$": ("CAD",), "A$": ("AUD",), "S$": ("SGD",), "R$": ("BRL",)},
    **{"₩": ("KRW",), "円": ("JPY",), "元": ("CNY",), "EURO": ("EUR",), "EUROS": ("EUR",)},
}
_AN_HOUR = ("/h", "/hr", "/hour", "perhour")
_YEARS = ("y", "yr", "yrs", "year", "years")
# Beyond these, a price is a slip of the finger or has the wrong unit. Other currencies may count in far smaller units.
_PLAUSIBLE: dict[Per, tuple[float, float]] = {
    "system-hour": (0.01, 1e5),
    "accelerator-hour": (0.01, 1e3),
    "purchase": (100, 1e9),
}
_NEAR_THE_DOLLAR = ("USD", "EUR", "GBP", "CHF", "CAD", "AUD", "NZD", "SGD")
_SMALL_UNITS = 10_000
_HOURLY = r"(hour(s|ly)?|hrs?|h)"
_SPELLINGS: dict[Per, re.Pattern[str]] = {
    "system-hour": re.compile(f"(per)?systems?(per)?{_HOURLY}"),
    "accelerator-hour": re.compile(f"(per)?(accelerator|gpu|chip)s?(per)?{_HOURLY}"),
    "purchase": re.compile("(per)?(system)?(purchase(price)?|buy|capex)"),
}
_LINKED = re.compile(r"(?P<price>[^/]+)/(?P<per>[^/]+)(/(?P<years>[^/]+)y)?(/(?P<electricity>[^/]+)kWh)?")


def is_blank(value: object) -> bool:
    return value is None or not str(value).strip()


def read_quote(values: Mapping[str, Any], currency: str) -> tuple[Quote | None, Faults]:
    """No quote if the price is blank or any field is at fault: that is "no price", never free."""
    if is_blank(values.get("price")):
        return None, {}
    try:
        per = _unit(values.get("per"))
    except ValueError as error:
        return None, {"per": str(error)}
    scale = 1 if currency in _NEAR_THE_DOLLAR else _SMALL_UNITS
    least, most = _PLAUSIBLE[per]
    ranges = {"price": (least, most * scale, " for a purchase" if per == "purchase" else f" per {per}")}
    faults: Faults = {}
    if per == "purchase":
        ranges |= {"years": (0.25, 30, " years"), "electricity": (0, 10 * scale, " per kWh")}
        if is_blank(values.get("years")):
            faults["years"] = "A purchase needs the years to spread its price over"
    units = {
        "price": _money_units(currency, () if per == "purchase" else _AN_HOUR),
        "years": _YEARS,
        "electricity": _money_units(currency, ("/kwh", "perkwh")),
    }
    figures = {}
    for name, bounds in ranges.items():
        try:
            if not is_blank(values.get(name)):
                if name != "years":
                    _check_currency(values[name], currency)
                figures[name] = _within(values[name], *bounds, marks=units[name])
        except ValueError as error:
            faults[name] = str(error)
    if faults:
        return None, faults
    return Quote(figures["price"], per, figures.get("years"), figures.get("electricity") or None), {}


def read_terms(values: Mapping[str, Any]) -> tuple[str, float, Faults]:
    """Currency and utilisation, with US dollars and full use in place of what is blank or at fault."""
    currency, utilization, faults = "USD", 1.0, {}
    if not is_blank(written := values.get("currency")):
        code = currency_code(written)
        if re.fullmatch("[A-Z]{3}", code):
            currency = code
        else:
            faults["currency"] = f"{_quoted(written)} must be a three-letter code, such as EUR"
    if not is_blank(values.get("utilization")):
        try:
            utilization = _within(values["utilization"], 1, 100, "%", marks=("%",)) / 100
        except ValueError as error:
            faults["utilization"] = str(error)
    return currency, utilization, faults


def currency_code(written: object) -> str:
    text = unicodedata.normalize("NFKC", str(written)).strip().rstrip(".").upper()
    return next((code for code, symbol in SYMBOLS.items() if text == symbol), text)


def spell_rates(rates: Rates, curve_ids: Iterable[str] | None = None) -> str:
    """For a link: "EUR,80%,a:60/system-hour,b:250000/purchase/5y/0.12kWh"."""
    items = [rates.currency, *([f"{rates.utilization * 100:.12g}%"] if rates.utilization != 1 else [])]
    for curve_id in rates.quotes if curve_ids is None else curve_ids:
        if quote := rates.quotes.get(curve_id):
            years = f"/{spell_number(quote.years)}y" if quote.years else ""
            electricity = f"/{spell_number(quote.electricity)}kWh" if quote.electricity else ""
            items.append(f"{curve_id}:{spell_number(quote.price)}/{quote.per}{years}{electricity}")
    return ",".join(items)


def linked_rates(text: str) -> Rates:
    """The reverse of `spell_rates`. Raises ValueError."""
    # No item ends in a digit, so a comma after one is part of a number.
    items = [item for part in re.split(r"(?<!\d),", text) if (item := printable(part))]
    terms = {"utilization" if item.endswith("%") else "currency": item for item in items if ":" not in item}
    currency, utilization, faults = read_terms(terms)
    quotes = {}
    for curve_id, _, written in (item.rpartition(":") for item in items if ":" in item):
        match = _LINKED.fullmatch(written)
        quote, more = read_quote(match.groupdict() if match else {}, currency)
        faults |= more
        if quote and 0 < len(curve_id) <= MAX_TEXT:
            quotes[curve_id] = quote
        elif not faults:
            raise ValueError("must list prices as CURVE_ID:60/system-hour")
    if faults:
        raise ValueError(f"cannot be used: {next(iter(faults.values()))}")
    if not quotes:
        raise ValueError("must list prices as CURVE_ID:60/system-hour")
    return Rates.of(quotes, currency, utilization)


def _unit(written: object) -> Per:
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", str(written or "")[:MAX_TEXT]).casefold())
    for per, spelling in _SPELLINGS.items():
        if spelling.fullmatch(letters):
            return per
    raise ValueError(f"{_quoted(written or '')} must be {listed(PRICE_UNITS, 'or')}")


def _money_units(currency: str, rates: Iterable[str]) -> list[str]:
    """What may stand beside an amount: the currency's code, its sign or both, and what it is paid for."""
    signs = ["", *(sign for sign, codes in _SIGNS.items() if currency in codes)]
    return [f"{sign}{code}{rate}".casefold() for sign in signs for code in ("", currency) for rate in ("", *rates)]


def _check_currency(written: object, currency: str) -> None:
    for word in figure_of(str(written)).unit.partition("/")[0].upper().split():
        codes = _SIGNS.get(word, (word,) if word in _NEAR_THE_DOLLAR or word in SYMBOLS else ())
        if codes and currency not in codes:
            raise ValueError(f"{_quoted(written)} is in {word}, but the currency is {currency}; nothing is converted")


def _within(written: object, least: float, most: float, unit: str, marks: Iterable[str]) -> float:
    try:
        number = typed_number(written, dict.fromkeys(marks, 1), plausible=(least, most))
    except ValueError as error:
        raise ValueError(f"{_quoted(written)} {error}") from error
    if number <= 0 < least:
        raise ValueError(f"{_quoted(written)} must be above 0")
    if not least <= number <= most:
        raise ValueError(f"{_quoted(written)} must be between {exact(least)} and {exact(most)}{unit}")
    return number


def _quoted(written: object) -> str:
    return f"“{printable(str(written))[:40]}”"
