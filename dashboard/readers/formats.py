"""The formats of single files, a row each. The first row that detects something reads it.

Submission trees are not here: no one file shows what they are, so `mlperf.layouts` finds them by their folders.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from dashboard.readers import inferencex
from dashboard.readers.documents import Fields, Records
from dashboard.readers.mlperf.layouts import RunFiles, renamed_run
from dashboard.readers.mlperf.summary import is_summary
from dashboard.readers.tables import curve_table
from dashboard.readers.testers import (
    aiperf,
    evalscope,
    genai_bench,
    guidellm,
    inference_perf,
    llmperf,
    nvidia_csv,
    printed,
    serving,
)
from dashboard.readers.testers.run import RunReader, run_per_record
from dashboard.results.point import Point, Problem

# A whole curve; or a load tester's or MLPerf's single run, which joins those of other files to make one.
Content = list[Point] | RunReader | RunFiles


class JsonFormat(NamedTuple):
    """Objects in a JSON document, an array or JSON Lines. `read` gets those that it detected, and the file's path."""

    name: str
    detect: Callable[[Fields], bool]
    read: Callable[[Records, str, list[Problem]], Iterable[Content]]
    alone: bool = False  # only as a file's one object
    wrapped: bool = False  # a list of them may be saved inside another object, as an API's response is


class OtherFormat(NamedTuple):
    """Any file that is not JSON. `detect` sees the start of its text, which is empty for a workbook."""

    name: str
    detect: Callable[[str], bool]
    read: Callable[[bytes, str, list[Problem]], Iterable[Content]]


class LogFormat(NamedTuple):
    """Results printed anywhere in a file of any kind. Both functions get all of it, as UTF-8 or the like."""

    name: str
    detect: Callable[[bytes], bool]
    read: Callable[[bytes, str, list[Problem]], Iterable[Content]]


FORMATS: tuple[LogFormat | JsonFormat | OtherFormat, ...] = (
    LogFormat("vLLM and SGLang", printed.is_log, printed.run_readers),
    LogFormat("evalscope", evalscope.is_log, evalscope.printed_runs),
    JsonFormat("MLPerf Endpoints", is_summary, lambda records, path, problems: [renamed_run(path)], alone=True),
    JsonFormat("vLLM", lambda record: serving.tool_of(record) == "vLLM", run_per_record(serving.read_run)),
    JsonFormat("SGLang", lambda record: serving.tool_of(record) == "SGLang", run_per_record(serving.read_run)),
    JsonFormat("GuideLLM", lambda record: bool(guidellm.benchmarks_of(record)), guidellm.run_readers),
    JsonFormat("genai-bench", genai_bench.is_run, genai_bench.run_readers),
    JsonFormat("LLMPerf", llmperf.is_summary, run_per_record(llmperf.read_run)),
    JsonFormat("evalscope", evalscope.is_summary, evalscope.saved_runs),
    JsonFormat("inference-perf", inference_perf.is_report, run_per_record(inference_perf.read_run)),
    JsonFormat("AIPerf", aiperf.is_export, run_per_record(aiperf.read_run)),
    JsonFormat("InferenceX", inferencex.is_result, inferencex.read_results, wrapped=True),
    OtherFormat("InferenceX CSV", lambda start: "Hardware Key" in start, inferencex.read_csv),
    OtherFormat("AIPerf CSV", nvidia_csv.is_export, nvidia_csv.read_export),
    OtherFormat("GenAI-Perf analysis", nvidia_csv.is_analysis, nvidia_csv.read_analysis),
    OtherFormat("vLLM sweep summary", serving.is_sweep_summary, serving.read_sweep_summary),
    OtherFormat("Table", lambda start: True, curve_table.read_file),
)


def log_formats() -> list[LogFormat]:
    return [row for row in FORMATS if isinstance(row, LogFormat)]


def json_formats() -> list[JsonFormat]:
    return [row for row in FORMATS if isinstance(row, JsonFormat)]


def other_formats() -> list[OtherFormat]:
    return [row for row in FORMATS if isinstance(row, OtherFormat)]
