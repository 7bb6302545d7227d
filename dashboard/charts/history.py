"""A round's best result against its date."""

from collections.abc import Sequence

from dashboard.analysis import history as wording
from dashboard.charts.axes import axis_for, share_of, value_at
from dashboard.charts.spec import Axis, ChartSpec, Mark, Note, Series
from dashboard.charts.style import COLOURS, Style
from dashboard.results.history import InferenceResult, Round, View
from dashboard.results.metrics import amount

_MARGIN_YEARS = 0.3
_LABEL_LIFT = 0.02


def history_chart(rounds: Sequence[Round], view: View) -> ChartSpec:
    """Both views share one time axis. A round without a date is not drawn."""
    years = {round.round: _year(round.date) for round in rounds if round.date}
    won = [(years[round.round], best, _hover(round, best, view)) for round, best in view.winners(rounds) if round.date]
    marks = [Mark(year, view.value(best), best.obtained != "log not read", hover=hover) for year, best, hover in won]
    first, last = min(years.values(), default=0), max(years.values(), default=0)
    span = " to ".join(dict.fromkeys(str(int(year)) for year in (first, last))) if years else "no dates"
    ticks = [(year, f"v{name}") for name, year in years.items()]
    x = Axis(f"Round, placed by date ({span})", first - _MARGIN_YEARS, last + _MARGIN_YEARS, False, ticks)
    y = axis_for(view.unit.capitalize(), [mark.y * 1.06 for mark in marks])
    notes = [
        Note(_short(mark.y), (mark.x, value_at(y, share_of(y, mark.y) + _LABEL_LIFT)), "center", "bottom")
        for mark in marks
    ]
    unwon = (years[round.round] for round in rounds if round.date and not view.winner(round))
    notes += [Note("none", (year, 0), "center", "bottom") for year in unwon]
    style = Style(COLOURS[view.per_accelerator], "circle")
    series = Series(view.title, view.title, "", style, [(mark.x, mark.y) for mark in marks], marks)
    return ChartSpec(view.title, view.title, x, y, [series] if marks else [], notes=notes)


def _year(date: str) -> float:
    """A date known only by its month sits in the middle of it."""
    year, month, day = (*map(int, date.split("-")), 15)[:3]
    return year + (month - 1 + (day - 1) / 31) / 12


def _short(value: float) -> str:
    if value >= 999_500:
        return f"{value / 1e6:.2f}M"
    return f"{value / 1e3:.3g}k" if value >= 1e3 else amount(value)


def _hover(round: Round, best: InferenceResult, view: View) -> list[str]:
    return [
        f"v{round.round}: {amount(view.value(best))} {view.unit}",
        f"{best.submitter}, {wording.size(best)}",
        best.system[:60],
        wording.dated(round),
        f"Candidates: {wording.candidates(round)}",
        best.obtained.capitalize(),
    ]
