"""A fictional system's submission that passes the official checker, for tests to break."""

from tests.fictional import submissions
from tests.readers.files import save

MODEL = "deepseek-r1"  # the checker accepts only the benchmark's own models
_QUERIES = 4388


def write_submission(folder, *, full_size=False):
    """Returns its ten run folders, by rising concurrency."""
    files = next(submissions(1, full_size=full_size)).files
    configs = [content for name, content in files.items() if name.endswith("point.yaml")]
    c_max = configs[-1]["concurrency"]
    runs = []
    for name, content in files.items():
        path = folder / name.replace("Fable-70B", MODEL)
        if path.name == "point.yaml":
            runs.append(path.parent)
            content = _disclosed(content, c_max)
            save(path.with_name("config.yaml"), {"name": "fictional"})
        elif path.name == "system_desc.json":
            content = _described(content, c_max)
        save(path, content)
    scores = [{"dataset_name": "fictional", "score": 90.0, "total_samples": _QUERIES}]
    for run in (*runs[:3], *runs[-2:]):  # one in each region, and the Offline point
        save(run / "accuracy_results.json", {"accuracy_scores": scores})
    save(folder / "src/server/README.md", "A fictional server.")
    save(folder / "docs/README.md", "Fictional notes.")
    return runs


def _disclosed(config, c_max):
    seeds = {
        "scheduler_rng_seed": 10487924139932647040,
        "sample_index_rng_seed": 586478644936801402,
        "model_seed": 9315206023656308754,
    }
    return config | {
        "model_name": MODEL,
        "max_supported_concurrency": c_max,
        "target_cohort": "2026-10-C1",
        "runtime_settings": config["runtime_settings"] | {"runtime": seeds},
        "warmup": config["warmup"] | {"data_source": "none", "initialization_steps": []},
    }


def _described(system, c_max):
    (node,) = system["node_types"]
    node = node | dict.fromkeys(
        ("host_memory_configuration", "host_network_card_count", "driver", "filesystem"), "fictional"
    )
    return system | {
        "max_supported_concurrency": c_max,
        "division": "Standardized",
        "system_size": "one box",
        "availability_url": "https://example.com/fictional",
        "shortened_system_name": "Fictional box",
        "system_node_ensemble_count": 1,
        "system_node_ensemble_total": node["number_of_nodes"],
        "node_types": [node | {"host_processor_core_count": 64}],
    }
