"""Trees of components, as the JSON that Dash sends and as HTML text."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from dash.development.base_component import Component
from markupsafe import Markup, escape

Children = Any  # text, a component, None, False, or lists of these to any depth
StandIn = Callable[[str, dict[str, Any]], str]

_VOID = {"img", "br", "hr", "input", "col", "wbr"}
_RENAMED = {"className": "class", "htmlFor": "for"}
_FOR_DASH = {"children", "id", "key", "n_clicks", "disable_n_clicks"}
_SAFE_URL = re.compile(r"https?://|/(?![/\\])|[#?]", re.IGNORECASE)


class Html:
    """A div of read-only `html` components, mounted as one: a long table has thousands, and each slows every update.

    Raises TypeError on anything that needs Dash to work: a `dcc` or `dbc` component, or one with an ID.
    """

    def __init__(self, children: Children, **attributes: Any) -> None:
        self.markup, self.attributes = to_html(children), attributes

    def to_plotly_json(self) -> dict[str, Any]:
        """`assets/main.js` defines the component of this name."""
        props = {"markup": str(self.markup), "attributes": self.attributes}
        return {"namespace": "endpointsComponents", "type": "Html", "props": props}


def to_dash_json(node: Children) -> Any:
    """Dash takes no nested lists, and writes plain dicts many times faster than components."""
    if isinstance(node, list | tuple):
        return [to_dash_json(child) for child in _flattened(node)]
    if not isinstance(node, Component | Html):
        return None if node is False else node
    written = node.to_plotly_json()
    if "children" in (props := written["props"]):
        props["children"] = to_dash_json(props["children"])
    return written


def _flattened(nodes: list[Any] | tuple[Any, ...]) -> Iterator[Any]:
    for node in nodes:
        if isinstance(node, list | tuple):
            yield from _flattened(node)
        elif node is not None and node is not False:
            yield node


def to_html(node: Children, stand_in: StandIn | None = None) -> str:
    """Text is always escaped. IDs are left out, so that the copy can stand in the same document as the live page."""
    if isinstance(node, str | int | float) and node is not False:
        return escape(node)
    if node is None or node is False:
        return ""
    if isinstance(node, list | tuple):
        return "".join([to_html(child, stand_in) for child in node])
    if isinstance(node, Html):
        return tag("div", node.markup, node.attributes)
    kind = type(node)
    props = {name: value for name, value in vars(node).items() if not name.startswith(("_", "available_"))}
    is_plain = kind.__module__.startswith("dash.html.")
    if stand_in is None and (not is_plain or "id" in props):
        raise TypeError(f"this {kind.__name__} cannot work as plain HTML; place it outside the Html component")
    if stand_in and not is_plain:
        return stand_in(kind.__name__, props)
    attributes = {name: value for name, value in props.items() if name not in _FOR_DASH}
    return tag(kind.__name__.lower(), to_html(props.get("children"), stand_in), attributes)


def tag(name: str, inner_html: str, attributes: dict[str, Any] | None = None) -> Markup:
    written = "".join([_attribute(key, value) for key, value in (attributes or {}).items()])
    return Markup(f"<{name}{written}>" if name in _VOID else f"<{name}{written}>{inner_html}</{name}>")


def _attribute(name: str, value: Any) -> str:
    if value is None or value is False or (name in ("href", "src") and not _SAFE_URL.match(value)):
        return ""
    if name == "style":
        value = ";".join(re.sub("([A-Z])", r"-\1", key).lower() + f":{rule}" for key, rule in value.items())
    text = "" if value is True else escape(value)
    return f' {_RENAMED.get(name, name.lower())}="{text}"'
