"""The results that vLLM and SGLang print, anywhere in a log. Each is turned into the record that the tool would save.

A log may be very large, so it is searched as bytes, and only the text around each result is decoded.
"""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from dashboard.readers import quotas
from dashboard.readers.documents import Fields, Unreadable
from dashboard.readers.setups import Phrases, concurrency_in, set_up_words
from dashboard.readers.testers import serving
from dashboard.readers.testers.run import Run, RunReader
from dashboard.readers.testers.settings import plain
from dashboard.results.point import Problem

_FIRST_LINE = b"Successful requests:"  # not the banner, which a paste may lack and forks reword
_LONGEST_RESULT, _NEARBY = 256 * 1024, 4096  # bytes; a server's log may be interleaved
_COLOUR = re.compile(r"(?:\x1b|\\u001b|\\x1b|\\033|\^\[|#033)\[[\d;?]*[A-Za-z]")
_LABELS = {
    "Successful requests": "completed",
    "Failed requests": "failed",
    "Maximum request concurrency": "max_concurrency",
    "Request rate configured (RPS)": "request_rate",
    "Benchmark duration (s)": "duration",
    "Total input tokens": "total_input_tokens",
    "Total generated tokens": "total_output_tokens",
    "Total generated tokens (retokenized)": "total_output_tokens_retokenized",
    "Request throughput (req/s)": "request_throughput",
    "Output token throughput (tok/s)": "output_throughput",
    "Concurrency": "concurrency",
}
_FIGURE = re.compile(
    rf"(?:({'|'.join(map(re.escape, _LABELS))})|(Mean|Median|P\d\d) (TTFT|TPOT|ITL|E2EL|E2E Latency) \(ms\))"
    r":[ \t\xa0*|]*+(-?\d++(?:,\d{3})*+(?:\.\d++)?+|nan|inf)"
)
_CLOSING_RULE = b"=" * 50
# Printed above a result's first line. SGLang long misspelt "request".
_ABOVE = re.compile(r"(Traffic request rate|Max(?:imum)? reqe?uest concurrency|Backend):[ \t\xa0]*+([\w.-]+)")
_ARGUMENT = re.compile(
    r"\b(model|served_model_name|dataset_name|label|num_prompts|max_concurrency|request_rate|ramp_up_strategy)"
    r"=(?:'([^'\n]{1,200})'|([\w.]{1,20}))"
)
_FLAG = re.compile(r"--(model|max[-_]concurrency|request[-_]rate)[ =]+[\"']?([\w./:-]{1,200})")
_PARALLELISM = re.compile(r"(?:--|')(tensor[-_]parallel[-_]size|tp[-_]size|tp)(?:': |[ =])(\d{1,3})\b")
_ADDRESS = re.compile(r"(?:--base[-_]url[ =]+|--host[ =]+|\bbase_url=(?='))[\"']?(?:\w+://)?([\w.-]{1,200})")
_HEADING = re.compile(r"^(?:#{1,6} |[=*>-]{2,} ?|\[)([^\W_][^\r\n]{0,80})\r?$|^(\w[\w .-]{0,40}):\r?$", re.MULTILINE)
_OWN_LINE = re.compile(r"Benchmark Result|Token|Latency|Decoding|(BEGIN|END) [A-Z]|: +\S|%\|")
_WARM_UP = re.compile(r"warm[ -]?up( run)?", re.IGNORECASE)


def is_log(content: bytes) -> bool:
    return _FIRST_LINE in content and b"oken throughput (tok/s):" in content


def run_readers(content: bytes, path: str, problems: list[Problem]) -> list[RunReader]:
    if content.count(_FIRST_LINE) > quotas.MAX_PRINTED_RESULTS:
        raise Unreadable(f"holds more than {quotas.MAX_PRINTED_RESULTS:,} printed results, the limit")
    readers: list[RunReader] = []
    lasting: Fields = {}  # what holds until the log says otherwise
    heading = ""
    servers: dict[str, str] = {}  # by number, since an address is never kept
    for after, start, end in _results(content):
        above = _text_above(content, after, start)
        record = _stated_above(above) | _figures(_text(content[start:end]))
        lasting |= {key: record[key] for key in ("model_id", "tp") if key in record}
        record = lasting | record
        headings = _headings(above)
        if headings and _WARM_UP.fullmatch(headings[-1]):
            record["label"] = "warmup"
            headings.clear()
        # A heading that only states the load leaves the one above it in force.
        words = (set_up_words(one, concurrency_in(one) or 0) for one in reversed(headings))
        heading = next(filter(None, words), heading)
        hosts = set(_ADDRESS.findall(above))
        server = servers.setdefault(hosts.pop(), f"server {len(servers) + 1}") if len(hosts) == 1 else None
        readers.append(partial(_read_run, record, {"heading": heading or None, "server": server}, path))
    return readers


