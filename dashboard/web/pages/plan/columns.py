"""The columns of the purchase's tables, and which rows and columns are in view."""

from typing import NamedTuple

from dashboard.analysis.plan.purchase import Purchase, Table
from dashboard.analysis.query.prices import unit_of
from dashboard.web.stores.purchase import Desk

# Each field is a component, and a few hundred of them make typing lag.
ROWS_PER_PAGE = 10


class SheetColumn(NamedTuple):
    title: str
    blank: str = ""  # what an empty cell stands for
    rare: bool = False  # in view only once it is filled or asked for
    words: bool = False


class EditedTable(NamedTuple):
    noun: str  # for one row
    columns: dict[str, SheetColumn]


SHEETS: dict[Table, EditedTable] = {
    "applications": EditedTable(
        "application",
        {
            "name": SheetColumn("Name", "optional", words=True),
            "model": SheetColumn("Model", "Choose a model"),
            "load_test": SheetColumn("Sized on", rare=True),
            "max_ttft": SheetColumn("First token within (ms)", "any"),
            "min_interactivity": SheetColumn("Speed at least (tokens/s)", "any"),
            "users": SheetColumn("Users at once"),
            "tokens_per_day": SheetColumn("Or tokens a day", words=True),
            "hours": SheetColumn("Hours", "00-24", words=True),
            "tokens_per_s": SheetColumn("Or tokens/s in all", rare=True),
            "choice": SheetColumn("Alternative for", "none", rare=True, words=True),
            "ttft_percentile": SheetColumn("Percentile", rare=True),
            "max_response": SheetColumn("Whole reply within (ms)", "any", rare=True),
            "input_per_output": SheetColumn("Input per output token", "as measured", rare=True),
            "requests_per_user": SheetColumn("In flight per user", "as for all", rare=True),
            "headroom": SheetColumn("Headroom (%)", "as for all", rare=True),
            "spares": SheetColumn("Spare systems", "as for all", rare=True),
        },
    ),
    "quotes": EditedTable(
        "quote",
        {
            "system_id": SheetColumn("System", "Choose a system"),
            "price": SheetColumn("Price"),
            "per": SheetColumn("Per", "Choose a unit"),
            "billing": SheetColumn("Paid"),
            "years": SheetColumn("Years of use", rare=True),
            "electricity": SheetColumn("Electricity per kWh", "none", rare=True),
            "power_kw": SheetColumn("Your kW", rare=True),
            "name": SheetColumn("Name", rare=True, words=True),
        },
    ),
    "api_prices": EditedTable(
        "API price",
        {
            "model": SheetColumn("Model", "Choose a model"),
            "name": SheetColumn("Provider", "optional", words=True),
            "input": SheetColumn("Input, per million tokens"),
            "output": SheetColumn("Output, per million tokens"),
        },
    ),
}


def columns_in_view(table: Table, purchase: Purchase, desk: Desk) -> list[str]:
    needed = {name for row in purchase.rows(table) for name in row}
    if table == "quotes":
        needed |= (
            {"years", "electricity"} if any(unit_of(row.get("per")) == "purchase" for row in purchase.quotes) else set()
        )
        needed |= {"power_kw"} if "power_cap" in purchase.settings else set()
    elif table == "applications" and purchase.api_prices:
        needed.add("input_per_output")
    columns = SHEETS[table].columns
    return [name for name in columns if not columns[name].rare or name in needed or f"{table}.{name}" in desk.columns]


def rows_in_view(table: Table, purchase: Purchase, desk: Desk) -> range:
    total = len(purchase.rows(table))
    start = max(0, min(desk.first_rows.get(table, 0), total - 1)) // ROWS_PER_PAGE * ROWS_PER_PAGE
    return range(start, min(start + ROWS_PER_PAGE, total))
