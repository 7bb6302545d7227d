"""The letter of questions to one bidder. It is made from that bidder's bids alone, so nothing of another can enter."""

import datetime
from collections.abc import Iterator, Sequence

from dashboard.analysis.plan.bids import wording
from dashboard.analysis.plan.bids.offer import Offer
from dashboard.analysis.plan.bids.stored import Bid
from dashboard.analysis.plan.purchase import PurchaseError
from dashboard.analysis.plan.review import Review
from dashboard.exports.citation import FICTIONAL
from dashboard.exports.document.blocks import Block, Document, Heading, Paragraph, Row, Table
from dashboard.exports.document.request import is_demonstration
from dashboard.exports.formats import ExportedFile, as_docx, as_pdf, marked_name
from dashboard.exports.notices import Notices
from dashboard.results.text import counted, listed

LETTER_WRITERS = {"pdf": as_pdf, "docx": as_docx}
_BLANK = "_" * 20  # to fill in by hand
_NO_DECISION = "This letter is neither an award nor a rejection."


def export_letter(review: Review, bidder: str, extension: str, notices: Notices) -> ExportedFile:
    """Raises PurchaseError if no bid is that bidder's."""
    tender, name = review.tender, bidder.casefold()
    # Not in the tender's order, which follows the ranks.
    offers = sorted(
        (one for one in tender.offers if one.bidder.casefold() == name), key=lambda one: (one.lot.number, one.system)
    )
    unplaced = [bid for bid in tender.unplaced if bid.bidder.casefold() == name]
    if not (offers or unplaced):
        raise PurchaseError(f"The purchase has no bid from “{bidder[:80]}”.")
    bidder = offers[0].bidder if offers else unplaced[0].bidder
    fictional = is_demonstration(review)
    query, title = review.query, f"Letter to {bidder}"
    author = query.prepared_by or ""
    byline = " · ".join(filter(None, (query.title, author and f"From {author}", review.today.isoformat())))
    blocks = [
        *_letter(bidder, offers, unplaced, author, review.bid_terms.reply_by),
        Paragraph(notices.trademark, "note"),
    ]
    letter = Document(title, byline, author, FICTIONAL if fictional else title, query.paper, blocks)
    content, warning, _ = LETTER_WRITERS[extension](letter)
    stem = marked_name(title, confidential=False, fictional=fictional)
    return ExportedFile(content, f"{stem}.{extension}", [warning] if warning else [])


def _letter(
    bidder: str, offers: Sequence[Offer], unplaced: Sequence[Bid], author: str, reply_by: datetime.date | None
) -> Iterator[Block]:
    asked = sum(len(wording.questions(offer)) for offer in offers) + len(unplaced)
    failed = sum(len(wording.failures(offer)) for offer in offers)
    bids = "bid" if len(offers) + len(unplaced) == 1 else "bids"
    found = [f"{counted(failed, 'requirement')} not met"] * bool(failed) + [counted(asked, "question")] * bool(asked)
    outcome = f"Below you will find {listed(found)}." if found else "We have no questions at present."
    yield Paragraph(f"Dear {bidder},")
    yield Paragraph(
        f"Thank you for your {bids}, which we have checked against our request and the published results. {outcome}"
    )
    number, clear = 1, []
    for offer in offers:
        items = [(title, f"Not met. {text}") for title, text in wording.failures(offer)] + wording.questions(offer)
        if not items:
            clear.append(f"{offer.lot.title} ({offer.system})")
            continue
        yield Heading(f"{offer.lot.title} · {offer.system}", 2)
        yield Paragraph(f"{wording.needs(offer.lot)}.", "note", "We asked for:")
        yield _numbered(items, number)
        number += len(items)
    if clear:
        yield Paragraph(f"{listed(clear)}.", lead="Checked, with no question:")
    if unplaced:
        yield Heading("Not yet checked", 2)
        yield _numbered([("Lot", _which_lot(bid)) for bid in unplaced], number)
    yield Heading("What happens next", 2)
    if found:
        cannot = " A bid cannot be chosen while a requirement is not met; tell us if we have misread it." * bool(failed)
        yield Paragraph(
            f"Please reply in writing by {reply_by or _BLANK}, using the numbers above. Where a figure or a term "
            f"changes, send the workbook again under the same bidder and system names.{cannot}"
        )
    yield Paragraph(_NO_DECISION)
    yield Paragraph(f"Yours faithfully,\n\u00a0\n\u00a0\n{_BLANK * 2}\nName and signature, for {author or _BLANK}")


def _numbered(items: Sequence[tuple[str, str]], first: int) -> Table:
    rows = [Row([str(number), *item]) for number, item in enumerate(items, first)]
    return Table(("No.", "Subject", "Finding or question"), rows, (6, 16, 78), naming=1)


def _which_lot(bid: Bid) -> str:
    said = listed(f"“{bid.typed(field)}”" for field in ("system", "lot", "model") if bid.typed(field))
    return f"Please state which lot your bid{f' that names {said}' if said else ''} is for."
