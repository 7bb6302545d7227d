"""What a public server needs around its routes: headers, size limits, bounded heavy work, plain errors."""

import base64
import hashlib
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from dash import Dash
from flask import Flask, Response, g, jsonify, request
from pydantic import ValidationError
from werkzeug.exceptions import BadRequest, HTTPException, ServiceUnavailable

from dashboard.analysis.plan.purchase import PurchaseError
from dashboard.analysis.query.parameters import QueryError
from dashboard.exports.payloads import problem_rows
from dashboard.readers import quotas
from dashboard.web.bodies import MAX_BODY_BYTES, whole_body

UPLOAD_PATH = "/api/upload"
_NOT_FROM_A_PAGE = "This is not a request that the page makes. Reload the page."
_RETRY_AFTER_S = 5

# Plotly and React set styles inline; scripts get no such leave.
_POLICY = (
    "default-src 'self'; script-src 'self' {}; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
}


class Lane:
    """Lets a few requests run and a few more wait, and turns the rest away, so that pages keep their threads."""

    def __init__(self, what: str, paths: tuple[str, ...], running: int, waiting: int) -> None:
        self.what, self.paths = what, paths
        self._admitted = threading.BoundedSemaphore(running + waiting)
        self._running = threading.BoundedSemaphore(running)

    @contextmanager
    def slot(self) -> Iterator[None]:
        if not self._admitted.acquire(blocking=False):
            message = f"The server is busy with other {self.what}. Try again in a few seconds."
            raise ServiceUnavailable(message, retry_after=_RETRY_AFTER_S)
        try:
            with self._running:
                yield
        finally:
            self._admitted.release()


def add_guards(server: Flask) -> None:
    server.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    lanes = (
        Lane("exports", ("/export/", "/api/v1/points"), running=1, waiting=3),
        Lane("uploads", (UPLOAD_PATH,), running=2, waiting=0),
    )

    @server.before_request
    def admit() -> None:
        g.held = ExitStack()
        # The body comes first: a client that is slow to send it must not hold a slot meanwhile.
        if request.content_length or "Transfer-Encoding" in request.headers:
            g.held.enter_context(whole_body(quotas.MAX_UPLOAD_BYTES if request.path == UPLOAD_PATH else MAX_BODY_BYTES))
        if lane := next((lane for lane in lanes if request.path.startswith(lane.paths)), None):
            g.held.enter_context(lane.slot())

    @server.teardown_request
    def leave(_: BaseException | None) -> None:
        if held := g.pop("held", None):
            held.close()

    server.register_error_handler(QueryError, _bad_parameters)
    server.register_error_handler(HTTPException, refusal)
    server.register_error_handler(PurchaseError, lambda error: refusal(BadRequest(str(error))))


def add_headers(app: Dash, inline_script: str) -> None:
    @cache
    def policy() -> str:
        ours = base64.b64encode(hashlib.sha256(inline_script.encode()).digest()).decode()
        return _POLICY.format(" ".join([f"'sha256-{ours}'", *app.csp_hashes()]))

    def add(response: Response) -> Response:
        response.headers.update(_HEADERS | {"Content-Security-Policy": policy()})
        if not g.get("embeddable"):
            response.headers["X-Frame-Options"] = "DENY"
            response.headers["Content-Security-Policy"] += "; frame-ancestors 'none'"
        response.headers.setdefault("Cache-Control", "no-store" if request.method == "POST" else "no-cache")
        return response

    app.server.after_request(add)


def check_callback_requests(app: Dash) -> None:
    """Dash trusts a callback request's shape, and would crash on one that its own script did not make."""

    def is_item(item: object) -> bool:
        if isinstance(item, list):
            return all(isinstance(one, dict) and isinstance(one.get("id"), dict) and is_item(one) for one in item)
        return (
            isinstance(item, dict) and isinstance(item.get("id"), str | dict) and isinstance(item.get("property"), str)
        )

    def fits(body: Any) -> bool:
        output = body.get("output") if isinstance(body, dict) else None
        callback = app.callback_map.get(output) if isinstance(output, str) else None
        return callback is not None and all(
            isinstance(items := body.get(part, []), list)
            and len(items) == len(callback[part])
            and all(map(is_item, items))
            for part in ("inputs", "state")
        )

    def check() -> None:
        # Every other route that takes a POST is in one of our blueprints.
        is_callback = request.method == "POST" and request.url_rule and not request.blueprint
        if is_callback and not fits(request.get_json(silent=True)):
            raise BadRequest(_NOT_FROM_A_PAGE)

    app.server.before_request(check)
    app.server.register_error_handler(ValidationError, lambda _: refusal(BadRequest(_NOT_FROM_A_PAGE)))


def _bad_parameters(error: QueryError) -> tuple[dict[str, Any], int]:
    return {"error": str(error), "problems": problem_rows(error.problems)}, 400


def refusal(error: HTTPException) -> Response:
    """Every other error, a crash included, in the same shape and without any detail of the server."""
    response = jsonify(error=error.description, problems=[])
    response.status_code = error.code or 500
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def below_prefix(app: WSGIApplication, prefix: str) -> WSGIApplication:
    """Serve under a path prefix, whether or not the proxy strips it."""

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if path == prefix or path.startswith(f"{prefix}/"):
            environ["PATH_INFO"] = path.removeprefix(prefix) or "/"
        environ["SCRIPT_NAME"] = prefix
        return app(environ, start_response)

    return application
