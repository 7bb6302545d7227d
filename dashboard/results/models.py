"""The benchmark's models and datasets, under the many spellings that files use."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from dashboard.results.point import Aside, Point, Problem, Workload


class Model(NamedTuple):
    name: str
    workload: Workload
    dataset: str
    aliases: tuple[str, ...] = ()


_AGENTIC, _NEWS = "MLPerf agentic set", "CNN/DailyMail"
_DEEPSEEK, _GPT_OSS = "DeepSeek-R1 evaluation set", "MLPerf GPT-OSS performance set"

MODELS = {
    "deepseek-r1": Model("DeepSeek-R1", "single-turn", _DEEPSEEK),
    "deepseek-v4_1-flash": Model("DeepSeek-V4.1-Flash", "agentic", _AGENTIC),
    "gpt-oss-120b": Model("GPT-OSS 120B", "single-turn", _GPT_OSS),
    "kimi-k3": Model("Kimi K3", "agentic", _AGENTIC),
    "llama3_1-8b": Model("Llama 3.1 8B", "single-turn", _NEWS, ("llama318binstruct", "metallama318binstruct")),
    "qwen3_6-35b-a3b": Model("Qwen3.6-35B-A3B", "agentic", _AGENTIC),
}

# The labels and file names that published results use.
_DATASETS = {
    "agentic_coding": _AGENTIC,
    "agentic_combined": _AGENTIC,
    "agentic_combined_v6": _AGENTIC,
    "mlperf_agentic_inference_dataset": _AGENTIC,
    "cnn_dailymail": _NEWS,
    "deepseek_r1_eval": _DEEPSEEK,
    "mlperf_gpt_oss_performance": _GPT_OSS,
    "perf_eval_ref": _GPT_OSS,
}
# One dataset's mean lengths vary between runs, but not by this factor.
OTHER_PROMPTS_FACTOR = 2


def _letters_and_digits(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


_BY_SPELLING = {
    spelling: key for key, model in MODELS.items() for spelling in (_letters_and_digits(key), *model.aliases)
}


def model_id(text: str) -> str:
    """The benchmark's ID for any spelling of one of its models; other names stay as they are."""
    return _BY_SPELLING.get(_letters_and_digits(text.strip("/").rpartition("/")[2]), text.strip())


def similar_model(model: str) -> str | None:
    """The name of the benchmark's model that an unknown one may be a spelling of."""
    spelling = _letters_and_digits(model.strip("/").rpartition("/")[2])
    alike = [known for known, key in _BY_SPELLING.items() if _numbers_agree(model.rpartition("/")[2], key)]
    close = [known for known in _BY_SPELLING if known in spelling] or get_close_matches(spelling, alike, 1, 0.75)
    return model_name(_BY_SPELLING[close[0]]) if close and model not in MODELS else None


def _numbers_agree(text: str, model: str) -> bool:
    """Another version or size is another model, however alike the names are."""
    ours, theirs = (re.findall(r"\d+", name) for name in (model, text))
    return set(theirs) <= set(ours) or "".join(theirs) == "".join(ours)


def spelled_as(model: str, known: Collection[str]) -> str:
    """The one known name that differs from this only in case, separators or having a publisher; else this."""
    publisher, name = _spelling(model)
    same = [
        other
        for other in known
        for theirs, their_name in [_spelling(other)]
        if their_name == name and (theirs == publisher or not (theirs and publisher))
    ]
    return same[0] if len(same) == 1 else model


def _spelling(model: str) -> tuple[str, str]:
    """The publisher and the name. What parts two digits still counts: 3-8B, 3.8B and 38B are three models."""
    text = re.sub(r"[\s_–-]+", "-", model.casefold())
    publisher, _, name = re.sub(r"(?<!\d)-|-(?!\d)", "", text).rpartition("/")
    return publisher, name


def one_spelling_each(points: list[Point]) -> tuple[list[Point], list[Problem]]:
    """The points with each model under one of its names, and a word on each name that was changed."""
    names: dict[str, str] = {}
    # Publishers go first, or a bare name would join two of them.
    for model in sorted(dict.fromkeys(point.model for point in points), key=lambda model: "/" not in model):
        names[model] = spelled_as(model, set(names.values()))
    said: list[Problem] = [Aside(old, f"is taken to be {new}") for old, new in names.items() if old != new]
    return [point._replace(model=names[point.model]) for point in points] if said else points, said


def model_name(model: str) -> str:
    return MODELS[model].name if model in MODELS else model


def dataset_name(dataset: str) -> str:
    """One name per dataset: the agentic labels are the same file."""
    return _DATASETS.get(dataset.partition("::")[0].casefold(), dataset)


def is_benchmark_dataset(dataset: str) -> bool:
    """False for a free label too, which may stand for any file."""
    return dataset_name(dataset) in _DATASETS.values()
