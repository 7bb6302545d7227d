"""The columns that a table of curves may have, the words that their cells may hold, and the template."""

import functools
import re
from collections.abc import Callable
from typing import Any, Literal

from dashboard.readers.documents import Unreadable
from dashboard.readers.mlperf.system import availability, division
from dashboard.readers.tables.dates import iso_dates
from dashboard.readers.tables.header_parts import STATISTICS, meaning
from dashboard.readers.tables.headers import Matcher
from dashboard.readers.tables.reader import MILLISECONDS, Wanted
from dashboard.results.descriptions import availability_in
from dashboard.results.metrics import END_TO_END, basis_text
from dashboard.results.point import PERCENTILES
from dashboard.results.text import listed, to_csv

REPLY_TIMES = {p: f"response_p{p}_ms" for p in PERCENTILES}
# The output of a part of the system, with the columns that may count those parts.
SHARES = {
    "tps_per_accelerator": ("accelerators_used", "accelerators"),
    "tps_per_node": ("nodes_used", "nodes"),
    "tps_per_replica": ("replicas",),
}
# Any one of these gives the system's output throughput, with the help of other columns. The surest come first.
THROUGHPUTS = ("system_tps", *SHARES, "total_tps", "total_tps_per_accelerator")
_RATE = dict.fromkeys(("tokens/s", "output tokens/s", "t/s", "tps"), 1.0) | {
    f"{multiple}tokens/{period}": tokens / seconds
    for multiple, tokens in (("", 1), ("k ", 1e3), ("M ", 1e6))
    for period, seconds in (("s", 1), ("min", 60), ("hour", 3600))
}
_USER_RATE = dict.fromkeys(("tokens/s per user", "tokens/user/s", "t/s/user", "tps/user"), 1.0) | _RATE
_UNITS = {
    "system_tps": _RATE,
    "interactivity": _USER_RATE,
    "duration_s": {"s": 1.0, "min": 60.0, "h": 3600.0},
    **{name: {"kW": 1.0, "W": 1e-3, "MW": 1e3} for name in ("power_kw", "system_power_kw")},
    **{f"{metric}_p{p}_ms": MILLISECONDS for metric in ("ttft", "tpot") for p in PERCENTILES},
    **dict.fromkeys(REPLY_TIMES.values(), MILLISECONDS | {"min": 60_000.0}),
}
_MEANS = {f"{time}_mean_ms": MILLISECONDS for time in ("ttft", "tpot", "response")}
_TIMES = {
    "ttft": ("ttft", "time to first token", "first token"),
    "tpot": ("tpot", "time per output token"),
    # "Latency" alone is not among these: some mean the first token by it.
    "response": (
        *("whole reply", "reply time", "response time", "request latency"),
        *("e2e latency", "e2el", "e2e", "end to end latency"),
    ),
}
_PERCENTILE_WORDS = {p: [f"p{p}"] for p in PERCENTILES} | {50: ["p50", "median"]}
_ALIASES = {
    "organization": ("submitter", "organisation", "vendor", "company"),
    "system": ("system name",),
    "model": ("model name", "model id"),
    "concurrency": ("concurrent requests", "concurrent users", "max concurrency", "conversations", "users"),
    "system_tps": ("system throughput", "output throughput", "output token throughput", "output tps", "throughput"),
    "interactivity": ("tps per user", "tokens/s per user", "speed per user", "speed"),
    "accelerators": ("accelerator count", "number of accelerators", "gpus", "gpu count"),
    "accelerators_used": ("gpus used", "gpus in use", "accelerators in use", "active gpus"),
    "accelerator": ("accelerator model", "gpu", "gpu model"),
    "power_kw": ("power", "provisioned power"),
    "input_tokens_mean": ("input tokens", "isl"),
    "output_tokens_mean": ("output tokens", "osl"),
    **{
        f"{metric}_p{p}_ms": tuple(f"{name} {word}" for name in names for word in _PERCENTILE_WORDS[p])
        for metric, names in _TIMES.items()
        for p in PERCENTILES
    },
}
FIGURES = [name for name in _UNITS if name.startswith(("system_tps", "interactivity", "ttft", "tpot"))]
# Only `import` and `refresh` say how far a result was reviewed.
PROVENANCE = ("status", "status_basis", "source_url", "retrieved", "obtained")
IDENTITY = (
    *("curve_id", "organization", "system", "model", "accelerator", "accelerators", "precision", "framework"),
    *("dataset", "workload", "round"),
)
_KINDS: dict[type, Literal["whole", "number"]] = {int: "whole", float: "number"}
_BASES = {
    spelling.casefold(): basis
    for basis in (END_TO_END, *(f"{time}_{statistic}" for time in ("tpot", "itl") for statistic in STATISTICS))
    for spelling in (basis, basis_text(basis))
}
YES_NO = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@functools.cache
def columns() -> tuple[Wanted, ...]:
    from dashboard.results.table import COLUMN_TYPES  # with pandas, which worker processes do without

    meets = Wanted("meets", aliases=("meets limits", "meets requirement"))
    of_a_point = (
        Wanted(
            name,
            _KINDS.get(kind, "text"),
            _ALIASES.get(name, ()),
            (_UNITS | _MEANS).get(name, {}),
            required=name in ("concurrency", "system_tps"),
            expendable=name not in ("concurrency", *FIGURES),
            may_be_empty=True,
        )
        for name, kind in COLUMN_TYPES.items()
        if name not in PROVENANCE
    )
    return (*of_a_point, meets, Wanted("format_version", "whole", expendable=True))


