"""The application factory."""

from typing import Any

from dash import Dash
from flask import Flask, Response, abort, request
from flask_compress import Compress

from dashboard.results.bundled import ASSETS
from dashboard.web.document import document
from dashboard.web.guards import add_guards, below_prefix, check_callback_requests
from dashboard.web.navigation import add_navigation, root_layout
from dashboard.web.pages import PAGES
from dashboard.web.routes import BLUEPRINTS
from dashboard.web.site import EXTENSION, Site
from dashboard.web.static import add_static_files, compress_ahead

_DASH = "dash"
_NOT_PAGES = ("/api/", "/export/", "/files/", "/static/", "/_")


class _App(Dash):
    def index(self, *_args: Any, **_kwargs: Any) -> Response:
        if request.path.startswith(_NOT_PAGES):
            abort(404)
        return document(self, request.path, request.query_string.decode(errors="replace"))

    def _config(self) -> dict[str, Any]:
        # Only Dash's debugging menu reads these, and visitors need not know them.
        config = super()._config()  # type: ignore[no-untyped-call]
        return {key: value for key, value in config.items() if "_version" not in key}


def create_app(site: Site) -> Flask:
    server = Flask(__name__, static_folder=None)
    server.config.update(COMPRESS_ALGORITHM=["zstd", "br", "gzip"], COMPRESS_LEVEL=3, COMPRESS_BR_LEVEL=2)
    Compress(server)
    add_guards(server)
    for blueprint in BLUEPRINTS:
        server.register_blueprint(blueprint)
    if site.prefix:
        server.wsgi_app = below_prefix(server.wsgi_app, site.prefix)  # type: ignore[method-assign,assignment]

    app = _App(
        __name__,
        server=server,  # type: ignore[arg-type]
        assets_folder=str(ASSETS),
        include_assets_files=False,
        requests_pathname_prefix=f"{site.prefix}/",
        routes_pathname_prefix="/",
        suppress_callback_exceptions=True,
        update_title="",
        add_log_handler=False,
    )
    server.extensions |= {EXTENSION: site, _DASH: app}
    app.layout = root_layout()
    add_static_files(app)
    check_callback_requests(app)
    add_navigation(app)
    for page in PAGES:
        if page.add_callbacks:
            page.add_callbacks(app)
    # Dash finishes setting up during its first request, and another that arrived meanwhile would find it half done.
    server.test_client().get("/healthz")
    return server


def warm_up(server: Flask) -> None:
    """Do now what the first visitor would otherwise wait for."""
    compress_ahead(server.extensions[_DASH])
