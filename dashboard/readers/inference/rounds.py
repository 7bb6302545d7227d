"""Runs from checkouts and tables, with a keeper's notes, as one record per round."""

import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from pydantic import BaseModel, BeforeValidator, ConfigDict

from dashboard.readers.documents import read_document
from dashboard.readers.inference.checkout import read_checkouts
from dashboard.readers.inference.runs import ScoredRun
from dashboard.readers.inference.summary_table import read_results_table
from dashboard.results import history
from dashboard.results.history import DayOrMonth, HistoryError, InferenceResult, Round, best_of
from dashboard.results.point import Problem

_TABLE_ROUNDING = 1e-5  # published tables keep six significant digits


class Notes(BaseModel):
    """What no result file says about a round."""

    model_config = ConfigDict(extra="forbid")

    repository: str | None = None
    commit: str | None = None
    announced: Annotated[DayOrMonth, BeforeValidator(str)] | None = None
    caveats: list[str] = []


class _NotesFile(BaseModel):
    rounds: dict[Annotated[str, BeforeValidator(lambda name: str(name).removeprefix("v"))], Notes]


def read_notes(path: Path) -> dict[str, Notes]:
    problems: list[Problem] = []
    document = read_document(path, problems)
    if problems:
        raise HistoryError(f"{path.name}: {problems[0].message}")
    return history.validated(_NotesFile, document, path).rounds


def read_rounds(paths: Iterable[Path], notes: Mapping[str, Notes]) -> tuple[list[Round], list[Problem]]:
    """Folders are checkouts and files are tables. Where both have a run, its log decides."""
    problems: list[Problem] = []
    logged: list[ScoredRun] = []
    listed: list[ScoredRun] = []
    for path in {path.resolve(): path for path in paths}.values():
        if path.is_dir():
            logged += read_checkouts(path, problems)
        else:
            listed += read_results_table(path, problems)
    rounds = []
    for name in dict.fromkeys(run.round for run in (*logged, *listed)):
        logs, rows = ([run for run in runs if run.round == name] for runs in (logged, listed))
        round = _round(name, logs, rows, notes.get(name, Notes()))
        if round.best_system is None:
            problems.append(Problem(f"v{name}", "has no valid result with tokens/s, and is left out"))
            continue
        if round.date is None:
            cause = "has no date, so it is listed but not drawn; use a full clone, or give `announced` in --notes"
            problems.append(Problem(f"v{name}", cause))
        rounds.append(round)
    return history.merged([], rounds), problems


def _round(name: str, logs: list[ScoredRun], rows: list[ScoredRun], notes: Notes) -> Round:
    runs = [*logs, *(row for row in rows if not any(_same_run(row, log) for log in logs))]
    # Of two sources for one log, the first counts.
    distinct = {(run.log_path or "").casefold() or run: run for run in reversed(runs)}.values()
    results = [result for run in distinct if (result := _linked(run, notes))]
    committed = next((run.committed for run in (*logs, *rows) if run.committed), None)
    announced = notes.announced or next((row.announced for row in rows if row.announced), None)
    return Round(
        round=name,
        date=committed or announced,
        date_basis="repository commit" if committed else "announcement" if announced else None,
        candidates=len(results),
        candidates_with_figure=sum(result.tokens_per_s is not None for result in results),
        best_system=best_of(results, history.WHOLE_SYSTEM),
        best_per_accelerator=best_of(results, history.PER_ACCELERATOR),
        caveats=notes.caveats,
    )


def _same_run(row: ScoredRun, log: ScoredRun) -> bool:
    """For a row that names no log: the same submitter and score."""
    if row.log_path or not (row.result and log.result):
        return False
    scores = row.result.tokens_per_s or 0, log.result.tokens_per_s or 0
    same_submitter = row.result.submitter.casefold() == log.result.submitter.casefold()
    return same_submitter and math.isclose(*scores, rel_tol=_TABLE_ROUNDING)


def _linked(run: ScoredRun, notes: Notes) -> InferenceResult | None:
    if run.result is None or run.source_path is None:
        return run.result
    noted = notes.repository or f"mlcommons/inference_results_v{run.round}"
    repository = run.repository or noted
    commit = run.commit or (notes.commit if repository == noted else None) or "HEAD"
    url = "https://github.com/" + quote(f"{repository}/blob/{commit}/{run.source_path}")
    return run.result.model_copy(update={"source_url": url})
