"""InferenceX's API rows, CSV export and run artifacts. Its times are seconds, and its rates are per GPU."""

import math
import re
from functools import partial
from pathlib import Path

from dashboard.readers.documents import Fields, Records, Unreadable, measure, whole
from dashboard.readers.measured import UNKNOWN_MODEL, Times, latency_columns, local_id, model_of, without_repeats
from dashboard.readers.tables.reader import InputRow, Wanted, read_tables
from dashboard.readers.testers.run import Run, RunReader
from dashboard.results.point import PERCENTILES, Point, Problem
from dashboard.results.text import counted, stated

_MODELS = {"dsr1": "deepseek-r1", "DeepSeek-R1-0528": "deepseek-r1", "llama70b": "Llama-3.3-70B-Instruct-FP8"}
_LINE = ("hardware", "framework", "precision", "spec_method", "offload_mode")
_PROMPT_SHARE = 0.9  # lengths are drawn at 80-100% of the nominal figure
_AGREEMENT = 1.25
_TIMES = {"ttft": "ttft", "tpot": "tpot", "e2el": "e2e latency"}
# Until mid-2026 the export wrote seconds under headers that said ms.
_SECONDS = {"s": 1.0, "ms": 1.0}
_CSV_COLUMNS = (
    Wanted("hardware key", required=True),
    Wanted("conc", "whole", ("concurrency",), required=True),
    *(Wanted(name) for name in ("model", "framework", "precision", "date")),
    *(Wanted(name, "whole") for name in ("isl", "osl", "tp", "ep", "dp")),
    Wanted("chips", "whole", ("physical chips", "physical gpus")),
    Wanted("spec_method", aliases=("spec decoding",)),
    Wanted("disagg", aliases=("disaggregated",)),
    *(Wanted(f"num_{role}_gpu", "whole", (f"num {role} gpus", f"num {role} chips")) for role in ("prefill", "decode")),
    Wanted("output_tput_per_gpu", "number", ("output throughput/gpu", "output throughput/chip")),
    *(
        Wanted(f"{statistic}_{key}", "number", (f"{statistic} {name}",), units=_SECONDS)
        for statistic in ("mean", "median", "p90", "p99")
        for key, name in _TIMES.items()
    ),
)


def is_result(document: Fields) -> bool:
    is_row = "hardware" in document and isinstance(document.get("metrics"), dict)
    return "conc" in document and (is_row or _is_artifact(document))


def _is_artifact(document: Fields) -> bool:
    return "hw" in document and "tput_per_gpu" in document


def read_results(records: Records, path: str, problems: list[Problem]) -> list[list[Point] | RunReader]:
    """An artifact may hold a single run, so its runs join those of other files."""
    rows = [(number, row) for number, row in records if not _is_artifact(row)]
    return [
        *read_rows(rows, path, problems),
        *(partial(_artifact, one, path) for _, one in records if _is_artifact(one)),
    ]


def _artifact(record: Fields, path: str) -> Run:
    if record.get("engine_mode") == "offline":
        raise Unreadable("is an offline run of InferenceX, which times an engine's steps and no requests")
    named = re.search(r"(?<![a-z\d])(\d{1,3})k(\d{1,3})k", f"{Path(path).name} {Path(path).parent.name}")
    lengths = {"isl": int(named[1]) * 1024, "osl": int(named[2]) * 1024} if named else {}
    count = record.get("num_gpus") or record.get("tp")
    one_pool = {"num_prefill_gpu": count, "num_decode_gpu": count, "decode_tp": record.get("tp")}
    row = lengths | one_pool | {"decode_ep": record.get("ep")} | record
    row |= {
        "hardware": (stated(record["hw"]) or "").partition("-")[0],  # "b200-trt" is a pool of runners
        "spec_method": record.get("spec_decoding"),
        "disagg": str(record.get("disagg")).lower() == "true",
        "decode_dp_attention": str(record.get("decode_dp_attention", record.get("dp_attention"))).lower() == "true",
        "metrics": record,
    }
    point = _point(row)
    columns = point._asdict() | {"system": stated(f"{point.system}, {point.configuration}")}
    del columns["concurrency"]
    hints = {key: stated(record.get(key)) for key in ("hw", "image")}
    return Run("InferenceX", point.model, point.concurrency, columns, (columns["system"],), advice=None, hints=hints)


