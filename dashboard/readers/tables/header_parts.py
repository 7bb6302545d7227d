"""What a header of a curves table means, from its parts: the measure, the statistic, the unit, and per what."""

import re
from typing import NamedTuple

from dashboard.readers.memo import remembered
from dashboard.readers.tables.headers import BY_PARTS, VAGUE, Meaning, words

STATISTICS = ("p50", "p90", "p95", "p99", "mean")
TIMES = ("ttft", "tpot", "itl", "response")
PARTS_OF_A_SYSTEM = ("accelerator", "node", "replica")
_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})|(?<=[A-Za-z]{2})(?=[Pp]\d\d)")
# Each phrase becomes one word. Earlier rows go first.
_PHRASES = {
    "": r"(?:lower|higher) is better|excl\w* (?:1st|first) tokens",
    r"p\1": r"(?:p |percentile |pct |q|tp)?(50|90|95|99)(?:th)?(?: %| percentile| pct|ile| p)*",
    "p50": r"median|med|中位数",
    "mean": r"avg|average|ave|平均",
    "ttft": r"(?:time (?:to )?)?(?:first|1st) tokens|ftl|首 ?(?:tokens|字|包)",
    "tpot": r"time per (?:output )?tokens|per (?:output )?tokens (?:latency|time)|latency per (?:output )?tokens",
    "itl": r"inter ?tokens?|time between tokens|tbt|tokens to tokens",
    "response": r"e2el?|end (?:to|2) end|whole reply|(?:reply|response) time|(?:req|request|total) latency|ttlt",
    "input": r"in(?= tokens| len| tps| tput)|prompt|prefill|输入",
    "output": r"out|gen|generated|generation|completion|decode|decoding|输出",
    "throughput": r"tput|thpt|thrpt|thru?put|吞吐量?",
    "tps": r"tokens per s|t per s|tokens s|tokps|tks|tk per s",
    "rps": r"(?:requests?|reqs?|queries) (?:per )?s|qps",
    "gpu": r"gpus|accelerators?|chips?|devices?|cards?",
    "node": r"nodes",
    "replica": r"replicas",
    "user": r"users|clients?|streams?|sessions?|vus?",
    "request": r"requests|reqs?|请求",
    "concurrency": r"conc|concur|concurrent|concurrencies|conc?urr?ency|ccu|并发数?",
    "length": r"len|lengths|长度",
    "number": r"num|n|no|nb|count",
    "max": r"maximum",
    "latency": r"lat|延迟|时延",
    "total": r"tot|combined|总",
}
_REWRITES = [(re.compile(rf"(?<!\S)(?:{pattern})(?!\S)"), word) for word, pattern in _PHRASES.items()]
_CHINESE = re.compile("中位数|平均|首[字包]?|输入|输出|吞吐量?|请求|并发数?|长度|延迟|时延|总")
_TIME_UNITS = {"ms": "ms", "s": "s", "us": "us", "μs": "us", "ns": "ns"}
_FILLER = {"of", "the", "in", "and", "plus", "results", "metrics", "stats", "value", "level"}
_UNUSED_STATISTIC = re.compile(r"p\d+|min|max|peak|best|std\w*|sd|var|variance|cv|delta|diff|change|%")
_SET = {"max", "target", "set", "limit", "configured", "requested"}
_MEASURED = {"mean", "p50", "actual", "measured", "effective", "achieved", "observed", "peak"}
_AS_MEASURED = {"measured", "actual", "observed", "achieved"}
_WISHED = re.compile(
    r"targets?|sl[ao]s?|limits?|goals?|budgets?|thresholds?|require\w+|objective|allowed|cap|contract\w*|promised"
    r"|guaranteed|expected|projected|predicted|forecast|extrapolated"
)
_WHOLE = {"system", "overall", "aggregate", "aggregated", "agg"}
_SHARE = re.compile(r"\bper (?!s\b|second\b|(?:output )?tokens\b)(\S+)")
# A rate's scale is taken out of its header, and becomes its unit.
_MULTIPLES = {
    "k ": re.compile(r"(?<!\d )\bk ?(?=tok|tp[sm]\b|t per)|\b(?:thousands?|x ?1 ?000|1?000s)\b"),
    "M ": re.compile(r"(?<!\d )\bm ?(?=tok)|\bmillions?\b"),
}
_PERIODS = {"min": re.compile(r"\bper min(?:ute)?\b|\btpm\b"), "hour": re.compile(r"\bper hour\b")}
_OF_A_RUN = re.compile(
    r"ttft|tpot|itl|response|latency|throughput|goodput|tps|rps|interactivity|speed\w*|concurrency|duration|elapsed"
    r"|mean|p\d+|std\w*|peak|total|util\w*|usage|used|completed|success\w*|fail\w*|errors?|accept\w*|hits?|score"
    r"|accuracy|cost|price|power|watts?|energy|temp|ms|s|%|\$|delta|gain|efficiency|drafts?"
)
_TERM = re.compile(
    r"ttft|tpot|itl|response|latency|throughput|tp[sm]|rps|speed|interactivity|intvty|[km]?tok(?:ens|s)?|rate|per|[tskmp]"
    r"|input|output|total|all|gpu|node|replica|user|request|time|to|first|1st|inter|between|end|whole|reply"
    r"|(?:50|90|95|99)(?:th)?|percentile|pct|mean|minute|hour|thousands?|millions?"
)
NOT_USED = Meaning("", 0, None)


