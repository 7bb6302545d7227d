"""History: MLPerf Inference's best system in each round."""

from functools import partial

from dash import html
from dash.development.base_component import Component

from dashboard.analysis import history as wording
from dashboard.charts.history import history_chart
from dashboard.charts.spec import ChartSpec
from dashboard.results import history
from dashboard.results.history import HistoryError, InferenceResult, Round, View
from dashboard.results.metrics import amount
from dashboard.results.text import web_link
from dashboard.web.components.parts import block, panel_head, table, warning
from dashboard.web.markup import Children
from dashboard.web.page import Page, Slots
from dashboard.web.visit import Visit

_VIEWS = {"history-system": history.WHOLE_SYSTEM, "history-accelerator": history.PER_ACCELERATOR}
_METHOD = (
    "Each round's winner has the highest “Completed tokens per second” among its valid results, closed or open "
    "division; runs of other models do not count. Per accelerator is our own division of that score by the "
    "accelerator count, not an MLPerf metric, and picks its own winners. A round is dated by the commit that added "
    "its results, else by its announcement."
)
_CREDIT = (
    "The results are the work of their submitters, published by MLCommons. MLPerf is a trademark of MLCommons "
    "Association, which does not endorse this page."
)


def _rounds() -> tuple[list[Round], str | None]:
    try:
        return history.read_history(history.history_path()), None
    except HistoryError as error:
        return [], str(error)


def _layout(visit: Visit, slots: Slots) -> Children:
    rounds, fault = _rounds()
    head = [
        html.H1(wording.headline(rounds)),
        html.P(fault or wording.summary(rounds)),
        warning(f"{history.BENCHMARK}. {history.NOT_COMPARABLE}"),
        visit.site.demo and warning("Unlike the rest of this demonstration, this page shows real results."),
    ]
    if not rounds:
        return html.Div(head, className="headline")
    charts = [
        html.Section(
            [
                panel_head(view.title),
                slots.chart(name, f"{view.title} in each round. Its figures are in a table below.", size=(659, 300)),
            ],
            className="chart-panel",
        )
        for name, view in _VIEWS.items()
    ]
    key = [
        html.Span("figure from the run's log", className="key-filled"),
        html.Span("log not read", className="key-hollow"),
    ]
    return [
        html.Div(head, className="headline"),
        html.Div(charts, className="two-charts"),
        html.P(key, className="key"),
        *(block(view.title, slots.place(name)) for name, view in _VIEWS.items()),
        _caveats(rounds),
        block("Method and sources", _paragraphs(_METHOD, _CREDIT)),
    ]


def _paragraphs(*texts: str) -> Component:
    return html.Div([html.P(text) for text in texts], className="footnote")


def _caveats(rounds: list[Round]) -> Children:
    entries = [
        part
        for round in reversed(rounds)
        if round.caveats
        for part in (html.Dt(f"v{round.round}"), html.Dd(" ".join(round.caveats)))
    ]
    title = html.H2("What to know about each round")
    return html.Section([title, html.Dl(entries, className="round-caveats")], className="block") if entries else None


def _table(view: View, visit: Visit) -> Children:
    header = ["Round", view.unit.capitalize(), "Accelerators", "System", "Date", "Candidates", "Source"]
    rows = [_row(round, view) for round in reversed(_rounds()[0])]
    return html.Div(table(f"{view.title} in each round", header, rows, figures=(1, 2)), className="history-table")


def _row(round: Round, view: View) -> list[Children]:
    name, when = f"v{round.round}", [wording.dated(round), wording.candidates(round)]
    best = view.winner(round)
    if best is None:
        return [name, "–", "–", "No winner: there are too few figures to pick one.", *when, "–"]
    about = " · ".join(filter(None, (best.accelerator, wording.division_and_availability(best))))
    product = best.system.removeprefix(f"{best.submitter} ")
    system = [html.Strong(best.submitter), f" {product}", html.Div(about, className="hint")]
    count = "–" if best.accelerators is None else f"{best.accelerators:,}"
    return [name, html.Strong(amount(view.value(best))), count, system, *when, _source(best)]


def _source(result: InferenceResult) -> Children:
    text = "Results table" if result.obtained == "log not read" else "Summary log"
    url = web_link(result.source_url)
    link = html.A(text, href=url, rel="noreferrer") if url else text
    if result.obtained == "log not read":
        return [link, html.Span(result.obtained, className="tag")]
    return [link, result.obtained != "log read" and html.Div(f"by way of a {result.obtained}", className="hint")]


def _chart(view: View, visit: Visit) -> ChartSpec:
    return history_chart(_rounds()[0], view)


PAGE = Page(
    "/history",
    "History",
    _layout,
    summary=lambda visit: f"{history.BENCHMARK}. {wording.headline(_rounds()[0])}",
    slots={name: partial(_table, view) for name, view in _VIEWS.items()},
    charts={name: partial(_chart, view) for name, view in _VIEWS.items()},
)
