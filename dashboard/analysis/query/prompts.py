"""Whether an own run of the benchmark's client ran the benchmark: the client takes any prompts, for any time."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from dashboard.analysis.curves import MEASURES, Curve, Floats
from dashboard.results.models import MODELS, OTHER_PROMPTS_FACTOR, dataset_name, is_benchmark_dataset
from dashboard.results.point import CLIENT_RUN
from dashboard.results.text import listed

SHORTEST_OFFICIAL_RUN_S = 600
_LENGTHS = {"input_tokens_mean": "prompts", "output_tokens_mean": "replies"}
# How far beyond the published lengths a run may lie when only they can identify its dataset.
_UNCONFIRMED_FACTOR = {"single-turn": 1.1, "agentic": 1.3}


class PublishedPrompts:
    """What some curves of one model ran, as far as they are published MLPerf results."""

    def __init__(self, curves: Sequence[Curve] = ()) -> None:
        self._curves = [curve for curve in curves if not curve.is_own and curve.head.source_kind == "mlperf"]

    def why_unlike(self, curve: Curve) -> str | None:
        """Why an own MLPerf run is no run of the benchmark. A fact that it leaves out is not held against it."""
        head = curve.head
        if not curve.is_own or head.source_kind != "mlperf":
            return None
        model = MODELS.get(head.model)
        if reason := self._other_dataset(curve, self._datasets | ({model.dataset} if model else set())):
            return reason
        durations = _stated([curve], "duration_s")
        if model and len(durations) and (longest := durations.max()) < SHORTEST_OFFICIAL_RUN_S:
            asked = f"the rules ask for {SHORTEST_OFFICIAL_RUN_S} s or more"
            return f"a trial run: its longest point lasted {int(longest)} s, and {asked}"
        return None

    def _other_dataset(self, curve: Curve, expected: set[str]) -> str | None:
        head = curve.head
        name = head.dataset and dataset_name(head.dataset)
        if not expected:
            return None
        if name and name not in expected and is_benchmark_dataset(name):
            return f"not the benchmark's dataset: it ran {name}, not {listed(sorted(expected), 'or')}"
        factor = OTHER_PROMPTS_FACTOR if name in expected else _UNCONFIRMED_FACTOR.get(head.workload, 1)
        compared = False
        for column, (low, high) in self._lengths.items():
            if len(means := _stated([curve], column)):
                compared, ours = True, float(np.median(means))
                if not low / factor <= ours <= high * factor:
                    theirs = " to ".join(dict.fromkeys((f"{low:,.0f}", f"{high:,.0f}")))
                    lengths = f"its {_LENGTHS[column]} average {ours:,.0f} tokens, published ones {theirs}"
                    if name in expected:
                        return f"not run as the benchmark is: {lengths}"
                    return f"not the benchmark's dataset{f' ({name})' if name else ''}: {lengths}"
        # A submission or a marked table claims to be the benchmark. A bare run of the client claims nothing.
        if self._curves and not compared and name not in expected and head.source_format == CLIENT_RUN:
            return f"not known to be the benchmark's dataset ({name or 'not stated'})"
        return None

    @cached_property
    def _datasets(self) -> set[str]:
        return {dataset_name(curve.head.dataset) for curve in self._curves if curve.head.dataset}

    @cached_property
    def _lengths(self) -> dict[str, tuple[float, float]]:
        found = {column: _stated(self._curves, column) for column in _LENGTHS}
        return {column: (means.min(), means.max()) for column, means in found.items() if len(means)}


def _stated(curves: Sequence[Curve], column: str) -> Floats:
    index = MEASURES.index(column)
    figures = np.concatenate([np.empty(0), *(curve.measures[:, index] for curve in curves)])
    return figures[figures > 0]
