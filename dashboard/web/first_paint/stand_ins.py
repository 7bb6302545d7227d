"""Look-alikes of the components that need a script, which hold their places until Dash has started."""

from typing import Any

from markupsafe import escape

from dashboard.web.markup import tag, to_html


def stand_in(kind: str, props: dict[str, Any]) -> str:
    value, extra = props.get("value"), props.get("className") or ""
    options = [option for option in props.get("options") or () if isinstance(option, dict)]
    if kind == "Input":
        attributes = {"value": value, "placeholder": props.get("placeholder"), "readonly": True}
        return tag("input", "", {"class": f"form-control {extra}"} | attributes)
    if kind == "Select":
        chosen = next(
            (option["label"] for option in options if option["value"] == value), props.get("placeholder") or ""
        )
        return tag("select", tag("option", escape(chosen)), {"class": f"form-select {extra}"})
    if kind in ("Checklist", "Checkbox"):
        ticked = value if isinstance(value, list) else [value]
        boxes = (
            tag("input", "", {"type": "checkbox", "class": "form-check-input", "checked": option["value"] in ticked})
            + tag("span", to_html(option["label"], stand_in), {"class": "form-check-label"})
            for option in (options if kind == "Checklist" else [{"label": props.get("label"), "value": True}])
        )
        return tag("div", "".join(tag("label", box, {"class": "form-check"}) for box in boxes), {"class": extra})
    # Of any other component, such as a card, the content alone can be shown.
    return to_html(props.get("children"), stand_in) if props.get("is_open", kind not in ("Modal", "Tooltip")) else ""