@functools.cache
def table_columns() -> dict[str, Wanted]:
    """With the columns from which a point's figures can be worked out."""
    rates = (Wanted(name, "number", units=_RATE, expendable=True) for name in (*THROUGHPUTS[1:], "input_tps"))
    gaps = (Wanted(f"itl_{statistic}_ms", "number", units=MILLISECONDS, expendable=True) for statistic in STATISTICS)
    totals = (Wanted(f"total_{side}_tokens", "number", expendable=True) for side in ("input", "output"))
    replicas = Wanted("replicas", "whole", expendable=True)
    return {column.name: column for column in (*columns(), *rates, *gaps, *totals, replicas)}


@functools.cache
def matcher() -> Matcher:
    return Matcher(list(table_columns().values()), meaning)


def is_figure(name: str) -> bool:
    """Whether a column is a throughput, a speed or a time."""
    return name in (*THROUGHPUTS, "interactivity") or name.endswith("_ms")


def template_csv() -> str:
    header = "system,model,concurrency,system_tps,interactivity,ttft_p95_ms,accelerator,accelerators"
    points = ((8, 1100, 150, 180), (64, 6200, 105, 320), (256, 14000, 60, 900))
    rows = (("Fictional example box", "Fable-70B", *point, "Unicorn U1", 8) for point in points)
    return to_csv(header.split(","), rows)


def _one_of(choices: dict[str, Any], described: str | None = None) -> Callable[[str], object]:
    def read(text: str) -> Any:
        key = re.sub(r"[ _]", "-", text.casefold())
        for spelling, value in choices.items():
            if key == re.sub(r"[ _]", "-", spelling):
                return value
        raise Unreadable(described or listed(choices, "or"))

    return read


def _availability(text: str) -> str:
    if found := availability({"availability_status": text}) or availability_in(text):
        return found
    raise Unreadable("Available, Preview or RDI")


def _date(text: str) -> str:
    if not (found := iso_dates([text])):
        raise Unreadable("a date with one reading, such as 2027-01-31")
    return found[text.casefold()]


def _round(text: str) -> str:
    """A spreadsheet saves round 1.0 as 1, or as 1,0."""
    text = text.removeprefix("v").replace(",", ".")
    return f"{text}.0" if text.isdigit() else text


WORDS: dict[str, Callable[[str], object]] = {
    "availability": _availability,
    "available_by": _date,
    "division": division,
    "round": _round,
    "workload": _one_of({"single-turn": "single-turn", "agentic": "agentic"}),
    "offline": _one_of({"elected": "elected", "dedicated": "dedicated", "no": None}),
    "source_kind": _one_of({"mlperf": "mlperf", "other": "other"}),
    "power_estimated": _one_of(YES_NO, "true or false"),
    "interactivity_basis": _one_of(_BASES | {basis_text(None): None}, "end-to-end or a basis such as tpot_p90"),
}
