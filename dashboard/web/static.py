"""Scripts and style sheets: named after their content, compressed once, and cacheable for good."""

import gzip
import hashlib
import importlib.util
import pkgutil
import re
from functools import cache
from pathlib import Path

import brotli
from dash import Dash
from dash.fingerprint import check_fingerprint
from flask import Response, abort, request

from dashboard.results.bundled import ASSETS
from dashboard.web.plotly_bundle import scatter_only

INLINE_SCRIPT = "theme.js"
_FIRST = ("base.css", "view.js")  # the rest build on these
_DASH_FILES = "/_dash-component-suites/"
# Dash always lists these, but no browser that we support needs the first and no page uses the second.
_UNUSED_DASH_SCRIPTS = re.compile(r"/polyfill@|/dash_table/")
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_FOR_GOOD = "public, max-age=31536000, immutable"

Source = tuple[str, str]  # a package and a file in it; or "" and one of _OURS


def static_path(name: str) -> str:
    return f"/static/{_fingerprint(name)}/{name}"


@cache
def dash_scripts(app: Dash) -> list[str]:
    urls = re.findall(r'<script src="(.*?)"', app._generate_scripts_html())
    return [url for url in urls if not _UNUSED_DASH_SCRIPTS.search(url)]


def add_static_files(app: Dash) -> None:
    @app.server.get("/static/<fingerprint>/<name>")  # type: ignore[untyped-decorator]
    def ours(fingerprint: str, name: str) -> Response:
        if name not in _OURS or fingerprint != _fingerprint(name):
            abort(404)
        return _respond(("", name))

    @app.server.before_request  # type: ignore[untyped-decorator]
    def dash_script() -> Response | None:
        if not request.path.startswith(_DASH_FILES):
            return None
        package, name = source = _dash_source(request.path)
        if not name.endswith(".js") or name not in app.registered_paths.get(package, ()):
            abort(404)
        return _respond(source)


def compress_ahead(app: Dash) -> None:
    """So that the first visitor does not wait for it."""
    for source in (*(("", name) for name in _OURS), *map(_dash_source, dash_scripts(app))):
        _encoded(source, "br")


def _dash_source(url: str) -> Source:
    package, _, path = url.partition(_DASH_FILES)[2].partition("/")
    return package, check_fingerprint(path)[0]


def _respond(source: Source) -> Response:
    encoding = request.accept_encodings.best_match(("br", "gzip"))
    response = Response(_encoded(source, encoding), mimetype=_TYPES[source[1].rpartition(".")[2]])
    response.headers.update({"Cache-Control": _FOR_GOOD, "Vary": "Accept-Encoding"})
    if encoding:
        response.content_encoding = encoding
    return response


@cache
def _encoded(source: Source, encoding: str | None) -> bytes:
    package, name = source
    content = (pkgutil.get_data(package, name) or b"") if package else _OURS[name]()
    if encoding == "br":
        return bytes(brotli.compress(content, quality=6))
    return gzip.compress(content, 6) if encoding else content


@cache
def _fingerprint(name: str) -> str:
    return hashlib.sha256(_OURS[name]()).hexdigest()[:12]


def _assets(kind: str) -> bytes:
    files = sorted(ASSETS.glob(f"*.{kind}"), key=lambda file: (file.name not in _FIRST, file.name))
    return b"\n".join(file.read_bytes() for file in files if file.name != INLINE_SCRIPT)


def _installed(package: str, name: str) -> bytes:
    """A file of another package, without importing it."""
    spec = importlib.util.find_spec(package)
    assert spec and spec.origin
    return re.sub(rb"/\*# sourceMappingURL=.*?\*/", b"", (Path(spec.origin).parent / name).read_bytes())


_OURS = {
    "dashboard.css": lambda: _installed("flask_bootstrap", "static/bootstrap5/css/bootstrap.min.css") + _assets("css"),
    "dashboard.js": lambda: _assets("js"),
    "icon.svg": lambda: (ASSETS / "icon.svg").read_bytes(),
    "plotly.js": lambda: scatter_only(_installed("plotly", "package_data/plotly.min.js")),
}
