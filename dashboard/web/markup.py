"""Dash components as HTML text, for the first response and for the regions that only show things."""

import re
from typing import Any

from dash.development.base_component import Component
from markupsafe import Markup, escape

Children = Any  # text, a component, Markup, None, or a list of these

SVG_DATA = "data:image/svg+xml,"
_VOID = {"img", "br", "hr", "input", "col", "wbr"}
_RENAMED = {"className": "class", "htmlFor": "for"}
_FOR_DASH = {"children", "id", "key", "n_clicks", "disable_n_clicks"}
_SAFE_URLS = {
    "href": re.compile(r"https?://|/(?![/\\])|[#?]", re.IGNORECASE),
    "src": re.compile(rf"/(?![/\\])|{re.escape(SVG_DATA)}"),
}


def to_html(node: Children, *, ids: bool = True) -> str:
    """Text is always escaped. Without `ids`, the copy can stand in the same document as the live page."""
    if node is None or node is False:
        return ""
    if isinstance(node, list | tuple):
        return "".join([to_html(child, ids=ids) for child in node])
    if not isinstance(node, Component):
        return escape(node)
    props = {name: value for name, value in vars(node).items() if not name.startswith(("_", "available_"))}
    if node._namespace != "dash_html_components":
        return _stand_in(node._type, props)
    attributes = {name: value for name, value in props.items() if name not in _FOR_DASH}
    if ids and isinstance(props.get("id"), str):
        attributes["id"] = props["id"]
    return tag(node._type.lower(), to_html(props.get("children"), ids=ids), attributes)


def tag(name: str, inner_html: str, attributes: dict[str, Any] | None = None) -> Markup:
    written = "".join([_attribute(key, value) for key, value in (attributes or {}).items()])
    return Markup(f"<{name}{written}>" if name in _VOID else f"<{name}{written}>{inner_html}</{name}>")


def _attribute(name: str, value: Any) -> str:
    if value is None or value is False or (name in _SAFE_URLS and not _SAFE_URLS[name].match(value)):
        return ""
    if name == "style":
        value = ";".join(re.sub("([A-Z])", r"-\1", key).lower() + f":{rule}" for key, rule in value.items())
    text = "" if value is True else escape(value)
    return f' {_RENAMED.get(name, name.lower())}="{text}"'


def _stand_in(kind: str, props: dict[str, Any]) -> str:
    """A control's look-alike, which holds its place until Dash has started."""
    value, extra = props.get("value"), props.get("className") or ""
    if kind == "Input":
        attributes = {"value": value, "placeholder": props.get("placeholder"), "readonly": True}
        return tag("input", "", {"class": f"form-control {extra}"} | attributes)
    if kind == "Select":
        chosen = next((option["label"] for option in props.get("options", ()) if option["value"] == value), "")
        return tag("select", tag("option", escape(chosen)), {"class": f"form-select {extra}"})
    if kind in ("Checklist", "Checkbox"):
        options = props.get("options", [{"label": props.get("label"), "value": True}])
        ticked = value if isinstance(value, list) else [value]
        boxes = (
            tag("input", "", {"type": "checkbox", "class": "form-check-input", "checked": option["value"] in ticked})
            + tag("span", to_html(option["label"]), {"class": "form-check-label"})
            for option in options
        )
        return tag("div", "".join(tag("label", box, {"class": "form-check"}) for box in boxes), {"class": extra})
    if kind == "Button":
        return tag(
            "span", to_html(props.get("children")), {"class": f"btn btn-{props.get('color', 'primary')} {extra}"}
        )
    return ""
