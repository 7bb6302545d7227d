"""The demo's fictional curves as v1.0 submissions on disk."""

import json
from typing import NamedTuple

import yaml

from dashboard.readers.fictional import fictional_runs


class FictionalSubmission(NamedTuple):
    folder: str
    status: str
    files: dict


def submissions(count, seed=0, *, full_size=False):
    """With `full_size`, summaries have histograms, and so are as large as real ones."""
    for index in range(count):
        runs, name = list(fictional_runs(index, seed)), f"fictional_box_{index + 1}"
        head = runs[0][0]
        files = {f"results/{name}/system_power.json": _power(name, head)} if head.power_kw else {}
        for point, summary in runs:
            run = f"results/{name}/{point.model}/r{point.concurrency}"
            files[f"{run}/result_summary.json"] = _summary(summary, full_size)
            files[f"{run}/system_desc.json"] = _system(point)
            files[f"{run}/point.yaml"] = _config(point)
        yield FictionalSubmission(head.source_path, head.status, files)


def write_tree(root, count, seed=0, *, full_size=False):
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


def _summary(summary, full_size):
    requests = summary["n_samples_completed"]

    def histogram(median):
        edges = [median * step / 17 for step in range(43)]
        return {"buckets": [edges[step : step + 2] for step in range(42)], "counts": [requests // 42] * 42}

    totals = {name: value for name, value in summary.items() if not isinstance(value, dict)}
    distributions = {
        name: value | ({"histogram": histogram(value["median"])} if full_size else {})
        for name, value in summary.items()
        if name not in totals
    }
    return {"n_samples_issued": requests, **totals, "state": "complete", "complete": True, **distributions}


def _system(point):
    accelerator = {"accelerator_model_name": point.accelerator, "accelerators_per_node": 8}
    node = {
        "system_node_ensemble_id": 0,
        "number_of_nodes": point.nodes,
        "host_processor_model_name": "Mythical M1",
        "host_processors_per_node": 2,
        "accelerator_info": [accelerator | {"accelerator_memory_capacity": "128 GB"}],
        "cooling": "Air-cooled",
    }
    return {
        "submitter_org_names": point.organization,
        "system_name": point.system,
        "serving_framework": point.software,
        "node_types": [node],
        "tensor_parallel": 8,
        "data_parallel": point.nodes,
        "system_availability_status": point.availability,
        **({"target_availability_date": point.available_by} if point.available_by else {}),
    }


def _power(name, point):
    published = {
        "value_w": round(point.power_kw * 1000 / point.nodes),
        "source_type": "vendor_spec",
        "source": "https://example.com/fictional",
    }
    node_set = {
        "node_set_id": 0,
        "system_node_ensemble_id": 0,
        "nodes_provisioned": point.nodes,
        "power_method": "published_system",
        "published_power": published,
    }
    return {
        "system_desc_id": name,
        "cooling": "air",
        "node_sets": [node_set],
        "scale_out": {"present": False},
    }


def _config(point):
    seeds = {"scheduler_rng_seed": 2**63 + 1, "sample_index_rng_seed": 2**62 + 1, "model_seed": 2**61 + 1}
    return {
        "concurrency": point.concurrency,
        "region": "submitters_choice",
        "offline": point.offline or "none",
        "dataset": "fictional_prompts",
        "dataset_name": "Fictional prompts",
        "dataset_type": "Accuracy + Performance",
        "dataset_link": "https://example.com/fictional-prompts",
        "division": "Standardized",
        "model_name": point.model,
        "model_precision": point.precision.lower(),
        "link_to_model": "https://example.com/fictional-model",
        "nodes_used": [{"system_node_ensemble_id": 0, "nodes": point.nodes}],
        "runtime_settings": {
            "load_pattern": "agentic_inference" if point.workload == "agentic" else "concurrency",
            "target_concurrency": point.concurrency,
            "min_duration_ms": 2_400_000,
            "stream_all_chunks": True,
            "runtime": seeds,
        },
        "warmup": {"duration_s": 0, "requests_issued": 0, "requests_completed": 0, "concurrency": 0},
        "seed_set": "A",
        "shared_docs": "docs",
        "shared_src": "src",
    }
