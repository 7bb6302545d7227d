"""A lot is one application, as it is put out to bid."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dashboard.analysis.plan.application import Application, Entry
from dashboard.analysis.query.parameters import Query
from dashboard.results.models import model_id, model_name
from dashboard.results.own import usual_workload

_TITLE = re.compile(r"(?:lot\s*)?(\d{1,4})(?:\s*[:.–-]\s*(.*))?", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Lot:
    number: int  # from 1
    application: Application
    query: Query  # model, limits, demand, allowances, purchase date and margin
    workload: str
    round: str | None
    input_per_output: float | None = None  # in the published results; a bid states no lengths

    @classmethod
    def of(cls, number: int, entry: Entry) -> "Lot":
        if entry.sizing is None:
            return cls(number, entry.application, entry.query, usual_workload(entry.query.model or ""), None)
        shown = entry.sizing.selection
        return cls(number, entry.application, entry.query, shown.workload, shown.round, shown.input_per_output)

    @property
    def id(self) -> str:
        return self.application.id

    @property
    def name(self) -> str:
        return self.application.name

    @property
    def title(self) -> str:
        return f"Lot {self.number}: {self.name}"

    @property
    def model(self) -> str:
        return self.query.model or ""

    @property
    def model_name(self) -> str:
        return model_name(self.model)


def lot_for(cells: Mapping[str, str], applications: Sequence[Mapping[str, str]]) -> str:
    """The ID of the application's row that a bid is for, or nothing: a bid is never put in a lot on a guess."""
    rows = [row for row in applications if len(row) > 1]
    written, model = cells.get("lot", "").casefold(), model_id(cells.get("model", "")).casefold()
    title = _TITLE.fullmatch(written)
    numbered = rows[int(title[1]) - 1 :][:1] if title and int(title[1]) else []
    names = {written, title and title[2]} - {"", None}
    named = [row for place, row in enumerate(rows, 1) if row.get("name", f"Application {place}").casefold() in names]
    # A form saved in a code page has a question mark for each letter that the code page lacks.
    patterns = [".".join(map(re.escape, name.split("?"))) for name in names if name and "?" in name and not named]
    named += [row for row in rows if any(re.fullmatch(one, row.get("name", "").casefold()) for one in patterns)]
    on_model = [row for row in rows if model_id(row.get("model", "")).casefold() == model]
    ways = [named, [row for row in named if row in numbered]]
    if title and not title[2]:
        ways.append(numbered)
    if not written:
        ways.append(on_model)
    if not written or (title and int(title[1]) == 1):
        ways.append(rows)
    return next((found[0]["id"] for found in ways if len(found) == 1), "")
