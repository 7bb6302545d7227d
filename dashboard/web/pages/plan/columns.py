"""The columns of the purchase's tables, and which rows and columns are in view."""

from typing import NamedTuple

from dashboard.analysis.plan.purchase import Purchase, Table
from dashboard.web.stores.purchase import Desk

# Each field is a component, and a few hundred of them make typing lag.
ROWS_PER_PAGE = 10


class Column(NamedTuple):
    title: str
    blank: str = ""  # what an empty cell stands for
    rare: bool = False  # in view only once it is filled or asked for
    words: bool = False


class Sheet(NamedTuple):
    noun: str  # for one row
    columns: dict[str, Column]


SHEETS: dict[Table, Sheet] = {
    "applications": Sheet(
        "application",
        {
            "name": Column("Name", "optional", words=True),
            "model": Column("Model", "Choose a model"),
            "max_ttft": Column("First token within (ms)", "any"),
            "min_interactivity": Column("Speed at least (tokens/s)", "any"),
            "users": Column("Users at once"),
            "tokens_per_day": Column("Or tokens a day", words=True),
            "hours": Column("Hours", "00-24", words=True),
            "tokens_per_s": Column("Or tokens/s in all", rare=True),
            "choice": Column("Alternative for", "none", rare=True, words=True),
            "ttft_percentile": Column("Percentile", rare=True),
            "max_response": Column("Whole reply within (ms)", "any", rare=True),
            "input_per_output": Column("Input per output token", "as measured", rare=True),
            "requests_per_user": Column("In flight per user", "as for all", rare=True),
            "headroom": Column("Headroom (%)", "as for all", rare=True),
            "spares": Column("Spare systems", "as for all", rare=True),
        },
    ),
    "quotes": Sheet(
        "quote",
        {
            "system_id": Column("System", "Choose a system"),
            "price": Column("Price"),
            "per": Column("Per", "Choose a unit"),
            "billing": Column("Paid"),
            "years": Column("Years of use", rare=True),
            "electricity": Column("Electricity per kWh", "none", rare=True),
            "power_kw": Column("Your kW", rare=True),
            "name": Column("Name", rare=True, words=True),
        },
    ),
    "api_prices": Sheet(
        "API price",
        {
            "model": Column("Model", "Choose a model"),
            "name": Column("Provider", "optional", words=True),
            "input": Column("Input, per million tokens"),
            "output": Column("Output, per million tokens"),
        },
    ),
}


def columns_in_view(table: Table, purchase: Purchase, desk: Desk) -> list[str]:
    needed = {name for row in purchase.rows(table) for name in row}
    if table == "quotes":
        needed |= {"years", "electricity"} if any(row.get("per") == "purchase" for row in purchase.quotes) else set()
        needed |= {"power_kw"} if "power_cap" in purchase.settings else set()
    elif table == "applications" and purchase.api_prices:
        needed.add("input_per_output")
    columns = SHEETS[table].columns
    return [name for name in columns if not columns[name].rare or name in needed or f"{table}.{name}" in desk.columns]


def rows_in_view(table: Table, purchase: Purchase, desk: Desk) -> range:
    total = len(purchase.rows(table))
    start = max(0, min(desk.first_rows.get(table, 0), total - 1)) // ROWS_PER_PAGE * ROWS_PER_PAGE
    return range(start, min(start + ROWS_PER_PAGE, total))
