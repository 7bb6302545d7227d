"""Adding, removing and loading applications. The store also remembers which rows and columns are in view."""

from typing import Any

from dashboard.analysis.plan.application import MAX_APPLICATIONS, NEEDS
from dashboard.analysis.query.parameters import spell
from dashboard.results.text import counted
from dashboard.web.components.store_fields import FieldPath, value_at
from dashboard.web.editing import Changed, Editor, Refused, Request
from dashboard.web.stores.applications import stored_applications
from dashboard.web.stores.prices import STORE_VERSION
from dashboard.web.visit import Visit

# Each field is a component, and a few hundred of them make typing lag.
ROWS_PER_PAGE = 10


def rows_in_view(content: Any, total: int) -> range:
    start = max(0, min(_place(value_at(content, ("shown",))), total - 1)) // ROWS_PER_PAGE * ROWS_PER_PAGE
    return range(start, min(start + ROWS_PER_PAGE, total))


def _place(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 9 else 0


def _faults(content: Any) -> dict[FieldPath, str]:
    by_row = stored_applications(content).faults
    return {("rows", row, name): cause for row, causes in by_row.items() for name, cause in causes.items()}


def _carry_out(content: Any, request: Request, visit: Visit) -> Changed:
    if request.does == "clear":
        return Changed({"version": STORE_VERSION}, "Cleared your applications.", undoable=True)
    rows, _, _, problems = stored_applications(content)
    if problems:
        raise Refused(str(problems[0]))
    content, place = content or {"version": STORE_VERSION}, _place(request.subject)
    if request.does == "turn":
        return Changed(content | {"shown": place})
    if request.does == "columns":
        return Changed(content | {"columns": "" if content.get("columns") else "all"})
    if request.does == "remove" and place < len(rows):
        said = f"Removed {rows[place].get('name') or f'row {place + 1}'}."
        return Changed(content | {"rows": [*rows[:place], *rows[place + 1 :]]}, said, undoable=True)
    if request.does == "add":
        needs = {name: spell(value) for name in NEEDS if (value := getattr(visit.query, name)) is not None}
        return Changed(
            _with_rows(content, [*rows, {"name": f"Application {len(rows) + 1}"} | needs]) | {"shown": len(rows)}
        )
    return _loaded(content, rows, stored_applications(request.content | {"version": STORE_VERSION}).typed)


def _loaded(content: dict[str, Any], rows: list[dict[str, str]], added: list[dict[str, str]]) -> Changed:
    """A loaded row replaces one of the same name and model."""
    if not added:
        raise Refused("Nothing was loaded.")
    names = {(row.get("name"), row.get("model")) for row in added}
    kept = [row for row in rows if (row.get("name"), row.get("model")) not in names]
    said = f"Loaded {counted(len(added), 'application')}."
    if replaced := len(rows) - len(kept):
        said += f" That replaces {replaced:,} of yours."
    return Changed(_with_rows(content, [*kept, *added]), said, undoable=bool(rows))


def _with_rows(content: dict[str, Any], rows: list[dict[str, str]]) -> dict[str, Any]:
    if len(rows) > MAX_APPLICATIONS:
        raise Refused(f"The table holds at most {MAX_APPLICATIONS} applications, and this would make {len(rows):,}.")
    return content | {"rows": rows}


EDITOR = Editor("applications", _carry_out, _faults)
