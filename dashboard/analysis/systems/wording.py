"""The table of systems in words, for its page and its files."""

from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.selection import FILTERS, Excluded, round_name
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.leads import LEVEL
from dashboard.analysis.ranking.reading import Reading, Step
from dashboard.analysis.systems.matrix import Cell, Matrix, ModelColumn, SystemRow
from dashboard.results.metrics import ONE_TURN
from dashboard.results.models import model_name
from dashboard.results.text import counted, listed

DOWN_ONLY = "Compare down a column, never across: each model is different work."
CLOSE_FIGURES = f"Figures under {LEVEL:.0%} apart are level, and Explore says what else qualifies a lead."
NOT_MET, NOT_TESTED, HIDDEN, APART, NEW = "not met", "not tested", "hidden", "not comparable", "new"


def headline(matrix: Matrix) -> str:
    find, rows = matrix.query.find, matrix.rows
    if find and not matrix.found_in_full:
        closest = f" {'This one shares' if len(rows) == 1 else 'These share'} only part of it." if rows else ""
        return f"No tested system matches “{find}”.{closest}"
    shown = [row for row in rows if row.readings]
    if not shown:
        if not matrix.hidden:
            return "There are no results to show."
        return f"Every result{f' for “{find}”' if find else ''} is hidden by {hidden_by(matrix.hidden)}."
    # As on Explore, a visitor's own curves are not counted with the published ones.
    counting = [row for row in shown if not row.first.is_own] or shown
    if len(counting) == 1:
        return _about_one(matrix, counting[0])
    kind = "system" if len(counting) == len(shown) else "published system"
    systems = counted(len(counting), kind) + (f" matching “{find}”" if find else "")
    if not matrix.query.has_limits:
        models = {reading.curve.head.model for row in counting for reading in row.readings}
        return f"{systems} on {counted(len(models), 'model')}, with no limits set."
    meeting = sum(any(reading.meets for reading in row.readings) for row in counting)
    return f"{meeting:,} of {systems} {'meets' if meeting == 1 else 'meet'} your limits on at least one model."


def _about_one(matrix: Matrix, row: SystemRow) -> str:
    shown = {column: cell.best for column, cell in row.cells.items() if cell.best}
    names = {column: _with_standing(column_name(matrix, column), reading) for column, reading in shown.items()}
    # A search may be for the name in a quote, which the label does not have.
    name = (
        f"{row.label} ({machine(row)})" if matrix.query.find and _only_the_machine_matches(matrix, row) else row.label
    )
    if not matrix.query.has_limits:
        return f"{name} has results on {listed(names.values())}."
    if met := [model for column, model in names.items() if shown[column].meets]:
        return f"{name} meets your limits on {listed(met)}."
    point = "point shown" if matrix.hidden else "measured point"
    return f"{name} has no {point} that meets your limits on {listed(names.values(), 'or')}."


def _only_the_machine_matches(matrix: Matrix, row: SystemRow) -> bool:
    words = (matrix.query.find or "").casefold().split()
    return any(word in machine(row).casefold() and word not in row.label.casefold() for word in words)


def _with_standing(name: str, reading: Reading) -> str:
    words = wording.qualifiers(reading.curve)
    return f"{name} ({', '.join(words)})" if words else name


def what_cells_hold(matrix: Matrix) -> str:
    metric = matrix.ranking.metric
    unit = f"{metric.unit} (derived)" if metric.derived else metric.unit
    if matrix.query.has_limits:
        return f"Each figure is the most {unit} at a measured point within your limits."
    return f"Each figure is the peak {unit}, whatever the wait."


def turn_note(matrix: Matrix) -> str | None:
    agentic = any(column.selection.workload == "agentic" for column in matrix.columns)
    return ONE_TURN if agentic and matrix.query.max_response else None


def column_scope(column: ModelColumn) -> str:
    return f"{column.selection.workload}, {round_name(column.selection.round)}"


def column_name(matrix: Matrix, column: ModelColumn) -> str:
    """The model, with its workload and round where it has several columns."""
    several = sum(other.model == column.model for other in matrix.columns) > 1
    return model_name(column.model) + (f" ({column_scope(column)})" if several else "")


