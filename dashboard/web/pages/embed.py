"""One live chart with its source line, for another site's frame."""

from dataclasses import replace

from dash import html

from dashboard.analysis.query.wording import requirement
from dashboard.analysis.ranking import wording
from dashboard.charts.curves import chart_title
from dashboard.charts.dimensions import CHARTS, MAIN_CHART
from dashboard.exports.citation import confidential_mark, source_line
from dashboard.results.point import Problem
from dashboard.results.text import counted, listed
from dashboard.web.components.chart_panels import chart_key
from dashboard.web.components.parts import swatch, warning
from dashboard.web.embedding import EMBED_PATH, embedded_chart
from dashboard.web.markup import Children
from dashboard.web.page import Page, Slots
from dashboard.web.visit import Visit

_SIZE = (768, 380)


def _layout(visit: Visit, slots: Slots) -> Children:
    name = embedded_chart(visit)
    parts = [
        slots.place("heading"),
        slots.chart(name, f"Chart: {chart_title(visit.answer, name)}.", "main-chart", _SIZE),
        chart_key(slots) if name == MAIN_CHART else slots.place(f"{name}-remarks", html.P, className="key"),
        slots.place("named", className="legend"),
        slots.place("source", className="footnote"),
    ]
    return html.Div(parts, className="embed")


def _heading(visit: Visit) -> Children:
    title = chart_title(visit.answer, embedded_chart(visit))
    return [
        html.H1(f"{visit.answer.model_name}: {title[0].lower()}{title[1:]}"),
        html.P(f"With {requirement(visit.query)}.", className="hint"),
    ]


def _legend(visit: Visit) -> Children:
    drawn = visit.answer.featured
    others = len(visit.answer.selection.shown) - len(drawn)
    entries = [html.Span([swatch(reading.curve), wording.named(reading.curve)]) for reading in drawn]
    return [entries, others > 0 and html.Span(f"Grey: {counted(others, 'other curve')}")]


def _source(visit: Visit) -> Children:
    answer = visit.answer
    curves = [reading.curve for reading in answer.featured]
    lines = [*confidential_mark(answer, curves), source_line(curves) or "Not published MLPerf results."]
    # Only this page may be framed, so any other opens in a tab of its own.
    whole = html.A("Open the dashboard", href=visit.link("/", chart=None), target="_blank")
    return [*map(warning, wording.cautions(answer)), html.P([" ".join(lines), " ", whole])]


def _settle(visit: Visit) -> Visit:
    if (visit.query.chart or MAIN_CHART).casefold() in CHARTS:
        return visit
    unknown = Problem("chart", f"“{visit.query.chart}” must be {listed(CHARTS, 'or')}")
    return replace(visit.but(chart=None), bad_parameters=(*visit.bad_parameters, unknown))


PAGE = Page(
    EMBED_PATH,
    "Chart",
    _layout,
    slots={"heading": _heading, "named": _legend, "source": _source},
    settle=_settle,
    subject=lambda visit: visit.answer.model_name,
    embeddable=True,
)
