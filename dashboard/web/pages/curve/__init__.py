"""One curve: what it carries at the buyer's limits, and everything that its submitter disclosed."""

import datetime
from collections.abc import Callable
from functools import partial

from dash import html

from dashboard.analysis.compare.focus import reading_in, why_no_ratio
from dashboard.analysis.compare.ratios import MOST_COMPARED
from dashboard.analysis.curves import Curve
from dashboard.analysis.query.wording import requirement
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.previews import preview_warning
from dashboard.exports.citation import cited_claim, confidential_mark, footnote
from dashboard.results.point import OWN_PREFIX
from dashboard.web.components import controls
from dashboard.web.components.chart_panels import concurrency_panels, main_panel
from dashboard.web.components.footnote import source_note, with_live_links
from dashboard.web.components.frame import headline_slot
from dashboard.web.components.parts import block, offers, panel_head, swatch, warning
from dashboard.web.components.requirement import requirement_bar
from dashboard.web.markup import Children
from dashboard.web.page import Page, Slots
from dashboard.web.pages.curve.facts import provenance, system_facts
from dashboard.web.pages.curve.points import points_tables
from dashboard.web.visit import Visit

_PATH = "/curve/"
_RIVALS_LOOKED_AT = 10


def _curve_id(visit: Visit) -> str:
    return visit.path.removeprefix(_PATH).rstrip("/")


def _may_be_own(visit: Visit) -> bool:
    """The first response cannot see the visitor's tab."""
    return _curve_id(visit).startswith(OWN_PREFIX)


def _settle(visit: Visit) -> Visit:
    curve = visit.results.curve(_curve_id(visit))
    return visit.without_notices_on_model().about([curve] if curve else [])


def _layout(visit: Visit, slots: Slots) -> Children:
    curves = visit.curves
    if not curves:
        return html.Div(_missing(visit, slots), className="headline")
    purchase = controls.text_field(visit, "purchase_by", "We buy by", placeholder="YYYY-MM-DD", className="date")
    about = [
        panel_head("Standing and source", "status"),
        slots.place("provenance"),
        purchase if curves[0].head.availability == "Preview" else None,
    ]
    return [
        html.Div(
            [requirement_bar(visit, slots, choose_model=False), controls.select(visit, "rank_by", "Throughput per")],
            className="with-metric",
        ),
        headline_slot(slots),
        html.Div([main_panel(slots), html.Section(about, className="about-curve")], className="first-screen"),
        block("What was run", slots.place("system", className="fact-groups")),
        concurrency_panels(slots),
        block("Every measured point", slots.place("points")),
        block("Cite this result", slots.place("cite", className="footnote")),
    ]


def _missing(visit: Visit, slots: Slots) -> Children:
    if not _may_be_own(visit):
        cause = "It may have been withdrawn, or belong to another catalogue. "
        return [html.H1("There is no such curve here."), html.P([cause, html.A("Go to Explore", href=visit.link("/"))])]
    if not slots.live:
        return html.H1("Looking for your curve in this tab…")
    cause = "Your own curves stay in the browser tab that you added them in, so a link does not carry them. "
    again = html.A("Add it again", href=visit.link("/your-curve"))
    return [html.H1("This curve is not in this tab."), html.P([cause, again])]


def _sentence(visit: Visit, curve: Curve) -> str:
    answer, name = visit.answer, wording.named(curve)
    reading = reading_in(answer, curve)
    if reading.untested:
        return wording.cannot_be_tested(reading, visit.query)
    if reading.point is None:
        return f"{name} has no {answer.model_name} point that meets your limits."
    where = "at your limits" if visit.query.has_limits else "at its peak, with no limits set"
    return f"{name} carries {wording.figure(answer, reading)} on {answer.model_name} {where}."


def _summary(visit: Visit) -> str:
    limits = f"Limits: {requirement(visit.query)}."
    return " ".join(f"{_sentence(visit, curve)} {limits}" for curve in visit.curves)


def _headline(visit: Visit, curve: Curve) -> Children:
    answer, query = visit.answer, visit.query
    reading = reading_in(answer, curve)
    details = " · ".join(wording.operating_point(answer, reading)) or f"You asked for {requirement(query)}"
    late = preview_warning(curve.head, datetime.date.today(), query.purchase_by)
    return [
        html.H1([swatch(curve), _sentence(visit, curve)]),
        html.P(" ".join([f"{details}.", *wording.remarks(answer, reading)])),
        late and warning(late),
        html.P([*offers(visit, reading, "fix"), _compare_link(visit, curve)], className="next-links"),
    ]


def _compare_link(visit: Visit, curve: Curve) -> Children:
    """Join the comparison under way, or start one against the best other system."""
    chosen = [other for other in visit.query.compare if other != curve.id]
    chosen = [other for other in chosen if visit.results.model_of(other) == curve.head.model][: MOST_COMPARED - 1]
    if chosen and curve.id in visit.query.compare:
        return html.A("Back to the comparison", href=visit.link("/compare"), className="fix")
    text = "Add to the comparison"
    if not chosen:
        best = (reading.curve for reading in visit.filtered.page(0, _RIVALS_LOOKED_AT))
        rival = next((other for other in best if other.id != curve.id and not why_no_ratio(curve, other)), None)
        if rival is None:
            return None
        chosen, text = [rival.id], f"Compare with {rival.label}"
    return html.A(text, href=visit.link("/compare", compare=(*chosen, curve.id)), className="fix")


def _cite(visit: Visit, curve: Curve) -> Children:
    if not visit.query.has_limits:
        ask = "Set a first-token limit or a speed floor above to get a citation. Peak throughput is not cited here."
        return [warning(ask), *with_live_links(footnote(visit.answer, [curve]))]
    claim = " ".join(
        [*confidential_mark(visit.answer, [curve]), cited_claim(visit.answer, reading_in(visit.answer, curve))]
    )
    return [html.Blockquote(claim, className="citation"), source_note(visit, [curve])]


def _of_the_curve(build: Callable[[Visit, Curve], Children], visit: Visit) -> Children:
    return [build(visit, curve) for curve in visit.curves]


_ABOUT_THE_CURVE = {
    "headline": _headline,
    "provenance": provenance,
    "system": system_facts,
    "points": points_tables,
    "cite": _cite,
}

PAGE = Page(
    f"{_PATH}<curve_id>",
    "Curve",
    _layout,
    slots={**{name: partial(_of_the_curve, build) for name, build in _ABOUT_THE_CURVE.items()}},
    settle=_settle,
    subject=lambda visit: "".join(curve.label for curve in visit.curves),
    summary=_summary,
    exists=lambda visit: bool(visit.curves) or _may_be_own(visit),
)
