"""A visitor's own curves, as their browser tab keeps them. Whatever comes back from there is validated again."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, Field, ValidationError, create_model

from dashboard.analysis.curves import Results
from dashboard.readers.mlperf.findings import CheckerReport, Sentence
from dashboard.readers.quotas import MAX_COLUMNS, MAX_CURVES_PER_TAB, MAX_POINTS_PER_CURVE
from dashboard.readers.tables.choices import ColumnChoice
from dashboard.results.models import model_id
from dashboard.results.own import DETAILS, OWN_ID, content_id, with_id
from dashboard.results.point import Availability, Point, Problem, Workload
from dashboard.results.table import COLUMN_TYPES, to_table
from dashboard.results.text import MAX_TEXT, printable

FORMAT_VERSION = 2  # 1 held no IDs: they followed from the content, as they still do where none is stored
MOST_NOTES = 20
MOST_CHOICES = 2 * MAX_COLUMNS
SOURCE = "Your curves"
# These are never stored or read back as columns: `with_id` sets them.
_CLAIMS = ("curve_id", "result_id", "status", "status_basis", "source_url", "source_path", "retrieved", "obtained")
_WHOLE_CURVE = ("model", "round", "workload", "source_kind")


class ColumnAnswers(BaseModel):
    """What the user said of the columns of a curve's table."""

    headers: Sentence  # a digest of them
    choices: list[ColumnChoice] = Field(max_length=MOST_CHOICES)
    encoding: Sentence | None = None


class StoredCurve(NamedTuple):
    points: list[Point]
    check: CheckerReport | None = None
    notes: Sequence[str] = ()  # problems with the files that it came in
    as_read: Mapping[str, Any] = {}  # for each detail that the user typed, what the files said
    files: str | None = None  # the content ID of what was last read into it
    upload: str | None = None  # the same for curves that came together
    joined: Sequence[int] = ()  # the concurrencies of the runs that last joined it
    columns: ColumnAnswers | None = None
    multiplied_by: Sequence[int] = ()  # if its table gave throughput per accelerator, each point's count as read

    @property
    def id(self) -> str:
        return self.points[0].curve_id

    @property
    def name(self) -> str:
        return self.points[0].system or "your curve"

    @property
    def details(self) -> dict[str, Any]:
        return {name: getattr(self.points[0], name) for name in DETAILS}

    @property
    def details_as_read(self) -> dict[str, Any]:
        return {**self.details, **self.as_read}


class Tab(NamedTuple):
    curves: list[StoredCurve]
    shown: str | None = None  # the ID of the curve that the Your curve page is about


def _model(text: str) -> str:
    if not (model := model_id(printable(text)[:MAX_TEXT])):
        raise ValueError("it is empty")
    return model


def _date(text: str) -> str | None:
    try:
        return datetime.date.fromisoformat(text).isoformat()
    except ValueError:
        return None


def _measure(value: float) -> float | None:
    return value if value >= _SMALLEST else None


_SMALLEST, _LARGEST = 1e-9, 1e30
_BY_TYPE: dict[type, Any] = {
    str: Annotated[Sentence, AfterValidator(lambda text: text or None)] | None,
    int: Annotated[int, Field(ge=0, lt=2**53)] | None,
    float: Annotated[float, Field(ge=0, lt=_LARGEST), AfterValidator(_measure)] | None,
    bool: bool | None,
}
_BY_NAME: dict[str, Any] = {
    "model": Annotated[str, AfterValidator(_model)],
    "concurrency": Annotated[int, Field(ge=1, lt=2**31)],
    "system_tps": Annotated[float, Field(ge=_SMALLEST, lt=_LARGEST)],
    "workload": Workload,
    "availability": Availability | None,
    "available_by": Annotated[str, AfterValidator(_date)] | None,
    "offline": Literal["elected", "dedicated"] | None,
    "source_kind": Literal["mlperf", "other"],
}
_COLUMNS: dict[str, Any] = {
    name: (_BY_NAME.get(name, _BY_TYPE[kind]), Point._field_defaults.get(name, ...))
    for name, kind in COLUMN_TYPES.items()
    if name not in _CLAIMS
}
_Row = create_model("_Row", **_COLUMNS)

_AS_READ: dict[str, Any] = {name: (_COLUMNS[name][0], None) for name in DETAILS}
_AsRead = create_model("_AsRead", **_AS_READ)
_Id = Annotated[str, Field(pattern=OWN_ID.pattern)] | None


