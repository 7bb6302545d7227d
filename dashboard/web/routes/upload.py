"""Files in, curves out. The files exist only in a temporary folder, and only while the request lasts."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import orjson
from flask import Blueprint, Response, request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge
from werkzeug.formparser import FormDataParser

from dashboard.exports.payloads import problem_rows
from dashboard.readers import quotas
from dashboard.readers.documents import Unreadable
from dashboard.readers.inputs import unpacked_upload
from dashboard.readers.loader import read_unpacked
from dashboard.readers.mlperf.findings import CheckerReport
from dashboard.readers.scratch import scratch_folder
from dashboard.readers.submissions import check_submissions
from dashboard.readers.tables.choices import Dialogue
from dashboard.readers.tables.curve_columns import template_csv
from dashboard.results.files import is_disk_full
from dashboard.results.merge import by_curve
from dashboard.results.own import as_own
from dashboard.results.point import Point, Problem
from dashboard.results.text import printable
from dashboard.web.bodies import BodyTooLarge, DiskFull
from dashboard.web.encoding_choice import chosen_encodings, encoding_choice
from dashboard.web.guards import UPLOAD_PATH, refusal
from dashboard.web.pages.your_curve.carried_tables import multipliers_in, tables_to_carry
from dashboard.web.pages.your_curve.intake import TEMPLATE_PATH, TOO_LARGE
from dashboard.web.stores.curves import MOST_NOTES, StoredCurve, read_entry, to_entry
from dashboard.web.transfer import attachment
from dashboard.web.uploaded_responses import take_responses

_UPLOAD = "Your upload"
_MOST_PROBLEMS = 200
_MOST_FINDINGS, _MOST_CASES = 60, 12
_LONGEST_TEXT_FIELD = 500_000

blueprint = Blueprint("upload", __name__)


@blueprint.get(TEMPLATE_PATH)
def template() -> Response:
    return attachment(template_csv().encode(), "curve-template.csv", "text/csv")


@blueprint.post(UPLOAD_PATH)
def upload() -> Response:
    """Takes multipart files, named by their paths. Returns the curves in the form that a tab stores."""
    with _folder_with_room() as folder:
        dialogue = Dialogue(for_a_tab=True, encodings=chosen_encodings(_receive(folder)))
        with unpacked_upload(folder) as inputs:
            responses, of_responses = take_responses(inputs, dialogue.encodings)
            try:
                submissions = check_submissions(inputs, uploaded=True)
            except Unreadable as error:
                raise RequestEntityTooLarge(f"{_UPLOAD} {error}.") from error
            points, problems = read_unpacked(inputs, dialogue=dialogue)
    checks = {curve_id: check for one in submissions for curve_id, check in one.by_curve.items()}
    # A submission without a single usable point has no curve to carry its findings.
    for one in (one for one in submissions if not one.by_curve):
        errors = (finding for finding in one.check.findings if finding.severity == "error")
        problems += [Problem(one.name, f"official checker: {e.cases[0].message} {e.fix}".strip()) for e in errors]
    tables = tables_to_carry(dialogue, problems)
    entries = _entries(as_own(points), checks, multipliers_in(dialogue), problems)
    problems += of_responses
    if len(problems) > _MOST_PROBLEMS:
        problems[_MOST_PROBLEMS:] = [Problem(_UPLOAD, f"has {len(problems) - _MOST_PROBLEMS:,} more problems")]
    found = {"curves": entries, "problems": problem_rows(problems), **tables, **encoding_choice(dialogue.encodings)}
    found |= {"responses": responses} if responses else {}
    return Response(orjson.dumps(found), mimetype="application/json")


@blueprint.errorhandler(BodyTooLarge)
def _too_large(_: BodyTooLarge) -> Response:
    return refusal(RequestEntityTooLarge(TOO_LARGE))


@contextmanager
def _folder_with_room() -> Iterator[Path]:
    try:
        with scratch_folder() as folder:
            yield folder
    except OSError as error:
        if is_disk_full(error):
            raise DiskFull from error
        raise


def _receive(folder: Path) -> Mapping[str, str]:
    """Stream each file to disk under its own name. Returns the other fields."""
    fields: Mapping[str, str] = {}
    opened: list[IO[bytes]] = []
    made: set[Path] = set()

    def open_next(filename: str | None = None, **_: Any) -> IO[bytes]:
        if opened:
            opened.pop().close()
        parts = [part for part in re.split(r"[/\\:]", printable(filename or "")) if part.strip(".")]
        path = folder.joinpath(*parts[-quotas.MAX_DEPTH :] or ["unnamed"])
        try:
            if path.exists():  # every run of some load testers has the same file name
                path = folder / f"copy {len(made)}" / path.relative_to(folder)
            made.update(folder / part for part in (path.relative_to(folder), *path.relative_to(folder).parents))
            if len(made) > quotas.MAX_MEMBERS:
                raise RequestEntityTooLarge
            path.parent.mkdir(parents=True, exist_ok=True)
            opened.append(path.open("xb"))
        except OSError as error:
            if is_disk_full(error):
                raise
            raise BadRequest(f"“{path.name[:80]}” cannot be received: {error.strerror}.") from error
        return opened[0]

    request.max_content_length = quotas.MAX_UPLOAD_BYTES
    parser = FormDataParser(
        open_next,  # type: ignore[arg-type]
        max_form_memory_size=_LONGEST_TEXT_FIELD,
        max_form_parts=quotas.MAX_MEMBERS,
        silent=False,
    )
    try:
        if request.mimetype == "multipart/form-data":
            fields = parser.parse(request.stream, request.mimetype, request.content_length, request.mimetype_params)[1]
    except RequestEntityTooLarge as error:
        raise RequestEntityTooLarge(TOO_LARGE) from error
    except ValueError as error:
        raise BadRequest("The upload arrived damaged or cut short. Try again.") from error
    finally:
        for file in opened:
            file.close()
    if not made:
        raise BadRequest("No file was sent. Send files as multipart/form-data.")
    return fields


def _entries(
    points: list[Point], checks: dict[str, CheckerReport], multipliers: dict[str, list[int]], problems: list[Problem]
) -> list[dict[str, Any]]:
    """The curves that a tab can hold. Why it cannot hold another is put first among the problems."""
    notes = list(map(str, problems[:MOST_NOTES]))
    notes += [f"And {len(problems) - MOST_NOTES:,} more."] if len(problems) > MOST_NOTES else []
    curves, entries = by_curve(points), []
    if len(curves) > quotas.MAX_CURVES_PER_TAB:
        cause = (
            f"holds {len(curves):,} curves; a tab holds at most {quotas.MAX_CURVES_PER_TAB}, and the rest are left out"
        )
        problems.insert(0, Problem(_UPLOAD, cause))
    for curve_id, curve in list(curves.items())[: quotas.MAX_CURVES_PER_TAB]:
        check = checks.get(curve_id)
        try:
            if len(curve) > quotas.MAX_POINTS_PER_CURVE:
                raise ValueError(f"it has {len(curve):,} points, and the limit is {quotas.MAX_POINTS_PER_CURVE}")
            stored = StoredCurve(curve, check and _abridged(check), notes, multiplied_by=multipliers.get(curve_id, ()))
            entries.append(to_entry(read_entry(to_entry(stored))))
        except ValueError as error:
            problems.insert(0, Problem(curve[0].system or _UPLOAD, f"{error}; the curve is left out"))
    return entries


def _abridged(check: CheckerReport) -> CheckerReport:
    """Every finding and its count, with fewer of the places listed."""
    findings = (one.abridged(_MOST_CASES if n < _MOST_FINDINGS else 1) for n, one in enumerate(check.findings))
    return check.model_copy(update={"findings": tuple(findings)})
