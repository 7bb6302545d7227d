"""Fields whose content lives in a browser store, not in the link.

They are sent empty, so that a region stays the same while someone types in it. `assets/plan-fields.js` fills them.
"""

import json
from collections.abc import Mapping
from typing import Any

from dash import html
from dash.development.base_component import Component
from markupsafe import Markup

from dashboard.web.markup import Children, tag, to_html
from dashboard.web.parts import attrs


def field_path(store: str, *keys: str | int) -> str:
    """A field's place in its store, written as JavaScript would write it."""
    return json.dumps([store, *keys], ensure_ascii=False, separators=(",", ":"))


def text_box(path: str, label: str, placeholder: str = "", *, figure: bool = True, **more: Any) -> Markup:
    look = {"class": "form-control", "placeholder": placeholder, "autocomplete": "off", "maxlength": 200}
    return tag("input", "", look | {"inputmode": "decimal" if figure else None} | _bound(path, label) | more)


def choice_box(path: str, label: str, choices: Mapping[str, str], **more: Any) -> Markup:
    """The first choice is the default."""
    options = "".join(tag("option", to_html(text), {"value": value}) for value, text in choices.items())
    return tag("select", options, {"class": "form-select"} | _bound(path, label) | more)


def button(text: Children, does: str, className: str = "button", **data: object) -> Component:
    return html.Button(text, type="button", className=className, **attrs(data_plan=does, **data))


def file_tools(store: str) -> Component:
    """Load, save and clear one store, with a place to say how it went."""
    picker = {"type": "file", "hidden": True, "accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods", "data-load": store}
    tools: list[Children] = [
        button("Load a file", "load", "quiet", aria_label=f"Load a file of {store}"),
        button("Save as CSV", "save", "quiet", data_format="csv", aria_label=f"Save as CSV: {store}"),
        button("Save as Excel", "save", "quiet", data_format="xlsx", aria_label=f"Save as Excel: {store}"),
        button("Clear", "clear", "quiet", aria_label=f"Clear {store}"),
        tag("input", "", picker),
        html.Div(role="status", className="file-status"),
    ]
    return html.Div(tools, className="file-tools", **attrs(data_store=store))


def _bound(path: str, label: str) -> dict[str, str]:
    return {"data-path": path, "data-key": path, "aria-label": label}
