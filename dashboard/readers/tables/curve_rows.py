"""The points in the rows of one block of a table."""

import re
from collections.abc import Iterator
from typing import Any

from dashboard.readers.documents import Unreadable
from dashboard.readers.measured import UNKNOWN_MODEL, caveat
from dashboard.readers.tables.curve_columns import FIGURES, IDENTITY, REPLY_TIMES, SHARES, THROUGHPUTS, WORDS, YES_NO
from dashboard.readers.tables.curve_setups import UNNAMED
from dashboard.readers.tables.header_parts import STATISTICS
from dashboard.readers.tables.reader import InputRow, InputTable
from dashboard.results.metrics import interactivity_from_itl, interactivity_from_tpot
from dashboard.results.models import model_id
from dashboard.results.own import TABLE, assumed_used, usual_workload
from dashboard.results.point import PERCENTILES, Point
from dashboard.results.text import counted

_OF_A_SYSTEM = ("organization", "system", "accelerator", "accelerators", "availability", "available_by")
_OF_A_CURVE = (*IDENTITY, "software", "division", "source_kind", "result_id")
_LENGTHS = ("input_tokens_mean", "output_tokens_mean")
_RESULT_ID = re.compile(r"\d+\.\d+\.\d+\.")


def has_figures(row: InputRow) -> bool:
    return any(row[name] is not None for name in (*FIGURES, *THROUGHPUTS))


def points_of(table: InputTable, above: InputRow | None) -> Iterator[tuple[InputRow, Point]]:
    """`above` is the last row of the block that this one continues."""
    _drop_short_reply_times(table)
    unmet = 0
    # A row that was left out gives no point, but may describe the system for those below it.
    for row in table.every_row:
        if YES_NO.get((row["meets"] or "").casefold()) is False and row["system_tps"] is None:
            unmet += 1
            continue
        if above and not row["curve_id"]:
            _fill_down(above, row)
        above = row
        if not row.unread and (row["concurrency"] is not None or has_figures(row)) and (point := _point(table, row)):
            yield row, point
    if unmet:
        table.report(f"{counted(unmet, 'row')} left out: the system missed the shortlist's limits, so has no figures")


def _fill_down(above: InputRow, row: InputRow) -> None:
    """People describe a curve on its first row only. What a point used is never assumed."""
    same_system, same_model = (row[name] in (None, above[name]) for name in ("system", "model"))
    names = [*(_OF_A_SYSTEM if same_system else ()), "model", *(_OF_A_CURVE if same_system and same_model else ())]
    row.values.update({name: above[name] for name in names if row[name] is None})
    if same_system and same_model and all(row[name] is None for name in _LENGTHS):
        # Only lengths that were set hold for the next row; a measured mean is seldom whole.
        row.values.update({name: above[name] for name in _LENGTHS if above[name] and above[name] % 1 == 0})


def _drop_short_reply_times(table: InputTable) -> None:
    for percentile, name in REPLY_TIMES.items():
        for row in (row for row in table.rows if row[name]):
            if row[name] < max(row[f"ttft_p{lower}_ms"] or 0 for lower in PERCENTILES if lower <= percentile):
                table.report("is shorter than the first token's time; the cell is left out", row.number, name)
                row.values[name] = None


def _work_out_lengths(row: InputRow) -> None:
    for side in ("input", "output"):
        if not row[f"{side}_tokens_mean"] and row[f"total_{side}_tokens"] and row["requests_completed"]:
            row.values[f"{side}_tokens_mean"] = row[f"total_{side}_tokens"] / row["requests_completed"]


def output_of_shares(row: InputRow) -> float | None:
    """The output per accelerator, node or replica, times their count."""
    products = (row[name] * row[count] for name in SHARES for count in SHARES[name] if row[name] and row[count])
    return next(products, None)


def _work_out_throughput(row: InputRow) -> str | None:
    """Fill in the whole system's output from what the row gives. Returns a caveat if that rests on lengths."""
    if row["system_tps"] is not None:
        return None
    count = row["accelerators_used"] or row["accelerators"] or 0
    total = row["total_tps"] or (row["total_tps_per_accelerator"] or 0) * count
    prompt, reply = (row[name] or 0 for name in _LENGTHS)
    if output := output_of_shares(row):
        row.values["system_tps"] = output
    elif total and row["input_tps"]:
        row.values["system_tps"] = total - row["input_tps"]
    elif total:
        # What was counted is surer than what was asked for.
        if row["total_input_tokens"] and row["total_output_tokens"]:
            prompt, reply = row["total_input_tokens"], row["total_output_tokens"]
        if prompt > 0 and reply > 0:
            row.values["system_tps"] = total * reply / (prompt + reply)
            return "output throughput is worked out from input plus output, by the lengths"
    return None


def _point(table: InputTable, row: InputRow) -> Point | None:
    _work_out_lengths(row)
    doubts = [_work_out_throughput(row)]
    values = {name: value for name, value in row.values.items() if value is not None and name in Point._fields}
    for name in ("concurrency", "system_tps"):
        if name not in values:
            source = next((one for one in THROUGHPUTS if one in table.headers), name) if name == "system_tps" else name
            cause = "is empty" if row[source] is None else "cannot be turned into the system's output on this row"
            table.report(f"{cause}; the row is left out", row.number, source)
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
        "system": table.sheet or UNNAMED,
        "workload": usual_workload(model),
        "source_kind": "other",
        "source_format": TABLE,
    }
    if _RESULT_ID.match(values.get("result_id", "")):
        values.setdefault("source_kind", "mlperf")
    # An MLPerf row without interactivity has none by the rules, as after failed turns.
    if "interactivity" not in values and values.get("source_kind") != "mlperf":
        tpot: dict[int, float | None] = {p: values.get(f"tpot_p{p}_ms") for p in PERCENTILES}
        values["interactivity"], values["interactivity_basis"] = interactivity_from_tpot(
            tpot, values.get("tpot_mean_ms")
        )
        if not values["interactivity"]:
            gaps = {statistic: row[f"itl_{statistic}_ms"] for statistic in STATISTICS}
            values["interactivity"], values["interactivity_basis"] = interactivity_from_itl(gaps)
    if "accelerators_used" not in table.headers:
        defaults["accelerators_used"] = assumed_used(
            values.get("accelerators"), values.get("source_kind", "other"), values.get("nodes")
        )
    if values.get("requests_failed"):
        doubts.append(caveat(None, values["requests_failed"]))
    defaults["caveat"] = "; ".join(filter(None, doubts)) or None
    point = Point(**defaults | values)
    _report_doubts(table, row, point)
    return point


def _report_doubts(table: InputTable, row: InputRow, point: Point) -> None:
    waits = [wait for percentile in PERCENTILES if (wait := point.ttft(percentile))]
    if waits != sorted(waits):
        table.report("a higher TTFT percentile is shorter than a lower one; check the columns", row.number)
