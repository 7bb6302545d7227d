"""Fields whose content lives in a store, not in the link. The store keeps each as it was typed."""

import json
from collections.abc import Mapping
from typing import Any

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from dashboard.results.text import MAX_TEXT
from dashboard.web.components.parts import attrs

FieldPath = tuple[str, ...]  # a field's place in its store


def value_at(content: Any, path: FieldPath) -> str:
    """In a list, a key is the `id` of a row."""
    for key in path:
        content = _part(content, key)
    return str(content) if isinstance(content, str | int | float) else ""


def with_value(content: Any, path: FieldPath, value: str) -> Any:
    """A copy. A row that has gone meanwhile is not brought back."""
    key, part = path[0], _part(content, path[0])
    inner = with_value(part, path[1:], value) if path[1:] else value
    if isinstance(content, list):
        return [inner if row is part else row for row in content]
    return (content if isinstance(content, dict) else {}) | {key: inner}


def _part(content: Any, key: str) -> Any:
    if isinstance(content, list):
        return next((row for row in content if isinstance(row, dict) and row.get("id") == key), None)
    return content.get(key) if isinstance(content, dict) else None


class Fields:
    """Makes the fields of one store. A label is for those who cannot see the field's row and column."""

    def __init__(self, store: str, content: Any, faults: Mapping[FieldPath, str]) -> None:
        self.store, self.content, self.faults = store, content, faults

    def text(self, path: FieldPath, label: str, placeholder: str = "", *, figure: bool = True) -> Component:
        look = {"placeholder": placeholder, "inputmode": "decimal" if figure else None, "maxlength": MAX_TEXT}
        return self._labelled(label, dbc.Input(**self._bound(path), **look, autocomplete="off"))

    def choice(self, path: FieldPath, label: str, choices: Mapping[str, str], placeholder: str = "") -> Component:
        # A file may name a choice that the list lacks, and it must not be lost.
        chosen = value_at(self.content, path)
        offered = {**choices, chosen: choices.get(chosen, chosen)}
        # An empty value is a select's placeholder, which cannot be chosen again. A space is stored as empty.
        options = [{"label": text, "value": value or " "} for value, text in offered.items() if text]
        blank = choices.get("", placeholder)
        return self._labelled(label, dbc.Select(**self._bound(path), options=options, placeholder=blank))

    def switch(self, path: FieldPath, label: str) -> Component:
        """Ticked, it is typed as "True"."""
        box: Component = dbc.Checkbox(
            id=self._bound(path)["id"], value=value_at(self.content, path) == "True", label=label
        )
        return box

    def field(self, path: FieldPath, label: str, box: Component, unit: str = "") -> Component:
        """One of the boxes above, with its label in sight and its fault."""
        title = html.Span(label, **attrs(aria_hidden="true"))
        return html.Div([title, box, self.fault(path), unit and html.Span(unit)], className="typed typed-field")

    def fault(self, path: FieldPath) -> Component:
        """The style sheet outlines the field that this follows."""
        place = {"typed-fault": self.store, "path": json.dumps(path)}
        return html.Span(self.faults.get(path), id=place, className="typed-fault", role="alert", disable_n_clicks=True)

    def _bound(self, path: FieldPath) -> dict[str, Any]:
        return {"id": {"typed": self.store, "path": json.dumps(path)}, "value": value_at(self.content, path)}

    def _labelled(self, label: str, box: Component) -> Component:
        return html.Label([html.Span(label, className="visually-hidden"), box], className="box")
