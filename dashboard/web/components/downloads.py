"""Links to files that are made from what the browser keeps."""

from urllib.parse import urlencode

from dash import html
from dash.development.base_component import Component

from dashboard.web.components.parts import attrs
from dashboard.web.stores.linked import details_of
from dashboard.web.stores.purchase import STORE
from dashboard.web.visit import Visit

KIT_FILE = "kit.yaml"
DOCUMENT_KINDS = {"pdf": "PDF", "docx": "Word"}


def download_link(
    visit: Visit, path: str, text: str, className: str = "button", *, whole_query: bool = False, **more: object
) -> Component:
    """`path` lies below /export/. How it went is told in the purchase's outcome."""
    search = visit.query.search() if whole_query else urlencode(details_of(visit.query))
    marks = attrs(data_download=STORE, data_key=path, **more)
    return html.A(text, href=f"{visit.site.prefix}/export/{path}?{search}", className=className, **marks)


def kit_link(visit: Visit, lot: int | None = None) -> Component:
    """Without a lot's number, the contract is the published curve and the limits that the link names."""
    return _of_a_delivery(visit, lot, KIT_FILE, "Test kit (YAML)")


def record_links(visit: Visit, lot: int | None = None) -> list[Component]:
    return [_of_a_delivery(visit, lot, f"record.{kind}", f"Record ({name})") for kind, name in DOCUMENT_KINDS.items()]


def _of_a_delivery(visit: Visit, lot: int | None, name: str, text: str) -> Component:
    return download_link(visit, f"delivery/{lot}/{name}" if lot else f"delivery/{name}", text, whole_query=not lot)
