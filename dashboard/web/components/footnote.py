"""The source note under a page, and the buttons that copy it. `assets/chrome.js` works those."""

from collections.abc import Sequence

from dash import html

from dashboard.analysis.curves import Curve
from dashboard.analysis.query.wording import requirement
from dashboard.exports.citation import citation, confidential_mark, footnote, trusted_links
from dashboard.exports.document.blocks import with_links
from dashboard.exports.document.clipboard import table_html, table_text
from dashboard.exports.document.tables import shortlist_table
from dashboard.exports.notices import configured_notices
from dashboard.web.components.catalogue import catalogue_note
from dashboard.web.components.parts import attrs
from dashboard.web.markup import Children
from dashboard.web.site import current_site
from dashboard.web.visit import Visit


def source_note(visit: Visit, curves: Sequence[Curve]) -> Children:
    """The footnote, with buttons that copy it and these curves' rows of the shortlist."""
    if not curves:
        return None
    answer = visit.answer
    paragraphs = footnote(answer, curves, compact=False)
    readings = [reading for curve in curves if (reading := answer.reading_of(curve.id))]
    alone = len(curves) == len(readings) == 1
    buttons = [copy_button("Copy citation", citation(answer, readings[0]) if alone else "\n".join(paragraphs))]
    if len(readings) == len(curves):
        below = [*confidential_mark(answer, curves), f"Requirement: {requirement(visit.query)}.", *paragraphs]
        table = shortlist_table(answer, readings)
        buttons.append(copy_button("Copy table", table_text(table, below), table_html(table, below)))
    note = None if all(curve.is_own for curve in curves) else catalogue_note(visit, "sources")
    return [
        *with_live_links(paragraphs),
        None if note is None else html.P(note),
        html.P(buttons, className="copy-buttons"),
    ]


def copy_button(label: str, text: str, markup: str | None = None) -> Children:
    """`markup` is the same content as HTML, for programs that take it."""
    forms = attrs(data_copy_text=text, data_copy_html=markup, data_key=label)
    return html.Button(label, type="button", className="button", **forms)


def with_live_links(paragraphs: Sequence[str]) -> list[Children]:
    """Only the addresses of the notices and the catalogue are links. One in a visitor's name for a system is text."""
    trusted = trusted_links((), configured_notices()) | current_site().published.source_links
    return [html.P(_linked(text, trusted)) for text in paragraphs]


def _linked(text: str, trusted: set[str]) -> Children:
    pieces = with_links(text, trusted)
    return [html.A(piece, href=piece, rel="noreferrer") if is_link else piece for piece, is_link in pieces]
