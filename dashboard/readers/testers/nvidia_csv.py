"""The CSV of AIPerf and GenAI-Perf: one run with a row for each metric, or `analyze`'s row for each run."""

import re
from functools import partial
from pathlib import Path

from dashboard.readers.documents import Fields, Unreadable, csv_rows, measure
from dashboard.readers.setups import concurrency_in
from dashboard.readers.testers import aiperf
from dashboard.readers.testers.run import Run, RunReader
from dashboard.results.point import Problem
from dashboard.results.text import stated

_TITLE = re.compile(r"(?:(avg|p\d\d)\.? )?([^(]*)(?:\((.*)\))?")
_CONFIG_NAME = "Config Name"


def is_export(start: str) -> bool:
    return bool(re.match(r"\W*Metric\W+avg\W+min\W", start)) and "Request Latency" in start


def is_analysis(start: str) -> bool:
    return bool(re.match(rf"\W*{_CONFIG_NAME}\W", start)) and "Output Token Throughput" in start


def read_export(content: bytes, path: str, problems: list[Problem]) -> list[RunReader]:
    metrics: Fields = {}
    statistics: list[str] = []
    for title, *cells in csv_rows(content):
        if title == "Metric":
            statistics = ["avg" if cell == "Value" else cell for cell in cells]
            continue
        _, name, unit = _parts(title)
        metrics.setdefault(name, {"unit": unit, **dict(zip(statistics, cells, strict=False))})
    return [partial(_read_export, metrics, Path(path), is_older_tool=b"Time To First Token" in content)]


def _read_export(metrics: Fields, path: Path, is_older_tool: bool) -> Run:
    names = (path.stem, path.parent.name, path.parent.parent.name)
    concurrency = next(filter(None, map(concurrency_in, names)), None)
    if not concurrency or any("request_rate" in name for name in names):
        tool = "GenAI-Perf" if is_older_tool else "AIPerf"
        needed = f"give {path.stem}.json instead, or put this file in a folder named like concurrency16"
        raise Unreadable(f"{tool}'s CSV does not state the concurrency ({needed})")
    load = {"concurrency": concurrency}
    config = {"perf_analyzer": {"stimulus": load}} if is_older_tool else {"loadgen": load}
    return aiperf.read_run(metrics | {"input_config": config})._replace(rounded=True)


def read_analysis(content: bytes, path: str, problems: list[Problem]) -> list[RunReader]:
    header, *rows = csv_rows(content)
    # A second table, of the GPUs' telemetry, follows under its own header.
    end = next((place for place, row in enumerate(rows) if row[0] == _CONFIG_NAME), len(rows))
    if not end:
        raise Unreadable("GenAI-Perf's analysis has a header but no runs")
    return [partial(_read_analysed, dict(zip(header, row, strict=False))) for row in rows[:end]]


def _read_analysed(row: dict[str, str]) -> Run:
    metrics: Fields = {}
    for title, cell in row.items():
        statistic, name, unit = _parts(title)
        metrics.setdefault(name, {"unit": unit})[statistic or "avg"] = cell
    config_name = stated(row.get(_CONFIG_NAME)) or ""
    load = {"concurrency": row.get("Concurrency"), "request_rate": row.get("Request Rate")}
    config = {"perf_analyzer": {"stimulus": load}, "model_names": [config_name.rpartition("_run_config")[0]]}
    run = aiperf.read_run(metrics | {"input_config": config})
    qps = run.columns["qps"]
    lengths = {"input_tokens_mean": measure(row, "ISL"), "output_tokens_mean": qps and run.columns["system_tps"] / qps}
    hints = {"config": config_name}
    return run._replace(columns=run.columns | lengths, hints=hints, advice="give each run's JSON", rounded=True)


def _parts(title: str) -> tuple[str | None, str, str | None]:
    """The statistic, key and unit in a title such as "p99 Time To First Token (ms)"."""
    match = _TITLE.match(title.lower())
    assert match  # every part is optional
    return match[1], "_".join(match[2].split()), match[3]