def read_csv(content: bytes, path: str, problems: list[Problem]) -> list[list[Point]]:
    table = read_tables(content, path, _CSV_COLUMNS)[0]
    problems += table.problems
    return read_rows([(row.number, _as_api_row(row)) for row in table.rows], path, problems)


def _as_api_row(row: InputRow) -> Fields:
    split, hardware = (row["disagg"] or "").casefold() == "true", row["hardware key"].partition("_")[0]
    chips = row["chips"] or (row["tp"] and row["tp"] * (row["dp"] or 1))
    counts = (
        {}
        if split
        else {"num_decode_gpu": chips, "decode_dp": row["dp"], "decode_tp": row["tp"], "decode_ep": row["ep"]}
    )
    return row.values | counts | {"hardware": hardware, "disagg": split, "metrics": row.values}


def read_rows(rows: Records, path: str, problems: list[Problem]) -> list[list[Point]]:
    """A curve for each line of their chart on each date, newest first."""
    lines: dict[tuple[str, str, str], list[Point]] = {}
    reports: dict[str, list[int]] = {}
    for number, row in rows:
        try:
            point = _point(row)
        except Unreadable as error:
            reports.setdefault(f"{error}; left out", []).append(number)
            continue
        if point.caveat:
            reports.setdefault(point.caveat, []).append(number)
        lines.setdefault((_date(row), point.model, point.curve_id), []).append(point)
    for cause, (first, *others) in reports.items():
        more = f" and {counted(len(others), 'other')}" if others else ""
        problems.append(Problem(path, f"row {first}{more}: {cause}"))
    newest_first = sorted(lines, key=lambda line: line[0], reverse=True)
    return [curve for line in newest_first for curve in _distinct(lines[line], path, problems)]


def _distinct(points: list[Point], path: str, problems: list[Problem]) -> list[list[Point]]:
    """Their lines join different deployments, which may share a concurrency without being repeats."""
    deployments: dict[object, list[Point]] = {}
    for point in points:
        key = (point.accelerators_used, point.configuration)
        curve_id, system = local_id(point.model, (point.curve_id, key)), f"{point.system}, {point.configuration}"
        deployments.setdefault(key, []).append(point._replace(curve_id=curve_id, system=system))
    most = max((point.accelerators_used or 0 for point in points), default=0) or None
    if len({point.concurrency for point in points}) == len(points) or len(deployments) == 1:
        return without_repeats((point._replace(accelerators=most) for point in points), path, problems)
    return [curve for group in deployments.values() for curve in without_repeats(group, path, problems)]


def _date(row: Fields) -> str:
    return (stated(row.get("curve_date")) or stated(row.get("date")) or "")[:10]


def _point(row: Fields) -> Point:
    if row.get("benchmark_type") not in (None, "single_turn"):
        raise Unreadable("only single-turn rows are read")
    metrics, concurrency = row["metrics"], whole(row.get("conc"))
    if not concurrency:
        raise Unreadable("states no concurrency")
    if not (per_gpu := measure(metrics, "output_tput_per_gpu")):
        raise Unreadable("gives no output throughput, only input and output together")
    generating, used, caveat = _gpus(row, concurrency, per_gpu)
    name = stated(row.get("model")) or UNKNOWN_MODEL
    model = model_of(_MODELS.get(name, name)) or UNKNOWN_MODEL
    hardware, framework, precision, drafter, offload = (stated(row.get(key)) for key in _LINE)
    isl, osl, split = measure(row, "isl"), measure(row, "osl"), row.get("disagg") is True
    lengths = f"{isl:.0f} in / {osl:.0f} out" if isl and osl else None
    offload = (offload and offload != "off" and f"offload {offload}") or None
    hardware, precision = hardware and hardware.upper(), precision and precision.upper()
    parts = (hardware, framework, precision, drafter and drafter.upper(), offload, lengths, _date(row))
    system = ", ".join(filter(None, parts))
    return Point(
        local_id(model, (system, split)),
        model,
        concurrency,
        per_gpu * generating,
        organization="InferenceX",
        system=stated(system),
        **latency_columns(*(_times(metrics, name) for name in ("ttft", "tpot", "e2el"))),
        input_tokens_mean=isl,
        output_tokens_mean=osl,
        configuration=_configuration(row, generating, used),
        caveat=caveat,
        accelerator=hardware,
        accelerators=used,
        accelerators_used=used,
        framework=framework,
        precision=precision,
        speculative_decoding=drafter.upper() if drafter else "off",
        dataset="InferenceX random prompts, nominal lengths",
        source_kind="other",
        source_format="InferenceX",
    )


