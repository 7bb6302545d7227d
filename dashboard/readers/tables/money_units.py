"""The units in which a header or a cell may state money, each with the factor that converts it."""

from typing import NamedTuple

CURRENCIES: tuple[str, ...] = (*"$€£¥₹₩", "USD", "EUR", "GBP", "JPY", "INR", "CHF", "CAD", "AUD", "CNY", "KRW", "SGD")
CURRENCIES += (*"₽₺₪฿円元", "zł", "Kč", "PLN", "CZK", "RUB", "TRY", "ILS", "THB", "SEK", "NOK", "DKK")
PER_KWH = dict.fromkeys(("per kWh", *CURRENCIES, *(f"{money}/kWh" for money in CURRENCIES)), 1.0)
PER_KWH |= {f"{money}/MWh": 1e-3 for money in CURRENCIES} | dict.fromkeys(("ct/kWh", "cents/kWh"), 1e-2)
SCALES = {"k": 1e3, "thousands": 1e3, "millions": 1e6}
_MILLION = ("/MTok", *(f"per {many}{what}" for many in ("million", "M", "1M") for what in (" tokens", "")))
PER_MILLION = dict.fromkeys(
    (f"{money} {per}".strip() for money in (*CURRENCIES, "") for per in ("", *_MILLION) if money or per), 1.0
) | {f"{money} per {many} tokens".strip(): 1e3 for money in (*CURRENCIES, "") for many in ("1K", "1,000", "thousand")}


class PriceUnit(NamedTuple):
    money: str
    scale: float = 1.0
    per: str | None = None


OF_A_PRICE = {money: PriceUnit(money) for money in CURRENCIES}
OF_A_PRICE |= {
    written: PriceUnit(money, scale)
    for money in CURRENCIES
    for word, scale in SCALES.items()
    for written in (f"{word}{money}" if word == "k" else f"{word} of {money}", f"{money} {word}")
}
OF_A_PRICE |= {
    f"{money} {remark}".strip(): PriceUnit(money)
    for money in (*CURRENCIES, "")
    for remark in ("net", "excl. VAT", "ex VAT", "excl. tax")
}
OF_A_PRICE |= {f"{money}/hour": PriceUnit(money, per="hour") for money in CURRENCIES}
OF_A_PRICE |= {
    written.strip(): PriceUnit(money, per=f"{what}-hour")
    for money in (*CURRENCIES, "")
    for what in ("GPU", "accelerator", "system")
    for per in (f"per {what}-hour", f"per {what} per hour", f"per hour per {what}")
    for written in (f"{money} {per}", f"{per} {money}")
}
