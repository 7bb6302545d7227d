"""Divides a header such as "H200 TTFT P95" into the system that it names and the measure."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from dashboard.readers.memo import remembered
from dashboard.readers.tables.curve_columns import is_figure, matcher
from dashboard.readers.tables.header_parts import guess, is_measured, is_term, says_wished
from dashboard.readers.tables.headers import words
from dashboard.readers.tables.titles import without_lengths
from dashboard.results.models import MODELS, model_id

_TOKEN = re.compile(r"[^\W_]+(?:\.\d+)?")
_COMPARED = re.compile(
    r"\b(vs|versus|ratio|relative|normali[sz]ed|speed ?up|gain|uplift|improve\w*|reduction|increase|faster|slower"
    r"|delta|diff\w*|change|scaling|efficiency|winner|δ)\b|%"
)
_NO_SYSTEM = re.compile(
    r"\b(per|each|single|sum|cumulative|worst|low(est|er)?|high(est|er)?|upper|tail|typical|sustained|burst|raw|net"
    r"|gross|effective|estimated|est|modell?ed|simulated|theoretical|ideal|claimed|quoted|spec"
    r"|errored|incomplete|warm ?up|cold|warm|steady|notes?|comments?|remarks?|words?|char\w*|bytes?"
    r"|[kmg]b per s)\b"
    r"|\b([rq]p[mhd]|fps|[kmg]bps|images?|samples?|frames?|docs?|documents?|sequences?|embeddings?)\b"
    r"|\b(q[13]|(pp|tg)\d\d+)\b"
    r"|\b(run|trial|repeat|rep|attempt|iter\w*|seed|round|pass|test|day|node|gpu|replica|worker|rank) ?\d+\b"
    r"|^(tp|pp|ep|dp|batch( size)?|bs|queue\b.*|year|date|run|id|rank|seed|prompts|threads|workers)$"
)
_OF_A_NAME = re.compile(r"(?<![/\w])(?<!per )(?:system|node|gpu|replica)[ _#-]*$", re.IGNORECASE)
_COUNTED = re.compile(r"[ _-]*(?:(?:gpu|node|replica|card|chip)s|(?<=\b\d[ -])(?:gpu|node))(?![^\W_])", re.IGNORECASE)
_IN_NAMES = re.compile(r"system|(?:gpu|node|replica|card|chip)s?|and|plus|of|the", re.IGNORECASE)
_PRODUCT = re.compile(r"[a-z]\d|\brtx\b|\b(vllm|sglang|tensorrt|trt|tgi|gaudi|tpu)")
_MODEL_SIZE = re.compile(r"(?<![a-z\d])(?:\d+x)?\d+(?:\.\d+)?b(?![a-z\d])")
_ASIDES = re.compile(
    r"\b(?:by|vs\.?|versus|at|across|against) (?:\w+ )?(?:concurren\w+|users|load)(?: (?:users|requests|levels?))?"
    r"|\b(?:by|per) system\b|\b(?:high|low)er is better|\bvs\b|\bversus\b",
    re.IGNORECASE,
)
_UNIT = re.compile(r"tok|tp[sm]|\bms\b|\((?:s|sec\w*)\)", re.IGNORECASE)
_LONGEST_TITLE = 80  # a longer one was cut short


class SystemHeader(NamedTuple):
    system: str
    measure: str


@remembered
def figure_in(header: str) -> str | None:
    """The throughput, speed or time that a header holds, or most likely holds."""
    name = match[0].name if (match := matcher().match(header)) else guess(header)
    if not name and (found := named(header)) and (match := matcher().match(found.measure)):
        name = None if _changes_a_measure(found.system) else match[0].name  # "H200 tok/s/GPU"
    return name if name and is_figure(name) else None


def is_comparison(text: str) -> bool:
    return bool(_COMPARED.search(" ".join(words(text))))


def is_name(text: str) -> bool:
    """False for a statistic, a unit, a share, a repeat, or a figure that nobody measured."""
    has_terms = any(is_term(word) and not _IN_NAMES.fullmatch(word) for word in _TOKEN.findall(without_lengths(text)))
    is_bare = all(map(is_term, _TOKEN.findall(text))) or not any(map(str.isalpha, text))
    return not (has_terms or is_bare or _changes_a_measure(text))


def _changes_a_measure(text: str) -> bool:
    plain = " ".join(words(without_lengths(text)))
    return bool(_NO_SYSTEM.search(plain)) or is_comparison(plain) or is_measured(plain) or says_wished(plain)


def is_product(name: str) -> bool:
    """Whether it could hardly be anything but hardware or a server, as "H200" and "vLLM"."""
    return bool(_PRODUCT.search(name.casefold()))


def are_models(names: Iterable[str]) -> bool:
    """Whether they differ in their model, and so are not to be ranked together."""
    models = {(model_id(name) in MODELS and model_id(name), *_MODEL_SIZE.findall(name.casefold())) for name in names}
    return len(models) > 1


def named(header: str) -> SystemHeader | None:
    """The words that no measure has, and the rest."""
    free = [token for token in _TOKEN.finditer(header) if not is_term(token[0])]
    if not free:
        return None
    start, end = free[0].start(), free[-1].end()
    if before := _OF_A_NAME.search(header[:start]):  # "System A"
        start = before.start()
    if after := _COUNTED.match(header, end) or _COUNTED.match(header, end + 1):  # "8 GPUs"
        end = after.end()
    return _divided(header, start, end)


def named_as(header: str, system: str) -> SystemHeader | None:
    """The same, if the header holds this name."""
    pattern = r"[\W_]*".join(map(re.escape, _TOKEN.findall(system)))
    found = re.search(rf"(?<![^\W_]){pattern}(?![^\W_])", header, re.IGNORECASE)
    return _divided(header, *found.span()) if found else None


def _divided(header: str, start: int, end: int) -> SystemHeader:
    unclosed = header.count("(", start, end) - header.count(")", start, end)
    end += unclosed > 0 and header[end : end + 1] == ")"
    start -= unclosed < 0 and header[start - 1 : start] == "("
    return SystemHeader(header[start:end], _tidied(f"{header[:start]} {header[end:]}"))


def _tidied(text: str) -> str:
    text = re.sub(r"(?<=[(\[])[\s,;:-]+|[\s,;:-]+(?=[)\]])|_(?= )|(?<= )_", "", text)
    return " ".join(re.sub(r"\(\)|\[\]", "", text).split()).strip(" ,;:|/@.-–—_")


def measure_in(title: str) -> str | None:
    """The measure in a title such as "Fable-70B throughput (tok/s) by concurrency", if it names just one."""
    text = without_lengths(_ASIDES.sub(" ", title))
    text = re.sub(r"(?i)\b\d+ ?x? ?(?:gpus?|nodes?)\b", " ", text)
    others = " ".join(token for token in _TOKEN.findall(text) if not is_term(token))
    measure = _tidied(_TOKEN.sub(lambda token: token[0] if is_term(token[0]) else "", text))
    is_plain = len(title) < _LONGEST_TITLE and not (_changes_a_measure(others) or re.search(r"[%$€£¥]", text))
    # Where the title names no unit that we know, another word in brackets or by a slash may be one.
    has_other_unit = bool(others and re.search(r"[(\[/]", text)) and not _UNIT.search(measure)
    return (
        measure
        if is_plain and not has_other_unit and figure_in(measure) and not re.search(r"(?i)(per|/) ?(\)|$)", measure)
        else None
    )
