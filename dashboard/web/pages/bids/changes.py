"""What the page's buttons do to the purchase."""

from typing import Any

from dash import html
from pydantic import BaseModel, TypeAdapter

from dashboard.analysis.plan.bids.stored import CHECKS, Bid, CheckName, Result
from dashboard.analysis.plan.purchase import Purchase
from dashboard.results.text import counted, listed, name_key
from dashboard.web.editing import Refused, Request
from dashboard.web.markup import Children
from dashboard.web.pages.bids.award import NOBODY
from dashboard.web.pages.bids.place import BIDS_PATH
from dashboard.web.pages.bids.review import cells_of
from dashboard.web.pages.plan.file_changes import open_files
from dashboard.web.purchase_editor import Done, action
from dashboard.web.stores.purchase import STAGES
from dashboard.web.visit import Visit

_RESPONSES = TypeAdapter(list[dict[str, Any]])
_MOST_NAMED = 4


class _BidForm(BaseModel):
    """Each form has some of these."""

    reason: str = ""
    check: CheckName = "price"
    result: Result = "ask"
    cell: str = ""
    value: str = ""
    lot: str = ""
    bid: str = ""
    curve: str = ""


def _asked(request: Request) -> tuple[str, _BidForm]:
    return request.subject or "", _BidForm.model_validate(request.content)


@action("add-bids")
def _add(purchase: Purchase, request: Request, visit: Visit) -> Done:
    if request.content.get("files"):
        return open_files(purchase, request.model_copy(update={"does": "open"}), visit)
    if not (responses := _RESPONSES.validate_python(request.content.get("responses", []))):
        raise Refused("No bid could be read.")
    changed, before = purchase.with_bids(responses, replacing=request.subject), {bid.id: bid for bid in purchase.bids}
    added = [bid for bid in changed.bids if bid.id not in before]
    revised = [bid for bid in changed.bids if bid.id in before and bid.revision > before[bid.id].revision]
    said: list[Children] = [_news("Added", added), _news("Revised", revised)]
    titles = {lot.id: f", {lot.title}" for lot in visit.review.tender.lots if visit.review.tender.lots[1:]}
    changes = [
        f"{bid.bidder}{titles.get(bid.lot, '')}: {text.partition(': ')[2]}"
        for bid in revised
        for text in bid.changes[len(before[bid.id].changes) :]
    ]
    if changes:
        more = [f"And {len(changes) - _MOST_NAMED:,} more."] if changes[_MOST_NAMED:] else []
        said.append(html.Span(" ".join([*changes[:_MOST_NAMED], *more])))
    lots = [bid.lot for bid in (*revised, *added)]
    shown = visit.desk.shown if visit.desk.shown in lots or not lots else lots[0]
    desk = visit.desk.but(stage="bids", shown=shown, opened=revised[0].id if revised else visit.desk.opened)
    href = None if visit.path.rstrip("/") == BIDS_PATH else visit.link(BIDS_PATH)
    return Done(changed, said if lots else "Those bids are here already, unchanged.", desk, href)


def _news(verb: str, bids: list[Bid]) -> str | None:
    names = list({name_key(bid.bidder): bid.bidder for bid in bids}.values())
    who = counted(len(names), "bidder") if names[_MOST_NAMED:] else listed(names)
    return f"{verb} {counted(len(bids), 'bid')} from {who.removesuffix('.')}. " if bids else None


@action("remove-bid")
def _remove(purchase: Purchase, request: Request, visit: Visit) -> Done:
    bid = purchase.bid(request.subject or "")
    changed = purchase.without_bid(bid.id)
    award = ", and its award" if changed.decisions != purchase.decisions else ""
    return Done(changed, f"Removed the bid of {bid.bidder}{award}.", visit.desk.but(opened=""))


@action("move-bid")
def _move(purchase: Purchase, request: Request, visit: Visit) -> Done:
    bid_id, form = _asked(request)
    if (lot := visit.review.tender.lot(form.lot)) is None:
        raise Refused("That lot is no longer in the purchase.")
    return Done(purchase.with_bid_in(bid_id, lot.id), f"The bid is now in {lot.title}.", visit.desk.but(shown=lot.id))


@action("correct-bid")
@action("uncorrect")
def _correct(purchase: Purchase, request: Request, visit: Visit) -> Done:
    bid_id, form = _asked(request)
    bid = purchase.bid(bid_id)
    field, point = cells_of(bid).get(form.cell, (form.cell, None))
    value = bid.typed(field, point) if request.does == "uncorrect" else form.value
    changed = purchase.with_correction(bid_id, field, value, form.reason, point)
    stands = any((one.field, one.point) == (field, point) for one in changed.bid(bid_id).corrections)
    return Done(changed, f"{bid.cell_name(field, point)} is {'corrected' if stands else 'as the bidder gave it'}.")


@action("overrule")
def _overrule(purchase: Purchase, request: Request, visit: Visit) -> Done:
    bid_id, form = _asked(request)
    overruled = visit.review.overruled(bid_id, form.check, form.result, form.reason)
    return Done(
        purchase.model_copy(update={"bids": overruled.bids}), f"Overruled {CHECKS[form.check]} to {form.result}."
    )


@action("unoverrule")
def _unoverrule(purchase: Purchase, request: Request, visit: Visit) -> Done:
    bid_id, form = _asked(request)
    return Done(purchase.without_overruling(bid_id, form.check), f"{CHECKS[form.check]} is no longer overruled.")


@action("decide")
def _decide(purchase: Purchase, request: Request, visit: Visit) -> Done:
    lot_id, form = _asked(request)
    decided = visit.review.decided(lot_id, None if form.bid == NOBODY else form.bid, form.reason)
    changed = purchase.model_copy(update={"decisions": decided.decisions})
    return Done(changed, "Your decision is kept.", visit.desk.but(stage="award", shown=lot_id))


@action("undecide")
def _undecide(purchase: Purchase, request: Request, visit: Visit) -> Done:
    return Done(
        purchase.without_decision(request.subject or ""), "The lot is open again.", visit.desk.but(stage="award")
    )


@action("bought-on")
def _bought_on(purchase: Purchase, request: Request, visit: Visit) -> Done:
    lot_id, form = _asked(request)
    return Done(purchase, desk=visit.desk.but(bought_on=visit.desk.bought_on | {lot_id: form.curve}))


@action("go-to-stage")
def _go_to_stage(purchase: Purchase, request: Request, visit: Visit) -> Done:
    return Done(purchase, desk=visit.desk.but(stage=request.subject if request.subject in STAGES else None))


@action("show-lot")
def _show_lot(purchase: Purchase, request: Request, visit: Visit) -> Done:
    return Done(purchase, desk=visit.desk.but(shown=request.subject or ""))


@action("open-bid")
def _open_bid(purchase: Purchase, request: Request, visit: Visit) -> Done:
    return Done(purchase, desk=visit.desk.but(opened=request.subject or ""))
