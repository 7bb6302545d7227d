"""The HTML document, written through Dash's `interpolate_index` hook."""

import re

from dash import Dash, html
from dash.development.base_component import Component
from flask import abort, after_this_request, g, make_response, request
from markupsafe import Markup

from dashboard.charts.paper.svg import bare_svg
from dashboard.results.bundled import ASSETS
from dashboard.web.components.frame import framed
from dashboard.web.first_paint.alerts import alerts
from dashboard.web.first_paint.stand_ins import stand_in
from dashboard.web.markup import Children, to_html
from dashboard.web.page import Keyed, Size, Slots
from dashboard.web.routing import page_and_visit
from dashboard.web.static import INLINE_SCRIPT, MODULES, static_path
from dashboard.web.visit import on_a_phone

THEME_SCRIPT = (ASSETS / INLINE_SCRIPT).read_text(encoding="utf-8")
_NOT_PAGES = ("/api/", "/export/", "/files/", "/static/", "/_")
_ABOUT = "What each AI serving system carries at your limits, from MLPerf Endpoints results."
_PHONE_WIDTH, _PHONE_HEIGHT = 358, 360
# Dash always lists these, but no browser that we support needs the first and no page uses the second.
_UNUSED_SCRIPTS = re.compile(r'<script src="[^"]*/(polyfill@|dash_table/).*?</script>')
# Only Dash's debugging menu reads the server's versions, and visitors need not know them.
_VERSIONS = re.compile(r'"\w+_version(_url)?":"[^"]*",')
# Scripts run in this order, once the page is on screen.
_DOCUMENT = Markup("""<!DOCTYPE html>
<html lang="en" data-prefix="{prefix}"{embedded}>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<meta name="description" content="{summary}">
<meta property="og:title" content="{title}">
<meta property="og:description" content="{summary}">
<link rel="icon" href="{static}/icon.svg" type="image/svg+xml">
<script>{theme}</script>
<link rel="stylesheet" href="{static}/dashboard.css">
</head>
<body>
{alerts}
<div id="first-paint">{first_paint}</div>
{app_entry}
{config}
{scripts}
{modules}
<script type="module" fetchpriority="low" src="{static}/main.js"></script>
{renderer}
<script defer fetchpriority="low" src="{static}/plotly.js"></script>
</body>
</html>""")


class FirstPaintDash(Dash):
    def interpolate_index(self, **parts: str) -> str:  # type: ignore[override]
        if request.path.startswith(_NOT_PAGES):
            abort(404)
        page, visit = page_and_visit(request.path, request.query_string.decode(errors="replace"))
        if not page.exists(visit):
            after_this_request(lambda response: make_response(response, 404))
        g.embeddable = page.embeddable
        static = visit.site.prefix + static_path()
        scripts = _UNUSED_SCRIPTS.sub("", parts["scripts"])
        preload = Markup('<link rel="modulepreload" fetchpriority="low" href="{}/{}">')
        text = _DOCUMENT.format(
            prefix=visit.site.prefix,
            embedded=" data-embedded" if page.embeddable else "",
            static=static,
            title=page.tab_title(visit),
            summary=page.summary(visit) if page.summary else _ABOUT,
            theme=Markup(THEME_SCRIPT),
            alerts=alerts(visit.site.prefix),
            first_paint=Markup(to_html(framed(page, visit, _StillSlots(page, visit)), stand_in)),
            app_entry=Markup(parts["app_entry"]),
            config=Markup(_VERSIONS.sub("", parts["config"])),
            scripts=Markup(scripts.replace("<script src=", '<script defer fetchpriority="low" src=')),
            modules=Markup().join(preload.format(static, name) for name in MODULES),
            # An inline script waits for the deferred ones only if it is a module.
            renderer=Markup(parts["renderer"].replace("application/javascript", "module")),
        )
        return str(text)


class _StillSlots(Slots):
    """Everything in place, and each chart as the export renderer draws it."""

    live = False

    def _content(self, name: str, screen: str) -> Children:
        content = self.page.slots[name](self.visit)
        return content.build() if isinstance(content, Keyed) else content

    def _menu_content(self, name: str) -> Children:
        return self.page.menus[name](self.visit)

    def _drawing(self, name: str, size: Size, below: bool) -> Component:
        width, height = (_PHONE_WIDTH, min(size[1], _PHONE_HEIGHT)) if on_a_phone() else size
        svg = bare_svg(self.page.charts[name](self.visit), width, height).decode()
        return html.Div(Markup(svg), className="stand-in")
