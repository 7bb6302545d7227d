"""Prices and applications as files: loaded and checked, and saved so that they load again."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from dashboard.analysis.curves import Results
from dashboard.analysis.plan.portfolio import APPLICATION_FIELDS, MAX_APPLICATIONS, Application, read_application
from dashboard.analysis.query.parameters import Query, spell
from dashboard.analysis.query.prices import MAX_QUOTES, Faults, currency_code, is_blank, read_quote, read_terms
from dashboard.analysis.query.rates import Quote, Rates
from dashboard.exports.spreadsheet.cells import Column, Sheet
from dashboard.exports.spreadsheet.sheets import to_csv_file
from dashboard.readers.tables.plan_tables import FORMAT_VERSION, VERSION_COLUMN, read_applications, read_prices
from dashboard.readers.tables.reader import InputRow, InputTable
from dashboard.results.point import OWN_PREFIX, Problem

Typed = Mapping[str, Any]  # a row's fields as a person typed them, valid or not
_WIDTHS = {"curve_id": 58, "name": 30, "system": 36, "model": 22, "per": 16, "price": 12}
_SHARED_SIGNS = {"$": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN"), "¥": ("JPY", "CNY")}


class LoadedApplications(NamedTuple):
    applications: list[Application]
    typed: list[Typed]  # every row that could be read, so that an editor can show those at fault too
    problems: list[Problem]


def load_prices(content: bytes, name: str, results: Results, *, any_own: bool = False) -> tuple[Rates, list[Problem]]:
    """Never raises on bad input. A row at fault gives no price. `any_own`: the user has curves beyond `results`."""
    table = read_prices(content, name)
    _refuse_beyond(table, MAX_QUOTES, "prices")
    quotes: dict[str, Quote] = {}
    stated: dict[str, Any] = {}  # the file's currency and utilisation: those of the first usable row to give them
    for row in table.rows:
        terms, faults = _terms(row, stated)
        quote, more = read_quote(_typed(row), terms.get("currency", "USD"))
        faults |= more
        curve_id = row["curve_id"] if results.model_of(row["curve_id"]) else row["curve_id"].lower()
        if not (results.model_of(curve_id) or (any_own and curve_id.startswith(OWN_PREFIX))):
            faults["curve_id"] = f"no curve has the ID “{row['curve_id']}”"
        elif quotes.get(curve_id, quote) != quote:
            faults["curve_id"] = "an earlier row gives this curve another price"
        _report(table, row, faults)
        if quote and not faults:
            quotes[curve_id], stated = quote, terms
    return Rates.of(quotes, stated.get("currency", "USD"), stated.get("utilization", 1.0)), table.problems


def load_applications(content: bytes, name: str) -> LoadedApplications:
    table = read_applications(content, name)
    _refuse_beyond(table, MAX_APPLICATIONS, "applications")
    applications, typed = [], [_typed(row) for row in table.rows]
    for place, (row, values) in enumerate(zip(table.rows, typed, strict=True), 1):
        application, faults = read_application(values, f"Application {place}")
        _report(table, row, faults)
        applications += [application] if application else []
    return LoadedApplications(applications, list(typed), table.problems)


def prices_sheet(quotes: Mapping[str, Typed], terms: Typed, results: Results) -> Sheet:
    """What is at fault is saved as it was typed."""
    currency, utilization, _ = read_terms(terms)
    rows = []
    for curve_id, typed in quotes.items():
        if not is_blank(typed.get("price")):
            curve, (quote, _) = results.curve(curve_id), read_quote(typed, currency)
            about = (curve.label, curve.head.model) if curve else (None, None)
            values = quote or [typed.get(field) for field in Quote._fields]
            rows.append((curve_id, *values, currency, f"{utilization * 100:.12g}%", *about, FORMAT_VERSION))
    header = ("curve_id", *Quote._fields, "currency", "utilization", "system", "model", VERSION_COLUMN)
    return _sheet("Prices", header, rows)


def applications_sheet(applications: Sequence[Typed]) -> Sheet:
    rows = [(*(_saved(typed, field) for field in APPLICATION_FIELDS), FORMAT_VERSION) for typed in applications]
    return _sheet("Applications", (*APPLICATION_FIELDS, VERSION_COLUMN), rows)


def as_csv(sheet: Sheet) -> bytes:
    rows = [[int(one) if isinstance(one, float) and one.is_integer() else one for one in row] for row in sheet.rows]
    return to_csv_file(sheet._replace(rows=rows))


def as_xlsx(sheet: Sheet) -> bytes:
    from dashboard.exports.spreadsheet.workbook import workbook_of  # with XlsxWriter, which is slow to load

    return workbook_of([sheet])


def _sheet(name: str, header: Sequence[str], rows: Sequence[Sequence[Any]]) -> Sheet:
    return Sheet(name, [Column(key, key, _WIDTHS.get(key, len(key) + 2)) for key in header], rows)


def _saved(typed: Typed, field: str) -> Any:
    written = typed.get(field)
    if is_blank(written) or field == "name":
        return written or None
    query, problems = Query.read({field: written})
    if problems:
        return written
    return f"{spell(query.headroom)}%" if field == "headroom" else getattr(query, field)


def _typed(row: InputRow) -> dict[str, str]:
    return {name: spell(value) for name, value in row.values.items() if value is not None and name != VERSION_COLUMN}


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
            faults[name] = f"differs from that of the rows above; a file has one {name}"
    return terms, faults


def _report(table: InputTable, row: InputRow, faults: Faults) -> None:
    for column, cause in faults.items():
        table.report(f"{cause[0].lower()}{cause[1:]}; the row is not used", row.number, column)


def _refuse_beyond(table: InputTable, most: int, things: str) -> None:
    if len(table.rows) > most:
        table.rows, table.problems = [], []
        table.report(f"has more than {most:,} {things}, the limit")
