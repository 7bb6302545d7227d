"""A configuration for MLCommons' client that repeats a contract's point. Its opening comment holds the command."""

import math
import shlex
import textwrap
from collections.abc import Mapping
from typing import Any, NamedTuple

import yaml

from dashboard.analysis.own import delivery_wording
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.query.prompts import SHORTEST_OFFICIAL_RUN_S
from dashboard.analysis.ranking.wording import load
from dashboard.results.models import model_name
from dashboard.results.point import Point
from dashboard.results.text import printable

CLIENT = "https://github.com/mlcommons/endpoints"
_REPORT_FOLDER = "delivery-run"
# The rules' durations at high concurrency. Both leave room for a system twice as fast as was promised.
_SECONDS = {"single-turn": 1200, "agentic": 2400}
_CONVERSATIONS, _TURNS_EACH = 613, 33  # the agentic set; the turns are estimated from published runs of one pass


class KitError(ValueError):
    """A contract that no kit can be written for."""


class _Recipe(NamedTuple):
    """Settings are those of the client's examples. The reply's mean length is that of published runs."""

    served_as: str | None
    reply_tokens: int
    sampling: Mapping[str, Any]
    file: str | None = None
    samples: int = 1
    tokenized: bool = False
    built_in: str | None = None  # a dataset that the client fetches itself
    has_example: bool = True


_AGENTIC_FILE = "agentic_combined.jsonl"
_AGENTIC_SAMPLING = {"temperature": 1.0, "top_p": 1.0, "max_new_tokens": 8192}
_QWEN_SAMPLING = {"top_k": 20, "top_p": 0.95, "repetition_penalty": 1.0, "presence_penalty": 1.5}
_RECIPES = {
    "llama3_1-8b": _Recipe(
        "meta-llama/Llama-3.1-8B-Instruct",
        128,
        {"temperature": 0.0, "top_p": 1.0, "max_new_tokens": 128},
        samples=13_368,
        built_in="cnn_dailymail::llama3_8b",
    ),
    "gpt-oss-120b": _Recipe(
        "openai/gpt-oss-120b",
        1230,
        {"temperature": 1.0, "top_k": -1, "top_p": 1.0, "max_new_tokens": 10_240, "skip_special_tokens": False},
        "perf_eval_ref.parquet",
        6396,
        tokenized=True,
    ),
    "deepseek-r1": _Recipe(
        "deepseek-ai/DeepSeek-R1",
        3830,
        {"temperature": 0.0, "max_new_tokens": 20_000},
        "deepseek_r1_eval.parquet",
        4388,
        tokenized=True,
        has_example=False,
    ),
    "kimi-k3": _Recipe("moonshotai/Kimi-K3", 465, _AGENTIC_SAMPLING, _AGENTIC_FILE),
    "qwen3_6-35b-a3b": _Recipe(
        "Qwen/Qwen3.6-35B-A3B",
        375,
        _AGENTIC_SAMPLING | _QWEN_SAMPLING | {"chat_template_kwargs": {"preserve_thinking": True}},
        _AGENTIC_FILE,
    ),
    "deepseek-v4_1-flash": _Recipe(
        "deepseek-ai/DeepSeek-V4.1-Flash", 930, _AGENTIC_SAMPLING, _AGENTIC_FILE, has_example=False
    ),
}
_OTHER_MODEL = _Recipe(None, 128, {"max_new_tokens": 8192}, has_example=False)


def kit(contract: Contract, name: str) -> str:
    """YAML, to be saved under this name. It holds no address, key, price or bidder."""
    if (point := contract.point) is None:
        raise KitError(delivery_wording.no_point(contract))
    recipe = _RECIPES.get(point.model, _OTHER_MODEL)
    comment = "".join(f"# {line}".rstrip() + "\n" for line in _instructions(point, recipe, name))
    return comment + yaml.safe_dump(_configuration(point, recipe), sort_keys=False, allow_unicode=True)


def _requests(point: Point, recipe: _Recipe) -> float:
    rate = point.qps or point.system_tps / (point.output_tokens_mean or recipe.reply_tokens)
    return rate * _SECONDS[point.workload]


def _whole_passes(count: float, size: int) -> int:
    return math.ceil(count / size) * size


