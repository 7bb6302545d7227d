"""Bidders' responses among uploaded files."""

from itertools import islice
from pathlib import Path

from dashboard.readers.documents import Unreadable
from dashboard.readers.inputs import Root, Unpacked
from dashboard.readers.quotas import MAX_TABLE_BYTES, MAX_WORKBOOKS
from dashboard.readers.tables.code_pages import Encodings
from dashboard.readers.tables.responses import Response, read_responses
from dashboard.readers.walk import is_litter
from dashboard.results.point import Problem

_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def responses_in(content: bytes, name: str, encodings: Encodings) -> tuple[list[Response], list[Problem]]:
    try:
        return read_responses(encodings.in_unicode(content, name, priced=True), name)
    except Unreadable as error:
        return [], [Problem(name, str(error))]


def take_responses(inputs: Unpacked, encodings: Encodings) -> tuple[list[Response], list[Problem]]:
    """Their files are deleted from the upload's temporary folder, so that no reader takes them for curves."""
    responses: list[Response] = []
    problems: list[Problem] = []
    paths = (path for root in inputs.roots for path in _below(root))
    tables = (path for path in paths if path.suffix.lower() in _TABLES and path.is_file() and not is_litter(path.name))
    for path in islice(tables, MAX_WORKBOOKS):
        if path.stat().st_size > MAX_TABLE_BYTES:
            continue
        found, more = responses_in(path.read_bytes(), inputs.name(path), encodings)
        if found:
            responses += found
            problems += more
            path.unlink()
        else:
            encodings.forget(inputs.name(path))
    if responses:
        inputs.roots[:] = [root for root in inputs.roots if any(path.is_file() for path in _below(root))]
    return responses, problems


def _below(root: Root) -> list[Path]:
    return [root.path, *sorted(root.path.rglob("*"))]
