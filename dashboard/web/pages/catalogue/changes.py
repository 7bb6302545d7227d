"""The lists of what is new, changed or gone."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from dash import html

from dashboard.analysis.differences import Difference, Differences, Named
from dashboard.results.point import Problem
from dashboard.results.text import counted, plural
from dashboard.web.components.parts import block, hint, table
from dashboard.web.markup import Children, Html
from dashboard.web.visit import Visit

Item = TypeVar("Item")
Draw = Callable[[Sequence[Item]], Children]
_CURVES_SHOWN, _FIGURES_SHOWN = 10, 5
_MOST_FOLDED = 100


def change_lists(visit: Visit, found: Differences, old: str) -> Children:
    """`old` heads the column of earlier values."""

    def names(curves: Sequence[Named]) -> Children:
        return html.Ul([html.Li(_name(visit, curve)) for curve in curves])

    def tables(of: dict[Named, list[Difference]], curves: Sequence[Named]) -> Children:
        return [
            [html.H3(_name(visit, curve)), _first_few(of[curve], _FIGURES_SHOWN, "figure", partial(_figures, old))]
            for curve in curves
        ]

    sections = (
        ("New", found.new, names),
        ("Gone", found.gone, names),
        ("Changed, largest first", list(found.changed), partial(tables, found.changed)),
    )
    blocks = [block(title, _first_few(some, _CURVES_SHOWN, "curve", draw)) for title, some, draw in sections if some]
    filled_in = f"The source also gives accuracy or configuration that {counted(len(found.filled_in), 'curve')} lacked"
    return Html([blocks, _fold(filled_in, list(found.filled_in), partial(tables, found.filled_in))])


def problem_list(problems: Sequence[Problem]) -> Children:
    def items(rows: Sequence[Problem]) -> Children:
        return html.Ul([html.Li(str(problem)) for problem in rows])

    title = f"{counted(len(problems), 'problem')} in the source"
    return Html(block(title, _first_few(problems, _CURVES_SHOWN, "problem", items))) if problems else None


def _figures(old: str, rows: Sequence[Difference]) -> Children:
    curve = rows[0].curve
    caption = f"{curve.label}, {curve.model}: {rows[0].figure} at {rows[0].where}, {old.lower()} against the source"
    cells = ([one.figure, one.where, *one.values, _change(one)] for one in rows)
    return table(caption, ["Figure", "Concurrency", old, "Source", "Change"], cells, figures=(1, 2, 3, 4))


def _first_few(items: Sequence[Item], shown: int, noun: str, draw: Draw[Item]) -> Children:
    rest = items[shown:]
    return [draw(items[:shown]), _fold(f"{len(rest):,} more {plural(noun, len(rest))}", rest, draw)]


def _fold(title: str, items: Sequence[Item], draw: Draw[Item]) -> Children:
    if not items:
        return None
    beyond = hint(f"And {len(items) - _MOST_FOLDED:,} more.") if items[_MOST_FOLDED:] else None
    return html.Details([html.Summary(title), draw(items[:_MOST_FOLDED]), beyond])


def _name(visit: Visit, named: Named) -> Children:
    curve = visit.results.curve(named.id)
    name = html.A(named.label, href=visit.curve_link(curve), className="curve-name") if curve else named.label
    return [name, " ", html.Span(named.model, className="hint")]


def _change(difference: Difference) -> str:
    if (share := difference.share) is None:
        return ""
    return f"{share:+,.1%}".replace("-", "−") if abs(share) >= 0.001 else "under 0.1%"
