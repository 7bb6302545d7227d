"""Prices as a buyer types them, checked field by field, and as a link spells them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from dashboard.analysis.query.rates import BILLINGS, PRICE_UNITS, Billing, Per, Quote, Rates
from dashboard.results.metrics import exact
from dashboard.results.numbers import figure_of, spell_number, typed_number
from dashboard.results.text import MAX_TEXT, listed, printable

Faults = dict[str, str]  # the cause, by field

MAX_QUOTES = 5000
MAX_QUOTES_PER_CURVE = 20
SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
_SIGNS = {
    **{symbol: (code,) for code, symbol in SYMBOLS.items()},
    "$": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN"),
    "¥": ("JPY", "CNY"),
    **{"US$": ("USD",), "C$": ("CAD",), "CA$": ("CAD",), "A$": ("AUD",), "S$": ("SGD",), "R$": ("BRL",)},
    **{"₩": ("KRW",), "円": ("JPY",), "元": ("CNY",), "EURO": ("EUR",), "EUROS": ("EUR",)},
    **{"ZŁ": ("PLN",), "KČ": ("CZK",), "₽": ("RUB",), "₺": ("TRY",), "₪": ("ILS",), "฿": ("THB",)},
}
_NAMES = {
    **dict.fromkeys(("US DOLLAR", "US DOLLARS"), "USD"),
    **dict.fromkeys(("POUND", "POUNDS", "STERLING", "POUND STERLING"), "GBP"),
    **{"YEN": "JPY", "WON": "KRW", "YUAN": "CNY", "RMB": "CNY", "SWISS FRANC": "CHF", "SWISS FRANCS": "CHF"},
    **{"ROUBLES": "RUB", "RUBLES": "RUB", "ZLOTY": "PLN", "LIRA": "TRY"},
    **{sign: codes[0] for sign, codes in _SIGNS.items()},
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
_ALSO_WORDS = {"TRY", "RUB"}
_WITH_A_SIGN = {code for codes in _SIGNS.values() for code in codes}
_WELL_KNOWN = {*_NEAR_THE_DOLLAR, *_NAMES.values(), *_WITH_A_SIGN} - _ALSO_WORDS
_SMALL_UNITS = 10_000
_HOURLY = r"(hour(s|ly)?|hrs?|h)"
_SPELLINGS: dict[Per, re.Pattern[str]] = {
    "system-hour": re.compile(f"(per)?systems?(per)?{_HOURLY}"),
    "accelerator-hour": re.compile(f"(per)?(accelerator|gpu|chip)s?(per)?{_HOURLY}"),
    "purchase": re.compile("(per)?(system)?(purchase(price)?|(to)?buy|capex)"),
}
_BILLINGS: dict[Billing, re.Pattern[str]] = {
    "always": re.compile("(always(on)?|allday|reserved|committed|247|24x7)?"),
    "when-used": re.compile("(when|as)(used|inuse)|ondemand|payasyougo"),
}
_LINKED = re.compile(
    r"(?P<price>[^/]+)/(?P<per>[^/]+)(/(?P<years>[^/]+)y)?(/(?P<electricity>[^/]+)kWh)?"
    r"(/(?P<billing>when-used))?(/(?P<power_kw>[^/]+)kW)?"
)


def is_blank(value: object) -> bool:
    return value is None or not str(value).strip()


def read_quote(values: Mapping[str, Any], currency: str) -> tuple[Quote | None, Faults]:
    """No quote if the price is blank or any field is at fault: that is "no price", never free."""
    if is_blank(values.get("price")):
        return None, {}
    if (per := unit_of(values.get("per"))) is None:
        return None, {"per": f"{quoted(values.get('per') or '')} must be {listed(PRICE_UNITS, 'or')}"}
    scale = _scale(currency)
    least, most = _PLAUSIBLE[per]
    ranges = {"price": (least, most * scale, " for a purchase" if per == "purchase" else f" per {per}")}
    faults: Faults = {}
    billing = billing_of(values.get("billing"))
    if billing is None:
        faults["billing"] = f"{quoted(values['billing'])} must be {listed(BILLINGS, 'or')}"
    elif (billing, per) == ("when-used", "purchase"):
        faults["billing"] = "A purchase is paid for whether it is used or not"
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
                    check_currency(values[name], currency)
                figures[name] = within(values[name], *bounds, marks=units[name])
        except ValueError as error:
            faults[name] = str(error)
    if faults or billing is None:
        return None, faults
    called = printable(str(values.get("name") or ""))[:MAX_TEXT] or None
    return Quote(figures["price"], per, figures.get("years"), figures.get("electricity") or None, called, billing), {}


def read_power(values: Mapping[str, Any]) -> tuple[float | None, Faults]:
    """The buyer's figure for one system."""
    if is_blank(values.get("power_kw")):
        return None, {}
    try:
        return within(values["power_kw"], 0.01, 5000, " kW", marks=("kw",)), {}
    except ValueError as error:
        return None, {"power_kw": str(error)}


def read_token_price(written: object, currency: str) -> float:
    """Per million tokens. Raises ValueError."""
    check_currency(written, currency)
    marks = _money_units(currency, ("/m", "/mtok", "/mtokens", "/million", "permillion", "permilliontokens"))
    return within(written, 0, 1000 * _scale(currency), " per million tokens", marks)


def budget_units() -> dict[str, float]:
    """What may stand beside a yearly sum in any currency."""
    codes = {*_NEAR_THE_DOLLAR, *_WITH_A_SIGN}
    return {unit: 1 for code in codes for unit in _money_units(code, ("/y", "/yr", "/year", "ayear", "peryear"))}


