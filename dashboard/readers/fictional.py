"""Plainly fictional submissions for tests, benchmarks and the demo. The same seed gives the same ones."""

import json
import math
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from dashboard.readers.loader import read_paths
from dashboard.results.point import AVAILABILITIES, FICTIONAL_BASIS, PERCENTILES, STATUSES, Point

FICTIONAL_MODELS = {"Fable-70B": "concurrency", "Figment-Agent": "agentic_inference", "Tall-Tale-8B": "concurrency"}
_MAKERS = ("Acme", "Example", "Imaginary", "Make-Believe", "Nowhere", "Placeholder", "Pretend", "Unreal")
_TRADES = ("Compute", "Cloud", "Systems", "Labs")
_CHIPS = ("Unicorn U1", "Griffin G2", "Phoenix P3", "Dragon D4", "Kraken K5")
_SPREAD = {50: 1.0, 90: 1.35, 95: 1.6, 99: 2.4}


class FictionalSubmission(NamedTuple):
    folder: str
    status: str
    files: dict[str, dict[str, Any]]


def submissions(count: int, seed: int = 0, *, full_size: bool = False) -> Iterator[FictionalSubmission]:
    """Ten-point curves. Any 27 in a row cover every status and availability of every model."""
    for index in range(count):
        yield _submission(index, random.Random(f"{seed}/{index}"), full_size)


def write_tree(root: Path, count: int, seed: int = 0, *, full_size: bool = False) -> dict[str, str]:
    """Write a v1.0 tree, and return the status to pretend for each submission's folder."""
    statuses = {}
    for submission in submissions(count, seed, full_size=full_size):
        statuses[submission.folder] = submission.status
        for name, content in submission.files.items():
            path = root / submission.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.suffix == ".yaml":
                path.write_text(yaml.dump(content, Dumper=getattr(yaml, "CSafeDumper", yaml.SafeDumper)))
            else:
                path.write_text(json.dumps(content, indent=2))
    return statuses


def fictional_points(count: int, seed: int = 0) -> list[Point]:
    """The curves as a catalogue would hold them. They pass through the real loader."""
    with tempfile.TemporaryDirectory() as folder:
        statuses = write_tree(Path(folder), count, seed)
        points = read_paths([folder]).points
    return [
        point._replace(
            status=statuses[point.source_path or ""],
            status_basis=FICTIONAL_BASIS,
            obtained="generated; no system was measured",
        )
        for point in points
    ]


