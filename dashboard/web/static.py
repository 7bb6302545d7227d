"""Scripts and style sheets, ours and Dash's: named after their content, compressed once, and cacheable for good."""

import gzip
import hashlib
import importlib.util
import re
from functools import cache, lru_cache
from pathlib import Path

import brotli
from dash.exceptions import DependencyException
from flask import Flask, Response, abort, request

from dashboard.results.bundled import ASSETS
from dashboard.web.plotly_bundle import scatter_only

INLINE_SCRIPT = "theme.js"
MODULES = sorted(file.name for file in ASSETS.glob("*.js") if file.name != INLINE_SCRIPT)
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_A_YEAR_S = 31_536_000


@cache
def static_path() -> str:
    """One folder for all our files, so that scripts can import each other by name."""
    return f"/static/{hashlib.sha256(b''.join(_files().values())).hexdigest()[:12]}"


def add_static_files(server: Flask) -> None:
    @server.get("/static/<fingerprint>/<name>")
    def ours(fingerprint: str, name: str) -> Response:
        if name not in _files() or f"/static/{fingerprint}" != static_path():
            abort(404)
        response = Response(_files()[name], mimetype=_TYPES[Path(name).suffix])
        response.cache_control.max_age = _A_YEAR_S
        return response

    @server.after_request
    def compress_once(response: Response) -> Response:
        if response.cache_control.max_age == _A_YEAR_S:
            response.cache_control.public = response.cache_control.immutable = True
            if encoding := request.accept_encodings.best_match(("br", "gzip")):
                response.set_data(_compressed(response.get_data(), encoding))
                response.content_encoding = encoding
        return response

    # Dash raises this for a file that it does not have.
    server.register_error_handler(DependencyException, lambda _: ("", 404))


def warm_up(server: Flask) -> None:
    """Do now what the first visitor would otherwise wait for."""
    client = server.test_client()
    for url in re.findall(r'<(?:script|link) [^>]*(?:src|href)="(.*?)"', client.get("/").text):
        client.get(url, headers={"Accept-Encoding": "br"})


@lru_cache(maxsize=128)
def _compressed(content: bytes, encoding: str) -> bytes:
    return bytes(brotli.compress(content, quality=6)) if encoding == "br" else gzip.compress(content, 6)


@cache
def _files() -> dict[str, bytes]:
    # The other style sheets build on base.css.
    sheets = sorted(ASSETS.glob("*.css"), key=lambda file: (file.name != "base.css", file.name))
    bootstrap = _installed("flask_bootstrap", "static/bootstrap5/css/bootstrap.min.css")
    return {
        "dashboard.css": b"\n".join([bootstrap, *map(Path.read_bytes, sheets)]),
        "plotly.js": scatter_only(_installed("plotly", "package_data/plotly.min.js")),
        **{name: (ASSETS / name).read_bytes() for name in ("icon.svg", *MODULES)},
    }


def _installed(package: str, name: str) -> bytes:
    """A file of another package, without importing it."""
    spec = importlib.util.find_spec(package)
    assert spec and spec.origin
    return re.sub(rb"/\*# sourceMappingURL=.*?\*/", b"", (Path(spec.origin).parent / name).read_bytes())
