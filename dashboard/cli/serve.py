import logging
import socket
import threading
import webbrowser

import click
from werkzeug.serving import get_sockaddr, make_server, select_address_family

from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.presets import CHATBOT
from dashboard.cli.encoding import given_encodings
from dashboard.cli.sources import Sources, with_sources
from dashboard.exports.notices import NoticesError
from dashboard.readers.fictional import fictional_points
from dashboard.readers.repository import configured_repository
from dashboard.readers.scratch import remove_leftovers
from dashboard.results.catalog import CatalogError
from dashboard.results.table import to_table
from dashboard.web.app import create_app
from dashboard.web.checking import Checker
from dashboard.web.local import is_loopback
from dashboard.web.site import Site
from dashboard.web.static import warm_up

_DEFAULT_PORT = 8050
_DEMO_CURVES = 54
_WARM_UP_AFTER_S = 0.2  # a browser that is waiting comes first


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), help=f"By default {_DEFAULT_PORT}, or any free one if it is taken."
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--demo", is_flag=True, help="Show fictional curves of every status, in place of the published ones.")
@with_sources
def command(sources: Sources, host: str, port: int | None, no_browser: bool, demo: bool) -> None:
    """Open the dashboard. Curves at PATH are shown beside the published ones."""
    fixed = to_table(fictional_points(_DEMO_CURVES)) if demo else sources.catalog or to_table([])
    catalog = None if sources.follows_saved else fixed
    checker = Checker(configured_repository()) if sources.follows_saved and is_loopback(host) else None
    try:
        site = Site(catalog, sources.own, sources.problems, demo=demo, checker=checker, encodings=given_encodings())
        app = create_app(site)
    except (CatalogError, NoticesError) as error:
        raise click.ClickException(str(error)) from error
    remove_leftovers()
    # Request lines would hold the limits and demand that buyers type.
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    with _listen(host, port) as listener:
        server = make_server(host, listener.getsockname()[1], app, threaded=True, fd=listener.fileno())
        shown_host = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        url = f"http://{shown_host}:{server.port}/"
        if len(sources.own):
            url += "?" + CHATBOT.applied_to(Query(model=sources.own["model"].iloc[0])).search()
        click.echo(f"Endpoints Dashboard is at {url} (Ctrl+C stops it)", err=True)
        warming = threading.Timer(_WARM_UP_AFTER_S, warm_up, (app,))
        warming.daemon = True
        warming.start()
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        server.serve_forever()


def _listen(host: str, port: int | None) -> socket.socket:
    family = select_address_family(host, 0)
    for candidate in (_DEFAULT_PORT, 0) if port is None else (port,):
        try:
            return socket.create_server(get_sockaddr(host, candidate, family), family=family, backlog=128)
        except OSError as error:
            failure = f"cannot listen on {host}, port {candidate}: {error.strerror}"
    raise click.ClickException(failure)
