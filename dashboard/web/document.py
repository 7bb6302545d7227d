"""The first response: the page as plain HTML, which Dash replaces once it has started."""

from dash import Dash
from flask import Response
from markupsafe import Markup

from dashboard.results.bundled import ASSETS
from dashboard.web.frame import framed
from dashboard.web.markup import to_html
from dashboard.web.static import INLINE_SCRIPT, dash_scripts, static_path
from dashboard.web.view import page_and_visit, page_title

THEME_SCRIPT = (ASSETS / INLINE_SCRIPT).read_text(encoding="utf-8")
_ABOUT = "What each AI serving system carries at your limits, from MLPerf Endpoints results."
_SCRIPT = Markup('<script defer fetchpriority="low" src="{}"></script>')
_DOCUMENT = Markup("""<!DOCTYPE html>
<html lang="en" data-prefix="{prefix}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<meta name="description" content="{summary}">
<meta property="og:title" content="{title}">
<meta property="og:description" content="{summary}">
<link rel="icon" href="{prefix}{icon}" type="image/svg+xml">
<script>{theme}</script>
<link rel="stylesheet" href="{prefix}{css}">
</head>
<body>
<div id="first-paint">{first_paint}</div>
<div id="react-entry-point"></div>
{config}
{scripts}
</body>
</html>""")


def document(app: Dash, path: str, search: str) -> Response:
    page, visit = page_and_visit(path, search)
    scripts = [*dash_scripts(app), *(visit.site.prefix + static_path(name) for name in ("dashboard.js", "plotly.js"))]
    text = _DOCUMENT.format(
        prefix=visit.site.prefix,
        title=page_title(page, visit),
        summary=page.summary(visit) if page.summary else _ABOUT,
        theme=Markup(THEME_SCRIPT),
        icon=static_path("icon.svg"),
        css=static_path("dashboard.css"),
        first_paint=Markup(to_html(framed(page, visit, live=False), ids=False)),
        config=Markup(app._generate_config_html()),
        scripts=Markup().join(_SCRIPT.format(url) for url in scripts),
    )
    return Response(str(text), 200 if page.exists(visit) else 404, mimetype="text/html")
