"""Curves from a table: the template, a vendor's spreadsheet, or one of our own exports."""

import re
from typing import Any

from dashboard.readers.documents import Unreadable
from dashboard.readers.measured import UNKNOWN_MODEL, caveat, local_id, without_repeats
from dashboard.readers.tables.curve_columns import FIGURES, IDENTITY, REPLY_TIMES, WORDS, YES_NO, columns
from dashboard.readers.tables.reader import InputRow, InputTable, read_tables
from dashboard.results.metrics import interactivity_from_tpot
from dashboard.results.models import model_id
from dashboard.results.own import OWN_ID, TABLE, assumed_used, usual_workload
from dashboard.results.point import OWN_PREFIX, PERCENTILES, Point, Problem
from dashboard.results.text import counted

_OUR_SHEETS = ("vendor response", "points")
_OF_A_SYSTEM = ("organization", "system", "accelerator", "accelerators", "availability", "available_by")
_OF_A_CURVE = (*IDENTITY, "software", "division", "source_kind", "result_id")
_SURELY_MILLISECONDS = {"ttft": 30, "tpot": 1}
_IMPLAUSIBLE = 3
_RESULT_ID = re.compile(r"\d+\.\d+\.\d+\.")


def read_file(content: bytes, path: str, problems: list[Problem]) -> list[list[Point]]:
    """Every sheet's curves; of our own workbook, a filled vendor response or else the points."""
    tables = read_tables(content, path, columns())
    named = {(table.sheet or "").casefold(): table for table in tables}
    ours = [named[name] for name in _OUR_SHEETS if name in named]
    if "vendor response" in named or named.keys() >= {"shortlist", "points"}:
        tables = [next((table for table in ours if _has_figures(table)), ours[-1])]
    curves = []
    for table in [table for table in tables if _has_figures(table)] or tables[:1]:
        curves += _read_table(table)
        problems += table.problems
    return curves


def _has_figures(table: InputTable) -> bool:
    return bool(table.problems) or any(row[name] is not None for row in table.rows for name in FIGURES)


def _read_table(table: InputTable) -> list[list[Point]]:
    if not _has_what_a_curve_needs(table):
        return []
    _drop_doubtful_reply_times(table)
    curves: dict[tuple[object, ...], list[Point]] = {}
    unmet, above = 0, None
    # A row that was left out has no figures, but may name the system for those below it.
    for row in sorted(table.rows + table.left_out, key=lambda row: row.number):
        if YES_NO.get((row["meets"] or "").casefold()) is False and row["system_tps"] is None:
            unmet += 1
            continue
        if above and not row["curve_id"]:
            _fill_down(above, row)
        above = row
        if all(row[name] is None for name in FIGURES) and row["concurrency"] is None:
            continue
        if point := _point(table, row):
            key = (point.curve_id,) if row["curve_id"] else tuple(getattr(point, name) for name in IDENTITY)
            curves.setdefault((*key, point.model), []).append(point)
    if unmet:
        table.report(f"{counted(unmet, 'row')} left out: the system missed the shortlist's limits, so has no figures")
    elif not curves and not table.problems:
        table.report("has a header but no figures")
    for name in ("system", "model"):
        if curves and not any(row[name] for row in table.rows):
            table.report(f'names no {name}; add a "{name}" column')
    heads = (points[0] for points in curves.values())
    if "accelerators_used" not in table.headers and any(p.accelerators and not p.accelerators_used for p in heads):
        table.report('an MLPerf point may leave nodes idle; for figures per accelerator, add "accelerators_used"')
    identified = (_identified(points, key) for key, points in curves.items())
    return [curve for points in identified for curve in without_repeats(points, table.path, table.problems)]


def _fill_down(above: InputRow, row: InputRow) -> None:
    """People describe a curve on its first row only. What a point used is never assumed."""
    same_system, same_model = (row[name] in (None, above[name]) for name in ("system", "model"))
    names = [*(_OF_A_SYSTEM if same_system else ()), "model", *(_OF_A_CURVE if same_system and same_model else ())]
    row.values.update({name: above[name] for name in names if row[name] is None})


def _has_what_a_curve_needs(table: InputTable) -> bool:
    from dashboard.results.catalog import FORMAT_VERSION  # with pandas, which worker processes do without

    faults = []
    if (version := max((row["format_version"] or 0 for row in table.rows), default=0)) > FORMAT_VERSION:
        faults.append(f"its format version {version} is newer than this release reads ({FORMAT_VERSION}); upgrade")
    if not any(name.startswith("ttft") for name in table.headers):
        faults.append("has no TTFT column that names its percentile, such as ttft_p95_ms")
    if "interactivity" not in table.headers and not any(name.startswith("tpot") for name in table.headers):
        faults.append("has no interactivity column (tokens/s per user), nor one such as tpot_p90_ms")
    for name in table.headers:
        least = _SURELY_MILLISECONDS.get(name[:4])
        bare = [row[name] for row in table.rows if least and row[name] and name not in row.units]
        if least and bare and min(bare) < least:
            header = table.headers[name]
            faults.append(f'column "{header}" could be seconds or milliseconds; add (s) or (ms) to its header')
    for fault in faults:
        table.report(fault)
    return not faults


