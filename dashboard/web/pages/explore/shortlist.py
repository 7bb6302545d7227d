"""The ranked shortlist, which is also the main chart's legend."""

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.ranking import wording
from dashboard.analysis.ranking.capacity import MOST_IN_COLOUR
from dashboard.analysis.ranking.costs import reading_cost_text
from dashboard.analysis.ranking.reading import Reading
from dashboard.charts.style import GREY, style_of
from dashboard.web.components.paging import Paging
from dashboard.web.components.parts import action, attrs, curve_name, hint, offers, ranked_figure, warning
from dashboard.web.components.workloads import MOST_WORKLOADS_NAMED, rank_load_tests
from dashboard.web.markup import Children, Html
from dashboard.web.visit import Visit


def _paging(visit: Visit) -> Paging:
    return Paging(visit, len(visit.answer.selection.shown))


def listed_readings(visit: Visit) -> list[Reading]:
    """One page of the ranking. The first also lists whatever else is drawn in colour, being the legend."""
    answer, paging = visit.answer, _paging(visit)
    readings = answer.page(*paging.span)
    return list(dict.fromkeys([*readings, *answer.featured])) if paging.page == 1 else readings


def _all_plain(visit: Visit) -> bool:
    """Whether every listed published curve is verified and Available, which the filters' counts then say."""
    return all(len(_plain_words(reading)) == 2 for reading in listed_readings(visit) if not reading.curve.is_own)


def shortlist(visit: Visit) -> Children:
    readings = listed_readings(visit)
    if not readings:
        return hint("No curve is shown.")
    plain = _all_plain(visit)
    together = [_row(visit, reading, plain) for reading in readings if not reading.apart]
    apart = [_row(visit, reading, plain) for reading in readings if reading.apart]
    heading: Children = [html.H3("Listed apart: not comparable with MLPerf results"), _own_rankings(visit)]
    if visit.answer.selection.load_test:
        heading = html.H3("Listed apart: earlier runs")
    return Html(
        [
            together and html.Ol(together),
            apart and [heading, html.Ol(apart)],
            _paging(visit).pager(),
        ]
    )


def _own_rankings(visit: Visit) -> Children:
    return [
        html.P(rank_load_tests(visit, tests), className="own-ranking")
        for tests in visit.answer.selection.load_tests[:MOST_WORKLOADS_NAMED]
        if len(tests.curves) > 1
    ]


def _row(visit: Visit, reading: Reading, plain: bool) -> Component:
    answer, query, curve = visit.answer, visit.query, reading.curve
    in_colour = reading in answer.featured
    doubt = wording.row_doubt(answer, reading)
    hide = action(
        visit, "×", f"hide {curve.id}", className="hide", label=f"Hide {curve.label}", hide=(*query.hide, curve.id)
    )
    details = wording.operating_point(answer, reading)
    details += [] if plain and not curve.is_own else _plain_words(reading)
    cost = answer.ranking.uses_prices and reading_cost_text(answer.rates, reading)
    remarks = " ".join(wording.remarks(answer, reading))
    return html.Li(
        [
            html.Span(reading.rank or "–", className="rank"),
            html.Span(curve_name(visit, curve, in_colour=in_colour), className="name"),
            html.Span(
                ranked_figure(answer, reading, short=True) if reading.meets else wording.no_reading(reading),
                className="value",
            ),
            hide,
            _bar(visit, reading, in_colour),
            html.Div(
                [
                    html.P(", ".join(details)),
                    cost and html.P(cost),
                    html.P(
                        [*offers(visit, reading, "step"), _colour_link(visit, reading, in_colour)], className="steps"
                    ),
                    remarks and html.P(remarks),
                    doubt and warning(doubt),
                ],
                className="details",
            ),
        ],
        className="reading" if reading.meets else "reading missed",
        **attrs(data_curve=curve.id),
    )


def _plain_words(reading: Reading) -> list[str]:
    """The part of its standing that no tag beside the name shows."""
    head = reading.curve.head
    return [word for word in (head.status, head.availability) if word in ("verified", "Available")]


def _bar(visit: Visit, reading: Reading, in_colour: bool) -> Children:
    leader = visit.answer.at_rank(1)
    if not (leader and leader.value and reading.value) or reading.apart:
        return None
    longest = max(other.value for other in (leader, *visit.answer.featured) if other.value and not other.apart)
    colour = style_of(reading.curve).colour if in_colour else GREY
    return html.Span(className="bar", style={"width": f"{reading.value / longest:.1%}", "background": colour})


def _colour_link(visit: Visit, reading: Reading, in_colour: bool) -> Children:
    curve_id, picked = reading.curve.id, visit.query.highlight
    if curve_id in picked:
        rest = tuple(other for other in picked if other != curve_id)
        return action(visit, "Stop picking out", f"colour {curve_id}", highlight=rest)
    newest = (*picked, curve_id)[-MOST_IN_COLOUR:]
    return not in_colour and action(visit, "Draw in colour", f"colour {curve_id}", highlight=newest)
