"""The table, indexed by model and curve, so that an answer costs little however large the catalogue is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from dashboard.analysis.labels import labels
from dashboard.results.point import OWN_PREFIX, Point
from dashboard.results.table import COLUMN_TYPES, from_arrow, points_of, to_arrow

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

# Every column of figures, so that any of them can be ranked by or limited. Missing is NaN.
_MEASURED = tuple(name for name, kind in COLUMN_TYPES.items() if kind in (int, float))
MEASURES = (*_MEASURED, "dedicated")


def positive(figures: Floats) -> Floats:
    """With NaN in place of 0, which nothing can be divided by."""
    return np.where(figures > 0, figures, np.nan)


@dataclass(frozen=True, eq=False)
class Curve:
    """One system's points for one model, in order of concurrency."""

    head: Point  # the first point, for what all of them share
    label: str
    place: int  # among its model's curves; it decides colour and marker
    measures: Floats = field(repr=False)  # a row per point, a column per name in MEASURES
    source: tuple[pa.Table, int] = field(repr=False)  # rows, and where this curve starts in them
    own_place: int = 0  # among its model's own curves

    @property
    def id(self) -> str:
        return self.head.curve_id

    @property
    def is_own(self) -> bool:
        return self.id.startswith(OWN_PREFIX)

    @property
    def is_load_test(self) -> bool:
        return self.is_own and self.head.source_kind != "mlperf"

    @property
    def submitter(self) -> str:
        return self.head.organization or self.head.system or self.label

    @cached_property
    def points(self) -> tuple[Point, ...]:
        rows, start = self.source
        return tuple(points_of(rows.slice(start, len(self.measures))))

    @cached_property
    def steps(self) -> tuple[Point, ...]:
        """The fixed-concurrency points: all but a dedicated Offline run."""
        return tuple(point for point in self.points if point.offline != "dedicated")

    @property
    def offline(self) -> Point | None:
        return next((point for point in self.points if point.offline), None)

    @property
    def fastest(self) -> Point | None:
        timed = (point for point in self.steps if point.interactivity)
        return max(timed, key=lambda point: point.interactivity or 0, default=None)

    @property
    def peak_tps(self) -> float:
        return max(point.system_tps for point in self.points)


class ModelCurves:
    """One model's curves: the published ones in catalogue order, then the user's own."""

    def __init__(self, curves: Sequence[Curve]) -> None:
        self.curves = tuple(curves)
        self.selections: dict[tuple[Any, ...], Any] = {}  # `selection` remembers its recent results here


class Results:
    """A read-only table of points. Each model is indexed when first asked for. These rows add to those `beside`."""

    def __init__(self, table: pd.DataFrame, beside: "Results | None" = None) -> None:
        self._rows = to_arrow(table)
        self._beside = beside
        self._indexed: dict[str, ModelCurves] = {}
        pairs = self._rows.group_by(["curve_id", "model"], use_threads=False).aggregate([]).to_pydict()
        self._model_of = dict(zip(pairs["curve_id"], pairs["model"], strict=True))
        self.curve_counts: dict[str, int] = dict(beside.curve_counts) if beside else {}
        for curve_id, model in self._model_of.items():
            if not (beside and beside.model_of(curve_id)):
                self.curve_counts[model] = self.curve_counts.get(model, 0) + 1

    def with_own(self, table: pd.DataFrame) -> "Results":
        """These results and a user's own curves. Published labels, colours and readings stay as they are."""
        return Results(table, beside=self) if len(table) else self

    @cached_property
    def table(self) -> pd.DataFrame:
        return from_arrow(self._all_rows())

    @property
    def default_model(self) -> str | None:
        return min(self.curve_counts, key=lambda model: (-self.curve_counts[model], model), default=None)

    def model_of(self, curve_id: str) -> str | None:
        return self._model_of.get(curve_id) or (self._beside.model_of(curve_id) if self._beside else None)

    def curve(self, curve_id: str) -> Curve | None:
        curves = self.of_model(self.model_of(curve_id)).curves
        return next((curve for curve in curves if curve.id == curve_id), None)

    def of_model(self, model: str | None) -> ModelCurves:
        if model not in self.curve_counts:
            return ModelCurves(())
        if model not in self._indexed:
            earlier = self._beside.of_model(model) if self._beside else ModelCurves(())
            added = self._index(model, earlier.curves)
            self._indexed[model] = ModelCurves([*earlier.curves, *added]) if added else earlier
        return self._indexed[model]

    def _all_rows(self) -> pa.Table:
        return pa.concat_tables([self._beside._all_rows(), self._rows]) if self._beside else self._rows

    def _index(self, model: str, earlier: Sequence[Curve]) -> list[Curve]:
        rows = self._rows.filter(self._rows["model"].to_numpy() == model)
        if not len(rows):
            return []
        ids = rows["curve_id"].combine_chunks().dictionary_encode().indices.to_numpy()
        dedicated = rows["offline"].to_numpy() == "dedicated"
        order = np.lexsort((rows["system_tps"].to_numpy(), rows["concurrency"].to_numpy(), dedicated, ids))
        rows = rows.take(order)
        measures = np.array([*(rows[name].to_numpy() for name in _MEASURED), dedicated[order]], dtype=float).T
        starts = np.flatnonzero(np.diff(ids[order], prepend=-1))
        known = {curve.id for curve in earlier}
        found = zip(points_of(rows.take(starts)), np.split(measures, starts[1:]), starts.tolist(), strict=True)
        fresh = [entry for entry in found if entry[0].curve_id not in known]
        curves: list[Curve] = []
        for own in (False, True):
            group = [entry for entry in fresh if entry[0].curve_id.startswith(OWN_PREFIX) == own]
            names = labels([head for head, _, _ in group], [curve.label for curve in (*earlier, *curves)])
            for nth, ((head, values, start), name) in enumerate(zip(group, names, strict=True)):
                curves.append(Curve(head, name, len(earlier) + len(curves), values, (rows, start), nth if own else 0))
        return curves
