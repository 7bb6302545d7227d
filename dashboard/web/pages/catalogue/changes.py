"""The lists of what is new, changed or gone."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from dash import html

from dashboard.analysis.differences import Difference, Differences, Named
from dashboard.results.point import Problem
from dashboard.results.text import counted
from dashboard.web.components.parts import block, hint, table
from dashboard.web.markup import Children, Html
from dashboard.web.visit import Visit

Item = TypeVar("Item")
_SHOWN, _MOST = 10, 1000


def change_lists(visit: Visit, found: Differences, old: str) -> list[Children]:
    """`old` heads the column of earlier values."""

    def figures(rows: Sequence[Difference]) -> Children:
        header = ["Curve", "Concurrency", "Figure", old, "Source", "Change"]
        cells = ([_curve(visit, one.curve), one.where, one.figure, *one.values, _change(one)] for one in rows)
        return table(f"{old} values that differ from the source", header, cells, figures=(1, 3, 4, 5))

    def curves(rows: Sequence[Named]) -> Children:
        return Html(html.Ul([html.Li(_curve(visit, one)) for one in rows]))

    count = len(found.figures)
    differ = f"{counted(count, 'figure')} {'differs' if count == 1 else 'differ'}"
    filled = f"The source also fills in {counted(len(found.filled_in), 'missing detail')}"
    return [
        block("New", _first_few(found.new, curves)) if found.new else None,
        block("Gone", _first_few(found.gone, curves)) if found.gone else None,
        block(differ, hint("Largest first.") if count > 1 else None, _first_few(found.figures, figures))
        if count
        else None,
        _fold(filled, found.filled_in, figures),
    ]


def problem_list(problems: Sequence[Problem]) -> Children:
    def items(rows: Sequence[Problem]) -> Children:
        return Html(html.Ul([html.Li(str(problem)) for problem in rows]))

    return (
        block(f"{counted(len(problems), 'problem')} in the source", _first_few(problems, items)) if problems else None
    )


def _first_few(items: Sequence[Item], draw: Callable[[Sequence[Item]], Children]) -> Children:
    rest = items[_SHOWN:]
    return [draw(items[:_SHOWN]), _fold(f"{len(rest):,} more", rest, draw)]


def _fold(title: str, items: Sequence[Item], draw: Callable[[Sequence[Item]], Children]) -> Children:
    beyond = hint(f"{len(items) - _MOST:,} more are not listed.") if items[_MOST:] else None
    return html.Details([html.Summary(title), draw(items[:_MOST]), beyond]) if items else None


def _curve(visit: Visit, named: Named) -> Children:
    curve = visit.results.curve(named.id)
    name = html.A(named.label, href=visit.curve_link(curve), className="curve-name") if curve else named.label
    return [name, " ", html.Span(named.model, className="hint")]


def _change(difference: Difference) -> str:
    if (share := difference.share) is None:
        return ""
    return f"{share:+,.1%}".replace("-", "−") if abs(share) >= 0.001 else "under 0.1%"
