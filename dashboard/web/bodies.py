"""Takes in a request's whole body before any work starts on it, and gives up on a client that stalls."""

import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from flask import request
from werkzeug.exceptions import BadRequest, ClientDisconnected, HTTPException, RequestEntityTooLarge, RequestTimeout
from werkzeug.wsgi import get_input_stream

# A tab's stored curves come back with each request, and browsers keep at most about 5 MB of them.
MAX_BODY_BYTES = 8 * 2**20
PATIENCE_S = 10.0  # for each piece, so that a large upload may be slow and a trickle still ends
_PIECE_BYTES = 32 * 2**10


class BodyTooLarge(RequestEntityTooLarge):
    description = f"A request may hold at most {MAX_BODY_BYTES // 2**20} MB."


class DiskFull(HTTPException):
    code = 507
    description = "The server's disk is full, so your files were not read. Try fewer files, or tell its operator."


@contextmanager
def whole_body(limit: int) -> Iterator[None]:
    """Within this, the request reads its body from a copy. Only an upload's copy is large enough to go to disk."""
    if (request.content_length or 0) > limit:
        raise BodyTooLarge
    copy = SpooledTemporaryFile(MAX_BODY_BYTES)  # noqa: SIM115 (closing fails again on a full disk)
    try:
        pieces = _pieces(limit)
        try:
            for piece in pieces:
                copy.write(piece)
            copy.seek(0)
        except OSError as error:
            for _ in pieces:  # a browser shows no answer until it has sent everything
                pass
            raise DiskFull from error
        request.environ.update({"wsgi.input": copy, "wsgi.input_terminated": True})
        yield
    finally:
        with suppress(OSError):
            copy.close()


def _pieces(limit: int) -> Iterator[bytes]:
    stream: IO[bytes] = get_input_stream(request.environ, max_content_length=limit + 1)
    size, ended = 0, False
    with _watched(lambda: size) as stalled, suppress(ClientDisconnected):
        while piece := stream.read(_PIECE_BYTES):
            if (size := size + len(piece)) > limit:
                raise BodyTooLarge
            yield piece
        ended = size >= (request.content_length or 0)
    if not ended and stalled.is_set():
        raise RequestTimeout("The request stopped arriving. Check your connection and try again.")
    if not ended:
        raise BadRequest("The request arrived cut short. Try again.")


@contextmanager
def _watched(received: Callable[[], int]) -> Iterator[threading.Event]:
    """Ends a read that makes too little progress. A socket's timeout would start afresh with every byte."""
    connection = request.environ.get("gunicorn.socket") or request.environ.get("werkzeug.socket")
    done, stalled = threading.Event(), threading.Event()

    def watch(connection: socket.socket) -> None:
        due = _PIECE_BYTES
        while not done.wait(PATIENCE_S):
            if received() < due:
                stalled.set()
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RD)
            due = received() + _PIECE_BYTES

    if connection:
        threading.Thread(target=watch, args=(connection,), daemon=True).start()
    try:
        yield stalled
    finally:
        done.set()
