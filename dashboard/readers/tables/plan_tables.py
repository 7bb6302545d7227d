"""The columns of a prices file and of an applications file. What their values may be is decided elsewhere."""

from dashboard.readers.tables.reader import MILLISECONDS, InputRow, InputTable, Wanted, read_table
from dashboard.results.criteria import FIRST_TOKEN, SPEED, all_limits
from dashboard.results.numbers import spell_number

FORMAT_VERSION = 1
VERSION_COLUMN = "format_version"
_CURRENCIES = ("$", "€", "£", "¥", "USD", "EUR", "GBP", "JPY", "INR", "CHF", "CAD", "AUD", "CNY", "KRW", "SGD")
_SPEEDS = dict.fromkeys(("tokens/s", "tps", "t/s", "tokens/s/user", "tokens/s per user"), 1.0)
_PER_KWH = dict.fromkeys(("per kWh", *_CURRENCIES, *(f"{money}/kWh" for money in _CURRENCIES)), 1.0)
_PERCENT = {"%": 1.0, "percent": 1.0}
_VERSION = Wanted(VERSION_COLUMN, "whole")

_PRICES = (
    Wanted("curve_id", aliases=("result_id", "curve", "id"), required=True),
    Wanted("price", "number", ("quote",), required=True, units=dict.fromkeys(_CURRENCIES, 1.0)),
    Wanted("per", aliases=("unit", "price unit", "priced per"), required=True),
    Wanted("years", "number", ("lifetime",), units={"years": 1.0, "year": 1.0, "y": 1.0}),
    Wanted("electricity", "number", ("electricity price",), units=_PER_KWH),
    Wanted("currency"),
    Wanted("utilization", "number", ("utilisation",), units=_PERCENT),
    _VERSION,
)
_APPLICATIONS = (
    Wanted("name", aliases=("application", "app", "application name")),
    Wanted("model", required=True),
    Wanted("max_ttft", "number", ("ttft limit", "first token within", "ttft"), units=MILLISECONDS, side="cap"),
    Wanted("ttft_percentile", "number", ("percentile",), units={"p": 1.0, "th": 1.0, "%": 1.0}),
    Wanted(
        "min_interactivity",
        "number",
        ("speed floor", "min speed", "speed at least", "interactivity"),
        _SPEEDS,
        side="floor",
    ),
    *(
        Wanted(
            one.parameter,
            "number",
            (one.label,),
            MILLISECONDS if one.short_unit == "ms" else {one.short_unit: 1},
            side="floor" if one.is_floor else "cap",
        )
        for one in all_limits()
        if one not in (FIRST_TOKEN, SPEED)
    ),
    Wanted("users", "number", ("concurrent users",), units={"users": 1.0}),
    Wanted("tokens_per_s", "number", ("output tokens per s", "tps"), units=_SPEEDS | {"s": 1.0, "per s": 1.0}),
    Wanted("requests_per_user", "number"),
    Wanted("headroom", "number", units=_PERCENT),
    Wanted("spares", "number", ("spare systems",)),
    _VERSION,
)


def read_prices(content: bytes, name: str) -> InputTable:
    table = _read(content, name, _PRICES, "Prices")
    for row in table.rows:
        _share_as_percent(row, "utilization", up_to=1)
        _leave_to_field(row, "price")
        if row["electricity"] and (unit := row.units.get("electricity")):  # so that its currency is checked
            row.values["electricity"] = f"{spell_number(row['electricity'])} {unit}"
    return table


def read_applications(content: bytes, name: str) -> InputTable:
    table = _read(content, name, _APPLICATIONS, "Applications", "Plan")
    if table.rows and not table.headers.keys() & {"users", "tokens_per_s"}:
        table.rows.clear()
        table.report(f"has no column users or tokens_per_s (found {', '.join(table.headers)})")
    for limit in ("max_ttft", "min_interactivity"):
        if table.rows and limit not in table.headers:
            table.report(f"has no column {limit}, so no application has that limit; add it, even if empty")
    for row in table.rows:
        _share_as_percent(row, "ttft_percentile", up_to=0.999)
        _share_as_percent(row, "headroom", up_to=0.999)
        for column in ("users", "tokens_per_s", "min_interactivity"):
            _leave_to_field(row, column)
        if row.units.get("max_ttft", "ms") == "ms":
            _leave_to_field(row, "max_ttft")
    return table


def _read(content: bytes, name: str, columns: tuple[Wanted, ...], *sheets: str) -> InputTable:
    table = read_table(content, name, columns, prefer=sheets)
    newest = max((row[VERSION_COLUMN] or 0 for row in table.rows), default=0)
    if newest > FORMAT_VERSION:
        table.rows.clear()
        table.report(f"has format version {newest}, and this release reads up to {FORMAT_VERSION}; upgrade to read it")
    return table


def _leave_to_field(row: InputRow, column: str) -> None:
    """People type these files, so a 2.000 that nothing settles is judged as it is in a field, even between commas."""
    if column in row.unsettled and row[column] > 0:
        row.values[column] = row.unsettled[column]


def _share_as_percent(row: InputRow, column: str, up_to: float) -> None:
    """A spreadsheet keeps a cell that shows 80% as 0.8."""
    if row[column] and 0 < row[column] <= up_to and column not in row.units:
        row.values[column] = round(row[column] * 100, 10)
