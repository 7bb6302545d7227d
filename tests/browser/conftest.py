"""A real server and a real Chromium. Without a browser these tests fail; they never skip."""

import logging
import threading
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from dashboard.readers.fictional import fictional_points
from dashboard.results.catalog import BUNDLED_CATALOG
from dashboard.results.table import to_table
from dashboard.web.app import create_app
from dashboard.web.site import Site
from tests.browser.driver import DESKTOP, settled
from tests.chromium import launch

_PATIENCE_MS = 60_000
expect.set_options(timeout=_PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def serve():
    """Serve a Site on loopback, and return its address."""
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    servers = []

    def start(site):
        servers.append(make_server("127.0.0.1", 0, create_app(site), threaded=True))
        threading.Thread(target=servers[-1].serve_forever, daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].port}"

    yield start
    for server in servers:
        server.shutdown()


@pytest.fixture(scope="session")
def published_site(serve):
    return serve(Site(BUNDLED_CATALOG))


@pytest.fixture(scope="session")
def demo_site(serve):
    return serve(Site(to_table(fictional_points(54)), demo=True))


@pytest.fixture
def open_page(browser, published_site):
    """Open a path in a new browser profile. A console error or a request to another host fails the test."""
    contexts, complaints = [], []

    def open_(path="/", site=published_site, viewport=DESKTOP, expected_errors=(), **options):
        def on_console(message):
            if message.type == "error" and not any(text in message.text for text in expected_errors):
                complaints.append(message.text)

        def on_request(request):
            if urlsplit(request.url).netloc not in ("", urlsplit(site).netloc):
                complaints.append(f"request to {request.url}")

        context = browser.new_context(viewport=viewport, **options)
        contexts.append(context)
        context.set_default_timeout(_PATIENCE_MS)
        context.on("console", on_console)
        context.on("weberror", lambda error: complaints.append(str(error.error)))
        context.on("request", on_request)
        page = context.new_page()
        page.goto(site + path)
        settled(page)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert complaints == []
