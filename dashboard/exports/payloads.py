"""The JSON that the command line prints and the HTTP routes return."""

from collections.abc import Iterable, Sequence

import orjson

from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.shortlist import shortlist_rows
from dashboard.results.point import Point, Problem
from dashboard.results.table import PUBLIC_COLUMNS, public_rows


def points_json(points: Sequence[Point], problems: Iterable[Problem]) -> bytes:
    rows = [dict(zip(PUBLIC_COLUMNS, row, strict=True)) for row in public_rows(points)]
    return orjson.dumps({"points": rows, "problems": problem_rows(problems)})


def capacity_json(answer: Answer, problems: Iterable[Problem]) -> bytes:
    settled = {"round": answer.selection.round, "workload": answer.selection.workload_key}
    query = answer.query.model_dump(mode="json") | settled
    return orjson.dumps({"query": query, "readings": shortlist_rows(answer), "problems": problem_rows(problems)})


def problem_rows(problems: Iterable[Problem]) -> list[dict[str, str]]:
    # A file's name may hold bytes that are not text, and JSON cannot.
    return [
        {name: text.encode(errors="replace").decode() for name, text in problem._asdict().items()}
        for problem in problems
    ]
