"""Which curves are compared: their cards, and the links that add, remove and reorder them."""

import datetime

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.compare.focus import answer_for, reading_in, why_no_ratio
from dashboard.analysis.compare.ratios import MOST_COMPARED
from dashboard.analysis.curves import Curve
from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.previews import preview_warning
from dashboard.results.point import OWN_PREFIX
from dashboard.results.text import counted
from dashboard.web.components.parts import action, attrs, curve_name, hint, offers, ranked_figure, swatch, warning
from dashboard.web.markup import Children
from dashboard.web.visit import Visit

_MOST_OFFERED = 60


def settle(visit: Visit) -> Visit:
    """With none named, the two best. They go into the link, so that a new limit does not swap them."""
    if not visit.query.compare:
        visit = visit.but(compare=tuple(curve.id for curve in reversed(_offered(visit)[:2])))
    if visit.query.compare and visit.query.compare[0].startswith(OWN_PREFIX):
        visit = visit.without_notices_on_model()
    named = (visit.results.curve(curve_id) for curve_id in visit.query.compare)
    return visit.about([curve for curve in named if curve][:MOST_COMPARED])


def _offered(visit: Visit) -> list[Curve]:
    """The model's curves as Explore ranks them, then those that it hides."""
    ranked = [reading.curve for reading in visit.filtered.page(0, _MOST_OFFERED)]
    everything = visit.results.of_model(visit.query.model).curves
    return list(dict.fromkeys([*ranked, *(curve for curve in everything if curve.is_own), *everything[:_MOST_OFFERED]]))


def _ids(visit: Visit) -> tuple[str, ...]:
    return tuple(curve.id for curve in visit.curves)


def unusable_ids(visit: Visit) -> Children:
    left_out = [curve_id for curve_id in visit.query.compare if curve_id not in _ids(visit)]
    unknown = [curve_id for curve_id in left_out if not visit.results.model_of(curve_id)]
    own = sum(curve_id.startswith(OWN_PREFIX) for curve_id in unknown)
    causes = [
        own and f"{counted(own, 'own curve')} that this tab does not hold",
        len(unknown) - own and f"{counted(len(unknown) - own, 'curve')} that this catalogue does not have",
        len(left_out) - len(unknown) and f"{len(left_out) - len(unknown):,} beyond the {MOST_COMPARED} that fit",
    ]
    if not left_out:
        return None
    tidy = action(visit, "Drop from the link", "drop", compare=_ids(visit))
    return warning([f"Left out: {'; '.join(cause for cause in causes if cause)}. ", tidy])


def candidates(visit: Visit) -> Children:
    curves = visit.curves
    if len(curves) >= MOST_COMPARED:
        return hint(f"{MOST_COMPARED} systems fit side by side. Remove one first.")
    offered = [curve for curve in _offered(visit) if curve not in curves]
    if not offered:
        return hint(f"{visit.answer.model_name} has no other curve.")
    entries = [
        html.Li(
            [
                action(visit, [swatch(one), wording.named(one)], f"add {one.id}", compare=(*_ids(visit), one.id)),
                bool(curves and why_no_ratio(one, curves[0])) and html.Span("no ratio", className="tag"),
            ]
        )
        for one in offered
    ]
    more = visit.results.curve_counts[visit.query.model or ""] > len(offered) + len(curves)
    how = "For another, narrow Explore's filters, or add it from its own page."
    return [html.Ul(entries), more and hint(how)]


def cards(visit: Visit) -> Children:
    return html.Ul([_card(visit, curve) for curve in visit.curves], className="compared")


def _card(visit: Visit, curve: Curve) -> Component:
    # Read alone, so that no remark speaks of a rank among these few.
    answer = answer_for([curve], visit.query, visit.rates)
    reading, query = reading_in(answer, curve), visit.query
    rest = tuple(other for other in _ids(visit) if other != curve.id)
    unmet = "Lacks a figure that your limits test" if reading.untested else "Does not meet your limits"
    figure = ranked_figure(answer, reading) if reading.meets else unmet
    late = preview_warning(curve.head, datetime.date.today(), query.purchase_by)
    key, name = f"baseline {curve.id}", curve.label
    tools = [
        html.Span("Baseline")
        if curve.id == _ids(visit)[0]
        else action(visit, "Make baseline", key, label=f"Make baseline: {name}", compare=(curve.id, *rest)),
        action(visit, "Remove", f"remove {curve.id}", label=f"Remove {name}", compare=rest),
    ]
    return html.Li(
        [
            html.P(curve_name(visit, curve)),
            html.P(figure, className="value"),
            hint(" · ".join(wording.operating_point(answer, reading))),
            hint(" ".join(wording.remarks(answer, reading))),
            html.Div([html.P(offer) for offer in offers(visit, reading)], className="steps"),
            late and warning(late),
            html.P(tools, className="card-tools") if rest else None,
        ],
        **attrs(data_curve=curve.id),
    )