def read_terms(values: Mapping[str, Any]) -> tuple[str, float, Faults]:
    """Currency and utilisation, with US dollars and full use in place of what is blank or at fault."""
    currency, utilization, faults = "USD", 1.0, {}
    if not is_blank(written := values.get("currency")):
        code = currency_code(written)
        if re.fullmatch("[A-Z]{3}", code):
            currency = code
        else:
            faults["currency"] = f"{quoted(written)} must be a three-letter code, such as EUR"
    if not is_blank(values.get("utilization")):
        try:
            utilization = within(values["utilization"], 1, 100, "%", marks=("%",)) / 100
        except ValueError as error:
            faults["utilization"] = str(error)
    return currency, utilization, faults


def currency_code(written: object) -> str:
    text = unicodedata.normalize("NFKC", str(written)).strip().rstrip(".").upper()
    return _NAMES.get(text, text)


def currencies_in(text: str) -> list[tuple[str, ...]]:
    """For each sign, name or well-known code in a text, the currencies that it may stand for."""
    words = re.findall(r"[A-Z]{0,2}\$|[A-ZŁČ]+|[^\w\s]|[円元]", unicodedata.normalize("NFKC", text).upper())
    return [_SIGNS.get(word) or (_NAMES.get(word, word),) for word in words if word in _NAMES or word in _WELL_KNOWN]


def spell_rates(rates: Rates, curve_ids: Iterable[str] | None = None) -> str:
    """For a link: "EUR,80%,a:60/system-hour,b:250000/purchase/5y/0.12kWh"."""
    items = [rates.currency, *([f"{rates.utilization * 100:.12g}%"] if rates.utilization != 1 else [])]
    for curve_id in rates.quotes if curve_ids is None else curve_ids:
        power = f"/{spell_number(rates.power_kw[curve_id])}kW" if curve_id in rates.power_kw else ""
        for quote in rates.offers(curve_id):
            years = f"/{spell_number(quote.years)}y" if quote.years else ""
            electricity = f"/{spell_number(quote.electricity)}kWh" if quote.electricity else ""
            billing = "/when-used" if quote.billing == "when-used" else ""
            items.append(f"{curve_id}:{spell_number(quote.price)}/{quote.per}{years}{electricity}{billing}{power}")
    return ",".join(items)


def linked_rates(text: str) -> Rates:
    """The reverse of `spell_rates`. Raises ValueError."""
    # No item ends in a digit, so a comma after one is part of a number.
    items = [item for part in re.split(r"(?<!\d),", text) if (item := printable(part))]
    terms = {"utilization" if item.endswith("%") else "currency": item for item in items if ":" not in item}
    currency, utilization, faults = read_terms(terms)
    quotes: dict[str, list[Quote]] = {}
    power: dict[str, float] = {}
    for curve_id, _, written in (item.rpartition(":") for item in items if ":" in item):
        match = _LINKED.fullmatch(written)
        fields = match.groupdict() if match else {}
        (quote, more), (kw, of_power) = read_quote(fields, currency), read_power(fields)
        faults |= more | of_power
        if quote and 0 < len(curve_id) <= MAX_TEXT:
            quotes.setdefault(curve_id, []).append(quote)
            power |= {curve_id: kw} if kw else {}
            if len(quotes[curve_id]) > MAX_QUOTES_PER_CURVE:
                raise ValueError(f"may list at most {MAX_QUOTES_PER_CURVE} prices for one curve")
        elif not faults:
            raise ValueError("must list prices as CURVE_ID:60/system-hour")
    if faults:
        raise ValueError(f"cannot be used: {next(iter(faults.values()))}")
    if not quotes:
        raise ValueError("must list prices as CURVE_ID:60/system-hour")
    return Rates.of_several(quotes, power, currency, utilization)


def _scale(currency: str) -> int:
    return 1 if currency in _NEAR_THE_DOLLAR else _SMALL_UNITS


def _letters(written: object) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", str(written or "")[:MAX_TEXT]).casefold())


def unit_of(written: object) -> Per | None:
    return next((per for per, spelling in _SPELLINGS.items() if spelling.fullmatch(_letters(written))), None)


def billing_of(written: object) -> Billing | None:
    return next((one for one, spelling in _BILLINGS.items() if spelling.fullmatch(_letters(written))), None)


def _money_units(currency: str, rates: Iterable[str]) -> list[str]:
    """What may stand beside an amount: the currency's code, its sign or both, and what it is paid for."""
    signs = ["", *(sign for sign, codes in _SIGNS.items() if currency in codes)]
    return [f"{sign}{code}{rate}".casefold() for sign in signs for code in ("", currency) for rate in ("", *rates)]


def check_currency(written: object, currency: str) -> None:
    for word in figure_of(str(written)).unit.partition("/")[0].upper().split():
        codes = _SIGNS.get(word, (word,) if word in _NEAR_THE_DOLLAR or word in SYMBOLS else ())
        if codes and currency not in codes:
            raise ValueError(f"{quoted(written)} is in {word}, but the currency is {currency}; nothing is converted")


def within(written: object, least: float, most: float, unit: str, marks: Iterable[str]) -> float:
    try:
        number = typed_number(written, dict.fromkeys(marks, 1), plausible=(least, most))
    except ValueError as error:
        raise ValueError(f"{quoted(written)} {error}") from error
    if number <= 0 < least:
        raise ValueError(f"{quoted(written)} must be above 0")
    if not least <= number <= most:
        raise ValueError(f"{quoted(written)} must be between {exact(least)} and {exact(most)}{unit}")
    return number


def quoted(written: object) -> str:
    return f"“{printable(str(written))[:40]}”"
