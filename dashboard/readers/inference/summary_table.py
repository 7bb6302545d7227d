"""A table of results, such as a round's summary.csv, for runs whose logs are not at hand."""

from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from dashboard.readers.documents import Unreadable, read_bytes
from dashboard.readers.inference import runs
from dashboard.readers.inference.runs import ScoredRun
from dashboard.readers.tables.reader import InputRow, Wanted, read_table
from dashboard.results.history import DayOrMonth, InferenceResult, RoundName, first_fault
from dashboard.results.point import Problem

# The aliases are the headers of MLCommons' summary.csv.
_COLUMNS = (
    Wanted("round", aliases=("version",), required=True),
    Wanted("submitter", aliases=("organization",), required=True),
    Wanted("system", aliases=("system name",), required=True),
    Wanted("division", required=True),
    Wanted("model_run", aliases=("model",), required=True),
    Wanted("tokens_per_s", "number", ("result",)),
    Wanted("total_accelerators", "whole", expendable=True),
    Wanted("accelerator", aliases=("accelerator model name",)),
    Wanted("log_path", aliases=("location",)),
    *map(Wanted, ("availability", "scenario", "units", "validity", "source_repo", "source_path")),
    *map(Wanted, ("repo_commit_date", "announced")),
)
_ROUND: TypeAdapter[str] = TypeAdapter(RoundName)
_DATE: TypeAdapter[str | None] = TypeAdapter(DayOrMonth | None)


def read_results_table(path: Path, problems: list[Problem]) -> list[ScoredRun]:
    try:
        table = read_table(read_bytes(path), str(path), _COLUMNS)
    except Unreadable as error:
        problems.append(Problem(str(path), str(error)))
        return []
    found = []
    for row in filter(_counts, table.rows):
        try:
            found.append(_run(row, path.name))
        except ValidationError as error:
            misdated = f'"{error.errors()[0]["input"]}" is not a round or a date'
            cause = first_fault(error) if error.title == InferenceResult.__name__ else misdated
            table.report(f"{cause}; the row is left out", row.number)
    if table.rows and not found:
        table.report(f"has no valid Server result for {runs.MODEL}")
    problems += table.problems
    return found


def _log_path(row: InputRow) -> str | None:
    path: str | None = row["log_path"] and row["log_path"].removeprefix("./").rstrip("/")
    return path if not path or path.endswith(".txt") else f"{path}/{runs.LOG_NAME}"


def _counts(row: InputRow) -> bool:
    def says(column: str, wanted: str) -> bool:
        return bool((row[column] or wanted).casefold() == wanted)

    log = _log_path(row)
    run = says("model_run", runs.MODEL) and says("scenario", runs.SCENARIO) and says("validity", "valid")
    return run and row["division"].casefold() in runs.DIVISIONS and (log is None or runs.is_scored_log(log))


def _run(row: InputRow, file_name: str) -> ScoredRun:
    log = _log_path(row)
    # Only a log states a verdict, so a row that gives one and cites the log was compiled from it.
    from_log = row["validity"] and log and row["source_path"] == log
    result = InferenceResult(
        submitter=row["submitter"],
        system=row["system"],
        division=row["division"].casefold(),
        availability=row["availability"],
        accelerator=row["accelerator"],
        accelerators=runs.accelerator_count(row["accelerator"], row["total_accelerators"]),
        tokens_per_s=row["tokens_per_s"] if (row["units"] or "tokens/s").casefold() == "tokens/s" else None,
        obtained="table compiled from logs" if from_log else "log not read",
    )
    round = _ROUND.validate_python(row["round"].casefold().removeprefix("v"))
    source = row["source_path"] or (file_name if file_name == "summary.csv" else None)
    committed, announced = (_DATE.validate_python(row[name]) for name in ("repo_commit_date", "announced"))
    return ScoredRun(round, result, log, source, row["source_repo"], committed=committed, announced=announced)