class _Parts(NamedTuple):
    words: set[str]  # without the statistic and the fillers
    statistic: str | None
    text: str
    scale: str | None  # of a rate, unless it is plain tokens/s


def _unscaled(text: str) -> tuple[str, str | None]:
    multiple = next((name for name, pattern in _MULTIPLES.items() if pattern.search(text)), "")
    period = next((name for name, pattern in _PERIODS.items() if pattern.search(text)), "s")
    if multiple:
        text = " ".join(words(_MULTIPLES[multiple].sub("", text)))
    if period != "s":
        text = _PERIODS[period].sub(lambda found: "tps" if found[0] == "tpm" else "per s", text)
    return text, f"{multiple}tokens/{period}" if multiple or period != "s" else None


def _parts(header: str) -> _Parts:
    text = " ".join(words(_CHINESE.sub(r" \g<0> ", _CAMEL.sub(" ", header)))).replace("tokens s per", "tps per")
    plain, scale = _unscaled(text)
    if re.search(r"\b(?:tps|tokens per s|throughput|tput|speed)\b", plain):
        text = plain
    for pattern, word in _REWRITES:
        text = pattern.sub(word, text)
    found = set(text.split()) - _FILLER
    statistics = found.intersection(STATISTICS)
    statistic = statistics.pop() if len(statistics) == 1 else None
    return _Parts(found - {statistic}, statistic, text, scale)


def meaning(header: str) -> Meaning | None:
    """None unless every word is accounted for: "TTFT P95 before tuning" is not for us to interpret."""
    parts = _parts(header)
    if _is_wished(parts) and parts.words & {*TIMES, "throughput", "tps", "speed", "interactivity"}:
        return NOT_USED
    if (rate := _rate(parts)) and parts.scale:
        return NOT_USED if rate.name == "qps" else rate._replace(unit=parts.scale)
    return _time(parts) or rate or _load(parts) or _count(parts)


def _is_wished(parts: _Parts) -> bool:
    """Whether it holds what was asked of a run, and not what was measured."""
    return any(map(_WISHED.fullmatch, parts.words))


def says_wished(text: str) -> bool:
    return _is_wished(_parts(text))


