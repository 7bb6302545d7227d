"""A lot's bids beside the published curves that they cite, at its limits."""

from dataclasses import replace

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.compare.focus import answer_for
from dashboard.analysis.curves import Curve
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.analysis.plan.bids.offer import Offer
from dashboard.analysis.query.rates import NO_RATES
from dashboard.analysis.ranking.capacity import MOST_IN_COLOUR, Answer
from dashboard.charts.curves import curve_chart
from dashboard.charts.overlay import faded_means
from dashboard.charts.spec import Axis, ChartSpec
from dashboard.charts.style import GREY
from dashboard.exports.citation import footnote
from dashboard.web.components.footnote import with_live_links
from dashboard.web.components.parts import hint, swatch
from dashboard.web.markup import Children, Html
from dashboard.web.page import Slots
from dashboard.web.pages.bids.place import lot_in_view, stage_of
from dashboard.web.visit import Visit

NAME = "bids"
_NO_AXIS = Axis("", 0, 1, False, ())


def figure(slots: Slots) -> Component:
    about = "Step chart of each bid's throughput against speed per user. The table above has the findings."
    chart = slots.chart(NAME, about, size=(1000, 420), below=True)
    return html.Div([slots.place("curves"), chart], className="bid-curves")


def _named(visit: Visit, lot: Lot) -> list[Offer]:
    """The bid that is open, then the best, while there are colours for them and what they cite."""
    offers = (offer for offer in visit.review.tender.of_lot(lot) if offer.curve)
    named = sorted(offers, key=lambda offer: offer.id != visit.desk.opened)[:MOST_IN_COLOUR]
    while len(named) + len(_cited(named, lot)) > MOST_IN_COLOUR:
        named.pop()
    return named


def _cited(offers: list[Offer], lot: Lot) -> list[Curve]:
    found = {one.id: one for offer in offers if (one := offer.cited) and one.head.model == lot.model}
    return [replace(curve, label=f"Published: {curve.label}") for curve in found.values()]


def _answer(visit: Visit, lot: Lot) -> Answer | None:
    named, offers = _named(visit, lot), visit.review.tender.of_lot(lot)
    cited = _cited(named, lot)
    bids = [
        replace(offer.curve, label=f"{offer.label} (fails)") if offer.verdict == "fails" else offer.curve
        for offer in offers
        if offer.curve
    ]
    highlight = (*(offer.curve.id for offer in named if offer.curve), *(curve.id for curve in cited))
    return answer_for([*bids, *cited], lot.query.but(highlight=highlight), NO_RATES) if bids else None


def title(visit: Visit, lot: Lot) -> Children:
    if (answer := _answer(visit, lot)) is None:
        return None
    drawn = [reading.curve for reading in answer.featured]
    cited = {curve.id for curve in _cited(visit.review.tender.of_lot(lot), lot)}
    legend = [html.Span([swatch(curve, in_colour=curve.id not in cited), curve.label]) for curve in drawn]
    key = ["One system each. A ring is a curve's best point within your limits, and a hollow point misses one."]
    key += [f"Faded: {faded}."] if (faded := faded_means(answer)) else []
    key += ["A bid that agrees with its result lies on that grey band."] if cited else []
    key += ["Grey dots are the other bids: open one to draw it."] if len(drawn) < len(answer.selection.shown) else []
    heading = "The bids beside the published results that they cite" if cited else "The bids' curves"
    return Html([html.H2(heading), hint(" ".join(key)), html.Div(legend, className="legend")], className="part")


def sources(visit: Visit, lot: Lot) -> Children:
    """Of the published results alone: the table says what each bid rests on."""
    cited = {one.id: one for offer in visit.review.tender.of_lot(lot) if (one := offer.cited)}
    if not (curves := [one for one in cited.values() if one.head.model == lot.model]):
        return None
    paragraphs = footnote(answer_for(curves, lot.query, NO_RATES), curves, compact=False)
    return Html(html.Details([html.Summary("Sources"), html.Div(with_live_links(paragraphs), className="footnote")]))


def chart(visit: Visit) -> ChartSpec:
    lot = lot_in_view(visit) if stage_of(visit) == "bids" else None
    if not (lot and (answer := _answer(visit, lot))):
        return ChartSpec(NAME, "", _NO_AXIS, _NO_AXIS)
    spec, cited = curve_chart(answer), {curve.id for curve in _cited(visit.review.tender.of_lot(lot), lot)}
    # Bids are ranked by cost, so a rank by throughput would mislead. The published curves lie underneath.
    series = [
        one._replace(tag="", number=None, style=one.style._replace(colour=GREY, marker="circle"))
        if one.key in cited
        else one._replace(tag=one.label, number=None)
        for one in sorted(spec.series, key=lambda one: one.key not in cited)
    ]
    return spec._replace(name=NAME, series=series, callout=None, handle=None, zoomable=False)
