"""The application factory."""

from typing import Any

from dash import Dash
from flask import Flask, Response, request

from dashboard.analysis.query import QueryError
from dashboard.exports.payloads import problem_rows
from dashboard.results.bundled import ASSETS
from dashboard.web.document import document
from dashboard.web.navigation import add_navigation, root_layout
from dashboard.web.pages import PAGES
from dashboard.web.routes import BLUEPRINTS
from dashboard.web.site import EXTENSION, Site
from dashboard.web.static import add_static_files


class _App(Dash):
    def index(self, *_args: Any, **_kwargs: Any) -> Response:
        return document(self, request.path, request.query_string.decode(errors="replace"))


def create_app(site: Site) -> Flask:
    server = Flask(__name__, static_folder=None)
    server.extensions[EXTENSION] = site
    for blueprint in BLUEPRINTS:
        server.register_blueprint(blueprint)
    server.register_error_handler(QueryError, _bad_request)
    add_static_files(server)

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
    app.layout = root_layout()
    add_navigation(app)
    for page in PAGES:
        if page.add_callbacks:
            page.add_callbacks(app)
    return server


def _bad_request(error: QueryError) -> tuple[dict[str, Any], int]:
    return {"error": str(error), "problems": problem_rows(error.problems)}, 400
