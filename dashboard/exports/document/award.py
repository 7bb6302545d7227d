"""The award memo: the buyer's decisions with their reasons, then each lot's checks and evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dashboard.analysis.compare.focus import answer_for
from dashboard.analysis.curves import Curve
from dashboard.analysis.plan.bids import award_wording, wording
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.analysis.plan.bids.offer import Offer
from dashboard.analysis.plan.bids.stored import CHECKS
from dashboard.analysis.plan.bids.tender import Tender
from dashboard.analysis.plan.review import Review
from dashboard.analysis.query.rates import NO_RATES
from dashboard.analysis.ranking.costs import money
from dashboard.charts.curves import curve_chart
from dashboard.charts.purchase import short_name
from dashboard.charts.spec import Callout, ChartSpec
from dashboard.exports.citation import FICTIONAL, cited_standing, footnote, trusted_links
from dashboard.exports.document.blocks import Block, Chart, Document, Heading, Items, Paragraph, Row, Table
from dashboard.exports.document.plan_report import NONE, joined_notes
from dashboard.exports.document.request import is_demonstration
from dashboard.exports.notices import Notices
from dashboard.results.criteria import BY_THROUGHPUT
from dashboard.results.text import counted

_MOST_CHARTED = 5  # bids, each of which may bring the curve that it cites
_RESULTS = {"pass": "Pass", "ask": "Ask", "fail": "FAIL"}
_BIDDERS_WORD = "A bid's own figures are its bidder's word: MLCommons has not reviewed them, and we measured nothing."


def award_memo(review: Review, notices: Notices) -> Document:
    tender, query = review.tender, review.query
    author = query.prepared_by or ""
    byline = ("Confidential", author and f"Prepared by {author}", review.today.isoformat())
    fictional = is_demonstration(review)
    blocks = [
        *([Paragraph(FICTIONAL, "caution")] if fictional else []),
        *_summary(review),
        *(block for lot in tender.lots for block in _lot(tender, lot)),
        *_sources(tender, notices),
    ]
    footer = f"Confidential: not for bidders. {FICTIONAL if fictional else 'Costs and ranks are not MLPerf results.'}"
    title = f"Award memo: {query.title}" if query.title else "Award memo"
    links = trusted_links(_cited(tender.offers), notices)
    return Document(title, " · ".join(filter(None, byline)), author, footer, query.paper, blocks, links)


def _summary(review: Review) -> Iterator[Block]:
    tender, currency = review.tender, review.currency
    yield Paragraph(award_wording.headline(tender), "answer")
    for fault in review.faults:
        if fault.table in ("settings", "applications"):
            yield Paragraph(f"{str(fault).rstrip('.')}.", "caution", "Left out as faulty:")
    yield from (Paragraph(wording.why_unplaced(bid), "caution") for bid in tender.unplaced)
    if review.query.purchase_by:
        yield Paragraph(f"{review.query.purchase_by}.", lead="Purchase by:")
    commitments = award_wording.commitments(tender, review.query)
    yield from (Paragraph(one.text, "caution") for one in commitments if one.is_broken)
    if kept := [one.text for one in commitments if not one.is_broken]:
        yield Paragraph(" ".join(kept))
    if len(tender.lots) < 2:
        return
    rows = [_decision_row(tender, lot) for lot in tender.lots]
    if total := tender.awarded.annual_cost:
        rows.append(Row(["Total", "", "", money(total, currency)]))
    yield Table(("Lot", "Awarded to", "Its rank", "Cost a year"), rows, (36, 36, 11, 17), figures=(2, 3))
    if whole := [one for one in tender.totals if one.rank]:
        yield Heading("If one bidder took every lot", 2)
        rows = [Row([str(one.rank), one.bidder, wording.total_line(one, currency)]) for one in whole]
        yield Table(("Rank", "Bidder", "In total"), rows, (7, 50, 43), naming=1)
        if len(whole) < len(tender.totals):
            yield Paragraph("No other bidder has a ranked bid for every lot.", "note")


def _decision_row(tender: Tender, lot: Lot) -> Row:
    award = tender.award(lot)
    said = [f"“{award.reason}”" if award else "", *award_wording.departures(tender, lot)]
    if award and (offer := award.offer):
        cells = [offer.label, str(offer.rank or NONE), _money(offer)]
    else:
        closed = not award.outdated if award else award_wording.awarded_instead(tender, lot)
        cells = ["nobody" if closed else "not decided", NONE, NONE]
    return Row([lot.title, *cells], " ".join(filter(None, said)))


def _lot(tender: Tender, lot: Lot) -> Iterator[Block]:
    offers, award, several = tender.of_lot(lot), tender.award(lot), len(tender.lots) > 1
    if several:
        yield Heading(lot.title)
    yield Paragraph(f"{wording.needs(lot)}.", lead="Required.")
    if award:
        yield Paragraph(award_wording.decision(award), lead="Decision.")
        yield Paragraph(f"“{award.reason}”", lead="The buyer's reason.")
    if departures := award_wording.departures(tender, lot):
        yield Paragraph(" ".join(departures), "caution")
    if not offers:
        yield Paragraph("No bid was received.")
        return
    cautions = [text for text in wording.cautions(tender, lot) if text != wording.DECIDE_AGAIN]
    yield Paragraph(" ".join([wording.tally(offers), *cautions]), lead="Bids.")
    yield Heading("Checks", 2)
    header: tuple[str, ...] = ("Rank", "Bidder", *CHECKS.values(), "Cost a year")
    yield Table(header, [*map(_checks_row, offers)], (6, 19, 7, 11.5, 11, 11.5, 9.5, 11.5, 6.5, 14.5), (9,), naming=1)
    if any(check.overruling for offer in offers for check in offer.checks):
        yield Paragraph("* Overruled by the buyer.", "note")
    chosen = award.offer if award else None
    # The bid that the memo is about has all its reasons printed, and the others those that are not a plain pass.
    first = chosen or tender.leader(lot)
    if first:
        tied = sum(offer.rank == first.rank for offer in offers)
        which = "The chosen bid" if chosen else f"One of {tied} tied bids" if tied > 1 else "The leading bid"
        yield Heading(f"{which}: {first.label}", 2)
        rows = [Row([check.title, _RESULTS[check.result], check.text]) for check in first.checks]
        yield Table(("Check", "Result", "Reason"), rows, (15, 8, 77))
    if edits := [one for offer in offers for one in _edits(offer)]:
        yield Heading("The buyer's corrections and overrulings, and the bidders' revisions", 2)
        yield Items(edits)
    yield Heading("Evidence", 2)
    header = ("Bid", "Cited result", "Contracted point, if chosen", "Due")
    yield Table(header, [*map(_evidence_row, offers)], (20, 35, 33, 12))
    if spec := _chart(lot, offers, first):
        yield Heading(spec.title, 2)
        yield Chart(spec, height=200)


def _money(offer: Offer) -> str:
    return money(offer.ranked_cost, offer.currency) if offer.ranked_cost else NONE


def _checks_row(offer: Offer) -> Row:
    results = [_RESULTS[check.result] + "*" * bool(check.overruling) for check in offer.checks]
    told = (check for check in offer.checks if check.result != "pass" or check.overruling)
    note = "\n".join(f"{check.title}: {check.reason}" for check in told)
    return Row([str(offer.rank or NONE), offer.label, *results, _money(offer)], note)


def _edits(offer: Offer) -> Iterator[Paragraph]:
    texts = (*wording.corrections(offer.bid), *award_wording.overrulings(offer), *offer.bid.changes)
    return (Paragraph(text, lead=f"{offer.label}:") for text in texts)


def _evidence_row(offer: Offer) -> Row:
    cited, result_id = offer.cited, offer.claim.result_id
    source = f"“{result_id}”, which is not in the catalogue" if result_id else "None: its own figures"
    if cited:
        source = f"{cited.head.result_id or cited.id}\n{cited.label} ({cited_standing(cited)})"
    stands = offer.verdict != "fails"
    cost = wording.cost_sum(offer) if offer.may_serve else None
    point = (wording.contracted(offer) or NONE) if stands else "None: it fails"
    if stands and offer.may_be_in_seconds:
        point = "None yet: its times may be in seconds"
    due = str(offer.claim.due or ("unclear" if "available_by" in offer.claim.cells else "not stated"))
    note = " ".join(filter(None, (cost, wording.binding(offer))))
    return Row([offer.label, source, point, due], note and f"{offer.system}: {note}")


def _chart(lot: Lot, offers: Sequence[Offer], first: Offer | None) -> ChartSpec | None:
    """The bids' curves, and a cited one wherever a bid departs from it."""
    drawable = sorted((offer for offer in offers if offer.curve), key=lambda offer: offer is not first)
    drawn, standings = drawable[:_MOST_CHARTED], {}
    if not drawn:
        return None
    curves: dict[str, Curve] = {}
    for offer in drawn:
        assert offer.curve
        curves[offer.curve.id] = replace(offer.curve, label=short_name(offer.label))
        basis = "published figures" if offer.is_borne_out else "its own figures"
        standings[offer.curve.id] = f"{wording.VERDICTS[offer.verdict].lower()}; {basis}"
    borne_out = _cited([offer for offer in drawn if offer.is_borne_out])
    for cited in _cited(drawn):
        if cited not in borne_out and (cited.head.model, cited.head.workload) == (lot.model, lot.workload):
            curves[cited.id], standings[cited.id] = cited, f"cited result; {cited_standing(cited)}"
    placed = [replace(curve, place=place) for place, curve in enumerate(curves.values())]
    spec = curve_chart(answer_for(placed, lot.query.but(rank_by=BY_THROUGHPUT.name), NO_RATES), whole=True)
    # Explore's rings and numbers rank by throughput, which is not how bids are ranked.
    series = [
        one._replace(
            standing=standings[one.key],
            number=None,
            tag=one.label if len(placed) <= _MOST_CHARTED else "",
            marks=[mark._replace(ringed=False) for mark in one.marks],
        )
        for one in sorted(spec.series, key=lambda one: [*curves].index(one.key))
    ]
    callout = None
    if first and (point := first.point) and point.interactivity and not first.may_be_in_seconds:
        callout = Callout(f"Point to test at: {short_name(first.label)}", (point.interactivity, point.system_tps))
    left_out = len(drawable) - len(drawn)
    remarks = [*spec.remarks, *[f"Not drawn: {counted(left_out, 'further bid')}."] * bool(left_out)]
    return spec._replace(series=series, callout=callout, remarks=remarks) if series else None


def _cited(offers: Sequence[Offer]) -> list[Curve]:
    return list(dict.fromkeys(offer.cited for offer in offers if offer.cited))


def _sources(tender: Tender, notices: Notices) -> Iterator[Block]:
    yield Heading("Method and sources")
    yield Paragraph(f"{wording.METHOD} {_BIDDERS_WORD}")
    by_model: dict[str, list[Curve]] = {}
    for curve in _cited(tender.offers):
        by_model.setdefault(curve.head.model, []).append(curve)
    notes = [
        footnote(answer_for(curves[:1], tender.lots[0].query, NO_RATES), curves, notices)
        for curves in by_model.values()
    ]
    yield from (Paragraph(text, "note") for text in joined_notes(notes) or [notices.trademark])
