"""The columns of the files of prices, applications and API prices. What their values may be is decided elsewhere."""

import functools
import re

from dashboard.readers.tables.grids import hides_formats
from dashboard.readers.tables.headers import Matcher, words
from dashboard.readers.tables.money_units import CURRENCIES, OF_A_PRICE, PER_KWH, PER_MILLION, SCALES, PriceUnit
from dashboard.readers.tables.reader import MILLISECONDS, InputRow, InputTable, Wanted, read_table
from dashboard.results.criteria import FIRST_TOKEN, SPEED, all_limits
from dashboard.results.numbers import spell_number
from dashboard.results.point import PERCENTILES, Aside
from dashboard.results.text import listed, plural

FORMAT_VERSION = 1
VERSION_COLUMN = "format_version"
ROW_ID_COLUMN = "row_id"  # in the sheets of an exported plan
_SPEEDS = dict.fromkeys(("tokens/s", "tps", "t/s", "tokens/s/user", "tokens/s per user"), 1.0)
_TERMS = {"years": 1.0, "year": 1.0, "yrs": 1.0, "y": 1.0, "months": 1 / 12, "month": 1 / 12}
_PERCENT = {"%": 1.0, "percent": 1.0}
_DAILY = {"tokens": 1.0, "tokens/day": 1.0, "B": 1e9, "billions": 1e9, "M": 1e6} | SCALES
_AT_A_PERCENTILE = tuple(f"{name} p{one}" for name in ("ttft", "max ttft", "first token") for one in PERCENTILES)
_SPEED_PER_USER = ("tokens/s per user", "tps per user", "speed per user", "min tokens/s per user")
_USERS_AT_ONCE = ("concurrent users", "users at once", "peak users", "peak concurrent users", "simultaneous users")
_WAYS = ("input", "output")
_DEMANDS = {"users", "tokens_per_s", "tokens_per_day"}
_TITLES_UNITS = {
    r"(\bin |\()(thousands|[mb]illions)\b": ("users", "tokens_per_s", "tokens_per_day"),
    r"(\bin |\()seconds\b": ("max_ttft",),
}
_TITLES_TERMS = {"ttft_percentile": r"\bp(50|90|99)\b", "headroom": r"\bheadroom\b", "spares": r"\bspares?\b"}
_API_PRICE = re.compile(r"output\W*", re.IGNORECASE)
_ONLY_IN_OUR_WORKBOOKS = {"Best system", "An hour, each system"}
_VERSION = Wanted(VERSION_COLUMN, "whole")
_PER = Wanted("per", aliases=("unit", "price unit", "priced per"))