def _configuration(point: Point, recipe: _Recipe) -> dict[str, Any]:
    dataset: dict[str, Any] = {"name": recipe.built_in or "delivery", "type": "performance"}
    dataset |= {} if recipe.built_in else {"path": "${DATASET}"}
    runtime: dict[str, Any] = {"min_duration_ms": 0, "max_duration_ms": 0}
    settings: dict[str, Any] = {"runtime": runtime}
    if agentic := point.workload == "agentic":
        # Caches warm as a run goes on, so it is no shorter than the contract's. Timing stops when the first user has
        # no conversation left to start, and the others are then about half done.
        turns = max(_requests(point, recipe), point.requests_completed or 0)
        conversations = max(turns / _TURNS_EACH + point.concurrency / 2, 2 * point.concurrency)
        dataset["agentic_inference"] = {
            "enable_salt": True,
            "inject_tool_delay": True,
            "num_trajectories_to_issue": _whole_passes(conversations, _CONVERSATIONS),
            "stop_issuing_on_first_user_complete": False,
        }
        settings["client"] = {"warmup_connections": 0, "max_idle_time": 0.5}
    else:
        # The client turns a duration into a count at an assumed 10 requests/s, so only a count sets a run's length.
        requests = max(_requests(point, recipe), 2 * point.concurrency)
        runtime["n_samples_to_issue"] = _whole_passes(requests, recipe.samples)
        dataset |= {"parser": {"input_tokens": "input_tokens"}} if recipe.tokenized else {}
    pattern = "agentic_inference" if agentic else "concurrency"
    settings["load_pattern"] = {"type": pattern, "target_concurrency": point.concurrency}
    # By default it gives up on the last replies after 240 s, and a run that lost requests cannot pass.
    settings["drain"] = {"performance_timeout_s": 3600}
    default = f":-{recipe.served_as}" if recipe.served_as else ""
    names = {"name": f"${{MODEL{default}}}", "tokenizer_name": f"${{TOKENIZER{default}}}"}
    return {
        "name": "delivery-test",
        "type": "online",
        # So that the run names its model, whatever the server calls it. $$ is the client's literal $.
        "submission_ref": {"model": point.model.replace("$", "$$"), "ruleset": "delivery-test"},
        "model_params": {**names, "streaming": "on", **recipe.sampling},
        "datasets": [dataset],
        "settings": settings,
        "endpoint_config": {
            "endpoints": ["${ENDPOINT_URL}"],
            "api_key": "${API_KEY:-}",
            "api_type": "openai_completions" if recipe.tokenized and not agentic else "openai",
        },
        "report_dir": _REPORT_FOLDER,
    }


def _instructions(point: Point, recipe: _Recipe, name: str) -> list[str]:
    def prose(text: str) -> list[str]:
        return textwrap.wrap(printable(text), 110, break_long_words=False, break_on_hyphens=False)

    variables = {"ENDPOINT_URL": "http://HOST:PORT", "API_KEY": "KEY"}
    variables |= {} if recipe.built_in else {"DATASET": f"/PATH/TO/{recipe.file or 'DATASET.jsonl'}"}
    variables |= {} if recipe.served_as else {"MODEL": "NAME", "TOKENIZER": "FOLDER"}
    notes = [
        "Point it at one system, not at a fleet's load balancer. Leave out API_KEY if the server needs none.",
        "The client downloads the dataset itself."
        if recipe.built_in
        else "Use the dataset that the contract's figures were measured on, and keep the file's name.",
        "Set MODEL if the server has another name for the model, and TOKENIZER to use a tokenizer in a folder."
        if recipe.served_as
        else "",
        f"At the contracted rate it measures for about {_SECONDS[point.workload] // 60} minutes or more. "
        f"A run of under {SHORTEST_OFFICIAL_RUN_S} s gets no verdict.",
        "The client warns that the ruleset is not registered. That is expected: this is no submission.",
        ("The sampling settings follow the client's example. " if recipe.has_example else "")
        + (
            ""
            if recipe.has_example
            else "The client has no example for this model: the sampling settings are a guess. "
        )
        + "Check model_params against the supplier's config.yaml, since they change the replies' length.",
        f"Then give the folder {_REPORT_FOLDER} to the delivery test.",
    ]
    return [
        *prose(f"Delivery test: {model_name(point.model)} at {load(point)}."),
        f"Install MLCommons' client as {CLIENT} describes. Then:",
        "",
        *(f"  export {variable}={value}" for variable, value in variables.items()),
        f"  inference-endpoint benchmark from-config --config {shlex.quote(printable(name))}",
        "",
        *(line for note in notes for line in prose(note)),
    ]
