"""One bid, opened under the table: what it rests on, what has changed, and the buyer's corrections and overrulings."""

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.plan.bids import wording
from dashboard.analysis.plan.bids.lots import Lot
from dashboard.analysis.plan.bids.offer import Offer
from dashboard.analysis.plan.bids.stored import BID_FIELDS, CHECKS, POINT_FIELDS, Bid
from dashboard.web.components.parts import attrs
from dashboard.web.markup import Children, Html
from dashboard.web.pages.bids.parts import button, choice, entry, reason
from dashboard.web.visit import Visit

RESULTS = {"pass": "Pass", "ask": "Ask", "fail": "Fail"}
_LONGEST_SHOWN = 40


def panel(visit: Visit, lot: Lot) -> Children:
    offer = visit.review.tender.offer(visit.desk.opened)
    if offer is None or offer.lot is not lot:
        return None
    head = [html.H3(f"The bid of {offer.label}"), button("Close", "open-bid", None, "quiet")]
    tools = [
        html.Button(
            "Replace with a revised file", className="button", **attrs(data_intake="files", data_replaces=offer.id)
        ),
        button("Remove this bid", "remove-bid", offer.id),
    ]
    forms = [_overruling(offer), _correcting(offer.bid), _moving(visit, offer)]
    content = [
        html.Div(head, className="panel-head"),
        _facts(visit, offer),
        forms,
        html.Div(tools, className="buttons"),
    ]
    return Html(content, className="bid-review")


def _facts(visit: Visit, offer: Offer) -> Component:
    bid, cited = offer.bid, offer.cited

    def undoable(text: str, does: str, **content: object) -> Children:
        return [text, button("Take back", does, bid.id, "quiet", content=content, aria_label=f"Take back: {text}")]

    facts: dict[str, list[Children]] = {
        "File": [bid.source],
        "Cost": [wording.cost_sum(offer)],
        "Sized on": [wording.contracted(offer)],
        "Cites": [cited and html.A(cited.label, href=visit.curve_link(cited))],
        "To ask": [f"{title}: {question}" for title, question in wording.questions(offer)],
        "Changed": [*bid.changes],
        "Corrected": [
            undoable(text, "uncorrect", cell=_key(one.field, one.point))
            for one, text in zip(bid.corrections, wording.corrections(bid), strict=True)
        ],
        "Overruled": [
            undoable(f"{CHECKS[one.check]} to {one.result}: “{one.reason}”{lapsed}", "unoverrule", check=one.check)
            for one in bid.overrulings
            for lapsed in [" (lapsed)" if offer.check(one.check).lapsed else ""]
        ],
    }
    rows: Children = [[html.Dt(title), *map(html.Dd, lines)] for title, lines in facts.items() if any(lines)]
    return html.Dl(rows)


def _overruling(offer: Offer) -> Component:
    checks = {str(one.name): f"{one.title} ({one.result})" for one in offer.checks}
    gravest = max(offer.checks, key=lambda one: [*RESULTS].index(one.result))
    fields = [choice("Check", "check", checks, gravest.name), choice("Your result", "result", RESULTS), reason()]
    return html.Form([*fields, button("Overrule", "overrule", offer.id)], **attrs(aria_label="Overrule a check"))


def _correcting(bid: Bid) -> Component:
    now = {point: bid.corrected(point) for point in (None, *range(len(bid.points)))}
    cells = {
        key: f"{bid.cell_name(field, point)}: {now[point].get(field, 'empty')[:_LONGEST_SHOWN]}"
        for key, (field, point) in cells_of(bid).items()
    }
    fields = [choice("Cell", "cell", cells, "price"), entry("Right value", "value"), reason()]
    return html.Form([*fields, button("Correct", "correct-bid", bid.id)], **attrs(aria_label="Correct a cell"))


def _moving(visit: Visit, offer: Offer) -> Children:
    others = {lot.id: lot.title for lot in visit.review.lots if lot is not offer.lot}
    fields = [choice("Another lot", "lot", others), button("Move it there", "move-bid", offer.id)]
    return html.Form(fields, **attrs(aria_label="Move to another lot")) if others else None


def cells_of(bid: Bid) -> dict[str, tuple[str, int | None]]:
    """The field and point of each cell that can be corrected. The lot is changed by moving the bid."""
    cells: list[tuple[str, int | None]] = [(field, None) for field in BID_FIELDS if field != "lot"]
    cells += [(field, point) for point in range(len(bid.points)) for field in POINT_FIELDS]
    return {_key(*cell): cell for cell in cells}


def _key(field: str, point: int | None) -> str:
    return field if point is None else f"{field} {point}"