def is_only_wished(text: str) -> bool:
    """As "Our targets (ms)" is, and a title such as "Results against the SLA" is not."""
    rest = _parts(text).words - {"our", "customer", "max", *_TIME_UNITS}
    return says_wished(text) and "results" not in words(text) and all(map(_WISHED.fullmatch, rest))


@remembered
def is_term(word: str) -> bool:
    """Whether a word may be part of a measure's header: its name, statistic, unit or share."""
    rest = _parts(word).words - {*_TIME_UNITS, *_AS_MEASURED, *_WHOLE}
    return all(_TERM.fullmatch(one) or _UNUSED_STATISTIC.fullmatch(one) or _WISHED.fullmatch(one) for one in rest)


def rate_unit(header: str) -> str | None:
    """Such as "k tokens/min"; None for plain tokens/s."""
    return _parts(header).scale


def share_in(header: str) -> str | None:
    """What a rate is per, besides time: "node", "accelerator", "user" or any other word."""
    text = _unscaled(_parts(header).text)[0]
    shares = [{"gpu": "accelerator", "request": "user"}.get(word, word) for word in _SHARE.findall(text)]
    return " per ".join(dict.fromkeys(shares)) or None


def guess(header: str) -> str | None:
    """What a header that is not understood most likely means. Only ever offered to the user."""
    found, statistic, *_ = parts = _parts(header)
    if _is_wished(parts):
        return "concurrency" if "concurrency" in found else None
    if any(map(_UNUSED_STATISTIC.fullmatch, found - {"max"})):
        return None
    for measure, hints in (*((time, {time}) for time in TIMES), ("ttft", {"wait"}), ("response", {"latency"})):
        if found & hints:
            return None if "max" in found else f"{measure}_{statistic or 'mean'}_ms"
    if found & {"tps", "throughput", "speed"} and not found & {"input", "total", "gpu", "rps"}:
        if (share := share_in(header)) not in (None, "user"):
            return f"tps_per_{share}" if share in ("node", "replica") else None
        return "interactivity" if found & {"user", "request", "speed"} else "system_tps"
    loads = {"concurrency", "user", "batch", "bs", "threads", "workers", "load", "parallel"}
    return "concurrency" if found & loads and share_in(header) not in PARTS_OF_A_SYSTEM else None


def is_measured(header: str) -> bool:
    """Whether a column holds an outcome of the run, which says nothing of its set-up."""
    return any(map(_OF_A_RUN.fullmatch, _parts(header).text.split()))


def unit_in(header: str) -> str | None:
    """The unit of time or power that ends a header."""
    last = "".join(words(_CAMEL.sub(" ", header))[-1:])
    return last if last in (*_TIME_UNITS, "w", "kw", "mw") else None


def _time(parts: _Parts) -> Meaning | None:
    measures, units = parts.words.intersection(TIMES), parts.words & _TIME_UNITS.keys()
    if "tpot" in measures:  # "TPOT (ITL)"
        measures -= {"itl"}
    rest = parts.words - {*TIMES, *units, *_AS_MEASURED, "latency", "time", "per", "tokens", "request"}
    if len(measures) != 1 or len(units) > 1 or rest or not parts.statistic:
        return None
    if "response" in measures and "tokens" in parts.words:
        return None
    return Meaning(f"{measures.pop()}_{parts.statistic}_ms", BY_PARTS, _TIME_UNITS[units.pop()] if units else None)


