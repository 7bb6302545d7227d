"""MLPerf Inference's best system per round, and the file that holds them. Not comparable with Endpoints curves."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import orjson
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from dashboard.results.bundled import DATA
from dashboard.results.text import decode

FORMAT_VERSION = 1
BUNDLED_HISTORY = DATA / "history.json"
BENCHMARK = "MLPerf® Inference, Llama 2 70B (99.9% accuracy), Server scenario"
NOT_COMPARABLE = (
    "This is another benchmark, of whole systems, with its own model, prompts and limits. "
    "Its figures are not comparable with Endpoints curves."
)

_Shape = TypeVar("_Shape", bound=BaseModel)
Obtained = Literal["log read", "table compiled from logs", "log not read"]
RoundName = Annotated[str, Field(pattern=r"^\d{1,3}\.\d{1,3}$")]
DayOrMonth = Annotated[str, Field(pattern=r"^20\d\d-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?$")]


class HistoryError(ValueError):
    """A history file that cannot be used. The message names the file and the cause."""


class InferenceResult(BaseModel):
    """One system's valid run. A table may list one without its tokens/s."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    submitter: str
    system: str
    division: str
    availability: str | None = None
    accelerator: str | None = None
    accelerators: int | None = Field(default=None, ge=0)
    tokens_per_s: float | None = Field(default=None, gt=0, lt=1e15)
    obtained: Obtained
    source_url: str | None = None

    @property
    def per_accelerator(self) -> float | None:
        return self.tokens_per_s / self.accelerators if self.tokens_per_s and self.accelerators else None


class Round(BaseModel):
    round: RoundName
    date: DayOrMonth | None
    date_basis: Literal["repository commit", "announcement"] | None
    candidates: int
    candidates_with_figure: int
    best_system: InferenceResult | None
    best_per_accelerator: InferenceResult | None
    caveats: list[str] = []


class View(NamedTuple):
    """One way to pick a round's winner."""

    title: str
    unit: str
    per_accelerator: bool

    def winner(self, round: Round) -> InferenceResult | None:
        return round.best_per_accelerator if self.per_accelerator else round.best_system

    def value(self, result: InferenceResult) -> float:
        return (result.per_accelerator if self.per_accelerator else result.tokens_per_s) or 0

    def winners(self, rounds: Iterable[Round]) -> list[tuple[Round, InferenceResult]]:
        return [(round, result) for round in rounds if (result := self.winner(round)) and self.value(result)]


WHOLE_SYSTEM = View("Best system", "tokens/s", False)
PER_ACCELERATOR = View("Best per accelerator", "tokens/s per accelerator", True)


class _File(BaseModel):
    format_version: int = FORMAT_VERSION
    rounds: list[Round]


def best_of(results: Sequence[InferenceResult], view: View) -> InferenceResult | None:
    known = [result for result in results if view.value(result)]
    # One figure says nothing about which system did most with each accelerator.
    if view.per_accelerator and len(known) < 2:
        return None
    return min(known, key=lambda result: (-view.value(result), result.submitter, result.system), default=None)


def merged(held: Iterable[Round], fresh: Iterable[Round]) -> list[Round]:
    """Oldest first. A fresh round replaces the one of its name."""
    by_name = {round.round: round for round in (*held, *fresh)}
    return [by_name[name] for name in sorted(by_name, key=lambda name: [int(part) for part in name.split(".")])]


def history_path() -> Path:
    return Path(os.environ.get("ENDPOINTS_HISTORY") or BUNDLED_HISTORY)


def read_history(path: Path) -> list[Round]:
    try:
        content = path.read_bytes()
        document: Any = orjson.loads(content if path == BUNDLED_HISTORY else decode(content))
    except OSError as error:
        raise HistoryError(f"{path.name}: {error.strerror}") from error
    except orjson.JSONDecodeError as error:
        raise HistoryError(f"{path.name}: not valid JSON: {error}") from error
    return merged([], validated(_File, document, path).rounds)


def history_json(rounds: Iterable[Round]) -> str:
    return _File(rounds=list(rounds)).model_dump_json(indent=2) + "\n"


def validated(shape: type[_Shape], document: object, path: Path) -> _Shape:
    """The content of a history or notes file, if this release reads its version. Raises HistoryError."""
    version = document.get("format_version") if isinstance(document, dict) else None
    if not isinstance(version, int):
        raise HistoryError(f"{path.name}: it states no format_version")
    if version > FORMAT_VERSION:
        newer = f"its format version {version} is newer than this release reads ({FORMAT_VERSION}); upgrade"
        raise HistoryError(f"{path.name}: {newer}")
    try:
        return shape.model_validate(document)
    except ValidationError as error:
        raise HistoryError(f"{path.name}: {first_fault(error)}") from error


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
