"""Open, Save and the purchase's documents, and what the page must say of where the purchase came from."""

from urllib.parse import urlencode

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.plan import portfolio_wording
from dashboard.exports.purchase_formats import PLAN_EXPORTS
from dashboard.results.text import counted
from dashboard.web.components.parts import attrs
from dashboard.web.demo import demo_button
from dashboard.web.editing import file_drop, store_button
from dashboard.web.markup import Children
from dashboard.web.page import Builder, Slots
from dashboard.web.stores.linked import WITHOUT_A_PLAN, details_of
from dashboard.web.stores.purchase import MOST_FILES, PURCHASE_FILE, STORE
from dashboard.web.visit import Visit


def toolbar(visit: Visit, slots: Slots) -> Component:
    tools = [
        html.Button("Open", className="button", **attrs(data_intake="files", aria_label="Open a purchase or a table")),
        slots.place("save", html.Span),
        store_button("Undo", STORE, "undo", "quiet", aria_label="Undo the last change"),
        store_button("Start again", STORE, "clear", "quiet"),
        demo_button(visit, "quiet"),
        slots.place("documents", className="documents"),
    ]
    return file_drop(tools, STORE, "open", "/export/plan/open", MOST_FILES, "plan-tools")


def _download(visit: Visit, name: str, text: str, className: str, then: str | None = None) -> Component:
    search = visit.query.search() if visit.linked and visit.linked.brings else urlencode(details_of(visit.query))
    href = f"{visit.site.prefix}/export/purchase/{name}?{search}"
    return html.A(text, href=href, className=className, **attrs(data_download=STORE, data_then=then, data_key=name))


def _documents(visit: Visit) -> Children:
    return [_download(visit, row.name, row.label, "quiet") for row in PLAN_EXPORTS if visit.review.applications]


def _standing(visit: Visit) -> Children:
    if visit.linked and visit.linked.displaces and not visit.is_locked:
        saved = visit.saved
        held = f"{counted(len(saved.applications), 'application')} and {counted(len(saved.quotes), 'quote')}"
        entries = visit.review.plan.entries
        asked = f": {portfolio_wording.needs(entries[0])}" if len(entries) == 1 else ""
        offer: list[Children] = [
            f"This plan came with the link{asked}. Your own purchase, of {held}, is untouched. ",
            store_button("Add this to it", STORE, "adopt"),
            html.A("Show my purchase", href=visit.link(**WITHOUT_A_PLAN), className="button"),
        ]
        return html.P(offer, className="notice from-link")
    changes = visit.review.changes
    items = html.Ul([html.Li(text) for text in changes])
    return changes and html.Div([html.Strong("Since this purchase was saved"), items], className="notice")


SLOTS: dict[str, Builder] = {
    "save": lambda visit: _download(visit, PURCHASE_FILE, "Save", "button", then="saved"),
    "documents": _documents,
    "standing": _standing,
}
