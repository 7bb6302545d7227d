"""A delivery test as cells, JSON and CSV, and the fingerprint of its run."""

import hashlib
from collections.abc import Iterable
from typing import Any

import orjson

from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.own.delivery_wording import why_there
from dashboard.analysis.own.figures import JudgedFigure
from dashboard.exports.payloads import problem_rows
from dashboard.results.point import Point, Problem
from dashboard.results.text import to_csv

FIGURE_HEADER = ("Figure", "Contracted", "Threshold", "Delivered", "Result")
_FIGURE_COLUMNS = ("figure", "unit", "contracted", "threshold", "delivered", "delivered_percentile", "result")
# Signed records hold fingerprints, so this recipe may never change.
_FINGERPRINTED = (
    *("concurrency", "system_tps", "interactivity", "duration_s", "requests_completed", "requests_failed"),
    *("input_tokens_mean", "output_tokens_mean"),
    *(f"{time}_p{percentile}_ms" for time in ("ttft", "tpot", "response") for percentile in (50, 90, 95, 99)),
)
_SUBJECT = ("model", "accelerator", "accelerators", "accelerators_used")
_MOST_DECIMALS = 6


def fingerprint(run: Point) -> str:
    """SHA-256 of the model, the hardware and the measured figures. The run's name is left out."""
    subject = [f"{name}={value}\n" for name in _SUBJECT if (value := getattr(run, name)) is not None]
    stated = ((name, getattr(run, name)) for name in _FINGERPRINTED)
    lines = (f"{name}={value:.9g}\n" for name, value in stated if value is not None)
    return hashlib.sha256("".join([*subject, *lines]).encode()).hexdigest()


def figure_cells(figure: JudgedFigure) -> list[str]:
    """Under FIGURE_HEADER."""
    metric, ours = figure.metric, figure.delivered
    delivered, threshold = metric.write(ours) if ours else "", metric.write(figure.threshold)
    if ours and figure.result != "not judged":
        # Rounding must not hide which side of its threshold a figure is on.
        scaled = (ours / metric.scale, figure.threshold / metric.scale)
        for decimals in range(1, _MOST_DECIMALS):
            if delivered != threshold or figure.result == "met":
                break
            delivered, threshold = (f"{value:,.{decimals}f}" for value in scaled)
    return [
        f"{figure.title} ({metric.unit.removesuffix(' per user')})",
        metric.write(figure.contracted) if figure.contracted else "–",
        f"{'at least' if metric.higher_is_better else 'at most'} {threshold} ({figure.rule})",
        f"P{figure.bound} {delivered}" if figure.bound else delivered or "–",
        figure.result.capitalize(),
    ]


def delivery_json(check: Acceptance, problems: Iterable[Problem]) -> bytes:
    contract, run, latency = check.contract, check.run, check.latency
    content = {
        "verdict": check.at_requirement.verdict,
        "reason": check.headline,
        "contract": {
            "curve_id": contract.curve.id,
            "system": contract.curve.label,
            "bidder": contract.bidder,
            "lot": contract.lot,
            "model": contract.curve.head.model,
            "concurrency": contract.point and contract.point.concurrency,
            "margin": contract.query.margin,
            "basis": why_there(contract),
        },
        "run": {"name": check.delivered.label, "fingerprint": run and fingerprint(run)},
        "figures": list(map(_figure_row, check.figures)),
        "latency": latency and {"verdict": latency.verdict, "reason": " ".join(latency.sentences)},
        "reservations": [*check.reservations, *check.cautions],
        "problems": problem_rows(problems),
    }
    return orjson.dumps(content)


def delivery_csv(check: Acceptance) -> str:
    """A row per figure, each with the verdict. Without a contracted point, one row holds the verdict alone."""
    rows = list(map(_figure_row, check.figures)) or [{}]
    whole = (check.at_requirement.verdict, check.contracted and check.contracted.concurrency)
    cells = ((*whole, *map(row.get, _FIGURE_COLUMNS), check.headline) for row in rows)
    return to_csv(("verdict", "concurrency", *_FIGURE_COLUMNS, "reason"), cells)


def _figure_row(figure: JudgedFigure) -> dict[str, Any]:
    unit = "tokens/s" if figure.metric.higher_is_better else "ms"
    values = (figure.name, unit, figure.contracted, figure.threshold, figure.delivered, figure.bound, figure.result)
    return dict(zip(_FIGURE_COLUMNS, values, strict=True))