class _Entry(BaseModel):
    id: _Id = None
    shared: dict[str, Any] = {}  # columns that are the same at every point
    points: list[dict[str, Any]] = Field(min_length=1, max_length=MAX_POINTS_PER_CURVE)
    check: CheckerReport | None = None
    notes: list[Sentence] = Field(default=[], max_length=MOST_NOTES + 1)
    as_read: dict[str, Any] = {}
    files: _Id = None
    upload: _Id = None
    joined: list[int] = Field(default=[], max_length=MAX_POINTS_PER_CURVE)
    columns: ColumnAnswers | None = None
    multiplied_by: list[Annotated[int, Field(ge=1, lt=2**53)]] = Field(default=[], max_length=MAX_POINTS_PER_CURVE)


def with_stored_curves(results: Results, stored: object) -> tuple[Results, list[Problem]]:
    tab, problems = read_tab(stored)
    points = [point for curve in tab.curves if not results.model_of(curve.id) for point in curve.points]
    return results.with_own(to_table(points)) if points else results, problems


def read_tab(stored: object) -> tuple[Tab, list[Problem]]:
    """The curves that can be used. A damaged one costs only itself."""
    if stored is None:
        return Tab([]), []
    fields = stored if isinstance(stored, dict) else {}
    version, entries, shown = fields.get("version"), fields.get("curves"), fields.get("shown")
    if isinstance(version, int) and FORMAT_VERSION < version < 2**31:
        cause = f"their format version {version} is newer than this release reads ({FORMAT_VERSION}). Add them again."
        return Tab([]), [Problem(SOURCE, cause)]
    if version not in (1, FORMAT_VERSION) or not isinstance(entries, list):
        return Tab([]), [Problem(SOURCE, "what this tab has stored is damaged. Add them again.")]
    curves, problems = {}, []
    for number, entry in enumerate(entries[:MAX_CURVES_PER_TAB], 1):
        try:
            curve = read_entry(entry)
            curves[curve.id] = curve
        except ValueError as error:
            problems.append(Problem(SOURCE, f"no. {number} is damaged and is left out ({error})."))
    if len(entries) > MAX_CURVES_PER_TAB:
        problems.append(Problem(SOURCE, f"a tab holds at most {MAX_CURVES_PER_TAB}; the rest are left out."))
    return Tab(list(curves.values()), shown if isinstance(shown, str) and shown.isascii() else None), problems


def read_entry(entry: object) -> StoredCurve:
    """Raises ValueError, naming the field and the cause."""
    try:
        fields = _Entry.model_validate(entry)
        shared = _known(fields.shared)
        rows = [vars(_Row.model_validate(shared | _known(row))) for row in fields.points]
        as_read = _AsRead.model_validate(fields.as_read).model_dump(exclude_unset=True)
    except ValidationError as error:
        fault = error.errors()[0]
        field = printable(str(fault["loc"][0]))[:40] if fault["loc"] else "the curve"
        cause = "expected named fields" if fault["type"] == "model_type" else fault["msg"]
        raise ValueError(f"{field}: {cause[0].lower()}{cause[1:]}") from error
    uniform = {name: rows[0][name] for name in _WHOLE_CURVE}
    points = [Point("", **row | uniform) for row in rows]
    points = with_id(points, fields.id or content_id(points))
    if fields.multiplied_by and len(fields.multiplied_by) != len(points):
        raise ValueError("multiplied_by: expected a count for each point")
    history = (as_read, fields.files, fields.upload, fields.joined, fields.columns, fields.multiplied_by or ())
    return StoredCurve(points, fields.check, fields.notes, *history)


def to_store(tab: Tab) -> dict[str, Any]:
    return {"version": FORMAT_VERSION, "curves": list(map(to_entry, tab.curves)), "shown": tab.shown}


def to_entry(curve: StoredCurve) -> dict[str, Any]:
    """Kept small, since the tab sends it along with every change of view."""
    rows = [
        {name: value for name, value in _known(point._asdict()).items() if value is not None} for point in curve.points
    ]
    shared = {name: value for name, value in rows[0].items() if all(row.get(name) == value for row in rows)}
    history = {"as_read": dict(curve.as_read), "files": curve.files, "upload": curve.upload, "joined": [*curve.joined]}
    history["multiplied_by"] = [*curve.multiplied_by]
    return {
        "id": curve.id,
        **{name: value for name, value in history.items() if value},
        **({"columns": curve.columns.model_dump(mode="json", exclude_defaults=True)} if curve.columns else {}),
        "shared": shared,
        "points": [{name: value for name, value in row.items() if name not in shared} for row in rows],
        "check": curve.check and curve.check.model_dump(mode="json"),
        "notes": list(curve.notes),
    }


def _known(row: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if name in _COLUMNS}