_PRICES = (
    Wanted("curve_id", aliases=("result_id", "curve", "id")),
    Wanted("system_id", aliases=("system", "system name", "label")),
    Wanted(
        "price",
        "number",
        ("quote", "unit price", "net price", "quoted price", "purchase price", "hourly rate"),
        {written: unit.scale for written, unit in OF_A_PRICE.items()},
        required=True,
        may_be_empty=True,
        naming_units={written for written, unit in OF_A_PRICE.items() if unit.money and unit.per},
    ),
    _PER,
    Wanted("years", "number", ("lifetime",), units={"years": 1.0, "year": 1.0, "y": 1.0}),
    Wanted("term", "number", ("contract term",), units=_TERMS, expendable=True),
    Wanted("electricity", "number", ("electricity price",), units=PER_KWH),
    Wanted("name", aliases=("quote name", "vendor", "supplier", "reseller", "provider")),
    Wanted("billing", aliases=("billed",)),
    Wanted("power_kw", "number", ("kw",), units={"kW": 1.0, "W": 1e-3, "MW": 1e3}),
    Wanted("currency"),
    Wanted("utilization", "number", ("utilisation",), units=_PERCENT),
    Wanted(ROW_ID_COLUMN),
    _VERSION,
)
_APPLICATIONS = (
    Wanted("name", aliases=("application", "app", "application name")),
    Wanted("model", aliases=("llm",), required=True),
    Wanted(
        "max_ttft",
        "number",
        ("ttft limit", "first token within", "ttft", "first token", "time to first token", *_AT_A_PERCENTILE),
        units=MILLISECONDS,
        side="cap",
    ),
    Wanted("ttft_percentile", "number", ("percentile",), units={"p": 1.0, "th": 1.0, "%": 1.0}),
    Wanted(
        "min_interactivity",
        "number",
        ("speed floor", "min speed", "speed at least", "interactivity", "speed", *_SPEED_PER_USER),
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
    Wanted("users", "number", _USERS_AT_ONCE, units={"users": 1.0} | SCALES),
    Wanted("tokens_per_s", "number", ("output tokens per s", "tps"), units=_SPEEDS | {"s": 1.0, "per s": 1.0}),
    Wanted("requests_per_user", "number", ("in flight per user",)),
    Wanted("headroom", "number", units=_PERCENT),
    Wanted("spares", "number", ("spare systems", "spare")),
    Wanted("hours", aliases=("hours of use", "active hours")),
    Wanted("tokens_per_day", "number", ("tokens a day", "output tokens per day", "daily tokens"), units=_DAILY),
    Wanted("choice"),
    Wanted("picked"),
    Wanted("load_test"),
    Wanted("input_per_output", "number", ("input tokens per output token",)),
    _VERSION,
)
_API_PRICES = (
    Wanted("model", required=True),
    Wanted("name", aliases=("api", "provider")),
    *(Wanted(way, "number", (f"{way} price",), required=True, units=PER_MILLION) for way in _WAYS),
    Wanted("currency"),
    _PER,
    _VERSION,
)


def column_named(table: str, header: str) -> tuple[str, bool] | None:
    """The column that a header names, and whether its cells are in that column's own unit."""
    if not (match := _matcher(table).match(header)):
        return None
    column, _, unit = match
    return column.name, not unit or column.units.get(column.unit(unit) or "") == 1


@functools.cache
def _matcher(table: str) -> Matcher:
    return Matcher({"applications": _APPLICATIONS, "quotes": _PRICES, "api_prices": _API_PRICES}[table])


def read_prices(content: bytes, name: str) -> InputTable:
    table = _read(content, name, _PRICES, "Prices")
    if table.every_row and not table.headers.keys() & {"curve_id", "system_id"}:
        table.refuse(f"has no column system_id or curve_id (found {', '.join(table.headers)})")
    for row in table.every_row:
        _divide_price_unit(row)
        if "per" not in table.headers and "purchase" in words(table.headers["price"]):
            row.values["per"] = row["per"] or "purchase"
    if table.every_row and "per" not in table.headers and not any(row["per"] for row in table.every_row):
        table.withhold(f"has no column per, for the unit of its prices (found {', '.join(table.headers)})")
    # An exported plan has an empty row for each system, to type a quote into.
    table.rows = [row for row in table.rows if not row[ROW_ID_COLUMN] or row["price"] is not None or row["power_kw"]]
    for row in table.every_row:
        term = row.values.pop("term")
        if row["years"] is None and "term" in row.units:  # a bare 24 may be months
            row.values["years"] = term
        _leave_to_field(row, "power_kw", unit="kW")
        _share_as_percent(row, "utilization", up_to=1)
        unit = row.units.get("electricity", "").replace("MWh", "kWh")
        if row["electricity"] and PER_KWH.get(unit) == 1:  # so that its currency is checked
            row.values["electricity"] = f"{spell_number(row['electricity'])} {unit}"
    return table


def _divide_price_unit(row: InputRow) -> None:
    """Leaves the currency alone as the price's unit."""
    money, scale, per = OF_A_PRICE.get(row.units.pop("price", ""), PriceUnit(""))
    if money:
        row.units["price"] = money
    if per and words(per)[0] not in words(row["per"] or ""):
        row.values["per"] = f"{row['per']} or {per}" if row["per"] else per
    if scale == 1:
        _leave_to_field(row, "price")


def read_applications(content: bytes, name: str) -> InputTable:
    table = _read(content, name, _APPLICATIONS, "Applications", "Plan")
    # A report lists its own demand below the total of the applications, of which it is not one.
    if table.sheet == "Plan" and len(rows := table.rows) > 1 and rows[-1].number > rows[-2].number + 1:
        table.rows = rows[:-1] if rows[-1]["name"] == "This requirement" else rows
    # A bare "output" is an API's price, though it starts like a demand in output tokens.
    table.headers = {column: text for column, text in table.headers.items() if not _API_PRICE.fullmatch(text)}
    if table.every_row and not table.headers.keys() & _DEMANDS:
        table.problems = []
        table.refuse(f"has no column users, tokens_per_s or tokens_per_day (found {', '.join(table.headers)})")
    _report_titles(table)
    for limit in ("max_ttft", "min_interactivity"):
        if table.rows and limit not in table.headers:
            table.report(f"has no column {limit}, so none of its applications has that limit; add it, even if empty")
    for row in [row for row in table.rows if hides_formats(content) and _may_be_a_share(row, "headroom")]:
        cause = f"{row['headroom']:g} may be shown as {row['headroom']:.0%}, which an .xls file does not tell"
        table.report(f"{cause}: save it as .xlsx; the row is left out", row.number, "headroom")
        table.leave_out(row, "headroom")
    for row in table.every_row:
        if row["max_ttft"] and (named := re.search(r"p(\d\d)", table.headers["max_ttft"], re.IGNORECASE)):
            row.values["ttft_percentile"] = row["ttft_percentile"] or float(named[1])
        _share_as_percent(row, "ttft_percentile", up_to=0.999)
        _share_as_percent(row, "headroom", up_to=0.999)
        for column in ("tokens_per_s", "min_interactivity"):
            _leave_to_field(row, column)
        _leave_to_field(row, "users", unit="users")
        _leave_to_field(row, "tokens_per_day", unit="tokens")
        for one in all_limits():
            if one.short_unit == "ms":
                _leave_to_field(row, one.parameter, unit="ms")
    return table


def _report_titles(table: InputTable) -> None:
    """Nothing shows which cells a title's unit is for, so it is never applied."""
    for line in (one.replace("\t", " ")[:80] for one in table.around):
        for pattern, names in _TITLES_UNITS.items():
            if re.search(pattern, line, re.IGNORECASE) and any(_is_bare(row, names) for row in table.rows):
                table.withhold(
                    f'"{line}" may give the unit of its figures; put that in the headers, and remove it here'
                )
        for column, pattern in _TITLES_TERMS.items():
            if table.rows and re.search(pattern, line, re.IGNORECASE) and column not in table.headers:
                table.report(f'"{line}" is not read; add a column {column}')


def _is_bare(row: InputRow, columns: tuple[str, ...]) -> bool:
    """Whether it has figures in these columns, and no unit for any."""
    return any(row[name] for name in columns) and row.units.keys().isdisjoint(columns)


def read_api_prices(content: bytes, name: str) -> InputTable:
    table = _read(content, name, _API_PRICES, "API prices")
    prices = next(column for column in _API_PRICES if column.name == "output")
    for row in table.every_row:
        if not (per := row.values.pop("per")) or row.unread:
            continue
        unit = prices.unit(per) or prices.unit(f"per {per}")
        if not unit or any(prices.units.get(row.units.get(way, ""), 1) != 1 for way in _WAYS):
            table.report(
                f'"{per[:40]}" must be 1M tokens or 1K tokens, stated once; the row is left out', row.number, "per"
            )
            table.leave_out(row, "output")
            continue
        for way in _WAYS:
            row.values[way] = float(f"{row[way] * prices.units[unit]:.15g}")
            row.units.setdefault(way, unit)
    return table


def keep_currency(row: InputRow) -> None:
    """Writes it beside each of an API's prices, so that it is checked."""
    for way in (way for way in _WAYS if row[way] is not None):
        sign = row.units.get(way, "").partition(" ")[0]
        if money := sign if sign in CURRENCIES else row["currency"]:
            row.values[way] = f"{spell_number(row[way])} {money}"


def _read(content: bytes, name: str, columns: tuple[Wanted, ...], *sheets: str) -> InputTable:
    table = read_table(content, name, columns, prefer=sheets)
    newest = max((row[VERSION_COLUMN] or 0 for row in table.every_row), default=0)
    if newest > FORMAT_VERSION:
        table.refuse(f"has format version {newest}, and this release reads up to {FORMAT_VERSION}; upgrade to read it")
    # The files that we write have more columns than we read back.
    is_ours = table.headers.keys() & {VERSION_COLUMN, ROW_ID_COLUMN} or _ONLY_IN_OUR_WORKBOOKS & set(table.unused)
    unused = [f'"{text}"' for text in dict.fromkeys(table.unused) if text.casefold() != "model"]
    if is_ours:
        table.around, table.elsewhere, table.rivals, table.like_sheets = (), (), {}, []
    for column, rival in table.rivals.items():
        table.report(f'is read, and not "{rival}", which may mean the same; remove the wrong one', column=column)
    if table.like_sheets:
        others = listed(f'"{sheet}"' for sheet in table.like_sheets[:10])
        table.report(f"only this sheet is read, not {others}; put all rows on one sheet, or the right one first")
    if hidden := [f"{number}" for number in table.hidden[:20]]:
        rows = f"rows {listed(hidden)} are" if hidden[1:] else f"row {hidden[0]} is"
        table.report(f"{rows} hidden, and read all the same; delete what does not count")
    if table.rows and unused and not is_ours:
        table.problems.append(Aside(name, f"{plural('column', len(unused))} not used: {listed(unused[:20])}"))
    return table


def _leave_to_field(row: InputRow, column: str, unit: str | None = None) -> None:
    """People type these files, so a 2.000 that nothing settles is judged as it is in a field, even between commas."""
    if column in row.unsettled and (row[column] or 0) > 0 and (unit is None or row.units.get(column, unit) == unit):
        row.values[column] = row.unsettled[column]


def _may_be_a_share(row: InputRow, column: str) -> bool:
    return column not in row.units and 1 <= (row[column] or 0) < 5


def _share_as_percent(row: InputRow, column: str, up_to: float) -> None:
    """A spreadsheet keeps a cell that shows 80% as 0.8."""
    if row[column] and 0 < row[column] <= up_to and column not in row.units:
        row.values[column] = round(row[column] * 100, 10)