def machine(row: SystemRow) -> str:
    """What tells it from other systems with its label."""
    head = row.first.head
    parts = [head.system if head.system and head.system not in row.label else None]
    parts += [head.accelerator] if row.has_namesake else []
    return " · ".join(filter(None, parts))


def in_place_of_a_figure(cell: Cell | None) -> str | None:
    if cell is None:
        return NOT_TESTED
    return why_no_figure(cell.best) if cell.best else HIDDEN


def why_no_figure(reading: Reading) -> str | None:
    if not reading.meets:
        return wording.no_reading(reading) if reading.untested else NOT_MET
    if reading.value is not None:
        return None
    head, ranking = reading.curve.head, reading.ranking
    if ranking.uses_prices:
        return "no price" if reading.unranked == "no price" else f"no {ranking.needs.bare}"
    return "CPU only" if head.accelerators == 0 and ranking.per == "accelerators_used" else f"no {ranking.needs.bare}"


def cell_notes(matrix: Matrix, cell: Cell) -> list[str]:
    """What qualifies a cell, a few words each. The curve's page has them in full."""
    if (reading := cell.best) is None:
        return [f"by {hidden_by(cell.hidden)}"]
    point, count = reading.point, len(cell.readings)
    closest = None if point else reading.next_step
    notes = (
        (point and reading.value is None and matrix.query.has_limits, "meets your limits"),
        (closest, _missed_figures(closest, matrix.query) if closest else ""),
        (not (point or closest or reading.untested), "a figure is not reported"),
        (point and point.partly_used, f"on {point and wording.accelerators_used(point)} accelerators"),
        (point and reading.value and point.power_estimated and matrix.ranking.uses_power, "estimated power"),
        (reading.missed_below, "misses at a lower load"),
        (point and wording.caveats(point), "has a caveat"),
        (count > 1, f"best of {count:,} results" if point else f"in {count:,} results"),
        (cell.hidden, f"{len(cell.hidden):,} more hidden"),
    )
    return [text for applies, text in notes if applies]


def _missed_figures(step: Step, query: Query) -> str:
    """ "first token 628 ms"."""
    each = ((limit, step._replace(loosened={limit: value})) for limit, value in step.loosened.items())
    return ", ".join(f"{limit.subject} {wording.limits(alone, query)}" for limit, alone in each)


def tags(matrix: Matrix, reading: Reading) -> list[str]:
    marks = ((reading.apart, APART), (matrix.is_new(reading.curve), NEW))
    return [*wording.qualifiers(reading.curve), *(text for applies, text in marks if applies)]


def in_full(matrix: Matrix, column: ModelColumn, reading: Reading) -> str:
    """The measured point behind a cell, or the closest one, with all that Explore says of it alone."""
    query, point, step = matrix.query, reading.point, reading.next_step
    if point is None:
        return f"{wording.offer(reading, step, query)}." if step else "It does not report what your limits ask about."
    sentences = [
        f"Measured at {', '.join(wording.operating_point(matrix.answers[column], reading))}.",
        reading.unranked and f"Not ranked: {reading.unranked}.",
        wording.lower_load_note(reading, query),
        *wording.caveats(point),
    ]
    return " ".join(filter(None, sentences))


def hidden_by(hidden: list[Excluded]) -> str:
    causes = {name for one in hidden for name in one.by}
    reasons = [rule.title.lower() for name, rule in FILTERS.items() if name in causes]
    return listed([*reasons, *(["choice"] if "hide" in causes else [])])


def hidden_line(matrix: Matrix) -> str | None:
    return f"{counted(len(matrix.hidden), 'result')} hidden by {hidden_by(matrix.hidden)}." if matrix.hidden else None


def key(matrix: Matrix) -> dict[str, str]:
    """What the words in the cells mean."""
    terms = {
        "at least": "the curve ends there, so the system may carry more",
        NOT_MET: "no measured point meets your limits; the closest is given",
        NOT_TESTED: "no result here, which says nothing of what it can do",
    }
    if cohort := matrix.newest_cohort:
        terms[NEW] = f"from the newest batch of results, cohort {'.'.join(map(str, cohort))}"
    return terms
