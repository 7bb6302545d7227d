"""What a page is: a layout built once, with slots and charts that callbacks fill again whenever the view changes."""

import hashlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from dash import Dash, dcc, html, no_update
from dash.development.base_component import Component
from plotly.io.json import to_json_plotly

from dashboard.charts.plotly import figure
from dashboard.charts.spec import ChartSpec
from dashboard.web.markup import Children, to_dash_json
from dashboard.web.visit import Visit

Builder = Callable[[Visit], Children]
Size = tuple[int, int]
_CORRECT_THE_FIELD = [
    html.H1("Correct the marked field to see the answer."),
    html.P("Until then, nothing is ranked or exported."),
]
_GRAPH_CONFIG: Any = {
    "displayModeBar": False,
    "showTips": False,
    "doubleClick": "autosize",
    "showAxisDragHandles": False,
    "edits": {"shapePosition": True},
}


@dataclass(frozen=True)
class Page:
    """Any Dash component may stand in the layout or in a slot. Those of `components/frame.py` need no declaring."""

    path: str  # a part in angle brackets matches anything: /curve/<curve_id>
    title: str
    layout: Callable[[Visit, "Slots"], Children]
    order: int | None = None  # its place in the navigation, if it has one
    slots: Mapping[str, Builder] = field(default_factory=dict)
    impartial: Collection[str] = ()  # slots that give no verdict, and so stay when the answer is late or withheld
    menus: Mapping[str, Builder] = field(default_factory=dict)  # built once, when first opened
    charts: Mapping[str, Callable[[Visit], ChartSpec]] = field(default_factory=dict)
    clicks: Mapping[str, Callable[[Visit, float, float], str]] = field(default_factory=dict)  # a chart's x, y to a link
    settle: Callable[[Visit], Visit] = lambda visit: visit  # fits the query to the page
    subject: Callable[[Visit], str] | None = None  # for the tab, where it says more than the title
    summary: Callable[[Visit], str] | None = None  # for link previews
    exists: Callable[[Visit], bool] = lambda visit: True  # otherwise the response is a 404
    embeddable: bool = False  # other sites may frame it, so it has no header and never sees the visitor's stores
    add_callbacks: Callable[[Dash], None] | None = None

    def tab_title(self, visit: Visit) -> str:
        return f"{(self.subject and self.subject(visit)) or self.title} · Endpoints Dashboard"


@dataclass(frozen=True)
class Keyed:
    """A slot's content that is built again only when its key changes, so that fields survive being typed in."""

    key: object
    build: Callable[[], Children]


@dataclass(frozen=True)
class Filler:
    """Gives what a slot, menu or chart should show, or `no_update` if the browser already has it."""

    page: Page
    visit: Visit
    sent: dict[str, str] = field(default_factory=dict)  # a digest of each thing that the browser has
    withheld: bool = False  # a field is refused, so no verdict would be about what was asked

    def slot(self, name: str) -> Any:
        if name not in self.page.slots:
            return no_update
        if self.withheld and name not in self.page.impartial:
            content = _CORRECT_THE_FIELD if name == "headline" else None
        else:
            content = self.page.slots[name](self.visit)
        if isinstance(content, Keyed):
            return to_dash_json(content.build()) if self._is_new(name, content.key) else no_update
        content = to_dash_json(content)
        return content if self._is_new(name, content) else no_update

    def menu(self, name: str) -> Any:
        is_new = name in self.page.menus and self._is_new(f"{name} menu", None)
        return to_dash_json(self.page.menus[name](self.visit)) if is_new else no_update

    def chart(self, name: str) -> Any:
        if name not in self.page.charts:
            return no_update
        spec = self.page.charts[name](self.visit)
        drawn = figure(ChartSpec(spec.name, spec.title, spec.x, spec.y) if self.withheld else spec)
        return drawn if self._is_new(f"{name} chart", drawn) else no_update

    def graph(self, name: str, screen: str) -> Any:
        if (drawn := self.chart(name)) is no_update:
            return no_update
        graph = dcc.Graph(
            id={"chart": name, "screen": screen}, figure=drawn, config=_GRAPH_CONFIG, responsive=True, className="plot"
        )
        return to_dash_json(graph)

    def _is_new(self, name: str, content: object) -> bool:
        digest = hashlib.sha256(to_json_plotly([self.page.path, content]).encode()).hexdigest()[:12]
        before, self.sent[name] = self.sent.get(name), digest
        return digest != before


def differences(wanted: list[Any], present: list[Any]) -> list[Any]:
    """For a pattern's outputs. Setting a property costs an update even if it stays the same."""
    return [no_update if new == old else new for new, old in zip(wanted, present, strict=True)]


def slot_in_a_menu(name: str, content: Children) -> Component:
    """A menu is built once, so what must follow the view there is a slot too."""
    marks: dict[str, Any] = {"data-slot": name}
    return html.Div(content, id={"slot": name, "screen": "first"}, disable_n_clicks=True, **marks)


class Slots:
    """Places a page's slots, menus and charts in its layout. What is `below` the fold waits until typing pauses."""

    live = True  # False in the first response, which cannot see the browser's stores

    def __init__(self, page: Page, visit: Visit) -> None:
        self.page, self.visit = page, visit
        self.fillers = {"first": Filler(page, visit), "below": Filler(page, visit)}

    def place(
        self, name: str, element: Callable[..., Component] = html.Div, *, below: bool = False, **props: Any
    ) -> Component:
        screen = "below" if below else "first"
        props |= {"id": {"slot": name, "screen": screen}, "data-slot": name, "disable_n_clicks": True}
        props["data-verdict"] = None if name in self.page.impartial else ""
        return element(self._content(name, screen), **props)

    def menu(self, name: str, title: Children, className: str = "") -> Component:
        """Each mounted component slows every update, so a menu is empty until it is opened."""
        panel = html.Div(self._menu_content(name), id={"panel": name}, className="panel", disable_n_clicks=True)
        return html.Details([html.Summary(title, id={"menu": name}), panel], className=f"menu {className}")

    def chart(
        self, name: str, description: str, className: str = "", size: Size = (816, 528), *, below: bool = False
    ) -> Component:
        """`description` is for those who cannot see it. `size` is its size in a 1440 × 900 window."""
        attributes: dict[str, Any] = {"data-chart": name, "aria-label": description, "disable_n_clicks": True}
        drawing = self._drawing(name, size, below)
        return html.Div(drawing, className=f"chart {className}", role="img", **attributes)

    def _content(self, name: str, screen: str) -> Children:
        if name not in self.page.slots:
            raise KeyError(f"{self.page.title} places the slot “{name}”, which it does not declare")
        return self.fillers[screen].slot(name)

    def _menu_content(self, name: str) -> Children:
        return None

    def _drawing(self, name: str, size: Size, below: bool) -> Children:
        # Even an empty graph would hold up the first screen, so those below are mounted with their first figure.
        if below:
            return html.Div(id={"mount": name}, className="plot", disable_n_clicks=True)
        return self.fillers["first"].graph(name, "first")
