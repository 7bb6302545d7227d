"""Buttons that put something on the clipboard. `assets/clipboard.js` works them."""

from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component

from dashboard.exports.document.blocks import Table
from dashboard.exports.document.clipboard import table_html, table_text
from dashboard.web.components.parts import attrs


def copy_button(label: str, text: str, markup: str | None = None) -> Component:
    """`markup` is the same content as HTML, for programs that take it."""
    forms = attrs(data_copy_text=text, data_copy_html=markup, data_key=label)
    return html.Button(label, type="button", className="button", **forms)


def copy_table_button(table: Table, below: Sequence[str] = (), label: str = "Copy table") -> Component:
    """The table pastes as a table, with the paragraphs of `below` under it."""
    return copy_button(label, table_text(table, below), table_html(table, below))
