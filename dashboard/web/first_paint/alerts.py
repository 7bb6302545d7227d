"""Messages that must show when Dash or the server cannot. `assets/waiting.js` and `assets/stores.js` reveal them."""

from dash import html

from dashboard.web.components.parts import attrs
from dashboard.web.editing import STORES
from dashboard.web.markup import Children, tag, to_html


def alerts(prefix: str) -> str:
    retry = html.Button("Retry", type="button", className="button")
    late = to_html(["The server has not answered, so the dimmed figures may be out of date. ", retry])
    lines = [tag("p", late, {"id": "unanswered"})]
    for name in STORES:
        are, them = ("is", "it") if name == "purchase" else ("are", "them")
        kept_in, file = ("curves", "plan/curves.csv") if name == "curves" else ("purchase", "purchase/purchase.json")
        texts: dict[str, Children] = {
            "unkept": [
                f"This browser's storage is full or switched off, so a reload undoes changes to your {name}. ",
                _save(href=f"{prefix}/export/{file}", **attrs(data_download=kept_in)),
            ],
            "damaged": [
                f"Your saved {name} {are} damaged. Pages and exports leave {them} out, and new work replaces {them}. ",
                _save(href="#", download=f"damaged-{name}.txt"),
            ],
        }
        lines += [tag("p", to_html(text), {"id": f"{kind}-{name}", "hidden": True}) for kind, text in texts.items()]
    return tag("div", "".join(lines), {"id": "alerts", "role": "alert"})


def _save(**link: str) -> Children:
    return html.A("Save to a file", className="button", **attrs(**link))
