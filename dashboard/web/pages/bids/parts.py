"""What the page's sections share. Their forms are plain HTML: nothing typed is sent until a button is pressed."""

from collections.abc import Mapping
from typing import Any

from dash import html
from dash.development.base_component import Component

from dashboard.analysis.plan.bids import wording
from dashboard.analysis.plan.bids.offer import Offer
from dashboard.exports.purchase_formats import purchase_formats
from dashboard.results.text import counted, listed
from dashboard.web.components.downloads import download_link
from dashboard.web.editing import store_button
from dashboard.web.markup import Children, tag
from dashboard.web.stores.purchase import STORE
from dashboard.web.visit import Visit

_LONGEST_ENTRY = 2000
_TONES = {"pass": "good", "compliant": "good", "ask": "doubtful", "fail": "bad", "fails": "bad"}


def button(text: Children, does: str, subject: str | None = None, className: str = "button", **more: Any) -> Component:
    return store_button(text, STORE, does, className, subject=subject, data_key=f"{does} {subject}", **more)


def stamp(result: str, text: str | None = None) -> Component:
    return html.Span(text or result.capitalize(), className=f"result {_TONES.get(result, '')}")


def verdict(offer: Offer) -> Children:
    """With a tag for whatever it rests on besides the bidder's first word."""
    bid, overruled = offer.bid, [check.title for check in offer.checks if check.overruling]
    notes = [f"Revision {bid.revision}"] if bid.revision > 1 else []
    notes += [f"{counted(len(bid.corrections), 'cell')} corrected"] if bid.corrections else []
    notes += [f"{listed(overruled)} overruled"] if overruled else []
    return [stamp(offer.verdict, wording.VERDICTS[offer.verdict]), [html.Span(note, className="tag") for note in notes]]


def files_of(visit: Visit, subject: str) -> list[Component]:
    rows = (row for row in purchase_formats().values() if row.subject == subject)
    return [download_link(visit, f"purchase/{row.name}", row.label) for row in rows]


def section(title: str, *content: Children, className: str = "") -> Component:
    return html.Section([html.H2(title), *content], className=f"part {className}")


def entry(label: str, name: str, className: str = "") -> Component:
    marks = {"name": name, "class": "form-control", "maxlength": _LONGEST_ENTRY, "autocomplete": "off"}
    return html.Label([label, tag("input", "", marks)], className=className or None)


def choice(label: str, name: str, options: Mapping[str, str], chosen: str | None = None) -> Component:
    items = [html.Option(text, value=value, selected=value == chosen) for value, text in options.items()]
    return html.Label([label, html.Select(items, name=name, className="form-select")])


def reason() -> Component:
    return entry("Reason (required)", "reason", "wide")