def _read_run(record: Fields, hints: Phrases, path: str) -> Run:
    doubt = None
    if "max_concurrency" not in record and "request_rate" not in record:
        if named := concurrency_in(Path(path).stem) or concurrency_in(Path(path).parent.name):
            record, doubt = record | {"max_concurrency": named}, "the concurrency is taken from the file's path"
        else:
            raise Unreadable('it states no concurrency; include the line "Maximum request concurrency" above it')
    run = serving.read_run(record)
    caveat = "; ".join(filter(None, (run.columns["caveat"], doubt))) or None
    return run._replace(columns=run.columns | {"caveat": caveat}, hints={**run.hints, **hints}, rounded=True)


def _results(content: bytes) -> Iterator[tuple[int, int, int]]:
    """Where the previous result ended, and where this one starts and ends."""
    after, start = 0, content.find(_FIRST_LINE)
    while start >= 0:
        following = content.find(_FIRST_LINE, start + 1)
        end = min(start + _LONGEST_RESULT, len(content) if following < 0 else following)
        if (rule := content.find(_CLOSING_RULE, start, end)) >= 0:
            end = rule + len(_CLOSING_RULE)
        elif following >= 0 and (last := content.rfind(b" (ms):", start, end)) >= 0:
            end = max(content.find(b"\n", last, end), last)
        yield after, start, end
        after, start = end, following


def _text(content: bytes) -> str:
    return _COLOUR.sub("", content.decode("utf-8-sig", "replace"))


def _text_above(content: bytes, after: int, start: int) -> str:
    """What lies around the tool's opening lines and just above its result. Progress bars may fill megabytes between."""
    marks = (b"Namespace(", b"Server overrides:", b"Traffic request rate:", b"Maximum request concurrency:")
    places = sorted({start, *(place for mark in marks if (place := content.rfind(mark, after, start)) >= 0)})
    pieces = []
    for place in places:
        begin, after = max(after, place - _NEARBY), min(start, place + 2 * _NEARBY)
        pieces.append(content[begin:after])
    return _text(b"".join(pieces))


def _stated_above(text: str) -> Fields:
    flags: dict[str, set[str]] = {}
    for name, value in _FLAG.findall(text):
        flags.setdefault(name.replace("-", "_"), set()).add(value)
    # Where several commands are listed together, none is known to be this result's.
    said: Fields = {name: values.pop() for name, values in flags.items() if len(values) == 1}
    arguments = text.rpartition("Namespace(")[2].partition("\n")[0] if "Namespace(" in text else ""
    said |= {name: quoted or bare for name, quoted, bare in _ARGUMENT.findall(arguments)}
    for label, value in _ABOVE.findall(text):
        said[{"T": "request_rate", "M": "max_concurrency", "B": "backend"}[label[0]]] = value
    if degrees := {degree for _, degree in _PARALLELISM.findall(text)}:
        said["tp"] = degrees.pop() if len(degrees) == 1 else None
    served = said.pop("served_model_name", None)
    if model := _value(said.pop("model", None)) or _value(served):
        said["model_id"] = model
    return {key: _value(value) for key, value in said.items()}


def _value(text: str | None) -> str | None:
    return None if text in ("None", "not") else text  # "not set"


def _figures(text: str) -> Fields:
    record: Fields = {}
    for match in _FIGURE.finditer(text):
        label, statistic, metric, value = match.groups()
        if match.end() == len(text.rstrip(".")) and not re.search(r"\.\d\d$", value):  # cut short in mid-number
            break
        key = _LABELS[label] if label else f"{statistic}_{metric.replace(' ', '_')}_ms".lower()
        # An unstreamed run's time per token may come out just below zero.
        record.setdefault(key, "0" if value.startswith("-") and not label else value.replace(",", ""))
    return record


def _headings(text: str) -> list[str]:
    found = ((marked or bare).strip(" =*>-]#:") for marked, bare in _HEADING.findall(text))
    return [heading for heading in found if not _OWN_LINE.search(heading) and plain(heading)]
