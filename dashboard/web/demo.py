"""What `serve --demo` offers in one click: a fictional purchase with bids, and runs of its delivery."""

from dash import html

from dashboard.analysis.own.contract import Contract
from dashboard.analysis.plan.demo import demo_purchase
from dashboard.analysis.plan.purchase import Purchase
from dashboard.exports.citation import is_fictional
from dashboard.results.own import as_own
from dashboard.web.editing import Refused, Request, store_button
from dashboard.web.markup import Children
from dashboard.web.purchase_editor import Done, action
from dashboard.web.stores.curves import StoredCurve, to_entry
from dashboard.web.stores.linked import WITHOUT_A_PLAN
from dashboard.web.stores.purchase import STORE, Desk
from dashboard.web.visit import Visit

_SHARES_DELIVERED = {"on target": 0.98, "that falls short": 0.8}


def demo_button(visit: Visit, className: str = "button") -> Children:
    return store_button("Try a fictional purchase with bids", STORE, "demo", className) if visit.site.demo else None


@action("demo", afresh=True)
@action("demo-anyway", afresh=True)
def _open(purchase: Purchase, request: Request, visit: Visit) -> Done:
    if not visit.site.demo:
        raise Refused("This server has no demonstration.")
    if request.does == "demo" and (visit.is_locked or visit.saved != Purchase()):
        choices = store_button("Replace it", STORE, "demo-anyway"), store_button("Keep my work", STORE, "dismiss")
        return Done(purchase, ["The fictional purchase would replace yours. ", choices[0], " ", choices[1]])
    return Done(demo_purchase(visit.site.results), "Opened a fictional purchase.", Desk(), visit.link(**WITHOUT_A_PLAN))


def demo_runs(visit: Visit, contract: Contract) -> Children:
    """No figure is invented for a curve that is not itself fictional."""
    if not (visit.site.demo and (point := contract.point) and is_fictional(contract.curve)):
        return None
    buttons = []
    for name, share in _SHARES_DELIVERED.items():
        run = point._replace(
            organization=None,
            system=f"Fictional run {name}",
            system_tps=point.system_tps * share,
            interactivity=point.interactivity and point.interactivity * share,
        )
        content = {"curves": [to_entry(StoredCurve(as_own([run])))]}
        buttons.append(store_button(f"Try a run {name}", "curves", "add", "quiet", content=content))
    return html.Div(buttons, className="buttons")
