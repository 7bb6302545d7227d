"""Plainly fictional curves for the demo, tests and benchmarks. The same seed gives the same ones."""

import math
import random
from collections.abc import Iterator

from dashboard.readers.documents import Fields
from dashboard.readers.measured import local_id
from dashboard.readers.mlperf.summary import measurements
from dashboard.results.point import AVAILABILITIES, FICTIONAL_BASIS, STATUSES, Point

_MODELS = (("Fable-70B", "single-turn"), ("Figment-Agent", "agentic"), ("Tall-Tale-8B", "single-turn"))
_MAKERS = ("Acme", "Example", "Imaginary", "Make-Believe", "Nowhere", "Placeholder", "Pretend", "Unreal")
_TRADES = ("Compute", "Cloud", "Systems", "Labs")
_CHIPS = ("Unicorn U1", "Griffin G2", "Phoenix P3", "Dragon D4", "Kraken K5")
_SPREAD = {50: 1.0, 90: 1.35, 95: 1.6, 99: 2.4}


def fictional_points(count: int, seed: int = 0) -> list[Point]:
    """Ten-point curves, as a catalogue would hold them. Any 27 cover every status and availability of every model."""
    points = (point for index in range(count) for point, _ in fictional_runs(index, seed))
    return sorted(points, key=lambda point: point.source_path or "")


def fictional_runs(index: int, seed: int) -> Iterator[tuple[Point, Fields]]:
    """One curve's points, each with the result summary from which the official formulas gave its figures."""
    rng = random.Random(f"{seed}/{index}")
    curve = _curve_columns(index, rng)
    top_speed, first_token_ms = rng.uniform(90, 320), rng.uniform(60, 260)
    knee = rng.uniform(30, 110) * curve["nodes"]
    curve["precision"] = rng.choice(("FP8", "NVFP4", "BF16"))
    for step in range(10):
        concurrency = round(4 * curve["nodes"] * 1.75**step * rng.uniform(0.9, 1.1))
        speed = top_speed / (1 + concurrency / knee) ** 0.85 * rng.uniform(0.96, 1.04)
        wait_ms = first_token_ms * (1 + (concurrency / knee / 2) ** 1.3) * rng.uniform(0.85, 1.15)
        summary = _summary(concurrency, speed, wait_ms)
        offline = "elected" if step == 9 and curve["workload"] == "single-turn" else None
        columns = curve | measurements(summary, curve["workload"])
        yield Point(**columns, concurrency=concurrency, offline=offline), summary


def _curve_columns(index: int, rng: random.Random) -> Fields:
    (model, workload), place, number = _MODELS[index % 3], index // 3, index + 1
    maker = f"{rng.choice(_MAKERS)} {rng.choice(_TRADES)}"
    chip, nodes = rng.choice(_CHIPS), rng.choice((1, 1, 2, 4, 8))
    framework, version = rng.choice(("DreamServe", "MirageLLM")), rng.randint(1, 3)
    availability = AVAILABILITIES[(place + place // 3) % 3]
    due = f"2027-{rng.randint(1, 6):02}-15" if availability == "Preview" else None
    kw = None if index % 5 == 4 else rng.randrange(6000, 14000, 100) * nodes / 1000
    # The ID is the one that the loader gives a submission in these folders.
    folders = (maker, f"fictional-{number}", "results", f"fictional_box_{number}", model)
    return {
        "curve_id": local_id(model, (*folders, None)),
        "model": model,
        "organization": maker,
        "system": f"Fictional {chip.split()[0]} Box {number}",
        "configuration": f"TP8, DP{nodes}" if nodes > 1 else "TP8",
        "accelerator": chip,
        "accelerator_memory": "128 GB",
        "accelerators": 8 * nodes,
        "accelerators_used": 8 * nodes,
        "nodes": nodes,
        "nodes_used": nodes,
        "cpu": "Mythical M1",
        "cpus": 2 * nodes,
        "cooling": "air",
        "power_kw": kw,
        "system_power_kw": kw,
        "power_estimated": False if kw else None,
        "framework": framework,
        "software": f"{framework} {version}.0",
        "speculative_decoding": "off",
        "round": "1.0",
        "workload": workload,
        "dataset": "fictional_prompts",
        "division": "Standardized",
        "availability": availability,
        "available_by": due,
        "status": STATUSES[place % 3],
        "status_basis": FICTIONAL_BASIS,
        "source_format": "Endpoints v1.0",
        "source_path": "/".join(folders[:2]),
        "obtained": "generated; no system was measured",
    }


def _summary(concurrency: int, speed: float, wait_ms: float) -> Fields:
    seconds, length = 2400, 800
    turn_seconds = wait_ms / 1000 + length / speed
    requests = math.ceil(concurrency * seconds / turn_seconds)

    def distribution(median: float) -> Fields:
        percentiles = {f"{percentile}.0": median * spread for percentile, spread in _SPREAD.items()}
        return {"total": median * requests, "avg": median, "median": median, "percentiles": percentiles}

    return {
        "n_samples_completed": requests,
        "n_samples_failed": 0,
        "duration_ns": seconds * 10**9,
        "ttft": distribution(wait_ms * 1e6),
        "tpot": distribution(1e9 / speed),
        "latency": distribution(turn_seconds * 1e9),
        "output_sequence_lengths": distribution(length),
        "input_sequence_lengths": distribution(1000),
    }
