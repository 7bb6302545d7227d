"""AIPerf's `profile_export_aiperf.json` and GenAI-Perf's `*_genai_perf.json`. One file holds one run."""

from dashboard.readers.documents import Fields, Unreadable, dig, mappings, measure, whole
from dashboard.readers.measured import Times, model_of
from dashboard.readers.tables.reader import MILLISECONDS
from dashboard.readers.testers.run import Run, held_concurrency, run_columns
from dashboard.results.point import PERCENTILES
from dashboard.results.text import stated


def is_export(document: Fields) -> bool:
    names = ("output_token_throughput", "request_latency", "error_request_count")
    return "input_config" in document and any(dig(_metrics(document), name, "unit") for name in names)


def read_run(document: Fields) -> Run:
    metrics, config = _metrics(document), document["input_config"]
    is_older_tool = dig(config, "perf_analyzer") is not None
    listed_errors = sum(whole(entry.get("count")) or 0 for entry in mappings(document.get("error_summary")))
    failed = None if is_older_tool else whole(dig(metrics, "error_request_count", "avg")) or listed_errors
    completed = whole(dig(metrics, "request_count", "avg"))
    columns = run_columns(
        measure(metrics, "output_token_throughput", "avg"),
        _times(metrics, "ttft" if "ttft" in metrics else "time_to_first_token"),
        _times(metrics, "inter_token_latency"),
        response_ms=_times(metrics, "request_latency"),
        completed=0 if completed is None and failed else completed,
        failed=failed,
        finished=document.get("was_cancelled") is not True and document.get("is_complete") is not False,
    )
    columns |= {
        "qps": measure(metrics, "request_throughput", "avg"),
        "duration_s": measure(metrics, "benchmark_duration", "avg"),
        "input_tokens_mean": measure(metrics, "input_sequence_length", "avg"),
        "output_tokens_mean": measure(metrics, "output_sequence_length", "avg"),
        "dataset": stated(dig(config, "input", "public_dataset")),
        "workload": "agentic" if _holds_conversations(config) else "single-turn",
    }
    phases = [phase for phase in mappings(dig(config, "phases")) if phase.get("kind", phase.get("name")) == "profiling"]
    load = phases[0] if phases else dig(config, "loadgen") or dig(config, "perf_analyzer", "stimulus")
    # With a rate set, concurrency is only a ceiling.
    rate = measure(load, "request_rate") or measure(load, "rate")
    fixed = None if rate else whole(dig(load, "concurrency"))
    concurrency = held_concurrency(fixed, columns, "--concurrency alone", rate)
    names = dig(config, "endpoint", "model_names") or dig(config, "model_names")
    names = names or [item.get("name") for item in mappings(dig(config, "models", "items"))]
    model = model_of(names[0] if names and isinstance(names, list) else names)
    tool, started = "GenAI-Perf" if is_older_tool else "AIPerf", stated(document.get("start_time")) or ""
    settings = {name: columns[name] for name in ("dataset", "workload")}
    return Run(tool, model, concurrency, columns, started=started, advice="run with --streaming", settings=settings)


def _holds_conversations(config: object) -> bool:
    """Its concurrency then counts sessions, which may pause between turns."""
    named = f"{dig(config, 'scenario')} {dig(config, 'input', 'custom_dataset_type')}"
    return (
        "agent" in named or "multi_turn" in named or (measure(config, "input", "conversation", "turn", "mean") or 1) > 1
    )


def _metrics(document: Fields) -> Fields:
    records = document.get("records")
    return records if isinstance(records, dict) else document


def _times(metrics: Fields, name: str) -> Times:
    unit = stated(dig(metrics, name, "unit")) or "ms"
    if not (factor := MILLISECONDS.get("s" if unit == "sec" else unit)):
        raise Unreadable(f'{name} is in "{unit}", which is not a unit of time')
    found: Times = {p: measure(metrics, name, f"p{p}") for p in PERCENTILES}
    found["mean"] = measure(metrics, name, "avg")
    return {statistic: value and value * factor for statistic, value in found.items()}
