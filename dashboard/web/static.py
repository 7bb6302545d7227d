"""Our style sheet and script, each joined from its parts and named after its content."""

import hashlib
import importlib.util
import re
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort

from dashboard.results.bundled import ASSETS

_TYPES = {"css": "text/css", "js": "text/javascript"}
# These two come first, since the rest build on them.
_FIRST = ("base.css", "view.js")
INLINE_SCRIPT = "theme.js"


def static_path(kind: str) -> str:
    return f"/static/{_fingerprint(kind)}.{kind}"


def add_static_files(server: Flask) -> None:
    @server.get("/static/<fingerprint>.<any(css, js):kind>")
    def bundle(fingerprint: str, kind: str) -> Response:
        if fingerprint != _fingerprint(kind):
            abort(404)
        return Response(_content(kind), mimetype=_TYPES[kind])


@cache
def _fingerprint(kind: str) -> str:
    return hashlib.sha256(_content(kind)).hexdigest()[:12]


@cache
def _content(kind: str) -> bytes:
    files = sorted(ASSETS.glob(f"*.{kind}"), key=lambda file: (file.name not in _FIRST, file.name))
    parts = [file.read_bytes() for file in files if file.name != INLINE_SCRIPT]
    return b"\n".join([_bootstrap(), *parts] if kind == "css" else parts)


def _bootstrap() -> bytes:
    package = importlib.util.find_spec("flask_bootstrap")
    assert package and package.origin
    css = (Path(package.origin).parent / "static/bootstrap5/css/bootstrap.min.css").read_bytes()
    return re.sub(rb"/\*# sourceMappingURL=.*?\*/", b"", css)
