"""What a run's extra keys, such as vLLM's `--metadata`, say of its server. Keys, hosts and paths are never kept."""

import re
from collections.abc import Mapping
from typing import Any

from dashboard.readers.documents import whole
from dashboard.readers.setups import set_up_words
from dashboard.results.text import stated

_MOST_KEYS = 40
_DEGREES = {"tensor": "tp", "pipeline": "pp", "expert": "ep", "data": "dp"}
_DEGREE = re.compile(r"(tp|pp|ep|dp)(?:_size)?|(tensor|pipeline|expert|data)_parallel(?:_size|ism)?")
_GPU_COUNTS = ("num_gpus", "gpu_count", "n_gpus", "ngpus", "gpus")
_GPU_NAMES = ("gpu", "gpu_type", "gpu_name", "gpu_model", "accelerator")
_OF_THE_SERVER = re.compile(r"hardware|hw|engine|framework|quantization|precision|(kv_cache_)?dtype|(gpu|accel).*")
_NO_SETTING = re.compile(
    r"(^|_)(key|apikey|token|secret|password|auth\w*|host\w*|url|ip|addr\w*|port|user\w*|path|dir|file\w*|id|uuid"
    r"|date|time\w*|seed|run|repeat|trial|iteration|prompts?|warmups?|conc\w*)($|_)"
)
_PLAIN = re.compile(r"(?!.*\d+\.\d+\.\d+\.\d)[\w .+×(),=-]{1,60}")


def plain(value: object) -> str | None:
    """A short value that is no address or path."""
    text = str(value).lower() if isinstance(value, bool) else stated(value)
    return text if text and _PLAIN.fullmatch(text) else None


def sorted_out(
    extras: Mapping[str, Any], concurrency: int, *, of_the_server: bool = False
) -> tuple[dict[str, str | None], dict[str, str | None]]:
    """Phrases for what are surely settings, and for what may be."""
    settings: dict[str, str | None] = {}
    hints: dict[str, str | None] = {}
    for name, value in list(extras.items())[:_MOST_KEYS]:
        key, text = name.lower().replace("-", "_"), plain(value)
        if not text or not plain(key) or _NO_SETTING.search(key):
            continue
        if degree := _DEGREE.fullmatch(key):
            short = degree[1] or _DEGREES[degree[2]]
            settings[short] = f"{short.upper()}{text}"
        elif key in ("tag", "notes"):
            hints[key] = set_up_words(text, concurrency)
        else:
            # A sweep may tie the server's batch size to the concurrency.
            sure = _OF_THE_SERVER.fullmatch(key) or key in _GPU_COUNTS or (of_the_server and value != concurrency)
            (settings if sure else hints)[key] = f"{key}={text}"
    return settings, hints


def hardware_columns(extras: Mapping[str, Any]) -> dict[str, Any]:
    count = next(filter(None, (whole(extras.get(key)) for key in _GPU_COUNTS)), None)
    name = next(filter(None, (plain(extras[key]) for key in _GPU_NAMES if isinstance(extras.get(key), str))), None)
    return {"accelerator": name, "accelerators": count, "accelerators_used": count}