def _submission(index: int, rng: random.Random, full_size: bool) -> FictionalSubmission:
    model = list(FICTIONAL_MODELS)[index % 3]
    place = index // 3
    maker = f"{rng.choice(_MAKERS)} {rng.choice(_TRADES)}"
    chip, nodes = rng.choice(_CHIPS), rng.choice((1, 1, 2, 4, 8))
    system = _system(f"Fictional {chip.split()[0]} Box {index + 1}", maker, chip, nodes, rng)
    system["system_availability_status"] = availability = AVAILABILITIES[(place + place // 3) % 3]
    if availability == "Preview":
        system["target_availability_date"] = f"2027-{rng.randint(1, 6):02}-15"
    base = f"results/fictional_box_{index + 1}"
    files = {} if index % 5 == 4 else {f"{base}/system_power.json": _power(index, nodes, rng)}

    top_speed, first_token_ms = rng.uniform(90, 320), rng.uniform(60, 260)
    knee = rng.uniform(30, 110) * nodes
    precision = rng.choice(("fp8", "nvfp4", "bf16"))
    for step in range(10):
        concurrency = round(4 * nodes * 1.75**step * rng.uniform(0.9, 1.1))
        speed = top_speed / (1 + concurrency / knee) ** 0.85 * rng.uniform(0.96, 1.04)
        wait_ms = first_token_ms * (1 + (concurrency / knee / 2) ** 1.3) * rng.uniform(0.85, 1.15)
        run = f"{base}/{model}/r{concurrency}"
        files[f"{run}/result_summary.json"] = _summary(concurrency, speed, wait_ms, full_size)
        files[f"{run}/system_desc.json"] = system
        files[f"{run}/point.yaml"] = _config(model, concurrency, precision, nodes, last=step == 9)
    return FictionalSubmission(f"{maker}/fictional-{index + 1}", STATUSES[place % 3], files)


def _system(name: str, maker: str, chip: str, nodes: int, rng: random.Random) -> dict[str, Any]:
    accelerator = {"accelerator_model_name": chip, "accelerators_per_node": 8}
    node = {
        "system_node_ensemble_id": 0,
        "number_of_nodes": nodes,
        "host_processor_model_name": "Mythical M1",
        "host_processors_per_node": 2,
        "accelerator_info": [accelerator | {"accelerator_memory_capacity": "128 GB"}],
        "cooling": "Air-cooled",
    }
    return {
        "submitter_org_names": maker,
        "system_name": name,
        "serving_framework": f"{rng.choice(('DreamServe', 'MirageLLM'))} {rng.randint(1, 3)}.0",
        "node_types": [node],
        "tensor_parallel": 8,
        "data_parallel": nodes,
    }


def _power(index: int, nodes: int, rng: random.Random) -> dict[str, Any]:
    published = {
        "value_w": rng.randrange(6000, 14000, 100),
        "source_type": "vendor_spec",
        "source": "https://example.com/fictional",
    }
    node_set = {
        "node_set_id": 0,
        "system_node_ensemble_id": 0,
        "nodes_provisioned": nodes,
        "power_method": "published_system",
        "published_power": published,
    }
    return {
        "system_desc_id": f"fictional_box_{index + 1}",
        "cooling": "air",
        "node_sets": [node_set],
        "scale_out": {"present": False},
    }


def _config(model: str, concurrency: int, precision: str, nodes: int, last: bool) -> dict[str, Any]:
    seeds = {"scheduler_rng_seed": 2**63 + 1, "sample_index_rng_seed": 2**62 + 1, "model_seed": 2**61 + 1}
    return {
        "concurrency": concurrency,
        "region": "submitters_choice",
        "offline": "elected" if last and FICTIONAL_MODELS[model] == "concurrency" else "none",
        "dataset": "fictional_prompts",
        "dataset_name": "Fictional prompts",
        "dataset_type": "Accuracy + Performance",
        "dataset_link": "https://example.com/fictional-prompts",
        "division": "Standardized",
        "model_name": model,
        "model_precision": precision,
        "link_to_model": "https://example.com/fictional-model",
        "nodes_used": [{"system_node_ensemble_id": 0, "nodes": nodes}],
        "runtime_settings": {
            "load_pattern": FICTIONAL_MODELS[model],
            "target_concurrency": concurrency,
            "min_duration_ms": 2_400_000,
            "stream_all_chunks": True,
            "runtime": seeds,
        },
        "warmup": {"duration_s": 0, "requests_issued": 0, "requests_completed": 0, "concurrency": 0},
        "seed_set": "A",
        "shared_docs": "docs",
        "shared_src": "src",
    }


def _summary(concurrency: int, speed: float, wait_ms: float, full_size: bool) -> dict[str, Any]:
    seconds, length = 2400, 800
    turn_seconds = wait_ms / 1000 + length / speed
    requests = math.ceil(concurrency * seconds / turn_seconds)

    def distribution(median: float) -> dict[str, Any]:
        percentiles = {f"{percentile}.0": median * _SPREAD[percentile] for percentile in PERCENTILES}
        result = {"total": median * requests, "avg": median, "median": median, "percentiles": percentiles}
        if full_size:
            edges = [median * step / 17 for step in range(43)]
            result["histogram"] = {
                "buckets": [edges[step : step + 2] for step in range(42)],
                "counts": [requests // 42] * 42,
            }
        return result

    return {
        "n_samples_issued": requests,
        "n_samples_completed": requests,
        "n_samples_failed": 0,
        "duration_ns": seconds * 10**9,
        "state": "complete",
        "complete": True,
        "ttft": distribution(wait_ms * 1e6),
        "tpot": distribution(1e9 / speed),
        "latency": distribution(turn_seconds * 1e9),
        "output_sequence_lengths": distribution(length),
        "input_sequence_lengths": distribution(1000),
    }
