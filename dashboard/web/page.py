"""What a page is: a layout built once, with slots that are filled again whenever the view changes."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from dash import Dash, html
from dash.development.base_component import Component
from flask import request

from dashboard.charts.paper.svg import bare_svg
from dashboard.charts.spec import ChartSpec
from dashboard.web.markup import SVG_DATA, Children, to_html
from dashboard.web.visit import Visit

Size = tuple[int, int]
_PHONE_WIDTH, _PHONE_HEIGHT = 358, 360


@dataclass(frozen=True)
class Page:
    """Regions hold text, tables and links, and travel as HTML. Controls belong in the layout."""

    path: str  # one that ends in a slash, other than the root, also serves the paths below it
    title: str
    layout: Callable[[Visit, "Slots"], Children]
    regions: Mapping[str, Callable[[Visit], Children]] = field(default_factory=dict)
    charts: Mapping[str, Callable[[Visit], ChartSpec]] = field(default_factory=dict)
    later: Collection[str] = ()  # regions and charts below the fold, filled once typing pauses
    settle: Callable[[Visit], Visit] = lambda visit: visit  # fits the query to the path
    subject: Callable[[Visit], str] | None = None  # for the tab, where it says more than the title
    summary: Callable[[Visit], str] | None = None  # for link previews
    exists: Callable[[Visit], bool] = lambda visit: True  # otherwise the response is a 404
    add_callbacks: Callable[[Dash], None] | None = None

    def serves(self, path: str) -> bool:
        below = self.path != "/" and self.path.endswith("/")
        return path.startswith(self.path) if below else path.rstrip("/") == self.path.rstrip("/")

    def region_html(self, visit: Visit, *, later: bool) -> dict[str, str]:
        return {name: to_html(build(visit)) for name, build in self.regions.items() if (name in self.later) == later}


@dataclass(frozen=True)
class Slots:
    """Places a page's regions and charts in its layout."""

    page: Page
    visit: Visit
    live: bool  # for Dash; otherwise for the first response

    def region(self, name: str, element: Callable[..., Component] = html.Div, **props: Any) -> Component:
        content = None if self.live else self.page.regions[name](self.visit)
        return element(content, **props, **{"data-region": name}, disable_n_clicks=True)

    def chart(self, name: str, description: str, className: str = "", size: Size = (816, 528)) -> Component:
        """`description` is for those who cannot see it. `size` is its size in a 1440 × 900 window."""
        attributes: dict[str, Any] = {"data-chart": name, "aria-label": description}
        graph = html.Div(className="plot", disable_n_clicks=True) if self.live else self._picture(name, size)
        return html.Div(graph, className=f"chart {className}", role="img", disable_n_clicks=True, **attributes)

    def _picture(self, name: str, size: Size) -> Component:
        """The chart as the export renderer draws it, to hold the place until Plotly has loaded."""
        width, height = (_PHONE_WIDTH, min(size[1], _PHONE_HEIGHT)) if "Mobi" in request.user_agent.string else size
        svg = bare_svg(self.page.charts[name](self.visit), width, height).decode()
        picture = html.Img(src=SVG_DATA + quote(svg, safe=" =/,:;'\"<>()"), alt="", className="stand-in")
        # A browser decodes every picture before its first paint. `assets/stand-ins.js` unwraps these when needed.
        return html.Noscript(picture) if name in self.page.later else picture
