"""evalscope's summary and its table of percentiles, printed or saved as `benchmark_summary.json`."""

import re
from functools import partial
from pathlib import Path

from dashboard.readers import quotas
from dashboard.readers.documents import (
    Fields,
    Records,
    Unreadable,
    mappings,
    measure,
    parse_json,
    read_bytes,
    read_document,
    whole,
)
from dashboard.readers.measured import Times, model_of
from dashboard.readers.testers.run import Run, RunReader, held_concurrency, run_columns
from dashboard.results.point import PERCENTILES, Problem

# Each figure's names, newest first.
_NAMES = {
    "duration": ("Test Duration (s)", "Time taken for tests (s)"),
    "concurrency": ("Concurrency", "Number of concurrency"),
    "rate": ("Request Rate (req/s)", "Request rate (req/s)"),
    "completed": ("Success Requests", "Succeed requests"),
    "failed": ("Failed Requests", "Failed requests"),
    "tps": ("Output Throughput (tok/s)", "Output token throughput (tok/s)", "Throughput(average tokens/s)"),
    "input": ("Avg Input Tokens", "Average input tokens per request"),
    "output": ("Avg Output Tokens", "Average output tokens per request"),
    "TTFT": ("Avg TTFT (ms)", "Average time to first token (s)"),
    "TPOT": ("Avg TPOT (ms)", "Average time per output token (s)"),
    "ITL": ("Avg ITL (ms)", "Average inter-token latency (s)"),
    "Latency": ("Avg Latency (s)", "Average latency (s)"),
}
_FIRST_ROW = re.compile(rb"Test Duration \(s\) |Time taken for tests \(s\) ")
_LONGEST_RESULT = 32 * 1024
_MODEL_IN_PATH = re.compile(r"([^/\s]+)/(?:parallel_\w+/)?benchmark_data\.db")


def is_summary(document: Fields) -> bool:
    return all(any(name in document for name in _NAMES[key]) for key in ("duration", "completed"))


def is_log(content: bytes) -> bool:
    return all(any(f"{name}  ".encode() in content for name in _NAMES[key]) for key in ("completed", "concurrency"))


def saved_runs(records: Records, path: str, problems: list[Problem]) -> list[RunReader]:
    percentiles, arguments = (Path(path).with_name(f"benchmark_{name}.json") for name in ("percentile", "args"))
    model = (read_document(arguments, problems) or {}).get("model") if arguments.is_file() else None
    rows = []
    try:
        rows = mappings(parse_json(read_bytes(percentiles))) if percentiles.is_file() and len(records) == 1 else []
    except Unreadable as error:
        problems.append(Problem(str(percentiles), str(error)))
    return [partial(_read_run, record, rows, model) for _, record in records]


def printed_runs(content: bytes, path: str, problems: list[Problem]) -> list[RunReader]:
    starts = [match.start() for match in _FIRST_ROW.finditer(content)]
    if not starts:
        raise Unreadable("is evalscope's summary without its first row; give all of it, or benchmark_summary.json")
    if len(starts) > quotas.MAX_PRINTED_RESULTS:
        raise Unreadable(f"holds more than {quotas.MAX_PRINTED_RESULTS:,} printed results, the limit")
    spans = zip(starts, [*starts[1:], len(content)], strict=True)
    return [partial(_read_printed, content[start : min(end, start + _LONGEST_RESULT)]) for start, end in spans]


def _read_printed(content: bytes) -> Run:
    text = "|" + re.sub(r"\x1b\[[\d;]*m", "", content.decode(errors="replace"))
    lines = [cells for line in text.splitlines() if (cells := [cell.strip() for cell in re.split("[|│┃]", line)[1:-1]])]
    summary = {cells[0]: cells[1] for cells in reversed(lines) if len(cells) == 2}
    header = next((cells for cells in lines if cells[0].startswith("Percentile")), [])
    rows = [dict(zip(header, cells, strict=True)) for cells in lines if len(cells) == len(header)]
    model = _MODEL_IN_PATH.search(" ".join(word for word in text.split() if len(word) < 500))
    return _read_run(summary, rows, model and model[1])._replace(rounded=True)


def _read_run(summary: Fields, rows: list[Fields], model: object) -> Run:
    def name_of(key: str) -> str:
        return next((name for name in _NAMES[key] if name in summary), "")

    def figure(key: str) -> float | None:
        return _measured(summary, name_of(key))

    def times(metric: str) -> Times:
        found: Times = {"mean": _in_ms(summary, name_of(metric))}
        for percentile in PERCENTILES:
            row = next((row for row in rows if f"{percentile}%" in row.values()), {})
            found[percentile] = _in_ms(row, f"{metric} (ms)") or _in_ms(row, f"{metric} (s)")
        return found

    columns = run_columns(
        figure("tps"),
        times("TTFT"),
        times("TPOT") if name_of("ITL") else {},  # before it reported both, its TPOT was not one user's time per token
        response_ms=times("Latency"),
        completed=whole(summary.get(name_of("completed"))),
        failed=whole(summary.get(name_of("failed"))),
    )
    columns |= {"duration_s": figure("duration")}
    columns |= {f"{side}_tokens_mean": figure(side) for side in ("input", "output")}
    rate = figure("rate")  # with one, the concurrency is only a ceiling
    concurrency = held_concurrency(None if rate else whole(figure("concurrency")), columns, "--parallel alone", rate)
    return Run("evalscope", model_of(model), concurrency, columns, advice="run a recent evalscope with --stream")


def _measured(record: Fields, name: str) -> float | None:
    """It writes -1 and nan for what it was not given or did not measure."""
    return None if str(record.get(name)).startswith(("-1", "nan")) else measure(record, name)


def _in_ms(record: Fields, name: str) -> float | None:
    value = _measured(record, name)
    return value and value * (1 if name.endswith("(ms)") else 1000)
