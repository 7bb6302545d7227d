"""The application factory."""

from dash import Dash
from dash.types import RendererHooks
from flask import Flask
from flask_compress import Compress

from dashboard.results.bundled import ASSETS
from dashboard.web.callbacks import add_callbacks, root_layout
from dashboard.web.first_paint.document import THEME_SCRIPT, FirstPaintDash
from dashboard.web.guards import add_guards, add_headers, below_prefix, check_callback_requests
from dashboard.web.routes import BLUEPRINTS
from dashboard.web.routing import register_pages
from dashboard.web.site import EXTENSION, Site
from dashboard.web.static import add_static_files

# These tell `assets/waiting.js` which answers the page is waiting for.
_HOOKS: RendererHooks = {
    "request_pre": "dash_clientside.endpoints.sent",
    "request_post": "dash_clientside.endpoints.received",
    "callback_resolved": "dash_clientside.endpoints.ended",
}


def create_app(site: Site) -> Flask:
    server = Flask(__name__, static_folder=None)
    server.extensions[EXTENSION] = site
    server.config.update(COMPRESS_ALGORITHM=["zstd", "br", "gzip"], COMPRESS_LEVEL=3, COMPRESS_BR_LEVEL=2)
    Compress(server)
    add_guards(server)
    add_static_files(server)
    for blueprint in BLUEPRINTS:
        server.register_blueprint(blueprint)
    if site.prefix:
        server.wsgi_app = below_prefix(server.wsgi_app, site.prefix)  # type: ignore[method-assign,assignment]

    app: Dash = FirstPaintDash(
        __name__,
        server=server,  # type: ignore[arg-type]
        assets_folder=str(ASSETS),
        include_assets_files=False,
        include_pages_meta=False,
        requests_pathname_prefix=f"{site.prefix}/",
        routes_pathname_prefix="/",
        suppress_callback_exceptions=True,
        update_title="",
        add_log_handler=False,
        shared_storage=None,
        hooks=_HOOKS,
    )
    app.layout = root_layout()
    add_callbacks(app)
    register_pages(app)
    check_callback_requests(app)
    add_headers(app, THEME_SCRIPT)
    return server
