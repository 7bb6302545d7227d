"""Fields whose content lives in a store, not in the link. The store keeps each as it was typed."""

import json
from collections.abc import Mapping
from typing import Any

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from dashboard.results.text import MAX_TEXT

FieldPath = tuple[str | int, ...]  # a field's place in its store
# What a choice stands at until it is changed.
_DEFAULTS: dict[str | int, str] = {"per": "system-hour", "ttft_percentile": "95"}


def value_at(content: Any, path: FieldPath) -> str:
    for key in path:
        content = content[key] if _holds(content, key) else None
    # A browser may hold half an emoji, which could not be sent back.
    text = str(content).encode(errors="replace").decode() if isinstance(content, str | int | float) else ""
    return text or _DEFAULTS.get(path[-1], "")


def with_value(content: Any, path: FieldPath, value: str) -> Any:
    """A copy. A row that has gone meanwhile is not brought back."""
    key, rest = path[0], path[1:]
    inner = with_value(content[key] if _holds(content, key) else None, rest, value) if rest else value
    if isinstance(key, int):
        return [*content[:key], inner, *content[key + 1 :]] if _holds(content, key) else content or []
    return (content if isinstance(content, dict) else {}) | {key: inner}


def _holds(content: Any, key: str | int) -> bool:
    if isinstance(key, int):
        return isinstance(content, list) and 0 <= key < len(content)
    return isinstance(content, dict) and key in content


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
        options = [{"label": text, "value": value} for value, text in offered.items() if value]
        return self._labelled(label, dbc.Select(**self._bound(path), options=options, placeholder=placeholder))

    def fault(self, path: FieldPath) -> Component:
        """The style sheet outlines the field that this follows."""
        place = {"typed-fault": self.store, "path": json.dumps(path)}
        return html.Span(self.faults.get(path), id=place, className="typed-fault", role="alert", disable_n_clicks=True)

    def _bound(self, path: FieldPath) -> dict[str, Any]:
        return {"id": {"typed": self.store, "path": json.dumps(path)}, "value": value_at(self.content, path)}

    def _labelled(self, label: str, box: Component) -> Component:
        return html.Label([html.Span(label, className="visually-hidden"), box], className="box")