def _gpus(row: Fields, concurrency: int, per_gpu: float) -> tuple[int, int, str | None]:
    """The GPUs that the output rate is divided by, all those used, and a caveat if the count is ours."""
    decode, prefill = whole(row.get("num_decode_gpu")), whole(row.get("num_prefill_gpu"))
    if not decode or (row.get("disagg") is True and not prefill):
        raise Unreadable("states no GPU count, so the system's throughput is unknown")
    if decode == prefill and (generating := _decode_share(row["metrics"], decode)):
        inferred = (
            f"the row gives {decode:,} GPUs as both prefill and decode; its rates show that {generating:,} decode"
        )
        return generating, decode, inferred
    if row.get("disagg") is True:
        return decode, decode + (prefill or 0), None
    # Both counts describe the same GPUs, and may be TP × EP although the two share them.
    metrics, tensor, expert = row["metrics"], whole(row.get("decode_tp")), whole(row.get("decode_ep"))
    candidates = {decode}
    if tensor and expert and decode % (tensor * expert) == 0:
        candidates.add(decode // min(tensor, expert))
    if expert and expert > decode:
        candidates.add(expert)
    if tensor and (stages := whole(metrics.get("pp"))):
        candidates.add(tensor * stages)
    evidence = _implied_gpus(row, concurrency, per_gpu)
    if evidence is None:
        if len(candidates) > 1:
            raise Unreadable(f"its GPU count ({decode:,}) may be TP × EP, and nothing else in the row confirms it")
        return decode, decode, None
    count = min(candidates, key=lambda one: max(one / evidence, evidence / one))
    if max(count / evidence, evidence / count) > _AGREEMENT:
        if len(candidates) > 1:
            raise Unreadable(f"its GPU count ({decode:,}) disagrees with its other figures")
        return decode, decode, f"the row's other figures suggest about {evidence:,.0f} GPUs, not {decode:,}"
    inferred = f"the GPU count is inferred: {count:,}, where the row says {decode:,}"
    return count, count, None if count == decode else inferred


def _decode_share(metrics: Fields, total: int) -> int | None:
    """Input is per prefill GPU, output per decode GPU, and their sum per GPU of either kind, which fixes the split."""
    both, prompts, replies = (measure(metrics, f"{side}tput_per_gpu") for side in ("", "input_", "output_"))
    if not (both and prompts and replies) or prompts == replies:
        return None
    decode = total * (both - prompts) / (replies - prompts)
    # An even split looks the same whether or not the counts are the total.
    if 0.5 < decode < total - 0.5 and math.isclose(decode, round(decode), abs_tol=0.01) and round(decode) * 2 != total:
        return round(decode)
    return None


def _implied_gpus(row: Fields, concurrency: int, per_gpu: float) -> float | None:
    metrics = row["metrics"]
    if (total := measure(metrics, "avg_total_gpu_power_w")) and (each := measure(metrics, "avg_power_w")):
        return total / each
    length = measure(row, "osl")
    seconds = length and (measure(metrics, "mean_e2el") or measure(metrics, "median_e2el"))
    return _PROMPT_SHARE * concurrency * length / seconds / per_gpu if length and seconds else None


def _times(metrics: Fields, name: str) -> Times:
    seconds: Times = {p: measure(metrics, f"{'median' if p == 50 else f'p{p}'}_{name}") for p in PERCENTILES}
    seconds["mean"] = measure(metrics, f"mean_{name}")
    return {statistic: value and value * 1000 for statistic, value in seconds.items()}


def _configuration(row: Fields, generating: int, used: int) -> str:
    if generating < used:
        parts = [f"disaggregated, {used - generating} prefill + {generating} decode GPUs"]
    else:
        parts = [counted(used, "GPU")]
    degrees = {kind.upper(): whole(row.get(f"decode_{kind}")) or 0 for kind in ("tp", "ep", "dp")}
    parts += [f"{kind}{degree}" for kind, degree in degrees.items() if degree > 1]
    return ", ".join([*parts, "DP attention"] if row.get("decode_dp_attention") is True else parts)
