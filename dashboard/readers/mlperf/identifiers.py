"""Short identifiers out of submitters' free text, so that results can be filtered and compared."""

import re

from dashboard.readers.documents import Fields, whole
from dashboard.readers.memo import remembered
from dashboard.results.text import stated

_FRAMEWORKS = {
    "TensorRT-LLM": r"tensorrt[- ]?llm|trt-?llm",
    "vLLM": r"vllm",
    "SGLang": r"sglang",
    "JetStream": r"jetstream",
    "Dynamo": r"dynamo",
}
_VERSION = r"(?:[ :]+(?:[a-z]+-[a-z]+ )?v?(\d[\w.+]*\w))?"
_PRECISION = re.compile(r"\b(?:(?:nv|mx)?fp\d+|bf16|b?float\d+|u?int\d+|w\d+a\d+)\b", re.IGNORECASE)
_PARALLELISM = {"TP": "tensor", "PP": "pipeline", "EP": "expert", "DP": "data"}
_WORKERS = re.compile(r"(\d+) (prefill|decode) worker\S* x (\d+) GPU")
_DRAFTERS = {"DSpark": "dspark", "MTP": "mtp", "EAGLE": "eagle"}


def first_phrase(value: object) -> str | None:
    text = stated(value)
    return text and stated(re.split(r"[;,(]", re.sub(r"\((R|TM)\)", "", text))[0])


def precision(value: object) -> str | None:
    """The weights' format. What follows a bracket or a semicolon describes exceptions and caches."""
    return _precision(stated(value))


@remembered
def _precision(text: str | None) -> str | None:
    phrase = first_phrase(text)
    names = [name.upper().replace("BFLOAT", "BF").replace("FLOAT", "FP") for name in _PRECISION.findall(phrase or "")]
    return "/".join(dict.fromkeys(names)) or phrase


def framework_and_software(value: object) -> tuple[str | None, str | None]:
    """The serving stack by name ("vLLM + Dynamo"), and the same with its versions."""
    return _framework_and_software(stated(value) or "")


@remembered
def _framework_and_software(text: str) -> tuple[str | None, str | None]:
    versions = {
        name: list(dict.fromkeys(filter(None, found)))
        for name, pattern in _FRAMEWORKS.items()
        if (found := re.findall(f"(?:{pattern}){_VERSION}", text, re.IGNORECASE))
    }
    if not versions:
        phrase = first_phrase(text)
        return phrase and re.sub(r"\s+v?\d[\w.+]*", "", phrase), phrase
    return " + ".join(versions), " + ".join(f"{n} {', '.join(v)}".strip() for n, v in versions.items())


def driver_version(value: object) -> str | None:
    match = re.search(r"\d[\d.]*\d", first_phrase(value) or "")
    return match[0] if match else None


def cooling(value: object) -> str | None:
    text = (stated(value) or "").casefold()
    return next((kind for kind in ("liquid", "air") if kind in text), first_phrase(value))


def speculative_decoding(value: object) -> str | None:
    """The drafting method. A result that uses one must declare it, so silence means none."""
    if not isinstance(value, dict):
        value = {"method": value}
    if value.get("enabled") is False or not any(value.values()):
        return "off"
    text = stated(value.get("method")) or stated(value.get("drafter")) or ""
    known = (name for name, mark in _DRAFTERS.items() if mark in text.casefold())
    return next(known, None) or first_phrase(text) or ("off" if set(value) == {"method"} else "on")


def configuration(description: Fields) -> str | None:
    """How one point was served, such as "disaggregated, prefill 1×8, decode 5×8" or "TP2, EP8, DP4"."""
    summary = description.get("config_summary")
    prose = stated(summary) or ""

    def setting(key: str) -> object:
        return description.get(key) or (summary.get(key) if isinstance(summary, dict) else None)

    parts = ["disaggregated"] if str(setting("disaggregated")).casefold() == "true" else []
    parts += [f"{role} {workers}×{size}" for workers, role, size in _WORKERS.findall(prose)]
    for short, name in _PARALLELISM.items():
        written = re.search(rf"\b{short}(\d+)\b", prose) if prose else None
        degree = whole(setting(f"{name}_parallel")) or (written and int(written[1]))
        if degree and degree > 1:
            parts.append(f"{short}{degree}")
    if batch := whole(setting("batch")):
        parts.append(f"batch {batch}")
    return ", ".join(parts) or None
