"""The record of a delivery test, for both parties to sign. It holds no price."""

import datetime
from collections.abc import Iterator, Mapping

from dashboard.analysis.compare import comparability as facts
from dashboard.analysis.own import delivery_wording
from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.query.wording import demand_in_full, requirement
from dashboard.analysis.ranking.wording import load
from dashboard.exports.citation import FICTIONAL, cited_standing, footnote, is_fictional
from dashboard.exports.delivery import FIGURE_HEADER, figure_cells, fingerprint
from dashboard.exports.document.blocks import Block, Document, Heading, Items, Paragraph, Row, Table
from dashboard.exports.notices import Notices
from dashboard.results.models import model_name
from dashboard.results.point import Point

_UNSTATED = "not stated"
_ROOM_TO_WRITE = "\n".join("\u00a0" * 3)


def _rounded(figure: float | None, unit: str = "") -> str | None:
    return f"{figure:,.0f}{unit}" if figure else None


_DESCRIBED = (
    facts.MODEL,
    facts.DATASET,
    facts.CHIP,
    facts.ACCELERATORS_USED,
    facts.PRECISION,
    facts.SOFTWARE,
    facts.Fact("Mean prompt", lambda point: _rounded(point.input_tokens_mean, " tokens")),
    facts.Fact("Mean reply", lambda point: _rounded(point.output_tokens_mean, " tokens")),
    facts.Fact("Duration", lambda point: _rounded(point.duration_s and point.duration_s // 1, " s")),
    facts.Fact("Requests completed", lambda point: _rounded(point.requests_completed)),
    facts.Fact("Read from", lambda point: point.source_format),
)


def record_document(check: Acceptance, notices: Notices) -> Document:
    contract, query = check.contract, check.query
    author = query.prepared_by or ""
    byline = (query.title, contract.lot, author and f"Prepared by {author}", datetime.date.today().isoformat())
    footer = f"Record of a delivery test: {check.at_requirement.verdict}."
    footer += f" Fingerprint {fingerprint(check.run)[:16]}." if check.run else ""
    blocks = [*_verdict(check), *_terms(check), *_run(check), *_signatures(check), *_sources(check, notices)]
    return Document("Record of a delivery test", " · ".join(filter(None, byline)), author, footer, query.paper, blocks)


def _verdict(check: Acceptance) -> Iterator[Block]:
    outcome, reservations = check.at_requirement, [*check.reservations, *check.cautions]
    if is_fictional(check.published):
        yield Paragraph(FICTIONAL, "caution")
    there = f" at {load(check.contracted)}" if check.contracted else ""
    verdicts: Mapping[str, str] = {
        "pass": f"Pass{', with reservations' if reservations else ''}: the run meets the contract{there}.",
        "fail": f"Fail: the run does not meet the contract{there}.",
        "not comparable": "Not comparable: this run neither passes nor fails.",
    }
    yield Paragraph(verdicts[outcome.verdict], "answer")
    if outcome.why:
        yield Paragraph(f"{outcome.why[0].upper()}{outcome.why[1:]}.")
    if check.latency:
        yield Paragraph(" ".join(check.latency.sentences), "caution", lead="Latency only.")
    if check.figures:
        yield Table(FIGURE_HEADER, [Row(figure_cells(one)) for one in check.figures], (28, 12, 34, 13, 13), range(1, 5))
    if reservations:
        yield Heading("Reservations", 2)
        yield Items(list(map(Paragraph, reservations)))


def _terms(check: Acceptance) -> Iterator[Block]:
    contract, head = check.contract, check.published.head
    basis = f"{contract.bidder}'s bid: " if contract.bidder else ""
    result = f"result {head.result_id}, " if head.result_id else ""
    bought = (
        f"{basis}{contract.curve.label}, serving {model_name(head.model)} ({result}{cited_standing(contract.curve)})."
    )
    demand = demand_in_full(check.query, head.workload)
    yield Heading("The contract", 2)
    yield Paragraph(bought, lead="Bought on:")
    yield Paragraph(f"{requirement(check.query, head.workload)}{f'; {demand}' if demand else ''}.", lead="Required:")
    yield Paragraph(delivery_wording.why_there(contract))


def _run(check: Acceptance) -> Iterator[Block]:
    def column(point: Point | None, head: Point) -> list[str | None]:
        # Without a point there, the curve's own lengths and duration would be those of another load.
        blank = head._replace(input_tokens_mean=None, output_tokens_mean=None, duration_s=None, requests_completed=None)
        return [fact.of(point or blank) for fact in _DESCRIBED]

    theirs, ours = column(check.contracted, check.published.head), column(check.run, check.delivered.head)
    rows = [
        Row([fact.title, promised or _UNSTATED, measured or _UNSTATED])
        for fact, promised, measured in zip(_DESCRIBED, theirs, ours, strict=True)
        if promised or measured
    ]
    yield Heading("The run", 2)
    yield Table(("", "Contracted", f"Delivered: {check.delivered.label}"), rows, (22, 39, 39))
    if check.run:
        yield Paragraph(fingerprint(check.run), "note", lead="Fingerprint of the run's figures (SHA-256):")


def _signatures(check: Acceptance) -> Iterator[Block]:
    yield Heading("Signatures", 2)
    yield Paragraph("We confirm that this run was made on the delivered system, and that this is its result.")
    parties = {"Buyer": check.query.prepared_by, "Supplier": check.contract.bidder}
    rows = [Row([f"{role}: {name}" if name else role, _ROOM_TO_WRITE, "", ""]) for role, name in parties.items()]
    yield Table(("For", "Name and position", "Signature", "Date"), rows, (22, 32, 32, 14))


def _sources(check: Acceptance, notices: Notices) -> Iterator[Block]:
    yield Heading("Method and sources", 2, new_page=True)
    yield Paragraph(
        f'"You" are the buyer. {delivery_wording.METHOD} The same files always give the same fingerprint, '
        "but it cannot show which machine they came from.",
        "note",
    )
    for text in footnote(check.contract.answer, [check.published], notices, also_shown=[check.delivered]):
        yield Paragraph(text, "note")
