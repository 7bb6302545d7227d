"""Fictional result files of every format, and ways to save and read them."""

import io
import json
import tarfile
import zipfile
from pathlib import Path

import openpyxl
import yaml

from dashboard.readers.loader import read_paths
from dashboard.results.merge import by_curve


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, dict | list):
        content = yaml.safe_dump(content) if path.suffix == ".yaml" else json.dumps(content)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def edit(path, change):
    document = yaml.safe_load(path.read_text()) if path.suffix == ".yaml" else json.loads(path.read_text())
    change(document)
    save(path, document)


def curves_at(*paths):
    """The curves, and all the problems as one text."""
    points, problems = read_paths(paths)
    return list(by_curve(points).values()), "\n".join(map(str, problems))


def runs_of(tree):
    return sorted((path.parent for path in tree.rglob("point.yaml")), key=lambda folder: int(folder.name[1:]))


def figures(points):
    return [(p.concurrency, p.system_tps, p.interactivity, p.ttft_p95_ms, p.accelerators_used) for p in points]


def pack(folder, archive, *, contents_only=False):
    base = folder if contents_only else folder.parent
    members = {path: path.relative_to(base).as_posix() for path in sorted(Path(folder).rglob("*"))}
    archive.parent.mkdir(parents=True, exist_ok=True)
    if archive.suffix == ".zip":
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as book:
            for path, name in members.items():
                book.write(path, name)
    else:
        with tarfile.open(archive, "w:gz") as tar:
            for path, name in members.items():
                tar.add(path, name, recursive=False)
    return archive


def workbook(change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(sheet)
    book.save(out := io.BytesIO())
    return out.getvalue()


def summary(concurrency, **changes):
    """600 requests and 6,000 tokens per user in 60 s; TTFT P95 2 s; TPOT P90 20 ms."""
    return {
        "n_samples_issued": 600,
        "n_samples_completed": 600,
        "n_samples_failed": 0,
        "duration_ns": 6e10,
        "ttft": {"percentiles": {"50.0": 1e9, "90.0": 1.5e9, "95.0": 2e9, "99.0": 3e9}},
        "tpot": {"percentiles": {"50.0": 1e7, "90.0": 2e7}},
        "output_sequence_lengths": {"total": 6000 * (concurrency or 1)},
        "run_config": {"load_pattern": {"type": "concurrency", "target_concurrency": concurrency}},
    } | changes


def write_v07(root, layout):
    model = root / ("Acme/Box/Fable" if layout == "published" else "Acme/pareto/Box/Fable")
    node = {"number_of_nodes": 4, "accelerator_model_name": "Unicorn U1", "accelerators_per_node": "4"}
    system = {"submitter_org_names": "Acme", "system_name": "Acme Box", "model_name": "llama3.1-8b"}
    save((model if layout == "published" else root / "Acme") / "systems/Box.json", system | {"node_types": [node]})
    for concurrency in (4, 64):
        metadata = {
            "concurrency": concurrency,
            "system_tps": str(100.0 * concurrency),
            "tps_per_user": 100,
            "ttft": 3000,
            "qps": "N/A",
            "measured_run_duration": 60,
            "measured_latency_ttft_p50": None,
            "measured_latency_ttft_p95": "2000",
            "measured_latency_tpot_p90": 20,
        }
        save(model / f"results/point_{concurrency}/run_metadata.json", metadata)
        save(model / f"results/point_{concurrency}/results_summary.json", summary(concurrency))
        save(model / f"points/point_{concurrency}.yaml", {"concurrency": concurrency})
    return model


def vllm(concurrency, **changes):
    return {
        "date": "20270101-120000",
        "model_id": "acme/Fable-70B",
        "num_prompts": 100,
        "completed": 100,
        "request_rate": "inf",
        "max_concurrency": concurrency,
        "total_input_tokens": 800_000,
        "total_output_tokens": 100_000,
        "output_throughput": 1000.0,
        "total_token_throughput": 9000.0,
        "median_ttft_ms": 100.0,
        "p99_ttft_ms": 380.0,
        "median_tpot_ms": 10.0,
        "p99_tpot_ms": 25.0,
    } | changes


def sglang(concurrency, /, **changes):
    server = {"model_path": "/home/ada/Fable-70B", "api_key": "SECRET", "host": "10.1.2.3", "tp_size": 4}
    own = {"total_output_tokens_retokenized": 1, "dataset_name": "random", "request_rate": float("inf")}
    shared = {key: value for key, value in vllm(concurrency).items() if key not in ("date", "model_id", "num_prompts")}
    return shared | own | {"server_info": server} | changes


def guidellm(*strategies, old=False):
    def metric(value):
        return {"successful": {"mean": value, "median": value / 2, "percentiles": {"p90": value, "p95": value * 2}}}

    metrics = {
        "time_to_first_token_ms": metric(100),
        "inter_token_latency_ms": metric(20),
        "time_per_output_token_ms": metric(33),
        "output_tokens_per_second": metric(1000),
    }
    totals = {"request_totals": {"successful": 100, "errored": 0, "incomplete": 3}}
    if old:
        rest = {"metrics": metrics, "worker": {"backend_model": "Fable-70B"}, **totals}
        return {"benchmarks": [{"args": {"strategy": strategy}, **rest} for strategy in strategies]}
    backend = {"model": "Fable-70B", "target": "http://10.1.2.3"}
    return {
        "benchmarks": [
            {"config": {"strategy": strategy, "backend": backend}, "metrics": metrics | totals}
            for strategy in strategies
        ]
    }


def aiperf(config, **changes):
    return {
        "input_config": config,
        "output_token_throughput": {"unit": "tokens/sec", "avg": 1000},
        "request_count": {"unit": "requests", "avg": 100.0},
        "time_to_first_token": {"unit": "ms", "p90": 100, "p95": 200},
        "inter_token_latency": {"unit": "ms", "p90": 20},
    } | changes


def inferencex(*, metrics=(), **changes):
    """4 GPUs, 100 output tokens/s each."""
    rates = {"output_tput_per_gpu": 100, "tput_per_gpu": 900, "mean_e2el": 18, "p99_ttft": 0.4, "p90_tpot": 0.02}
    return {
        **{"hardware": "x9000", "framework": "dreamserve", "model": "fable", "date": "2027-01-01", "disagg": False},
        **{"decode_tp": 4, "decode_ep": 1, "num_prefill_gpu": 4, "num_decode_gpu": 4},
        **{"isl": 8000, "osl": 1000, "conc": 8, "metrics": rates | dict(metrics)},
    } | changes