def _drop_doubtful_reply_times(table: InputTable) -> None:
    """They are optional, so a doubt costs only them. No size tells their unit: 900 is a likely time in either."""
    for percentile, name in REPLY_TIMES.items():
        timed = [row for row in table.rows if row[name]]
        if bare := [row for row in timed if name not in row.units]:
            table.report(
                "could be seconds or milliseconds, and is left out; add (s) or (ms) to its header", column=name
            )
        for row in bare:
            row.values[name] = None
        for row in timed:
            waits = (row[f"ttft_p{lower}_ms"] or 0 for lower in PERCENTILES if lower <= percentile)
            if row[name] and row[name] < max(waits):
                table.report("is shorter than the first token's time; the cell is left out", row.number, name)
                row.values[name] = None


def _point(table: InputTable, row: InputRow) -> Point | None:
    values = {name: value for name, value in row.values.items() if value is not None and name in Point._fields}
    for name in ("concurrency", "system_tps"):
        if name not in values:
            table.report("is empty; the row is left out", row.number, name)
            return None
    for name, value in list(values.items()):
        may_be_zero = name in ("requests_failed", "accelerators", "accelerators_used")
        most = 2**31 if isinstance(value, int) else 1e15
        if isinstance(value, str) or 1e-9 < value < most or (may_be_zero and not value):
            continue
        fatal = name in ("concurrency", "system_tps") or (name in FIGURES and value != 0)
        lost = "row" if fatal else "cell"
        table.report(f"{value:g} is not a usable figure; the {lost} is left out", row.number, name)
        if fatal:
            return None
        del values[name]
    for name, read in WORDS.items():
        if (text := values.pop(name, None)) is not None:
            try:
                values[name] = read(text)
            except Unreadable as error:
                table.report(f'"{text}" is not {error}; the cell is left out', row.number, name)
    model = values["model"] = model_id(values.get("model", UNKNOWN_MODEL))
    defaults: dict[str, Any] = {
        "curve_id": "",
        "system": table.sheet or "Unnamed system",
        "workload": usual_workload(model),
        "source_kind": "other",
        "source_format": TABLE,
    }
    if _RESULT_ID.match(values.get("result_id", "")):
        values.setdefault("source_kind", "mlperf")
    # An MLPerf row without interactivity has none by the rules, as after failed turns.
    if "interactivity" not in values and values.get("source_kind") != "mlperf":
        tpot: dict[int, float | None] = {p: values.get(f"tpot_p{p}_ms") for p in PERCENTILES}
        values["interactivity"], values["interactivity_basis"] = interactivity_from_tpot(tpot)
    if "accelerators_used" not in table.headers:
        defaults["accelerators_used"] = assumed_used(
            values.get("accelerators"), values.get("source_kind", "other"), values.get("nodes")
        )
    if values.get("requests_failed"):
        defaults["caveat"] = caveat(None, values["requests_failed"])
    point = Point(**defaults | values)
    _report_doubts(table, row, point)
    return point


def _report_doubts(table: InputTable, row: InputRow, point: Point) -> None:
    waits = [wait for percentile in PERCENTILES if (wait := point.ttft(percentile))]
    if waits != sorted(waits):
        table.report("a higher TTFT percentile is shorter than a lower one; check the columns", row.number)
    speed = point.interactivity
    if point.source_kind == "other" and speed and point.system_tps > _IMPLAUSIBLE * point.concurrency * speed:
        cause = "is far above concurrency × interactivity; it should count output tokens only"
        table.report(cause, row.number, "system_tps")


def _identified(points: list[Point], key: tuple[object, ...]) -> list[Point]:
    head = points[0]
    kept = re.fullmatch(r"[\w.-]+", head.curve_id, re.ASCII) and not head.curve_id.startswith(OWN_PREFIX)
    curve_id = head.curve_id if kept and head.source_kind == "mlperf" else local_id(head.model, key)
    if OWN_ID.fullmatch(head.curve_id):
        points = [point._replace(obtained=head.curve_id) for point in points]  # for `as_own`
    most = max(point.accelerators_used or 0 for point in points) or None
    return [
        point._replace(curve_id=curve_id, accelerators=most if point.accelerators is None else point.accelerators)
        for point in points
    ]