def _rate(parts: _Parts) -> Meaning | None:
    found = parts.words
    if not found & {"throughput", "tps", "rps", "speed", "interactivity", "intvty"}:
        return None
    known = {"throughput", "tps", "rps", "speed", "interactivity", "intvty", "tokens", "per", "s", "rate", "system"}
    known |= {"input", "output", "total", "gpu", "user", "request", "overall", "aggregate", "aggregated", "agg", "all"}
    shares = [share for share in ("node", "replica") if f"per {share}" in parts.text]
    if rest := found - known - _AS_MEASURED - set(shares):
        other_share = re.search(r"\bper (?!s\b|user\b|request\b|gpu\b|node\b|replica\b)", parts.text)
        return NOT_USED if other_share or "input" in found or any(map(_UNUSED_STATISTIC.fullmatch, rest)) else None
    if parts.statistic not in (None, "mean", "p50"):  # a high percentile of a rate is its best case
        return NOT_USED
    per_user = bool(found & {"user", "interactivity", "intvty"}) or "per request" in parts.text
    if "rps" in found or ("request" in found and not per_user and not found & {"tps", "tokens", "output"}):
        return NOT_USED if per_user or found & {"gpu", "rate", *shares} else Meaning("qps", BY_PARTS, None)
    both = {"input", "output"} <= found or "in out" in parts.text or "in output" in parts.text
    side = "total" if both else next((side for side in ("output", "input", "total") if side in found), None)
    if shares:
        is_output = side in (None, "output") and not (per_user or shares[1:] or found & {"gpu", "request", "speed"})
        return Meaning(f"tps_per_{shares[0]}", BY_PARTS if side else VAGUE, None) if is_output else NOT_USED
    if per_user or "request" in found or ("speed" in found and not found & {"system", "aggregate", "total"}):
        is_output = side in (None, "output") and "gpu" not in found
        return Meaning("interactivity", BY_PARTS + (parts.statistic == "mean"), None) if is_output else NOT_USED
    rank = BY_PARTS if side else VAGUE + ("throughput" not in found)
    if "gpu" in found:
        names = {"total": "total_tps_per_accelerator", "input": ""}
        return Meaning(names.get(side or "", "tps_per_accelerator"), rank, None)
    return Meaning({"total": "total_tps", "input": "input_tps"}.get(side or "", "system_tps"), rank, None)


def _load(parts: _Parts) -> Meaning | None:
    found = parts.words | {parts.statistic} - {None}
    is_load = found & {"concurrency", "user"} or found in ({"c"}, {"cc"}) or {"parallel", "request"} <= found
    if not is_load or found - {"concurrency", "user", "c", "cc", "parallel", "request", "number", "virtual", *_SET}:
        return NOT_USED if "concurrency" in found and found & _MEASURED else None
    if parts.text == "max concurrency request":  # vLLM's measured peak
        return NOT_USED
    return Meaning("concurrency", BY_PARTS + ("concurrency" not in found), None)


def is_set_load(header: str) -> bool:
    found = _parts(header).words
    return "concurrency" in found and bool(found & _SET)


def says_output(header: str) -> bool:
    return bool(_parts(header).words & {"output", "system"})


def says_input(header: str) -> bool:
    parts = _parts(header)
    return "input" in parts.words or "in out" in parts.text


def says_whole(header: str) -> bool:
    return bool(_parts(header).words & _WHOLE)


def _count(parts: _Parts) -> Meaning | None:
    found = parts.words
    if parts.statistic not in (None, "mean"):
        return None
    for side, short in (("input", "isl"), ("output", "osl")):
        if found == {"total", side, "tokens"}:
            return Meaning(f"total_{side}_tokens", BY_PARTS, None)
        is_length = short in found or (side in found and found & {"length", "tokens"})
        rest = found - {side, short, "length", "tokens", "random", "sequence", "seq", "number", "per", "request"}
        if is_length and not rest:
            return Meaning(f"{side}_tokens_mean", BY_PARTS + bool(parts.statistic), None)
    names = {
        "accelerators": found in ({"gpu", "number"}, {"gpu", "total"}, {"ngpus"}),
        "nodes": found == {"node", "number"},
        "replicas": found == {"replica", "number"},
        "requests_completed": found - {"request", "number"} in ({"completed"}, {"successful"}),
        "requests_failed": found - {"request", "number"} == {"failed"},
    }
    return next((Meaning(name, BY_PARTS, None) for name, fits in names.items() if fits), None)
