"""The JSON that the command line prints and the HTTP routes return."""

from collections.abc import Iterable

import orjson

from dashboard.analysis.ranking.capacity import Answer
from dashboard.analysis.ranking.shortlist import shortlist_rows
from dashboard.results.point import Point, Problem


def points_json(points: Iterable[Point], problems: Iterable[Problem]) -> bytes:
    return orjson.dumps({"points": [point._asdict() for point in points], "problems": problem_rows(problems)})


def capacity_json(answer: Answer, problems: Iterable[Problem]) -> bytes:
    settled = {"round": answer.selection.round, "workload": answer.selection.workload}
    query = answer.query.model_dump(mode="json") | settled
    return orjson.dumps({"query": query, "readings": shortlist_rows(answer), "problems": problem_rows(problems)})


def problem_rows(problems: Iterable[Problem]) -> list[dict[str, str]]:
    # A file's name may hold bytes that are not text, and JSON cannot.
    return [
        {name: text.encode(errors="replace").decode() for name, text in problem._asdict().items()}
        for problem in problems
    ]
